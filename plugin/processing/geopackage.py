"""Puts new layers into a GeoPackage in one transaction, and leaves its other layers alone."""

from __future__ import annotations

import contextlib
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Callable

from osgeo import gdal, ogr
from qgis.core import QgsSqliteUtils

from ..messages import EffectError
from .gdal_errors import checked, not_whole

# The columns that hold a raster's name. GDAL cannot rename a raster before version 3.10.
_NAME_COLUMNS = (
    ("gpkg_contents", "table_name"),
    ("gpkg_contents", "identifier"),
    ("gpkg_extensions", "table_name"),
    ("gpkg_metadata_reference", "table_name"),
    ("gpkg_tile_matrix", "table_name"),
    ("gpkg_tile_matrix_set", "table_name"),
    ("gpkg_2d_gridded_coverage_ancillary", "tile_matrix_set_name"),
    ("gpkg_2d_gridded_tile_ancillary", "tpudt_name"),
)


def exists_at(path: Path) -> bool:
    """Returns whether a GeoPackage exists at this path."""
    return path.is_file() and gdal.IdentifyDriverEx(str(path), allowed_drivers=["GPKG"]) is not None


def layers_in(path: Path) -> dict[str, bool]:
    """Returns whether each layer is a raster, by its name in lower case. Other files have none."""
    if not exists_at(path):
        return {}
    rows = _query(_open(path), "SELECT table_name, data_type FROM gpkg_contents")
    return {name.lower(): kind in ("tiles", "2d-gridded-coverage") for name, kind in rows}


def free_name(path: Path, name: str, is_raster: bool, ending: str) -> str:
    """Returns `name`, lengthened by `ending` if a layer of the other kind has that name.

    A raster never replaces a vector layer, nor the reverse.
    """
    layers = layers_in(path)
    while layers.get(name.lower(), is_raster) != is_raster:
        name += f"_{ending}"
    return name


class Update:
    """A transaction that adds layers to a GeoPackage. Nothing is replaced before commit().

    The file is changed in place, because QGIS may hold it open to edit another of its layers.
    """

    def __init__(self, path: Path, keep_going: Callable[..., bool]) -> None:
        self._path, self._keep_going = path, keep_going
        self._dataset: gdal.Dataset = None
        self._staged: list[str] = []  # the temporary names of rasters

    def prepare(self, drafts: Mapping[str, Path]) -> None:
        """Copies the layers in. `drafts` maps each name to a GeoPackage with that layer alone."""
        rasters = {
            name: self._call(self._stage_raster, draft)
            for name, draft in drafts.items()
            if any(layers_in(draft).values())
        }
        existing = layers_in(self._path)
        dataset = self._dataset = _open(self._path, gdal.OF_UPDATE)
        self._call(dataset.StartTransaction)
        for name, draft in drafts.items():
            if name.lower() in existing:
                self._call(dataset.ExecuteSQL, f"DELLAYER:{name}")
            if name in rasters:
                self._rename_raster(rasters[name], name)
            elif not self._call(self._copy_table, draft, name):
                raise not_whole(str(self._path))

    def commit(self) -> None:
        self._call(self._dataset.CommitTransaction)
        self._dataset = None
        self._staged.clear()

    def discard(self) -> None:
        """Takes back whatever has not been committed."""
        if self._dataset is not None:
            with contextlib.suppress(EffectError):  # SQLite rolls back by itself on a full disk.
                self._call(self._dataset.RollbackTransaction)
            self._dataset = None
        for name in self._staged:
            with contextlib.suppress(EffectError):  # It may never have been made.
                self._call(_open(self._path, gdal.OF_UPDATE).ExecuteSQL, f"DELLAYER:{name}")

    def _stage_raster(self, draft: Path) -> str:
        """Adds a raster under a temporary name, as GDAL adds it outside our transaction."""
        name = f"effects3d_{uuid.uuid4().hex}"
        self._staged.append(name)
        gdal.SetThreadLocalConfigOption("CREATE_TRIGGERS", "NO")  # They would keep that name.
        try:
            added = gdal.Translate(
                str(self._path),
                str(draft),
                format="GPKG",
                creationOptions=["APPEND_SUBDATASET=YES", f"RASTER_TABLE={name}"],
                metadataOptions=[f"IDENTIFIER={name}"],
                callback=self._keep_going,
            )
        finally:
            gdal.SetThreadLocalConfigOption("CREATE_TRIGGERS", None)
        if added is not None:
            added.FlushCache()
        return name

    def _rename_raster(self, old: str, new: str) -> None:
        tables = {name for (name,) in _query(self._dataset, "SELECT name FROM sqlite_master")}
        text = QgsSqliteUtils.quotedString(new)
        # The comment keeps GDAL from looking for a vector layer of that name.
        _query(
            self._dataset,
            f"ALTER /* raster */ TABLE {old} RENAME TO {QgsSqliteUtils.quotedIdentifier(new)}",
        )
        for table, column in _NAME_COLUMNS:
            if table in tables:
                sql = f"UPDATE {table} SET {column} = {text} WHERE {column} = '{old}'"  # nosec
                _query(self._dataset, sql)

    def _copy_table(self, draft: Path, name: str) -> bool:
        """Copies row by row, as CopyLayer() cannot join a transaction or be canceled.

        Returns whether every row was copied.
        """
        dataset = _open(draft)
        source = dataset.GetLayer(0)
        copy = self._dataset.CreateLayer(name, source.GetSpatialRef(), source.GetGeomType())
        if copy is None or copy.CreateFields(source.schema):
            return False
        for row in source:
            same = ogr.Feature(copy.GetLayerDefn())
            same.SetFrom(row)
            same.SetFID(row.GetFID())
            if not self._keep_going() or copy.CreateFeature(same) != ogr.OGRERR_NONE:
                return False
        return bool(copy.SyncToDisk() == ogr.OGRERR_NONE)  # This builds the spatial index.

    def _call(self, call: Callable[..., Any], *arguments: Any) -> Any:
        return checked(call, str(self._path), *arguments)


def _open(path: Path, flags: int = 0) -> gdal.Dataset:
    return checked(gdal.OpenEx, str(path), str(path), gdal.OF_VECTOR | gdal.OF_RASTER | flags)


def _query(dataset: gdal.Dataset, sql: str) -> list[tuple[Any, ...]]:
    result = checked(dataset.ExecuteSQL, dataset.GetDescription(), sql)
    if result is None:
        return []
    rows = [tuple(row.items().values()) for row in result]
    dataset.ReleaseResultSet(result)
    return rows
