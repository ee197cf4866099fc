"""Reads what a layout's pages say."""

from qgis.core import QgsLayoutFrame, QgsLayoutItemLabel


def _contents(layout):
    """Yields each label's text and each table's rows, in the order of reading."""
    for item in sorted(layout.items(), key=lambda each: (round(each.y()), each.x())):
        if isinstance(item, QgsLayoutItemLabel):
            yield [[item.currentText()]]
        elif isinstance(item, QgsLayoutFrame):
            rows = item.multiFrame().tableContents()
            yield [[cell.content() for cell in row if cell.content()] for row in rows]


def text_of(layout):
    return "\n".join(" ".join(row) for rows in _contents(layout) for row in rows)


def rows_of(layout):
    """Returns the rest of each table row by its first text. Several rows may start alike."""
    found = {}
    for first, *rest in (row for rows in _contents(layout) for row in rows if len(row) > 1):
        found.setdefault(first, []).append(rest)
    return found
