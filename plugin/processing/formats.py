"""Describes the file formats that results are saved in.

The tables list the formats that need special handling. Any other is tried out by format_trials.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from qgis.core import QgsRasterFileWriter, QgsVectorFileWriter

NODATA = -9999
VRT_CELLS = ".vrt.tif"  # A VRT holds no cells, so a GeoTIFF with this ending lies beside it.


@dataclass(frozen=True)
class FileFormat:
    """A GDAL driver, the files that it writes, and what it cannot hold."""

    driver: str = ""
    sidecars: tuple[str, ...] = ()  # what follows the stem in the names of its other files
    holds_many_bands: bool = True
    needs_epsg_code: bool = False  # It cannot name any other CRS.
    needs_geometry: bool = False  # A file of rows without shapes would not open.
    is_spreadsheet: bool = False
    is_write_only: bool = False  # GDAL cannot open it again.
    is_folder: bool = False
    is_from_trial: bool = False  # Only a sample vouches for it, so each result is read back.

    def files(self, path: Path) -> list[Path]:
        """Returns every file that may belong to a result of this name."""
        return [path, *(path.with_name(path.stem + ending) for ending in self.sidecars)]


PLAIN_FILE = FileFormat()


def raster_sidecars(extension: str) -> tuple[str, ...]:
    """Returns the endings of the files that GDAL may put beside a raster of any format."""
    return tuple(f".{extension}{ending}" for ending in (".aux.xml", ".ovr", ".msk"))


def _raster(
    driver: str, extension: str, *sidecars: str, holds_many_bands: bool = True
) -> FileFormat:
    return FileFormat(driver, (*raster_sidecars(extension), *sidecars), holds_many_bands)


_SHAPEFILE = (".shx", ".dbf", ".prj", ".cpg", ".qpj", ".qix", ".sbn", ".sbx")

# The first of each table is the default.
RASTER_FORMATS = {
    "tif": _raster("GTiff", "tif"),
    "tiff": _raster("GTiff", "tiff"),
    "gpkg": _raster("GPKG", "gpkg", holds_many_bands=False),
    "vrt": _raster("VRT", "vrt", VRT_CELLS),
    "img": _raster("HFA", "img", ".ige", ".rrd"),
    "bil": _raster("EHdr", "bil", ".hdr", ".prj", ".stx"),
    "asc": _raster("AAIGrid", "asc", ".prj", holds_many_bands=False),
    "nc": _raster("netCDF", "nc", holds_many_bands=False),
}
MANY_BAND_EXTENSIONS = [name for name, each in RASTER_FORMATS.items() if each.holds_many_bands]
VECTOR_FORMATS = {
    "gpkg": FileFormat("GPKG"),
    "shp": FileFormat(
        "ESRI Shapefile", (*_SHAPEFILE, ".SHP", *map(str.upper, _SHAPEFILE)), needs_geometry=True
    ),
    "geojson": FileFormat("GeoJSON", needs_epsg_code=True),
    "gml": FileFormat("GML", (".xsd", ".gfs"), needs_epsg_code=True),
    "kml": FileFormat("KML"),
    "csv": FileFormat("CSV", (".csvt",), is_spreadsheet=True),
    "xlsx": FileFormat("XLSX"),
    "sql": FileFormat("PGDUMP", needs_epsg_code=True, is_write_only=True),
}


def raster_extensions() -> list[str]:
    """Returns the extensions that a dialog offers for a raster: the table's, then QGIS's."""
    others = QgsRasterFileWriter.supportedFormatExtensions()
    return list(dict.fromkeys([*RASTER_FORMATS, *others, "xyz"]))


def vector_extensions() -> list[str]:
    """Returns the extensions that a dialog offers for features: the table's, then QGIS's."""
    others = QgsVectorFileWriter.supportedFormatExtensions()
    return list(dict.fromkeys([*VECTOR_FORMATS, *others]))
