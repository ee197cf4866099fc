"""Keeps the main thread from deadlocking on a build that needs it.

Expression functions that read a layer, such as raster_value() and aggregate(), always run on the
main thread. A worker that calls one sleeps until the main thread has answered.
"""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Callable

from qgis.core import Qgis, QgsMapLayer, QgsProject, QgsVectorLayer
from qgis.PyQt.QtCore import QCoreApplication, QEvent, QThread

if TYPE_CHECKING:
    from .style import Style

_POLL_S = 0.0005  # Each call from a worker waits this long, and there may be one per feature.


def on_main_thread() -> bool:
    return QThread.currentThread() is QCoreApplication.instance().thread()


def wait_while(is_busy: Callable[[], object]) -> None:
    """Waits on the main thread, and answers the workers' expressions meanwhile.

    No other event is handled, so this is safe inside a paint event or a destructor.
    """
    project = QgsProject.instance()
    while is_busy():
        owners = (QCoreApplication.instance(), project, project.layerStore())
        for receiver in (*owners, *project.mapLayers().values()):
            QCoreApplication.sendPostedEvents(receiver, QEvent.Type.MetaCall)
        time.sleep(_POLL_S)


def may_need_main_thread(source: QgsMapLayer | None, style: Style) -> bool:
    """Returns whether building this effect may evaluate an expression. It errs towards yes."""
    kinds = [override.propertyType() for override in style.active_overrides().values()]
    if Qgis.PropertyType.Expression in kinds or style.links():
        return True
    if not isinstance(source, QgsVectorLayer):
        return False
    fields = source.fields()
    origins = {fields.fieldOrigin(index) for index in range(fields.count())}
    return bool(
        origins & {Qgis.FieldOrigin.Expression, Qgis.FieldOrigin.Join}
        or source.providerType() == "virtual"
        or source.temporalProperties().mode()
        == Qgis.VectorTemporalMode.FeatureDateTimeStartAndEndFromExpressions
    )
