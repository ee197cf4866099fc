"""effects3d:flood, and the flood effect."""

import heapq
import math
from datetime import datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from qgis.core import NULL, QgsProcessingException, QgsProperty, QgsRasterLayer, QgsVectorLayer

from effects3d import add_effect, render
from effects3d.plugin.physics.flood import first_wetting_m
from support import (
    TEMPORARY,
    Camera,
    Log,
    X,
    Y,
    box,
    cells_of,
    differs,
    hills,
    map_picture,
    pixels,
    point,
    run,
    shared,
    square,
    use_terrain,
    vector,
    write_dem,
)

GREY = np.full(3, 128.0)
BLUE = {
    "color": "blue",
    "shallow_color": "blue",
    "clarity_m": 0.01,
    "foam_pct": 0,
    "wind_speed_m_s": 0,
}


def depths(dem, source, log=None, **options):
    return np.nan_to_num(cells_of(run("flood", log, INPUT=source, DEM=dem, **options)["OUTPUT"]))


@given(st.integers(0, 10**6), st.integers(1, 12), st.integers(1, 12))
def test_first_wetting_matches_a_search_by_priority_queue(seed, rows, columns):
    random = np.random.default_rng(seed)
    ground = random.choice([0, 1, 1, 2, 3, 4, 5, math.nan], (rows, columns))
    sources = (random.random(ground.shape) < 0.05) & np.isfinite(ground)
    expected, queue = (
        np.full(ground.shape, np.inf),
        [(ground[r, c], r, c) for r, c in np.argwhere(sources)],
    )
    heapq.heapify(queue)
    while queue:
        level, row, column = heapq.heappop(queue)
        if level < expected[row, column]:
            expected[row, column] = level
            for r, c in (
                (row + 1, column),
                (row - 1, column),
                (row, column + 1),
                (row, column - 1),
            ):
                if 0 <= r < rows and 0 <= c < columns and np.isfinite(ground[r, c]):
                    heapq.heappush(queue, (max(level, ground[r, c]), r, c))
    assert (first_wetting_m(ground, sources, lambda: None) == expected).all()


@pytest.mark.parametrize(
    ("level", "expected"), [(2, [2, 2, 0, 0, 0]), (3, [3, 3, 0, 0, 0]), (4, [4, 4, 1, 4, 4])]
)
def test_only_connected_ground_floods(tmp_path, level, expected):
    dem = write_dem(tmp_path, np.array([[0, 0, 3, 0, 0]]), 10)
    assert depths(dem, vector(point(X - 20)), LEVEL=level).tolist() == [expected]


def test_a_diagonal_dyke_and_a_void_hold_but_a_void_source_does_not(tmp_path):
    assert (
        depths(write_dem(tmp_path, 5 * np.eye(9), 10), vector(point(X - 30, Y - 30)), LEVEL=1).sum()
        == 36
    )
    heights = np.zeros((9, 9))
    heights[:, 4] = math.nan
    dem = write_dem(tmp_path, heights, 10)
    assert depths(dem, vector(point(X - 30)), LEVEL=1).sum() == 36
    assert depths(dem, vector(square(4)), LEVEL=1).sum() == 72


def test_each_source_has_its_own_level_and_bad_ones_are_named(tmp_path):
    dem, log = write_dem(tmp_path, np.array([[0, 0, 9, 1, 1, 9]]), 10), Log()
    rows = [
        (point(X - 25), "2"),
        (point(X + 5), "4,5"),
        (point(X + 25), "3"),
        (point(), None),
        (point(X + 900), "1"),
    ]
    found = depths(
        dem, vector(*rows, fields="field=stage:string"), log, LEVEL=QgsProperty.fromField("stage")
    )
    assert found.tolist() == [[2, 2, 0, 3.5, 3.5, 0]]
    for cause, feature in (("no level", 4), ("off the terrain", 5), ("Dry", 3)):
        assert any(cause in text and f"ids: {feature}." in text for text in log.warnings)
    with pytest.raises(QgsProcessingException, match="LEVEL"):
        depths(dem, vector(point()))


def test_water_follows_a_channel_far_beyond_the_first_window(tmp_path):
    heights = np.full((700, 1500), 9.0)
    heights[5], heights[5:690, 1490], heights[689, 20:1490] = 0, 0, 0
    found = depths(write_dem(tmp_path, heights, 1), vector(point(X - 740, Y + 344.5)), LEVEL=1)
    assert (found == (heights == 0)).all()


def test_extent_and_the_exposure_of_buildings_and_roads(tmp_path):
    dem = write_dem(tmp_path, np.tile([0, 1, 3, 0.5, 5, 7], (3, 1)), 10)
    houses = vector(*(square(2, X + east) for east in (-15, 5, 25, 900)))
    options = {"INPUT": vector(point(X - 25)), "DEM": dem, "LEVEL": 2, "EXPOSURE": TEMPORARY}
    result = run("flood", ASSETS=houses, EXTENT=TEMPORARY, **options)
    assert [row.attributes() for row in result["EXPOSURE"].getFeatures()] == [
        [1, 1],
        [0, 3],
        [0, 7],
        [NULL, NULL],
    ]
    assert [row.geometry().area() for row in result["EXTENT"].getFeatures()] == [600]
    road = vector(f"LineString({X - 12} {Y}, {X + 28} {Y})")
    assert next(run("flood", ASSETS=road, **options)["EXPOSURE"].getFeatures()).attributes() == [
        1,
        1,
    ]


