"""Bakes a glTF clip into poses, between which a shader need only interpolate linearly.

A *joint* is here any matrix that places vertices: a skin's joint, or a copy of a rigid mesh.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...messages import tr
from .document import Document, Unsupported
from .keyframes import Channels
from .scene import SceneGraph

# Between two poses, a vertex strays by at most this share of the moving parts' size, and a morph
# target's weight by this much, as long as there is room for more poses.
_TOLERANCE = 1e-3
_MOST_POSE_NUMBERS, _MOST_MORPH_NUMBERS = 16_000_000, 32_000_000
_SHORTEST_SHARE = 4e-6  # of the clip. A float32 still tells two such times apart.
_NO_MORPH = np.zeros((0, 2, 4), np.float32)


@dataclass(frozen=True, eq=False)
class Clip:
    """An animation that loops."""

    times_s: Array  # of the poses, from 0 to its length
    matrices: Array  # (poses, joints, 3, 4)
    weights: Array  # (poses, morph targets)
    # For each vertex and each of its targets, this has the change of the position and the normal.
    # The first's fourth number is the target's column in `weights`.
    morphs: Array
    bounds: Array  # the lowest and the highest corner of all that it moves, at any time

    @property
    def nbytes(self) -> int:
        return int(self.matrices.nbytes + self.weights.nbytes + self.morphs.nbytes)

    def moved(self, offset: Array, scale: float = 1.0) -> Clip:
        """Returns the clip of a model that is moved, and then scaled."""
        matrices = self.matrices.copy()
        matrices[..., 3] += offset
        return replace(self, matrices=matrices * scale, bounds=(self.bounds + offset) * scale)


class Vertices(NamedTuple):
    """A primitive's vertices before they are placed."""

    positions: Array
    normals: Array
    morphs: Array  # (vertices, targets, 2, 3), for positions and normals


class _Joints(NamedTuple):
    nodes: list[int]
    offsets: Array  # (joints, 4, 4). Each applies before its node's matrix.
    boxes: Array  # (joints, 2, 3), around the vertices that each places


