"""Turns lines, or pairs of places, into the passes of the flow effect."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np
from qgis.core import Qgis

from ...arrays import Array
from ...core.context import BuildContext
from ...core.parts import Parts
from ...core.pointer_lines import PointerLines
from ...geo.frames import mean_scale
from ...geo.polylines import Polylines
from ...messages import tr
from ...render import graph
from ...render.packing import FeatureTable
from ...render.passes import WHOLE_SCREEN, Pass
from ..shared.lines import crowding, draped, ground_slack_m, has_own_heights, measured_lines
from ..shared.magnitudes import number_text, ramp_colors
from ..shared.ribbons import RIBBON_VERTICES, Ribbons
from .arcs import arcs
from .places import DESTINATION, ORIGIN
from .stages import ANIMATE_SHADER, LINES

_WIDTH_PX = {"pulses": 4.0, "dashes": 4.0, "arrows": 9.0}  # These are the automatic widths.
_TWO_WAY_WIDENING = 1.4
_ONE_VOLUME_PX, _VOLUME_WIDTHS_PX = 26.0, (3.0, 14.0)  # These bound the largest volume's width.
_LEAST_WIDTH_PX = 0.8  # This is added to a width in metres, so that it shows from afar.
_ARC_CROSSING_S = 4.0  # At an automatic speed, a pulse takes so long over an arc.
_LONGEST_HEAD_START_M = 2.0**17  # Past this, float32 would make the marks' edges ragged.
_GOLDEN_RATIO = 0.618_033_988_75  # Its multiples spread evenly.
_UNLIMITED_ROOM, _TINY = 1e20, 1e-20
_FEW_LINES = 20  # So few never crowd a view.


def flow_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the pass that draws a layer's lines, and the one that paints them on the map."""
    parts = _with_shares(parts, context)
    if not len(parts):
        return []
    shape = parts["shape"][0]
    as_arcs = shape == "arc" or (shape == "auto" and ORIGIN.name in parts.values)
    as_arcs = as_arcs and parts.has_type(Qgis.GeometryType.Line).all()  # A ring has no ends.
    parts, lines = (_arcs if as_arcs else _lines)(parts, context)
    if not len(lines):
        return []
    lifts_m = np.outer(parts["height_m"][lines.owners], (0, 0, 1))
    lines = replace(lines, points=lines.points + lifts_m)
    has_volumes = not np.isnan(parts["volume"]).all()
    # Wide arcs go over thin ones. Other lines are grouped by place, for culling.
    is_ranked = as_arcs and has_volumes
    firsts = lines.owners[lines.is_first]
    lines = lines.ordered_by(parts["share"][firsts]) if is_ranked else lines.clustered()
    context.pointer_lines.append(PointerLines(lines, parts.ids, partial(_tip, parts)))

    widths = _width_columns(parts, lines, has_volumes)
    table = FeatureTable(**widths, color=_colors(parts), motion=_motion(parts))
    ribbons = Ribbons(
        replace(lines, along=lines.along + _head_starts_m(parts)[lines.owners]),
        np.zeros(len(lines)) if as_arcs else ground_slack_m(lines.points[:, :2], context),
        float(np.median(parts["metres_per_unit"])),
        float(np.nan_to_num(parts["width_m"]).max()),
    )
    if as_arcs:
        ribbons.uniforms["stretchedUpTo_m"] = float(parts["base_m"].max())
    draw_lines = Pass(
        "flow/lines",
        LINES,
        RIBBON_VERTICES,
        {"featureTable": table.texture, **ribbons.textures},
        {**table.defines, "FEATURES_UNSHARED": 1, "STYLE": parts["style"][0].upper()},
        {
            **ribbons.uniforms,
            "restOpacity": float(parts["line_pct"][0] / 100),
            "hiddenOpacity": float(parts["hidden_pct"][0] / 100),
        },
        two_sided=True,
        instances=ribbons,
    )
    # A 3D view animates all layers in one pass of its own.
    return [draw_lines, Pass(ANIMATE_SHADER, graph.ANIMATED_MARKS, WHOLE_SCREEN, {}, in_3d=False)]


def _with_shares(parts: Parts, context: BuildContext) -> Parts:
    """Adds each volume's share of the largest, and leaves out the parts with no volume."""
    volumes = parts["volume"]
    if np.isnan(volumes).all():
        return parts.with_values(share=np.ones(len(parts)))
    context.report(tr("Left out: it has no volume."), parts.ids[np.isnan(volumes)])
    largest = np.nan_to_num(parts["full_volume"], nan=np.nanmax(volumes) or 1)
    return parts.with_values(share=np.minimum(volumes / largest, 1)).where(volumes > 0)


def _lines(parts: Parts, context: BuildContext) -> tuple[Parts, Polylines]:
    lines, scales = measured_lines(parts, context)
    on_ground = (parts["altitude"] == "ground") | ~has_own_heights(lines, len(parts))
    parts = parts.with_values(metres_per_unit=scales, is_flat=on_ground, shift=np.zeros(len(parts)))
    return parts, draped(lines, on_ground, context) if len(lines) else lines


