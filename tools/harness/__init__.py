"""Drives the QGIS program for the demo, the tests, the benchmarks and the gallery."""
