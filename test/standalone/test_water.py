import contextlib
import itertools

import numpy as np
import pytest
from qgis.core import (
    QgsFeedback,
    QgsGeometry,
    QgsLineString,
    QgsPolygon,
    QgsProject,
    QgsVectorLayer,
)

from effects3d import add_effect, set_sky, set_sun
from effects3d.plugin.core.context import Canceled
from effects3d.plugin.geo import polygons
from effects3d.plugin.physics import flood
from support import (
    Camera,
    X,
    Y,
    bluish,
    box,
    crs,
    differs,
    hills,
    linear,
    map_picture,
    point,
    ring,
    shared,
    square,
    use_terrain,
    vector,
    write_dem,
)

GREY = np.full(3, 128.0)


def flat_terrain(folder, height=100.0, cell=100):
    return use_terrain(write_dem(folder, np.full((200, 200), height), cell))


@pytest.mark.parametrize("island", [(-10, -10, 10, 10), (10, -10, -10, 10)])
def test_a_lake_with_an_island_beside_another(island):
    hole = ring(X + island[0], Y + island[1], X + island[2], Y + island[3])
    lake = f"Polygon({ring(X - 50, Y - 50, X + 50, Y + 50)}, {hole})"
    water = add_effect(vector(lake, box(X + 50, Y - 50, X + 90, Y + 50)), "water")
    wet = differs(map_picture([water], 100), GREY)
    assert wet[:, :300].sum() * 0.25 == 9600
    assert wet[100:300, 280:380].all()
    camera = Camera.above(200)
    changed = differs(camera.picture(), camera.bare_picture(), by=0)
    row, column = camera.pixel(X, Y, 0)
    assert not changed[row - 22 : row + 22, column - 22 : column + 22].any()
    assert changed[row, column + 30]


def test_neighbours_share_their_waves_with_no_seam():
    options = {"level_m": 50, "wind_speed_m_s": 8, "wind_from_deg": 250}
    whole = add_effect(vector(box(X - 10, Y - 10, X + 5010, Y + 10)), "water", **options)
    pond_and_canal = vector(square(10), box(X + 10, Y - 10, X + 5010, Y + 10))
    split = add_effect(pond_and_canal, "water", **options)
    expected, found = (map_picture([layer], 9, (X + 10, Y)) for layer in (whole, split))
    assert expected.std(axis=(0, 1)).max() > 2
    assert np.abs(expected - found)[80:320].mean() < 0.3  # away from the true shores


@pytest.mark.parametrize("distance", [50, 20_000])
@pytest.mark.parametrize("pitch", [0.08, 0.5, 1.5])
def test_water_level_with_the_terrain_shows_steadily(tmp_path, distance, pitch):
    flat_terrain(tmp_path)
    add_effect(vector(square(9000)), "water", level_m=100)
    camera = Camera((X, Y - distance * np.cos(pitch), 100 + distance * np.sin(pitch)), (X, Y, 100))
    changed = differs(camera.picture(), camera.bare_picture())
    assert changed[143:157, 150:250].all()


@pytest.mark.parametrize(("distance", "cell"), [(50, 0.5), (20_000, 100)])
def test_a_bank_one_metre_higher_hides_it(tmp_path, distance, cell):
    heights = np.full((200, 200), 100.0)
    heights[:, 100:] = 101
    use_terrain(write_dem(tmp_path, heights, cell))
    add_effect(vector(square(90 * cell)), "water", level_m=100)
    camera = Camera((X, Y - 0.8 * distance, 100 + 0.6 * distance), (X, Y, 100))
    changed = differs(camera.picture(), camera.bare_picture())
    assert changed[130:170, 140:190].all()
    assert not changed[130:170, 210:260].any()


