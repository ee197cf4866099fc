"""The choice between drawing an effect at its features and over the whole scene."""

from __future__ import annotations

from ...core.parameters import Choice
from ...core.parts import Parts
from ...messages import tr

AREA = Choice(
    "area",
    tr("Covers"),
    tr("The whole scene takes the first feature's values."),
    "features",
    (("features", tr("The features")), ("scene", tr("The whole scene"))),
)


def covers_scene(parts: Parts) -> bool:
    """Returns whether the user has chosen the whole scene."""
    return bool(parts[AREA.name][0] == "scene")
