"""Writes results on a DEM's grid, tile by tile, and traces them as polygons."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Callable

import numpy as np
from osgeo import gdal, ogr
from qgis.core import Qgis, QgsDistanceArea, QgsGeometry, QgsProcessingUtils, QgsRasterFileWriter

from ..arrays import Array
from ..geo.terrain import GriddedTerrain
from ..geo.tiles import Key, overlap, tile_span, within
from ..messages import EffectError, tr
from .algorithm import Run, Styler

NODATA = -9999
# Tiles that are never written take no room, so a small result on a vast DEM stays small.
_OPTIONS = ["TILED=YES", "SPARSE_OK=YES", "BIGTIFF=IF_SAFER", "INTERLEAVE=BAND"]


def checked(call: Callable[..., Any], path: str, *arguments: Any, **options: Any) -> Any:
    """GDAL raises or returns nothing, as other plugins have set it to."""
    gdal.ErrorReset()
    try:
        result = call(*arguments, **options)
    except RuntimeError:
        result = None
    if gdal.GetLastErrorType() >= gdal.CE_Failure:
        raise EffectError(f"{path}: {gdal.GetLastErrorMsg()}")
    return result


def geotransform(
    terrain: GriddedTerrain, rows: range, columns: range, stride: int = 1
) -> list[float]:
    bounds = terrain.bounds(rows, columns, stride)
    return [
        bounds.xMinimum(),
        stride * terrain.cell[0],
        0,
        bounds.yMaximum(),
        0,
        -stride * terrain.cell[1],
    ]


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
        self._rows, self._columns = window
        self._crs = terrain.crs
        self._type = np.int32 if whole_numbers else np.float32
        size = (len(self._columns), len(self._rows), len(bands))
        gdal_type = gdal.GDT_Int32 if whole_numbers else gdal.GDT_Float32
        create = gdal.GetDriverByName("GTiff").Create
        self.dataset = checked(create, self.path, self.path, *size, gdal_type, _OPTIONS)
        self.dataset.SetGeoTransform(geotransform(terrain, self._rows, self._columns))
        self.dataset.SetProjection(terrain.crs.toWkt(Qgis.CrsWktVariant.PreferredGdal))
        for number, description in enumerate(bands, 1):
            self.dataset.GetRasterBand(number).SetNoDataValue(NODATA)
            self.dataset.GetRasterBand(number).SetDescription(description)

    def write(self, key: Key, *bands: Array) -> None:
        """One tile, with NaN for nodata."""
        rows, columns = map(tile_span, key)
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
            checked(
                self.dataset.GetRasterBand(number).WriteRaster, self.path, *place, values.tobytes()
            )
        checked(self.dataset.FlushCache, self.path)

    def regions(
        self, progress: Callable[[float], None], run: Run
    ) -> Iterator[tuple[int, QgsGeometry, float]]:
        """Each connected area of one value, with that value and its area in km²."""
        store = ogr.GetDriverByName("Memory").CreateDataSource("")
        layer = store.CreateLayer("regions", geom_type=ogr.wkbPolygon)
        layer.CreateField(ogr.FieldDefn("value", ogr.OFTInteger))
        band = self.dataset.GetRasterBand(1)

        def go_on(share: float, *_: object) -> bool:
            if not run.feedback.isCanceled():
                progress(share)
            return not run.feedback.isCanceled()

        try:
            checked(gdal.Polygonize, self.path, band, band.GetMaskBand(), layer, 0, callback=go_on)
        finally:
            run.check_canceled()
        areas = QgsDistanceArea()
        areas.setSourceCrs(self._crs, run.context.transformContext())
        areas.setEllipsoid("WGS84")
        for feature in layer:
            geometry = QgsGeometry()
            geometry.fromWkb(bytes(feature.GetGeometryRef().ExportToWkb()))
            yield feature.GetField(0), geometry, areas.measureArea(geometry) / 1e6

    def discard(self) -> None:
        self.dataset = None
        Path(self.path).unlink(missing_ok=True)


class RasterOutput(RasterFile):
    """An algorithm's raster output, in the format that its name asks for.

    It is written beside its destination and moved there when whole, so that a run that fails or is
    canceled leaves an older result as it was.
    """

    def __init__(
        self,
        run: Run,
        name: str,
        bands: Sequence[str],
        styler: Styler,
        whole_numbers: bool = False,
        grid: GriddedTerrain | None = None,
    ) -> None:
        algorithm = run.algorithm
        self._destination = run.get("OutputLayer", name)
        destination = Path(self._destination)
        if destination.resolve() == Path(algorithm.dem_source).resolve():
            raise EffectError(tr("{output} would overwrite the elevation.").format(output=name))
        self._driver = QgsRasterFileWriter.driverForExtension(destination.suffix) or "GTiff"
        draft = destination.with_name(f".{destination.name}.part")
        destination.parent.mkdir(parents=True, exist_ok=True)
        run.unfinished.append(draft)
        grid = grid or algorithm.terrain
        window = [range(count) for count in grid.shape]
        super().__init__(grid, window, bands, whole_numbers, str(draft))
        self.dataset.SetMetadata(algorithm.recorded_inputs())
        run.results[name], run.stylers[name] = self._destination, styler

    def finish(self) -> None:
        for stale in (".aux.xml", ".ovr"):
            Path(self._destination + stale).unlink(missing_ok=True)
        if self._driver == "GTiff":
            self.dataset = None
            Path(self.path).replace(self._destination)
        else:
            checked(
                gdal.Translate,
                self._destination,
                self._destination,
                self.dataset,
                format=self._driver,
            )
            self.discard()
