"""The dock that shows the plot of a click."""

from __future__ import annotations

from qgis.PyQt.QtCore import QRectF, QSize, QSizeF, Qt
from qgis.PyQt.QtGui import QPainter, QPaintEvent
from qgis.PyQt.QtSvg import QSvgRenderer
from qgis.PyQt.QtWidgets import QDockWidget, QWidget

from ..messages import tr
from .docks import add_dock, open_dock

_NAME = "effects3d_plot"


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


class _PlotDock(QDockWidget):
    def __init__(self) -> None:
        super().__init__(tr("Profile"))
        self.plot = _Plot()
        self.setWidget(self.plot)


def show_plot(svg: str) -> None:
    """Shows a plot in place of the last one. The dock floats, so that no view changes its size."""
    shown = open_dock(_NAME)
    dock = _PlotDock() if shown is None else shown
    dock.plot.renderer.load(svg.encode())
    dock.plot.update()
    if shown is None:
        add_dock(_NAME, dock)
        dock.setFloating(True)
        dock.resize(dock.plot.sizeHint())
