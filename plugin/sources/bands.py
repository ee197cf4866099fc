"""Reads what a raster file says about its bands, by GDAL, CF, GRIB or ODIM conventions."""

from __future__ import annotations

import enum
import functools
import html
import math
import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from osgeo import gdal
from qgis.PyQt.QtCore import QDate, QDateTime, Qt, QTime

from ..lazy import regex
from .grib import winds_follow_grid
from .raster_files import DEEPEST_NESTING, open_dataset
from .raster_units import TIME, Dimension, Unit, names_a_unit, read_unit


class Quantity(enum.Enum):
    """What a band measures."""

    UNKNOWN = enum.auto()
    OTHER = enum.auto()  # the file names it, and no effect has a use for it
    RAIN = enum.auto()  # a rate, an amount or a reflectivity
    U = enum.auto()
    V = enum.auto()
    SPEED = enum.auto()
    DIRECTION_FROM = enum.auto()
    DIRECTION_TO = enum.auto()
    ARRIVAL = enum.auto()
    DEPTH = enum.auto()


def _component(letter: str, compass: str, axis: str, zonal: str) -> str:
    """Returns a pattern for the names of one component of a wind or a current."""
    return (
        rf"^(wind |\d+ ?(m |metre )?)?{letter}(o?grd|wnd|wind|as|a|o| ?\d+m?)?\b"
        rf"(?!.*(stress|flux|shear|storm|gust))"
        rf"|^(grid |surface )?({compass}(ward)?|{axis}|{zonal}) "
        r"(wind|sea water velocity)\b(?! shear)"
    )


# Each pattern is tried on a name in lower case, with spaces for its underscores and hyphens.
_NAMES = {
    Quantity.U: _component("u", "east", "x", "zonal"),
    Quantity.V: _component("v", "north", "y", "meridional"),
    Quantity.DIRECTION_TO: r"\bto direction|direction to(ward|wards)?\b|^dirc$",
    Quantity.DIRECTION_FROM: r"^(wind ?)?(from )?dir(ection)?\b|^(wdir|wd|dd)(\d+m?)?\b",
    Quantity.SPEED: r"^(wind ?|sea water )?speed\b(?! of gust)"
    r"|^(wind|spc|wspd|ws|ff|si10|sfcwind)$",
    Quantity.RAIN: r"^(?!.*(probab|categor|type|flag|frozen|percent|mixing))"
    r".*(\brain|precip(?!itable)|reflectivity)"
    r"|^(dbz.*|t[hv]|rate|acrr|[tr]?prate|apcp\d*m?|ref[cd]|tp|pr)$",
    Quantity.ARRIVAL: r"arrival|^toa$",
    Quantity.DEPTH: r"^((max(imum)?|flood|water) )*depth\b",
}
_ODIM_UNITS = {"DBZ.*|T[HV]": "dBZ", "RATE": "mm/h", "ACRR": "mm"}
_GRID_COMPONENTS = regex(r"(grid_\w+|[xy])_(wind|sea_water_velocity)")
_ODIM_GROUP = regex(r"dataset\d+[/_](data|quality)\d+")
_SINCE = regex(
    r"(\w+) since (\d+)-(\d+)-(\d+)(?:[ T](\d+):(\d+)(?::(\d+)[.\d]*)?)? ?(?:([+-]\d\d?):?(\d\d)?)?"
)
_VRT_SOURCE = regex(r"<SourceFilename(.*?)>(.*?)</.*?<SourceBand>(\d+)<", re.DOTALL)
# A virtual raster's tiles are opened on the main thread to read their units, so they are limited.
_MOST_TILES, _MOST_REMOTE_TILES = 1000, 8
_REMOTE_SOURCE = regex(r"/vsi(?!zip|gzip|tar|mem)|://")


