"""Turns a glTF scene's primitives into arrays: morphed, skinned and placed."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...messages import tr
from .animation import Clip, Rig, Vertices
from .document import Document, Json, needs
from .keyframes import Channels
from .materials import Material, Materials
from .scene import MeshUse, SceneGraph, check_size

_POINTS, _LINES, _LINE_LOOP, _LINE_STRIP, _TRIANGLES, _TRIANGLE_STRIP, _TRIANGLE_FAN = range(7)
_DRACO = "KHR_draco_mesh_compression"
_WRAPPED_AXES = np.array([1, 2, 0, 1])  # the two axes after axis i are at i and i + 1
_FARTHEST = 1e30  # a position must fit a float32


class Mesh(NamedTuple):
    """Points, lines or triangles of one material, as arrays of (shapes, corners, ...).

    A point has one corner, a line two and a triangle three.

    The axes are right, forward and up. A triangle's front is anticlockwise.
    """

    positions: Array
    normals: Array  # zero where the file gives none
    uvs: Array  # two numbers for each of the material's coordinates
    colors: Array  # linear, with alpha, and already multiplied by the material's colour
    material: Material = Material()
    # If a clip moves the mesh, the arrays above are its rest pose. Each corner then has a rig, in
    # fours: its unplaced position and its first row in Clip.morphs; its unplaced normal and its
    # number of morph targets; and then, in turn, joints and their weights.
    rig: Array | None = None
    clip: Clip | None = None

    @classmethod
    def plain(cls, triangles: Array) -> Mesh:
        """Returns a mesh of triangles (n, 3, 3) with flat, light grey faces."""
        shape = triangles.shape[:2]
        colors = np.broadcast_to(np.array([0.8, 0.8, 0.8, 1], np.float32), (*shape, 4))
        normals, uvs = np.zeros((*shape, 3), np.float32), np.zeros((*shape, 0), np.float32)
        return cls(triangles, normals, uvs, colors)

    @classmethod
    def joined(cls, meshes: Sequence[Mesh]) -> Mesh:
        """Returns one mesh with the shapes of all, and the material of the first."""
        if len(meshes) == 1:
            return meshes[0]
        positions, normals, uvs, colors = map(np.concatenate, zip(*(each[:4] for each in meshes)))
        rigs = [each.rig for each in meshes if each.rig is not None]
        rig = np.concatenate(rigs) if rigs else None
        return cls(positions, normals, uvs, colors, meshes[0].material, rig, meshes[0].clip)

    @property
    def corners(self) -> int:
        return int(self.positions.shape[1])

    @property
    def rig_numbers(self) -> int:
        """The length of a corner's rig. Only meshes that agree in it can be joined."""
        return 0 if self.rig is None else int(self.rig.shape[-1])


def scene_meshes(document: Document, materials: Materials, channels: Channels) -> tuple[Mesh, ...]:
    """Returns a mesh for each material. See-through primitives stay apart, to be sorted."""
    groups: dict[object, list[Mesh]] = {}
    scene = SceneGraph(document)
    rig, moving = Rig(document, scene, channels), scene.moving_nodes(channels) if channels else ()
    for number, mesh in enumerate(_placed_primitives(document, materials, scene, moving, rig)):
        kind = (mesh.material, mesh.corners, mesh.rig_numbers)
        groups.setdefault(number if mesh.material.is_see_through else kind, []).append(mesh)
    clip, meshes = rig.baked(), map(Mesh.joined, groups.values())
    return tuple(mesh if mesh.rig is None else mesh._replace(clip=clip) for mesh in meshes)


def scene_triangles(document: Document) -> Array:
    """Returns the corners (n, 3, 3) of all the scene's triangles, and reads no material."""
    triangles = [np.zeros((0, 3, 3))]
    for use, matrices in SceneGraph(document).uses().items():
        for entry in document.item("meshes", use.mesh)["primitives"]:
            if "POSITION" in entry["attributes"] and entry.get("mode", _TRIANGLES) >= _TRIANGLES:
                corners = _Primitive(document, entry, use).positions()
                check_size(sum(map(len, triangles)) + len(matrices) * len(corners))
                placing = matrices[:, None, None, :3]
                placed = _multiplied(placing[..., :3], corners) + placing[..., 3]
                triangles.append(placed.reshape(-1, 3, 3))
    return np.concatenate(triangles)


