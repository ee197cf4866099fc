import configparser
import json
import shutil
import string
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from documentation import translations
from qgis.core import QgsProject, QgsProperty
from qgis.PyQt.QtCore import QTranslator
from release.package import ZIP

import effects3d
from effects3d.plugin.layers.storage import effect_layers
from support import built

PROJECTS = Path(__file__).parents[1] / "projects"


def test_the_zip_keeps_the_repositorys_rules():
    assert ZIP.stat().st_size < 25e6
    with zipfile.ZipFile(ZIP) as archive:
        names, metadata = archive.namelist(), configparser.ConfigParser()
        metadata.read_string(archive.read("effects3d/metadata.txt").decode())
    assert all(name.startswith("effects3d/") and "/." not in name for name in names)
    assert not {Path(name).suffix for name in names} & {".pyc", ".so", ".dll", ".exe", ".sh"}
    general = metadata["general"]
    assert {f"effects3d/{n}" for n in ("LICENSE", "__init__.py", general["icon"])} <= set(names)
    assert all(general[key] for key in ("name", "description", "about", "version", "author"))
    assert general["qgisMaximumVersion"] == "4.2.99"
    assert "supportsQt6" not in general


def fields_in(text):
    return sorted((name, spec) for _, name, spec, _ in string.Formatter().parse(text) if name)


@pytest.mark.parametrize("language", ["de", "zh_CN"])
def test_every_text_is_translated_and_keeps_its_fields(language):
    translator = QTranslator()
    assert translator.load(f"{effects3d.__path__[0]}/i18n/effects3d_{language}.qm")
    written = translations.translated(translations.FOLDER / f"effects3d_{language}.ts")
    for text in translations.source_texts():
        assert written.get(text), f"translate {text!r}, and run ./dev docs"
        assert translator.translate("effects3d", text.encode()) == written[text]
        assert fields_in(written[text]) == fields_in(text)


@pytest.mark.parametrize("release", sorted(path.name for path in PROJECTS.iterdir()))
def test_a_project_saved_by_a_release_opens_whole(release, tmp_path):
    """Never change these projects. Add one when the format changes."""
    folder = shutil.copytree(PROJECTS / release, tmp_path / release)
    effects3d.register()
    project = QgsProject.instance()
    assert project.read(str(folder / "every_effect.qgz"))
    layers = {layer.name(): layer for layer in effect_layers(project)}
    saved = json.loads((folder / "settings.json").read_text(encoding="utf-8"))
    assert layers.keys() == saved["layers"].keys()
    assert project.customVariables() == saved["variables"]
    effects3d.trust_shaders()
    for name, was in saved["layers"].items():
        layer = layers[name]
        values = {
            key: {"expression": value.asExpression()} if isinstance(value, QgsProperty) else value
            for key, value in layer.parameters().items()
            if key in was["parameters"]
        }
        assert json.loads(json.dumps(values)) == was["parameters"]
        assert (layer.source_layer().name(), layer.opacity()) == (was["source"], was["opacity"])
        assert layer.units() == was["units"]
        assert built(layer).passes


def test_the_start_of_qgis_imports_no_code_that_draws():
    program = "import sys, effects3d.ui.plugin; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "effects3d.plugin.processing.radar_coverage" in loaded
    late = ("render.qt3d", "render.opengl", "render.glsl", "plugin.coverage.", ".passes")
    late += ("layers.reader", "pyproj", "qgis._3d")
    assert not [name for name in loaded if any(part in name for part in late)]
