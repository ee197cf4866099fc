"""Registers the algorithms with Processing."""

from __future__ import annotations

import importlib
from typing import Any

from qgis.core import QgsApplication, QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from ..export.ffmpeg import FFMPEG_SETTING
from ..layers.layer import effect_icon
from ..messages import TITLE, tr
from .add_effect import AddEffect
from .beam_blockage import BeamBlockage
from .best_sites import BestSites
from .camera_coverage import CameraCoverage
from .detection_probability import DetectionProbability
from .fire_spread import FireSpread
from .flood import Flood
from .formats import raster_extensions, vector_extensions
from .horizon_profile import HorizonProfile
from .impact_table import ImpactTable
from .path_profile import PathProfile
from .radar_coverage import RadarCoverage
from .radar_grid import RadarGridAlgorithm
from .render_image import RenderImage
from .render_video import RenderVideo
from .reports.impact_report import ImpactReport
from .reports.sensor_report import SensorReport
from .signal_coverage import SignalCoverage
from .track_access import TrackAccess

PROVIDER_ID = "effects3d"
ALGORITHMS = (
    RadarCoverage,
    BeamBlockage,
    HorizonProfile,
    BestSites,
    DetectionProbability,
    RadarGridAlgorithm,
    TrackAccess,
    PathProfile,
    SignalCoverage,
    CameraCoverage,
    Flood,
    FireSpread,
    AddEffect,
    RenderImage,
    RenderVideo,
    SensorReport,
    ImpactTable,
    ImpactReport,
)


class Provider(QgsProcessingProvider):
    """The Effects 3D entry in the Processing toolbox, with its setting for ffmpeg."""

    def id(self) -> str:
        return PROVIDER_ID

    def name(self) -> str:
        return TITLE

    def icon(self) -> QIcon:
        return effect_icon("")

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return raster_extensions()

    def supportedOutputVectorLayerExtensions(self) -> list[str]:
        return vector_extensions()

    def supportedOutputTableExtensions(self) -> list[str]:
        return vector_extensions()

    def load(self) -> bool:
        if options := _processing_options():
            label = tr("ffmpeg program (leave empty to search for it)")
            setting = options.Setting(
                self.name(), FFMPEG_SETTING, label, "", valuetype=options.Setting.FILE
            )
            setting.read()
            options.ProcessingConfig.settingIcons[self.name()] = self.icon()
            options.ProcessingConfig.addSetting(setting)
        self.refreshAlgorithms()
        return True

    def unload(self) -> None:
        options = _processing_options()
        if options and FFMPEG_SETTING in options.ProcessingConfig.settings:
            options.ProcessingConfig.removeSetting(FFMPEG_SETTING)

    def loadAlgorithms(self) -> None:
        for algorithm in ALGORITHMS:
            self.addAlgorithm(algorithm())


def _processing_options() -> Any:
    """Returns the module behind Processing's options, or None in a script that lacks it."""
    try:
        return importlib.import_module("processing.core.ProcessingConfig")
    except ImportError:
        return None


_provider: Provider | None = None  # QGIS owns the C++ object, but not its Python wrapper.


def add_provider() -> None:
    global _provider
    if QgsApplication.processingRegistry().providerById(PROVIDER_ID) is None:
        _provider = Provider()
        QgsApplication.processingRegistry().addProvider(_provider)


def remove_provider() -> None:
    global _provider
    QgsApplication.processingRegistry().removeProvider(PROVIDER_ID)
    _provider = None
