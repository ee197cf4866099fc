"""Turns glTF files and the built-in solids into passes that move with their tracks."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parts import Parts
from ...messages import EffectError, MissingPart
from ...render import graph
from ...render.passes import Instances, Pass
from ...render.viewpoint import Boxes, View
from ...sources.gltf import Mesh, Model, read_model
from ..model.batches import Batch, batches
from ..model.vertices import ModelVertices, bottom_to_top
from .shapes import SHAPES
from .stages import SOLIDS

SOLID_FROM_PX = 44.0  # A built-in marker is a solid if its true size is at least this.
_MOST_TRIANGLES = 400_000  # of all the copies of one solid


@dataclass(frozen=True, eq=False)
class Solid:
    """Meshes whose longest side is 1, about the point that lies on the track."""

    draws: list[tuple[Batch, ModelVertices]]
    size_m: float
    is_file: bool

    @property
    def most_copies(self) -> int:
        triangles = sum(len(vertices.vertices.values) for _, vertices in self.draws) // 3
        return max(_MOST_TRIANGLES // max(triangles, 1), 1)


@dataclass(frozen=True)
class _NearEnough:
    """Picks the stretches on which a solid may show, and of those the nearest."""

    boxes: Boxes
    sizes: Array  # A solid shows where a pixel is smaller than this.

    def __call__(self, view: View) -> Instances:
        shown, distances = replace(self.boxes, most=()).visible(view)
        shown = shown[view.pixel_size(distances) <= self.sizes[shown]][-self.boxes.most[0] :]
        features = shown if self.boxes.features is None else self.boxes.features[shown]
        return Instances(np.repeat(features[:, None], 4, axis=1))


def solids_of(parts: Parts, context: BuildContext) -> Iterator[tuple[Solid, Array]]:
    """Yields each solid with a mask of the parts that have it. Unreadable files are reported."""
    has_model = np.zeros(len(parts), bool)
    for path in filter(None, dict.fromkeys(parts["file"])):
        chosen = parts["file"] == path
        try:
            model = read_model(path, context.check_canceled)
        except EffectError as error:
            context.report(MissingPart(error), parts.ids[chosen])
            continue
        for problem in model.problems:
            context.report(problem, parts.ids[chosen])
        has_model |= chosen
        yield _file_solid(model), chosen
    for marker in SHAPES:
        chosen = (parts["marker"] == marker) & ~has_model
        if chosen.any() and SHAPES[marker].solid:
            yield _marker_solid(marker), chosen


def solid_passes(solid: Solid, like: Pass, boxes: Boxes, sizes: Array) -> Iterator[Pass]:
    """Yields the passes of a solid, on the stretches in these boxes.

    `like` has the tracks' textures and uniforms, and `sizes` are the solids' in map units.
    """
    coarsest = np.full(len(sizes), np.inf) if solid.is_file else sizes / SOLID_FROM_PX
    instances = _NearEnough(replace(boxes, most=(solid.most_copies,)), coarsest)
    kind = {"BUILT_IN": int(not solid.is_file), "SOLID_FROM_PIXELS": SOLID_FROM_PX}
    for batch, geometry in solid.draws:
        textures, defines = batch.material_inputs()
        drawn = replace(
            like,
            shader="track/solid",
            stage=SOLIDS,
            vertices=geometry.vertices,
            textures={**like.textures, **textures, "details": geometry.attributes},
            defines={**like.defines, **defines, **geometry.defines, **kind},
            instances=instances,
            on_map=False,
        )
        yield drawn
        if solid.is_file:  # The 2D map has depths only for this stage.
            yield replace(drawn, stage=graph.OPAQUE, on_map=True, in_3d=False)


@functools.cache
def _marker_solid(marker: str) -> Solid:
    shape = SHAPES[marker]
    return Solid(_draws(shape.solid() if shape.solid else []), shape.size_m, False)


@functools.lru_cache(maxsize=8)
def _file_solid(model: Model) -> Solid:
    """Centres the model over its lowest point, so that it stands on the ground."""
    low = np.min([mesh.positions.min(axis=(0, 1)) for mesh in model.meshes], axis=0)
    high = np.max([mesh.positions.max(axis=(0, 1)) for mesh in model.meshes], axis=0)
    longest, foot = max((high - low).max(), 1e-12), np.append((low + high)[:2] / 2, low[2])
    meshes = [mesh._replace(positions=(mesh.positions - foot) / longest) for mesh in model.meshes]
    return Solid(_draws(meshes), float(longest), True)


def _draws(meshes: list[Mesh]) -> list[tuple[Batch, ModelVertices]]:
    """Returns the draws of the meshes' faces, with the see-through ones last."""
    found = batches([mesh for mesh in meshes if mesh.corners == 3], with_materials=True)
    found.sort(key=Batch.has_transparent_parts)
    return [(batch, bottom_to_top(batch, 0, 0, np.zeros((1, 3)))) for batch in found]
