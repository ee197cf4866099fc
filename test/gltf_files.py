"""Writes tiny glTF files, entry by entry."""

import base64
import json

import numpy as np
from qgis.PyQt.QtCore import QBuffer
from qgis.PyQt.QtGui import QImage

TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]  # its front is +Z
_COMPONENT_TYPES = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


def data_uri(content):
    return "data:application/octet-stream;base64," + base64.b64encode(content).decode()


def encoded(image, file_format="png"):
    """The file of a QImage, or of rows of (red, green, blue, alpha) bytes."""
    if not isinstance(image, QImage):
        texels = np.array(image, np.uint8)
        rows, columns = texels.shape[:2]
        image = QImage(texels.tobytes(), columns, rows, QImage.Format.Format_RGBA8888).copy()
    buffer = QBuffer()
    assert image.save(buffer, file_format, 100)
    return bytes(buffer.data())


class Gltf:
    """Each method adds an entry and returns its index."""

    def __init__(self, **root):
        self.root = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}], **root}

    def add(self, kind, **entry):
        self.root.setdefault(kind, []).append(entry)
        return len(self.root[kind]) - 1

    def view(self, content, **entry):
        buffer = self.add("buffers", uri=data_uri(content), byteLength=len(content))
        return self.add("bufferViews", buffer=buffer, byteLength=len(content), **entry)

    def accessor(self, rows, kind="f4", **entry):
        values = np.array(rows, f"<{kind}").reshape(len(rows), -1)
        description = {
            "bufferView": self.view(values.tobytes()),
            "componentType": _COMPONENT_TYPES[kind],
            "type": _TYPES[values.shape[1]],
            "count": len(values),
        }
        return self.add("accessors", **{**description, **entry})

    def mesh(self, attributes=None, **primitive):
        """An attribute is an accessor's index, or rows of floats."""
        attributes = {
            name: given if isinstance(given, int) else self.accessor(given)
            for name, given in {"POSITION": TRIANGLE, **(attributes or {})}.items()
        }
        return self.add("meshes", primitives=[{"attributes": attributes, **primitive}])

    def show(self, **node):
        """Adds a node to the first scene."""
        self.root["scenes"][0]["nodes"].append(self.add("nodes", **node))
        return len(self.root["nodes"]) - 1

    def texture(self, texels, **sampler):
        """Returns a material's reference to the texture, not its index."""
        image = self.add("images", uri=data_uri(encoded(texels)))
        return {
            "index": self.add("textures", source=image, sampler=self.add("samplers", **sampler))
        }

    def write(self, folder):
        (folder / "model.gltf").write_text(json.dumps(self.root))
        return str(folder / "model.gltf")
