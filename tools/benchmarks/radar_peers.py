"""Grids a radar volume's column maximum in wradlib and in Py-ART. It runs in their own Python.

Its arguments are the file, the grid's west, north, cell, rows and columns, and a folder. It saves
each map there, and prints the seconds that each took. Their imports are not timed.
"""

from __future__ import annotations

import json
import sys
import time
from typing import Any

import numpy as np
import pyart
import wradlib

_NO_ECHO_DBZ = -32.0


def by_wradlib(path: str, x: Any, y: Any) -> Any:
    """Each cell takes the nearest gate of each sweep."""
    file = wradlib.io.read_opera_hdf5(path)
    site = tuple(float(file["where"][name]) for name in ("lon", "lat", "height"))
    cells = np.column_stack([each.ravel() for each in np.meshgrid(x, y)])
    distances_m, greatest = np.hypot(*cells.T), np.full(len(cells), np.nan)
    for name in {key.partition("/")[0] for key in file if key.startswith("dataset")}:
        where, what = file[f"{name}/where"], file[f"{name}/data1/what"]
        stored = file[f"{name}/data1/data"]
        dbz = stored * what["gain"] + what["offset"]
        dbz[(stored == what["undetect"]) | (stored == what["nodata"])] = np.nan
        ranges_m = 1000 * where["rstart"] + (np.arange(dbz.shape[1]) + 0.5) * where["rscale"]
        bearings = (np.arange(len(dbz)) + 0.5) * 360 / len(dbz)
        gates = wradlib.georef.spherical_to_xyz(ranges_m, bearings, where["elangle"], site)[0]
        gates = gates[..., :2].reshape(-1, 2)
        near = distances_m <= np.hypot(*gates[-1])
        greatest[near] = np.fmax(
            greatest[near], wradlib.ipol.Nearest(gates, cells[near])(dbz.ravel())
        )
    return greatest.reshape(len(y), len(x))


def by_pyart(path: str, x: Any, y: Any) -> Any:
    """It takes the maximum along the rays first, and then grids that one sweep."""
    radar = pyart.aux_io.read_odim_h5(path, file_field_names=True)
    field = radar.fields["DBZH"]  # One NaN would spread through the spline of a whole sweep.
    field["data"] = np.nan_to_num(field["data"].filled(np.nan), nan=_NO_ECHO_DBZ)
    flat = pyart.retrieve.composite_reflectivity(radar, field="DBZH")
    limits = ((0, 0), (y[-1], y[0]), (x[0], x[-1]))
    options = {"weighting_function": "Nearest", "h_factor": (0, 1, 1), "dist_factor": (0, 1, 1)}
    grid = pyart.map.grid_from_radars(flat, (1, len(y), len(x)), limits, **options)
    return grid.fields["composite_reflectivity"]["data"][0, ::-1].filled(np.nan)


def main(path: str, *numbers_and_folder: str) -> None:
    west, north, cell, rows, columns = map(float, numbers_and_folder[:-1])
    x, y = west + (np.arange(columns) + 0.5) * cell, north - (np.arange(rows) + 0.5) * cell
    seconds: dict[str, float] = {}
    for name, grid in (("wradlib", by_wradlib), ("pyart", by_pyart)) * 2:
        start = time.perf_counter()
        np.save(f"{numbers_and_folder[-1]}/{name}.npy", grid(path, x, y))
        seconds[name] = min(time.perf_counter() - start, seconds.get(name, np.inf))
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
