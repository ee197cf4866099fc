"""Tells lakes from rivers, and builds each feature's body of water."""

from __future__ import annotations

import math
from functools import partial
from typing import Callable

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
    shapes = np.array([*parts.geometries, None], object)[:-1]
    outlines = [_frame_of(shape) if _is_line(shape) else shape for shape in parts.geometries]
    parts = parts.with_geometries(outlines).with_values(shape=shapes)
    is_simple = parts["surface"][0] == "simple"
    footprints = Footprints(parts, context, texel_m=2.0, most=512 if is_simple else 2048)
    parts = footprints.parts
    if not len(parts):
        return []
    bodies = [_body(footprints, index, context) for index in context.steps(len(parts))]
    flows = np.array([body.kind != BodyKind.LAKE for body in bodies])
    flow_m_s = flows * np.nan_to_num(parts["flow_m_s"], nan=_USUAL_FLOW_M_S)
    return water_passes(footprints, bodies, context, flow_m_s=flow_m_s, width_m=parts["width_m"])


def _is_line(shape: QgsGeometry) -> bool:
    return bool(shape.type() == Qgis.GeometryType.Line)


def _frame_of(line: QgsGeometry) -> QgsGeometry:
    return QgsGeometry.fromRect(line.boundingBox().buffered(line.length() / 100 or 1e-6))


def _body(footprints: Footprints, index: int, context: BuildContext) -> Body:
    parts, footprint, to_metres = (
        footprints.parts,
        footprints.each[index],
        footprints.to_metres[index],
    )
    shape, given_m = parts["shape"][index], float(parts["level_m"][index])
    bearing_deg, course = parts["flow_to_deg"][index], None
    has_shores = parts["surface"][0] != "simple" and not _is_line(shape)
    neighbours = footprints.neighbours(index) if has_shores else []
    key: object = tuple(other.key[0] for other in neighbours)
    make: Callable[[], Body] = partial(
        lake, footprint, context, given_m, [other.polygon for other in neighbours]
    )
    if _is_line(shape):
        width_m = float(parts["width_m"][index])
        key, make = (
            (bytes(shape.asWkb()), width_m),
            partial(ribbon, shape, width_m, to_metres, context, given_m),
        )
    elif not math.isnan(bearing_deg):
        course = course_toward(footprint, to_metres, bearing_deg)
    elif "centrelines" in parts.linked:
        course = course_along(footprint, parts.linked["centrelines"].geometries)
    if course is not None:
        turns = math.isnan(bearing_deg)
        key, make = (
            (course.tobytes(), turns),
            partial(channel, footprint, course, turns, context, given_m),
        )
    return cached(("water", footprint.key, context.key, repr(given_m), key), make)
