"""Makes the passes that raise real waves around the eye.

The mesh is a disc of wedges below the eye, with rings that grow wider outward. It records which
water each pixel shows, and the surface's shader then lights that.
"""

from __future__ import annotations

import functools
from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Array
from ...render.packing import grid_triangles
from ...render.passes import WHOLE_SCREEN, Buffer, Instances, Pass
from ...render.quality import Quality
from ...render.viewpoint import View
from .stages import CRESTS, SWELL
from .textures import wave_texture

_WEDGES = 32
# These are by quality: the disc's radius in wavelengths, and a wedge's cells across and along.
_REACHES = (5.0, 10.0, 16.0)
_CELLS = ((4, 56), (10, 128), (18, 240))
_MOST_BODIES = 4
_LOW_EYE = 2.5  # At low quality, crests leave their outline below this many wave heights.
SWELL_DEFINES = {"SWELL_REACHES": ", ".join(map(str, _REACHES)), "WEDGES": float(_WEDGES)}


@dataclass(frozen=True)
class Swells:
    """The level bodies of water whose waves are high enough to displace."""

    features: Array  # each body's index in the feature table
    bounds: Array  # rows of the lowest x and y, and then the highest
    level_m: Array
    height_m: Array
    wavelength: Array  # in scene units

    def _near(self, view: View) -> Array:
        """Returns the bodies that lie below the eye and within their disc's reach of it."""
        gaps = np.maximum(self.bounds[:, :2] - view.eye[:2], view.eye[:2] - self.bounds[:, 2:])
        above = self._eye_heights(view)
        distances = np.hypot(np.linalg.norm(np.maximum(gaps, 0), axis=1), above)
        is_near = (above > 0) & (distances < _REACHES[view.quality] * self.wavelength)
        near = np.flatnonzero(is_near & view.perspective)
        return np.asarray(near[np.argsort(distances[near], kind="stable")[:_MOST_BODIES]])

    def _eye_heights(self, view: View) -> Array:
        return np.asarray(view.eye[2] - self.level_m * view.units_per_height_m)

    def wedges(self, view: View) -> Instances:
        """Returns a row of the feature and the wedge, for each wedge in view."""
        rows = [np.zeros((0, 4))]
        turns = np.exp(2j * np.pi * (np.arange(_WEDGES) + 0.5) / _WEDGES)
        for body in self._near(view):
            # A row of overlapping spheres stands for each wedge.
            out = _REACHES[view.quality] * self.wavelength[body] * 0.8 ** np.arange(24)
            centres = (turns[:, None] * out).ravel()
            below = np.full(len(centres), -self._eye_heights(view)[body])
            radii = 0.17 * np.abs(centres) + self.height_m[body] * view.units_per_height_m
            seen = view.sees(np.column_stack([centres.real, centres.imag, below]), radii)
            wedges = np.flatnonzero(seen.reshape(_WEDGES, -1).any(axis=1))
            rows.append(np.add(np.outer(wedges, (0, 1, 0, 0)), (self.features[body], 0, 0, 0)))
        return Instances(np.concatenate(rows))

    def bodies(self, view: View) -> Instances:
        """Returns a row for each feature whose crests may rise above its outline."""
        near = self._near(view)
        if view.quality == Quality.LOW:
            highest = _LOW_EYE * self.height_m[near] * view.units_per_height_m
            near = near[self._eye_heights(view)[near] < highest]
        return Instances(np.outer(self.features[near], (1, 0, 0, 0)))


def swell_passes(swells: Swells, surface: Pass) -> list[Pass]:
    """Returns the passes that displace the water of a surface's pass, and draw its crests."""
    surface = replace(surface, on_map=False)
    mesh = replace(
        surface,
        shader="water/swell",
        stage=SWELL,
        textures={**surface.textures, "waveSlopes": wave_texture(exact=True)},
        instances=swells.wedges,
    )
    crests = replace(
        surface,
        shader="water/crests",
        stage=CRESTS,
        vertices=WHOLE_SCREEN,
        defines={**surface.defines, "CRESTS": 1},
        instances=swells.bodies,
    )
    meshes = (replace(mesh, vertices=_wedge(each), qualities=(each,)) for each in Quality)
    return [*meshes, crests]


@functools.cache
def _wedge(quality: Quality) -> Buffer:
    """Returns a wedge's vertices, as shaders/water/swell.vert reads them."""
    across, along = _CELLS[quality]
    shares = grid_triangles(across, along)
    steps = np.full((len(shares), 2), 1 / along)
    return Buffer(np.hstack([shares, steps]).astype(np.float32))
