"""Finds the feature that lies under a pixel of a 3D view."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Callable, NamedTuple

import numpy as np
from qgis.core import Qgis, QgsGeometry, QgsPointXY, QgsRectangle

from ..arrays import Array
from ..core.context import BuildContext
from ..core.parts import Parts
from ..core.pointer_lines import PointerLines
from ..geo.frames import transform_points
from ..layers.build import Drawing
from ..layers.layer import EffectLayer
from ..layers.part_bounds import PartBounds
from ..messages import EffectError
from ..render.viewpoint import View

NEAR_PIXELS = 12.0
_SAMPLES = 256
_RUN_VERTICES = 256
_FARTHEST = 3e6
_OUTSIDE = 1e30  # This stands in for a position that cannot be transformed.


class Hit(NamedTuple):
    """A feature under the pointer, with the effect's value there in words."""

    layer: EffectLayer
    feature_id: int
    value: str
    shapes: list[QgsGeometry]
    pixel_size: float  # One pixel covers this many scene units there.
    plots: Sequence[Callable[[], str | None]] = ()  # A click shows the first that gives an SVG.


class Ray(NamedTuple):
    """A ray through one pixel. It is measured from the eye, in the scene's units."""

    start: Array
    direction: Array

    @classmethod
    def through(cls, view: View, across: float, up: float) -> Ray:
        """Returns the ray through a spot of the picture, which runs from -1 to 1 each way."""
        aside = (view.half_size * (across, up)) @ view.axes[:2]
        if not view.perspective:
            return cls(aside, view.axes[2])
        return cls(np.zeros(3), (aside + view.axes[2]) / np.linalg.norm(aside + view.axes[2]))


def ground_under(view: View, ray: Ray, context: BuildContext) -> Array | None:
    """Returns where the ray first meets the terrain, as x, y and a height in metres."""
    distances, spot = np.geomspace(0.5, _FARTHEST, _SAMPLES), None
    for _ in range(3):  # Each round looks closely at the step in which the last met the ground.
        points = view.eye + ray.start + np.outer(distances, ray.direction)
        points[:, 2] /= view.units_per_height_m
        x, y = np.nan_to_num(transform_points(context.to_terrain, points[:, :2]), nan=_OUTSIDE).T
        known = x < _OUTSIDE
        if not known.any():
            break
        box = QgsRectangle(x[known].min(), y[known].min(), x[known].max(), y[known].max())
        try:
            ground_m = context.terrain.window(box, _SAMPLES).sample(x, y)
        except EffectError:  # Each effect has already said why the terrain cannot be read.
            return None
        under = np.flatnonzero(points[1:, 2] <= ground_m[1:]) + 1
        if not len(under):
            break
        spot = np.array([*points[under[0], :2], ground_m[under[0]]])
        before, after = max(under[0] - 3, 0), min(under[0] + 2, _SAMPLES - 1)
        distances = np.linspace(distances[before], distances[after], _SAMPLES)
    return spot


class _LineFinder:
    """Finds the drawn line that a ray passes. It first rules out runs of vertices by their box."""

    def __init__(self, drawn: PointerLines) -> None:
        self.drawn, lines = drawn, drawn.lines
        self._ends = lines.points + lines.steps()
        runs = np.arange(0, len(lines), _RUN_VERTICES)
        self._low = np.minimum.reduceat(np.minimum(lines.points, self._ends), runs)
        self._high = np.maximum.reduceat(np.maximum(lines.points, self._ends), runs)
        self._radii_m = np.zeros(len(drawn.ids)) if drawn.radii_m is None else drawn.radii_m

    def owner_near(self, view: View, ray: Ray, ground_distance: float) -> tuple[int, float] | None:
        """Returns the owner of the line nearest to the ray, and the size of a pixel there."""
        low, high = (view.offsets(each) - ray.start for each in (self._low, self._high))
        middles, radii = (low + high) / 2, np.linalg.norm(high - low, axis=1) / 2
        radii += NEAR_PIXELS * view.pixel_size(np.abs(middles @ ray.direction) + radii)
        radii += self._radii_m.max() * view.units_per_height_m
        runs = np.flatnonzero(np.linalg.norm(np.cross(middles, ray.direction), axis=1) <= radii)
        vertices: Array = (runs[:, None] * _RUN_VERTICES + np.arange(_RUN_VERTICES)).ravel()
        vertices = vertices[vertices < len(self._ends)]

        starts = view.offsets(self.drawn.lines.points[vertices]) - ray.start
        spans = view.offsets(self._ends[vertices]) - ray.start - starts
        aside, across = np.cross(starts, ray.direction), np.cross(spans, ray.direction)
        shares = -(aside * across).sum(axis=1) / np.maximum((across**2).sum(axis=1), 1e-30)
        nearest = starts + np.clip(shares, 0, 1)[:, None] * spans
        along, owners = nearest @ ray.direction, self.drawn.lines.owners[vertices]
        pixels = view.pixel_size(np.maximum(along, 1e-3))
        reach = np.maximum(
            self._radii_m[owners] * view.units_per_height_m, NEAR_PIXELS * pixels / 2
        )
        misses = np.linalg.norm(np.cross(nearest, ray.direction), axis=1) / reach
        near = np.flatnonzero((misses < 1) & _is_in_sight(along, pixels, ground_distance))
        if not len(near):
            return None
        best = near[misses[near].argmin()]
        return int(owners[best]), float(pixels[best])


