"""Implements effects3d:firespread, which maps when a fire arrives."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Callable

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterRasterDestination,
    QgsProject,
)

from ..arrays import Array
from ..core.context import BuildContext
from ..core.parameters import Number
from ..core.parts import Parts
from ..environment.wind import WIND_PARAMETERS, project_wind
from ..geo.features import ANY_GEOMETRY, feature_parts
from ..geo.grid import Grid
from ..geo.tiles import TILE, TileStore, overlap
from ..messages import tr
from ..physics.fire_spread import arrival_min, reach_per_min, slowness
from ..physics.wind import downwind
from . import styles
from .algorithm import Run
from .limits import too_many_cells
from .rasters import RasterOutput
from .terrain_algorithm import TerrainAlgorithm

# fmt: off
_RATE = Number("rate", tr("Spread rate"), tr("Of the fire's head, on level ground in this wind."),
               5.0, 0.001, 1000, "m/min")
_DURATION = Number("duration", tr("Duration"), tr("How long the fire is followed."),
                   240.0, 0.1, 100_000, "min")
_START = Number("start", tr("Ignition time"), tr("After the time 0."), 0.0, 0, 100_000, "min")
# fmt: on
_WIND_SPEED, _WIND_FROM = replace(WIND_PARAMETERS[0], name="wind_speed"), WIND_PARAMETERS[1]
_MOST_CELLS = 25_000_000
_SLOPE_ALLOWANCE = 2.5  # A proposed cell size lets the fire run this much further than on a plain.
_FIRST_ALLOWANCE = 1.3  # The first window is this much larger than the fire on a plain.
_FLANK_SHARE = 0.15  # This share of the longest run is added on every side.
_SPARE_CELLS = 8
_PREVIEW_SIDE = 200  # cells
_CLASSES = 8


class FireSpread(TerrainAlgorithm):
    NAME = "firespread"
    TITLE = tr("Fire spread")
    ICON = "fire"
    HELP = tr(
        "Maps the minutes at which a fire arrives, for the fire effect to play. It is an "
        "illustration and no forecast: do not use it for decisions about safety.\n"
        "The fire grows in ellipses that the wind and the slope stretch, by the relations of the "
        "Canadian Forest Fire Behavior Prediction System. Fuel and wind are the same everywhere, "
        "and there is no spotting, crowning or firefighting. Voids and barriers do not burn."
    )
    GROUP, GROUP_ID = tr("Fire"), "fire"

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        anything = Qgis.ProcessingSourceType.VectorAnyGeometry
        self.add_inputs(tr("Ignitions"), anything)
        for parameter in (_RATE, _DURATION, _WIND_SPEED, _WIND_FROM):
            self.add_value(parameter, per_feature=False)
        self.add_value(_START, advanced=True)
        self.add(
            QgsProcessingParameterFeatureSource(
                "BARRIERS", tr("Barriers"), [anything], optional=True
            ),
            tr("Lakes, roads or firebreaks."),
        )
        self.add(
            QgsProcessingParameterRasterDestination("OUTPUT", tr("Arrival time")), tr("Minutes.")
        )

    def prepare_run(self, run: Run) -> None:
        super().prepare_run(run)
        wind = project_wind(run.context.project() or QgsProject.instance())
        speed, bearing = (self.value(run, parameter) for parameter in (_WIND_SPEED, _WIND_FROM))
        speed = wind["wind_speed_m_s"] if speed is None else speed
        bearing = wind["wind_from_deg"] if bearing is None else bearing
        self._wind_m_s = downwind(np.array(bearing)) * speed
        run.feedback.pushInfo(
            tr("The wind is {speed} m/s from {bearing}°.").format(
                speed=f"{speed:g}", bearing=f"{bearing:g}"
            )
        )

    def reach_m(self, run: Run, parts: Parts) -> float:
        level = slowness(np.zeros(2), self._wind_m_s, self.value(run, _RATE))
        on_a_plain_m = self.value(run, _DURATION) * reach_per_min(level, np.eye(2)).max()
        return float(2 * _SLOPE_ALLOWANCE * on_a_plain_m)

    def compute(self, run: Run) -> None:
        parts, context, cells = self.read_inputs(run, ANY_GEOMETRY)
        parts = self.on_terrain(run, parts, context)
        duration_min = self.value(run, _DURATION)
        # This matrix turns a step of (rows, columns) into metres east and north.
        to_metres = context.frames.jacobians(parts.centres()[:1])[0]
        to_metres = to_metres @ [[0, self.terrain.cell[0]], [-self.terrain.cell[1], 0]]
        level = slowness(np.zeros(2), self._wind_m_s, self.value(run, _RATE))
        reach = duration_min * reach_per_min(level, to_metres)
        self._refuse_if_large(_cell_count(self._window(parts, reach)), to_metres)
        self._refuse_if_large(self._cells_on_slopes(run, parts, reach, to_metres), to_metres)
        margins = _FIRST_ALLOWANCE * reach + _FLANK_SHARE * reach.max() + _SPARE_CELLS
        while True:  # Slopes speed the fire up, so the window widens until it stays inside.
            wanted = window = self._window(parts, margins)
            while _cell_count(window) > _MOST_CELLS:
                margins *= 0.98
                window = self._window(parts, margins)
            ground = self.terrain.grid(cells.read(*window), window[0], window[1])
            times = self._arrival_min(run, parts, context, ground, to_metres, end_pct=95)
            if not self.touches_window(window, np.isfinite(times)):
                break
            self._refuse_if_large(_cell_count(wanted), to_metres)
            margins += margins.max() / 2
        self.report_if_cut_off(run, np.isfinite(times))

        limits = np.linspace(0, duration_min, _CLASSES + 1)[1:]
        colors = styles.ramp_colors("Inferno", _CLASSES + 1)[1:]
        classes = tuple(
            (limit, color.name(), f"≤ {limit:.4g} min") for limit, color in zip(limits, colors)
        )
        output = RasterOutput(
            run, "OUTPUT", [tr("Arrival time")], styles.classed(classes), unit="min"
        )
        for key, in_tile, in_block in TileStore(cells.shape, [np.nan], 0).pieces(*window):
            run.check_canceled()
            tile = np.full((TILE, TILE), np.nan, np.float32)
            tile[in_tile] = np.where(np.isfinite(times[in_block]), times[in_block], np.nan)
            output.write(key, tile)
        self.report_problems(run, context)

    def _window(self, parts: Parts, margins: Array) -> list[range]:
        """Returns the window around the ignitions.

        `margins` holds the cells before and after them, for rows and then for columns.
        """
        spans = self.terrain.cells_over(parts.bounds())
        return [
            overlap(range(span.start - int(before), span.stop + int(after)), range(count))
            for span, (before, after), count in zip(spans, margins, self.terrain.shape)
        ]

    def _arrival_min(
        self,
        run: Run,
        parts: Parts,
        context: BuildContext,
        ground: Grid,
        to_metres: Array,
        end_pct: float,
    ) -> Array:
        """Returns when the fire reaches each cell of `ground`, or infinity where it does not."""
        slow = self._slowness(
            ground.heights_m,
            to_metres,
            self.value(run, _RATE),
            run.progress_between(0, end_pct / 10),
        )
        slow[np.isnan(ground.heights_m) | self._barriers(run, context, ground)] = np.nan
        started = self._ignitions(parts, context, ground, slow)
        duration_min, progress = (
            self.value(run, _DURATION),
            run.progress_between(end_pct / 10, end_pct),
        )
        return arrival_min(started, slow, to_metres, self._wind_m_s, duration_min, progress)

    def _cells_on_slopes(self, run: Run, parts: Parts, reach: Array, to_metres: Array) -> float:
        """Estimates on a coarse grid how many cells the rectangle around the fire will hold.

        Returns 0 for a fire that is far below the limit.
        """
        window = self._window(parts, _SLOPE_ALLOWANCE * reach + _FLANK_SHARE * reach.max())
        if _cell_count(window) <= _MOST_CELLS:
            return 0
        ground = self.terrain.window(self.terrain.bounds(window[0], window[1]), _PREVIEW_SIDE)
        coarseness = np.divide((ground.cell_y, ground.cell_x), self.terrain.cell[::-1])
        # The problems of a coarse grid are not the user's, so it gets a context of its own.
        quiet = BuildContext(self.terrain.crs, self.terrain, run.context.transformContext())
        times = self._arrival_min(run, parts, quiet, ground, to_metres * coarseness, end_pct=0)
        burnt = np.argwhere(np.isfinite(times))
        return float(np.prod(np.ptp(burnt, axis=0) * coarseness)) if len(burnt) else 0

    def _refuse_if_large(self, cell_count: float, to_metres: Array) -> None:
        if cell_count > _MOST_CELLS:
            cell_m = math.sqrt(abs(np.linalg.det(to_metres)))
            advice = tr("Or shorten the duration.")
            raise too_many_cells(
                cell_count, _MOST_CELLS, cell_m, self.dem_name, advice, _SLOPE_ALLOWANCE
            )

    def _slowness(
        self, heights_m: Array, to_metres: Array, rate: float, progress: Callable[[float], None]
    ) -> Array:
        """Returns each cell's slowness. It works in strips, so that a cancel is answered."""
        slow = np.empty((*heights_m.shape, 3), np.float32)
        step = max(TILE**2 // heights_m.shape[1], 1)
        for start in range(0, len(heights_m), step):
            progress(start / len(heights_m))
            above = min(start, 1)  # A gradient needs one more row on each side.
            uphill = _uphill(heights_m[start - above : start + step + 1], to_metres)
            slow[start : start + step] = slowness(uphill[above:][:step], self._wind_m_s, rate)
        return slow

    def _barriers(self, run: Run, context: BuildContext, ground: Grid) -> Array:
        """Returns a mask of the cells that barriers touch."""
        from ..geo.flooding import touched_cells

        barred = np.zeros(ground.heights_m.shape, bool)
        if run.has("BARRIERS"):
            barriers = run.source("BARRIERS")
            to_terrain = QgsCoordinateTransform(
                barriers.sourceCrs(), context.crs, context.transform_context
            )
            for feature in barriers.getFeatures():
                run.check_canceled()
                for part in feature_parts(feature, ANY_GEOMETRY, to_terrain, context.problems):
                    rows, columns = touched_cells(part, ground)
                    barred[rows, columns] = True
                    # A line is widened, or fire would slip through its diagonal steps.
                    if part.type() == Qgis.GeometryType.Line:
                        barred[rows, np.maximum(columns - 1, 0)] = True
        return barred

    def _ignitions(self, parts: Parts, context: BuildContext, ground: Grid, slow: Array) -> Array:
        """Returns the minute at which each cell is lit, or infinity."""
        from ..geo.flooding import touched_cells

        started = np.full(ground.heights_m.shape, np.inf, np.float32)
        for shape, start_min, feature_id in zip(parts.geometries, parts["start"], parts.ids):
            context.check_canceled()
            touched = touched_cells(shape, ground)
            started[touched] = np.minimum(started[touched], start_min)
            if np.isnan(slow[touched][:, 0]).all():
                context.problems.add(
                    tr("It lies on a void or a barrier, and does not burn."), feature_id
                )
        started[np.isnan(slow[..., 0])] = np.inf
        return started


def _cell_count(window: list[range]) -> int:
    return math.prod(map(len, window))


def _uphill(heights_m: Array, to_metres: Array) -> Array:
    """Returns the gradient east and north. Beside a void, the ground counts as level."""
    if min(heights_m.shape) < 2:
        return np.zeros((*heights_m.shape, 2))
    per_cell = np.nan_to_num(np.stack(np.gradient(heights_m), axis=-1))
    return np.asarray(per_cell @ np.linalg.inv(to_metres).astype(np.float32))
