"""Tells by its name and its history whether a raster is something other than a DEM."""

from __future__ import annotations

from qgis.core import QgsMapLayer

from ..sources.quantities import name_words

# fmt: off
HEIGHT_WORDS = frozenset((
    "dem", "dtm", "dsm", "dgm", "dom", "dhm", "mnt", "mns", "mdt", "mde", "elev", "elevation",
    "altitude", "terrain", "srtm", "srtmgl", "gtopo", "etopo", "gebco", "nasadem", "gdem", "ned",
    "hgt", "lidar", "bathymetry", "gelände", "höhen", "高程",
))
# These name pictures, and rasters that are made from a DEM and often keep its name.
OTHER_WORDS = frozenset((
    "hillshade", "hillshading", "shade", "shaded", "hs", "schummerung", "slope", "aspect",
    "curvature", "roughness", "tri", "tpi", "twi", "hand", "chm", "ndsm", "ndom", "depth", "ortho",
    "orthophoto", "imagery", "ndvi", "landcover", "viewshed", "coverage", "lowest", "blockage",
    "arrival", "temperature", "population", "dbz", "density",
))
# fmt: on
OWN_RESULT = "algorithm=effects3d:"  # The history of each of our results has such a line.


def lower_words(name: str) -> set[str]:
    return {word.lower() for word in name_words(name)}


def is_known_as_other(layer: QgsMapLayer) -> bool:
    """Returns whether a layer is a picture, is made from a DEM, or is one of our results."""
    is_result = any(line.startswith(OWN_RESULT) for line in layer.metadata().history())
    return is_result or bool(lower_words(layer.name()) & OTHER_WORDS)
