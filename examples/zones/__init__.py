"""A QGIS plugin that adds one effect to Effects 3D. docs/extending.md walks through it."""

from __future__ import annotations

from effects3d.extend import register_effect, unregister_effect

from .effect import ZONES


class ZonesPlugin:
    def initGui(self) -> None:
        register_effect(ZONES)

    def unload(self) -> None:
        unregister_effect(ZONES)


def classFactory(iface: object) -> ZonesPlugin:
    return ZonesPlugin()
