"""Follows an export from page to page, as QGIS reports no progress and cannot cancel one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Callable

from qgis.core import QgsLayout, QgsLayoutItem
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QRectF
from qgis.PyQt.QtWidgets import QGraphicsRectItem

from ....messages import Canceled


class _Mark(QGraphicsRectItem):
    """An invisible spot on a page, which tells when it is painted."""

    def __init__(self, page: QgsLayoutItem, share: float, tell: Callable[[float], None]) -> None:
        super().__init__(QRectF(10, 10, 1, 1), page)
        self._share, self._tell = share, tell

    def paint(self, *_: Any) -> None:
        self._tell(self._share)


@contextmanager
def following_pages(layout: QgsLayout, progress: Callable[[float], None]) -> Iterator[None]:
    """Reports each page that is painted. If `progress` raises Canceled, the rest stay blank."""
    canceled: list[Canceled] = []

    def tell(share: float) -> None:
        try:
            if not canceled:
                progress(share)
        except Canceled as error:
            canceled.append(error)
            for item in layout.items():
                if isinstance(item, QgsLayoutItem):
                    item.setExcludeFromExports(True)

    pages = layout.pageCollection().pages()
    marks = [_Mark(page, index / len(pages), tell) for index, page in enumerate(pages)]
    try:
        yield
    finally:
        for mark in marks:
            sip.delete(mark)
    if canceled:
        raise canceled[0]
