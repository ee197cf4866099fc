"""Builds the scene that an export shows: a saved 3D view's, or else the project's."""

from __future__ import annotations

import math
from typing import NamedTuple

from qgis._3d import Qgs3DMapSettings
from qgis.core import QgsProject, QgsReadWriteContext, QgsRectangle, QgsVector3D
from qgis.PyQt.QtXml import QDomDocument, QDomElement

from ..messages import EffectError, tr
from ..views.framing import project_framing
from ..views.setup import project_scene, scene_crs, scene_extent, visible_layers
from .camera_paths import EyeAndTarget, eye_and_target


class ExportScene(NamedTuple):
    """A scene's XML and settings, with the camera and the saved view that it came from."""

    scene: QDomDocument
    settings: Qgs3DMapSettings  # for its CRS and its origin
    camera: EyeAndTarget
    view: QDomElement  # null without a saved view


def export_scene(project: QgsProject, view_name: str, camera: EyeAndTarget | None) -> ExportScene:
    """Returns the named view's scene, or the project's if there is no name.

    A camera that is given replaces the view's own, or the one that frames the effects.
    """
    if view_name:
        return _from_view(project, view_name, camera)
    crs, layers = scene_crs(project), visible_layers(project)
    if not layers:
        raise EffectError(tr("The project shows no layers."))
    if camera is None:
        camera = project_framing(project)
    in_view = QgsRectangle(*camera[1][:2], *camera[1][:2]).buffered(2 * math.dist(*camera))
    scene = project_scene(project, crs, scene_extent(project, crs, in_view))
    return ExportScene(scene, _settings(scene), camera, QDomElement())


def _settings(scene: QDomDocument) -> Qgs3DMapSettings:
    settings = Qgs3DMapSettings()
    settings.readXml(scene.documentElement(), QgsReadWriteContext())
    return settings


def _saved_views(project: QgsProject, copy: QDomDocument) -> dict[str, QDomElement]:
    """Returns the project's 3D views by name, as elements of `copy`.

    They are copied as text, because the project's own nodes outlive their documents and crash if
    cloned.
    """
    holder = QDomDocument()
    holder.appendChild(project.viewsManager().writeXml(holder))
    copy.setContent(holder.toString())
    nodes = copy.documentElement().childNodes()
    views = (nodes.at(i).toElement() for i in range(nodes.count()))
    return {view.attribute("name"): view for view in views}


def _from_view(project: QgsProject, name: str, camera: EyeAndTarget | None) -> ExportScene:
    scene = QDomDocument()
    views = _saved_views(project, scene)
    if name in views and views[name].attribute("isOpen") == "1":
        # QGIS notes an open view's state only as it saves.
        scratch = QDomDocument()
        scratch.appendChild(scratch.createElement("qgis"))
        project.writeProject.emit(scratch)
        views = _saved_views(project, scene)
    if name not in views:
        raise EffectError(
            tr("VIEW: the project has no 3D view “{name}”. It has: {names}.").format(
                name=name, names=", ".join(views) or tr("none")
            )
        )
    view = views[name]
    scene.replaceChild(view.firstChildElement("qgis3d"), scene.documentElement())
    layers = scene.documentElement().firstChildElement("terrain").firstChildElement("layers")
    while layers.hasChildNodes():  # The view shows the map's layers, as when QGIS opens it.
        layers.removeChild(layers.firstChild())
    for layer in visible_layers(project):
        layers.appendChild(scene.createElement("layer")).toElement().setAttribute("id", layer.id())
    settings, saved = _settings(scene), view.firstChildElement("camera")
    x, y, elevation, *pose = (
        float(saved.attribute(n, "0")) for n in ("x", "y", "elev", "dist", "pitch", "yaw")
    )
    centre = QgsVector3D(x, elevation, y)
    if saved.hasAttribute("xMap"):
        centre = settings.mapToWorldCoordinates(
            QgsVector3D(*(float(saved.attribute(f"{n}Map")) for n in "xyz"))
        )
    return ExportScene(scene, settings, camera or eye_and_target(settings, centre, *pose), view)
