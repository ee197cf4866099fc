"""Describes buildings and models that block a line of sight by their top edges."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Array, inverse

_CLEAR_OF_WALL_M = 0.2
_FACING_BONUS_M = 0.3  # A wall that faces the same way as the sensor counts as this much nearer.
_OWN_FACES_M = 0.5  # a mesh has no inside to step out of, so faces this near are ignored


@dataclass(frozen=True)
class Obstacles:
    """The top edges of buildings and models. Everything under an edge counts as solid."""

    edges: Array  # (n, 2, 3): x, y and a height in metres
    bounds: Array  # (n, 4): the bounding box of each edge's whole object
    walled: Array  # whether it is of a prism's outline, whose outside lies to its right
    serial: int = field(default_factory=itertools.count().__next__)  # a unique number
    problems: Sequence[str] = ()  # the warnings from reading them

    @property
    def nbytes(self) -> int:
        return int(self.edges.nbytes + self.bounds.nbytes)

    @classmethod
    def of(cls, objects: Sequence[Array], walled: bool) -> Obstacles:
        """Makes obstacles from one array of edges for each object."""
        edges = np.concatenate([np.zeros((0, 2, 3)), *objects])
        counts = np.array([len(each) for each in objects if len(each)], int)
        firsts, flat = np.cumsum(counts) - counts, edges[..., :2]
        low, high = (
            np.minimum.reduceat(flat.min(axis=1), firsts),
            np.maximum.reduceat(flat.max(axis=1), firsts),
        )
        return cls(
            edges, np.hstack([low, high]).repeat(counts, axis=0), np.full(len(edges), walled)
        )

    @classmethod
    def joined(cls, groups: Sequence[Obstacles]) -> Obstacles:
        if len(groups) <= 1:
            return groups[0] if groups else cls.of([], False)
        return cls(
            *(
                np.concatenate([getattr(each, name) for each in groups])
                for name in ("edges", "bounds", "walled")
            )
        )

    def within_reach(self, position: Array, to_metres: Array, reach_m: float) -> Obstacles:
        """Returns the objects within reach, in metres east and north of a position."""
        reach = reach_m * np.linalg.norm(inverse(to_metres), axis=1)
        (west, south), (east, north), bounds = position - reach, position + reach, self.bounds.T
        near = np.flatnonzero(
            (bounds[0] <= east) & (bounds[2] >= west) & (bounds[1] <= north) & (bounds[3] >= south)
        )
        edges = self.edges[near]
        edges[..., :2] = (edges[..., :2] - position) @ to_metres.T
        return Obstacles(edges, self.bounds[near], self.walled[near])

    # The methods below work on the result of within_reach().

    def encloses(self, spot: Array, height_m: float) -> bool:
        """Returns whether a point lies in a prism, by the winding of the outlines above it."""
        first, second = np.moveaxis(self._walls_above(height_m) - spot, 1, 0)
        side = first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]
        upward, downward = (
            (first[:, 1] <= 0) & (second[:, 1] > 0),
            (first[:, 1] > 0) & (second[:, 1] <= 0),
        )
        return bool((upward & (side > 0)).sum() != (downward & (side < 0)).sum())

    def off_the_wall(self, height_m: float, facing: Array, within_m: float) -> Array:
        """Returns the step that moves a sensor on a wall, or just inside it, to the outside."""
        starts, ends = np.moveaxis(self._walls_above(height_m), 1, 0)
        lengths = np.linalg.norm(ends - starts, axis=1, keepdims=True) + 1e-12
        along = (ends - starts) / lengths
        nearest = starts + along * np.clip(-(starts * along).sum(axis=1, keepdims=True), 0, lengths)
        distances, outward = np.linalg.norm(nearest, axis=1), along[:, ::-1] * (1, -1)
        if distances.min(initial=np.inf) >= _CLEAR_OF_WALL_M and not self.encloses(
            np.zeros(2), height_m
        ):
            return np.zeros(2)
        walls = np.flatnonzero(distances <= within_m)
        for wall in walls[np.argsort(distances[walls] - _FACING_BONUS_M * outward[walls] @ facing)]:
            step = nearest[wall] + _CLEAR_OF_WALL_M * outward[wall]
            if not self.encloses(step, height_m):
                return np.asarray(step)
        return np.zeros(2)

    def seen_from(self, step: Array, height_m: float) -> tuple[Array, Array]:
        """Returns the edges relative to an eye, and the distance within which each is ignored."""
        return self.edges - (*step, height_m), np.where(self.walled, 0, _OWN_FACES_M)

    def _walls_above(self, height_m: float) -> Array:
        return np.asarray(self.edges[self.walled & (self.edges[:, 0, 2] > height_m), :, :2])
