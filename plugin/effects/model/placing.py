"""Places meshes on the map: models from files at points, and 3D polygons where they lie."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from qgis.core import Qgis, QgsGeometry
from qgis.PyQt.QtGui import QTransform

from ...arrays import Array
from ...cache import cached
from ...core.context import BuildContext
from ...core.parts import Parts
from ...geo.obstacles import Obstacles
from ...messages import EffectError, MissingPart, tr
from ...physics.attitude import body_axes
from ...sources.gltf import MOST_TRIANGLES, Mesh, Model, read_model
from ..shared.buildings import bases_m, extrusions_m, have_z, note_floating
from .faces import MOST_TESSELLATED_VERTICES, face_triangles, has_oversized_face

_MOST_OBSTACLE_EDGES = 20_000_000


class Placements(NamedTuple):
    """The positions of features' meshes on the map.

    A mesh's point p lies at origin + frame @ p, with x and y on the map and z in metres.
    """

    parts: Parts
    origins: Array
    frames: Array


def placed_files(
    parts: Parts, context: BuildContext, with_clips: bool = False
) -> Iterator[tuple[tuple[Mesh, ...], Placements]]:
    """Yields each file's meshes, centred on the origin, and the placements of its copies."""
    parts = parts.where(parts.has_type(Qgis.GeometryType.Point))
    parts, to_metres = context.placed(parts, parts.centres())
    clips = np.where(parts["plays"].astype(bool) & with_clips, parts["clip"], np.array(None))
    for path, clip in dict.fromkeys(zip(parts["file"], clips)):
        chosen = (parts["file"] == path) & (clips == clip)
        copies = parts.where(chosen)
        try:
            model = read_model(path, context.check_canceled, clip) if path else Model((_cube(),))
        except EffectError as error:
            context.report(MissingPart(error), copies.ids)
            continue
        for problem in model.problems:
            context.report(problem, copies.ids)
        meshes = model.meshes
        low = np.min([mesh.positions.min(axis=(0, 1)) for mesh in meshes], axis=0)
        high = np.max([mesh.positions.max(axis=(0, 1)) for mesh in meshes], axis=0)
        longest = max((high - low).max(), 1e-12)
        scales = np.where(np.isnan(copies["size_m"]), copies["scale"], copies["size_m"] / longest)
        axes = body_axes(copies["heading_deg"], copies["pitch_deg"], copies["roll_deg"])
        frames = axes.transpose(0, 2, 1) * scales[:, None, None]
        frames[:, :2] = np.linalg.solve(to_metres[chosen], frames[:, :2])
        origins = copies.geometries.centres()
        origins[:, 2] = context.base_heights_m(origins) + copies["height_m"]
        middle = (low + high) / 2
        yield model.moved(-middle), Placements(copies, origins + frames @ middle, frames)


def _cube() -> Mesh:
    """Returns the box that stands in until a file is chosen."""
    square = QgsGeometry.fromWkt("Polygon((-2 -2, 2 -2, 2 2, -2 2, -2 -2))")
    return Mesh.plain(face_triangles(square, 4.0))


def placed_polygons(parts: Parts, context: BuildContext) -> tuple[list[Array], Placements]:
    """Returns each polygon's triangles, in metres from its origin, and their placements."""
    parts, heights_m = _drawable_polygons(parts, context)
    parts, to_metres = context.placed(parts.with_values(extruded_m=heights_m), parts.centres())
    origins = parts.geometries.centres()
    origins[:, 2] = bases_m(parts, context)
    note_floating((origins[:, 2] + parts["height_m"])[have_z(parts)], context)
    solids, count = [], 0
    for i in context.steps(len(parts)):
        shape, extrusion_m = parts.geometries[i], float(parts["extruded_m"][i])
        key = ("faces", hash(bytes(shape.asWkb())), to_metres[i].tobytes(), extrusion_m)
        make = partial(_in_metres, shape, origins[i], to_metres[i], extrusion_m, context)
        solids.append(cached(key, make))
        count += len(solids[-1])
        if count > MOST_TRIANGLES:
            raise EffectError(
                tr("There are more than {limit} triangles. Filter the layer.").format(
                    limit=f"{MOST_TRIANGLES:,}"
                )
            )
    empty = np.array([not len(triangles) for triangles in solids], bool)
    context.report(tr("Left out: it has no face that can be drawn."), parts.ids[empty])
    origins[:, 2] += parts["height_m"]
    frames = np.tile(np.eye(3), (len(parts), 1, 1))
    frames[:, :2, :2] = np.linalg.inv(to_metres)
    placements = Placements(parts.where(~empty), origins[~empty], frames[~empty])
    return [each for each in solids if len(each)], placements


def _drawable_polygons(parts: Parts, context: BuildContext) -> tuple[Parts, Array]:
    """Returns the polygons that can be triangulated, and the height to which each is extruded."""
    parts = parts.where(parts.has_type(Qgis.GeometryType.Polygon))
    has_z, heights_m = have_z(parts), np.nan_to_num(extrusions_m(parts))
    if "extrusion_m is blank" not in parts.values:
        # One number for the whole layer applies only to polygons without a Z.
        heights_m[has_z & ~np.isnan(parts["extrusion_m"])] = 0
    fits = np.ones(len(parts), bool)
    for index in np.flatnonzero(has_z & (heights_m == 0)):
        fits[index] = not has_oversized_face(parts.geometries[index])
    problem = tr("Left out: a face that is not level has more than {limit} vertices. Simplify it.")
    return context.keep(
        fits, problem.format(limit=f"{MOST_TESSELLATED_VERTICES:,}"), parts, heights_m
    )


def _in_metres(
    shape: QgsGeometry, origin: Array, to_metres: Array, extrusion_m: float, context: BuildContext
) -> Array:
    """Returns a polygon's triangles in metres east, north and up from an origin."""
    local = QgsGeometry(shape)
    if extrusion_m or not shape.isMultipart():
        local.get().dropZValue()
    local.translate(-origin[0], -origin[1], -origin[2])
    local.transform(QTransform(*to_metres.T.ravel(), 0, 0))
    return face_triangles(local, extrusion_m, context.check_canceled)


def solids_on_the_map(parts: Parts, context: BuildContext) -> Iterator[tuple[Parts, int, Array]]:
    """Yields each feature as its parts, its index there, and its triangles (n, 3, 3) on the map."""
    for meshes, placements in placed_files(parts, context):
        faces = [mesh.positions for mesh in meshes if mesh.corners == 3]
        if not faces:  # Lines and points hide nothing.
            continue
        positions = np.concatenate(faces)
        for index, (origin, frame) in enumerate(zip(placements.origins, placements.frames)):
            yield placements.parts, index, origin + positions @ frame.T
    solids, placements = placed_polygons(parts, context)
    for index, triangles in enumerate(solids):
        origin, frame = placements.origins[index], placements.frames[index]
        yield placements.parts, index, origin + triangles @ frame.T


def model_obstacles(parts: Parts, context: BuildContext) -> Obstacles:
    """Returns the edges of a layer's models, which block the view of cameras and radars."""
    objects, count = [], 0
    for _, _, triangles in solids_on_the_map(parts, context):
        objects.append(
            np.stack([triangles, np.roll(triangles, 1, axis=1)], axis=2).reshape(-1, 2, 3)
        )
        count += len(objects[-1])
        if count > _MOST_OBSTACLE_EDGES:
            raise EffectError(
                tr("The models have more than {limit} edges in all.").format(
                    limit=f"{_MOST_OBSTACLE_EDGES:,}"
                )
            )
    return Obstacles.of(objects, walled=False)
