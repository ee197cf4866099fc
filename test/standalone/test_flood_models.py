"""Floods from a hydraulic model's results, and floods coloured in classes."""

import numpy as np
import pytest
from flood_inputs import CELL, MODELLED, NORTH, RIVER, VALLEY, gauges, model_mesh, utc
from ground_inputs import mesh_layer
from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsDateTimeRange,
    QgsProcessingException,
    QgsProject,
    QgsRasterLayer,
)
from qgis.PyQt.QtGui import QColor

from effects3d import add_effect, render
from effects3d.plugin.effects import EFFECTS
from effects3d.plugin.layers.creation import add_suited_effect, can_take
from effects3d.plugin.layers.legend import legend_rows
from effects3d.plugin.physics.flood import hazard_rating
from support import Camera, X, Y, built, pixels, run, use_terrain, vector, write_dem

PROJECT = QgsProject.instance()
ABOVE = Camera.above(300, z=50)


@pytest.fixture(autouse=True)
def valley(tmp_path):
    return use_terrain(write_dem(tmp_path, VALLEY, CELL))


def depth_at(layer, when, north=0.0):
    drawing = built(layer, when and utc(f"2024-05-01T{when}:00"))
    assert not drawing.error
    found = drawing.probes[0](np.array([X, Y + north, 0]))
    return float(found[1].split()[1]) if found else 0.0


@pytest.mark.parametrize("group", ["Depth", "Water Level"])
def test_a_mesh_gives_the_depth_at_the_maps_time(tmp_path, group):
    layer = add_effect(model_mesh(tmp_path, group), "flood")
    for when, stage_m in (("00:00", 1), ("01:00", 2), ("02:00", 3), ("09:00", 2), (None, 3)):
        assert depth_at(layer, when, 10.3) == pytest.approx(stage_m - 0.515, abs=0.04)
    assert depth_at(layer, "00:00", 30) == 0
    times = PROJECT.timeSettings().temporalRange()
    assert (times.begin(), times.end()) == (utc("2024-05-01T00:00:00"), utc("2024-05-01T04:00:00"))
    assert layer.extent().width() == pytest.approx(400)


def test_a_model_in_feet_is_read_in_feet(tmp_path):
    layer = add_effect(model_mesh(tmp_path, unit_m=0.3048), "flood", results_unit="ft")
    assert depth_at(layer, "02:00", 10.3) == pytest.approx(2.485, abs=0.04)


def test_a_stack_of_depth_rasters_follows_its_bands_times(tmp_path):
    paths = []
    for stage_m in (1, 3):
        (tmp_path / str(stage_m)).mkdir()
        depths = np.where(np.abs(NORTH) < 20 * stage_m, stage_m - np.abs(NORTH) / 20, -9999)
        paths.append(str(write_dem(tmp_path / str(stage_m), depths[MODELLED], CELL, nodata=-9999)))
    gdal.BuildVRT(str(tmp_path / "depth.vrt"), paths, separate=True)
    stack = QgsRasterLayer(str(tmp_path / "depth.vrt"), "depth")
    hours = [utc(f"2024-05-01T0{hour}:00:00") for hour in (0, 2, 4)]
    times = stack.temporalProperties()
    times.setIsActive(True)
    times.setMode(Qgis.RasterTemporalMode.FixedRangePerBand)
    times.setFixedRangePerBand({n: QgsDateTimeRange(*hours[n - 1 : n + 1]) for n in (1, 2)})
    layer = add_effect(stack, "flood")
    assert depth_at(layer, "01:00", 7.5) == pytest.approx(1.625, abs=0.13)
    assert depth_at(layer, "00:00", 45) == 0


def test_only_results_with_water_are_offered_the_effect(tmp_path, valley, told):
    bare = mesh_layer(tmp_path, VALLEY[MODELLED], CELL)
    assert not can_take(bare, EFFECTS["flood"])
    assert not can_take(valley, EFFECTS["flood"])
    assert (
        "Its groups are: Bed Elevation"
        in built(add_effect(vector(RIVER), "flood", results=bare)).error
    )
    mesh = model_mesh(tmp_path)
    assert can_take(mesh, EFFECTS["flood"])
    with pytest.raises(QgsProcessingException, match="hold its depths already"):
        run("flood", EFFECT=add_effect(vector(RIVER), "flood", results=mesh))
    told.clear()


