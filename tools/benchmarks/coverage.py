"""Radar coverage: its error, its speed beside GDAL, its memory, and its picture."""

from __future__ import annotations

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Callable

import numpy as np
import processing
from harness import scenes
from osgeo import gdal
from qgis.core import QgsApplication, QgsVectorFileWriter

import effects3d
from benchmarks.exact_sight import along_straight_line
from effects3d.plugin.images import rgba

Rows = Iterator[dict[str, Any]]
_RANGE_M, _MAST_M = 27_000, 30
_REFRACTION = 0.75  # GDAL's coefficient for a 4/3 earth


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def _ours(sites: Any, dem: Path = scenes.KARWENDEL, **options: Any) -> Any:
    inputs = {"INPUT": scenes.points(sites), "DEM": str(dem), "RANGE": _RANGE_M, "MAST": _MAST_M}
    return processing.run(
        "effects3d:radarcoverage", {**inputs, "OUTPUT": "TEMPORARY_OUTPUT", **options}
    )


def _gdal_program(site: Any, folder: str) -> Any:
    path = f"{folder}/viewshed.tif"
    options = {"-ox": site[0], "-oy": site[1], "-oz": _MAST_M, "-md": _RANGE_M, "-cc": _REFRACTION}
    words = [str(word) for pair in options.items() for word in pair]
    command = ["gdal_viewshed", "-q", *words, "-om", "GROUND", "-a_nodata", "-1", "-ov", "-1"]
    subprocess.run([*command, str(scenes.KARWENDEL), path], check=True)
    return gdal.Open(path)


def _gdal_routine(site: Any, band: Any) -> Any:
    return gdal.ViewshedGenerate(
        *(
            band,
            "MEM",
            "",
            [],
            float(site[0]),
            float(site[1]),
            _MAST_M,
            0,
            0,
            0,
            -1,
            -1,
            _REFRACTION,
        ),
        *(gdal.GVM_Edge, _RANGE_M),
        heightMode=gdal.GVOT_MIN_TARGET_HEIGHT_FROM_GROUND,
    )


def _combined(viewsheds: Iterator[Any], dem: Any, folder: str) -> Any:
    lowest = np.full((dem.RasterYSize, dem.RasterXSize), np.nan, np.float32)
    for viewshed in viewsheds:
        shift = np.subtract(viewshed.GetGeoTransform(), dem.GetGeoTransform())
        row, column = round(-shift[3] / 30), round(shift[0] / 30)
        values = viewshed.ReadAsArray()
        window = lowest[row : row + values.shape[0], column : column + values.shape[1]]
        np.fmin(window, values, out=window, where=values >= 0)
    file = gdal.GetDriverByName("GTiff").Create(
        f"{folder}/all.tif", *lowest.shape[::-1], 1, gdal.GDT_Float32
    )
    file.WriteArray(lowest)
    return lowest


def error() -> Rows:
    """Measures our error and GDAL's. Sites stand on cell centres, where GDAL puts them anyway."""
    heights, transform = scenes.read_dem(scenes.KARWENDEL)
    random, dem = np.random.default_rng(5), gdal.Open(str(scenes.KARWENDEL))
    groups = {
        "summits": scenes.summits(heights, 5, seed=4),
        "anywhere": random.integers(300, 1700, (5, 2)),
    }
    for name, cells in groups.items():
        errors = []
        for cell, site in zip(cells, scenes.centres(transform, cells)):
            with tempfile.TemporaryDirectory() as folder:
                theirs = _combined(iter([_gdal_program(site, folder)]), dem, folder)
            ours = scenes.read_dem(_ours([site])["OUTPUT"])[0]
            for at in random.permutation(np.argwhere(np.isfinite(ours + theirs)))[:400]:
                exact = along_straight_line(heights, cell, at, 30, _MAST_M)
                errors.append([abs(found[tuple(at)] - exact) for found in (ours, theirs)])
        (median, gdal_median), (p95, gdal_p95) = np.percentile(errors, [50, 95], axis=0).tolist()
        yield {
            "name": f"coverage error in metres, sites on {name}",
            **{"median": median, "p95": p95, "gdal_median": gdal_median, "gdal_p95": gdal_p95},
        }


def speed() -> Rows:
    heights, transform = scenes.read_dem(scenes.KARWENDEL)
    dem = gdal.Open(str(scenes.KARWENDEL))
    for count in (1, 20, 200):
        sites = scenes.centres(transform, scenes.summits(heights, count, seed=count))
        with tempfile.TemporaryDirectory() as folder:
            ours, program, routine = map(
                statistics.median,
                zip(*(_one_round(sites, dem, folder) for _ in range(1 if count > 20 else 5))),
            )
        yield {
            "name": f"coverage of {count} site(s) to 27 km",
            **{"seconds": ours, "gdal_in_memory_seconds": routine, "ratio": routine / ours},
            **{"gdal_viewshed_seconds": program, "ratio_to_gdal_viewshed": program / ours},
        }


