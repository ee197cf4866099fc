"""Combines the probabilities with which several radars detect a target, tile by tile."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..geo.cells import Cells
from ..geo.tiles import TileStore
from ..physics.detection import Detector
from ..physics.sightlines import Patch
from .network import Progress, visit_patches
from .site import RadarTarget, Site

_MOST_BYTES = 192 * 2**20


class Detection:
    """The best single radar's probability of detection, which compute() puts into `store`.

    Each site has a detector, and a signal-to-noise ratio in dB at its range.
    """

    def __init__(
        self,
        sites: Sequence[Site],
        cells: Cells,
        target: RadarTarget,
        detectors: Sequence[tuple[Detector, float]],
    ) -> None:
        self._sites, self._cells, self._target, self._detectors = sites, cells, target, detectors
        self.any_doubt = False
        self.store = TileStore(cells.shape, [np.nan], _MOST_BYTES)

    def compute(self, progress: Progress) -> None:
        visit_patches(self._sites, self._cells, self._add, progress)

    def _add(self, index: int, patch: Patch) -> None:
        site, target, (detector, snr_db) = self._sites[index], self._target, self._detectors[index]
        self.any_doubt |= patch.doubtful is not None and bool(patch.doubtful.any())
        altitude_m = target.height_m + (0 if target.above_sea else patch.ground_m)
        slant_m = np.hypot(np.abs(site.offsets_m(patch)), altitude_m - site.antenna_m)
        # An echo weakens with the fourth power of the range.
        chance = detector.probability(snr_db - 40 * np.log10(np.maximum(slant_m, 1) / site.range_m))
        chance = np.where(target.is_seen(patch.ground_m, *site.seen_heights_m(patch)), chance, 0)
        chance[np.isnan(patch.sight_m + patch.ground_m)] = np.nan
        with self.store.lock:
            for key, in_tile, in_patch in self.store.pieces(patch.rows, patch.columns):
                best = self.store.tile(key, to_change=True)[0][in_tile]
                np.fmax(best, chance[in_patch], out=best)
