"""Says how far a picture is from its reference, in a way that forgives other graphics drivers."""

from __future__ import annotations

import numpy as np
from qgis.PyQt.QtGui import QImage

from ..arrays import Array
from ..images import rgba

# A missing effect scores 1. Drivers round, filter and place edges in their own ways.
LARGEST_MISMATCH = 0.35

_UNSEEN_LEVELS = 8  # A colour channel may differ by this much, of 255.
_BLUR_ROUNDS = 3


def mismatch(drawn: QImage, reference: QImage, without_effect: QImage) -> float:
    """Returns the number of wrong pixels, as a share of those that the effect should change."""
    wanted = _blurred(reference)
    wrong, changed = (
        np.count_nonzero(np.abs(_blurred(image) - wanted).max(axis=-1) > _UNSEEN_LEVELS)
        for image in (drawn, without_effect)
    )
    return float(wrong / max(changed, 1))


def _blurred(image: QImage) -> Array:
    colors: Array = rgba(image)[..., :3].astype(float)
    for axis in (0, 1) * _BLUR_ROUNDS:
        colors = (np.roll(colors, 1, axis) + 2 * colors + np.roll(colors, -1, axis)) / 4
    return colors
