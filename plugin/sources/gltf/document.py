"""Reads a glTF file's JSON, the files that it refers to, and its accessors."""

from __future__ import annotations

import base64
import errno
import json
import os
import re
import stat
import struct
from pathlib import Path
from typing import Any, Callable
from urllib.parse import unquote, unquote_to_bytes

import numpy as np

from ...arrays import Array
from ...cache import depends_on_file
from ...messages import tr

Json = dict[str, Any]

_LARGEST_FILE_BYTES = 2**31
# A small file can ask for the same data over and over, so the work is bounded too.
_MOST_NUMBERS_READ = 400_000_000
_NUMBERS_PER_READ = 300  # what a read costs besides its numbers
BYTES_PER_NUMBER = 16  # copying this many bytes costs as much as reading a number
_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_SCHEME = re.compile(r"[A-Za-z][\w+.-]+:")  # a single letter is a Windows drive
_GLB_HEADER = struct.Struct("<4sII")
_CHUNK_HEADER = struct.Struct("<I4s")


class Unsupported(Exception):
    """The file may be valid, but cannot be shown. The text gives the cause."""


def needs(extension: str) -> Unsupported:
    """Returns the error for a file that needs an extension that is not supported."""
    return Unsupported(tr("it needs {extension}; export it without").format(extension=extension))


def extension(owner: Json, name: str) -> Json:
    """Returns the properties that an extension adds to an object, which may be none."""
    return dict(owner.get("extensions", {}).get(name, {}))


