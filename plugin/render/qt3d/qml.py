"""Makes Qt3D nodes from QML files, the only route to them from Python."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from typing import Any

from qgis.PyQt import sip
from qgis.PyQt.QtCore import Q_ARG, QT_VERSION, QMetaObject, QObject, Qt, QUrl

from ...messages import EffectError, tr

QML_FOLDER = Path(__file__).parent


def qml_module() -> Any:
    """qgis.PyQt has no QtQml."""
    try:
        return import_module(f"PyQt{QT_VERSION >> 16}.QtQml")
    except ImportError as error:
        raise _missing(str(error)) from error


class NodeFactory:
    """Owns the QML engine, so it must outlive the nodes that it makes."""

    def __init__(self) -> None:
        self._qml = qml_module()
        self._engine = self._qml.QQmlEngine()
        # All are loaded now, so that a missing module shows before the scene is touched.
        self._components = {
            path.stem: self._qml.QQmlComponent(self._engine, QUrl.fromLocalFile(str(path)))
            for path in QML_FOLDER.glob("*.qml")
        }
        errors = [error for component in self._components.values() for error in component.errors()]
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
        for component in self._components.values():
            sip.delete(component)
        sip.delete(self._engine)


def attach(node: QObject, parent: QObject) -> None:
    # QObject.setParent would bypass Qt3D's own bookkeeping.
    node.setProperty("parent", parent)


def call(node: QObject, function: str, *arguments: Any) -> None:
    wrapped = [Q_ARG("QVariant", argument) for argument in arguments]
    QMetaObject.invokeMethod(node, function, Qt.ConnectionType.DirectConnection, *wrapped)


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
