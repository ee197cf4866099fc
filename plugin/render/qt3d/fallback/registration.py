"""Registers a C++ class with QML, as the template qmlRegisterType() does in a C++ program.

That template fills in a QQmlPrivate::RegisterType (see qqmlprivate.h) and passes it to Qt. The
layout of its version 0 is compiled into programs, so it is fixed within a major version of Qt.
"""

from __future__ import annotations

import ctypes
from collections.abc import Iterable
from ctypes import c_char_p, c_int, c_uint8, c_void_p
from functools import partial
from typing import Any, NamedTuple

from qgis.PyQt import sip
from qgis.PyQt.QtCore import QByteArray, QMetaObject, QMetaType, QObject, pyqtSlot

from .libraries import QtLibrary, UnsuitableQtError

_MODULE = b"Effects3D.Native"
_MAJOR, _MINOR = 2, 15  # The QML files import Qt3D with this version.
_OBJECT_BYTES = 256  # A Qt3D node takes two pointers, and keeps its data elsewhere.
_NO_CASTS = (-1, -1, -1)  # The class is no parser status, value source or value interceptor.
_NO_VERSION = 255
_TYPE_REGISTRATION = 0  # QQmlPrivate::TypeRegistration
_REGISTER = "_ZN11QQmlPrivate11qmlregisterENS_16RegistrationTypeEPv"
_END_CONTEXT = "_ZN11QQmlPrivate30qdeclarativeelement_destructorEP7QObject"
_REGISTER_METATYPE = (
    "_ZN9QMetaType22registerNormalizedType"
    "ERK10QByteArrayPFvPvEPFS3_S3_PKvEi6QFlagsINS_8TypeFlagEEPK11QMetaObject"
)
_MOVABLE_POINTER_TO_QOBJECT = 0x4 | 0x8  # QMetaType::TypeFlags


class NativeClass(NamedTuple):
    """A C++ class whose symbols have been found."""

    cpp_name: str
    qml_name: str
    meta_object: int  # This is the address of its staticMetaObject.
    constructor: Any  # It is None for a class that QML only refers to.


class _Qt5Type(ctypes.Structure):
    _fields_ = (
        ("struct_version", c_int),
        ("pointer_type", c_int),
        ("list_type", c_int),
        ("object_bytes", c_int),
        ("create", c_void_p),
        ("no_creation_reason", c_void_p),
        ("module", c_char_p),
        ("major", c_int),
        ("minor", c_int),
        ("name", c_char_p),
        ("meta_object", c_void_p),
        ("attached_properties", c_void_p * 2),
        ("casts", c_int * 3),
        ("extension", c_void_p * 2),
        ("custom_parser", c_void_p),
        ("revision", c_int),
    )


class _Qt6Type(ctypes.Structure):
    _fields_ = (
        ("struct_version", c_int),
        ("pointer_type", c_void_p),
        ("list_type", c_void_p),
        ("object_bytes", c_int),
        ("create", c_void_p),
        ("user_data", c_void_p),
        ("no_creation_reason", c_void_p * 3),
        ("create_value_type", c_void_p),
        ("module", c_char_p),
        ("minor", c_uint8),
        ("major", c_uint8),
        ("name", c_char_p),
        ("meta_object", c_void_p),
        ("attached_properties", c_void_p * 2),
        ("casts", c_int * 3),
        ("extension", c_void_p * 2),
        ("custom_parser", c_void_p),
        ("revision_minor", c_uint8),
        ("revision_major", c_uint8),
        ("later_fields", c_void_p * 2),
    )


class _Qt5MetaType(ctypes.Structure):
    """The fields of Qt 5's QMetaType, which its inline functions fix (see qmetatype.h)."""

    _fields_ = (
        ("other_functions", c_void_p * 4),
        ("constructor", c_void_p),
        ("destructor", c_void_p),
        ("extension", c_void_p),
        ("size", c_int),
        ("flags", c_int * 2),
        ("type_id", c_int),
    )


class _Qt6MetaType(ctypes.Structure):
    """Qt 6's static description of a type, QMetaTypeInterface (see qmetatype.h)."""

    _fields_ = (
        ("revision_alignment_size_and_flags", c_int * 3),
        ("type_id", c_int),
        ("meta_object_function", c_void_p),
        ("name", c_char_p),
        ("functions", c_void_p * 10),
    )


class _EmptyExtension(QObject):
    """Adds nothing to a class, but makes Qt 5 mark the meta-objects above it as dynamic.

    Without that mark, Qt3D keeps a node's own meta-object, and reads it after the node has gone.
    """


