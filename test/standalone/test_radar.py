import math

import numpy as np
import pytest
from qgis._3d import QgsPolygon3DSymbol, QgsVectorLayer3DRenderer
from qgis.core import Qgis, QgsProject, QgsProperty
from qgis.PyQt.QtGui import QColor

from effects3d import add_effect
from effects3d.plugin.effects.radar import RADAR, shadows
from effects3d.plugin.effects.radar.palettes import HEIGHT_CLASSES, OVERLAP_CLASSES
from support import (
    FLOODLIGHT,
    TEMPORARY,
    Camera,
    X,
    Y,
    built,
    cells_of,
    differs,
    hills,
    linear,
    map_picture,
    point,
    reddened,
    run,
    shared,
    span,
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
    assert 0.3 < behind < 0.7  # hatched as uncertain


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
    misses = on_ring - 125 * np.round(on_ring / 125)
    assert np.abs(misses).max() <= 2.5  # This is the half width of a ring's casing.
    assert abs(misses.mean()) < 0.5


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


def brightness(camera, time_s, *spots):
    picture = camera.picture(time_s)
    return [picture[camera.pixel(*spot)][0] for spot in spots]


def on_bearing(degrees, distance=700, z=0):
    return (
        X + distance * math.sin(math.radians(degrees)),
        Y + distance * math.cos(math.radians(degrees)),
        z,
    )


@pytest.fixture
def night(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((100, 100)), 60), shade="black")


def plain_radar(**options):
    looks = {"range_m": 1000, "period_s": 10, "rings": 0, "fill_pct": 0, "color": "red"}
    return add_effect(vector(point()), "radar", **{**looks, **options})


def test_a_sector_scan_swings_there_and_back(night):
    plain_radar(sector_from_deg=320, sector_to_deg=40, trail_deg=30)
    spots = [on_bearing(bearing) for bearing in (355, 5, 50, 180)]
    out, back = (brightness(Camera.above(2600), time_s, *spots) for time_s in (2.5, 7.5))
    assert out[0] > 100 > out[1]
    assert back[1] > 100 > back[0]
    assert out[2:] == back[2:] == [0, 0]


def test_a_second_sweep_keeps_its_own_period(night):
    plain_radar(fine_period_s=2, trail_deg=20)
    assert np.greater(
        brightness(Camera.above(2600), 1, *map(on_bearing, (34, 178, 100))), 60
    ).tolist() == [True, True, False]


@pytest.mark.parametrize(
    ("look", "radii"), [({"ripples": 1}, (200, 600)), ({"pulse_s": 10}, (360, 840))]
)
def test_rings_and_pulses_expand(night, look, radii):
    plain_radar(scan="none", **look)
    ranges = np.arange(50, 990, 10)
    for time_s, radius in zip((2, 6), radii):
        along = brightness(Camera.above(2600), time_s, *(on_bearing(90, r) for r in ranges))
        assert ranges[np.argmax(along)] == pytest.approx(radius, abs=25)


def test_sparks_follow_the_leading_edge(night):
    radar, camera = plain_radar(), Camera.above(2600, size=(800, 800))
    before = camera.picture(2.5)
    radar.set_parameters(sparks_pct=100)
    rows, columns = np.nonzero(differs(camera.picture(2.5), before, by=20))
    assert len(rows) > 100
    bearings = np.degrees(np.arctan2(columns - 399.5, 399.5 - rows))
    assert 66 < bearings.min() < bearings.max() < 91


def test_a_height_band_limits_where_it_shows(tmp_path):
    use_terrain(write_dem(tmp_path, np.tile(np.arange(101.0), (101, 1)), 10))
    radar = floodlight(range_m=900, band_low_m=60, band_high_m=80)
    lit = np.flatnonzero(reddened(map_picture([radar], 500, size=500))[260])
    assert (lit[0], lit[-1]) == pytest.approx((300, 399), abs=1)


def test_a_target_above_sea_level_is_not_seen_inside_a_hill(tmp_path):
    use_terrain(write_dem(tmp_path, np.tile(np.arange(101.0), (101, 1)), 10))
    radar = floodlight(range_m=900, target_m=70, target_above="sea")
    lit = np.flatnonzero(reddened(map_picture([radar], 500, size=500))[260])
    assert (lit[0], lit[-1]) == pytest.approx((0, 349), abs=1)


