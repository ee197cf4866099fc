"""Turns polygons into triangles, and into small rasters of the distance to their edge."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Callable

import numpy as np
from qgis.core import Qgis, QgsGeometry, QgsRectangle
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QImage, QPainter

from ..arrays import Array
from .paths import paths_of
from .trapezoids import trapezoid_triangles

# The macOS builds of QGIS 3.40 have GEOS 3.9.
_HAS_GEOS_TRIANGULATION = (Qgis.geosVersionMajor(), Qgis.geosVersionMinor()) >= (3, 11)
_WKB_TRIANGLE = np.dtype([("header", "V13"), ("corners", "<f8", (4, 2))])
_WKB_COLLECTION_HEADER_BYTES = 9
_COVER_TEXELS = 32  # the side of the cells from which covering triangles are made
_EMPTY_SHARE, _FULL_SHARE = 0.03, 0.97  # A texel that is covered between these lies on the edge.
_MOST_VERTICES = 1000  # the most vertices in a piece that is triangulated
_FLOAT32_STEP = 2**-23
_CUT_STEPS = 32  # the most edges that a cut is divided into
_THINNEST_STRIP = 1000  # a strip's greatest length, in widths
_SMALLEST_PIECE = 1e-10  # a piece's least size, as a share of its coordinates
_CUT_AT = 0.4987654321  # Off the middle, a cut misses the vertices of a polygon traced from a grid.


def triangles(
    polygon: QgsGeometry,
    check_canceled: Callable[[], None] = lambda: None,
    longest_edge: float = math.inf,
) -> Array:
    """Returns anticlockwise triangles (n, 3, 2) that cover a valid polygon but not its holes.

    Straight parts of the outline are divided into edges of about longest_edge.
    """
    flat = QgsGeometry(polygon)
    flat.get().dropZValue()
    box, is_detailed = flat.boundingBox(), flat.constGet().nCoordinates() > _MOST_VERTICES
    size = max(box.width(), box.height())
    if is_detailed:
        longest_edge = max(longest_edge, size / _CUT_STEPS)
    found: list[Array] = [np.empty((0, 3, 2))]
    for piece in _strips(flat, check_canceled):
        if is_detailed:  # Vertices in a row are slow to triangulate, and add nothing.
            piece = piece.simplify(_FLOAT32_STEP * size)
        if math.isfinite(longest_edge):
            piece = piece.densifyByDistance(longest_edge)
        found.append(_triangulate(piece))
    corners = np.concatenate(found)
    clockwise = np.linalg.det(corners[:, 1:] - corners[:, :1]) < 0
    return np.where(clockwise[:, None, None], corners[:, ::-1], corners)


def _triangulate(polygon: QgsGeometry) -> Array:
    if not _HAS_GEOS_TRIANGULATION:
        return trapezoid_triangles(paths_of(polygon))
    wkb = bytes(polygon.constrainedDelaunayTriangulation().asWkb())[_WKB_COLLECTION_HEADER_BYTES:]
    return np.frombuffer(wkb, _WKB_TRIANGLE)["corners"][:, :3]


def _strips(polygon: QgsGeometry, check_canceled: Callable[[], None]) -> Iterator[QgsGeometry]:
    """Cuts a polygon into pieces with few vertices, as triangulation takes quadratic time.

    The cuts run from south to north wherever they can. Cuts that met would show as pinholes.
    """
    check_canceled()
    box = polygon.boundingBox()
    is_tiny = max(box.width(), box.height()) < _SMALLEST_PIECE * np.abs(list(box.center())).max()
    if polygon.constGet().nCoordinates() <= _MOST_VERTICES or is_tiny:
        yield polygon
        return
    first, second = (box.buffered(max(box.width(), box.height())) for _ in range(2))
    if box.width() > box.height() / _THINNEST_STRIP:
        first.setXMaximum(box.xMinimum() + _CUT_AT * box.width())
        second.setXMinimum(first.xMaximum())
    else:
        first.setYMaximum(box.yMinimum() + _CUT_AT * box.height())
        second.setYMinimum(first.yMaximum())
    for half in (first, second):
        for part in polygon.clipped(half).asGeometryCollection():
            if part.type() == Qgis.GeometryType.Polygon and not part.isEmpty():
                yield from _strips(part, check_canceled)


def intersects_each(polygon: QgsGeometry, others: Sequence[QgsGeometry]) -> list[bool]:
    """Returns whether each of the other geometries intersects the polygon."""
    if not others:
        return []
    engine = QgsGeometry.createGeometryEngine(polygon.constGet())
    engine.prepareGeometry()
    return [engine.intersects(other.constGet()) for other in others]


def covering_triangles(inside: Array, bounds: QgsRectangle) -> Array:
    """Returns a few large triangles (n, 3, 2) that cover every True texel of a raster."""
    rows, columns = inside.shape
    row_edges, column_edges = (
        np.append(np.arange(0, count, _COVER_TEXELS), count) for count in (rows, columns)
    )
    near = np.pad(inside, 1)
    near = np.any([near[i : i + rows, j : j + columns] for i in range(3) for j in range(3)], axis=0)
    cells = np.logical_or.reduceat(
        np.logical_or.reduceat(near, row_edges[:-1]), column_edges[:-1], 1
    )
    # Each run of cells along a row is one rectangle, as pixels along an edge are shaded twice.
    row, column = np.nonzero(np.diff(cells, axis=1, prepend=False, append=False))
    x = bounds.xMinimum() + column_edges / columns * bounds.width()
    y = bounds.yMinimum() + row_edges / rows * bounds.height()
    east, north = np.array([0, 1, 1, 0, 1, 0]), np.array([0, 0, 1, 0, 1, 1])
    corners = [x[column.reshape(-1, 2)[:, east]], y[row[::2, None] + north]]
    return np.stack(corners, -1).reshape(-1, 3, 2)


def texel_centres(bounds: QgsRectangle, shape: tuple[int, int], count: int) -> Array:
    """Returns a grid (count, count, 2) of positions from a raster's first texel to its last."""
    rows, columns = shape
    x = bounds.xMinimum() + np.linspace(0.5, columns - 0.5, count) / columns * bounds.width()
    y = bounds.yMinimum() + np.linspace(0.5, rows - 0.5, count) / rows * bounds.height()
    return np.stack(np.meshgrid(x, y), axis=-1)


