"""Makes the passes of low quality, which shade water at reduced size and then enlarge it.

Water that is too far away to show its waves only drifts, so it is not shaded again in every frame.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Array
from ...render.passes import Buffer, Instances, Pass
from ...render.quality import Quality
from ...render.viewpoint import Boxes, View
from .stages import FAR_SURFACE, SMALL_SURFACE

GUST_DRIFT_M_S = 2.0
_LEAST_FAR_PIXEL_M = 2.0  # Smaller pixels show glitter and foam, however short the waves are.


@dataclass(frozen=True)
class _Distance:
    """Decides whether all of a layer's water in view is far away."""

    bodies: Boxes
    far_pixels: Array  # Each body's waves do not show in a pixel of this size, in scene units.

    def _choice(self, view: View) -> tuple[bool, float]:
        shown, distances = self.bodies.visible(view)
        is_far = (view.pixel_size(distances) >= self.far_pixels[shown]).all()
        return bool(is_far and len(shown)), float(distances.min(initial=np.inf))

    def if_near(self, view: View) -> Instances:
        return Instances(np.zeros((int(not self._choice(view)[0]), 4)))

    def if_far(self, view: View) -> Instances:
        is_far, distance = self._choice(view)
        return Instances(np.zeros((int(is_far), 4)), distance)

    def flag(self, view: View) -> Instances:
        """Returns one instance, which is 1 if the water is far."""
        return Instances(np.full((1, 4), float(self._choice(view)[0])))


def small_surface_passes(
    surface: Pass, whole: Buffer, bodies: Boxes, wavelength_m: Array, metres_per_unit: Array
) -> list[Pass]:
    """Returns the passes that stand in for a surface's pass at low quality.

    `whole` covers the bodies with room to spare. An infinite wavelength makes a body never far.
    """
    distance = _Distance(bodies, np.maximum(wavelength_m / 2, _LEAST_FAR_PIXEL_M) / metres_per_unit)
    surface = replace(surface, qualities=(Quality.LOW,), on_map=False)
    small = replace(surface, vertices=whole, defines={**surface.defines, "VOLUME_SIZE": 1})
    drift = GUST_DRIFT_M_S / float(metres_per_unit.min())
    return [
        replace(small, stage=SMALL_SURFACE, instances=distance.if_near),
        replace(small, stage=FAR_SURFACE, instances=distance.if_far, drift=drift),
        replace(surface, shader="water/upsample", instances=distance.flag),
    ]
