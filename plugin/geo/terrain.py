"""Finds the ground that QGIS shows for a project, and makes a Terrain of any layer of heights."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Callable

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransformContext,
    QgsMapLayer,
    QgsMeshLayer,
    QgsMeshTerrainProvider,
    QgsPointCloudLayer,
    QgsProject,
    QgsRasterDemTerrainProvider,
    QgsRasterLayer,
    QgsTiledSceneLayer,
)

from .dem_names import is_known_as_other
from .frames import metres_per_unit
from .height_units import NO_SETTINGS, HeightSettings
from .raster_terrain import BandGrid, RasterTerrain, dem_terrain, water_surface
from .terrain_base import FlatTerrain, GriddedTerrain, Terrain

__all__ = [
    "BandGrid",
    "FlatTerrain",
    "GriddedTerrain",
    "RasterTerrain",
    "Terrain",
    "can_be_terrain",
    "covered",
    "flat_terrain",
    "is_quantized_mesh",
    "is_surface",
    "is_terrain_tiles",
    "is_world_wide",
    "layer_terrain",
    "project_terrain",
    "surface_layers",
    "terrain_layer",
    "terrain_scaling",
    "use_as_terrain",
    "water_surface",
]

_WORLD_WIDE_M = 10_000_000.0
_PICTURE_TYPES = (Qgis.DataType.Byte, Qgis.DataType.ARGB32, Qgis.DataType.ARGB32_Premultiplied)


def project_terrain(
    project: QgsProject,
    scene_crs: QgsCoordinateReferenceSystem,
    view_dem: QgsMapLayer | None = None,
) -> Terrain:
    """Returns the terrain chosen in a 3D view, or else the project's, or else flat ground.

    The checked 3D Tiles and point clouds lie on top of it.
    """
    layer = view_dem if view_dem is not None and view_dem.isValid() else terrain_layer(project)
    if layer is None:
        ground: Terrain = flat_terrain(project, scene_crs)
    else:
        ground = layer_terrain(layer, scene_crs, HeightSettings(*terrain_scaling(project, layer)))
    return covered(ground, surface_layers(project), scene_crs, project.transformContext())


def flat_terrain(project: QgsProject, scene_crs: QgsCoordinateReferenceSystem) -> FlatTerrain:
    """Returns the ground of a project that has no terrain."""
    offset = project.elevationProperties().terrainProvider().offset()
    return FlatTerrain(scene_crs, offset, _unused_dem(project))


def layer_terrain(
    layer: QgsMapLayer, scene_crs: QgsCoordinateReferenceSystem, settings: HeightSettings
) -> GriddedTerrain:
    """Returns the terrain of a DEM, of terrain tiles, of a quantized mesh or of a mesh."""
    if isinstance(layer, QgsMeshLayer):
        from .mesh_terrain import MeshTerrain

        return MeshTerrain(layer, settings)
    if is_quantized_mesh(layer):
        from .quantized_mesh import QuantizedMesh
        from .tiled_terrain import TiledTerrain

        return TiledTerrain(QuantizedMesh(layer))
    if is_terrain_tiles(layer):
        from .tiled_terrain import TiledTerrain
        from .xyz_tiles import XyzTiles

        return TiledTerrain(XyzTiles(layer, settings))
    return dem_terrain(layer, scene_crs, settings.terrain_scale, settings.terrain_offset)


def covered(
    ground: Terrain | None,
    layers: Sequence[QgsMapLayer],
    crs: QgsCoordinateReferenceSystem,
    context: QgsCoordinateTransformContext,
    settings: HeightSettings = NO_SETTINGS,
) -> Terrain:
    """Returns the ground with these 3D Tiles and point clouds on it, or them alone."""
    if ground is not None and not layers:
        return ground
    from .point_cloud import PointCloud
    from .surfaces import CoveredTerrain, SurfaceTiles
    from .tiled_terrain import TiledTerrain
    from .tiles_3d import Tiles3D

    if crs.isGeographic() or not crs.isValid():
        crs = QgsCoordinateReferenceSystem("EPSG:3857")
    surfaces = [
        PointCloud(layer, crs, context, settings, not isinstance(ground, GriddedTerrain))
        if isinstance(layer, QgsPointCloudLayer)
        else Tiles3D(layer, crs, context)
        for layer in layers
    ]
    if ground is None:
        return TiledTerrain(SurfaceTiles(surfaces))
    return CoveredTerrain.of(ground, surfaces)


def terrain_layer(project: QgsProject) -> QgsMapLayer | None:
    """Returns the valid layer that is the project's terrain, if there is one.

    A project cannot name a quantized mesh, so the top checked one counts if it names no other.
    """
    return _named_terrain(project) or next(filter(is_quantized_mesh, _checked(project)), None)


def terrain_scaling(project: QgsProject, layer: QgsMapLayer | None) -> tuple[float, float]:
    """Returns the project's vertical scale and offset if they apply to this terrain layer."""
    provider = project.elevationProperties().terrainProvider()
    return (provider.scale(), provider.offset()) if layer is _named_terrain(project) else (1.0, 0.0)


