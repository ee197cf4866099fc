"""Check This Installation, with the second QGIS that it starts."""

import getpass
import os
import signal
import socket
from pathlib import Path

import pytest
from harness.driving import run_for
from qgis.core import Qgis, QgsProject
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QProcess
from qgis.PyQt.QtWidgets import (
    QAction,
    QApplication,
    QDialog,
    QLabel,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
)
from qgis.utils import iface

from effects3d.plugin.check.report import STEPS
from effects3d.plugin.render.qt3d.qml import uses_fallback
from effects3d.plugin.views.capture import wait_until


@pytest.fixture
def dialog():
    from effects3d.ui.check_dialog import CheckDialog

    dialog = CheckDialog(iface.mainWindow())
    dialog.start()
    yield dialog
    if not sip.isdeleted(dialog):
        sip.delete(dialog)


def press(dialog, text):
    buttons = dialog.findChildren(QPushButton)
    next(each for each in buttons if text in each.text() and each.isVisible()).click()


def summary(dialog):
    return dialog.findChild(QLabel).text()


def second_qgis(dialog):
    """Returns its process id and its temporary folder."""
    process = dialog.findChild(QProcess)
    assert process.waitForStarted()
    return process.processId(), Path(process.processEnvironment().value("TMPDIR"))


def test_it_passes_here_and_leaves_the_project_alone(terrain):
    run_for(1)  # QGIS zooms to a first layer a moment later, which changes the project.
    project = QgsProject.instance()
    project.setDirty(False)
    iface.mainWindow().findChild(QAction, "effects3d_check").trigger()
    dialog = iface.mainWindow().findChild(QDialog, "effects3dCheck")
    _, folder = second_qgis(dialog)
    assert wait_until(lambda: "second QGIS" not in summary(dialog), 600)
    press(dialog, "Copy Report")
    report = QApplication.clipboard().text()
    assert summary(dialog) == "Every effect looks as it should.", report
    assert report.count("\nok ") == dialog.findChild(QProgressBar).value() == len(STEPS)
    assert Qgis.version() in report
    assert "OpenGL" in report
    assert ("own Qt3D types" if uses_fallback() else "Qt3D's QML module") in report
    assert not {getpass.getuser(), socket.gethostname()} & set(report.split())
    assert (list(project.mapLayers().values()), project.isDirty()) == ([terrain], False)
    assert not folder.exists()
    press(dialog, "Close")
    assert not dialog.isVisible()


def test_a_crash_is_reported_with_its_step(dialog):
    assert wait_until(dialog.findChild(QProgressBar).value)
    os.kill(second_qgis(dialog)[0], signal.SIGKILL)
    assert wait_until(lambda: "found a fault" in summary(dialog), 10)
    report = dialog.findChild(QPlainTextEdit).toPlainText()
    assert "ok      Device" in report
    assert "QGIS crashed" in report.split("FAILED")[1]
    assert report.endswith(f"not run {STEPS[-1]}")


@pytest.mark.parametrize(
    "end", [lambda one: press(one, "Cancel"), lambda one: one.close(), sip.delete]
)
def test_canceling_closing_or_unloading_ends_the_second_qgis(dialog, end):
    process_id, folder = second_qgis(dialog)
    end(dialog)
    assert not Path(f"/proc/{process_id}").exists()
    assert not folder.exists()
    assert sip.isdeleted(dialog) or "canceled" in summary(dialog)
