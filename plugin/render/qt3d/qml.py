"""Makes Qt3D nodes from QML files, the only route to them from Python."""

from __future__ import annotations

import functools
import hashlib
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from qgis.PyQt import sip
from qgis.PyQt.QtCore import (
    Q_ARG,
    QByteArray,
    QCoreApplication,
    QMetaObject,
    QObject,
    Qt,
    QUrl,
)

from ...arrays import Array
from ...messages import EffectError, tr
from .fallback.libraries import QT_MAJOR, UnsuitableQtError
from .fallback.node_types import CONTEXT_NAME, NativeCalls, provide_types

QML_FOLDER = Path(__file__).parent
_QML_FILES = (".qml", ".js")
_DEBIAN_PACKAGES = {
    5: "qml-module-qt3d, python3-pyqt5.qtquick",
    6: "qml6-module-qt3d-core, qml6-module-qt3d-render, qml6-module-qt3d-logic, "
    "python3-pyqt6.qtqml",
}


def qml_module() -> Any:
    """Returns PyQt's QtQml module, which qgis.PyQt does not offer."""
    try:
        return import_module(f"PyQt{QT_MAJOR}.QtQml")
    except ImportError as error:
        raise _missing(str(error)) from error


@functools.cache
def shared_engine() -> Any:
    """Returns the process's QML engine, which is never deleted.

    Qt3D 6 reads a removed node's type a frame later, and crashes if its engine has gone. The
    application holds the engine, so a reloaded plugin finds it again. An engine never rereads a
    file, so an upgrade that changes the QML gets an engine of its own.
    """
    digest, application = hashlib.sha256(), QCoreApplication.instance()
    for path in sorted(QML_FOLDER.rglob("*")):
        if path.suffix in _QML_FILES:
            digest.update(bytes(path) + path.read_bytes())
    key = f"effects3d-qml-{digest.hexdigest()}"
    if application.property(key) is None:
        engine = _new_engine()
        sip.transferto(engine, None)
        for path in QML_FOLDER.glob("*.qml"):
            _load(engine, path).setObjectName(path.stem)
        application.setProperty(key, engine)
    return application.property(key)


def uses_fallback() -> bool:
    """Says if the plugin's own Qt3D types stand in for Qt3D's QML module."""
    return _native_calls() is not None


def _native_calls() -> NativeCalls | None:
    calls: NativeCalls | None = shared_engine().rootContext().contextProperty(CONTEXT_NAME)
    return calls


def _new_engine() -> Any:
    """Returns an engine that can import Qt3D, from Qt's own module wherever there is one."""
    engine = qml_module().QQmlEngine()
    if _load(engine, QML_FOLDER / "fallback" / "Probe.qml").isReady():
        return engine
    sip.delete(engine)  # It would remember the imports that failed.
    engine = qml_module().QQmlEngine()
    try:
        provide_types(engine)
    except UnsuitableQtError as error:
        sip.delete(engine)
        raise _missing(str(error)) from error
    return engine


def _load(engine: Any, path: Path) -> Any:
    return qml_module().QQmlComponent(engine, QUrl.fromLocalFile(str(path)), engine)


class NodeFactory:
    """Makes nodes from the QML files. It raises EffectError at once if any of them cannot load."""

    def __init__(self) -> None:
        self._qml = qml_module()
        self._engine = shared_engine()
        components = self._engine.findChildren(self._qml.QQmlComponent)
        self._components = {component.objectName(): component for component in components}
        errors = [error for component in components for error in component.errors()]
        if errors:
            raise _missing(errors[0].toString().rsplit("/", 1)[-1])

    def create(self, kind: str, parent: QObject | None = None, **properties: Any) -> QObject:
        """Returns a node made from kind.qml. It joins its parent once it is complete."""
        for value in properties.values():
            if isinstance(value, QObject):
                self.keep_alive(value)
        given = {name: value for name, value in properties.items() if value is not None}
        node = self._components[kind].createWithInitialProperties(given)
        self.keep_alive(node)
        sip.transferto(node, None)
        if parent is not None:
            attach(node, parent)
        return node

    def keep_alive(self, node: QObject) -> None:
        """Stops JavaScript's garbage collector from deleting the node."""
        engine = self._qml.QQmlEngine
        engine.setObjectOwnership(node, engine.ObjectOwnership.CppOwnership)

    def close(self) -> None:
        """Frees what the deleted nodes held in JavaScript, such as a captured picture."""
        self._engine.collectGarbage()


def attach(node: QObject, parent: QObject) -> None:
    """Sets a node's parent. QObject.setParent() would bypass Qt3D's own bookkeeping."""
    node.setProperty("parent", parent)


def call(node: QObject, function: str, *arguments: Any) -> None:
    """Calls a function that the node's QML file defines."""
    wrapped = [Q_ARG("QVariant", argument) for argument in arguments]
    QMetaObject.invokeMethod(node, function, Qt.ConnectionType.DirectConnection, *wrapped)


def fill_buffer(buffer: QObject, data: QByteArray) -> None:
    """Replaces the contents of a Buffer node."""
    calls = _native_calls()
    if calls is None:
        buffer.setProperty("data", data)
    else:
        calls.set_data(buffer, data)


def read_buffer(buffer: QObject) -> bytes:
    """Returns a Buffer node's contents. Qt3D shows them only in the signal after an update."""
    found: list[bytes] = []
    connection = buffer.dataChanged.connect(lambda data: found.append(bytes(data)))
    nothing = Q_ARG(int, 0), Q_ARG(QByteArray, QByteArray())
    QMetaObject.invokeMethod(buffer, "updateData", Qt.ConnectionType.DirectConnection, *nothing)
    QObject.disconnect(connection)
    buffer.setProperty("QT3D_updateData", None)  # Qt3D would send the empty update to the GPU.
    return found[0]


def matrix_of(node: QObject, name: str) -> Array:
    """Returns a property that is a 4 by 4 matrix."""
    return np.reshape(node.property(name).data(), (4, 4)).T


def delete(node: QObject) -> None:
    """Deletes a node at once, as deleteLater() does not run inside a nested event loop."""
    if not sip.isdeleted(node):
        sip.delete(node)


def _missing(detail: str) -> EffectError:
    return EffectError(
        tr(
            "This QGIS lacks the Qt3D QML module ({detail}). On Debian or Ubuntu, install "
            "{packages}, then restart QGIS."
        ).format(detail=detail, packages=_DEBIAN_PACKAGES[QT_MAJOR])
    )
