"""Runs passes inside QGIS's own 3D engine."""