def test_buildings_light_up_as_the_sweep_passes(night):
    towers, symbol = vector(square(40, X + 500, Y)), QgsPolygon3DSymbol()
    symbol.setExtrusionHeight(30)
    towers.setRenderer3D(QgsVectorLayer3DRenderer(symbol))
    QgsProject.instance().addMapLayer(towers)
    radar, camera, roof = plain_radar(color="blue"), Camera.above(900, X + 400), (X + 500, Y, 30)
    glowing = [brightness(camera, time_s, roof)[0] for time_s in (2, 3.2)]
    radar.set_parameters(building_glow_pct=0)
    assert glowing[0] == brightness(camera, 2, roof)[0]
    assert glowing[1] < brightness(camera, 3.2, roof)[0] - 15


def test_terrain_cuts_its_shadow_out_of_the_dome_and_the_cone_of_silence_is_open(tmp_path):
    heights = np.zeros((101, 101))
    heights[:, 60] = 230  # 45° up, seen from the antenna
    use_terrain(write_dem(tmp_path, heights, 20), shade="black")
    plain_radar(volume="dome", scan="none", max_elevation_deg=60, grid_deg=0)
    camera = Camera((X, Y - 60_000 / 10, 400), (X, Y, 400), (1400, 700))
    changed = differs(camera.picture(), camera.bare_picture())

    def shows(east, up):
        return changed[camera.pixel(X + east, Y, 30 + up)]

    assert [shows(-800, 400), shows(800, 400), shows(560, 700)] == [True, False, True]
    assert [shows(0, 800), shows(0, 985)] == [True, False]


def test_beams_curve_upward_with_refraction():
    plain_radar(
        range_m=100_000,
        mast_m=0,
        volume="fan",
        max_elevation_deg=0.5,
        min_elevation_deg=0,
        period_s=4,
    )
    camera = Camera((X + 97_000, Y - 6000, 1000), (X + 97_000, Y, 1000), (800, 600))
    changed = differs(camera.picture(1), camera.bare_picture())
    top, _ = camera.pixel(X + 99_900, Y, 1459)
    assert np.flatnonzero(changed[:, camera.pixel(X + 99_900, Y, 0)[1]])[0] == pytest.approx(
        top, abs=3
    )


def test_the_vertical_scan_rises_with_its_own_period(night):
    plain_radar(volume="fan", scan="none", max_elevation_deg=60, vertical_period_s=8)
    camera = Camera((X, Y - 9000, 600), (X, Y, 600), (1200, 900))
    for time_s, elevation in ((2, 30), (4, 60)):
        rows = np.flatnonzero(
            differs(camera.picture(time_s), camera.bare_picture(), by=40).any(axis=1)
        )
        rim = camera.pixel(X, Y, 30 + 1000 * math.sin(math.radians(elevation)))[0]
        assert rows[0] == pytest.approx(rim, abs=5)


def test_targets_flash_when_swept_and_only_where_seen(tmp_path):
    use_terrain(wall_dem(tmp_path), shade="black")
    spots = [(X + 60, Y, 101), (X + 150, Y, 101), (X + 170, Y, 120), (X - 100, Y, 101)]
    targets = vector(*(f"PointZ({x} {y} {z})" for x, y, z in spots))
    radar = plain_radar(range_m=280, mast_m=10, trail_deg=1, targets=targets)
    camera = Camera.above(700, z=100)
    seen, hidden, high, not_yet = brightness(camera, 2.8, *spots)
    assert (seen, hidden, high) == pytest.approx((250, 0, 250), abs=5)
    assert 0 < not_yet < 200
    targets.startEditing()
    targets.deleteFeature(1)
    assert not reddened(map_picture([radar], 300, size=600))[300, 360]
    targets.rollBack()
    assert reddened(map_picture([radar], 300, size=600))[300, 360]


@pytest.mark.parametrize("color_by", ["overlap", "height"])
def test_the_network_colours_match_the_rasters(tmp_path, color_by):
    dem, sites = write_dem(tmp_path, hills(150), 30), vector(point(), point(X + 900, Y + 500))
    use_terrain(dem)
    result = run("radarcoverage", INPUT=sites, DEM=dem, TARGET=60, COUNT=TEMPORARY)
    radar = add_effect(
        sites, "radar", color_by=color_by, target_m=60, fill_pct=100, scan="none", rings=0
    )
    picture = map_picture([radar], 2250, size=750)[2::5, 2::5]
    limits, colors, _ = zip(*(OVERLAP_CLASSES if color_by == "overlap" else HEIGHT_CLASSES))
    palette = np.array([QColor(color).getRgb()[:3] for color in (*colors, "#808080")])
    found = np.abs(picture[:, :, None] - palette).sum(axis=-1).argmin(axis=-1)
    values = cells_of(result["COUNT" if color_by == "overlap" else "OUTPUT"])
    expected = np.where(
        (values == 0) & (color_by == "overlap"), len(colors), np.searchsorted(limits, values)
    )
    assert len(np.unique(expected)) >= 3
    assert (found == expected).mean() > 0.99


