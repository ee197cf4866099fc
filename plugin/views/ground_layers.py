"""Makes the layers that give bare ground natural colours. They belong to one 3D scene alone."""

from __future__ import annotations

import base64
import functools
import uuid

import numpy as np
from osgeo import gdal
from qgis.core import (
    Qgis,
    QgsBilinearRasterResampler,
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsFeature,
    QgsFillSymbol,
    QgsGeometry,
    QgsMapLayer,
    QgsMultiBandColorRenderer,
    QgsPointXY,
    QgsRasterFillSymbolLayer,
    QgsRasterLayer,
    QgsRectangle,
    QgsSingleSymbolRenderer,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QBuffer, Qt
from qgis.PyQt.QtGui import QColor, QImage

from ..arrays import Array
from ..cache import cached
from ..core.context import BuildContext
from ..geo.frames import transform_points
from ..geo.natural_colors import grain, natural_colors
from ..geo.rasters import SceneGrid
from ..geo.sampling import resampled
from ..geo.terrain_base import GriddedTerrain
from ..layers.surveys import LONLAT

_OWN_LAYER = "effects3d_ground"
_TEXELS, _TEXELS_OF_TILES = 1536, 768  # Fewer texels need fewer downloads.
_FINER_FROM_CELLS = 3 * _TEXELS
_INNER_SHARE = 1 / 12
_FADING_SHARE = 0.3
_GRAIN_OPACITY = 0.19


def is_ground_layer(layer: QgsMapLayer) -> bool:
    """Returns whether this module made the layer."""
    return bool(layer.customProperty(_OWN_LAYER, False))


def colored_areas(
    context: BuildContext, extent: QgsRectangle, effects: QgsRectangle
) -> list[QgsRectangle]:
    """Returns the rectangles to colour, the top one first. Flat ground has none.

    A terrain that has far more cells than one picture holds gets a finer one around the effects.
    """
    terrain, whole = context.terrain, context.terrain_extent()
    if whole is None or not isinstance(terrain, GriddedTerrain) or not whole.intersects(extent):
        return []
    area = extent.intersect(whole)
    side = max(area.width(), area.height())
    cell = max(whole.width(), whole.height()) / max(terrain.shape)
    is_fine = terrain.has_zooms or side / cell > _FINER_FROM_CELLS
    if not is_fine or effects.isNull() or not area.contains(effects.center()):
        return [area]
    inner = max(side * _INNER_SHARE, 0 if terrain.has_zooms else cell * _TEXELS)
    step = inner / 4  # A small move of the effects then changes nothing.
    middle = QgsPointXY(*(round(each / step) * step for each in effects.center()))
    return [QgsRectangle.fromCenterAndSize(middle, inner, inner).intersect(area), area]


def ground_colors(context: BuildContext, bounds: QgsRectangle, fades: bool) -> Array:
    """Returns the terrain's natural colours over a rectangle of the scene. Any thread may ask."""

    def compute() -> Array:
        own = BuildContext(context.crs, context.terrain, context.transform_context)
        own.feedback = context.feedback
        own.fit_terrain(np.array([bounds.toRectF().getCoords()]))
        terrain = own.terrain
        grid = SceneGrid.over(bounds, _TEXELS_OF_TILES if context.terrain.has_zooms else _TEXELS)
        heights_m = resampled(terrain, own.to_terrain, bounds, grid.shape)[::-1]
        own.check_canceled()
        middle = np.array([tuple(bounds.center())])
        to_lonlat = QgsCoordinateTransform(own.crs, LONLAT, own.transform_context)
        latitude = transform_points(to_lonlat, middle)[0, 1] if to_lonlat.isValid() else 0.0
        cell_m = source_cell_m = own.texel_m(grid)
        if isinstance(terrain, GriddedTerrain):
            to_metres = own.terrain_frames.jacobians(transform_points(own.to_terrain, middle))[0]
            source_cell_m = max(cell_m, float(np.linalg.norm(to_metres[:, 1]) * terrain.cell[1]))
        colors = natural_colors(heights_m, cell_m, source_cell_m, float(np.nan_to_num(latitude)))
        if fades:
            down, across = (1 - np.abs(np.linspace(-1, 1, count)) for count in grid.shape)
            colors[3] = colors[3] * np.minimum(np.minimum.outer(down, across) / _FADING_SHARE, 1)
        return colors

    return cached(("ground colours", context.key, bounds.toRectF().getCoords(), fades), compute)


def colors_layer(
    colors: Array, crs: QgsCoordinateReferenceSystem, bounds: QgsRectangle
) -> QgsRasterLayer:
    """Returns a raster layer, held in memory, of the result of ground_colors()."""
    path, (bands, rows, columns) = f"/vsimem/effects3d_{uuid.uuid4().hex}.tif", colors.shape
    options = ["PHOTOMETRIC=RGB", "ALPHA=YES", "INTERLEAVE=BAND"]
    dataset = gdal.GetDriverByName("GTiff").Create(path, columns, rows, bands, options=options)
    cell_x, cell_y = bounds.width() / columns, bounds.height() / rows
    dataset.SetGeoTransform((bounds.xMinimum(), cell_x, 0, bounds.yMaximum(), 0, -cell_y))
    dataset.WriteRaster(0, 0, columns, rows, colors.tobytes())
    del dataset  # This closes it.
    loading = QgsRasterLayer.LayerOptions(loadDefaultStyle=False)
    loading.skipCrsValidation = True
    layer = QgsRasterLayer(path, "", "gdal", loading)
    layer.setCrs(crs)
    renderer = QgsMultiBandColorRenderer(layer.dataProvider(), 1, 2, 3)
    renderer.setAlphaBand(bands)
    layer.setRenderer(renderer)
    layer.resampleFilter().setZoomedInResampler(QgsBilinearRasterResampler())
    layer.setCustomProperty(_OWN_LAYER, True)
    layer.destroyed.connect(lambda: gdal.Unlink(path))
    return layer


def grain_layer(
    crs: QgsCoordinateReferenceSystem, bounds: QgsRectangle, fill: tuple[int, int, int] | None
) -> QgsVectorLayer:
    """Returns a faint grain, over a colour if one is given.

    The grain is sized in each terrain tile's pixels, so the ground has detail at any distance.
    """
    loading = QgsVectorLayer.LayerOptions(loadDefaultStyle=False)
    loading.skipCrsValidation = True
    layer, feature = QgsVectorLayer("Polygon", "", "memory", loading), QgsFeature()
    layer.setCrs(crs)
    feature.setGeometry(QgsGeometry.fromRect(bounds))
    layer.dataProvider().addFeature(feature)
    layer.updateExtents()
    symbol, specks = QgsFillSymbol(), QgsRasterFillSymbolLayer(_grain_picture())
    specks.setCoordinateMode(Qgis.SymbolCoordinateReference.Viewport)
    symbol.setColor(QColor(*fill or ()))
    symbol.symbolLayer(0).setStrokeStyle(Qt.PenStyle.NoPen)
    symbol.symbolLayer(0).setEnabled(fill is not None)
    symbol.appendSymbolLayer(specks)
    layer.setRenderer(QgsSingleSymbolRenderer(symbol))
    layer.setCustomProperty(_OWN_LAYER, True)
    return layer


@functools.cache
def _grain_picture() -> str:
    """Returns see-through specks of light and dark, as a picture that a symbol can embed."""
    noise = grain()
    pixels = np.empty((*noise.shape, 4), np.uint8)
    pixels[..., :3] = np.where(noise[..., None] > 0, (226, 220, 180), (20, 34, 14))
    pixels[..., 3] = np.round(255 * _GRAIN_OPACITY * np.abs(noise))
    raw, file = pixels.tobytes(), QBuffer()
    QImage(raw, *noise.shape, QImage.Format.Format_RGBA8888).save(file, "PNG")
    return f"base64:{base64.b64encode(bytes(file.data())).decode()}"
