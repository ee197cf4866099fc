"""Opens a raster layer's source with GDAL, and finds the files that its values come from."""

from __future__ import annotations

import functools
from collections.abc import Hashable
from typing import Any

from osgeo import gdal
from qgis.core import QgsProviderRegistry

from ..cache import file_stamp

_SIDECARS = (".ovr", ".msk")
_METADATA_SIDECAR = ".aux.xml"
DEEPEST_NESTING = 8  # levels of virtual rasters within virtual rasters


def open_dataset(source: str, kind: int = gdal.OF_RASTER) -> Any:
    """Returns a GDAL dataset, or None. It takes a source with open options, as QGIS writes it."""
    name, *extras = with_member(source).split("|option:")
    gdal.PushErrorHandler("CPLQuietErrorHandler")
    try:
        return gdal.OpenEx(name, kind, open_options=extras)
    except RuntimeError:  # GDAL raises or returns None, as other plugins have set it to
        return None
    finally:
        gdal.PopErrorHandler()


def with_member(source: str) -> str:
    """Returns the source or, for an archive of one file, that file, which is what QGIS shows.

    GDAL takes seconds to find that it cannot open the archive itself.
    """
    if not source.startswith(("/vsizip/", "/vsitar/")) or not source.endswith(_path(source)):
        return source
    members = gdal.ReadDir(source) or []
    return f"{source}/{members[0]}" if len(members) == 1 else source


def data_version(source: str) -> int:
    """Returns a number that changes with any file of the raster's values, such as a VRT's tile."""
    return hash(_stamps(source, DEEPEST_NESTING))


def metadata_version(source: str) -> Hashable:
    """Returns a stamp of the sidecar, in which GDAL keeps units and nodata.

    QGIS also keeps its statistics there.
    """
    return file_stamp(_path(source) + _METADATA_SIDECAR)


def _stamps(source: str, depth: int) -> tuple[Hashable, ...]:
    path = _path(source)
    own = tuple(file_stamp(path + suffix) for suffix in ("", *_SIDECARS))
    others = (
        _stamps(name, depth - 1) if depth and name.lower().endswith(".vrt") else file_stamp(name)
        for name in _other_files(source, own)
    )
    return (*own, *others)


@functools.lru_cache(maxsize=256)
def _path(source: str) -> str:
    """Returns the file that holds a source, which may be a variable or a member of an archive."""
    return str(QgsProviderRegistry.instance().decodeUri("gdal", source).get("path") or source)


@functools.lru_cache(maxsize=256)
def _other_files(source: str, version: Hashable) -> tuple[str, ...]:
    dataset = open_dataset(source)
    names = (dataset and dataset.GetFileList()) or []
    paths = (_path(name) if name.startswith("/vsi") or '"' in name else name for name in names)
    return tuple(
        path for path in paths if path != _path(source) and not path.endswith(_METADATA_SIDECAR)
    )
