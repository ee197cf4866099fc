"""The uniforms that place metres and map coordinates in a scene (see shaders/lib/view.glsl)."""

from __future__ import annotations

import numpy as np

from .passes import Uniform, split_floats

DEFAULT_TO_SUN = (0.32, -0.27, 0.91)  # QGIS's default light


def scene_uniforms(
    origin: tuple[float, float],
    units_per_height_m: float = 1.0,
    height_of_zero: float = 0.0,
    to_sun: tuple[float, float, float] = DEFAULT_TO_SUN,
) -> dict[str, Uniform]:
    high, low = split_floats(np.array(origin))
    return {
        "sceneOrigin": (*high.tolist(), *low.tolist()),
        "heightToScene": (units_per_height_m, height_of_zero),
        "toSun": tuple((np.array(to_sun) / np.linalg.norm(to_sun)).tolist()),
    }
