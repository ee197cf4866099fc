"""Physical models in numpy alone, with no QGIS or Qt."""
