"""Mounts each camera among the terrain and the buildings, for the picture and for Processing."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from qgis.core import QgsRectangle

from ...arrays import Array, expand_counts, inverse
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
from .optics import frustum_corners, half_width, reach_m

MOST_CAMERAS = 5000
_RAYS_IN_A_TURN, _FEWEST_RAYS, _RINGS = 900, 128, 40
_MOST_SAMPLES_IN_A_RING = 24
_BLOCKED_WITHIN_M = 1.5
_ON_THE_GROUND_M = 2.0  # A Z this near to flat ground gets no warning.
_MOUNTING_COLUMNS = (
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
    """Returns a row for each direction of each camera.

    heading_deg and pan_deg become numbers. The column "eye" is the position of the lens, and
    "known" says whether the heading is.
    """
    parts, to_metres = context.placed(parts, parts.centres())
    eyes = parts.geometries.centres()
    ground_m, has_z = context.ground_m(eyes[:, :2]), np.nan_to_num(eyes[:, 2]) != 0
    _check_altitudes(parts.where(has_z), (eyes[:, 2] - ground_m)[has_z], context)
    eyes[:, 2] = np.where(has_z, eyes[:, 2], ground_m)
    eyes[:, 2] += parts["height_m"]
    problem = tr("Left out: the terrain has no height there.")
    parts, _ = context.keep(
        np.isfinite(eyes[:, 2]),
        problem,
        parts.with_values(to_metres=to_metres, eye=eyes),
        eyes,
    )
    owners, numbers = expand_counts(np.array([len(each) for each in parts["heading_deg"]], int))
    directions = [parts["heading_deg"][owner][number] for owner, number in zip(owners, numbers)]
    heading_deg, sector_deg = np.array(directions).reshape(-1, 2).T
    parts = parts.where(owners)
    usual_deg = [_PANS_DEG[kind] for kind in parts["kind"]]
    pan_deg = np.where(np.isnan(parts["pan_deg"]), usual_deg, parts["pan_deg"])
    pan_deg = np.where(parts["kind"] == "fixed", 0, pan_deg)
    pan_deg = np.where(sector_deg > 0, sector_deg, pan_deg)
    known = ~parts.blanks("heading_deg") | (pan_deg == 360)
    context.report(tr("It has no heading, so what it sees is not known."), parts.ids[~known])
    return parts.with_values(heading_deg=heading_deg, pan_deg=pan_deg, known=known)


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
    """Returns a Camera, with its skyline, for each row that aim_cameras() gave."""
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
        **{name: parts[name] for name in _MOUNTING_COLUMNS},
    }
    if not len(parts):
        return []
    rows = np.column_stack([parts.ids, *(c.reshape(len(parts), -1) for c in columns.values())])
    cameras = []
    for i in context.steps(len(parts)):
        key = ("camera", context.key, *serials, rows[i].tobytes())
        values = {name: column[i] for name, column in columns.items()}
        camera = cached(key, partial(_mount, int(parts.ids[i]), values, obstacles, context))
        if camera.is_indoors and parts["known"][i]:  # The others are named already.
            context.problems.add(tr("It lies inside a building, and covers nothing."), parts.ids[i])
        elif camera.faces_wall and parts["known"][i]:
            context.problems.add(tr("It looks into a wall. Check its heading."), parts.ids[i])
        cameras.append(camera)
    return cameras


def _mount(
    feature_id: int, values: Mapping[str, Any], obstacles: Obstacles, context: BuildContext
) -> Camera:
    """Returns one camera, moved out of any wall that it hangs on. `values` is its row."""
    eye, to_metres = values["eye"].copy(), values["to_metres"]
    axes, across = values["axes"], values["across"]
    near = obstacles.within_reach(eye[:2], to_metres, values["reach_m"] + values["wall_m"])
    step = near.off_the_wall(eye[2], axes[1, :2], values["wall_m"])
    eye[:2] += inverse(to_metres) @ step
    heading, pan = math.radians(values["heading_deg"]), math.radians(values["pan_deg"])
    half_size = (float(across), float(across * values["height_px"] / values["width_px"]))
    fan = (*_bearing_range(axes, heading, half_size, pan), float(values["reach_m"]))
    camera_skyline = _skyline(eye, to_metres, near, step, fan, context)
    focal_px = values["width_px"] / (2 * across)
    lens = (half_size, focal_px, values["range_m"])
    is_indoors = near.encloses(step, eye[2])
    faces_wall = not pan and near.encloses(step + _BLOCKED_WITHIN_M * axes[1, :2], eye[2])
    walls = (is_indoors, faces_wall)
    return Camera(feature_id, eye, to_metres, axes, heading, pan, *lens, camera_skyline, *walls)


def _bearing_range(
    axes: Array, heading: float, half_size: tuple[float, float], pan: float
) -> tuple[float, float]:
    """Returns the first bearing that a camera can see, and the angle that it covers, in turns."""
    corners = frustum_corners(half_size, axes)
    off_heading = (np.arctan2(corners[:, 0], corners[:, 1]) - heading + np.pi) % (2 * np.pi) - np.pi
    half = np.abs(off_heading).max()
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
    """Returns the skyline from an eye. `fan` is the first bearing, the angle and the reach."""
    rays = max(round(_RAYS_IN_A_TURN * fan[1]), _FEWEST_RAYS)
    ground_m: Array = np.full((rays, _RINGS), context.terrain.offset_m)
    if isinstance(context.terrain, GriddedTerrain):
        # These are the eye, and points east and north of it, in the terrain's CRS.
        points = eye[:2] + np.vstack([(0, 0), inverse(to_metres).T]) * fan[2]
        origin, east, north = transform_points(context.to_terrain, points)
        frame = np.array([east - origin, north - origin])
        half = np.linalg.norm(frame, axis=0)
        grid = context.terrain.window(QgsRectangle(*(origin - half), *(origin + half)), 2048)
        cells_in_reach = (half / (grid.cell_x, grid.cell_y)).max()
        per_ring = int(np.clip(3 * cells_in_reach / _RINGS + 1, 1, _MOST_SAMPLES_IN_A_RING))
        offsets = np.outer(ray_headings(*fan[:2], rays), ground_distances_m(1, _RINGS, per_ring))
        ground_m = grid.sample(
            *(origin[i] + frame[0, i] * offsets.real + frame[1, i] * offsets.imag for i in range(2))
        )
    return skyline(*near.seen_from(step, eye[2]), fan, (rays, _RINGS), ground_m - eye[2])
