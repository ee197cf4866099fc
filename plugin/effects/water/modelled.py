"""Builds a flood from the depths and velocities of a hydraulic model."""

from __future__ import annotations

from functools import partial

import numpy as np
from qgis.core import QgsGeometry

from ...arrays import Array
from ...cache import cached
from ...core.context import BuildContext
from ...core.footprints import Footprint, Footprints
from ...core.parts import Parts
from ...geo.rasters import extent_in_scene
from ...messages import EffectError, tr
from ...render.packing import half_floats
from .body import Body
from .flood_bodies import Basin, flood_body
from .model_runs import ModelRun

_WET_M = 0.02  # Models leave a film of water on dry ground.
_DRY_ABOVE_M = 0.1  # Dry ground counts as this high above the water, which smooths the shore.
_MOST_TEXELS = 1536


def model_footprints(parts: Parts, context: BuildContext) -> Footprints:
    """Returns one footprint over the model's results, with the first part's look."""
    run: ModelRun = parts.linked["results"]
    if not run.grid.crs.isValid():
        raise EffectError(tr("“{layer}” has no CRS. Set the model's.").format(layer=run.grid.name))
    if run.note:
        context.problems.note(run.note)
    box = extent_in_scene(run.grid, context.crs, context.transform_context)
    if box.isEmpty():
        raise EffectError(tr("The raster lies outside the map's CRS."))
    context.fit_terrain(np.array([box.toRectF().getCoords()]))
    area = parts.where(np.array([0])).with_geometries([QgsGeometry.fromRect(box)])
    cell_m = box.width() / context.units_per_metre(box.center())[0] / run.grid.shape[1]
    return Footprints(area, context, texel_m=cell_m / 2, most=_MOST_TEXELS)


def modelled_body(run: ModelRun, footprint: Footprint, context: BuildContext) -> Body:
    """Returns the water at the map's time. Its depths stand on the scene's own terrain."""
    depths_m = sum(
        share * _depths_m(run, step, footprint, context) for step, share in run.now.items()
    )
    ground_m = cached(
        ("ground", footprint.key, context.key),
        lambda: np.nan_to_num(footprint.ground_m(context), nan=context.terrain.offset_m),
    )
    is_wet = np.asarray(depths_m) > _WET_M
    bed_m = np.where(is_wet, -np.asarray(depths_m), _DRY_ABOVE_M)
    basin = Basin(half_floats(bed_m, bed_m), np.where(is_wet, ground_m + depths_m, np.nan), 0, 0)
    return flood_body(basin, 0, footprint, lambda _, mesh: mesh())


def velocities_now(run: ModelRun, footprint: Footprint, context: BuildContext) -> Array:
    shares = run.now.items()
    return np.asarray(
        sum(share * run.velocities(step, footprint, context) for step, share in shares)
    )


def first_wet_s(run: ModelRun, footprint: Footprint, context: BuildContext) -> Array:
    """Returns the time of the first step at which each texel is wet, or infinity."""

    def compute() -> Array:
        times_s = np.full(footprint.shape, np.inf)
        for step in reversed(run.history()):
            context.check_canceled()
            times_s[run.depths_m(step, footprint, context) > _WET_M] = run.times_s[step]
        return times_s

    return cached(("first wet", run.key, footprint.key, context.key), compute)


def _depths_m(run: ModelRun, step: int, footprint: Footprint, context: BuildContext) -> Array:
    key = ("depths", run.key, step, footprint.key, context.key)
    return cached(key, partial(run.depths_m, step, footprint, context))
