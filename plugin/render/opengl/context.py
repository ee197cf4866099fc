"""Makes a short-lived OpenGL 3.3 context that any thread can use."""

from __future__ import annotations

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from qgis.PyQt import sip
from qgis.PyQt.QtCore import QCoreApplication, QThread
from qgis.PyQt.QtGui import QGuiApplication, QOffscreenSurface, QOpenGLContext, QSurfaceFormat

from ...messages import EffectError, tr
from ...paths import BUNDLED_LIBRARIES

_VERSION = (3, 3)
_one_at_a_time = threading.Lock()  # A surface can be current on one thread only.
_surface: QOffscreenSurface | None = None


class NoOpenGLError(EffectError):
    """No OpenGL 3.3 context can be made."""


def prepare_surface() -> None:
    """Makes the surface that current_context() needs. Off the main thread, it does nothing."""
    global _surface
    application = QCoreApplication.instance()
    if QThread.currentThread() is not application.thread():
        return
    if (_surface is None or sip.isdeleted(_surface)) and isinstance(application, QGuiApplication):
        surface_format = QSurfaceFormat()
        surface_format.setRenderableType(QSurfaceFormat.RenderableType.OpenGL)
        surface_format.setVersion(*_VERSION)
        surface_format.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
        _surface = QOffscreenSurface()
        _surface.setFormat(surface_format)
        _surface.create()


def release_surface() -> None:
    """Frees that surface, once no thread is drawing on it."""
    global _surface
    with _one_at_a_time:
        _surface = None


@contextmanager
def current_context() -> Iterator[None]:
    """Makes a new context current. Everything made in it is freed on the way out."""
    with _one_at_a_time:
        context = QOpenGLContext()
        try:
            if _surface is not None:
                context.setFormat(_surface.requestedFormat())
            usable = _surface is not None and context.create() and context.makeCurrent(_surface)
            if not usable or context.format().version() < _VERSION:
                raise NoOpenGLError(
                    tr(
                        "OpenGL 3.3 is not available. Update the graphics driver or, on a "
                        "machine with no display, run under xvfb-run."
                    )
                )
            yield
        finally:
            sip.delete(context)


def pyopengl() -> Any:
    """Returns the OpenGL.GL module: the system's, or else the copy in the plugin's zip."""
    if str(BUNDLED_LIBRARIES) not in sys.path:
        sys.path.append(str(BUNDLED_LIBRARIES))
    try:
        return import_module("OpenGL.GL")
    except ImportError as error:
        raise EffectError(
            tr("PyOpenGL cannot be loaded ({error}). Install the plugin from its zip.").format(
                error=error
            )
        ) from error