class Registrar(QObject):
    """Registers classes with QML, and constructs their nodes when QML asks.

    It looks up all that it needs when it is made, and changes nothing until register().
    """

    def __init__(self, qml: QtLibrary) -> None:
        super().__init__()
        self._register = qml.function(_REGISTER, c_int, c_int, c_void_p)
        self._end_context = qml.function(_END_CONTEXT, None, c_void_p)

    def register(self, native: NativeClass) -> None:
        record = self._record(native)
        record.module, record.major, record.minor = _MODULE, _MAJOR, _MINOR
        record.name, record.meta_object = native.qml_name.encode(), native.meta_object
        record.object_bytes, record.casts = _OBJECT_BYTES, _NO_CASTS
        if native.constructor is not None:
            create = ctypes.CFUNCTYPE(None, c_void_p)(partial(self._create, native))
            _keep_for_ever(create)
            record.create = ctypes.cast(create, c_void_p)
        if self._register(_TYPE_REGISTRATION, ctypes.byref(record)) < 0:
            raise UnsuitableQtError(f"qmlregister failed for {native.cpp_name}")

    def _create(self, native: NativeClass, address: int) -> None:
        """Constructs a node with no parent, in memory that QML has allocated."""
        native.constructor(address, None)
        sip.wrapinstance(address, QObject).nodeDestroyed.connect(self._stop_bindings)

    @pyqtSlot()
    def _stop_bindings(self) -> None:
        """Does the job of the destructor that the template adds: no binding sees a node die."""
        self._end_context(sip.unwrapinstance(self.sender()))

    def _record(self, native: NativeClass) -> ctypes.Structure:
        """Returns a record with the fields filled in that differ between Qt 5 and Qt 6."""
        raise NotImplementedError


class Qt5Registrar(Registrar):
    """Also declares each class's pointer to Qt, which copies it just as it does a QObject*."""

    def __init__(self, qml: QtLibrary, core: QtLibrary) -> None:
        super().__init__(qml)
        self._empty_string = core.address("_ZN10QArrayData11shared_nullE")
        self._register_metatype = core.function(
            _REGISTER_METATYPE, c_int, c_void_p, c_void_p, c_void_p, c_int, c_int, c_void_p
        )
        type_id = QMetaType.type("QObject*")
        meta_type = QMetaType(type_id)
        fields = _Qt5MetaType.from_address(sip.unwrapinstance(meta_type))
        if (fields.size, fields.type_id) != (ctypes.sizeof(c_void_p), type_id):
            raise UnsuitableQtError("unknown layout of QMetaType")
        self._copying = (fields.destructor, fields.constructor, fields.size)
        # Qt creates an extension only to reach one of its members, and this one has none.
        never_called = ctypes.CFUNCTYPE(c_void_p, c_void_p)(lambda _: None)
        _keep_for_ever(never_called)
        self._extension = (
            ctypes.cast(never_called, c_void_p),
            sip.unwrapinstance(_EmptyExtension.staticMetaObject),
        )

    def _record(self, native: NativeClass) -> ctypes.Structure:
        name = QByteArray(f"{native.cpp_name}*".encode())
        pointer_type = QMetaType.type(f"{native.cpp_name}*") or self._register_metatype(
            sip.unwrapinstance(name),
            *self._copying,
            _MOVABLE_POINTER_TO_QOBJECT,
            native.meta_object,
        )
        return _Qt5Type(
            pointer_type=pointer_type,
            no_creation_reason=self._empty_string,
            extension=self._extension,
            revision=_MINOR,
        )


class Qt6Registrar(Registrar):
    """Takes each class's pointer type from a property that holds one, or else declares it."""

    def __init__(self, qml: QtLibrary, classes: Iterable[NativeClass]) -> None:
        super().__init__(qml)
        self._pointer_types: dict[str, int] = {}
        for native in classes:
            meta_object = sip.wrapinstance(native.meta_object, QMetaObject)
            for each in map(meta_object.property, range(meta_object.propertyCount())):
                self._pointer_types[each.typeName()] = _description_address(each.metaType())
        meta_type = QMetaType.fromName(b"QObject*")
        self._object_pointer = _Qt6MetaType.from_address(_description_address(meta_type))
        if self._object_pointer.type_id != meta_type.id():
            raise UnsuitableQtError("unknown layout of QMetaType")

    def _record(self, native: NativeClass) -> ctypes.Structure:
        return _Qt6Type(
            pointer_type=self._pointer_types.get(f"{native.cpp_name}*") or self._declare(native),
            revision_minor=_MINOR,
            revision_major=_NO_VERSION,
        )

    def _declare(self, native: NativeClass) -> int:
        """Returns a renamed copy of QObject*. Its own id would make QML mistake every QObject."""
        description = _Qt6MetaType.from_buffer_copy(self._object_pointer)
        description.type_id = 0  # Qt assigns one when it first meets the type.
        description.name = f"Effects3D::{native.cpp_name}*".encode()
        _keep_for_ever(description)
        return ctypes.addressof(description)


def _description_address(meta_type: QMetaType) -> int:
    """A QMetaType of Qt 6 holds nothing but the address of the type's description."""
    return ctypes.c_size_t.from_address(sip.unwrapinstance(meta_type)).value


def _keep_for_ever(value: object) -> None:
    """Qt keeps a registered type until the process ends, even if the plugin is unloaded."""
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(value))
