"""Chooses a camera that shows effects well: near enough, clear of hills, and with ground behind."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeatureRequest,
    QgsMapLayer,
    QgsPointXY,
    QgsProject,
    QgsRectangle,
)

from ..arrays import Array
from ..core.context import BuildContext
from ..environment.sun import place_deg, project_heavens
from ..geo.grid import Grid
from ..geo.sampling import resampled
from ..geo.terrain import project_terrain, terrain_layer, terrain_scaling
from ..layers.layer import EffectLayer
from ..layers.surveys import solid_polygons
from ..messages import EffectError, tr
from .setup import Point, scene_crs, visible_layers
from .subjects import Subject, layers_to_frame, subject_of

_TAN_HALF_VIEW = math.tan(math.radians(22.5))  # QGIS's field of view is 45° from top to bottom.
_FILLED = 0.88  # The subject takes up this share of the picture's height or width.
_HEADINGS_DEG = np.arange(0, 360, 22.5)
_STEEPER_DEG = (0, 5, 12, 22, 40)  # These are added to an effect's own angle, to see over hills.
_FROM_ABOVE_DEG = 30  # An effect that asks for a flatter view stands upright.
_FOREGROUND_CUT = 0.75
_LEAST_DEPTH_SHARE = 0.1
_CENTRING_STEPS = 8
_OVER_ROOFS_DEG, _OVER_ROOFS_M = 38.0, 30.0  # Among buildings, the eye is this steep and high.
_GROUND_CELLS = 192
_GROUND_TO_SUBJECT = 3.0  # The ground is read this many of the subject's widths around it.
_ALONG_SIGHT = np.linspace(0.04, 1, 25)  # The last of these is the eye.
_SCREEN_SPOTS = np.array([(x, y) for x in (-1, -0.5, 0, 0.5, 1) for y in (-1, -0.5, 0, 0.3)])
# A camera's score is the share of the subject in sight, less these times each flaw.
_PER_SHARE_OF_NO_GROUND = 0.5
_PER_DEGREE_STEEPER = 0.011
_PER_SHARE_OF_NEAR_HILL = 0.6
_PER_HALF_TURN_FROM_NORTH = 0.06
_PER_QUARTER_TURN_FROM_SIDE_LIGHT = 0.1
_PER_SHARE_UNFILLED = 0.3
_PER_DEPTH_DOUBLING = 0.06
_SIDE_LIGHT_DEG = 110  # With the sun this far from the line of sight, relief shows best.
_USUAL_DEPTH_RATIO = 2.5  # Beyond it, the subject's near end hides or dwarfs the rest.
_NEAR_SHARES = np.linspace(0.05, 0.45, 9)  # Ground this near, against the target, is in the way.
_MARGIN_SLOPE = 0.2  # An effect's radius follows the ground no more steeply than this.
_HEADROOM = 0.3  # Above a feature, this share of the effect's radius stays in the picture.
_LEAST_SHARE_OF_VIEW = 0.02  # A subject that is smaller than this counts as out of sight.


class _Ground(NamedTuple):
    """The terrain around a subject, with heights as the scene draws them."""

    grid: Grid
    extent: QgsRectangle | None  # Flat ground has no edge.
    per_metre: float
    zero: float

    def z_at(self, points: Array) -> Array:
        """Returns the ground's z under points (..., 2 or 3), or NaN where there is none."""
        heights_m = self.grid.sample(points[..., 0], points[..., 1])
        return np.asarray(heights_m * self.per_metre + self.zero)


def scene_context(project: QgsProject, crs: QgsCoordinateReferenceSystem) -> BuildContext:
    """Returns a context with the project's terrain, for a scene in this CRS."""
    return BuildContext(crs, project_terrain(project, crs), project.transformContext())


def framing(
    project: QgsProject,
    crs: QgsCoordinateReferenceSystem,
    layers: Sequence[QgsMapLayer],
    aspect: float = 16 / 9,
) -> tuple[Point, Point] | None:
    """Returns an eye and a target that show these layers, or None if they have nothing to show.

    `aspect` is the picture's width over its height.
    """
    context = scene_context(project, crs)
    subject = subject_of(layers, context)
    if subject is None:
        return None
    ground = _ground_around(subject, context, project)
    outline, spots = _in_scene(subject, ground)
    down_deg, rise = subject.look_down_deg, 0.0
    if _is_among_buildings(outline, ground, layers, context, project):
        down_deg, rise = max(down_deg, _OVER_ROOFS_DEG), _OVER_ROOFS_M * ground.per_metre
    sun_deg = _sun_azimuth_deg(project, QgsPointXY(*spots[0, :2]), crs)
    cameras, looks = [], dict[float, tuple[float, float]]()
    for steeper, bearing in itertools.product(_STEEPER_DEG, _HEADINGS_DEG):
        points = outline
        if subject.look_down_deg < _FROM_ABOVE_DEG:
            points = _without_foreground(outline, subject.margins, bearing)
        axes = _axes(bearing, down_deg + steeper)
        eye, target = _fitted(points, axes, aspect, rise)
        rays = axes[2] + _TAN_HALF_VIEW * (_SCREEN_SPOTS * (aspect, 1)) @ axes[:2]
        # A steeper view always fills more, so each heading is judged by its flattest one.
        filled, depth_ratio = looks.setdefault(
            bearing, _appearance((points - eye) @ axes.T, aspect)
        )
        score = (
            _share_in_sight(eye, spots, ground)
            - _PER_SHARE_OF_NO_GROUND * _share_past_edge(eye, rays, spots, ground)
            - _PER_SHARE_OF_NEAR_HILL * _share_near(eye, math.dist(eye, target) * rays, ground)
            - _PER_DEGREE_STEEPER * steeper
            - _PER_HALF_TURN_FROM_NORTH * _turn_deg(bearing) / 180
            - _PER_QUARTER_TURN_FROM_SIDE_LIGHT
            * abs(_turn_deg(bearing - sun_deg) - _SIDE_LIGHT_DEG)
            / 90
            - _PER_SHARE_UNFILLED * (1 - filled)
            - _PER_DEPTH_DOUBLING * max(math.log2(depth_ratio / _USUAL_DEPTH_RATIO), 0)
        )
        cameras.append((score, eye, target))
    _, eye, target = max(cameras, key=lambda camera: camera[0])
    return _point(eye), _point(target)


