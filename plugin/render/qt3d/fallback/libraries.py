"""Finds C++ symbols in the Qt libraries that this process has already loaded."""

from __future__ import annotations

import ctypes
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Any

from qgis.PyQt.QtCore import QT_VERSION

QT_MAJOR = QT_VERSION >> 16


class UnsuitableQtError(Exception):
    """This Qt is not one that can be called safely. The text is a short technical detail."""


class QtLibrary:
    """A loaded Qt library, such as "3DRender". It never loads a second copy."""

    def __init__(self, name: str, loaded_paths: Iterable[str]) -> None:
        paths = matching_paths(name, loaded_paths)
        if len(paths) != 1:
            raise UnsuitableQtError(f"Qt{name}: {len(paths)} libraries loaded")
        try:
            self._library = ctypes.PyDLL(paths[0], mode=os.RTLD_NOLOAD)
        except OSError:
            raise UnsuitableQtError(f"Qt{name}: dlopen failed") from None

    def function(self, symbol: str, result: Any, *arguments: Any) -> Any:
        """Returns a function with these ctypes types. A method's first argument is its object."""
        return ctypes.PYFUNCTYPE(result, *arguments)(self.address(symbol))

    def address(self, symbol: str) -> int:
        try:
            return ctypes.addressof(ctypes.c_char.in_dll(self._library, symbol))
        except ValueError:
            raise UnsuitableQtError(f"undefined symbol {symbol}") from None


def loaded_libraries() -> set[str]:
    """Returns the path of every shared library in this process."""
    if sys.platform == "darwin":
        system = ctypes.CDLL(None)
        system._dyld_get_image_name.restype = ctypes.c_char_p
        names = map(system._dyld_get_image_name, range(system._dyld_image_count()))
        return {os.fsdecode(name) for name in names if name}
    if sys.platform == "linux":
        mappings = os.fsdecode(Path("/proc/self/maps").read_bytes())
        return set(re.findall(r" (/.*)", mappings))
    raise UnsuitableQtError(sys.platform)


def matching_paths(name: str, paths: Iterable[str]) -> list[str]:
    """Returns the paths that hold this Qt library as a .so, a .dylib or a macOS framework."""
    plain = f"libQt{QT_MAJOR}{name}"
    file_name = re.compile(rf"{plain}\.so[.\d]*|{plain}[.\d]*\.dylib|Qt{name}")
    return [path for path in paths if file_name.fullmatch(PurePosixPath(path).name)]


def member_symbol(class_name: str, member: str) -> str:
    """Returns the symbol of a static member of "Namespace::Class", as GCC and Clang name it.

    The rules are those of the Itanium C++ ABI, section 5.1.
    """
    return f"_ZN{_encoded(*class_name.split('::'), member)}E"


def method_symbol(class_name: str, method: str, argument_class: str) -> str:
    """Returns the symbol of a method that takes one pointer to another class."""
    return member_symbol(class_name, method) + _pointer(class_name, argument_class)


def constructor_symbol(class_name: str, argument_class: str) -> str:
    """Returns the symbol of a constructor that takes one pointer to another class."""
    return f"_ZN{_encoded(*class_name.split('::'))}C1E{_pointer(class_name, argument_class)}"


def _pointer(class_name: str, argument_class: str) -> str:
    namespace, name = argument_class.split("::")
    if class_name.startswith(f"{namespace}::"):
        return f"PNS_{_encoded(name)}E"  # S_ stands for the namespace that was named first.
    return f"PN{_encoded(namespace, name)}E"


def _encoded(*names: str) -> str:
    return "".join(f"{len(name)}{name}" for name in names)
