"""Lets passes pick their instances without holding up the interface."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Callable

from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, QTimer

from ..passes import Instances, Pass
from ..viewpoint import View

_PATIENCE_S = 0.015
_POLL_MS = 10


class Culler(QObject):
    """A quick choice applies at once. A slow one, among very many features, trails the camera."""

    def __init__(
        self,
        question: Callable[[], tuple[View, Sequence[Pass]] | None],
        answer: Callable[[View, Sequence[Pass], list[Instances]], None],
    ) -> None:
        super().__init__()
        self._question, self._answer = question, answer
        self._worker = ThreadPoolExecutor(1)
        self._job: tuple[View, Sequence[Pass], Future[list[Instances]]] | None = None
        self._is_wanted = False
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._advance)

    def soon(self) -> None:
        """One move of the camera signals several times."""
        self._is_wanted = True
        self._timer.start(0)

    def now(self, patient: bool) -> None:
        self._is_wanted = True
        self._advance(None if patient else _PATIENCE_S)

    def busy(self) -> bool:
        return self._is_wanted or self._job is not None

    def close(self) -> None:
        self._worker.shutdown(wait=False)
        sip.delete(self)

    def _advance(self, patience_s: float | None = _PATIENCE_S) -> None:
        while self.busy():
            is_new = self._job is None
            if self._job is None:
                self._is_wanted, asked = False, self._question()
                if asked is None:
                    return
                self._job = (*asked, self._worker.submit(_choices, *asked))
            view, passes, future = self._job
            if not wait([future], patience_s if is_new or patience_s is None else 0).done:
                self._timer.start(_POLL_MS)
                return
            self._job = None
            self._answer(view, passes, future.result())


def _choices(view: View, passes: Sequence[Pass]) -> list[Instances]:
    return [render_pass.visible_instances(view) for render_pass in passes]
