"""Finds the fields of METAR tables from aviationweather.gov and Iowa State's ASOS archive."""

from __future__ import annotations

from qgis.core import QgsExpression, QgsProperty, QgsVectorLayer

from .fields import FoundValue, field_named

# The names come from aviationweather.gov's cache, its API, Iowa State and others, in that order.
_REPORT = ("raw_text", "rawOb", "metar")
_STATION = ("station_id", "icaoId", "station", "id")
_TIME = ("observation_time", "obsTime", "valid", "valid(UTC)", "reportTime")
_WEATHER = ("wx_string", "wxcodes", "wx", "presentwx")
_SPEED_KT = ("wind_speed_kt", "wspd", "sknt")
_DIRECTION = ("wind_dir_degrees", "wdir", "drct")
_GUST_KT = ("wind_gust_kt", "wgst", "gust")
_VISIBILITY_MI = ("visibility_statute_mi", "visib", "vsby")
# Names that only these tables use. Buoys, for one, also have a "wspd", but in m/s.
_METAR_ONLY_FIELDS = (
    *("wx_string", "visibility_statute_mi", "wind_speed_kt", "cloud_base_ft_agl"),
    *("rawOb", "icaoId", "metar", "wxcodes", "sknt", "vsby", "skyc1"),
)
_RATES = ("rain_mm_h", "snow_mm_h", "flashes_per_min")
_quoted = QgsExpression.quotedColumnRef


def wind_fields(layer: QgsVectorLayer) -> list[FoundValue]:
    """Returns the values that a METAR table gives the wind effect. Other tables give none."""
    fields = layer.fields().names()
    if not field_named(fields, *_METAR_ONLY_FIELDS):
        return []
    found = _from_field(fields, "wind_speed_m_s", _SPEED_KT, "kt")
    speed, direction = field_named(fields, *_SPEED_KT), field_named(fields, *_DIRECTION)
    if speed and direction:
        # North is written as 360. With any speed, 0 stands for a variable wind.
        is_variable = f"{_number(direction)} = 0 AND {_number(speed)} > 0"
        steady = QgsProperty.fromExpression(f"if({is_variable}, NULL, {_quoted(direction)})")
        found.append(FoundValue("wind_from_deg", steady))
    else:
        found += _from_field(fields, "wind_from_deg", _DIRECTION)
    station, time = field_named(fields, *_STATION), field_named(fields, *_TIME)
    if station and time and _has_repeats(layer, station):
        found.append(FoundValue("report_time", QgsProperty.fromField(time)))
    return found


def weather_fields(layer: QgsVectorLayer) -> list[FoundValue]:
    """Returns the values that a METAR table gives the weather effect. Other tables give none."""
    fields = layer.fields().names()
    if not field_named(fields, *_METAR_ONLY_FIELDS):
        return []
    found = [
        FoundValue("rain_mm_h", 0.0),
        *_from_field(fields, "present_weather", _WEATHER, conflicts=_RATES),
        *_from_field(fields, "visibility_m", _VISIBILITY_MI, "mi"),
        *wind_fields(layer),
    ]
    speed, gust = field_named(fields, *_SPEED_KT), field_named(fields, *_GUST_KT)
    if speed and gust:
        added = QgsProperty.fromExpression(f"max(try({_number(gust)} - {_number(speed)}), 0)")
        found.append(FoundValue("wind_gust_m_s", added, "kt", ("wind_speed_m_s",)))
    else:
        found += _from_field(fields, "wind_gust_m_s", (), conflicts=("wind_speed_m_s",))
    layers = _cloud_layers(fields)
    if layers:
        sky = QgsProperty.fromExpression("concat(" + ", ' ', ".join(layers) + ")")
        found.append(FoundValue("cloud_cover_pct", sky, "", ("cloud_base_m",)))
        found.append(FoundValue("cloud_base_m", sky, "ft", ("cloud_cover_pct",)))
    else:
        found += _from_field(fields, "cloud_cover_pct", (), conflicts=("cloud_base_m",))
        found += _from_field(fields, "cloud_base_m", (), conflicts=("cloud_cover_pct",))
    return found


def _from_field(
    fields: list[str],
    parameter: str,
    names: tuple[str, ...],
    unit: str = "",
    conflicts: tuple[str, ...] = (),
) -> list[FoundValue]:
    """Returns the field with one of these names, or else the whole report's field."""
    own, report = field_named(fields, *names), field_named(fields, *_REPORT)
    if own:
        return [FoundValue(parameter, QgsProperty.fromField(own), unit, conflicts)]
    return [FoundValue(parameter, QgsProperty.fromField(report), "", conflicts)] if report else []


def _cloud_layers(fields: list[str]) -> list[str]:
    """Returns expressions for each layer's cover and then its base in feet."""
    # Where a name repeats, QGIS numbers it from 1, and other programs from 2.
    pairs = [(f"sky_cover{n}", f"cloud_base_ft_agl{n}") for n in ("", 1, 2, 3, 4)]
    pairs += [(f"skyc{n}", f"skyl{n}") for n in (1, 2, 3, 4)]
    layers = []
    for cover_name, base_name in pairs:
        cover, base = field_named(fields, cover_name), field_named(fields, base_name)
        if cover:
            layers += [_quoted(name) for name in (cover, base) if name]
    vertical = field_named(fields, "vert_vis_ft")
    if layers and vertical:
        # Where fog hides the sky, the ceiling is the vertical visibility.
        vertical = _quoted(vertical)
        layers.append(f"if(regexp_match({vertical}, '[0-9]'), 'VV ' || {vertical}, '')")
    return layers


def _number(field: str) -> str:
    """Returns an expression that QGIS can compute with, even if the field has decimal commas."""
    return f"replace({_quoted(field)}, ',', '.')"


def _has_repeats(layer: QgsVectorLayer, field: str) -> bool:
    return bool(len(layer.uniqueValues(layer.fields().indexOf(field))) < layer.featureCount())