def inside_distance(
    polygons: Sequence[QgsGeometry],
    bounds: QgsRectangle,
    shape: tuple[int, int],
    signed: bool = False,
) -> Array:
    """Returns the distance in texels from each texel's centre to the edge of the polygons' union.

    Outside the polygons it is -0.5 or, if `signed`, minus the distance.
    """
    covered = np.minimum(sum(covered_share(polygon, bounds, shape) for polygon in polygons), 1)
    is_full = covered > _FULL_SHARE
    # The anti-aliased rim places the edge to a fraction of a texel.
    distance = covered - 0.5
    if signed:
        is_empty = covered < _EMPTY_SHARE
        distance = np.where(is_empty, 0.25 - distance_to(~is_empty), distance)
    return np.where(is_full, distance_to(~is_full) - 0.25, distance).astype(np.float32)


def covered_share(polygon: QgsGeometry, bounds: QgsRectangle, shape: tuple[int, ...]) -> Array:
    """Returns the share of each texel that a polygon covers. The first row is the southern one."""
    rows, columns = shape
    image = QImage(columns, rows, QImage.Format.Format_Alpha8)
    image.fill(0)
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.scale(columns / bounds.width(), rows / bounds.height())
    path = polygon.constGet().asQPainterPath().translated(-bounds.xMinimum(), -bounds.yMinimum())
    painter.fillPath(path, Qt.GlobalColor.black)
    painter.end()
    alpha = np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint8)
    return alpha.reshape(rows, -1)[:, :columns] / np.float32(255)


def distance_to(target: Array) -> Array:
    """Returns the distance from each texel to the nearest True one.

    If none is True, the distance is longer than the raster.
    """
    from osgeo import gdal, gdal_array

    distances = np.empty(target.shape, np.float32)
    source, result = map(gdal_array.OpenArray, (target.astype(np.uint8), distances))
    far = [f"NODATA={2 * max(target.shape)}"]
    gdal.ComputeProximity(source.GetRasterBand(1), result.GetRasterBand(1), far)
    return distances
