"""Converts between a CRS's own units and true metres east and north of a point."""

from __future__ import annotations

import struct

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsCsException,
    QgsGeometry,
    QgsLineString,
    QgsUnitTypes,
)

from ..arrays import Array

_WKB_LINE_HEADER_BYTES = 9
_WKB_LINE_Z = 1002
_SITES_AT_ONCE = 4096  # each batch holds Python's lock for a few milliseconds only


def metres_per_unit(crs: QgsCoordinateReferenceSystem) -> float:
    return float(QgsUnitTypes.fromUnitToUnitFactor(crs.mapUnits(), Qgis.DistanceUnit.Meters))


def metres_per_height_unit(crs: QgsCoordinateReferenceSystem) -> float:
    """Returns the vertical CRS's unit in metres, or else a projected CRS's, or else 1."""
    if crs.verticalCrs().isValid():
        return metres_per_unit(crs.verticalCrs())
    return 1.0 if crs.isGeographic() else metres_per_unit(crs)


def mean_scale(to_metres: Array) -> Array:
    """Returns the metres to a map unit over all directions, from matrices (..., 2, 2)."""
    return np.asarray(np.sqrt(np.abs(np.linalg.det(to_metres))))


def line_vertices(line: QgsLineString, axes: int = 2) -> Array:
    """Returns the x and y of a line's vertices, shaped (n, 2), or with their z too."""
    values = np.frombuffer(bytes(line.asWkb()), np.float64, offset=_WKB_LINE_HEADER_BYTES)
    return values.reshape(line.numPoints(), -1)[:, :axes]


def transform_points(transform: QgsCoordinateTransform, points: Array) -> Array:
    """Transforms an array (..., 2). Points outside either CRS become NaN."""
    # pyproj's Transformer would do, but it ignores the project's datum choices.
    flat = points.reshape(-1, 2)
    if not len(flat) or not transform.isValid() or transform.isShortCircuited():
        return points
    line = QgsLineString(flat[:, 0].tolist(), flat[:, 1].tolist())
    try:
        line.transform(transform)
        moved = line_vertices(line)
    except QgsCsException:
        if len(flat) == 1:
            return np.full_like(points, np.nan)
        moved = np.concatenate([transform_points(transform, h) for h in np.array_split(flat, 2)])
    return np.where(np.isfinite(moved), moved, np.nan).reshape(points.shape)


def transform_points_3d(transform: QgsCoordinateTransform, points: Array) -> Array:
    """Transforms an array (..., 3), heights and all. If any point fails, all become NaN."""
    header = struct.pack("<BII", 1, _WKB_LINE_Z, points.size // 3)
    line = QgsGeometry()
    line.fromWkb(header + points.astype("<f8").tobytes())
    try:
        line.transform(transform, Qgis.TransformDirection.Forward, True)
    except QgsCsException:
        return np.full(points.shape, np.nan)
    return line_vertices(line.constGet(), 3).reshape(points.shape).copy() if points.size else points


def transform_boxes(transform: QgsCoordinateTransform, boxes: Array) -> Array:
    """Returns the bounds of the corners of boxes (n, 4), less those outside either CRS."""
    corners = boxes[np.isfinite(boxes).all(axis=1)][:, [[0, 1], [0, 3], [2, 1], [2, 3]]]
    corners = transform_points(transform, corners)
    moved = np.hstack([corners.min(axis=1), corners.max(axis=1)])
    return np.asarray(moved[np.isfinite(moved).all(axis=1)])


def polynomial_powers(degree: int) -> list[tuple[int, int]]:
    """Returns the powers of x and y in x, y, x², xy, y², x³ ..."""
    return [(total - j, j) for total in range(1, degree + 1) for j in range(total + 1)]


class LocalFrames:
    """Measures a CRS's scale, grid convergence and bending against geodesics on the ellipsoid."""

    def __init__(
        self, crs: QgsCoordinateReferenceSystem, context: QgsCoordinateTransformContext
    ) -> None:
        self._unit_m = metres_per_unit(crs)
        self._to_lonlat = QgsCoordinateTransform(
            crs, QgsCoordinateReferenceSystem("EPSG:4326"), context
        )
        self._on_earth = self._to_lonlat.isValid()

    def jacobians(self, centres: Array) -> Array:
        """Returns matrices (n, 2, 2) from map offsets to metres east and north.

        NaN outside the CRS.
        """
        steps = np.eye(2) / self._unit_m
        metres = self.metres(centres, np.broadcast_to(steps, (len(centres), 2, 2)))
        matrices = metres.transpose(0, 2, 1) * self._unit_m
        with np.errstate(invalid="ignore"):
            matrices[np.linalg.det(matrices) == 0] = np.nan
        return matrices

    def discs(self, centres: Array, radius_m: Array, degree: int) -> tuple[Array, Array]:
        """Returns sample points across a disc around each centre, for fitting a polynomial.

        The result is their map offsets, and their true positions east and north in radii.

        Returns their map offsets, and their true positions east and north in radii.
        """
        bearings = np.linspace(0, 2 * np.pi, 2 * degree + 4, endpoint=False)
        ring = np.stack([np.sin(bearings), np.cos(bearings)], axis=-1)
        pattern = np.concatenate([ring * share for share in np.linspace(1, 0.5, degree - 1)])
        to_map = np.linalg.inv(self.jacobians(centres)) * radius_m[:, None, None]
        offsets = pattern @ to_map.transpose(0, 2, 1)
        true = self.metres(centres, offsets) / radius_m[:, None, None]
        # A disc that overhangs the edge of the CRS keeps its linear frame there.
        return offsets, np.where(np.isfinite(true), true, pattern)

    def metres(self, centres: Array, offsets: Array) -> Array:
        """Converts offsets (n, m, 2) from each centre to metres east and north on geodesics."""
        if not self._on_earth:
            return offsets * self._unit_m
        from pyproj import Geod  # At the top, it would add 25 ms to QGIS's start.

        ellipsoid, metres = Geod(ellps="WGS84"), np.empty(offsets.shape)
        for start in range(0, len(centres), _SITES_AT_ONCE):
            batch = slice(start, start + _SITES_AT_ONCE)
            ends = transform_points(self._to_lonlat, centres[batch, None] + offsets[batch])
            starts = np.broadcast_to(
                transform_points(self._to_lonlat, centres[batch, None]), ends.shape
            )
            bearing, _, distance = ellipsoid.inv(*starts.reshape(-1, 2).T, *ends.reshape(-1, 2).T)
            bearing = np.radians(bearing)
            east_north = np.stack([distance * np.sin(bearing), distance * np.cos(bearing)], -1)
            metres[batch] = east_north.reshape(ends.shape)
        return metres


def fit_polynomial(inputs: Array, outputs: Array, degree: int) -> Array:
    """Returns least-squares coefficients (..., terms, 2), ordered as polynomial_powers()."""
    x, y = inputs[..., 0], inputs[..., 1]
    terms = np.stack([x**i * y**j for i, j in polynomial_powers(degree)], axis=-1)
    return np.asarray(np.linalg.pinv(terms) @ outputs)
