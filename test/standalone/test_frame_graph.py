"""A frame has the targets that its passes use, and no others. Shader inputs are checked."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from effects3d.plugin.effects.water.stages import G_BUFFER, REFLECTIONS, STAGES, SURFACE
from effects3d.plugin.effects.weather.stages import EYE_WEATHER
from effects3d.plugin.messages import EffectError
from effects3d.plugin.render import compositing, graph
from effects3d.plugin.render.light import Light
from effects3d.plugin.render.passes import WHOLE_SCREEN, ZERO_TEXEL, Pass
from effects3d.plugin.render.plan import attachments, map_passes, steps_for
from effects3d.plugin.render.shader_inputs import check_inputs, declared_uniforms

EFFECT_STAGES = [
    *(stage for stage in graph.STANDARD_STAGES if stage not in (graph.BACKDROP, graph.SCREEN)),
    *STAGES,
]
LIGHTS = [
    Light(),
    Light(lights_ground=True, shows_sky=True),
    Light({"darkness": 1.0}, lights_ground=True, has_objects=True),
]


def in_stage(stage):
    return Pass("sky/mean_ground", stage, WHOLE_SCREEN, {}, blooms=stage == graph.ANIMATED_MARKS)


def frame_of(*stages, light=None):
    passes = [in_stage(stage) for stage in stages]
    return [*passes, *compositing.compositing_passes(passes, False, light)]


def textures_of(passes):
    steps = steps_for(each.stage for each in passes)
    return {attachment for step in steps for attachment in attachments(step.target)}


def test_particles_alone_need_one_texture():
    assert textures_of(frame_of(graph.PARTICLES)) == {graph.ANIMATED_COLOR}


def test_an_effects_target_is_made_only_with_its_passes():
    (reflections,) = REFLECTIONS.target.colors
    assert reflections in textures_of(frame_of(G_BUFFER, REFLECTIONS, SURFACE))
    assert reflections not in textures_of(frame_of(G_BUFFER, SURFACE, graph.VOLUMES))


def test_a_moving_frame_at_low_quality_has_one_pass_at_full_size():
    passes = frame_of(graph.VOLUMES, graph.SOFT_PARTICLES, graph.ANIMATED_MARKS, light=LIGHTS[1])
    quickest = [each.stage for each in passes[3:] if graph.MODES[3] in each.stage.modes]
    assert [s.name for s in quickest if s.target.resolution == graph.FULL_SIZE] == ["screen"]


@settings(max_examples=30, deadline=None)
@given(
    st.sets(st.sampled_from(EFFECT_STAGES), min_size=1),
    st.sampled_from(graph.MODES),
    st.sampled_from(LIGHTS),
)
def test_any_frame_clears_each_texture_once_and_ends_on_the_screen(stages, mode, light):
    passes = frame_of(*stages, light=light)
    check_inputs(passes, [*STAGES, *compositing.STAGES, EYE_WEATHER])
    steps = [step for step in steps_for(each.stage for each in passes) if mode in step.modes]
    assert [step for step in steps if step.target == graph.SCREEN_TARGET] == steps[-1:]
    for color in {color for step in steps for color in step.target.colors}:
        first, *later = (step for step in steps if color in step.target.colors)
        assert first.clears_color == first.target.clears_color
        assert not any(step.clears_color for step in later)


def test_the_map_lays_fog_over_marks_though_a_3d_view_draws_it_first():
    stages = (graph.PARTICLES, graph.VOLUMES, graph.GROUND_SHADOWS, graph.STATIC_MARKS, G_BUFFER)
    flat = map_passes([in_stage(stage) for stage in stages])
    assert [each.stage.name for each in flat] == [stage.name for stage in stages[::-1]]


@pytest.fixture
def shader(tmp_path):
    def write(declarations, uses="", **inputs):
        path = tmp_path / f"shader{len(list(tmp_path.iterdir()))}"
        path.with_suffix(".vert").write_text('#include "lib/screen.glsl"\n')
        path.with_suffix(".frag").write_text(f"{declarations}\nvoid main() {{ {uses}; }}")
        return replace(Pass(str(path), graph.PARTICLES, WHOLE_SCREEN, {}), **inputs)

    return write


def test_a_misspelt_uniform_is_an_error_that_offers_the_right_name(shader):
    misspelt = shader("uniform float radius_m;", "radius_m", uniforms={"raduis_m": 5.0})
    with pytest.raises(EffectError, match=r"reads “radius_m”.*Did you mean 'raduis_m'"):
        check_inputs([misspelt], [])
    check_inputs([replace(misspelt, uniforms={"radius_m": 5.0})], [])


def test_an_input_that_no_shader_has_is_an_error(shader):
    with pytest.raises(EffectError, match="is given “ramp”"):
        check_inputs([shader("uniform vec2 clock;", textures={"ramp": ZERO_TEXEL})], [])


def test_a_target_can_be_read_only_if_an_effect_declares_it(shader):
    (color,) = G_BUFFER.target.colors
    reader = shader(f"uniform sampler2D {color.name};", color.name)
    check_inputs([reader], [G_BUFFER])
    with pytest.raises(EffectError, match=color.name):
        check_inputs([reader], [])


def test_a_uniform_is_needed_only_if_a_function_that_reads_it_is_called(shader):
    library = "uniform float gain;\n#define GAIN (2.0 * gain)\nfloat gained() { return GAIN; }"
    check_inputs([shader(library)], [])
    with pytest.raises(EffectError, match="gain"):
        check_inputs([shader(library, "gained()")], [])


def test_an_input_of_the_2d_map_alone_is_checked_too(shader):
    flat = shader("#ifdef MAP_VIEW\nuniform float tint;\n#endif\n", "tint")
    check_inputs([replace(flat, on_map=False)], [])
    with pytest.raises(EffectError, match="tint"):
        check_inputs([flat], [])


@pytest.mark.parametrize(
    ("defines", "wanted"),
    [({}, "d"), ({"A": 1}, "a"), ({"B": 1}, "ab"), ({"A": 1, "C": 1}, "c"), ({"C": 1}, "d")],
)
def test_uniforms_count_only_in_the_branches_that_are_compiled(shader, defines, wanted):
    source = """
        // uniform float commented;
        #if (defined(A) || defined(B)) && !defined(C)
        uniform float a;
        #ifndef A
        uniform float b;
        #endif
        #elif defined A
        uniform float c;
        #else
        uniform float d;
        #endif
    """
    assert "".join(declared_uniforms(shader(source, defines=defines))) == wanted
