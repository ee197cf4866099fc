"""Sets up a 3D scene and its camera from the project."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import numpy as np
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCsException,
    QgsMapLayer,
    QgsPointCloudLayer,
    QgsProject,
    QgsRasterLayer,
    QgsReadWriteContext,
    QgsRectangle,
    QgsVector3D,
)
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtXml import QDomDocument, QDomElement
from qgis.utils import iface

from ..core.parameters import Switch
from ..core.project_settings import read_settings
from ..geo.frames import metres_per_unit
from ..geo.terrain import (
    is_quantized_mesh,
    is_world_wide,
    surface_layers,
    terrain_layer,
    terrain_scaling,
)
from ..messages import tr, warn_once
from .void_tiles import least_ground_error

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapSettings, QgsCameraPose

LARGEST_SIDE = 8192  # No picture may have more pixels along a side.
Point = tuple[float, float, float]

BACKGROUND_COLOR = QColor("#c5d8ec")
_LEAST_CAMERA_DISTANCE = 10.0
_SCENE_TO_FRAMED = 3  # Flat ground is this many times as wide as the layers that a view frames.
VIEW_RADIUS_M = 500_000.0  # A live view has this much world-wide ground around its effects.
_WORLD_RADII_M = (100_000.0, 2_500_000.0)  # Any scene has this much of it, at least and at most.
_MESH_COLOR = "128,145,94,255"  # QGIS drapes no map on a mesh terrain.
_CYLINDRICAL = ("merc", "webmerc", "eqc")
_MESH_CELLS_PER_TILE = 64  # QGIS's default of 16 buries narrow lakes and rounds off ridges.
_NATURAL_GROUND_ERROR = 0.125  # At QGIS's default of 1 map unit, ground is a blur from close by.

NATURAL_GROUND = Switch(
    "scene_natural_ground",
    tr("Natural Ground in 3D"),
    tr("Colours a grey DEM, and leaves out the plain symbols of effects' sources, in 3D only."),
    False,
)


def has_natural_ground(project: QgsProject) -> bool:
    return bool(read_settings(project, (NATURAL_GROUND,))[NATURAL_GROUND.name])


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


def has_world_wide_ground(project: QgsProject) -> bool:
    """Returns whether the ground goes on for ever, as under a base map or of terrain tiles."""
    ground = terrain_layer(project)
    return any(map(is_world_wide, visible_layers(project) if ground is None else [ground]))


def scene_extent(
    project: QgsProject, crs: QgsCoordinateReferenceSystem, in_view: QgsRectangle
) -> QgsRectangle:
    """Returns the terrain's extent or, for flat ground, that of the layers and `in_view`.

    Of world-wide ground it takes a square around `in_view`. The origin then lies there too, which
    keeps float32 exact.
    """
    ground, layers = terrain_layer(project), visible_layers(project)
    if has_world_wide_ground(project) and not in_view.isNull():
        needed = extent_in(crs, [layer for layer in layers if not is_world_wide(layer)])
        needed.combineExtentWith(in_view)
        middle = in_view.center()
        radius = np.abs(np.reshape(needed.toRectF().getCoords(), (2, 2)) - list(middle)).max()
        radius = np.clip(radius, *np.divide(_WORLD_RADII_M, metres_per_unit(crs)))
        extent = QgsRectangle.fromCenterAndSize(middle, 2 * radius, 2 * radius)
        extent.combineExtentWith(in_view)
        return extent
    if ground is not None:
        layers = [ground, *(one for one in surface_layers(project) if not is_world_wide(one))]
    extent = extent_in(crs, layers)
    if ground is None or extent.isNull():
        extent.combineExtentWith(in_view)
    if ground is None and not extent.isNull():
        # QGIS cuts flat tiles to the extent, and never finishes one that is cut to a sliver.
        side = max(extent.width(), extent.height())
        return QgsRectangle.fromCenterAndSize(extent.center(), side, side)
    return extent


def view_extent(
    project: QgsProject, crs: QgsCoordinateReferenceSystem, framed: QgsRectangle
) -> QgsRectangle:
    """Returns the extent for a live view of `framed`, whose camera may go far from it."""
    if framed.isNull():
        return scene_extent(project, crs, framed)
    if has_world_wide_ground(project):
        return scene_extent(project, crs, framed.buffered(VIEW_RADIUS_M / metres_per_unit(crs)))
    return scene_extent(project, crs, framed.scaled(_SCENE_TO_FRAMED))


def project_scene(
    project: QgsProject, crs: QgsCoordinateReferenceSystem, extent: QgsRectangle
) -> QDomDocument:
    """Returns Qgs3DMapSettings XML for the project's terrain and visible layers, on a pale sky.

    XML is the only way to choose a terrain from Python in QGIS 3.40.
    """
    document = QDomDocument()
    scene = _child(document, "qgis3d")
    write_place(scene, extent, (extent.center().x(), extent.center().y()))
    _child(
        scene,
        "color",
        background=BACKGROUND_COLOR.name(),
        selection=project.selectionColor().name(),
    )
    crs.writeXml(_child(scene, "crs"), document)
    _child(scene, "lights").appendChild(_light_xml(document))
    _child(scene, "axis3d", mode="Off")
    detail = {"max-ground-error": _NATURAL_GROUND_ERROR} if has_natural_ground(project) else {}
    layers = _child(_child(scene, "terrain", **detail), "layers")
    for layer in visible_layers(project):
        if layer is not draped_mesh(project, crs):
            _child(layers, "layer", id=layer.id())
    write_terrain(scene, project, crs)
    for layer in surface_layers(project):
        show_in_3d(layer)
    return document


def drapes_mesh_tiles(crs: QgsCoordinateReferenceSystem) -> bool:
    """Returns whether QGIS can draw a quantized mesh as the terrain of a scene in this CRS.

    It places each tile by two corners, and the first tiles are whole hemispheres.
    """
    return crs.projectionAcronym() in _CYLINDRICAL


def draped_mesh(project: QgsProject, crs: QgsCoordinateReferenceSystem) -> QgsMapLayer | None:
    """Returns the quantized mesh that is a scene's terrain, if there is one.

    As a layer of the scene too, it would cover the terrain with a bare copy of itself.
    """
    ground = terrain_layer(project)
    is_draped = ground is not None and is_quantized_mesh(ground) and drapes_mesh_tiles(crs)
    return ground if is_draped else None


def write_place(scene: QDomElement, extent: QgsRectangle, origin: tuple[float, float]) -> None:
    """Sets the extent and the origin in a scene's XML."""
    for tag in ("origin", "extent"):
        scene.removeChild(scene.firstChildElement(tag))
    _child(scene, "origin", x=origin[0], y=origin[1], z=0)
    west, south, east, north = extent.toRectF().getCoords()
    _child(scene, "extent", xMin=west, yMin=south, xMax=east, yMax=north)


