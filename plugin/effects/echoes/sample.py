"""Makes up a thunderstorm, for a layer that has no radar file yet."""

from __future__ import annotations

import numpy as np

from ...physics.sweeps import NOTHING_FOUND, Sweep, Volume, gate_position_m
from ...sources.radar.moments import REFLECTIVITY
from .palettes import scale_of

_TILTS_DEG = (0.5, 3, 6, 10, 14, 19, 24, 30, 36, 43, 50, 58, 66)
_RAYS, _GATES = 180, 140
# Each blob has its peak in dBZ. Its middle and its radii east, north and up follow, as shares of
# the range. A blob is 40 dB weaker at its radii.
_BLOBS = (
    (66, (-0.05, 0.36, 0.14), (0.15, 0.15, 0.36)),
    (55, (-0.16, 0.27, 0.02), (0.09, 0.12, 0.2)),
    (50, (0.12, 0.4, 0.04), (0.27, 0.2, 0.25)),
    (36, (0.12, 0.45, 0.42), (0.55, 0.33, 0.12)),
    (52, (-0.42, 0.2, 0.08), (0.11, 0.11, 0.24)),
    (44, (0.4, 0.08, 0.05), (0.12, 0.1, 0.17)),
    (24, (0.0, 0.15, 0.0), (0.85, 0.65, 0.12)),
)
_LEAN = 0.25  # The wind aloft pushes the storm this far east for each step up.


def sample_volume(range_m: float, antenna_m: float, moment: str) -> Volume:
    """Returns the storm at the size of a range. Other moments take its shape and their scale."""
    azimuths_deg = (np.arange(_RAYS) + 0.5) * 360 / _RAYS
    ranges_m = (np.arange(_GATES) + 0.5) * range_m / _GATES
    turns, sweeps, scale = np.radians(azimuths_deg)[:, None], [], scale_of(moment)
    for tilt_deg in _TILTS_DEG:
        ground_m, height_m = gate_position_m(ranges_m, tilt_deg, antenna_m)
        up = (height_m - antenna_m) / range_m
        east, north = (ground_m / range_m * along(turns) for along in (np.sin, np.cos))
        place = (east - _LEAN * up, north, up)
        power = sum(
            10 ** (peak / 10 - 4 * sum(((p - m) / r) ** 2 for p, m, r in zip(place, middle, radii)))
            for peak, middle, radii in _BLOBS
        )
        ripples = np.sin(41 * east + 17 * up) * np.sin(37 * north - 29 * up) + np.sin(
            53 * up + 23 * east
        )
        dbz = 10 * np.log10(power + 1e-3) + 1.5 * ripples
        values = dbz if moment == REFLECTIVITY else scale.low + (scale.high - scale.low) * dbz / 70
        values = np.where(dbz > 0, values, NOTHING_FOUND).astype(np.float32)
        sweeps.append(Sweep(tilt_deg, 0, antenna_m, azimuths_deg, ranges_m, values))
    return Volume(tuple(sweeps), 2.0)
