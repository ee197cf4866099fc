"""Points an open 3D view at effects, and tells whether it already shows them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from qgis.core import QgsMapLayer, QgsPointXY, QgsProject
from qgis.PyQt import sip
from qgis.PyQt.QtWidgets import QApplication, QWidget
from qgis.utils import iface

from ..layers.layer import EffectLayer
from .framing import framing, is_in_sight, scene_context
from .setup import camera_pose, eye_of, scene_crs
from .subjects import Subject, subject_of

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapCanvas

_SHARE_OF_MAP = 0.9  # A new view's window covers this much of the 2D map's width and height.
_LEAST_SIZE = (640, 420)


def zoom_to(layers: Sequence[QgsMapLayer], canvas: Qgs3DMapCanvas) -> bool:
    """Frames the layers. It returns False if the view has another CRS or does not reach them."""
    project, settings = QgsProject.instance(), canvas.mapSettings()
    if settings.crs() != scene_crs(project):
        return False
    camera = framing(project, settings.crs(), layers, _aspect(canvas))
    # The view may have been closed while terrain tiles were downloaded.
    if camera is None or sip.isdeleted(canvas):
        return False
    if not settings.extent().contains(QgsPointXY(*camera[1][:2])):
        return False
    canvas.cameraController().setCameraPose(camera_pose(settings, *camera))
    return True


def subject_in(layer: QgsMapLayer, canvas: Qgs3DMapCanvas) -> Subject | None:
    """Returns what there is to see of a layer, or None if it is everywhere or nowhere."""
    if isinstance(layer, EffectLayer) and not layer.needs_source():
        return None
    return subject_of([layer], scene_context(QgsProject.instance(), canvas.mapSettings().crs()))


def shows(subject: Subject | None, canvas: Qgs3DMapCanvas) -> bool:
    """Returns False if all of a layer's features are too small in this view, or outside it."""
    if subject is None:
        return True
    settings, pose = canvas.mapSettings(), canvas.cameraController().cameraPose()
    z = settings.worldToMapCoordinates(pose.centerPoint()).z()
    return is_in_sight(subject, z, *eye_of(settings, pose), _aspect(canvas))


def is_shown_well(layer: QgsMapLayer, canvas: Qgs3DMapCanvas) -> bool:
    return shows(subject_in(layer, canvas), canvas)


def enlarge(canvas: Qgs3DMapCanvas) -> None:
    """Lays a new view's own window over the 2D map. QGIS opens it too small to judge a picture."""
    window, map_canvas = window_of(canvas), iface.mapCanvas()
    if window is not iface.mainWindow():
        width, height = (
            max(round(_SHARE_OF_MAP * side), least)
            for side, least in zip((map_canvas.width(), map_canvas.height()), _LEAST_SIZE)
        )
        window.resize(width, height)
        corner = map_canvas.mapToGlobal(map_canvas.rect().bottomRight())
        window.move(corner - window.rect().bottomRight())
        window.layout().activate()


def window_of(canvas: Qgs3DMapCanvas) -> QWidget:
    """Returns the window that holds a view: its own, or the main one if the view is docked."""
    handle = canvas
    while handle.parent() is not None:
        handle = handle.parent()
    return next(top for top in QApplication.topLevelWidgets() if top.windowHandle() is handle)


def _aspect(canvas: Qgs3DMapCanvas) -> float:
    return float(max(canvas.width(), 1) / max(canvas.height(), 1))
