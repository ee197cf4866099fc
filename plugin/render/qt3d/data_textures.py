"""Gives Qt3D the passes' textures, which it can load exactly only from files."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, KeysView
from functools import partial
from pathlib import Path

from qgis.PyQt.QtCore import QObject, QTimer, QUrl

from ..passes import Texture
from .dds import write_dds
from .qml import NodeFactory, delete

_LOADING_MS = 3000  # Qt3D may still be reading the file of a texture that was just deleted.


class DataTextures:
    """Keeps one node for each distinct texture."""

    def __init__(self, factory: NodeFactory, parent: QObject) -> None:
        self._factory, self._parent = factory, parent
        self._folder = tempfile.TemporaryDirectory(prefix="effects3d-")
        self._nodes: dict[str, QObject] = {}

    def digests(self) -> KeysView[str]:
        return self._nodes.keys()

    def node(self, texture: Texture) -> QObject:
        """Returns the texture's node, which is made at the first call."""
        if texture.digest not in self._nodes:
            path = self._path(texture.digest)
            write_dds(path, texture.values, texture.srgb)
            self._nodes[texture.digest] = self._factory.create(
                "DataTexture",
                self._parent,
                smooth=texture.smooth,
                repeats=texture.repeats,
                mipmaps=texture.mipmaps,
                source=QUrl.fromLocalFile(str(path)),
            )
        return self._nodes[texture.digest]

    def keep_only(self, textures: Iterable[Texture]) -> None:
        """Deletes the nodes of all other textures, and their files a little later."""
        for digest in self._nodes.keys() - {texture.digest for texture in textures}:
            delete(self._nodes.pop(digest))
            QTimer.singleShot(_LOADING_MS, partial(self._remove_file, digest))

    def close(self, all_loaded: bool) -> None:
        """Removes the files, at once if Qt3D has loaded all. The parent deletes the nodes."""
        if all_loaded:
            self._folder.cleanup()
        else:
            cleanup = partial(tempfile.TemporaryDirectory.cleanup, self._folder)
            QTimer.singleShot(_LOADING_MS, cleanup)

    def _remove_file(self, digest: str) -> None:
        if digest not in self._nodes:
            self._path(digest).unlink(missing_ok=True)

    def _path(self, digest: str) -> Path:
        return Path(self._folder.name) / f"{digest}.dds"
