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
from .placing import Placements

_MOST_SORTED_CLUSTERS = 8192
_EDGE_CODES = 8  # The three edge bits share a float with the mesh's number.
# Each vertex of a primitive has a corner, the other end of its line, and its side of that line.
_PRIMITIVE_VERTICES = {
    1: [(0, 0, 0)],
    2: [(0, 1, -1), (0, 1, 1), (1, 0, 1), (0, 1, 1), (1, 0, -1), (1, 0, 1)],
    3: [(0, 0, 0), (1, 1, 0), (2, 2, 0)],
}


class ModelVertices(NamedTuple):
    """The vertex buffer, the texture of vertex attributes and the defines of one draw call."""

    vertices: Buffer
    attributes: Texture  # Each corner has a few texels, which model.vert lists.
    defines: dict[str, object]


def bottom_to_top(
    batch: Batch, edges: Array | int, owners: Array | int, origins: Array
) -> ModelVertices:
    """Returns the primitives from the lowest to the highest, as the 2D map must blend them.

    `edges` has a bit for each edge that a wireframe draws. A primitive's feature is its owner plus
    the instance's number.
    """
    mesh = Mesh.joined(batch.meshes)
    if batch.corners == 2:
        return _indexed(_attributes(batch, mesh, edges, with_positions=True), len(mesh.positions))
    owners = np.broadcast_to(owners, len(mesh.positions))
    heights = mesh.positions[..., 2].mean(axis=1) + origins[owners, 2]
    order = np.argsort(heights, kind="stable")
    vertices = np.empty((*mesh.positions.shape[:2], 4), np.float32)
    vertices[..., :3], vertices[..., 3] = mesh.positions, owners[:, None]
    attributes = _attributes(batch, mesh, edges, with_positions=False)
    return _packed(vertices[order], attributes[order], {})


def back_to_front(
    batch: Batch, edges: int, placements: Placements, boxes: Boxes
) -> tuple[ModelVertices, SortedClusters]:
    """Returns transparent primitives in equal clusters, which are sorted as the camera moves.

    A cluster is a single primitive, unless there are too many to sort one by one.
    """
    mesh = Mesh.joined(batch.meshes)
    count, copies = len(mesh.positions), min(len(placements.origins), *boxes.most)
    size = min(math.ceil(count * copies / _MOST_SORTED_CLUSTERS), count)
    starts = np.arange(0, count, size)
    attributes = _attributes(batch, mesh, edges, with_positions=True)
    # Primitives of zeros, which cover no pixel, fill up the last cluster.
    attributes = np.concatenate([attributes, np.zeros_like(attributes[: -count % size])])
    vertices, texture, defines = _indexed(attributes, size)
    sums = np.add.reduceat(mesh.positions.mean(axis=1), starts)
    centres = [
        (m.positions.min(axis=(0, 1)) + m.positions.max(axis=(0, 1))) / 2 for m in batch.meshes
    ]
    clusters = SortedClusters(
        boxes,
        placements,
        starts * batch.corners,
        sums / np.diff(starts, append=count)[:, None],
        np.array(centres)[_mesh_numbers(batch)[starts]],
    )
    return ModelVertices(vertices, texture, {**defines, "SEE_THROUGH": 1}), clusters


@dataclass(frozen=True)
class SortedClusters:
    """Orders the meshes of the copies in view from far to near, and each mesh's clusters too.

    An instance's x is its feature, and its y is the cluster's first corner.
    """

    boxes: Boxes
    placements: Placements
    first_corners: Array
    centres: Array
    mesh_centres: Array  # the centre of each cluster's mesh

    def __call__(self, view: View) -> Instances:
        features = self.boxes.visible(view)[0]
        of_mesh = self._distances(view, features, self.mesh_centres)
        order = np.lexsort((-self._distances(view, features, self.centres), -of_mesh))
        copies, clusters = np.divmod(order, len(self.centres))
        rows = np.zeros((len(order), 4))
        rows[:, 0], rows[:, 1] = features[copies], self.first_corners[clusters]
        return Instances(rows, of_mesh.min(initial=np.inf))

    def _distances(self, view: View, features: Array, points: Array) -> Array:
        frames, origins = self.placements.frames[features], self.placements.origins[features]
        on_map = (origins[:, None] + points @ frames.transpose(0, 2, 1)).reshape(-1, 3)
        if view.perspective:
            return np.asarray(np.linalg.norm(view.offsets(on_map), axis=1))
        if not view.units_per_height_m:  # This is the 2D map.
            return -on_map[:, 2]
        return np.asarray(view.offsets(on_map) @ view.axes[2])


def _mesh_numbers(batch: Batch) -> Array:
    """Returns the index of the mesh that each primitive comes from."""
    return np.repeat(np.arange(len(batch.meshes)), [len(each.positions) for each in batch.meshes])


def _attributes(batch: Batch, mesh: Mesh, edges: Array | int, with_positions: bool) -> Array:
    """Returns texels (primitives, corners, texels, 4) for a batch, whose meshes `mesh` joins."""
    shape, uv_numbers = mesh.positions.shape[:2], mesh.uvs.shape[-1]
    texels = _rig_texel(mesh) + mesh.rig_numbers // 4
    if with_positions:
        texels += 1
    numbers = np.zeros((*shape, 4 * texels), np.float32)
    numbers[..., :3] = mesh.normals
    numbers[..., 3] = (edges + _EDGE_CODES * _mesh_numbers(batch))[:, None]
    numbers[..., 4:8] = mesh.colors
    numbers[..., 8 : 8 + uv_numbers] = mesh.uvs
    if mesh.rig is not None:
        numbers[..., 4 * _rig_texel(mesh) :][..., : mesh.rig_numbers] = mesh.rig
    if with_positions:
        numbers[..., -4:-1] = mesh.positions
    return numbers.reshape(*shape, -1, 4)


def _rig_texel(mesh: Mesh) -> int:
    return 2 + math.ceil(mesh.uvs.shape[-1] / 4)


def rig_defines(batch: Batch) -> dict[str, object]:
    """Returns the defines with which model/animation.glsl moves a batch, or none if it is still."""
    mesh = batch.meshes[0]
    layout = {"RIG_TEXEL": _rig_texel(mesh), "JOINT_SETS": mesh.rig_numbers // 8 - 1}
    return {} if mesh.clip is None else {**layout}


def _indexed(attributes: Array, count: int) -> ModelVertices:
    """Returns vertices for `count` primitives, which look up their positions in the attributes."""
    corners = attributes.shape[1]
    vertices = np.zeros((count, len(_PRIMITIVE_VERTICES[corners]), 4), np.float32)
    vertices[..., :3] = _PRIMITIVE_VERTICES[corners]
    vertices[..., :2] += corners * np.arange(count)[:, None, None]
    return _packed(vertices, attributes, {"INDEXED": 1})


def _packed(vertices: Array, attributes: Array, defines: dict[str, object]) -> ModelVertices:
    layout = {"CORNERS": attributes.shape[1], "DETAIL_TEXELS": attributes.shape[2]}
    return ModelVertices(
        Buffer(vertices.reshape(-1, 4)),
        table_texture(attributes.reshape(-1, 4)),
        {**layout, **defines},
    )