def _placed_primitives(
    document: Document, materials: Materials, scene: SceneGraph, moving: Collection[int], rig: Rig
) -> Iterator[Mesh]:
    triangles = 0
    for use, matrices in scene.uses(moving).items():
        for entry in document.item("meshes", use.mesh)["primitives"]:
            document.spend(len(matrices))
            if "POSITION" not in entry["attributes"]:
                continue
            primitive = _Primitive(document, entry, use)
            shapes, corners = primitive.indices.shape
            if primitive.skin is not None:
                # Only its joints place a skinned mesh. Its own node's matrix does not count.
                placing = primitive.skin_matrices(scene.joint_matrices(primitive.skin))[None]
            elif use.node is not None:
                placing = matrices[:, None, None, :3]
            else:
                # A scale of zero is how a file hides a node.
                placing = matrices[matrices[:, :3, :3].any(axis=(1, 2)), None, None, :3]
            # A line is drawn as two triangles.
            triangles += len(placing) * shapes * (2 if corners == 2 else 1)
            check_size(triangles)
            if len(placing) and shapes:
                mesh = primitive.mesh(materials.get(entry.get("material")))
                if use.node is not None:
                    mesh = mesh._replace(rig=primitive.rigged(rig, use.node))
                yield _placed(mesh, placing)


