"""Packs a layer's features into the few arrays that one draw call reads."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from .graph import Uniform
from .passes import Buffer, Texture

_TABLE_WIDTH = 2048  # lib/table.glsl assumes this.
_ATLAS_WIDTH = 8192


def table_texture(texels: Array) -> Texture:
    """Returns a texture of rows of four floats, for tableTexel() in lib/table.glsl."""
    width = min(len(texels), _TABLE_WIDTH)
    padded = np.zeros((math.ceil(len(texels) / width) * width, 4), np.float32)
    padded[: len(texels)] = texels
    return Texture(padded.reshape(-1, width, 4), smooth=False)


class FeatureTable:
    """A texture with a row for each feature, and columns of one to four floats.

    With its `defines`, a shader reads the column x of the loaded feature as feature_x, and that of
    any other as peek_x(index). A second table in one shader needs another prefix.
    """

    def __init__(self, prefix: str = "feature", /, **columns: Array) -> None:
        self.defines: dict[str, str] = {}
        count = len(next(iter(columns.values())))
        shaped = {name: np.reshape(values, (count, -1)) for name, values in columns.items()}
        texels: list[Array] = []
        used: list[int] = []
        for name, values in sorted(shaped.items(), key=lambda column: -column[1].shape[1]):
            width = values.shape[1]
            texel = next((i for i, taken in enumerate(used) if taken + width <= 4), len(used))
            if texel == len(used):
                texels.append(np.zeros((count, 4), np.float32))
                used.append(0)
            channels = slice(used[texel], used[texel] + width)
            texels[texel][:, channels] = values
            used[texel] += width
            self.defines[f"{prefix}_{name}"] = f"{prefix}Texels[{texel}].{'xyzw'[channels]}"
            if prefix == "feature":
                self.defines[f"peek_{name}(i)"] = f"featureTexel(i, {texel}).{'xyzw'[channels]}"
        self.defines[f"{prefix.upper()}_TEXELS"] = str(len(texels))
        self.texture = table_texture(np.stack(texels, axis=1).reshape(-1, 4))


def fit_tiles(wanted: Array, budget: int, smallest: int) -> Array:
    """Shrinks tile shapes (n, 2) until their texels fit the budget, the largest first.

    It works in coarse steps, so that adding one feature rarely changes the others' tiles.
    """
    shapes = np.maximum(np.ceil(wanted), smallest)
    longest = 2.0 ** math.ceil(math.log2(shapes.max()))
    while shapes.prod(axis=1).sum() > budget and longest > smallest:
        longest /= math.sqrt(2)
        shrink = np.minimum(longest / wanted.max(axis=1, keepdims=True), 1)
        shapes = np.maximum(np.ceil(wanted * shrink), smallest)
    return shapes.astype(int)


def atlas(tiles: Sequence[Array]) -> tuple[Texture, Array]:
    """Packs half-float tiles into a texture. Returns it, and the result of atlas_places()."""
    places = atlas_places(tiles)
    return atlas_texture(tiles, places), places


def atlas_places(tiles: Sequence[Array]) -> Array:
    """Returns each tile's (x, y, width, height), by shelf packing. Repeats share a place."""
    distinct = sorted({id(tile): tile for tile in tiles}.values(), key=len, reverse=True)
    area = sum(tile.shape[0] * tile.shape[1] for tile in distinct)
    width = max(min(int(1.5 * math.sqrt(area)), _ATLAS_WIDTH), *(t.shape[1] for t in distinct))
    places = {}
    x = y = top = 0
    for tile in distinct:
        rows, columns = tile.shape[:2]
        if x + columns > width:
            x, y = 0, top
        places[id(tile)] = (x, y, columns, rows)
        x += columns
        top = max(top, y + rows)
    return np.array([places[id(tile)] for tile in tiles])


def atlas_texture(tiles: Sequence[Array], places: Array) -> Texture:
    """Returns a half-float texture with each tile at its place."""
    right, top = (places[:, :2] + places[:, 2:]).max(axis=0)
    texels = np.zeros((top, right, tiles[0].shape[2]), np.float16)
    for (x, y, columns, rows), tile in dict(zip(map(tuple, places.tolist()), tiles)).items():
        texels[y : y + rows, x : x + columns] = tile
    return Texture(texels)


def half_floats(*channels: Array) -> Array:
    """Stacks channels into an atlas tile, and clips them to a half float's range."""
    return np.clip(np.stack(channels, axis=-1), -60_000, 60_000).astype(np.float16)


def box_vertices() -> Buffer:
    """Returns a unit cube that faces inward, so it covers a pixel once from inside or outside."""
    quads = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    corners = np.array(quads)[:, [0, 1, 2, 0, 2, 3]].ravel()
    return for_each_feature((corners[:, None] >> np.arange(3)) & 1, np.zeros(1))


def for_each_feature(mesh: Array, indices: Array) -> Buffer:
    """Repeats a mesh (n, 3) for each feature, with the feature's index as the fourth number."""
    vertices = np.empty((len(indices), len(mesh), 4), np.float32)
    vertices[..., :3] = mesh
    vertices[..., 3] = indices[:, None]
    return Buffer(vertices.reshape(-1, 4))


def grid_triangles(across: int, along: int) -> Array:
    """Returns the corners of anticlockwise triangles that fill the unit square."""
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])
    cells = np.indices((across, along)).reshape(2, -1).T
    return np.asarray(((cells[:, None] + corners) / (across, along)).reshape(-1, 2))


def bounds_tree(bounds: Array) -> tuple[Texture, int]:
    """Returns a binary tree over rectangles (n, 4), for lib/tree.glsl, and its number of leaves.

    Node i has the children 2i and 2i + 1. Each leaf's feature index follows the nodes.
    """
    leaves = 2 ** math.ceil(math.log2(len(bounds)))
    nothing = np.array([1e30, 1e30, -1e30, -1e30])
    boxes = np.concatenate([bounds, np.tile(nothing, (leaves - len(bounds), 1))])
    order = np.arange(leaves)
    for level in range(int(math.log2(leaves))):
        groups = order.reshape(2**level, -1)
        ranks = np.argsort(boxes[groups, level % 2], axis=1, kind="stable")
        order = np.take_along_axis(groups, ranks, axis=1).ravel()
    levels = [boxes[order]]
    while len(levels[0]) > 1:
        pairs = levels[0].reshape(-1, 2, 4)
        levels.insert(0, np.hstack([pairs[..., :2].min(axis=1), pairs[..., 2:].max(axis=1)]))
    indices = np.repeat(order[:, None], 4, axis=1)
    return table_texture(np.concatenate([nothing[None], *levels, indices])), leaves


def tree_inputs(bounds: Array) -> tuple[dict[str, Texture], dict[str, Uniform]]:
    """Returns the texture and the uniforms that lib/tree.glsl reads."""
    anchor = bounds[0, :2].astype(np.float32)
    tree, leaves = bounds_tree(bounds - np.tile(anchor, 2))
    return {"boundsTree": tree}, {
        "treeLeaves": float(leaves),
        "layerAnchor": tuple(anchor.tolist()),
    }


def anchored(points: Array) -> dict[str, Array]:
    """Splits rows of x, y and a height into the columns that positionFromEye() takes in GLSL."""
    anchors = points[:, :2].astype(np.float32)
    return {"anchor": anchors, "start": np.column_stack([points[:, :2] - anchors, points[:, 2]])}
