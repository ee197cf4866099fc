"""Tells lakes from rivers, and builds each feature's body of water."""

from __future__ import annotations

import math
from functools import partial

import numpy as np
from qgis.core import Qgis, QgsGeometry

from ...cache import cached
from ...core.context import BuildContext
from ...core.footprints import Footprints
from ...core.parts import Parts
from ...render.passes import Pass
from .body import Body, BodyKind
from .lakes import lake
from .passes import water_passes
from .rivers import channel, course_along, course_toward, ribbon

_USUAL_FLOW_M_S = 1.0


def lake_and_river_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the passes that draw a layer's lakes and rivers."""
    # The None keeps numpy from looking inside the geometries.
    shapes = np.array([*parts.geometries, None], object)[:-1]
    outlines = [_box_around(shape) if _is_line(shape) else shape for shape in parts.geometries]
    parts = parts.with_geometries(outlines).with_values(shape=shapes)
    is_simple = parts["surface"][0] == "simple"
    footprints = Footprints(parts, context, texel_m=2.0, most=512 if is_simple else 2048)
    parts = footprints.parts
    if not len(parts):
        return []
    bodies = [_body(footprints, index, context) for index in context.steps(len(parts))]
    flows = np.array([body.kind != BodyKind.LAKE for body in bodies])
    flow_m_s = np.where(flows, np.nan_to_num(parts["flow_m_s"], nan=_USUAL_FLOW_M_S), 0)
    return water_passes(footprints, bodies, context, flow_m_s=flow_m_s, width_m=parts["width_m"])


def _is_line(shape: QgsGeometry) -> bool:
    return bool(shape.type() == Qgis.GeometryType.Line)


def _box_around(line: QgsGeometry) -> QgsGeometry:
    """Returns a rectangle around a line, which stands in for it as its footprint."""
    return QgsGeometry.fromRect(line.boundingBox().buffered(line.length() / 100 or 1e-6))


def _body(footprints: Footprints, index: int, context: BuildContext) -> Body:
    """Returns one feature's body of water: a ribbon, a channel or a lake."""
    parts, footprint = footprints.parts, footprints.each[index]
    shape, to_metres = parts["shape"][index], footprints.to_metres[index]
    given_m, bearing_deg = float(parts["level_m"][index]), parts["flow_to_deg"][index]
    key = ("water", footprint.key, context.key, repr(given_m))
    if _is_line(shape):
        width_m = float(parts["width_m"][index])
        return cached(
            (*key, BodyKind.RIBBON, bytes(shape.asWkb()), width_m),
            partial(ribbon, shape, width_m, to_metres, context, given_m),
        )
    course, has_bearing = None, not math.isnan(bearing_deg)
    if has_bearing:
        course = course_toward(footprint, to_metres, bearing_deg)
    elif "centrelines" in parts.linked:
        course = course_along(footprint, parts.linked["centrelines"].geometries)
    if course is not None:
        return cached(
            (*key, BodyKind.CHANNEL, course.tobytes(), has_bearing),
            partial(channel, footprint, course, not has_bearing, context, given_m),
        )
    has_shores = parts["surface"][0] != "simple"
    neighbours = footprints.neighbours(index) if has_shores else []
    return cached(
        (*key, BodyKind.LAKE, *(other.key[0] for other in neighbours)),
        partial(lake, footprint, context, given_m, [other.polygon for other in neighbours]),
    )
