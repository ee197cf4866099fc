"""The render target and stage that cameras add to the frame graph."""

from __future__ import annotations

from ...render.graph import MAXIMUM, Attachment, Format, Redraw, RenderTarget, Stage

# Each pixel keeps the highest density that any camera gives it.
PIXEL_DENSITY = Stage(
    "pixel density",
    24,
    RenderTarget((Attachment("pixelDensityTexture", Format.R32F),), Redraw.ON_CHANGE),
    MAXIMUM,
)
