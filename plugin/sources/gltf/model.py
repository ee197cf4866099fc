"""Reads a whole glTF model, remembers it, and says what of it cannot be shown."""

from __future__ import annotations

import struct
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import numpy as np

from ...arrays import Array
from ...cache import cached
from ...messages import EffectError, reworded, tr
from .document import Document, Unsupported, extension, needs
from .keyframes import clip_names, read_channels
from .materials import Materials, file_problem
from .meshes import Mesh, scene_meshes

_DRAWN_EXTENSIONS = {
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
}
# These hold metadata, or change nothing in a model that stands still in its default variant.
_UNSEEN_EXTENSIONS = {
    "EXT_instance_features",
    "EXT_mesh_features",
    "EXT_mesh_manifold",
    "EXT_structural_metadata",
    "KHR_animation_pointer",
    "KHR_materials_variants",
    "KHR_xmp",
    "KHR_xmp_json_ld",
    "MSFT_lod",
}
# A file may hold a plain copy of what these compress. Where it holds none, the reader says so.
_COMPRESSING_EXTENSIONS = {
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    "MSFT_texture_dds",
}
# Without these a model keeps its shape, so it is drawn even if it requires them.
_COSMETIC_PREFIXES = ("KHR_materials_", "KHR_lights_")
# JSON of the wrong shape raises any of these.
_SIGNS_OF_DAMAGE = (
    *(ValueError, LookupError, TypeError, AttributeError),
    *(ArithmeticError, RecursionError, struct.error),
)


@dataclass(frozen=True, eq=False)
class Model:
    """A model's meshes, and what it is drawn without."""

    meshes: tuple[Mesh, ...]
    problems: tuple[str, ...] = ()  # a message for each thing that it is drawn without

    @property
    def nbytes(self) -> int:
        maps = (each for mesh in self.meshes for each in mesh.material.maps.values())
        arrays = (values for mesh in self.meshes for values in mesh[:4])
        moving = [mesh.rig for mesh in self.meshes] + list({mesh.clip for mesh in self.meshes})
        textures = {each.texture for each in maps}
        return sum(each.nbytes for each in (*arrays, *textures, *moving) if each is not None)

    def moved(self, offset: Array, scale: float = 1.0) -> tuple[Mesh, ...]:
        """Returns the meshes, with their clip, moved and then scaled."""
        clips = {mesh.clip for mesh in self.meshes}
        moved = {clip: clip and clip.moved(offset, scale) for clip in clips}
        return tuple(
            mesh._replace(positions=(mesh.positions + offset) * scale, clip=moved[mesh.clip])
            for mesh in self.meshes
        )


def read_model(
    name: str, check_canceled: Callable[[], None] = lambda: None, clip: str | None = None
) -> Model:
    """Returns the model. If nothing of it can be shown, EffectError names the file and cause.

    `clip` chooses an animation, as in read_channels(). Without one, the model stands at rest.
    The model is read again once its file, or a buffer or image that it refers to, has changed.
    """
    try:
        with np.errstate(all="ignore"):
            return cached(
                ("gltf", name, clip),
                lambda: _model(name, Document(Path(name), check_canceled), clip),
            )
    except OSError as error:
        cause = file_problem(error)
    except Unsupported as error:
        cause = str(error)
    except _SIGNS_OF_DAMAGE as error:
        cause = tr("it is damaged, or is not glTF ({error})").format(error=error)
    raise EffectError(
        tr("The model “{path}” cannot be shown: {cause}.").format(path=name, cause=cause)
    )


def clips_in(path: Path) -> list[str]:
    """Returns the names of a file's animations, or none if it cannot be read."""
    with suppress(OSError, Unsupported, *_SIGNS_OF_DAMAGE):
        return cached(("gltf clips", path), lambda: clip_names(Document(path, lambda: None).root))
    return []


def _model(name: str, document: Document, clip: str | None) -> Model:
    ignored = _ignored_extensions(document)
    materials = Materials(document)
    meshes, still_because = None, ""
    try:
        channels, skipped = ({}, []) if clip is None else read_channels(document, clip)
        ignored += skipped
        meshes = scene_meshes(document, materials, channels) if channels else None
    except Unsupported as error:
        still_because = str(error)
    except _SIGNS_OF_DAMAGE as error:
        still_because = tr("its clip is damaged ({error})").format(error=error)
    meshes = meshes or scene_meshes(document, materials, {})
    if not meshes:
        raise Unsupported(tr("it has no triangles"))
    without_texture = tr("The model “{path}” is drawn without a texture: {cause}.")
    problems = [
        reworded(cause, without_texture.format(path=name, cause=cause))
        for cause in dict.fromkeys(materials.problems)
    ]
    if still_because:
        text = tr("The model “{path}” stands still: {cause}.")
        problems.append(text.format(path=name, cause=still_because))
    if ignored:
        problems.append(
            tr(
                "The model “{path}” may look different, as these are not supported: {names}."
            ).format(path=name, names=", ".join(ignored))
        )
    return Model(meshes, tuple(problems))


def _ignored_extensions(document: Document) -> list[str]:
    """Returns the extensions that change the look but are not drawn.

    Raises Unsupported if one is essential.
    """
    known = _DRAWN_EXTENSIONS | _UNSEEN_EXTENSIONS
    required = document.root.get("extensionsRequired", ())
    for name in required:
        if name not in known and not name.startswith(_COSMETIC_PREFIXES):
            raise needs(name)
    used = {*required, *document.root.get("extensionsUsed", ())}
    ignored = used - known - _COMPRESSING_EXTENSIONS
    for material in document.root.get("materials", ()):
        # Of this extension, only the factors are drawn.
        specular = extension(material, "KHR_materials_specular")
        ignored |= {f"KHR_materials_specular.{key}" for key in specular if key.endswith("Texture")}
    return sorted(ignored)
