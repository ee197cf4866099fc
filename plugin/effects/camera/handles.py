"""The handle with which a camera's aim is dragged."""

from __future__ import annotations

import math

import numpy as np
from qgis.PyQt.QtWidgets import QPushButton

from ...core.context import BuildContext
from ...core.parts import Parts
from ...layers.layer import EffectLayer
from ...messages import tr
from ..shared.drag_tool import Handle, bearing_deg, drag_tool_button, toward
from .mounting import aim_cameras

_TILTS_DEG = (3, 75)  # Beyond these, the handle would lie far away, or under the camera's own.
_LOWEST_M = 0.5


def drag_button(layer: EffectLayer) -> QPushButton:
    tip = tr("Drag a camera, or the spot that it is aimed at, as an edit to its layer.")
    return drag_tool_button(layer, _handles, tip)


def _handles(parts: Parts, context: BuildContext) -> tuple[Parts, list[Handle]]:
    """The aim is where the camera's axis meets level ground."""
    parts = aim_cameras(parts, context)
    heights_m = np.maximum(parts["height_m"], _LOWEST_M)
    ahead_m = heights_m / np.tan(np.radians(np.clip(parts["tilt_deg"], *_TILTS_DEG)))

    def aimed(row: int, at: complex) -> dict[str, float]:
        tilt_deg = math.degrees(math.atan2(heights_m[row], abs(at)))
        return {"heading_deg": round(bearing_deg(at), 1), "tilt_deg": round(tilt_deg, 1)}

    return parts, [Handle(ahead_m * toward(np.nan_to_num(parts["heading_deg"])), aimed)]