@dataclass(frozen=True)
class BandInfo:
    """What a file says about one band."""

    number: int
    name: str = ""
    quantity: Quantity = Quantity.UNKNOWN
    unit: str = ""  # as the file spells it
    level: str = ""  # such as "10-HTGL", 10 m above the ground
    time_s: float | None = None  # since 1970
    period_s: float | None = None  # over which an amount has built up
    epoch_s: float | None = None  # from which values that are times count
    along_grid: bool = False  # whether vectors follow the grid's axes, and not east and north
    # The rest is what GDAL, and therefore QGIS, does not apply.
    gain: float = 1.0
    offset: float = 0.0
    voids: tuple[float, ...] = ()  # as they are stored

    def unit_as(self, *dimensions: Dimension) -> tuple[str, Unit | None]:
        """Returns the band's unit as text, and its meaning if it has one of these dimensions.

        A band with no unit may end its name with one, as in "rain [mm/h]" but not "DEM 30 m".
        """
        named = re.search(r"[\[(]([^\d].*)[\])]$|(?<![\d] )(?<![^ ])([^\d ]\S*)$", self.name)
        text = self.unit or (named[1] or named[2] if named else "")
        unit = read_unit(text)
        return (text, unit) if unit and unit.dimension in dimensions else (self.unit, None)

    def series(self) -> Hashable:
        """Returns a key that is equal for bands that hold the same thing at different times."""
        # GRIB ends the name of an amount with its period, as in APCP03.
        return (self.name.rstrip("0123456789") if self.period_s else self.name, self.level)


_BandsByPath = dict[str, tuple[BandInfo, ...]]


class FileInfo(NamedTuple):
    """What a file says about its bands and its position."""

    bands: tuple[BandInfo, ...] = ()
    has_geotransform: bool = True
    in_degrees: bool = False  # whether its axes are longitude and latitude, though it has no CRS
    turn_deg: float = 0.0  # of the grid's rows, anticlockwise from the CRS's x axis


@functools.lru_cache(maxsize=64)
def file_info(source: str, version: Hashable) -> FileInfo:
    """Reads a raster's metadata. The version is only part of the cache's key."""
    dataset = open_dataset(source)
    if dataset is None:
        return FileInfo()
    placement = dataset.GetGeoTransform(can_return_null=True)
    return FileInfo(
        _bands(dataset, {}),
        placement not in (None, (0, 1, 0, 0, 0, 1)),
        any(re.fullmatch("degrees?_?(east|E)", text) for text in _axis_units(dataset)),
        math.degrees(math.atan(placement[4] / placement[1])) if placement and placement[1] else 0,
    )


def _axis_units(dataset: Any) -> list[str]:
    """Returns the units of the file's axes. Geolocation arrays do not count as axes."""
    tags = {} if dataset.GetMetadata("GEOLOCATION") else dataset.GetMetadata()
    return [value for key, value in tags.items() if key.endswith("#units")]


def _bands(dataset: Any, opened: _BandsByPath, depth: int = 0) -> tuple[BandInfo, ...]:
    """Describes a dataset's bands. `opened` gathers the bands of a virtual raster's tiles."""
    driver, file_tags = dataset.GetDriver().ShortName, _lowered(dataset.GetMetadata())
    along_grid = driver == "GRIB" and winds_follow_grid(dataset.GetDescription())
    found = []
    for number in range(1, dataset.RasterCount + 1):
        band = dataset.GetRasterBand(number)
        tags = _lowered(band.GetMetadata())
        info = _general(BandInfo(number, along_grid=along_grid), band, tags, file_tags)
        info = _grib(info, tags) if "grib_element" in tags else _netcdf(info, tags, file_tags)
        info = _odim(info, dataset, tags, file_tags)
        found.append(_from_tiles(info, dataset, opened, depth) if driver == "VRT" else info)
    return tuple(found)


def _lowered(tags: Mapping[str, str]) -> dict[str, str]:
    return {key.lower(): value.strip() for key, value in tags.items()}


