"""Writes results on a DEM's grid, tile by tile, and traces them as polygons."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Callable

import numpy as np
from osgeo import gdal, ogr
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsDistanceArea,
    QgsGeometry,
    QgsProcessingUtils,
)

from ..arrays import Array
from ..geo.terrain import GriddedTerrain
from ..geo.tiles import Key, overlap, tile_span, within
from ..messages import EffectError, tr
from .algorithm import Run, Styler
from .format_trials import loses_data, try_raster_format
from .formats import MANY_BAND_EXTENSIONS, NODATA, VRT_CELLS
from .gdal_errors import checked, not_whole
from .raster_copies import copy_raster, is_faithful_copy

# Tiles that are never written take no room, so a small result on a vast DEM stays small.
_OPTIONS = ["TILED=YES", "SPARSE_OK=YES", "BIGTIFF=IF_SAFER", "INTERLEAVE=BAND"]
_MOST_DENSE_CELLS = 2_000_000_000  # in the formats that store every cell


def geotransform(
    terrain: GriddedTerrain, rows: range, columns: range, stride: int = 1
) -> list[float]:
    """Returns GDAL's geotransform for a window of the terrain's grid."""
    bounds = terrain.bounds(rows, columns, stride)
    return [
        bounds.xMinimum(),
        stride * terrain.cell[0],
        0,
        bounds.yMaximum(),
        0,
        -stride * terrain.cell[1],
    ]


def traced_regions(
    dataset: Any, crs: QgsCoordinateReferenceSystem, progress: Callable[[float], None], run: Run
) -> Iterator[tuple[int, QgsGeometry, float]]:
    """Yields each connected region of one value as its value, polygon and area in km²."""
    store = ogr.GetDriverByName("Memory").CreateDataSource("")
    layer = store.CreateLayer("regions", geom_type=ogr.wkbPolygon)
    layer.CreateField(ogr.FieldDefn("value", ogr.OFTInteger))
    band = dataset.GetRasterBand(1)

    def keep_going(share: float, *_: object) -> bool:
        if not run.feedback.isCanceled():
            progress(share)
        return not run.feedback.isCanceled()

    try:
        checked(
            gdal.Polygonize,
            dataset.GetDescription(),
            band,
            band.GetMaskBand(),
            layer,
            0,
            callback=keep_going,
        )
    finally:
        run.check_canceled()
    areas = QgsDistanceArea()
    areas.setSourceCrs(crs, run.context.transformContext())
    areas.setEllipsoid("WGS84")
    for feature in layer:
        run.check_canceled()
        geometry = QgsGeometry()
        geometry.fromWkb(bytes(feature.GetGeometryRef().ExportToWkb()))
        yield feature.GetField(0), geometry, areas.measureArea(geometry) / 1e6


class RasterFile:
    """A GeoTIFF over a window of the terrain's grid."""

    def __init__(
        self,
        terrain: GriddedTerrain,
        window: Sequence[range],
        bands: Sequence[str],
        whole_numbers: bool = False,
        path: str = "",
    ) -> None:
        self.path = path or QgsProcessingUtils.generateTempFilename("effects3d.tif")
        self._shown_path = self.path  # in messages
        self._rows, self._columns = window
        self._crs = terrain.crs
        self._type = np.int32 if whole_numbers else np.float32
        size = (len(self._columns), len(self._rows), len(bands))
        gdal_type = gdal.GDT_Int32 if whole_numbers else gdal.GDT_Float32
        create = gdal.GetDriverByName("GTiff").Create
        self.dataset = checked(create, self.path, self.path, *size, gdal_type, self._options())
        self.dataset.SetGeoTransform(geotransform(terrain, self._rows, self._columns))
        self.dataset.SetProjection(terrain.crs.toWkt(Qgis.CrsWktVariant.PreferredGdal))
        for number, description in enumerate(bands, 1):
            self.dataset.GetRasterBand(number).SetNoDataValue(NODATA)
            self.dataset.GetRasterBand(number).SetDescription(description)

    def write(self, key: Key, *bands: Array) -> None:
        """Writes one tile of each band, with NaN for nodata."""
        self._write_block(tile_span(key[0]), tile_span(key[1]), bands)

    def _write_block(self, rows: range, columns: range, bands: Sequence[Array]) -> None:
        down, across = overlap(rows, self._rows), overlap(columns, self._columns)
        if not down or not across:
            return
        place = (
            across.start - self._columns.start,
            down.start - self._rows.start,
            len(across),
            len(down),
        )
        for number, band in enumerate(bands, 1):
            values = band[within(down, rows), within(across, columns)]
            values = np.where(np.isnan(values), NODATA, values).astype(self._type, copy=False)
            write = self.dataset.GetRasterBand(number).WriteRaster
            checked(write, self._shown_path, *place, values.tobytes())
        self._flush()

    def _options(self) -> list[str]:
        return _OPTIONS

    def _flush(self) -> None:
        checked(self.dataset.FlushCache, self._shown_path)

    def regions(
        self, progress: Callable[[float], None], run: Run
    ) -> Iterator[tuple[int, QgsGeometry, float]]:
        return traced_regions(self.dataset, self._crs, progress, run)

    def discard(self) -> None:
        self.dataset = None
        Path(self.path).unlink(missing_ok=True)


