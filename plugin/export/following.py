"""Keeps a film's camera on the track that an effect follows."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from qgis._3d import Qgs3DMapSettings
from qgis.core import QgsFeedback, QgsProject

from ..core.motion import FOLLOW_ASIDE_DEG, FOLLOW_PITCH_DEG, Motion
from ..messages import EffectError, tr
from ..sources.times import read_seconds
from ..views.heights import height_to_scene
from ..views.offscreen import Shot
from ..views.scene import build_context, layer_builds

_FURTHEST_RATIO = 20  # A camera this many times as far away as a follower's was not following.


def followed(shots: Sequence[Shot], settings: Qgs3DMapSettings) -> list[Shot]:
    """Returns the shots, moved onto the followed object.

    A camera that is near the object keeps its angle and distance. Any other starts behind it.
    """
    settings.resolveReferences(QgsProject.instance())
    motion, context = _followed_motion(settings, shots[0]), build_context(settings)
    per_metre, zero = height_to_scene(settings, context.terrain)
    poses = [_at(motion, shot).pose(motion.followed or 0, shot.time_s) for shot in shots]
    targets = np.array([pose.points[0] for pose in poses]) * (1, 1, per_metre) + (0, 0, zero)
    offset = np.subtract(shots[0].eye, shots[0].target)
    distance = motion.follow_m / float(abs(context.frames.jacobians(targets[:1, :2])[0]).max())
    if np.linalg.norm(offset) > _FURTHEST_RATIO * distance:
        pitch = math.radians(FOLLOW_PITCH_DEG)
        bearing = math.radians(poses[0].heading_deg[0] - FOLLOW_ASIDE_DEG)
        behind = -math.sin(pitch) * np.array([math.sin(bearing), math.cos(bearing)])
        offset = distance * np.append(behind, math.cos(pitch))
    return [
        shot._replace(eye=tuple((target + offset).tolist()), target=tuple(target.tolist()))
        for shot, target in zip(shots, targets)
    ]


def _followed_motion(settings: Qgs3DMapSettings, first: Shot) -> Motion:
    for layer, build, _ in reversed(list(layer_builds(settings, first.span))):
        if layer.effect_style().effect.motion is not None:
            drawing = build.run(QgsFeedback())
            motion = None if drawing is None else drawing.motion
            if motion is not None and motion.followed is not None:
                return motion
    raise EffectError(tr("CAMERA: no effect follows a track. Press Follow in a track's panel."))


def _at(motion: Motion, shot: Shot) -> Motion:
    if shot.span is None or motion.loops is not None:
        return motion
    return replace(motion, time_s=read_seconds(shot.span.begin()))
