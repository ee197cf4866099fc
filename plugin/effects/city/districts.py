"""Lays rasters over the areas, which say whose area a texel is and how high its street lies.

Areas that lie close together share a raster, so a layer may as well be the buildings themselves.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from qgis.core import QgsRectangle
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor, QImage, QPainter, QPen

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parts import Parts
from ...geo.frames import mean_scale
from ...images import rgba
from ...render.packing import fit_tiles, half_floats
from .streets import street_heights_m

INDEX_BASE = 1024  # An area's number is split into two digits, as a half float holds no more.
_DISTRICT_M = 3000.0
_TEXEL_M = 2.0
_MARGIN_M = 1.0  # A wall on the area's very edge counts as inside.
_MOST_SIDE, _MOST_TEXELS = 2048, 2**22


@dataclass(frozen=True)
class District:
    """A raster over some areas, whose first row is the southern one."""

    bounds: QgsRectangle
    to_metres: Array
    level_m: float  # The raster's heights are measured from this.
    # These are the two digits of an area's number from 1, the street's height, and how far the
    # ground that QGIS draws may stray from that.
    texels: Array


def districts(parts: Parts, to_metres: Array, context: BuildContext) -> list[District]:
    """Returns the districts that cover all the parts."""
    boxes, scales = parts.geometries.boxes(), mean_scale(to_metres)
    cells = np.floor(parts.centres() * np.median(scales) / _DISTRICT_M)
    labels = np.unique(cells[:, 0] + 1j * cells[:, 1], return_inverse=True)[1]
    order = np.argsort(labels, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)
    corners = np.array([[boxes[g, :2].min(axis=0), boxes[g, 2:].max(axis=0)] for g in groups])
    texel = _TEXEL_M / scales[[group[0] for group in groups]][:, None]
    corners += 2 * texel[:, None] * np.array([[-1], [1]])
    wanted = np.minimum((corners[:, 1] - corners[:, 0]) / texel, _MOST_SIDE)
    sizes = fit_tiles(wanted, _MOST_TEXELS, smallest=4).tolist()
    found = []
    for index in context.steps(len(groups)):
        group, bounds = groups[index], QgsRectangle(*corners[index].ravel())
        shape = (sizes[index][1], sizes[index][0])
        numbers = _area_numbers(parts, group, bounds, shape, _MARGIN_M / scales[group[0]])
        texel_m = max(bounds.width() / shape[1], bounds.height() / shape[0]) * scales[group[0]]
        street_m, slack_m = street_heights_m(context, bounds, shape, texel_m)
        stated_m = np.append(np.nan, parts["street_m"])[numbers]
        street_m = np.where(np.isnan(stated_m), street_m, stated_m)
        level_m = float(np.median(street_m[numbers > 0] if numbers.any() else street_m))
        texels = half_floats(*np.divmod(numbers, INDEX_BASE), street_m - level_m, slack_m)
        found.append(District(bounds, to_metres[group[0]], level_m, texels))
    return found


def _area_numbers(
    parts: Parts, indices: Array, bounds: QgsRectangle, shape: tuple[int, int], margin: float
) -> Array:
    """Returns 1 more than the index of the part at each texel, or 0. Later parts lie on top."""
    rows, columns = shape
    image = QImage(columns, rows, QImage.Format.Format_RGB32)
    image.fill(0)
    painter = QPainter(image)
    painter.scale(columns / bounds.width(), rows / bounds.height())
    width = 2 * margin + 1.5 * max(bounds.width() / columns, bounds.height() / rows)
    paths = []
    for index in indices.tolist():
        area = parts.geometries[index]
        area = area.convexHull() if area.isMultipart() else area  # These are a solid's faces.
        path = area.constGet().asQPainterPath()
        paths.append((path.translated(-bounds.xMinimum(), -bounds.yMinimum()), QColor(index + 1)))
    for path, color in paths:
        painter.strokePath(path, QPen(color, width, join=Qt.PenJoinStyle.RoundJoin))
    for path, color in paths:
        painter.fillPath(path, color)
    painter.end()
    return np.asarray(rgba(image)[..., :3].astype(int) @ (2**16, 2**8, 1))
