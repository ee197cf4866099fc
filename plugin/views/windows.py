"""Lists the desktop program's 3D views."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from qgis.PyQt.QtGui import QGuiApplication, QWindow
from qgis.utils import iface

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapCanvas


def view_windows() -> list[QWindow]:
    """Returns every 3D view's window, also of one that is being made or has just been closed."""
    return [each for each in QGuiApplication.allWindows() if each.inherits("Qgs3DMapCanvas")]


def open_canvases() -> list[Qgs3DMapCanvas]:
    """Returns the open 3D views.

    iface crashes on one unless qgis._3d is loaded, but loading that early would slow QGIS's start.
    """
    if view_windows():
        import_module("qgis._3d")
        return list(iface.mapCanvases3D())
    return []