class RasterOutput(RasterFile):
    """An algorithm's raster output: a GeoTIFF draft, which finish() converts if need be."""

    def __init__(
        self,
        run: Run,
        name: str,
        bands: Sequence[str],
        styler: Styler,
        whole_numbers: bool = False,
        grid: GriddedTerrain | None = None,
        unit: str = "",
    ) -> None:
        self._run, self._destination = run, run.algorithm.destinations[name]
        computed: GriddedTerrain = grid or run.algorithm.terrain
        self._computed_columns = range(computed.shape[1])
        grid, self._shifts = computed.as_stored()
        self._check_format(len(bands), grid.shape[0] * grid.shape[1])
        self._draft = cells = run.drafts.in_folder(self._destination)
        if self._destination.format.driver != "GTiff":
            cells = self._draft.with_name(self._draft.stem + VRT_CELLS)
        window = [range(count) for count in grid.shape]
        super().__init__(grid, window, bands, whole_numbers, str(cells))
        self._shown_path = self._destination.text
        self.dataset.SetMetadata(run.algorithm.recorded_inputs())
        for number in range(1, len(bands) + 1):
            self.dataset.GetRasterBand(number).SetUnitType(unit)
        run.outputs.append(self)
        run.stylers[name] = styler
        chosen, extension = self._destination.format, self._draft.suffix[1:]
        if chosen.is_from_trial and try_raster_format(extension, self.dataset) is None:
            raise loses_data(name, extension, is_raster=True)

    def write(self, key: Key, *bands: Array) -> None:
        """Writes one tile on the DEM's stored grid, even if its seam was moved for the run."""
        columns = overlap(tile_span(key[1]), self._computed_columns)
        for shift in self._shifts:
            stored = range(columns.start + shift, columns.stop + shift)
            self._write_block(tile_span(key[0]), stored, bands)

    def finish(self) -> None:
        """Closes the draft, converts it to the output's format, and checks that it is whole."""
        if self.dataset is None:
            return
        checked(self.dataset.FlushCache, self._shown_path)
        checked(self.discard, self._shown_path)
        chosen, shown = self._destination.format, self._shown_path
        if chosen.driver != "GTiff":
            with self._run.cancelable():
                checked(self._convert, shown, chosen.driver)
        if not checked(self._is_whole, shown):
            raise not_whole(shown)
        if chosen.driver not in ("GTiff", "VRT"):
            Path(self.path).unlink()

    def _is_whole(self) -> bool:
        if self._destination.format.is_from_trial:
            return is_faithful_copy(self.path, str(self._draft), self._run.check_canceled)
        saved = gdal.Open(str(self._draft))
        return bool(saved and saved.GetRasterBand(saved.RasterCount).GetNoDataValue() == NODATA)

    def discard(self) -> None:
        self.dataset = None

    def _convert(self, driver: str) -> None:
        options: dict[str, Any] = {"callback": self._run.keep_going}
        if driver == "GPKG":  # It has no type for whole numbers of 32 bits.
            options["outputType"] = gdal.GDT_Float32
            options["creationOptions"] = [f"RASTER_TABLE={self._destination.layer}"]
        copy_raster(self.path, str(self._draft), driver, **options)

    def _check_format(self, band_count: int, cell_count: int) -> None:
        chosen, name = self._destination.format, self._destination.name
        if band_count > 1 and not chosen.holds_many_bands:
            kinds = [f".{extension}" for extension in MANY_BAND_EXTENSIONS]
            raise EffectError(
                tr("{output} has {count} bands, so its name must end in one of {kinds}.").format(
                    output=name, count=band_count, kinds=", ".join(kinds)
                )
            )
        if chosen.driver not in ("GTiff", "VRT") and band_count * cell_count > _MOST_DENSE_CELLS:
            raise EffectError(
                tr(
                    "{output} has {cells} million cells, which this format would all store. Save "
                    "it as .tif, in which empty cells take no room."
                ).format(output=name, cells=f"{band_count * cell_count / 1e6:,.0f}")
            )
