"""Handles hovering over and clicking on effects in a 3D view. QGIS still gets every event."""

from __future__ import annotations

import html
from collections.abc import Sequence
from typing import Callable

from qgis._3d import Qgs3DMapCanvas
from qgis.core import Qgis, QgsExpression, QgsVectorLayer
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QEvent, QObject, QPoint, Qt, QTimer, pyqtSignal
from qgis.PyQt.QtWidgets import QApplication, QToolTip

from ..core.context import BuildContext
from ..layers.build import Drawing
from ..layers.layer import EffectLayer
from ..render.passes import Pass
from ..render.viewpoint import View
from ..sources.tables import is_blank
from ..widgets.plot_dock import show_plot
from .highlight import highlight_passes
from .picking import NEAR_PIXELS, Hit, Picker, Ray, pick
from .scene import build_context

_REST_MS = 120  # The mouse must rest this long before anything is picked.
_HOVER_CURSOR = Qt.CursorShape.PointingHandCursor
_NAVIGATION_CURSOR = Qt.CursorShape.OpenHandCursor


class Pointer(QObject):
    """Shows a tip and a highlight for the feature under the mouse, and selects it on a click."""

    highlight_changed = pyqtSignal()

    def __init__(
        self,
        canvas: Qgs3DMapCanvas,
        view: Callable[[], View | None],
        as_shown: Callable[[str, Drawing], Drawing],
    ) -> None:
        """`as_shown` takes a layer's id and its drawing, and puts what moves where it is now."""
        super().__init__()
        self._as_shown = as_shown
        self.highlight: list[Pass] = []
        self._canvas, self._view = canvas, view
        self._shown: Sequence[tuple[EffectLayer, Drawing]] = ()
        self._hit: Hit | None = None
        self._is_outdated = False
        self._position, self._pressed_at = QPoint(), QPoint()
        self._rest = QTimer(self)
        self._rest.setSingleShot(True)
        self._rest.setInterval(_REST_MS)
        self._rest.timeout.connect(self._hover)
        canvas.installEventFilter(self)

    def close(self) -> None:
        self._rest.stop()
        if not sip.isdeleted(self._canvas):
            self._canvas.removeEventFilter(self)
            self._show(None)

    def follow(self, shown: Sequence[tuple[EffectLayer, Drawing]]) -> None:
        """Takes the layers that the view shows, from the top, with their drawings."""
        if [id(drawing) for _, drawing in shown] != [id(drawing) for _, drawing in self._shown]:
            self._shown = shown
            # The tip stays: Qt would not call off its hiding if the same text came again.
            self._is_outdated = self._hit is not None
            if self._is_outdated and not self._rest.isActive():
                self._rest.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.MouseMove and not event.buttons():
            self._position = event.pos()
            self._rest.start()
        elif kind in (QEvent.Type.MouseMove, QEvent.Type.Wheel, QEvent.Type.Leave):
            self._rest.stop()
            self._show(None)
        elif kind == QEvent.Type.MouseButtonPress:
            self._pressed_at = event.pos()
        elif kind == QEvent.Type.MouseButtonRelease and event.button() == Qt.MouseButton.LeftButton:
            self._position = event.pos()
            moved = (event.pos() - self._pressed_at).manhattanLength()
            if moved < QApplication.startDragDistance():
                hit = self._pick()
                _select(hit, adding=bool(event.modifiers()))
                svg = next(filter(None, (plot() for plot in hit.plots)), None) if hit else None
                if svg is not None:
                    show_plot(svg)
        return False

    def _pick(self) -> Hit | None:
        view, canvas = self._view(), self._canvas
        # One of QGIS's own tools, such as Identify or Measure, is in use if it has set a cursor.
        if view is None or canvas.cursor().shape() not in (_NAVIGATION_CURSOR, _HOVER_CURSOR):
            return None
        shown = [
            (layer, self._as_shown(layer.id(), drawing))
            for layer, drawing in self._shown
            if not sip.isdeleted(layer)
        ]
        pickers = [
            Picker(layer, drawing, drawing.parts, drawing.places)
            for layer, drawing in shown
            if drawing.parts is not None and drawing.places
        ]
        across = 2 * (self._position.x() + 0.5) / canvas.width() - 1
        down = 2 * (self._position.y() + 0.5) / canvas.height() - 1
        return pick(view, Ray.through(view, across, -down), pickers, self._context())

    def _context(self) -> BuildContext:
        """Returns the scene's context, with a terrain that never waits for a download."""
        context = build_context(self._canvas.mapSettings())
        return BuildContext(context.crs, context.terrain.at_hand(), context.transform_context)

    def _hover(self) -> None:
        if not sip.isdeleted(self._canvas):
            self._show(self._pick())

    def _show(self, hit: Hit | None) -> None:
        before, self._hit = self._hit, hit
        if hit is not None:
            self._canvas.setCursor(_HOVER_CURSOR)
            QToolTip.showText(self._canvas.mapToGlobal(self._position), map_tip(hit))
        elif before is not None:
            QToolTip.hideText()
            if self._canvas.cursor().shape() == _HOVER_CURSOR:
                self._canvas.setCursor(_NAVIGATION_CURSOR)
        if self._is_outdated or _feature_of(hit) != _feature_of(before):
            self.highlight, self._is_outdated = [], False
            if hit is not None and hit.shapes:
                context = self._context()
                self.highlight = highlight_passes(hit.shapes, NEAR_PIXELS * hit.pixel_size, context)
            self.highlight_changed.emit()


def _feature_of(hit: Hit | None) -> tuple[EffectLayer, int] | None:
    return None if hit is None else (hit.layer, hit.feature_id)


def map_tip(hit: Hit) -> str:
    """Returns the HTML of the source's own map tip, or else of its name for the feature."""
    source = hit.layer.source_layer()
    title = html.escape(hit.layer.name())
    if isinstance(source, QgsVectorLayer):
        context = source.createExpressionContext()
        context.setFeature(source.getFeature(hit.feature_id))
        if source.mapTipsEnabled() and source.mapTipTemplate():
            title = QgsExpression.replaceExpressionText(source.mapTipTemplate(), context)
        else:
            name = QgsExpression(source.displayExpression() or "NULL").evaluate(context)
            title = title if is_blank(name) else f"{html.escape(str(name))} ({title})"
    return (
        f"<div>{title}</div><div><b>{html.escape(hit.value)}</b></div>"
        if hit.value
        else f"<div>{title}</div>"
    )


def _select(hit: Hit | None, adding: bool) -> None:
    source = None if hit is None else hit.layer.source_layer()
    if hit is not None and isinstance(source, QgsVectorLayer):
        behaviors = Qgis.SelectBehavior
        is_selected = hit.feature_id in source.selectedFeatureIds()
        toggling = behaviors.RemoveFromSelection if is_selected else behaviors.AddToSelection
        source.selectByIds([hit.feature_id], toggling if adding else behaviors.SetSelection)
