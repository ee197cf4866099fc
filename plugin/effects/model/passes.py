"""Turns placed meshes into passes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Callable

import numpy as np
from qgis.core import QgsGeometry, QgsLineString, QgsPolygon

from ...arrays import Array
from ...core.context import BuildContext
from ...core.footprints import Footprints
from ...core.parts import Parts
from ...environment.wind import wind_vectors
from ...render import graph
from ...render.noise import noise_textures
from ...render.packing import FeatureTable, anchored
from ...render.passes import Instances, Pass
from ...render.quality import Quality
from ...render.viewpoint import Boxes, View
from ...sources.gltf import Mesh
from ..water import WATER
from ..water.body import surface_mesh
from ..water.lakes import lake
from ..water.passes import water_passes
from .batches import Batch, batches
from .clips import clip_texture
from .faces import crease_edges
from .placing import Placements, placed_files, placed_polygons, solids_on_the_map
from .vertices import ModelVertices, back_to_front, bottom_to_top, rig_defines

_STAGES = {
    "textured": graph.OPAQUE,
    "wired": graph.OPAQUE,
    "wireframe": graph.STATIC_MARKS,
    "hologram": graph.PARTICLES,
    "textured_water": graph.ANIMATED_MARKS,
}
_EDGE_BITS = (1, 2, 4)
_ALL_EDGES = sum(_EDGE_BITS)
_FEATURES_IN_A_PASS = 2048
_MOST_DRAWN_TRIANGLES = 3_000_000


def model_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the passes that draw a layer's models and 3D polygons."""
    look, still_water = str(parts["look"][0]), []
    parts = parts.with_values(row=np.arange(len(parts)))
    files = list(placed_files(parts, context, with_clips=True))
    if look == "water":  # The water effect's waves would hide those of a clip.
        files = [each for each in files if any(mesh.clip for mesh in each[0])]
        moving = [row for _, placements in files for row in placements.parts["row"]]
        still_water = _water_look_passes(parts.where(~np.isin(parts["row"], moving)), context)
    drawn = [each for file in files for each in _file_passes(look, *file, context)]
    drawn += [] if look == "water" else _polygon_passes(parts, context)
    if not drawn:
        return still_water
    heights_m = (
        float(min(boxes.low[:, 2].min() for _, boxes in drawn)),
        float(max(boxes.high[:, 2].max() for _, boxes in drawn)),
    )
    return [replace(each, uniforms={"layerHeights": heights_m}) for each, _ in drawn] + still_water


