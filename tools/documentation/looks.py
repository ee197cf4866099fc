"""Draws sheets for judging an effect's look: by distance and light, and as frames of a film.

A scene is a function that sets up the project and returns a Subject to look at.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Callable, NamedTuple

from qgis.core import QgsProject, QgsRectangle
from qgis.PyQt.QtGui import QColor, QImage, QPainter

from effects3d import set_sky, set_sun
from effects3d.plugin.views.offscreen import OffscreenScene, Shot, offscreen_scene
from effects3d.plugin.views.setup import Point, project_scene, scene_crs, scene_extent

DISTANCES_M = (2, 50, 2000, 20_000, 100_000)
# Each light is the sun's bearing from the line of sight, and its elevation, in degrees.
# At night, that bearing puts the moon ahead.
LIGHTS = {"noon": (40, 55), "sunset": (12, 4), "night": (-118, -25)}
_CELL = (480, 270)


class Subject(NamedTuple):
    """What the camera looks at. The project's CRS must be in metres."""

    target: Point
    bearing_deg: float = 225  # The camera looks this way.
    pitches_deg: tuple[float, ...] = (12, 12, 15, 25, 35)  # It looks down so at each distance.
    time_s: float = 3.0

    def shot(self, distance_m: float, later_s: float = 0) -> Shot:
        """Returns the view from a distance, with the pitch of the nearest of DISTANCES_M."""
        misses = [abs(math.log(distance_m / each)) for each in DISTANCES_M]
        pitch = math.radians(self.pitches_deg[misses.index(min(misses))])
        bearing, back_m = math.radians(self.bearing_deg), distance_m * math.cos(pitch)
        x, y, z = self.target
        eye = (
            x - back_m * math.sin(bearing),
            y - back_m * math.cos(bearing),
            z + distance_m * math.sin(pitch),
        )
        return Shot(eye, self.target, self.time_s + later_s)


def sheet(
    scene: Callable[[], Subject],
    distances_m: Sequence[float] = DISTANCES_M,
    lights: Sequence[str] = tuple(LIGHTS),
    size: tuple[int, int] = _CELL,
) -> QImage:
    """Returns a row of pictures for each distance, with a column for each light."""
    subject, cells = scene(), []
    with _opened(subject, distances_m, size) as pictures:
        for distance_m in distances_m:
            for light in lights:
                _set_light(subject, light)
                cells.append(
                    (f"{distance_m:g} m, {light}", pictures.take(subject.shot(distance_m)))
                )
    return tiled(cells, len(lights) if len(lights) > 1 else 2)


def strip(
    scene: Callable[[], Subject],
    distance_m: float,
    light: str = "noon",
    frames: int = 6,
    step_s: float = 1 / 25,
    approach: float = 0.0,
    size: tuple[int, int] = _CELL,
) -> QImage:
    """Returns consecutive frames. In each, the camera comes nearer by the share `approach`."""
    subject, cells = scene(), []
    with _opened(subject, [distance_m], size) as pictures:
        _set_light(subject, light)
        for frame in range(frames):
            shot = subject.shot(distance_m * (1 - approach) ** frame, frame * step_s)
            cells.append((f"{shot.time_s:.2f} s", pictures.take(shot)))
    return tiled(cells, 3)


def tiled(cells: Sequence[tuple[str, QImage]], columns: int) -> QImage:
    """Lays labelled pictures of one size out in rows."""
    width, height, columns = cells[0][1].width(), cells[0][1].height(), min(columns, len(cells))
    rows = math.ceil(len(cells) / columns)
    image = QImage(columns * width, rows * height, QImage.Format.Format_RGB32)
    image.fill(QColor("black"))
    painter = QPainter(image)
    for index, (label, cell) in enumerate(cells):
        left, top = index % columns * width, index // columns * height
        painter.drawImage(left, top, cell)
        for color, shift in (("black", 1), ("white", 0)):
            painter.setPen(QColor(color))
            painter.drawText(left + 6 + shift, top + 16 + shift, label)
    painter.end()
    return image


@contextmanager
def _opened(
    subject: Subject, distances_m: Sequence[float], size: tuple[int, int]
) -> Iterator[OffscreenScene]:
    set_sky()
    project = QgsProject.instance()
    crs, centre = scene_crs(project), subject.target[:2]
    in_view = QgsRectangle(*centre, *centre).buffered(2 * max(distances_m))
    scene = project_scene(project, crs, scene_extent(project, crs, in_view))
    with offscreen_scene(scene, size, subject.shot(distances_m[0])) as pictures:
        yield pictures


def _set_light(subject: Subject, light: str) -> None:
    aside_deg, elevation_deg = LIGHTS[light]
    set_sun(azimuth_deg=(subject.bearing_deg + aside_deg) % 360, elevation_deg=elevation_deg)
