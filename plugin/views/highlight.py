"""Draws the outline that shows which feature the pointer is on."""

from __future__ import annotations

import numpy as np
from qgis.core import Qgis, QgsGeometry

from ..core.context import BuildContext
from ..core.footprints import Footprints
from ..core.parts import Parts
from ..geo.shapes import Shapes
from ..render import graph
from ..render.packing import FeatureTable, atlas, box_vertices, half_floats
from ..render.passes import Pass

_FINEST_TEXEL_M = 1e-6  # This is so fine that the count of texels alone sets their size.
_MOST_TEXELS = 384  # The outline's raster has this many along its longer side.


def _area_of(shape: QgsGeometry, radius: float) -> QgsGeometry:
    if shape.isMultipart():
        return shape.convexHull()
    return shape if shape.type() == Qgis.GeometryType.Polygon else shape.buffer(radius, 8)


def highlight_passes(shapes: list[QgsGeometry], radius: float, context: BuildContext) -> list[Pass]:
    """Returns the pass that outlines these shapes. Points and lines are widened by the radius."""
    whole = QgsGeometry.collectGeometry([_area_of(shape, radius) for shape in shapes])
    footprints = Footprints(
        Parts(np.zeros(1, int), Shapes([whole]), {}), context, _FINEST_TEXEL_M, _MOST_TEXELS
    )
    if not footprints.each:
        return []
    inside_m = footprints.each[0].inside_m()
    tiles, places = atlas([half_floats(inside_m, inside_m)])
    table = FeatureTable(**footprints.columns(), tile=places)
    textures = {"featureTable": table.texture, "atlas": tiles}
    return [
        Pass("highlight/highlight", graph.STATIC_MARKS, box_vertices(), textures, table.defines)
    ]
