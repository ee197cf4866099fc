"""Turns QGIS layers into arrays in metres."""
