"""The project's sky: a sun and haze in place of a 3D view's flat background."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from qgis.core import QgsProject

from ..core.parameters import Number, Switch
from ..core.project_settings import read_settings
from ..geo.frames import LocalFrames
from ..messages import tr
from ..physics.precipitation import KOSCHMIEDER
from ..render import graph
from ..render.graph import Stage, Uniform
from ..render.passes import WHOLE_SCREEN, Pass

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapSettings

SKY_PARAMETERS = (
    Switch("sky_shown", tr("Sky"), tr("A sky with a sun and haze, in 3D views."), False),
    Number("sky_visibility_m", tr("Visibility"), tr("How far one sees through the clear air."),
           150_000.0, 1000, 1_000_000, "m"),
)  # fmt: skip
_SKY_STAGE = Stage("sky", 52, graph.STATIC_TARGET)  # It runs after the ground cover.
SKY = Pass("sky/sky", _SKY_STAGE, WHOLE_SCREEN, {})


def shows_sky(project: QgsProject, settings: Qgs3DMapSettings) -> bool:
    """Returns whether the project asks for a sky, and QGIS draws none of its own."""
    return read_settings(project, SKY_PARAMETERS)["sky_shown"] and not _has_own_background(settings)


def _has_own_background(settings: Qgs3DMapSettings) -> bool:
    """Returns whether QGIS itself draws a skybox or, from 4.2, a gradient."""
    if hasattr(settings, "backgroundSettings"):
        return settings.backgroundSettings() is not None
    return bool(settings.isSkyboxEnabled())


def sky_uniforms(project: QgsProject, settings: Qgs3DMapSettings) -> dict[str, Uniform]:
    """Returns the uniforms for a view's haze and its background colour."""
    per_unit = 0.0
    if shows_sky(project, settings):
        centre = settings.extent().center()
        frames = LocalFrames(settings.crs(), project.transformContext())
        area_m2 = abs(np.linalg.det(frames.jacobians(np.array([[centre.x(), centre.y()]]))[0]))
        visibility_m = read_settings(project, SKY_PARAMETERS)["sky_visibility_m"]
        per_unit = KOSCHMIEDER / visibility_m * math.sqrt(np.nan_to_num(area_m2, nan=1))
    return {"hazePerUnit": per_unit, "background": settings.backgroundColor().getRgbF()[:3]}
