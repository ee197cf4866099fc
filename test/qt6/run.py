"""Runs `./dev test --qt6`. The first argument lists folders with PyQt6, joined by colons.

No QGIS 4 is involved. QGIS 3.44 first draws each reference scene on Qt 5 and records it. The tests
then draw the recordings with the plugin's renderer on Qt 6, in a stand-in for QGIS 4's view.
They run once for each folder.
"""

import os
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(HERE.parents[1] / "tools"))

import launch  # noqa: E402


def main(pyqt6_folders, *arguments):
    is_quick = "--quick" in arguments
    options = [argument for argument in arguments if argument != "--quick"]
    options += ["-m", "quick"] if is_quick else []
    with tempfile.TemporaryDirectory(prefix="effects3d-recordings-") as recordings:
        os.environ.update(
            LP_NUM_THREADS="0",
            MESA_DEBUG="1",
            EFFECTS3D_RECORDINGS=recordings,
        )
        if launch.standalone([str(HERE / "record.py"), *(["--quick"] if is_quick else [])]):
            return 1
        statuses = []
        for folder in pyqt6_folders.split(":"):
            os.environ["EFFECTS3D_PYQT6"] = folder
            statuses.append(launch.standalone(["-m", "pytest", str(HERE), *options]))
        return int(any(statuses))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
