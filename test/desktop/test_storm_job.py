"""Reading a storm: a file is dropped on QGIS, cut through, and mapped with the panel's buttons."""

import shutil

from clicking import widget
from harness.driving import resize, run_for, wait_until
from qgis.core import QgsPointXY, QgsProject
from qgis.PyQt.QtCore import QCoreApplication, QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from qgis.PyQt.QtGui import QDragEnterEvent, QDropEvent
from qgis.PyQt.QtWidgets import QDockWidget, QPushButton
from qgis.utils import iface
from watching import LEFT, move_mouse, press, release, seen

from effects3d.plugin.layers.storage import effect_layers
from support import built, differs, pixels, shared


def drop(*paths):
    data, window = QMimeData(), iface.mainWindow()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    keys = (Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    QCoreApplication.sendEvent(window, QDragEnterEvent(QPoint(9, 9), *keys))
    QCoreApplication.sendEvent(window, QDropEvent(QPointF(9, 9), *keys, QEvent.Type.Drop))


def on_map(x, y):
    pixel = iface.mapCanvas().getCoordinateTransform().transform(QgsPointXY(x, y))
    return QPoint(round(pixel.x()), round(pixel.y()))


def test_a_dropped_volume_is_shown_cut_and_compared_with_its_blockage(tmp_path):
    project = QgsProject.instance()
    iface.addRasterLayer(shutil.copy(shared("radar/bonn_gtopo.tif"), tmp_path), "elevation")
    project.mapLayersByName("elevation")[0].setCrs(project.crs().fromEpsgId(4326))
    run_for(0.2)
    drop(shutil.copy(shared("radar/bewid.pvol.hdf"), tmp_path))
    assert wait_until(lambda: effect_layers(project), 20)
    run_for(0.5)
    (echoes,) = effect_layers(project)
    iface.messageBar().currentItem().findChild(QPushButton, "effects3d_offer").click()
    canvas = iface.mapCanvases3D()[-1]
    resize(canvas, 480, 300)
    whole = seen(canvas)

    iface.mapCanvas().setExtent(
        iface.mapCanvas().mapSettings().layerExtentToOutputExtent(echoes, echoes.extent())
    )
    run_for(0.3)
    (x, y), surface = built(echoes).parts.centres()[0], iface.mapCanvas().viewport()
    widget("effects3d_echoes_section").click()
    press(surface, on_map(x - 60_000, y + 30_000))
    move_mouse(surface, on_map(x + 90_000, y + 50_000), LEFT)
    release(surface, on_map(x + 90_000, y + 50_000))
    assert differs(whole, seen(canvas), by=30).mean() > 0.01
    (probe,) = built(echoes).ray_probes
    assert len(probe.sections) == 1
    dock = iface.mainWindow().findChild(QDockWidget, "effects3d_section")
    run_for(0.5)
    plot = pixels(dock.grab().toImage())
    assert (plot[..., 1] - plot[..., 2] > 60).mean() > 0.03  # Rain is green and yellow.
    dock.close()

    widget("effects3d_echoes_blockage").click()
    assert wait_until(lambda: project.mapLayersByName("Beam blockage"), 60)
    widget("effects3d_echoes_rain").click()
    assert wait_until(lambda: len(effect_layers(project)) == 2, 60)
