"""Connects effect layers to QGIS's 3D scenes."""
