"""Finds the ffmpeg program, and runs it without blocking QGIS."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from qgis.core import QgsFeedback, QgsSettings
from qgis.PyQt.QtCore import QProcess

from ..messages import EffectError, tr

FFMPEG_SETTING = "EFFECTS3D_FFMPEG"  # its name among Processing's options
_PATIENCE_S = 3600
_ERROR_LETTERS = 400

# OSGeo4W replaces PATH, and a program started from the Finder lacks the shell's. So these folders
# are searched too. Each is an environment variable and a pattern below it.
_WINDOWS_FOLDERS = (
    ("LOCALAPPDATA", "Microsoft/WinGet/Links"),
    ("LOCALAPPDATA", "Microsoft/WinGet/Packages/*FFmpeg*/*/bin"),
    ("PROGRAMFILES", "WinGet/Links"),
    ("PROGRAMFILES", "WinGet/Packages/*FFmpeg*/*/bin"),
    ("CHOCOLATEYINSTALL", "bin"),
    ("PROGRAMDATA", "chocolatey/bin"),
    ("SCOOP", "shims"),
    ("USERPROFILE", "scoop/shims"),
    ("PROGRAMDATA", "scoop/shims"),
    ("PROGRAMFILES", "ffmpeg*/bin"),
    ("SYSTEMDRIVE", "ffmpeg*/bin"),
    ("OSGEO4W_ROOT", "bin"),
)
# These are Homebrew's on Apple and on Intel processors, and MacPorts'.
_MACOS_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin")


def ffmpeg_programs() -> list[str]:
    """Returns the ffmpeg that the user chose, or else all that are found, PATH's first."""
    chosen = QgsSettings().value(f"Processing/Configuration/{FFMPEG_SETTING}", "")
    if chosen:
        if shutil.which(chosen) is None:
            text = tr(
                "“{path}” is not a program. Correct or clear the ffmpeg setting under Settings > "
                "Options > Processing > Providers > Effects 3D."
            )
            raise EffectError(text.format(path=chosen))
        found = [chosen]
    else:
        found = ["ffmpeg", *map(str, usual_places(sys.platform, os.environ))]
    programs = (os.path.abspath(path) for path in map(shutil.which, found) if path)  # noqa: PTH100
    return list(dict.fromkeys(programs))


def usual_places(platform: str, environment: Mapping[str, str]) -> list[Path]:
    """Returns the files that a system's package managers install ffmpeg as."""
    if platform == "darwin":
        return [Path(folder, "ffmpeg") for folder in _MACOS_FOLDERS]
    places: list[Path] = []
    if platform == "win32":
        for variable, pattern in _WINDOWS_FOLDERS:
            if environment.get(variable):
                root = Path(environment[variable] + os.sep)  # "C:" alone is not the drive's root.
                places += sorted(root.glob(f"{pattern}/ffmpeg.exe"), reverse=True)
    return places


def run_ffmpeg(
    program: str, arguments: str, folder: Path, feedback: QgsFeedback, stdin: Iterable[bytes] = ()
) -> None:
    """Runs ffmpeg in a folder until it ends, and raises EffectError if it fails.

    `arguments` is split at spaces, so it must hold no name that the user gave.
    """
    from ..views.capture import wait_until

    process = QProcess()

    def has_ended() -> bool:
        return bool(process.state() == QProcess.ProcessState.NotRunning)

    process.setWorkingDirectory(str(folder))
    process.start(program, ["-v", "error", *arguments.split()])
    try:
        if process.waitForStarted():
            for block in stdin:
                process.write(block)
                wait_until(lambda: not process.bytesToWrite() or has_ended(), _PATIENCE_S, feedback)
                if has_ended():
                    break
            process.closeWriteChannel()
            wait_until(has_ended, _PATIENCE_S, feedback)
        has_failed = process.error() != QProcess.ProcessError.UnknownError
        if has_failed or process.exitCode() or not has_ended():
            said = bytes(process.readAllStandardError()).decode(errors="replace").strip()
            error = said[-_ERROR_LETTERS:] or process.errorString()
            raise EffectError(tr("ffmpeg failed: {error}").format(error=error))
    finally:
        process.kill()
        process.waitForFinished()
