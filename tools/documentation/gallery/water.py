"""The gallery's scenes of lakes, rivers and floods."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Callable

import numpy as np
import processing
from harness import scenes
from qgis.core import (
    QgsColorRampShader,
    QgsGeometry,
    QgsPointXY,
    QgsProcessingUtils,
    QgsProject,
    QgsRasterLayer,
    QgsRasterShader,
    QgsSingleBandPseudoColorRenderer,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QColor, QImage

from documentation.gallery.stages import add_buildings, open_lakes, open_plain
from effects3d import add_effect, render, set_sun, set_up_scene, set_wind
from effects3d.plugin.layers.creation import add_suited_effect

_SAND = ((4, "#c9b88f"), (10, "#c4ad82"), (11.5, "#e3d3ab"), (13.5, "#d9cba0"), (16, "#7d8c52"))


def water_lake() -> QImage:
    eye, target = open_lakes(wind_m_s=1.2)
    set_sun(azimuth_deg=80, elevation_deg=32)
    return render(eye, target)


def _add_sea(x: float, y: float, east_m: float, **looks: Any) -> None:
    shape = scenes.box(x - 9000, y - 9000, x + east_m, y + 9000)
    sea = scenes.memory_layer("Polygon", scenes.KARWENDEL_CRS, [shape])
    add_effect(sea, "water", preset="ocean", level_m=10).set_parameters(None, **looks)


def water_sunset() -> QImage:
    x, y = open_plain("#082f57")
    _add_sea(x, y, 9000)
    set_wind(7, 250)
    set_sun(azimuth_deg=275, elevation_deg=5)
    return render((x, y, 16), (x - 100, y - 5, 2), time_s=3)


def water_storm() -> QImage:
    x, y = open_plain("#082f57")
    _add_sea(x, y, 9000, wave_height_m=7, wave_period_s=8.5)
    set_wind(21, 250)
    set_sun(azimuth_deg=190, elevation_deg=25)
    return render((x, y, 14), (x - 100, y + 10, 4), time_s=3)


def water_shore() -> QImage:
    east, north = np.meshgrid(*[np.linspace(-600, 600, 1200)] * 2)
    beach = 10 + 0.06 * (east + 9 * np.sin(north / 29) + 2 * np.sin(north / 9.3))
    dunes = (
        np.clip(east - 22, 0, 30) / 14 * (np.sin(east / 6 + np.sin(north / 9)) + np.sin(north / 11))
    )
    path = QgsProcessingUtils.generateTempFilename("beach.tif")
    x, y = 500_000, 6_000_000
    scenes.write_dem(path, np.minimum(beach, 15) + dunes, 1, (x - 600, y + 600))
    terrain, ramp, shader = scenes.open_dem(path), QgsColorRampShader(), QgsRasterShader()
    ramp.setColorRampItemList([QgsColorRampShader.ColorRampItem(z, QColor(c)) for z, c in _SAND])
    shader.setRasterShaderFunction(ramp)
    terrain.setRenderer(QgsSingleBandPseudoColorRenderer(terrain.dataProvider(), 1, shader))
    _add_sea(x, y, 60, clarity_m=5, wave_height_m=0.9, wave_period_s=4.2)
    set_wind(6, 270)
    return render((x - 4, y - 30, 17), (x - 22, y + 10, 8), time_s=2)


def water_river() -> QImage:
    """Draws the Inn, traced along the lowest ground of its valley."""
    scenes.open_karwendel()
    heights, transform = scenes.read_dem(scenes.KARWENDEL)
    columns = np.arange(760, 1500, 12)
    guesses = np.interp(columns, [760, 1000, 1250, 1500], [1850, 1790, 1680, 1470]).astype(int)
    rows = [
        guess
        - 68
        + np.convolve(
            heights[guess - 70 : guess + 70, at - 5 : at + 5].mean(1), np.ones(5), "valid"
        ).argmin()
        for guess, at in zip(guesses, columns)
    ]
    path = scenes.centres(
        transform, np.column_stack([np.convolve(rows, np.ones(3) / 3, "valid"), columns[1:-1]])
    )
    line = QgsGeometry.fromPolylineXY([QgsPointXY(*point) for point in path]).smooth(3)
    add_effect(
        scenes.memory_layer("LineString", scenes.KARWENDEL_CRS, [line.asWkt()]),
        "water",
        preset="river",
        width_m=120,
        flow_m_s=2.5,
    )
    near, far = (line.interpolate(line.length() * share).asPoint() for share in (0.385, 0.45))
    return render((near.x(), near.y() - 60, 760), (far.x(), far.y() + 100, 250), time_s=0.7)


def _flooded_town(level_m: float) -> tuple[Any, QgsVectorLayer, QgsPointXY]:
    """Returns the flood, the buildings and the town's middle."""
    path = scenes.DATA / "city" / "alexandria_dtm.tif"
    terrain = scenes.open_dem(path)
    buildings = add_buildings(
        path.with_name("alexandria_buildings.geojson"), 10, "#6b6866", "#2b2a2a"
    )
    heights, transform = scenes.read_dem(path)
    lowest = np.unravel_index(np.nanargmin(heights[150:]), heights[150:].shape)
    source = scenes.points(
        scenes.centres(transform, [np.add(lowest, (150, 0))]), terrain.crs().authid()
    )
    set_wind(3)
    flood = add_effect(source, "flood", name="Flood", level_m=level_m)
    return flood, buildings, terrain.extent().center()


