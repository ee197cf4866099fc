"""Builds the passes that march through the echoes, and that show them from above on the map."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...arrays import Array
from ...core.parameters import linear_colors
from ...geo.polygons import distance_to
from ...physics.voxels import Coding, Voxels, unwarped, voxels_of
from ...render.packing import anchored, box_vertices
from ...render.passes import Pass, Texture
from ...render.viewpoint import Boxes
from .layout import Layout, Radar
from .looks import Look
from .parameters import MOST_SURFACES
from .stages import MARCH, SHEETS

_BLOCKS = 128  # The map of empty space has this many along each side.
_FADE_DB = 12.0  # Where nothing was found counts as this much under the lowest value shown.
# These are shares of the colour scale, and the optical depth of 500 m of echo there.
_DEPTH_BY_STRENGTH = ((0.0, 0.2, 0.35, 0.5, 0.65, 0.8), (0.004, 0.012, 0.035, 0.16, 0.7, 2.0))
_DEPTH_OF_OTHERS = 0.12


def coding_of(look: Look) -> Coding:
    if look.is_power:
        return Coding(look.least - _FADE_DB, look.least - _FADE_DB + 127.5, look.least, True)
    margin = (look.scale.high - look.scale.low) / 2
    return Coding(look.scale.low - margin, look.scale.high + margin, look.least, False)


def volume_passes(layout: Layout, radars: Sequence[Radar], look: Look) -> list[Pass]:
    coding, side = coding_of(look), layout.side
    volumes = [(radar.volume, layout.columns[radar.number]) for radar in radars]
    voxels = voxels_of(volumes, side, layout.level_m, coding)
    if voxels is None:
        return []
    tiles, rows, columns, _ = voxels.codes.shape
    first = np.array(voxels.corner[::-1]) + 0.5
    low, high = (
        unwarped(at / side * 2 - 1, layout.warp)
        for at in (first, first + np.array([columns, rows]) - 1)
    )
    top_m = voxels.floor_m + 3 * tiles * layout.level_m
    place = anchored(np.array([[*layout.centre, 0]]))
    textures = {"voxels": _stacked(voxels.codes), "palette": _palette(look, coding)}
    if voxels.presence is not None:
        textures["presence"] = _stacked(voxels.presence)
    uniforms = {
        "blockAnchor": (*place["anchor"][0].tolist(), *place["start"][0, :2].tolist()),
        "blockSize": (*layout.half_size.tolist(), layout.half_m, layout.warp),
        "blockBounds": (*low.tolist(), *high.tolist()),
        "blockLevels": (float(voxels.floor_m), layout.level_m, float(tiles), float(side)),
        "blockCorner": (float(voxels.corner[1]), float(voxels.corner[0])),
    }
    defines: dict[str, object] = {} if voxels.presence is None else {"HAS_PRESENCE": 1}
    plan = Pass("echoes/plan", SHEETS, box_vertices(), textures, defines, uniforms, in_3d=False)
    if look.display == "surfaces":
        levels = np.full(MOST_SURFACES, 2.0)
        levels[: len(look.surfaces)] = coding.share(np.array(look.surfaces) - 1e-3)
        defines = {**defines, "SURFACES": 1}
        uniforms = {
            **uniforms,
            "lowerSurfaces": tuple(levels[:4].tolist()),
            "upperSurfaces": tuple(levels[4:].tolist()),
        }
    corners = layout.centre + layout.half_size * np.array([low, high])
    march = Pass(
        "echoes/march",
        MARCH,
        box_vertices(),
        {**textures, "emptySpace": _empty_space(voxels, layout)},
        defines,
        uniforms,
        on_map=False,
        instances=Boxes(
            np.array([[*corners[0], voxels.floor_m]]), np.array([[*corners[1], top_m]])
        ),
    )
    return [march, plan]


def _stacked(tiles: Array) -> Texture:
    return Texture(tiles.reshape(-1, *tiles.shape[2:]))


def _palette(look: Look, coding: Coding) -> Texture:
    """Returns each byte's linear colour, and the optical depth of one level of it."""
    values, scale = np.linspace(coding.low, coding.high, 256), look.scale
    texels = linear_colors(scale.colors)[scale.indices(values)]
    texels[:, 3] = _DEPTH_OF_OTHERS
    if look.is_power:
        shares, depths = _DEPTH_BY_STRENGTH
        strength = (values - scale.low) / (scale.high - scale.low)
        texels[:, 3] = np.exp(np.interp(strength, shares, np.log(depths))) * (values >= look.least)
    return Texture(texels[None].astype(np.float16), smooth=False)


def _empty_space(voxels: Voxels, layout: Layout) -> Texture:
    """Returns, for even blocks, how many blocks a ray may skip, and the highest level nearby."""
    tops = voxels.tops
    for axis, first in enumerate(voxels.corner):
        # A column's value reaches to the middles of its neighbours.
        reach = (first + np.arange(tops.shape[axis]) + 0.5 + np.array([[-1], [1]])) / layout.side
        blocks = (unwarped(2 * reach - 1, layout.warp) + 1) / 2 * _BLOCKS
        starts, ends = np.clip(blocks, 0, _BLOCKS - 1).astype(int)
        lines = tops.swapaxes(0, axis)
        spans = zip(
            np.searchsorted(ends, np.arange(_BLOCKS)),
            np.searchsorted(starts, np.arange(_BLOCKS), "right"),
        )
        tops = np.stack([lines[a:b].max(axis=0, initial=0) for a, b in spans], axis)
    padded = np.pad(tops, 1)
    around = np.max([padded[i : i + _BLOCKS, j : j + _BLOCKS] for i, j in np.ndindex(3, 3)], axis=0)
    texels = np.zeros((_BLOCKS, _BLOCKS, 4), np.uint8)
    texels[..., 0] = np.clip(distance_to(tops > 0) - 1.5, 0, 255)
    texels[..., 1] = 3 * around
    return Texture(texels, smooth=False)
