"""Turns moving tracks into trails, curtains, markers, solids and labels."""

from __future__ import annotations

import zlib
from dataclasses import replace

import numpy as np
from qgis.PyQt.QtGui import QColor

from ...arrays import Array
from ...core.context import BuildContext
from ...core.motion import GLIDE_UNIFORM, NO_GLIDE, Motion
from ...core.parameters import linear_colors
from ...core.parts import Parts
from ...core.survey import rounded
from ...messages import tr
from ...render import graph
from ...render.graph import Uniform
from ...render.packing import FeatureTable, for_each_feature, grid_triangles
from ...render.passes import Pass, Texture
from ...render.viewpoint import Boxes
from ..shared.lines import crowding
from ..shared.magnitudes import ramp_colors
from .labels import MOST_LABELS, TEXELS_PER_PIXEL, label_atlas
from .measures import measures_of
from .packing import Packed, packed, stretch_columns
from .shapes import OUTLINE_REACH, SHAPES, automatic_marker, outline_texture
from .solids import SOLID_FROM_PX, Solid, solid_passes, solids_of
from .stages import LABEL_CLAIMS, LABELS
from .trails import TRAIL_VERTICES, Trails

_QUAD = np.insert(2 * grid_triangles(1, 1) - 1, 2, 0, axis=1)
_MODEL_PX = 44.0  # This is a model's automatic least size.
_WIDTH_PX = 3.5  # This is a trail's automatic width.
_LOOP_TRAIL_SHARE = 0.7  # In a loop, a trail covers at most this share of a lap.
_FEW_TRACKS = 20  # So few never crowd a view.
_UNLIMITED = 1e20
_RAMP_TEXELS = 64
_HUE_STEP = 0.381_966  # Its multiples spread evenly around the colour wheel.
_CURTAIN_FOLDS = 24  # A curtain has about this many lines down it.


def track_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the passes of a layer's tracks. There is a part for each track that has a fix."""
    motion = context.motion
    if motion is None:
        return []
    tracks, data = motion.tracks, packed(motion.tracks, context)
    numbers, owners = np.unique(tracks.tracks[tracks.stretches[:, 0]], return_inverse=True)
    parts = _with_looks(parts, numbers, motion)
    solids = list(solids_of(parts, context))
    stretches = data.order[_is_due(motion, parts["trail_s"][owners])[data.order]]
    if not len(stretches):
        return []
    rows = owners[stretches]
    sizes = _size_columns(parts, solids, rows, measures_of(tracks).most_at_once)
    labels = _label_places(parts, rows, context)
    table = FeatureTable(
        **stretch_columns(motion, stretches),
        **{name: column[rows] for name, column in sizes.items()},
        color=parts["color"][rows],
        trail_s=parts["trail_s"][rows],
        slack_m=data.slack_m[stretches],
        label=np.zeros((len(rows), 4)) if labels is None else labels[1],
    )
    textures, defines, uniforms = _coloring(parts, motion)
    markers = Pass(
        "track/marker",
        graph.ANIMATED_MARKS,
        for_each_feature(_QUAD, np.flatnonzero(sizes["outline"][rows] >= 0)),
        {"featureTable": table.texture, **data.textures, **textures},
        {**table.defines, **defines, "FEATURES_UNSHARED": 1},
        {
            **uniforms,
            GLIDE_UNIFORM: NO_GLIDE,
            "turnSeconds": float(min(tracks.turn_s, _UNLIMITED)),
            "hiddenOpacity": float(parts["hidden_pct"][0] / 100),
        },
        two_sided=True,
    )
    passes = _trail_passes(markers, parts, motion, data, stretches, owners)
    if len(markers.vertices.values):
        outlines = {"OUTLINE_REACH": OUTLINE_REACH, "OUTLINES": float(len(SHAPES))}
        passes.append(
            replace(
                markers,
                textures={**markers.textures, "outlineTexture": outline_texture()},
                defines={**markers.defines, **outlines},
            )
        )
    for solid, chosen in solids:
        own = np.flatnonzero(chosen[rows])
        reach = sizes["size_m"][rows[own]] * data.units_per_m[stretches[own]]
        low, high = data.low[stretches[own]], data.high[stretches[own]]
        boxes = Boxes(low - reach[:, None], high + reach[:, None], own)
        passes += solid_passes(solid, markers, boxes, reach) if len(own) else []
    return passes + ([] if labels is None else _label_passes(markers, *labels))