def write_terrain(
    scene: QDomElement, project: QgsProject, crs: QgsCoordinateReferenceSystem
) -> None:
    """Sets the project's terrain in a scene's XML, and keeps how the terrain is painted."""
    ground, terrain = terrain_layer(project), scene.firstChildElement("terrain")
    scale, offset = terrain_scaling(project, ground)
    terrain.setAttribute("exaggeration", repr(scale))
    terrain.setAttribute("elevation-offset", repr(offset))
    terrain.removeChild(terrain.firstChildElement("generator"))
    for name in ("layer", "resolution", "skirt-height"):  # Later releases keep these here.
        terrain.removeAttribute(name)
    if ground is None:
        _child(terrain, "generator", type="flat")
    elif isinstance(ground, QgsRasterLayer):
        generator = _child(
            terrain, "generator", type="dem", layer=ground.id(), resolution=_MESH_CELLS_PER_TILE
        )
        generator.setAttribute("skirt-height", "30")
        error = float(terrain.attribute("max-ground-error", "1"))
        terrain.setAttribute("max-ground-error", repr(max(error, least_ground_error(ground, crs))))
    elif (mesh := draped_mesh(project, crs)) is not None:
        _child(terrain, "generator", type="quantizedmesh", layer=mesh.id())
    elif is_quantized_mesh(ground):
        _child(terrain, "generator", type="flat")
        show_in_3d(ground)
        text = tr("QGIS lays maps on “{layer}” only in a Mercator CRS, such as EPSG:3857.")
        warn_once(text.format(layer=ground.name()))
    else:
        symbol = _child(_child(terrain, "generator", type="mesh", layer=ground.id()), "symbol")
        look = {
            "vertical-scale": scale,
            "smoothed-triangle": 1,
            "texture-single-color": _MESH_COLOR,
        }
        # The ramp is unused, but QGIS would make a texture with no texels of an empty one.
        ramp = _child(_child(symbol, "advanced-settings", **look), "colorrampshader")
        _child(ramp, "item", value=0, color="#000000", alpha=255)


