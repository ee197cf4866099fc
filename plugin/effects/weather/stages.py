"""The render target and stage that weather adds to the frame graph."""

from __future__ import annotations

from ...render.graph import ONE_TEXEL, Attachment, Format, Redraw, RenderTarget, Stage

# One texel sums the weather at the eye. Other effects read it through lib/eye_weather.glsl.
EYE_WEATHER = Stage(
    "weather at the eye",
    22,
    RenderTarget((Attachment("eyeWeatherTexture", Format.RGBA16F),), Redraw.ON_CHANGE, ONE_TEXEL),
)
