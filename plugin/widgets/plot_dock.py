"""The dock that shows the plot of a click."""

from __future__ import annotations

from qgis.gui import QgsDockWidget
from qgis.PyQt.QtCore import QRectF, QSize, QSizeF, Qt
from qgis.PyQt.QtGui import QPainter, QPaintEvent
from qgis.PyQt.QtSvg import QSvgRenderer
from qgis.PyQt.QtWidgets import QWidget
from qgis.utils import iface

from ..messages import tr

NAME = "effects3d_plot"


class _Plot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.renderer = QSvgRenderer(self)

    def sizeHint(self) -> QSize:
        return self.renderer.defaultSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        size = QSizeF(self.renderer.defaultSize())
        size.scale(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        painter = QPainter(self)
        painter.fillRect(self.rect(), Qt.GlobalColor.white)
        left = (self.width() - size.width()) / 2
        self.renderer.render(painter, QRectF(left, 0, size.width(), size.height()))


def show_plot(svg: str) -> None:
    """Shows a plot in place of the last one. The dock floats, so that no view changes its size."""
    dock = iface.mainWindow().findChild(QgsDockWidget, NAME)
    is_new = dock is None
    if is_new:
        dock = QgsDockWidget(tr("Profile"), iface.mainWindow())
        dock.setObjectName(NAME)
        dock.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dock.setWidget(_Plot())
    dock.widget().renderer.load(svg.encode())
    dock.widget().update()
    if is_new:
        iface.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, dock)
        dock.setFloating(True)
        dock.resize(dock.widget().sizeHint())
    dock.setUserVisible(True)


def close_plot() -> None:
    for dock in iface.mainWindow().findChildren(QgsDockWidget, NAME):
        dock.close()
