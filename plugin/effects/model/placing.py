"""Places meshes on the map: a file's at points, and 3D polygons' where they are."""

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


class Placed(NamedTuple):
    """A mesh point p lies at origin + frame @ p, with x and y on the map and z in metres."""

    parts: Parts
    origins: Array
    frames: Array


def placed_files(parts: Parts, context: BuildContext) -> Iterator[tuple[tuple[Mesh, ...], Placed]]:
    """Each file's meshes, about their own middle, and the points that have it."""
    parts = parts.where(parts.are(Qgis.GeometryType.Point))
    parts, to_metres = context.placed(parts, parts.centres())
    for path in dict.fromkeys(parts["file"]):
        chosen = parts["file"] == path
        own = parts.where(chosen)
        try:
            model = read_model(path, context.check_canceled) if path else Model((_cube(),))
        except EffectError as error:
            context.report(MissingPart(error), own.ids)
            continue
        for problem in model.problems:
            context.report(problem, own.ids)
        meshes = model.meshes
        low = np.min([mesh.positions.min(axis=(0, 1)) for mesh in meshes], axis=0)
        high = np.max([mesh.positions.max(axis=(0, 1)) for mesh in meshes], axis=0)
        scales = np.where(
            np.isnan(own["size_m"]), own["scale"], own["size_m"] / max((high - low).max(), 1e-12)
        )
        frames = (
            body_axes(own["heading_deg"], own["pitch_deg"], own["roll_deg"]).transpose(0, 2, 1)
            * scales[:, None, None]
        )
        frames[:, :2] = np.linalg.solve(to_metres[chosen], frames[:, :2])
        origins = own.geometries.centres()
        origins[:, 2] = context.base_heights_m(origins) + own["height_m"]
        middle = (low + high) / 2
        centred = tuple(mesh._replace(positions=mesh.positions - middle) for mesh in meshes)
        yield centred, Placed(own, origins + frames @ middle, frames)


def _cube() -> Mesh:
    """It stands in until a file is chosen."""
    square = QgsGeometry.fromWkt("Polygon((-2 -2, 2 -2, 2 2, -2 2, -2 -2))")
    return Mesh.plain(face_triangles(square, 4.0))


def placed_polygons(parts: Parts, context: BuildContext) -> tuple[list[Array], Placed]:
    """Each feature's triangles about its own middle."""
    parts, heights_m = _drawable_polygons(parts, context)
    parts, to_metres = context.placed(parts.with_values(extruded_m=heights_m), parts.centres())
    origins = parts.geometries.centres()
    origins[:, 2] = bases_m(parts, context)
    note_floating((origins[:, 2] + parts["height_m"])[have_z(parts)], context)
    solids, count = [], 0
    for i in context.steps(len(parts)):
        extrusion_m = float(parts["extruded_m"][i])
        key = (
            "faces",
            hash(bytes(parts.geometries[i].asWkb())),
            to_metres[i].tobytes(),
            extrusion_m,
        )
        solids.append(
            cached(
                key,
                partial(
                    _in_metres, parts.geometries[i], origins[i], to_metres[i], extrusion_m, context
                ),
            )
        )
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
    return [each for each in solids if len(each)], Placed(
        parts.where(~empty), origins[~empty], frames[~empty]
    )


def _drawable_polygons(parts: Parts, context: BuildContext) -> tuple[Parts, Array]:
    """Returns the polygons that can be triangulated, and the height to which each is extruded."""
    parts = parts.where(parts.are(Qgis.GeometryType.Polygon))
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
    """Each feature's triangles (n, 3, 3) on the map, with the parts that it is one of."""
    for meshes, placed in placed_files(parts, context):
        faces = [mesh.positions for mesh in meshes if mesh.corners == 3]
        if not faces:  # Lines and points hide nothing.
            continue
        positions = np.concatenate(faces)
        for index, (origin, frame) in enumerate(zip(placed.origins, placed.frames)):
            yield placed.parts, index, origin + positions @ frame.T
    solids, placed = placed_polygons(parts, context)
    for index, triangles in enumerate(solids):
        yield placed.parts, index, placed.origins[index] + triangles @ placed.frames[index].T


def model_obstacles(parts: Parts, context: BuildContext) -> Obstacles:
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
