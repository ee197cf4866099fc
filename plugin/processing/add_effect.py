"""The algorithm effects3d:addeffect, which gives a layer an effect from a preset."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from qgis.core import (
    Qgis,
    QgsLayerDefinition,
    QgsLayerTreeGroup,
    QgsProcessingOutputMapLayer,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterMapLayer,
    QgsProcessingParameterString,
    QgsProject,
)

from ..core.registry import EFFECTS
from ..layers import registration
from ..layers.creation import add_effect_layer
from ..messages import EffectError, tr
from .algorithm import Algorithm, Run


class AddEffect(Algorithm):
    NAME = "addeffect"
    TITLE = tr("Add effect")
    HELP = tr(
        "Gives a layer an effect from a preset, and adds it to the project, where every 3D "
        "view shows it. As a model's last step, it keeps the model's layer in the project too.\n"
        "Outside the desktop program, save a layer definition file and open that in QGIS."
    )

    def flags(self) -> Qgis.ProcessingAlgorithmFlags:
        return super().flags() | Qgis.ProcessingAlgorithmFlag.NoThreading

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add(QgsProcessingParameterMapLayer("INPUT", tr("Source layer")))
        presets = [
            f"{name}:{preset}".rstrip(":")
            for name, effect in EFFECTS.items()
            for preset in ("", *effect.presets)
        ]
        preset = QgsProcessingParameterEnum(
            "PRESET",
            tr("Effect and preset"),
            presets,
            defaultValue=presets[0],
            usesStaticStrings=True,
        )
        self.add(preset, tr("An effect alone takes its default settings."))
        self.add(QgsProcessingParameterString("NAME", tr("Layer name"), optional=True))
        self.add_extra_output(
            lambda *names, **options: QgsProcessingParameterFileDestination(
                *names, tr("Layer definition files (*.qlr)"), **options
            ),
            "DEFINITION",
            tr("Layer definition file"),
            tr("The effect, with a link to its source."),
        )
        self.addOutput(QgsProcessingOutputMapLayer("OUTPUT", tr("Effect layer")))

    def compute(self, run: Run) -> None:
        source = run.required("Layer", "INPUT")
        if QgsProject.instance().mapLayer(source.id()) is None:  # The run will delete its layer.
            source = source.clone()
        effect, _, preset = run.get("EnumString", "PRESET").partition(":")
        registration.register()
        layer = add_effect_layer(source, effect, preset or None, run.get("String", "NAME"), {})
        metadata = layer.metadata()
        metadata.setHistory(self.history())
        layer.setMetadata(metadata)
        run.results["OUTPUT"] = layer.id()
        if run.has("DEFINITION"):
            group, draft = QgsLayerTreeGroup(), str(run.file("DEFINITION"))
            group.addLayer(layer)  # An effect layer carries its source along.
            saved, message = QgsLayerDefinition.exportLayerDefinition(draft, group.children())
            if not saved:
                raise EffectError(f"{run.results['DEFINITION']}: {message}")
