"""Floods dem.tif by its height above drainage in pysheds. It runs in the peers' own Python.

It reads the streams as GeoJSON shapes from its input, and prints the seconds of its second run,
which compiles nothing.
"""

from __future__ import annotations

import json
import sys
import time
from typing import Any

import numpy as np
from pysheds.grid import Grid


def flood(streams: Any, stage_m: float) -> None:
    grid = Grid.from_raster("dem.tif")
    dem = grid.read_raster("dem.tif")
    directions = grid.flowdir(grid.resolve_flats(grid.fill_depressions(dem)))
    depths_m = grid.compute_hand(directions, dem, grid.rasterize(streams) > 0)
    depths_m[:] = np.fmax(stage_m - depths_m, 0)
    grid.to_raster(depths_m, "pysheds.tif")


if __name__ == "__main__":
    shapes = json.load(sys.stdin)
    flood(shapes, float(sys.argv[1]))
    start = time.perf_counter()
    flood(shapes, float(sys.argv[1]))
    print(time.perf_counter() - start)
