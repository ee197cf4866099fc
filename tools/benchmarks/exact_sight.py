"""Sight lines by brute force, as the truth for tests and benchmarks. It shares no plugin code."""

from __future__ import annotations

from typing import Any

import numpy as np

_EFFECTIVE_RADIUS_M = 4 / 3 * 6_371_000


def bilinear(heights: Any, rows: Any, columns: Any) -> Any:
    top = np.clip(np.floor(rows).astype(int), 0, heights.shape[0] - 2)
    left = np.clip(np.floor(columns).astype(int), 0, heights.shape[1] - 2)
    down, across = np.clip(rows - top, 0, 1), np.clip(columns - left, 0, 1)
    upper, lower = (
        heights[row, left] * (1 - across) + heights[row, left + 1] * across
        for row in (top, top + 1)
    )
    return upper * (1 - down) + lower * down


def lowest_seen_m(
    heights: Any, rows: Any, columns: Any, distance_m: float, antenna_m: float
) -> float:
    """Returns the lowest height seen over the end of an evenly sampled path from the site."""
    shares = np.linspace(0, 1, len(rows))[1:]
    drop_m = np.square(shares * distance_m) / (2 * _EFFECTIVE_RADIUS_M)
    reach_m = (bilinear(heights, rows[1:], columns[1:]) - antenna_m - drop_m) / shares
    return float(reach_m.max() - reach_m[-1])


def along_straight_line(
    heights: Any, site: tuple[float, float], cell: tuple[int, int], cell_m: float, mast_m: float
) -> float:
    """Returns the lowest height seen over a cell, with 20 samples for each cell crossed."""
    cells = float(np.hypot(*np.subtract(cell, site)))
    rows, columns = np.linspace(site, cell, int(20 * cells) + 3).T
    antenna_m = float(bilinear(heights, rows[:1], columns[:1])[0]) + mast_m
    return lowest_seen_m(heights, rows, columns, cells * cell_m, antenna_m)
