"""Mounts each camera among the terrain and the buildings, for the picture and for Processing."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from qgis.core import QgsRectangle

from ...arrays import Array, inverse, repeats
from ...cache import cached
from ...core.context import BuildContext
from ...core.parts import Parts
from ...coverage.camera import Camera
from ...geo.frames import transform_points
from ...geo.obstacles import Obstacles
from ...geo.terrain import FlatTerrain, GriddedTerrain
from ...messages import EffectError, tr
from ...physics.attitude import body_axes
from ...physics.skyline import Skyline, ground_distances_m, ray_headings, skyline
from ..shared.buildings import linked_obstacles
from .optics import half_width, reach_m

MOST_CAMERAS = 5000
_RAYS_IN_A_TURN, _FEWEST_RAYS, _RINGS = 900, 128, 40
_MOST_SAMPLES_IN_A_RING = 24
_ON_THE_GROUND_M = 2.0  # a Z this near to flat ground needs no word
_MOUNTED_FROM = (
    "eye",
    "to_metres",
    "wall_m",
    "heading_deg",
    "pan_deg",
    "width_px",
    "height_px",
    "range_m",
)
_PANS_DEG = {"fixed": 0.0, "panning": 120.0, "dome": 360.0}


def aim_cameras(parts: Parts, context: BuildContext) -> Parts:
    """A row for each direction, with heading_deg and pan_deg as numbers, and its eye."""
    parts, to_metres = context.placed(parts, parts.centres())
    places = parts.geometries.centres()
    ground_m, has_z = context.ground_m(places[:, :2]), np.nan_to_num(places[:, 2]) != 0
    _check_altitudes(parts.where(has_z), (places[:, 2] - ground_m)[has_z], context)
    places[:, 2] = np.where(has_z, places[:, 2], ground_m)
    places[:, 2] += parts["height_m"]
    problem = tr("Left out: the terrain has no height there.")
    parts, _ = context.keep(
        np.isfinite(places[:, 2]),
        problem,
        parts.with_values(to_metres=to_metres, eye=places),
        places,
    )
    owners, numbers = repeats(np.array([len(each) for each in parts["heading_deg"]], int))
    directions = np.array([parts["heading_deg"][o][n] for o, n in zip(owners, numbers)]).reshape(
        -1, 2
    )
    parts = parts.where(owners)
    pan_deg = np.where(
        np.isnan(parts["pan_deg"]), [_PANS_DEG[k] for k in parts["kind"]], parts["pan_deg"]
    )
    pan_deg = np.where(directions[:, 1] > 0, directions[:, 1], pan_deg * (parts["kind"] != "fixed"))
    known = ~parts.blanks("heading_deg") | (pan_deg == 360)
    context.report(tr("It has no heading, so what it sees is not known."), parts.ids[~known])
    return parts.with_values(heading_deg=directions[:, 0], pan_deg=pan_deg, known=known)


def _check_altitudes(parts: Parts, above_ground_m: Array, context: BuildContext) -> None:
    """Names the cameras whose Z does not fit the terrain."""
    context.report(
        tr("Its Z is taken as an altitude, which puts it below the ground."),
        parts.ids[above_ground_m + parts["height_m"] < 0],
    )
    if isinstance(context.terrain, FlatTerrain):
        context.report(
            tr(
                "Its Z is taken as a height above flat ground. If it is an altitude, choose a DEM "
                "under Project › Properties › Terrain, or set the flat terrain's height there."
            ),
            parts.ids[above_ground_m > _ON_THE_GROUND_M],
        )


def mount_cameras(parts: Parts, context: BuildContext, least_px_m: float) -> list[Camera]:
    """For aimed() parts."""
    if len(parts) > MOST_CAMERAS:
        raise EffectError(
            tr("There are more than {limit} cameras. Filter the layer.").format(
                limit=f"{MOST_CAMERAS:,}"
            )
        )
    obstacles = linked_obstacles(parts)
    serials = [
        parts.linked[name].serial for name in ("buildings", "models") if name in parts.linked
    ]
    columns = {
        "axes": body_axes(parts["heading_deg"], -parts["tilt_deg"], parts["roll_deg"]),
        "across": half_width(parts.values),
        "reach_m": reach_m(parts.values, least_px_m),
        **{name: parts[name] for name in _MOUNTED_FROM},
    }
    rows: Any = (
        np.column_stack([parts.ids, *(each.reshape(len(parts), -1) for each in columns.values())])
        if len(parts)
        else []
    )
    cameras = []
    for i in context.steps(len(parts)):
        key = ("camera", context.key, *serials, rows[i].tobytes())
        own = {name: column[i] for name, column in columns.items()}
        camera = cached(key, partial(_mount, int(parts.ids[i]), own, obstacles, context))
        if camera.is_indoors:
            context.problems.add(tr("It lies inside a building, and covers nothing."), parts.ids[i])
        cameras.append(camera)
    return cameras


def _mount(
    feature_id: int, own: Mapping[str, Any], obstacles: Obstacles, context: BuildContext
) -> Camera:
    eye, to_metres, axes, across = own["eye"].copy(), own["to_metres"], own["axes"], own["across"]
    near = obstacles.within_reach(eye[:2], to_metres, own["reach_m"] + own["wall_m"])
    step = near.off_the_wall(eye[2], axes[1, :2], own["wall_m"])
    eye[:2] += inverse(to_metres) @ step
    heading, pan = math.radians(own["heading_deg"]), math.radians(own["pan_deg"])
    half_size = (float(across), float(across * own["height_px"] / own["width_px"]))
    fan = (*_fan(axes, heading, half_size, pan), float(own["reach_m"]))
    seen = _skyline(eye, to_metres, near, step, fan, context)
    focal_px = own["width_px"] / (2 * across)
    lens = (half_size, focal_px, own["range_m"])
    return Camera(
        feature_id, eye, to_metres, axes, heading, pan, *lens, seen, near.encloses(step, eye[2])
    )


def _fan(
    axes: Array, heading: float, half_size: tuple[float, float], pan: float
) -> tuple[float, float]:
    """The first bearing that it can see, and the width of them all, in turns."""
    corners = (
        np.array([(x * half_size[0], 1, y * half_size[1]) for x in (-1, 1) for y in (-1, 1)]) @ axes
    )
    asides = (np.arctan2(corners[:, 0], corners[:, 1]) - heading + np.pi) % (2 * np.pi) - np.pi
    half = np.abs(asides).max()
    turns = 1.0 if half > 1.5 else min((2.02 * half + pan) / (2 * np.pi), 1.0)
    return heading / (2 * np.pi) - turns / 2, turns


def _skyline(
    eye: Array,
    to_metres: Array,
    near: Obstacles,
    step: Array,
    fan: tuple[float, float, float],
    context: BuildContext,
) -> Skyline:
    rays = max(round(_RAYS_IN_A_TURN * fan[1]), _FEWEST_RAYS)
    ground_m: Array = np.full((rays, _RINGS), context.terrain.offset_m)
    if isinstance(context.terrain, GriddedTerrain):
        # The terrain's own coordinates of the eye, and of a step east and north from it.
        spots = eye[:2] + np.vstack([(0, 0), inverse(to_metres).T]) * fan[2]
        origin, east, north = transform_points(context.to_terrain, spots)
        frame = np.array([east - origin, north - origin])
        half = np.linalg.norm(frame, axis=0)
        grid = context.terrain.window(QgsRectangle(*(origin - half), *(origin + half)), 2048)
        per_ring = int(
            np.clip(
                3 * (half / (grid.cell_x, grid.cell_y)).max() / _RINGS + 1,
                1,
                _MOST_SAMPLES_IN_A_RING,
            )
        )
        offsets = np.outer(ray_headings(*fan[:2], rays), ground_distances_m(1, _RINGS, per_ring))
        ground_m = grid.sample(
            *(origin[i] + frame[0, i] * offsets.real + frame[1, i] * offsets.imag for i in range(2))
        )
    return skyline(*near.seen_from(step, eye[2]), fan, (rays, _RINGS), ground_m - eye[2])