def _one_round(sites: Any, dem: Any, folder: str) -> tuple[float, float, float]:
    return (
        timed(lambda: _ours(sites)),
        timed(lambda: _combined((_gdal_program(site, folder) for site in sites), dem, folder)),
        timed(
            lambda: _combined(
                (_gdal_routine(site, dem.GetRasterBand(1)) for site in sites), dem, folder
            )
        ),
    )


def large() -> Rows:
    """Times qgis_process on the Karwendel, mirrored to 630 by 600 km, and notes its memory."""
    heights, transform = scenes.read_dem(scenes.KARWENDEL)
    strip = np.tile(np.hstack([heights, heights[:, ::-1]]).astype(np.int16), 5)
    with tempfile.TemporaryDirectory() as folder:
        dem = gdal.GetDriverByName("GTiff").Create(
            f"{folder}/dem.tif", strip.shape[1], 10 * len(strip), 1, gdal.GDT_Int16
        )
        dem.SetGeoTransform((200_000, *transform[1:]))
        dem.SetProjection(gdal.Open(str(scenes.KARWENDEL)).GetProjection())
        for number in range(10):
            dem.WriteArray(strip[:: -1 if number % 2 else 1], 0, number * len(strip))
            dem.FlushCache()
        cells = scenes.summits(heights, 50, seed=6) + np.random.default_rng(6).integers(
            1, 4, (50, 2)
        ) * (4200, 4000)
        sites = scenes.points(scenes.centres(dem.GetGeoTransform(), cells))
        dem = None
        options = QgsVectorFileWriter.SaveVectorOptions()
        QgsVectorFileWriter.writeAsVectorFormatV3(
            sites, f"{folder}/sites.gpkg", sites.transformContext(), options
        )
        profiles = Path(QgsApplication.qgisSettingsDirPath()).parents[1]
        environment = {**os.environ, "QGIS_CUSTOM_CONFIG_PATH": str(profiles)}
        command = ["qgis_process", "run", "effects3d:radarcoverage", "--", "RANGE=250000"]
        command += ["INPUT=sites.gpkg", "DEM=dem.tif", "OUTPUT=seen.tif"]
        # A small parent, as a child's peak memory starts from its parent's.
        measure = "import resource as r, subprocess as s, sys; s.check_output(sys.argv[1:]); "
        measure += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
        start = time.perf_counter()
        peak_kib = subprocess.check_output(
            ["/usr/bin/python3", "-c", measure, *command], cwd=folder, env=environment
        )
        seconds = time.perf_counter() - start
    yield {
        "name": "coverage of 50 sites to 250 km at 30 m",
        "seconds": seconds,
        "peak_gb": int(peak_kib) * 1024 / 1e9,
    }


def picture() -> Rows:
    """Compares each raster cell with the pixel that shows its centre from straight above."""
    heights, transform = scenes.read_dem(scenes.KARWENDEL)
    size, up_m, centre = 1400, 9000, np.array([1000, 1000])
    for count, target_m in ((1, 0), (1, 100), (5, 0), (5, 100)):
        scenes.open_karwendel()
        cells = scenes.summits(heights[600:1400, 600:1400], count, seed=8) + 600
        sites = scenes.centres(transform, cells)
        counts = scenes.read_dem(_ours(sites, TARGET=target_m, COUNT="TEMPORARY_OUTPUT")["COUNT"])[
            0
        ]
        looks: Any = {
            "color": "#ff00ff",
            "fill_pct": 100,
            "rings": 0,
            "edge_pct": 0,
            "scan": "none",
        }
        effects3d.add_effect(
            scenes.points(sites), "radar", range_m=_RANGE_M, target_m=target_m, **looks
        )
        x, y = scenes.centres(transform, [centre])[0]
        tilt = np.radians(0.3)
        eye = np.array([x, y - up_m * np.tan(tilt), up_m])
        pixels = rgba(effects3d.render(tuple(eye), (x, y, 0), (size, size)))
        ground = np.indices((300, 300)).reshape(2, -1).T + centre - 150
        offsets = (
            np.column_stack([scenes.centres(transform, ground), heights[tuple(ground.T)]]) - eye
        )
        depth = offsets @ (0, np.sin(tilt), -np.cos(tilt))
        across = np.array([-offsets @ (0, np.cos(tilt), np.sin(tilt)), offsets[:, 0]]) / depth
        at = np.floor(size / 2 * (1 + across / np.tan(np.radians(22.5)))).astype(int)
        in_view = ((at >= 0) & (at < size)).all(axis=0)
        colors = pixels[tuple(at[:, in_view])].astype(int)
        agree = (colors[:, 2] - colors[:, 1] > 60) == (counts[tuple(ground[in_view].T)] > 0)
        yield {
            "name": f"picture and raster, {count} site(s), target {target_m} m",
            "agree_pct": 100 * agree.mean(),
        }


GROUPS = {
    "coverage-error": error,
    "coverage-speed": speed,
    "coverage-picture": picture,
    "coverage-large": large,
}
