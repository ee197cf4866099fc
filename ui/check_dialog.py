"""The dialog of Check This Installation."""

from __future__ import annotations

from qgis.PyQt import sip
from qgis.PyQt.QtGui import QFontDatabase
from qgis.PyQt.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QLabel,
    QPlainTextEdit,
    QProgressBar,
    QVBoxLayout,
    QWidget,
)

from ..plugin.check.report import STEPS, report_text
from ..plugin.check.run import CheckRun
from ..plugin.messages import tr

_COLUMNS, _ROWS = 100, 36  # The dialog opens about this large, in characters.


class CheckDialog(QDialog):
    """Shows the check's progress, and its report as that grows."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("effects3dCheck")
        self.setWindowTitle(tr("Check This Installation"))
        self._run: CheckRun | None = None
        self._summary, self._progress, self._report = QLabel(), QProgressBar(), QPlainTextEdit()
        self._summary.setWordWrap(True)
        self._progress.setMaximum(len(STEPS))
        self._report.setReadOnly(True)
        self._report.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Cancel | kinds.Close)
        self._cancel_button, self._close_button = map(buttons.button, (kinds.Cancel, kinds.Close))
        self._cancel_button.clicked.connect(self._cancel)
        self._close_button.clicked.connect(self.reject)
        copy = buttons.addButton(tr("Copy Report"), QDialogButtonBox.ButtonRole.ActionRole)
        copy.clicked.connect(self._copy)
        self.finished.connect(self._cancel)
        layout = QVBoxLayout(self)
        for widget in (self._summary, self._progress, self._report, buttons):
            layout.addWidget(widget)
        metrics = self._report.fontMetrics()
        self.resize(_COLUMNS * metrics.averageCharWidth(), _ROWS * metrics.lineSpacing())

    def start(self) -> None:
        """Shows the dialog, and starts a new run unless one is under way."""
        if self._run is None or not self._run.is_running:
            if self._run is not None:
                sip.delete(self._run)
            self._run = CheckRun(self)
            self._run.changed.connect(self._refresh)
            self._refresh()
        self.show()
        self.raise_()

    def _cancel(self) -> None:
        if self._run is not None:
            self._run.cancel()

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._report.toPlainText())

    def _refresh(self) -> None:
        if self._run is not None:
            self._summary.setText(_summary(self._run))
            self._progress.setValue(len(self._run.results))
            self._report.setPlainText(report_text(self._run.results))
            self._cancel_button.setVisible(self._run.is_running)
            self._close_button.setVisible(not self._run.is_running)


def _summary(run: CheckRun) -> str:
    if run.is_running:
        return tr("A second QGIS is drawing each effect. Your project stays as it is.")
    if not all(result.passed for result in run.results):
        return tr("The check found a fault. Please copy this report into a bug report.")
    if len(run.results) < len(STEPS):
        return tr("The check was canceled.")
    return tr("Every effect looks as it should.")
