"""Shows the manual from the plugin's own folder, with no network."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from qgis.PyQt.QtCore import QSignalBlocker, Qt, QUrl
from qgis.PyQt.QtGui import QImage, QTextBlock, QTextCursor, QTextDocument, QTextLength, QTextTable
from qgis.PyQt.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QListWidget,
    QTextBrowser,
    QWidget,
)

from ..plugin.core.registry import EFFECTS
from ..plugin.images import converted
from ..plugin.messages import tr
from ..plugin.paths import MANUAL, ROOT

_CONTENTS = re.compile(r"\[([^]]+)\]\(docs/(\w+\.md)\)")
_PICTURE_PIXELS = 720


class _Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setOpenLinks(False)
        self.document().setDocumentMargin(16)
        self._picture_pixels = _PICTURE_PIXELS
        self._folder = MANUAL  # The page's pictures are found from here.

    def show_page(self, path: Path, anchor: str) -> None:
        text, self._folder = path.read_text(encoding="utf-8"), path.parent
        self._picture_pixels = _PICTURE_PIXELS // (2 if "| ![" in text else 1)
        self.document().clear()  # This also drops the pictures that it has loaded.
        self.setMarkdown(re.sub(r"!\[\]", "![ ]", re.sub(r"<!--.*-->", "", text)))
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                self._add_borders(table)
        for block in _blocks(self.document()):
            self._space_heading(block)
        headings = (each for each in _blocks(self.document()) if each.blockFormat().headingLevel())
        found = next((each for each in headings if _slug(each.text()) == anchor), None)
        layout = self.document().documentLayout()
        layout.documentSize()  # This lays out the whole page, so that it can scroll that far.
        self.verticalScrollBar().setValue(
            round(layout.blockBoundingRect(found).top()) if found else 0
        )

    def _add_borders(self, table: QTextTable) -> None:
        text_format = table.format()
        text_format.setBorderCollapse(True)
        text_format.setBorder(1)
        text_format.setBorderBrush(self.palette().mid())
        text_format.setCellPadding(5)
        text_format.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        table.setFormat(text_format)

    def _space_heading(self, block: QTextBlock) -> None:
        text_format = block.blockFormat()
        if text_format.headingLevel():
            text_format.setTopMargin(18)
            text_format.setBottomMargin(8)
            QTextCursor(block).setBlockFormat(text_format)

    def loadResource(self, kind: int, address: QUrl) -> Any:
        picture = QImage(str(self._folder / address.path()))
        if picture.isNull():
            return None
        size = picture.size().scaled(
            self._picture_pixels, 10_000, Qt.AspectRatioMode.KeepAspectRatio
        )
        return converted(picture, QImage.Format.Format_RGB32, size)


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def _slug(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class _Entry(NamedTuple):
    title: str
    address: str
    path: Path


def _entries() -> list[_Entry]:
    """Returns the pages that the README lists, and then the effects' own."""
    table = (ROOT / "README.md").read_text(encoding="utf-8").partition("| Page |")[2]
    entries = [_Entry(title, name, MANUAL / name) for title, name in _CONTENTS.findall(table)]
    for effect in EFFECTS.values():
        if isinstance(effect.manual_page, Path):
            entries.append(_Entry(effect.title, effect.manual_address, effect.manual_page))
    return entries


class Manual(QDialog):
    """The manual's window, with a list of its pages."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("effects3dManual")
        self.setWindowTitle(tr("Effects 3D Manual"))
        self.resize(1040, 760)
        self._contents, self._page = QListWidget(), _Page()
        self._entries: list[_Entry] = []
        self._contents.currentRowChanged.connect(
            lambda row: self._page.show_page(self._entries[row].path, "")
        )
        self._page.anchorClicked.connect(self.open_address)
        layout = QHBoxLayout(self)
        layout.addWidget(self._contents)
        layout.addWidget(self._page)

    def open_address(self, address: QUrl) -> None:
        """Shows a page. An address that is only a fragment leads within the current page."""
        self._list_entries()
        addresses = [entry.address for entry in self._entries]
        name = address.path() or addresses[max(self._contents.currentRow(), 0)]
        self.show()
        self.raise_()
        if name in addresses:
            row = addresses.index(name)
            with QSignalBlocker(self._contents):
                self._contents.setCurrentRow(row)
            self._page.show_page(self._entries[row].path, address.fragment())

    def _list_entries(self) -> None:
        entries = _entries()
        if entries != self._entries:
            self._entries = entries
            with QSignalBlocker(self._contents):
                self._contents.clear()
                self._contents.addItems([entry.title for entry in entries])
            self._contents.setFixedWidth(self._contents.sizeHintForColumn(0) + 24)
