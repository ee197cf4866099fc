"""The parameters that play a glTF file's animation."""

from __future__ import annotations

from typing import Any

from ...core.parameters import Name, Number, Switch
from ...messages import tr


class ClipName(Name):
    """The name or the number of one of the animations in the parameter `file`."""

    def own_editor(self) -> Any:
        from .clip_editor import ClipEditor

        return ClipEditor(self)


# fmt: off
ANIMATION = (
    Switch("plays", tr("Play"), tr("Plays the file's animation. Off shows its rest pose."), True),
    ClipName("clip", tr("Clip"),
             tr("An animation's name or number. Blank is the first, and * plays all at once."), ""),
    Number("clip_speed", tr("Clip speed"), tr("1 is the file's own, and 0 holds it at its start."),
           1.0, -100, 100),
    Number("clip_start_s", tr("Clip start"),
           tr("How far into the clip it starts. From a field, it keeps a herd out of step."),
           0.0, 0, 86_400, "s"),
)
# fmt: on
