"""Stacks the layers of a sensor report's maps."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsFeatureRequest,
    QgsGeometry,
    QgsMapLayer,
    QgsProject,
    QgsRasterLayer,
    QgsRectangle,
    QgsVectorLayer,
)

from ...geo.dems import is_dem
from ...messages import tr
from ...views.setup import visible_layers
from ..fields import fields_of
from .findings import Findings
from .layout.files import ReportFiles
from .layout.map_styles import paint_areas, paint_points
from .layout.maps import MapView
from .layout.text import CELL, FAINT, INK

_MOST_NAMED, _NAME_MM = 15, 32  # More sensors than this go by their numbers.
_LEGIBLE_SIZES, _GROUP_SIZES = 16, 2.5  # These count in the width of a usual sensor's ground.
_IS_OWN = '"number" = @site_number'
_AROUND_A_SITE, _AROUND_BUILDINGS = 1.06, 0.7


class SensorMaps:
    """The layers that all maps share."""

    def __init__(
        self, findings: Findings, files: ReportFiles, buildings: QgsVectorLayer | None
    ) -> None:
        self._findings, self._files, sensors = findings, files, findings.sensors
        fields = fields_of(number=int, name=str, label=str, covers_m2=float, lost_m2=float)
        is_named = len(sensors) <= _MOST_NAMED
        values = [
            (
                number,
                it.name,
                CELL.cut(it.title(number), _NAME_MM) if is_named else str(number),
                it.covers_m2,
                it.lost_m2,
            )
            for number, it in enumerate(sensors, 1)
        ]
        points = zip((QgsGeometry.fromPointXY(each.position) for each in sensors), values)
        path = files.write_vector("sites", (Qgis.WkbType.Point, findings.crs, fields), points)
        self._sites = files.vector(path, tr("Sites"))
        paint_points(self._sites, "label", size_mm=2 if is_named else 1.4, first=_IS_OWN)
        kind = (Qgis.WkbType.MultiPolygon, findings.crs, fields)
        path = files.write_vector("reach", kind, zip((each.outline for each in sensors), values))
        self._reach = paint_areas(files.vector(path, tr("Reach")), "", INK, 0.3, only=_IS_OWN)
        self._area = self._polygons("area", tr("Study area"), [findings.area])
        paint_areas(self._area, "", FAINT, 0.15)
        self.base_maps = base_maps(files.project)
        self._ground = self.base_maps or list(filter(None, [findings.relief]))
        if buildings is not None:
            self._ground = [self._buildings(buildings), *self._ground]

    def _polygons(self, stem: str, name: str, shapes: Sequence[QgsGeometry]) -> QgsVectorLayer:
        kind = (Qgis.WkbType.MultiPolygon, self._findings.crs, fields_of())
        rows = ((shape, ()) for shape in shapes)
        return self._files.vector(self._files.write_vector(stem, kind, rows), name)

    def _buildings(self, buildings: QgsVectorLayer) -> QgsVectorLayer:
        """Returns a plain copy of the buildings near the study area, which keep their own style."""
        box = self._findings.extent()
        box = box.buffered(_AROUND_BUILDINGS * max(box.width(), box.height()))
        copy = plain_copy(self._files, "buildings", buildings, box, self._findings.crs)
        return paint_areas(copy, "#dcdfe3", "#b4bac2", 0.08)

    def _view(self, layers: Sequence[QgsMapLayer]) -> MapView:
        found = self._findings
        stack = dict.fromkeys([self._sites, self._area, *layers, *self._ground])
        return MapView(list(stack), found.extent(), found.crs)

    def overview(self, layer: QgsMapLayer) -> MapView:
        return self._view([layer, *self._findings.backdrop])

    def close_ups(self, most: int) -> list[MapView]:
        """Returns the first map around the largest groups of sensors, unless it shows them well."""
        whole, sensors = self.overview(self._findings.maps[0].layer), self._findings.sensors
        boxes = [each.outline.boundingBox() for each in sensors]
        size = float(np.median([max(box.width(), box.height()) for box in boxes]))
        if max(whole.extent.width(), whole.extent.height()) < _LEGIBLE_SIZES * size:
            return []
        centres = np.array([list(box.center()) for box in boxes])
        views: list[MapView] = []
        left = np.flatnonzero([each.covers_m2 > 0 for each in sensors])
        while len(left) and len(views) < most:
            near = np.abs(centres[left, None] - centres[left]).max(axis=2) < _GROUP_SIZES * size
            members = near[near.sum(axis=1).argmax()]
            extent = QgsRectangle()
            for index in left[members]:
                extent.combineExtentWith(boxes[index])
            views.append(whole._replace(extent=extent))
            left = left[~members]
        return views

    def gaps(self, spots: Sequence[tuple[str, QgsGeometry]]) -> MapView:
        """Returns the map of the gaps, with these labelled points."""
        kind = (Qgis.WkbType.Point, self._findings.crs, fields_of(label=str))
        path = self._files.write_vector("gap_marks", kind, ((at, [text]) for text, at in spots))
        marks = paint_points(self._files.vector(path, tr("Largest gaps")), "label", "#8f1022")
        labels = marks.labeling().settings()
        labels.priority = 10
        marks.labeling().setSettings(labels)
        view = self._view([self._findings.gap_layer])
        return view._replace(layers=[marks, *view.layers])

    def site(self, number: int) -> MapView:
        sensor = self._findings.sensors[number - 1]
        own = [] if sensor.layer is None else [sensor.layer]
        layers = [self._sites, self._reach, *own, *self._findings.backdrop, *self._ground]
        extent = sensor.outline.boundingBox().scaled(_AROUND_A_SITE)
        return MapView(layers, extent, self._findings.crs, {"site_number": number})


def plain_copy(
    files: ReportFiles,
    stem: str,
    layer: QgsVectorLayer,
    box: QgsRectangle,
    crs: QgsCoordinateReferenceSystem,
) -> QgsVectorLayer:
    """Returns a copy of a layer's lines or polygons in a box, without their attributes."""
    request = QgsFeatureRequest().setNoAttributes().setFilterRect(box)
    request.setDestinationCrs(crs, files.project.transformContext())
    is_line = layer.geometryType() == Qgis.GeometryType.Line
    kind = Qgis.WkbType.MultiLineString if is_line else Qgis.WkbType.MultiPolygon
    rows = ((each.geometry(), ()) for each in layer.getFeatures(request))
    return files.vector(files.write_vector(stem, (kind, crs, fields_of()), rows), layer.name())


def base_maps(project: QgsProject) -> list[QgsMapLayer]:
    """Returns the visible maps and aerial pictures."""
    return [
        layer
        for layer in visible_layers(project)
        if layer.type() == Qgis.LayerType.VectorTile
        or (isinstance(layer, QgsRasterLayer) and _is_picture(layer))
    ]


def _is_picture(layer: QgsRasterLayer) -> bool:
    kinds = ("multibandcolor", "singlebandcolordata")
    return bool(layer.isValid() and layer.renderer().type() in kinds and not is_dem(layer))