def flood_town() -> QImage:
    x, y = _flooded_town(13.05)[2]
    return render((x + 5, y - 215, 38), (x - 25, y - 110, 10))


def flood_reached() -> QImage:
    flood, buildings, (x, y) = _flooded_town(13.05)
    flood.set_parameters("depth_map", buildings=buildings)
    return _titled((x + 10, y - 260, 150), (x - 10, y - 70, 10), LEGEND=True, TOTALS=True)


def flood_briefing() -> QImage:
    """Floods Walnut Creek from its two gauge files, in August 2020."""
    rivers = scenes.DATA / "rivers"
    scenes.new_project()
    terrain = QgsProject.instance().addMapLayer(QgsRasterLayer(str(rivers / "raleigh_ned_30m.tif")))
    terrain.serverProperties().setAttribution("Terrain and gauges: USGS")
    streams = QgsVectorLayer(str(rivers / "raleigh_streams.gpkg"), "Walnut Creek")
    sites = QgsVectorLayer(str(rivers / "raleigh_gauges.csv"), "gauges", "ogr")
    QgsProject.instance().setCrs(terrain.crs())
    add_suited_effect(streams, "flood", "depth_map", gauges=sites, series_folder=str(rivers))
    set_up_scene()
    titles = dict.fromkeys(("CLOCK", "LEGEND", "TOTALS", "GAUGE", "NORTH", "CREDITS"), True)
    caption = "Walnut Creek in flood, between its two gauges"
    eye, target = (640_300, 220_700, 1300), (640_300, 223_200, 60)
    return _titled(eye, target, START="2020-08-04T15:20:00", CAPTION=caption, **titles)


def _titled(eye: Sequence[float], target: Sequence[float], **titles: Any) -> QImage:
    camera = {name: "; ".join(map(str, at)) for name, at in (("EYE", eye), ("TARGET", target))}
    inputs = {**camera, **titles, "WIDTH": 1280, "HEIGHT": 720, "OUTPUT": "TEMPORARY_OUTPUT"}
    return QImage(processing.run("effects3d:renderimage", inputs)["OUTPUT"])


PICTURES: dict[str, Callable[[], QImage]] = {
    "water_lake": water_lake,
    "water_sunset": water_sunset,
    "water_storm": water_storm,
    "water_shore": water_shore,
    "water_river": water_river,
    "flood_town": flood_town,
    "flood_reached": flood_reached,
    "flood_briefing": flood_briefing,
}
