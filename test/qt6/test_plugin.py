"""What can be checked of the rest of the plugin with PyQt6, but without QGIS."""

import ast
import importlib
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest
import recordings
from PyQt6.QtGui import QVector3D

import effects3d
from effects3d.plugin.environment import sky
from effects3d.plugin.images import rgba
from effects3d.plugin.render.opengl.context import prepare_surface
from effects3d.plugin.views.host_light import own_sun

pytestmark = pytest.mark.quick
PACKAGE = Path(effects3d.__file__).parent
SOURCES = sorted([*PACKAGE.glob("plugin/**/*.py"), *PACKAGE.glob("ui/**/*.py")])
USED_ONLY_ON_QT_5 = {"QtWidgets.QUndoCommand"}


def module_of(path):
    parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
    return importlib.import_module(".".join(parts).removesuffix(".__init__"))


def test_every_module_imports():
    script = PACKAGE / "plugin" / "check" / "startup.py"  # Importing it would end the process.
    assert len([module_of(path) for path in SOURCES if path != script]) > 100


def qt_names(tree):
    """Returns what a module imports from qgis.PyQt, by name."""
    return {
        alias.asname or alias.name: getattr(importlib.import_module(node.module), alias.name)
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("qgis.PyQt")
        for alias in node.names
    }


def test_every_member_of_a_qt_class_that_is_named_exists():
    """This finds the enums that Qt 6 wants scoped, and the static functions that it dropped."""
    named, missing = 0, []
    for path in SOURCES:
        if path.parent.name == "fallback":
            continue  # It has a branch for each version of Qt.
        tree = ast.parse(path.read_text())
        imported = qt_names(tree)
        for node in ast.walk(tree):
            first, *rest = ast.unparse(node).split(".") if isinstance(node, ast.Attribute) else [""]
            if first in imported and all(name.isidentifier() for name in rest):
                named += 1
                found = imported[first]
                for name in rest:
                    found = getattr(found, name, ...)
                if found is ... and ast.unparse(node) not in USED_ONLY_ON_QT_5:
                    missing.append(f"{path.relative_to(PACKAGE)}: {ast.unparse(node)}")
    assert named > 100
    assert not missing


@pytest.mark.parametrize("name", recordings.recorded_names())
def test_the_2d_map_is_drawn_as_on_qt_5(name):
    recording = recordings.load(name)
    prepare_surface()
    drawn = rgba(recordings.map_image(recording), see_through=True)
    assert recording.map_picture.any()
    assert np.abs(drawn.astype(int) - recording.map_picture).max() <= 1


def test_effects_follow_the_sun_of_4_2():
    """The light has the methods of QgsSunLightSettings."""
    settings = SimpleNamespace(lightSources=lambda: [point_light, sun])
    point_light = SimpleNamespace()
    sun = SimpleNamespace(
        sunTime=lambda: None, direction=lambda of: of is settings and QVector3D(0, 0.5, -0.25)
    )
    assert own_sun(settings) == (0, -0.5, 0.25)


@pytest.mark.parametrize(("background", "is_shown"), [(None, True), (object(), False)])
def test_the_sky_gives_way_to_a_background_of_4_2(background, is_shown):
    settings = SimpleNamespace(backgroundSettings=lambda: background)
    with patch.object(sky, "is_stored", return_value=False):
        assert sky.sky_share(None, settings, sun_deg=5) == is_shown
