"""Sets up a 3D scene and its camera from the project."""

from __future__ import annotations

import math
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCsException,
    QgsMapLayer,
    QgsProject,
    QgsRasterLayer,
    QgsReadWriteContext,
    QgsRectangle,
    QgsVector3D,
)
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtXml import QDomDocument, QDomElement

from ..geo.terrain import terrain_layer
from .heights import drawn_heights

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapSettings, QgsCameraPose

LARGEST_SIDE = 8192  # No picture may have more pixels along a side.
Point = tuple[float, float, float]

BACKGROUND_COLOR = QColor("#c5d8ec")
_FRAMING_PITCH_DEG = 55.0
_FRAMING_DISTANCE_PER_SIDE = 1.35
_LEAST_FRAMED_SIDE = 10.0
_LEAST_CAMERA_DISTANCE = 10.0
_MESH_CELLS_PER_TILE = 64  # QGIS's default of 16 buries narrow lakes and rounds off ridges.


def scene_crs(project: QgsProject) -> QgsCoordinateReferenceSystem:
    """Returns the CRS that QGIS gives a new 3D view."""
    crs = project.crs()
    return QgsCoordinateReferenceSystem("EPSG:3857") if crs.isGeographic() else crs


def extent_in(crs: QgsCoordinateReferenceSystem, layers: list[QgsMapLayer]) -> QgsRectangle:
    """Returns the layers' combined extent in a CRS."""
    combined = QgsRectangle()
    for layer in layers:
        transform = QgsCoordinateTransform(layer.crs(), crs, QgsProject.instance())
        if layer.isValid() and not layer.extent().isNull():
            with suppress(QgsCsException):  # Such a layer lies outside the scene.
                combined.combineExtentWith(transform.transformBoundingBox(layer.extent()))
    return combined


def scene_extent(
    project: QgsProject, crs: QgsCoordinateReferenceSystem, in_view: QgsRectangle
) -> QgsRectangle:
    """Returns the terrain's extent or, for flat ground, that of the layers and `in_view`."""
    ground = terrain_layer(project)
    extent = extent_in(crs, visible_layers(project) if ground is None else [ground])
    if ground is None or extent.isNull():
        extent.combineExtentWith(in_view)
    return extent


def project_scene(
    project: QgsProject, crs: QgsCoordinateReferenceSystem, extent: QgsRectangle
) -> QDomDocument:
    """Returns Qgs3DMapSettings XML for the project's terrain and visible layers, on a pale sky.

    XML is the only way to choose a terrain from Python in QGIS 3.40.
    """
    document = QDomDocument()
    scene = _child(document, "qgis3d")
    _child(scene, "origin", x=extent.center().x(), y=extent.center().y(), z=0)
    _child(
        scene,
        "extent",
        xMin=extent.xMinimum(),
        yMin=extent.yMinimum(),
        xMax=extent.xMaximum(),
        yMax=extent.yMaximum(),
    )
    _child(
        scene,
        "color",
        background=BACKGROUND_COLOR.name(),
        selection=project.selectionColor().name(),
    )
    crs.writeXml(_child(scene, "crs"), document)
    _child(scene, "lights").appendChild(_light_xml(document))
    _child(scene, "axis3d", mode="Off")

    provider, ground = project.elevationProperties().terrainProvider(), terrain_layer(project)
    terrain = _child(scene, "terrain", exaggeration=provider.scale())
    terrain.setAttribute("elevation-offset", repr(provider.offset()))
    layers = _child(terrain, "layers")
    for layer in visible_layers(project):
        _child(layers, "layer", id=layer.id())
    if ground is None:
        _child(terrain, "generator", type="flat")
    else:
        kind = "dem" if isinstance(ground, QgsRasterLayer) else "mesh"
        generator = _child(
            terrain, "generator", type=kind, layer=ground.id(), resolution=_MESH_CELLS_PER_TILE
        )
        generator.setAttribute("skirt-height", "30")
    return document


