"""Reads glTF 2.0 models.

QGIS's reader gives Python no textures, Qt3D's needs a running 3D view, and GDAL has none.
"""

from .materials import Material, TextureMap
from .meshes import Mesh
from .model import Model, read_model
from .scene import MOST_TRIANGLES

__all__ = ["MOST_TRIANGLES", "Material", "Mesh", "Model", "TextureMap", "read_model"]
