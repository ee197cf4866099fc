"""Lists the Qt3D classes that the QML files use, and offers them to a QML engine.

Qt3D's own QML module adds lists, such as an entity's components, to some classes. Here a small
file under imports/ adds each list, and NativeCalls passes its changes on to C++. So Python runs
when a node is made or a list changes, and not in every frame.
"""

from __future__ import annotations

import ctypes
from ctypes import c_void_p
from pathlib import Path
from typing import Any, NamedTuple

from qgis.PyQt import sip
from qgis.PyQt.QtCore import QByteArray, QObject, pyqtSlot, qVersion

from .libraries import (
    QT_MAJOR,
    QtLibrary,
    UnsuitableQtError,
    constructor_symbol,
    loaded_libraries,
    member_symbol,
    method_symbol,
)
from .registration import NativeClass, Qt5Registrar, Qt6Registrar

IMPORTS = Path(__file__).parent / "imports"
CONTEXT_NAME = "nativeCalls"  # QML knows the NativeCalls object by this name.

_OLDEST_MINOR = {5: 15, 6: 8}  # The keys are the major versions of Qt whose layouts are known.
_CREATED = (
    *("Entity", "FrameAction", "Geometry", "Attribute", "Buffer", "GeometryRenderer"),
    *("Material", "Effect", "Technique", "RenderPass", "ShaderProgram", "Parameter", "Layer"),
    *("FrameGraphNode", "SubtreeEnabler", "CameraSelector", "TechniqueFilter", "LayerFilter"),
    *("RenderTargetSelector", "RenderTarget", "RenderTargetOutput", "ClearBuffers", "NoDraw"),
    *("RenderStateSet", "ScissorTest", "DepthTest", "NoDepthMask", "PointSize", "CullFace"),
    *("BlendEquation", "BlendEquationArguments", "Texture2D", "TextureLoader"),
    *("DirectionalLight", "RenderPassFilter", "FilterKey"),
)
# QML reads the properties or enums of these, and never makes one. The values are its names.
_REFERRED_TO = {
    "AbstractTexture": "Texture",
    "TextureWrapMode": "WrapMode",
    "GraphicsApiFilter": "GraphicsApiFilter",
    "RenderCapabilities": "RenderCapabilities",
    "RenderCaptureReply": "RenderCaptureReply",
}
_IN_CORE = {"Node", "Entity", "Component"}
_IN_CORE_FROM_QT6 = {"Geometry", "Attribute", "Buffer"}


class _List(NamedTuple):
    owner: str
    item: str
    noun: str  # The owner's methods are add<noun>() and remove<noun>().


_LISTS = (
    _List("Entity", "Component", "Component"),
    _List("Geometry", "Attribute", "Attribute"),
    _List("Material", "Parameter", "Parameter"),
    _List("Effect", "Technique", "Technique"),
    _List("Technique", "RenderPass", "RenderPass"),
    _List("RenderPass", "RenderState", "RenderState"),
    _List("RenderPass", "FilterKey", "FilterKey"),
    _List("RenderPassFilter", "FilterKey", "Match"),
    _List("RenderStateSet", "RenderState", "RenderState"),
    _List("RenderTarget", "RenderTargetOutput", "Output"),
    _List("TechniqueFilter", "Parameter", "Parameter"),
    _List("LayerFilter", "Layer", "Layer"),
)


class _Qt3D:
    """Qt3D's loaded libraries. Classes are named as in QML: "Entity" is Qt3DCore::QEntity."""

    def __init__(self, loaded_paths: set[str]) -> None:
        self._libraries = {
            f"Qt{name}": QtLibrary(name, loaded_paths) for name in ("3DCore", "3DRender", "3DLogic")
        }

    def native_class(self, name: str) -> NativeClass:
        library, class_name = self._libraries[_namespace(name)], cpp_name(name)
        meta_object = library.address(member_symbol(class_name, "staticMetaObject"))
        if name in _REFERRED_TO:
            return NativeClass(class_name, _REFERRED_TO[name], meta_object, None)
        constructor = self.method(name, constructor_symbol(class_name, cpp_name("Node")))
        has_wrapper = any(IMPORTS.glob(f"Qt3D/*/{name}.qml"))
        return NativeClass(
            class_name, f"Q{name}" if has_wrapper else name, meta_object, constructor
        )

    def method(self, class_name: str, symbol: str) -> Any:
        """Returns a method that takes one pointer or reference, and returns nothing."""
        return self._libraries[_namespace(class_name)].function(symbol, None, c_void_p, c_void_p)


