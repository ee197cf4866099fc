"""Writes a few patches that lie far apart as one GeoTIFF that is small and draws quickly."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..geo.terrain import GriddedTerrain
from ..geo.tiles import TILE, Key
from .algorithm import Run, Styler
from .formats import NODATA
from .gdal_errors import checked
from .rasters import RasterOutput

# The file's index takes 8 bytes for every block, empty or not, so blocks grow with the grid.
_BLOCK_SIDES = (512, 1024, 2048, 4096)
_USUAL_BLOCKS, _MOST_BLOCKS = 5_000_000, 50_000_000
MOST_SPARSE_CELLS = _MOST_BLOCKS * _BLOCK_SIDES[-1] ** 2
_OVERVIEW_STEP = 4
_SIDE_WITHOUT_OVERVIEWS = 4096


class SparseOutput(RasterOutput):
    """An output of one band. Its overviews hold the greatest value, so that no patch is lost.

    They are filled tile by tile, as GDAL would read every empty cell to build them.
    """

    def __init__(
        self,
        run: Run,
        name: str,
        band: str,
        styler: Styler,
        grid: GriddedTerrain,
        whole_numbers: bool = False,
    ) -> None:
        self._cell_count = grid.shape[0] * grid.shape[1]
        super().__init__(run, name, [band], styler, whole_numbers, grid)
        self._factors, factor = [], 1
        while max(grid.shape) / factor > _SIDE_WITHOUT_OVERVIEWS:
            factor *= _OVERVIEW_STEP
            self._factors.append(factor)
        if self._factors:
            checked(self.dataset.BuildOverviews, self._shown_path, "NONE", self._factors)

    def _options(self) -> list[str]:
        fitting = (side for side in _BLOCK_SIDES if self._cell_count <= _USUAL_BLOCKS * side**2)
        side = next(fitting, _BLOCK_SIDES[-1])
        blocks = ["TILED=YES", f"BLOCKXSIZE={side}", f"BLOCKYSIZE={side}", "SPARSE_OK=YES"]
        return [*blocks, "COMPRESS=DEFLATE", "ZLEVEL=1", "BIGTIFF=NO"]

    def _flush(self) -> None:
        """Leaves the writing to GDAL's cache, as a flush would rewrite the whole index."""

    def write(self, key: Key, *bands: Array) -> None:
        super().write(key, *bands)
        values = np.nan_to_num(bands[0], nan=NODATA)
        for index, factor in enumerate(self._factors):
            values = _greatest(values, max(TILE // factor, 1))
            self._add_to_overview(index, [at * TILE // factor for at in key], values)

    def _add_to_overview(self, index: int, corner: Sequence[int], values: Array) -> None:
        overview, (row, column) = self.dataset.GetRasterBand(1).GetOverview(index), corner
        values = values[: overview.YSize - row, : overview.XSize - column]
        place = (column, row, *values.shape[::-1])
        # A coarse cell may hold several tiles.
        before = np.frombuffer(checked(overview.ReadRaster, self._shown_path, *place), self._type)
        merged = np.maximum(before, values.ravel().astype(self._type))
        checked(overview.WriteRaster, self._shown_path, *place, merged.tobytes())


def _greatest(square: Array, side: int) -> Array:
    """Shrinks a square to this side, keeping the greatest value of each block."""
    step = len(square) // side
    return np.asarray(square.reshape(side, step, side, step).max(axis=(1, 3)))
