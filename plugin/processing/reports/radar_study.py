"""Measures what each radar of a network covers, on the cells that Best sites uses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal
from qgis.core import QgsGeometry, QgsLineString, QgsPolygon, QgsRectangle

from ...arrays import Array
from ...core.context import BuildContext
from ...coverage.horizon import Horizon, site_horizon
from ...coverage.lattice import Lattice
from ...coverage.site import Site
from ...effects.radar.palettes import HEIGHT_CLASSES, OVERLAP_CLASSES
from ...geo.cells import Cells
from ...geo.polygons import covered_share
from ...geo.sampling import resampled
from ...geo.tiles import overlap, stride_for, within
from ...messages import EffectError, tr
from ...physics.siting import CoverageMask
from ..algorithm import Run
from ..radar_algorithm import RadarAlgorithm, window_of_ranges
from ..rasters import traced_regions
from ..weights import cell_areas_m2
from .layout.files import ReportFiles
from .layout.map_styles import relief
from .zones import Zones, check_site_count

_MOST_CELLS = 2**23
_RELIEF_SIDE, _RELIEF_MARGIN = 2600, 1.7
_HORIZON_STEP_DEG = 1.0
_NOTHING = tr("There is nothing to cover: the area lies off the elevation.")


class RadarStudy(RadarAlgorithm):
    """A step of the report. It leaves its results in its fields, and its rasters in `files`."""

    NAME = "radarstudy"

    def __init__(self, files: ReportFiles, zones: Zones) -> None:
        super().__init__()
        self._files, self._zones = files, zones
        self.rasters: dict[str, Path] = {}
        self.areas_m2: dict[str, Array] = {}  # It has the area of each class of each raster.

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add_sites("", with_elevations=True)
        self.add_target()
        self.add_site_name()

    def compute(self, run: Run) -> None:
        self.parts, self.sites, context, cells = self.read_sites(run)
        check_site_count(len(self.sites))
        self.names, self.goal = self.site_names(run, self.sites), self.target(run)
        self.ground_m = context.ground_m(self.parts.centres())
        self.outlines = [self._outline(site) for site in self.sites]
        zones = [(name, self.near_terrain(shape)) for name, shape in self._zones.shapes(context)]
        self.area = QgsGeometry.unaryUnion([shape for _, shape in zones] or self.outlines)
        self._lay_out(cells, context, bool(zones))

        lowest_m = np.full(self._cells_m2.shape, np.nan, np.float32)
        counts, progress = np.zeros(lowest_m.shape, np.int16), run.progress_between(0, 85)
        footprints: list[CoverageMask] = []
        self.horizons: list[Horizon] = []
        for site in self.sites:
            footprints.append(self._lattice.footprint(site, cells, self.goal, lowest_m))
            counts[footprints[-1].window] += footprints[-1].mask()
            self.horizons.append(site_horizon(site, cells, _HORIZON_STEP_DEG))
            progress(len(footprints) / len(self.sites))
        if self._lattice.any_doubt:
            text = tr("Some lines of sight cross a void in “{dem}”, which hides nothing.")
            run.feedback.pushWarning(text.format(dem=self.dem_name))

        self._weigh(lowest_m, bool(zones))
        limits_m = [limit for limit, _, _ in HEIGHT_CLASSES]
        self._classify("overlap", np.minimum(counts, len(OVERLAP_CLASSES)))
        self._classify("heights", np.searchsorted(limits_m, lowest_m))  # NaN sorts last.
        self._classify("spare", np.minimum(counts, 2))
        for number, (site, footprint) in enumerate(zip(self.sites, footprints), 1):
            self._classify_site(f"site_{number}", site, footprint, counts)
        self.zones = [(name, self._zone_areas_m2(shape, counts)) for name, shape in zones]
        self._trace_gaps(run, counts)
        self._shade(context)

    def _outline(self, site: Site) -> QgsGeometry:
        """Returns the site's range and sector as a polygon."""
        bearings = np.radians(site.sector_from_deg + np.linspace(0, site.sector_deg, 181))
        rim_m = site.range_m * 1j * np.exp(-1j * bearings)
        rim_m[-1] = rim_m[-1 if site.sector_deg < 360 else 0]
        ring_m = np.pad(rim_m, int(site.sector_deg < 360))
        x, y = self.terrain.centres(*site.frame.cells(ring_m))
        return QgsGeometry(QgsPolygon(QgsLineString(x.tolist(), y.tolist())))

    def _lay_out(self, cells: Cells, context: BuildContext, has_zones: bool) -> None:
        """Chooses the cells that are counted and measures them."""
        window = (
            self.terrain.cells_over(self.area.boundingBox())
            if has_zones
            else window_of_ranges(self.sites, cells)
        )
        if not all(window):
            raise EffectError(_NOTHING)
        self.check_rectangle(window, self.sites)
        self.stride = stride_for(window, _MOST_CELLS)
        lattice = self._lattice = Lattice(window, self.stride)
        shape, bounds = (len(lattice.rows), len(lattice.columns)), self._bounds(np.s_[:, :])
        self._cells_m2 = cell_areas_m2(context.frames, bounds, shape) * lattice.has_ground(cells)

    def _weigh(self, lowest_m: Array, has_zones: bool) -> None:
        """Finds how much of the study area each cell holds."""
        if has_zones:
            inside = covered_share(self.area, self._bounds(np.s_[:, :]), lowest_m.shape)[::-1]
        else:
            inside = np.isfinite(lowest_m)
            for site in self.sites:
                block = self._lattice.block_of(site)
                inside[block] |= self._lattice.in_reach(site, block)
        self._weights = self._cells_m2 * inside
        self._is_shown = self._weights > self._cells_m2 / 2
        if not self._weights.any():
            raise EffectError(_NOTHING)
        on_terrain = self.area.intersection(QgsGeometry.fromRect(self.terrain.extent()))
        self.share_off_terrain = 1 - on_terrain.area() / self.area.area()
        self.area = on_terrain

    def _bounds(self, block: Sequence[slice]) -> QgsRectangle:
        rows, columns = self._lattice.rows[block[0]], self._lattice.columns[block[1]]
        return self.terrain.bounds(rows, columns, self.stride)

    def _classify(self, name: str, classes: Array) -> None:
        """Saves a raster of classes from 0 up, and measures each class."""
        self.areas_m2[name] = np.bincount(classes.ravel(), self._weights.ravel(), 16)
        self._save(name, (classes + 1) * self._is_shown, np.s_[:, :])

    def _classify_site(self, name: str, site: Site, footprint: CoverageMask, counts: Array) -> None:
        """Does the same for a site's ground: hidden, covered by it alone, or by others too."""
        block = footprint.window
        classes = footprint.mask() * np.minimum(counts[block], 2)
        self.areas_m2[name] = np.bincount(classes.ravel(), self._weights[block].ravel(), 3)
        if classes.size:
            is_shown = self._is_shown[block] & (self._lattice.in_reach(site, block) | (classes > 0))
            self._save(name, (classes + 1) * is_shown, block)

    def _save(self, name: str, values: Array, block: Sequence[slice]) -> None:
        bounds = self._bounds(block)
        self.rasters[name] = self._files.write_raster(name, values, bounds, self.terrain.crs)

    def _zone_areas_m2(self, zone: QgsGeometry, counts: Array) -> Array:
        """Returns the zone's area that no site covers, that one does, and that several do."""
        own = Lattice(self.terrain.cells_over(zone.boundingBox()), self.stride)
        whole = (self._lattice.rows, self._lattice.columns)
        spans = list(map(overlap, (own.rows, own.columns), whole))
        if not all(spans):
            return np.zeros(3)
        block = tuple(map(within, spans, whole))
        inside = covered_share(zone, self._bounds(block), counts[block].shape)[::-1]
        weights = self._cells_m2[block] * inside
        return np.bincount(np.minimum(counts[block], 2).ravel(), weights.ravel(), 3)

    def _trace_gaps(self, run: Run, counts: Array) -> None:
        self._save("gaps", (counts == 0) & self._is_shown, np.s_[:, :])
        mask, progress = gdal.Open(str(self.rasters["gaps"])), run.progress_between(88, 98)
        regions = traced_regions(mask, self.terrain.crs, progress, run)
        self.gaps = [(1e6 * area_km2, shape) for _, shape, area_km2 in regions]

    def _shade(self, context: BuildContext) -> None:
        box = self.area.boundingBox().scaled(_RELIEF_MARGIN).intersect(self.terrain.extent())
        rows, columns = self.terrain.cells_over(box)
        step = max(len(rows), len(columns), _RELIEF_SIDE) / _RELIEF_SIDE
        shape = (max(round(len(rows) / step), 2), max(round(len(columns) / step), 2))
        box = self.terrain.bounds(rows, columns)
        shade = relief(resampled(self.terrain, context.to_terrain, box, shape)[::-1])
        self.rasters["relief"] = self._files.write_raster("relief", shade, box, self.terrain.crs)
