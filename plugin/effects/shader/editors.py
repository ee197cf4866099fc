"""The panel's editors for the shader effect's code and uniforms."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from qgis.gui import QgsCodeEditorJavascript
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QSignalBlocker, Qt, QTimer
from qgis.PyQt.QtWidgets import QGridLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from ...core.parameters import Parameter
from ...messages import EffectError, tr
from ...render.opengl.context import prepare_surface
from ...widgets.editors import OwnEditor, editor_for
from .program import controls, first_error
from .trust import is_trusted, trust

_TYPING_PAUSE_MS = 500


class CodeEditor(OwnEditor):
    """An editor for GLSL that shows the first error, and asks before foreign code runs."""

    def __init__(self) -> None:
        super().__init__()
        self.text = QgsCodeEditorJavascript()  # Of QGIS's lexers, this one is nearest to GLSL.
        self.text.setLineNumbersVisible(True)
        self.text.setMinimumHeight(22 * self.fontMetrics().height())
        self.error, self.consent = QLabel(), QPushButton(tr("Run This Code"))
        self.error.setTextFormat(Qt.TextFormat.PlainText)
        self.error.setWordWrap(True)
        self.error.setStyleSheet("color: #c0261c")
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.setInterval(_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._typed)
        self.text.textChanged.connect(self._pause.start)
        self.consent.clicked.connect(self._agree)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.consent, self.text, self.error):
            layout.addWidget(widget)

    def parameter_value(self) -> str:
        return str(self.text.text())

    def show_value(self, value: Any) -> None:
        self.text.setText(value)
        self._pause.stop()
        self._show_state()

    def _typed(self) -> None:
        trust(self.parameter_value())
        self._show_state()
        self.edited.emit()

    def _agree(self) -> None:
        trust(self.parameter_value())
        self._show_state()
        self.reload_needed.emit()

    def _show_state(self) -> None:
        """Shows the first error. Untrusted code is read-only, as one keystroke would run it."""
        trusted, error = is_trusted(self.parameter_value()), None
        self.text.setReadOnly(not trusted)
        self.consent.setVisible(not trusted)
        if trusted:
            prepare_surface()
            with suppress(EffectError):  # The layer reports that there is no OpenGL.
                error = first_error(self.parameter_value())
        self.text.clearWarnings()
        self.error.setText(tr("Line {0}: {1}").format(*error) if error else "")
        if error:
            self.text.addWarning(error[0] - 1, error[1])


class ValuesEditor(OwnEditor):
    """A form with a control for each uniform that the code declares."""

    def __init__(self) -> None:
        super().__init__()
        self._rows = QWidget()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._rows)
        self._values: dict[str, Any] = {}
        self._editors: dict[Parameter, Any] = {}

    def follow_values(self, values: Mapping[str, Any]) -> None:
        code = str(values["code"])
        parameters = [control.parameter for control in controls(code)]
        if parameters != list(self._editors):
            self._replace_rows(parameters)
        self.show_value(self._values)

    def _replace_rows(self, parameters: list[Parameter]) -> None:
        """Makes a new form. A QFormLayout whose rows have been removed can crash."""
        sip.delete(self._rows)
        self._rows = QWidget()
        grid = QGridLayout(self._rows)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        self._editors = {parameter: editor_for(parameter) for parameter in parameters}
        for row, (parameter, editor) in enumerate(self._editors.items()):
            editor.edited.connect(partial(self._change, parameter))
            label = QLabel(parameter.label)
            label.setTextFormat(Qt.TextFormat.PlainText)
            grid.addWidget(label, row, 0)
            grid.addWidget(editor, row, 1)
        self.layout().addWidget(self._rows)

    def parameter_value(self) -> dict[str, Any]:
        return self._values

    def show_value(self, value: Any) -> None:
        self._values = dict(value)
        for parameter, editor in self._editors.items():
            with QSignalBlocker(editor), suppress(ValueError):
                editor.show_value(parameter.checked(value.get(parameter.name, parameter.default)))

    def _change(self, parameter: Parameter) -> None:
        with suppress(ValueError):
            self._values[parameter.name] = parameter.checked(
                self._editors[parameter].parameter_value()
            )
            self.edited.emit()
