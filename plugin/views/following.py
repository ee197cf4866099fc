"""Keeps a live view's camera on the track that an effect follows."""

from __future__ import annotations

from collections.abc import Mapping

from qgis._3d import Qgs3DMapCanvas
from qgis.core import QgsVector3D
from qgis.PyQt import sip

from ..connections import Connections
from ..core.motion import FOLLOW_ASIDE_DEG, FOLLOW_PITCH_DEG
from ..layers.build import Drawing
from ..render.qt3d.renderer import Qt3DRenderer
from .heights import height_to_scene
from .motion import LiveMotions
from .scene import build_context

_STILL_UNITS = 1e-3


class Follower:
    """Moves the point that the camera looks at. The user can still turn and zoom around it."""

    def __init__(self, canvas: Qgs3DMapCanvas, motions: LiveMotions) -> None:
        self._canvas, self._motions = canvas, motions
        self._links = Connections()
        self._followed: tuple[str, str] | None = None  # It has the layer's id and the track's name.

    def close(self) -> None:
        self._links.clear()

    def follow(self, drawings: Mapping[str, Drawing], renderer: Qt3DRenderer) -> None:
        """Follows the track that the top drawing asks for, if any does."""
        self._links.clear()
        asking = [
            (layer_id, each.motion, each.motion.followed)
            for layer_id, each in drawings.items()
            if each.motion is not None and each.motion.followed is not None
        ]
        if not asking:
            self._followed = None
            return
        layer_id, motion, track = asking[-1]
        settings, camera = self._canvas.mapSettings(), self._canvas.cameraController()
        context = build_context(settings)
        per_metre, zero = height_to_scene(settings, context.terrain)

        def move(is_new: bool = False) -> None:
            if sip.isdeleted(self._canvas):
                return
            # This is the time that the shaders get for the same frame.
            clock = renderer.overlay.property("clock")
            clock_s = clock.x() + clock.y()
            now = motion.pose(track, clock_s, self._motions.lag_s(layer_id, clock_s))
            x, y, z_m = now.points[0].tolist()
            centre = settings.mapToWorldCoordinates(QgsVector3D(x, y, z_m * per_metre + zero))
            pose = camera.cameraPose()
            if is_new:
                units = context.frames.jacobians(now.points[:, :2])[0]
                pose.setDistanceFromCenterPoint(motion.follow_m / float(abs(units).max()))
                pose.setPitchAngle(FOLLOW_PITCH_DEG)
                pose.setHeadingAngle(FOLLOW_ASIDE_DEG - float(now.heading_deg[0]))
            if is_new or pose.centerPoint().distance(centre) > _STILL_UNITS:
                pose.setCenterPoint(centre)
                camera.setCameraPose(pose)

        followed = (layer_id, str(motion.tracks.names[track]))
        move(followed != self._followed)
        self._followed = followed
        self._links.add(renderer.overlay.framesChanged, move)