@pytest.mark.parametrize(("z", "level"), [(None, 100), (160, 160), (0, 100)])
def test_the_level_comes_from_z_or_else_the_terrain(tmp_path, z, level):
    flat_terrain(tmp_path, cell=10)
    kind = "Polygon" if z is None else "PolygonZ"
    add_effect(
        vector(f"{kind}({ring(X - 20, Y - 20, X + 20, Y + 20, '' if z is None else z)})"), "water"
    )
    camera = Camera((X, Y - 400, 350), (X, Y, 130))
    changed = np.argwhere(differs(camera.picture(), camera.bare_picture()))
    assert changed.mean(axis=0) == pytest.approx(camera.pixel(X, Y, level), abs=2)


def test_a_hollow_fills_to_its_rim_and_darkens_with_depth(tmp_path):
    east, north = np.meshgrid(*[np.linspace(-200, 200, 201)] * 2)
    rim_distance = 150 - np.maximum(abs(east), abs(north))
    use_terrain(write_dem(tmp_path, 100 - 0.1 * np.maximum(rim_distance, 0), 2))
    water = add_effect(vector(square(150)), "water", wind_speed_m_s=0)
    green = map_picture([water], 200)[200, :, 1]
    assert green[55] > green[80] + 5 > green[200] + 20


def test_water_below_the_terrain_is_reported(tmp_path, told):
    flat_terrain(tmp_path)
    water = add_effect(vector(square(500)), "water", level_m=20)
    assert not differs(map_picture([water], 600), GREY).any()
    assert "below the terrain. Feature ids: 1." in told.pop()


@pytest.mark.parametrize("start_s", [0, 86_400, 255.95])
def test_waves_run_downwind_however_long_the_clock_has_run(start_s):
    add_effect(vector(square(3000)), "water", level_m=50, wind_from_deg=270, wind_speed_m_s=8)
    camera = Camera((X, Y - 25, 65), (X, Y, 50))
    first, second = (camera.picture(start_s + t)[130:170, :, 2] for t in (0, 0.1))
    first, second = first - first.mean(), second - second.mean()
    shifts = range(-5, 6)
    match = [np.corrcoef(np.roll(first, s, axis=1).ravel(), second.ravel())[0, 1] for s in shifts]
    assert 1 <= shifts[np.argmax(match)] <= 3
    assert max(match) > 0.6


def test_water_mirrors_the_sky_at_a_low_angle_and_hardly_from_above():
    black = {"color": "black", "shallow_color": "black", "wind_speed_m_s": 0}
    add_effect(vector(square(50_000)), "water", level_m=500, **black)
    from_above = linear(Camera((X, Y - 1, 600), (X, Y, 500)).picture()[150, 200])
    grazing = linear(Camera((X, Y - 1000, 535), (X, Y, 500)).picture()[150, 200])
    assert grazing[2] > 0.6
    set_sky()
    zenith = linear(Camera((X, Y - 1, 600), (X, Y, 700)).picture()[150, 200])
    assert from_above[2] == pytest.approx(0.0204 * zenith[2], rel=0.25)


def test_the_sun_glitters_only_in_its_own_direction():
    add_effect(vector(square(5000)), "water", level_m=50)
    set_sun(azimuth_deg=130, elevation_deg=65)
    toward = Camera((X - 32, Y + 27, 141), (X, Y, 50)).picture()
    away = Camera((X + 96, Y - 81, 141), (X, Y, 50)).picture()
    assert (toward[..., 0] > 150).mean() > 0.03
    assert (away[..., 0] > 150).mean() == 0


def test_invalid_curved_and_multi_part_polygons_are_filled():
    bow_tie = f"MultiPolygon((({X} {Y}, {X + 80} {Y + 80}, {X + 80} {Y}, {X} {Y + 80}, {X} {Y})))"
    circle = f"MultiSurface(CurvePolygon(CircularString({X - 90} {Y}, {X - 10} {Y}, {X - 90} {Y})))"
    water = add_effect(vector(bow_tie, circle, kind="MultiSurface"), "water", level_m=9, foam_pct=0)
    wet = bluish(map_picture([water], 100))
    assert wet[:, 200:].sum() * 0.25 == pytest.approx(3200, rel=0.02)
    assert wet[:, :200].sum() * 0.25 == pytest.approx(np.pi * 40**2, rel=0.02)


