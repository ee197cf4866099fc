"""effects3d:renderimage"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from qgis.core import (
    QgsDateTimeRange,
    QgsProcessingParameterFileDestination,
)

from ..messages import tr
from .algorithm import Run
from .rendering import Rendering


class RenderImage(Rendering):
    NAME = "renderimage"
    TITLE = tr("Render 3D picture")
    HELP = tr(
        "Draws the project's terrain, visible layers and effects, once all have loaded. It needs "
        "a display, or xvfb-run."
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add_picture()
        kinds = "PNG (*.png);;JPEG (*.jpg);;TIFF (*.tif)"
        self.add(QgsProcessingParameterFileDestination("OUTPUT", tr("Picture"), kinds))

    def compute(self, run: Run) -> None:
        from ..export.pictures import save_picture
        from ..views.offscreen import Shot

        staging, times = self.stage(run), self.map_times(run)
        shot = Shot(*staging.look, run.get("Double", "TIME"), times and QgsDateTimeRange(*times))
        (image,) = self.frames(run, staging, [shot])
        save_picture(image, run.file("OUTPUT"), self.destinations["OUTPUT"].text)
