import numpy as np
import pytest
from qgis.core import QgsProject

import effects3d
from effects3d import add_effect, set_wind
from effects3d.plugin.effects.shader import trust
from effects3d.plugin.effects.shader.program import controls
from effects3d.plugin.layers.storage import effect_layers
from support import (
    Camera,
    X,
    Y,
    built,
    differs,
    linear,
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
    assert "values: gain: 7 is not between 0 and 2" in told.pop()


def test_an_error_names_its_line_and_the_last_good_code_runs_on(told):
    shader = add_effect(vector(square(200)), "shader", code=returning("vec3(1.0, 0.0, 0.0)"))
    good = ABOVE.picture()
    shader.set_parameters(code=returning("scene.colr", "/* two\nlines */ uniform float a;"))
    assert (ABOVE.picture() == good).all()
    assert "error in line 4: " in told[0]
    assert "colr" in told.pop()


def test_code_can_include_no_file_and_loop_for_no_longer_than_a_moment(told):
    endless = (
        "float spin() { float n = 0.0; for (;;) { do { n += 1.0; } while (n > 0.0); } return n; }"
    )
    shader = add_effect(
        vector(square(20)), "shader", code=returning("vec3(spin() / 2048.0)", endless)
    )
    assert linear(ABOVE.picture()[200, 200, 0]) == pytest.approx(0.5, abs=0.01)
    shader.set_parameters(code=returning("vec3(1.0)", '#include "lib/fade.glsl"'))
    built(shader)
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
    assert not reopened()
    assert "does not run until you agree" in told.pop()
    effect_layers(project)[0].set_parameters(edge_m=5)
    project.write(str(path))
    assert not reopened()
    told.clear()
    effects3d.trust_shaders()
    assert reopened()


@pytest.mark.parametrize("preset", ["sweep", "rain"])
def test_the_examples_move(preset):
    add_effect(vector(square(400)), "shader", preset=preset)
    assert differs(ABOVE.picture(1), ABOVE.picture(1.4)).mean() > 0.005
