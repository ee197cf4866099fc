"""Imports run one way, and the general code knows no particular effect."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from effects3d.plugin.effects import EFFECTS

ROOT = Path(__file__).parents[2]
# Each package or single module may import only those before it.
ORDER = (
    *("arrays", "paths", "lazy", "messages", "connections", "threads", "cache"),
    *("physics", "render", "images", "sources", "geo", "coverage", "core", "widgets"),
    *("environment", "layers", "views", "export", "effects", "processing"),
    *("api", "demo", "check", "extend", "ui", "__init__"),
)
GENERAL = ("core", "layers", "render", "views", "widgets", "ui")


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def package_of(module):
    return module.removeprefix("plugin.").partition(".")[0]


FILES = [*ROOT.glob("*.py"), *ROOT.glob("plugin/**/*.py"), *ROOT.glob("ui/**/*.py")]
PATHS = {module_name(path): path for path in FILES if module_name(path) != "plugin"}
TREES = {module: ast.parse(path.read_text(encoding="utf-8")) for module, path in PATHS.items()}


def imports_of(module):
    """Yields the plugin's modules that one imports anywhere in its file, or names in lazy()."""
    folder = PATHS[module].relative_to(ROOT).parts
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = ".".join([*folder[: -node.level], *filter(None, [node.module])])
            for alias in node.names:
                yield f"{base}.{alias.name}" if f"{base}.{alias.name}" in PATHS else base
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "lazy":
            variable, submodule = node.args[0].values  # as in f"{__name__}.passes"
            bases = {"__name__": module, "__package__": ".".join(folder[:-1])}
            yield bases[variable.value.id] + submodule.value


IMPORTS = {module: set(imports_of(module)) for module in PATHS}


def test_packages_import_only_those_before_them():
    upward = [
        f"{module} imports {other}"
        for module, others in IMPORTS.items()
        for other in others
        if ORDER.index(package_of(other)) > ORDER.index(package_of(module))
    ]
    assert not upward


def test_no_files_import_each_other_however_indirectly():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(PATHS)


def test_no_absolute_import_gets_round_these_tests():
    for module, tree in TREES.items():
        assert not re.search(r"^\s*(from|import) effects3d\b", ast.unparse(tree), re.M), module


PARAMETERS = {parameter.name for effect in EFFECTS.values() for parameter in effect.parameters}


def names_in(tree):
    """Returns the identifiers and the strings of a file. Docstrings and tr() texts are prose."""
    prose = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    identifiers, strings = set(), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr":
            prose.update(node.args)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in prose:
            strings.add(node.value)
        for field in ("id", "attr", "arg", "name", "module"):
            if isinstance(getattr(node, field, None), str):
                identifiers.add(getattr(node, field))
    return identifiers, strings


def words_in(name):
    return {word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)}


def mentions_in(tree):
    """Returns the names of effects and parameters that a file's code mentions.

    An effect's name counts as a whole string, or as a word in any identifier or string. A
    parameter's name counts as a whole string. It counts as an identifier only if it has several
    words, because `color`, `file` and `values` are ordinary names for variables.
    """
    identifiers, strings = names_in(tree)
    words = {word for name in identifiers | strings for word in words_in(name)}
    found = (words - OTHER_MEANINGS | strings) & EFFECTS.keys() | strings & PARAMETERS
    return found | {name for name in identifiers & PARAMETERS if "_" in name}


# These effects' names are also plain terms: a view's camera, a Qt model, a GLSL shader, the
# standard stages for particles and the paths in geo/tracks.py. They are allowed as words, but never
# as a whole string.
OTHER_MEANINGS = {"camera", "model", "shader", "particles", "track"}
# Each exception is a name that means something else in those files.
EXCEPTIONS = {
    "object_field": ("core.effect", "layers"),  # The core gives this parameter to every effect.
    "reach_m": ("core.effect", "layers", "views.subjects"),  # This is the hook Effect.reach_m.
    # These two are fields of Framing.
    **dict.fromkeys(("radius_m", "height_m"), ("core.effect", "views.subjects")),
    # These are fields of Poses.
    **dict.fromkeys(("pitch_deg", "roll_deg", "speed_m_s"), ("layers.moving_reader",)),
    "heading_deg": ("layers.moving_reader", "views.following", "export.following"),
    "wind": ("ui.plugin",),  # The menu opens the panel of the project's wind.
    "particles": ("render.graph", "views.debugging"),  # A standard stage has this name.
    "style": ("layers.storage",),  # This is the element that holds all of a layer's settings.
    "spacing_m": ("core.survey",),  # This is the distance between a source's features.
    "width_m": ("views.ground_follower",),  # This is the width of what a view shows.
    "code": ("render.qt3d",),  # This is a property of a Qt3D node.
    "shader": ("render.qt3d",),  # So is this.
    "color": ("render.qt3d", "views.setup"),  # Qt3D and QGIS's XML use this word.
}


@pytest.mark.parametrize("package", GENERAL)
def test_general_code_names_no_effect_and_no_parameter(package):
    mentions = [
        f"{module}: {name}"
        for module, tree in TREES.items()
        if package_of(module) == package
        for name in sorted(mentions_in(tree))
        if not module.removeprefix("plugin.").startswith(EXCEPTIONS.get(name, ()))
    ]
    assert not mentions, "\n".join(mentions)


def test_the_interface_imports_no_effect():
    """The other general packages come before the effects in ORDER."""
    imported = {
        other for module in PATHS if package_of(module) == "ui" for other in IMPORTS[module]
    }
    assert "effects" not in map(package_of, imported)


@pytest.mark.parametrize(
    "code", ['name == "camera"', 'parts["time"]', "mast_m = 1", "class RadarTools: pass"]
)
def test_a_mention_is_noticed(code):
    assert mentions_in(ast.parse(code))
