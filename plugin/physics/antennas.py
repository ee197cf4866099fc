"""The gain of a directional antenna."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..arrays import Array

_SIDE_LOBES_DB = 20.0  # Above and below its beam, an antenna is at most this much weaker.


class Antenna(NamedTuple):
    """An antenna whose gain falls with the square of the angle from its axis, to a floor."""

    gain_dbi: float
    azimuth_deg: float
    tilt_deg: float  # A positive tilt points below the horizontal.
    # These are the angles between the directions with half the power.
    horizontal_width_deg: float  # At 360, all bearings are alike.
    vertical_width_deg: float  # At 180, all elevations are alike.
    front_to_back_db: float

    def gain_toward_dbi(self, bearing_deg: Array, elevation_deg: Array) -> Array:
        loss_db = np.zeros_like(elevation_deg)
        if self.vertical_width_deg < 180:
            share = (elevation_deg + self.tilt_deg) / self.vertical_width_deg
            loss_db = np.minimum(12 * share**2, _SIDE_LOBES_DB)
        if self.horizontal_width_deg < 360:
            share = ((bearing_deg - self.azimuth_deg + 180) % 360 - 180) / self.horizontal_width_deg
            loss_db = np.minimum(loss_db + 12 * share**2, self.front_to_back_db)
        return np.asarray(self.gain_dbi - loss_db)
