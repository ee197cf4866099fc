"""Runs inside the QGIS program: installs the zip as a user would, then does one job."""

import faulthandler
import importlib
import json
import os
import sys
import traceback
from pathlib import Path

import pyplugin_installer
from qgis.core import QgsProject
from qgis.PyQt.QtCore import QTimer
from qgis.utils import iface


def run_job() -> None:
    """Installs the zip, runs the job and quits. A job that returns None leaves QGIS open."""
    job = json.loads(os.environ["EFFECTS3D_JOB"])
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    faulthandler.enable()
    sys.excepthook = traceback.print_exception  # QGIS would wait for someone to close its dialog
    status = 1
    try:
        iface.mainWindow().resize(1600, 1000)
        pyplugin_installer.instance().installFromZipFile(job["zip"])
        status = importlib.import_module(job["module"]).main(job["arguments"])
    except (Exception, SystemExit):
        traceback.print_exc()
    Path(job["status"]).write_text(str(int(status or 0)))
    print(end="", flush=True)
    if status is not None:
        QgsProject.instance().setDirty(False)
        iface.actionExit().trigger()


QTimer.singleShot(0, run_job)
