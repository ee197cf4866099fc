"""Keeps a film's keyframes in the project, and finds the camera, time and caption between them."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from qgis.core import Qgis, QgsCoordinateReferenceSystem, QgsCoordinateTransform, QgsProject

from ..core.parameters import Number, NumberList, between_bearings
from ..messages import EffectError, tr
from ..sources.times import read_seconds
from ..views.setup import Point, scene_crs

_ENTRY = ("effects3d", "storyboard")
_USUAL_SECONDS = 5.0
LENGTH = Number("seconds", "", "", _USUAL_SECONDS, 0.1, 3600)
_POINT = NumberList("", "", "", None, -1e9, 1e9)


class Keyframe(NamedTuple):
    """A saved view. The film takes `seconds` to move on to the next, or holds the last so long."""

    eye: Point
    target: Point
    crs: str  # as WKT
    time_s: float | None = None  # This is the map's time, in seconds since 1970.
    caption: str = ""
    seconds: float = _USUAL_SECONDS


def checked_keyframe(
    project: QgsProject,
    eye: Point,
    target: Point,
    when: Any = None,
    caption: str = "",
    seconds: float = _USUAL_SECONDS,
) -> Keyframe:
    """Returns a keyframe from a script's values, or raises ValueError."""
    points: list[Any] = [_POINT.checked(each) for each in (eye, target)]
    if {*map(len, points)} != {3} or points[0] == points[1]:
        raise ValueError(tr("The eye and the target must differ, and have three numbers each."))
    crs = scene_crs(project).toWkt(Qgis.CrsWktVariant.Preferred)
    time_s = None if when is None else read_seconds(when)
    return Keyframe(points[0], points[1], crs, time_s, str(caption), LENGTH.checked(seconds) or 0)


def read_storyboard(project: QgsProject) -> list[Keyframe]:
    rows = json.loads(project.readEntry(*_ENTRY)[0] or "[]")
    return [Keyframe(**{name: row[name] for name in Keyframe._fields}) for row in rows]


def write_storyboard(project: QgsProject, keyframes: Sequence[Keyframe]) -> None:
    project.writeEntry(*_ENTRY, json.dumps([each._asdict() for each in keyframes]))


class Storyboard:
    """The project's keyframes, in a scene's CRS."""

    def __init__(self, project: QgsProject, crs: QgsCoordinateReferenceSystem) -> None:
        self.keyframes = [_moved(each, crs, project) for each in read_storyboard(project)]
        if not self.keyframes:
            raise EffectError(tr("The storyboard is empty. Add views to it in a 3D view."))
        self.starts_s = np.cumsum([0, *(each.seconds for each in self.keyframes)])
        self.length_s = float(self.starts_s[-1])

    def at(self, film_s: float) -> Keyframe:
        """Returns the film's state. The camera eases between views, and the time runs evenly."""
        count = len(self.keyframes)
        place = float(np.interp(film_s, self.starts_s, np.arange(count + 1)))
        index = min(int(place), count - 1)
        first, second = self.keyframes[index], self.keyframes[min(index + 1, count - 1)]
        share = place - index
        eye, target = _camera_between(first, second, share * share * (3 - 2 * share))
        return first._replace(eye=eye, target=target, time_s=self._time_s(film_s))

    def _time_s(self, film_s: float) -> float | None:
        timed = [
            (start_s, each.time_s)
            for start_s, each in zip(self.starts_s, self.keyframes)
            if each.time_s is not None
        ]
        return float(np.interp(film_s, *np.transpose(timed))) if timed else None


def _moved(keyframe: Keyframe, crs: QgsCoordinateReferenceSystem, project: QgsProject) -> Keyframe:
    to_scene = QgsCoordinateTransform(QgsCoordinateReferenceSystem(keyframe.crs), crs, project)

    def placed(point: Point) -> Point:
        spot = to_scene.transform(*point[:2])
        return spot.x(), spot.y(), point[2]

    return keyframe._replace(eye=placed(keyframe.eye), target=placed(keyframe.target))


def _camera_between(first: Keyframe, second: Keyframe, share: float) -> tuple[Point, Point]:
    """Swings the eye around the moving target, so that it never passes through it."""
    (x, y, z), before, after = (
        np.add(first.target, share * np.subtract(second.target, first.target)).tolist(),
        _from_target(first),
        _from_target(second),
    )
    distance = before[0] * (after[0] / before[0]) ** share
    bearing = math.radians(between_bearings(before[1], after[1], share))
    rise = before[2] + share * (after[2] - before[2])
    away = distance * math.cos(rise)
    eye = (
        x + away * math.sin(bearing),
        y + away * math.cos(bearing),
        z + distance * math.sin(rise),
    )
    return eye, (x, y, z)


def _from_target(keyframe: Keyframe) -> tuple[float, float, float]:
    """Returns the eye's distance, its bearing in degrees and its elevation in radians."""
    east, north, up = np.subtract(keyframe.eye, keyframe.target).tolist()
    bearing_deg = math.degrees(math.atan2(east, north)) % 360
    return math.hypot(east, north, up), bearing_deg, math.atan2(up, math.hypot(east, north))
