"""Lights the ground and buildings from flames.

The lights are summed into a small target when the camera moves. Its four channels flicker apart,
so a frame only has to weigh them.
"""

from __future__ import annotations

from ...arrays import Array
from ...render.packing import FeatureTable, anchored, box_vertices
from ...render.passes import Pass
from ...render.viewpoint import Boxes
from .firelight_stage import FIRELIGHT

_LEAST_PIXELS = 14
_MOST_LIGHTS = (600, 2000, 6000)  # by quality


def firelight_pass(places: Array, reaches: Array, flames: Array, strengths: Array) -> Pass:
    """Returns the pass that sums up point lights.

    `places` are the feet of the flames, as rows of x, y and a height. `reaches` are how far each
    light is drawn, and `flames` the root of its flames' area, both in scene units. The layer must
    have a pass in graph.SOFT_PARTICLES too.
    """
    table = FeatureTable(**anchored(places), reach=reaches, flame=flames, strength=strengths)
    margins = reaches[:, None]
    return Pass(
        "firelight/sum",
        FIRELIGHT,
        box_vertices(),
        {"featureTable": table.texture},
        table.defines,
        on_map=False,
        instances=Boxes(places - margins, places + margins, None, _LEAST_PIXELS, _MOST_LIGHTS),
    )
