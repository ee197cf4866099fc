"""Reads a glTF 2.0 model's triangles and base colours.

QGIS's reader gives Python no textures, Qt3D's needs a running 3D view, and GDAL has none.
"""

from __future__ import annotations

import base64
import json
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np
from qgis.PyQt.QtGui import QImage, QMatrix4x4, QQuaternion

from ...arrays import Array
from ...images import picture_texture
from ...memo import remembered
from ...messages import EffectError, tr
from ...render.passes import Texture

MOST_TRIANGLES = 1_500_000
_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_UNDERSTOOD = ("KHR_mesh_quantization", "KHR_materials_", "KHR_texture_transform")
# glTF has Y up and faces +Z. Here that is right, forward and up.
_TO_BODY = np.array([[-1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1.0]])
_DEEPEST = 200


class Mesh(NamedTuple):
    """Arrays of (triangles, 3 corners, ...)."""

    positions: Array
    normals: Array  # zero where the faces are flat
    uvs: Array
    colors: Array  # linear, with alpha
    texture: Texture | None = None

    @property
    def nbytes(self) -> int:
        return sum(each.nbytes for each in self[:4]) + (self.texture.nbytes if self.texture else 0)


def read_model(name: str) -> tuple[Mesh, ...]:
    """A mesh for each texture. Raises EffectError with the file and the cause."""
    path = Path(name)
    try:
        stat = path.stat()
        return remembered(
            ("gltf", name, stat.st_mtime_ns, stat.st_size), lambda: _Document(path).meshes()
        )
    except OSError as error:
        cause = f"{error.strerror}: {Path(error.filename or name).name}"
    except _Unsupported as error:
        cause = str(error)
    except (ValueError, LookupError, TypeError, AttributeError, struct.error) as error:
        cause = tr("it is damaged, or is not glTF ({error})").format(error=error)
    raise EffectError(
        tr("The model “{path}” cannot be shown: {cause}.").format(path=name, cause=cause)
    )


class _Unsupported(Exception):
    pass


