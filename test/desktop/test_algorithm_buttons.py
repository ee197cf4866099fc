"""The styling panel's buttons that run algorithms."""

import numpy as np
from qgis.core import QgsProject, QgsRasterLayer
from qgis.gui import QgsProcessingAlgorithmDialogBase
from qgis.PyQt.QtCore import QTimer
from qgis.PyQt.QtWidgets import QApplication, QPushButton

from effects3d import add_effect
from effects3d.ui.algorithm_buttons import AlgorithmButtons
from support import cells_of, hills, point, run, use_terrain, vector, write_dem


def test_a_button_computes_the_coverage_that_is_shown(tmp_path, watchdog):
    dem = use_terrain(write_dem(tmp_path, hills(100), 30))
    sites = vector(point())
    buttons = AlgorithmButtons(add_effect(sites, "radar", range_m=900, mast_m=55))

    def press_run():
        (dialog,) = (
            each
            for each in QApplication.topLevelWidgets()
            if isinstance(each, QgsProcessingAlgorithmDialogBase) and each.isVisible()
        )
        dialog.algorithmFinished.connect(lambda *_: QTimer.singleShot(0, dialog.close))
        dialog.runButton().click()

    QTimer.singleShot(1500, press_run)
    buttons.findChild(QPushButton, "effects3d_run_radarcoverage").click()
    layers = QgsProject.instance().mapLayers().values()
    (result,) = (each for each in layers if isinstance(each, QgsRasterLayer) and each is not dem)
    found = cells_of(result)
    typed = run("radarcoverage", INPUT=sites, DEM=dem, RANGE=900, MAST=55)["OUTPUT"]
    assert np.allclose(found, cells_of(typed), equal_nan=True, atol=0.01)
