"""Packs a batch's points, lines or triangles for model.vert, in the order that they are drawn."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...render.packing import table_texture
from ...render.passes import Buffer, Instances, Texture
from ...render.viewpoint import Boxes, View
from ...sources.gltf import Mesh
from .batches import Batch
from .placing import Placed

_MOST_SORTED_CLUSTERS = 8192
# For each vertex of a shape: its corner, the line's other end, and its side of that line.
_SHAPE_VERTICES = {
    1: [(0, 0, 0)],
    2: [(0, 1, -1), (0, 1, 1), (1, 0, 1), (0, 1, 1), (1, 0, -1), (1, 0, 1)],
    3: [(0, 0, 0), (1, 1, 0), (2, 2, 0)],
}


class ModelVertices(NamedTuple):
    vertices: Buffer
    details: Texture  # a few texels for each corner; model.vert lists them
    defines: dict[str, object]


def upward(batch: Batch, edges: Array | int, owners: Array | int, placed: Placed) -> ModelVertices:
    """The shapes from the lowest to the highest, as the 2D map must blend them.

    `edges` has a bit for each edge that a wireframe draws. A shape's feature is its owner plus
    the instance.
    """
    mesh = Mesh.joined(batch.meshes)
    if batch.corners == 2:
        return _indexed(_details(batch, mesh, edges, with_positions=True), len(mesh.positions))
    owners = np.broadcast_to(owners, len(mesh.positions))
    heights = mesh.positions[..., 2].mean(axis=1) + placed.origins[owners, 2]
    order = np.argsort(heights, kind="stable")
    vertices = np.empty((*mesh.positions.shape[:2], 4), np.float32)
    vertices[..., :3], vertices[..., 3] = mesh.positions, owners[:, None]
    details = _details(batch, mesh, edges, with_positions=False)
    return _shapes(vertices[order], details[order], {})


def back_to_front(
    batch: Batch, edges: int, placed: Placed, boxes: Boxes
) -> tuple[ModelVertices, SortedClusters]:
    """See-through shapes, as clusters of equal size that are sorted whenever the camera moves.

    A cluster is a single shape, unless there are too many to sort one by one.
    """
    mesh = Mesh.joined(batch.meshes)
    count, copies = len(mesh.positions), min(len(placed.origins), *boxes.most)
    size = min(math.ceil(count * copies / _MOST_SORTED_CLUSTERS), count)
    starts = np.arange(0, count, size)
    details = _details(batch, mesh, edges, with_positions=True)
    # Shapes of zeros, which cover no pixel, fill up the last cluster.
    details = np.concatenate([details, np.zeros_like(details[: -count % size])])
    vertices, texture, defines = _indexed(details, size)
    sums = np.add.reduceat(mesh.positions.mean(axis=1), starts)
    middles = [
        (m.positions.min(axis=(0, 1)) + m.positions.max(axis=(0, 1))) / 2 for m in batch.meshes
    ]
    clusters = SortedClusters(
        boxes,
        placed,
        starts * batch.corners,
        sums / np.diff(starts, append=count)[:, None],
        np.array(middles)[_mesh_numbers(batch)[starts]],
    )
    return ModelVertices(vertices, texture, {**defines, "SEE_THROUGH": 1}), clusters


@dataclass(frozen=True)
class SortedClusters:
    """Orders the meshes of the copies in view from far to near, and each mesh's clusters too.

    An instance's x is its feature, and its y is the cluster's first corner.
    """

    boxes: Boxes
    placed: Placed
    first_corners: Array
    middles: Array
    mesh_middles: Array  # for each cluster

    def __call__(self, view: View) -> Instances:
        features = self.boxes.visible(view)[0]
        of_mesh = self._distances(view, features, self.mesh_middles)
        order = np.lexsort((-self._distances(view, features, self.middles), -of_mesh))
        copies, clusters = np.divmod(order, len(self.middles))
        rows = np.zeros((len(order), 4))
        rows[:, 0], rows[:, 1] = features[copies], self.first_corners[clusters]
        return Instances(rows, of_mesh.min(initial=np.inf))

    def _distances(self, view: View, features: Array, points: Array) -> Array:
        frames, origins = self.placed.frames[features], self.placed.origins[features]
        on_map = (origins[:, None] + points @ frames.transpose(0, 2, 1)).reshape(-1, 3)
        if view.perspective:
            return np.asarray(np.linalg.norm(view.offsets(on_map), axis=1))
        if not view.units_per_height_m:  # the 2D map
            return -on_map[:, 2]
        return np.asarray(view.offsets(on_map) @ view.axes[2])


def _mesh_numbers(batch: Batch) -> Array:
    """For each shape, the mesh that it comes from."""
    return np.repeat(np.arange(len(batch.meshes)), [len(each.positions) for each in batch.meshes])


def _details(batch: Batch, mesh: Mesh, edges: Array | int, with_positions: bool) -> Array:
    """Texels (shapes, corners, texels, 4) for the batch, whose meshes are joined in `mesh`."""
    shape, uv_numbers = mesh.positions.shape[:2], mesh.uvs.shape[-1]
    numbers = np.zeros((*shape, 4 * (2 + math.ceil(uv_numbers / 4) + with_positions)), np.float32)
    numbers[..., :3] = mesh.normals
    numbers[..., 3] = (edges + 8 * _mesh_numbers(batch))[:, None]
    numbers[..., 4:8] = mesh.colors
    numbers[..., 8 : 8 + uv_numbers] = mesh.uvs
    if with_positions:
        numbers[..., -4:-1] = mesh.positions
    return numbers.reshape(*shape, -1, 4)


def _indexed(details: Array, count: int) -> ModelVertices:
    """Vertices for `count` shapes, which look up their positions in the details."""
    corners = details.shape[1]
    vertices = np.zeros((count, len(_SHAPE_VERTICES[corners]), 4), np.float32)
    vertices[..., :3] = _SHAPE_VERTICES[corners]
    vertices[..., :2] += corners * np.arange(count)[:, None, None]
    return _shapes(vertices, details, {"INDEXED": 1})


def _shapes(vertices: Array, details: Array, defines: dict[str, object]) -> ModelVertices:
    layout = {"CORNERS": details.shape[1], "DETAIL_TEXELS": details.shape[2]}
    return ModelVertices(
        Buffer(vertices.reshape(-1, 4)),
        table_texture(details.reshape(-1, 4)),
        {**layout, **defines},
    )
