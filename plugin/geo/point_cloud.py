"""Reads the top of a point cloud, by having QGIS draw it from straight above."""

from __future__ import annotations

import math

import numpy as np
from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsElevationMap,
    QgsFeedback,
    QgsMapSettings,
    QgsPointCloudAttributeByRampRenderer,
    QgsPointCloudLayer,
    QgsRectangle,
    QgsRenderContext,
)
from qgis.PyQt.QtCore import QSize, Qt
from qgis.PyQt.QtGui import QImage, QPainter

from ..arrays import Array
from ..cache import file_stamp
from ..images import rgba
from ..messages import EffectError, tr
from .height_units import HeightSettings, layer_height_unit
from .surfaces import Surface

_POINTS_PER_CELL = 2.0
_SPACING_CELLS = 0.5  # QGIS reads deeper into the cloud until its points are this close.
_GAP_CELLS = 3  # A hole is filled this far in from its edge, as it may only lie between points.
_WITHOUT_NOISE = "Classification != 7 AND Classification != 18"  # These are LAS's classes.


class PointCloud(Surface):
    """The highest point in each cell. The layer's filter applies, and noise is left out."""

    def __init__(
        self,
        layer: QgsPointCloudLayer,
        crs: QgsCoordinateReferenceSystem,
        context: QgsCoordinateTransformContext,
        settings: HeightSettings,
        fills_ponds: bool,
    ) -> None:
        """Water gives no points. Set `fills_ponds` if no terrain lies under such holes."""
        super().__init__(layer, crs, context)
        self._source, self._layer_crs = (layer.source(), layer.providerType()), layer.crs()
        self._fills_ponds = fills_ponds
        self._unit = layer_height_unit(layer, settings)
        self.drawn_unit_m = self._unit.unit_m / (layer.elevationProperties().zScale() or 1)
        filters = [f"({layer.subsetString()})"] if layer.subsetString() else []
        if layer.attributes().indexOf("Classification") >= 0:
            filters.append(_WITHOUT_NOISE)
        self._filter = " AND ".join(filters)
        self._is_indexed = layer.dataProvider().hasValidIndex() or layer.providerType() == "vpc"
        self.cell = math.sqrt(_POINTS_PER_CELL * self.extent.area() / max(layer.pointCount(), 1))
        version = file_stamp(layer.source()), self._is_indexed
        self.key = (
            self._source,
            version,
            layer.crs().toWkt(),
            self._filter,
            self._unit,
            fills_ponds,
        )

    def heights_m(
        self, bounds: QgsRectangle, side: int, feedback: QgsFeedback
    ) -> tuple[Array, list[str]]:
        if self._unit.error:
            raise EffectError(self._unit.error)
        if not self._is_indexed:
            text = tr("QGIS has not indexed “{layer}” yet. Wait for it, or convert it to COPC.")
            raise EffectError(text.format(layer=self.name))
        cell = bounds.width() / side
        gap = math.ceil(_GAP_CELLS * max(self.cell / cell, 1))
        drawn_m = self._drawn_m(bounds.buffered(gap * cell), side + 2 * gap, feedback)
        heights_m = _filled(drawn_m, side if self._fills_ponds else gap)[gap:-gap, gap:-gap]
        # The filling also spreads outward, but the cloud ends at its extent.
        middles, inside = (np.arange(side) + 0.5) * cell, self.extent.buffered(cell / 2)
        x, y = bounds.xMinimum() + middles, bounds.yMaximum() - middles
        heights_m[:, (x < inside.xMinimum()) | (x > inside.xMaximum())] = np.nan
        heights_m[(y < inside.yMinimum()) | (y > inside.yMaximum())] = np.nan
        return heights_m, []

    def _own_layer(self) -> QgsPointCloudLayer:
        """Returns a layer for this thread alone, which draws each point on one pixel."""
        options = QgsPointCloudLayer.LayerOptions(self.context)
        options.loadDefaultStyle = False
        options.skipCrsValidation = options.skipIndexGeneration = True
        options.skipStatisticsCalculation = True
        layer = QgsPointCloudLayer(self._source[0], self.name, self._source[1], options)
        if not layer.isValid():
            raise EffectError(tr("“{layer}” cannot be read as numbers.").format(layer=self.name))
        layer.setSubsetString(self._filter)
        layer.elevationProperties().setZScale(self._unit.unit_m)
        layer.elevationProperties().setZOffset(self._unit.offset_m)
        renderer = QgsPointCloudAttributeByRampRenderer()
        renderer.setAttribute("Z")
        renderer.setDrawOrder2d(Qgis.PointCloudDrawOrder.BottomToTop)
        renderer.setPointSize(1)
        renderer.setPointSizeUnit(Qgis.RenderUnit.Pixels)
        renderer.setMaximumScreenError(_SPACING_CELLS)
        renderer.setMaximumScreenErrorUnit(Qgis.RenderUnit.Pixels)
        layer.setRenderer(renderer)
        return layer

    def _drawn_m(self, bounds: QgsRectangle, side: int, feedback: QgsFeedback) -> Array:
        settings, size = QgsMapSettings(), QSize(side, side)
        settings.setDestinationCrs(self.crs)
        settings.setOutputSize(size)
        settings.setExtent(bounds)
        settings.setFlag(Qgis.MapSettingsFlag.Antialiasing, False)
        context, elevations = QgsRenderContext.fromMapSettings(settings), QgsElevationMap(size)
        transform = QgsCoordinateTransform(self._layer_crs, self.crs, self.context)
        context.setCoordinateTransform(transform)
        context.setExtent(transform.transformBoundingBox(bounds, Qgis.TransformDirection.Reverse))
        context.setElevationMap(elevations)
        colors = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
        layer, painter = self._own_layer(), QPainter(colors)
        context.setPainter(painter)
        renderer = layer.createMapRenderer(context)
        link = feedback.canceled.connect(
            lambda: context.setRenderingStopped(True), Qt.ConnectionType.DirectConnection
        )
        try:
            renderer.render()
        finally:
            feedback.canceled.disconnect(link)
            painter.end()
        codes = rgba(elevations.rawElevationImage())[..., :3] @ np.array([2**16, 2**8, 1])
        lowest_m, highest_m = map(QgsElevationMap.decodeElevation, (0, 2**24 - 1))
        heights_m = lowest_m + codes * ((highest_m - lowest_m) / (2**24 - 1))
        return np.where(codes == 0, np.nan, heights_m).astype(np.float32)


def _filled(heights_m: Array, distance: int) -> Array:
    """Returns the heights, with the voids within a distance of them interpolated."""
    is_known = ~np.isnan(heights_m)
    if is_known.all() or not is_known.any():
        return heights_m
    dataset = gdal.GetDriverByName("MEM").Create("", *heights_m.shape[::-1], 1, gdal.GDT_Float32)
    band = dataset.GetRasterBand(1)
    band.SetNoDataValue(math.nan)
    band.WriteRaster(0, 0, band.XSize, band.YSize, heights_m.tobytes())
    gdal.FillNodata(band, None, distance, 0, ["TEMP_FILE_DRIVER=MEM"])
    return np.frombuffer(band.ReadRaster(), np.float32).reshape(heights_m.shape).copy()
