"""The measurements behind docs/figures.md."""

from harness import scenes

scenes.paints_ground = True
