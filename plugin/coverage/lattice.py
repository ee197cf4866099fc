"""Samples coverage at evenly spaced cells of a window, to compare many candidate sites."""

from __future__ import annotations

import threading
from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..geo.cells import Cells
from ..geo.tiles import TILE, Slices, coarser, middles, overlap, within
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

    def block_of(self, site: Site) -> Slices:
        """Returns the part of the lattice that holds a site's range."""
        rows, columns = (
            within(overlap(own, coarser(span, self.stride)) or own[:0], own)
            for own, span in zip((self.rows, self.columns), site.window)
        )
        return rows, columns

    def in_reach(self, site: Site, block: Slices) -> Array:
        """Returns which cells of a block lie in a site's sector, and wholly within its range."""
        rows, columns = (
            np.array(own[part], int) * self.stride + self.stride // 2
            for own, part in zip((self.rows, self.columns), block)
        )
        offsets_m = site.frame.metres(rows, columns)
        short_m = site.range_m - min(map(abs, site.frame.steps_m())) / 2
        return np.asarray((np.abs(offsets_m) <= short_m) & site.in_sector(offsets_m))

    def footprint(
        self, site: Site, cells: Cells, target: RadarTarget, lowest_m: Array | None = None
    ) -> CoverageMask:
        """Returns the cells of the lattice at which the site sees the target.

        `lowest_m` spans the lattice. It is lowered to the heights above ground that the site sees.
        """
        rows, columns = self.block_of(site)
        spans = [self.rows[rows], self.columns[columns]]
        seen = np.zeros([len(span) for span in spans], bool)
        lock = threading.Lock()  # The quarters of a site's view overlap.

        def mark(_: int, patch: Patch) -> None:
            here, there = middles(spans, (patch.rows, patch.columns), self.stride)
            heights_m = site.seen_heights_m(patch)
            hits = target.is_seen(patch.ground_m, *heights_m)[there]
            if lowest_m is not None:
                with lock:
                    known_m = lowest_m[rows, columns][here]
                    np.fmin(known_m, heights_m[0][there], out=known_m)
            np.copyto(seen[here], True, where=hits)
            if patch.doubtful is not None and (patch.doubtful[there] & hits).any():
                self.any_doubt = True

        if seen.size:
            visit_patches([site], cells, mark, lambda share: None)
        return CoverageMask((rows, columns), np.packbits(seen, axis=1))
