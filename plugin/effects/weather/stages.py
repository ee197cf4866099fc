"""The render target and stage that weather adds to the frame graph."""

from __future__ import annotations

from ...render.graph import ONE_TEXEL, Attachment, Format, Redraw, Stage, Target

# One texel sums the weather at the eye, which other effects read through lib/here.glsl.
EYE_WEATHER = Stage(
    "weather at the eye",
    22,
    Target((Attachment("hereTexture", Format.RGBA16F),), Redraw.ON_CHANGE, ONE_TEXEL),
)
