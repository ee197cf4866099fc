"""Builds the demo project: the Lake of the Ozarks with water, radars and rain."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from qgis.core import (
    QgsBilinearRasterResampler,
    QgsColorRampShader,
    QgsHillshadeRenderer,
    QgsMapLayer,
    QgsProject,
    QgsProperty,
    QgsRasterDemTerrainProvider,
    QgsRasterLayer,
    QgsRasterShader,
    QgsSingleBandPseudoColorRenderer,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QColor, QPainter

from .api import add_effect, set_sky, set_sun, set_wind
from .messages import tr
from .paths import DEMO
from .views.scene_setup import set_up

HeightColors = Sequence[tuple[int, str]]

DEMO_EYE = (533_200.0, 4_217_300.0, 3700.0)
DEMO_TARGET = (528_300.0, 4_224_300.0, 500.0)
_EXAGGERATION = 1.6  # The hills are only about 100 m high.


def load_demo(project: QgsProject) -> list[QgsMapLayer]:
    """Fills an empty project, and returns its effect layers."""
    open_terrain(project, DEMO / "ozarks_srtm_30m.tif", _EXAGGERATION)
    set_sun(azimuth_deg=294, elevation_deg=29)  # It is low in the west, so that the lake glitters.
    set_wind(speed_m_s=6, from_deg=240)
    set_sky(visibility_m=250_000)
    project.setTitle(tr("Effects 3D demo"))
    sources = project.layerTreeRoot().insertGroup(0, tr("Source layers"))
    sources.setItemVisibilityChecked(False)

    def source(file: str, name: str) -> QgsVectorLayer:
        layer = QgsVectorLayer(str(DEMO / file), name)
        sources.addLayer(project.addMapLayer(layer, addToLegend=False))
        return layer

    lake = source("ozarks_lake.gpkg", tr("Lake"))
    sites = source("radar_sites.geojson", tr("Radar sites"))
    storm = source("storm.geojson", tr("Storm cell"))
    return [
        add_effect(lake, "water", name=tr("Water")),
        add_effect(
            sites,
            "radar",
            name=tr("Radar"),
            range_m=QgsProperty.fromField("range_m"),
            mast_m=QgsProperty.fromField("tower_m"),
            color=QgsProperty.fromField("color"),
            target_m=25,
            fill_pct=2.5,
            trail_deg=100,
        ),
        add_effect(storm, "weather", name=tr("Rain"), rain_mm_h=14, edge_m=1200),
    ]


def open_terrain(project: QgsProject, path: Path, exaggeration: float = 1) -> QgsRasterLayer:
    """Adds a DEM as QGIS loads it, and sets up the scene on it."""
    dem = project.addMapLayer(QgsRasterLayer(str(path), tr("Terrain")))
    set_up(project, dem)
    project.elevationProperties().terrainProvider().setScale(exaggeration)
    return dem


def add_terrain(
    project: QgsProject, path: Path, colors: HeightColors, relief: float, exaggeration: float = 1
) -> QgsRasterLayer:
    """Makes a DEM the project's terrain, coloured by height and shaded."""
    heights, shade = (QgsRasterLayer(str(path), name) for name in (tr("Terrain"), tr("Hillshade")))
    _color_by_height(heights, colors)
    _shade_relief(shade, relief)
    project.setCrs(heights.crs())
    for layer in (shade, heights):
        layer.resampleFilter().setZoomedInResampler(QgsBilinearRasterResampler())
        project.addMapLayer(layer, addToLegend=False)
        project.layerTreeRoot().addLayer(layer).setExpanded(False)
    provider = QgsRasterDemTerrainProvider()
    provider.setLayer(heights)
    provider.setScale(exaggeration)
    project.elevationProperties().setTerrainProvider(provider)
    return heights


def _color_by_height(layer: QgsRasterLayer, colors: HeightColors) -> None:
    ramp = QgsColorRampShader(colors[0][0], colors[-1][0])
    ramp.setColorRampItemList(
        [QgsColorRampShader.ColorRampItem(h, QColor(c), f"{h} m") for h, c in colors]
    )
    shader = QgsRasterShader()
    shader.setRasterShaderFunction(ramp)
    layer.setRenderer(QgsSingleBandPseudoColorRenderer(layer.dataProvider(), 1, shader))


def _shade_relief(layer: QgsRasterLayer, relief: float) -> None:
    renderer = QgsHillshadeRenderer(layer.dataProvider(), 1, 300, 42)
    renderer.setZFactor(relief)
    layer.setRenderer(renderer)
    layer.setBlendMode(QPainter.CompositionMode.CompositionMode_Multiply)
    layer.setOpacity(0.75)
