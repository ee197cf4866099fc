"""Computes where the camera is in each frame of a film."""

from __future__ import annotations

import math
from typing import Callable

import numpy as np
from qgis._3d import Qgs3DMapSettings, QgsCameraPose
from qgis.core import QgsGeometry, QgsProject, QgsVector3D
from qgis.PyQt.QtCore import QEasingCurve
from qgis.PyQt.QtXml import QDomElement

from ..arrays import blurred
from ..core.parameters import between_bearings
from ..geo.paths import evenly_spaced, paths_of
from ..messages import EffectError, tr
from ..render.qt3d.host import Y_UP
from ..views.heights import drawn_heights
from ..views.setup import Point, camera_of

EyeAndTarget = tuple[Point, Point]
CameraPath = Callable[[float], EyeAndTarget]  # It takes the share of the film that has passed.

_PATH_POINTS = 512
_NEARBY_POINTS = 16  # The camera clears the ground this far ahead and behind.
_TURN_POINTS = 48  # Turns are smoothed over this many points.
_NEAREST_TARGET = 10.0  # in map units


def still(camera: EyeAndTarget) -> CameraPath:
    """Returns a path on which the camera does not move."""
    return lambda share: camera


def orbit(camera: EyeAndTarget, degrees: float) -> CameraPath:
    """Returns a path that circles the target, clockwise as seen from above."""
    (x, y, z), target = camera

    def at(share: float) -> EyeAndTarget:
        offset = complex(x - target[0], y - target[1]) * np.exp(-1j * math.radians(degrees * share))
        return (target[0] + offset.real, target[1] + offset.imag, z), target

    return at


def along(
    line: QgsGeometry, height: float, tilt_deg: float, settings: Qgs3DMapSettings
) -> CameraPath:
    """Returns a path that follows a line at an even pace, looking ahead.

    The camera flies at the line's Z, or else `height` above the highest ground nearby.
    """
    path = evenly_spaced(paths_of(line)[0], _PATH_POINTS)
    if not np.nan_to_num(path[:, 2]).any():
        ground = drawn_heights(QgsProject.instance(), settings.crs(), path[:, :2])
        ground = np.pad(ground, _NEARBY_POINTS, mode="edge")
        nearby = np.lib.stride_tricks.sliding_window_view(ground, 2 * _NEARBY_POINTS + 1)
        path[:, 2] = blurred(nearby.max(axis=1)[:, None], _NEARBY_POINTS)[:, 0] + height
    ahead = blurred(np.gradient(path[:, :2], axis=0)[:, None], _TURN_POINTS)[:, 0]
    distance, tilt = max(height, _NEAREST_TARGET), math.radians(tilt_deg)

    def at(share: float) -> EyeAndTarget:
        x, y, z, east, north = (
            float(np.interp(share * (_PATH_POINTS - 1), np.arange(_PATH_POINTS), each))
            for each in (*path.T, *ahead.T)
        )
        forward = distance * math.cos(tilt) / math.hypot(east, north, 1e-12)
        return (x, y, z), (x + forward * east, y + forward * north, z - distance * math.sin(tilt))

    return at


def eye_and_target(
    settings: Qgs3DMapSettings, centre: QgsVector3D, distance: float, pitch: float, heading: float
) -> EyeAndTarget:
    """Converts one of QGIS's camera poses, whose centre is in the scene's own frame."""
    pose = QgsCameraPose()
    pose.setCenterPoint(centre)
    pose.setDistanceFromCenterPoint(distance)
    pose.setPitchAngle(pitch)
    pose.setHeadingAngle(heading)
    return camera_of(settings, pose)


def keyframes(view: QDomElement, settings: Qgs3DMapSettings) -> tuple[CameraPath, float]:
    """Returns a saved view's animation, eased as QGIS does it, and its length in seconds."""
    animation = view.firstChildElement("animation3d")
    nodes = animation.elementsByTagName("keyframe")
    names = ("time", "x", "y", "z", "dist", "pitch", "yaw")
    rows = np.array(
        [
            [float(nodes.at(i).toElement().attribute(n, "0")) for n in names]
            for i in range(nodes.count())
        ]
    )
    if len(rows) < 2 or rows[-1, 0] <= 0:
        raise EffectError(
            tr("The 3D view “{name}” has no animation.").format(name=view.attribute("name"))
        )
    easing = QEasingCurve(QEasingCurve.Type(int(animation.attribute("interpolation", "0"))))

    def at(share: float) -> EyeAndTarget:
        place = float(np.interp(share * rows[-1, 0], rows[:, 0], np.arange(len(rows))))
        index = min(int(place), len(rows) - 2)
        first, second = rows[index : index + 2]
        eased = easing.valueForProgress(place - index)
        _, x, y, z, distance, pitch, _ = (first + eased * (second - first)).tolist()
        centre = QgsVector3D(x, y, z)
        centre = centre if Y_UP else settings.mapToWorldCoordinates(centre)
        return eye_and_target(
            settings, centre, distance, pitch, between_bearings(first[6], second[6], eased)
        )

    return at, float(rows[-1, 0])
