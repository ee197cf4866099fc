"""Keeps the docks that effects open, whose Python halves QGIS would let go of."""

from __future__ import annotations

from qgis.PyQt import sip
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QDockWidget
from qgis.utils import iface

_docks: dict[str, QDockWidget] = {}


def open_dock(name: str) -> QDockWidget | None:
    dock = _docks.get(name)
    return None if dock is None or sip.isdeleted(dock) or dock.isHidden() else dock


def add_dock(name: str, dock: QDockWidget) -> None:
    """Shows a dock at the foot of the window, in place of the last one of this name."""
    _delete(name)
    _docks[name] = dock
    dock.setObjectName(name)
    iface.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, dock)


def delete_docks() -> None:
    for name in list(_docks):
        _delete(name)


def _delete(name: str) -> None:
    dock = _docks.pop(name, None)
    if dock is not None and not sip.isdeleted(dock):
        dock.close()
        sip.delete(dock)
