"""The project's sky, which replaces a 3D view's flat background and puts haze in its air."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsProject

from ..core.parameters import Number, Switch
from ..core.project_settings import is_stored, read_settings
from ..messages import tr

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapSettings

SKY_PARAMETERS = (
    Switch("sky_shown", tr("Sky"), tr("A sky with a sun and haze, in 3D views."), False),
    Number("sky_visibility_m", tr("Visibility"), tr("How far one sees through the clear air."),
           150_000.0, 1000, 1_000_000, "m"),
)  # fmt: skip
# Unless its switch has been set, the sky fades in as the sun sinks between these elevations.
_HIGH_SUN_DEG, _LOW_SUN_DEG = 20.0, 12.0


def sky_share(project: QgsProject, settings: Qgs3DMapSettings, sun_deg: float) -> float:
    """Returns how much of the sky shows, from 0 to 1. None does if QGIS draws one of its own."""
    if _has_own_background(settings):
        return 0.0
    if is_stored(project, SKY_PARAMETERS[0]):
        return float(read_settings(project, SKY_PARAMETERS)["sky_shown"])
    return min(max((_HIGH_SUN_DEG - sun_deg) / (_HIGH_SUN_DEG - _LOW_SUN_DEG), 0.0), 1.0)


def haze_per_metre(project: QgsProject) -> float:
    """Returns the extinction of the clear air at sea level."""
    from ..physics.precipitation import KOSCHMIEDER

    return float(KOSCHMIEDER / read_settings(project, SKY_PARAMETERS)["sky_visibility_m"])


def _has_own_background(settings: Qgs3DMapSettings) -> bool:
    """Returns whether QGIS itself draws a skybox or, from 4.2, a gradient."""
    if hasattr(settings, "backgroundSettings"):
        return settings.backgroundSettings() is not None
    return bool(settings.isSkyboxEnabled())
