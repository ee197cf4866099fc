"""What the program's maps and views tell a layer's renderer, as QGIS does not."""

from __future__ import annotations

from typing import Callable

from qgis.core import QgsCoordinateReferenceSystem

# The CRS of each 3D view that cannot run effects.
draped_crs: list[QgsCoordinateReferenceSystem] = []

# Whether a map canvas is starting to draw. The desktop plugin answers; a script has no canvas.
canvas_probes: list[Callable[[], bool]] = []
