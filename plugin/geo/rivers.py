"""Lays river lines on a terrain, and floods the ground beside them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Callable

import numpy as np
from qgis.core import QgsCoordinateTransform, QgsGeometry

from ..arrays import Array
from ..physics.flood import first_wetting_m
from ..physics.river_network import Ground, RiverNetwork, river_network
from ..physics.river_surface import Place, river_surface_m
from .flooding import FloodLevels, Surface
from .frames import LocalFrames, line_vertices
from .sampling import heights_at, resampled
from .terrain import GriddedTerrain

_STEEPEST_STAGE = 0.02  # A change of stage from one line to the next is eased to this slope.


@dataclass(frozen=True)
class Rivers:
    """A network of rivers on a terrain."""

    terrain: GriddedTerrain
    ground: Ground
    network: RiverNetwork

    @property
    def nbytes(self) -> int:
        return self.network.nbytes

    @classmethod
    def of(
        cls,
        lines: Sequence[QgsGeometry],
        gauges: Array,
        terrain: GriddedTerrain,
        frames: LocalFrames,
        check_canceled: Callable[[], None],
    ) -> Rivers | None:
        """Returns None if no line has ground. Lines and gauges are in the terrain's CRS."""
        vertices = [line_vertices(line.constGet()) for line in lines]
        on_grid = terrain.extent().intersect(QgsGeometry.collectGeometry(lines).boundingBox())
        middle = np.array([list((terrain.extent() if on_grid.isNull() else on_grid).center())])
        width_m, height_m = np.linalg.norm(frames.jacobians(middle)[0], axis=0) * terrain.cell

        def heights_m(rows: Array, columns: Array) -> Array:
            centres = np.stack(terrain.centres(rows, columns), axis=-1)
            return heights_at(terrain, QgsCoordinateTransform(), centres)

        ground = Ground(heights_m, float(height_m), float(width_m / height_m))
        positions = _positions(np.concatenate([*vertices, gauges]), terrain, ground)
        *paths, places = np.split(positions, np.cumsum([len(each) for each in vertices]))
        network = river_network(paths, ground, places, check_canceled)
        return None if network is None else cls(terrain, ground, network)

    def nearest(self, places: Array) -> tuple[Array, Array, Array]:
        """Returns each place's nearest point, its distance in metres and the normal level there."""
        network, positions = self.network, _positions(places, self.terrain, self.ground)
        points = np.array([np.abs(network.positions - at).argmin() for at in positions], int)
        levels_m = np.array(list(map(network.surface_abreast_m, points, positions)))
        return points, np.abs(network.positions[points] - positions) * self.ground.cell_m, levels_m

    def flood_levels(
        self,
        stages_m: Array,
        window: Sequence[range],
        check_canceled: Callable[[], None],
        stride: int = 1,
    ) -> FloodLevels:
        """Floods a window. Its levels count up from the surface that these stages give."""
        terrain, (rows, columns) = self.terrain, window
        ground_m = terrain.max_pooled(rows, columns, stride, check_canceled)
        levels_m = self.network.levels_m(stages_m, _STEEPEST_STAGE * self.ground.cell_m)
        corner = stride * complex(columns.start * self.ground.aspect, rows.start)
        place = Place(corner, stride, self.ground.aspect)
        surface_m = river_surface_m(self.network, levels_m, ground_m, place, check_canceled)
        ground_m -= surface_m
        cells = np.array(self.ground.cells(self.network.channel)).T // stride
        cells -= (rows.start, columns.start)
        seeds = np.zeros(ground_m.shape, bool)
        seeds[tuple(cells[((cells >= 0) & (cells < seeds.shape)).all(axis=1)].T)] = True
        first_wet_m = first_wetting_m(ground_m, seeds & np.isfinite(ground_m), check_canceled)
        grids = (ground_m, first_wet_m, surface_m)
        return FloodLevels(*(terrain.grid(each, rows, columns, stride) for each in grids))


def drainage_levels(
    terrain: GriddedTerrain,
    window: Sequence[range],
    heights_above_drainage: Surface,
    check_canceled: Callable[[], None],
    stride: int = 1,
) -> FloodLevels:
    """Takes each cell's height above its drainage as the stage at which it gets wet."""
    rows, columns = window
    bounds = terrain.bounds(rows, columns, stride)
    above_m = resampled(*heights_above_drainage, bounds, (len(rows), len(columns)))[::-1]
    ground = terrain.grid(above_m, rows, columns, stride)
    surface_m = terrain.max_pooled(rows, columns, stride, check_canceled) - above_m
    grids = (np.nan_to_num(above_m, nan=np.inf), surface_m)
    return FloodLevels(ground, *(replace(ground, heights_m=each) for each in grids))


def _positions(points: Array, terrain: GriddedTerrain, ground: Ground) -> Array:
    """Returns points as a river network counts them."""
    x, y = points.T
    across = (x + terrain.wrap_offset_deg(x) - terrain.corner[0]) / terrain.cell[0]
    return np.asarray(across * ground.aspect + 1j * (terrain.corner[1] - y) / terrain.cell[1])
