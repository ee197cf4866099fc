"""Writes the check's report. It is in English in every language, as it is for the maintainers."""

from __future__ import annotations

import platform
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from osgeo import gdal
from qgis.core import Qgis, QgsApplication
from qgis.PyQt.QtCore import PYQT_VERSION_STR, QSysInfo, qVersion

from ..paths import plugin_version
from .scenes import SCENES

DEVICE, ROUTE = "Device", "Route"
STEPS = (DEVICE, ROUTE, *SCENES)

# It matches the folders of an absolute path: POSIX, a drive letter or a network share.
_FOLDERS = re.compile(r"""(?<!\w)(?:[A-Za-z]:)?[/\\]+(?:[^/\\\n'"“”]+[/\\]+)+""")


class Result(NamedTuple):
    """The outcome of one of the STEPS."""

    step: str
    passed: bool
    detail: str


def report_text(results: Sequence[Result]) -> str:
    """Returns the versions, and a line for each step. Those with no result were not run."""
    lines = [f"{name}: {version}" for name, version in _versions().items()]
    lines.append("")
    for result in results:
        verdict = "ok" if result.passed else "FAILED"
        lines.append(f"{verdict:8}{result.step}: {without_private_paths(result.detail)}")
    lines += [f"not run {step}" for step in STEPS[len(results) :]]
    return "\n".join(lines)


def without_private_paths(text: str) -> str:
    """Returns an error's text without the folders in it, which may hold the user's name."""
    text = _FOLDERS.sub("…/", text)
    # A path that ended in the home folder still shows that folder's own name.
    return re.sub(rf"…/{re.escape(Path.home().name)}\b", "…", text)


def _versions() -> dict[str, str]:
    return {
        "Effects 3D": plugin_version(),
        "System": f"{QSysInfo.prettyProductName()}, {QSysInfo.currentCpuArchitecture()}",
        "QGIS": Qgis.version(),
        "Qt": f"{qVersion()}, PyQt {PYQT_VERSION_STR}, {QgsApplication.platformName()}",
        "Python": f"{platform.python_version()}, numpy {np.__version__}",
        "GDAL": f"{gdal.__version__}, GEOS {Qgis.geosVersion()}",
    }
