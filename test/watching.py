"""For the desktop tests alone: support.py also runs where there is no QGIS window."""

from harness.driving import screen_picture, settle
from qgis.core import QgsProject, QgsReadWriteContext
from qgis.PyQt.QtCore import QCoreApplication, QEvent, QPointF, Qt
from qgis.PyQt.QtGui import QMouseEvent
from qgis.PyQt.QtXml import QDomDocument

from effects3d.plugin.views.setup import apply_scene
from support import pixels

LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
SHADOW_STREAKS = 30  # QGIS's own shadows darken lit ground by up to this much.


def seen(canvas):
    settle(canvas)
    return pixels(screen_picture(canvas))


def _send(canvas, kind, spot, changed, held):
    """QTest would draw a frame while it holds Python's lock, and a 2D map could then stall Qt3D."""
    places = QPointF(spot), QPointF(canvas.mapToGlobal(spot))
    event = QMouseEvent(kind, *places, changed, held, Qt.KeyboardModifier.NoModifier)
    QCoreApplication.sendEvent(canvas, event)
    QCoreApplication.processEvents()


def move_mouse(canvas, spot, held=NO_BUTTON):
    _send(canvas, QEvent.Type.MouseMove, spot, NO_BUTTON, held)


def press(canvas, spot):
    _send(canvas, QEvent.Type.MouseButtonPress, spot, LEFT, LEFT)


def release(canvas, spot):
    _send(canvas, QEvent.Type.MouseButtonRelease, spot, LEFT, NO_BUTTON)


def click(canvas, spot):
    press(canvas, spot)
    release(canvas, spot)


def switch_on(canvas, tag, attribute):
    """Shadows and ambient occlusion have no Python interface but XML."""
    settings, document = canvas.mapSettings(), QDomDocument()
    scene = settings.writeXml(document, QgsReadWriteContext())
    scene.firstChildElement(tag).setAttribute(attribute, "1")
    scene.firstChildElement("shadow-rendering").setAttribute("selected-directional-light", "0")
    scene.firstChildElement("shadow-rendering").setAttribute(
        "max-shadow-rendering-distance", "6000"
    )
    apply_scene(settings, scene, QgsProject.instance())
    for name in ("shadowSettings", "ambientOcclusionSettings", "eyeDomeLightingEnabled"):
        getattr(settings, f"{name}Changed").emit()
