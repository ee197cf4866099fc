"""Fills the pages of a print layout from top to bottom. All text that it is given stays text."""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Union

from qgis.core import (
    QgsFillSymbol,
    QgsLayoutFrame,
    QgsLayoutItem,
    QgsLayoutItemLabel,
    QgsLayoutItemManualTable,
    QgsLayoutItemPage,
    QgsLayoutItemPicture,
    QgsLayoutItemShape,
    QgsLayoutSize,
    QgsPrintLayout,
    QgsProject,
    QgsTableCell,
)
from qgis.PyQt.QtCore import QRectF, Qt
from qgis.PyQt.QtGui import QColor

from . import text as faces
from .text import Face, literal

A4_MM, LETTER_MM = (210.0, 297.0), (215.9, 279.4)
GAP_MM = 4.0
_MARGIN_MM, _FOOT_MM = 16.0, 19.0
_ROW_MM, _CELL_MARGIN_MM, _RULE_MM = 3.4, 1.0, 0.15
_TABLE_ROW_MM = _ROW_MM + 2 * _CELL_MARGIN_MM + _RULE_MM
_LEGEND_ROW_MM = 4.4
_FEWEST_ROWS = 3  # A table does not start where fewer rows than this would fit.
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
Rows = Sequence[Sequence[Union[str, QColor]]]


class Column(NamedTuple):
    """A table's column. Columns with no width share what the others leave."""

    heading: str
    width_mm: float = 0.0
    is_number: bool = False


