"""The render targets and stages that water adds to the frame graph."""

from __future__ import annotations

from dataclasses import replace

from ...render import graph
from ...render.graph import Attachment, Format, Redraw, RenderTarget, Stage
from ...render.quality import Quality

# For each pixel, this finds the body of water, the distance from its shore and its depth.
G_BUFFER = Stage(
    "water survey",
    20,
    RenderTarget(
        (Attachment("waterGBuffer", Format.RGBA32F),),
        Redraw.ON_CHANGE,
        graph.Resolution((1, 1, 1), (2, 1, 1), "waterStep"),
    ),
    blend=None,
)
# This traces reflections through the backdrop, at reduced size.
REFLECTIONS = Stage(
    "water reflections",
    62,
    RenderTarget(
        (Attachment("reflectionTexture", Format.RGBA8, smooth=True),),
        Redraw.ON_DRIFT,
        graph.VOLUME_SIZE,
    ),
    blend=None,
)
# For each pixel near the eye, this finds the displaced water that it shows.
SWELL = Stage(
    "water swell",
    68,
    RenderTarget(
        (Attachment("swellTexture", Format.RGBA32F),),
        Redraw.EVERY_FRAME,
        graph.Resolution((2, 1, 1), (4, 1, 1), "swellStep"),
        depth=Attachment("swellDepthBuffer", Format.DEPTH32F),
    ),
    blend=None,
    depth_test=graph.DepthTest.LESS_OR_EQUAL,
    writes_depth=True,
)
# At low quality, the surface is shaded here at reduced size and then enlarged.
SMALL_SURFACE = Stage(
    "small water surface",
    70,
    RenderTarget(
        (Attachment("smallWaterTexture", Format.RGBA8, smooth=True),),
        Redraw.EVERY_FRAME,
        graph.VOLUME_SIZE,
    ),
    blend=None,
    modes=tuple(mode for mode in graph.MODES if mode.quality == Quality.LOW),
)
# Water that is too far away to show its waves is shaded here instead.
FAR_SURFACE = replace(
    SMALL_SURFACE,
    name="far water surface",
    target=RenderTarget(
        (Attachment("farWaterTexture", Format.RGBA8, smooth=True),),
        Redraw.ON_DRIFT,
        graph.VOLUME_SIZE,
    ),
)
# The surface lies under all else that moves, and a pixel shows one body, so nothing is blended.
SURFACE = Stage("water surface", 90, graph.ANIMATED_TARGET, blend=None)
# Crests rise above the water's outline.
CRESTS = Stage("water crests", 91, graph.ANIMATED_TARGET)
# Under water, murk lies over the ground and the surface. As a volume, it would cost every view of
# water two more passes over the whole screen.
MURK = Stage("water murk", 93, graph.ANIMATED_TARGET)
STAGES = (G_BUFFER, REFLECTIONS, SWELL, SMALL_SURFACE, FAR_SURFACE, SURFACE, CRESTS, MURK)
