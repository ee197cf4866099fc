"""Stores the files that a style names through QGIS's path resolver, so that they survive a move.

A parameter whose value went through a resolver has a `path` attribute. These functions work on
XML, because a layer's other named styles exist only as XML.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

from qgis.core import QgsPathResolver
from qgis.PyQt.QtXml import QDomElement, QDomNode

from ..core.parameters import FilePath
from .style import STYLE_TAG, Style


def store_paths(
    node: QDomNode, resolver: QgsPathResolver, folder: str = "", keeps_values: bool = False
) -> None:
    """Rewrites the paths of every style under the node.

    A relative path starts from `folder`, and with no folder it stays as it is. With keeps_values,
    the original path is stored too, for a file that may be moved without its models and pictures.
    """
    for entry, value in _file_entries(node):
        path = Path(folder, value)
        stored = resolver.writePath(path.as_posix()) if path.is_absolute() else value
        if stored != value:
            entry.setAttribute("path", stored)
            if not keeps_values:
                entry.setAttribute("value", json.dumps(stored))


def with_resolved_paths(node: QDomNode, resolver: QgsPathResolver) -> QDomNode:
    """Returns a copy of the node in which store_paths() is undone."""
    node = node.cloneNode()
    for entry, value in _file_entries(node):
        if entry.hasAttribute("path"):
            path = resolver.readPath(entry.attribute("path"))
            is_found = Path(path).is_absolute() and Path(path).exists()
            if is_found or value == entry.attribute("path"):
                entry.setAttribute("value", json.dumps(path))
            entry.removeAttribute("path")
    return node


def _file_entries(node: QDomNode) -> Iterator[tuple[QDomElement, str]]:
    """Yields each <parameter> that names a file, with its value."""
    elements = node.toElement().elementsByTagName(STYLE_TAG)
    for element in [elements.at(index).toElement() for index in range(elements.count())]:
        style = Style.from_xml(element)
        files = {p.name: style.value(p) for p in style.parameters if isinstance(p, FilePath)}
        entry = element.firstChildElement("parameter")
        while not entry.isNull():
            value = files.get(entry.attribute("name"))
            if value and isinstance(value, str):
                yield entry, value
            entry = entry.nextSiblingElement("parameter")