def test_real_lakes_keep_their_islands():
    QgsProject.instance().setCrs(crs("EPSG:4326"))
    lakes = QgsVectorLayer(shared("water/lakes_with_islands_a.geojson"), "lakes")
    water = add_effect(lakes, "water", level_m=50)
    for lake in list(lakes.getFeatures()):
        lakes.setSubsetString(f"name = '{lake['name']}'")
        bounds = lake.geometry().boundingBox()
        half = max(bounds.width(), bounds.height()) / 2
        wet = bluish(map_picture([water], half, (bounds.center().x(), bounds.center().y())))
        assert wet.mean() * 4 * half**2 == pytest.approx(lake.geometry().area(), rel=0.02)


def lake_with_islands(count):
    """A ragged shore of `count` vertices around 100 islands."""
    turn = np.linspace(0, 2 * np.pi, count, endpoint=False)
    shore = (900 + 80 * np.sin(200 * turn) + 3 * np.sin(1700 * turn)) * np.exp(1j * turn)
    lake = QgsPolygon(QgsLineString((X + shore.real).tolist(), (Y + shore.imag).tolist()))
    for x, y in itertools.product(np.arange(-450, 500, 100), repeat=2):
        island = QgsGeometry.fromWkt(square(20, X + x, Y + y))
        lake.addInteriorRing(island.get().exteriorRing().clone())
    return QgsGeometry(lake)


@pytest.mark.parametrize(
    "polygon",
    [
        lambda: lake_with_islands(12_000),
        lambda: QgsGeometry.fromWkt(square(900)).densifyByCount(3000),
    ],
)
def test_a_detailed_polygon_is_covered_exactly_by_its_triangles(polygon):
    lake = polygon()
    corners = polygons.triangles(lake)
    areas = np.linalg.det(corners[:, 1:] - corners[:, :1]) / 2
    assert areas.min() >= 0
    assert areas.sum() == pytest.approx(lake.area(), rel=1e-6)
    middles = corners[areas > 0.01].mean(axis=1)[::20]
    assert all(
        polygons.intersects_each(lake, [QgsGeometry.fromWkt(point(*each)) for each in middles])
    )


@pytest.mark.parametrize("flow", [{}, {"flow_to_deg": 90}])
def test_water_on_a_detailed_polygon_stops_when_it_is_canceled(flow, monkeypatch):
    source = vector(lake_with_islands(300_000).asWkt(3), kind="Polygon")
    layer, feedback, sizes = add_effect(source, "water", **flow), QgsFeedback(), []
    triangulate = QgsGeometry.constrainedDelaunayTriangulation

    def watched(piece):
        sizes.append(piece.constGet().nCoordinates())
        assert sizes[-1] < 2000
        feedback.cancel()
        return triangulate(piece)

    monkeypatch.setattr(QgsGeometry, "constrainedDelaunayTriangulation", watched)
    with contextlib.suppress(Canceled):
        layer.build(QgsProject.instance().crs()).run(feedback)
    assert len(sizes) == 1


def test_a_flood_sorted_in_bands_is_the_same(monkeypatch):
    ground_m = np.round(hills(120) + np.random.default_rng(1).normal(0, 9, (120, 120)))
    ground_m[40:50, 30:90] = np.nan
    sources = np.zeros(ground_m.shape, bool)
    sources[5, 5] = True
    expected = flood.first_wetting_m(ground_m, sources, lambda: None)
    monkeypatch.setattr(flood, "_SORTED_AT_ONCE", 2000)
    assert np.array_equal(flood.first_wetting_m(ground_m, sources, lambda: None), expected)
