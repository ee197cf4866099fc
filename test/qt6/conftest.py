"""Starts Qt 6, and fails any test that causes a Qt warning, an OpenGL error or an exception."""

# ruff: noqa: E402

import faulthandler
import os
import re
import sys
import traceback
from pathlib import Path

import pytest

sys.path.insert(0, os.environ["EFFECTS3D_PYQT6"])
os.environ["QT3D_RENDERER"] = "opengl"  # as QGIS sets it

import PyQt6

# The folder holds either all of PyQt6, or only the Qt3D bindings that the system's lacks.
PyQt6.__path__.append(str(Path(os.environ["EFFECTS3D_PYQT6"], "PyQt6")))

import fake_qgis
from PyQt6.QtCore import QtMsgType, qInstallMessageHandler, qVersion
from PyQt6.QtGui import QSurfaceFormat
from PyQt6.QtWidgets import QApplication

LONGEST_TEST_S = 600
# Qt3D's blit of MSAA depths causes these errors with no plugin at all.
HOST_NOISE = re.compile(
    r"glReadBuffer\(invalid buffer GL_DEPTH_ATTACHMENT|similar GL_INVALID_ENUM errors"
    r"|glDrawBuffers\(unsupported buffer GL_COLOR_ATTACHMENT0"
)

fake_qgis.install()
surface_format = QSurfaceFormat()
surface_format.setVersion(4, 3)
surface_format.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
surface_format.setDepthBufferSize(24)
surface_format.setStencilBufferSize(8)
QSurfaceFormat.setDefaultFormat(surface_format)
application = QApplication([])


def pytest_terminal_summary(terminalreporter):
    from effects3d.plugin.render.qt3d.qml import uses_fallback

    route = "without" if uses_fallback() else "with"
    terminalreporter.write_line(f"Qt {qVersion()}, {route} Qt3D's QML module")


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main():
    """Exits without Python's clean-up, which would delete the stand-in's engines."""
    status = yield
    sys.stdout.flush()
    os._exit(status)


@pytest.fixture(autouse=True)
def no_faults(monkeypatch):
    faults = []

    def on_qt_message(kind, context, text):
        if kind != QtMsgType.QtDebugMsg:
            faults.append(text)

    def on_exception(*details):
        faults.append("".join(traceback.format_exception(*details)))

    monkeypatch.setattr(sys, "excepthook", on_exception)
    mesa_log = Path(os.environ["MESA_LOG_FILE"])
    mesa_log.write_text("")
    previous = qInstallMessageHandler(on_qt_message)
    faulthandler.dump_traceback_later(LONGEST_TEST_S, exit=True, file=sys.__stderr__)
    yield
    faulthandler.cancel_dump_traceback_later()
    qInstallMessageHandler(previous)
    faults += mesa_log.read_text().replace("\0", "").splitlines()
    faults = [fault for fault in faults if not HOST_NOISE.search(fault)]
    assert not faults, "\n".join(dict.fromkeys(faults))
