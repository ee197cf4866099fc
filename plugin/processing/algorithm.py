"""Holds what all algorithms share: errors, cancelling, and the styling of results."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Callable, Protocol

from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeatureSource,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterNumber,
    QgsProcessingParameters,
    QgsProcessingUtils,
    QgsProperty,
)
from qgis.PyQt.QtGui import QIcon

from ..core.context import Canceled
from ..layers.layer import effect_icon
from ..messages import EffectError, tr
from ..paths import MANUAL_SCHEME
from .destinations import Destination, destination_of, refuse_clashes, shares_metadata_file
from .drafts import Drafts
from .effect_inputs import EffectLayerParameter

Styler = Callable[[QgsMapLayer], None]

_CACHE_BYTES = 128 * 2**20
_LAYER_PARAMETERS = {
    "source": QgsProcessingUtils.LayerHint.Vector,
    "vector": QgsProcessingUtils.LayerHint.Vector,
    "layer": QgsProcessingUtils.LayerHint.UnknownType,
    "raster": QgsProcessingUtils.LayerHint.Raster,
}


class Output(Protocol):
    """A raster or a table that is being written as a draft."""

    def finish(self) -> None:
        """Completes the draft, and raises EffectError if it is not whole."""

    def discard(self) -> None:
        """Closes the draft's files."""


class Run:
    """One run's inputs and outputs. No output is put in place before commit()."""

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
        self.drafts = Drafts()
        self.outputs: list[Output] = []
        self.database_writes: list[Callable[[], None]] = []

    def get(self, kind: str, name: str) -> Any:
        """Returns a parameter's value. get("Double", name) calls parameterAsDouble()."""
        return getattr(self.algorithm, f"parameterAs{kind}")(self.parameters, name, self.context)

    def has(self, name: str) -> bool:
        """Returns whether the parameter was given a value."""
        value = self.parameters.get(name)
        return not (value is None or (isinstance(value, str) and not value))

    def required(self, kind: str, name: str) -> Any:
        """Works as get(), but raises EffectError if the layer cannot be loaded."""
        value = self.get(kind, name)
        if value is None:
            raise EffectError(self.algorithm.invalidSourceError(self.parameters, name))
        return value

    def source(self, name: str) -> QgsProcessingFeatureSource:
        """Returns a feature source that keeps invalid geometries, as they are mended later."""
        source = self.required("Source", name)
        source.setInvalidGeometryCheck(Qgis.InvalidGeometryCheck.NoCheck)
        return source

    def check_canceled(self) -> None:
        if self.feedback.isCanceled():
            raise Canceled

    def keep_going(self, *_: object) -> bool:
        """Returns False after a cancel. GDAL takes it as a progress callback."""
        return not self.feedback.isCanceled()

    @contextlib.contextmanager
    def cancelable(self) -> Iterator[None]:
        """Turns an error into Canceled after a cancel, which GDAL reports as a failure."""
        try:
            yield
        except EffectError:
            self.check_canceled()
            raise

    def progress_between(self, start_pct: float, end_pct: float) -> Callable[[float], None]:
        """Returns a callback that maps a share from 0 to 1 to this part of the progress bar.

        The callback raises Canceled after a cancel.
        """

        def progress(share: float) -> None:
            self.check_canceled()
            self.feedback.setProgress(start_pct + share * (end_pct - start_pct))

        return progress

    def file(self, name: str) -> Path:
        """Returns the path of a file output's draft, which commit() moves into place."""
        destination = self.algorithm.destinations[name]
        self.results[name] = destination.text
        return self.drafts.beside(destination)

    def commit(self) -> None:
        """Puts every output in place, and has QGIS load those that the user asked it to."""
        for output in self.outputs:
            output.finish()
        self.check_canceled()
        with self.cancelable():
            diverted = self.drafts.commit(self.keep_going, self._write_databases)
        for destination in diverted:
            self._divert(destination)
        for name in self.stylers:
            if name not in self.results:
                self.results[name] = self.algorithm.destinations[name].address()
            self._load_on_completion(name)

    def discard(self) -> None:
        """Closes every output, and deletes the drafts that were not committed."""
        for output in self.outputs:
            output.discard()
        self.outputs.clear()
        self.database_writes.clear()
        self.drafts.discard()

    def _divert(self, destination: Destination) -> None:
        """Notes that an output was saved under another name, and tells the user."""
        name = destination.name
        text = tr(
            "{output}: “{old}” is open in QGIS or another program, and cannot be replaced. The new "
            "result is “{new}”."
        )
        old = self.results.get(name) or self.algorithm.destinations[name].text
        self.feedback.pushWarning(text.format(output=name, old=old, new=destination.text))
        self.algorithm.destinations[name] = destination
        self.results[name] = destination.address()

    def _write_databases(self) -> None:
        for write in self.database_writes:
            write()

    def _load_on_completion(self, name: str) -> None:
        given = self.parameters.get(name)
        if isinstance(given, QgsProcessingOutputLayerDefinition) and given.destinationProject:
            details = QgsProcessingContext.LayerDetails(
                given.destinationName or self.algorithm.parameterDefinition(name).description(),
                given.destinationProject,
                name,
                self.algorithm.destinations[name].layer_hint(),
            )
            self.context.addLayerToLoadOnCompletion(self.results[name], details)

    def input_layers(self) -> dict[str, QgsMapLayer]:
        """Returns the input layers by parameter. Call it on the main thread."""
        layers = {}
        for definition in self.algorithm.parameterDefinitions():
            name = definition.name()
            if definition.type() in _LAYER_PARAMETERS and self.has(name):
                value = self.parameters[name]
                if isinstance(value, QgsProcessingFeatureSourceDefinition):
                    value = value.source
                hint = _LAYER_PARAMETERS[definition.type()]
                layers[name] = QgsProcessingParameters.parameterAsLayer(
                    definition, value, self.context, hint
                )
        return {name: layer for name, layer in layers.items() if layer is not None}

    def record(self) -> dict[str, str]:
        """Returns the inputs as text. Layers go by name, as addresses may hold passwords."""
        record, layers = {"algorithm": self.algorithm.id()}, self.input_layers()
        for definition in self.algorithm.parameterDefinitions():
            name = definition.name()
            value = self.parameters[name] if self.has(name) else definition.defaultValue()
            if definition.isDestination() or value is None:
                continue
            if definition.type() in _LAYER_PARAMETERS:
                value = layers[name].name() if name in layers else ""
            record[name] = value.asExpression() if isinstance(value, QgsProperty) else str(value)
        return record


