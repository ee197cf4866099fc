"""The gallery's scenes of lakes, rivers and floods."""

from __future__ import annotations

from pathlib import Path
from typing import Callable

import numpy as np
from harness import scenes
from qgis.core import (
    QgsGeometry,
    QgsPointXY,
    QgsProcessingUtils,
    QgsProject,
)
from qgis.PyQt.QtGui import QImage

from documentation.gallery.stages import add_buildings, open_lakes
from effects3d import add_effect, render, set_wind
from effects3d.plugin.demo import add_terrain


def water_lake() -> QImage:
    return render(*open_lakes(wind_m_s=1.5))


def water_shore() -> QImage:
    scenes.new_project()
    east, north = np.meshgrid(*[np.linspace(-600, 600, 1200)] * 2)
    beach = 10 + 0.09 * (east + 9 * np.sin(north / 23) + 3 * np.sin(north / 7.3))
    dunes = (
        np.clip(east - 12, 0, 30) / 14 * (np.sin(east / 6 + np.sin(north / 9)) + np.sin(north / 11))
    )
    path = QgsProcessingUtils.generateTempFilename("beach.tif")
    x, y = 500_000, 6_000_000
    scenes.write_dem(path, np.minimum(beach, 15) + dunes, 1, (x - 600, y + 600))
    colors = ((6, "#dcc9a0"), (10, "#c9b083"), (11, "#f2e2bb"), (13, "#e3d5a8"), (16, "#8f9c5e"))
    add_terrain(QgsProject.instance(), Path(path), colors, relief=1)
    sea = scenes.memory_layer(
        "Polygon", scenes.KARWENDEL_CRS, [scenes.box(x - 600, y - 600, x + 60, y + 600)]
    )
    add_effect(
        sea, "water", preset="ocean", level_m=10, clarity_m=5, wave_height_m=0.7, wave_period_s=3.4
    )
    set_wind(8, 270)
    return render((x + 2, y - 30, 15), (x - 16, y + 10, 9), time_s=2)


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
    return render((near.x(), near.y() - 60, 790), (far.x(), far.y() + 100, 590), time_s=0.7)


def flood_town() -> QImage:
    scenes.new_project()
    path = scenes.DATA / "city" / "alexandria_dtm.tif"
    terrain = add_terrain(QgsProject.instance(), path, ((8, "#7d9163"), (16, "#b5b394")), relief=1)
    add_buildings(path.with_name("alexandria_buildings.geojson"), 10, "#a9a39a", "#55504b")
    heights, transform = scenes.read_dem(path)
    lowest = np.unravel_index(np.nanargmin(heights[150:]), heights[150:].shape)
    source = scenes.points(
        scenes.centres(transform, [np.add(lowest, (150, 0))]), terrain.crs().authid()
    )
    add_effect(source, "flood", level_m=13.05)
    set_wind(2.5)
    x, y = terrain.extent().center().x(), terrain.extent().center().y()
    return render((x + 20, y - 235, 75), (x - 25, y - 60, 8))


PICTURES: dict[str, Callable[[], QImage]] = {
    "water_lake": water_lake,
    "water_shore": water_shore,
    "water_river": water_river,
    "flood_town": flood_town,
}
