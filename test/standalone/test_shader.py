import numpy as np
import pytest
from qgis.core import QgsProject

import effects3d
from effects3d import add_effect, set_wind
from effects3d.plugin.effects.shader import trust
from effects3d.plugin.effects.shader.program import controls
from effects3d.plugin.layers.storage import effect_layers
from effects3d.plugin.messages import EffectError
from support import (
    Camera,
    X,
    Y,
    built,
    differs,
    linear,
    map_picture,
    reddened,
    span,
    square,
    use_terrain,
    vector,
    write_dem,
)

ABOVE = Camera.above(1000)


def returning(expression, before=""):
    return f"{before}\nvec3 effect(Scene scene) {{\n    return {expression};\n}}"


def test_it_is_given_colour_position_normal_time_and_wind(tmp_path):
    use_terrain(write_dem(tmp_path, np.tile(200 + 7.5 * (np.arange(200) - 99.5), (200, 1)), 10))
    set_wind(4, 270)
    shader = add_effect(vector(square(400)), "shader")
    camera = Camera.above(6000, z=200)
    spot = camera.pixel(X + 200, Y + 100, 350)
    for expression, expected in (
        ("scene.position / 1000.0", (0.2, 0.1, 0.35)),
        ("abs(scene.normal)", (0.6, 0, 0.8)),
        ("vec3(scene.time, abs(scene.wind)) / 10.0", (0.25, 0.4, 0)),
        ("scene.color * vec3(1.0, 0.5, 0.0)", linear(camera.bare_picture()[spot]) * (1, 0.5, 0)),
    ):
        shader.set_parameters(code=returning(expression))
        assert linear(camera.picture(2.5)[spot]) == pytest.approx(expected, abs=0.04)


def test_it_stays_inside_its_polygons_or_covers_the_scene():
    shader = add_effect(vector(square(200)), "shader", code=returning("vec3(1.0, 0.0, 0.0)"))
    top, left = ABOVE.pixel(X - 200, Y + 200, 0)
    assert span(reddened(ABOVE.picture())) == pytest.approx(
        (top, 399 - top, left, 399 - left), abs=1.5
    )
    shader.set_parameters(area="scene")
    assert reddened(Camera((X, Y, 50), (X, Y + 100, 60)).picture()).all()


def test_uniforms_become_controls_whose_values_arrive(told):
    declared = """uniform float gain = 0.5;  // 0 to 2
        uniform int steps = 3; uniform bool on = true; uniform vec2 pair = vec2(0.1, 0.2);
        uniform vec3 tint = vec3(1.0, 0.0, 0.0); // uniform float hidden;
        uniform float opacity = 0.0;"""
    found = {control.parameter.name: control.parameter for control in controls(declared)}
    assert [each.default for each in found.values()] == [0.5, 3, True, [0.1, 0.2], "#ffff0000", 0]
    assert found["gain"].high == 2
    code = returning(
        "on ? tint * gain + vec3(0.0, pair.y, 0.1 * float(steps) + opacity) : vec3(0.0)", declared
    )
    shader = add_effect(vector(square(200)), "shader", code=code, values={"gain": 0.25, "steps": 5})
    assert linear(ABOVE.picture()[200, 200]) == pytest.approx((0.25, 0.2, 0.5), abs=0.01)
    shader.set_parameters(values={"gain": 7})
    built(shader)
    assert "Uniforms: gain: 7 is not between 0 and 2" in told.pop()


def test_an_error_names_its_line_and_the_last_good_code_runs_on_but_not_in_an_export(told):
    shader = add_effect(vector(square(200)), "shader", code=returning("vec3(1.0, 0.0, 0.0)"))
    good = map_picture([shader], 300)
    assert reddened(good).any()
    shader.set_parameters(code=returning("scene.colr", "/* two\nlines */ uniform float a;"))
    assert (map_picture([shader], 300) == good).all()
    assert "error in line 4: " in told[0]
    assert "colr" in told.pop()
    with pytest.raises(EffectError, match="colr"):
        ABOVE.picture()
    told.clear()