class _Document:
    def __init__(self, path: Path) -> None:
        self._folder, self._blob, self._triangles = path.parent, b"", 0
        content = path.read_bytes()
        if content.startswith(b"glTF"):
            (length,) = struct.unpack_from("<I", content, 12)
            content, self._blob = content[20 : 20 + length], content[28 + length :]
        self._root = json.loads(content)
        version = self._root["asset"]["version"]
        if not str(version).startswith("2"):
            raise _Unsupported(
                tr("it is glTF {version}; convert it to 2.0").format(version=version)
            )
        for extension in self._root.get("extensionsRequired", ()):
            if not extension.startswith(_UNDERSTOOD):
                raise _Unsupported(
                    tr("it needs {extension}; export it without").format(extension=extension)
                )
        self._buffers = [self._bytes(each.get("uri")) for each in self._root.get("buffers", ())]

    def meshes(self) -> tuple[Mesh, ...]:
        scenes = self._root.get("scenes") or [{}]
        by_image: dict[int | None, list[tuple[Array, ...]]] = {}
        for node in scenes[self._root.get("scene", 0)].get("nodes", ()):
            for image, arrays in self._walk(node, _TO_BODY, 0):
                by_image.setdefault(image, []).append(arrays)
        if not self._triangles:
            raise _Unsupported(tr("it has no triangles"))
        meshes = []
        for image, pieces in by_image.items():
            positions, normals, uvs, colors = map(np.concatenate, zip(*pieces))
            if not len(positions):
                continue
            if not np.isfinite(positions).all():
                raise ValueError(tr("a position is not a number"))
            meshes.append(
                Mesh(
                    positions, normals, uvs, colors, None if image is None else self._texture(image)
                )
            )
        return tuple(meshes)

    def _walk(
        self, index: int, parent: Array, depth: int
    ) -> Iterator[tuple[int | None, tuple[Array, ...]]]:
        if depth > _DEEPEST:
            raise ValueError(tr("its nodes form a loop"))
        node, local = self._root["nodes"][index], QMatrix4x4()
        x, y, z, w = node.get("rotation", (0, 0, 0, 1))
        local.rotate(QQuaternion(w, x, y, z))
        local.scale(*node.get("scale", (1, 1, 1)))
        matrix = np.reshape(node.get("matrix", local.data()), (4, 4)).T.astype(float)
        matrix[:3, 3] += node.get(
            "translation", (0, 0, 0)
        )  # in float64, as it may be a map position
        matrix = parent @ matrix
        for primitive in self._root["meshes"][node["mesh"]]["primitives"] if "mesh" in node else ():
            if primitive.get("mode", _TRIANGLES) >= _TRIANGLES:
                # A skinned mesh is shown as it was bound, which its node does not move.
                yield self._primitive(primitive, _TO_BODY if "skin" in node else matrix)
        for child in node.get("children", ()):
            yield from self._walk(child, matrix, depth + 1)

    def _primitive(
        self, primitive: dict[str, Any], matrix: Array
    ) -> tuple[int | None, tuple[Array, ...]]:
        attributes = primitive["attributes"]
        positions = self._accessor(attributes["POSITION"]) @ matrix[:3, :3].T + matrix[:3, 3]
        order = (
            self._accessor(primitive["indices"])[:, 0]
            if "indices" in primitive
            else np.arange(len(positions))
        )
        corners = {
            _TRIANGLES: order[: len(order) // 3 * 3].reshape(-1, 3),
            _STRIP: np.column_stack([order[:-2], order[1:-1], order[2:]]),
            _FAN: np.column_stack([order[:1].repeat(len(order[2:])), order[1:-1], order[2:]]),
        }[primitive.get("mode", _TRIANGLES)].astype(int)
        self._triangles += len(corners)
        if self._triangles > MOST_TRIANGLES:
            raise _Unsupported(
                tr("it has more than {limit} triangles").format(limit=f"{MOST_TRIANGLES:,}")
            )

        def attribute(name: str, blank: tuple[float, ...]) -> Array:
            values = np.tile(np.array(blank, np.float32), (len(positions), 1))
            if name in attributes:
                given = self._accessor(attributes[name])
                values[:, : given.shape[1]] = given
            return values

        material = self._root["materials"][primitive["material"]] if "material" in primitive else {}
        base = material.get("pbrMetallicRoughness", {})
        textured = base.get("baseColorTexture", {})
        moved = textured.get("extensions", {}).get("KHR_texture_transform", {})
        uvs = attribute(f"TEXCOORD_{textured.get('texCoord', 0)}", (0, 0)) * moved.get("scale", 1)
        cos, sin = np.cos(moved.get("rotation", 0)), np.sin(moved.get("rotation", 0))
        uvs = uvs @ [[cos, -sin], [sin, cos]] + moved.get("offset", 0)
        colors = attribute("COLOR_0", (1, 1, 1, 1)) * base.get("baseColorFactor", 1)
        if material.get("alphaMode", "OPAQUE") == "OPAQUE":
            colors[:, 3] = 2  # whatever the texture's alpha
        normals = attribute("NORMAL", (0, 0, 0)) @ np.linalg.pinv(matrix[:3, :3])
        image = self._root["textures"][textured["index"]].get("source") if textured else None
        return image, (
            positions[corners],
            *(each[corners].astype(np.float32) for each in (normals, uvs, colors)),
        )

    def _accessor(self, index: int) -> Array:
        accessor = self._root["accessors"][index]
        if "sparse" in accessor or "bufferView" not in accessor:
            raise _Unsupported(tr("it has sparse or compressed data; export it without"))
        kind, width = np.dtype(_COMPONENTS[accessor["componentType"]]), _WIDTHS[accessor["type"]]
        stride = (
            self._root["bufferViews"][accessor["bufferView"]].get("byteStride")
            or width * kind.itemsize
        )
        values: Array = np.ndarray(
            (accessor["count"], width),
            kind,
            self._view(accessor["bufferView"]),
            accessor.get("byteOffset", 0),
            (stride, kind.itemsize),
        )
        return values / np.iinfo(kind).max if accessor.get("normalized") else values

    def _view(self, index: int) -> memoryview:
        view = self._root["bufferViews"][index]
        start = view.get("byteOffset", 0)
        return memoryview(self._buffers[view["buffer"]])[start : start + view["byteLength"]]

    def _bytes(self, uri: str | None) -> bytes:
        if uri is None:
            return self._blob
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2])
        path = self._folder / unquote(uri)
        if "://" in uri or (path.exists() and not path.is_file()):
            raise _Unsupported(tr("it refers to {uri}, which is not a file").format(uri=uri))
        return path.read_bytes()

    def _texture(self, index: int) -> Texture:
        entry = self._root["images"][index]
        image = QImage.fromData(
            bytes(self._view(entry["bufferView"]))
            if "bufferView" in entry
            else self._bytes(entry["uri"])
        )
        if image.isNull():
            raise _Unsupported(tr("its picture {number} cannot be read").format(number=index))
        return picture_texture(image, repeats=True)
