"""How glTF materials are drawn. Each test puts a row of panels into one picture."""

import numpy as np
import pytest
from gltf_files import Gltf

from effects3d import add_effect
from effects3d.plugin.messages import EffectError
from support import Camera, X, Y, built, linear, map_picture, point, reddened, span, square, vector

FRONT, BACK = (Camera((X, Y + north, 1), (X, Y, 1)) for north in (-12, 12))
RED, GREEN, BLUE, WHITE = (1, 0, 0, 1), (0, 1, 0, 1), (0, 0, 1, 1), (1, 1, 1, 1)
REPEAT, CLAMP, MIRROR, NEAREST = 10497, 33071, 33648, 9728
LEVEL = [-(0.5**0.5), 0, 0, 0.5**0.5]  # turns a panel to face up


class Panels(Gltf):
    """With a heading of 180, the file's X is east and its +Z is south."""

    def panel(self, east, material, south=0.0, uvs=(0, 1), node=None):
        """A 2 m square that stands on the ground, with these texture coordinates at its edges."""
        corners = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
        attributes = {
            "POSITION": np.column_stack([2 * corners - (1, 0), np.zeros(4)]),
            "TEXCOORD_0": np.take(uvs, np.abs(corners - (0, 1))),
        }
        mesh = self.mesh(attributes, mode=5, material=self.add("materials", **material))
        self.show(mesh=mesh, **{"translation": [east, 0, south], **(node or {})})

    def colors(self, *rows, **sampler):
        return self.texture(np.multiply(rows, 255).round(), **sampler)

    def layer(self, folder, **parameters):
        return add_effect(
            vector(point()), "model", file=self.write(folder), heading_deg=180, **parameters
        )


@pytest.fixture
def gltf():
    return Panels()


def unlit(color=WHITE, texture=None, **material):
    pbr = {"baseColorFactor": color, **({"baseColorTexture": texture} if texture else {})}
    return {"pbrMetallicRoughness": pbr, "extensions": {"KHR_materials_unlit": {}}, **material}


def matte(color=WHITE, **material):
    return {"pbrMetallicRoughness": {"baseColorFactor": color, "metallicFactor": 0}, **material}


def seen(camera, *places):
    """The linear colours at places (east, up) in the plane of the panels."""
    picture = linear(camera.picture())
    return np.array([picture[camera.pixel(X + east, Y, up)] for east, up in places])


def row(camera, *easts):
    return seen(camera, *[(east, 1) for east in easts])


def near(*colors):
    return pytest.approx(np.array(colors, float)[:, :3], abs=0.02)


def test_alpha_modes(gltf, tmp_path):
    gltf.panel(0, unlit(BLUE), south=-0.5, node={"scale": [8, 1, 1]})
    faint = gltf.colors([(1, 0, 0, 0.4)])
    gltf.panel(-5, unlit(texture=gltf.colors([(1, 0, 0, 0)])))
    gltf.panel(-3, unlit(texture=faint, alphaMode="MASK"))
    gltf.panel(-1, unlit(texture=faint, alphaMode="MASK", alphaCutoff=0.3))
    gltf.panel(1, unlit(texture=faint, alphaMode="BLEND"))
    gltf.panel(3, unlit((1, 0, 0, 0.2), alphaMode="BLEND"))
    gltf.panel(5, unlit((1, 0, 0, 0.5), alphaMode="BLEND"), south=-1)
    gltf.layer(tmp_path)
    assert row(FRONT, -5, -3, -1, 1, 3, 5) == near(
        RED, BLUE, RED, (0.4, 0, 0.6, 1), (0.2, 0, 0.8, 1), BLUE
    )


def test_see_through_panels_blend_in_order_from_both_sides(gltf, tmp_path):
    def glass(color, texture=None):
        return unlit((*color[:3], 0.5), texture, alphaMode="BLEND", doubleSided=True)

    gltf.panel(0, glass(RED), south=0.1)
    gltf.panel(0, glass(GREEN), south=-0.1)
    gltf.panel(0, glass(WHITE, gltf.colors([BLUE])), south=-0.3)
    gltf.layer(tmp_path)
    for camera, mixed in ((FRONT, (0.5, 0.25, 0.125)), (BACK, (0.125, 0.25, 0.5))):
        behind = linear(camera.bare_picture())[camera.pixel(X, Y, 1)]
        assert row(camera, 0) == near(mixed + 0.125 * behind)


def test_a_large_see_through_mesh_is_drawn_whole(gltf, tmp_path):
    wests = np.arange(10_001) / 10_001 * 8 - 4
    strip = [(west, up, 0) for west in wests for up in (2, 0)] + [(4, 2, 0)]
    material = gltf.add("materials", **unlit((1, 0, 0, 0.5), alphaMode="BLEND"))
    gltf.show(mesh=gltf.mesh({"POSITION": strip}, mode=5, material=material))
    gltf.panel(0, unlit(BLUE), south=-0.5, node={"scale": [8, 1, 1]})
    gltf.layer(tmp_path)
    assert row(FRONT, -3.9, 0, 3.9, 4.2) == near(*[(0.5, 0, 0.5, 1)] * 3, BLUE)


