"""One QML engine serves the whole process, and keeps nothing of the nodes that are gone."""

import importlib.util
import shutil
from pathlib import Path

import pytest
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject
from qgis.PyQt.QtGui import QImage

from effects3d.plugin.render.qt3d import qml

pytestmark = pytest.mark.no_qml


def reloaded_module():
    """Returns a fresh copy of the module, as reloading the plugin would."""
    module = importlib.util.module_from_spec(qml.__spec__)
    qml.__spec__.loader.exec_module(module)
    return module


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20


def test_the_engine_outlives_factories_and_reloads():
    qml.NodeFactory().close()
    assert not sip.isdeleted(qml.shared_engine())
    assert reloaded_module().shared_engine() is qml.shared_engine()


def test_an_upgrade_uses_its_own_qml_files(tmp_path):
    folder = Path(shutil.copytree(qml.QML_FOLDER, tmp_path / "qt3d"))
    for version in (1, 2):
        (folder / "Probe.qml").write_text(
            f"import QtQml 2.15\nQtObject {{ property int version: {version} }}"
        )
        module = reloaded_module()
        module.QML_FOLDER = folder
        node = module.NodeFactory().create("Probe")
        assert node.property("version") == version
        qml.delete(node)


def test_closed_factories_leave_no_objects_or_pictures_behind():
    def open_and_close():
        factory, picture = qml.NodeFactory(), QImage(1024, 1024, QImage.Format.Format_RGB32)
        picture.fill(1)
        nodes = [factory.create("Overlay"), factory.create("Capture", image=picture)]
        for node in nodes:
            qml.delete(node)
        factory.close()

    open_and_close()
    children, before_mb = len(qml.shared_engine().findChildren(QObject)), resident_mb()
    for _ in range(100):
        open_and_close()
    assert len(qml.shared_engine().findChildren(QObject)) == children
    assert resident_mb() - before_mb < 20  # The pictures take 400 MB.
