"""Loads the translation for QGIS's language from i18n/, where there is one."""

from __future__ import annotations

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QLocale, QTranslator

from ..plugin.paths import TRANSLATIONS

_translator = QTranslator()


def install_translation() -> None:
    language = QLocale(QgsApplication.instance().translation())
    if _translator.load(language, "effects3d", "_", str(TRANSLATIONS)):
        QgsApplication.installTranslator(_translator)


def remove_translation() -> None:
    QgsApplication.removeTranslator(_translator)