def apply_scene(settings: Qgs3DMapSettings, scene: QDomElement, project: QgsProject) -> None:
    """Loads XML such as project_scene() returns into a scene's settings."""
    settings.setTransformContext(project.transformContext())
    settings.readXml(scene, QgsReadWriteContext())
    settings.resolveReferences(project)
    # readXml() tells the scene of none of this.
    for name in ("backgroundColor", "lightSources", "axisSettings", "layers", "terrainGenerator"):
        getattr(settings, f"{name}Changed").emit()


def visible_layers(project: QgsProject) -> list[QgsMapLayer]:
    """Returns the checked layers in drawing order, top first."""
    root = project.layerTreeRoot()
    checked = root.checkedLayers()
    return [layer for layer in root.layerOrder() if layer in checked]


def framing(
    project: QgsProject,
    crs: QgsCoordinateReferenceSystem,
    framed: QgsRectangle,
    extent: QgsRectangle,
) -> tuple[Point, Point]:
    """Returns an eye and a target that show, from the south, the part of `framed` in `extent`."""
    framed = framed.intersect(extent) if framed.intersects(extent) else framed
    x, y = framed.center()
    z = float(drawn_heights(project, crs, np.array([[x, y]]))[0])
    distance = _FRAMING_DISTANCE_PER_SIDE * max(framed.width(), framed.height(), _LEAST_FRAMED_SIDE)
    pitch = math.radians(_FRAMING_PITCH_DEG)
    return (x, y - distance * math.sin(pitch), z + distance * math.cos(pitch)), (x, y, z)


def camera_pose(settings: Qgs3DMapSettings, eye: Point, target: Point) -> QgsCameraPose:
    """Returns the pose that looks from eye to target, both in the scene's CRS."""
    from qgis._3d import QgsCameraPose

    east, north, up = (e - t for e, t in zip(eye, target))
    distance = math.hypot(east, north, up)
    # QGIS would move the eye back to keep its least distance, so the target moves on instead.
    further = max(_LEAST_CAMERA_DISTANCE / distance, 1)
    centre = QgsVector3D(*(e + (t - e) * further for e, t in zip(eye, target)))
    pose = QgsCameraPose()
    pose.setCenterPoint(settings.mapToWorldCoordinates(centre))
    pose.setDistanceFromCenterPoint(distance * further)
    pose.setPitchAngle(math.degrees(math.atan2(math.hypot(east, north), up)))
    pose.setHeadingAngle(math.degrees(math.atan2(east, -north)) if east or north else 0.0)
    return pose


def eye_of(settings: Qgs3DMapSettings, pose: QgsCameraPose) -> tuple[Point, Point]:
    """Returns a pose's eye in the scene's CRS, and the direction in which it looks."""
    centre = settings.worldToMapCoordinates(pose.centerPoint())
    distance = pose.distanceFromCenterPoint()
    pitch, heading = math.radians(pose.pitchAngle()), math.radians(pose.headingAngle())
    east, north, up = (
        math.sin(pitch) * math.sin(heading),
        -math.sin(pitch) * math.cos(heading),
        math.cos(pitch),
    )
    eye = (centre.x() + distance * east, centre.y() + distance * north, centre.z() + distance * up)
    return eye, (-east, -north, -up)


def _light_xml(document: QDomDocument) -> QDomElement:
    from qgis._3d import QgsDirectionalLightSettings

    return QgsDirectionalLightSettings().writeXml(document, QgsReadWriteContext())


def _child(parent: QDomDocument | QDomElement, tag: str, **attributes: object) -> QDomElement:
    document = parent if isinstance(parent, QDomDocument) else parent.ownerDocument()
    element = parent.appendChild(document.createElement(tag)).toElement()
    for name, value in attributes.items():
        element.setAttribute(name, str(value))
    return element
