"""Computes where a glTF scene's nodes put its meshes and its skins' joints."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...messages import tr
from .document import Document, Json, Unsupported, extension

MOST_TRIANGLES = 1_500_000
_MOST_NODES = 200_000
# glTF has Y up and faces +Z. This turns its axes into right, forward and up.
_TO_BODY = np.array([[-1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1.0]])


class MeshUse(NamedTuple):
    """A mesh, as one or more nodes show it."""

    mesh: int
    skin: int | None
    weights: tuple[float, ...]  # of its morph targets
    node: int | None = None  # It is set if a clip moves the mesh, which then has only that node.


def check_size(triangles: int) -> None:
    """Raises Unsupported if there are too many triangles."""
    if triangles > MOST_TRIANGLES:
        raise Unsupported(
            tr("it has more than {limit} triangles").format(limit=f"{MOST_TRIANGLES:,}")
        )


class SceneGraph:
    """The file's default scene, or else its first. All matrices are float64."""

    def __init__(self, document: Document) -> None:
        self._document = document
        if not document.root.get("scenes"):
            raise Unsupported(tr("it has no scene"))
        self._roots = document.item("scenes", document.root.get("scene", 0)).get("nodes", ())

    def uses(self, moving: Collection[int] = ()) -> dict[MeshUse, Array]:
        """Returns each mesh that shows, and the matrices (copies, 4, 4) that place it at rest."""
        found: dict[MeshUse, list[Array]] = {}
        copies = 0
        for index, matrix, is_visible in self._walk(self._roots):
            node = self._document.item("nodes", index)
            if "mesh" in node and is_visible:
                mesh = self._document.item("meshes", node["mesh"])
                weights = tuple(node.get("weights") or mesh.get("weights", ()))
                self._document.spend(len(weights))
                matrices = matrix @ self.instances(node)
                copies += len(matrices)
                check_size(copies)
                own = index if index in moving else None
                use = MeshUse(node["mesh"], node.get("skin"), weights, own)
                found.setdefault(use, []).append(matrices)
        return {use: np.concatenate(matrices) for use, matrices in found.items()}

    def joint_matrices(self, index: int) -> Array:
        """Returns the matrices (joints, 4, 4) that move a skin's vertices to its rest pose."""
        joints, inverse_binds = self.skin(index)
        return np.asarray([self._node_matrices[joint] for joint in joints] @ inverse_binds)

    def skin(self, index: int) -> tuple[list[int], Array]:
        """Returns the nodes that are a skin's joints, and their inverse bind matrices."""
        skin = self._document.item("skins", index)
        joints = list(skin["joints"])
        self._document.spend(16 * len(joints))
        if "inverseBindMatrices" not in skin:
            return joints, np.broadcast_to(np.eye(4), (len(joints), 4, 4))
        columns = self._document.floats(skin["inverseBindMatrices"])[: len(joints)]
        return joints, columns.reshape(len(joints), 4, 4).transpose(0, 2, 1)

    def moving_nodes(self, changes: Mapping[int, Collection[str]]) -> set[int]:
        """Returns the nodes whose meshes move, if these properties of nodes change."""
        nodes, placed = self._document.root["nodes"], set()
        for index in self._node_matrices:  # A parent comes before its children.
            if self._parents.get(index) in placed or set(changes.get(index, ())) - {"weights"}:
                placed.add(index)
        skins = enumerate(self._document.root.get("skins", ()))
        bent = {index for index, skin in skins if not placed.isdisjoint(skin["joints"])}
        return {*placed, *changes, *(i for i, node in enumerate(nodes) if node.get("skin") in bent)}

    def matrices_with(self, changes: Mapping[int, Json], wanted: set[int]) -> dict[int, Array]:
        """Returns these nodes' matrices, while some nodes' properties take rows of other values."""
        needed: set[int | None] = {None}
        for each in wanted:
            ancestor: int | None = each
            while ancestor is not None and ancestor not in needed:
                needed.add(ancestor)
                ancestor = self._parents.get(ancestor)
        moved: dict[int | None, Array] = {}
        for index in filter(needed.__contains__, self._node_matrices):
            node, parent = self._document.item("nodes", index), self._parents.get(index)
            changed = changes.get(index, {})
            is_changed = bool(changed.keys() - {"weights"})
            if is_changed or parent in moved:
                local = _composed({**node, **changed}) if is_changed else _local_matrix(node)
                at_rest = _TO_BODY if parent is None else self._node_matrices[parent]
                moved[index] = moved.get(parent, at_rest) @ local
                self._document.spend(moved[index].size // 4)
        return {index: moved.get(index, self._node_matrices[index]) for index in wanted}

    @cached_property
    def _parents(self) -> dict[int, int]:
        nodes = enumerate(self._document.root["nodes"])
        return {child: index for index, node in nodes for child in node.get("children", ())}

    @cached_property
    def _node_matrices(self) -> dict[int, Array]:
        """Returns every node's matrix, as exporters may leave joints out of the scene."""
        roots = [i for i in range(len(self._document.root["nodes"])) if i not in self._parents]
        return {index: matrix for index, matrix, _ in self._walk(roots)}

    def _walk(self, roots: Sequence[int]) -> Iterator[tuple[int, Array, bool]]:
        """Yields each node's index, its global matrix and whether it is visible."""
        waiting = [(index, _TO_BODY, True, 0) for index in reversed(roots)]
        count = len(waiting)
        while waiting:
            self._document.check_canceled()
            index, parent, is_visible, depth = waiting.pop()
            node = self._document.item("nodes", index)
            if depth >= len(self._document.root["nodes"]):
                raise ValueError(tr("its nodes form a loop"))
            children = node.get("children", ())
            count += len(children)
            if count > _MOST_NODES:
                raise Unsupported(
                    tr("it has more than {limit} nodes").format(limit=f"{_MOST_NODES:,}")
                )
            matrix = parent @ _local_matrix(node)
            is_visible = is_visible and extension(node, "KHR_node_visibility").get("visible", True)
            yield index, matrix, is_visible
            waiting += [(child, matrix, is_visible, depth + 1) for child in reversed(children)]

    def instances(self, node: Json) -> Array:
        """Returns the matrix of each copy of the node's mesh, within the node."""
        attributes = extension(node, "EXT_mesh_gpu_instancing").get("attributes")
        if not attributes:
            return np.eye(4)[None]
        count = max(map(self._document.count, attributes.values()))
        check_size(count)
        given = {
            name.lower(): self._document.floats(accessor)
            for name, accessor in attributes.items()
            if name in ("TRANSLATION", "ROTATION", "SCALE")
        }
        return np.broadcast_to(_composed(given), (count, 4, 4))


def _local_matrix(node: Json) -> Array:
    if "matrix" in node:
        return np.array(node["matrix"], float).reshape(4, 4).T
    if node.keys().isdisjoint(("translation", "rotation", "scale")):
        return np.eye(4)
    return _composed(node).reshape(4, 4)


def _composed(parts: Json) -> Array:
    """Returns translation times rotation times scale. Each is one vector, or rows of them."""
    translation = np.array(parts.get("translation", (0, 0, 0)), float)
    scale = np.array(parts.get("scale", (1, 1, 1)), float)
    rotation = _rotation(np.array(parts["rotation"], float)) if "rotation" in parts else np.eye(3)
    linear = rotation * scale[..., None, :]
    matrices = np.zeros((*np.broadcast_shapes(linear.shape[:-2], translation.shape[:-1]), 4, 4))
    matrices[..., :3, :3], matrices[..., :3, 3], matrices[..., 3, 3] = linear, translation, 1
    return matrices


def _rotation(quaternions: Array) -> Array:
    x, y, z, w = quaternions.T
    double = 2 / np.maximum(x * x + y * y + z * z + w * w, 1e-30)  # it normalises the quaternion
    columns = np.array(
        [
            [-y * y - z * z, x * y + z * w, x * z - y * w],
            [x * y - z * w, -x * x - z * z, y * z + x * w],
            [x * z + y * w, y * z - x * w, -x * x - y * y],
        ]
    )
    return np.asarray(np.eye(3) + (double * columns).T)
