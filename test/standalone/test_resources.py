"""What is opened is closed again."""

import gc
import subprocess
import sys
from pathlib import Path

import numpy as np
from qgis.core import QgsProject, QgsRasterLayer

from effects3d import add_effect
from support import VIEW, built, point, run, use_terrain, vector, wall_dem, write_dem


def times_open(path):
    gc.collect()
    return sum(each.resolve() == Path(path) for each in Path("/proc/self/fd").iterdir())


def test_builds_and_algorithms_close_the_elevation(tmp_path):
    path = wall_dem(tmp_path)
    use_terrain(path)
    radar = add_effect(vector(point()), "radar", range_m=200)
    for mast_m in range(1, 30):
        radar.set_parameters(mast_m=mast_m)
        assert built(radar).passes
        run("radarcoverage", INPUT=radar.source_layer(), DEM=path, RANGE=100)
    assert 0 < times_open(path) < 8
    VIEW.picture()
    QgsProject.instance().clear()
    del radar
    assert times_open(path) == 0


def test_a_raster_source_stays_readable_and_is_closed_with_its_effect(tmp_path):
    path = write_dem(tmp_path, np.full((9, 9), 20), 1000)
    QgsProject.instance().setCrs(QgsRasterLayer(path).crs())
    weather = add_effect(QgsRasterLayer(path), "weather", raster_unit="mm_h")
    assert built(weather).passes
    QgsProject.instance().clear()
    del weather
    assert times_open(path) == 0


def test_a_script_may_let_go_of_a_raster_effect_after_qgis_has_exited(tmp_path):
    program = """
import gc, sys, effects3d
from qgis.core import QgsApplication, QgsFeedback, QgsRasterLayer
application = QgsApplication([], True)
application.initQgis()
weather = effects3d.add_effect(QgsRasterLayer(sys.argv[1]), "weather", raster_unit="mm_h")
drawing = weather.build(weather.crs()).run(QgsFeedback())
application.exitQgis()
del weather, drawing
gc.collect()
"""
    path = write_dem(tmp_path, np.full((9, 9), 20), 1000)
    assert subprocess.run([sys.executable, "-c", program, path]).returncode == 0
