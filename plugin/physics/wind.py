"""Wind directions, which are named by where the wind comes from."""

from __future__ import annotations

import numpy as np

from ..arrays import Array


def downwind(wind_from_deg: Array) -> Array:
    """Returns unit vectors (east, north) that point where the wind goes."""
    bearing = np.radians(wind_from_deg)
    return -np.stack([np.sin(bearing), np.cos(bearing)], axis=-1)
