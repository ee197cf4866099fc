"""Translated text, errors and warnings for the user."""

from __future__ import annotations

import functools
import traceback

from qgis.core import Qgis, QgsMessageLog
from qgis.PyQt.QtCore import QCoreApplication, QObject, pyqtSignal

TITLE = "Effects 3D"


def tr(text: str) -> str:
    """Returns the text in the user's language."""
    return str(QCoreApplication.translate("effects3d", text))


FLAT_GROUND_CURE = tr("Choose a DEM or terrain tiles under Project › Properties › Terrain.")


class EffectError(RuntimeError):
    """An effect cannot be drawn. The text gives the cause and, where there is one, the cure."""


class Canceled(Exception):
    """Raised inside a build once its result is no longer wanted."""


class _Warnings(QObject):
    raised = pyqtSignal(str)
    noted = pyqtSignal(str)


warnings = _Warnings()


def warn(text: str) -> None:
    """Logs a warning, which the desktop also shows in its message bar. Safe on any thread."""
    QgsMessageLog.logMessage(text, TITLE, Qgis.MessageLevel.Warning, notifyUser=False)
    warnings.raised.emit(text)


@functools.cache
def warn_once(text: str) -> None:
    """Warns only the first time. Use it for a cause that lasts, such as a missing module."""
    warn(text)


@functools.cache
def note_once(text: str) -> None:
    """Logs an assumption that may well be right, once for a project. The desktop shows it too."""
    QgsMessageLog.logMessage(text, TITLE, Qgis.MessageLevel.Info, notifyUser=False)
    warnings.noted.emit(text)


def log_failure() -> None:
    """Logs the exception being handled, which is a fault of the plugin's."""
    QgsMessageLog.logMessage(traceback.format_exc(), TITLE, Qgis.MessageLevel.Critical)


class MissingPart(str):
    """A problem that leaves a part out of the picture, such as a file that cannot be read.

    A live view shows the rest and warns. An export fails.
    """


def reworded(problem: str, text: str) -> str:
    """Returns the text, as a MissingPart if the problem is one."""
    return MissingPart(text) if isinstance(problem, MissingPart) else text


class FeatureProblems:
    """Gathers the features that share a problem, so that each problem makes one message."""

    NAMED = 5

    def __init__(self) -> None:
        self._features: dict[str, dict[int, str]] = {}
        self._notes: list[str] = []

    def add(self, problem: str, feature_id: int, detail: str = "") -> None:
        """Records a feature's problem. The detail is shown beside its id."""
        self._features.setdefault(problem, {})[int(feature_id)] = detail

    def note(self, problem: str) -> None:
        """Records a problem of the whole layer."""
        self._notes.append(problem)

    def messages(self) -> list[str]:
        """Returns one message for each problem, which names its first few features."""
        lines = list(self._notes)
        for problem, features in self._features.items():
            first = list(features.items())[: self.NAMED]
            names = ", ".join(f"{fid} ({detail})" if detail else str(fid) for fid, detail in first)
            if len(features) > self.NAMED:
                names = tr("{names} and {count} more").format(
                    names=names, count=len(features) - self.NAMED
                )
            line = tr("{problem} Feature ids: {names}.").format(problem=problem, names=names)
            lines.append(reworded(problem, line))
        return lines
