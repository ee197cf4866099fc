"""The gallery's scenes of radars and cameras."""

from __future__ import annotations

from typing import Any, Callable

import numpy as np
from harness import scenes
from harness.driving import open_demo, still_picture
from qgis.core import (
    QgsProperty,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QImage

from documentation.gallery.stages import add_buildings
from effects3d import add_effect, render


def demo() -> QImage:
    scenes.new_project()
    return still_picture(open_demo(), time_s=2.3)


def radar_dome() -> QImage:
    scenes.open_karwendel()
    x, y = 692_500, 5_243_500
    flights = np.random.default_rng(1).uniform(
        (x - 8000, y - 8000, 1000), (x + 8000, y + 8000, 4500), (40, 3)
    )
    add_effect(
        scenes.points([(x, y)]),
        "radar",
        preset="dome",
        range_m=9000,
        target_m=300,
        max_elevation_deg=60,
        targets=scenes.points(flights),
    )
    return render((x + 5000, y - 20_000, 14_000), (x, y + 1500, 3400), time_s=2.6)


def radar_network() -> QImage:
    scenes.open_karwendel()
    heights, transform = scenes.read_dem(scenes.KARWENDEL)
    sites = scenes.centres(
        transform, scenes.summits(heights[600:1700, 400:1600], 4, seed=3) + np.array([600, 400])
    )
    add_effect(scenes.points(sites), "radar", preset="network", range_m=14_000, target_m=200)
    return render((690_000, 5_232_000, 30_000), (690_000, 5_256_000, 1000))


def radar_city() -> QImage:
    scenes.new_project()
    extent = QgsVectorLayer(str(scenes.DATA / "city" / "aachen_buildings.gpkg")).extent()
    scenes.plain(extent.buffered(3000), scenes.KARWENDEL_CRS, "#1b2029")
    add_buildings(scenes.DATA / "city" / "aachen_buildings.gpkg", 16, "#596270", "#1c2028")
    x, y = extent.center().x(), extent.center().y()
    add_effect(scenes.points([(x, y)]), "radar", preset="city_scan", range_m=600, mast_m=120)
    return render((x + 200, y - 800, 560), (x, y - 80, 0), time_s=2.2)


def camera_aachen() -> QImage:
    buildings, field = scenes.open_aachen(), QgsProperty.fromField
    cameras = QgsVectorLayer(str(scenes.DATA / "city" / "aachen_cameras.geojson"))
    tags = {"heading_deg": "camera:direction", "kind": "camera:type", "height_m": "height"}
    fields: dict[str, Any] = {name: field(tag) for name, tag in tags.items()}
    add_effect(cameras, "camera", buildings=buildings, **fields)
    x, y = 294_895, 5_629_092
    return render((x + 25, y - 100, 125), (x, y - 3, 0), time_s=2)


PICTURES: dict[str, Callable[[], QImage]] = {
    "demo": demo,
    "radar_dome": radar_dome,
    "radar_network": radar_network,
    "radar_city": radar_city,
    "camera_aachen": camera_aachen,
}
