"""Walnut Creek, from its files to a film and a report, through the menus and panels."""

import shutil
import subprocess

from clicking import loaded, right_click, run_dialog, utc, widget
from harness.driving import resize, run_for, settle
from qgis.core import QgsDateTimeRange, QgsProject
from qgis.gui import QgsFileWidget, QgsMapLayerComboBox
from qgis.PyQt.QtWidgets import QAction, QTableWidget, QToolButton
from qgis.utils import iface

from effects3d.plugin.export.storyboard import read_storyboard
from effects3d.plugin.views.capture import wait_until
from effects3d.ui.view_tools import view_widgets
from support import differs, film_frames, shared


def test_walnut_creek_goes_from_its_gauge_files_to_a_briefing(tmp_path, told):
    for name in ("0208734210", "0208734795"):
        shutil.copy(shared(f"rivers/usgs_{name}_measurements.rdb"), tmp_path)
    loaded(shared("rivers/raleigh_ned_30m.tif"), tmp_path)
    sites = loaded(shared("rivers/raleigh_gauges.csv"), tmp_path)
    flood = right_click(loaded(shared("rivers/raleigh_streams.gpkg"), tmp_path), "Add Flood")
    box = widget("gauges", QgsMapLayerComboBox)
    box.setLayer(sites)
    box.activated.emit(box.currentIndex())
    widget("series_folder", QgsFileWidget).setFilePath(str(tmp_path))
    assert wait_until(lambda: flood.parameters()["series_folder"], 10)
    widget("effects3d_set_up", QAction).trigger()
    canvas = iface.mapCanvases3D()[-1]
    resize(canvas, 480, 270)
    settle(canvas)

    menu = view_widgets()[-1].findChild(QToolButton, "effects3d_export").menu()
    next(each for each in menu.actions() if each.text() == "Storyboard…").trigger()
    table = widget("effects3d_keyframes", QTableWidget)
    times = [utc(f"2018-09-{day}T00:00:00") for day in (10, 17)]
    for row, time in enumerate(times):
        iface.mapCanvas().setTemporalRange(QgsDateTimeRange(time, time))
        canvas.cameraController().setCameraHeadingAngle(40 * row)
        widget("effects3d_storyboard_add").click()
        table.item(row, 1).setText(f"View {row}")
        table.item(row, 2).setText("1")
    table.item(1, 2).setText("soon")
    assert "Storyboard" in told.pop()
    saved = read_storyboard(QgsProject.instance())
    assert [(each.caption, each.seconds) for each in saved] == [("View 0", 1), ("View 1", 1)]

    table.setCurrentCell(0, 0)
    widget("effects3d_storyboard_show").click()
    assert iface.mapCanvas().temporalRange().begin() == times[0]
    widget("effects3d_storyboard_preview").click()
    assert wait_until(lambda: iface.mapCanvas().temporalRange().begin() == times[1], 20)
    assert abs(canvas.cameraController().yaw() - 40) < 0.1
    run_for(1.2)

    widget("effects3d_storyboard_export").click()
    run_dialog(OUTPUT=str(tmp_path / "film.mp4"), WIDTH=480, HEIGHT=270, FPS=1)
    assert wait_until((tmp_path / "film.mp4").exists, 120)
    assert differs(*film_frames(tmp_path / "film.mp4", (480, 270)), by=30).mean() > 0.02
    iface.closeMapCanvas3D("Effects 3D")
    run_for(0.2)
    assert not iface.mapCanvas().mapSettings().isTemporal()

    run_dialog(OUTPUT=str(tmp_path / "flood.pdf"), STEPS=4)
    widget("effects3d_run_impactreport").click()
    text = subprocess.run(["pdftotext", tmp_path / "flood.pdf", "-"], capture_output=True).stdout
    assert "the rise above normal" in " ".join(text.decode().split())
    told.clear()
