"""A grid of pictures from which the user picks one."""

from __future__ import annotations

import math
from collections.abc import Iterable

from qgis.PyQt.QtCore import QSize, Qt, pyqtSignal
from qgis.PyQt.QtGui import QIcon, QResizeEvent
from qgis.PyQt.QtWidgets import QFrame, QListView, QListWidget, QListWidgetItem, QSizePolicy

_LEAST_WIDTH_LETTERS = 14
_ASPECT = 16 / 9
_GAP = 6
_TEXT_LINES = 2


class Thumbnails(QListWidget):
    """Shows named pictures in rows that fill its width. It is as high as they need."""

    picked = pyqtSignal(str)

    def __init__(self, entries: Iterable[tuple[str, str, QIcon]]) -> None:
        """Each entry has a name, a title and a picture."""
        super().__init__()
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setAutoFillBackground(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for name, title, icon in entries:
            item = QListWidgetItem(icon, title, self)
            item.setData(Qt.ItemDataRole.UserRole, name)
            item.setToolTip(title)
            item.setTextAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        self.itemClicked.connect(self._pick)
        self.itemActivated.connect(self._pick)

    def mark(self, name: str | None) -> None:
        """Highlights the entry of this name, or none."""
        names = [self.item(row).data(Qt.ItemDataRole.UserRole) for row in range(self.count())]
        self.setCurrentRow(names.index(name) if name in names else -1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        letters = self.fontMetrics()
        # Qt wraps early unless there is room for a scroll bar.
        room = self.width() - self.verticalScrollBar().sizeHint().width()
        columns = max(room // (_LEAST_WIDTH_LETTERS * letters.averageCharWidth()), 1)
        picture = QSize(room // columns - _GAP, round((room // columns - _GAP) / _ASPECT))
        cell = picture + QSize(_GAP, _GAP + _TEXT_LINES * letters.height())
        self.setIconSize(picture)
        self.setGridSize(cell)
        for row in range(self.count()):
            self.item(row).setSizeHint(cell - QSize(2, 2))
        self.setFixedHeight(math.ceil(self.count() / columns) * cell.height())
        super().resizeEvent(event)

    def _pick(self, item: QListWidgetItem) -> None:
        self.picked.emit(item.data(Qt.ItemDataRole.UserRole))
