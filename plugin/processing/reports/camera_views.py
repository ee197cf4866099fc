"""Works out a camera's picture for a report: which way it faces, and where its bands end."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from qgis.PyQt.QtCore import QPointF, Qt
from qgis.PyQt.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen

from ...arrays import Array
from ...core.context import BuildContext
from ...coverage.camera import CLEARANCE_M, Camera
from ...physics.attitude import body_axes
from .layout.text import font_family
from .pictures import Viewpoint

_AHEAD_M = 10
_TURNS, _RINGS = 25, 12
_LINE_POINTS, _ROUNDS = 161, 3
_TEXT_PX, _LINE_PX = 17, 4


class CameraView(NamedTuple):
    viewpoint: Viewpoint
    bearing_deg: float
    # Each band's far limit has points from -1 to 1 across and up the picture, or NaN where hidden.
    limits: Sequence[Array]


def camera_view(
    camera: Camera, bands_px_m: Sequence[float], face_m: float, context: BuildContext
) -> CameraView:
    """Returns the camera's view with no roll. A sweeping camera turns to where it is most open."""
    heading = camera.heading + _most_open_turn(camera)
    pitch_deg = math.degrees(math.asin(camera.axes[1, 2]))
    axes = body_axes(np.degrees([heading]), np.array([pitch_deg]), np.zeros(1))[0]
    step = _AHEAD_M * np.append(np.linalg.solve(camera.to_metres, axes[1, :2]), axes[1, 2])
    eye, ahead = tuple(camera.eye.tolist()), tuple((camera.eye + step).tolist())
    limits = [_limit(camera, axes, heading, band, face_m, context) for band in bands_px_m]
    viewpoint = Viewpoint(context.crs, eye, ahead, camera.half_size)
    return CameraView(viewpoint, math.degrees(heading), limits)


def _most_open_turn(camera: Camera) -> float:
    turns = np.linspace(-camera.pan / 2, camera.pan / 2, _TURNS)
    turns = turns[np.argsort(np.abs(turns), kind="stable")]
    fan = camera.heading + turns[:, None] + np.arctan(camera.half_size[0]) * np.linspace(-1, 1, 7)
    distances_m = np.linspace(0, camera.skyline.reach_m, _RINGS + 1, endpoint=False)[1:]
    slopes = camera.skyline.slope(1j * np.exp(-1j * fan)[..., None] * distances_m)
    return float(turns[(slopes < 0).sum(axis=(1, 2)).argmax()])


def _limit(
    camera: Camera, axes: Array, heading: float, px_m: float, face_m: float, context: BuildContext
) -> Array:
    """Returns where in the picture a person stands whose face has this density."""
    depth_m, level = camera.focal_px / px_m, max(np.hypot(*axes[1, :2]), 1e-6)
    aside_m = 1.3 * camera.half_size[0] * depth_m * np.linspace(-1, 1, _LINE_POINTS)
    to_map, ground_m = np.linalg.inv(camera.to_metres), context.ground_m(camera.eye[None, :2])
    for _ in range(_ROUNDS):  # The place depends on the ground's height there.
        ahead_m = (depth_m - axes[1, 2] * (ground_m + face_m - camera.eye[2])) / level
        ahead_m = np.clip(np.nan_to_num(ahead_m), -camera.range_m, camera.range_m)
        offsets_m = (aside_m + 1j * ahead_m) * np.exp(-1j * heading)
        flat_m = np.column_stack([offsets_m.real, offsets_m.imag])
        ground_m = context.ground_m(camera.eye[:2] + flat_m @ to_map.T)
    feet_m, distance_m = np.column_stack([flat_m, ground_m - camera.eye[2]]), np.abs(offsets_m)
    right, depth, up = axes @ feet_m.T
    seen = feet_m[:, 2] + face_m / 2 + CLEARANCE_M >= camera.skyline.slope(offsets_m) * distance_m
    seen &= (depth > 0) & (np.hypot(distance_m, feet_m[:, 2] + face_m) < camera.range_m)
    points = np.column_stack([right, up]) / np.maximum(depth, 1e-6)[:, None] / camera.half_size
    return np.where((seen & (np.abs(points) <= 1).all(axis=1))[:, None], points, np.nan)


def draw_limits(image: QImage, view: CameraView, legend: Sequence[tuple[str, str]]) -> None:
    """Draws each band's far limit on the camera's picture, in its colour and with its label."""
    painter, font = QPainter(image), QFont(font_family())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    font.setPixelSize(_TEXT_PX)
    font.setBold(True)
    free_from_y = 0.0
    for points, (color, label) in zip(view.limits, legend):
        pixels = (points * (1, -1) + 1) / 2 * (image.width(), image.height())
        shown = np.flatnonzero(np.isfinite(pixels[:, 0]))
        if len(shown) < 2:
            continue
        painter.setPen(QPen(QColor(color), _LINE_PX))
        for run in np.split(shown, np.flatnonzero(np.diff(shown) > 1) + 1):
            painter.drawPolyline(*(QPointF(*pixels[index]) for index in (run[0], *run)))
        text = QPainterPath()
        text.addText(0, 0, font, label)
        x, y = pixels[shown[0]] + (_LINE_PX, _TEXT_PX + _LINE_PX)
        x = min(x, image.width() - text.boundingRect().width() - _TEXT_PX)
        y = min(y, image.height() - _LINE_PX)
        if y >= free_from_y:  # The labels of far bands would crowd.
            text.translate(x, y)
            edge = QPen(QColor("#1d2733"), _LINE_PX, join=Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(text, edge)
            painter.fillPath(text, QColor("white"))
            free_from_y = y + _TEXT_PX
    painter.end()
