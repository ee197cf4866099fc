"""The flow effect's own stage."""

from ...render import graph

ANIMATE_SHADER = "flow/animate"

# It follows the fog, which dims the lines. All flow layers share its textures.
LINES = graph.Stage(
    name="flow lines",
    order=78,
    target=graph.RenderTarget(
        colors=(
            graph.Attachment("flowColorTexture", graph.Format.RGBA16F),
            graph.Attachment("flowMotionTexture", graph.Format.RGBA32F),
        ),
        redraw=graph.Redraw.ON_CHANGE,
    ),
    resolve=graph.Resolve(ANIMATE_SHADER, graph.ANIMATED_MARKS),
)