def test_a_dem_in_feet_floods_in_metres():
    dem = QgsRasterLayer(shared("dem/autzen_dsm_feet.tif"), "autzen")
    heights_m = cells_of(dem) * 0.3048
    source = vector(dem.extent().asWktPolygon(), kind="Polygon", in_crs="EPSG:2994")
    assert depths(dem, source, LEVEL=130) == pytest.approx(np.fmax(130 - heights_m, 0), abs=1e-3)


@pytest.fixture
def valley(tmp_path):
    """A V that falls 1 in 100 to the east, and a water surface 2 m above its floor."""
    east, north = np.meshgrid(*[np.linspace(-495, 495, 100)] * 2)
    floor = 100 - east / 100
    dem = write_dem(tmp_path, floor + np.abs(north) / 50, 10)
    return dem, write_dem(tmp_path, floor[::2, ::2] + 1.95, 20)


def test_a_water_surface_raster_slopes_the_flood(valley):
    dem, surface = valley
    found = depths(dem, vector(point()), SURFACE=surface)
    assert found[49, 2:98] == pytest.approx(1.9, abs=0.01)
    use_terrain(dem)
    flood = add_effect(
        vector(point()), "flood", surface_raster=QgsRasterLayer(surface, "model"), **BLUE
    )
    wet = differs(map_picture([flood], 500, size=500), GREY)
    assert wet[:, [50, 250, 450]].sum(axis=0) == pytest.approx(100, abs=3)
    camera = Camera((X + 400, Y - 160, 130), (X + 400, Y, 98))
    rows = np.flatnonzero(differs(camera.picture(), camera.bare_picture())[:, 200])
    assert rows[0] == pytest.approx(camera.pixel(X + 400, Y + 100, 98)[0], abs=1.5)


def test_the_picture_matches_the_raster_at_each_level(tmp_path):
    heights = hills(150)
    dem = write_dem(tmp_path, heights, 10)
    row, column = np.unravel_index(heights.argmin(), heights.shape)
    source = vector(point(X - 745 + 10 * int(column), Y + 745 - 10 * int(row)))
    use_terrain(dem)
    flood = add_effect(source, "flood", level_m=250, **BLUE)
    for rise_m in (0, 30):
        flood.set_parameters(rise_m=rise_m)
        expected = depths(dem, source, LEVEL=250 + rise_m) > 0
        assert 0 < expected.sum() < (heights < 250 + rise_m).sum()
        wet = differs(map_picture([flood], 750, size=750), GREY, by=60)[2::5, 2::5]
        padded = np.pad(expected, 1, mode="edge")
        inland = np.all(
            [padded[i : i + 150, j : j + 150] for i in range(3) for j in range(3)], axis=0
        )
        assert wet[inland].all()
        assert (wet & ~expected).sum() < 10


@pytest.fixture
def ramp(tmp_path):
    """The shore lies 50 m east for each metre above 10 m."""
    use_terrain(write_dem(tmp_path, np.tile(10 + np.linspace(-199, 199, 200) / 50, (200, 1)), 2))
    return vector(box(X - 200, Y - 200, X - 190, Y + 200))


def gauge(tmp_path, text):
    (tmp_path / "gauge.csv").write_text(text)
    return QgsVectorLayer(str(tmp_path / "gauge.csv"), "gauge")


@pytest.mark.parametrize(
    "text",
    [
        "time,level\n2024-05-01T00:00:00,10\n2024-05-01T02:00:00,12\n",
        "Stage;Date\n12,0;2024-05-01 02:00\n;\n10,0;2024-05-01 00:00\n"
        ";2024-05-01 01:00\nNaN;2024-05-01 01:30\n",
        "time,level\n2024-05-01T02:00+02:00,10\n2024-05-01T02:00Z,12\n",
    ],
)
def test_a_series_is_interpolated_in_time(tmp_path, ramp, text):
    add_effect(ramp, "flood", series=gauge(tmp_path, text), **BLUE)
    camera = Camera.above(600, z=11)
    for hour, level in ((0, 10), (1, 11), (2, 12), (9, 12)):
        picture = pixels(
            render(camera.eye, camera.target, camera.size, when=datetime(2024, 5, 1, hour))
        )
        shore = np.flatnonzero(picture[200, :, 0] < 80)[-1]
        assert shore == pytest.approx(camera.pixel(X + 50 * (level - 10), Y, level)[1], abs=2)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("time,level\n01/02/2024,10\n", "may be 2024-01-02 or 2024-02-01"),
        ("time,level,stage\n2024-05-01,10,3\n", "Level field: choose"),
        ("time,level\n2024-05-01,10\n2024-05-02,high\n", "feature 2: 'high' is not a number"),
    ],
)
def test_an_unclear_series_is_refused_with_its_cause(tmp_path, ramp, told, text, named):
    flood = add_effect(ramp, "flood", series=gauge(tmp_path, text))
    assert not differs(map_picture([flood], 200), GREY).any()
    assert named in told.pop()


def test_a_flood_without_terrain_says_so(told):
    map_picture([add_effect(vector(point()), "flood")], 200)
    assert "needs terrain" in told.pop()
