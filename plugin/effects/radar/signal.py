"""Maps the strongest radio signal of a layer's sites as a texture, for radar/network.frag."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from qgis.core import QgsRectangle

from ...arrays import Array
from ...cache import cached
from ...core.context import BuildContext
from ...core.parts import Parts
from ...coverage.signal import Signal
from ...coverage.site import Site
from ...geo.cells import Cells
from ...geo.grid import Grid
from ...geo.rasters import SceneGrid
from ...geo.terrain import GriddedTerrain
from ...geo.tiles import coarser, overlap
from ...messages import EffectError, tr
from ...render.packing import half_floats
from ...render.passes import Texture
from ..shared.radio import FREQUENCY, TRANSMITTER, transmitters_of
from .shadows import sight_key

_MOST_CELLS_ACROSS = 2048  # A wider layer is worked out on coarser cells.
_LOWEST_RECEIVER_M = 1.0  # The model holds from this height.
_NO_SIGNAL_DBM = -200.0


def level_texture(
    parts: Parts, sites: Sequence[Site], box: QgsRectangle, context: BuildContext
) -> Texture:
    """Returns the level in dBm over a box of the scene, from the south up."""
    terrain = context.terrain
    if not isinstance(terrain, GriddedTerrain):
        raise EffectError(tr("A radio signal needs terrain."))
    if np.ptp(parts["target_m"]) or (parts["target_above"] == "sea").any():
        raise EffectError(tr("A radio signal needs one target height, above the ground."))
    target_m = max(float(parts["target_m"][0]), _LOWEST_RECEIVER_M)
    values = tuple(parts[each.name].tobytes() for each in (FREQUENCY, *TRANSMITTER))
    places = tuple(sight_key(site, False) for site in sites)

    def compute() -> Array:
        levels = _levels(parts, sites, terrain, target_m, context)
        grid = SceneGrid.over(box, min(2 * max(levels.heights_m.shape), _MOST_CELLS_ACROSS))
        level_dbm = grid.resample(levels, context.to_terrain, context.check_canceled)
        is_known = np.isfinite(level_dbm)
        return half_floats(np.where(is_known, level_dbm, _NO_SIGNAL_DBM), is_known)

    return Texture(cached(("signal", context.key, places, values, target_m), compute))


def _levels(
    parts: Parts,
    sites: Sequence[Site],
    terrain: GriddedTerrain,
    target_m: float,
    context: BuildContext,
) -> Grid:
    window = [
        overlap(range(min(s.start for s in spans), max(s.stop for s in spans)), range(count))
        for spans, count in zip(zip(*(site.window for site in sites)), terrain.shape)
    ]
    stride = math.ceil(max(map(len, window)) / _MOST_CELLS_ACROSS)
    # The shader cuts out each site's sector. The algorithm's antennas have a pattern instead.
    whole = [replace(s, frame=s.frame.coarser(stride), sector_deg=360.0) for s in sites]
    cells = Cells(terrain, context.check_canceled, stride)
    signal = Signal(transmitters_of(parts, whole, is_vertical=False), cells, target_m)
    signal.compute(lambda share: context.feedback.setProgress(100 * share))
    rows, columns = (coarser(span, stride) for span in window)
    level_dbm = np.full((len(rows), len(columns)), np.nan, np.float32)
    for key, in_tile, in_block in signal.store.pieces(rows, columns):
        level_dbm[in_block] = signal.store.tile(key)[Signal.LEVEL][in_tile]
    return terrain.grid(level_dbm, rows, columns, stride)
