"""Effect layers that, between them, use every shader with every define."""

import itertools
from contextlib import contextmanager

import numpy as np
from flood_inputs import model_mesh
from gltf_files import Gltf, encoded
from qgis.core import QgsFlatTerrainProvider, QgsProject, QgsRasterLayer

from effects3d import add_effect
from support import X, Y, point, square, use_terrain, vector, write_dem, write_video

_TEXELS = np.random.default_rng(1).integers(60, 256, (4, 4, 4))
_POINTS, _LINES, _TRIANGLES = 0, 1, 4
_CLAMP, _MIRROR = 33071, 33648


def _picture(folder):
    (folder / "picture.png").write_bytes(encoded(_TEXELS))
    return str(folder / "picture.png")


@contextmanager
def flat_dem(folder):
    terrain = use_terrain(write_dem(folder, np.full((20, 20), 300.0), 30))
    yield
    QgsProject.instance().removeMapLayer(terrain)
    QgsProject.instance().elevationProperties().setTerrainProvider(QgsFlatTerrainProvider())


def _radars(folder):
    site = vector(point())
    targets = vector(point(X + 20, Y + 10))
    yield add_effect(
        site, "radar", range_m=40, volume="dome", max_elevation_deg=50, targets=targets
    )
    yield add_effect(site, "radar", range_m=40, scan="sweep", sector_to_deg=120, volume="dome")
    for color_by in ("overlap", "height"):
        yield add_effect(site, "radar", range_m=40, color_by=color_by)
    yield add_effect(site, "radar", range_m=40, color_by="detection", volume="dome")
    with flat_dem(folder):
        yield add_effect(site, "radar", range_m=90, color_by="signal")
    looks = [{"fine_period_s": 2}, {"pulse_s": 3}, {"ripples": 3}, {"sparks_pct": 50}]
    for count in range(1, len(looks) + 1):
        for chosen in itertools.combinations(looks, count):
            settings = {name: value for look in chosen for name, value in look.items()}
            yield add_effect(site, "radar", range_m=40, **settings)


def _weather(folder):
    area = vector(square(900))
    yield add_effect(area, "weather", preset="thunderstorm", cloud_base_m=300, flashes_per_min=120)
    yield add_effect(area, "weather", preset="snowfall")
    yield add_effect(area, "weather", preset="valley_fog")
    for preset in ("blizzard", "showers", "thunderstorm"):
        yield add_effect(None, "weather", preset=preset)
    rates = QgsRasterLayer(write_dem(folder, np.arange(36.0).reshape(6, 6), 400), "rates")
    yield add_effect(rates, "weather", raster_unit="mm_h", snow_pct=50, snowed_h=5)
    yield add_effect(vector(point()), "wind", radius_m=900)


def _echoes(folder):
    site, line = vector(point(X, Y - 15)), vector(f"LineString({X - 30} {Y}, {X + 30} {Y + 5})")
    for display, moment in itertools.product(("volume", "surfaces"), ("reflectivity", "zdr")):
        yield add_effect(site, "echoes", range_m=100, display=display, moment=moment)
    yield add_effect(site, "echoes", range_m=100, display="sweep", section=line)


def _water(folder):
    lake = vector(square(140))
    surfaces = [{}, {"surface": "simple"}, {"surface": "simple", "normal_map": _picture(folder)}]
    for surface, flow in itertools.product(surfaces, ({}, {"flow_m_s": 2, "flow_to_deg": 70})):
        yield add_effect(lake, "water", level_m=302, **flow, **surface)
    with flat_dem(folder):
        yield add_effect(vector(point()), "flood", reach_m=200)
        yield add_effect(vector(point()), "flood", color_by="depth", buildings=vector(square(5)))
        for color_by in ("natural", "hazard"):
            yield add_effect(model_mesh(folder), "flood", color_by=color_by)


