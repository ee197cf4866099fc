"""Finds the fields that hold a track's name, times, heights and headings."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .fields import field_named
from .tables import Table
from .time_fields import TimeFields, find_time_fields
from .times import is_time

# The first that a table has is taken.
_NAME_FIELDS = (
    *("mmsi", "icao24", "icao", "hex", "track_id", "track_fid", "trajectory_id", "traj_id"),
    *("flight_id", "trip_id", "vehicle_id", "vessel_id", "device_id", "object_id", "callsign"),
    *("individual_local_identifier", "flight", "registration", "imo", "vehicle", "vessel", "ship"),
    *("aircraft", "glider", "drone", "device", "unit"),
)
_VAGUE_NAME_FIELDS = ("id", "name")  # These may just as well number the rows.
_TIME_FIELDS = ("timestamp", "basedatetime", "datetime", "time", "t", "seconds", "time_s")
_HEIGHT_FIELDS = [
    stem + unit
    for stem in (
        "geoaltitude",
        "alt_geom",
        "gps_alt",
        "altitude",
        "alt",
        "baroaltitude",
        "alt_baro",
    )
    for unit in ("", "_m", "_ft", "_feet")
]
_HEADING_FIELDS = ("heading", "true_heading", "heading_deg", "hdg")
_AVIATION_FIELDS = ("icao24", "icao", "hex", "callsign", "squawk", "flight")
_KINDS = {
    "ship": ("mmsi", "imo", "vessel", "vessel_id", "ship"),
    "glider": ("glider",),
    "aircraft": ("icao24", "squawk", "flight_id", "aircraft"),
    "vehicle": ("highway", "vehicle", "vehicle_id"),
}


@dataclass(frozen=True)
class TrackSettings:
    """Says how to read a layer as tracks. An empty text or None is worked out from the data."""

    name_field: str = ""  # Points that share its value are one track.
    time: str = ""  # This is a field or an expression. For a line, it gives the start.
    height: str = ""  # This is a field or an expression. Without it, the geometry's Z counts.
    height_unit: str = ""
    heights_above: str = "sea"  # It may also be "ground", or "none" to ignore the heights.
    lift_m: float = 0.0  # It is added to every height.
    heading: str = ""  # This is a field or an expression. Without it, the course counts.
    speed: str = ""  # This field or expression gives the speed along a line.
    speed_unit: str = ""
    speed_m_s: float | None = None  # It stands in where `speed` gives none.
    gap_s: float | None = None  # Fixes that are further apart in time are not joined.
    top_speed_m_s: float | None = None  # A fix that only a higher speed would reach is wild.
    curves: bool = True  # If so, a curve joins the fixes of points. Lines are never rounded.


def with_found_fields(settings: TrackSettings, sample: Table, has_z: bool) -> TrackSettings:
    """Fills in the fields that a table of points has under their usual names."""
    fields = sample.fields
    height = "" if has_z else field_named(fields, *_HEIGHT_FIELDS)
    return replace(
        settings,
        name_field=settings.name_field or name_field(sample),
        height=settings.height or height,
        heading=settings.heading or field_named(fields, *_HEADING_FIELDS),
    )


def name_field(sample: Table) -> str:
    """Returns the field that tells a table's tracks apart, or an empty text."""
    vague = field_named(sample.fields, *_VAGUE_NAME_FIELDS)
    values = [str(value) for value in sample.sample(sample.fields.index(vague))] if vague else []
    repeats = len(set(values)) < len(values)
    # With no times, each row is an object's latest position, and so each has its own name.
    is_name = repeats or not field_named(sample.fields, *_TIME_FIELDS)
    return field_named(sample.fields, *_NAME_FIELDS) or (vague if is_name else "")


def track_time_fields(sample: Table, chosen: str = "") -> TimeFields | None:
    """Returns the fields that give each fix's time. It may be in seconds from any start."""
    usual = chosen or field_named(sample.fields, *_TIME_FIELDS)
    values = sample.sample(sample.fields.index(usual)) if usual else []
    found = find_time_fields(sample, usual if chosen or any(map(is_time, values)) else "")
    return found or (TimeFields((sample.fields.index(usual),)) if usual else None)


def kind_of_objects(fields: list[str]) -> str:
    """Returns what a table's fields show it to be about, such as "ship", or an empty text."""
    return next((kind for kind, names in _KINDS.items() if field_named(fields, *names)), "")


def is_aviation(fields: list[str]) -> bool:
    """Returns whether a table has a field that a transponder's reports have."""
    return bool(field_named(fields, *_AVIATION_FIELDS))
