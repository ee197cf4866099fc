"""Works out an algorithm's terrain from its parameters, or else from the project."""

from __future__ import annotations

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsMapLayer,
    QgsPointCloudLayer,
    QgsRasterLayer,
)

from ..geo.frames import metres_per_height_unit
from ..geo.height_units import HeightSettings, unit_name
from ..geo.terrain import (
    FlatTerrain,
    RasterTerrain,
    Terrain,
    can_be_terrain,
    covered,
    flat_terrain,
    is_surface,
    is_terrain_tiles,
    layer_terrain,
    project_terrain,
    surface_layers,
    terrain_layer,
    terrain_scaling,
)
from ..messages import EffectError, tr
from ..physics.units import FOOT_M
from ..sources.rasters import Raster
from .algorithm import Run
from .camera_grid import working_crs


def input_terrain(run: Run) -> Terrain:
    """Returns the terrain that DEM and GROUND give. With neither, it is what effects stand on.

    3D Tiles and point clouds lie on the DEM, or else on the project's terrain.
    """
    project, context = run.context.project(), run.context.transformContext()
    layer = run.required("RasterLayer", "DEM") if run.has("DEM") else None
    surfaces = []
    if run.has("GROUND"):
        given = run.required("Layer", "GROUND")
        if is_surface(given):
            surfaces = [given]
        elif not can_be_terrain(given):
            raise EffectError(tr("GROUND: “{layer}” holds no heights.").format(layer=given.name()))
        elif layer is not None:
            raise EffectError(tr("DEM and GROUND are both terrains. Give only one of them."))
        else:
            layer = given
    elif layer is None and project is not None:
        surfaces = surface_layers(project)
    if layer is None and project is not None:
        layer = terrain_layer(project)
        if layer is not None:
            run.feedback.pushInfo(tr("The ground is the project's terrain."))
    if layer is None and not run.has("GROUND"):
        return _without_terrain(run, surfaces)
    scaling = (1.0, 0.0) if project is None else terrain_scaling(project, layer)
    unit_m = (None, 1.0, FOOT_M)[run.get("Enum", "HEIGHT_UNIT")]
    ground = None if layer is None else _layer_terrain(run, layer, HeightSettings(*scaling, unit_m))
    if ground is not None and not surfaces:
        return ground
    return covered(
        ground, surfaces, _grid_crs(run, surfaces), context, HeightSettings(chosen_m=unit_m)
    )


def _without_terrain(run: Run, surfaces: list[QgsMapLayer]) -> Terrain:
    """Returns the project's flat ground, with any surfaces on it."""
    project, crs = run.context.project(), _grid_crs(run, surfaces)
    if project is None:
        return FlatTerrain(crs, 0)
    if surfaces:
        return project_terrain(project, project.crs() if _is_projected(project.crs()) else crs)
    flat = flat_terrain(project, project.crs())
    return FlatTerrain(crs, flat.offset_m / metres_per_height_unit(crs), flat.unused_dem)


def _is_projected(crs: QgsCoordinateReferenceSystem) -> bool:
    return bool(crs.isValid() and not crs.isGeographic())


def _grid_crs(run: Run, surfaces: list[QgsMapLayer]) -> QgsCoordinateReferenceSystem:
    """Returns the CRS of the cells of surfaces: a point cloud's own, or one for the features."""
    clouds = (layer.crs() for layer in surfaces if isinstance(layer, QgsPointCloudLayer))
    return next(filter(_is_projected, clouds), None) or working_crs(run.source("INPUT"))


def _layer_terrain(run: Run, layer: QgsMapLayer, settings: HeightSettings) -> Terrain:
    source_crs = run.source("INPUT").sourceCrs()
    if not isinstance(layer, QgsRasterLayer) or is_terrain_tiles(layer):
        return layer_terrain(layer, source_crs, settings)
    raster = Raster.of(layer)
    raster.check_placed()
    if not raster.crs.isValid():
        raster = raster.with_crs(source_crs)
        text = tr("“{layer}” has no CRS, so it is taken to be in {crs}, like the features.")
        run.feedback.pushWarning(
            text.format(layer=layer.name(), crs=source_crs.userFriendlyIdentifier())
        )
    terrain = RasterTerrain(raster, settings)
    log_heights(run, "DEM", terrain)
    return terrain


def log_heights(run: Run, name: str, heights: RasterTerrain) -> None:
    """Says how a raster of heights is read. Raises EffectError if that cannot be told."""
    heights.check()
    if heights.unit.warning:
        run.feedback.pushWarning(heights.unit.warning)
    text = tr("{parameter}: {band} is read in {unit} by {origin}, with {offset} m added.")
    run.feedback.pushInfo(
        text.format(
            parameter=name,
            band=heights.raster.describe(heights.band),
            unit=unit_name(heights.unit_m),
            origin=heights.unit.origin,
            offset=f"{heights.offset_m:g}",
        )
    )
