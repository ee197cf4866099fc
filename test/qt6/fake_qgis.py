"""A `qgis` package whose PyQt is real PyQt6, and whose own classes are empty placeholders.

It lets the plugin's modules load on Qt 6. Code that calls QGIS itself cannot run on it.
"""

import importlib
import sys
from types import ModuleType
from unittest.mock import MagicMock

from PyQt6 import QtGui, QtWidgets

QT_MODULES = ("QtCore", "QtGui", "QtWidgets", "QtXml", "QtSvg", "QtNetwork", "sip")
QGIS_MODULES = ("core", "gui", "_3d", "analysis", "processing", "utils")


class PlaceholderType(type):
    def __getattr__(cls, name):
        if name.startswith("_"):
            raise AttributeError(name)
        setattr(cls, name, MagicMock(name=name))
        return getattr(cls, name)


class PlaceholderModule(ModuleType):
    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        setattr(self, name, PlaceholderType(name, (), {"__init__": lambda *_, **__: None}))
        return getattr(self, name)


def install():
    modules = {"qgis": ModuleType("qgis"), "qgis.PyQt": ModuleType("qgis.PyQt")}
    modules.update({f"qgis.{name}": PlaceholderModule(name) for name in QGIS_MODULES})
    for name in QT_MODULES:
        modules[f"qgis.PyQt.{name}"] = importlib.import_module(f"PyQt6.{name}")
    for name, module in modules.items():
        package, _, last = name.rpartition(".")
        if package:
            setattr(modules[package], last, module)
    sys.modules.update(modules)

    # QGIS 4 keeps these classes where Qt 5 had them.
    for name in ("QAction", "QActionGroup", "QShortcut"):
        setattr(QtWidgets, name, getattr(QtGui, name))
    versions = modules["qgis.core"].Qgis
    versions.versionInt, versions.version = lambda: 40200, lambda: "4.2.0"
    versions.geosVersionMajor, versions.geosVersionMinor = lambda: 3, lambda: 13