@pytest.mark.parametrize(
    ("declared", "default"),
    [
        ("uniform float p = 1./2.;", 0.5),
        ("uniform float p = 1/2;", 0),
        ("uniform int p = -7 / 2 + 010 % 3;", -1),
        ("uniform highp float p = 1.5E-02f;", 0.015),
        ("uniform float p = radians(90.0) / TAU;", 0.25),
        ("#define SUM 1.0 + 2.0\nconst float k = SUM * 2.0; uniform float p = k - 1;", 4),
        ("uniform vec3 p = vec3(vec2(1, 2) * 0.5, 3);", [0.5, 1, 3]),
        ("uniform vec2 first = vec2(1, 2), p = normalize(vec2(3, 4));", [0.6, 0.8]),
        ("uniform float first, p;", 0),
        ("const bool untrue = false; uniform bool p = untrue;", False),
        ("uniform float p = 7.0;  // 0 to 1", 7),
        ("uniform vec3 tint = vec3(4, 2, 0);", [4, 2, 0]),
    ],
)
def test_a_controls_default_is_the_value_of_its_initialiser(declared, default):
    assert controls(declared)[-1].parameter.default == pytest.approx(default)


def test_an_initialiser_is_drawn_right_or_gets_a_message(told):
    code = returning("vec3(p)", "uniform float p = 1./2.;")
    shader = add_effect(vector(square(200)), "shader", code=code)
    assert linear(ABOVE.picture()[200, 200, 0]) == pytest.approx(0.5, abs=0.01)
    unknown = ("true ? 1. : 2.", "1. / 0.", "smoothstep(0., 1., .5)", "9 ** 9 ** 9", "A")
    for name, value in zip("pqrst", unknown):
        declared = f"#define A A A A\nuniform float {name} = {value};"
        shader.set_parameters(code=returning(f"vec3({name})", declared))
        built(shader)
        assert f"line 2: The initial value of {name} cannot be worked out" in told.pop()


def counting(loops):
    return returning(
        "vec3(steps() / 32768.0)", f"float steps() {{ float n = 0.0; {loops} return n; }}"
    )


@pytest.mark.parametrize(
    ("loops", "steps"),
    [
        ("for (int i = 0; i < 32; i++) for (int j = 0; j < 32; j++) n += 16.0;", 16384),
        ("while (n < 16384.0) n++;", 16384),
        ("do { n++; } while (n < 8192.0 || false);", 8192),
    ],
)
def test_long_loops_run_to_their_end(loops, steps):
    add_effect(vector(square(20)), "shader", code=counting(loops))
    assert linear(ABOVE.picture()[200, 200, 0]) == pytest.approx(steps / 32768, abs=0.005)


@pytest.mark.parametrize(
    "loops", ["for (;;) { do { n++; } while (n > 0.0); }", "while (n < 16385.0) n++;"]
)
def test_a_loop_that_would_be_cut_short_gets_a_message(told, loops):
    assert not built(add_effect(vector(square(20)), "shader", code=counting(loops))).passes
    assert "loops take more than 16,384 steps" in told.pop()


def test_a_loop_that_is_only_cut_short_later_shows_as_magenta_checks():
    spin = "float spin(float time) { float n = 0.0; while (time > 1.0) n++; return n; }"
    code = returning("vec3(0.0, 1.0 + spin(scene.time), 0.0)", spin)
    add_effect(vector(square(30)), "shader", code=code)
    colors = [np.unique(ABOVE.picture(t)[192:208, 200], axis=0).tolist() for t in (0, 2)]
    assert colors == [[[0, 255, 0]], [[0, 0, 0], [255, 0, 255]]]


def test_code_can_include_no_file(told):
    code = returning("vec3(1.0)", '#include "lib/fade.glsl"')
    built(add_effect(vector(square(20)), "shader", code=code))
    assert "error in line" in told.pop()


def test_code_from_someone_elses_project_waits_for_a_yes(tmp_path, told, monkeypatch):
    project, path = QgsProject.instance(), tmp_path / "shared.qgs"
    add_effect(vector(square(200)), "shader", code=returning("vec3(0.9, 0.0, 0.0)"))
    project.write(str(path))

    def reopened():
        monkeypatch.setattr(trust, "_this_session", set())
        project.read(str(path))
        effect_layers(project)[0].set_source_layer(project.addMapLayer(vector(square(200)), False))
        return reddened(ABOVE.picture()).any()

    assert reopened()
    path.write_text(path.read_text().replace("0.9, 0.0", "0.8, 0.0"))
    with pytest.raises(EffectError, match="does not run until you agree"):
        reopened()
    assert "does not run until you agree" in told.pop()
    effect_layers(project)[0].set_parameters(edge_m=5)
    project.write(str(path))
    with pytest.raises(EffectError, match="does not run until you agree"):
        reopened()
    told.clear()
    effects3d.trust_shaders()
    assert reopened()


@pytest.mark.parametrize("preset", ["sweep", "rain"])
def test_the_examples_move(preset):
    add_effect(vector(square(400)), "shader", preset=preset)
    assert differs(ABOVE.picture(1), ABOVE.picture(1.4)).mean() > 0.005