class Rig:
    """Collects the joints and morph targets of the meshes that a clip moves."""

    def __init__(self, document: Document, scene: SceneGraph, channels: Channels) -> None:
        self._document, self._scene, self._channels = document, scene, channels
        self._groups: dict[object, tuple[int, _Joints]] = {}  # Each has its first joint's number.
        self._joint_count = 0
        self._weight_columns: dict[int, int] = {}  # by node
        self._morphs, self._morph_rows = [_NO_MORPH], 0

    def target_count(self, node: int) -> int:
        """Returns how many morph targets of a node's mesh the clip weights."""
        keyframes = self._channels.get(node, {}).get("weights")
        return 0 if keyframes is None else int(keyframes.values.shape[-1])

    def check_morphs(self, rows: int) -> None:
        if 8 * (self._morph_rows + rows) > _MOST_MORPH_NUMBERS:
            raise _too_large()

    def skinned(
        self, node: int, skin: int, vertices: Vertices, joints: Array, weights: Array
    ) -> Array:
        """Returns the rows (1, vertices, numbers) of Mesh.rig, for a mesh that a skin bends."""
        nodes, offsets = self._scene.skin(skin)
        first, group = self._group(("skin", skin), nodes, offsets)
        low, high = self._reach(node, vertices)
        for column, share in zip(joints.T, weights.T):
            np.minimum.at(group.boxes[:, 0], column[share > 0], low[share > 0])
            np.maximum.at(group.boxes[:, 1], column[share > 0], high[share > 0])
        return self._rows(node, vertices, (first + joints)[None], weights[None])

    def rigid(self, node: int, vertices: Vertices) -> Array:
        """Returns the rows (copies, vertices, numbers) for a mesh that its own node places."""
        offsets = self._scene.instances(self._document.item("nodes", node))
        first, group = self._group(node, [node] * len(offsets), offsets)
        low, high = self._reach(node, vertices)
        group.boxes[:, 0] = np.minimum(group.boxes[:, 0], low.min(axis=0))
        group.boxes[:, 1] = np.maximum(group.boxes[:, 1], high.max(axis=0))
        joints = np.arange(first, first + len(offsets))[:, None, None] + np.zeros(4)
        return self._rows(node, vertices, joints, np.array([1, 0, 0, 0]))

    def _reach(self, node: int, vertices: Vertices) -> tuple[Array, Array]:
        """Returns the corners of the box in which morph targets move each vertex."""
        reach = np.abs(vertices.morphs[:, :, 0]).max(axis=1, initial=0)
        if self.target_count(node):
            keyframes = self._channels[node]["weights"]
            keys = np.arange(len(keyframes.times_s))
            thirds_s = np.interp(np.arange(3 * len(keys)) / 3, keys, keyframes.times_s)
            reach = reach * np.abs(keyframes.at(thirds_s)).sum(axis=1).max()
        return vertices.positions - reach, vertices.positions + reach

    def _group(self, key: object, nodes: list[int], offsets: Array) -> tuple[int, _Joints]:
        if key not in self._groups:
            boxes = np.tile([[np.inf], [-np.inf]], (len(nodes), 1, 3))
            self._groups[key] = self._joint_count, _Joints(nodes, offsets, boxes)
            self._joint_count += len(nodes)
        return self._groups[key]

    def _rows(self, node: int, vertices: Vertices, joints: Array, weights: Array) -> Array:
        count, targets = vertices.morphs.shape[:2]
        rows = np.zeros((len(joints), count, 2 + joints.shape[-1] // 2, 4), np.float32)
        rows[..., 0, :3], rows[..., 0, 3] = vertices.positions, self._add_morphs(node, vertices)
        rows[..., 1, :3], rows[..., 1, 3] = vertices.normals, targets
        rows[..., 2::2, :] = joints.reshape(*joints.shape[:-1], -1, 4)
        rows[..., 3::2, :] = weights.reshape(*weights.shape[:-1], -1, 4)
        return rows.reshape(len(joints), count, -1)

    def _add_morphs(self, node: int, vertices: Vertices) -> Array:
        """Returns each vertex's first row in Clip.morphs."""
        count, targets = vertices.morphs.shape[:2]
        firsts = self._morph_rows + targets * np.arange(count)
        if targets:
            used = sum(map(self._weight_width, self._weight_columns))
            morphs = np.zeros((count, targets, 2, 4), np.float32)
            morphs[..., :3] = vertices.morphs
            morphs[..., 0, 3] = self._weight_columns.setdefault(node, used) + np.arange(targets)
            self._morphs.append(morphs.reshape(-1, 2, 4))
            self._morph_rows += count * targets
        return firsts

    def _weight_width(self, node: int) -> int:
        """Returns a node's columns in Clip.weights, which fill whole texels."""
        return -(-self.target_count(node) // 4) * 4

    def baked(self) -> Clip | None:
        """Returns the clip, with a pose at each keyframe and more wherever its path bends."""
        if not self._groups:
            return None
        boxes = np.concatenate([group.boxes for _, group in self._groups.values()])
        is_used = np.isfinite(boxes).all(axis=(1, 2))
        boxes[~is_used] = 0
        width = 12 * self._joint_count + sum(map(self._weight_width, self._weight_columns))
        times_s = self._key_times_s()
        if len(times_s) * width > _MOST_POSE_NUMBERS:
            raise _too_large()
        poses = self._poses(times_s)
        size = np.ptp(_bounds(self._split(poses)[0][:, is_used], boxes[is_used]), axis=0).max()

        # These may still bend. Each is given by its start.
        spans: Array = np.arange(len(times_s) - 1)
        while len(spans):
            spans = spans[np.diff(times_s)[spans] > 3 * _SHORTEST_SHARE * times_s[-1]]
            if not len(spans) or (len(times_s) + 2 * len(spans)) * width > _MOST_POSE_NUMBERS:
                break
            # A cubic that is straight at its thirds is straight all along.
            starts, shares = spans.repeat(2), np.tile([1 / 3, 2 / 3], len(spans))
            new_s = times_s[starts] + shares * np.diff(times_s)[starts]
            new = self._poses(new_s)
            straight = poses[starts] + shares[:, None] * (poses[starts + 1] - poses[starts])
            strays = self._strays(new - straight, boxes, size)
            kept = strays.reshape(-1, 2).any(axis=1).repeat(2)
            places = starts[kept] + 1
            times_s = np.insert(times_s, places, new_s[kept])
            poses = np.insert(poses, places, new[kept], axis=0)
            places += np.arange(len(places))
            spans = np.union1d(places - 1, places)

        matrices, weights = self._split(poses)
        bounds = _bounds(matrices[:, is_used], boxes[is_used])
        return Clip(times_s, matrices, weights, np.concatenate(self._morphs), bounds)

    def _key_times_s(self) -> Array:
        """Returns the times of all keyframes, and one just before each step."""
        every = [each for channel in self._channels.values() for each in channel.values()]
        length_s = max(max(each.times_s[-1] for each in every), 0) or 1.0
        steps_s = [each.times_s for each in every if each.interpolation == "STEP"]
        before_s = [each - _SHORTEST_SHARE * length_s for each in steps_s]
        times_s = np.concatenate([[0, length_s], *before_s, *(each.times_s for each in every)])
        return np.unique(times_s.clip(0, length_s))

    def _poses(self, times_s: Array) -> Array:
        """Returns a row for each time: the joints' matrices, and then the targets' weights."""
        self._document.spend(len(times_s) * 12 * self._joint_count)
        changes = {
            node: {name: each.at(times_s) for name, each in channel.items()}
            for node, channel in self._channels.items()
        }
        groups = [group for _, group in self._groups.values()]
        placed = self._scene.matrices_with(changes, {n for each in groups for n in each.nodes})
        columns = []
        for group in groups:
            shape = (len(times_s), 4, 4)
            matrices = np.stack([np.broadcast_to(placed[n], shape) for n in group.nodes], axis=1)
            columns.append((matrices[..., :3, :] @ group.offsets).reshape(len(times_s), -1))
        for node in self._weight_columns:
            spare = self._weight_width(node) - self.target_count(node)
            columns.append(np.pad(changes[node]["weights"], ((0, 0), (0, spare))))
        poses = np.concatenate(columns, axis=1, dtype=np.float32)
        if not np.isfinite(poses).all():
            raise ValueError(tr("a position is not a number"))
        return poses

    def _split(self, poses: Array) -> tuple[Array, Array]:
        numbers = 12 * self._joint_count
        return poses[:, :numbers].reshape(len(poses), -1, 3, 4), poses[:, numbers:]

    def _strays(self, errors: Array, boxes: Array, size: float) -> Array:
        """Returns whether each of these differences between two poses would show."""
        matrices, weights = self._split(errors)
        middles, halves = _placed_boxes(matrices, boxes)
        is_off = (np.abs(middles) + halves).max(axis=(1, 2)) > _TOLERANCE * size
        return np.asarray(is_off | (np.abs(weights) > _TOLERANCE).any(axis=1))


def _too_large() -> Unsupported:
    return Unsupported(tr("its clip has too many keyframes or morph targets"))


def _placed_boxes(matrices: Array, boxes: Array) -> tuple[Array, Array]:
    """Returns the middles and the half sizes (poses, joints, 3) of each joint's box."""
    middles = np.einsum("pjik,jk->pji", matrices[..., :3], boxes.mean(axis=1)) + matrices[..., 3]
    halves = (boxes[:, 1] - boxes[:, 0]) / 2
    return middles, np.einsum("pjik,jk->pji", np.abs(matrices[..., :3]), halves)


def _bounds(matrices: Array, boxes: Array) -> Array:
    middles, halves = _placed_boxes(matrices, boxes)
    return np.stack([(middles - halves).min(axis=(0, 1)), (middles + halves).max(axis=(0, 1))])
