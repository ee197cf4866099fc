"""Works QGIS's menus, panels and layouts for the desktop tests."""

import shutil

from harness.driving import run_for
from qgis._3d import Qgs3DMapSettings, QgsLayoutItem3DMap
from qgis.core import QgsPrintLayout, QgsProject
from qgis.gui import QgsProcessingAlgorithmDialogBase
from qgis.PyQt.QtCore import QDateTime, QObject, QRectF, Qt, QTimer
from qgis.PyQt.QtWidgets import QApplication
from qgis.utils import iface


def widget(name, kind=QObject):
    run_for(0.05)
    return iface.mainWindow().findChildren(kind, name)[-1]


def right_click(layer, text):
    iface.setActiveLayer(layer)
    menu = iface.layerTreeView().menuProvider().createContextMenu()
    iface.layerTreeView().contextMenuAboutToShow.emit(menu)
    (ours,) = (action.menu() for action in menu.actions() if action.text() == "Effects 3D")
    next(action for action in ours.actions() if action.text().startswith(text)).trigger()
    run_for(0.1)
    return iface.activeLayer()


def loaded(path, folder):
    """Opens a copy of a file, as a drop on QGIS does."""
    copy = str(shutil.copy(path, folder))
    is_raster = copy.endswith("tif")
    layer = iface.addRasterLayer(copy) if is_raster else iface.addVectorLayer(copy, "", "ogr")
    run_for(0.2)
    return layer


def run_dialog(**values):
    """Fills in the algorithm's dialog that is open in a moment, runs it and closes it."""

    def press_run():
        windows = QApplication.topLevelWidgets()
        (dialog,) = (
            w for w in windows if isinstance(w, QgsProcessingAlgorithmDialogBase) and w.isVisible()
        )
        for name, value in values.items():
            dialog.mainWidget().wrappers[name].setParameterValue(value, dialog.processingContext())
        dialog.algorithmFinished.connect(lambda *_: QTimer.singleShot(0, dialog.close))
        dialog.runButton().click()

    QTimer.singleShot(1500, press_run)


def utc(text):
    return QDateTime.fromString(f"{text}Z", Qt.DateFormat.ISODate)


def page_with(canvas):
    """An A4 page whose top left corner holds the view, at 160 by 120 mm."""
    layout = QgsPrintLayout(QgsProject.instance())
    layout.initializeDefaults()
    layout.setName("Briefing")
    QgsProject.instance().layoutManager().addLayout(layout)
    item = QgsLayoutItem3DMap(layout)
    item.attemptSetSceneRect(QRectF(0, 0, 160, 120))
    layout.addLayoutItem(item)
    item.setMapSettings(Qgs3DMapSettings(canvas.mapSettings()))
    item.setCameraPose(canvas.cameraController().cameraPose())
    layout.renderContext().setDpi(101.6)  # four pixels a millimetre
    return layout
