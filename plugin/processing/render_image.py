"""Implements effects3d:renderimage, which saves a picture of the 3D scene."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from qgis.core import (
    QgsDateTimeRange,
    QgsProcessingParameterFileDestination,
)

from ..messages import tr
from .algorithm import Run
from .rendering import RenderAlgorithm


class RenderImage(RenderAlgorithm):
    NAME = "renderimage"
    TITLE = tr("Render 3D picture")
    HELP = tr(
        "Draws the project's terrain, visible layers and effects, once all have loaded. It needs "
        "a display, or xvfb-run."
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add_picture_parameters()
        kinds = "PNG (*.png);;JPEG (*.jpg);;TIFF (*.tif)"
        self.add(QgsProcessingParameterFileDestination("OUTPUT", tr("Picture"), kinds))

    def compute(self, run: Run) -> None:
        from ..export.pictures import save_picture
        from ..views.offscreen import Shot

        export, times = self.read_scene(run), self.map_times(run)
        shot = Shot(*export.camera, run.get("Double", "TIME"), times and QgsDateTimeRange(*times))
        (image,) = self.frames(run, export, [shot])
        save_picture(image, run.file("OUTPUT"), self.destinations["OUTPUT"].text)
