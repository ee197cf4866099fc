"""The stage that the effects with flames add to the frame graph (see firelight.py)."""

from __future__ import annotations

from ...render import graph
from ...render.graph import Attachment, Format, Redraw, RenderTarget, Resolution, Resolve, Stage

_TARGET = RenderTarget(
    (Attachment("firelightTexture", Format.RGBA16F, smooth=True),),
    Redraw.ON_CHANGE,
    Resolution((4, 2, 1), (8, 4, 1), "firelightStep"),
)
# The lit ground goes under the flames and smoke, in their own target.
_LIT_GROUND = Stage("ground in firelight", 79.5, graph.SOFT_PARTICLES.target)
FIRELIGHT = Stage("firelight", 36, _TARGET, resolve=Resolve("firelight/ground", _LIT_GROUND))
