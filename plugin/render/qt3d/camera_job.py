"""Does work that follows the camera on a worker thread, so that the interface does not wait."""

from __future__ import annotations

from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Callable

from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, QTimer

_POLL_MS = 10


class CameraJob(QObject):
    """Repeats a job, such as culling, whenever the camera moves.

    A result that comes within `patience_s` applies at once. A slower one lags behind the camera.
    `get_input` returns the argument for `work`, or None if there is nothing to do.
    `on_result` receives that argument again, and the result.
    """

    def __init__(
        self,
        get_input: Callable[[], Any],
        work: Callable[[Any], Any],
        on_result: Callable[[Any, Any], None],
        patience_s: float,
    ) -> None:
        super().__init__()
        self._get_input, self._work, self._on_result = get_input, work, on_result
        self._patience_s = patience_s
        self._worker = ThreadPoolExecutor(1)
        self._job: tuple[Any, Future[Any]] | None = None
        self._is_wanted = False
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._advance)

    def soon(self) -> None:
        """Starts in the next turn of the event loop, as one camera move signals several times."""
        self._is_wanted = True
        self._timer.start(0)

    def now(self, patient: bool) -> None:
        """Starts at once. If `patient`, it waits for the result however long that takes."""
        self._is_wanted = True
        self._advance(patient)

    def busy(self) -> bool:
        return self._is_wanted or self._job is not None

    def close(self) -> None:
        self._worker.shutdown(wait=False)
        sip.delete(self)

    def _advance(self, patient: bool = False) -> None:
        """Starts or polls the job."""
        while self.busy():
            timeout_s = 0.0
            if self._job is None:
                self._is_wanted = False
                job_input = self._get_input()
                if job_input is None:
                    return
                self._job = (job_input, self._worker.submit(self._work, job_input))
                timeout_s = self._patience_s
            job_input, future = self._job
            if not wait([future], None if patient else timeout_s).done:
                self._timer.start(_POLL_MS)
                return
            self._job = None
            self._on_result(job_input, future.result())
