"""The gallery's scenes. Each function sets one up and returns its picture."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Callable

import numpy as np
import processing
from harness import scenes
from harness.driving import open_demo, still_picture
from qgis._3d import QgsPhongMaterialSettings, QgsPolygon3DSymbol, QgsVectorLayer3DRenderer
from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsGeometry,
    QgsNullSymbolRenderer,
    QgsPointXY,
    QgsProcessingUtils,
    QgsProject,
    QgsProperty,
    QgsRasterLayer,
    QgsRectangle,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QColor, QImage

from effects3d import add_effect, render, set_sky, set_wind
from effects3d.plugin.demo import add_terrain

_CRS = scenes.KARWENDEL_CRS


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


def _buildings(path: Path, height_m: float, diffuse: str, ambient: str) -> QgsVectorLayer:
    layer, symbol, material = (
        QgsVectorLayer(str(path)),
        QgsPolygon3DSymbol(),
        QgsPhongMaterialSettings(),
    )
    material.setDiffuse(QColor(diffuse))
    material.setAmbient(QColor(ambient))
    material.setSpecular(QColor("black"))
    symbol.setMaterialSettings(material)
    symbol.setExtrusionHeight(height_m)
    symbol.setAltitudeClamping(Qgis.AltitudeClamping.Terrain)
    symbol.setAltitudeBinding(Qgis.AltitudeBinding.Centroid)
    layer.setRenderer3D(QgsVectorLayer3DRenderer(symbol))
    layer.setRenderer(QgsNullSymbolRenderer())
    return QgsProject.instance().addMapLayer(layer)


def radar_city() -> QImage:
    scenes.new_project()
    extent = QgsVectorLayer(str(scenes.DATA / "city" / "aachen_buildings.gpkg")).extent()
    scenes.plain(extent.buffered(3000), _CRS, "#1b2029")
    _buildings(scenes.DATA / "city" / "aachen_buildings.gpkg", 16, "#596270", "#1c2028")
    x, y = extent.center().x(), extent.center().y()
    add_effect(scenes.points([(x, y)]), "radar", preset="city_scan", range_m=600, mast_m=120)
    return render((x + 200, y - 800, 560), (x, y - 80, 0), time_s=2.2)


def _lakes(wind_m_s: float) -> tuple[Any, Any]:
    """Returns an eye and a target that look south along the Achensee."""
    scenes.open_karwendel()
    lakes = QgsVectorLayer(str(scenes.KARWENDEL.with_name("karwendel_lakes.gpkg")))
    add_effect(
        lakes, "water", preset="clear_lake", clarity_m=2.5, level_m=QgsProperty.fromField("level_m")
    )
    set_wind(speed_m_s=wind_m_s)
    across = QgsGeometry.fromWkt(scenes.box(703_000, 5_262_170, 707_000, 5_262_270))
    x = lakes.getFeature(4).geometry().intersection(across).centroid().asPoint().x()
    return (x, 5_262_220, 1000), (x - 350, 5_258_220, 1000)


def water_lake() -> QImage:
    return render(*_lakes(wind_m_s=1.5))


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
    sea = scenes.memory_layer("Polygon", _CRS, [scenes.box(x - 600, y - 600, x + 60, y + 600)])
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
        scenes.memory_layer("LineString", _CRS, [line.asWkt()]),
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
    _buildings(path.with_name("alexandria_buildings.geojson"), 10, "#a9a39a", "#55504b")
    heights, transform = scenes.read_dem(path)
    lowest = np.unravel_index(np.nanargmin(heights[150:]), heights[150:].shape)
    source = scenes.points(
        scenes.centres(transform, [np.add(lowest, (150, 0))]), terrain.crs().authid()
    )
    add_effect(source, "flood", level_m=13.05)
    set_wind(2.5)
    x, y = terrain.extent().center().x(), terrain.extent().center().y()
    return render((x + 20, y - 235, 75), (x - 25, y - 60, 8))


def _cell(x: float, y: float, radius_m: float, **looks: Any) -> None:
    area = QgsGeometry.fromPointXY(QgsPointXY(x, y)).buffer(radius_m, 12)
    add_effect(scenes.memory_layer("Polygon", _CRS, [area.asWkt()]), "weather", **looks)


def _weather(view: tuple[Any, Any] | None = None, **looks: Any) -> QImage:
    over_the_lake = _lakes(wind_m_s=5)
    set_sky()
    _cell(704_600, 5_260_200, 5200, **looks)
    return render(*(view or over_the_lake), time_s=3)


def _thunderstorm(eye: tuple[float, float, float], up_m: float, at: tuple[float, float]) -> QImage:
    """Adds a storm cell in the foothills, with a strike at the time 0."""
    scenes.open_karwendel()
    set_sky()
    x, y = 686_000, 5_286_000
    strike = scenes.memory_layer("Point", _CRS, [f"Point({x + at[0]} {y + at[1]})"])
    _cell(x, y, 7500, preset="thunderstorm", cloud_base_m=1700, strikes=strike, flashes_per_min=120)
    return render((x + eye[0], y + eye[1], eye[2]), (x, y, up_m), time_s=0.6)


def weather_radar() -> QImage:
    scenes.open_bonn()
    set_sky(visibility_m=400_000)
    composite = QgsRasterLayer(str(scenes.DATA / "radar" / "dwd_rx_2014-08-10T2050_dbz.tif"))
    add_effect(composite, "weather", cloud_base_m=2200, flashes_per_min=4)
    return render((428_000, 5_500_000, 1500), (446_000, 5_516_000, 2800))


def wind_streaks() -> QImage:
    scenes.open_karwendel()
    set_sky()
    forecast = QgsRasterLayer(str(scenes.DATA / "weather" / "gfs_wind10m_2014-01-31T03.tif"))
    add_effect(forecast, "wind", fastest_m_s=2.5)
    return render((700_000, 5_246_000, 6000), (690_000, 5_256_000, 1500), time_s=1)


def fire_building() -> QImage:
    scenes.new_project()
    path = scenes.DATA / "city" / "alexandria_dtm.tif"
    add_terrain(QgsProject.instance(), path, ((8, "#6b7a58"), (16, "#8d8f78")), relief=1)
    houses = _buildings(path.with_name("alexandria_buildings.geojson"), 10, "#8f867c", "#403b37")
    set_sky()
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
    add_effect(roof, "fire", preset="building", flame_m=6, height_m=10)
    x, y = house.centroid().asPoint()
    return render((x + 12, y - 62, 38), (x + 6, y, 31), time_s=5)


def _wildfire(**looks: Any) -> tuple[Any, Any]:
    """Adds a fire that has climbed for four hours. Returns an eye and a target."""
    dem = scenes.open_karwendel()
    set_sky()
    set_wind(3, 290)
    x, y = 688_500, 5_235_500
    inputs = {"INPUT": scenes.points([(x, y)]), "DEM": dem, "RATE": 2.5, "DURATION": 260}
    arrivals = processing.run("effects3d:firespread", {**inputs, "OUTPUT": "TEMPORARY_OUTPUT"})
    add_effect(
        QgsRasterLayer(arrivals["OUTPUT"], "Karwendel"),
        "fire",
        preset="forest",
        flame_m=11,
        **looks,
    )
    return (x - 750, y + 250, 1400), (x + 350, y - 450, 1130)


def fire_front() -> QImage:
    return render(*_wildfire(), time_s=5)


def _plain(color: str) -> tuple[float, float]:
    scenes.new_project()
    x, y = 500_000, 5_500_000
    scenes.plain(QgsRectangle(x, y, x, y).buffered(9000), _CRS, color)
    set_sky()
    return x, y


def fire_winds() -> QImage:
    x, y = _plain("#6f8550")
    for east, wind_m_s in ((-520, 2), (-130, 5), (230, 12)):
        looks = {"flame_m": 12, "spot_m": 16, "heat_mw": 11.4, "smoke_m": 520, "smoke_pct": 150}
        add_effect(scenes.points([(x + east, y)]), "fire").set_parameters(
            None, units=None, wind_speed_m_s=wind_m_s, **looks
        )
    return render((x + 90, y - 860, 60), (x + 90, y, 170), time_s=5)


def particle_presets() -> QImage:
    x, y = _plain("#4f5f42")
    set_wind(2, 270)
    places = {"campfire": (-1, -30), "flame": (-14, -8), "fountain": (8, -12), "steam": (22, 10)}
    places.update(chimney=(-48, 50), explosion=(-8, 70), dust=(42, 60))
    for preset, (east, north) in places.items():
        add_effect(scenes.points([(x + east, y + north)]), "particles", preset=preset)
    return render((x, y - 44, 4), (x, y, 8), time_s=7.1)


def camera_aachen() -> QImage:
    buildings, field = scenes.open_aachen(), QgsProperty.fromField
    cameras = QgsVectorLayer(str(scenes.DATA / "city" / "aachen_cameras.geojson"))
    tags = {"heading_deg": "camera:direction", "kind": "camera:type", "height_m": "height"}
    fields: dict[str, Any] = {name: field(tag) for name, tag in tags.items()}
    add_effect(cameras, "camera", buildings=buildings, **fields)
    x, y = 294_895, 5_629_092
    return render((x + 25, y - 100, 125), (x, y - 3, 0), time_s=2)


def model_delft() -> QImage:
    scenes.new_project()
    delft = scenes.city_json(scenes.DATA / "city" / "delft.city.json", "EPSG:7415")
    scenes.plain(delft.extent().buffered(2000), "EPSG:28992", "#0b1522")
    add_effect(delft, "model", preset="blueprint", height_m=1)
    x, y = delft.extent().center()
    return render((x + 55, y - 150, 70), (x + 52, y - 35, 0))


def model_looks() -> QImage:
    x, y = _plain("#46525a")
    fox = str(scenes.DATA / "models" / "Fox.glb")
    for east, look in ((-4.8, "textured"), (-1.6, "wired"), (1.6, "wireframe"), (4.8, "hologram")):
        add_effect(
            scenes.points([(x + east, y)]),
            "model",
            file=fox,
            size_m=3.6,
            heading_deg=215 + 5 * east,
            look=look,
        )
    return render((x, y - 9.5, 4.2), (x, y, 1), time_s=2)


def shader_sweep() -> QImage:
    scenes.open_karwendel()
    set_sky()
    x, y = 692_000, 5_252_000
    area = QgsGeometry.fromPointXY(QgsPointXY(x, y)).buffer(6000, 24)
    source = scenes.memory_layer("Polygon", _CRS, [area.asWkt()])
    add_effect(source, "shader", values={"contour_m": 150, "beam_color": "#ffb02e"}, edge_m=300)
    return render((x, y - 12_000, 8000), (x, y - 800, 1500), time_s=2.4)


def animation(path: Path) -> None:
    """Films the README's animation."""
    eye, target = ("; ".join(map(str, at)) for at in _wildfire(time="2026-08-01T12:00:00"))
    inputs = {"EYE": eye, "TARGET": target, "WIDTH": 560, "HEIGHT": 316, "DURATION": 3, "FPS": 10}
    inputs.update(START="2026-08-01T13:00:00", END="2026-08-01T16:00:00", CLOCK=True, LEGEND=True)
    processing.run("effects3d:rendervideo", {**inputs, "OUTPUT": str(path)})


PICTURES: dict[str, Callable[[], QImage]] = {
    **{
        draw.__name__: draw
        for draw in (
            *(demo, radar_dome, radar_network, radar_city),
            *(water_lake, water_shore, water_river, flood_town, weather_radar, wind_streaks),
            *(fire_building, fire_front, fire_winds, particle_presets),
            *(camera_aachen, model_delft, model_looks, shader_sweep),
        )
    },
    "storm_outside": lambda: _thunderstorm((-23_000, 5000, 1500), 4600, (-4000, 500)),
    "storm_inside": lambda: _thunderstorm((-6600, 2000, 800), 2900, (-4100, 1000)),
    "weather_cloud": lambda: _weather(preset="fair", area="scene", cloud_base_m=1900),
    "weather_snow": lambda: _weather(preset="snowfall", visibility_m=9000, snowed_h=2),
    "weather_blizzard": lambda: _weather(preset="blizzard", visibility_m=1800),
    "weather_fog": lambda: _weather(
        ((707_500, 5_266_500, 3600), (704_500, 5_260_000, 1000)), preset="valley_fog"
    ),
}
