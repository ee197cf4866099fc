"""Finds where each output is to go, and refuses outputs that would destroy something."""

from __future__ import annotations

import itertools
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from osgeo import gdal
from qgis.core import (
    QgsDataSourceUri,
    QgsMapLayer,
    QgsProcessing,
    QgsProcessingContext,
    QgsProcessingDestinationParameter,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingParameters,
    QgsProcessingUtils,
    QgsProviderRegistry,
)

from ..messages import EffectError, tr
from . import geopackage
from .format_trials import loses_data, raster_format, vector_format
from .formats import PLAIN_FILE, RASTER_FORMATS, VECTOR_FORMATS, FileFormat
from .gdal_errors import checked
from .saved_tables import other_layers

_ADDED_BY_QGIS = {".json": ".geojson", ".mif": ".tab"}  # QGIS's writer appends these.
_PROVIDER_PREFIX = re.compile(r"(\w{3,}):(?://)?(.*)", re.DOTALL)  # A drive has only one letter.


@dataclass(frozen=True)
class Destination:
    """The file, database table or memory layer that one output is saved to."""

    name: str  # of the parameter
    text: str  # as the user gave it, or the name that QGIS made for a temporary output
    path: Path | None = None  # None in memory and on a database server
    format: FileFormat = PLAIN_FILE
    layer: str = ""  # in a GeoPackage or another database
    is_raster: bool = False
    names_layer: bool = False  # whether the user named the layer, and not only the file
    by_provider: bool = False  # whether QGIS writes it, as to a database or when appending

    def files(self) -> list[Path]:
        """Returns the files that it replaces. For a layer of a database, that is the database."""
        if self.path is None:
            return []
        return [self.path] if self.layer else self.format.files(self.path)

    def layer_hint(self) -> QgsProcessingUtils.LayerHint:
        hints = QgsProcessingUtils.LayerHint
        return hints.Raster if self.is_raster else hints.Vector

    def address(self) -> str:
        """Returns the text that QGIS opens the finished layer by."""
        if not (self.path and self.layer):
            return self.text
        if not self.names_layer and len(geopackage.layers_in(self.path)) == 1:
            return self.text
        if self.is_raster:
            return f"GPKG:{self.text}:{self.layer}"
        return f"{self.text}|layername={self.layer}"


def destination_of(
    definition: QgsProcessingDestinationParameter, value: Any, context: QgsProcessingContext
) -> Destination:
    """Returns where an output goes. Raises EffectError for an unfit format or place."""
    name, kind, appends = definition.name(), definition.type(), False
    if isinstance(value, QgsProcessingOutputLayerDefinition):
        # Given the whole definition, QGIS would load the output even after a cancel.
        value, appends = value.sink, value.useRemapping()
    if value in (None, ""):
        value = QgsProcessing.TEMPORARY_OUTPUT
    if kind not in ("rasterDestination", "sink"):
        text = QgsProcessingParameters.parameterAsFileOutput(definition, value, context)
        return Destination(name, text, _writable(name, text))
    text = QgsProcessingParameters.parameterAsOutputLayer(definition, value, context)
    if kind == "sink" and (not text or text.startswith("memory:")):
        return Destination(name, text)
    if kind == "sink" and (appends or text.startswith("/vsi") or _PROVIDER_PREFIX.match(text)):
        return _in_database(name, text, appends)
    return _in_file(name, text, is_raster=kind != "sink")


def _in_file(name: str, text: str, is_raster: bool) -> Destination:
    if not Path(text).suffix:
        text += f".{next(iter(RASTER_FORMATS if is_raster else VECTOR_FORMATS))}"
    if not is_raster:
        text += _ADDED_BY_QGIS.get(Path(text).suffix.lower(), "")
    extension = Path(text).suffix[1:].lower()
    found = raster_format(extension) if is_raster else vector_format(extension)
    if found is None:
        raise loses_data(name, extension, is_raster)
    if found is VECTOR_FORMATS["shp"]:  # GDAL writes this extension in lower case only.
        text = str(Path(text).with_suffix(".shp"))
    if found.is_from_trial:  # Several drivers write their extension in lower case only.
        text = str(Path(text).with_suffix(f".{extension}"))
    path, layer = _writable(name, text, found.is_folder), ""
    if found.is_from_trial and not is_raster and (others := other_layers(path)):
        message = tr(
            "{output} would replace all of “{path}”, with its layer “{layer}”. Choose another name."
        )
        raise EffectError(message.format(output=name, path=text, layer=others[0]))
    if found.driver == "GPKG":
        layer = geopackage.free_name(path, Path(text).stem, is_raster, name.lower())
    return Destination(name, text, path, found, layer, is_raster)


def _in_database(name: str, text: str, appends: bool) -> Destination:
    prefixed = _PROVIDER_PREFIX.match(text)
    provider, address = prefixed.groups() if prefixed else ("ogr", text)
    uri = QgsDataSourceUri(address)
    file, layer = uri.database(), uri.table()
    if provider == "ogr" and not file:
        parts = QgsProviderRegistry.instance().decodeUri("ogr", address)
        file, layer = parts["path"], parts.get("layerName") or ""
    if provider not in ("ogr", "spatialite") or file.startswith("/vsi"):
        return Destination(name, text, layer=layer, names_layer=True, by_provider=True)
    path, names_layer = _writable(name, file), bool(layer)
    if appends or provider != "ogr" or path.suffix.lower() != ".gpkg":
        return Destination(name, text, path, layer=layer, names_layer=names_layer, by_provider=True)
    layer = layer or path.stem
    if geopackage.layers_in(path).get(layer.lower()):
        raise EffectError(
            tr("{output} would overwrite the raster “{layer}”.").format(output=name, layer=layer)
        )
    return Destination(name, file, path, VECTOR_FORMATS["gpkg"], layer, names_layer=names_layer)


