"""Computes arrival times of a fire that spreads in ellipses, by the Canadian FBP System."""

from __future__ import annotations

import math
from typing import Callable

import numpy as np

from ..arrays import Array

_WIND_EXPONENT = 0.05039  # per km/h
_STEEPEST = 0.7  # the gradient beyond which a fire runs no faster
_STENCIL = 4  # the longest step in any direction, in cells
_ALONG_WIND = 12  # A narrow ellipse needs long steps that point right at its head.
_NEVER = np.float32(np.inf)


def length_to_breadth(wind_km_h: Array) -> Array:
    """Returns the ratio of the fire ellipse's length to its breadth."""
    return np.asarray(1 + 8.729 * (1 - np.exp(-0.030 * wind_km_h)) ** 2.155)


def slope_factor(gradient: Array) -> Array:
    """Returns how many times faster a fire runs up this gradient."""
    return np.asarray(np.exp(3.533 * np.minimum(gradient, _STEEPEST) ** 1.2))


def _wind_factor(wind_km_h: Array) -> Array:
    strong = 12 * (1 - np.exp(-0.0818 * (wind_km_h - 28)))
    return np.where(wind_km_h < 40, np.exp(_WIND_EXPONENT * wind_km_h), strong)


def slowness(uphill: Array, wind_m_s: Array, rate_m_min: float) -> Array:
    """Returns rows (a, east, north), such that a step d takes a |d| - (east, north) · d minutes.

    The slope, given as a gradient (..., 2), counts as the wind that would speed the fire as much.
    The rate is the head's on level ground in this wind, and the fire starts at the rear focus.
    """
    gradient, wind_km_h = np.linalg.norm(uphill, axis=-1, keepdims=True), 3.6 * wind_m_s
    net = wind_km_h + uphill / (gradient + 1e-9) * np.log(slope_factor(gradient)) / _WIND_EXPONENT
    strength = np.linalg.norm(net, axis=-1, keepdims=True)
    head = rate_m_min * _wind_factor(strength) / _wind_factor(np.hypot(*wind_km_h))
    eccentricity = np.sqrt(1 - length_to_breadth(strength) ** -2.0)
    across = 1 / (head * (1 - eccentricity))
    return np.concatenate([across, across * eccentricity * net / (strength + 1e-9)], -1).astype(
        np.float32
    )


def reach_per_min(slow: Array, to_metres: Array) -> Array:
    """Returns the cells that a fire advances in a minute, as [[up, down], [left, right]]."""
    angles = np.linspace(0, 2 * np.pi, 720)
    headings = np.column_stack([np.cos(angles), np.sin(angles)])
    front_m = headings / (slow[0] - headings @ slow[1:])[:, None]
    front = np.linalg.solve(to_metres, front_m.T)
    return np.column_stack([-front.min(axis=1), front.max(axis=1)])


def _steps(to_metres: Array, wind_m_s: Array) -> list[Array]:
    """Returns groups of the (row, column) steps by which the fire may reach another cell."""
    span = range(-_STENCIL, _STENCIL + 1)
    near = np.array([(i, j) for i in span for j in span if math.gcd(i, j) == 1])
    if not wind_m_s.any():
        return [near]
    heading = np.linalg.solve(to_metres, wind_m_s)
    ahead = heading / np.abs(heading).max() * np.array([5, 7, 9, _ALONG_WIND - 1])[:, None, None]
    far = np.round(ahead + np.outer((-1, 0, 1), np.abs(heading) < np.abs(heading).max()))
    return [near, np.unique(far.reshape(-1, 2).astype(int), axis=0)]


def arrival_min(
    started: Array,
    slow: Array,
    to_metres: Array,
    wind_m_s: Array,
    limit_min: float,
    progress: Callable[[float], None],
) -> Array:
    """Returns the earliest time at each cell, by Dijkstra's method over many cells at once.

    `started` holds the ignitions' times and is infinite elsewhere. A cell whose slowness is NaN
    does not burn. to_metres turns a (row, column) step into metres east and north.
    """
    pad = _ALONG_WIND
    times = np.pad(started.astype(np.float32), pad, constant_values=_NEVER)
    width, flat = times.shape[1], times.ravel()
    slow = np.pad(slow, ((pad, pad), (pad, pad), (0, 0)), constant_values=np.nan).reshape(-1, 3)
    groups = []
    for steps in _steps(to_metres, wind_m_s):
        samples = np.abs(steps).max() + 1
        crossed = np.round(steps[:, None] * np.linspace(0, 1, samples)[:, None] * 0.999).astype(int)
        metres = steps @ to_metres.T
        weights = np.column_stack([np.linalg.norm(metres, axis=1), -metres]) / samples
        groups.append((steps @ (width, 1), crossed @ (width, 1), weights.astype(np.float32)))
    cell_m = np.linalg.norm(to_metres, axis=0).min()
    band = 1.5 * cell_m * np.nanmedian(slow[::7, 0] - np.hypot(*slow[::7, 1:].T))

    waiting = np.flatnonzero(flat <= limit_min)
    is_waiting = np.zeros(len(flat), bool)
    is_waiting[waiting] = True
    while len(waiting):
        earliest = flat[waiting].min()
        progress(float(earliest / limit_min))
        due = ~(flat[waiting] > earliest + band)
        cells, waiting = waiting[due], waiting[~due]
        is_waiting[cells] = False
        for offsets, crossed, weights in groups:
            source, step = np.nonzero(flat[cells[:, None] + offsets] > flat[cells, None])
            source = cells[source]
            summed = sum(slow.take(source + along[step], axis=0) for along in crossed.T)
            reached = flat[source] + np.einsum("ij,ij->i", summed, weights[step])
            targets = source + offsets[step]
            better = (reached < flat[targets]) & (reached <= limit_min)
            targets = targets[better]
            np.minimum.at(flat, targets, reached[better])
            fresh = np.unique(targets[~is_waiting[targets]])
            is_waiting[fresh] = True
            waiting = np.concatenate([waiting, fresh])
    return times[pad:-pad, pad:-pad]