def _number(text: str | None) -> float | None:
    """Returns the number that a text starts with, as in "3600 sec"."""
    found = re.match(r"[+-]?\d+\.?\d*(e[+-]?\d+)?", text or "", re.IGNORECASE)
    return float(found[0]) if found else None


def _quantity(*names: str, otherwise: Quantity = Quantity.UNKNOWN) -> Quantity:
    for name in names:
        words = re.sub(r"[_-]", " ", name.lower())
        for quantity, pattern in _NAMES.items():
            if re.search(pattern, words):
                return quantity
    return otherwise


def _since(text: str) -> tuple[str, float | None]:
    """Splits "hours since 2024-05-03 12:00" into the unit and that time in seconds since 1970."""
    found = _SINCE.match(text)
    if found is None:
        return text, None
    year, month, day, hour, minute, second, zone_h, zone_min = (
        int(part or 0) for part in found.groups()[1:]
    )
    moment = QDateTime(QDate(year, month, day), QTime(hour, minute, second), Qt.TimeSpec.UTC)
    zone_s = 3600 * zone_h + math.copysign(60 * zone_min, zone_h)
    return found[1], moment.toSecsSinceEpoch() - zone_s


def _general(
    info: BandInfo, band: Any, tags: Mapping[str, str], file_tags: Mapping[str, str]
) -> BandInfo:
    places = (tags, file_tags)
    units = (band.GetUnitType(), *(at.get(key, "") for at in places for key in ("units", "unit")))
    unit, epoch_s = _since(next(filter(names_a_unit, units), ""))
    name = band.GetDescription().strip()
    return replace(info, name=name, quantity=_quantity(name), unit=unit, epoch_s=epoch_s)


def _grib(info: BandInfo, tags: Mapping[str, str]) -> BandInfo:
    element, unit = tags["grib_element"], tags.get("grib_unit", "")
    valid_s, run_s, lead_s = (
        _number(tags.get(f"grib_{key}")) for key in ("valid_time", "ref_time", "forecast_seconds")
    )
    is_named = not element.lower().startswith(("unknown", "var"))
    return replace(
        info,
        name=element,
        quantity=_quantity(element, otherwise=Quantity.OTHER if is_named else Quantity.UNKNOWN),
        unit=unit.strip("[]") if names_a_unit(unit) else info.unit,
        level=tags.get("grib_short_name", ""),
        time_s=valid_s,
        # An amount is valid at the end of its period, and its lead time is the start.
        period_s=max((valid_s or 0) - (run_s or 0) - (lead_s or 0), 0) or None,
    )


def _netcdf(info: BandInfo, tags: Mapping[str, str], file_tags: Mapping[str, str]) -> BandInfo:
    standard = tags.get("standard_name", "")
    standard = standard if names_a_unit(standard) else ""
    names = [name for name in (tags.get("long_name"), tags.get("netcdf_varname")) if name]
    time_s, levels = None, []
    for key, value in tags.items():
        if key.startswith("netcdf_dim_"):
            axis_unit = file_tags.get(f"{key.removeprefix('netcdf_dim_')}#units", "")
            step, epoch_s = _since(axis_unit)
            unit, count = read_unit(step), _number(value)
            if epoch_s is not None and unit and unit.dimension == TIME and count is not None:
                time_s = epoch_s + count * unit.factor
            else:
                levels.append(f"{value}-{axis_unit}")
    missing = _number(tags.get("missing_value"))
    return replace(
        info,
        name=info.name or standard or next(iter(names), ""),
        quantity=_quantity(standard, otherwise=Quantity.OTHER)
        if standard
        else _quantity(*names, otherwise=info.quantity),
        level=" ".join(levels),
        time_s=time_s,
        along_grid=bool(_GRID_COMPONENTS.fullmatch(standard)),
        voids=() if missing is None else (missing,),
    )


