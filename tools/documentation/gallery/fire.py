"""The gallery's scenes of fire and particles, and the README's animation."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Callable

import processing
from harness import scenes
from qgis.core import (
    QgsCoordinateTransform,
    QgsGeometry,
    QgsProject,
    QgsRasterLayer,
)
from qgis.PyQt.QtGui import QImage

from documentation.gallery.stages import add_buildings, open_plain
from effects3d import add_effect, render, set_sun, set_wind


def fire_building() -> QImage:
    path = scenes.DATA / "city" / "alexandria_dtm.tif"
    scenes.open_dem(path)
    houses = add_buildings(path.with_name("alexandria_buildings.geojson"), 10, "#6b6866", "#2b2a2a")
    set_wind(3, 250)
    to_map = QgsCoordinateTransform(
        houses.crs(), QgsProject.instance().crs(), QgsProject.instance()
    )
    shapes = [house.geometry() for house in houses.getFeatures()]
    for shape in shapes:
        shape.transform(to_map)
    middle = QgsGeometry.fromRect(QgsGeometry.collectGeometry(shapes).boundingBox()).centroid()
    house = min((s for s in shapes if 150 < s.area() < 500), key=middle.distance)
    roof = scenes.memory_layer("Polygon", QgsProject.instance().crs().authid(), [house.asWkt()])
    add_effect(roof, "fire", preset="building", height_m=10)
    x, y = house.centroid().asPoint()
    return render((x + 12, y - 62, 38), (x + 6, y, 31), time_s=5)


def _wildfire(**looks: Any) -> tuple[Any, Any]:
    """Adds a fire that has climbed for four hours. Returns an eye and a target."""
    dem = scenes.open_karwendel()
    set_wind(3, 290)
    x, y = 688_500, 5_235_500
    inputs = {"INPUT": scenes.points([(x, y)]), "DEM": dem, "RATE": 2.5, "DURATION": 260}
    arrivals = processing.run("effects3d:firespread", {**inputs, "OUTPUT": "TEMPORARY_OUTPUT"})
    add_effect(QgsRasterLayer(arrivals["OUTPUT"], "Karwendel"), "fire", preset="forest", **looks)
    return (x - 660, y + 200, 1260), (x + 350, y - 450, 1080)


def fire_front() -> QImage:
    return render(*_wildfire(), time_s=5)


def fire_night() -> QImage:
    eye, target = _wildfire()
    set_sun(azimuth_deg=300, elevation_deg=-14)
    return render(eye, target, time_s=5)


def fire_winds() -> QImage:
    x, y = open_plain("#6f8550")
    for east, wind_m_s in ((-520, 2), (-130, 5), (230, 12)):
        looks = {"flame_m": 12, "spot_m": 16, "heat_mw": 11.4, "smoke_m": 520, "smoke_pct": 150}
        add_effect(scenes.points([(x + east, y)]), "fire").set_parameters(
            None, units=None, wind_speed_m_s=wind_m_s, **looks
        )
    return render((x + 90, y - 860, 60), (x + 90, y, 170), time_s=5)


def particle_presets() -> QImage:
    x, y = open_plain("#4f5f42")
    set_wind(2, 270)
    places = {"campfire": (-3, -24), "flame": (-26, 2), "fountain": (8, -12), "steam": (22, 10)}
    places.update(chimney=(-44, 70), explosion=(-2, 75), dust=(50, 70))
    for preset, (east, north) in places.items():
        add_effect(scenes.points([(x + east, y + north)]), "particles", preset=preset)
    return render((x, y - 46, 8), (x, y, 8), time_s=7.1)


def animation(path: Path) -> None:
    """Films the README's animation."""
    eye, target = ("; ".join(map(str, at)) for at in _wildfire(time="2026-08-01T12:00:00"))
    inputs = {"EYE": eye, "TARGET": target, "WIDTH": 560, "HEIGHT": 316, "DURATION": 3, "FPS": 10}
    inputs.update(START="2026-08-01T13:00:00", END="2026-08-01T16:00:00", CLOCK=True, LEGEND=True)
    processing.run("effects3d:rendervideo", {**inputs, "OUTPUT": str(path)})


PICTURES: dict[str, Callable[[], QImage]] = {
    "fire_building": fire_building,
    "fire_front": fire_front,
    "fire_night": fire_night,
    "fire_winds": fire_winds,
    "particle_presets": particle_presets,
}