def _with_looks(parts: Parts, numbers: Array, motion: Motion) -> Parts:
    """Fills in the automatic markers, trails, colours and labels."""
    tracks, markers = motion.tracks, parts["marker"]
    trail_s = np.nan_to_num(parts["trail_s"], nan=measures_of(tracks).trail_s)
    if motion.loops is not None:
        trail_s = np.minimum(trail_s, _LOOP_TRAIL_SHARE * motion.loops[numbers, 1])
    colors = parts["color"]
    if parts["color_by"][0] == "track":
        colors = np.column_stack([_own_colors(tracks.names[numbers])[:, :3], colors[:, 3]])
    names = tracks.names[numbers] if tracks.is_named else ""
    return parts.with_values(
        marker=np.where(markers == "auto", automatic_marker(tracks), markers),
        trail_s=trail_s,
        color=colors,
        label=np.where(parts["label"] == "", names, parts["label"]),
    )


def _own_colors(names: Array) -> Array:
    """Returns a hue for each name. Among few, they are far apart. Among many, each is fixed."""
    steps = np.arange(_RAMP_TEXELS)
    hues = [QColor.fromHsvF((0.54 + step * _HUE_STEP) % 1, 0.85, 1).name() for step in steps]
    if len(names) <= _FEW_TRACKS:
        return np.asarray(linear_colors(hues)[np.argsort(np.argsort(names))])
    sums = [zlib.crc32(name.encode(errors="replace")) for name in names]
    return np.asarray(linear_colors(hues)[np.array(sums) % len(hues)])


def _is_due(motion: Motion, trail_s: Array) -> Array:
    """Returns whether each stretch may show while this drawing does."""
    first, last = motion.tracks.stretches.T
    if motion.loops is not None:
        return np.ones(len(first), bool)
    seconds, reach_s = motion.tracks.seconds, motion.longest_glide_s
    lingers_s = np.maximum(trail_s, motion.hold_s)
    has_begun = seconds[first] <= motion.time_s + reach_s
    return np.asarray(has_begun & (seconds[last] + lingers_s >= motion.time_s - reach_s))


def _size_columns(
    parts: Parts, solids: list[tuple[Solid, Array]], rows: Array, at_once: int
) -> dict[str, Array]:
    """Returns the columns from which markerSize() in track/tracks.glsl works, for each part."""
    outlines, usual = np.full(len(parts), -1), np.ones((len(parts), 2))
    for number, (name, shape) in enumerate(SHAPES.items()):
        chosen = parts["marker"] == name
        outlines[chosen], usual[chosen] = number, (shape.size_m, shape.size_px)
    solid_px = np.full(len(parts), _UNLIMITED)
    for solid, chosen in solids:
        # Where there are too many to draw them all, the outline stays under the solid.
        all_fit = np.count_nonzero(chosen[rows]) <= solid.most_copies
        if solid.is_file:
            usual[chosen] = solid.size_m, _MODEL_PX
            outlines[chosen] = -1 if all_fit else np.maximum(outlines[chosen], 0)
        elif all_fit:
            solid_px[chosen] = SOLID_FROM_PX
    room = np.full(len(parts), _UNLIMITED)
    if at_once > _FEW_TRACKS:
        density = crowding(parts.centres(), np.full(len(parts), at_once / len(parts)))
        room[density > 0] = density[density > 0] ** -0.5
    return {
        "outline": outlines,
        "size_m": np.where(np.isnan(parts["size_m"]), usual[:, 0], parts["size_m"]),
        # A negative size is automatic, and shrinks where there is little room.
        "size_px": np.where(np.isnan(parts["size_px"]), -usual[:, 1], parts["size_px"]),
        "width_px": np.nan_to_num(parts["width_px"], nan=-_WIDTH_PX),
        "room": room,
        "solid_px": solid_px,
        "turn": np.radians(parts["turn_deg"]),
    }


