"""Culls and sorts the passes' instances on a worker thread, so the interface does not wait."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Callable

from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, QTimer

from ..passes import Instances, Pass
from ..viewpoint import View

_PATIENCE_S = 0.015  # A result that comes within this time is used for the same frame.
_POLL_MS = 10


class Culler(QObject):
    """Finds the visible instances whenever the camera moves.

    A quick result applies at once. A slow one, among very many features, lags behind the camera.
    `get_input` returns the view and the passes to cull, or None if there is nothing to do.
    `on_result` receives them again, with the instances of each pass.
    """

    def __init__(
        self,
        get_input: Callable[[], tuple[View, Sequence[Pass]] | None],
        on_result: Callable[[View, Sequence[Pass], list[Instances]], None],
    ) -> None:
        super().__init__()
        self._get_input, self._on_result = get_input, on_result
        self._worker = ThreadPoolExecutor(1)
        self._job: tuple[View, Sequence[Pass], Future[list[Instances]]] | None = None
        self._is_wanted = False
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._advance)

    def soon(self) -> None:
        """Culls in the next turn of the event loop, as one camera move signals several times."""
        self._is_wanted = True
        self._timer.start(0)

    def now(self, patient: bool) -> None:
        """Culls at once. If `patient`, it waits for the result however long that takes."""
        self._is_wanted = True
        self._advance(None if patient else _PATIENCE_S)

    def busy(self) -> bool:
        return self._is_wanted or self._job is not None

    def close(self) -> None:
        self._worker.shutdown(wait=False)
        sip.delete(self)

    def _advance(self, patience_s: float | None = _PATIENCE_S) -> None:
        """Starts or polls the job. With a patience of None, it waits until all work is done."""
        while self.busy():
            is_new = self._job is None
            if self._job is None:
                self._is_wanted = False
                job_input = self._get_input()
                if job_input is None:
                    return
                self._job = (*job_input, self._worker.submit(_cull, *job_input))
            view, passes, future = self._job
            timeout_s = patience_s if is_new or patience_s is None else 0
            if not wait([future], timeout_s).done:
                self._timer.start(_POLL_MS)
                return
            self._job = None
            self._on_result(view, passes, future.result())


def _cull(view: View, passes: Sequence[Pass]) -> list[Instances]:
    return [render_pass.visible_instances(view) for render_pass in passes]