class _Primitive:
    """Reads a primitive's attributes at each corner of its points, lines or triangles."""

    def __init__(self, document: Document, entry: Json, use: MeshUse) -> None:
        self._document, self._attributes = document, entry["attributes"]
        self.skin = use.skin if "JOINTS_0" in self._attributes else None
        document.spend(len(use.weights))
        self._all_targets = entry.get("targets", ())
        weighted = zip(use.weights, self._all_targets)
        self._targets = [(weight, target) for weight, target in weighted if weight]
        positions = document.item("accessors", self._attributes["POSITION"])
        if _DRACO in entry.get("extensions", ()) and "bufferView" not in positions:
            raise needs(_DRACO)
        count = document.count(entry.get("indices", self._attributes["POSITION"]))
        check_size(count // 3)
        document.spend(count)
        order = (
            document.integers(entry["indices"])[:, 0] if "indices" in entry else np.arange(count)
        )
        if ((order < 0) | (order >= positions["count"])).any():
            raise ValueError(tr("an index lies beyond its vertices"))
        self.indices = _corner_indices(order, entry.get("mode", _TRIANGLES))
        check_size(len(self.indices))

    def positions(self) -> Array:
        return self._attribute("POSITION", (0, 0, 0))

    def mesh(self, material: Material) -> Mesh:
        uvs = [
            each.transformed(self._attribute(each.attribute, (0, 0)))
            for each in material.coordinates
        ]
        colors = self._attribute("COLOR_0", (1, 1, 1, 1)).clip(0, 1)
        return Mesh(
            self.positions(),
            self._attribute("NORMAL", (0, 0, 0)),
            np.concatenate([np.zeros((*self.indices.shape, 0), np.float32), *uvs], axis=-1),
            colors * np.array(material.color, np.float32),
            material,
        )

    def skin_matrices(self, joint_matrices: Array) -> Array:
        """Returns the weighted mean (shapes, corners, 3, 4) of each corner's joint matrices."""
        matrices = np.zeros((*self.indices.shape, 3, 4))
        joints, weights = self._influences(self.indices)
        self._document.spend(4 * weights.size)
        for i in range(weights.shape[-1]):
            matrices += weights[..., i, None, None] * joint_matrices[joints[..., i], :3]
        return matrices

    def rigged(self, rig: Rig, node: int) -> Array:
        """Adds the primitive to a rig. Returns Mesh.rig as (copies, shapes, corners, numbers)."""
        rows, firsts, corners = np.unique(self.indices, return_index=True, return_inverse=True)
        targets = self._all_targets[: rig.target_count(node)]
        rig.check_morphs(len(rows) * len(targets))
        morphs = np.zeros((len(rows), len(targets), 2, 3), np.float32)
        unplaced = []
        for column, name in enumerate(("POSITION", "NORMAL")):
            values = self._attribute(name, (0, 0, 0), is_morphed=not targets)
            unplaced.append(values.reshape(-1, 3)[firsts])
            for number, target in enumerate(targets):
                if name in target and name in self._attributes:
                    morphs[:, number, column] = self._document.floats(target[name], rows)
        vertices = Vertices(unplaced[0], unplaced[1], np.nan_to_num(morphs, posinf=0, neginf=0))
        if self.skin is None:
            numbers = rig.rigid(node, vertices)
        else:
            numbers = rig.skinned(node, self.skin, vertices, *self._influences(rows))
        return np.asarray(numbers[:, corners.reshape(self.indices.shape)])

    def _influences(self, rows: Array) -> tuple[Array, Array]:
        """Returns these vertices' joints, and their weights, which add up to 1."""
        document, attributes = self._document, self._attributes
        sets = range(sum(name.startswith("JOINTS_") for name in attributes))
        joints = np.concatenate(
            [document.integers(attributes[f"JOINTS_{n}"], rows) for n in sets], -1
        )
        weights = np.concatenate(
            [document.floats(attributes[f"WEIGHTS_{n}"], rows) for n in sets], -1, dtype=float
        )
        joints[weights == 0] = 0  # an unused joint may be any number
        weights[weights.sum(axis=-1) == 0, 0] = 1
        return joints, weights / weights.sum(axis=-1, keepdims=True)

    def _attribute(self, name: str, default: tuple[float, ...], is_morphed: bool = True) -> Array:
        """Returns an attribute with its morph targets added. The default fills what is omitted."""
        values = np.full((*self.indices.shape, len(default)), default, np.float32)
        if name in self._attributes:
            given = self._document.floats(self._attributes[name], self.indices)
            values[..., : given.shape[-1]] = given
            for weight, target in self._targets if is_morphed else ():
                if name in target:
                    change = self._document.floats(target[name], self.indices)
                    values[..., : change.shape[-1]] += weight * change
        if name in self._attributes and name != "POSITION":
            values[~np.isfinite(values)] = 0
        return values


def _corner_indices(order: Array, mode: int) -> Array:
    """Returns the vertices (shapes, corners) of a primitive's points, lines or triangles."""
    if mode in (_POINTS, _LINES, _TRIANGLES):
        corners = {_POINTS: 1, _LINES: 2, _TRIANGLES: 3}[mode]
        return order[: len(order) // corners * corners].reshape(-1, corners)
    if mode == _LINE_LOOP:
        return np.column_stack([order, np.roll(order, -1)])
    if mode == _LINE_STRIP:
        return np.column_stack([order[:-1], order[1:]])
    if mode == _TRIANGLE_STRIP:
        strip = np.column_stack([order[:-2], order[1:-1], order[2:]])
        strip[1::2] = strip[1::2][:, [0, 2, 1]]  # so that they all face the same way
        return strip
    if mode == _TRIANGLE_FAN:
        return np.column_stack([order[1:-1], order[2:], order[:1].repeat(len(order[2:]))])
    raise ValueError(tr("{item} does not exist").format(item=f"mode {mode!r}"))


def _placed(mesh: Mesh, matrices: Array) -> Mesh:
    """Returns the mesh's copies, from matrices (copies, 1 or shapes, 1 or corners, 3, 4)."""
    linear = matrices[..., :3]
    positions = _multiplied(linear, mesh.positions) + matrices[..., 3]
    if not (np.abs(positions) < _FARTHEST).all():
        raise ValueError(tr("a position is not a number"))
    # The cofactors turn normals as the inverse transpose does, and exist for a flattened node too.
    wrapped = linear.take(_WRAPPED_AXES, axis=-1).take(_WRAPPED_AXES, axis=-2)
    cofactors = (
        wrapped[..., :3, :3] * wrapped[..., 1:, 1:] - wrapped[..., :3, 1:] * wrapped[..., 1:, :3]
    )
    mirrored = (linear[..., 0, :] * cofactors[..., 0, :]).sum(axis=-1, keepdims=True) < 0
    normals = _multiplied(cofactors, mesh.normals)
    lengths = np.sqrt(np.einsum("...i,...i", normals, normals))[..., None]
    normals *= np.where(mirrored, -1, 1) / np.maximum(lengths, 1e-300)
    shape = positions.shape[:3]
    flipped = np.flatnonzero(mirrored[:, :, 0, 0] | np.zeros(shape[:2], bool))

    def copies(values: Array) -> Array:
        """Tiles the values, and reverses the corners of mirrored copies to keep their fronts."""
        tiled = np.empty((shape[0] * shape[1], shape[2], values.shape[-1]), values.dtype)
        tiled.reshape(*shape, values.shape[-1])[...] = values
        if len(flipped):
            tiled[flipped] = tiled[flipped, ::-1]
        return tiled

    arrays = map(copies, (positions, normals.astype(np.float32), mesh.uvs, mesh.colors))
    placed = Mesh._make([*arrays, mesh.material, None, None])
    return placed if mesh.rig is None else placed._replace(rig=copies(mesh.rig))


def _multiplied(matrices: Array, vectors: Array) -> Array:
    """Returns vectors (shapes, corners, 3), each multiplied by its matrix in every copy."""
    if matrices.shape[1:3] == (1, 1):  # one product for each copy is many times faster
        products = vectors.reshape(-1, 3) @ matrices[:, 0, 0].transpose(0, 2, 1)
        return np.asarray(products.reshape(-1, *vectors.shape))
    return np.asarray(np.einsum("...ij,...j->...i", matrices, vectors))
