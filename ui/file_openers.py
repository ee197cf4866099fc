"""Opens the files that an effect reads by itself, from the menu or by a drop on QGIS."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Callable

from qgis.core import QgsApplication, QgsSettings, QgsTask
from qgis.gui import QgsCustomDropHandler
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QTimer
from qgis.PyQt.QtWidgets import QAction, QFileDialog, QMenu
from qgis.utils import iface

from ..plugin.core.effect import FileOpener
from ..plugin.core.registry import EFFECTS
from ..plugin.layers.layer import effect_icon
from ..plugin.layers.main_thread import wait_while
from ..plugin.messages import Canceled, EffectError, log_failure, tr, warn

_FOLDER_SETTING = "effects3d/last_opened_folder"


class _OpenTask(QgsTask):
    """Reads the files in the background, and then adds their layers."""

    def __init__(self, opener: FileOpener, paths: Sequence[str], done: Callable[..., None]) -> None:
        flags = QgsTask.Flag.CanCancel | QgsTask.Flag.CancelWithoutPrompt | QgsTask.Flag.Silent
        super().__init__(tr("Preparing {layer}").format(layer=Path(paths[0]).name), flags)
        self._opener, self._paths, self._done = opener, paths, done
        self._add: Callable[[], Any] | None = None
        self.is_working = False

    def run(self) -> bool:
        self.is_working = True
        try:
            with suppress(Canceled):
                self._add = self._opener.prepare(self._paths, self._progress)
        except EffectError as error:
            warn(str(error))
        except Exception:  # QGIS would drop it without a word.
            log_failure()
        self.is_working = False
        return self._add is not None

    def finished(self, succeeded: bool) -> None:
        self._done(self, None if self.isCanceled() else self._add)

    def _progress(self, share: float) -> None:
        if self.isCanceled():
            raise Canceled
        self.setProgress(100 * share)


class FileOpeners(QgsCustomDropHandler):
    """Owns the menu's entries, and takes dropped files before QGIS tries them as rasters."""

    def __init__(self, menu: QMenu, present: Callable[[Any], None]) -> None:
        super().__init__()
        self._menu, self._present = menu, present
        self._actions: dict[str, QAction] = {}
        self._dropped: dict[FileOpener, list[str]] = {}
        self._tasks: set[_OpenTask] = set()  # Python must keep its half of a task alive.
        self._timer = QTimer(self)  # QGIS hands over the files of one drop one by one.
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._open_dropped)
        iface.registerCustomDropHandler(self)

    def close(self) -> None:
        iface.unregisterCustomDropHandler(self)
        self._timer.stop()
        tasks = [task for task in self._tasks if not sip.isdeleted(task)]
        for task in tasks:
            task.cancel()
        wait_while(lambda: any(task.is_working for task in tasks))

    def list_in_menu(self, before: QAction) -> None:
        """Gives each effect that opens files an entry in the menu."""
        for name in self._actions.keys() - EFFECTS.keys():
            sip.delete(self._actions.pop(name))
        for name, effect in EFFECTS.items():
            if effect.opener is not None and name not in self._actions:
                action = QAction(effect_icon(name), effect.opener.menu_text, self._menu)
                action.setObjectName(f"effects3d_open_{name}")
                action.triggered.connect(partial(self._ask, effect.opener))
                self._menu.insertAction(before, action)
                self._actions[name] = action

    def handleFileDrop(self, path: str) -> bool:
        for effect in EFFECTS.values():
            if effect.opener is not None and effect.opener.takes(path):
                self._dropped.setdefault(effect.opener, []).append(path)
                self._timer.start()
                return True
        return False

    def _ask(self, opener: FileOpener) -> None:
        folder = QgsSettings().value(_FOLDER_SETTING, "")
        kinds = f"{opener.name_filter};;{tr('All files')} (*)"
        title = opener.menu_text.rstrip("…")
        paths, _ = QFileDialog.getOpenFileNames(iface.mainWindow(), title, folder, kinds)
        if paths:
            QgsSettings().setValue(_FOLDER_SETTING, str(Path(paths[0]).parent))
            self._open(opener, paths)

    def _open_dropped(self) -> None:
        while self._dropped:
            self._open(*self._dropped.popitem())

    def _open(self, opener: FileOpener, paths: Sequence[str]) -> None:
        task = _OpenTask(opener, paths, self._finish)
        self._tasks.add(task)
        QgsApplication.taskManager().addTask(task)

    def _finish(self, task: _OpenTask, add: Callable[[], Any] | None) -> None:
        self._tasks.discard(task)
        if add is not None:
            self._present(add())
