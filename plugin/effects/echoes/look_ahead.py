"""Prepares the next steps of a series in the background, and keeps only a few."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Hashable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Callable

from qgis.core import QgsProject
from qgis.PyQt.QtCore import Qt

STEPS_AHEAD = 2
_KEPT = 2 * (STEPS_AHEAD + 1)  # The 2D map and a 3D view may differ in their CRS.
_WAIT_S = 0.02


class LookAhead:
    """One layer's results by key. Any thread may use it."""

    def __init__(self) -> None:
        self._results: OrderedDict[Hashable, Future[Any]] = OrderedDict()
        self._lock = threading.Lock()
        self._pool = ThreadPoolExecutor(1)  # Its thread ends when the layer lets go of it.
        # QGIS clears the project before it closes GDAL.
        QgsProject.instance().cleared.connect(self.stop, Qt.ConnectionType.DirectConnection)

    def get(
        self, key: Hashable, work: Callable[[], Any], check_canceled: Callable[[], None]
    ) -> Any:
        """Returns the result for a key. Work that has not begun is done on the caller's thread."""
        with self._lock:
            future = self._results.pop(key, None) or Future()
            if is_ours := future.cancel():
                future = Future()
                future.set_running_or_notify_cancel()
            self._keep(key, future)
        if is_ours:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
        while not wait([future], _WAIT_S).done:
            check_canceled()
        return future.result()

    def prepare(self, jobs: Mapping[Hashable, Callable[[], Any]]) -> None:
        """Starts the jobs in the background, in their order."""
        with self._lock:
            for key, work in jobs.items():
                known = self._results.pop(key, None)
                self._keep(key, self._pool.submit(work) if known is None else known)

    def stop(self) -> None:
        """Drops all results, and waits for the job that is running."""
        with self._lock:
            futures = [each for each in self._results.values() if not each.cancel()]
            self._results.clear()
        wait(futures)

    def _keep(self, key: Hashable, future: Future[Any]) -> None:
        self._results[key] = future
        while len(self._results) > _KEPT:
            self._results.popitem(last=False)[1].cancel()
