"""An algorithm reads its input's numbers as an effect does."""

import numpy as np
from qgis.core import QgsProperty, QgsVectorLayer

from support import UTM, Log, X, Y, run, write_dem


def test_a_thousands_point_among_decimal_commas_is_reported(tmp_path):
    path, log = tmp_path / "sites.csv", Log()
    path.write_text(f"x;y;reach\n{X:.0f};{Y:.0f};12.000\n{X + 50:.0f};{Y:.0f};150,5\n")
    address = f"{path.as_uri()}?delimiter=;&xField=x&yField=y&crs={UTM}"
    sites = QgsVectorLayer(address, "sites", "delimitedtext")
    dem = write_dem(tmp_path, np.zeros((20, 20)), 30)
    run("radarcoverage", log, INPUT=sites, DEM=dem, RANGE=QgsProperty.fromField("reach"))
    assert any("12.000" in text for text in log.warnings)
