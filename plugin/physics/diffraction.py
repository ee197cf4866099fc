"""Radio loss over terrain: free space, and diffraction by ITU-R's delta-Bullington method.

The method is that of Recommendations P.526, P.452 and P.1812, for land and median refraction.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from .beams import EARTH_RADIUS_M, curvature_per_m

CLEAR_FRESNEL_SHARE = 0.6  # A path that clears this share of the first zone has no loss.

_LIGHT_M_MHZ = 299.792458
_NO_LOSS_V = -0.78
_LAND_PERMITTIVITY, _LAND_CONDUCTIVITY_S_M = 22.0, 0.003
_TINY = 1e-9


class Link(NamedTuple):
    """What all paths from one transmitter share."""

    frequency_mhz: float
    k_factor: float
    is_vertical: bool = False  # The polarisation is otherwise horizontal.

    @property
    def wavelength_m(self) -> float:
        return _LIGHT_M_MHZ / self.frequency_mhz


class Points(NamedTuple):
    """Points between the antennas, as arrays (points, paths). A height of -inf is no point."""

    distance_m: Array
    height_m: Array

    def of(self, paths: Array) -> Points:
        return Points(self.distance_m[:, paths], self.height_m[:, paths])


class Paths(NamedTuple):
    """Paths over terrain. Heights are above sea level, and pairs are the near and the far end."""

    length_m: Array
    antennas_m: tuple[Array, Array]
    ground_m: tuple[Array, Array]
    # These are the integrals along each path of the height, and of height times distance.
    moments: tuple[Array, Array]
    terrain: Points
    cover: Points | None = None  # Buildings block, but are no part of the earth's surface.


def free_space_db(length_m: Any, link: Link) -> Any:
    """Returns the loss between isotropic antennas with nothing in the way."""
    return 20 * np.log10(4 * np.pi / link.wavelength_m * length_m)


def fresnel_radius_m(distance_m: Any, length_m: Any, link: Link) -> Any:
    """Returns the radius of the first Fresnel zone at a distance along a path."""
    return np.sqrt(link.wavelength_m * distance_m * (length_m - distance_m) / length_m)


def knife_edge_db(v: Any) -> Any:
    """Returns the loss behind one sharp edge, from its diffraction parameter."""
    shifted = np.maximum(v, _NO_LOSS_V) - 0.1
    return np.where(v > _NO_LOSS_V, 6.9 + 20 * np.log10(np.hypot(shifted, 1) + shifted), 0)


def above_ray_m(points: Points, length_m: Any, antennas_m: tuple[Any, Any], link: Link) -> Array:
    """Returns how far each point, raised by the earth's bulge, stands above the direct ray."""
    curvature, (near_m, far_m) = float(curvature_per_m(link.k_factor)), antennas_m
    rise = curvature * length_m - (far_m - near_m) / length_m - curvature * points.distance_m
    return np.asarray(rise * points.distance_m + (points.height_m - near_m))


def diffraction_db(paths: Paths, link: Link) -> tuple[Array, Array]:
    """Returns each path's diffraction loss, and the slope at which its strongest ray sets out."""
    length_m, (near_m, far_m) = paths.length_m, paths.antennas_m
    points = paths.terrain
    if paths.cover is not None:
        points = Points(*map(np.concatenate, zip(paths.terrain, paths.cover)))
    loss_db, over_ray = _bullington(points, length_m, paths.antennas_m, link)
    direct = (far_m - near_m) / length_m - float(curvature_per_m(link.k_factor)) * length_m

    # Bullington's one edge is too mild for a round earth, so the shortfall there is added.
    smooth_m = _smooth_surface_m(paths, np.flatnonzero(over_ray > 0))
    masts_m = np.maximum(near_m - smooth_m[0], 0), np.maximum(far_m - smooth_m[1], 0)
    sphere_db = spherical_earth_db(length_m, masts_m, link)
    low = np.flatnonzero(sphere_db > 0)
    distance_m, height_m = paths.terrain.of(low)
    level = Points(distance_m, np.where(np.isinf(height_m), height_m, 0))
    level_db, _ = _bullington(level, length_m[low], (masts_m[0][low], masts_m[1][low]), link)
    loss_db[low] += np.maximum(sphere_db[low] - level_db, 0)
    return loss_db, direct + np.maximum(over_ray, 0)


def _bullington(
    points: Points, length_m: Array, antennas_m: tuple[Array, Array], link: Link
) -> tuple[Array, Array]:
    """Returns the loss of one equivalent edge, and the near horizon's slope over the direct ray."""
    above_m = above_ray_m(points, length_m, antennas_m, link)
    from_near, from_far = above_m / points.distance_m, above_m / (length_m - points.distance_m)
    near, far = from_near.max(axis=0, initial=-np.inf), from_far.max(axis=0, initial=-np.inf)
    # An edge with these two slopes has v² = 2 near far length / wavelength. On a blocked path it
    # stands where the two horizons cross. On a clear one it is the point that intrudes most.
    is_blocked = near > 0
    slopes = np.where(is_blocked, near * far, (from_near * from_far).min(axis=0, initial=np.inf))
    v = np.sqrt(2 / link.wavelength_m * length_m * slopes)
    edge_db = knife_edge_db(np.where(is_blocked, v, -v))
    return edge_db + (1 - np.exp(-edge_db / 6)) * (10 + 0.02e-3 * length_m), near


