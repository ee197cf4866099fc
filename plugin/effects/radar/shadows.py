"""Computes each site's radar shadows as textures on the terrain's grid (see radar/site.glsl).

A site gets every cell while memory allows. Beyond that, it gets every cell nearby, and a coarser
map, which keeps the peaks, for the rest of its range.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from typing import Callable, NamedTuple

import numpy as np

from ...arrays import Array
from ...cache import cached
from ...core.context import BuildContext
from ...coverage.site import Site, cells_in_range
from ...geo.cells import Cells
from ...geo.terrain import GriddedTerrain
from ...geo.tiles import coarser, middles, overlap
from ...physics.sightlines import Heights, Patch
from ...render.packing import fit_tiles, half_floats
from ...threads import in_parallel

VOID = -60_000.0  # This stands for the ground where the terrain has no height.
_ATLAS_TEXELS = 48 * 2**20
_LONGEST_SIDE = 2800
_FEWEST_LINES = 16
_COARSENING = 4
_DOUBT_STRIDE = 4
_NO_DOUBT = np.zeros((1, 1, 2), np.float16)


class ShadowMaps(NamedTuple):
    """One site's textures. _ShadowGrid.texels() says what `fine` and `coarse` hold."""

    fine: Array
    coarse: Array
    doubt: Array  # It marks the parts of the coarse map that lie behind a void.
    fine_origin: tuple[float, float]  # the site's position in the fine map, in texels
    coarse_origin: tuple[float, float, float]  # the same in the coarse map, and its texels a cell
    relief: tuple[float, float, float]  # the lowest and highest ground, and the steepest slope


class _FlatHeights:
    """Flat ground, which is read like a terrain's cells."""

    shape = (0, 0)

    def __init__(self, height_m: float) -> None:
        self._height_m = height_m

    def read(self, rows: range, columns: range) -> Array:
        return np.full((len(rows), len(columns)), self._height_m, np.float32)


