"""What the program's maps and views tell a layer's renderer, as QGIS does not."""

from __future__ import annotations

from typing import Callable
from weakref import WeakValueDictionary

from qgis.core import QgsCoordinateReferenceSystem, QgsMapLayerRenderer

# The CRS of each 3D view that cannot run effects.
draped_crs: list[QgsCoordinateReferenceSystem] = []

# Whether a map canvas is starting to draw. The desktop plugin answers; a script has no canvas.
canvas_probes: list[Callable[[], bool]] = []

# The effect renderers that QGIS has been given and that have not finished drawing, by id().
unfinished_renderers: WeakValueDictionary[int, QgsMapLayerRenderer] = WeakValueDictionary()
