"""The reader in sources/gltf, under the names that placing.py imports."""

from __future__ import annotations

from ...sources import gltf
from ...sources.gltf import MOST_TRIANGLES, Mesh

__all__ = ["MOST_TRIANGLES", "Mesh", "read_model"]


def read_model(name: str) -> tuple[Mesh, ...]:
    return gltf.read_model(name).meshes