def _fire_and_particles(folder):
    for smoke_pct in (0, 100):
        yield add_effect(vector(square(8)), "fire", smoke_pct=smoke_pct)
    emitter = vector(point())
    yield add_effect(emitter, "fire")
    sprites = [{"sprite": name} for name in ("flame", "smoke", "soft", "spark")]
    sprites.append({"picture": _picture(folder)})
    sizes = ({"size_m": 3}, {"size_px": 3}, {"size_px": 30})
    for sprite, size, ramp in itertools.product(sprites, sizes, ("", "#ff0000;#0000ff")):
        yield add_effect(emitter, "particles", ramp=ramp, **sprite, **size)


def _model_file(folder, moves=False):
    """Returns a file with each kind of material on each kind of shape."""
    gltf = Gltf()
    uvs = {f"TEXCOORD_{i}": [(0, 0), (1 + i, 0), (0, 1)] for i in range(5)}
    # Each map has coordinates of its own, which takes the most varyings.
    base, second, normal, occlusion, emissive = (
        {**gltf.texture(_TEXELS, wrapS=_CLAMP, wrapT=_MIRROR), "texCoord": i} for i in range(5)
    )
    maps = {"normalTexture": normal, "occlusionTexture": occlusion, "emissiveTexture": emissive}
    metal = {"baseColorTexture": base, "metallicRoughnessTexture": second}
    gloss = {"diffuseTexture": base, "specularGlossinessTexture": second}
    materials = [
        {"pbrMetallicRoughness": {"metallicFactor": 0}},
        {"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorTexture": base}},
        {"pbrMetallicRoughness": metal, "alphaMode": "BLEND", **maps},
        {"extensions": {"KHR_materials_pbrSpecularGlossiness": gloss}, **maps},
    ]
    for column, material in enumerate(materials):
        index = gltf.add("materials", doubleSided=True, **material)
        for row, mode in enumerate((_TRIANGLES, _LINES, _POINTS)):
            gltf.show(mesh=gltf.mesh(uvs, material=index, mode=mode), translation=[column, row, 0])
    if moves:
        sampler = {"input": gltf.accessor([0, 1]), "output": gltf.accessor([(0, 0, 0), (1, 0, 0)])}
        channel = {"sampler": 0, "target": {"node": 0, "path": "translation"}}
        gltf.add("animations", samplers=[sampler], channels=[channel])
    return gltf.write(folder)


def _models(folder):
    file = _model_file(folder)
    for look in ("textured", "wired", "wireframe", "hologram", "textured_water"):
        yield add_effect(vector(point()), "model", file=file, look=look, scale=6)
        yield add_effect(vector(square(7)), "model", look=look)
    file = _model_file(folder, moves=True)
    for look in ("textured", "wired", "textured_water"):
        yield add_effect(vector(point()), "model", file=file, look=look, scale=6)


def _cameras_and_shaders(folder):
    camera = vector(point(X - 10, Y - 12))
    yield add_effect(camera, "camera", preset="dome", range_m=35)
    yield add_effect(camera, "camera", range_m=35, picture=_picture(folder))
    yield add_effect(camera, "camera", picture=write_video(folder / "video.mp4", (255, 0, 0)))
    yield add_effect(vector(square(20)), "shader", preset="snow")
    yield add_effect(vector(square(20)), "shader", preset="rain", area="scene")


def _lines_and_marks(folder):
    area = vector(square(20))
    for style in ("pulses", "dashes", "arrows"):
        yield add_effect(area, "flow", style=style)
    for style in ("bands", "fade", "stripes"):
        yield add_effect(area, "wall", style=style)
    for style, radius_m in (("column", None), ("cone", 10), ("dome", 10)):
        yield add_effect(vector(point()), "beacon", style=style, radius_m=radius_m)
    yield add_effect(area, "city")


def _tracks(folder):
    route = vector(f"LineString({X - 20} {Y}, {X} {Y + 10}, {X + 20} {Y})")
    for color_by in ("color", "height", "speed"):
        yield add_effect(route, "track", color_by=color_by, height_m=5, curtain=True, label="A")
    yield add_effect(route, "track", file=_model_file(folder))


def shader_layers(folder):
    """Adds the layers to the project, one at a time, and yields each."""
    for scenes in (_radars, _weather, _water, _fire_and_particles, _models, _cameras_and_shaders):
        yield from scenes(folder)
    yield from _lines_and_marks(folder)
    yield from _tracks(folder)
    yield from _echoes(folder)
