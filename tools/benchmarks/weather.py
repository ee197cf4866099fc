"""The frame rate of each weather preset, and the time that real weather data takes to show."""

from __future__ import annotations

from typing import Any

from harness import scenes
from harness.driving import look, open_view
from qgis.core import QgsGeometry, QgsPointXY, QgsProperty, QgsRasterLayer

from benchmarks.view import Rows, orbiting_frame_rate, shown_rates
from effects3d.plugin.effects import EFFECTS

_X, _Y = 686_000, 5_286_000
_INSIDE = ((_X - 3000, _Y + 1000, 900), (_X, _Y, 1000))


def _disc(radius_m: float) -> Any:
    area = QgsGeometry.fromPointXY(QgsPointXY(_X, _Y)).buffer(radius_m, 12)
    return scenes.memory_layer("Polygon", scenes.KARWENDEL_CRS, [area.asWkt()])


def presets() -> Rows:
    """Measures each preset's frame rate from inside the weather, which fills the view."""
    canvas = open_view([scenes.open_karwendel()], *_INSIDE)
    yield {"name": "QGIS alone in that view", "orbiting_fps": orbiting_frame_rate(canvas, 3)}
    for preset in EFFECTS["weather"].presets:
        yield shown_rates(canvas, f"weather: {preset}", _disc(7500), "weather", preset=preset)
    for radius_km in (24, 75, 750):
        name = f"weather: downpour, {2 * radius_km} km wide"
        yield shown_rates(canvas, name, _disc(radius_km * 1000), "weather", preset="downpour")


def sources() -> Rows:
    canvas = open_view([scenes.open_bonn()], (408_000, 5_522_000, 2600), (446_000, 5_512_000, 3000))
    composite = QgsRasterLayer(str(scenes.DATA / "radar" / "dwd_rx_2014-08-10T2050_dbz.tif"))
    yield shown_rates(canvas, "the German radar composite", composite, "weather")
    field = QgsProperty.fromField
    yield shown_rates(
        canvas,
        "METAR stations as weather",
        scenes.table_points(scenes.DATA / "weather" / "metar_2022-10-23.csv"),
        "weather",
        present_weather=field("wx_string"),
        visibility_m=field("visibility_statute_mi"),
        cloud_cover_pct=field("sky_cover"),
        cloud_base_m=field("cloud_base_ft_agl"),
        units={"visibility_m": "mi", "cloud_base_m": "ft"},
    )
    look(canvas, (380_000, 5_560_000, 30_000), (380_000, 5_610_000, 0))
    forecast = QgsRasterLayer(str(scenes.DATA / "weather" / "gfs_wind10m_2014-01-31T03.tif"))
    yield shown_rates(canvas, "the global wind forecast", forecast, "wind")


GROUPS = {"weather-presets": presets, "weather-sources": sources}
