"""The file formats that results are saved in. Each keeps a result's values, nodata and CRS."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Format:
    driver: str = ""
    sidecars: tuple[str, ...] = ()  # what follows the stem in the names of its other files
    holds_many_bands: bool = True
    needs_epsg_code: bool = False  # it cannot name any other CRS
    needs_geometry: bool = False  # or the file does not open
    is_spreadsheet: bool = False

    def files(self, path: Path) -> list[Path]:
        """Every file that may belong to a result of this name."""
        return [path, *(path.with_name(path.stem + ending) for ending in self.sidecars)]


PLAIN_FILE = Format()


def _raster(driver: str, extension: str, *sidecars: str, holds_many_bands: bool = True) -> Format:
    own = (f".{extension}{ending}" for ending in (".aux.xml", ".ovr", ".msk"))
    return Format(driver, (*own, *sidecars), holds_many_bands)


_SHAPEFILE = (".shx", ".dbf", ".prj", ".cpg", ".qpj", ".qix", ".sbn", ".sbx")
VRT_CELLS = ".vrt.tif"  # A VRT holds no cells, so a GeoTIFF with this ending lies beside it.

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
    "gpkg": Format("GPKG"),
    "shp": Format(
        "ESRI Shapefile", (*_SHAPEFILE, ".SHP", *map(str.upper, _SHAPEFILE)), needs_geometry=True
    ),
    "geojson": Format("GeoJSON", needs_epsg_code=True),
    "gml": Format("GML", (".xsd", ".gfs"), needs_epsg_code=True),
    "kml": Format("KML"),
    "csv": Format("CSV", (".csvt",), is_spreadsheet=True),
    "xlsx": Format("XLSX"),
}
