"""Runs passes offscreen through PyOpenGL."""
