"""Builds the passes of what is drawn as a coloured sheet: a sweep's cone, and a section."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from qgis.PyQt.QtGui import QColor

from ...arrays import Array, round_ticks
from ...physics.sweeps import BEARING_BINS, Sweep, Volume, beam_height_m
from ...render import graph
from ...render.packing import grid_triangles
from ...render.passes import Buffer, Pass, Texture
from .layout import Layout, Radar
from .looks import Look
from .sections import Section
from .stages import SHEETS

_NOTHING_FOUND = (32, 40, 48, 70)  # A dark veil shows where the radar looked and found nothing.
_BEARINGS, _MOST_RINGS = 1440, 2048  # of a cone's texture
_CONE_MESH = (240, 40)
_MESH_STRIDE = 4096  # sheet.vert takes a vertex's place in the mesh apart by this number.


def painted(values: Array, look: Look) -> Array:
    """Returns each value's colour as four bytes of sRGB. Air that was not measured is clear."""
    colors = [QColor(name).getRgb() for name in look.scale.colors]
    table = np.array([*colors, _NOTHING_FOUND, (0, 0, 0, 0)], np.uint8).view(np.uint32).ravel()
    indices = look.scale.indices(values)
    indices[(values < look.least) | np.isinf(values)] = len(colors)
    indices[np.isnan(values)] = len(colors) + 1
    return np.asarray(table.take(indices)[..., None].view(np.uint8))


def nearest_sweep(volume: Volume, tilt_deg: float) -> Sweep:
    return min(volume.sweeps, key=lambda sweep: abs(sweep.tilt_deg - tilt_deg))


def sweep_passes(layout: Layout, radars: Sequence[Radar], look: Look) -> list[Pass]:
    """Returns a cone for each radar. Where ranges overlap, the nearest radar is drawn."""
    return [_cone(layout, radar, [each.number for each in radars], look) for radar in radars]


def _cone(layout: Layout, radar: Radar, numbers: Sequence[int], look: Look) -> Pass:
    sweep = nearest_sweep(radar.volume, look.tilt_deg)
    gates = np.searchsorted(sweep.edges_m, layout.grid.ranges_m[radar.number], "right") - 1
    edges_m = sweep.edges_m[: max(int(gates), 1) + 1]
    shown = np.arange(len(edges_m) - 1)[:: len(edges_m) // _MOST_RINGS + 1]
    colors = np.pad(painted(sweep.values[:, shown], look), ((0, 1), (0, 0), (0, 0)))
    turns = (np.arange(_BEARINGS) + 0.5) / _BEARINGS
    texels = colors[sweep.ray_of_bearing[(turns * BEARING_BINS).astype(int)]]
    if len(numbers) > 1:
        metres = (_directions(turns)[:, None] * edges_m[shown]).astype(np.complex64)
        texels[~layout.is_nearest(radar.number, numbers, metres)] = 0
    around, outward = (np.linspace(0, 1, count + 1) for count in _CONE_MESH)
    ground_m = np.interp(outward, np.linspace(0, 1, len(edges_m)), edges_m)
    xy = layout.map_points(radar.number, _directions(around)[:, None] * ground_m)
    heights_m = beam_height_m(ground_m, sweep.tilt_deg, sweep.antenna_m)
    return _sheet(xy, heights_m, texels, (float(edges_m[0]), float(edges_m[-1])))


def _directions(turns: Array) -> Array:
    return np.asarray(1j * np.exp(-2j * np.pi * turns))


def section_passes(section: Section, look: Look) -> list[Pass]:
    """Returns a section's echoes, which are solid, and the veil and the lines around them."""
    span_m = (section.floor_m, section.top_m)
    xy = np.repeat(section.corners[:, None], 2, axis=1)
    veil = _sheet(xy, np.array(span_m), painted(section.values, look), span_m)
    solid = replace(veil, stage=graph.OPAQUE, defines={"IS_OPAQUE": 1}, on_map=False)
    return [solid, replace(veil, defines={"IS_VEIL": 1}, on_map=False)]


def _sheet(xy: Array, heights_m: Array, texels: Array, span_m: tuple[float, float]) -> Pass:
    """Returns a mesh whose two axes are the texture's rows and columns.

    The columns cover `span_m`, along which lines are ruled at round numbers.
    """
    anchor, counts = xy[0, 0].astype(np.float32), (len(xy) - 1, xy.shape[1] - 1)
    rows, columns = _mesh(*counts)
    places = rows * _MESH_STRIDE + columns
    vertices = np.column_stack([(xy - anchor)[rows, columns], heights_m[columns], places])
    rule_m = float(np.diff(round_ticks(*span_m, 8)[:2])[0])
    uniforms = {
        "sheetAnchor": tuple(anchor.tolist()),
        "sheetCells": tuple(map(float, counts)),
        "rules": (span_m[0] / rule_m, span_m[1] / rule_m),
    }
    textures = {"sheet": Texture(texels, smooth=False)}
    buffer = Buffer(vertices.astype(np.float32))
    return Pass("echoes/sheet", SHEETS, buffer, textures, uniforms=uniforms, two_sided=True)


@functools.lru_cache(maxsize=4)
def _mesh(rows: int, columns: int) -> tuple[Array, Array]:
    corners = np.rint(grid_triangles(rows, columns) * (rows, columns)).astype(int)
    return corners[:, 0], corners[:, 1]
