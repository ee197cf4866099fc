"""Measures a source layer and the ground under it, for an effect's starting values and its view."""

from __future__ import annotations

import math
from functools import cached_property
from itertools import islice

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsFeature,
    QgsFeatureRequest,
    QgsGeometry,
    QgsMapLayer,
    QgsPointXY,
    QgsProperty,
    QgsRectangle,
    QgsVectorLayer,
)

from ..arrays import Array
from ..geo.frames import transform_points
from ..geo.sampling import resampled
from ..geo.terrain_base import GriddedTerrain
from ..sources.columns import is_blank
from ..sources.fields import fields_named
from .context import BuildContext

MOST_FEATURES = 1000  # This is low because a survey runs on the main thread.
_MOST_LISTED = 300_000  # The ids of so many features are listed quickly.
_RELIEF_CELLS = 64
_ROUND_NUMBERS = np.array([1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10])


class Survey:
    """Facts about a source's first features and the terrain. Each is measured when first read.

    Lengths are true metres, and positions are in the CRS of `context`.
    """

    def __init__(self, source: QgsMapLayer, context: BuildContext, spreads: bool = False) -> None:
        """With `spreads`, it takes features from all through the source, and not the first."""
        self.source, self.context, self._spreads = source, context, spreads

    @property
    def geometry(self) -> Qgis.GeometryType | None:
        """The type of the features, or None for a raster."""
        return self.source.geometryType() if isinstance(self.source, QgsVectorLayer) else None

    @cached_property
    def features(self) -> list[QgsFeature]:
        """The first features that have a geometry, in the source's own CRS."""
        if not isinstance(self.source, QgsVectorLayer):
            return []
        request = QgsFeatureRequest().setLimit(10 * MOST_FEATURES)
        if self._spreads and MOST_FEATURES < self.source.featureCount() <= _MOST_LISTED:
            ids = sorted(self.source.allFeatureIds())
            request.setFilterFids(ids[:: len(ids) // MOST_FEATURES + 1])
        rows = self.source.getFeatures(request)
        return list(islice((row for row in rows if not row.geometry().isEmpty()), MOST_FEATURES))

    @cached_property
    def _points(self) -> Array:
        """The four corners of each feature's box and then a point on it, shaped (n, 5, 3)."""
        if self.geometry is None:
            extent = self.source.extent()
            shapes = [] if extent.isNull() else [QgsGeometry.fromRect(extent)]
        elif self.geometry == Qgis.GeometryType.Point:  # The parts of one may lie far apart.
            parts = (o for row in self.features for o in row.geometry().asGeometryCollection())
            shapes = list(islice(parts, MOST_FEATURES))
        else:
            shapes = [feature.geometry() for feature in self.features]
        points = np.array([_corners_and_spot(shape) for shape in shapes]).reshape(-1, 5, 3)
        context = self.context
        to_scene = QgsCoordinateTransform(self.source.crs(), context.crs, context.transform_context)
        points[..., :2] = transform_points(to_scene, points[..., :2])
        return np.asarray(points[np.isfinite(points).all(axis=(1, 2))])

    @cached_property
    def boxes(self) -> Array:
        """The lowest and highest corner of each feature, or of a raster, shaped (n, 2, 2)."""
        corners = self._points[:, :4, :2]
        return np.stack([corners.min(axis=1), corners.max(axis=1)], axis=1)

    @property
    def spots(self) -> Array:
        """A point on each of the features in `boxes`, with its highest Z or else 0."""
        return self._points[:, 4]

    @property
    def centres(self) -> Array:
        """The middle of each of `boxes`."""
        return np.asarray(self.boxes.mean(axis=1))

    @cached_property
    def metres_per_unit(self) -> float:
        """The length of a map unit among the features."""
        middle = QgsPointXY(*np.median(self.centres, axis=0))
        return float(1 / self.context.units_per_metre(middle).mean())

    @property
    def span_m(self) -> float:
        """The longer side of the box around all the features."""
        return float(np.ptp(self.boxes, axis=(0, 1)).max() * self.metres_per_unit)

    @property
    def feature_m(self) -> float:
        """The longer side of the median feature. It is 0 for a point."""
        return float(np.median(np.ptp(self.boxes, axis=1).max(axis=1)) * self.metres_per_unit)

    @cached_property
    def spacing_m(self) -> float:
        """The median distance from a feature to the nearest other, or infinity if it is alone."""
        gaps = np.linalg.norm(self.centres[:, None] - self.centres, axis=2)
        nearest = np.where(gaps > 0, gaps, math.inf).min(axis=1)
        return float(np.median(nearest) * self.metres_per_unit)

    @cached_property
    def terrain_m(self) -> float:
        """The shorter side of the terrain. It is infinite for flat ground, and huge for tiles."""
        extent = self.context.terrain_extent()
        if extent is None:
            return math.inf
        return float(min(extent.width(), extent.height()) * self.metres_per_unit)

    @property
    def cell_m(self) -> float:
        """The size of the terrain's cells, or 0 for flat ground."""
        terrain = self.context.terrain
        return self.terrain_m / min(terrain.shape) if isinstance(terrain, GriddedTerrain) else 0.0

    def heights_m(self, margin_m: float = 0.0) -> Array:
        """Returns a sample of the ground's heights in the box around the features, plus a margin.

        It has no NaN, and is never empty: beyond the terrain, it holds the terrain's offset.
        """
        box = QgsRectangle(*self.boxes[:, 0].min(axis=0), *self.boxes[:, 1].max(axis=0))
        context, shape = self.context, (_RELIEF_CELLS, _RELIEF_CELLS)
        box = context.grown(box, max(margin_m, 1.0))
        heights = resampled(context.terrain, context.to_terrain, box, shape)
        known = heights[np.isfinite(heights)]
        return known if len(known) else np.array([context.terrain.offset_m])

    def field(self, *names: str) -> QgsProperty | None:
        """Returns a property for the first of these fields that has a value, whatever its case."""
        fields = self.source.fields().names() if self.features else []
        for name in fields_named(fields, *names):
            if not all(is_blank(feature[name]) for feature in self.features):
                return QgsProperty.fromField(name)
        return None


def _corners_and_spot(shape: QgsGeometry) -> list[tuple[float, float, float]]:
    box = shape.boundingBox3D()
    west, south, east, north = box.toRectangle().toRectF().getCoords()
    on_it = shape.pointOnSurface()  # A broken polygon has none.
    x, y = (west, south) if on_it.isEmpty() else on_it.asPoint()
    z = box.zMaximum() if shape.constGet().is3D() and math.isfinite(box.zMaximum()) else 0.0
    return [(west, south, z), (west, north, z), (east, south, z), (east, north, z), (x, y, z)]


def rounded(value: float, low: float = 1e-9, high: float = math.inf) -> float:
    """Returns the nearest round number, such as 150 or 2500, after keeping it within limits."""
    value = min(max(value, low), high)
    steps = _ROUND_NUMBERS * 10.0 ** math.floor(math.log10(value))
    return float(f"{steps[np.abs(np.log(steps / value)).argmin()]:.2g}")