def project_framing(project: QgsProject, aspect: float = 16 / 9) -> tuple[Point, Point]:
    """Returns an eye and a target for the shown effects, or else for the ground."""
    crs = scene_crs(project)
    for layers in (layers_to_frame(project), visible_layers(project)):
        camera = framing(project, crs, layers, aspect)
        if camera is not None:
            return camera
    raise EffectError(tr("The project shows no layers."))


def is_in_sight(
    subject: Subject, z: float, eye: Sequence[float], ahead: Sequence[float], aspect: float
) -> bool:
    """Returns whether any of a layer's features, at about this z, is in view and large enough."""
    offsets = np.column_stack([subject.all_centres, np.full(len(subject.all_centres), z)]) - eye
    distances = np.linalg.norm(offsets, axis=1)
    half_diagonal = math.atan(_TAN_HALF_VIEW * math.hypot(1, aspect))
    radii = np.arctan2(subject.all_radii, distances)
    off_axis = np.arccos(np.clip(offsets @ np.asarray(ahead) / np.maximum(distances, 1e-9), -1, 1))
    seen = radii[off_axis - radii < half_diagonal] / _TAN_HALF_VIEW
    return bool(np.linalg.norm(seen) > _LEAST_SHARE_OF_VIEW)


def _is_among_buildings(
    outline: Array,
    ground: _Ground,
    framed: Sequence[QgsMapLayer],
    context: BuildContext,
    project: QgsProject,
) -> bool:
    """Returns whether the subject is small, and other layers' buildings are near."""
    roofs = _OVER_ROOFS_M * ground.per_metre
    if np.ptp(outline[:, 2]) > 2 * roofs or np.ptp(outline[:, :2], axis=0).max() > 10 * roofs:
        return False
    near = QgsRectangle(*outline[:, :2].min(axis=0), *outline[:, :2].max(axis=0)).buffered(roofs)
    request = QgsFeatureRequest().setDestinationCrs(context.crs, context.transform_context)
    request.setFilterRect(near).setLimit(1).setNoAttributes()
    own = [one.source_layer() if isinstance(one, EffectLayer) else one for one in framed]
    others = (layer for layer in solid_polygons(project) if layer not in own)
    return any(list(layer.getFeatures(request)) for layer in others)


def _sun_azimuth_deg(
    project: QgsProject, place: QgsPointXY, crs: QgsCoordinateReferenceSystem
) -> float:
    east, north, _ = project_heavens(project, None, place_deg(place, crs)).to_sun
    return math.degrees(math.atan2(east, north))


def _turn_deg(angle_deg: float) -> float:
    """Returns the size of the shorter turn, from 0 to 180."""
    return abs((angle_deg + 180) % 360 - 180)


def _point(values: Array) -> Point:
    return float(values[0]), float(values[1]), float(values[2])


def _ground_around(subject: Subject, context: BuildContext, project: QgsProject) -> _Ground:
    low, high = subject.outline[:, :2].min(axis=0), subject.outline[:, :2].max(axis=0)
    box = QgsRectangle(*low, *high).buffered(_GROUND_TO_SUBJECT * float((high - low).max()))
    terrain, shape = context.terrain, (_GROUND_CELLS, _GROUND_CELLS)
    try:
        heights_m = resampled(terrain, context.to_terrain, box, shape)[::-1]
    except EffectError:  # Each effect on the terrain reports the cause.
        heights_m = np.full(shape, np.nan, np.float32)
    cells = (box.width() / _GROUND_CELLS, box.height() / _GROUND_CELLS)
    grid = Grid(np.ascontiguousarray(heights_m), box.xMinimum(), box.yMaximum(), *cells)
    scale, offset = terrain_scaling(project, terrain_layer(project))
    per_metre = (scale or 1.0) / terrain.unit_m
    zero = offset - terrain.offset_m * per_metre
    return _Ground(grid, context.terrain_extent(), per_metre, zero)


