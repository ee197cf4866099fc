"""The map tool with which a sensor and its values are dragged. The effect follows meanwhile."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Callable, NamedTuple

import numpy as np
from qgis.core import Qgis, QgsGeometry, QgsPointXY, QgsProject
from qgis.gui import QgsMapCanvas, QgsMapMouseEvent, QgsMapTool, QgsRubberBand
from qgis.PyQt import sip
from qgis.PyQt.QtCore import Qt, QTimer
from qgis.PyQt.QtGui import QColor, QKeyEvent
from qgis.PyQt.QtWidgets import QPushButton
from qgis.utils import iface

from ...arrays import Array
from ...connections import Connections
from ...core.context import BuildContext
from ...core.parts import Parts
from ...geo.terrain import project_terrain
from ...layers.layer import EffectLayer
from ...layers.snapshots import layer_reader
from ...messages import EffectError, tr, warn
from .editing import FeatureEdit

_GRAB_PIXELS = 9
_WRITE_EVERY_MS = 120
_NEWTON_STEPS = 3


class Handle(NamedTuple):
    """A value's place beside each feature. Offsets are metres east + i north, or NaN for none."""

    offsets_m: Array
    values_at: Callable[[int, complex], Mapping[str, float]]  # It takes a row and a new offset.


Handles = Callable[[Parts, BuildContext], tuple[Parts, list[Handle]]]


def bearing_deg(offset_m: complex) -> float:
    return float(np.degrees(np.arctan2(offset_m.real, offset_m.imag)) % 360)


def toward(bearings_deg: Array) -> Array:
    return np.asarray(1j * np.exp(-1j * np.radians(bearings_deg)))


def drag_tool_button(layer: EffectLayer, handles: Handles, tip: str) -> QPushButton:
    """Returns a button that gives the 2D map the tool."""
    button = QPushButton(tr("Drag on the Map"))
    button.setObjectName("effects3d_drag")
    button.setToolTip(tip)
    canvas = iface.mapCanvas()
    button.clicked.connect(lambda: canvas.setMapTool(DragTool(canvas, layer, handles)))
    return button