def _writable(name: str, text: str, is_folder: bool = False) -> Path:
    """Returns the real path, with links followed. Raises EffectError if it cannot be written.

    With `is_folder`, a folder may be replaced, but only one that is a dataset.
    """
    path = Path(text).resolve()
    # On a drive that is missing, no parent exists.
    folder = next((parent for parent in path.parents if parent.exists()), path)
    is_dataset = path.is_file() or (is_folder and gdal.IdentifyDriver(str(path)) is not None)
    can_replace = not path.exists() or (is_dataset and os.access(path, os.W_OK))
    if not (can_replace and folder.is_dir() and os.access(folder, os.W_OK)):
        raise EffectError(
            tr("{output}: “{path}” is read-only, or is no place for a file.").format(
                output=name, path=text
            )
        )
    return path


def refuse_clashes(destinations: Sequence[Destination], inputs: Mapping[str, QgsMapLayer]) -> None:
    """Raises EffectError if an output would overwrite an input or another output."""
    for first, second in itertools.combinations(destinations, 2):
        if _overlap(first, second):
            raise EffectError(
                tr(
                    "{first} and {second} would overwrite each other. Give each its own name."
                ).format(first=first.name, second=second.name)
            )
    for destination, (name, layer) in itertools.product(destinations, inputs.items()):
        if _overwrites(destination, layer):
            text = (
                tr("{output} would overwrite the elevation, “{layer}”. Choose another name.")
                if name == "DEM"
                else tr("{output} would overwrite the input “{layer}”. Choose another name.")
            )
            raise EffectError(text.format(output=destination.name, layer=layer.name()))


def shares_metadata_file(destination: Destination, inputs: Iterable[QgsMapLayer]) -> bool:
    """Returns whether saving the output's metadata would overwrite an input's.

    QGIS keeps the metadata of both a.csv and a.shp in a.qmd. A GeoPackage holds its own.
    """
    if destination.path is None or (destination.layer and not destination.is_raster):
        return False
    paths = (Path(_source_parts(layer).get("path") or "").resolve() for layer in inputs)
    return any(path.parent / path.stem == destination.path.with_suffix("") for path in paths)


def _source_parts(layer: QgsMapLayer) -> dict[str, Any]:
    return dict(QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source()))


def _overlap(first: Destination, second: Destination) -> bool:
    """Returns whether two outputs would overwrite each other."""
    if first.layer and second.layer and first.layer.lower() != second.layer.lower():
        return False
    if first.path is None:
        return first.by_provider and first.text == second.text
    return _share_a_file(first.files(), second.files())


def _overwrites(destination: Destination, layer: QgsMapLayer) -> bool:
    """Returns whether an output would overwrite an input layer."""
    if destination.path is None:
        return destination.by_provider and _is_same_table(destination, layer)
    existing = [file for file in destination.files() if file.exists()]
    if not existing:
        return False
    parts = _source_parts(layer)
    is_raster = layer.providerType() == "gdal"
    if not _share_a_file(existing, list(_files_of(parts.get("path") or "", is_raster))):
        return False
    if not destination.layer:
        return True
    if destination.is_raster != is_raster:
        return False
    table = parts.get("layerName")
    if not table:  # The input was given as the whole file, which stands for its first layer.
        if not destination.names_layer:
            return True
        dataset = checked(gdal.OpenEx, layer.name(), parts["path"])
        table = dataset.GetLayer(0).GetName()
    return bool(table.lower() == destination.layer.lower())


def _is_same_table(destination: Destination, layer: QgsMapLayer) -> bool:
    prefixed = _PROVIDER_PREFIX.match(destination.text)
    uris = QgsDataSourceUri(prefixed[2] if prefixed else ""), QgsDataSourceUri(layer.source())
    ours, theirs = ((u.service(), u.host(), u.database(), u.schema(), u.table()) for u in uris)
    return bool(destination.layer) and ours == theirs


def _files_of(source: str, is_raster: bool) -> Iterator[Path]:
    """Yields the files of an input, with its sidecars and all that lies under a VRT."""
    if not source:
        return
    path = Path(source)
    extension = path.suffix[1:].lower()
    yield from (vector_format(extension) or PLAIN_FILE).files(path)
    if is_raster or extension == "vrt":
        for file in checked(gdal.OpenEx, source, source).GetFileList() or ():
            is_nested = file.lower().endswith(".vrt") and Path(file) != path
            yield from _files_of(file, is_raster) if is_nested else (Path(file),)


def _share_a_file(firsts: Sequence[Path], seconds: Sequence[Path]) -> bool:
    return not set(map(_identity, firsts)).isdisjoint(map(_identity, seconds))


def _identity(path: Path) -> object:
    """Returns a key that is equal for every spelling of a file's name, and every link to it."""
    status = path.stat() if path.exists() else None
    if status is not None and status.st_ino:  # Some network drives number no files.
        return status.st_dev, status.st_ino
    return os.path.normcase(path.resolve())
