"""The script that the check's own QGIS runs as it starts. Nothing imports it."""

import importlib
import os
import sys
import traceback
from pathlib import Path

from qgis.PyQt.QtCore import QTimer
from qgis.utils import iface


def main() -> None:
    """Runs the steps and then ends QGIS, which has nothing to save."""
    try:
        root = Path(os.environ["EFFECTS3D_CHECK_PLUGIN"])
        sys.path.insert(0, str(root.parent))
        steps = importlib.import_module(f"{root.name}.plugin.check.steps")
        steps.run_steps(Path(os.environ["EFFECTS3D_CHECK_RESULTS"]))
    except Exception:  # QGIS would show it in a window, and wait.
        cause = traceback.format_exception_only(*sys.exc_info()[:2])[-1]
        Path(os.environ["EFFECTS3D_CHECK_ERROR"]).write_text(cause, encoding="utf-8")
    finally:
        os._exit(0)


iface.mainWindow().hide()
QTimer.singleShot(0, main)
