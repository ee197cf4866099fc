"""Writes the pages of a report on a flood or a fire."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from qgis.core import Qgis, QgsGeometry, QgsMapLayer, QgsPointXY, QgsRectangle

from ...core.impact import is_reached
from ...export.series_plot import PLOT_SIZE, Line, gauge_lines, series_svg
from ...export.totals import area_text, time_text, totals_of
from ...geo.rasters import SceneGrid
from ...geo.sampling import resampled
from ...geo.terrain import terrain_layer
from ...layers.layer import EffectLayer
from ...messages import tr
from ...views.framing import scene_context
from ...views.setup import scene_crs
from ..fields import fields_of
from ..impact_history import History
from .layout import text as faces
from .layout.files import ReportFiles
from .layout.map_styles import (
    as_printed,
    paint_areas,
    paint_classes,
    paint_lines,
    paint_points,
    paint_relief,
    relief,
)
from .layout.maps import MapView, add_map
from .layout.pages import Column, Pages
from .sensor_maps import base_maps, plain_copy
from .sources import source_rows

_MAP_CELLS, _MAP_MM, _AROUND = 1400, 150, 1.04
_FLOODED, _BURNT, _GREY = "#2068ae", "#c2410c", "#8b939c"


class ImpactPages:
    """Writes one part of the report after another."""

    def __init__(
        self, pages: Pages, files: ReportFiles, layer: EffectLayer, history: History
    ) -> None:
        self._pages, self._files, self._layer, self._history = pages, files, layer, history
        self._is_flood = layer.effect_style().effect_name == "flood"
        self._links = {link.name: other for link, other in layer.linked_layers().items()}
        self._crs, self._base_maps = scene_crs(files.project), base_maps(files.project)

    def summary(self, picture: Path | None) -> None:
        pages, history = self._pages, self._history
        worst, named = history.worst, history.at_worst.named
        figures = totals_of(history.at_worst)
        if named:
            figures.append(
                (f"{len(history.reached_s):,} / {len(named):,}", tr("Named assets reached"))
            )
        pages.figures(figures)
        if picture is not None:
            pages.picture(picture, pages.take(pages.width * 9 / 16))
        if worst.time_s is None:
            pages.paragraph(tr("The figures are for the one state that the effect shows."))
            return
        text = tr("It is at its largest on {time} UTC. The figures and the map are for that time.")
        pages.paragraph(text.format(time=time_text(worst.time_s)))
        times_s, areas_m2 = np.array([each[:2] for each in history.steps]).T
        title, lines = tr("Gauge readings (m)"), gauge_lines(history.at_worst.readings)
        if not lines:
            title, lines = tr("Area reached (km²)"), [Line("", times_s, areas_m2 / 1e6)]
        plot = self._files.folder / "plot.svg"
        svg = series_svg(title, lines, times_s[[0, -1]], worst.time_s, faces.font_family())
        plot.write_text(svg, encoding="utf-8")
        pages.picture(
            plot, pages.take(min(pages.width * PLOT_SIZE[1] / PLOT_SIZE[0], pages.room_mm))
        )

    def extent_map(self) -> None:
        pages, files, impact = self._pages, self._files, self._history.at_worst
        centres = np.concatenate([patch.centres() for patch in impact.patches])
        box = QgsRectangle(*centres.min(axis=0), *centres.max(axis=0))
        side = max(box.width(), box.height(), 100) * _AROUND
        grid = SceneGrid.over(
            QgsRectangle.fromCenterAndSize(box.center(), 1.4 * side, 1.4 * side), _MAP_CELLS
        )
        points = np.stack(np.meshgrid(*grid.axes()), axis=-1).reshape(-1, 2)
        cells = is_reached(impact.patches, points).reshape(grid.shape)[::-1]
        entry = (_FLOODED, tr("Flooded")) if self._is_flood else (_BURNT, tr("Burnt ground"))
        path = files.write_raster("reached", cells, grid.bounds, self._crs)
        layers = [*self._asset_points(), paint_classes(files.raster(path, entry[1]), [entry])]
        for name in filter(self._links.get, ("buildings", "roads")):
            copy = plain_copy(files, name, self._links[name], grid.bounds, self._crs)
            is_area = name == "buildings"
            layers.append(
                paint_areas(copy, _GREY, _GREY, 0.05) if is_area else paint_lines(copy, _GREY)
            )
        pages.new_page(tr("Greatest extent"))
        shown = box.buffered((side - max(box.width(), box.height())) / 2)
        ground = self._base_maps or self._relief(grid)
        height_mm = min(max(pages.width * shown.height() / shown.width(), _MAP_MM / 2), _MAP_MM)
        add_map(pages, pages.take(height_mm), MapView([*layers, *ground], shown, self._crs))
        columns = [Column("", 6), Column(""), Column("", 32, True)]
        pages.table(columns, [[as_printed(entry[0]), entry[1], area_text(impact.area_m2)]])

    def _asset_points(self) -> list[QgsMapLayer]:
        named = self._history.at_worst.named
        rows = [
            (QgsGeometry.fromPointXY(QgsPointXY(*each.position)), [faces.CELL.cut(each.name, 40)])
            for each in named
            if each.feature_id in self._history.reached_s
        ]
        if not rows:
            return []
        kind = (Qgis.WkbType.Point, self._crs, fields_of(name=str))
        path = self._files.write_vector("assets", kind, rows)
        return [paint_points(self._files.vector(path, tr("Named assets")), "name", "#8f1022")]

    def _relief(self, grid: SceneGrid) -> list[QgsMapLayer]:
        context = scene_context(self._files.project, self._crs)
        context.fit_terrain(np.array([grid.bounds.toRectF().getCoords()]))
        shade = relief(
            resampled(context.terrain, context.to_terrain, grid.bounds, grid.shape)[::-1]
        )
        path = self._files.write_raster("relief", shade, grid.bounds, self._crs)
        return [paint_relief(self._files.raster(path, tr("Relief")))]

    def tables(self) -> None:
        pages, history = self._pages, self._history
        if history.at_worst.named:
            pages.subheading(tr("When each named asset is reached"))
            pages.table([Column(tr("Name")), Column(tr("Reached (UTC)"), 45)], self._asset_rows())
        if history.worst.time_s is None:
            return
        pages.subheading(tr("Impact over time"))
        headings = [meaning for _, meaning in totals_of(history.at_worst)]
        columns = [Column(tr("Time (UTC)")), *(Column(each, 38, True) for each in headings)]
        rows = [
            [time_text(each.time_s or 0), *(number for number, _ in totals_of(each))]
            for each in history.steps
        ]
        pages.table(columns, rows)

    def _asset_rows(self) -> list[list[str]]:
        """Returns the assets in the order in which they are reached, and then the others."""
        reached_s = self._history.reached_s

        def when(asset: Any) -> str:
            time_s = reached_s.get(asset.feature_id)
            if asset.feature_id not in reached_s:
                return tr("Not reached")
            return tr("Reached") if time_s is None else time_text(time_s)

        named = self._history.at_worst.named
        ordered = sorted(named, key=lambda each: reached_s.get(each.feature_id, np.inf) or 0)
        return [[each.name, when(each)] for each in ordered]

    def method(self, warnings: Sequence[str]) -> None:
        pages, links = self._pages, self._links
        pages.subheading(tr("Method and assumptions"))
        if not self._is_flood:
            pages.paragraph(
                tr(
                    "The burnt ground is that of the fire's perimeters or arrival times. "
                    "Between two perimeters, the front moves evenly."
                )
            )
        elif links.get("results") or links.get("surface_raster"):
            pages.paragraph(tr("The water is that of a model's results, laid over the terrain."))
        else:
            pages.paragraph(
                tr(
                    "All ground that lies below the water and is connected to its source "
                    "counts as flooded. This maps terrain, and is no hydraulic model."
                )
            )
        cell_m = max(patch.cell_m2 for patch in self._history.at_worst.patches) ** 0.5
        text = tr(
            "A building counts once any part of it is reached, and a road by its length on that "
            "ground. Floor levels and bridges are not known. Areas are counted every {cell} m, and "
            "times are those of the steps."
        )
        pages.paragraph(text.format(cell=f"{cell_m:.3g}"))
        layers = [
            (tr("Elevation"), terrain_layer(self._files.project)),
            (tr("Source"), self._layer.source_layer()),
        ]
        layers += [(link.label, other) for link, other in self._layer.linked_layers().items()]
        layers += [(tr("Base map"), each) for each in self._base_maps]
        known = [(label, each) for label, each in layers if each is not None]
        rows = [(label, each.name()) for label, each in known]
        pages.table([Column("", 48), Column("")], [*rows, *source_rows(each for _, each in known)])
        pages.warnings(warnings, tr("Warnings"))