def test_fog_behind_a_see_through_panel_does_not_hide_it(gltf, tmp_path):
    gltf.panel(0, unlit((1, 0, 0, 0.5), alphaMode="BLEND"))
    gltf.layer(tmp_path)
    add_effect(vector(square(4000)), "weather", rain_mm_h=0, visibility_m=300, color="black")
    assert seen(FRONT, (0, 1.5))[0, 0] == pytest.approx(0.5 * np.exp(-3 * 12 / 300), abs=0.06)


def test_a_blended_material_that_is_opaque_is_only_a_solid(gltf, tmp_path):
    gltf.panel(0, unlit(texture=gltf.colors([RED]), alphaMode="BLEND"))
    assert [each.stage.name for each in built(gltf.layer(tmp_path)).passes] == ["opaque"]


def test_only_a_double_sided_face_has_a_back_even_in_a_mirror(gltf, tmp_path):
    gltf.panel(-3, unlit(RED))
    gltf.panel(0, unlit(RED, doubleSided=True))
    gltf.panel(3, unlit(RED), node={"scale": [-1, 1, 1]})
    gltf.layer(tmp_path)
    assert reddened(255 * row(FRONT, -3, 0, 3)).tolist() == [True, True, True]
    assert reddened(255 * row(BACK, -3, 0, 3)).tolist() == [False, True, False]


def test_each_axis_wraps_in_its_own_way(gltf, tmp_path):
    """Red grows across the texture and green down it. The panels span 0 to 2."""
    texels = [[(u, v, 0, 1) for u in (0, 0, 1, 1)] for v in (0, 0, 1, 1)]
    at_1_25_and_1_75 = {REPEAT: (0, 1), CLAMP: (1, 1), MIRROR: (1, 0)}
    pairs = [(REPEAT, REPEAT), (CLAMP, CLAMP), (CLAMP, REPEAT), (REPEAT, MIRROR), (MIRROR, CLAMP)]
    places, wanted = [], []
    for east, (across, down) in zip(range(-4, 5, 2), pairs):
        gltf.panel(east, unlit(texture=gltf.colors(*texels, wrapS=across, wrapT=down)), uvs=(0, 2))
        places += [(east + 0.25, 0.75), (east + 0.75, 0.25)]
        wanted += [(u, v, 0) for u, v in zip(at_1_25_and_1_75[across], at_1_25_and_1_75[down])]
    gltf.layer(tmp_path)
    assert seen(FRONT, *places) == near(*wanted)


def test_a_nearest_filter_keeps_texels_sharp(gltf, tmp_path):
    gltf.panel(-2, unlit(texture=gltf.colors([RED, GREEN], magFilter=NEAREST)))
    gltf.panel(2, unlit(texture=gltf.colors([RED, GREEN])))
    gltf.layer(tmp_path)
    sharp, smooth = row(FRONT, -2.1, 1.9)
    assert sharp.tolist() == [1, 0, 0]
    assert smooth[:2].min() > 0.1
    assert smooth.sum() == pytest.approx(1, abs=0.03)  # they are mixed in linear light


def test_emission_occlusion_and_specular_glossiness(gltf, tmp_path):
    def glossy(**values):
        return {"extensions": {"KHR_materials_pbrSpecularGlossiness": values}}

    strong = {"KHR_materials_emissive_strength": {"emissiveStrength": 2}}
    glowing = {"emissiveFactor": [0.25] * 3, "emissiveTexture": gltf.colors([(0, 1, 1, 1)])}
    rough = {"glossinessFactor": 0, "diffuseTexture": gltf.colors([(1, 1, 0, 1)])}
    gltf.panel(-5, matte())
    gltf.panel(-3, matte((0, 0, 0, 1), **glowing, extensions=strong))
    gltf.panel(-1, glossy(**rough, diffuseFactor=[0, 1, 1, 1], specularFactor=[0, 0, 0]))
    gltf.panel(1, glossy(diffuseFactor=[0, 0, 0, 1], specularGlossinessTexture=gltf.colors([RED])))
    gltf.panel(3, matte(occlusionTexture={**gltf.colors([BLUE]), "strength": 0.5}))
    gltf.layer(tmp_path)
    white, glow, diffuse, mirror, occluded = row(FRONT, -5, -3, -1, 1, 3)
    assert np.array([glow, diffuse]) == near((0, 0.5, 0.5), white * (0, 1, 0))
    assert mirror[0] > 0.15 > 0.01 > mirror[1]
    # The sky gives level ground 28% of its light. A wall gets half of that, and loses half again.
    assert occluded[1] == pytest.approx(white[1] - 0.28 / 4, abs=0.015)


