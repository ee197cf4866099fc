"""Every shader variant must be valid GLSL 3.30, and stay within what OpenGL 3.3 promises."""

import re
import subprocess
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pytest
from qgis.core import QgsGeometry, QgsProject
from shader_scenes import shader_layers

from effects3d.plugin.core.context import BuildContext
from effects3d.plugin.effects.shader.program import custom_pass
from effects3d.plugin.geo.terrain import project_terrain
from effects3d.plugin.messages import EffectError
from effects3d.plugin.paths import SHADERS
from effects3d.plugin.render import glsl, graph
from effects3d.plugin.render.compositing import compositing_passes
from effects3d.plugin.render.glsl_parser import function_bodies, names_reached
from effects3d.plugin.render.light import Light
from effects3d.plugin.render.opengl.context import current_context, prepare_surface, pyopengl
from effects3d.plugin.render.opengl.map_picture import draw_map
from effects3d.plugin.render.passes import WHOLE_SCREEN, Pass, Texture
from effects3d.plugin.render.plan import map_passes
from effects3d.plugin.views.debugging import DEBUG_VIEWS
from effects3d.plugin.views.highlight import highlight_passes
from support import UTM, X, Y, built, crs, square

# These are the least values of gl_MaxVaryingComponents and its kin that GLSL 3.30 allows.
MOST_VARYING_COMPONENTS = 60  # gl_Position brings it to the 64 of a vertex shader's outputs
MOST_SAMPLERS = 16
MOST_UNIFORM_COMPONENTS = 1024
MOST_DRAW_BUFFERS = 8

# The examples are users' code, which is trusted by its exact text.
FILES = sorted(path for path in SHADERS.glob("*/*") if path.is_file())
_DECLARATION = re.compile(
    r"^\s*(?:layout\s*\(location = (\d+)\)\s*)?"
    r"(flat |noperspective )?(in|out|uniform) (\w+) (.+?);",
    re.MULTILINE,
)


class Variable(NamedTuple):
    type: str
    count: int
    interpolation: str
    location: int

    @property
    def components(self):
        size = int(self.type[-1]) if self.type[-1].isdigit() and "sampler" not in self.type else 1
        return self.count * (4 * size if self.type.startswith("mat") else size)


class Program(NamedTuple):
    render_pass: Pass
    vertex: str  # the preprocessed source
    fragment: str

    def __str__(self):
        switches = [name for name, value in self.render_pass.defines.items() if value in (1, "1")]
        return f"{self.render_pass.shader} with {switches}"


def variables(source, storage):
    found = {}
    for location, interpolation, own_storage, kind, names in _DECLARATION.findall(source):
        if own_storage == storage:
            for name, count in re.findall(r"(\w+)\s*(?:\[(\d+)\])?", names.partition("=")[0]):
                found[name] = Variable(kind, int(count or 1), interpolation, int(location or 0))
    return found


def with_define(render_pass, name):
    return replace(render_pass, defines={**render_pass.defines, name: 1})


def layer_passes(folder):
    """Yields the passes of each layer, and of the highlight and the debug views."""
    QgsProject.instance().setCrs(crs(UTM))
    for layer in shader_layers(folder):
        drawing = built(layer)
        assert drawing.passes, drawing.error
        yield drawing.passes
    project = QgsProject.instance()
    context = BuildContext(crs(UTM), project_terrain(project, crs(UTM)), project.transformContext())
    yield highlight_passes([QgsGeometry.fromWkt(square(9))], 1.0, context)
    QgsProject.instance().clear()
    screen = Pass("sky/mean_ground", graph.STATIC_MARKS, WHOLE_SCREEN, {}, on_map=False)
    yield [screen, replace(custom_pass("vec3 effect(Scene s) { return s.color; }"), on_map=False)]
    for name in DEBUG_VIEWS.keys() - {""}:
        yield [with_define(replace(screen, shader="debug/debug"), name.upper())]


