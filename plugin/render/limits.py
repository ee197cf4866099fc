"""Checks textures against what the graphics device can hold. It would draw a larger one black."""

from __future__ import annotations

from ..messages import tr
from .passes import Pass


def texture_size_failure(render_pass: Pass, largest_side: int) -> str:
    """Returns a message if a texture of the pass is too large for the device, or else ""."""
    side = max((max(each.values.shape[:2]) for each in render_pass.textures.values()), default=0)
    if side <= largest_side:
        return ""
    return tr(
        "The shader {shader} needs a texture {side} pixels across, but this graphics device "
        "allows {limit}. Use fewer features or a smaller picture."
    ).format(shader=render_pass.shader, side=f"{side:,}", limit=f"{largest_side:,}")
