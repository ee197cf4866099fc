"""The render target and stage that cameras add to the frame graph."""

from __future__ import annotations

from ...render.graph import MAXIMUM, Attachment, Format, Redraw, Stage, Target

# Each pixel keeps the highest density that any camera gives it.
PIXEL_DENSITY = Stage(
    "pixel density",
    24,
    Target((Attachment("bestTexture", Format.R32F),), Redraw.ON_CHANGE),
    MAXIMUM,
)
