"""Makes Qt3D nodes from QML files, the only route to them from Python."""

from __future__ import annotations

import functools
import hashlib
from importlib import import_module
from pathlib import Path
from typing import Any

from qgis.PyQt import sip
from qgis.PyQt.QtCore import (
    Q_ARG,
    QT_VERSION,
    QByteArray,
    QCoreApplication,
    QMetaObject,
    QObject,
    Qt,
    QUrl,
)

from ...messages import EffectError, tr

QML_FOLDER = Path(__file__).parent


def qml_module() -> Any:
    """Returns PyQt's QtQml module, which qgis.PyQt does not offer."""
    try:
        return import_module(f"PyQt{QT_VERSION >> 16}.QtQml")
    except ImportError as error:
        raise _missing(str(error)) from error


@functools.cache
def shared_engine() -> Any:
    """Returns the process's QML engine, which is never deleted.

    Qt3D 6 reads a removed node's type a frame later, and crashes if its engine has gone. The
    application holds the engine, so a reloaded plugin finds it again. An engine never rereads a
    file, so an upgrade that changes the QML gets an engine of its own.
    """
    qml, application = qml_module(), QCoreApplication.instance()
    paths = sorted(QML_FOLDER.glob("*.qml"))
    digest = hashlib.sha256(b"".join(bytes(path) + path.read_bytes() for path in paths))
    key = f"effects3d-qml-{digest.hexdigest()}"
    if application.property(key) is None:
        engine = qml.QQmlEngine()
        sip.transferto(engine, None)
        for path in paths:
            component = qml.QQmlComponent(engine, QUrl.fromLocalFile(str(path)), engine)
            component.setObjectName(path.stem)
        application.setProperty(key, engine)
    return application.property(key)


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
        """A node from kind.qml. It joins the scene, if given a parent, once it is complete."""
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
        engine = self._qml.QQmlEngine
        engine.setObjectOwnership(node, engine.ObjectOwnership.CppOwnership)

    def close(self) -> None:
        """Frees what the deleted nodes held in JavaScript, such as a captured picture."""
        self._engine.collectGarbage()


def attach(node: QObject, parent: QObject) -> None:
    # QObject.setParent would bypass Qt3D's own bookkeeping.
    node.setProperty("parent", parent)


def call(node: QObject, function: str, *arguments: Any) -> None:
    wrapped = [Q_ARG("QVariant", argument) for argument in arguments]
    QMetaObject.invokeMethod(node, function, Qt.ConnectionType.DirectConnection, *wrapped)


def fill_buffer(buffer: QObject, data: QByteArray) -> None:
    """Replaces the contents of a Buffer node."""
    buffer.setProperty("data", data)


def delete(node: QObject) -> None:
    """Deletes at once, as deleteLater() does not run inside a nested event loop."""
    if not sip.isdeleted(node):
        sip.delete(node)


def _missing(detail: str) -> EffectError:
    return EffectError(
        tr(
            "This QGIS lacks the Qt3D QML module ({detail}). On Debian or Ubuntu, install "
            "qml-module-qt3d and python3-pyqt5.qtquick, then restart QGIS."
        ).format(detail=detail)
    )
