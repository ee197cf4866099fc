"""Runs builds in the background, in QGIS's task manager."""

from __future__ import annotations

import time
from weakref import WeakSet

from qgis.core import QgsApplication, QgsFeedback, QgsTask
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, Qt, pyqtSignal

from ..messages import tr
from .build import Build
from .main_thread import wait_while

_tasks: WeakSet[_BuildTask] = WeakSet()


class _BuildTask(QgsTask):
    def __init__(self, name: str, build: Build, owner: BackgroundBuilds) -> None:
        flags = QgsTask.Flag.CanCancel | QgsTask.Flag.CancelWithoutPrompt | QgsTask.Flag.Silent
        super().__init__(tr("Preparing {layer}").format(layer=name), flags)
        self._build = build
        self._owner = owner
        self.is_working = False
        self._feedback = QgsFeedback()
        self._feedback.progressChanged.connect(self.setProgress, Qt.ConnectionType.DirectConnection)
        _tasks.add(self)

    def run(self) -> bool:
        self.is_working = True
        try:
            return not self._feedback.isCanceled() and self._build.run(self._feedback) is not None
        finally:
            self.is_working = False

    def cancel(self) -> None:
        self._feedback.cancel()
        super().cancel()

    def finished(self, succeeded: bool) -> None:
        self._owner.task_ended(self._build, self, succeeded)


def stop_all_builds() -> None:
    """Cancels every background build, and waits until none is at work."""
    tasks = [task for task in _tasks if not sip.isdeleted(task)]
    for task in tasks:
        task.cancel()
    wait_while(lambda: any(task.is_working for task in tasks))


class BackgroundBuilds(QObject):
    """Runs the builds that one view or map wants as tasks, and signals as each finishes."""

    built = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self._wanted: dict[Build, _BuildTask | None] = {}  # A task that has ended is None.
        self._running: set[_BuildTask] = set()  # Python must keep its half of a task alive.

    def want(self, builds: dict[Build, str], patience_s: float = 0) -> None:
        """Starts these builds, given with their layers' names, and cancels all others.

        It waits up to patience_s for the new ones to finish.
        """
        for build in self._wanted.keys() - builds.keys():
            task = self._wanted.pop(build)
            if task is not None:
                task.cancel()
        started, deadline = builds.keys() - self._wanted.keys(), time.monotonic() + patience_s
        for build in started:
            task = self._wanted[build] = _BuildTask(builds[build], build, self)
            self._running.add(task)
            QgsApplication.taskManager().addTask(task)
        for build in started:
            build.wait(deadline - time.monotonic())

    def cancel(self) -> None:
        self.want({})

    def task_ended(self, build: Build, task: _BuildTask, succeeded: bool) -> None:
        self._running.discard(task)
        if self._wanted.get(build) is task:
            self._wanted[build] = None
            if succeeded:
                self.built.emit()

    def busy(self) -> bool:
        return bool(self._running)
