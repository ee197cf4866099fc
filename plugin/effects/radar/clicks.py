"""Shows what blocks a radar, when the user clicks into its shadow."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parts import Parts
from ...coverage.profile import path_profile
from ...coverage.profile_plot import profile_svg
from ...coverage.site import Site
from ...geo.cells import Cells
from ...geo.frames import LocalFrames
from ...geo.terrain import GriddedTerrain
from ...messages import tr
from ...physics.diffraction import Link

_LIGHT_M_MHZ = 299.792458


class ShadowProfiles:
    """A click plot. It draws the path from a site to the target above a hidden spot."""

    def __init__(self, parts: Parts, sites: Sequence[Site], context: BuildContext) -> None:
        self._parts, self._sites = parts, sites
        self._frames: LocalFrames = context.frames
        self._terrain = context.terrain

    def __call__(self, feature_id: int, spot: Array) -> str | None:
        if not isinstance(self._terrain, GriddedTerrain):
            return None
        parts, places = self._parts, self._parts.centres()
        own = np.flatnonzero(parts.ids == feature_id)
        row = int(own[np.linalg.norm(places[own] - spot[:2], axis=1).argmin()])
        east, north = self._frames.metres(places[[row]], (spot[:2] - places[row])[None, None])[0, 0]
        is_radio = parts["color_by"][row] == "signal"
        mhz = parts["frequency_mhz"][row] if is_radio else _LIGHT_M_MHZ / parts["wavelength_m"][row]
        site, target_m = self._sites[row], parts["target_m"][row]
        if parts["target_above"][row] == "sea":
            target_m = max(target_m - spot[2], 0)
        cells, link = Cells(self._terrain, lambda: None), Link(mhz, site.k_factor, False)
        profile = path_profile(site, cells, complex(east, north), target_m, link)
        if profile is None or profile.clearances_m.min() >= 0:
            return None
        return profile_svg(profile, tr("From the radar to the point that you clicked"))
