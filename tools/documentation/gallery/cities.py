"""The gallery's scenes of flows, walls, beacons and cities."""

from __future__ import annotations

from pathlib import Path
from typing import Callable

import processing
from harness import scenes
from qgis.core import QgsGeometry, QgsPointXY, QgsRectangle, QgsVectorLayer
from qgis.PyQt.QtGui import QImage

from effects3d import add_effect, render, set_sky, set_sun


def _open_town(ground_color: str) -> tuple[QgsVectorLayer, float, float]:
    """Returns the buildings of Aachen, which stand as models among traffic, and their middle."""
    scenes.new_project()
    buildings = QgsVectorLayer(str(scenes.DATA / "city" / "aachen_buildings.gpkg"), "Buildings")
    scenes.plain(buildings.extent().buffered(4000), scenes.KARWENDEL_CRS, ground_color)
    set_sky()
    add_effect(buildings, "model")
    add_effect(QgsVectorLayer(str(scenes.DATA / "tracks" / "aachen_roads.gpkg"), "Roads"), "flow")
    return buildings, *buildings.extent().center()


def _city(sun_deg: float) -> QImage:
    buildings, x, y = _open_town("#8b9099")
    add_effect(buildings, "city")
    set_sun(azimuth_deg=235, elevation_deg=sun_deg)
    return render((x - 330, y - 620, 230), (x - 40, y - 120, 0), time_s=2)


def beacon_styles() -> QImage:
    _, x, y = _open_town("#8b9099")
    set_sun(azimuth_deg=280, elevation_deg=-3)
    for place, preset in enumerate(("alarm", "marker", "searchlight", "shield")):
        site = scenes.points([(x - 390 + 260 * place, y - 200)])
        add_effect(site, "beacon", preset=preset, radius_m=100)
    return render((x, y - 1100, 480), (x, y - 150, 70), time_s=2)


def flow_arcs() -> QImage:
    scenes.new_project()
    scenes.plain(QgsRectangle(-9e6, -2e6, 9e6, 9e6), "EPSG:5070", "#0c1626")
    airports, flights = (
        QgsVectorLayer(str(scenes.DATA / "tracks" / f"{name}.csv"), name)
        for name in ("us_airports", "us_flights_2008_od")
    )
    add_effect(flights, "flow", places=airports)
    return render((0, -0.9e6, 2.9e6), (0, 1.75e6, 0), time_s=2)


def wall_mountains() -> QImage:
    scenes.open_karwendel()
    x, y = 676_700, 5_274_000
    site = QgsGeometry.fromPointXY(QgsPointXY(x, y)).buffer(3300, 24)
    add_effect(scenes.memory_layer("Polygon", scenes.KARWENDEL_CRS, [site.asWkt()]), "wall")
    return render((x + 1500, y - 8200, 4600), (x, y - 500, 900), time_s=2)


def city_film(path: Path) -> None:
    """Films the town from noon to night, with the sun following the map's time."""
    buildings, x, y = _open_town("#8b9099")
    add_effect(buildings, "city")
    site = QgsGeometry.fromPointXY(QgsPointXY(x - 40, y - 120)).buffer(170, 12)
    add_effect(scenes.memory_layer("Polygon", scenes.KARWENDEL_CRS, [site.asWkt()]), "wall")
    flight = QgsGeometry.fromPolylineXY(site.buffer(90, 12).asPolygon()[0])
    route = scenes.memory_layer("LineString", scenes.KARWENDEL_CRS, [flight.asWkt()])
    add_effect(route, "track", marker="aircraft", height_m=110, speed_m_s=110, time_lapse=1)
    set_sun(follows_map_time=True)
    camera = {"EYE": f"{x - 330}; {y - 720}; 210", "TARGET": f"{x - 40}; {y - 120}; 40"}
    size = {"WIDTH": 560, "HEIGHT": 316, "DURATION": 4, "FPS": 8, "CAMERA": 2, "ORBIT": 12}
    times = {"START": "2024-09-20T12:00:00", "END": "2024-09-20T20:30:00", "CLOCK": True}
    processing.run("effects3d:rendervideo", {**camera, **size, **times, "OUTPUT": str(path)})


PICTURES: dict[str, Callable[[], QImage]] = {
    "flow_arcs": flow_arcs,
    "wall_mountains": wall_mountains,
    "beacon_styles": beacon_styles,
    "city_day": lambda: _city(sun_deg=30),
    "city_night": lambda: _city(sun_deg=-15),
}
