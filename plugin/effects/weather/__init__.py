"""The weather effect: rain, snow, fog, cloud and lightning."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from qgis.core import Qgis, QgsProperty, QgsRasterLayer

from ...core.effect import TIME_SECTION, Effect
from ...core.parameters import Color, Field, LayerLink, Number, Switch
from ...core.time_spans import Span, joined_spans
from ...lazy import lazy
from ...messages import tr
from ...sources.metar_tables import weather_fields
from ..shared.area import AREA, covers_scene
from ..shared.stations import RADIUS, REPORT_TIME, STATION_WIND, report_span, station_reach_m
from .palettes import RATE_CLASSES
from .raster_parameters import RASTER_PARAMETERS
from .reports import CloudBase, Cover, PresentWeather, Rate, Visibility
from .stages import EYE_WEATHER


def _legend(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    if isinstance(values["source"], QgsRasterLayer):
        *lighter, (_, heaviest) = RATE_CLASSES
        rows = [(color, f"≤ {limit:g} mm/h") for limit, color in lighter]
        return [*rows, (heaviest, f"> {lighter[-1][0]:g} mm/h")]
    texts = {
        "rain_mm_h": tr("Rain {rain_mm_h}"),
        "snow_mm_h": tr("Snow {snow_mm_h}"),
        "visibility_m": tr("Visibility {visibility_m}"),
        "cloud_cover_pct": tr("Cloud cover {cloud_cover_pct}"),
    }
    if values["present_weather"] != "":
        del texts["rain_mm_h"], texts["snow_mm_h"]
    rows = [("color", text) for name, text in texts.items() if values[name] not in (0, None)]
    # The fields of a table of reports would make a long and unreadable legend.
    is_reported = isinstance(values["present_weather"], QgsProperty)
    return [("color", tr("Weather as reported"))] if is_reported else rows


def _time_span(values: Mapping[str, Any]) -> Span:
    from .lightning import strike_span

    return joined_spans([report_span(values), strike_span(values)])


_FIND_IN_RASTER = lazy(f"{__name__}.rain_bands", "findings")

# fmt: off
WEATHER = Effect(
    name="weather",
    title=tr("Weather"),
    icon=Path(__file__).with_name("icon.svg"),
    manual_page="weather.md",
    geometries=(Qgis.GeometryType.Polygon, Qgis.GeometryType.Point),
    sections={
        tr("Rain and snow"): (
            Rate("rain_mm_h", tr("Rain"),
                 tr("The rain rate. It sets the drops' number, size and speed."),
                 10.0, 0, 500, "mm/h"),
            Rate("snow_mm_h", tr("Snow"), tr("The snowfall rate, as melted water."),
                 0.0, 0, 100, "mm/h"),
            Number("snow_pct", tr("Share of snow"),
                   tr("How much of the two rates together falls as snow."),
                   None, 0, 100, "%", automatic=tr("From the two rates")),
            Number("freezing_level_m", tr("Freezing level"),
                   tr("All falls as snow above this height in the terrain's datum, and melts "
                      "in the 300 m below."),
                   None, -500, 9000, "m", automatic=tr("Not set")),
            PresentWeather("present_weather", tr("METAR weather"),
                           tr("Codes such as -RA or +TSRA. They replace the rates of rain, snow "
                              "and lightning."), ""),
            *STATION_WIND,
            Number("gust_period_s", tr("Gust period"), tr("The time from one gust to the next."),
                   8.0, 0.5, 600, "s"),
        ),
        tr("Snowflakes"): (
            Number("near_flakes_pct", tr("Near flakes"),
                   tr("How many of the flakes within about 25 m are drawn."), 100.0, 0, 100, "%"),
            Number("far_flakes_pct", tr("Far flakes"),
                   tr("How many of the flakes beyond those are drawn."), 100.0, 0, 100, "%"),
            Number("swirl_pct", tr("Swirl"),
                   tr("How far eddies carry the flakes. At 0, they fall in straight lines."),
                   100.0, 0, 1000, "%"),
            Number("updraught_m_s", tr("Updraught"),
                   tr("Rising air. Flakes fall at 1 m/s, so more than that lifts them."),
                   0.0, -20, 20, "m/s"),
        ),
        tr("Fog and cloud"): (
            Visibility("visibility_m", tr("Visibility"),
                       tr("The distance at which contrast falls to 5%. Set it for fog. "
                          "Stations report 0 for anything under 50 m, so 0 is drawn as 25 m."),
                       None, 0, 1_000_000, "m", automatic=tr("From rain and snow")),
            Number("top_m", tr("Fog top"),
                   tr("The top of fog, rain and snow, above a polygon's lowest ground or the "
                      "ground at a station. If it is not set, they reach up to the cloud base."),
                   None, 1, 20_000, "m", automatic=tr("Up to the cloud")),
            CloudBase("cloud_base_m", tr("Cloud base"),
                      tr("Above a polygon's lowest ground or the ground at a station. If it is not "
                         "set, it lies on the fog top. With neither set, both are 900 m above the "
                         "highest ground."),
                      None, 0, 20_000, "m", automatic=tr("900 m or fog top")),
            Number("cloud_m", tr("Cloud thickness"), tr("From its base to its top; 0 for none."),
                   None, 0, 15_000, "m", automatic=tr("To suit the weather")),
            Cover("cloud_cover_pct", tr("Cloud cover"),
                  tr("The share of the sky. A field may hold FEW, SCT, BKN or OVC."),
                  None, 0, 100, "%", automatic=tr("Full, if there is cloud")),
            Color("color", tr("Colour"), tr("The colour of sunlit fog and cloud."), "#e9eef5"),
        ),
        tr("Snow cover"): (
            Number("snowed_h", tr("Snowing for"), tr("How long it has snowed when effects start."),
                   1.0, 0, 1000, "h"),
            Number("snow_time_lapse", tr("Time lapse"),
                   tr("How many times faster than in life the cover builds up."),
                   60.0, 0, 100_000),
            Number("snow_line_m", tr("Snow line"),
                   tr("Snow lies above this height in the terrain's datum."),
                   None, -500, 9000, "m", automatic=tr("The freezing level")),
        ),
        tr("Lightning"): (
            Switch("lightning", tr("Lightning"),
                   tr("Off, nothing flashes. No preset turns it back on."), True),
            Rate("flashes_per_min", tr("Flashes"), tr("For each feature."), 0.0, 0, 120, "/min"),
            LayerLink("strikes", tr("Strikes"),
                      tr("Points at which it strikes, at their own times if they have any."),
                      None, Qgis.GeometryType.Point, timed=True),
            Field("strike_time", tr("Time field"),
                  tr("It is found by itself, unless the strikes have several."), "", "strikes",
                  lazy(f"{__name__}.lightning", "strike_findings")),
        ),
        tr("Extent"): (
            AREA,
            Number("edge_m", tr("Soft edge"),
                   tr("The width over which the weather fades out, or into a neighbour's."),
                   600.0, 0, 50_000, "m"),
            RADIUS,
            *(replace(each, finder=_FIND_IN_RASTER) for each in RASTER_PARAMETERS),
        ),
        TIME_SECTION: (REPORT_TIME,),
    },
    passes=lazy(f"{__name__}.passes", "weather_passes"),
    stages=(EYE_WEATHER,),
    legend=_legend,
    presets={
        "drizzle": (tr("Drizzle"), {"rain_mm_h": 0.8, "visibility_m": 5000}),
        "showers": (tr("Showers"), {"cloud_cover_pct": 45, "visibility_m": 40_000}),
        "downpour": (tr("Downpour"), {"rain_mm_h": 50, "cloud_m": 2200}),
        "thunderstorm": (tr("Thunderstorm"),
                         {"rain_mm_h": 25, "flashes_per_min": 14, "wind_gust_m_s": 8}),
        "snowfall": (tr("Snowfall"), {"rain_mm_h": 0, "snow_mm_h": 1.5}),
        "blizzard": (tr("Blizzard"),
                     {"rain_mm_h": 0, "snow_mm_h": 6, "visibility_m": 12_000,
                      "wind_speed_m_s": 16, "wind_gust_m_s": 8, "gust_period_s": 5,
                      "swirl_pct": 150}),
        "sleet": (tr("Sleet"), {"rain_mm_h": 3, "snow_mm_h": 1}),
        "valley_fog": (tr("Valley fog"), {"rain_mm_h": 0, "visibility_m": 250, "top_m": 250}),
        "overcast": (tr("Overcast"), {"rain_mm_h": 0, "cloud_cover_pct": 100}),
        "fair": (tr("Fair-weather cloud"), {"rain_mm_h": 0, "cloud_cover_pct": 35}),
    },
    reach_m=station_reach_m,
    layer_wide=("lightning", "strikes", "strike_time", "area",
                *(each.name for each in RASTER_PARAMETERS)),
    measured=tuple(parameter.name for parameter in STATION_WIND),
    find_fields=weather_fields,
    time_span=_time_span,
    blends=True,
    takes_rasters=True,
    main_parameters=("rain_mm_h", "snow_mm_h", "visibility_m", "cloud_cover_pct",
                     "flashes_per_min"),
    starting_values=lazy(f"{__name__}.start", "starting_values"),
    framing=lazy(f"{__name__}.start", "framing"),
    color_parameter="color",
    covers_scene=covers_scene,
    sourceless_preset="showers",
    sourceless_values={"area": "scene"},
)
# fmt: on
