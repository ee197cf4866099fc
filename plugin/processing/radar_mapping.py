"""Runs effects3d:radargrid: reads each volume, grids it, and writes its band."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Callable

import numpy as np
from qgis.core import Qgis, QgsDateTimeRange, QgsMapLayer
from qgis.PyQt.QtCore import Qt

from ..arrays import Array
from ..geo.radar_maps import RadarGrid, centred_crs, merged, site_points
from ..geo.tiles import overlap, within
from ..messages import EffectError, tr
from ..physics import radar_products as physics
from ..physics.gridding import Gridder
from ..physics.sweeps import Volume
from ..sources.radar.moments import MOMENTS, REFLECTIVITY
from ..sources.radar.series import Cycle, FileProblems, Series, list_files, read_series
from ..sources.times import time_text, utc
from . import styles
from .algorithm import Run, Styler
from .formats import NODATA
from .gdal_errors import checked
from .radar_products import LIQUID, PRODUCTS, RATE, SLICE, TOP, TOTAL, Product, classes_of
from .rasters import RasterOutput

_MOST_CELLS = 200_000_000  # in one band
_BLOCK_CELLS = 2000  # on a side
_LONGEST_GAP_S = 1800  # Rain is not filled in across a longer gap between two volumes.

Span = tuple[float, float]
_Place = tuple[slice, slice]


class _Bands(RasterOutput):
    """An output that is written band by band, so that a long series needs no more memory."""

    def describe(self, number: int, unit: str, span: Span) -> None:
        band = self.dataset.GetRasterBand(number)
        band.SetUnitType(unit)
        start, end = (utc(round(each)).toString(Qt.DateFormat.ISODate) for each in span)
        band.SetMetadata({"START_TIME": start, "END_TIME": end})

    def write_band(self, number: int, rows: range, columns: range, values: Array) -> None:
        stored = np.where(np.isfinite(values), values, np.float32(NODATA)).astype(np.float32)
        write = self.dataset.GetRasterBand(number).WriteRaster
        place = (columns.start, rows.start, len(columns), len(rows))
        checked(write, self._shown_path, *place, stored.tobytes())
        self._flush()


def map_radars(run: Run) -> None:
    product = PRODUCTS[run.get("Enum", "PRODUCT")]
    moment = list(MOMENTS)[run.get("Enum", "MOMENT")] if product is SLICE else REFLECTIVITY
    path = run.get("File", "INPUT")
    if run.get("Boolean", "WHOLE_FOLDER") and Path(path).is_file():
        path = str(Path(path).parent)
    paths = list_files(path, run.get("String", "NAMES"))
    series = read_series(paths, moment, run.get("String", "QUANTITY"), run.progress_between(0, 10))
    for problem in series.problems:
        run.feedback.pushWarning(problem)
    spans = _spans(run, product, series)
    grid = _grid(run, series)
    output = _output(run, product, moment, grid, spans)
    mapper = _Mapper(run, product, moment, series, grid)
    for rows, columns in mapper.blocks:
        for number, values in enumerate(mapper.maps(rows, columns), 1):
            output.write_band(number, rows, columns, values)
            if output.dataset.RasterCount > len(spans):
                measured = np.where(np.isnan(values), values, np.isfinite(values))
                output.write_band(len(spans) + number, rows, columns, measured)
    if not mapper.has_read:
        raise EffectError(" ".join(mapper.problems.messages()))
    for problem in mapper.problems.messages():
        run.feedback.pushWarning(problem)
    if not mapper.has_measured:
        run.feedback.pushWarning(tr("The result is empty, because no beam reaches that air."))


def _spans(run: Run, product: Product, series: Series) -> list[Span]:
    """Returns the time for which each band holds. Refuses a product that the files cannot give."""
    if product is LIQUID and all(len(c.sweeps) < 2 for own in series.cycles for c in own):
        raise EffectError(tr("Integrated liquid needs at least two tilts, and the files have one."))
    if product is not TOTAL:
        return [(step.start_s, step.end_s) for step in series.steps]
    times = [[cycle.sweeps[0].start_s for cycle in own] for own in series.cycles]
    pairs = [pair for own in times for pair in zip(own, own[1:])]
    joined = [(start_s, end_s) for start_s, end_s in pairs if end_s - start_s <= _LONGEST_GAP_S]
    if not joined:
        text = tr("Accumulated rain needs a folder with volumes at most {minutes} minutes apart.")
        raise EffectError(text.format(minutes=_LONGEST_GAP_S // 60))
    span = min(start_s for start_s, _ in joined), max(end_s for _, end_s in joined)
    for site, own in zip(series.sites, times):
        covered_s = sum(b - a for a, b in zip(own, own[1:]) if b - a <= _LONGEST_GAP_S)
        missing_s = span[1] - span[0] - covered_s
        if missing_s > min(_LONGEST_GAP_S, covered_s) / 2:
            text = tr("The radar {name} has no volumes for {minutes} minutes, which add no rain.")
            run.feedback.pushWarning(text.format(name=site.name, minutes=round(missing_s / 60)))
    return [span]


def _grid(run: Run, series: Series) -> RadarGrid:
    crs = run.get("Crs", "CRS") if run.has("CRS") else centred_crs(series.sites)
    if not crs.isValid() or crs.isGeographic():
        raise EffectError(tr("CRS: choose a projected CRS, as the cells are squares in metres."))
    cell_m, context = run.get("Double", "CELL"), run.context.transformContext()
    grid = RadarGrid(site_points(series.sites, crs, context), series.ranges_m, cell_m, crs, context)
    excess = math.prod(grid.shape) / _MOST_CELLS
    if excess > 1:
        text = tr(
            "CELL: the result would have over {limit} million cells. Choose {cell} m or more."
        )
        needed_m = 10 * math.ceil(cell_m * math.sqrt(excess) / 10 + 0.1)
        raise EffectError(text.format(limit=_MOST_CELLS // 10**6, cell=needed_m))
    return grid


def _output(run: Run, product: Product, moment: str, grid: RadarGrid, spans: list[Span]) -> _Bands:
    label, unit = product.label, product.unit or MOMENTS[moment].unit
    if product is SLICE:
        label = f"{MOMENTS[moment].label}, {run.get('Double', 'ALTITUDE'):g} m"
    times = [f"{time_text(start_s)} UTC" for start_s, _ in spans]
    if product is TOTAL:
        times = [f"{time_text(spans[0][0])} – {time_text(spans[0][1])} UTC"]
    bands = [(f"{label}, {time}", unit, span) for time, span in zip(times, spans)]
    if not product.has_zero and run.algorithm.destinations["OUTPUT"].format.holds_many_bands:
        bands += [(f"{tr('Measured')}, {time}", "", span) for time, span in zip(times, spans)]
    styler = partial(_style, styles.classed(classes_of(product, moment)), spans)
    output = _Bands(run, "OUTPUT", [name for name, _, _ in bands], styler, grid=grid)
    for number, (_, own_unit, span) in enumerate(bands, 1):
        output.describe(number, own_unit, span)
    return output


def _style(color: Styler, spans: Sequence[Span], layer: QgsMapLayer) -> None:
    color(layer)
    ranges = [QgsDateTimeRange(utc(start), utc(end), True, False) for start, end in spans]
    times = layer.temporalProperties()
    times.setMode(Qgis.RasterTemporalMode.FixedRangePerBand)
    times.setFixedRangePerBand(dict(enumerate(ranges, 1)))
    times.setIsActive(True)


class _Mapper:
    """Makes a product's bands block by block, and holds one volume at a time."""

    def __init__(
        self, run: Run, product: Product, moment: str, series: Series, grid: RadarGrid
    ) -> None:
        self.problems, self.has_read, self.has_measured = FileProblems(), False, False
        spans = (
            [range(at, min(at + _BLOCK_CELLS, count)) for at in range(0, count, _BLOCK_CELLS)]
            for count in grid.shape
        )
        self.blocks = list(itertools.product(*spans))
        self._product, self._series, self._grid = product, series, grid
        self._compute = _formula(run, product, moment)
        self._progress = run.progress_between(10, 100)
        self._done = 0
        self._count = len(self.blocks) * sum(len(step.cycles) for step in series.steps)

    def maps(self, rows: range, columns: range) -> Iterator[Array]:
        """Yields a block of each band."""
        seen, grid = {}, self._grid
        for radar, frame in enumerate(grid.frames):
            down, across = map(overlap, grid.window_of(radar), (rows, columns))
            if down and across:
                gridder = Gridder(frame, down, across, grid.ranges_m[radar])
                seen[radar] = ((within(down, rows), within(across, columns)), gridder)
        bands: Iterator[Iterator[tuple[_Place, Gridder, Array]]]
        if self._product is TOTAL:
            bands = iter([((*seen[r], self._total(r, seen[r][1])) for r in seen)])
        else:
            bands = (self._of_cycles(step.cycles, seen) for step in self._series.steps)
        for maps in bands:
            values = merged((len(rows), len(columns)), maps, self._product.by_nearest)
            self.has_measured = self.has_measured or not np.isnan(values).all()
            yield values

    def _of_cycles(
        self, cycles: Sequence[Cycle], seen: dict[int, tuple[_Place, Gridder]]
    ) -> Iterator[tuple[_Place, Gridder, Array]]:
        for cycle in (each for each in cycles if each.radar in seen):
            place, gridder = seen[cycle.radar]
            values = self._map(cycle, gridder)
            if values is not None:
                yield place, gridder, values

    def _map(self, cycle: Cycle, gridder: Gridder) -> Array | None:
        self._progress(min(self._done / self._count, 1))
        self._done += 1
        if self._product in (RATE, TOTAL):
            count = physics.rain_tilts(sweep.tilt_deg for sweep in cycle.sweeps)
            cycle = cycle._replace(sweeps=cycle.sweeps[:count])
        volume = cycle.read(self.problems)
        self.has_read = self.has_read or volume is not None
        return None if volume is None else self._compute(gridder, volume)

    def _total(self, radar: int, gridder: Gridder) -> Array:
        """Returns the rain in mm by the trapezoid rule. Each cell bridges its own short gaps."""
        total, last = gridder.empty(), gridder.empty()
        last_s, first_s = gridder.empty(), self._series.steps[0].start_s
        for cycle in self._series.cycles[radar]:
            rate = self._map(cycle, gridder)
            if rate is not None:
                now_s = np.float32(cycle.sweeps[0].start_s - first_s)
                rain = (rate + last) * (now_s - last_s) / 7200
                is_joined = (now_s - last_s <= _LONGEST_GAP_S) & ~np.isnan(rain)
                np.copyto(total, np.fmax(total, 0) + rain, where=is_joined)
                for kept, new in ((last, rate), (last_s, now_s)):
                    np.copyto(kept, new, where=~np.isnan(rate))
        return total


def _formula(run: Run, product: Product, moment: str) -> Callable[[Gridder, Volume], Array]:
    if product is SLICE:
        return partial(
            physics.constant_altitude,
            height_m=run.get("Double", "ALTITUDE"),
            in_decibels=MOMENTS[moment].unit.startswith("dB"),
            is_power=moment == REFLECTIVITY,
        )
    if product is TOP:
        return partial(physics.echo_top_m, least_dbz=run.get("Double", "THRESHOLD"))
    if product is LIQUID:
        return physics.liquid_kg_m2
    return physics.rain_mm_h if product in (RATE, TOTAL) else physics.column_maximum
