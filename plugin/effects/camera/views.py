"""Looks through a camera in a 3D view, and writes the view back to its feature."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from qgis._3d import Qgs3DMapCanvas
from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsExpression,
    QgsFeatureRequest,
    QgsField,
    QgsGeometry,
    QgsPoint,
    QgsProperty,
    QgsVectorLayer,
)
from qgis.PyQt import QtGui, QtWidgets, sip
from qgis.PyQt.QtCore import QMetaType

from ...core.context import BuildContext
from ...geo.frames import metres_per_height_unit
from ...layers.layer import EffectLayer
from ...layers.snapshots import layer_reader
from ...messages import EffectError, tr
from ...views.scene import build_context, scene_placement_uniforms
from ...views.setup import camera_pose, eye_of
from .mounting import aim_cameras, mount_cameras

# Qt 6 has moved this class.
QUndoCommand: Any = getattr(QtGui, "QUndoCommand", None) or QtWidgets.QUndoCommand
_FIELD_WITH_FALLBACK = re.compile(r'coalesce\("([^"]+)", [^()]*\)')


def _build_context(canvas: Qgs3DMapCanvas) -> tuple[BuildContext, float, float]:
    """Returns the view's context, and the scale and offset from metres to the scene's z."""
    settings = canvas.mapSettings()
    per_metre, zero = np.array(scene_placement_uniforms(settings)["heightToScene"]).tolist()
    return build_context(settings), per_metre, zero + settings.origin().z()


def _source(layer: EffectLayer, feature_id: int) -> QgsVectorLayer:
    source = layer.source_layer()
    if source is None or not source.getFeature(feature_id).hasGeometry():
        raise EffectError(
            tr("“{layer}” has no camera {id}.").format(layer=layer.name(), id=feature_id)
        )
    return source


def look_through(layer: EffectLayer, feature_id: int, canvas: Qgs3DMapCanvas) -> None:
    """Moves the view to a camera, and makes it as wide as its picture. The view cannot roll."""
    context, per_metre, zero = _build_context(canvas)
    reader = layer_reader(_source(layer, feature_id), layer.effect_style(), layer.linked_layers())
    reader.request = QgsFeatureRequest(feature_id)
    cameras = mount_cameras(aim_cameras(reader.read(context), context), context, least_px_m=1e4)
    if not cameras:
        raise EffectError(" ".join(context.problems.messages()))
    camera = cameras[0]
    eye = np.array([*camera.eye[:2], camera.eye[2] * per_metre + zero])
    ahead = np.array(
        [*np.linalg.solve(camera.to_metres, camera.axes[1, :2]), camera.axes[1, 2] * per_metre]
    )
    half_height = camera.half_size[0] * canvas.height() / canvas.width()
    canvas.mapSettings().setFieldOfView(2 * math.degrees(math.atan(half_height)))
    pose = camera_pose(canvas.mapSettings(), tuple(eye.tolist()), tuple((eye + ahead).tolist()))
    canvas.cameraController().setCameraPose(pose)


def store_view(layer: EffectLayer, feature_id: int, canvas: Qgs3DMapCanvas) -> None:
    """Moves a camera to the view, as one edit that can be undone.

    A value that has no field yet gets one.
    """
    source = _source(layer, feature_id)
    context, per_metre, zero = _build_context(canvas)
    eye, ahead = (
        np.array(each)
        for each in eye_of(canvas.mapSettings(), canvas.cameraController().cameraPose())
    )
    east, north = context.frames.jacobians(eye[None, :2])[0] @ ahead[:2]
    shape = source.getFeature(feature_id).geometry()
    old = shape.vertexAt(0)
    z_m = np.nan_to_num(old.z()) * metres_per_height_unit(source.crs3D())
    base_m = z_m or context.ground_m(eye[None, :2])[0]
    values = {
        "heading_deg": math.degrees(math.atan2(east, north)) % 360,
        "tilt_deg": -math.degrees(math.atan2(ahead[2] / per_metre, math.hypot(east, north))),
        "height_m": (eye[2] - zero) / per_metre - base_m,
    }
    if not values["height_m"] >= 0:
        raise EffectError(tr("The view is not above the terrain."))
    if shape.constGet().nCoordinates() > 1 or ";" in str(_heading_of(layer, source, feature_id)):
        raise EffectError(
            tr("Feature {id} holds several cameras. Split it first.").format(id=feature_id)
        )
    fields = {name: _field_for(layer, source, name) for name in values}
    if not (source.isEditable() or source.startEditing()):
        raise EffectError(tr("“{layer}” cannot be edited.").format(layer=source.name()))

    spot = QgsCoordinateTransform(context.crs, source.crs(), context.transform_context).transform(
        *eye[:2].tolist()
    )
    moved = QgsGeometry(shape)
    moved.moveVertex(QgsPoint(spot.x(), spot.y(), old.z(), old.m()), 0)
    source.beginEditCommand(tr("Move camera"))
    changed = source.changeGeometry(feature_id, moved)
    for name, value in values.items():
        if source.fields().lookupField(fields[name]) < 0:
            changed &= source.addAttribute(QgsField(fields[name], QMetaType.Type.Double))
        index = source.fields().lookupField(fields[name])
        if index >= 0:
            unit = layer.units().get(name)
            value /= layer.effect_style().declared(name).units()[unit](1.0) if unit else 1
            stored = source.fields()[index].convertCompatible(round(float(value), 2))
            changed &= source.changeAttributeValue(feature_id, index, stored)
    if not changed:
        source.destroyEditCommand()
        raise EffectError(tr("“{layer}” cannot be edited.").format(layer=source.name()))
    from_fields = {name: _field_property(layer, name, field) for name, field in fields.items()}
    command = _SetParameters(layer, from_fields)
    source.undoStack().push(command)
    sip.transferto(command, layer)  # Otherwise its Python half goes with the stack's wrapper.
    source.endEditCommand()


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


def _heading_of(layer: EffectLayer, source: QgsVectorLayer, feature_id: int) -> object:
    """Returns the heading that a feature has now, as it is written."""
    heading, context = layer.parameters()["heading_deg"], source.createExpressionContext()
    context.setFeature(source.getFeature(feature_id))
    return heading.value(context)[0] if isinstance(heading, QgsProperty) else heading


def _field_for(layer: EffectLayer, source: QgsVectorLayer, name: str) -> str:
    """Returns the name of the field that holds a parameter, or else a free name for one."""
    value = layer.parameters()[name]
    if not isinstance(value, QgsProperty):
        stem = name.partition("_")[0]  # This is short enough for a Shapefile.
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

    A blank heading counts as unknown, so the other cameras fall back on the one that they had.
    """
    value = layer.parameters()[name]
    if isinstance(value, QgsProperty):
        return value
    if name != "heading_deg":
        return QgsProperty.fromField(field)
    return QgsProperty.fromExpression(
        f"coalesce({QgsExpression.quotedColumnRef(field)}, {QgsExpression.quotedValue(value)})"
    )
