"""A thinned tile covers what QGIS's does, once, and within the allowed error."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from effects3d.plugin.render.tile_mesh import TileMesh, Tolerance
from support import hills

CELL, SKIRT = 30.0, 10.0
FAR_AND_WIDE = np.array([(-1e6, -1e6, 0), (1e6, 1e6, 0)])


def tile(heights):
    """A tile as QGIS lays it out, with z up and rows that run south. NaN is a void."""
    side = len(heights)
    lines = np.clip(np.arange(-1, side + 1), 0, side - 1)
    padded = np.pad(heights, 1, "edge")
    vertices = np.zeros((side + 2, side + 2, 8), np.float32)
    vertices[..., 0], vertices[..., 1] = np.meshgrid(CELL * lines, -CELL * lines)
    vertices[..., 2] = np.nan_to_num(padded - SKIRT)
    vertices[1:-1, 1:-1, 2] = np.nan_to_num(heights)
    firsts = np.arange((side + 2) ** 2).reshape(side + 2, -1)[:-1, :-1, None]
    indices = firsts + np.array([0, side + 2, 1, side + 2, side + 3, 1])
    indices = np.where(np.isnan(padded.ravel()[indices]).any(2, keepdims=True), firsts, indices)
    return TileMesh(vertices, indices.astype(np.uint32).ravel(), 2)


def faces(mesh):
    """Returns the corners of the triangles on top, and of the upright ones, as in the skirts."""
    corners = mesh.vertices[mesh.triangles, :3].astype(float)
    ups = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 2]
    assert (ups >= 0).all()
    return corners[ups > 0], corners[ups == 0]


def drawn_heights(mesh, spots):
    """Returns the mesh's height at each spot, and how many triangles cover it."""
    top, _ = faces(mesh)
    frames = np.linalg.inv((top[:, 1:, :2] - top[:, :1, :2]).transpose(0, 2, 1))
    weights = np.einsum("tij,stj->sti", frames, spots[:, None] - top[:, 0, :2])
    inside = (weights > 0).all(axis=2) & (weights.sum(axis=2) < 1)
    heights = top[:, 0, 2] + (weights * (top[:, 1:, 2] - top[:, :1, 2])).sum(axis=2)
    return (heights * inside).sum(axis=1), inside.sum(axis=1)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.sampled_from([2, 3, 16, 17, 23, 32]), st.integers(0, 999), st.booleans())
def test_a_thinned_tile_has_the_same_ground_and_voids(side, seed, has_voids):
    random = np.random.default_rng(seed)
    heights = hills(128)[seed % 90 :, seed // 11 :][:side, :side].copy()
    if has_voids and side > 3:
        heights[random.integers(side, size=2), random.integers(side, size=2)] = np.nan
        heights[: random.integers(side // 2), : random.integers(side)] = np.nan
    eye = random.uniform((-2000, -2000, 600), (2000, 2000, 3000))
    spots = random.uniform(0, CELL * (side - 1), (150, 2)) * (1, -1)
    whole, covered = drawn_heights(tile(heights).rebuilt(Tolerance(eye), FAR_AND_WIDE), spots)
    thin, count = drawn_heights(tile(heights).rebuilt(Tolerance(eye, 0.004), FAR_AND_WIDE), spots)
    assert (count == covered).all()
    assert covered.max() == 1
    assert has_voids or covered.all()
    distances = np.linalg.norm(np.column_stack([spots, whole]) - eye, axis=1)
    assert (np.abs(thin - whole) <= 1.2 * 0.004 * distances).all()


@pytest.mark.parametrize("side", [16, 64, 100])
def test_a_slope_needs_two_triangles(side):
    slope = 7.0 * np.add.outer(np.arange(side), 2 * np.arange(side))
    top, skirts = faces(tile(slope).rebuilt(Tolerance(np.zeros(3), fixed=0.01), FAR_AND_WIDE))
    assert (len(top), len(skirts)) == (2, 8)


@pytest.mark.parametrize("side", [16, 40, 64])
@pytest.mark.parametrize("error", [0.002, 0.005, 0.01])
def test_the_ground_has_no_open_edge(side, error):
    mesh = tile(hills(side)).rebuilt(Tolerance(np.array([0, 0, 900]), error), FAR_AND_WIDE)
    top, skirts = faces(mesh)

    def edges(triangles):
        return {(*each[i], *each[i - 2]) for each in triangles.tolist() for i in range(3)}

    every = edges(top) | edges(skirts)
    assert all((*edge[3:], *edge[:3]) in every for edge in edges(top))


def test_skirts_reach_below_a_coarser_neighbour_but_not_along_the_terrains_edge():
    heights = 4 * hills(65)
    extent = np.array([(0, 1e6, 0), (1e6, -1e6, 0)])  # The west side is the terrain's edge.
    _, skirts = faces(tile(heights).rebuilt(Tolerance(np.zeros(3)), extent))
    points = skirts.reshape(-1, 3)

    def hem(column):
        side = skirts[(skirts[..., 0] == CELL * column).all(axis=1)].reshape(-1, 3)
        return np.array([side[side[:, 1] == -CELL * row, 2].min() for row in range(65)])

    assert len(points) == 4 * 64 * 6
    neighbour = np.interp(np.arange(65), np.arange(0, 65, 4), heights[::4, -1])
    assert (heights[:, -1] - SKIRT > neighbour).any()
    assert (hem(64) < neighbour).all()
    assert hem(0) == pytest.approx(heights[:, 0] - SKIRT, abs=0.01)
