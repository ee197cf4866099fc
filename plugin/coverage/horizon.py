"""Computes a radar site's horizon by true bearing."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..geo.cells import Cells
from ..physics import beams
from ..physics.skyline import crossings
from .network import Progress
from .site import Site

_SAMPLES_PER_CELL = 4
_BAND_CELLS = 512  # the width of the ring of range that is sampled at once
_GROUPS = 24  # of neighbouring bearings, which are read from one window
_KNOTS = 9  # points along a line in each band, between which it is straight on the grid
_BELOW_ALL_DEG = -91


@dataclass(frozen=True)
class Horizon:
    """The highest blocker on each bearing of a sector. Bearings with no terrain are left out."""

    bearing_deg: Array
    angle_deg: Array
    distance_m: Array
    height_m: Array
    doubtful: Array  # whether the line meets a void or leaves the grid within range
    cells: tuple[Array, Array]  # the blocker's row and column
    step_deg: float


def site_horizon(
    site: Site, cells: Cells, step_deg: float, progress: Progress = lambda share: None
) -> Horizon:
    """Returns the site's horizon. `progress` is given the share of the range that is done."""
    turned_deg = np.arange(0, min(site.sector_deg + 1e-9, 360 - 1e-9), step_deg)
    bearing_deg = (turned_deg + site.sector_from_deg * (site.sector_deg < 360)) % 360
    headings = 1j * np.exp(-1j * np.radians(bearing_deg))
    found = np.full((3, len(headings)), np.nan)
    doubtful = np.zeros(len(headings), bool)
    cell_m = min(map(abs, site.frame.steps_m()))
    groups = np.array_split(np.arange(len(headings)), _GROUPS)
    cells.fetch(*site.window)
    for near_m in np.arange(0, site.range_m, _BAND_CELLS * cell_m):
        progress(float(near_m / site.range_m))
        far_m = min(near_m + _BAND_CELLS * cell_m, site.range_m)
        knots_m = np.linspace(near_m, far_m, _KNOTS)
        knots = site.frame.cells(headings[:, None] * knots_m)
        is_off_grid = _is_off_grid(knots, cells.shape)
        doubtful |= is_off_grid
        if is_off_grid.all():
            continue
        count = int(np.ceil((far_m - near_m) / cell_m * _SAMPLES_PER_CELL))
        range_m = np.linspace(near_m, far_m, count + 1)[1:]
        weights = np.maximum(1 - np.abs(range_m - knots_m[:, None]) / (knots_m[1] - near_m), 0)
        for group in filter(len, (each[~is_off_grid[each]] for each in groups)):
            ground_m = cells.sample(*(axis[group] @ weights for axis in knots))
            angle_deg = beams.elevation_deg(range_m, ground_m - site.antenna_m, site.k_factor)
            doubtful[group] |= np.isnan(ground_m).any(axis=1)
            top = np.arange(len(group)), np.nan_to_num(angle_deg, nan=_BELOW_ALL_DEG).argmax(axis=1)
            candidates = np.array([angle_deg[top], range_m[top[1]], ground_m[top]])
            _keep_the_steepest(found, group, candidates)
    if site.obstacles is not None:
        # The bearings are taken in halves, as a fan may not pass a full turn.
        for half in filter(len, np.array_split(np.arange(len(headings)), 2)):
            first_turn = (bearing_deg[half[0]] - step_deg / 2) / 360
            fan = (first_turn, len(half) * step_deg / 360, site.range_m)
            for ray, range_m, top_m in crossings(*site.obstacles, fan, len(half)):
                angle_deg = beams.elevation_deg(range_m, top_m, site.k_factor)
                candidates = np.array([angle_deg, range_m, site.antenna_m + top_m])
                _keep_the_steepest(found, half[ray], candidates)
    met = np.isfinite(found[0])
    if site.looks_over_sea:
        range_m = site.sea_horizon_m(
            *site.frame.cells(headings[met] * found[1, met]), found[1, met]
        )
        angle_deg = beams.elevation_deg(range_m, np.array(-site.antenna_m), site.k_factor)
        candidates = np.array([angle_deg, range_m, np.zeros_like(range_m)])
        _keep_the_steepest(found, np.flatnonzero(met), candidates)
    angle_deg, distance_m, height_m = found[:, met]
    blockers = site.frame.cells(headings[met] * distance_m)
    return Horizon(
        bearing_deg[met], angle_deg, distance_m, height_m, doubtful[met], blockers, step_deg
    )


def _is_off_grid(knots: tuple[Array, Array], shape: tuple[int, int]) -> Array:
    """Returns for each bearing whether all its knots lie beyond one side of the grid."""
    beyond = [(at.max(axis=1) < -1) | (at.min(axis=1) > count) for at, count in zip(knots, shape)]
    return np.asarray(beyond[0] | beyond[1])


def _keep_the_steepest(found: Array, bearings: Array, candidates: Array) -> None:
    """Replaces the blockers in `found` by any steeper candidates.

    Both arrays have rows of angles, distances and heights. A bearing may come several times.
    """
    higher = np.flatnonzero(candidates[0] > np.nan_to_num(found[0, bearings], nan=_BELOW_ALL_DEG))
    higher = higher[np.argsort(candidates[0, higher])]  # so that the steepest is written last
    found[:, bearings[higher]] = candidates[:, higher]