class Pages:
    """A layout that is being filled. `y` is where the next thing goes on the last page, in mm."""

    def __init__(self, project: QgsProject, title: str, size_mm: tuple[float, float]) -> None:
        self.layout = QgsPrintLayout(project)
        self.layout.undoStack().blockCommands(True)
        self.left, self.width = _MARGIN_MM, size_mm[0] - 2 * _MARGIN_MM
        self.y, self._top = _MARGIN_MM, 0.0
        self._title, self._size_mm = title, size_mm

    @property
    def number(self) -> int:
        """The number of the last page, from 1."""
        return int(self.layout.pageCollection().pageCount())

    @property
    def room_mm(self) -> float:
        return self._size_mm[1] - _FOOT_MM - self.y

    def new_page(self, heading: str = "") -> None:
        page = QgsLayoutItemPage(self.layout)
        page.setPageSize(QgsLayoutSize(*self._size_mm))
        self.layout.pageCollection().addPage(page)
        self._top, self.y = page.pos().y(), _MARGIN_MM
        foot = QRectF(self.left, self._size_mm[1] - 13, self.width, 5)
        self.label(
            faces.NOTE.cut(self._title, self.width - 30), faces.NOTE, foot.adjusted(0, 0, -25, 0)
        )
        numbers = self.label("", faces.NOTE, foot.adjusted(self.width - 25, 0, 0, 0), _RIGHT)
        numbers.setText("[% @layout_page %] / [% @layout_numpages %]")
        if heading:
            self.paragraph(heading, faces.HEADING, most_lines=2)
            self.y += GAP_MM / 2

    def need(self, height_mm: float) -> None:
        """Starts a new page unless this much room is left."""
        if self.room_mm < height_mm:
            self.new_page()

    def take(self, height_mm: float) -> QRectF:
        """Returns the next strip of the page, and moves on past it."""
        self.need(height_mm)
        strip = QRectF(self.left, self.y, self.width, height_mm)
        self.y += height_mm + GAP_MM
        return strip

    def place(self, item: QgsLayoutItem, box: QRectF) -> Any:
        """Adds an item to the last page, and returns it."""
        item.attemptSetSceneRect(box.translated(0, self._top))
        self.layout.addLayoutItem(item)
        return item

    def label(self, text: str, face: Face, box: QRectF, side: Any = _LEFT) -> QgsLayoutItemLabel:
        label = QgsLayoutItemLabel(self.layout)
        label.setTextFormat(face.format())
        label.setHAlign(side)
        label.setText(literal(text))
        return self.place(label, box)

    def paragraph(self, text: str, face: Face = faces.BODY, most_lines: int = 30) -> None:
        lines = face.wrapped(text, self.width)
        if len(lines) > most_lines:
            lines[most_lines - 1 :] = [face.cut(" ".join(lines[most_lines - 1 :]), self.width)]
        self.label(" ".join(lines), face, self.take(len(lines) * face.line_mm + 0.5))
        self.y -= GAP_MM / 2

    def subheading(self, text: str) -> None:
        self.y += GAP_MM / 2
        self.need((_FEWEST_ROWS + 3) * _TABLE_ROW_MM)
        self.paragraph(text, faces.SUBHEADING)
        self.y -= GAP_MM / 4

    def warnings(self, texts: Sequence[str], heading: str) -> None:
        if texts:
            self.subheading(heading)
        for text in texts:
            self.paragraph(text, faces.CELL, most_lines=4)

    def caption(self, text: str) -> None:
        self.y -= GAP_MM * 0.7
        self.paragraph(text, faces.NOTE)

    def figures(self, figures: Sequence[tuple[str, str]]) -> None:
        """Adds a row of large numbers, each with what it means."""
        strip = self.take(18)
        width = self.width / len(figures)
        for index, (number, meaning) in enumerate(figures):
            left = strip.left() + index * width
            self.label(number, faces.FIGURE, QRectF(left, strip.top(), width, 9))
            self.label(meaning, faces.NOTE, QRectF(left, strip.top() + 9, width - 3, 9))

    def rectangle(self, color: str, box: QRectF) -> None:
        shape = QgsLayoutItemShape(self.layout)
        shape.setSymbol(QgsFillSymbol.createSimple({"color": color, "outline_style": "no"}))
        self.place(shape, box)

    def share_bar(self, shares: Sequence[tuple[str, float]]) -> None:
        """Adds a bar that is divided among colours by their amounts."""
        strip, total = self.take(3.5), sum(amount for _, amount in shares)
        for color, amount in shares:
            if amount > 0:
                strip.setWidth(self.width * amount / total)
                self.rectangle(color, strip)
                strip.moveLeft(strip.right())
        self.y -= GAP_MM / 2

    def picture(self, path: Path, box: QRectF) -> QgsLayoutItemPicture:
        picture = QgsLayoutItemPicture(self.layout)
        picture.setPictureAnchor(QgsLayoutItem.ReferencePoint.UpperMiddle)
        self.place(picture, box).setPicturePath(str(path))
        return picture

    def table_mm(self, rows: int) -> float:
        """Returns the height of a table with this many rows under its headings."""
        return (rows + 1) * _TABLE_ROW_MM + 1

    def table(self, columns: Sequence[Column], rows: Rows) -> None:
        """Adds a table, which goes on over as many pages as it needs. A colour fills its cell."""
        while rows:
            self.need(self.table_mm(min(len(rows), _FEWEST_ROWS)))
            count = min(int((self.room_mm - self.table_mm(0)) / _TABLE_ROW_MM), len(rows))
            self.table_in(columns, rows[:count], self.take(self.table_mm(count)))
            rows = rows[count:]

    def legend(self, entries: Sequence[tuple[QColor, str]], box: QRectF) -> float:
        """Puts colours and their labels at the foot of a box. Returns the height that they take."""
        rows = math.ceil(len(entries) / 2)
        for index, (color, text) in enumerate(entries):
            left = box.left() + index // rows * box.width() / 2
            top = box.bottom() - (rows - index % rows) * _LEGEND_ROW_MM
            self.rectangle(color.name(), QRectF(left, top + 0.6, 4, 2.8))
            room = QRectF(left + 5.5, top, box.width() / 2 - 6, _LEGEND_ROW_MM)
            self.label(faces.NOTE.cut(text, room.width()), faces.NOTE, room)
        return rows * _LEGEND_ROW_MM + GAP_MM / 2

    def table_in(self, columns: Sequence[Column], rows: Rows, box: QRectF, page: int = 0) -> None:
        """Puts a table into a box, on the page with this number or else on the last one."""
        table = QgsLayoutItemManualTable.create(self.layout)
        self.layout.addMultiFrame(table)
        spare_mm = box.width() - sum(column.width_mm for column in columns)
        spare_mm /= max(sum(not column.width_mm for column in columns), 1)
        widths = [(column.width_mm or spare_mm) - 2 * _CELL_MARGIN_MM for column in columns]
        table.setCellMargin(_CELL_MARGIN_MM)
        table.setGridStrokeWidth(_RULE_MM)
        table.setGridColor(QColor(faces.RULE))
        table.setVerticalGrid(False)
        table.setContentTextFormat(faces.CELL.format())
        cells = [list(map(_cell, row, columns, widths)) for row in rows]
        if any(column.heading for column in columns):  # QGIS's own headings ignore the alignment.
            cells.insert(0, list(map(_heading, columns, widths)))
        table.setColumnWidths(widths)
        table.setRowHeights([_ROW_MM] * len(cells))
        table.setTableContents(cells)
        frame = QgsLayoutFrame(self.layout, table)
        top = self.layout.pageCollection().page((page or self.number) - 1).pos().y()
        frame.attemptSetSceneRect(box.translated(0, top))
        table.addFrame(frame)


def _heading(column: Column, width_mm: float) -> QgsTableCell:
    cell = _cell(faces.COLUMN_HEAD.cut(column.heading, width_mm), column, 2 * width_mm)
    cell.setTextFormat(faces.COLUMN_HEAD.format())
    return cell


def _cell(content: str | QColor, column: Column, width_mm: float) -> QgsTableCell:
    cell = QgsTableCell("" if isinstance(content, QColor) else faces.CELL.cut(content, width_mm))
    if isinstance(content, QColor):
        cell.setBackgroundColor(content)
    cell.setHorizontalAlignment(_RIGHT if column.is_number else _LEFT)
    return cell
