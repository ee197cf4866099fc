"""The public Python calls, which docs/python.md describes."""

from __future__ import annotations

import math
import numbers
import os
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from qgis.core import (
    QgsApplication,
    QgsCoordinateTransform,
    QgsCsException,
    QgsDateTimeRange,
    QgsMapLayer,
    QgsMeshLayer,
    QgsProject,
    QgsRasterLayer,
    QgsRectangle,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QDateTime, Qt
from qgis.PyQt.QtGui import QImage

# This registers the effects. When QGIS reloads the plugin, it drops only packages that were named.
from . import effects  # noqa: F401
from .core.effect import Effect
from .core.project_settings import write_settings
from .core.registry import add_to_registry, remove_from_registry
from .effects.shader.trust import CONSENT
from .environment.wind import set_project_wind
from .layers import registration
from .layers.consent import give_consent
from .layers.creation import add_effect_layer, add_sourceless_layer
from .layers.layer import EffectLayer
from .layers.storage import effect_layers
from .layers.time_range import time_range_filler
from .messages import tr
from .processing.provider import PROVIDER_ID, add_provider
from .views.layouts import watch_layouts
from .views.preferences import preferences
from .views.scene_setup import SceneSetup, set_up, setup_signals
from .views.setup import LARGEST_SIDE, project_scene, scene_crs, scene_extent


def register() -> None:
    """Lets a standalone script use effect layers and the algorithms. The other calls do so too."""
    from qgis._3d import Qgs3D

    Qgs3D.initialize()  # The desktop program has done so. Without it, 3D symbols never load.
    if QgsApplication.platform() != "desktop":
        # Qt3D 5's render thread can crash as terrain arrives, and only a live view gains from it.
        os.environ.setdefault("QT_XCB_NO_THREADED_OPENGL", "1")
    registration.register()
    time_range_filler()
    watch_layouts()
    add_provider()


def open_radar(
    paths: str | os.PathLike[str] | Sequence[str | os.PathLike[str]], **parameters: Any
) -> EffectLayer:
    """Adds a weather radar's site and its echoes, from a file, a folder or a list of files.

    The parameters are those of the echoes effect, or `preset` or `name`.
    """
    from .effects.echoes.opening import prepare

    register()
    listed = [paths] if isinstance(paths, (str, os.PathLike)) else paths
    return prepare([os.fspath(path) for path in listed], lambda share: None, parameters)()


def register_effect(effect: Effect) -> None:
    """Adds an effect from outside the plugin. Layers that were waiting for it start to draw.

    Raises ValueError if its name is taken or its declaration is faulty.
    """
    if not isinstance(effect, Effect):
        raise TypeError(tr("effect: {value} is not an Effect").format(value=repr(effect)))
    add_to_registry(effect)
    _refresh_algorithms()


def unregister_effect(effect: Effect) -> None:
    """Takes an effect out again. Its layers stop drawing, but stay and keep their settings."""
    remove_from_registry(effect.name)
    _refresh_algorithms()


def _refresh_algorithms() -> None:
    """Lets the Add effect algorithm list the effects anew."""
    provider = QgsApplication.processingRegistry().providerById(PROVIDER_ID)
    if provider is not None:
        provider.refreshAlgorithms()


def add_effect(
    source: QgsVectorLayer | QgsRasterLayer | QgsMeshLayer | None,
    effect: str,
    *,
    preset: str | None = None,
    name: str | None = None,
    units: Mapping[str, str] | None = None,
    **parameters: Any,
) -> EffectLayer:
    """Adds an effect that draws the source's features to the current project, above the source.

    Each parameter takes a value, or a QgsProperty to set it per feature. `units` names the units
    of such properties, as in {"wind_speed_m_s": "kt"}.

    A METAR or FIRMS table gives the parameters that are left out. A table with no geometry needs
    longitude and latitude fields, and a layer of its points is added as the source.

    With None as the source, weather covers the whole scene.
    """
    if source is None:
        register()
        return add_sourceless_layer(effect, preset, name, parameters, units)
    if not isinstance(source, (QgsVectorLayer, QgsRasterLayer, QgsMeshLayer)):
        raise TypeError(
            tr("source: {value} is not a vector layer or a raster").format(value=repr(source))
        )
    if not source.isValid():
        raise ValueError(tr("source: “{layer}” could not be loaded").format(layer=source.name()))
    register()
    return add_effect_layer(source, effect, preset, name, parameters, units)


def set_up_scene(dem: QgsMapLayer | None = None) -> SceneSetup:
    """Gives the current project a terrain, a fitting CRS, natural ground, a sky and a sun.

    In the QGIS program it also shows the effects in a 3D view. A terrain that the project already
    has stays. If several layers could be the terrain, a ValueError names them; pass one as `dem`.
    The result's undo() puts everything back.
    """
    register()
    setup = set_up(QgsProject.instance(), dem)
    setup_signals.done.emit(setup)
    return setup


def set_storyboard(*views: Mapping[str, Any]) -> None:
    """Replaces the current project's storyboard, which rendervideo can film.

    Each view has an `eye` and a `target`, as in render(). It may have a map time as `when`, a
    `caption`, and the `seconds` that the film takes to reach the next view.
    """
    from .export.storyboard import checked_keyframe, write_storyboard

    project = QgsProject.instance()
    write_storyboard(project, [checked_keyframe(project, **view) for view in views])


def set_wind(
    speed_m_s: float | None = None, from_deg: float | None = None, gust_m_s: float | None = None
) -> None:
    """Sets the current project's wind. What is left out stays as it is."""
    register()
    changes = {"wind_speed_m_s": speed_m_s, "wind_from_deg": from_deg, "wind_gust_m_s": gust_m_s}
    set_project_wind(QgsProject.instance(), changes)


def set_sky(shown: bool | None = True, visibility_m: float | None = None) -> None:
    """Gives the current project's 3D views a sky with a sun and haze, or takes it away."""
    from .environment.sky import SKY_PARAMETERS

    register()
    changes = {"sky_shown": shown, "sky_visibility_m": visibility_m}
    write_settings(QgsProject.instance(), SKY_PARAMETERS, changes)


def set_sun(
    when: datetime | QDateTime | str | None = None,
    azimuth_deg: float | None = None,
    elevation_deg: float | None = None,
    *,
    follows_map_time: bool | None = None,
    shown: bool | None = True,
) -> None:
    """Sets the current project's sun, by a time or by angles. What is left out stays as it is.

    A time with no zone is UTC, and the azimuth is clockwise from true north. Giving `when` clears
    the angles, and the reverse. `shown=False` restores QGIS's own look.
    """
    from .environment.sun import set_project_sun

    register()
    project = QgsProject.instance()
    set_project_sun(project, when, azimuth_deg, elevation_deg, follows_map_time, shown)


def set_quality(quality: str | None = None, frame_cap: float | None = None) -> None:
    """Sets this user's 3D views to "auto", "low", "medium" or "high", and caps their frame rate."""
    preferences.write({"quality": quality, "frame_cap": frame_cap})


def trust_shaders() -> None:
    """Lets the current project's shader code run, now and whenever this user opens it."""
    give_consent(effect_layers(QgsProject.instance()), CONSENT)


def render(
    eye: Sequence[float] | None = None,
    target: Sequence[float] | None = None,
    size: Sequence[int] = (1280, 720),
    time_s: float = 0.0,
    when: datetime | QDateTime | None = None,
) -> QImage:
    """Returns a picture of the current project's terrain, visible layers and effects.

    eye and target are (x, y, z) in the project's CRS; without them, the picture frames the effects.
    The vertical field of view is 45°. time_s moves sweeps and waves, and `when` is the map's time.

    An EffectError names the layer and the cause if a visible effect cannot be drawn whole.
    """
    from .views.framing import project_framing
    from .views.offscreen import Shot, offscreen_scene

    width, height = _numbers("size", size, 2)
    (time_s,) = _numbers("time_s", [time_s], 1)
    if not all(side == int(side) and 1 <= side <= LARGEST_SIDE for side in (width, height)):
        raise ValueError(
            tr("size: each side must be a whole number from 1 to {most}").format(most=LARGEST_SIDE)
        )
    if when is not None and not isinstance(when, (datetime, QDateTime)):
        raise ValueError(tr("when: {value} is not a date and time").format(value=repr(when)))
    if isinstance(when, datetime):
        when = QDateTime.fromString(when.isoformat(), Qt.DateFormat.ISODateWithMs)

    register()
    project = QgsProject.instance()
    crs = scene_crs(project)
    if eye is None and target is None:
        eye, target = project_framing(project, width / height)
    else:
        eye, target = _numbers("eye", eye, 3), _numbers("target", target, 3)
        if eye == target:
            raise ValueError(tr("eye and target must differ"))
        eye, target = _in_scene("eye", eye), _in_scene("target", target)
    in_view = QgsRectangle(*target[:2], *target[:2]).buffered(2 * math.dist(eye, target))
    scene = project_scene(project, crs, scene_extent(project, crs, in_view))
    shot = Shot(eye, target, time_s, None if when is None else QgsDateTimeRange(when, when))
    with offscreen_scene(scene, (int(width), int(height)), shot) as pictures:
        return pictures.take(shot)


def _numbers(name: str, values: Any, count: int) -> tuple[float, ...]:
    """Returns an argument as this many floats, or raises a ValueError that names it."""
    listed = list(values) if hasattr(values, "__iter__") else []
    finite = all(isinstance(value, numbers.Real) and math.isfinite(value) for value in listed)
    if len(listed) != count or not finite:
        raise ValueError(
            tr("{name}: expected {count} finite number(s), not {value}").format(
                name=name, count=count, value=repr(values)
            )
        )
    return tuple(map(float, listed))


def _in_scene(name: str, point: Sequence[float]) -> tuple[float, float, float]:
    """Transforms a point from the project's CRS to the 3D scene's."""
    project = QgsProject.instance()
    transform = QgsCoordinateTransform(project.crs(), scene_crs(project), project)
    try:
        moved = transform.transform(point[0], point[1])
    except QgsCsException:
        raise ValueError(tr("{name}: outside the project's CRS").format(name=name)) from None
    return moved.x(), moved.y(), point[2]