class _ShadowGrid:
    """The ground and the lowest visible height over a window of cells, at one stride."""

    def __init__(self, window: Sequence[range], stride: int) -> None:
        self.stride = stride
        self.rows, self.columns = (coarser(span, stride) for span in window)
        shape = (len(self.rows), len(self.columns))
        self.sight_m, self.ground_m = np.full((2, *shape), np.nan, np.float32)
        self.doubt = np.zeros(shape, bool)

    def fill_from(self, patch: Patch, stride: int) -> None:
        """Fills its cells from their middle cells in a patch that is as fine or finer."""
        own, given = (self.rows, self.columns), (patch.rows, patch.columns)
        here, there = middles(own, given, self.stride // stride)
        # Where levels overlap, the finer one came first, and stays.
        known = ~np.isnan(patch.sight_m[there]) & np.isnan(self.sight_m[here])
        np.copyto(self.sight_m[here], patch.sight_m[there], where=known)
        np.copyto(self.ground_m[here], patch.ground_m[there], where=known)
        if patch.doubtful is not None:
            np.copyto(self.doubt[here], patch.doubtful[there], where=known)

    def texels(self, antenna_m: float) -> Array:
        """Returns texels of the shadow's top above the ground, and the ground above the antenna.

        In a void, they hold the line of sight's height above the antenna, and VOID.
        """
        void = np.isnan(self.ground_m)
        base_m = np.where(void, np.float32(antenna_m), self.ground_m)
        shadow_m = self.sight_m - base_m
        np.fmin(shadow_m, np.float32(-VOID), out=shadow_m)
        np.maximum(shadow_m, np.float32(-100), out=shadow_m, where=~void)
        return half_floats(shadow_m, np.where(void, np.float32(VOID), base_m - antenna_m))

    def origin(self, site: Site) -> tuple[float, float]:
        """Returns the site's column and row, in texels."""
        frame = site.frame.coarser(self.stride)
        return frame.column + 0.5 - self.columns.start, frame.row + 0.5 - self.rows.start

    def relief(self, site: Site) -> tuple[float, float, float]:
        """Returns the lowest and the highest ground, and the steepest slope."""
        slopes = (
            np.fmax.reduce(np.abs(np.diff(self.ground_m, axis=axis)), axis=None, initial=0)
            / (abs(step_m) * self.stride)
            for axis, step_m in enumerate(site.frame.steps_m())
        )
        lowest_m = np.fmin.reduce(self.ground_m, axis=None, initial=site.antenna_m)
        highest_m = np.fmax.reduce(self.ground_m, axis=None, initial=lowest_m)
        return float(lowest_m), float(highest_m), math.hypot(*slopes)


def site_shadows(
    sites: Sequence[Site], context: BuildContext, cells: Cells | None, past_the_edge: Array
) -> list[ShadowMaps]:
    """Returns each site's shadow maps.

    past_the_edge marks the sites whose volume needs lines of sight beyond the terrain.
    """
    terrain = context.terrain
    grids: dict[int, Heights] = {1: cells or _FlatHeights(terrain.offset_m)}

    def heights(stride: int) -> Heights:
        if isinstance(terrain, GriddedTerrain) and stride not in grids:
            grids.setdefault(stride, Cells(terrain, context.check_canceled, stride))
        return grids.get(stride, grids[1])

    # On flat terrain, sites that differ only in position see the same.
    keys = [sight_key(site, bool(past)) for site, past in zip(sites, past_the_edge)]
    distinct = dict(zip(keys, zip(sites, past_the_edge | (cells is None))))
    windows = {
        key: _window(site, None if past else cells) for key, (site, past) in distinct.items()
    }
    wanted = np.array([[len(span) for span in window] for window in windows.values()])
    allowed = fit_tiles(np.clip(wanted, 1, _LONGEST_SIDE), _ATLAS_TEXELS, smallest=12)
    sides = dict(zip(distinct, np.where((allowed >= wanted).all(axis=1), 0, allowed.max(axis=1))))

    def compute(key: Hashable) -> ShadowMaps:
        context.check_canceled()
        site, past = distinct[key]
        return cached(
            ("radar", context.key, key, sides[key]),
            partial(_shadow_maps, site, heights, windows[key], int(sides[key]), bool(past)),
        )

    results = in_parallel(compute, list(distinct), cells_in_range(sites))
    found = {
        key: shadows for _, key, shadows in zip(context.steps(len(distinct)), distinct, results)
    }
    return [found[key] for key in keys]


def sight_key(site: Site, past_the_edge: bool) -> Hashable:
    """Returns a value that is equal for sites that see the same."""
    beam = (site.antenna_m, site.range_m, site.k_factor, repr(site.min_elevation_deg))
    return (
        round(site.frame.row, 6),
        round(site.frame.column, 6),
        beam,
        past_the_edge,
        site.obstacles and tuple(hash(array.tobytes()) for array in site.obstacles),
    )


def _window(site: Site, cells: Cells | None) -> list[range]:
    """Returns the rows and columns in range, with a margin of one, cut off at the terrain."""
    window = [range(span.start - 1, span.stop + 1) for span in site.window]
    if cells is None:
        return window
    return [
        overlap(span, range(-1, count + 1)) or range(-1, 0)
        for span, count in zip(window, cells.shape)
    ]


def _shadow_maps(
    site: Site, heights: Callable[[int], Heights], window: list[range], side: int, past: bool
) -> ShadowMaps:
    """Computes one site's maps. `side` limits their width in texels, unless it is 0."""
    half = max(int(side / 2 / math.sqrt(2)), 2)
    stride = 2 ** math.ceil(math.log2(max(map(len, window)) / (2 * half))) if side else 1
    coarse = fine = _ShadowGrid(window, max(stride, 1))
    if stride > 1:
        centre = (math.floor(site.frame.row) + 1, math.floor(site.frame.column) + 1)
        near = [overlap(span, range(at - half, at + half)) for span, at in zip(window, centre)]
        fine = _ShadowGrid([span or range(-1, 0) for span in near], 1)
    # The range is a little longer, so that the rim's pixels lie between known texels.
    wider = replace(
        site, range_m=site.range_m + 1.5 * coarse.stride * max(map(abs, site.frame.steps_m()))
    )
    quarters, level, start = [wider.quarter(index) for index in range(4)], 1, 0.0
    while True:
        stop = math.inf if level == coarse.stride else max(half, _FEWEST_LINES)
        on_level = replace(wider, frame=site.frame.coarser(level))
        for quarter in quarters:
            for patch in quarter.sweep(heights(level), on_level.frame, (start, stop), past):
                patch = on_level.with_beam_floor(patch)
                coarse.fill_from(patch, level)
                if level == 1 and fine is not coarse:
                    fine.fill_from(patch, level)
        if level == coarse.stride:
            break
        step = min(_COARSENING, coarse.stride // level)
        level, start = level * step, stop // step - 2

    doubt = (coarse.doubt & ~np.isnan(coarse.ground_m))[::_DOUBT_STRIDE, ::_DOUBT_STRIDE]
    texels = coarse.texels(site.antenna_m)
    lowest_m, highest_m, steepest = coarse.relief(site)
    return ShadowMaps(
        texels if fine is coarse else fine.texels(site.antenna_m),
        texels,
        half_floats(doubt, doubt) if doubt.any() else _NO_DOUBT,
        fine.origin(site),
        (*coarse.origin(site), 1 / coarse.stride),
        (lowest_m, highest_m, steepest if fine is coarse else max(steepest, fine.relief(site)[2])),
    )