def _arcs(parts: Parts, context: BuildContext) -> tuple[Parts, Polylines]:
    """Returns an arc from each line's first vertex to its last."""
    problem = tr("Left out: the origin and the destination are the same place.")
    lines = Polylines.of(parts.geometries)
    ends = np.stack([lines.points[lines.is_first], lines.points[lines.is_last]], axis=1)
    parts, ends = context.keep((ends[:, 0, :2] != ends[:, 1, :2]).any(axis=1), problem, parts, ends)
    parts, to_metres = context.placed(parts.with_values(ends=ends), ends[:, 0, :2])
    if not len(parts):
        return parts, Polylines.of(parts.geometries)
    ends = parts["ends"].copy()
    ends[parts["altitude"] == "ground", :, 2] = np.nan
    ends[..., 2] = context.base_heights_m(ends)
    lines, lengths_m = arcs(ends, parts["arc_height_pct"] / 100, context)

    # Arcs that run both ways between two places lie side by side.
    pairs = [tuple(row) for row in ends[..., :2].reshape(-1, 4).tolist()]
    known = set(pairs)
    parts = parts.with_values(
        metres_per_unit=mean_scale(to_metres),
        base_m=ends[..., 2].max(axis=1),
        is_flat=np.zeros(len(parts), bool),
        shift=np.array([pair[2:] + pair[:2] in known for pair in pairs], float),
    )
    if parts["style"][0] == "pulses":  # One pulse at a time flies along each arc.
        is_automatic = np.isnan(parts["spacing_m"])
        parts = parts.with_values(
            spacing_m=np.where(is_automatic, lengths_m, parts["spacing_m"]),
            own_speed_m_s=np.where(is_automatic, lengths_m / _ARC_CROSSING_S, np.nan),
        )
    return parts, lines


def _is_two_way(parts: Parts) -> Array:
    is_unstated = (parts["direction"] == "auto") & parts.blanks("direction")
    return np.asarray(is_unstated | (parts["direction"] == "both"))


def _motion(parts: Parts) -> Array:
    """Returns the column `motion` of flow/lines.frag, in which -1 is automatic."""
    speeds = parts["speed_m_s"]
    senses = np.where((parts["direction"] == "backward") != (speeds < 0), -1, 1)
    lanes = np.where(parts["keep_to"] == "left", -2, 2)
    speeds = np.where(np.isnan(speeds), parts.values.get("own_speed_m_s", np.nan), np.abs(speeds))
    directions = np.where(_is_two_way(parts), lanes, senses)
    motion = np.column_stack([speeds, parts["spacing_m"], directions, parts["metres_per_unit"]])
    return np.asarray(np.nan_to_num(motion, nan=-1))


def _width_columns(parts: Parts, lines: Polylines, has_volumes: bool) -> dict[str, Array]:
    """Returns the columns that give a ribbon its width. A negative radius lies flat."""
    in_metres = np.isfinite(parts["width_m"])
    usual_px = _WIDTH_PX[parts["style"][0]]
    if has_volumes:  # The more there are, the thinner they must be.
        usual_px = np.clip(_ONE_VOLUME_PX / parts["share"].sum() ** 0.3, *_VOLUME_WIDTHS_PX)
    automatic_px = usual_px * np.where(_is_two_way(parts), _TWO_WAY_WIDENING, 1)
    widths_px = np.where(np.isnan(parts["width_px"]), automatic_px, parts["width_px"])
    radii = np.nan_to_num(parts["width_m"]) * parts["share"] / 2 / parts["metres_per_unit"]

    # An automatic width shrinks to the room between the lines.
    room = np.full(len(parts), _UNLIMITED_ROOM)
    if not has_volumes:
        steps = lines.steps()
        density = crowding(lines.points[:, :2], np.hypot(steps[:, 0], steps[:, 1]))
        totals, counts = (np.bincount(lines.owners, each, len(parts)) for each in (density, None))
        is_crowded = np.isnan(parts["width_px"]) & (totals > 0) & (len(parts) > _FEW_LINES)
        room[is_crowded] = counts[is_crowded] / totals[is_crowded]
    return {
        "width_px": np.where(in_metres, _LEAST_WIDTH_PX, widths_px * parts["share"]),
        "radius": np.where(parts["is_flat"], -radii - _TINY, radii),
        "room": room,
        "shift": parts["shift"],
    }


def _colors(parts: Parts) -> Array:
    """Returns each part's colour. A ramp runs from no volume, or else no speed, to the most."""
    if not parts["ramp"][0]:
        return parts["color"]
    shares, speeds = parts["share"], np.nan_to_num(np.abs(parts["speed_m_s"]))
    if np.isnan(parts["volume"]).all() and speeds.any():
        shares = speeds / speeds.max()
    return ramp_colors(parts["ramp"][0], shares)


def _head_starts_m(parts: Parts) -> Array:
    """Returns a distance for each part, so that the marks of all do not set out together."""
    longest_m = np.nan_to_num(parts["spacing_m"], nan=_LONGEST_HEAD_START_M)
    return np.asarray(parts.ids * _GOLDEN_RATIO % 1 * longest_m)


def _tip(parts: Parts, index: int) -> str:
    """Returns a map tip's text: the places, the volume and the speed, as far as they are known."""
    texts = []
    if ORIGIN.name in parts.values:
        texts.append(f"{parts[ORIGIN.name][index]} → {parts[DESTINATION.name][index]}")
    volume, speed_m_s = parts["volume"][index], abs(parts["speed_m_s"][index])
    if np.isfinite(volume):
        texts.append(number_text(volume))
    if np.isfinite(speed_m_s):
        texts.append(f"{number_text(speed_m_s, 3)} m/s")
    return "; ".join(texts)