def _is_in_sight(along: Array, pixels: Array, ground_distance: float) -> Array:
    """Returns whether things this far along a ray lie between the eye and the ground."""
    return (along > 0) & (along < 1.1 * ground_distance + 4 * NEAR_PIXELS * pixels)


class Picker:
    """Finds which of one drawing's features the pointer is on."""

    def __init__(
        self, layer: EffectLayer, drawing: Drawing, parts: Parts, places: PartBounds
    ) -> None:
        self._drawing, self._layer, self._parts = drawing, layer, parts
        self._points = np.flatnonzero(places.is_point)
        self._places = places.centres()[self._points]
        self._finders = [_LineFinder(each) for each in drawing.pointer_lines if len(each.lines)]
        by_shape = "source" not in parts.linked and not self._finders
        self._others = np.flatnonzero(~places.is_point & by_shape)
        self._bounds = places.bounds[self._others]

    def point_near(self, view: View, ray: Ray, ground_distance: float) -> Hit | None:
        """Returns the point or the drawn line that shows within a few pixels of the ray, if any."""
        for finder in self._finders:
            found = finder.owner_near(view, ray, ground_distance)
            if found is not None:
                owner, pixel = found
                return self._hit(int(finder.drawn.ids[owner]), finder.drawn.describe(owner), pixel)
        offsets = view.offsets(self._places) - ray.start
        along = offsets @ ray.direction
        pixels = view.pixel_size(np.maximum(along, 1e-3))
        misses = np.linalg.norm(offsets - np.outer(along, ray.direction), axis=1) / pixels
        near = np.flatnonzero((misses < NEAR_PIXELS) & _is_in_sight(along, pixels, ground_distance))
        if not len(near):
            return None
        best = near[misses[near].argmin()]
        return self._hit(int(self._parts.ids[self._points[best]]), "", float(pixels[best]))

    def in_air(self, view: View, ray: Ray, ground_distance: float) -> Hit | None:
        """Returns what the effect finds along the ray, short of the ground."""
        ends = view.eye + ray.start + np.outer((0, min(ground_distance, _FARTHEST)), ray.direction)
        ends[:, 2] /= view.units_per_height_m
        found = next(filter(None, (probe(*ends) for probe in self._drawing.ray_probes)), None)
        return None if found is None else Hit(self._layer, *found, [], 0)

    def on_ground(self, spot: Array, pixel: float) -> Hit | None:
        """Returns the feature that covers a spot of the ground, if any."""
        for probe in reversed(self._drawing.probes):
            found = probe(spot)
            if found is not None:
                plots = [partial(plot, found[0], spot) for plot in self._drawing.click_plots]
                return self._hit(*found, pixel)._replace(plots=plots)
        reach = NEAR_PIXELS * pixel / 2
        near = (
            (self._bounds[:, :2] - reach <= spot[:2]) & (spot[:2] <= self._bounds[:, 2:] + reach)
        ).all(axis=1)
        point = QgsGeometry.fromPointXY(QgsPointXY(*spot[:2].tolist()))
        for index in self._others[near][::-1]:
            shape = self._parts.geometries[index]
            tolerance = reach if shape.type() == Qgis.GeometryType.Line else 0
            outline = shape.convexHull() if shape.isMultipart() else shape
            if outline.distance(point) <= tolerance:
                return self._hit(int(self._parts.ids[index]), "", pixel)
        return None

    def _hit(self, feature_id: int, value: str, pixel: float) -> Hit:
        is_raster = "source" in self._parts.linked
        shapes = (
            [] if is_raster else list(self._parts.where(self._parts.ids == feature_id).geometries)
        )
        return Hit(self._layer, feature_id, value, shapes, pixel)


def pick(view: View, ray: Ray, pickers: Sequence[Picker], context: BuildContext) -> Hit | None:
    """Returns a point near the ray, or else the top layer's feature on the ground there."""
    spot = ground_under(view, ray, context)
    distance = np.inf if spot is None else float(np.linalg.norm(view.offsets(spot) - ray.start))
    hit = next(filter(None, (each.point_near(view, ray, distance) for each in pickers)), None)
    hit = hit or next(filter(None, (each.in_air(view, ray, distance) for each in pickers)), None)
    if hit is not None or spot is None:
        return hit
    pixel = float(view.pixel_size(np.array(distance)))
    return next(filter(None, (each.on_ground(spot, pixel) for each in pickers)), None)
