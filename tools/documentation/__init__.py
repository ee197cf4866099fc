"""Writes the reference pages, the gallery and the translations."""