@contextmanager
def smoothed_dem(scene: QDomElement, project: QgsProject) -> Iterator[None]:
    """Makes the terrain that is loaded from this XML meanwhile interpolate between its cells.

    QGIS would draw each cell as a step. Its terrain copies the provider, and these settings too.
    """
    layer = project.mapLayer(terrain_layer_id(scene))
    if not isinstance(layer, QgsRasterLayer) or not layer.isValid():
        yield
        return
    provider = layer.dataProvider()
    was_enabled, method = (
        provider.isProviderResamplingEnabled(),
        provider.zoomedInResamplingMethod(),
    )
    provider.enableProviderResampling(True)
    provider.setZoomedInResamplingMethod(type(method).Bilinear)
    try:
        yield
    finally:
        provider.setZoomedInResamplingMethod(method)
        provider.enableProviderResampling(was_enabled)


def terrain_layer_id(scene: QDomElement) -> str:
    """Returns the id of the layer that a scene's XML names as its terrain, or ""."""
    terrain = scene.firstChildElement("terrain")
    return str(
        terrain.attribute("layer") or terrain.firstChildElement("generator").attribute("layer")
    )


def show_in_3d(layer: QgsMapLayer) -> None:
    """Gives 3D Tiles or a point cloud the 3D renderer that the program would, if it has none."""
    from qgis._3d import QgsPointCloudLayer3DRenderer, QgsTiledSceneLayer3DRenderer

    from .capture import wait_until

    if layer.renderer3D() is not None:
        return
    if isinstance(layer, QgsPointCloudLayer):
        if iface is None:  # A new cloud has no style until QGIS has its statistics.
            busy = QgsPointCloudLayer.PointCloudStatisticsCalculationState.Calculating
            wait_until(lambda: layer.statisticsCalculationState() != busy)
        renderer = QgsPointCloudLayer3DRenderer()
        if renderer.convertFrom2DRenderer(layer.renderer()):
            layer.setRenderer3D(renderer)
    else:
        layer.setRenderer3D(QgsTiledSceneLayer3DRenderer())


def apply_scene(settings: Qgs3DMapSettings, scene: QDomElement, project: QgsProject) -> None:
    """Loads XML such as project_scene() returns into a scene's settings."""
    settings.setTransformContext(project.transformContext())
    with smoothed_dem(scene, project):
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


def camera_of(settings: Qgs3DMapSettings, pose: QgsCameraPose) -> tuple[Point, Point]:
    """Returns a pose's eye and target in the scene's CRS."""
    target = settings.worldToMapCoordinates(pose.centerPoint())
    return eye_of(settings, pose)[0], (target.x(), target.y(), target.z())


def _light_xml(document: QDomDocument) -> QDomElement:
    from qgis._3d import QgsDirectionalLightSettings

    return QgsDirectionalLightSettings().writeXml(document, QgsReadWriteContext())


def _child(parent: QDomDocument | QDomElement, tag: str, **attributes: object) -> QDomElement:
    document = parent if isinstance(parent, QDomDocument) else parent.ownerDocument()
    element = parent.appendChild(document.createElement(tag)).toElement()
    for name, value in attributes.items():
        element.setAttribute(name, str(value))
    return element
