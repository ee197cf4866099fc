"""The dock that sets the quality, and shows what each 3D view draws and how fast."""

from __future__ import annotations

from collections.abc import Sequence

from qgis.gui import QgsDockWidget
from qgis.PyQt.QtCore import QSignalBlocker, Qt, QTimer
from qgis.PyQt.QtGui import QHideEvent, QShowEvent
from qgis.PyQt.QtWidgets import (
    QComboBox,
    QFormLayout,
    QLabel,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from ..plugin.messages import tr
from ..plugin.views.debugging import DEBUG_VIEWS
from ..plugin.views.diagnostics import DiagnosticRow, ViewInspector
from ..plugin.views.manager import ViewManager
from ..plugin.views.preferences import PREFERENCES, preferences
from ..plugin.widgets.editors import editor_for
from ..plugin.widgets.help_buttons import help_button

_REFRESH_MS = 1000


class DiagnosticsPanel(QgsDockWidget):
    def __init__(self, views: ViewManager, parent: QWidget) -> None:
        super().__init__(tr("Effects 3D Quality and Diagnostics"), parent)
        self.setObjectName("effects3dDiagnostics")
        self._views, self._inspector = views, ViewInspector()
        self.setWidget(QWidget())
        form = QFormLayout(self.widget())
        self._editors = {parameter.name: editor_for(parameter) for parameter in PREFERENCES}
        for parameter, editor in zip(PREFERENCES, self._editors.values()):
            editor.edited.connect(self._store)
            form.addRow(parameter.label, editor)
        self._debug, self._key, self._tree = QComboBox(), QLabel(), QTreeWidget()
        self._debug.setObjectName("effects3d_debug_view")
        for name, label in DEBUG_VIEWS.items():
            self._debug.addItem(label, name)
        self._debug.currentIndexChanged.connect(self._show_debug_view)
        self._key.setWordWrap(True)
        self._tree.setColumnCount(2)
        self._tree.setHeaderHidden(True)
        self._tree.setIndentation(12)
        self._tree.setTextElideMode(Qt.TextElideMode.ElideRight)
        form.addRow(tr("Debug view"), self._debug)
        form.addRow(self._key)
        form.addRow(self._tree)
        form.addRow(help_button("speed.md"))
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._refresh)
        preferences.changed.connect(self._show_preferences)
        self._show_preferences()

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start(_REFRESH_MS)
        self._refresh()
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()
        self._debug.setCurrentIndex(0)  # Nothing else could switch the debug view off.
        super().hideEvent(event)

    def _store(self) -> None:
        preferences.write({name: each.parameter_value() for name, each in self._editors.items()})

    def _show_preferences(self) -> None:
        for name, value in preferences.read().items():
            with QSignalBlocker(self._editors[name]):
                self._editors[name].show_value(value)

    def _show_debug_view(self) -> None:
        self._key.clear()
        for view in self._views.views.values():
            view.show_debug_view(self._debug.currentData())
            self._key.setText(view.debug_view.key() if view.debug_view else "")

    def _refresh(self) -> None:
        _fill(self._tree.invisibleRootItem(), self._inspector.findings(self._views.views.values()))
        self._tree.resizeColumnToContents(0)


def _fill(parent: QTreeWidgetItem, findings: Sequence[DiagnosticRow]) -> None:
    """Updates the rows in place, so that what the user has folded or scrolled stays so."""
    while parent.childCount() > len(findings):
        parent.takeChild(len(findings))
    for row, finding in enumerate(findings):
        if row == parent.childCount():
            QTreeWidgetItem(parent).setExpanded(True)
        item = parent.child(row)
        item.setText(0, finding.label)
        item.setText(1, finding.value)
        _fill(item, finding.details)
