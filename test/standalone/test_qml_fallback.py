"""Live effects without Qt3D's QML module. `./dev test --no-qml` hides that module."""

import os
import re

import pytest

from effects3d.plugin.render.qt3d import qml
from effects3d.plugin.render.qt3d.fallback import libraries, node_types

pytestmark = pytest.mark.no_qml
IS_HIDDEN = "no_qml" in os.environ.get("QML2_IMPORT_PATH", "")


def test_the_fallback_is_used_only_where_the_module_is_missing():
    factory = qml.NodeFactory()
    qml.delete(factory.create("Overlay"))
    module = [path for path in libraries.loaded_libraries() if re.search("3DQuick|qml/Qt3D", path)]
    assert qml.uses_fallback() == IS_HIDDEN
    assert bool(module) != IS_HIDDEN


@pytest.mark.skipif(not IS_HIDDEN, reason="needs --no-qml")
def test_a_node_of_the_wrong_class_never_reaches_cpp():
    factory, calls = qml.NodeFactory(), qml._native_calls()
    overlay, uniform = factory.create("Overlay"), factory.create("Uniform")
    with pytest.raises(TypeError, match="has no list of"):
        calls.add(overlay, uniform)
    with pytest.raises(TypeError, match="is not a buffer"):
        qml.fill_buffer(uniform, None)
    qml.delete(uniform)
    qml.delete(overlay)


@pytest.mark.parametrize(
    ("major", "path"),
    [
        (5, "/usr/lib/x86_64-linux-gnu/libQt53DCore.so.5.15.8"),
        (6, "/opt/my apps/lib/libQt63DCore.so.6"),
        (6, "/Applications/QGIS.app/Contents/Frameworks/libQt63DCore.6.8.3.dylib"),
        (5, "/Applications/QGIS.app/Contents/Frameworks/Qt3DCore.framework/Versions/5/Qt3DCore"),
    ],
)
def test_a_library_is_told_from_those_with_similar_names(monkeypatch, major, path):
    monkeypatch.setattr(libraries, "QT_MAJOR", major)
    others = [
        "/usr/lib/python3/dist-packages/PyQt6/Qt3DCore.abi3.so",
        f"/usr/lib/libQt{major}Core.so.{major}",
        f"/usr/lib/libQt{major}3DCoreExtras.so.{major}",
        f"/usr/lib/libQt{11 - major}3DCore.so.{11 - major}",
    ]
    assert libraries.matching_paths("3DCore", [*others, path]) == [path]


def test_two_copies_of_a_library_are_refused():
    name = f"libQt{libraries.QT_MAJOR}3DCore.so"
    with pytest.raises(libraries.UnsuitableQtError, match="2 libraries"):
        libraries.QtLibrary("3DCore", [f"/first/{name}", f"/second/{name}"])


@pytest.mark.parametrize("version", ["5.12.8", "6.5.3", "7.0.0"])
def test_other_versions_of_qt_are_refused(monkeypatch, version):
    monkeypatch.setattr(node_types, "qVersion", lambda: version)
    with pytest.raises(libraries.UnsuitableQtError, match=version):
        node_types.provide_types(None)
