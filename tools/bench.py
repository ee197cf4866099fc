"""Runs the benchmarks inside the QGIS program, and prints one row for each measurement."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

import bench_camera
import bench_coverage
import bench_export
import bench_fire
import bench_view
import bench_water
import bench_weather

GROUPS = {
    name: group
    for module in (
        *(bench_view, bench_coverage, bench_water, bench_weather),
        *(bench_fire, bench_camera, bench_export),
    )
    for name, group in module.GROUPS.items()
}


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("./dev bench")
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; all by default")
    parser.add_argument("--json", help="also write the rows to this file")
    options = parser.parse_args(arguments[1:])
    if unknown := set(options.groups) - set(GROUPS):
        parser.error(f"unknown group {', '.join(unknown)}")
    rows = []
    for group in options.groups or GROUPS:
        for row in GROUPS[group]():
            rows.append(row)
            figures = (f"{key}={value:.4g}" for key, value in row.items() if key != "name")
            print(f"{row['name']}: {', '.join(figures)}", flush=True)
    if options.json:
        (Path(arguments[0]) / options.json).write_text(json.dumps(rows, indent=1))
    return 0
