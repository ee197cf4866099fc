"""Reads heights that are encoded in pictures, as terrarium and MapTiler tiles are."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence

import numpy as np
from qgis.core import (
    QgsFeedback,
    QgsProviderRegistry,
    QgsRasterBlockFeedback,
    QgsRasterLayer,
    QgsRectangle,
)
from qgis.PyQt.QtCore import Qt

from ..arrays import Array
from ..messages import EffectError, tr
from .height_units import HeightSettings, layer_height_unit
from .pyramid import Loaded, Pyramid, Tile

_HALF_WORLD = math.pi * 6_378_137  # in Web Mercator
_COARSEST_PROBED_CELL = 160.0  # This is zoom 10. Any server of terrain goes deeper.
_INSET_CELLS = 1e-4  # QGIS would also fetch the tiles that merely touch a block.


class XyzTiles(Pyramid):
    """A layer's tiles in Web Mercator, which QGIS downloads, caches and decodes."""

    side = 256
    corner = (-_HALF_WORLD, _HALF_WORLD)
    detail_m = 40.0

    def __init__(self, layer: QgsRasterLayer, settings: HeightSettings) -> None:
        self.name, self.crs, self.extent = layer.name(), layer.crs(), layer.extent()
        self._source = layer.providerType(), layer.source()
        self._unit = layer_height_unit(layer, settings)
        self.unit_m, self.offset_m = self._unit.unit_m, self._unit.offset_m
        cells, top_cell = layer.dataProvider().nativeResolutions(), 2 * _HALF_WORLD / self.side
        deepest, shallowest = (round(math.log2(top_cell / at)) for at in (min(cells), max(cells)))
        self.cell, self.coarsest_level = top_cell / 2**deepest, deepest - max(shallowest, 0)
        probed = math.floor(math.log2(_COARSEST_PROBED_CELL / self.cell))
        self.last_probed_level = min(probed, self.coarsest_level)
        self.key = (self._source, self._unit)

    def serves(self, tile: Tile, feedback: QgsFeedback) -> bool:
        return self.may_hold(tile) and not next(self.load([tile], feedback)).missing

    def load(self, tiles: Sequence[Tile], feedback: QgsFeedback) -> Iterator[Loaded]:
        if self._unit.error:
            raise EffectError(self._unit.error)
        # QGIS downloads the tiles of one block at the same time, so neighbours go together.
        runs = itertools.groupby(enumerate(tiles), lambda t: (t[1].row, t[1].column - t[0]))
        for _, numbered in runs:
            run = [tile for _, tile in numbered]
            for tile, raw in zip(run, np.hsplit(self._row(run, feedback), len(run))):
                missing = frozenset([tile] if np.isnan(raw).all() else [])
                yield Loaded(
                    tile, raw * np.float32(self.unit_m) + np.float32(self.offset_m), missing
                )

    def _row(self, run: Sequence[Tile], feedback: QgsFeedback) -> Array:
        """Returns the values of tiles that lie side by side, with NaN where one is missing."""
        bounds = QgsRectangle(self.bounds(run[0]))
        bounds.combineExtentWith(self.bounds(run[-1]))
        bounds.grow(-_INSET_CELLS * self.cell)
        provider = QgsProviderRegistry.instance().createProvider(*self._source)
        if provider is None or not provider.isValid():
            raise EffectError(tr("“{layer}” cannot be read as numbers.").format(layer=self.name))
        own = QgsRasterBlockFeedback()
        link = feedback.canceled.connect(own.cancel, Qt.ConnectionType.DirectConnection)
        try:
            block = provider.block(1, bounds, self.side * len(run), self.side, own)
        finally:
            feedback.canceled.disconnect(link)
        if not block.isValid():
            return np.full((self.side, self.side * len(run)), np.nan, np.float32)
        return np.frombuffer(bytes(block.data()), np.float32).reshape(self.side, -1)
