"""An algorithm reads its input's numbers as an effect does."""

import numpy as np
import pytest
from qgis.core import QgsProcessingException, QgsProperty, QgsVectorLayer

from support import UTM, Log, X, Y, cells_of, point, run, vector, wall_dem, write_dem


def test_a_thousands_point_among_decimal_commas_is_reported(tmp_path):
    path, log = tmp_path / "sites.csv", Log()
    path.write_text(f"x;y;reach\n{X:.0f};{Y:.0f};12.000\n{X + 50:.0f};{Y:.0f};150,5\n")
    address = f"{path.as_uri()}?delimiter=;&xField=x&yField=y&crs={UTM}"
    sites = QgsVectorLayer(address, "sites", "delimitedtext")
    dem = write_dem(tmp_path, np.zeros((20, 20)), 30)
    run("radarcoverage", log, INPUT=sites, DEM=dem, RANGE=QgsProperty.fromField("reach"))
    assert any("12.000" in text for text in log.warnings)


@pytest.mark.parametrize(
    "ranges", [QgsProperty.fromField("range_km"), QgsProperty.fromExpression('"range_km"')]
)
def test_a_field_is_read_in_the_unit_that_its_name_states(tmp_path, ranges):
    sites = vector((point(), 0.25), fields="field=range_km:double")
    job = {"INPUT": sites, "DEM": wall_dem(tmp_path)}
    found, expected = (run("radarcoverage", RANGE=each, **job)["OUTPUT"] for each in (ranges, 250))
    assert np.array_equal(cells_of(found), cells_of(expected), equal_nan=True)


def test_ranges_that_are_all_shorter_than_a_cell_are_refused(tmp_path):
    dem = write_dem(tmp_path, np.zeros((20, 20)), 900)
    with pytest.raises(QgsProcessingException, match="240 m, which is less than a cell"):
        run("horizonprofile", INPUT=vector(point()), DEM=dem, RANGE=240)


def test_a_floods_progress_moves_while_one_level_is_filled(tmp_path):
    log, seen = Log(), []
    log.progressChanged.connect(seen.append)
    run("flood", log, INPUT=vector(point()), DEM=wall_dem(tmp_path), LEVEL=101)
    assert seen == sorted(seen)
    assert len({percent for percent in seen if 0 < percent < 70}) > 3


def test_best_sites_warns_of_ground_behind_a_void(tmp_path):
    heights, log = np.zeros((41, 41)), Log()
    heights[:, 25] = -9999
    dem = write_dem(tmp_path, heights, 10, nodata=-9999)
    run("bestsites", log, INPUT=vector(point()), DEM=dem, RANGE=150)
    assert "behind a void" in log.warnings[0]
