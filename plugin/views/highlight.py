"""The outline that shows which feature the pointer is on."""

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


def highlight_passes(shapes: list[QgsGeometry], radius: float, context: BuildContext) -> list[Pass]:
    """Points and lines are widened by the radius."""
    areas = [
        shape.convexHull()
        if shape.isMultipart()
        else shape
        if shape.type() == Qgis.GeometryType.Polygon
        else shape.buffer(radius, 8)
        for shape in shapes
    ]
    whole = QgsGeometry.collectGeometry(areas)
    footprints = Footprints(Parts(np.zeros(1, int), Shapes([whole]), {}), context, 1e-6, 384)
    if not footprints.each:
        return []
    inside_m = footprints.each[0].inside_m()
    tiles, places = atlas([half_floats(inside_m, inside_m)])
    table = FeatureTable(**footprints.columns(), tile=places)
    textures = {"featureTable": table.texture, "atlas": tiles}
    return [
        Pass("highlight/highlight", graph.STATIC_MARKS, box_vertices(), textures, table.defines)
    ]
