"""Builds effects for an export, while its dialog shows progress and can cancel."""

from __future__ import annotations

import math
from concurrent.futures import ThreadPoolExecutor, wait

from qgis.core import QgsFeedback, QgsProcessingFeedback

from ..layers.build import Build, Drawing
from ..layers.main_thread import wait_while
from ..messages import tr
from .capture import wait_until

_QUICK_S = 0.02  # A build that ends this soon needs no turn of the event loop.


class ExportBuilds:
    """Runs builds on one worker thread."""

    def __init__(self, feedback: QgsProcessingFeedback) -> None:
        self._feedback = feedback
        self._worker = ThreadPoolExecutor(1)
        self._announced_layers: set[str] = set()

    def close(self) -> None:
        self._worker.shutdown()

    def finish(self, build: Build, layer_name: str) -> Drawing | None:
        """Runs a build to its end, and keeps the dialog alive. Cancel raises Canceled."""
        is_first = layer_name not in self._announced_layers
        if is_first:
            self._announced_layers.add(layer_name)
            self._feedback.setProgressText(tr("Preparing {layer}").format(layer=layer_name))
        build_feedback, before_pct = QgsFeedback(), self._feedback.progress()
        job = self._worker.submit(build.run, build_feedback)

        def is_done() -> bool:
            if is_first:  # A film's later builds leave the bar to its frames.
                self._feedback.setProgress(build_feedback.progress())
            return job.done()

        try:
            if not wait([job], _QUICK_S).done:
                wait_until(is_done, math.inf, self._feedback)
        finally:
            build_feedback.cancel()
            wait_while(lambda: not job.done())
        if is_first:
            self._feedback.setProgress(before_pct)
            self._feedback.setProgressText(tr("Drawing the 3D scene"))
        return job.result()
