"""Runs the benchmarks inside the QGIS program, and prints one row for each measurement."""

from __future__ import annotations

import argparse
import json
from pathlib import Path
from typing import Callable

from benchmarks import (
    camera,
    cesium,
    coverage,
    crowds,
    echoes,
    endurance,
    export,
    fire,
    interfaces,
    passes,
    radio,
    river_floods,
    startup,
    view,
    water,
    weather,
)

GROUPS: dict[str, Callable[..., view.Rows]] = {
    name: group
    for module in (
        *(cesium, crowds, echoes, view, coverage, radio, water, weather, passes),
        *(river_floods, fire, camera, export, interfaces, startup, endurance),
    )
    for name, group in module.GROUPS.items()
}


def _shown(value: object) -> str:
    return value if isinstance(value, str) else f"{value:.4g}"


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("./dev bench")
    parser.add_argument(
        "groups",
        nargs="*",
        help=f"any of {', '.join(GROUPS)}; all by default. cesium:rain:lake runs those scenes.",
    )
    parser.add_argument("--json", help="also write the rows to this file")
    parser.add_argument("--on-screen", action="store_true", help="use the display and its GPU")
    options = parser.parse_args(arguments[1:])
    chosen = [group.split(":") for group in options.groups or GROUPS]
    if unknown := {group for group, *_ in chosen} - set(GROUPS):
        parser.error(f"unknown group {', '.join(unknown)}")
    rows = []
    for group, *cases in chosen:
        for row in GROUPS[group](*cases):
            rows.append(row)
            figures = (f"{key}={_shown(value)}" for key, value in row.items() if key != "name")
            print(f"{row['name']}: {', '.join(figures)}", flush=True)
            if options.json:
                (Path(arguments[0]) / options.json).write_text(json.dumps(rows, indent=1))
    return 0
