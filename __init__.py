"""Effects 3D: live radar, camera, weather, water and fire effects in QGIS's 3D map view."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from qgis.gui import QgisInterface

    from .plugin.api import (
        add_effect,
        open_radar,
        register,
        register_effect,
        render,
        set_quality,
        set_sky,
        set_storyboard,
        set_sun,
        set_up_scene,
        set_wind,
        trust_shaders,
        unregister_effect,
    )
    from .ui.plugin import Effects3DPlugin

__all__ = [
    "add_effect",
    "open_radar",
    "register",
    "register_effect",
    "render",
    "set_quality",
    "set_sky",
    "set_storyboard",
    "set_sun",
    "set_up_scene",
    "set_wind",
    "trust_shaders",
    "unregister_effect",
]


def classFactory(iface: QgisInterface) -> Effects3DPlugin:
    from .ui.translation import install_translation

    install_translation()  # This comes first, as effects name their parameters on import.
    from .ui.plugin import Effects3DPlugin

    return Effects3DPlugin()


def __getattr__(name: str) -> Any:
    # The calls are imported on first use, so that loading the package costs nothing.
    if name in __all__:
        return getattr(import_module(".plugin.api", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
