"""State that the program's maps and views share with a layer's renderer, as QGIS passes none."""

from __future__ import annotations

from typing import Callable
from weakref import WeakValueDictionary

from qgis.core import QgsCoordinateReferenceSystem, QgsMapLayerRenderer

# This holds the CRS of each 3D view that cannot run effects.
draped_crs: list[QgsCoordinateReferenceSystem] = []

# Each of these says whether a map canvas is starting to draw. A script has none.
canvas_probes: list[Callable[[], bool]] = []

# These are the effect renderers that QGIS holds and that have not finished drawing, by id().
unfinished_renderers: WeakValueDictionary[int, QgsMapLayerRenderer] = WeakValueDictionary()
