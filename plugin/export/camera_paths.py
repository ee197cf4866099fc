"""Where the camera is in each frame of a film."""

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
from ..geo.paths import paths_of, spaced
from ..messages import EffectError, tr
from ..render.qt3d.host import Y_UP
from ..views.heights import drawn_heights
from ..views.setup import Point, eye_of

Look = tuple[Point, Point]  # an eye and a target
Move = Callable[[float], Look]  # from the share of the film that has passed

_PATH_POINTS = 512


def still(look: Look) -> Move:
    return lambda share: look


def orbit(look: Look, degrees: float) -> Move:
    """Clockwise about the target, seen from above."""
    (x, y, z), target = look

    def at(share: float) -> Look:
        offset = complex(x - target[0], y - target[1]) * np.exp(-1j * math.radians(degrees * share))
        return (target[0] + offset.real, target[1] + offset.imag, z), target

    return at


def along(line: QgsGeometry, height: float, tilt_deg: float, settings: Qgs3DMapSettings) -> Move:
    """At an even pace and looking ahead, at its Z or else clear of the ground nearby."""
    path = spaced(paths_of(line)[0], _PATH_POINTS)
    if not np.nan_to_num(path[:, 2]).any():
        ground = np.pad(
            drawn_heights(QgsProject.instance(), settings.crs(), path[:, :2]), 16, mode="edge"
        )
        highest = np.lib.stride_tricks.sliding_window_view(ground, 33).max(axis=1)
        path[:, 2] = blurred(highest[:, None], 16)[:, 0] + height
    ahead = blurred(np.gradient(path[:, 0] + 1j * path[:, 1]).view(float).reshape(-1, 1, 2), 48)[
        :, 0
    ]

    def at(share: float) -> Look:
        x, y, z, east, north = (
            float(np.interp(share * (_PATH_POINTS - 1), np.arange(_PATH_POINTS), each))
            for each in (*path.T, *ahead.T)
        )
        far, tilt = max(height, 10.0) / math.hypot(east, north, 1e-12), math.radians(tilt_deg)
        level = far * math.cos(tilt)
        return (x, y, z), (
            x + level * east,
            y + level * north,
            z - max(height, 10.0) * math.sin(tilt),
        )

    return at


def look_of(
    settings: Qgs3DMapSettings, centre: QgsVector3D, distance: float, pitch: float, heading: float
) -> Look:
    """From a pose as QGIS has it, with its centre in the scene's own frame."""
    pose = QgsCameraPose()
    pose.setCenterPoint(centre)
    pose.setDistanceFromCenterPoint(distance)
    pose.setPitchAngle(pitch)
    pose.setHeadingAngle(heading)
    target = settings.worldToMapCoordinates(centre)
    return eye_of(settings, pose)[0], (target.x(), target.y(), target.z())


def keyframes(view: QDomElement, settings: Qgs3DMapSettings) -> tuple[Move, float]:
    """A saved view's animation, eased as QGIS does it, and its length in seconds."""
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

    def at(share: float) -> Look:
        place = float(np.interp(share * rows[-1, 0], rows[:, 0], np.arange(len(rows))))
        index = min(int(place), len(rows) - 2)
        first, second = rows[index : index + 2]
        eased = easing.valueForProgress(place - index)
        _, x, y, z, distance, pitch, _ = (first + eased * (second - first)).tolist()
        centre = QgsVector3D(x, y, z)
        centre = centre if Y_UP else settings.mapToWorldCoordinates(centre)
        return look_of(
            settings, centre, distance, pitch, between_bearings(first[6], second[6], eased)
        )

    return at, float(rows[-1, 0])
