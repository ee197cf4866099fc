"""Samples coverage at evenly spaced cells of a window, to compare many candidate sites."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..geo.cells import Cells
from ..geo.tiles import TILE, coarser, middles, overlap, within
from ..physics.sightlines import Patch
from ..physics.siting import CoverageMask
from .network import visit_patches
from .site import RadarTarget, Site


class Lattice:
    """The middle cell of each block of stride by stride cells.

    Sight lines still run over every cell.
    """

    def __init__(self, window: Sequence[range], stride: int) -> None:
        self.stride = stride
        self.any_doubt = False  # whether a cell that counts as seen lies behind a void
        self.rows, self.columns = (coarser(span, stride) for span in window)

    def has_ground(self, cells: Cells) -> Array:
        """Returns whether the terrain has a height at each cell of the lattice."""
        step, middle = self.stride, self.stride // 2
        rows, columns = (range(r.start * step, r.stop * step) for r in (self.rows, self.columns))
        at_once = step * max(TILE // step, 1)
        strips = (cells.read(rows[i : i + at_once], columns) for i in range(0, len(rows), at_once))
        return np.concatenate([np.isfinite(strip[middle::step, middle::step]) for strip in strips])

    def footprint(self, site: Site, cells: Cells, target: RadarTarget) -> CoverageMask:
        """Returns the cells of the lattice at which the site sees the target."""
        whole = (self.rows, self.columns)
        spans = [
            overlap(own, coarser(span, self.stride)) or own[:0]
            for own, span in zip(whole, site.window)
        ]
        seen = np.zeros([len(span) for span in spans], bool)

        def mark(_: int, patch: Patch) -> None:
            here, there = middles(spans, (patch.rows, patch.columns), self.stride)
            hits = target.is_seen(patch.ground_m, *site.seen_heights_m(patch))[there]
            np.copyto(seen[here], True, where=hits)
            if patch.doubtful is not None and (patch.doubtful[there] & hits).any():
                self.any_doubt = True

        if seen.size:
            visit_patches([site], cells, mark, lambda share: None)
        rows, columns = map(within, spans, whole)
        return CoverageMask((rows, columns), np.packbits(seen, axis=1))
