"""QGIS layers as arrays in metres."""
