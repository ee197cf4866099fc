import math

import numpy as np
import pytest
from qgis._3d import QgsPolygon3DSymbol, QgsVectorLayer3DRenderer
from qgis.core import Qgis, QgsProject, QgsProperty

from effects3d import add_effect
from support import (
    FLOODLIGHT,
    Camera,
    X,
    Y,
    differs,
    map_picture,
    point,
    reddened,
    shared,
    square,
    use_terrain,
    vector,
    wall_dem,
    write_dem,
)


def floodlight(**options):
    return add_effect(vector(point()), "radar", **{**FLOODLIGHT, **options})


def test_a_wall_hides_the_ground_from_100_to_200_m(tmp_path):
    use_terrain(wall_dem(tmp_path))
    lit = reddened(map_picture([floodlight(range_m=280, mast_m=10)], 300, size=600))
    hidden = np.flatnonzero(~lit[300, 300:575])
    assert (hidden[0], hidden[-1]) == pytest.approx((100, 200), abs=3)
    assert len(hidden) == hidden[-1] - hidden[0] + 1


def test_a_wall_off_screen_hides_it_too(tmp_path):
    use_terrain(wall_dem(tmp_path))
    floodlight(range_m=280, mast_m=10)
    camera = Camera((X + 130, Y, 140), (X + 200, Y, 100))
    lit = reddened(camera.picture())
    assert not lit[camera.pixel(X + 190, Y, 100)]
    assert lit[camera.pixel(X + 215, Y, 100)]


def test_a_target_above_the_shadow_is_seen(tmp_path):
    use_terrain(wall_dem(tmp_path))
    radar = floodlight(range_m=280, mast_m=10, target_m=2.5)
    lit = reddened(map_picture([radar], 300, size=600))
    assert np.flatnonzero(~lit[300, 300:575])[-1] == pytest.approx(150, abs=5)


def test_a_plateau_hides_the_plain_with_fourfold_symmetry(tmp_path):
    heights = np.zeros((201, 201))
    heights[95:106, 95:106] = 20
    use_terrain(write_dem(tmp_path, heights, 10))
    lit = reddened(map_picture([floodlight(range_m=900, mast_m=2)], 1000, size=500))
    for turns in range(1, 4):
        assert (lit != np.rot90(lit, turns)).mean() < 0.01
    assert 4 * (np.flatnonzero(~lit[250, 250:450])[-1] + 1) == pytest.approx(550, abs=12)


@pytest.mark.parametrize("eye", [(X, Y - 900, 1500), (X + 30, Y - 40, 104), (X - 9000, Y, 9000)])
def test_a_plain_has_no_hidden_speckles(tmp_path, eye):
    use_terrain(write_dem(tmp_path, np.full((200, 200), 100.0), 30))
    floodlight(range_m=2900, mast_m=4)
    camera = Camera(eye, (X + 50, Y, 100))
    row, column = camera.pixel(X + 50, Y, 100)
    assert reddened(camera.picture(time_s=4))[row - 15 : row + 15, column - 15 : column + 15].all()


def test_the_earth_curves_away_at_the_radar_horizon():
    lit = reddened(map_picture([floodlight(range_m=40_000, mast_m=30)], 40_000, size=800))
    assert lit[400, 400:].sum() * 100 == pytest.approx(22_580, rel=0.02)


def test_every_spelling_of_nodata_gives_the_same_picture(tmp_path):
    pictures = []
    for value, declared in ((-9999, -9999), (32767, 32767), (math.nan, None), (-32767, None)):
        heights = np.full((101, 101), 50.0)
        heights[:, 70] = value
        use_terrain(write_dem(tmp_path, heights, 10, nodata=declared))
        pictures.append(map_picture([floodlight(range_m=450, mast_m=5)], 500, size=500))
    assert all((picture == pictures[0]).all() for picture in pictures)
    before, void, behind = (reddened(pictures[0])[230:270, at].mean() for at in (300, 350, 400))
    assert (before, void) == (1, 0)
    assert 0.4 < behind < 0.7  # hatched as uncertain


