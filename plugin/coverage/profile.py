"""The terrain along one path from a site, and what it does to a radio link."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..geo.cells import Cells
from ..physics import diffraction
from ..physics.diffraction import Link, Paths, Points
from .roofs import roof_crossings
from .site import Site

_KNOTS = 65  # Between these, the geodesic is straight on the grid.
_SAME_SPOT_CELLS = 0.01  # A crossing this near to an antenna is the ground under it.
_SAMPLES_AT_ONCE = 512


@dataclass(frozen=True)
class Profile:
    """The ground from one antenna to the other. Heights are above sea level."""

    distance_m: Array  # The first is 0, and the last is the path's length.
    ground_m: Array
    roofs: Points  # These are the top edges of the buildings and models on the way.
    antennas_m: tuple[float, float]
    link: Link
    crosses_void: bool = False

    @property
    def length_m(self) -> float:
        return float(self.distance_m[-1])

    @cached_property
    def points(self) -> Points:
        """The ground between the antennas, and then the roofs."""
        return Points(
            np.append(self.distance_m[1:-1], self.roofs.distance_m),
            np.append(self.ground_m[1:-1], self.roofs.height_m),
        )

    @cached_property
    def clearances_m(self) -> Array:
        """How far the direct ray passes above each of the points."""
        return -diffraction.above_ray_m(self.points, self.length_m, self.antennas_m, self.link)

    @cached_property
    def fresnel_shares(self) -> Array:
        """Each clearance as a share of the first Fresnel zone's radius there."""
        return np.asarray(self.clearances_m / self._radii_m())

    def _radii_m(self) -> Array:
        return diffraction.fresnel_radius_m(self.points.distance_m, self.length_m, self.link)

    def mast_needed_m(self, fresnel_share: float) -> float:
        """Returns the lowest first mast with which the ray clears this share of the zone."""
        lacking_m = fresnel_share * self._radii_m() - self.clearances_m
        raise_m = (lacking_m / (1 - self.points.distance_m / self.length_m)).max()
        return max(float(self.antennas_m[0] - self.ground_m[0] + raise_m), 0.0)

    def free_space_db(self) -> float:
        rise_m = self.antennas_m[1] - self.antennas_m[0]
        return float(diffraction.free_space_db(math.hypot(self.length_m, rise_m), self.link))

    def diffraction_db(self) -> float:
        distance_m, ground_m = self.distance_m[:, None], self.ground_m[:, None]
        area, moment = diffraction.step_moments(
            (distance_m[:-1], distance_m[1:]), (ground_m[:-1], ground_m[1:])
        )
        paths = Paths(
            distance_m[-1],
            (np.array(self.antennas_m[:1]), np.array(self.antennas_m[1:])),
            (ground_m[0], ground_m[-1]),
            (area.sum(axis=0), moment.sum(axis=0)),
            Points(distance_m[1:-1], ground_m[1:-1]),
            Points(self.roofs.distance_m[:, None], self.roofs.height_m[:, None]),
        )
        return float(diffraction.diffraction_db(paths, self.link)[0][0])


def path_profile(
    site: Site, cells: Cells, offset_m: complex, target_m: float, link: Link
) -> Profile | None:
    """Returns the profile to an antenna `target_m` above the ground at metres east + i north.

    It has a point wherever the geodesic crosses a row or a column of cell centres. A void on the
    way is bridged by a straight line. If the far end has no ground, the result is None.
    """
    knots = np.linspace(0, 1, _KNOTS)
    # Rounding puts a path exactly on a row, so that a void beside it has no weight.
    rows, columns = np.round(site.frame.cells(offset_m * knots), 4)
    inner = np.concatenate([_crossings(knots, rows), _crossings(knots, columns)])
    margin = _SAME_SPOT_CELLS / max(np.ptp(rows), np.ptp(columns))
    inner = inner[(inner > margin) & (inner < 1 - margin)]
    shares = np.unique([0, 1, *(inner if len(inner) else [0.5])])
    pieces = np.array_split(shares, -(-len(shares) // _SAMPLES_AT_ONCE))
    ground_m = np.concatenate(
        [cells.sample(np.interp(at, knots, rows), np.interp(at, knots, columns)) for at in pieces]
    ).astype(float)
    if np.isnan(ground_m[-1]):
        return None
    length_m, known = abs(offset_m), np.isfinite(ground_m)
    _, roof_m, top_m = roof_crossings(site, np.array([math.atan2(offset_m.real, offset_m.imag)]))
    return Profile(
        shares * length_m,
        np.interp(shares, shares[known], ground_m[known]),
        Points(roof_m[roof_m < length_m], top_m[roof_m < length_m]),
        (site.antenna_m, ground_m[-1] + target_m),
        link,
        crosses_void=not known.all(),
    )


def _crossings(shares: Array, positions: Array) -> Array:
    """Returns the shares of a path at which a position, given at those shares, is whole."""
    found = [np.zeros(0)]
    for piece in np.flatnonzero(np.floor(positions[:-1]) != np.floor(positions[1:])):
        start, end = positions[piece : piece + 2]
        whole = np.arange(math.floor(min(start, end)), math.floor(max(start, end))) + 1
        found.append(shares[piece] + (whole - start) / (end - start) * (shares[1] - shares[0]))
    return np.concatenate(found)