def test_a_smooth_metal_mirrors_the_sky_above_the_ground(gltf, tmp_path):
    pbr = {"metallicRoughnessTexture": gltf.colors([(1, 0, 1, 1)])}
    gltf.panel(-2, {"pbrMetallicRoughness": pbr})
    gltf.panel(2, {})
    gltf.layer(tmp_path)
    sky, ground, rough_top, rough_foot = seen(FRONT, (-2, 1.8), (-2, 0.2), (2, 1.8), (2, 0.2))
    assert sky[2] > 1.5 * ground[2]
    assert rough_top == pytest.approx(rough_foot, abs=0.02)


def test_a_normal_map_lights_a_panel_as_if_it_were_turned(gltf, tmp_path):
    sin, cos, half = 0.5, 0.75**0.5, np.radians(15)
    for east, tilt, axis in ((-5, (sin, 0), (0, 1, 0)), (1, (0, sin), (-1, 0, 0))):
        bumps = gltf.colors([(*(np.array([*tilt, cos]) + 1) / 2, 1)])
        gltf.panel(east, matte(normalTexture=bumps))
        turn = [*np.multiply(axis, np.sin(half)), np.cos(half)]
        gltf.panel(east + 2.5, matte(), node={"rotation": turn})
    gltf.panel(5.6, matte())
    gltf.layer(tmp_path)
    east_mapped, east_turned, up_mapped, up_turned, flat = row(FRONT, -5, -2.5, 1, 3.5, 5.6)
    assert np.array([east_mapped, up_mapped]) == near(east_turned, up_turned)
    assert up_mapped[0] - 0.05 > flat[0] > east_mapped[0] + 0.05  # The sun is south-west.


def test_clear_glass_shows_what_is_behind_it(gltf, tmp_path, told):
    gltf.root["extensionsUsed"] = ["KHR_materials_transmission"]
    gltf.panel(0, unlit(BLUE), south=-0.5)
    gltf.panel(0, matte(extensions={"KHR_materials_transmission": {"transmissionFactor": 1}}))
    gltf.layer(tmp_path)
    assert row(FRONT, 0) == near(BLUE)
    assert "not supported: KHR_materials_transmission" in told.pop()


def test_lines_and_points_are_unlit_and_as_wide_as_the_line_width(gltf, tmp_path):
    line = {"POSITION": [(-2, 0.2, 0), (-2, 1.8, 0)], "COLOR_0": [RED] * 2}
    gltf.show(mesh=gltf.mesh(line, mode=1))
    gltf.show(mesh=gltf.mesh({"POSITION": [(2, 1, 0)], "COLOR_0": [RED]}, mode=0))
    gltf.layer(tmp_path, line_px=6)
    picture = FRONT.picture()
    red = picture[..., 1] < 128  # Edges are smoothed.
    (top, left), (bottom, _) = FRONT.pixel(X - 2, Y, 1.8), FRONT.pixel(X - 2, Y, 0.2)
    assert span(red[:, :200]) == pytest.approx((top, bottom, left - 3, left + 3), abs=1)
    assert red[:, 200:].sum() == pytest.approx(36, abs=4)
    assert picture[FRONT.pixel(X + 2, Y, 1)].tolist() == [255, 0, 0]


def test_an_export_fails_without_a_texture(gltf, tmp_path, told):
    gltf.panel(0, unlit(texture=gltf.colors([RED])))
    gltf.root["images"][0]["uri"] = "gone.png"
    assert built(gltf.layer(tmp_path)).passes
    with pytest.raises(EffectError, match=r"without a texture: .*gone\.png"):
        FRONT.picture()
    assert "gone.png" in told.pop()


@pytest.mark.parametrize("look", ["wired", "wireframe", "hologram", "textured_water"])
def test_every_look_draws_glass_lines_and_points(gltf, tmp_path, look):
    gltf.panel(-3, matte((1, 0, 0, 0.8), alphaMode="BLEND", normalTexture=gltf.colors([WHITE])))
    glass = gltf.add("materials", **matte((1, 0, 0, 0.8), alphaMode="BLEND"))
    gltf.show(mesh=gltf.mesh({"POSITION": [(0, 0.2, 0), (0, 2, 0)]}, mode=1, material=glass))
    gltf.show(mesh=gltf.mesh({"POSITION": [(3, 1, 0)]}, mode=0, material=glass))
    gltf.layer(tmp_path, look=look, line_color="red", line_px=6)
    assert reddened(255 * row(FRONT, -3, 0, 1.5, 3)).tolist() == [True, True, False, True]


def test_on_the_map_the_higher_part_covers_the_lower(gltf, tmp_path):
    def level(up, material):
        gltf.panel(0, material, node={"rotation": LEVEL, "translation": [0, up, 1]})

    level(3, unlit((0, 0, 1, 0.5), alphaMode="BLEND"))
    level(2, unlit(texture=gltf.colors([RED])))
    level(1, unlit(texture=gltf.colors([GREEN])))
    level(0, unlit((0, 1, 0, 0.5), alphaMode="BLEND"))
    layer = gltf.layer(tmp_path)
    assert linear(map_picture([layer], 2, size=40)[20:21, 20]) == near((0.5, 0, 0.5))
