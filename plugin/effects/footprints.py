"""What every polygon effect needs: a frame for each polygon, and rasters of its edge and ground."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from qgis.core import QgsGeometry, QgsRectangle

from ..arrays import Array
from ..geo.polygons import inside_distance
from ..geo.sampling import resampled
from ..messages import tr
from ..render.packing import fit_tiles
from .effect import Parts, Surroundings

_ATLAS_TEXELS = 2**23
_MARGIN_TEXELS = 2


@dataclass(frozen=True)
class Footprint:
    """One polygon's raster. Its first row is the southern one."""

    polygon: QgsGeometry
    bounds: QgsRectangle
    shape: tuple[int, int]
    texel_m: float
    key: tuple[bytes, tuple[int, int], float]  # equal for equal rasters

    def inside_m(self, neighbours: Sequence[QgsGeometry] = ()) -> Array:
        return inside_distance([self.polygon, *neighbours], self.bounds, self.shape) * np.float32(
            self.texel_m
        )

    def ground_m(self, around: Surroundings) -> Array:
        """The terrain at each texel, NaN where it has none."""
        return resampled(around.terrain, around.to_terrain, self.bounds, self.shape)


class Footprints:
    """The polygons that can be placed, with the columns that lib/footprint.glsl reads."""

    def __init__(self, parts: Parts, around: Surroundings, texel_m: float, most: int) -> None:
        """Texels are about texel_m wide, with at most `most` on a side, as far as memory allows."""
        boxes = [polygon.boundingBox() for polygon in parts.geometries]
        centres = np.array([(box.center().x(), box.center().y()) for box in boxes])
        jacobians = around.frames.jacobians(centres)
        placed = np.isfinite(jacobians.sum(axis=(1, 2)))
        problem = tr("Left out: the position lies outside the map's CRS.")
        self.parts, self.to_metres = around.keep(placed, problem, parts, jacobians)
        self.each: list[Footprint] = []
        if not placed.any():
            return

        centres = centres[placed]
        sizes = np.array([(box.width(), box.height()) for box in boxes])[placed]
        sizes_m = sizes * np.linalg.norm(self.to_metres, axis=1)
        longest_m = sizes_m.max(axis=1, keepdims=True)
        wanted = sizes_m / longest_m * np.clip(longest_m / texel_m, 64, most)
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

    def neighbours(self, index: int) -> list[Footprint]:
        """The others that touch this one."""
        own, (west, south, east, north) = self.each[index], self.bounds.T
        box = self.bounds[index]
        near = np.flatnonzero(
            (west <= box[2]) & (east >= box[0]) & (south <= box[3]) & (north >= box[1])
        )
        others = (self.each[other] for other in near.tolist() if other != index)
        return [other for other in others if other.polygon.intersects(own.polygon)]

    def columns(self) -> dict[str, Array]:
        low, high = self.bounds[:, :2], self.bounds[:, 2:]
        return {
            "anchor": self.anchors,
            "bounds": np.hstack([low - self.anchors, high - low]),
            "to_metres": self.to_metres.transpose(0, 2, 1),  # GLSL's matrices are column-major
        }
