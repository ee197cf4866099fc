"""Combines what the radars of a network see, tile by tile."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Callable

import numpy as np

from ..arrays import Array
from ..geo.cells import Cells
from ..geo.tiles import Slices, TileStore
from ..physics import beams
from ..physics.sightlines import Patch
from ..threads import in_parallel
from .site import RadarTarget, Site, cells_in_range

_MOST_BYTES = 192 * 2**20
Progress = Callable[[float], None]


def visit_patches(
    sites: Sequence[Site], cells: Cells, visit: Callable[[int, Patch], None], progress: Progress
) -> None:
    """Calls visit(index of the site, patch) for everything in range, from several threads."""

    def sweep(job: tuple[int, int]) -> None:
        index, quarter = job
        site = sites[index]
        cells.fetch(*site.window)
        for patch in site.quarter(quarter).sweep(cells, site.frame):
            visit(index, patch)

    jobs = [(index, quarter) for index in range(len(sites)) for quarter in range(4)]
    for done, _ in enumerate(in_parallel(sweep, jobs, cells_in_range(sites)), 1):
        progress(done / len(jobs))


class Coverage:
    """The combined coverage of several sites, which compute() puts into `store`.

    Its layers are the lowest height seen, the site that sees it, whether that line crosses a void,
    and for each target the number of sites that see it.
    """

    LOWEST, SITE, DOUBT, COUNTS = range(4)

    def __init__(
        self, sites: Sequence[Site], cells: Cells, targets: Sequence[RadarTarget], names_site: bool
    ) -> None:
        self._sites, self._cells, self._targets = sites, cells, targets
        self._names_site = names_site
        self.any_doubt = False
        self.store = TileStore(cells.shape, [np.nan, 0, 0] + [0] * len(targets), _MOST_BYTES)

    def compute(self, progress: Progress) -> None:
        visit_patches(self._sites, self._cells, self._add, progress)

    def _add(self, index: int, patch: Patch) -> None:
        lowest_m, highest_m = self._sites[index].seen_heights_m(patch)
        seen = [target.is_seen(patch.ground_m, lowest_m, highest_m) for target in self._targets]
        with self.store.lock:
            for key, in_tile, in_patch in self.store.pieces(patch.rows, patch.columns):
                layers = self.store.tile(key, to_change=True)[(slice(None), *in_tile)]
                self._keep_the_lower(layers, index, lowest_m[in_patch], patch, in_patch)
                for count, hits in zip(layers[self.COUNTS :], seen):
                    count += hits[in_patch]

    def _keep_the_lower(
        self, layers: Array, index: int, lowest_m: Array, patch: Patch, in_patch: Slices
    ) -> None:
        """Keeps the lower height in each cell, with its site and its doubt.

        A tie goes to the earlier site and to a line without doubt, whichever thread comes first.
        """
        known_m = layers[self.LOWEST]
        self.any_doubt |= patch.doubtful is not None
        if self._names_site or self.any_doubt:
            lower, tied = ~(lowest_m >= known_m) & (lowest_m >= 0), lowest_m == known_m
            site, doubt = layers[self.SITE], layers[self.DOUBT]
            site[lower | (tied & (index < site))] = index
            doubtful = np.False_ if patch.doubtful is None else patch.doubtful[in_patch]
            np.copyto(doubt, doubtful, where=lower | (tied & ~doubtful))
        np.fmin(known_m, lowest_m, out=known_m)


class Blockage:
    """The beam blockage of several sites, which compute() puts into `store`.

    Its layers are the least cumulative blockage for each tilt, and then the partial blockage of the
    same site for each tilt.
    """

    def __init__(
        self,
        sites: Sequence[Site],
        cells: Cells,
        tilts_deg: Sequence[Sequence[float]],
        beam_widths_deg: Sequence[float],
    ) -> None:
        self._sites, self._cells = sites, cells
        self._tilts_deg, self._beam_widths_deg = tilts_deg, beam_widths_deg
        self.tilt_count = max(map(len, tilts_deg))
        self.store = TileStore(cells.shape, [np.nan] * 2 * self.tilt_count, _MOST_BYTES)

    def compute(self, progress: Progress) -> None:
        visit_patches(self._sites, self._cells, self._add, progress)

    def _add(self, index: int, patch: Patch) -> None:
        site = self._sites[index]
        patch = site.over_obstacles(patch)
        offsets_m = site.offsets_m(patch)
        range_m = np.abs(offsets_m).astype(np.float32)
        ground_deg, horizon_deg = (
            beams.elevation_deg(range_m, top_m - site.antenna_m, site.k_factor)
            for top_m in (patch.ground_m, np.maximum(patch.sight_m, patch.ground_m))
        )
        if site.sector_deg < 360:
            horizon_deg[~site.in_sector(offsets_m)] = np.nan
        for band, tilt_deg in enumerate(self._tilts_deg[index]):
            partial, cumulative = (
                beams.blocked_share(top_deg - tilt_deg, self._beam_widths_deg[index])
                for top_deg in (ground_deg, horizon_deg)
            )
            with self.store.lock:
                for key, in_tile, in_patch in self.store.pieces(patch.rows, patch.columns):
                    tile = self.store.tile(key, to_change=True)
                    least, its_partial = tile[band][in_tile], tile[band + self.tilt_count][in_tile]
                    new, new_partial = cumulative[in_patch], partial[in_patch]
                    less = ~(new >= least) & (new >= 0)
                    less |= (new == least) & (new_partial < its_partial)
                    np.copyto(least, new, where=less)
                    np.copyto(its_partial, new_partial, where=less)
