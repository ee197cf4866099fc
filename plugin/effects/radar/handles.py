"""The handles with which a radar's range and sector are dragged."""

from __future__ import annotations

import numpy as np
from qgis.PyQt.QtWidgets import QPushButton

from ...core.context import BuildContext
from ...core.parts import Parts
from ...layers.layer import EffectLayer
from ...messages import tr
from ...physics.beams import sector_width_deg
from ..shared.drag_tool import Handle, bearing_deg, drag_tool_button, toward
from .parameters import SITE, range_m

# These shares of the range keep the two handles of a full circle apart.
_FROM_SHARE, _TO_SHARE = 0.6, 0.8


def drag_button(layer: EffectLayer) -> QPushButton:
    tip = tr("Drag a site, its range or a side of its sector, as an edit to its layer.")
    return drag_tool_button(layer, _handles, tip)


def _handles(parts: Parts, context: BuildContext) -> tuple[Parts, list[Handle]]:
    parts = context.placed(parts, parts.centres())[0]
    first, last, reach_m = parts["sector_from_deg"], parts["sector_to_deg"], range_m(parts)
    given_m = np.where(np.isnan(parts["power_kw"]), reach_m, np.nan)
    return parts, [
        Handle(
            given_m * toward(first + sector_width_deg(first, last) / 2),
            lambda row, at: {"range_m": round(np.clip(abs(at), SITE[0].low, SITE[0].high))},
        ),
        Handle(
            _FROM_SHARE * reach_m * toward(first),
            lambda row, at: {"sector_from_deg": round(bearing_deg(at))},
        ),
        Handle(
            _TO_SHARE * reach_m * toward(last),
            lambda row, at: {"sector_to_deg": round(bearing_deg(at))},
        ),
    ]
