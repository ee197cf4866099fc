"""The stages of the echoes effect.

Echoes join the picture after fog and cloud have, and each is dimmed by the cloud in front of it.
"""

from __future__ import annotations

from ...render import graph

SHEETS = graph.Stage("echo sheets", 59.4, graph.STATIC_TARGET)
_UPSAMPLE = graph.Resolve(
    "echoes/upsample", graph.Stage("upsampled echoes", 59.6, graph.STATIC_TARGET)
)
MARCH = graph.Stage(
    "echoes",
    38,
    graph.RenderTarget(
        (
            graph.Attachment("echoTexture", graph.Format.RGBA16F),
            graph.Attachment("echoDepthTexture", graph.Format.RGBA32F),
        ),
        graph.Redraw.ON_CHANGE,
        graph.Resolution((2, 1, 1), (4, 2, 1), "echoStep"),
    ),
    far_to_near=True,
    resolve=_UPSAMPLE,
)
STAGES = (MARCH, SHEETS, _UPSAMPLE.stage)
