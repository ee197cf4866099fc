"""The gallery's scenes of weather and wind."""

from __future__ import annotations

from typing import Any, Callable

from harness import scenes
from qgis.core import (
    QgsGeometry,
    QgsPointXY,
    QgsRasterLayer,
    QgsRectangle,
)
from qgis.PyQt.QtGui import QImage

from documentation.gallery.stages import open_lakes
from effects3d import add_effect, render, set_sky, set_sun


def _cell(x: float, y: float, radius_m: float, **looks: Any) -> None:
    area = QgsGeometry.fromPointXY(QgsPointXY(x, y)).buffer(radius_m, 12)
    add_effect(
        scenes.memory_layer("Polygon", scenes.KARWENDEL_CRS, [area.asWkt()]), "weather", **looks
    )


def _over_the_lake(preset: str, view: tuple[Any, Any] | None = None, **looks: Any) -> QImage:
    along_the_lake = open_lakes(wind_m_s=5)
    add_effect(None, "weather", preset=preset, **looks)
    return render(*(view or along_the_lake), time_s=3)


def _thunderstorm(eye: tuple[float, float, float], up_m: float, sun_deg: float) -> QImage:
    """Adds a storm cell in the foothills, with a strike at the time 0."""
    scenes.open_karwendel()
    set_sun(azimuth_deg=245, elevation_deg=sun_deg)
    x, y = 686_000, 5_286_000
    strike = scenes.points([(x - 3000, y - 1000)])
    _cell(x, y, 6500, preset="thunderstorm", strikes=strike, flashes_per_min=120)
    return render((x + eye[0], y + eye[1], eye[2]), (x + 1500, y, up_m), time_s=0.6)


def weather_fog() -> QImage:
    open_lakes(wind_m_s=5)
    set_sun(azimuth_deg=110, elevation_deg=16)
    _cell(704_600, 5_260_200, 5200, preset="valley_fog")
    return render((707_500, 5_266_500, 3600), (704_500, 5_260_000, 1000), time_s=3)


def weather_rain() -> QImage:
    """Looks over a square in Aachen from a person's height."""
    buildings = scenes.open_aachen()
    middle = buildings.extent().center()
    around = QgsRectangle(middle, middle).buffered(150)
    blocks = QgsGeometry.unaryUnion([each.geometry() for each in buildings.getFeatures(around)])
    square = QgsGeometry.fromRect(around).difference(blocks).poleOfInaccessibility(1)[0].asPoint()
    add_effect(None, "weather", preset="downpour")
    return render((square.x(), square.y() - 8, 1.7), (square.x(), square.y() + 10, 0), time_s=3)


def weather_radar() -> QImage:
    scenes.open_bonn()
    set_sky(visibility_m=400_000)
    composite = QgsRasterLayer(str(scenes.DATA / "radar" / "dwd_rx_2014-08-10T2050_dbz.tif"))
    add_effect(composite, "weather", cloud_base_m=2200, flashes_per_min=4)
    return render((428_000, 5_500_000, 1500), (446_000, 5_516_000, 2800))


def wind_streaks() -> QImage:
    scenes.open_karwendel()
    forecast = QgsRasterLayer(str(scenes.DATA / "weather" / "gfs_wind10m_2014-01-31T03.tif"))
    add_effect(forecast, "wind", fastest_m_s=2.5)
    return render((700_000, 5_246_000, 6000), (690_000, 5_256_000, 1500), time_s=1)


PICTURES: dict[str, Callable[[], QImage]] = {
    "weather_radar": weather_radar,
    "wind_streaks": wind_streaks,
    "storm_outside": lambda: _thunderstorm((-2000, -25_000, 3000), 5400, 14),
    "storm_inside": lambda: _thunderstorm((-9500, 1000, 900), 3300, 30),
    "storm_night": lambda: _thunderstorm((-13_000, 1000, 1200), 3600, -20),
    "weather_cloud": lambda: _over_the_lake("fair", cloud_base_m=1900),
    "weather_snow": lambda: _over_the_lake("snowfall", visibility_m=20_000, snowed_h=2),
    "weather_blizzard": lambda: _over_the_lake("blizzard"),
    "weather_rain": weather_rain,
    "weather_fog": weather_fog,
}