def lit_variants():
    """Yields the composite's passes for each kind of light, with few stages and with all."""
    blank = Pass("sky/mean_ground", graph.PARTICLES, WHOLE_SCREEN, {})
    pictured = [each for each in graph.STANDARD_STAGES if each.target.is_picture]
    night = Light({"darkness": 1.0}, lights_ground=True, shows_sky=True, has_objects=True)
    for light in (Light(lights_ground=True), Light(shows_sky=True), night):
        for stages in ([], [graph.SOFT_PARTICLES], [graph.SOFT_PARTICLES, blank.stage], pictured):
            yield from compositing_passes([replace(blank, stage=s) for s in stages], False, light)


def all_variants(folder):
    """Yields each pass as the 3D views, with either axis up, and the 2D map compile it."""
    for passes in layer_passes(folder):
        in_3d = [each for each in passes if each.in_3d]
        for stretched in (False, True):
            for each in (*in_3d, *compositing_passes(in_3d, stretched)):
                yield from (each, with_define(each, "Y_UP"))
        for each in map_passes(passes):
            yield each
            if each.code:
                yield with_define(each, "TESTS_LOOPS")
    yield from lit_variants()
    yield Pass("composite/encode", graph.SCREEN, WHOLE_SCREEN, {})


def glslang(*arguments):
    done = subprocess.run(["glslangValidator", *arguments], capture_output=True, text=True)
    complaints = [line for line in done.stdout.splitlines() if re.match("ERROR|WARNING", line)]
    assert (done.returncode, complaints) == (0, []), (done.stdout + done.stderr)[-4000:]
    return done.stdout


class Variants(NamedTuple):
    programs: list
    paths: list  # of the distinct sources
    branches: list  # the place in shaders/ of each `#pragma branch_N` in those sources


def copy_with_marked_branches(folder):
    """Copies the shaders with a pragma that starts each file and each branch of an #if."""
    branches = []
    for path in FILES:
        marked = []
        for number, line in enumerate(["", *path.read_text().splitlines()]):
            marked.append(line)
            if number == 0 or re.match("#(if|elif|else)", line):
                marked.append(f"#pragma branch_{len(branches)}")
                branches.append(f"{path.relative_to(SHADERS)}:{number}")
        (folder / path.parent.name).mkdir(parents=True, exist_ok=True)
        (folder / path.relative_to(SHADERS)).write_text("\n".join(marked) + "\n")
    return branches


@pytest.fixture(scope="module")
def variants(tmp_path_factory):
    folder = tmp_path_factory.mktemp("glsl")
    passes = {(each.shader, repr(each.defines), each.code): each for each in all_variants(folder)}
    branches = copy_with_marked_branches(folder / "shaders")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(glsl, "SHADERS", folder / "shaders")
        sources = [glsl.program_source(p.shader, p.defines, p.code) for p in passes.values()]
    paths = []
    for number, (each, pair) in enumerate(zip(passes.values(), sources)):
        for suffix, source in zip(("vert", "frag"), pair):
            paths.append(folder / f"{each.shader.replace('/', '_')}_{number}.{suffix}")
            paths[-1].write_text(source)
    _, *texts = glslang("-E", *paths).split("#version")
    assert len(texts) == len(paths)
    programs = list(map(Program, passes.values(), texts[::2], texts[1::2]))
    return Variants(programs, paths, branches)


def test_lines_are_short_and_ascii():
    # Some drivers reject other characters even in a comment.
    qml_files = list((SHADERS.parent / "plugin").rglob("*.qml"))
    assert FILES
    assert qml_files
    for path in (*FILES, *qml_files):
        lines = path.read_text(encoding="utf-8").splitlines()
        assert [line for line in lines if len(line) > 100 or not line.isascii()] == [], path


def test_the_variants_use_every_file_and_every_branch(variants):
    """If this fails, add a layer that needs the new file or define to shader_scenes.py."""
    text = "".join(each.vertex + each.fragment for each in variants.programs)
    used = set(map(int, re.findall(r"#pragma branch_(\d+)", text)))
    unused = [place for number, place in enumerate(variants.branches) if number not in used]
    assert not unused, ", ".join(unused)


