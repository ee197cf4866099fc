"""Runs the check in a second QGIS, so that the user's project is safe even from a crash."""

from __future__ import annotations

import json
import time
from pathlib import Path

from qgis.PyQt.QtCore import (
    QCoreApplication,
    QObject,
    QProcess,
    QProcessEnvironment,
    QTemporaryDir,
    QTimer,
    pyqtSignal,
)

from ..paths import ROOT
from .report import STEPS, Result

_POLL_MS = 200
_LONGEST_STEP_S = 300
# A new profile would fetch news and fonts.
_OFFLINE_SETTINGS = """[fonts]
downloadMissingFonts=false
[core]
NewsFeed\\httpsfeedqgisorg\\disabled=true
[app]
news-feed\\items\\httpsfeedqgisorg\\disabled=true
"""


class CheckRun(QObject):
    """One run of the check, which starts at once, and ends early if its parent is deleted."""

    changed = pyqtSignal()  # There are new results, or the run has ended.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.results: list[Result] = []
        self.is_running = True
        self._folder = QTemporaryDir()
        self._results_file = Path(self._folder.filePath("results.jsonl"))
        self._error_file = Path(self._folder.filePath("error.txt"))
        self._deadline = time.monotonic() + _LONGEST_STEP_S
        self._process = QProcess(self)
        self._start_qgis()
        parent.destroyed.connect(self._stop)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._poll)
        self._timer.start(_POLL_MS)

    def cancel(self) -> None:
        if self.is_running:
            self._stop()
            self.changed.emit()

    def _start_qgis(self) -> None:
        self._results_file.touch()
        settings = Path(self._folder.filePath("settings.ini"))
        settings.write_text(_OFFLINE_SETTINGS, encoding="utf-8")
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("EFFECTS3D_CHECK_PLUGIN", str(ROOT))
        environment.insert("EFFECTS3D_CHECK_RESULTS", str(self._results_file))
        environment.insert("EFFECTS3D_CHECK_ERROR", str(self._error_file))
        # Qt3D 5's render thread can crash as terrain arrives, with no fault in the installation.
        environment.insert("QT_XCB_NO_THREADED_OPENGL", "1")
        for name in ("TMPDIR", "TEMP", "TMP"):  # Nothing is left behind if the run is canceled.
            environment.insert(name, self._folder.path())
        self._process.setProcessEnvironment(environment)
        self._process.setStandardOutputFile(QProcess.nullDevice())
        self._process.setStandardErrorFile(QProcess.nullDevice())
        arguments = [
            *("--nologo", "--noversioncheck", "--noplugins", "--hide-browser"),
            *("--profiles-path", self._folder.path()),
            *("--globalsettingsfile", str(settings)),
            *("--code", str(ROOT / "plugin" / "check" / "startup.py")),
        ]
        self._process.start(QCoreApplication.applicationFilePath(), arguments)

    def _poll(self) -> None:
        has_exited = self._process.state() == QProcess.ProcessState.NotRunning
        *whole_lines, _ = self._results_file.read_text(encoding="utf-8").split("\n")
        has_news = len(whole_lines) > len(self.results)
        if has_news:
            self.results = [Result(*json.loads(line)) for line in whole_lines]
            self._deadline = time.monotonic() + _LONGEST_STEP_S
        if len(self.results) == len(STEPS):
            self._stop()
        elif has_exited:
            self._fail(self._cause_of_exit())
        elif time.monotonic() > self._deadline:
            self._fail(f"QGIS did not answer for {_LONGEST_STEP_S} seconds.")
        if has_news or not self.is_running:
            self.changed.emit()

    def _cause_of_exit(self) -> str:
        if self._error_file.exists():
            return self._error_file.read_text(encoding="utf-8").strip()
        if self._process.error() == QProcess.ProcessError.FailedToStart:
            return f"QGIS did not start: {self._process.errorString()}"
        return f"QGIS crashed or was closed (exit code {self._process.exitCode()})."

    def _fail(self, cause: str) -> None:
        """Ends the run, and blames the step that was under way."""
        self.results.append(Result(STEPS[len(self.results)], False, cause))
        self._stop()

    def _stop(self) -> None:
        self.is_running = False
        self._timer.stop()
        self._process.kill()
        self._process.waitForFinished()
        self._folder.remove()
