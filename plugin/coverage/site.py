"""One radar on a terrain's grid, and what it sees of each cell."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..physics import beams
from ..physics.sightlines import Patch, Quarter
from ..physics.site_frame import SiteFrame
from ..physics.skyline import Skyline, skyline

# A shadow shallower than this is only float32's rounding.
TOLERANCE_M = 0.002
_SKYLINE_SHAPE = (2048, 96)


@dataclass(frozen=True)
class Site:
    """A radar's position on a terrain's grid, its beam, and the obstacles around it."""

    feature_id: int
    frame: SiteFrame
    antenna_m: float  # above sea level
    range_m: float
    k_factor: float
    # NaN where the beam has no such limit.
    min_elevation_deg: float = math.nan
    max_elevation_deg: float = math.nan
    sector_from_deg: float = 0.0
    sector_deg: float = 360.0
    # Buildings and models in range, as Obstacles.seen_from() gives them.
    obstacles: tuple[Array, Array] | None = field(default=None, compare=False)

    @cached_property
    def _skyline(self) -> Skyline | None:
        if self.obstacles is None:
            return None
        farthest_m = 1.01 * np.linalg.norm(self.obstacles[0][..., :2], axis=-1).max()
        fan = (0.0, 1.0, min(farthest_m, 1.01 * self.range_m))
        return skyline(*self.obstacles, fan, _SKYLINE_SHAPE, None, self.drop_per_m)

    @property
    def drop_per_m(self) -> float:
        """Returns how far the earth falls below a level beam, per square of the range."""
        return float(beams.curvature_per_m(np.array(self.k_factor)))

    def quarter(self, index: int) -> Quarter:
        """Returns a new fan of rays for one of the four quarters of the view."""
        return Quarter(index, self.frame, self.antenna_m, self.range_m, self.k_factor)

    @cached_property
    def window(self) -> tuple[range, range]:
        """Returns the rows and columns that hold the whole range."""
        rim = self.range_m * np.exp(2j * np.pi * np.arange(64) / 64) / math.cos(math.pi / 64)
        rows, columns = (
            range(math.floor(cells.min()), math.ceil(cells.max()) + 1)
            for cells in self.frame.cells(rim)
        )
        return rows, columns

    def offsets_m(self, patch: Patch) -> Array:
        """Returns each cell's offset from the site, as metres east + i north."""
        return self.frame.metres(np.array(patch.rows), np.array(patch.columns))

    @property
    def looks_over_sea(self) -> bool:
        """Returns whether it stands off the grid, where the ground counts as sea level."""
        return any(self.frame.to_grid) and self.antenna_m > 0

    def sea_horizon_m(self, rows: Array, columns: Array, distance_m: Array) -> Array:
        """Returns how far away the sea stands highest, on the line to each of these positions."""
        before_grid_m = self.frame.off_grid_share(rows, columns) * distance_m
        return np.clip(before_grid_m, TOLERANCE_M, math.sqrt(self.antenna_m / self.drop_per_m))

    def over_obstacles(self, patch: Patch) -> Patch:
        """Returns the patch with its sight raised over buildings, models and the sea."""
        if self._skyline is None and not self.looks_over_sea:
            return patch
        offsets_m = self.offsets_m(patch)
        distance_m = np.abs(offsets_m)
        slope = -np.inf if self._skyline is None else self._skyline.slope(offsets_m)
        if self.looks_over_sea:
            rows, columns = np.array(patch.rows)[:, None], np.array(patch.columns)
            sea_m = self.sea_horizon_m(rows, columns, distance_m)
            slope = np.maximum(slope, -self.antenna_m / sea_m - self.drop_per_m * sea_m)
        over_m = (slope + self.drop_per_m * distance_m) * distance_m
        return replace(
            patch, sight_m=np.maximum(patch.sight_m, np.float32(self.antenna_m + over_m))
        )

    def with_beam_floor(self, patch: Patch) -> Patch:
        """Returns the patch with its sight raised over the obstacles and to the lowest beam."""
        patch = self.over_obstacles(patch)
        if math.isnan(self.min_elevation_deg):
            return patch
        floor_m = self._beam_m(patch, self.min_elevation_deg)
        return replace(patch, sight_m=np.maximum(patch.sight_m, floor_m))

    def in_sector(self, offsets_m: Array) -> Array:
        bearing_deg = np.degrees(np.arctan2(offsets_m.real, offsets_m.imag))
        return np.asarray((bearing_deg - self.sector_from_deg) % 360 <= self.sector_deg)

    def seen_heights_m(self, patch: Patch) -> tuple[Array, Array | None]:
        """Returns the lowest and the highest height above ground that the radar sees.

        The lowest is NaN where it sees none. The highest is None if the beam has no upper limit.
        """
        lowest_m = self.with_beam_floor(patch).sight_m - patch.ground_m
        np.copyto(lowest_m, np.float32(0), where=lowest_m < TOLERANCE_M)
        if self.sector_deg < 360:
            lowest_m[~self.in_sector(self.offsets_m(patch))] = np.nan
        if math.isnan(self.max_elevation_deg):
            return lowest_m, None
        highest_m = self._beam_m(patch, self.max_elevation_deg) - patch.ground_m
        lowest_m[lowest_m > highest_m] = np.nan
        return lowest_m, highest_m

    def _beam_m(self, patch: Patch, elevation_deg: float) -> Array:
        range_m = np.abs(self.offsets_m(patch)).astype(np.float32)
        return self.antenna_m + beams.beam_rise_m(range_m, elevation_deg, self.k_factor)


def cells_in_range(sites: Sequence[Site]) -> float:
    """Returns the mean number of cells within a site's range."""
    return sum(math.prod(map(len, site.window)) for site in sites) / max(len(sites), 1)


@dataclass(frozen=True)
class RadarTarget:
    """The height at which a radar must see something, above the ground or above sea level."""

    height_m: float
    above_sea: bool = False

    def is_seen(self, ground_m: Array, lowest_m: Array, highest_m: Array | None) -> Array:
        above_m = self.height_m - ground_m if self.above_sea else self.height_m
        seen = lowest_m <= above_m
        return np.asarray(seen if highest_m is None else seen & (above_m <= highest_m))
