from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from qgis.core import QgsGeometry, QgsPointXY, QgsRectangle

from effects3d.plugin.geo.polygons import distance_to, inside_distance, triangles
from effects3d.plugin.render.packing import atlas, fit_tiles
from effects3d.plugin.render.passes import Texture

shapes = st.lists(st.tuples(st.integers(1, 90), st.integers(1, 90)), min_size=1, max_size=30)


@given(shapes)
def test_an_atlas_holds_every_tile_whole(sizes):
    tiles = [np.full((*size, 2), number, np.float16) for number, size in enumerate(sizes, 1)]
    texture, places = atlas(tiles)
    for tile, (x, y, width, height) in zip(tiles, places):
        assert np.array_equal(texture.values[y : y + height, x : x + width], tile)


@given(shapes, st.integers(500, 50_000))
def test_tiles_shrink_to_the_budget_and_no_sooner(sizes, budget):
    wanted = np.maximum(sizes, 4).astype(float)
    fitted = fit_tiles(wanted, budget, smallest=4)
    assert fitted.prod(axis=1).sum() <= budget
    assert (fitted <= wanted).all()
    assert wanted.prod(axis=1).sum() > budget or (fitted == wanted).all()


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 50)), min_size=1, max_size=6))
def test_triangles_and_edge_distances_match_the_polygon(centres):
    discs = [QgsGeometry.fromPointXY(QgsPointXY(*centre)).buffer(14, 3) for centre in centres]
    polygon = QgsGeometry.unaryUnion(discs).asGeometryCollection()[0]
    corners = triangles(polygon)
    areas = np.linalg.det(corners[:, 1:] - corners[:, :1]) / 2
    assert (areas >= 0).all()
    assert abs(areas.sum() - polygon.area()) < 1e-6

    distances = inside_distance([polygon], QgsRectangle(-20, -20, 70, 70), (90, 90))
    edge = QgsGeometry(polygon.constGet().boundary())
    for row, column in np.ndindex(9, 9):
        spot = QgsGeometry.fromPointXY(QgsPointXY(10 * column - 19.5, 10 * row - 19.5))
        exact = spot.distance(edge) * (1 if polygon.contains(spot) else -1)
        assert abs(distances[10 * row, 10 * column] - max(exact, -0.5)) < 1


@given(st.integers(0, 1000))
def test_distances_miss_no_lone_texel(seed):
    spots = np.random.default_rng(seed).integers(0, (40, 400), (3, 2))
    target = np.zeros((40, 400), bool)
    target[tuple(spots.T)] = True
    exact = np.linalg.norm(
        np.moveaxis(np.indices(target.shape), 0, -1)[:, :, None] - spots, axis=-1
    )
    assert np.allclose(distance_to(target), exact.min(axis=-1), rtol=0.03)


def test_one_picture_is_shared_only_where_it_is_sampled_alike():
    ways = list(product((False, True), repeat=3))
    digests = [Texture(np.zeros((2, 2, 4), np.uint8), *way).digest for way in ways * 2]
    assert len(set(digests)) == len(ways)
