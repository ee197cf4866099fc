"""The Effects 3D entry in the Processing toolbox."""

from __future__ import annotations

from qgis.core import QgsApplication, QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from ..layers.layer import effect_icon
from ..messages import TITLE
from .add_effect import AddEffect
from .beam_blockage import BeamBlockage
from .best_sites import BestSites
from .camera_coverage import CameraCoverage
from .fire_spread import FireSpread
from .flood import Flood
from .formats import RASTER_FORMATS, VECTOR_FORMATS
from .horizon_profile import HorizonProfile
from .radar_coverage import RadarCoverage
from .render_image import RenderImage
from .render_video import RenderVideo

PROVIDER_ID = "effects3d"
ALGORITHMS = (
    RadarCoverage,
    BeamBlockage,
    HorizonProfile,
    BestSites,
    CameraCoverage,
    Flood,
    FireSpread,
    AddEffect,
    RenderImage,
    RenderVideo,
)


class Provider(QgsProcessingProvider):
    def id(self) -> str:
        return PROVIDER_ID

    def name(self) -> str:
        return TITLE

    def icon(self) -> QIcon:
        return effect_icon("")

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return list(RASTER_FORMATS)

    def supportedOutputVectorLayerExtensions(self) -> list[str]:
        return list(VECTOR_FORMATS)

    def supportedOutputTableExtensions(self) -> list[str]:
        return list(VECTOR_FORMATS)

    def loadAlgorithms(self) -> None:
        for algorithm in ALGORITHMS:
            self.addAlgorithm(algorithm())


_provider: Provider | None = None  # Python must keep its half alive


def add_provider() -> None:
    global _provider
    if QgsApplication.processingRegistry().providerById(PROVIDER_ID) is None:
        _provider = Provider()
        QgsApplication.processingRegistry().addProvider(_provider)


def remove_provider() -> None:
    global _provider
    QgsApplication.processingRegistry().removeProvider(PROVIDER_ID)
    _provider = None
