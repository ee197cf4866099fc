"""Reads glTF 2.0 models.

QGIS's reader gives Python no textures, Qt3D's needs a running 3D view, and GDAL has none.
"""

from .animation import Clip
from .keyframes import ALL_CLIPS
from .materials import Material, TextureMap
from .meshes import Mesh
from .model import Model, clips_in, read_model
from .scene import MOST_TRIANGLES

__all__ = [
    "ALL_CLIPS",
    "MOST_TRIANGLES",
    "Clip",
    "Material",
    "Mesh",
    "Model",
    "TextureMap",
    "clips_in",
    "read_model",
]
