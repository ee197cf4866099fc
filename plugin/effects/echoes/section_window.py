"""The window that plots a layer's last section, and follows the layer and the map's time."""

from __future__ import annotations

from qgis.core import QgsProject
from qgis.gui import QgsDockWidget, QgsMapCanvas
from qgis.PyQt.QtCore import QRectF, QSize, Qt, pyqtSlot
from qgis.PyQt.QtGui import QMouseEvent, QPainter, QPaintEvent
from qgis.PyQt.QtWidgets import QAction, QApplication, QFileDialog, QToolTip, QWidget

from ...layers.build import Build
from ...layers.layer import EffectLayer, span_of
from ...layers.tasks import BackgroundBuilds
from ...messages import tr, warn
from .probe import EchoProbe
from .section_plot import SectionPlot


def plot_of(probe: EchoProbe, bounds: QRectF, line: float) -> SectionPlot:
    """Returns the plot of a drawing's last section."""
    return SectionPlot(probe.sections[-1], probe.look, probe.title, bounds, line)


class _Picture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.probe: EchoProbe | None = None
        self.note = ""  # This is shown while there is no section.
        self.setMouseTracking(True)
        self.setMinimumSize(320, 170)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for text, act in ((tr("Copy Picture"), self._copy), (tr("Save Picture…"), self._save)):
            action = QAction(text, self)
            action.triggered.connect(act)
            self.addAction(action)

    def sizeHint(self) -> QSize:
        return QSize(760, 280)

    def plot(self) -> SectionPlot | None:
        if self.probe is None or not self.probe.sections:
            return None
        return plot_of(self.probe, QRectF(self.rect()), self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, plot = QPainter(self), self.plot()
        if plot is None:
            flags = int(Qt.AlignmentFlag.AlignCenter) | int(Qt.TextFlag.TextWordWrap)
            painter.drawText(self.rect(), flags, self.note)
        else:
            plot.paint(painter)
        painter.end()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        plot, text = self.plot(), ""
        if (
            plot is not None
            and self.probe is not None
            and plot.frame.toRect().contains(event.pos())
        ):
            text = self.probe.on_section(*plot.place_at(event.pos()))
        QToolTip.showText(self.mapToGlobal(event.pos()), text, self)

    def _copy(self) -> None:
        QApplication.clipboard().setPixmap(self.grab())

    def _save(self) -> None:
        path, _ = QFileDialog.getSaveFileName(
            self, tr("Save Picture…"), "section.png", "PNG (*.png)"
        )
        if path and not self.grab().save(path, "PNG"):
            warn(tr("A file could not be written: {error}").format(error=path))


class SectionWindow(QgsDockWidget):
    """It goes when it is closed, and with its layer."""

    def __init__(self, layer: EffectLayer, canvas: QgsMapCanvas) -> None:
        super().__init__(tr("Section"), canvas.window())
        self.setObjectName("effects3d_section_window")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._layer_id, self._canvas = layer.id(), canvas
        self.picture = _Picture()
        self.setWidget(self.picture)
        self._build: Build | None = None
        self._builds = BackgroundBuilds()
        self._builds.built.connect(self._show)
        layer.changed.connect(self._follow)
        layer.willBeDeleted.connect(self.close)
        canvas.temporalRangeChanged.connect(self._follow)
        self._follow()

    @pyqtSlot()
    def _follow(self) -> None:
        project = QgsProject.instance()
        layer = project.mapLayer(self._layer_id)
        if isinstance(layer, EffectLayer):
            self._build = layer.build(project.crs(), span=span_of(self._canvas.mapSettings()))
            self._builds.want({} if self._build.drawing else {self._build: layer.name()})
            self._show()

    @pyqtSlot()
    def _show(self) -> None:
        drawing = self._build and self._build.drawing
        if drawing:
            probes = (each for each in drawing.ray_probes if isinstance(each, EchoProbe))
            self.picture.probe = next(probes, None)
            causes = [drawing.error, *drawing.warnings] if self.picture.probe is None else []
            self.picture.note = " ".join(causes).strip() or tr("Draw a line across the echoes.")
            self.picture.update()
