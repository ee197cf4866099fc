"""Keeps a form's lists of fields and bands with their layers, and shows what was found in them."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from qgis.core import QgsMapLayer, QgsProject
from qgis.PyQt.QtCore import QSignalBlocker, Qt
from qgis.PyQt.QtWidgets import QLabel

from ..plugin.core.parameters import Band, Field, Finder, Findings, Number, Parameter
from ..plugin.layers.style import Style
from ..plugin.messages import EffectError, tr
from ..plugin.widgets.editors import FieldEditor

_NOTHING = Findings([], {})


class FieldLists:
    """Fills the panel's lists of fields and bands, and the notes under them."""

    def __init__(self) -> None:
        self._rows: dict[Parameter, tuple[Any, QLabel]] = {}
        self._shown: list[Any] = []

    def add(self, parameter: Parameter, editor: Any) -> QLabel | None:
        """Returns the note to put under a parameter's editor, or None if it needs none."""
        if not isinstance(parameter, (Field, Band)) and not getattr(parameter, "finder", None):
            return None
        note = QLabel()
        note.setObjectName(f"{parameter.name}_note")
        note.setTextFormat(Qt.TextFormat.PlainText)
        note.setWordWrap(True)
        self._rows[parameter] = editor, note
        return note

    def show(self, style: Style, source: QgsMapLayer | None) -> None:
        """Updates the lists and the notes for this style and source."""
        values = style.all_values()
        # Plain numbers bear on no list, so dragging a slider reads no table.
        inputs = [source and source.id()] + [
            style.value(each)
            for each in style.effect.parameters
            if isinstance(each, Band) or not isinstance(each, Number)
        ]
        if inputs == self._shown:
            return
        self._shown = inputs
        for link, layer_id in style.links().items():
            values[link.name] = QgsProject.instance().mapLayer(layer_id)
        values["source"] = source
        finders = {getattr(parameter, "finder", None) for parameter in self._rows}
        found = {finder: _findings(finder, values) for finder in finders}
        for parameter in self._rows:
            self._show_row(parameter, values, found[getattr(parameter, "finder", None)])

    def _show_row(self, parameter: Parameter, values: dict[str, Any], found: Findings) -> None:
        (editor, note), value = self._rows[parameter], values[parameter.name]
        if isinstance(parameter, (Field, Band)):
            layer = values[parameter.of or "source"]
            if layer is None and isinstance(parameter, Band):
                layer = values["source"]
            with QSignalBlocker(editor), suppress(ValueError):
                editor.follow(layer, found.fields)
                editor.show_value(parameter.checked(value))
        text = ""
        if value == parameter.default and found.taken.get(parameter.name):
            text = tr("Using {found}").format(found=found.taken[parameter.name])
        elif value and isinstance(editor, FieldEditor) and not editor.currentField():
            text = tr("There is no field “{field}”.").format(field=value)
        note.setText(text)
        note.setVisible(bool(text))


def _findings(finder: Finder | None, values: dict[str, Any]) -> Findings:
    try:
        return _NOTHING if finder is None else finder(values)
    except EffectError:  # It is reported when the layer is drawn.
        return _NOTHING