def test_a_models_flood_is_saved_and_reopened(tmp_path):
    layer_id = add_effect(model_mesh(tmp_path), "flood").id()
    assert PROJECT.write(str(tmp_path / "flood.qgz"))
    assert PROJECT.read(str(tmp_path / "flood.qgz"))
    assert depth_at(PROJECT.mapLayer(layer_id), "02:00", 10.3) == pytest.approx(2.485, abs=0.04)
    assert PROJECT.mapLayer(layer_id).crs().authid() == PROJECT.crs().authid()


def seen(when, time_s=0.0, camera=ABOVE):
    return pixels(render(camera.eye, camera.target, camera.size, time_s, when=utc(when)))


def classes_across(layer, picture, norths):
    """Returns the text of the legend's row whose colour is nearest at each place."""
    rows = legend_rows(layer)
    colors = np.array([QColor(color).getRgb()[:3] for color, _ in rows])
    found = [picture[ABOVE.pixel(X, Y + north, 52)][:3].astype(int) for north in norths]
    misses = np.abs(colors - np.array(found)[:, None]).max(axis=2)
    assert misses.min(axis=1).max() < 30
    return [rows[index][1] for index in misses.argmin(axis=1)]


def test_depth_classes_match_their_legend_in_the_users_unit():
    PROJECT.setDistanceUnits(Qgis.DistanceUnit.Feet)
    layer = add_suited_effect(vector(RIVER), "flood", "depth_map", stage_m=3)
    found = classes_across(layer, ABOVE.picture(), (5, 32, 48, 57))
    assert found == ["Depth ≤ 12 ft", "Depth ≤ 6 ft", "Depth ≤ 3 ft", "Depth ≤ 1 ft"]


def test_arrival_classes_count_from_the_start_of_the_gauges(tmp_path):
    inputs = gauges(tmp_path, 0)  # Here the stage rises from 1 m to 3 m between hours 72 and 96.
    layer = add_effect(
        vector(RIVER),
        "flood",
        gauges=inputs["GAUGES"],
        series_folder=str(tmp_path),
        color_by="arrival",
        arrival_classes_h=(24, 84),
    )
    found = classes_across(layer, seen("2024-05-05T00:00:00"), (10, 30, 50))
    assert found == ["Arrives after ≤ 24 h", "Arrives after ≤ 84 h", "Arrives after > 84 h"]


def test_arrival_and_hazard_come_from_a_mesh(tmp_path):
    mesh = model_mesh(tmp_path, velocity=(0, 0.1))
    layer = add_effect(mesh, "flood", color_by="arrival")
    PROJECT.layerTreeRoot().findLayer(mesh).setItemVisibilityChecked(False)
    found = classes_across(layer, seen("2024-05-01T02:00:00"), (10, 40))
    assert found == ["Arrives after ≤ 1 h", "Arrives after ≤ 3 h"]
    layer.set_parameters(color_by="hazard")
    found = classes_across(layer, seen("2024-05-01T02:00:00"), (10, 40, 57.5))
    assert found == ["Danger for all", "Danger for most", "Caution"]


def test_the_hazard_rating_is_defras():
    rating = hazard_rating(np.array([0.2, 0.5, 1.0]), np.array([0.5, 1.0, 2.0]))
    assert rating == pytest.approx([0.7, 1.75, 3.5])


@pytest.mark.parametrize(("color_by", "cause"), [("hazard", "velocities"), ("arrival", "a series")])
def test_a_colouring_that_lacks_its_data_says_so(color_by, cause, told):
    assert cause in built(add_effect(vector(RIVER), "flood", stage_m=2, color_by=color_by)).error
    told.clear()


@pytest.mark.parametrize("velocity", [(3, 0), (0, -3)])
def test_ripples_and_foam_move_with_the_models_velocity(tmp_path, velocity):
    mesh = model_mesh(tmp_path, velocity=velocity)
    add_effect(mesh, "flood", wind_speed_m_s=0.5)
    PROJECT.layerTreeRoot().findLayer(mesh).setItemVisibilityChecked(False)
    near = Camera.above(24, z=53, size=(200, 200))  # A pixel is 0.1 m wide.
    first, second = (seen("2024-05-01T02:00:00", t, near)[..., 1] * 1.0 for t in (0.9, 1.1))
    spectra = [np.fft.fft2(each - each.mean()) for each in (first, second)]
    match = np.fft.fftshift(np.fft.ifft2(spectra[1] * spectra[0].conj()).real)
    down, right = np.subtract(np.unravel_index(match.argmax(), match.shape), 100)
    assert (right, -down) == pytest.approx(np.multiply(velocity, 2), abs=1)