def test_a_site_on_a_void_or_off_the_dem_is_named_and_the_rest_draw(tmp_path, told):
    heights = np.zeros((101, 101))
    heights[:, 70] = math.nan
    use_terrain(write_dem(tmp_path, heights, 10))
    sites = vector(point(), point(X + 200, Y), point(X + 9000, Y), name="masts")
    radar = add_effect(sites, "radar", range_m=100, **FLOODLIGHT)
    lit = reddened(map_picture([radar], 500, size=500))
    assert lit[250, 230]
    assert not lit[250, 380]
    message = told.pop()
    assert "masts" in message
    assert "Feature ids: 2, 3." in message


def test_undeclared_nodata_at_crater_lake_is_no_pit(told):
    extent = use_terrain(shared("dem/craterlake-elev-16bit-30m.tif")).extent()
    corner = point(extent.xMinimum() + 0.002, extent.yMinimum() + 0.002)
    radar = add_effect(vector(corner, in_crs="EPSG:4326"), "radar")
    map_picture([radar], 0.1, (extent.center().x(), extent.center().y()))
    assert "no height at the site" in told.pop()


@pytest.mark.parametrize(("time_s", "east", "north"), [(0, 0, 1), (2.5, 1, 0), (86_405, 0, -1)])
def test_the_sweep_turns_clockwise_from_north_with_its_trail_behind(time_s, east, north):
    add_effect(vector(point()), "radar", range_m=1000, period_s=10, rings=0, color="#0000ff")
    camera = Camera.above(2600)
    red = camera.picture(time_s)[..., 0]

    def at(turned_deg):
        bearing = math.atan2(east, north) + math.radians(turned_deg)
        return red[camera.pixel(X + 700 * math.sin(bearing), Y + 700 * math.cos(bearing), 0)]

    assert at(-3) < at(-40) < at(-100) <= at(3)


def test_rings_are_evenly_spaced():
    radar = floodlight(range_m=1000, rings=4)
    green = map_picture([radar], 1000, size=1000)[500, 510:990, 1]
    on_ring = np.flatnonzero(green < np.median(green) - 12) + 10.5
    assert set(np.round(on_ring / 125)) == {1, 2, 3}
    assert np.abs(on_ring - 125 * np.round(on_ring / 125)).max() <= 1.5


def test_looking_up_from_inside_leaves_the_sky_alone():
    add_effect(vector(point()), "radar", range_m=5000)
    camera = Camera((X + 100, Y, 2), (X + 100, Y + 500, 400))
    assert (camera.picture() == camera.bare_picture()).all()


def test_a_roof_that_rises_out_of_a_shadow_is_lit():
    towers = vector(square(40, X + 12_000, Y))
    symbol = QgsPolygon3DSymbol()
    symbol.setExtrusionHeight(60)
    symbol.setAltitudeClamping(Qgis.AltitudeClamping.Absolute)
    towers.setRenderer3D(QgsVectorLayer3DRenderer(symbol))
    QgsProject.instance().addMapLayer(towers)
    floodlight(range_m=15_000, mast_m=1)  # its horizon is 4 km away
    camera = Camera((X + 11_700, Y - 100, 250), (X + 12_000, Y, 30))
    changed = differs(camera.picture(), camera.bare_picture())
    assert changed[camera.pixel(X + 12_000, Y, 60)]
    assert changed[camera.pixel(X + 11_960, Y, 30)]
    assert not changed[camera.pixel(X + 11_930, Y, 0)]


def test_each_site_takes_its_own_range_and_colour():
    sites = vector(
        (point(X - 500), 100, "red"),
        (point(X + 500), 300, "0,0,255,255"),
        fields="field=reach:double&field=tint:string",
    )
    options = {**FLOODLIGHT, "color": QgsProperty.fromField("tint")}
    radar = add_effect(sites, "radar", range_m=QgsProperty.fromField("reach"), **options)
    row = map_picture([radar], 1000, size=1000)[520]
    assert (row[:, 0] > row[:, 1] + 12).sum() == pytest.approx(
        2 * math.sqrt(50**2 - 20.5**2), abs=3
    )
    assert (row[:, 2] > row[:, 1] + 12).sum() == pytest.approx(
        2 * math.sqrt(150**2 - 20.5**2), abs=3
    )
