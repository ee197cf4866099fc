"""Lays weather radars on one grid, and merges their maps."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsRectangle,
)

from ..arrays import Array
from ..messages import EffectError, tr
from ..physics.gridding import Gridder
from ..physics.site_frame import SiteFrame
from ..sources.radar.headers import RadarSite
from .frames import LocalFrames, mean_scale, transform_points
from .site_frames import site_frames
from .terrain_base import GriddedTerrain

_BEARINGS = np.exp(1j * np.linspace(0, 2 * np.pi, 73))


class RadarGrid(GriddedTerrain):
    """Cells of about cell_m around the ranges of some radars, with each radar's frame on them."""

    def __init__(
        self,
        points: Array,
        ranges_m: Sequence[float],
        cell_m: float,
        crs: QgsCoordinateReferenceSystem,
        context: QgsCoordinateTransformContext,
    ) -> None:
        self.crs, self.ranges_m, local = crs, list(ranges_m), LocalFrames(crs, context)
        scales = mean_scale(local.jacobians(points))
        if not np.isfinite(scales).all():
            raise EffectError(tr("A radar stands outside the CRS."))
        cell = cell_m / round(float(scales.mean()), 6)
        # Frames on a trial grid show how far the ranges reach. It has one cell, at the origin.
        super().__init__(QgsRectangle(0, -cell, cell, 0), (1, 1))
        trials = site_frames(self, local, points, np.array(ranges_m))
        rims = np.hstack([f.cells(m * _BEARINGS) for f, m in zip(trials, ranges_m)]) + 0.5
        if not np.isfinite(rims).all():
            raise EffectError(tr("The radars' ranges reach beyond the CRS."))
        (top, left), (bottom, right) = np.floor(rims.min(axis=1)), np.ceil(rims.max(axis=1))
        extent = QgsRectangle(left * cell, -bottom * cell, right * cell, -top * cell)
        super().__init__(extent, (int(bottom - top), int(right - left)))
        self.frames = [SiteFrame(f.row - top, f.column - left, f.coefficients) for f in trials]

    def _read(self, bounds: QgsRectangle, width: int, height: int) -> Array:
        return np.zeros((height, width), np.float32)

    def window_of(self, radar: int) -> tuple[range, range]:
        """Returns the rows and columns that a radar's range covers."""
        rims = self.frames[radar].cells(self.ranges_m[radar] * _BEARINGS)
        rows, columns = (
            range(max(int(rim.min()) - 1, 0), min(int(rim.max()) + 3, count))
            for rim, count in zip(rims, self.shape)
        )
        return rows, columns


def site_points(
    sites: Sequence[RadarSite],
    crs: QgsCoordinateReferenceSystem,
    context: QgsCoordinateTransformContext,
) -> Array:
    """Returns each site's x and y, or NaN outside the CRS."""
    to_map = QgsCoordinateTransform(QgsCoordinateReferenceSystem("EPSG:4326"), crs, context)
    return transform_points(to_map, np.array([(site.longitude, site.latitude) for site in sites]))


def centred_crs(sites: Sequence[RadarSite]) -> QgsCoordinateReferenceSystem:
    """Returns the azimuthal equidistant projection around the middle of the sites."""
    turn = np.angle(np.exp(1j * np.radians([site.longitude for site in sites])).mean(), deg=True)
    latitude = np.mean([site.latitude for site in sites])
    text = f"+proj=aeqd +lat_0={latitude:.6f} +lon_0={turn:.6f} +datum=WGS84 +units=m +no_defs"
    crs = QgsCoordinateReferenceSystem()
    crs.createFromProj(text)
    return crs


def merged(
    shape: tuple[int, int],
    maps: Iterable[tuple[tuple[slice, slice], Gridder, Array]],
    by_nearest: bool,
) -> Array:
    """Joins radars' maps, each with its place. A cell takes the greatest or the nearest value."""
    values, nearest_m = np.full(shape, np.nan, np.float32), np.full(shape, np.inf, np.float32)
    for place, gridder, own in maps:
        if by_nearest:
            is_nearer = ~np.isnan(own) & (gridder.ground_m < nearest_m[place])
            np.copyto(values[place], own, where=is_nearer)
            np.copyto(nearest_m[place], gridder.ground_m, where=is_nearer)
        else:
            np.fmax(values[place], own, out=values[place])
    return values
