"""Looks through a camera in a 3D view, and writes the view back to its feature."""

from __future__ import annotations

import math

import numpy as np
from qgis._3d import Qgs3DMapCanvas
from qgis.core import (
    QgsCoordinateTransform,
    QgsFeatureRequest,
    QgsProperty,
    QgsVectorLayer,
)

from ...core.context import BuildContext
from ...geo.frames import metres_per_height_unit
from ...layers.layer import EffectLayer
from ...layers.snapshots import layer_reader
from ...messages import EffectError, tr
from ...views.scene import build_context, scene_placement_uniforms
from ...views.setup import camera_pose, eye_of
from ..shared.editing import FeatureEdit
from .mounting import aim_cameras, mount_cameras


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
    to_source = QgsCoordinateTransform(context.crs, source.crs(), context.transform_context)
    edit = FeatureEdit(layer, feature_id, tr("Move camera"))
    edit.write(to_source.transform(*eye[:2].tolist()), values)
    edit.keep()


def _heading_of(layer: EffectLayer, source: QgsVectorLayer, feature_id: int) -> object:
    """Returns the heading that a feature has now, as it is written."""
    heading, context = layer.parameters()["heading_deg"], source.createExpressionContext()
    context.setFeature(source.getFeature(feature_id))
    return heading.value(context)[0] if isinstance(heading, QgsProperty) else heading