class NativeCalls(QObject):
    """Calls the methods of Qt3D's nodes that are neither slots nor properties."""

    def __init__(self, qt3d: _Qt3D) -> None:
        super().__init__()
        self._list_methods = {
            (each, verb): qt3d.method(
                each.owner,
                method_symbol(cpp_name(each.owner), verb + each.noun, cpp_name(each.item)),
            )
            for each in _LISTS
            for verb in ("add", "remove")
        }
        set_data = member_symbol(cpp_name("Buffer"), "setData") + "RK10QByteArray"
        self._set_data = qt3d.method("Buffer", set_data)

    @pyqtSlot(QObject, QObject)
    def add(self, owner: QObject, item: QObject) -> None:
        self._change_list("add", owner, item)

    @pyqtSlot(QObject, QObject)
    def remove(self, owner: QObject, item: QObject) -> None:
        self._change_list("remove", owner, item)

    def set_data(self, buffer: QObject, data: QByteArray) -> None:
        if not buffer.inherits(cpp_name("Buffer")):
            raise TypeError(f"{buffer.metaObject().className()} is not a buffer")
        self._set_data(sip.unwrapinstance(buffer), sip.unwrapinstance(data))

    def _change_list(self, verb: str, owner: QObject, item: QObject) -> None:
        """Checks both classes, as C++ would crash on a pointer to another."""
        for each in _LISTS:
            if owner.inherits(cpp_name(each.owner)) and item.inherits(cpp_name(each.item)):
                self._list_methods[each, verb](sip.unwrapinstance(owner), sip.unwrapinstance(item))
                return
        names = [node.metaObject().className() for node in (owner, item)]
        raise TypeError(f"{names[0]} has no list of {names[1]}")


def provide_types(engine: Any) -> None:
    """Lets a new QML engine import Qt3D.

    It checks Qt's version and finds every symbol first. If anything is off, it raises
    UnsuitableQtError before it has registered a type.
    """
    _check_version()
    paths = loaded_libraries()
    qt3d, qml = _Qt3D(paths), QtLibrary("Qml", paths)
    classes = [qt3d.native_class(name) for name in (*_CREATED, *_REFERRED_TO)]
    calls = NativeCalls(qt3d)
    registrar = (
        Qt5Registrar(qml, QtLibrary("Core", paths)) if QT_MAJOR == 5 else Qt6Registrar(qml, classes)
    )
    for native in classes:
        registrar.register(native)
    calls.setParent(engine)
    engine.rootContext().setContextProperty(CONTEXT_NAME, calls)
    engine.addImportPath(str(IMPORTS))


def _check_version() -> None:
    major, minor = map(int, qVersion().split(".")[:2])
    if major not in _OLDEST_MINOR or minor < _OLDEST_MINOR[major]:
        raise UnsuitableQtError(f"Qt {qVersion()}")
    if ctypes.sizeof(c_void_p) != ctypes.sizeof(ctypes.c_uint64):
        raise UnsuitableQtError("32-bit")


def _namespace(name: str) -> str:
    if name in _IN_CORE or (name in _IN_CORE_FROM_QT6 and QT_MAJOR >= 6):
        return "Qt3DCore"
    return "Qt3DLogic" if name == "FrameAction" else "Qt3DRender"


def cpp_name(name: str) -> str:
    """Returns the C++ name of the class that QML knows by this name."""
    return f"{_namespace(name)}::Q{name}"
