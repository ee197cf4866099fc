"""Turns the weather's parameters into the physical quantities that its shaders read."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...arrays import Array
from ...core.footprints import Footprints
from ...core.parts import Parts
from ...environment.wind import gustiness, wind_vectors
from ...geo.frames import mean_scale
from ...physics import precipitation
from .areas import WeatherArea
from .echoes import CLOUD_EDGE_M
from .reports import implied_visibility_m, reported_rates

ABOVE_HIGHEST_GROUND_M = 900.0
CLOUD_M, THUNDERCLOUD_M = 900.0, 7000.0
_TOWER_FROM_M = 4500.0  # A thicker cloud has a tower and an anvil, with or without lightning.
_STORM_RADIUS = 0.9  # A storm's greatest radius is this share of its height.
_ROOM_FOR_CELLS = 2.2  # A feature that is so many storm radii wide has several storms.
_LAYOUT_SCALES = 56  # The layout of clouds repeats after about this many times their scale.
_CAPPED_FROM = 0.9  # Haze that reaches this share of the cloud's base has no top of its own.
# At these rates, every drop and every flake is drawn.
_FULL_RAIN_MM_H, _FULL_SNOW_MM_H = 50.0, 3.0
_LEAST_VISIBILITY_M = 25.0  # A reported visibility of 0 is drawn as this.
_NEVER_M = 1e6
_NONE_IF_BLANK = ("rain_mm_h", "snow_mm_h", "flashes_per_min", "wind_speed_m_s", "wind_gust_m_s")


def with_reports(parts: Parts) -> Parts:
    """Returns the parts with rates taken from their weather codes. A blank means dry or calm."""
    parts = parts.with_values(
        **{name: np.where(parts.blanks(name), 0, parts[name]) for name in _NONE_IF_BLANK}
    )
    # A wind with no direction, such as a variable one, carries nothing along.
    parts = parts.with_values(
        wind_speed_m_s=np.where(parts.blanks("wind_from_deg"), 0, parts["wind_speed_m_s"])
    )
    is_blank = parts.blanks("present_weather")
    if not is_blank.any() and not any(parts["present_weather"]):
        return parts
    reports = np.where(is_blank, "", parts["present_weather"])
    rain, snow, flashes = np.array([reported_rates(each) for each in reports]).T
    implied_m = np.array([implied_visibility_m(each) for each in reports])
    return parts.with_values(
        rain_mm_h=rain,
        snow_mm_h=snow,
        flashes_per_min=flashes,
        visibility_m=_given_or(parts["visibility_m"], implied_m),
    )


def _given_or(values: Array, automatic: Array | float) -> Array:
    return np.where(np.isnan(values), automatic, values)


def state_columns(
    footprints: Footprints, areas: Sequence[WeatherArea], from_raster: bool
) -> dict[str, Array]:
    """Returns the feature table's columns for clouds, fog and precipitation.

    All heights but heights_m are measured from each area's lowest ground.
    """
    parts = footprints.parts
    lowest_m, highest_m, datum_m, widest_m = np.array(
        [(area.lowest_m, area.highest_m, area.datum_m, area.widest_m) for area in areas]
    ).T
    falling_mm_h = parts["rain_mm_h"] + parts["snow_mm_h"]
    falls = falling_mm_h > 0

    top_m, base_m = (parts[name] + datum_m - lowest_m for name in ("top_m", "cloud_base_m"))
    clearance_m = np.where(np.isnan(top_m) & np.isnan(base_m), ABOVE_HIGHEST_GROUND_M, 0)
    top_m = _given_or(top_m, _given_or(base_m, highest_m - lowest_m + clearance_m))
    thunders = parts["flashes_per_min"] > 0
    has_cloud = falls | thunders | (parts["cloud_m"] > 0) | np.isfinite(base_m)
    cover = _given_or(parts["cloud_cover_pct"] / 100, has_cloud.astype(float))
    usual_m = np.where(thunders, THUNDERCLOUD_M, CLOUD_M)
    if from_raster:
        usual_m = np.interp(falling_mm_h, (1, 50), (2500, THUNDERCLOUD_M))
    usual_m = np.minimum(usual_m, np.where(thunders, 1.4, 1) * widest_m)
    cloud_m = np.where(cover > 0, _given_or(parts["cloud_m"], usual_m), 0)
    base_m = _given_or(base_m, top_m)
    cloud_edge_m = np.minimum(np.minimum(1.5 * cloud_m, 4000) + 0.01, 0.7 * widest_m)
    cloud_scale_m = np.minimum(cloud_m, cloud_edge_m) + 0.01
    is_storm = (thunders & np.isnan(parts["cloud_m"])) | (cloud_m >= _TOWER_FROM_M)
    storm_m = np.where(is_storm, _STORM_RADIUS * cloud_m, 0)
    has_cells = widest_m > _ROOM_FOR_CELLS * storm_m
    storm_m = np.where(has_cells | ~is_storm, storm_m, widest_m)
    if from_raster:  # Most of a raster's cloud is far lower than its tallest part.
        cloud_edge_m, cloud_scale_m = np.full(1, CLOUD_EDGE_M), cloud_scale_m * 0.6
        storm_m = np.zeros(1)
    layout_m = np.where(
        cloud_m > 0, _LAYOUT_SCALES * cloud_scale_m, np.clip(24 * widest_m, 400, 64_000)
    )
    metres_per_unit = mean_scale(footprints.to_metres)

    return {
        "heights_m": np.stack([lowest_m, lowest_m + np.maximum(top_m, (base_m + cloud_m))], axis=1),
        "top_m": np.maximum(top_m, 1),
        "base_m": base_m,
        "clearance_m": clearance_m,
        "capped": ((cloud_m > 0) & (top_m > _CAPPED_FROM * base_m)).astype(float),
        "cloud_m": cloud_m,
        "storm_m": storm_m,
        "has_cells": has_cells.astype(float),
        "cover": np.where(cloud_m > 0, cover, 0),
        "cloud_edge_m": cloud_edge_m,
        "cloud_scale_m": cloud_scale_m,
        "edge_m": np.clip(parts["edge_m"], 0.01, 0.5 * widest_m),
        # With a power of two, neighbours share their layout, and float32 holds its origin.
        "tiles_per_unit": 2 ** -np.round(np.log2(layout_m / metres_per_unit)),
        "wind_m_s": wind_vectors(parts),
        "gustiness": gustiness(parts),
        "color": parts["color"],
        **_precipitation_columns(parts, lowest_m),
    }


def _precipitation_columns(parts: Parts, lowest_m: Array) -> dict[str, Array]:
    """Returns the columns for rain and snow. Pairs are for below and above the freezing level."""
    total = (parts["rain_mm_h"] + parts["snow_mm_h"])[:, None]
    ratio = _given_or(parts["snow_pct"] / 100, parts["snow_mm_h"] / np.maximum(total[:, 0], 1e-9))
    freezing_m = parts["freezing_level_m"]
    frozen = np.where(np.isfinite(freezing_m)[:, None], (0, 1), ratio[:, None])
    rain, snow = total * (1 - frozen), total * frozen
    visibility_m = parts["visibility_m"][:, None]
    visibility_m = np.where(visibility_m == 0, _LEAST_VISIBILITY_M, visibility_m)
    drop_mm = precipitation.drop_diameter_mm(rain[:, 0])
    cm_per_h = snow[:, 1] * precipitation.SNOW_CM_PER_MM * frozen[:, 1] ** 2  # Rain melts snow.
    return {
        "extinction": _given_or(
            precipitation.fog_extinction_per_m(visibility_m),
            precipitation.precipitation_extinction_per_m(rain, snow),
        ),
        # A stated visibility holds everywhere. Otherwise rain and snow come in curtains.
        "patchiness": np.isnan(visibility_m).astype(float),
        "freezing_m": _given_or(freezing_m - lowest_m, _NEVER_M),
        "drop_mm": drop_mm,
        "drop_m_s": precipitation.fall_speed_m_s(drop_mm),
        "rain_share": np.sqrt(rain / _FULL_RAIN_MM_H),
        "snow_share": np.sqrt(snow / _FULL_SNOW_MM_H),
        # The pair is the depth at the time 0, and what each second adds.
        "snow_cm": np.stack([parts["snowed_h"], parts["snow_time_lapse"] / 3600], axis=1)
        * cm_per_h[:, None],
        "snow_line_m": _given_or(_given_or(parts["snow_line_m"], freezing_m) - lowest_m, -_NEVER_M),
    }


def motion_columns(parts: Parts) -> dict[str, Array]:
    """Returns the further columns that drops and flakes read."""
    return {
        "gust_period_s": parts["gust_period_s"],
        "flake_layers": np.stack([parts["near_flakes_pct"], parts["far_flakes_pct"]], axis=1) / 100,
        "swirl": parts["swirl_pct"] / 100,
        "updraught_m_s": parts["updraught_m_s"],
    }