def _in_scene(subject: Subject, ground: _Ground) -> tuple[Array, Array]:
    """Returns the subject's outline and its spots, with z as the scene draws them."""
    known = ground.z_at(subject.spots)
    known = known[np.isfinite(known)]
    usual_z = float(np.median(known)) if len(known) else ground.zero

    def placed(rows: Array, margins: Array) -> Array:
        # Around a summit, the ground far below would push the feature out of the picture's top.
        foot = np.nan_to_num(ground.z_at(rows[:, :2] - margins), nan=usual_z)
        radii = np.linalg.norm(margins, axis=1)
        z = foot + np.clip(
            np.nan_to_num(ground.z_at(rows) - foot), *np.outer((-1, 1), radii) * _MARGIN_SLOPE
        )
        own_z = np.where(rows[:, 2] != 0, rows[:, 2] * ground.per_metre + ground.zero, z)
        top = np.maximum(
            np.maximum(z, own_z) + rows[:, 3] * ground.per_metre, foot + _HEADROOM * radii
        )
        return np.column_stack([rows[:, :2], np.where(rows[:, 3] > 0, top, z)])

    no_margins = np.zeros((len(subject.spots), 2))
    return placed(subject.outline, subject.margins), placed(subject.spots, no_margins)


def _axes(bearing_deg: float, down_deg: float) -> Array:
    """Returns a camera's right, up and forward directions."""
    heading, down = math.radians(bearing_deg), math.radians(min(down_deg, 85))
    level = np.array([math.sin(heading), math.cos(heading), 0])
    forward = level * math.cos(down) - (0, 0, math.sin(down))
    right = np.array([level[1], -level[0], 0])
    return np.array([right, np.cross(right, forward), forward])


def _without_foreground(outline: Array, margins: Array, bearing_deg: float) -> Array:
    """Draws in the outline's near side, or bare ground would fill half of the picture."""
    ahead = _axes(bearing_deg, 0)[2]
    return np.asarray(
        outline - _FOREGROUND_CUT * np.outer(np.minimum(margins @ ahead[:2], 0), ahead)
    )


def _fitted(points: Array, axes: Array, aspect: float, least_rise: float) -> tuple[Array, Array]:
    """Returns the nearest eye that sees all the points from this direction, and its target."""
    middle = points.mean(axis=0)
    local = (points - middle) @ axes.T
    slopes = _FILLED * _TAN_HALF_VIEW * np.array([aspect, 1])
    # Along each axis of the picture, the eye lies where its two bounding planes meet.
    upper = (local[:, :2] - slopes * local[:, 2:]).max(axis=0)
    lower = (local[:, :2] + slopes * local[:, 2:]).min(axis=0)
    back = float(((upper - lower) / (2 * slopes)).max())
    # The eye keeps clear of the nearest point, also where the points lie in line with it.
    back = max(back, float(_LEAST_DEPTH_SHARE * np.ptp(local[:, 2]) - local[:, 2].min()))
    # Along the other axis there is room to spare. The points are centred in it as they appear.
    shift, depths = (upper + lower) / 2, local[:, 2:] + back
    for _ in range(_CENTRING_STEPS):
        seen = (local[:, :2] - shift) / depths
        shift = shift + (seen.max(axis=0) + seen.min(axis=0)) / 2 * depths.min()
    target = middle + shift @ axes[:2]
    return target - max(back, least_rise / -axes[2, 2]) * axes[2], target


def _share_in_sight(eye: Array, spots: Array, ground: _Ground) -> float:
    """Returns the share of the spots that no hill hides, or -1 if the eye is under the ground."""
    sight = spots[:, None] + _ALONG_SIGHT[:, None] * (eye - spots)[:, None]
    is_buried = ground.z_at(sight) > sight[..., 2]
    return -1.0 if is_buried[0, -1] else float(1 - is_buried.any(axis=1).mean())


def _appearance(local: Array, aspect: float) -> tuple[float, float]:
    """Returns how much of the picture points fill, and their farthest depth over their nearest."""
    depths = np.maximum(local[:, 2], 1e-9)
    sides = np.ptp(local[:, :2] / depths[:, None], axis=0) / (2 * _TAN_HALF_VIEW)
    return math.sqrt(sides.prod() / aspect), float(depths.max() / depths.min())


def _share_near(eye: Array, rays: Array, ground: _Ground) -> float:
    """Returns the share of the rays that meet a hill early."""
    points = eye + rays[:, None] * _NEAR_SHARES[:, None]
    return float((ground.z_at(points) > points[..., 2]).any(axis=1).mean())


def _share_past_edge(eye: Array, rays: Array, spots: Array, ground: _Ground) -> float:
    """Returns the share of the rays that meet the subject's level beyond the terrain's edge."""
    if ground.extent is None:
        return 0.0
    drop = max(eye[2] - float(np.median(spots[:, 2])), 0)
    hits = eye[:2] + rays[:, :2] * drop / np.maximum(-rays[:, 2:], 0.05)
    west, south, east, north = ground.extent.toRectF().getCoords()
    return float(((hits < (west, south)) | (hits > (east, north))).any(axis=1).mean())
