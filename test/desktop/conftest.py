"""These tests run inside the QGIS program, against the installed zip."""

import sys

import numpy as np
import pytest
from harness.driving import open_view, plugin
from harness.scenes import new_project
from qgis.PyQt.QtGui import QClipboard
from qgis.PyQt.QtWidgets import QApplication
from qgis.utils import iface

from support import VIEW, use_terrain, write_dem


@pytest.fixture(autouse=True)
def _new_project(told):
    sys.modules["effects3d"].set_quality("high", 0)  # afresh, as some tests reload the plugin
    yield
    new_project()
    iface.messageBar().clearWidgets()
    # A second QGIS that a test starts would ask this one for the clipboard, and wait in vain.
    for mode in (QClipboard.Mode.Clipboard, QClipboard.Mode.Selection):
        QApplication.clipboard().clear(mode)
    plugin().views.clock.set_playing(True)


@pytest.fixture
def terrain(tmp_path):
    return use_terrain(write_dem(tmp_path, np.zeros((100, 100)), 40))


@pytest.fixture
def canvas(terrain):
    """A small 3D view of a grey plain, seen as VIEW describes."""
    return open_view([terrain], VIEW.eye, VIEW.target, VIEW.size)
