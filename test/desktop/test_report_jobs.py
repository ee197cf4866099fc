"""Both sensor jobs, from files to a PDF through the menus and the panel's buttons."""

import subprocess

from clicking import loaded, right_click, run_dialog, widget
from harness.driving import run_for
from qgis.core import QgsProject
from qgis.PyQt.QtWidgets import QAction
from qgis.utils import iface

from effects3d.plugin.paths import DEMO
from support import shared


def report_text(pdf):
    """Presses the panel's button, names the file, and runs the dialog."""
    run_dialog(OUTPUT=str(pdf))
    widget("effects3d_run_sensorreport").click()
    assert len(QgsProject.instance().layoutManager().layouts()) == 1
    return subprocess.run(["pdftotext", pdf, "-"], capture_output=True, text=True).stdout


def test_radars_go_from_their_files_to_a_report(tmp_path, told):
    loaded(DEMO / "ozarks_srtm_30m.tif", tmp_path)
    sites = loaded(DEMO / "radar_sites.geojson", tmp_path)
    right_click(sites, "Add Radar")
    widget("effects3d_set_up", QAction).trigger()
    iface.closeMapCanvas3D("Effects 3D")
    run_for(0.3)
    text = report_text(tmp_path / "radars.pdf")
    assert text.count("Highest screening") == sites.featureCount()
    assert "Method and assumptions" in text
    assert all("is not the project's terrain" in each for each in told)
    told.clear()


def test_cameras_go_from_their_files_to_a_report(tmp_path, told):
    buildings = loaded(shared("city/aachen_buildings.gpkg"), tmp_path)
    cameras = loaded(shared("city/aachen_cameras.geojson"), tmp_path)
    cameras.setSubsetString("\"camera:direction\" = '270'")
    right_click(buildings, "Add Model")
    right_click(cameras, "Add Camera")
    text = report_text(tmp_path / "cameras.pdf")
    assert "Its view toward 270°" in text
    assert "If one camera fails" in text
    assert all("Feature ids" in each for each in told)
    told.clear()
