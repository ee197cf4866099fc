"""The ground along geodesic rays from a site."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from qgis.core import QgsRectangle

from ..arrays import Array
from .frames import LocalFrames, fit_polynomial, polynomial_terms
from .terrain import Terrain

_DEGREE = 4
_SAMPLES_PER_CELL = 1.5
_SAMPLES_AT_ONCE = 50_000  # fits the processor's cache


@dataclass(frozen=True)
class Rays:
    range_m: Array  # (samples,)
    ground_m: Array  # (rays, samples); ray i has the true bearing 360° * i / rays


def cell_size_m(terrain: Terrain, jacobians: Array) -> Array:
    """The shorter side of the terrain's cells where its CRS has these Jacobians."""
    if terrain.cell is None:
        return np.full(len(jacobians), np.inf)
    return np.asarray((np.linalg.norm(jacobians, axis=1) * terrain.cell).min(axis=1))


def cast_rays(
    terrain: Terrain,
    frames: LocalFrames,
    site: Array,
    range_m: float,
    ray_count: int,
    cell_m: float,
    band_cells: int,
) -> Rays:
    """Samples the terrain out to range_m around a site given in the terrain's CRS.

    The first band_cells cells are read in full. Each further band reaches twice as far on cells
    twice as large, keeping their peaks, so memory does not grow with range.
    """
    offsets, true = frames.discs(site[None], np.array([range_m]), _DEGREE)
    coefficients = fit_polynomial(true[0], offsets[0], _DEGREE)
    bearings = np.linspace(0, 2 * np.pi, ray_count, endpoint=False)
    terms = polynomial_terms(np.stack([np.sin(bearings), np.cos(bearings)], axis=-1), _DEGREE)
    # Along one ray, the polynomial is one in range alone: a coefficient for each degree.
    degrees = np.arange(1, _DEGREE + 1)
    first_terms = degrees * (degrees + 1) // 2 - 1
    along_x, along_y = (np.add.reduceat(terms * axis, first_terms, 1) for axis in coefficients.T)

    ranges, grounds = [], []
    near_m = 0.0
    while near_m < range_m:
        far_m = min(cell_m * band_cells, range_m)
        count = math.ceil((far_m - near_m) / cell_m * _SAMPLES_PER_CELL)
        band_m = np.linspace(near_m, far_m, count + 1)[1:]
        powers = (band_m / range_m) ** degrees[:, None]
        rim_x, rim_y = site[0] + along_x @ powers[:, -1], site[1] + along_y @ powers[:, -1]
        bounds = QgsRectangle(rim_x.min(), rim_y.min(), rim_x.max(), rim_y.max())
        bounds.combineExtentWith(*site)
        grid = terrain.window(bounds, 4 * band_cells, keep_peaks=True)
        ground = np.empty((ray_count, count), np.float32)
        step = max(_SAMPLES_AT_ONCE // count, 1)
        for start in range(0, ray_count, step):
            rays = slice(start, start + step)
            x = site[0] + np.einsum("rt,ts->rs", along_x[rays], powers)
            y = site[1] + np.einsum("rt,ts->rs", along_y[rays], powers)
            ground[rays] = grid.sample(x, y)
        ranges.append(band_m)
        grounds.append(ground)
        near_m, cell_m = far_m, 2 * cell_m
    return Rays(np.concatenate(ranges).astype(np.float32), np.concatenate(grounds, axis=1))
