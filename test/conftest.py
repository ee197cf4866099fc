"""Starts QGIS where there is none, and fails any test that logs an error or a warning.

QGIS's log, Qt's messages and the OpenGL errors that Mesa reports all count.
"""

import faulthandler
import gc
import os
import sys
import traceback
from pathlib import Path

import hypothesis
import pytest
import qgis._3d  # noqa: F401
from qgis.core import Qgis, QgsApplication, QgsProject
from qgis.PyQt.QtCore import QtMsgType, qInstallMessageHandler

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=30, database=None
)
hypothesis.settings.load_profile("seeded")

if QgsApplication.instance() is None:
    application = QgsApplication([], True)
    application.initQgis()

    def pytest_unconfigure():
        gc.collect()  # layers must go before QGIS does
        application.exitQgis()


# What QGIS and Qt print with no plugin at all.
HOST_NOISE = (
    "Qgs3DAxis: no canvas defined",
    "Using non-preferred coordinate operation",
    "swapBuffers() called with non-exposed window",
    "(SetInputFocus)",  # The virtual display has no window manager to give a window the focus.
)


def pytest_configure(config):
    config.addinivalue_line("markers", "render_thread: also runs with Qt3D's render thread on")
    config.addinivalue_line("markers", "no_qml: CI also runs it with Qt3D's QML module hidden")
    config.addinivalue_line("markers", "reloads_plugin: it runs last")


def pytest_addoption(parser):
    parser.addoption("--shard", default="1/1", help="2/3 runs the second of every three tests")
    parser.addoption("--marked", help="run only the tests with this mark, of those that -m selects")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    mark = config.getoption("marked")
    items[:] = [item for item in items if not mark or item.get_closest_marker(mark)]
    number, count = map(int, config.getoption("shard").split("/"))
    items[:] = items[number - 1 :: count]
    # After such a test, the classes that the other tests have imported are no longer the plugin's.
    items.sort(key=lambda item: item.get_closest_marker("reloads_plugin") is not None)


@pytest.fixture
def opengl_errors():
    """A function that returns what Mesa has logged since it was last called."""
    log = Path(os.environ["MESA_LOG_FILE"])

    def take():
        text = log.read_text() if log.exists() else ""
        log.write_text("")
        return text.replace("\0", "").splitlines()  # Mesa writes on where it left off

    return take


@pytest.fixture
def watchdog():
    """Ends the run with every thread's stack if a test hangs, even with Python's lock held."""
    faulthandler.dump_traceback_later(180, exit=True, file=sys.__stderr__)
    yield
    faulthandler.cancel_dump_traceback_later()


@pytest.fixture(autouse=True)
def told(monkeypatch, opengl_errors):
    """The warnings that the user was shown. A test that expects some takes them out."""
    from effects3d.plugin import messages

    shown, faults = [], []

    def on_qt_message(kind, context, text):
        if kind != QtMsgType.QtDebugMsg and not any(noise in text for noise in HOST_NOISE):
            faults.append(text)
        if kind == QtMsgType.QtFatalMsg:  # Qt aborts next.
            print(*faults, sep="\n", file=sys.__stderr__, flush=True)

    def on_log(text, tag, level):
        if level == Qgis.MessageLevel.Critical and not any(noise in text for noise in HOST_NOISE):
            faults.append(text)

    def on_exception(*details):
        faults.append("".join(traceback.format_exception(*details)))
        print(faults[-1], file=sys.__stderr__)  # at once, as QGIS may not survive it

    monkeypatch.setattr(sys, "excepthook", on_exception)
    previous = qInstallMessageHandler(on_qt_message)
    QgsApplication.messageLog().messageReceived.connect(on_log)
    connection = messages.warnings.raised.connect(shown.append)
    messages.warn_once.cache_clear()
    yield shown
    QgsProject.instance().clear()
    QgsApplication.processEvents()
    QgsApplication.disconnect(connection)
    QgsApplication.messageLog().messageReceived.disconnect(on_log)
    qInstallMessageHandler(previous)
    faults += opengl_errors()
    assert not faults, "\n".join(dict.fromkeys(faults))
    assert not shown, "\n".join(shown)
