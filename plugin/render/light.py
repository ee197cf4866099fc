"""Describes a scene's light as plain data, for lib/light.glsl and the composite."""

from __future__ import annotations

import functools
import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Array
from ..physics.ephemeris import Heavens
from ..physics.sky import Daylight, daylight, sky_axes
from .graph import LIGHT_TEXTURES, Uniform
from .passes import ZERO_TEXEL, Texture

QGIS_TO_SUN = (0.32, -0.27, 0.91)  # This is QGIS's default light.
_HAZE_ROW = 5  # Haze has the colour of this row of the sky, which is just above the horizon.
_DARK = 0.5  # From this darkness, all that glows has a halo.
# Without light maps, all ground is level and open.
NO_LIGHT_MAPS: dict[str, Uniform] = {
    "lightMapAnchor": (0.0, 0.0),
    "lightMapBase_m": 0.0,
    "lightMapTexels_m": (0.0, 0.0, 0.0),
    **{f"lightMapPlace{level}": (-1.0, -1.0, 0.0, 0.0) for level in range(3)},
    **{f"lightMapTile{level}": (0.0, 0.0, 0.0, 0.0) for level in range(3)},
}


def daylight_under(sky: Heavens) -> Daylight:
    """Returns the light under a sun and a moon."""
    sun_deg, moon_deg = (math.degrees(math.asin(np.clip(each[2], -1, 1))) for each in sky[:2])
    return daylight(sun_deg, moon_deg, sky.moon_lit_share())


def daylight_uniforms(sky: Heavens) -> dict[str, Uniform]:
    """Returns the uniforms of the light and the sky. The directions are along the map's axes."""
    light = daylight_under(sky)
    toward = (1 + sky_axes()[1]) / 2
    # hazeColor() in lib/sky.glsl adds up these three terms.
    terms = np.column_stack([np.ones_like(toward), toward**2, toward**16])
    base, glow, core = np.linalg.lstsq(terms, light.sky[_HAZE_ROW], rcond=None)[0]
    vectors: dict[str, Array] = {
        "toSun": sky.to_moon if light.is_moonlit else sky.to_sun,
        "sunlight": light.color,
        "directLight": light.direct,
        "ambientLight": light.ambient,
        "zenith": light.sky[-1, 0],
        "horizon": base + glow / 4,
        "hazeAway": base,
        "hazeGlow": glow,
        "hazeCore": core,
        "hazeNearby": light.nearby_haze,
        "sunBearing": sky.to_sun[:2] / max(np.linalg.norm(sky.to_sun[:2]), 1e-9),
        "sunInSky": sky.to_sun,
        "moonInSky": sky.to_moon,
        "starOrigin": sky.star_axes[0],
        "starPole": sky.star_axes[2],
    }
    uniforms: dict[str, Uniform] = {name: tuple(each.tolist()) for name, each in vectors.items()}
    return {**uniforms, "darkness": light.darkness, "brightestSky": float(light.sky.max())}


def sky_texture(sky: Heavens) -> Texture:
    """Returns the sky's table, as the roots of shares of its brightest value."""
    table = daylight_under(sky).sky
    roots = np.rint(255 * np.sqrt(table / table.max())).astype(np.uint8)
    return Texture(np.pad(roots, ((0, 0), (0, 0), (0, 1)), constant_values=255))


def sun_alone(to_sun: tuple[float, float, float]) -> Heavens:
    """Returns a sky with a sun in this direction, and the moon opposite."""
    sun = np.array(to_sun) / np.linalg.norm(to_sun)
    return Heavens(sun, -sun, np.eye(3))


@functools.lru_cache(maxsize=4)
def plain_light(to_sun: tuple[float, float, float] = QGIS_TO_SUN) -> Mapping[str, Uniform]:
    """Returns the uniforms of a light that casts no shadows and has no haze, as on the 2D map."""
    return {
        **daylight_uniforms(sun_alone(to_sun)),
        **NO_LIGHT_MAPS,
        "lightsGround": 0.0,
        "hazePerUnit": 0.0,
        "background": (0.0, 0.0, 0.0),
        "skyShare": 0.0,
        "groundAnchor": (0.0, 0.0),
        "groundBounds": (0.0, 0.0, 1.0, 1.0),
        "plainHeight_m": 0.0,
        "metresPerMapUnit": 1.0,
    }


@dataclass(frozen=True)
class Light:
    """The inputs that all of a scene's passes share, and what the composite does with them."""

    uniforms: Mapping[str, Uniform] = field(default_factory=plain_light)
    textures: Mapping[str, Texture] = field(
        default_factory=lambda: dict.fromkeys(LIGHT_TEXTURES, ZERO_TEXEL)
    )
    lights_ground: bool = False
    shows_sky: bool = False
    has_objects: bool = False  # whether more than terrain may stand in QGIS's picture

    @property
    def key(self) -> Hashable:
        """A value that is equal for lights that draw the same."""
        digests = tuple(each.digest for each in self.textures.values())
        return tuple(self.uniforms.items()), digests, self.has_objects

    @property
    def is_dark(self) -> bool:
        darkness = self.uniforms.get("darkness", 0.0)
        return self.lights_ground and isinstance(darkness, float) and darkness >= _DARK