def test_a_coarser_sheet_keeps_a_thin_walls_shadow(tmp_path, monkeypatch):
    monkeypatch.setattr(shadows, "_ATLAS_TEXELS", 60**2)
    heights = np.zeros((601, 601))
    heights[:, 305], heights[:, 199] = 5, 5
    use_terrain(write_dem(tmp_path, heights, 2))
    lit = reddened(map_picture([floodlight(range_m=590, mast_m=10)], 600, size=1200))[603]
    assert [lit[600 + east] for east in (7, 15, 25, 500)] == [True, False, True, True]
    assert [lit[600 - west] for west in (150, 260, 350, 500)] == [True, False, False, True]


def test_detail_fades_with_size_down_to_a_still_ring(night):
    plain_radar(range_m=100, fill_pct=6, rings=4)
    far = Camera.above(12_000)
    assert (far.picture(1) == far.picture(4)).all()
    assert np.subtract(*span(reddened(far.picture()))[1::-1]) == pytest.approx(9, abs=2)
    heights = np.geomspace(2500, 8000, 14)
    light = [
        linear(Camera.above(height).picture()[170:230, 170:230, 0]).sum() for height in heights
    ]
    assert np.abs(np.diff(np.log(light))).max() < 0.3


def test_hundreds_of_sites_are_all_drawn(night):
    spots = [(X + 200 * i, Y + 200 * j) for i in range(-10, 10) for j in range(-10, 10)]
    radar = add_effect(vector(*(point(*spot) for spot in spots)), "radar", range_m=80, **FLOODLIGHT)
    lit = reddened(map_picture([radar], 2100, size=840))
    assert lit[65:840:40, 25:800:40].all()


@pytest.mark.parametrize("scan", ["turn", "sweep"])
@pytest.mark.parametrize(("direction", "sign"), [("clockwise", 1), ("anticlockwise", -1)])
def test_each_site_starts_at_its_own_bearing_and_turns_its_own_way(night, scan, direction, sign):
    site = vector((point(), 100, direction), fields="field=start:double&field=way:string")
    looks = {"range_m": 1000, "period_s": 10, "rings": 0, "fill_pct": 0, "color": "red"}
    looks.update(start_deg=QgsProperty.fromField("start"), direction=QgsProperty.fromField("way"))
    add_effect(site, "radar", scan=scan, sector_from_deg=10, sector_to_deg=190, **looks)
    bearings = np.arange(20, 180)
    for time_s in (0, 1):  # A swing of 180° there and back is as fast as a turn.
        around = np.array(brightness(Camera.above(2600), time_s, *map(on_bearing, bearings)))
        beam = np.argmax(around)
        assert bearings[beam] == pytest.approx(100 + sign * 36 * time_s, abs=1.5)
        assert around[beam - sign * 10] > 100 > around[beam + sign * 10]


def test_a_plain_disc_ignores_the_wall_and_says_so(tmp_path):
    use_terrain(wall_dem(tmp_path))
    radar = floodlight(range_m=280, mast_m=10, shape="disc")
    assert reddened(map_picture([radar], 300, size=600))[300, 300:575].all()
    (probe,) = built(radar).probes
    assert "ignores terrain" in probe(np.array([X + 150, Y, 100]))[1]
    assert probe(np.array([X + 285, Y, 100])) is None
    ((_, label),) = RADAR.legend({"shape": "disc", "color_by": "site", "power_kw": None})
    assert "ignores terrain" in label


def test_a_plain_disc_has_no_lowest_visible_height(tmp_path, told):
    use_terrain(wall_dem(tmp_path))
    assert not built(floodlight(range_m=280, shape="disc", color_by="height")).passes
    assert "only by site or by overlap" in told.pop()


def test_the_halo_fades_to_both_sides_of_the_range(night):
    plain_radar(scan="none", halo_pct=100)
    spots = (on_bearing(90, distance) for distance in (800, 940, 1000, 1060, 1200))
    inside, near_inside, rim, near_outside, outside = brightness(Camera.above(3200), 0, *spots)
    assert inside == outside == 0
    assert near_inside == pytest.approx(near_outside, abs=12)
    assert 30 < near_inside < rim - 30


@pytest.mark.parametrize("shade", ["white", "#19ff8c", "black"])
def test_a_ring_stands_out_on_any_ground(tmp_path, shade):
    use_terrain(write_dem(tmp_path, np.zeros((100, 100)), 60), shade=shade)
    add_effect(vector(point()), "radar", range_m=1000, scan="none")
    camera = Camera.above(2600)
    row, column = camera.pixel(*on_bearing(90, 500))
    assert np.ptp(camera.picture()[row, column - 3 : column + 4, 1]) > 100
