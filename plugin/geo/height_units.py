"""Works out how the values of a layer of heights become metres."""

from __future__ import annotations

import math
from typing import NamedTuple

from qgis.core import QgsCoordinateReferenceSystem, QgsMapLayer

from ..messages import tr
from ..physics.units import FOOT_M
from ..sources.bands import BandInfo
from ..sources.raster_units import LENGTH
from .frames import metres_per_height_unit, metres_per_unit

_MOST_EXAGGERATION = 10


class HeightSource(NamedTuple):
    """What a raster or mesh layer says about its heights."""

    name: str
    crs: QgsCoordinateReferenceSystem
    vertical_crs: QgsCoordinateReferenceSystem
    scale: float  # of its elevation properties
    offset: float
    band: BandInfo


class HeightSettings(NamedTuple):
    """The settings that change a raster's heights, besides those of its file and layer."""

    terrain_scale: float = 1.0
    terrain_offset: float = 0.0
    chosen_m: float | None = None  # a unit that the user chose
    # For a surface over a terrain: the metres to a unit of that terrain's heights, and of its CRS.
    ground: tuple[float, float] | None = None


NO_SETTINGS = HeightSettings()


class HeightUnit(NamedTuple):
    """The conversion of stored values to metres: a value times unit_m, plus offset_m."""

    unit_m: float
    offset_m: float
    origin: str  # what the unit was taken from, in words
    warning: str = ""  # set if one of the user's settings overrules the file
    error: str = ""  # why the unit cannot be told


def same_unit(first_m: float, second_m: float) -> bool:
    """Returns whether two units agree within 0.1%, as both feet and 0.305 m do."""
    return math.isclose(first_m, second_m, rel_tol=1e-3)


def unit_name(unit_m: float) -> str:
    if same_unit(unit_m, FOOT_M):
        return tr("feet")
    return tr("metres") if unit_m == 1 else tr("units of {metres} m").format(metres=f"{unit_m:g}")


def height_unit(source: HeightSource, settings: HeightSettings) -> HeightUnit:
    """Returns the unit that the user, the layer, the file or the CRS gives, in that order."""
    terrain_scale, terrain_offset, chosen_m, ground = settings
    layer_scale, layer_offset = source.scale, source.offset
    map_m = metres_per_height_unit(source.crs)
    stated_m, origin, error = _stated_unit(source)
    # A scale converts from feet to metres or, on a map in feet, from metres to feet.
    # Each conversion is a pair of units in metres: that of the values, and that of the result.
    conversions = [(FOOT_M, 1.0)]
    if same_unit(map_m, FOOT_M):
        conversions.append((1.0, map_m))
    if stated_m is not None and stated_m != 1:
        conversions.insert(0, (stated_m, 1.0))
    by_layer = next((c for c in conversions if same_unit(layer_scale, c[0] / c[1])), None)
    by_terrain = next((c for c in conversions if _is_multiple(terrain_scale, c[0] / c[1])), None)

    set_m, setting = None, ""
    if chosen_m is not None:
        set_m, setting = chosen_m, tr("the unit chosen")
    elif by_layer is not None:
        set_m, setting = by_layer[0], tr("the layer's elevation scale")
    elif by_terrain is not None and layer_scale == 1:
        set_m, setting = by_terrain[0], tr("the terrain's vertical scale")

    warning = ""
    if set_m is not None:
        agrees = stated_m is not None and same_unit(stated_m, set_m)
        if stated_m is not None and not agrees:
            warning = tr(
                "“{layer}” is in {stated} by {origin}, but is read in {used} by {setting}."
            ).format(
                layer=source.name,
                stated=unit_name(stated_m),
                origin=origin,
                used=unit_name(set_m),
                setting=setting,
            )
        base_m, origin, error = stated_m if stated_m and agrees else set_m, setting, ""
    elif stated_m is not None:
        base_m = stated_m
    elif layer_scale != 1:
        base_m, origin = 1.0, tr("the layer's elevation scale")
        error = "" if map_m == 1 else _two_units_error(source, layer_scale, layer_scale * map_m)
    else:
        base_m, origin, doubt = _implied_unit(source, map_m, ground)
        error = error or doubt

    unit_m = base_m if by_layer else base_m * layer_scale
    offset_m = layer_offset * (by_layer[1] if by_layer else base_m)
    offset_m += terrain_offset * (by_terrain[1] if by_terrain else unit_m)
    if not unit_m:
        unit_m, error = 1.0, tr("“{layer}” has an elevation scale of 0.").format(layer=source.name)
    return HeightUnit(unit_m, offset_m, origin, warning, error)


def layer_height_unit(layer: QgsMapLayer, settings: HeightSettings) -> HeightUnit:
    """Returns the unit of heights of a layer that has no bands, such as a mesh."""
    heights, vertical_crs = layer.elevationProperties(), layer.crs3D().verticalCrs()
    stated = HeightSource(
        layer.name(), layer.crs(), vertical_crs, heights.zScale(), heights.zOffset(), BandInfo(1)
    )
    return height_unit(stated, settings)


def _stated_unit(source: HeightSource) -> tuple[float | None, str, str]:
    """Returns the unit that the band or the vertical CRS names, its origin, and any error."""
    text, unit = source.band.unit_as(LENGTH)
    vertical_m = metres_per_unit(source.vertical_crs) if source.vertical_crs.isValid() else None
    if unit is None and text:
        error = tr("“{layer}” is in “{unit}”, which is not a unit of height.").format(
            layer=source.name, unit=text
        )
        return None, "", f"{error} {_advice()}"
    if unit is None:
        return vertical_m, tr("its vertical CRS"), ""
    if vertical_m is not None and not same_unit(unit.factor, vertical_m):
        error = tr("“{layer}” is in {band} by its band, but in {crs} by its vertical CRS.").format(
            layer=source.name, band=unit_name(unit.factor), crs=unit_name(vertical_m)
        )
        return None, "", f"{error} {_advice()}"
    return unit.factor, tr("its band's unit"), ""


def _implied_unit(
    source: HeightSource, map_m: float, ground: tuple[float, float] | None
) -> tuple[float, str, str]:
    """Returns the unit of a raster that names none, its origin, and any error."""
    if ground is None:
        return map_m, tr("its CRS"), ""
    ground_m, ground_map_m = ground
    ground_m = ground_m if same_unit(ground_m, FOOT_M) else 1.0
    if same_unit(map_m, ground_map_m) or not source.crs.isValid():
        return ground_m, tr("the terrain's unit"), ""
    is_unclear = map_m == 1 and ground_m != 1
    return map_m, tr("its CRS"), _two_units_error(source, 1, ground_m) if is_unclear else ""


def _is_multiple(scale: float, conversion: float) -> bool:
    """Returns whether a scale is the conversion times a plain exaggeration, such as 1, 1.5 or 2."""
    exaggeration = round(2 * scale / conversion) / 2
    is_plain = math.isclose(scale, round(scale, 1))
    return (
        1 <= exaggeration <= _MOST_EXAGGERATION
        and same_unit(scale, exaggeration * conversion)
        and not is_plain
    )


def _two_units_error(source: HeightSource, first_m: float, second_m: float) -> str:
    text = tr("“{layer}” may be in {first} or in {second}.").format(
        layer=source.name, first=unit_name(first_m), second=unit_name(second_m)
    )
    return f"{text} {_advice()}"


def _advice() -> str:
    return tr(
        "In the layer's elevation properties, set a vertical CRS with the right unit, or a scale "
        "of 0.3048 for feet."
    )
