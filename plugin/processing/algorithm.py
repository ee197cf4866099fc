"""What all the algorithms share: errors, cancelling, and results that are styled and documented."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Callable

from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsField,
    QgsFields,
    QgsGeometry,
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeatureSource,
    QgsProcessingFeedback,
    QgsProcessingParameterDefinition,
    QgsProcessingUtils,
    QgsProperty,
)
from qgis.PyQt.QtCore import QMetaType
from qgis.PyQt.QtGui import QIcon

from ..effects.effect import Canceled
from ..layers.layer import effect_icon
from ..messages import EffectError, tr
from ..paths import MANUAL_SCHEME

Styler = Callable[[QgsMapLayer], None]
AddRow = Callable[[Sequence[Any], "QgsGeometry | None"], None]

_FIELD_TYPES = {
    float: QMetaType.Type.Double,
    int: QMetaType.Type.LongLong,
    str: QMetaType.Type.QString,
}
_CACHE_BYTES = 128 * 2**20
_LAYER_PARAMETERS = {
    "source": "VectorLayer",
    "vector": "VectorLayer",
    "layer": "Layer",
    "raster": "RasterLayer",
}
_FORMULA = re.compile(r"\s*[=+@-](?![\d.]+$)")


def fields_of(**types: type) -> QgsFields:
    fields = QgsFields()
    for name, kind in types.items():
        fields.append(QgsField(name, _FIELD_TYPES[kind]))
    return fields


class Run:
    """One run's inputs, and the layers that it has made."""

    def __init__(
        self,
        algorithm: Algorithm,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> None:
        self.algorithm, self.parameters = algorithm, parameters
        self.context, self.feedback = context, feedback
        self.results: dict[str, Any] = {}
        self.stylers: dict[str, Styler] = {}
        self.unfinished: list[Path] = []

    def get(self, kind: str, name: str) -> Any:
        """get("Double", name) is parameterAsDouble() for this run."""
        return getattr(self.algorithm, f"parameterAs{kind}")(self.parameters, name, self.context)

    def has(self, name: str) -> bool:
        value = self.parameters.get(name)
        return not (value is None or (isinstance(value, str) and not value))

    def required(self, kind: str, name: str) -> Any:
        value = self.get(kind, name)
        if value is None:
            raise EffectError(self.algorithm.invalidSourceError(self.parameters, name))
        return value

    def source(self, name: str) -> QgsProcessingFeatureSource:
        """With its invalid geometries too, as they are mended."""
        source = self.required("Source", name)
        source.setInvalidGeometryCheck(Qgis.InvalidGeometryCheck.NoCheck)
        return source

    def check_canceled(self) -> None:
        if self.feedback.isCanceled():
            raise Canceled

    def stage(self, start_pct: float, end_pct: float) -> Callable[[float], None]:
        """Reports the share of one stage that is done."""

        def progress(share: float) -> None:
            self.check_canceled()
            self.feedback.setProgress(start_pct + share * (end_pct - start_pct))

        return progress

    def table(
        self,
        name: str,
        fields: QgsFields,
        geometry: Qgis.WkbType,
        crs: QgsCoordinateReferenceSystem,
        styler: Styler = lambda layer: None,
    ) -> AddRow:
        """Opens a vector output. It closes when the function returned is let go."""
        sink, destination = self.algorithm.parameterAsSink(
            self.parameters, name, self.context, fields, geometry, crs
        )
        if sink is None:
            raise EffectError(self.algorithm.invalidSinkError(self.parameters, name))
        self.results[name], self.stylers[name] = destination, styler
        is_csv = destination.lower().endswith(".csv")

        def add_row(values: Sequence[Any], shape: QgsGeometry | None) -> None:
            self.check_canceled()
            feature = QgsFeature(fields)
            feature.setAttributes([_as_text(value) if is_csv else value for value in values])
            feature.setGeometry(shape or QgsGeometry())
            if not sink.addFeature(feature):
                raise EffectError(self.algorithm.writeFeatureError(sink, self.parameters, name))

        return add_row

    def record(self) -> dict[str, str]:
        """The inputs as text. Layers go by name, as their addresses may hold passwords."""
        record = {"algorithm": self.algorithm.id()}
        for definition in self.algorithm.parameterDefinitions():
            name = definition.name()
            value = self.parameters[name] if self.has(name) else definition.defaultValue()
            if definition.isDestination() or value is None:
                continue
            if definition.type() in _LAYER_PARAMETERS:
                layer = self.get(_LAYER_PARAMETERS[definition.type()], name)
                value = "" if layer is None else layer.name()
            record[name] = value.asExpression() if isinstance(value, QgsProperty) else str(value)
        return record


def _opened(destination: str, context: QgsProcessingContext) -> QgsMapLayer | None:
    """QGIS samples a raster as it opens it, which would fill GDAL's cache with a large result."""
    most_bytes = gdal.GetCacheMax()
    gdal.SetCacheMax(min(most_bytes, _CACHE_BYTES))
    try:
        return QgsProcessingUtils.mapLayerFromString(destination, context)
    finally:
        gdal.SetCacheMax(most_bytes)


def _as_text(value: Any) -> Any:
    """Keeps a spreadsheet from running a name as a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


class Algorithm(QgsProcessingAlgorithm):
    NAME = TITLE = HELP = ICON = ""

    def prepare_run(self, run: Run) -> None:
        """On the main thread, where layers may be touched."""

    def compute(self, run: Run) -> None:
        raise NotImplementedError

    def add(
        self, definition: QgsProcessingParameterDefinition, help: str = "", advanced: bool = False
    ) -> None:
        definition.setHelp(help)
        if advanced:
            definition.setFlags(definition.flags() | Qgis.ProcessingParameterFlag.Advanced)
        self.addParameter(definition)

    def add_extra_output(self, kind: Callable[..., Any], name: str, label: str, help: str) -> None:
        self.add(kind(name, label, optional=True, createByDefault=False), help)

    # What follows implements QgsProcessingAlgorithm.

    def createInstance(self) -> Algorithm:
        return type(self)()

    def name(self) -> str:
        return self.NAME

    def displayName(self) -> str:
        return self.TITLE

    def shortHelpString(self) -> str:
        return self.HELP

    def helpUrl(self) -> str:
        return f"{MANUAL_SCHEME}:algorithms.md#effects3d{self.NAME}"

    def icon(self) -> QIcon:
        return effect_icon(self.ICON)

    def prepareAlgorithm(
        self,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> bool:
        run = Run(self, parameters, context, feedback or QgsProcessingFeedback())
        self._guarded(self.prepare_run, run)
        self._record = run.record()
        return True

    def processAlgorithm(
        self,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> dict[str, Any]:
        run = Run(self, parameters, context, feedback or QgsProcessingFeedback())
        self._guarded(self.compute, run)
        self._made = [(name, run.results[name], styler) for name, styler in run.stylers.items()]
        return run.results

    def postProcessAlgorithm(
        self, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> dict[str, Any]:
        for name, destination, styler in self._made:
            layer = _opened(destination, context)
            if layer is not None:
                styler(layer)
                metadata = layer.metadata()
                metadata.setTitle(self.parameterDefinition(name).description())
                metadata.setAbstract(self.parameterDefinition(name).help())
                metadata.setHistory(self.history())
                layer.setMetadata(metadata)
                if layer.providerType() in ("gdal", "ogr"):
                    layer.saveDefaultMetadata()
        return {}

    def recorded_inputs(self) -> dict[str, str]:
        return self._record

    def history(self) -> list[str]:
        return [f"{key}={value}" for key, value in self._record.items()]

    def _guarded(self, step: Callable[[Run], None], run: Run) -> None:
        try:
            step(run)
            run.unfinished.clear()
        except Canceled:
            run.results.clear()
            run.stylers.clear()
        except (EffectError, ValueError) as error:
            raise QgsProcessingException(str(error)) from None
        except OSError as error:
            raise QgsProcessingException(
                tr("A file could not be written: {error}").format(error=error)
            ) from None
        finally:
            for path in run.unfinished:
                path.unlink(missing_ok=True)
