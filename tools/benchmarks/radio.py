"""Radio signal coverage: its speed beside SPLAT!, and how far it is from single paths."""

from __future__ import annotations

import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import processing
from harness import scenes
from osgeo import gdal

from benchmarks.coverage import Rows, timed

_SITE = (11.5, 47.42)  # This is a longitude and a latitude in the Karwendel.
_MAST_M, _RECEIVER_M, _FREQUENCY_MHZ = 30, 2, 900
_LINK = {"MAST": _MAST_M, "TARGET": _RECEIVER_M, "FREQUENCY": _FREQUENCY_MHZ}
# These are SPLAT!'s ground, refraction, frequency, climate, polarisation and two medians.
_SPLAT_MODEL = f"22\n0.003\n301\n{_FREQUENCY_MHZ}\n5\n0\n0.5\n0.5\n"


def _ours(site: Any, crs: str, dem: Path, range_m: float) -> str:
    source = scenes.memory_layer("Point", crs, [f"Point({site[0]} {site[1]})"])
    inputs = {"INPUT": source, "DEM": str(dem), "RANGE": range_m, "OUTPUT": "TEMPORARY_OUTPUT"}
    return str(processing.run("effects3d:signalcoverage", {**inputs, **_LINK})["OUTPUT"])


def _write_inputs(folder: Path) -> Path:
    """Writes one tile of 3 arc seconds, which both programs read, and SPLAT!'s site."""
    tile, half = folder / "N47E011.hgt", 0.5 / 1200
    bounds = (11 - half, 47 - half, 12 + half, 48 + half)
    options = {"dstSRS": "EPSG:4326", "outputBounds": bounds, "width": 1201, "height": 1201}
    warped = gdal.Warp(
        "", str(scenes.KARWENDEL), format="MEM", outputType=gdal.GDT_Int16, dstNodata=0, **options
    )
    gdal.Translate(str(tile), warped, format="SRTMHGT", noData=-32768)
    subprocess.run(["srtm2sdf", "-d", "/dev/null", tile.name], cwd=folder, capture_output=True)
    (folder / "site.qth").write_text(f"site\n{_SITE[1]}\n{360 - _SITE[0]}\n{_MAST_M}m\n")
    (folder / "site.lrp").write_text(_SPLAT_MODEL)
    return tile


def _splat(folder: Path, range_m: float, *model: str) -> None:
    job = ["-t", "site", "-L", str(_RECEIVER_M), "-R", str(range_m / 1000), "-metric", "-o", "map"]
    done = subprocess.run(["splat", *job, *model], cwd=folder, capture_output=True, check=True)
    if b".sdf" not in done.stdout:
        raise RuntimeError("SPLAT! found no terrain")


def speed() -> Rows:
    """Times both from the terrain's file to the map's. SPLAT! takes the faster of its models."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tile = _write_inputs(folder)
        for km in (10, 30):
            ours = min(timed(partial(_ours, _SITE, "EPSG:4326", tile, 1000 * km)) for _ in "12")
            splat = min(
                timed(partial(_splat, folder, 1000 * km, *model)) for model in ((), ("-olditm",))
            )
            figures = {"seconds": ours, "splat_seconds": splat, "ratio": splat / ours}
            yield {"name": f"signal coverage to {km} km at 3 arc seconds", **figures}


def error() -> Rows:
    """Compares 1,000 random cells with pathprofile's loss to their centres."""
    heights, transform = scenes.read_dem(scenes.KARWENDEL)
    (site,) = scenes.centres(transform, scenes.summits(heights, 1, seed=2))
    for km in (8.5, 27):  # The second has ten times the cells.
        start = time.perf_counter()
        path = _ours(site, scenes.KARWENDEL_CRS, scenes.KARWENDEL, 1000 * km)
        seconds = time.perf_counter() - start
        loss_db = scenes.read_dem(Path(path))[0]
        known = np.argwhere(np.isfinite(loss_db))
        cells = np.random.default_rng(1).permutation(known)[:1000]
        ends = scenes.centres(transform, cells)
        lines = [f"LineString({site[0]} {site[1]}, {x} {y})" for x, y in ends]
        inputs = {"DEM": str(scenes.KARWENDEL), "OUTPUT": "TEMPORARY_OUTPUT", **_LINK}
        inputs["INPUT"] = scenes.memory_layer("LineString", scenes.KARWENDEL_CRS, lines)
        paths = processing.run("effects3d:pathprofile", inputs)["OUTPUT"].getFeatures()
        errors = np.abs(loss_db[tuple(cells.T)] - [path["loss_db"] for path in paths])
        yield {
            "name": f"signal coverage to {km} km at 30 m, against single paths",
            **{"cells": len(known), "seconds": seconds},
            **dict(zip(("median_db", "p95_db", "p99_db"), np.percentile(errors, [50, 95, 99]))),
        }


GROUPS = {"signal-speed": speed, "signal-error": error}
