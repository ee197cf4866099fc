"""Turns emitters into a pass."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parameters import linear_colors
from ...core.parts import Parts
from ...environment.wind import gustiness, wind_vectors
from ...geo.frames import mean_scale
from ...images import picture_texture, read_picture
from ...messages import tr
from ...physics.attitude import body_axes
from ...render import graph
from ...render.packing import FeatureTable, table_texture
from ...render.passes import Instances, Pass, Texture
from ...render.viewpoint import View
from ..shared.emitter_culling import Spheres, batch_vertices, particle_batches
from ..shared.firelight import firelight_pass
from ..shared.sprite_textures import flame_texture, puff_texture
from .births import emissions, spawn_points, with_rates_divided

_LEAST_PIXELS = 2.5  # A particle is never drawn smaller. Far away, fewer are drawn instead.
_MOST_DRAWN = (40_000, 120_000, 400_000)  # by quality
# A point sprite vanishes as its centre leaves the view, and drivers limit its size.
_LARGEST_POINT_PIXELS = 10
_LIGHT_SIZES = (4.0, 16.0)  # A flame has a near and a far light, which reach so many of its sizes.
_EMITTERS = ("cone", "sphere", "box")


@dataclass(frozen=True)
class _Emitters:
    """Chooses the instances that a view draws.

    An instance holds its emitter, its first particle, and the step between the particles drawn.
    """

    spheres: Spheres
    sizes: Array  # in scene units, or NaN
    sizes_px: Array
    slots: Array
    coarsest: Array

    def __call__(self, view: View) -> Instances:
        shown, distances, pixel_sizes = self.spheres.visible(view)
        slots, coarsest = self.slots[shown], self.coarsest[shown]
        # Enlarged particles must cover the same area as all of them would at their true size.
        # Particles whose size is in pixels need only fill their emitter's area on the screen.
        by_metres = (_LEAST_PIXELS * pixel_sizes / self.sizes[shown]) ** 2
        radii = self.spheres.radii[shown]
        by_pixels = slots / 16 * (self.sizes_px[shown] * pixel_sizes / radii) ** 2
        steps = np.fmax(np.where(np.isnan(by_pixels), by_metres, by_pixels), 1)
        drawn = (slots / np.minimum(steps, coarsest)).sum()
        steps *= max(drawn / _MOST_DRAWN[view.quality], 1) ** 1.2
        steps = np.minimum(2 ** np.floor(np.log2(steps)), coarsest)
        owners, firsts = particle_batches(slots / steps)
        rows = np.column_stack([shown[owners], firsts, steps[owners], np.zeros(len(firsts))])
        return Instances(rows, distances.min(initial=np.inf))


def particle_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the pass that draws all of a layer's particles, and the light of its flames."""
    parts, to_metres = context.placed(parts, parts.centres())
    parts = emissions(with_rates_divided(parts.with_values(to_metres=to_metres)), context)
    if not len(parts):
        return []
    points, point_columns = spawn_points(parts, context)
    low, high = point_columns.pop("low"), point_columns.pop("high")
    motion = _motion_columns(parts)
    table = FeatureTable(**point_columns, **motion, **_birth_columns(parts), **_look_columns(parts))

    sprite, picture, ramp = (str(parts[name][0]) for name in ("sprite", "picture", "ramp"))
    textures = {"featureTable": table.texture, "spots": table_texture(points)}
    defines = {
        **table.defines,
        "LEAST_PIXELS": _LEAST_PIXELS,
        "PICTURE" if picture else sprite.upper(): 1,
    }
    defines.update({name.upper(): float(number) for number, name in enumerate(_EMITTERS)})
    if picture:
        textures["spriteTexture"] = picture_texture(read_picture(tr("Picture"), picture))
    elif sprite == "flame":
        textures["flameTexture"] = flame_texture()
    elif sprite == "smoke":
        textures["puffTexture"] = puff_texture()
    if ramp:
        textures["rampTexture"] = Texture(linear_colors(ramp.split(";"))[None].astype(np.float16))
        defines["RAMP"] = 1
    in_pixels = bool(np.isfinite(parts["size_px"]).all())
    is_large = not picture and sprite != "spark" and not in_pixels
    quads = bool(picture) or is_large or sprite == "flame"
    scale = np.maximum(parts["start_scale"], parts["end_scale"]) + 1e-6
    is_small = in_pixels and (scale * parts["size_px"]).max() <= _LARGEST_POINT_PIXELS
    as_points = bool(is_small and sprite == "soft" and not picture)
    switches = {"QUADS": quads, "SOFT_PARTICLE_SIZE": is_large, "POINTS": as_points}
    defines.update({name: 1 for name, used in switches.items() if used})

    units_per_metre = 1 / mean_scale(parts["to_metres"])
    carried_m, spread_m = _reach_m(parts, motion)
    carried_m[:, :2] = np.linalg.solve(parts["to_metres"], carried_m[:, :2, None])[..., 0]
    spheres = Spheres(
        (low + high) / 2 + carried_m * (1, 1, 0),
        carried_m[:, 2],
        np.linalg.norm(high - low, axis=1) / 2
        + (spread_m + scale * parts["size_m"]) * units_per_metre,
        units_per_metre,
    )
    emitters = _Emitters(
        spheres,
        scale * parts["size_m"] * units_per_metre,
        scale * parts["size_px"],
        parts["slots"],
        parts["coarsest"],
    )
    stage = graph.SOFT_PARTICLES if is_large else graph.PARTICLES
    sprite_corners = 6 if quads else 3
    vertices = batch_vertices(1 if as_points else sprite_corners)
    burns = sprite == "flame" and is_large
    particles = Pass(
        "particles/particles",
        stage,
        vertices,
        textures,
        defines,
        two_sided=True,
        as_points=as_points,
        instances=emitters,
        blooms=burns,
    )
    if not burns:
        return [particles]
    return [*_lights(parts, low, high, scale * parts["size_m"] * units_per_metre), particles]