def surface_layers(project: QgsProject) -> list[QgsMapLayer]:
    """Returns the checked 3D Tiles and point clouds."""
    return list(filter(is_surface, _checked(project)))


def use_as_terrain(project: QgsProject, layer: QgsMapLayer) -> Callable[[], None]:
    """Makes a layer the project's terrain, and returns the function that undoes that."""
    properties = project.elevationProperties()
    before = properties.terrainProvider().clone()
    if is_quantized_mesh(layer):
        listed = project.layerTreeRoot().findLayer(layer)
        was_checked = listed is not None and listed.itemVisibilityChecked()
        node = project.layerTreeRoot().addLayer(layer) if listed is None else listed
        node.setItemVisibilityCheckedParentRecursive(True)
        return partial(_check, project, layer.id(), was_checked)
    is_mesh = isinstance(layer, QgsMeshLayer)
    provider = QgsMeshTerrainProvider() if is_mesh else QgsRasterDemTerrainProvider()
    provider.setLayer(layer)
    properties.setTerrainProvider(provider)
    return lambda: properties.setTerrainProvider(before.clone())


def can_be_terrain(layer: QgsMapLayer) -> bool:
    """Returns whether a layer may hold heights: a mesh, terrain tiles or one band of numbers."""
    if not layer.isValid():
        return False
    if isinstance(layer, QgsRasterLayer):
        is_numbers = (
            layer.bandCount() == 1 and layer.dataProvider().dataType(1) not in _PICTURE_TYPES
        )
        return bool(is_numbers or layer.elevationProperties().isEnabled())
    return isinstance(layer, QgsMeshLayer) or is_quantized_mesh(layer)


def is_terrain_tiles(layer: QgsMapLayer) -> bool:
    """Returns whether it is a layer of web tiles that QGIS decodes into heights."""
    return bool(
        layer.providerType() == "wms"
        and layer.dataProvider().dataType(1) == Qgis.DataType.Float32
        and layer.crs().authid() == "EPSG:3857"
        and layer.dataProvider().nativeResolutions()
    )


def is_quantized_mesh(layer: QgsMapLayer) -> bool:
    return bool(layer.providerType() == "quantizedmesh")


def is_surface(layer: QgsMapLayer) -> bool:
    """Returns whether it is a layer of 3D Tiles or a point cloud."""
    is_3d = isinstance(layer, (QgsPointCloudLayer, QgsTiledSceneLayer))
    return is_3d and not is_quantized_mesh(layer) and not layer.extent().isEmpty()


def is_world_wide(layer: QgsMapLayer) -> bool:
    """Returns whether a layer spans so much of the earth that it says nothing about the place."""
    return bool(layer.extent().width() * metres_per_unit(layer.crs()) > _WORLD_WIDE_M)


def _named_terrain(project: QgsProject) -> QgsMapLayer | None:
    provider = project.elevationProperties().terrainProvider()
    if isinstance(provider, (QgsRasterDemTerrainProvider, QgsMeshTerrainProvider)):
        layer = provider.layer()
        if layer is not None and layer.isValid():
            return layer
    return None


def _unused_dem(project: QgsProject) -> str:
    """Returns the name of the top layer that could be the terrain, or "" if there is none."""
    listed = (layer for layer in project.layerTreeRoot().layerOrder() if layer is not None)
    layers = filter(can_be_terrain, listed)
    return next((layer.name() for layer in layers if not is_known_as_other(layer)), "")


def _checked(project: QgsProject) -> list[QgsMapLayer]:
    """Returns the valid checked layers. The tree lacks some while a project is being read."""
    return [
        layer
        for layer in project.layerTreeRoot().checkedLayers()
        if layer is not None and layer.isValid()
    ]


def _check(project: QgsProject, layer_id: str, is_checked: bool) -> None:
    node = project.layerTreeRoot().findLayer(layer_id)
    if node is not None:
        node.setItemVisibilityChecked(is_checked)
