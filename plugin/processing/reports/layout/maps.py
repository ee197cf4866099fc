"""Puts maps on a report's pages, each with a scale bar and a north arrow."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsExpressionContextUtils,
    QgsLayoutItemMap,
    QgsLayoutItemPicture,
    QgsLayoutItemScaleBar,
    QgsLayoutMeasurement,
    QgsMapLayer,
    QgsProject,
    QgsRectangle,
)
from qgis.PyQt.QtCore import QRectF
from qgis.PyQt.QtGui import QColor

from ....arrays import round_ticks
from ....geo.frames import LocalFrames, mean_scale, metres_per_unit
from . import text as faces
from .pages import Pages

_MOST_STRETCH = 0.01
_MARGIN = 1.06
_SCALE_BAR_SHARE = 0.3
_NORTH_ARROW = ":/images/north_arrows/layout_default_north_arrow.svg"


class MapView(NamedTuple):
    """What a map shows. The layers' styles can read the variables."""

    layers: Sequence[QgsMapLayer]  # The top one comes first.
    extent: QgsRectangle
    crs: QgsCoordinateReferenceSystem  # This is the extent's.
    variables: Mapping[str, Any] = {}


def add_map(pages: Pages, box: QRectF, view: MapView) -> QgsLayoutItemMap:
    """Adds a map that holds all of the view's extent."""
    project = pages.layout.project()
    crs = _true_crs(project, view)
    extent = QgsCoordinateTransform(view.crs, crs, project).transformBoundingBox(view.extent)
    item = QgsLayoutItemMap(pages.layout)
    item.setCrs(crs)
    item.setLayers(view.layers)
    item.setKeepLayerSet(True)
    item.setDrawAnnotations(False)
    item.setBackgroundColor(QColor("white"))
    item.setFrameEnabled(True)
    item.setFrameStrokeColor(QColor(faces.FAINT))
    item.setFrameStrokeWidth(QgsLayoutMeasurement(0.15))
    for name, value in view.variables.items():
        QgsExpressionContextUtils.setLayoutItemVariable(item, name, value)
    pages.place(item, box).zoomToExtent(extent.scaled(_MARGIN))
    _add_scale_bar(pages, item, box)
    arrow = QgsLayoutItemPicture(pages.layout)
    arrow.setPicturePath(_NORTH_ARROW)
    pages.place(arrow, QRectF(box.right() - 8, box.top() + 2, 6, 8)).setLinkedMap(item)
    arrow.setNorthMode(QgsLayoutItemPicture.NorthMode.TrueNorth)
    return item


def _true_crs(project: QgsProject, view: MapView) -> QgsCoordinateReferenceSystem:
    """Returns a CRS whose lengths are true in the view: the project's, its own, or a UTM zone."""

    def middle_in(crs: QgsCoordinateReferenceSystem) -> list[float]:
        return list(QgsCoordinateTransform(view.crs, crs, project).transform(view.extent.center()))

    for crs in (project.crs(), view.crs):
        if crs.isValid() and not crs.isGeographic():
            frames = LocalFrames(crs, project.transformContext())
            scale = mean_scale(frames.jacobians(np.array([middle_in(crs)])))[0]
            if abs(scale / metres_per_unit(crs) - 1) < _MOST_STRETCH:
                return crs
    if not view.crs.isValid():
        return view.crs
    longitude, latitude = middle_in(QgsCoordinateReferenceSystem("EPSG:4326"))
    zone = int((longitude + 180) % 360 // 6) + (32601 if latitude >= 0 else 32701)
    return QgsCoordinateReferenceSystem(f"EPSG:{zone}")


def _add_scale_bar(pages: Pages, item: QgsLayoutItemMap, box: QRectF) -> None:
    width_m = item.extent().width() * metres_per_unit(item.crs())
    length_m = float(round_ticks(0, _SCALE_BAR_SHARE * width_m, 1)[1])
    length_m /= 2 if length_m > _SCALE_BAR_SHARE * width_m else 1
    is_long = length_m >= 1000
    bar = QgsLayoutItemScaleBar(pages.layout)
    bar.setStyle("Line Ticks Up")
    bar.setLinkedMap(item)
    bar.setUnits(Qgis.DistanceUnit.Kilometers if is_long else Qgis.DistanceUnit.Meters)
    bar.setUnitLabel("km" if is_long else "m")
    bar.setNumberOfSegments(1)
    bar.setNumberOfSegmentsLeft(0)
    bar.setUnitsPerSegment(length_m / 1000 if is_long else length_m)
    bar.setTextFormat(faces.Face(7).format())
    bar.setHeight(1.2)
    bar.setLabelBarSpace(0.8)
    bar.setBackgroundColor(QColor(255, 255, 255, 200))
    bar.setBackgroundEnabled(True)
    pages.place(bar, QRectF(box.left() + 1.5, box.bottom() - 8, 1, 1)).resizeToMinimumWidth()