def _coloring(
    parts: Parts, motion: Motion
) -> tuple[dict[str, Texture], dict[str, object], dict[str, Uniform]]:
    """Returns the textures, defines and uniforms that colour by height or speed."""
    kind, measures = parts["color_by"][0], measures_of(motion.tracks)
    if kind not in ("height", "speed") or not parts["ramp"][0]:
        return {}, {}, {}
    top = np.nan_to_num(parts["ramp_height_m"][0], nan=measures.top_height_m)
    if kind == "speed":
        top = np.nan_to_num(parts["ramp_speed_m_s"][0], nan=measures.top_speed_m_s)
    colors = ramp_colors(parts["ramp"][0], np.linspace(0, 1, _RAMP_TEXELS))
    ramp = Texture(colors[None].astype(np.float16))
    return {"rampTexture": ramp}, {f"BY_{kind.upper()}": 1}, {"rampTop": float(top)}


def _trail_passes(
    like: Pass, parts: Parts, motion: Motion, data: Packed, stretches: Array, owners: Array
) -> list[Pass]:
    tracks, trail_s = motion.tracks, parts["trail_s"][owners]
    first, last = tracks.stretches[stretches].T
    if not (trail_s[stretches] > 0).any():
        return []
    legs = data.most_legs(tracks, trail_s)[stretches]
    if motion.loops is not None:  # A trail may reach back into the last lap.
        legs = np.minimum(2 * legs, last - first + 1) if tracks.is_logged else legs + 1
    legs = legs * ((trail_s[stretches] > 0) & (last > first))
    lengths = tracks.along_m[last] / np.maximum(last - first, 1) * data.units_per_m[stretches]
    instances = Trails.of(data.low[stretches], data.high[stretches], legs, lengths)
    groups = (float(instances.size), float(len(stretches)))
    trails = replace(
        like,
        shader="track/trail",
        vertices=TRAIL_VERTICES,
        uniforms={**like.uniforms, "groups": groups},
        instances=instances,
    )
    if not parts["curtain"][0] or tracks.on_ground.all():
        return [trails]
    curtains = replace(
        trails,
        defines={**trails.defines, "CURTAIN": 1},
        uniforms={**trails.uniforms, "foldSeconds": rounded(trail_s.max() / _CURTAIN_FOLDS)},
        on_map=False,
    )
    return [curtains, trails]


def _label_places(parts: Parts, rows: Array, context: BuildContext) -> tuple[Texture, Array] | None:
    """Returns the labels' texture, and the place in it for each row. It is empty for no label."""
    if not parts["labels"][0]:
        return None
    texts = parts["label"][rows]
    distinct = tuple(sorted(set(texts) - {""}))
    if len(distinct) > MOST_LABELS:
        text = tr("There are more than {limit} labels at once, so none is drawn.")
        context.problems.note(text.format(limit=f"{MOST_LABELS:,}"))
    if not 0 < len(distinct) <= MOST_LABELS:
        return None
    texture, places = label_atlas(distinct)
    found = dict(zip(distinct, places.tolist()))
    return texture, np.array([found.get(text, (0, 0, 0, 0)) for text in texts])


def _label_passes(like: Pass, texture: Texture, places: Array) -> list[Pass]:
    claims = replace(
        like,
        shader="track/label",
        stage=LABEL_CLAIMS,
        vertices=for_each_feature(_QUAD, np.flatnonzero(places[:, 2])),
        defines={**like.defines, "LABEL_TEXELS": float(TEXELS_PER_PIXEL), "CLAIMS": 1},
    )
    defines = {name: value for name, value in claims.defines.items() if name != "CLAIMS"}
    textures = {**like.textures, "labelTexture": texture}
    return [claims, replace(claims, stage=LABELS, defines=defines, textures=textures)]