def _file_passes(
    look: str, meshes: Sequence[Mesh], placements: Placements, context: BuildContext
) -> Iterator[tuple[Pass, Boxes]]:
    """Yields a pass and its bounds for each batch of a file's meshes, with a copy at each point."""
    with_materials = look not in ("wireframe", "hologram", "water")
    if look == "water":
        look, parts = "textured_water", placements.parts
        meshes = [mesh._replace(colors=np.ones_like(mesh.colors)) for mesh in meshes]
        placements = placements._replace(parts=parts.with_values(color=parts["water_color"]))
    half = np.max([np.abs(mesh.positions).max(axis=(0, 1)) for mesh in meshes], axis=0)
    origins, reach = placements.origins, np.abs(placements.frames) @ half
    features = _feature_table(placements, origins - reach, origins + reach)
    clip = next((mesh.clip for mesh in meshes if mesh.clip), None)
    if clip is not None:
        reach = np.abs(placements.frames) @ np.maximum(half, np.abs(clip.bounds).max(axis=0))
    most = max(_MOST_DRAWN_TRIANGLES // sum(len(mesh.positions) for mesh in meshes), 1)
    boxes = Boxes(origins - reach, origins + reach, None, 1.0, (most,) * len(Quality))
    poses = {} if clip is None else {"clipTable": clip_texture(clip)}
    # A CRS with mirrored axes turns every face's back to the front.
    is_mirrored = bool((np.linalg.det(placements.frames) < 0).any())
    for batch in batches(meshes, with_materials):
        context.check_canceled()
        # Waves that a clip moves must hide each other.
        is_solid = _STAGES[look] == graph.OPAQUE or (look == "textured_water" and bool(poses))
        two_sided = batch.double_sided or is_mirrored or _STAGES[look] != graph.OPAQUE
        made = []
        if not is_solid or batch.has_opaque_parts():
            geometry = bottom_to_top(batch, _ALL_EDGES, 0, placements.origins)
            made.append(_pass(look, batch, geometry, features, boxes, two_sided, is_solid))
        if is_solid and batch.has_transparent_parts():
            geometry, culler = back_to_front(batch, _ALL_EDGES, placements, boxes)
            transparent = _pass(look, batch, geometry, features, culler, two_sided, is_solid)
            made.append(replace(transparent, stage=graph.PARTICLES))
        for each in made:
            is_posed = batch.meshes[0].clip is not None
            moves = is_posed and bool(placements.parts["clip_speed"].any())
            moves |= look == "textured_water"
            stands = each.stage.target.redraw != graph.Redraw.EVERY_FRAME
            textures = {**each.textures, **(poses if is_posed else {})}
            yield replace(each, textures=textures, animates=moves and stands), boxes


def _polygon_passes(parts: Parts, context: BuildContext) -> Iterator[tuple[Pass, Boxes]]:
    """Yields a pass and its bounds for each few thousand polygons."""
    look = str(parts["look"][0])
    solids, placements = placed_polygons(parts, context)
    for start in range(0, len(solids), _FEATURES_IN_A_PASS):
        chunk = slice(start, start + _FEATURES_IN_A_PASS)
        group = Placements(
            placements.parts.where(np.arange(len(solids))[chunk]),
            placements.origins[chunk],
            placements.frames[chunk],
        )
        triangles = np.concatenate(solids[chunk])
        counts = np.array([len(each) for each in solids[chunk]])
        owners, firsts = np.repeat(np.arange(len(counts)), counts), np.cumsum(counts) - counts
        edges = crease_edges(triangles, owners, context.check_canceled)
        on_map = group.origins[owners, None] + triangles @ group.frames[owners].transpose(0, 2, 1)
        low = np.minimum.reduceat(on_map.min(axis=1), firsts)
        high = np.maximum.reduceat(on_map.max(axis=1), firsts)
        whole = Boxes(low.min(axis=0, keepdims=True), high.max(axis=0, keepdims=True))
        context.check_canceled()
        batch = Batch((Mesh.plain(triangles),))
        context.check_canceled()
        geometry = bottom_to_top(batch, edges @ _EDGE_BITS, owners, group.origins)
        features, is_solid = _feature_table(group, low, high), _STAGES[look] == graph.OPAQUE
        yield _pass(look, batch, geometry, features, whole, True, is_solid), whole


def _feature_table(placements: Placements, low: Array, high: Array) -> FeatureTable:
    parts = placements.parts
    return FeatureTable(
        **anchored(placements.origins),
        **{f"axis_{name}": placements.frames[..., i] for i, name in enumerate("xyz")},
        heights_m=np.stack([low[:, 2], high[:, 2]], axis=1),
        wind_m_s=wind_vectors(parts),
        **{name: parts[name] for name in ("color", "line_color", "line_px", "scan_s")},
        clip=np.column_stack([parts["clip_speed"], parts["clip_start_s"]]),
    )


def _pass(
    look: str,
    batch: Batch,
    geometry: ModelVertices,
    features: FeatureTable,
    instances: Callable[[View], Instances],
    two_sided: bool,
    is_solid: bool,
) -> Pass:
    textures, defines = batch.material_inputs()
    textures |= {"featureTable": features.texture, "details": geometry.attributes}
    defines |= {
        **features.defines,
        **geometry.defines,
        **rig_defines(batch),
        **({"SOLID": 1} if is_solid else {}),
        look.upper(): 1,
        "TWO_SIDED": int(two_sided),
    }
    if look == "textured_water":
        textures.update(noise_textures())
    return Pass(
        "model/model",
        graph.OPAQUE if is_solid else _STAGES[look],
        geometry.vertices,
        textures,
        defines,
        two_sided=two_sided,
        as_points=batch.corners == 1,
        instances=instances,
    )


def _water_look_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns passes that draw each feature's faces as water, except the vertical ones."""
    rows, outlines, surfaces = [], [], []
    parts = parts.with_values(row=np.arange(len(parts)), extrusion_m=np.zeros(len(parts)))
    for features, index, triangles in solids_on_the_map(parts, context):
        is_vertical = np.linalg.det(triangles[:, 1:, :2] - triangles[:, :1, :2]) == 0
        triangles = triangles[~is_vertical]
        if len(triangles):
            rings = (QgsLineString(*each[:, :2].T.tolist()) for each in triangles)
            rows.append(features["row"][index])
            outlines.append(QgsGeometry.unaryUnion([QgsGeometry(QgsPolygon(r)) for r in rings]))
            surfaces.append(triangles[np.argsort(triangles[..., 2].mean(axis=1))])
    if not rows:
        return []
    parts = parts.where(np.array(rows))
    defaults = {p.name: p.column([p.default]).repeat(len(parts), axis=0) for p in WATER.parameters}
    values = {
        **defaults,
        **parts.values,
        "color": parts["water_color"],
        "row": np.arange(len(parts)),
    }
    footprints = Footprints(
        parts.with_geometries(outlines).with_values(**values), context, texel_m=0.5, most=1024
    )
    bodies = []
    for footprint, row in zip(footprints.each, footprints.parts["row"]):
        level_m = float(surfaces[row][..., 2].max())
        rises_m = np.round(surfaces[row][..., 2] - level_m, 3)
        surface = surface_mesh(surfaces[row][..., :2], rises_m)
        bodies.append(
            lake(footprint, context, level_m, ())._replace(outline=surface, cover=surface)
        )
    return water_passes(footprints, bodies, context) if bodies else []
