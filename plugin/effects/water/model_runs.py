"""Takes a snapshot of a hydraulic model's results, and lays them over a footprint."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from qgis.core import (
    QgsCoordinateTransform,
    QgsDateTimeRange,
    QgsMapLayer,
    QgsMeshLayer,
    QgsRasterLayer,
)

from ...arrays import Array
from ...cache import cached
from ...core.context import BuildContext
from ...core.footprints import Footprint
from ...geo.frames import transform_points
from ...geo.height_units import NO_SETTINGS
from ...geo.mesh_sampling import MeshSampler
from ...geo.mesh_terrain import MeshTerrain
from ...geo.raster_terrain import BandGrid, RasterTerrain
from ...geo.sampling import resampled
from ...geo.terrain import GriddedTerrain
from ...layers.snapshots import data_key
from ...messages import EffectError, tr
from ...physics.units import FOOT_M
from ...sources import mesh_results
from ...sources.bands import Quantity
from ...sources.raster_units import LENGTH, read_unit
from ...sources.rasters import Raster
from ...sources.times import read_seconds

_MOST_STEPS_FOR_ARRIVAL = 48
_UNITS_M = {"m": 1.0, "ft": FOOT_M}


class ModelRun(ABC):
    """A model's results. Any thread may read them."""

    grid: GriddedTerrain  # It gives the results' CRS, extent and cells.
    key: Hashable
    times_s: Array  # A result with no times has none.
    now: dict[int, float]  # The map's time blends these steps, by their weights.
    has_velocity = has_directions = False
    note = ""

    def history(self) -> list[int]:
        """Returns the steps from which arrival times are found."""
        count = len(self.times_s)
        return (
            np.unique(np.linspace(0, count - 1, _MOST_STEPS_FOR_ARRIVAL).round())
            .astype(int)
            .tolist()
        )

    @abstractmethod
    def depths_m(self, step: int, footprint: Footprint, context: BuildContext) -> Array:
        """Returns the depth at each texel, which is 0 where it is dry."""

    def velocities(self, step: int, footprint: Footprint, context: BuildContext) -> Array:
        """Returns complex m/s along the scene's axes. Without directions, they are real speeds."""
        return np.zeros(footprint.shape, np.complex64)


class _RasterRun(ModelRun):
    def __init__(self, layer: QgsRasterLayer, unit: str, when_s: float | None) -> None:
        raster = Raster.of(layer)
        shown = raster.band(raster.shown_band)
        bands = [each for each in raster.bands if each.quantity is Quantity.DEPTH] or raster.bands
        timed = sorted((each for each in bands if each.time_s is not None), key=_time_of)
        untimed = shown if shown in bands else bands[0]
        if not timed and len(bands) > 1:
            self.note = tr(
                "The bands of “{layer}” have no times, so only one shows. Give each a range in "
                "the layer's temporal properties."
            ).format(layer=layer.name())
        self._grids = [
            BandGrid(raster, band, _UNITS_M[unit])
            if unit in _UNITS_M
            else RasterTerrain(raster, NO_SETTINGS, band)
            for band in timed or [untimed]
        ]
        self.grid, self.key = self._grids[0], (raster.key, unit)
        self.times_s = np.array([each.time_s for each in timed])
        self.now = _weights(self.times_s, when_s, timed.index(untimed) if untimed in timed else 0)

    def depths_m(self, step: int, footprint: Footprint, context: BuildContext) -> Array:
        grid = self._grids[step]
        to_grid = QgsCoordinateTransform(context.crs, grid.crs, context.transform_context)
        return np.asarray(np.fmax(resampled(grid, to_grid, footprint.bounds, footprint.shape), 0))