def test_every_variant_is_valid_glsl_330(variants):
    glslang(*variants.paths)


def test_the_vertex_stage_gives_what_the_fragment_stage_takes(variants):
    for program in variants.programs:
        given, taken = variables(program.vertex, "out"), variables(program.fragment, "in")
        assert taken.items() <= given.items(), str(program)


def test_varyings_fit(variants):
    excess = {}
    for program in variants.programs:
        outputs = variables(program.vertex, "out").values()
        components = sum(each.components for each in outputs)
        if components > MOST_VARYING_COMPONENTS:
            excess[program.render_pass.shader] = max(
                components, excess.get(program.render_pass.shader, 0)
            )
    assert not excess, str(excess)


def test_samplers_uniforms_and_draw_buffers_fit(variants):
    for program in variants.programs:
        for source in (program.vertex, program.fragment):
            uniforms = variables(source, "uniform").values()
            assert sum(u.count for u in uniforms if "sampler" in u.type) <= MOST_SAMPLERS
            # A driver may pad each uniform to four components.
            components = sum(max(each.components, 4 * each.count) for each in uniforms)
            assert components <= MOST_UNIFORM_COMPONENTS, str(program)
        locations = [each.location for each in variables(program.fragment, "out").values()]
        assert len(set(locations)) == len(locations) > 0, str(program)
        assert max(locations) < MOST_DRAW_BUFFERS, str(program)
        assert len(program.render_pass.stage.target.colors) <= MOST_DRAW_BUFFERS


def test_a_fragment_shader_reads_no_column_that_it_has_not_received(variants):
    checked = set()
    for program in variants.programs:
        if "shareColumns" in program.fragment:
            column = r"(featureTexels\[\d+\]\.\w+)"
            received = set(re.findall(column + " = ", program.fragment))
            bodies = function_bodies(program.fragment)
            code = "".join(bodies[name] for name in names_reached(program.fragment, {}))
            assert set(re.findall(r"featureTexels\[\d+\]\.\w+", code)) <= received, str(program)
            checked.add(program.render_pass.shader)
    assert checked == {"radar/marks", "radar/sweep", "radar/volume", "model/model"}


def test_no_derivative_is_taken_inside_a_branch(variants):
    for fragment in {each.fragment for each in variants.programs}:
        bodies = function_bodies(fragment)
        # It branches on constants alone, so all pixels go the same way.
        bodies["wrappedTexel"] = "dFdx(uv);"
        takers = {"dFdx", "dFdy", "fwidth", "texture"}
        for name, body in bodies.items():  # A function comes after those that it calls.
            calls = list(re.finditer(rf"\b({'|'.join(takers)})\(", body))
            if calls:
                takers.add(name)
            for call in calls:
                before = body[: call.start()]
                statement = re.split("[;{}]", before)[-1]
                assert before.count("{") == before.count("}"), name
                assert not re.search(r"\b(if|else|for|while)\b|\?|&&|\|\|", statement), name
                assert not re.search(r"\b(discard|return\b[^;]*);", before), name


def test_a_texture_too_large_for_the_device_is_refused():
    prepare_surface()
    with current_context():
        limit = int(pyopengl().glGetIntegerv(pyopengl().GL_MAX_TEXTURE_SIZE))

    def draw(texture_width):
        textures = {"animatedTexture": Texture(np.zeros((1, texture_width, 4), np.uint8))}
        render_pass = Pass("composite/encode", graph.STATIC_MARKS, WHOLE_SCREEN, textures)
        return draw_map([render_pass], (X, Y), (4, 4), 1.0, 0)

    assert draw(limit).width() == 4
    with pytest.raises(EffectError, match=f"{limit + 1:,} .* {limit:,}"):
        draw(limit + 1)
