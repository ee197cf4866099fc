"""Turns placed meshes into passes."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from qgis.core import QgsGeometry, QgsLineString, QgsPolygon

from ...arrays import Array
from ...render.noise import noise_textures
from ...render.packing import FeatureTable, anchored, table_texture
from ...render.passes import Block, Pass, Stage
from ...render.quality import Quality
from ...render.viewpoint import Boxes
from ..effect import Parts, Surroundings
from ..footprints import Footprints
from ..water import WATER
from ..water.body import mesh as water_mesh
from ..water.lakes import lake
from ..water.passes import water_passes
from ..wind import wind_vectors
from .gltf import Mesh
from .placing import Placed, flat_mesh, own_edges, placed_files, placed_polygons, solids_on_the_map

_STAGES = {
    "textured": Stage.SOLID,
    "wired": Stage.SOLID,
    "wireframe": Stage.MARKS,
    "hologram": Stage.PARTICLES,
    "textured_water": Stage.DRAPE,
}
_FEATURES_IN_A_PASS = 2048
_MOST_DRAWN_TRIANGLES = 3_000_000


def model_passes(parts: Parts, around: Surroundings) -> list[Pass]:
    if parts["look"][0] == "water":
        return _as_water(parts, around)
    passes = []
    for meshes, placed in placed_files(parts, around):
        half = np.max([np.abs(mesh.positions).max(axis=(0, 1)) for mesh in meshes], axis=0)
        reach = np.abs(placed.frames) @ half
        low, high = placed.origins - reach, placed.origins + reach
        most = max(_MOST_DRAWN_TRIANGLES // sum(len(mesh.positions) for mesh in meshes), 1)
        instances = Boxes(low, high, None, 1.0, (most,) * len(Quality))
        for mesh in meshes:
            every_edge = np.ones(mesh.positions.shape[:2], bool)
            passes.append(
                replace(_pass(mesh, every_edge, 0, placed, low, high), instances=instances)
            )

    solids, placed = placed_polygons(parts, around)
    for start in range(0, len(solids), _FEATURES_IN_A_PASS):
        chunk = slice(start, start + _FEATURES_IN_A_PASS)
        own = Placed(
            placed.parts.where(np.arange(len(solids))[chunk]),
            placed.origins[chunk],
            placed.frames[chunk],
        )
        triangles = np.concatenate(solids[chunk])
        counts = np.array([len(each) for each in solids[chunk]])
        owners, firsts = np.repeat(np.arange(len(counts)), counts), np.cumsum(counts) - counts
        edges = own_edges(triangles, owners)
        on_map = own.origins[owners, None] + triangles @ own.frames[owners].transpose(0, 2, 1)
        low, high = (
            np.minimum.reduceat(on_map.min(axis=1), firsts),
            np.maximum.reduceat(on_map.max(axis=1), firsts),
        )
        whole = Boxes(low.min(axis=0, keepdims=True), high.max(axis=0, keepdims=True))
        passes.append(
            replace(_pass(flat_mesh(triangles), edges, owners, own, low, high), instances=whole)
        )
    return passes


def _pass(
    mesh: Mesh, edges: Array, owners: Array | int, placed: Placed, low: Array, high: Array
) -> Pass:
    """A vertex's feature is its owner plus its instance."""
    parts, look = placed.parts, str(placed.parts["look"][0])
    shape = mesh.positions.shape[:2]
    owners = np.broadcast_to(owners, shape[:1])
    # The 2D map has no depth test, so the highest are drawn last.
    order = np.argsort(
        mesh.positions[..., 2].mean(axis=1) + placed.origins[owners, 2], kind="stable"
    )
    vertices = np.concatenate([mesh.positions, owners[:, None, None].repeat(3, axis=1)], axis=-1)
    details = np.zeros((*shape, 3, 4), np.float32)
    details[..., 0, :3], details[..., 1, :2], details[..., 2, :] = (
        mesh.normals,
        mesh.uvs,
        mesh.colors,
    )
    details[..., 0, 3] = (edges @ (1, 2, 4))[:, None]
    table = FeatureTable(
        **anchored(placed.origins),
        **{f"axis_{name}": placed.frames[..., i] for i, name in enumerate("xyz")},
        heights_m=np.stack([low[:, 2], high[:, 2]], axis=1),
        wind_m_s=wind_vectors(parts),
        **{name: parts[name] for name in ("color", "line_color", "line_px", "scan_s")},
    )
    textures = {
        "featureTable": table.texture,
        "details": table_texture(details[order].reshape(-1, 4)),
    }
    defines = {**table.defines, look.upper(): 1}
    if mesh.texture is not None:
        textures["baseTexture"], defines["HAS_TEXTURE"] = mesh.texture, 1
    if look == "textured_water":
        textures.update(noise_textures())
    block = Block(vertices[order].reshape(-1, 4).astype(np.float32))
    return Pass("model/model", _STAGES[look], block, textures, defines, two_sided=True)


def _as_water(parts: Parts, around: Surroundings) -> list[Pass]:
    """Each feature's faces that look up or down, in the water effect's material."""
    rows, outlines, surfaces = [], [], []
    parts = parts.with_values(row=np.arange(len(parts)), extrusion_m=np.zeros(len(parts)))
    for own, index, triangles in solids_on_the_map(parts, around):
        triangles = triangles[
            np.abs(np.linalg.det(triangles[:, 1:, :2] - triangles[:, :1, :2])) > 0
        ]
        if len(triangles):
            shapes = [
                QgsGeometry(QgsPolygon(QgsLineString(*each[:, :2].T.tolist())))
                for each in triangles
            ]
            rows.append(own["row"][index])
            outlines.append(QgsGeometry.unaryUnion(shapes))
            surfaces.append(triangles[np.argsort(triangles[..., 2].mean(axis=1))])
    if not rows:
        return []
    parts = parts.where(np.array(rows))
    usual = {p.name: p.column([p.default]).repeat(len(parts), axis=0) for p in WATER.parameters}
    values = {**usual, **parts.values, "color": parts["water_color"], "row": np.arange(len(parts))}
    footprints = Footprints(
        parts.with_geometries(outlines).with_values(**values), around, 0.5, 1024
    )
    bodies = []
    for footprint, row in zip(footprints.each, footprints.parts["row"]):
        level_m = float(surfaces[row][..., 2].max())
        rises_m = np.round(surfaces[row][..., 2] - level_m, 3)
        surface = water_mesh(surfaces[row][..., :2], rises_m)
        bodies.append(lake(footprint, around, level_m, ())._replace(outline=surface, cover=surface))
    return water_passes(footprints, bodies, around) if bodies else []