class Document:
    """Reads a .gltf or .glb file. `check_canceled` is called often, and may raise."""

    def __init__(
        self, path: Path, check_canceled: Callable[[], None], content: bytes | None = None
    ) -> None:
        """Reads the file at `path`, unless its `content` is given."""
        self.check_canceled = check_canceled
        self._folder = path.parent
        text, self._binary_chunk = _chunks(_read_file(path) if content is None else content)
        self.root: Json = json.loads(text)
        version = str(self.root["asset"]["version"])
        if version.partition(".")[0] != "2" or self.root["asset"].get("minVersion", "2.0") != "2.0":
            raise Unsupported(tr("it is glTF {version}; convert it to 2.0").format(version=version))
        self._files: dict[Path, bytes] = {}
        self._buffers: dict[int, memoryview] = {}
        self._accessors: dict[int, Array] = {}
        self._numbers_read = 0

    def item(self, kind: str, index: int) -> Json:
        """Returns one entry of a top-level list, such as "nodes"."""
        items = self.root.get(kind, ())
        if not isinstance(index, int) or not 0 <= index < len(items):
            raise ValueError(tr("{item} does not exist").format(item=f"{kind}[{index!r}]"))
        found: Json = items[index]
        return found

    def content(self, uri: str) -> bytes:
        """Returns the bytes of a data URI or of a local file. Nothing is read over a network."""
        if uri[:5].lower() == "data:":
            header, _, data = uri.partition(",")
            content = unquote_to_bytes(data)
            return base64.b64decode(content) if header.endswith(";base64") else content
        path = self._local_path(uri)
        if path is None:
            raise Unsupported(tr("it refers to {uri}, which is not a file").format(uri=uri))
        if path not in self._files:
            self._files[path] = _read_file(path)
            self.spend(len(self._files[path]) // BYTES_PER_NUMBER)
        return self._files[path]

    def buffer_view(self, index: int) -> memoryview:
        view = self.item("bufferViews", index)
        if "uri" not in self.item("buffers", view["buffer"]):
            for name in view.get("extensions", ()):
                if name.endswith("_meshopt_compression"):
                    raise needs(name)
        buffer, start = self._buffer(view["buffer"]), view.get("byteOffset", 0)
        end = start + view["byteLength"]
        if not 0 <= start <= end <= len(buffer):
            raise ValueError(tr("its data is cut short"))
        return buffer[start:end]

    def count(self, accessor: int) -> int:
        return int(self.item("accessors", accessor)["count"])

    def integers(self, accessor: int, rows: Array | slice = slice(None)) -> Array:
        """Returns these rows of an accessor that holds indices."""
        return self._rows(accessor, rows).astype(np.int64, casting="safe")

    def floats(self, accessor: int, rows: Array | slice = slice(None)) -> Array:
        """Returns these rows of an accessor, with normalised integers decoded."""
        stored = self._rows(accessor, rows)
        values = stored.astype(np.float32)
        if self.item("accessors", accessor).get("normalized") and stored.dtype.kind != "f":
            return np.asarray(np.maximum(values / np.float32(np.iinfo(stored.dtype).max), -1))
        return values

    def spend(self, numbers: int) -> None:
        """Counts work that is about to be done, and refuses the file if there is too much."""
        self.check_canceled()
        self._numbers_read += max(numbers, 0) + _NUMBERS_PER_READ
        if self._numbers_read > _MOST_NUMBERS_READ:
            raise Unsupported(tr("it has too many parts or too much data; simplify it"))

    def _rows(self, index: int, rows: Array | slice) -> Array:
        if index not in self._accessors:
            self._accessors[index] = self._accessor(self.item("accessors", index))
        stored = self._accessors[index]
        self.spend(stored.shape[1] * (len(stored) if isinstance(rows, slice) else rows.size))
        return np.asarray(stored[rows])

    def _accessor(self, accessor: Json) -> Array:
        """Returns an accessor's numbers, or zeros if it has no buffer view, with sparse changes."""
        kind = _COMPONENTS[accessor["componentType"]]
        shape = (int(accessor["count"]), _WIDTHS[accessor["type"]])
        if "bufferView" in accessor:
            values = self._array(accessor, shape, kind)
        else:
            values = np.broadcast_to(np.zeros(1, kind), shape)
        if "sparse" in accessor:
            sparse = accessor["sparse"]
            count, indices = int(sparse["count"]), sparse["indices"]
            self.spend(values.size + count * shape[1])
            changed = self._array(indices, (count, 1), _COMPONENTS[indices["componentType"]])
            values = values.copy()
            values[changed[:, 0]] = self._array(sparse["values"], (count, shape[1]), kind)
        return values

    def _array(self, place: Json, shape: tuple[int, int], kind: str) -> Array:
        view, offset = self.buffer_view(place["bufferView"]), place.get("byteOffset", 0)
        size = np.dtype(kind).itemsize
        stride = self.item("bufferViews", place["bufferView"]).get("byteStride") or shape[1] * size
        end = offset + stride * (shape[0] - 1) + shape[1] * size
        if offset < 0 or stride < 0 or end > len(view):
            raise ValueError(tr("its data is cut short"))
        return np.ndarray(shape, kind, view, offset, (stride, size))

    def _buffer(self, index: int) -> memoryview:
        if index not in self._buffers:
            uri = self.item("buffers", index).get("uri")
            content = self._binary_chunk if uri is None else self.content(uri)
            self._buffers[index] = memoryview(content)
        return self._buffers[index]

    def _local_path(self, uri: str) -> Path | None:
        """Returns a URI's file, or None if it has a scheme or is a share such as //server/file."""
        if _SCHEME.match(uri):
            return None
        name = unquote(uri).replace("\\", "/")
        return None if name.startswith(("//", "/??/")) else self._folder / name


def _read_file(path: Path) -> bytes:
    """Returns a file's bytes. A pipe or a device is refused, as reading one may never end."""
    depends_on_file(path)
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise Unsupported(tr("it refers to {uri}, which is not a file").format(uri=path.name))
    if status.st_size > _LARGEST_FILE_BYTES:
        raise OSError(errno.EFBIG, os.strerror(errno.EFBIG), str(path))
    with path.open("rb") as file:
        return file.read(status.st_size)


def _chunks(content: bytes) -> tuple[bytes, memoryview]:
    """Returns the JSON text and the binary chunk, which only a GLB container has."""
    if not content.startswith(b"glTF"):
        return content, memoryview(b"")
    _, version, _ = _GLB_HEADER.unpack_from(content)
    if version != 2:
        raise Unsupported(tr("it is glTF {version}; convert it to 2.0").format(version=version))
    start = _GLB_HEADER.size + _CHUNK_HEADER.size
    end = start + _CHUNK_HEADER.unpack_from(content, _GLB_HEADER.size)[0]
    return content[start:end].rstrip(b"\0"), memoryview(content)[end + _CHUNK_HEADER.size :]
