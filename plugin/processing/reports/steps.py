"""Runs other algorithms as the steps of a report, and keeps what they say."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, Callable

from qgis.core import QgsProcessingFeedback
from qgis.PyQt.QtCore import QCoreApplication

from ..algorithm import Algorithm, Run

_POLL_S = 0.03


class Notes(QgsProcessingFeedback):
    """A feedback that keeps warnings, for the report's last page."""

    def __init__(self) -> None:
        super().__init__(False)
        self.warnings: list[str] = []

    def pushWarning(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)


def responsive(run: Run, start_pct: float, end_pct: float) -> Callable[[float], None]:
    """Returns a progress callback for the main thread, which also lets Cancel be pressed."""
    progress = run.progress_between(start_pct, end_pct)

    def advance(share: float) -> None:
        QCoreApplication.processEvents()
        progress(share)

    return advance


def run_step(
    run: Run,
    algorithm: Algorithm,
    inputs: dict[str, Any],
    notes: Notes,
    progress: Callable[[float], None],
) -> dict[str, Any]:
    """Runs an algorithm on a thread of its own while QGIS stays alive, and returns its results."""
    algorithm.initAlgorithm()
    algorithm.prepare(inputs, run.context, notes)
    with ThreadPoolExecutor(1) as pool:
        work = pool.submit(algorithm.runPrepared, inputs, run.context, notes)
        try:
            while not wait([work], _POLL_S).done:
                progress(notes.progress() / 100)
        except BaseException:
            notes.cancel()
            while not wait([work], _POLL_S).done:  # An expression may need the main thread.
                QCoreApplication.processEvents()
            raise
    results = work.result()
    algorithm.postProcess(run.context, notes)
    return dict(results)
