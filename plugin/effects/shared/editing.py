"""Writes a feature's position and its effect's values, as one edit that can be undone."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from qgis.core import (
    Qgis,
    QgsExpression,
    QgsField,
    QgsPoint,
    QgsPointXY,
    QgsProperty,
    QgsVectorLayer,
)
from qgis.PyQt import QtGui, QtWidgets, sip
from qgis.PyQt.QtCore import QMetaType

from ...layers.layer import EffectLayer
from ...messages import EffectError, tr

# Qt 6 has moved this class.
QUndoCommand: Any = getattr(QtGui, "QUndoCommand", None) or QtWidgets.QUndoCommand
_FIELD_WITH_FALLBACK = re.compile(r'coalesce\("([^"]+)", [^()]*\)')
_NAME_LETTERS = 7  # With a number behind it, this is short enough for a Shapefile.


class FeatureEdit:
    """An edit command on an effect's source. It may write many times before it is kept."""

    def __init__(self, layer: EffectLayer, feature_id: int, title: str) -> None:
        self._layer, self._id = layer, feature_id
        source: QgsVectorLayer = layer.source_layer()
        self._source = source
        if not (source.isEditable() or source.startEditing()):
            raise self._refusal()
        source.beginEditCommand(title)

    def write(self, position: QgsPointXY | None, values: Mapping[str, float]) -> None:
        """Moves the feature within its layer's CRS, and sets values. Each gets a field.

        If that fails, the whole edit is taken back, and EffectError is raised.
        """
        try:
            is_written = position is None or self._move(position)
            for name, value in values.items():
                is_written &= self._set(name, value)
            if not is_written:
                raise self._refusal()
        except EffectError:
            self.discard()
            raise

    def keep(self) -> None:
        self._source.endEditCommand()

    def discard(self) -> None:
        self._source.destroyEditCommand()

    def _refusal(self) -> EffectError:
        return EffectError(tr("“{layer}” cannot be edited.").format(layer=self._source.name()))

    def _move(self, position: QgsPointXY) -> bool:
        shape = self._source.getFeature(self._id).geometry()
        old = shape.vertexAt(0)
        shape.moveVertex(QgsPoint(position.x(), position.y(), old.z(), old.m()), 0)
        return bool(self._source.changeGeometry(self._id, shape))

    def _set(self, name: str, value: float) -> bool:
        layer, source = self._layer, self._source
        field = _field_for(layer, source, name)
        if source.fields().lookupField(field) < 0:
            source.addAttribute(QgsField(field, QMetaType.Type.Double))
        index, unit = source.fields().lookupField(field), layer.units().get(name)
        if index < 0:
            return False
        value /= layer.effect_style().declared(name).units()[unit](1.0) if unit else 1
        stored = source.fields()[index].convertCompatible(round(float(value), 2))
        if not isinstance(layer.parameters()[name], QgsProperty):
            command = _SetParameters(layer, {name: _field_property(layer, name, field)})
            source.undoStack().push(command)
            sip.transferto(command, layer)  # Otherwise its Python half goes with the stack's.
        return bool(source.changeAttributeValue(self._id, index, stored))


class _SetParameters(QUndoCommand):
    """A change to an effect's parameters, which is undone with the fields that they read."""

    def __init__(self, layer: EffectLayer, changes: Mapping[str, Any]) -> None:
        super().__init__()
        before = layer.parameters()
        self._layer = layer
        self._after = {name: value for name, value in changes.items() if value != before[name]}
        self._before = {name: before[name] for name in self._after}

    def redo(self) -> None:
        self._apply(self._after)

    def undo(self) -> None:
        self._apply(self._before)

    def _apply(self, values: Mapping[str, Any]) -> None:
        if values and not sip.isdeleted(self._layer):
            self._layer.set_effect_style(self._layer.effect_style().with_parameters(values))
            self._layer.emitStyleChanged()


def _field_for(layer: EffectLayer, source: QgsVectorLayer, name: str) -> str:
    """Returns the name of the field that holds a parameter, or else a free name for one."""
    value = layer.parameters()[name]
    if not isinstance(value, QgsProperty):
        stem = name.rpartition("_")[0].rpartition("_")[2][:_NAME_LETTERS]
        names = [stem, *(f"{stem}_{number}" for number in range(2, 100))]
        return next(each for each in names if source.fields().lookupField(each) < 0)
    if value.propertyType() == Qgis.PropertyType.Field:
        return str(value.field())
    kept = _FIELD_WITH_FALLBACK.fullmatch(value.asExpression())
    if kept is None:
        raise EffectError(
            tr("{parameter} comes from an expression, which cannot be written to.").format(
                parameter=layer.effect_style().declared(name).label
            )
        )
    return kept[1]


def _field_property(layer: EffectLayer, name: str, field: str) -> QgsProperty:
    """Returns the property that reads a parameter from its field.

    Where a blank counts as unknown, the other features fall back on the value that they had.
    """
    value = layer.parameters()[name]
    if layer.effect_style().declared(name).falls_back:
        return QgsProperty.fromField(field)
    return QgsProperty.fromExpression(
        f"coalesce({QgsExpression.quotedColumnRef(field)}, {QgsExpression.quotedValue(value)})"
    )
