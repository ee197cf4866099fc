"""Each site's sight lines as textures on the terrain's own grid (see shaders/radar/site.glsl).

A site gets every cell while memory allows. Beyond that, it gets every cell nearby and a coarser
sheet, which keeps the peaks, for the rest of its range.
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

VOID = -60_000.0  # in place of the ground, where there is none
_ATLAS_TEXELS = 48 * 2**20
_LONGEST_SIDE = 2800
_FEWEST_LINES = 16
_COARSENING = 4
_DOUBT_STRIDE = 4
_NO_DOUBT = np.zeros((1, 1, 2), np.float16)


class Shadows(NamedTuple):
    fine: Array
    coarse: Array
    doubt: Array  # over the coarse sheet
    fine_origin: tuple[float, float]  # the site, in texels
    coarse_origin: tuple[float, float, float]  # the same, and texels to a cell
    relief: tuple[float, float, float]  # the lowest and highest ground, and the steepest slope


class _Plain:
    shape = (0, 0)

    def __init__(self, height_m: float) -> None:
        self._height_m = height_m

    def read(self, rows: range, columns: range) -> Array:
        return np.full((len(rows), len(columns)), self._height_m, np.float32)


class _Sheet:
    def __init__(self, window: Sequence[range], stride: int) -> None:
        self.stride = stride
        self.rows, self.columns = (coarser(span, stride) for span in window)
        shape = (len(self.rows), len(self.columns))
        self.sight_m, self.ground_m = np.full((2, *shape), np.nan, np.float32)
        self.doubt = np.zeros(shape, bool)

    def paint(self, patch: Patch, stride: int) -> None:
        """Takes the cell in the middle of each of its own from a patch that is as fine or finer."""
        own, given = (self.rows, self.columns), (patch.rows, patch.columns)
        here, there = middles(own, given, self.stride // stride)
        # Where levels overlap, the finer one came first, and stays.
        known = ~np.isnan(patch.sight_m[there]) & np.isnan(self.sight_m[here])
        np.copyto(self.sight_m[here], patch.sight_m[there], where=known)
        np.copyto(self.ground_m[here], patch.ground_m[there], where=known)
        if patch.doubtful is not None:
            np.copyto(self.doubt[here], patch.doubtful[there], where=known)

    def texels(self, antenna_m: float) -> Array:
        """The shadow over the ground, and the ground over the antenna; in a void, sight over it."""
        void = np.isnan(self.ground_m)
        base_m = np.where(void, np.float32(antenna_m), self.ground_m)
        shadow_m = self.sight_m - base_m
        np.fmin(shadow_m, np.float32(-VOID), out=shadow_m)
        np.maximum(shadow_m, np.float32(-100), out=shadow_m, where=~void)
        return half_floats(shadow_m, np.where(void, np.float32(VOID), base_m - antenna_m))

    def origin(self, site: Site) -> tuple[float, float]:
        frame = site.frame.coarser(self.stride)
        return frame.column + 0.5 - self.columns.start, frame.row + 0.5 - self.rows.start

    def relief(self, site: Site) -> tuple[float, float, float]:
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
) -> list[Shadows]:
    """past_the_edge marks the sites whose volume needs sight lines beyond the terrain."""
    terrain = context.terrain
    grids: dict[int, Heights] = {1: cells or _Plain(terrain.offset_m)}

    def heights(stride: int) -> Heights:
        if isinstance(terrain, GriddedTerrain) and stride not in grids:
            grids.setdefault(stride, Cells(terrain, context.check_canceled, stride))
        return grids.get(stride, grids[1])

    # On flat terrain, sites that differ only in position see the same.
    keys = [_key(site, bool(past)) for site, past in zip(sites, past_the_edge)]
    distinct = dict(zip(keys, zip(sites, past_the_edge | (cells is None))))
    windows = {
        key: _window(site, None if past else cells) for key, (site, past) in distinct.items()
    }
    wanted = np.array([[len(span) for span in window] for window in windows.values()])
    allowed = fit_tiles(np.clip(wanted, 1, _LONGEST_SIDE), _ATLAS_TEXELS, smallest=12)
    sides = dict(zip(distinct, np.where((allowed >= wanted).all(axis=1), 0, allowed.max(axis=1))))

    def compute(key: Hashable) -> Shadows:
        context.check_canceled()
        site, past = distinct[key]
        return cached(
            ("radar", context.key, key, sides[key]),
            partial(_shadows, site, heights, windows[key], int(sides[key]), bool(past)),
        )

    results = in_parallel(compute, list(distinct), cells_in_range(sites))
    found = {
        key: shadows for _, key, shadows in zip(context.steps(len(distinct)), distinct, results)
    }
    return [found[key] for key in keys]


def _key(site: Site, past_the_edge: bool) -> Hashable:
    beam = (site.antenna_m, site.range_m, site.k_factor, repr(site.min_elevation_deg))
    return (
        round(site.frame.row, 6),
        round(site.frame.column, 6),
        beam,
        past_the_edge,
        site.obstacles and tuple(hash(array.tobytes()) for array in site.obstacles),
    )


def _window(site: Site, cells: Cells | None) -> list[range]:
    """The cells in range with a rim, cut down to the terrain and a rim of void."""
    window = [range(span.start - 1, span.stop + 1) for span in site.window]
    if cells is None:
        return window
    return [
        overlap(span, range(-1, count + 1)) or range(-1, 0)
        for span, count in zip(window, cells.shape)
    ]


def _shadows(
    site: Site, heights: Callable[[int], Heights], window: list[range], side: int, past: bool
) -> Shadows:
    """`side` limits the sheets' size, where it is not 0."""
    half = max(int(side / 2 / math.sqrt(2)), 2)
    stride = 2 ** math.ceil(math.log2(max(map(len, window)) / (2 * half))) if side else 1
    coarse = fine = _Sheet(window, max(stride, 1))
    if stride > 1:
        centre = (math.floor(site.frame.row) + 1, math.floor(site.frame.column) + 1)
        near = [overlap(span, range(at - half, at + half)) for span, at in zip(window, centre)]
        fine = _Sheet([span or range(-1, 0) for span in near], 1)
    # A little further, so that the rim's pixels lie between known texels.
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
                coarse.paint(patch, level)
                if level == 1 and fine is not coarse:
                    fine.paint(patch, level)
        if level == coarse.stride:
            break
        step = min(_COARSENING, coarse.stride // level)
        level, start = level * step, stop // step - 2

    doubt = (coarse.doubt & ~np.isnan(coarse.ground_m))[::_DOUBT_STRIDE, ::_DOUBT_STRIDE]
    texels = coarse.texels(site.antenna_m)
    lowest_m, highest_m, steepest = coarse.relief(site)
    return Shadows(
        texels if fine is coarse else fine.texels(site.antenna_m),
        texels,
        half_floats(doubt, doubt) if doubt.any() else _NO_DOUBT,
        fine.origin(site),
        (*coarse.origin(site), 1 / coarse.stride),
        (lowest_m, highest_m, steepest if fine is coarse else max(steepest, fine.relief(site)[2])),
    )
