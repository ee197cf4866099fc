"""Keeps the layers and pictures of a report in a folder, so that its layout stays whole."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from osgeo import gdal, gdal_array
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFields,
    QgsGeometry,
    QgsLayerTreeGroup,
    QgsMapLayer,
    QgsProject,
    QgsRasterLayer,
    QgsRectangle,
    QgsVectorFileWriter,
    QgsVectorLayer,
)
from qgis.PyQt import sip

from ....arrays import Array
from ....geo.dem_names import OWN_RESULT
from ....messages import EffectError, tr


class ReportFiles:
    """A new folder of files, and the layers that show them."""

    def __init__(self, project: QgsProject, folder: Path) -> None:
        folder.mkdir(parents=True)
        self.project, self.folder = project, folder
        self._layers: list[QgsMapLayer] = []
        self._group: QgsLayerTreeGroup | None = None

    def write_raster(
        self, stem: str, values: Array, bounds: QgsRectangle, crs: QgsCoordinateReferenceSystem
    ) -> Path:
        """Saves bytes, with 0 for nodata, as a GeoTIFF. Any thread may call it."""
        path, (west, south, east, north) = self.folder / f"{stem}.tif", bounds.toRectF().getCoords()
        saved = gdal.Translate(
            str(path),
            gdal_array.OpenArray(values.astype("uint8")),
            outputBounds=(west, north, east, south),
            outputSRS=crs.toWkt(Qgis.CrsWktVariant.PreferredGdal) or None,
            noData=0,
            creationOptions=["COMPRESS=DEFLATE", "ZLEVEL=1", "TILED=YES"],
        )
        if saved is None:
            raise _not_written(path)
        return path

    def raster(self, path: Path, name: str) -> QgsRasterLayer:
        layer = QgsRasterLayer(str(path), name, "gdal")
        metadata = layer.metadata()
        metadata.addHistoryItem(f"{OWN_RESULT}report")
        layer.setMetadata(metadata)
        return self.keep(layer)

    def write_vector(
        self,
        stem: str,
        kind: tuple[Qgis.WkbType, QgsCoordinateReferenceSystem, QgsFields],
        rows: Iterable[tuple[QgsGeometry, Sequence[Any]]],
    ) -> Path:
        """Saves shapes and their attributes as a GeoPackage. Any thread may call it."""
        path, (geometry, crs, fields) = self.folder / f"{stem}.gpkg", kind
        context, options = self.project.transformContext(), QgsVectorFileWriter.SaveVectorOptions()
        writer = QgsVectorFileWriter.create(str(path), fields, geometry, crs, context, options)
        for shape, values in rows:
            feature = QgsFeature(fields)
            feature.setGeometry(shape)
            feature.setAttributes(list(values))
            if not writer.addFeature(feature):
                raise _not_written(path)
        del writer  # This closes the file.
        return path

    def vector(self, path: Path, name: str) -> QgsVectorLayer:
        return self.keep(QgsVectorLayer(str(path), name, "ogr"))

    def keep(self, layer: QgsMapLayer) -> Any:
        """Takes a layer as one of the report's, and returns it."""
        if not layer.isValid():
            raise _not_written(Path(layer.source()))
        self._layers.append(layer)
        return layer

    def add_to_project(self, name: str) -> None:
        """Lists the layers in a group that is folded and switched off."""
        self.project.addMapLayers(self._layers, addToLegend=False)
        group = self._group = QgsLayerTreeGroup(name, checked=False)
        group.setExpanded(False)
        for layer in sorted(self._layers, key=lambda each: isinstance(each, QgsRasterLayer)):
            group.addLayer(layer).setExpanded(False)
        self.project.layerTreeRoot().addChildNode(group)

    def discard(self) -> None:
        """Takes the layers out of the project again, and deletes the folder."""
        if self._group is not None:
            ids = [layer.id() for layer in self._layers]
            self.project.layerTreeRoot().removeChildNode(self._group)
            self.project.removeMapLayers(ids)
        for layer in self._layers:
            if not sip.isdeleted(layer):
                sip.delete(layer)  # This closes its file.
        self._layers.clear()
        shutil.rmtree(self.folder, ignore_errors=True)


def _not_written(path: Path) -> EffectError:
    return EffectError(tr("A file could not be written: {error}").format(error=path))
