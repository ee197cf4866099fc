"""Groups a model's meshes into draw calls, and packs their materials for model/material.glsl."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from ...render.packing import FeatureTable
from ...render.passes import Texture
from ...sources.gltf import Material, Mesh

_OPAQUE_ALPHA = 0.99  # From this alpha up, a transparent material is drawn as opaque.
_PLAIN_REFLECTANCE = 0.0401  # glTF's non-metals reflect 0.04, which hardly shows when rough.
_COLUMNS = (
    *("emissive", "specular", "metallic", "roughness", "transmission"),
    *("unlit", "normal_scale", "occlusion_strength"),
)


class Batch(NamedTuple):
    """Meshes that one draw call can draw: they share their primitive, textures, sides and rig."""

    meshes: tuple[Mesh, ...]

    @property
    def corners(self) -> int:
        """The number of corners of a primitive: 1 for points, 2 for lines and 3 for triangles."""
        return self.meshes[0].corners

    @property
    def double_sided(self) -> bool:
        return self.meshes[0].material.double_sided or self.corners < 3

    def has_opaque_parts(self) -> bool:
        return any(
            mesh.material.alpha_mode != "BLEND" or mesh.colors[..., 3].max() >= _OPAQUE_ALPHA
            for mesh in self.meshes
        )

    def has_transparent_parts(self) -> bool:
        material = self.meshes[0].material
        if not material.is_see_through:
            return False
        least = min(mesh.colors[..., 3].min() for mesh in self.meshes)
        if "base" in material.maps:
            least *= material.maps["base"].texture.values[..., 3].min() / 255
        return least < _OPAQUE_ALPHA or any(mesh.material.transmission for mesh in self.meshes)

    def material_inputs(self) -> tuple[dict[str, Texture], dict[str, object]]:
        """Returns the shader's textures and defines. Its material table has a row for each mesh."""
        materials = [mesh.material for mesh in self.meshes]
        textures: dict[str, Texture] = {}
        defines: dict[str, object] = {"OPAQUE_ALPHA": _OPAQUE_ALPHA}
        if materials[0].coordinates:
            defines["UV_CHANNELS"] = len(materials[0].coordinates)
        for role, each in materials[0].maps.items():
            textures[f"{role}Texture"] = each.texture
            defines[f"{role.upper()}_UV"] = f"uvs[{each.channel}]"
            defines[f"{role.upper()}_WRAPS"] = f"ivec2({', '.join(each.wraps).upper()})"
        if not all(map(_is_matte, materials)):
            table = FeatureTable(
                "material",
                cutoff=np.array([_cutoff(each) for each in materials]),
                **{
                    name: np.array([getattr(each, name) for each in materials]) for name in _COLUMNS
                },
            )
            textures["materialTable"] = table.texture
            defines.update(table.defines)
        return textures, defines


def batches(meshes: Sequence[Mesh], with_materials: bool) -> list[Batch]:
    """Groups meshes into batches. Without `with_materials`, all get the default material."""
    groups: dict[Hashable, list[Mesh]] = {}
    for given in meshes:
        bare = given._replace(material=Material(), uvs=given.uvs[..., :0])
        mesh = given if with_materials else bare
        material = mesh.material
        key = (mesh.corners, material.double_sided, material.is_see_through, *material.maps.items())
        groups.setdefault((key, mesh.rig_numbers), []).append(mesh)
    return [Batch(tuple(group)) for group in groups.values()]


def _is_matte(material: Material) -> bool:
    """Returns whether only a material's base colour shows, so that a quicker shader will do."""
    return (
        material.alpha_mode == "OPAQUE"
        and material.roughness == 1
        and max(material.specular) < _PLAIN_REFLECTANCE
        and material.maps.keys() <= {"base"}
        and not (material.unlit or material.transmission or any(material.emissive))
    )


def _cutoff(material: Material) -> float:
    """Returns the alpha from which a material is opaque, or -1 if its alpha is blended."""
    return {"BLEND": -1.0, "MASK": max(material.alpha_cutoff, 0)}.get(material.alpha_mode, 0.0)
