"""The gallery's scenes of weather and wind."""

from __future__ import annotations

from typing import Any, Callable

from harness import scenes
from qgis.core import (
    QgsGeometry,
    QgsPointXY,
    QgsRasterLayer,
)
from qgis.PyQt.QtGui import QImage

from documentation.gallery.stages import open_lakes
from effects3d import add_effect, render, set_sky


def _cell(x: float, y: float, radius_m: float, **looks: Any) -> None:
    area = QgsGeometry.fromPointXY(QgsPointXY(x, y)).buffer(radius_m, 12)
    add_effect(
        scenes.memory_layer("Polygon", scenes.KARWENDEL_CRS, [area.asWkt()]), "weather", **looks
    )


def _weather(view: tuple[Any, Any] | None = None, **looks: Any) -> QImage:
    over_the_lake = open_lakes(wind_m_s=5)
    set_sky()
    _cell(704_600, 5_260_200, 5200, **looks)
    return render(*(view or over_the_lake), time_s=3)


def _thunderstorm(eye: tuple[float, float, float], up_m: float, at: tuple[float, float]) -> QImage:
    """Adds a storm cell in the foothills, with a strike at the time 0."""
    scenes.open_karwendel()
    set_sky()
    x, y = 686_000, 5_286_000
    strike = scenes.memory_layer("Point", scenes.KARWENDEL_CRS, [f"Point({x + at[0]} {y + at[1]})"])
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


PICTURES: dict[str, Callable[[], QImage]] = {
    "weather_radar": weather_radar,
    "wind_streaks": wind_streaks,
    "storm_outside": lambda: _thunderstorm((-23_000, 5000, 1500), 4600, (-4000, 500)),
    "storm_inside": lambda: _thunderstorm((-6600, 2000, 800), 2900, (-4100, 1000)),
    "weather_cloud": lambda: _weather(preset="fair", area="scene", cloud_base_m=1900),
    "weather_snow": lambda: _weather(preset="snowfall", visibility_m=9000, snowed_h=2),
    "weather_blizzard": lambda: _weather(preset="blizzard", visibility_m=1800),
    "weather_fog": lambda: _weather(
        ((707_500, 5_266_500, 3600), (704_500, 5_260_000, 1000)), preset="valley_fog"
    ),
}