def _lights(parts: Parts, low: Array, high: Array, sizes: Array) -> list[Pass]:
    """Returns the light of the flames that are warm in colour, and burn steadily at one spot."""
    red, green, blue = parts["color"][:, :3].T
    lit = (red >= np.maximum(green, blue)) & (parts["glow_pct"] > 0)
    lit &= np.isnan(parts["duration_s"]) & (parts["together"] == 1) & np.isnan(parts["size_px"])
    lit &= np.linalg.norm(high - low, axis=1) < sizes * _LIGHT_SIZES[0]
    if not lit.any():
        return []
    places, sizes, strengths = (low + high)[lit] / 2, sizes[lit], parts["glow_pct"][lit] / 50
    each = len(_LIGHT_SIZES)
    reaches = np.outer(sizes, _LIGHT_SIZES).ravel()
    return [
        firelight_pass(places.repeat(each, 0), reaches, sizes.repeat(each), strengths.repeat(each))
    ]


def _ordered(parts: Parts, name: str) -> Array:
    """Returns rows of a parameter's minimum and maximum, whichever way round they were given."""
    return np.sort(np.stack([parts[f"min_{name}"], parts[f"max_{name}"]], axis=1), axis=1)


def _motion_columns(parts: Parts) -> dict[str, Array]:
    axes = body_axes(parts["heading_deg"], parts["pitch_deg"], parts["roll_deg"])
    width_m = parts["width_m"]
    box_m = np.stack([width_m, parts["length_m"], parts["depth_m"]], axis=1)
    return {
        "from_metres": np.linalg.inv(parts["to_metres"]).transpose(0, 2, 1),
        "emitter": np.array(
            [_EMITTERS.index(e) if e in _EMITTERS else 0 for e in parts["emitter"]]
        ),
        "axis": axes[:, 1],
        "right": axes[:, 0],
        "box_m": np.where(np.isnan(box_m), width_m[:, None], box_m),
        "cone_cosine": np.cos(np.radians(parts["cone_deg"])),
        "life_s": _ordered(parts, "life_s"),
        "speed_m_s": _ordered(parts, "speed_m_s"),
        "wind_m_s": wind_vectors(parts),
        "gustiness": gustiness(parts),
        **{name: parts[name] for name in ("gravity_m_s2", "drag_per_s", "turbulence_m_s")},
    }


def _birth_columns(parts: Parts) -> dict[str, Array]:
    return {
        **{name: parts[name] for name in ("together", "interval_s", "slots", "used", "loop_s")},
        "duration_s": np.nan_to_num(parts["duration_s"], nan=-1),
        "seed": parts.ids % 65_536 + 0.0,
    }


def _look_columns(parts: Parts) -> dict[str, Array]:
    return {
        # A negative size is in pixels.
        "size": np.where(np.isnan(parts["size_px"]), parts["size_m"], -parts["size_px"]),
        "scales": np.stack([parts["start_scale"], parts["end_scale"]], axis=1),
        "color": parts["color"],
        "end_color": parts["end_color"],
        "glow": parts["glow_pct"] / 100,
        "height_m": parts["height_m"],
    }


def _reach_m(parts: Parts, motion: dict[str, Array]) -> tuple[Array, Array]:
    """Returns the offset from its emitter, and the radius, of a sphere that holds all particles."""
    life_s, drag = motion["life_s"][:, 1], np.maximum(parts["drag_per_s"], 1e-4)
    coasted_s = -np.expm1(-drag * life_s) / drag
    fall_m = -parts["gravity_m_s2"] * (life_s - coasted_s) / drag
    gusts_m_s = motion["wind_m_s"] * (1 + motion["gustiness"])[:, None]
    carried_m = np.column_stack([gusts_m_s * (life_s - coasted_s)[:, None], fall_m]) / 2
    thrown_m = motion["speed_m_s"][:, 1] * coasted_s + 2 * parts["turbulence_m_s"] * life_s
    spread_m = np.linalg.norm(carried_m, axis=1) + thrown_m
    return carried_m, spread_m + np.linalg.norm(motion["box_m"], axis=1) / 2
