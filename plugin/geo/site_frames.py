"""Fits each site's frame on a terrain's grid to geodesics."""

from __future__ import annotations

import numpy as np

from ..arrays import Array
from ..physics.site_frame import SiteFrame
from .frames import LocalFrames, fit_polynomial, polynomial_powers
from .terrain import GriddedTerrain

_DEGREE = 4


def site_frames(
    terrain: GriddedTerrain, frames: LocalFrames, sites: Array, range_m: Array
) -> list[SiteFrame]:
    """Returns a frame for each site that holds over its range. Sites are in the terrain's CRS."""
    per_cell = np.array([terrain.cell[0], -terrain.cell[1]])
    cell_m = np.linalg.norm(frames.jacobians(sites) * per_cell, axis=1).max(axis=1)
    radius_m = 1.2 * range_m + 4 * cell_m
    offsets, true = frames.discs(sites, radius_m, _DEGREE)
    offsets = (offsets / per_cell)[..., ::-1]
    scale = np.abs(offsets).max(axis=1, keepdims=True)
    terms = fit_polynomial(offsets / scale, true * radius_m[:, None, None], _DEGREE) @ [1, 1j]
    coefficients = np.zeros((len(sites), _DEGREE + 1, _DEGREE + 1), complex)
    for term, (i, j) in enumerate(polynomial_powers(_DEGREE)):
        coefficients[:, i, j] = terms[:, term] / (scale[:, 0, 0] ** i * scale[:, 0, 1] ** j)
    sites = np.column_stack([sites[:, 0] + terrain.wrap_offset_deg(sites[:, 0]), sites[:, 1]])
    cells = ((sites - terrain.corner) / per_cell - 0.5)[:, ::-1]
    to_grid = np.clip(cells, -0.5, np.subtract(terrain.shape, 0.5)) - cells
    return [
        SiteFrame(row, column, own, (down, across))
        for (row, column), own, (down, across) in zip(
            cells.tolist(), coefficients, to_grid.tolist()
        )
    ]
