"""Reads a glTF file's materials and their textures."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from qgis.PyQt.QtCore import QBuffer, QByteArray, QSize
from qgis.PyQt.QtGui import QImageReader

from ...arrays import Array
from ...images import LARGEST_TEXTURE, straight_rgba
from ...messages import MissingPart, tr
from ...render.passes import Texture
from .document import BYTES_PER_NUMBER, Document, Json, Unsupported, extension, needs

_WRAPS = {10497: "repeat", 33071: "clamp", 33648: "mirror"}
_NEAREST, _LINEAR = 9728, 9729
_IMAGE_FORMATS = (b"png", b"jpeg", b"webp", b"gif", b"bmp")  # those that web viewers decode
_LARGEST_DETAIL_MAP = 2048  # for every texture but the base colour
_MOST_PIXELS = 2**30  # in all of a file's images
_MOST_IMAGE_PIXELS = 16384**2


class TextureCoordinates(NamedTuple):
    """A set of texture coordinates, and its KHR_texture_transform."""

    attribute: str
    offset: tuple[float, ...]
    rotation: float
    scale: tuple[float, ...]

    def transformed(self, uvs: Array) -> Array:
        cos, sin = np.cos(self.rotation), np.sin(self.rotation)
        return np.asarray(uvs * self.scale @ [[cos, -sin], [sin, cos]] + self.offset, np.float32)


class TextureMap(NamedTuple):
    """A texture, as a material uses it."""

    texture: Texture
    wraps: tuple[str, ...]  # across and down: "repeat", "clamp" or "mirror"
    channel: int  # its place among the material's coordinates


@dataclass(frozen=True, eq=False)
class Material:
    """A surface's look, with linear colours. The defaults are those of a plain matte surface."""

    color: tuple[float, ...] = (1, 1, 1, 1)
    alpha_mode: str = "OPAQUE"
    alpha_cutoff: float = 0.5
    double_sided: bool = True
    unlit: bool = False
    emissive: tuple[float, ...] = (0, 0, 0)
    metallic: float = 0.0
    roughness: float = 1.0
    specular: tuple[float, ...] = (0, 0, 0)  # what a non-metal reflects when seen head-on
    transmission: float = 0.0
    normal_scale: float = 1.0
    occlusion_strength: float = 1.0
    # The keys are "base", "emissive", "normal", "occlusion", and "metal" or "gloss".
    maps: dict[str, TextureMap] = field(default_factory=dict)
    coordinates: tuple[TextureCoordinates, ...] = ()

    @property
    def is_see_through(self) -> bool:
        return self.alpha_mode == "BLEND" or self.transmission > 0


