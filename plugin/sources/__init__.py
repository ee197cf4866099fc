"""Readers of the data that users bring: one for each kind."""
