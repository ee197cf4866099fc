"""The gallery's scenes of sunlight: one valley through a day, and a town with long shadows."""

from __future__ import annotations

from functools import partial
from typing import Callable

from harness import scenes
from qgis._3d import QgsPolygon3DSymbol
from qgis.core import QgsProperty
from qgis.PyQt.QtGui import QImage

from documentation.gallery.stages import add_buildings, open_lakes
from effects3d import render, set_sky, set_sun


def valley(when: str) -> QImage:
    """Looks south-west over the Achensee."""
    open_lakes(wind_m_s=2)
    set_sun(when)
    return render((707_000, 5_262_500, 2250), (699_000, 5_255_000, 1500), time_s=3)


def town_shadows() -> QImage:
    scenes.new_project()
    path = scenes.DATA / "city" / "aachen_buildings.gpkg"
    buildings = add_buildings(path, 10, diffuse="#e2d8c8", ambient="#181614")
    symbol = buildings.renderer3D().symbol()
    height = QgsProperty.fromExpression('coalesce("height", 3.2 * "levels" + 2, 11)')
    symbol.dataDefinedProperties().setProperty(QgsPolygon3DSymbol.Property.ExtrusionHeight, height)
    scenes.plain(buildings.extent().buffered(3000), scenes.KARWENDEL_CRS, "#b9b3a4")
    set_sky()
    set_sun("2024-09-20 16:30")
    return render((294_640, 5_628_520, 190), (294_470, 5_628_800, 0))


PICTURES: dict[str, Callable[[], QImage]] = {
    "valley_dawn": partial(valley, "2024-11-10 06:45"),
    "valley_noon": partial(valley, "2024-06-21 11:15"),
    "valley_sunset": partial(valley, "2024-11-10 15:27"),
    "valley_night": partial(valley, "2024-05-23 01:05"),
    "town_shadows": town_shadows,
}
