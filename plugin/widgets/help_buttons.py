"""Opens pages of the manual, by addresses that Processing's dialogs can use too."""

from __future__ import annotations

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QUrl
from qgis.PyQt.QtGui import QDesktopServices
from qgis.PyQt.QtWidgets import QPushButton

from ..messages import tr
from ..paths import MANUAL_SCHEME


def open_manual(page: str) -> None:
    """Opens a page of the manual. Its name may end with a #heading."""
    QDesktopServices.openUrl(QUrl(f"{MANUAL_SCHEME}:{page}"))


def help_button(page: str) -> QPushButton:
    """Returns a Help button that opens this page of the manual."""
    button = QPushButton(QgsApplication.getThemeIcon("/mActionHelpContents.svg"), tr("Help"))
    button.setObjectName("effects3d_help")
    button.setAutoDefault(False)
    button.clicked.connect(lambda: open_manual(page))
    return button
