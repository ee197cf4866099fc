"""Implements effects3d:radargrid, which maps what a weather radar measured."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from qgis.core import (
    Qgis,
    QgsMapLayer,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterCrs,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFile,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterString,
)

from ..effects.echoes.parameters import MOMENT, NAMES, QUANTITY
from ..messages import tr
from .algorithm import Algorithm, Run
from .effect_inputs import EffectInputs
from .radar_products import PRODUCTS


def _number(name: str, label: str, default: float, low: float, high: float) -> Any:
    kind = Qgis.ProcessingNumberParameterType.Double
    number = QgsProcessingParameterNumber(name, label, kind, default, minValue=low, maxValue=high)
    number.setMetadata({"widget_wrapper": {"decimals": 1}})
    return number


class RadarGridAlgorithm(Algorithm):
    NAME = "radargrid"
    TITLE = tr("Grid weather radar")
    ICON = "echoes"
    EFFECTS = ("echoes",)
    GROUP, GROUP_ID = tr("Radar"), "radar"
    HELP = tr(
        "Maps a weather radar's volumes, from ODIM HDF5 or CfRadial files. A series gives a band "
        "for each time, and several radars are merged.\n"
        "Air that no beam reached is empty. Where the radar looked and found nothing, rain and "
        "liquid are 0. The other products are empty there too, and a band called Measured tells "
        "the two apart."
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add(
            # QGIS's usual filter, *.*, refuses folders and names without a dot.
            QgsProcessingParameterFile(
                "INPUT", tr("Radar file or folder"), fileFilter=tr("All files") + " (*)"
            ),
            tr("A volume, a sweep, or a folder of them."),
        )
        self.add(
            QgsProcessingParameterBoolean("WHOLE_FOLDER", tr("Read its whole folder"), False),
            tr("Takes all the files in the folder of the chosen file."),
        )
        labels = [product.label for product in PRODUCTS]
        self.add(
            QgsProcessingParameterEnum("PRODUCT", tr("Product"), labels, defaultValue=0),
            tr("Rain follows Z = 200 R^1.6 on the lowest sweep."),
        )
        self.add(
            _number("CELL", tr("Cell size (m)"), 1000, 10, 50_000),
            tr("A maximum or a top takes a cell's greatest gate. The others take the mean."),
        )
        self.add(
            _number("ALTITUDE", tr("Altitude of the slice (m)"), 3000, -500, 22_000),
            tr("Above sea level."),
        )
        self.add(
            _number("THRESHOLD", tr("Threshold of the echo top (dBZ)"), 18, -30, 80),
            tr("The top is the highest gate that is at least this strong."),
        )
        moments = [label for _, label in MOMENT.options]
        self.add(
            QgsProcessingParameterEnum(
                "MOMENT", tr("Moment of the slice"), moments, defaultValue=0
            ),
            tr("The other products take reflectivity."),
            advanced=True,
        )
        for keyword, each in (("QUANTITY", QUANTITY), ("NAMES", NAMES)):
            text = QgsProcessingParameterString(keyword, each.label, optional=True)
            self.add(text, each.help, advanced=True)
        self.add(
            QgsProcessingParameterCrs("CRS", tr("CRS of the result"), optional=True),
            tr("Without one, it is azimuthal equidistant around the radars."),
            advanced=True,
        )
        self.add(
            QgsProcessingParameterRasterDestination("OUTPUT", tr("Radar map")),
            tr("Each band names its product and its time in UTC, and has its unit."),
        )

    def inputs_of(self, layer: QgsMapLayer) -> EffectInputs:
        """Returns the files and the moment that an effect layer shows."""
        from ..effects.echoes.companions import files_of

        values = layer.effect_style().all_values()
        found = {
            "INPUT": files_of(layer),
            "NAMES": values[NAMES.name],
            "MOMENT": MOMENT.keywords().index(values[MOMENT.name]),
        }
        return EffectInputs(found, {}, {})

    def compute(self, run: Run) -> None:
        from .radar_mapping import map_radars

        map_radars(run)