def _open(
    address: str, hint: QgsProcessingUtils.LayerHint, context: QgsProcessingContext
) -> QgsMapLayer | None:
    """Opens a result with a small GDAL cache, which QGIS's sampling of it would fill."""
    most_bytes = gdal.GetCacheMax()
    gdal.SetCacheMax(min(most_bytes, _CACHE_BYTES))
    try:
        return QgsProcessingUtils.mapLayerFromString(address, context, True, hint)
    finally:
        gdal.SetCacheMax(most_bytes)


class Algorithm(QgsProcessingAlgorithm):
    """The base of every algorithm. A subclass implements compute(), and may prepare_run()."""

    NAME = TITLE = HELP = ICON = GROUP = GROUP_ID = ""
    EFFECTS: tuple[str, ...] = ()  # It takes a layer of one of these effects as EFFECT.
    destinations: dict[str, Destination]  # It holds the outputs that this run is asked for.

    def implied_inputs(self, run: Run) -> dict[str, Any]:
        """Returns values that replace the given ones. It is called first, on the main thread."""
        return {}

    def prepare_run(self, run: Run) -> None:
        """Reads what the run needs from layers. It is called on the main thread."""

    def compute(self, run: Run) -> None:
        """Computes the outputs, on a worker thread unless the algorithm's flags forbid it."""
        raise NotImplementedError

    def add(
        self, definition: QgsProcessingParameterDefinition, help: str = "", advanced: bool = False
    ) -> None:
        """Adds a parameter with its help text."""
        definition.setHelp(help)
        if advanced:
            definition.setFlags(definition.flags() | Qgis.ProcessingParameterFlag.Advanced)
        self.addParameter(definition)

    def add_extra_output(self, kind: Callable[..., Any], name: str, label: str, help: str) -> None:
        """Adds an output that is made only if the user asks for it."""
        self.add(kind(name, label, optional=True, createByDefault=False), help)

    # What follows implements QgsProcessingAlgorithm.

    def createInstance(self) -> Algorithm:
        return type(self)()

    def name(self) -> str:
        return self.NAME

    def displayName(self) -> str:
        return self.TITLE

    def group(self) -> str:
        return self.GROUP

    def groupId(self) -> str:
        return self.GROUP_ID

    def shortHelpString(self) -> str:
        return self.HELP

    def helpUrl(self) -> str:
        return f"{MANUAL_SCHEME}:algorithms.md#effects3d{self.NAME}"

    def icon(self) -> QIcon:
        return effect_icon(self.ICON)

    def checkParameterValues(
        self, parameters: dict[str, Any], context: QgsProcessingContext
    ) -> tuple[bool, str]:
        """Adds the range to QGIS's message about a number, which would name only the parameter."""
        is_usable, why = super().checkParameterValues(parameters, context)
        for each in self.parameterDefinitions() if not is_usable else ():
            value = parameters.get(each.name())
            if isinstance(each, QgsProcessingParameterNumber) and value is not None:
                low, high = (f"{limit:g}" for limit in (each.minimum(), each.maximum()))
                if not each.checkValueIsAcceptable(value, context):
                    text = tr("{why}. {label} takes a number between {low} and {high}.")
                    return False, text.format(why=why, label=each.description(), low=low, high=high)
        return is_usable, why

    def prepareAlgorithm(
        self,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> bool:
        run = Run(self, parameters, context, feedback or QgsProcessingFeedback())
        self._refusal = ""
        try:
            self._with_processing_errors(self._complete_inputs, run)
            self._with_processing_errors(self._check_destinations, run)
            self._with_processing_errors(self.prepare_run, run)
            self._record = run.record()
        except QgsProcessingException as error:
            # Raised here, it would only be logged, and a script would not learn the cause.
            self._refusal = str(error)
        return True

    def processAlgorithm(
        self,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> dict[str, Any]:
        if self._refusal:
            raise QgsProcessingException(self._refusal)
        run = Run(self, self._inputs, context, feedback or QgsProcessingFeedback())
        self._with_processing_errors(self._compute_and_commit, run)
        self._layers_to_style = [
            (name, run.results[name], styler) for name, styler in run.stylers.items()
        ]
        return run.results

    def postProcessAlgorithm(
        self, context: QgsProcessingContext, feedback: QgsProcessingFeedback
    ) -> dict[str, Any]:
        for name, address, styler in self._layers_to_style:
            layer = _open(address, self.destinations[name].layer_hint(), context)
            if layer is not None:
                if layer.project() is not None:  # An older result of this name is loaded.
                    layer.reload()
                    layer.triggerRepaint()
                styler(layer)
                metadata = layer.metadata()
                metadata.setTitle(self.parameterDefinition(name).description())
                metadata.setAbstract(self.parameterDefinition(name).help())
                metadata.setHistory(self.history())
                layer.setMetadata(metadata)
                if layer.providerType() in ("gdal", "ogr") and self._saves_metadata[name]:
                    layer.saveDefaultMetadata()
        return {}

    def recorded_inputs(self) -> dict[str, str]:
        """Returns the inputs that are stored in a result's metadata."""
        return self._record

    def history(self) -> list[str]:
        """Returns the recorded inputs as lines of NAME=value."""
        return [f"{key}={value}" for key, value in self._record.items()]

    def _complete_inputs(self, run: Run) -> None:
        run.parameters = dict(run.parameters)
        for each in self.parameterDefinitions():
            if isinstance(each, EffectLayerParameter) and run.has(each.name()):
                given = run.parameters[each.name()]
                run.parameters[each.name()] = each.layer_of(given, run.context.project()) or given
        run.parameters.update(self.implied_inputs(run))
        self._inputs = run.parameters

    def _check_destinations(self, run: Run) -> None:
        self.destinations = {
            each.name(): destination_of(each, run.parameters.get(each.name()), run.context)
            for each in self.destinationParameterDefinitions()
            if run.has(each.name()) or not each.flags() & Qgis.ProcessingParameterFlag.Optional
        }
        inputs = run.input_layers()
        refuse_clashes(list(self.destinations.values()), inputs)
        self._saves_metadata = {
            name: not shares_metadata_file(destination, inputs.values())
            for name, destination in self.destinations.items()
        }

    def _compute_and_commit(self, run: Run) -> None:
        try:
            run.check_canceled()
            self.compute(run)
            run.commit()
        finally:
            run.discard()

    def _with_processing_errors(self, step: Callable[[Run], None], run: Run) -> None:
        """Runs a step, and turns its failures into QgsProcessingException."""
        try:
            step(run)
        except Canceled:
            # With no error, a script, a model or qgis_process would go on with an older file.
            raise QgsProcessingException(tr("The run was canceled. Nothing was saved.")) from None
        except (EffectError, ValueError) as error:
            raise QgsProcessingException(str(error)) from None
        except OSError as error:
            raise QgsProcessingException(
                tr("A file could not be written: {error}").format(error=error)
            ) from None