class Materials:
    """Reads each material and image once. `problems` names the images that cannot be read."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._materials: dict[int | None, Material] = {}
        self._images: dict[tuple[int, int], Array] = {}
        self._textures: dict[tuple[int, int, bool, bool, bool, bool], Texture] = {}
        self._pixels = 0
        self.problems: list[str] = []

    def get(self, index: int | None) -> Material:
        """Returns a material. Without an index, it is the specification's default."""
        if index not in self._materials:
            entry = {} if index is None else self._document.item("materials", index)
            self._materials[index] = self._material(entry)
        return self._materials[index]

    def _material(self, entry: Json) -> Material:
        extensions = entry.get("extensions", {})
        pbr = entry.get("pbrMetallicRoughness", {})
        glossy = extensions.get("KHR_materials_pbrSpecularGlossiness")
        if glossy is None:
            color = pbr.get("baseColorFactor", 1)
            metallic, roughness = pbr.get("metallicFactor", 1), pbr.get("roughnessFactor", 1)
            specular = _reflectance(entry)
            infos = {
                "base": pbr.get("baseColorTexture"),
                "metal": pbr.get("metallicRoughnessTexture"),
            }
        else:
            color = glossy.get("diffuseFactor", 1)
            metallic, roughness = 0, 1 - glossy.get("glossinessFactor", 1)
            specular = _numbers(glossy.get("specularFactor", 1), 3)
            infos = {
                "base": glossy.get("diffuseTexture"),
                "gloss": glossy.get("specularGlossinessTexture"),
            }
        infos |= {role: entry.get(f"{role}Texture") for role in ("emissive", "normal", "occlusion")}
        strength = extension(entry, "KHR_materials_emissive_strength").get("emissiveStrength", 1)
        emissive = np.multiply(entry.get("emissiveFactor", 0), strength)
        unlit = "KHR_materials_unlit" in extensions
        if unlit:
            infos, emissive = {"base": infos["base"]}, np.zeros(3)
        maps, coordinates = self._maps(infos)
        # Glass is only approximated, and not at all if a texture says which parts are glass.
        glass = extension(entry, "KHR_materials_transmission")
        transmission = 0 if "transmissionTexture" in glass else glass.get("transmissionFactor", 0)
        return Material(
            color=_numbers(color, 4),
            alpha_mode=str(entry.get("alphaMode", "OPAQUE")),
            alpha_cutoff=float(entry.get("alphaCutoff", 0.5)),
            double_sided=bool(entry.get("doubleSided")),
            unlit=unlit,
            emissive=_numbers(emissive, 3),
            metallic=float(metallic),
            roughness=float(roughness),
            specular=specular,
            transmission=float(transmission),
            normal_scale=float(entry.get("normalTexture", {}).get("scale", 1)),
            occlusion_strength=float(entry.get("occlusionTexture", {}).get("strength", 1)),
            maps=maps,
            coordinates=coordinates,
        )

    def _maps(self, infos: Json) -> tuple[dict[str, TextureMap], tuple[TextureCoordinates, ...]]:
        """Returns the textures that can be read, and the distinct coordinates that they use."""
        maps = {}
        channels: dict[TextureCoordinates, int] = {}
        for role, info in infos.items():
            if info is None:
                continue
            entry = self._document.item("textures", info["index"])
            sampler = (
                self._document.item("samplers", entry["sampler"]) if "sampler" in entry else {}
            )
            wraps = tuple(_WRAPS.get(sampler.get(axis, 0), "repeat") for axis in ("wrapS", "wrapT"))
            try:
                texture = self._texture(entry, sampler, "repeat" in wraps, role)
            except OSError as error:
                self.problems.append(MissingPart(file_problem(error)))
            except Unsupported as error:
                self.problems.append(MissingPart(error))
            else:
                channel = channels.setdefault(_coordinates(info), len(channels))
                maps[role] = TextureMap(texture, wraps, channel)
        return maps, tuple(channels)

    def _texture(self, entry: Json, sampler: Json, repeats: bool, role: str) -> Texture:
        source = entry.get("source", extension(entry, "EXT_texture_webp").get("source"))
        if source is None:
            if entry.get("extensions"):
                raise needs(", ".join(entry["extensions"]))
            raise Unsupported(tr("a texture has no picture"))
        largest = LARGEST_TEXTURE if role == "base" else _LARGEST_DETAIL_MAP
        srgb = role in ("base", "emissive", "gloss")  # the others hold data, not colours
        smooth = sampler.get("magFilter") != _NEAREST
        mipmaps = sampler.get("minFilter") not in (_NEAREST, _LINEAR)
        if (source, largest) not in self._images:
            self._images[source, largest] = self._decoded(source, largest)
        key = (source, largest, smooth, repeats, mipmaps, srgb)
        if key not in self._textures:
            texels = self._images[source, largest]
            self._textures[key] = Texture(texels, smooth, repeats, mipmaps, srgb)
        return self._textures[key]

    def _decoded(self, index: int, largest: int) -> Array:
        entry = self._document.item("images", index)
        if "bufferView" in entry:
            content = bytes(self._document.buffer_view(entry["bufferView"]))
        else:
            content = self._document.content(entry["uri"])
        self._document.spend(len(content) // BYTES_PER_NUMBER)
        buffer = QBuffer()
        buffer.setData(QByteArray(content))
        reader = QImageReader(buffer)
        unreadable = Unsupported(tr("its picture {number} cannot be read").format(number=index))
        if bytes(reader.format()) not in _IMAGE_FORMATS:
            raise unreadable
        pixels = reader.size().width() * reader.size().height()
        if pixels > min(_MOST_IMAGE_PIXELS, _MOST_PIXELS - self._pixels):
            raise Unsupported(tr("its pictures have too many pixels; shrink them"))
        self._pixels += pixels
        image = reader.read()
        if image.isNull():
            raise unreadable
        return straight_rgba(image, image.size().boundedTo(QSize(largest, largest)))


def file_problem(error: OSError) -> str:
    """Returns why a file cannot be read, with its name."""
    return f"{error.strerror}: {Path(error.filename or '').name}"


def _coordinates(info: Json) -> TextureCoordinates:
    transform = extension(info, "KHR_texture_transform")
    return TextureCoordinates(
        f"TEXCOORD_{transform.get('texCoord', info.get('texCoord', 0))}",
        _numbers(transform.get("offset", 0), 2),
        float(transform.get("rotation", 0)),
        _numbers(transform.get("scale", 1), 2),
    )


def _reflectance(entry: Json) -> tuple[float, ...]:
    """Returns what a non-metal reflects head-on, by Fresnel's equation. The default is 4%."""
    ior = float(extension(entry, "KHR_materials_ior").get("ior", 1.5))
    specular = extension(entry, "KHR_materials_specular")
    tinted = np.multiply(specular.get("specularColorFactor", 1), ((ior - 1) / (ior + 1)) ** 2)
    return _numbers(np.minimum(tinted, 1) * specular.get("specularFactor", 1), 3)


def _numbers(values: object, count: int) -> tuple[float, ...]:
    """Returns `count` floats. A single number stands for all of them."""
    return tuple(np.broadcast_to(np.array(values, float), count).tolist())
