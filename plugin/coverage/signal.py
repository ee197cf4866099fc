"""Combines the signals of several transmitters, tile by tile."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..geo.cells import Cells
from ..geo.tiles import TILE, TileStore
from ..physics.antennas import Antenna
from ..physics.diffraction import Link
from ..threads import in_parallel
from .network import Progress
from .path_loss import Losses, SiteLosses
from .site import Site

_MOST_BYTES = 192 * 2**20


class Transmitter(NamedTuple):
    site: Site
    link: Link
    antenna: Antenna
    power_dbm: float


class Signal:
    """The strongest signal in each cell, which compute() puts into `store`.

    Its layers are the level at an isotropic antenna, that signal's path loss, the index of its
    transmitter, and whether its path crosses a void.
    """

    LEVEL, LOSS, SERVER, DOUBT = range(4)

    def __init__(self, transmitters: Sequence[Transmitter], cells: Cells, target_m: float) -> None:
        self._transmitters, self._cells, self._target_m = transmitters, cells, target_m
        self.store = TileStore(cells.shape, [np.nan, np.nan, 0, 0], _MOST_BYTES)

    def compute(self, progress: Progress) -> None:
        """Takes the transmitters in order, so that a tie goes to the earlier one."""
        for index, each in enumerate(self._transmitters):
            around = SiteLosses(each.site, self._cells, self._target_m, each.link)
            count = math.prod(map(len, each.site.window))
            for done, losses in enumerate(in_parallel(around.wedge, range(around.wedges), count)):
                progress((index + done / around.wedges) / len(self._transmitters))
                if losses is not None:
                    gain_dbi = each.antenna.gain_toward_dbi(
                        losses.bearing_deg, losses.elevation_deg
                    )
                    self._add(index, each.power_dbm + gain_dbi - losses.loss_db, losses)

    def _add(self, index: int, level_dbm: Array, losses: Losses) -> None:
        values = np.array(
            [level_dbm, losses.loss_db, np.full_like(level_dbm, index), losses.crosses_void],
            np.float32,
        )
        across = self._cells.shape[1] // TILE + 1
        tiles = losses.rows // TILE * across + losses.columns // TILE
        for number in np.unique(tiles).tolist():
            tile, inside = self.store.tile(divmod(number, across), True), tiles == number
            rows, columns = losses.rows[inside] % TILE, losses.columns[inside] % TILE
            new = values[:, inside]
            wins = ~(new[self.LEVEL] <= tile[self.LEVEL, rows, columns])
            tile[:, rows[wins], columns[wins]] = new[:, wins]
