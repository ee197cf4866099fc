"""For the desktop tests alone: support.py also runs where there is no QGIS window."""

from harness.driving import screen_picture, settle
from qgis.core import QgsProject, QgsReadWriteContext
from qgis.PyQt.QtXml import QDomDocument

from effects3d.plugin.views.setup import apply_scene
from support import pixels

SHADOW_STREAKS = 30  # QGIS's own shadows darken lit ground by up to this much.


def seen(canvas):
    settle(canvas)
    return pixels(screen_picture(canvas))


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