class DragTool(QgsMapTool):
    """Shows a round handle on each feature, and a square one for each of its values."""

    def __init__(self, canvas: QgsMapCanvas, layer: EffectLayer, handles: Handles) -> None:
        super().__init__(canvas)
        self._layer, self._handles_of = layer, handles
        self._bands = [_band(canvas, icon) for icon in ("ICON_CIRCLE", "ICON_FULL_BOX")]
        self._places: Array = np.zeros((1, 0, 2))  # It has the features, and then each handle.
        self._held: tuple[int, int] | None = None  # It has the index into those, and the row.
        self._edit: FeatureEdit | None = None
        self._mouse = QgsPointXY()
        self._writer, self._reader = QTimer(self), QTimer(self)
        self._links = Connections()
        for timer, slot in ((self._writer, self._write), (self._reader, self._read)):
            timer.setSingleShot(True)
            timer.setInterval(_WRITE_EVERY_MS)
            self._links.add(timer.timeout, slot)
        for signal in (layer.changed, canvas.destinationCrsChanged):
            self._links.add(signal, lambda *_: self._reader.start())
        self._links.add(canvas.keyPressed, self._on_key)
        self._links.add(layer.willBeDeleted, lambda: canvas.unsetMapTool(self))
        self._read()

    def deactivate(self) -> None:
        self._links.clear()
        self._let_go(keeps=False)
        for band in self._bands:
            self.canvas().scene().removeItem(band)
        super().deactivate()
        self.deleteLater()

    def canvasPressEvent(self, event: QgsMapMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held = self._handle_at(event.mapPoint())

    def canvasMoveEvent(self, event: QgsMapMouseEvent) -> None:
        self._mouse = event.mapPoint()
        if self._held is None:
            is_over = self._handle_at(self._mouse) is not None
            shapes = Qt.CursorShape
            self.setCursor(shapes.SizeAllCursor if is_over else shapes.ArrowCursor)
            return
        self._places[self._held] = tuple(self._mouse)
        self._show()
        if not self._writer.isActive():
            self._writer.start()

    def canvasReleaseEvent(self, event: QgsMapMouseEvent) -> None:
        if self._writer.isActive():
            self._write()
        self._let_go(keeps=event.button() == Qt.MouseButton.LeftButton)

    def _on_key(self, event: QKeyEvent) -> None:
        """While a button is down, the map gives its keys to this signal and not to its tool."""
        if event.key() == Qt.Key.Key_Escape:
            self._let_go(keeps=False)

    def _handle_at(self, point: QgsPointXY) -> tuple[int, int] | None:
        misses = np.nan_to_num(np.linalg.norm(self._places - tuple(point), axis=2), nan=np.inf)
        if misses.min(initial=np.inf) > _GRAB_PIXELS * self.canvas().mapUnitsPerPixel():
            return None
        kind, row = np.unravel_index(misses.argmin(), misses.shape)
        return int(kind), int(row)

    def _read(self) -> None:
        source, project = self._layer.source_layer(), QgsProject.instance()
        if self._held is not None or source is None:
            return
        crs = self.canvas().mapSettings().destinationCrs()
        try:
            context = BuildContext(crs, project_terrain(project, crs), project.transformContext())
            reader = layer_reader(source, self._layer.effect_style(), {})
            self._parts, self._handles = self._handles_of(reader.read(context), context)
        except EffectError as error:
            warn(str(error))
            return
        self._frames, centres = context.frames, self._parts.centres()
        places = [centres, *(self._on_map(each.offsets_m) for each in self._handles)]
        # One field cannot hold the values of a feature's several parts.
        _, owners, counts = np.unique(self._parts.ids, return_inverse=True, return_counts=True)
        self._places = np.where((counts[owners] == 1)[:, None], places, np.nan)
        self._show()

    def _on_map(self, offsets_m: Array) -> Array:
        centres = self._parts.centres()
        wanted_m = np.nan_to_num(np.column_stack([offsets_m.real, offsets_m.imag]))
        to_map, offsets = np.linalg.inv(self._frames.jacobians(centres)), np.zeros_like(centres)
        for _ in range(_NEWTON_STEPS):
            missing_m = wanted_m - self._frames.metres(centres, offsets[:, None])[:, 0]
            offsets += (to_map @ missing_m[..., None])[..., 0]
        return np.where(np.isnan(offsets_m)[:, None], np.nan, centres + offsets)

    def _show(self) -> None:
        for band, places in zip(self._bands, (self._places[0], self._places[1:].reshape(-1, 2))):
            points = [QgsPointXY(*at) for at in places[np.isfinite(places).all(axis=1)].tolist()]
            band.setToGeometry(QgsGeometry.fromMultiPointXY(points))

    def _write(self) -> None:
        if self._held is None:
            return
        (kind, row), position, values = self._held, None, {}
        if kind == 0:
            position = self.toLayerCoordinates(self._layer.source_layer(), self._mouse)
        else:
            centre = self._parts.centres()[[row]]
            east, north = self._frames.metres(centre, (tuple(self._mouse) - centre)[None])[0, 0]
            values = dict(self._handles[kind - 1].values_at(row, complex(east, north)))
        try:
            feature_id = int(self._parts.ids[row])
            self._edit = self._edit or FeatureEdit(self._layer, feature_id, tr("Drag a sensor"))
            self._edit.write(position, values)
        except EffectError as error:
            self._edit = None
            self._let_go(keeps=False)
            warn(str(error))

    def _let_go(self, keeps: bool) -> None:
        self._writer.stop()
        edit, self._edit, self._held = self._edit, None, None
        if edit is not None and not sip.isdeleted(self._layer):
            edit.keep() if keeps else edit.discard()
        self._reader.start()


def _band(canvas: QgsMapCanvas, icon: str) -> QgsRubberBand:
    band = QgsRubberBand(canvas, Qgis.GeometryType.Point)
    band.setIcon(getattr(QgsRubberBand.IconType, icon))
    band.setIconSize(11)
    band.setFillColor(QColor("white"))
    band.setStrokeColor(QColor("#1d2733"))
    band.setWidth(2)
    return band
