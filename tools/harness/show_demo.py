"""Opens the demo and leaves it running or, given a path, saves its picture there."""

from __future__ import annotations

from harness.driving import open_demo, still_picture


def main(arguments: list[str]) -> int | None:
    canvas = open_demo()
    if not arguments:
        return None
    return 0 if still_picture(canvas, time_s=2.3).save(arguments[0]) else 1
