"""Lays a small raster over each polygon, for the distance to its edge and the ground under it."""

from __future__ import annotations

import functools
import hashlib
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from qgis.core import QgsGeometry, QgsRectangle, QgsSpatialIndex

from ..arrays import Array
from ..geo.polygons import inside_distance, intersects_each
from ..geo.sampling import resampled
from ..render.packing import fit_tiles
from .context import BuildContext
from .parts import Parts

_ATLAS_TEXELS = 2**23
_MARGIN_TEXELS = 2
_FEWEST_TEXELS = 64  # along the longer side of a raster, while memory allows


def innermost(inside_m: Array) -> Array:
    """Marks the texels inside a polygon or, if it is thinner than a texel, those nearest to it."""
    return np.asarray(inside_m >= min(inside_m.max(), 0))


@dataclass(frozen=True)
class Footprint:
    """One polygon and the grid of its raster, whose first row is the southern one."""

    polygon: QgsGeometry
    bounds: QgsRectangle
    shape: tuple[int, int]
    texel_m: float
    key: tuple[bytes, tuple[int, int], float]  # It is equal for equal rasters.

    def inside_m(self, neighbours: Sequence[QgsGeometry] = ()) -> Array:
        """Returns each texel's distance in from the edge of this polygon and its neighbours."""
        texels = inside_distance([self.polygon, *neighbours], self.bounds, self.shape)
        return texels * np.float32(self.texel_m)

    def ground_m(self, context: BuildContext) -> Array:
        """Returns the terrain's height at each texel, or NaN where it has none."""
        return resampled(context.terrain, context.to_terrain, self.bounds, self.shape)


class Footprints:
    """The footprints of all of a layer's polygons that lie within the scene's CRS.

    `each` holds a Footprint for each row of `parts`.
    """

    def __init__(
        self, parts: Parts, context: BuildContext, texel_m: float, most: int, margin: str = ""
    ) -> None:
        """Makes texels about texel_m wide, with at most `most` on a side, as far as memory allows.

        `margin` names the column that says how many metres a raster reaches into its neighbours.
        """
        low, high = np.hsplit(parts.geometries.boxes(), 2)
        parts = parts.with_values(frame=np.hstack([(low + high) / 2, high - low]))
        self.parts, self.to_metres = context.placed(parts, parts["frame"][:, :2])
        self.each: list[Footprint] = []
        self._check_canceled = context.check_canceled
        if not len(self.parts):
            return

        centres, sizes = np.hsplit(self.parts["frame"], 2)
        sizes_m = sizes * np.linalg.norm(self.to_metres, axis=1)
        self.margins_m: Array = np.zeros(len(sizes))
        if margin:
            has_neighbours = [bool(others) for others in self.touching]
            margins_m = np.minimum(self.parts[margin], sizes_m.min(axis=1) / 4)
            self.margins_m = np.where(has_neighbours, margins_m, 0)
        grown = 1 + 2 * self.margins_m[:, None] / sizes_m
        sizes, sizes_m = sizes * grown, sizes_m * grown
        longest_m = sizes_m.max(axis=1, keepdims=True)
        wanted = sizes_m / longest_m * np.clip(longest_m / texel_m, _FEWEST_TEXELS, most)
        counts = fit_tiles(wanted, _ATLAS_TEXELS, smallest=8)
        texels_m = (sizes_m / counts).max(axis=1, keepdims=True)
        counts += 2 * _MARGIN_TEXELS
        sizes = sizes * counts * texels_m / sizes_m
        self.anchors = centres.astype(np.float32)
        self.bounds = np.hstack([centres - sizes / 2, centres + sizes / 2])
        for polygon, bounds, (columns, rows), texel in zip(
            self.parts.geometries, self.bounds.tolist(), counts.tolist(), texels_m[:, 0].tolist()
        ):
            key = (hashlib.sha256(bytes(polygon.asWkb())).digest(), (rows, columns), texel)
            self.each.append(Footprint(polygon, QgsRectangle(*bounds), (rows, columns), texel, key))

    @functools.cached_property
    def touching(self) -> list[list[int]]:
        """Lists, for each polygon, the indices of the others that it intersects."""
        polygons, index = self.parts.geometries, QgsSpatialIndex()
        for number, polygon in enumerate(polygons):
            index.addFeature(number, polygon.boundingBox())
        sizes = [(polygon.constGet().nCoordinates(), n) for n, polygon in enumerate(polygons)]
        touching: list[list[int]] = [[] for _ in polygons]
        for number, polygon in enumerate(polygons):
            self._check_canceled()
            # Each pair is tested once, with the larger polygon as the prepared geometry.
            near = [n for n in index.intersects(polygon.boundingBox()) if sizes[n] < sizes[number]]
            meets = intersects_each(polygon, [polygons[n] for n in near])
            for other in itertools.compress(near, meets):
                touching[number].append(other)
                touching[other].append(number)
        return [sorted(others) for others in touching]

    def neighbours(self, index: int) -> list[Footprint]:
        return [self.each[other] for other in self.touching[index]]

    def texels_at(self, point: Array, tiles: Sequence[Array]) -> Iterator[tuple[int, list[float]]]:
        """Yields the index of each polygon whose bounds hold a point, and its texel there."""
        shares = (point[:2] - self.bounds[:, :2]) / (self.bounds[:, 2:] - self.bounds[:, :2])
        for index in np.flatnonzero(((shares >= 0) & (shares < 1)).all(axis=1)).tolist():
            row, column = (shares[index, ::-1] * tiles[index].shape[:2]).astype(int)
            yield index, tiles[index][row, column].tolist()

    def columns(self) -> dict[str, Array]:
        """Returns the feature table's columns that lib/footprint.glsl reads."""
        low, high = self.bounds[:, :2], self.bounds[:, 2:]
        return {
            "anchor": self.anchors,
            "bounds": np.hstack([low - self.anchors, high - low]),
            "to_metres": self.to_metres.transpose(0, 2, 1),  # GLSL's matrices are column-major.
        }