def _odim(
    info: BandInfo, dataset: Any, tags: Mapping[str, str], file_tags: Mapping[str, str]
) -> BandInfo:
    """Adds what ODIM's attributes say. They are in the field's own group, or in one above it."""
    own = _ODIM_GROUP.search(" ".join([dataset.GetDescription().rpartition(":")[2], *tags]))
    groups = {found[0] for found in map(_ODIM_GROUP.match, file_tags) if found}
    group = own[0].replace("/", "_") if own else min(groups, default="dataset1_data1")
    prefixes = (f"{group}_what_", f"{group.partition('_')[0]}_what_", "what_", "")

    def attribute(name: str) -> str:
        found = (at.get(prefix + name) for at in (tags, file_tags) for prefix in prefixes)
        return next(filter(None, found), "")

    name = attribute("quantity")
    if not name or not attribute("gain"):
        return info
    unit = next((u for pattern, u in _ODIM_UNITS.items() if re.fullmatch(pattern, name)), "")
    start, end = (
        QDateTime.fromString(
            f"{attribute(f'{side}date')}{attribute(f'{side}time')}Z", "yyyyMMddhhmmsst"
        )
        for side in ("start", "end")
    )
    info = replace(
        info,
        name=name,
        quantity=_quantity(name, otherwise=Quantity.OTHER),
        unit=unit or info.unit,
        period_s=start.secsTo(end) or None,
    )
    band = dataset.GetRasterBand(info.number)
    is_float = gdal.GetDataTypeName(band.DataType).startswith("Float")
    # A copy in another format may hold decoded values under the original's attributes.
    is_decoded = (band.GetScale() or 1, band.GetOffset() or 0) != (1, 0) or (
        is_float and not dataset.GetDriver().ShortName.startswith("HDF5")
    )
    voids = (_number(attribute(key)) for key in ("nodata", "undetect"))
    return replace(
        info,
        gain=1.0 if is_decoded else _number(attribute("gain")) or 1.0,
        offset=0.0 if is_decoded else _number(attribute("offset")) or 0.0,
        voids=tuple(v for v in voids if v is not None and not (is_decoded and v == 0 and is_float)),
    )


def _from_tiles(info: BandInfo, vrt: Any, opened: _BandsByPath, depth: int) -> BandInfo:
    """Gives a band with no unit the unit and name of its tiles, which gdalbuildvrt drops."""
    entries = list((vrt.GetRasterBand(info.number).GetMetadata("vrt_sources") or {}).values())
    if info.unit or any("<ScaleRatio>" in entry or "<LUT>" in entry for entry in entries):
        return info
    tiles: list[BandInfo] = []
    is_remote = any(map(_REMOTE_SOURCE.search, [vrt.GetDescription(), *entries[:1]]))
    most = _MOST_REMOTE_TILES if is_remote else _MOST_TILES
    for entry in entries[:: math.ceil(len(entries) / most) or 1]:
        found = _VRT_SOURCE.search(entry)
        if found is None:
            continue
        path = html.unescape(found[2])
        if 'relativeToVRT="1"' in found[1]:
            folder = re.sub(r"[^/\\]*$", "", vrt.GetDescription())
            # A variable's source names its file in quotes, as in NETCDF:"wind.nc":u.
            before, quote, rest = path.partition('"') if '"' in path else ("", "", path)
            path = before + quote + folder + rest
        if path not in opened and len(opened) < _MOST_TILES and depth < DEEPEST_NESTING:
            tile = open_dataset(path)
            opened[path] = ()  # It counts as opened, in case it refers to itself.
            opened[path] = () if tile is None else _bands(tile, opened, depth + 1)
        tiles += opened.get(path, ())[int(found[3]) - 1 : int(found[3])]
    if not tiles:
        return info
    # Tiles in different units leave a unit that nothing can read, and that a message then names.
    units = {read_unit(tile.unit) or tile.unit: tile.unit for tile in tiles if tile.unit}
    named = info if info.name else tiles[0]
    return replace(
        tiles[0],
        number=info.number,
        name=named.name,
        quantity=named.quantity,
        unit=" + ".join(units.values()),
    )