def _smooth_surface_m(paths: Paths, blocked: Array) -> tuple[Array, Array]:
    """Returns both ends of a line fitted to the terrain, and lowered for the highest obstacle."""
    length_m, (area, moment) = paths.length_m, paths.moments
    mean_m, lever_m = area / length_m, moment / length_m**2
    near_m, far_m = 4 * mean_m - 6 * lever_m, 6 * lever_m - 2 * mean_m

    distance_m, height_m = paths.terrain.of(blocked)
    start_m, end_m = (each[blocked] for each in paths.antennas_m)
    above_m = height_m - start_m - (end_m - start_m) / length_m[blocked] * distance_m
    highest_m = above_m.max(axis=0, initial=0)
    near = (above_m / distance_m).max(axis=0, initial=_TINY)
    far = (above_m / (length_m[blocked] - distance_m)).max(axis=0, initial=_TINY)
    near_m[blocked] -= highest_m * near / (near + far)
    far_m[blocked] -= highest_m * far / (near + far)
    return np.minimum(near_m, paths.ground_m[0]), np.minimum(far_m, paths.ground_m[1])


def spherical_earth_db(length_m: Array, masts_m: tuple[Array, Array], link: Link) -> Array:
    """Returns the diffraction loss over a smooth earth."""
    radius_m = link.k_factor * EARTH_RADIUS_M
    near_m, far_m = (np.maximum(each, _TINY).astype(float) for each in masts_m)
    # On an earth of this radius, the antennas would just see each other.
    grazing_m = 0.5 * (length_m / (np.sqrt(near_m) + np.sqrt(far_m))) ** 2

    # Within sight, the loss fades with the clearance over the point of reflection.
    c = (near_m - far_m) / (near_m + far_m)
    m = np.maximum(length_m**2 / (4 * radius_m * (near_m + far_m)), _TINY)
    angle = np.arccos(np.clip(1.5 * c * np.sqrt(3 * m / (m + 1) ** 3), -1, 1))
    b = np.clip(2 * np.sqrt((m + 1) / (3 * m)) * np.cos((np.pi + angle) / 3), _TINY - 1, 1 - _TINY)
    spot_m = length_m * (1 + b) / 2
    ground = Points(spot_m, np.zeros_like(spot_m))
    clearance_m = -above_ray_m(ground, length_m, (near_m, far_m), link)
    share = 1 - clearance_m / (0.552 * fresnel_radius_m(spot_m, length_m, link))
    share = np.where(grazing_m >= radius_m, 1, np.maximum(share, 0))

    loss_db, low = np.zeros_like(share), np.flatnonzero(share)
    earth_m = np.minimum(grazing_m[low], radius_m)
    first_db = _first_term_db(length_m[low], (near_m[low], far_m[low]), earth_m, link)
    loss_db[low] = share[low] * np.maximum(first_db, 0)
    return loss_db


def _first_term_db(
    length_m: Array, masts_m: tuple[Array, Array], radius_m: Array, link: Link
) -> Array:
    """Returns the first term of the residue series for diffraction round a sphere."""
    ghz, radius_km = link.frequency_mhz / 1000, radius_m / 1000
    conduction = 18 * _LAND_CONDUCTIVITY_S_M / ghz
    admittance = (
        0.036 / np.cbrt(radius_km * ghz) / np.hypot(_LAND_PERMITTIVITY - 1, conduction) ** 0.5
    )
    if link.is_vertical:
        admittance = admittance * np.hypot(_LAND_PERMITTIVITY, conduction)
    squared = admittance**2
    beta = (1 + 1.6 * squared + 0.67 * squared**2) / (1 + 4.5 * squared + 1.53 * squared**2)
    x = 21.88 * beta * np.cbrt(ghz / radius_km**2) * length_m / 1000
    gain_db = np.where(
        x >= 1.6, 11 + 10 * np.log10(x) - 17.6 * x, -20 * np.log10(x) - 5.6488 * x**1.425
    )
    for mast_m in masts_m:
        b = 0.9575 * beta**2 * np.cbrt(ghz**2 / radius_km) * mast_m
        high = np.maximum(b, 2) - 1.1
        height_db = np.where(
            b > 2, 17.6 * np.sqrt(high) - 5 * np.log10(high) - 8, 20 * np.log10(b + 0.1 * b**3)
        )
        gain_db = gain_db + np.maximum(height_db, 2 + 20 * np.log10(admittance))
    return np.asarray(-gain_db)


def step_moments(distances_m: tuple[Any, Any], heights_m: tuple[Any, Any]) -> tuple[Array, Array]:
    """Returns what a straight piece of ground between two points adds to a path's moments."""
    (start, end), (first, last) = distances_m, heights_m
    return (
        (end - start) * (first + last) / 2,
        (end - start) * (last * (2 * end + start) + first * (end + 2 * start)) / 6,
    )
