"""Takes a report's 3D pictures of the project."""

from __future__ import annotations

import math
from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsDateTimeRange,
    QgsMapLayer,
    QgsProcessingFeedback,
    QgsProject,
    QgsRectangle,
)
from qgis.PyQt.QtGui import QImage
from qgis.PyQt.QtXml import QDomDocument, QDomElement

from ...core.impact import Impact
from ...export.camera_paths import EyeAndTarget
from ...export.scenes import export_scene
from ...geo.frames import metres_per_unit
from ...views.framing import framing
from ...views.heights import drawn_heights, height_to_scene
from ...views.offscreen import Shot, offscreen_scene
from ...views.scene import build_context
from ...views.setup import Point, project_scene, scene_crs, scene_extent, visible_layers

_SCENE_SIZE, _VIEW_SIZE = (1600, 900), (1152, 648)
_SPOTS_TRIED = 1000
_AROUND_VIEWS_M = 1000
_TIME_S = 2.3  # What moves is well under way by then.


class Viewpoint(NamedTuple):
    """A lens. Its points have x and y in `crs`, and a height in metres."""

    crs: QgsCoordinateReferenceSystem
    eye: Point
    ahead: Point
    half_size: tuple[float, float]  # These are the tangents of half its fields of view.


def scene_picture(
    layer: QgsMapLayer,
    view_name: str,
    feedback: QgsProcessingFeedback,
    span: QgsDateTimeRange | None = None,
    close_up: EyeAndTarget | None = None,
) -> QImage:
    """Returns a picture of the visible layers and this one, from a 3D view or else framing it."""
    project, aspect = layer.project(), _SCENE_SIZE[0] / _SCENE_SIZE[1]
    camera = (
        None if view_name else close_up or framing(project, scene_crs(project), [layer], aspect)
    )
    export = export_scene(project, view_name, camera)
    if layer not in visible_layers(project):
        entry = _listed_layers(export.scene).appendChild(export.scene.createElement("layer"))
        entry.toElement().setAttribute("id", layer.id())
    shot = Shot(*export.camera, _TIME_S, span)
    with offscreen_scene(
        export.scene, _SCENE_SIZE, shot, feedback=feedback, natural_ground=not view_name
    ) as pictures:
        return pictures.take(shot)


def worst_part(impact: Impact, project: QgsProject) -> EyeAndTarget:
    """Returns a camera on the spot around which the most ground is reached."""
    centres, crs = np.concatenate([each.centres() for each in impact.patches]), scene_crs(project)
    side = math.sqrt(impact.area_m2) / metres_per_unit(crs)
    tried = centres[:: len(centres) // _SPOTS_TRIED + 1]
    is_near = np.linalg.norm(tried[:, None] - tried, axis=2) < side
    x, y = tried[is_near[is_near.sum(axis=1).argmax()]].mean(axis=0).tolist()
    z = float(drawn_heights(project, crs, np.array([[x, y]]))[0])
    return (x, y - 1.4 * side, z + 0.9 * side), (x, y, z)


def views_without(
    layer: QgsMapLayer, views: Sequence[Viewpoint], feedback: QgsProcessingFeedback
) -> Generator[QImage, None, None]:
    """Yields what each lens takes in of the visible layers, but not this effect or its source."""
    project = layer.project()
    crs = scene_crs(project)
    to_scene, in_view = QgsCoordinateTransform(views[0].crs, crs, project), QgsRectangle()
    for view in views:
        in_view.include(to_scene.transform(*view.eye[:2]))
    in_view.grow(_AROUND_VIEWS_M / metres_per_unit(crs))
    scene = project_scene(project, crs, scene_extent(project, crs, in_view))
    listed = _listed_layers(scene)
    for entry in [listed.childNodes().at(i) for i in range(listed.childNodes().count())]:
        if entry.toElement().attribute("id") in (layer.id(), layer.source_layer().id()):
            listed.removeChild(entry)
    first = Shot(_placed(views[0].eye, to_scene), _placed(views[0].ahead, to_scene))
    with offscreen_scene(
        scene, _VIEW_SIZE, first, feedback=feedback, natural_ground=True
    ) as pictures:
        heights = height_to_scene(pictures.settings, build_context(pictures.settings).terrain)
        for view in views:
            (width, height), (across, up) = _VIEW_SIZE, view.half_size
            half_height = max(up, across * height / width)
            pictures.settings.setFieldOfView(2 * math.degrees(math.atan(half_height)))
            eye, ahead = (_placed(each, to_scene, *heights) for each in (view.eye, view.ahead))
            image = pictures.take(Shot(eye, ahead, _TIME_S))
            wide, high = (max(round(height * half / half_height), 1) for half in view.half_size)
            yield image.copy((width - wide) // 2, (height - high) // 2, wide, high)


def _listed_layers(scene: QDomDocument) -> QDomElement:
    return scene.documentElement().firstChildElement("terrain").firstChildElement("layers")


def _placed(
    point: Point, to_scene: QgsCoordinateTransform, per_metre: float = 1.0, zero: float = 0.0
) -> Point:
    moved = to_scene.transform(*point[:2])
    return moved.x(), moved.y(), point[2] * per_metre + zero
