"""Turns heading, pitch and roll into axes."""

from __future__ import annotations

import numpy as np

from ..arrays import Array


def body_axes(heading_deg: Array, pitch_deg: Array, roll_deg: Array) -> Array:
    """Returns the right, forward and up vectors (n, 3, 3), each as east, north and up.

    Heading is clockwise from north. Positive pitch looks up, and positive roll dips the right.
    """
    heading, pitch, roll = np.radians(np.broadcast_arrays(heading_deg, pitch_deg, roll_deg))
    forward = np.stack(
        [np.sin(heading) * np.cos(pitch), np.cos(heading) * np.cos(pitch), np.sin(pitch)], -1
    )
    level = np.stack([np.cos(heading), -np.sin(heading), 0 * heading], axis=-1)
    right = level * np.cos(roll)[..., None] + np.cross(forward, level) * np.sin(roll)[..., None]
    return np.stack([right, forward, np.cross(right, forward)], axis=-2)
