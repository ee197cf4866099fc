"""The measurements behind docs/figures.md."""
