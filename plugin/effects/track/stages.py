"""The stages that tracks add to the frame graph."""

from dataclasses import replace

from ...render import graph
from ...render.graph import Attachment, Format, Redraw, RenderTarget, Stage

# Each label writes its rank where it wants to stand. It shows only if none outranks it there.
LABEL_CLAIMS = Stage(
    "label claims",
    78,
    RenderTarget(
        (Attachment("labelClaimTexture", Format.R32F),),
        Redraw.EVERY_FRAME,
        graph.Resolution.fixed(4),
    ),
    blend=graph.MAXIMUM,
)
# Solids that move need a depth buffer of their own, as the opaque stage is not redrawn.
SOLIDS = Stage(
    "moving solids",
    92.5,
    replace(graph.ANIMATED_TARGET, depth=Attachment("movingDepthBuffer", Format.DEPTH32F)),
    depth_test=graph.DepthTest.LESS_OR_EQUAL,
    writes_depth=True,
)
LABELS = Stage("labels", 97, graph.ANIMATED_TARGET)
STAGES = (LABEL_CLAIMS, SOLIDS, LABELS)
