"""Shows the manual from the plugin's own folder, with no network."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from qgis.PyQt.QtCore import QSignalBlocker, Qt, QUrl
from qgis.PyQt.QtGui import QImage, QTextBlock, QTextCursor, QTextDocument, QTextLength, QTextTable
from qgis.PyQt.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QTextBrowser,
    QWidget,
)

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

    def show_page(self, name: str, anchor: str) -> None:
        text = (MANUAL / name).read_text(encoding="utf-8")
        self._picture_pixels = _PICTURE_PIXELS // (2 if "| ![" in text else 1)
        self.document().clear()  # with the pictures that it has loaded
        self.setMarkdown(re.sub(r"!\[\]", "![ ]", re.sub(r"<!--.*-->", "", text)))
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                self._rule(table)
        for block in _blocks(self.document()):
            self._space(block)
        headings = (each for each in _blocks(self.document()) if each.blockFormat().headingLevel())
        found = next((each for each in headings if _slug(each.text()) == anchor), None)
        layout = self.document().documentLayout()
        layout.documentSize()  # lays out the whole page, so that it can scroll that far
        self.verticalScrollBar().setValue(
            round(layout.blockBoundingRect(found).top()) if found else 0
        )

    def _rule(self, table: QTextTable) -> None:
        looks = table.format()
        looks.setBorderCollapse(True)
        looks.setBorder(1)
        looks.setBorderBrush(self.palette().mid())
        looks.setCellPadding(5)
        looks.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        table.setFormat(looks)

    def _space(self, block: QTextBlock) -> None:
        looks = block.blockFormat()
        if looks.headingLevel():
            looks.setTopMargin(18)
            looks.setBottomMargin(8)
            QTextCursor(block).setBlockFormat(looks)

    def loadResource(self, kind: int, address: QUrl) -> Any:
        picture = QImage(str(MANUAL / address.path()))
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


class Manual(QDialog):
    """Its contents are the pages that the README lists."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("effects3dManual")
        self.setWindowTitle(tr("Effects 3D Manual"))
        self.resize(1040, 760)
        self._contents, self._page = QListWidget(), _Page()
        listed = _CONTENTS.findall(
            (ROOT / "README.md").read_text(encoding="utf-8").partition("| Page |")[2]
        )
        self._names = [name for _, name in listed]
        for title, _ in listed:
            QListWidgetItem(title, self._contents)
        self._contents.setFixedWidth(self._contents.sizeHintForColumn(0) + 24)
        self._contents.currentRowChanged.connect(
            lambda row: self._page.show_page(self._names[row], "")
        )
        self._page.anchorClicked.connect(self.open_address)
        layout = QHBoxLayout(self)
        layout.addWidget(self._contents)
        layout.addWidget(self._page)

    def open_address(self, address: QUrl) -> None:
        name = address.path() or self._names[max(self._contents.currentRow(), 0)]
        self.show()
        self.raise_()
        if name in self._names:
            with QSignalBlocker(self._contents):
                self._contents.setCurrentRow(self._names.index(name))
            self._page.show_page(name, address.fragment())