class _MeshRun(ModelRun):
    def __init__(self, layer: QgsMeshLayer, unit: str, when_s: float | None, whole: bool) -> None:
        """With `whole`, it also reads the steps of history()."""
        found = self._groups = mesh_results.find_results(layer)
        self.grid = self._mesh = MeshTerrain(layer, NO_SETTINGS)
        stated = read_unit(found.water.unit)
        is_stated = stated is not None and stated.dimension == LENGTH
        self._unit_m = _UNITS_M.get(
            unit, stated.factor if stated and is_stated else self.grid.unit_m
        )
        self.times_s = _step_times_s(layer, found.water)
        highest = mesh_results.highest_step(layer, found.water) if when_s is None else 0
        self.now = _weights(self.times_s, when_s, highest)
        self.has_velocity = found.velocity is not None
        self.has_directions = found.velocity is not None and found.velocity.is_vector
        self.key = (data_key(layer), found, self._unit_m, self.times_s.tobytes())
        steps = {*self.now, *(self.history() if whole and len(self.times_s) else ())}
        wanted = [(found.water, step) for step in steps]
        wanted += [(found.velocity, step) for step in self.now if found.velocity is not None]
        wanted += [(found.bed, 0)] if found.bed is not None else []
        self._values = {
            each: cached((self.key, each), partial(mesh_results.step_values, layer, *each))
            for each in wanted
        }

    def _sampled(self, group: Any, step: int, footprint: Footprint, context: BuildContext) -> Array:
        to_scene = QgsCoordinateTransform(self.grid.crs, context.crs, context.transform_context)
        sampler = cached(
            ("mesh sampler", self.grid.key, footprint.key, context.key),
            lambda: MeshSampler(self._mesh.faces(), to_scene, footprint.bounds, footprint.shape),
        )
        return sampler.sample(*self._values[group, step], group.on_faces)

    def depths_m(self, step: int, footprint: Footprint, context: BuildContext) -> Array:
        depths = self._sampled(self._groups.water, step, footprint, context)
        if self._groups.bed is not None:
            depths = depths - self._sampled(self._groups.bed, 0, footprint, context)
        return np.asarray(np.fmax(depths * np.float32(self._unit_m), 0))

    def velocities(self, step: int, footprint: Footprint, context: BuildContext) -> Array:
        if self._groups.velocity is None:
            return super().velocities(step, footprint, context)
        box = self.grid.extent()
        along_x = np.add(tuple(box.center()), ((0, 0), (box.width() / 100, 0)))
        to_scene = QgsCoordinateTransform(self.grid.crs, context.crs, context.transform_context)
        turn = complex(*np.diff(transform_points(to_scene, along_x), axis=0)[0])
        velocities = np.nan_to_num(self._sampled(self._groups.velocity, step, footprint, context))
        return np.asarray(velocities * np.complex64(self._unit_m * turn / abs(turn)))


def model_run(
    layer: QgsMapLayer, values: Mapping[str, Any], span: QgsDateTimeRange | None
) -> ModelRun:
    """Takes the snapshot, on the main thread."""
    unit, when_s = values["results_unit"], None if span is None else read_seconds(span.begin())
    if isinstance(layer, QgsMeshLayer):
        return _MeshRun(layer, unit, when_s, whole=values["color_by"] == "arrival")
    return _RasterRun(layer, unit, when_s)


def holds_flood(layer: QgsMapLayer) -> bool:
    """Returns whether a mesh has water in it, or a raster is named as depths."""
    if isinstance(layer, QgsMeshLayer):
        with suppress(EffectError):
            return bool(mesh_results.find_results(layer))
        return False
    is_named = re.search("depth|tiefe", layer.name(), re.IGNORECASE) is not None
    return is_named or any(each.quantity is Quantity.DEPTH for each in Raster.of(layer).bands)


def _step_times_s(layer: QgsMeshLayer, water: mesh_results.Group) -> Array:
    return mesh_results.step_times_s(layer, water) if water.steps > 1 else np.zeros(0)


def model_span(layer: QgsMapLayer) -> tuple[float, float] | None:
    """Returns the first and last time of a model's results, in seconds since 1970."""
    if isinstance(layer, QgsMeshLayer):
        times_s = _step_times_s(layer, mesh_results.find_results(layer).water)
    else:
        times_s = _RasterRun(layer, "m", None).times_s
    return (float(times_s.min()), float(times_s.max())) if len(times_s) else None


def _time_of(band: Any) -> float:
    return float(band.time_s)


def _weights(times_s: Array, when_s: float | None, otherwise: int) -> dict[int, float]:
    """Returns the steps on both sides of a time, with their shares."""
    if when_s is None or len(times_s) < 2:
        return {otherwise: 1.0}
    before, share = divmod(float(np.interp(when_s, times_s, np.arange(len(times_s)))), 1)
    return {int(before): 1 - share, int(before) + 1: share} if share else {int(before): 1.0}
