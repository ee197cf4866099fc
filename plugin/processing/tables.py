"""Writes an algorithm's vector output as a draft."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Callable

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsFeature,
    QgsFeatureSink,
    QgsFields,
    QgsGeometry,
    QgsPoint,
    QgsProcessingOutputLayerDefinition,
)

from ..messages import EffectError
from .algorithm import Run, Styler
from .destinations import Destination
from .format_trials import loses_data
from .gdal_errors import checked, not_whole
from .saved_tables import is_in_place, layers_of, open_table

AddRow = Callable[[Sequence[Any], "QgsGeometry | None"], None]

_FORMULA = re.compile(r"\s*[=+@-](?![\d.]+$)")


def table_output(
    run: Run,
    name: str,
    fields: QgsFields,
    geometry: Qgis.WkbType,
    crs: QgsCoordinateReferenceSystem,
    styler: Styler = lambda layer: None,
) -> AddRow:
    """Opens a vector output, and returns the function that adds a row to it."""
    table = TableOutput(run, run.algorithm.destinations[name], fields, geometry, crs)
    run.stylers[name] = styler
    run.outputs.append(table)
    run.database_writes.append(table.send)
    return table.add_row


class TableOutput:
    """A vector output. Rows go to a draft file or a memory layer, or wait for a database."""

    def __init__(
        self,
        run: Run,
        destination: Destination,
        fields: QgsFields,
        geometry: Qgis.WkbType,
        crs: QgsCoordinateReferenceSystem,
    ) -> None:
        self._run, self._destination, self._fields = run, destination, fields
        self._to_saved: QgsCoordinateTransform | None = None
        if destination.format.needs_epsg_code and crs.isValid() and "EPSG" not in crs.authid():
            wgs84 = QgsCoordinateReferenceSystem("EPSG:4326")
            self._to_saved = QgsCoordinateTransform(crs, wgs84, run.context.transformContext())
            crs = wgs84
        if destination.format.needs_geometry and geometry == Qgis.WkbType.NoGeometry:
            geometry = Qgis.WkbType.Point
        self._geometry, self._crs = geometry, crs
        self._waiting: list[QgsFeature] = []
        self._sink: QgsFeatureSink = None
        self._draft, self._count = "", 0
        self._first_vertex: QgsPoint | None = None
        self._lacks_a_shape = False
        if destination.by_provider:
            return
        if destination.path is None:
            run.results[destination.name] = self._open(destination.text)
        else:
            self._draft = self._open(self._draft_definition())

    def add_row(self, values: Sequence[Any], shape: QgsGeometry | None) -> None:
        self._run.check_canceled()
        if self._destination.format.is_spreadsheet:
            values = [_as_text(value) for value in values]
        shape = QgsGeometry(shape) if shape else QgsGeometry()
        if self._to_saved is not None:
            shape.transform(self._to_saved)
        if shape.isEmpty():
            self._lacks_a_shape = True
        elif self._first_vertex is None:
            self._first_vertex = shape.vertexAt(0)
        feature = QgsFeature(self._fields)
        feature.setAttributes(list(values))
        feature.setGeometry(shape)
        if self._destination.by_provider:
            self._waiting.append(feature)
        else:
            self._write(feature)

    def finish(self) -> None:
        """Closes a draft file and reads it back, as QGIS reports no failure in closing it."""
        self.discard()
        chosen, shown = self._destination.format, self._destination.text
        if not self._draft or chosen.is_write_only:
            return
        if chosen.is_from_trial and not self._count:  # Such a file may have no bytes at all.
            return
        lost = loses_data(self._destination.name, Path(shown).suffix[1:], is_raster=False)
        try:
            saved = open_table(self._draft.split("|layername=")[0], shown)
            counts = [checked(layer.GetFeatureCount, shown) for layer in layers_of(saved)]
            if sum(counts) != self._count:
                raise not_whole(shown)
        except EffectError:
            if chosen.is_from_trial and self._lacks_a_shape:  # FlatGeobuf drops such rows.
                raise lost from None
            raise
        if chosen.is_from_trial and self._first_vertex is not None:
            context = self._run.context.transformContext()
            if not checked(is_in_place, shown, saved, self._first_vertex, self._crs, context):
                raise lost

    def send(self) -> None:
        """Hands the waiting rows to QGIS's own writer."""
        if self._destination.by_provider:
            name = self._destination.name
            self._run.results[name] = self._open(self._run.parameters[name])
            for feature in self._waiting:
                self._write(feature)
            if not self._sink.flushBuffer():
                raise self._failure()
            self.discard()

    def discard(self) -> None:
        self._sink = None

    def _draft_definition(self) -> QgsProcessingOutputLayerDefinition:
        destination = self._destination
        draft = QgsProcessingOutputLayerDefinition(str(self._run.drafts.in_folder(destination)))
        given = self._run.parameters.get(destination.name)
        options = given.createOptions if isinstance(given, type(draft)) else {}
        draft.createOptions = {**options, "layerName": destination.layer}
        return draft

    def _open(self, value: Any) -> str:
        run, name = self._run, self._destination.name
        self._sink, address = run.algorithm.parameterAsSink(
            {name: value}, name, run.context, self._fields, self._geometry, self._crs
        )
        if self._sink is None:
            raise EffectError(run.algorithm.invalidSinkError(run.parameters, name))
        return str(address)

    def _write(self, feature: QgsFeature) -> None:
        self._count += 1
        if not self._sink.addFeature(feature):
            raise self._failure()

    def _failure(self) -> EffectError:
        run = self._run
        return EffectError(
            run.algorithm.writeFeatureError(self._sink, run.parameters, self._destination.name)
        )


def _as_text(value: Any) -> Any:
    """Keeps a spreadsheet from running a name as a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
