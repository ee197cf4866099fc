"""Builds the zip that users install."""
