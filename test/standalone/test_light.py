"""What the sun does to the picture: shadows, colours, the sky, night, edges and highlights."""

import math

import numpy as np
import pytest
from ground_inputs import GROUND_M, yard_tiles
from qgis._3d import QgsPolygon3DSymbol, QgsRuleBased3DRenderer, QgsTiledSceneLayer3DRenderer
from qgis.core import QgsHillshadeRenderer, QgsProject, QgsReadWriteContext, QgsRectangle
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtXml import QDomDocument

import effects3d
from effects3d.plugin.sources.times import read_seconds, utc
from effects3d.plugin.views.offscreen import Shot, offscreen_scene
from effects3d.plugin.views.setup import project_scene
from support import (
    UTM,
    Camera,
    X,
    Y,
    add_building,
    crs,
    hills,
    linear,
    moved,
    pixels,
    square,
    use_terrain,
    vector,
    write_dem,
)

GREY = 128
LEVEL_VIEW = Camera((X, Y - 3000, 900), (X, Y, 900), (320, 180))


def grey_ground(x=X, y=Y, in_crs=UTM, color="#808080"):
    layer = vector(square(4000, x, y), in_crs=in_crs)
    layer.renderer().symbol().setColor(QColor(color))
    QgsProject.instance().addMapLayer(layer)


def shadow_end(camera, picture, start, step):
    """How many steps from the start the ground comes back into the sun."""
    places = (camera.pixel(*(np.add(start, np.multiply(step, n))), 0) for n in range(30, 450))
    return 30 + next(n for n, place in enumerate(places) if picture[place][1] > 100)


def extruded():
    add_building(square(50), 200)


def ruled():
    root = QgsRuleBased3DRenderer.Rule(None)
    for height, wanted in ((900, "$area < 1"), (200, "ELSE")):
        symbol = QgsPolygon3DSymbol()
        symbol.setExtrusionHeight(height)
        root.appendChild(QgsRuleBased3DRenderer.Rule(symbol, wanted))
    add_building(square(50), 1).setRenderer3D(QgsRuleBased3DRenderer(root))


def reopened():
    """The bindings give QGIS's own copy of a 3D renderer another class than a script's."""
    layer = add_building(square(50), 200)
    document, context = QDomDocument(), QgsReadWriteContext()
    layer.exportNamedStyle(document, context)
    effects3d.register()
    assert layer.importNamedStyle(document)[0]


def modelled():
    effects3d.add_effect(vector(square(50)), "model", extrusion_m=200)


@pytest.mark.parametrize("add_block", [reopened, ruled, modelled])
def test_a_block_200_m_high_casts_346_m_under_a_sun_at_30_degrees(add_block):
    grey_ground()
    add_block()
    effects3d.set_sun(azimuth_deg=270, elevation_deg=30)
    camera = Camera.above(800, X + 200)
    picture = camera.picture()
    assert shadow_end(camera, picture, (X + 50, Y), (1, 0)) == pytest.approx(346.4, abs=4)
    assert picture[camera.pixel(X + 200, Y + 250, 0)] == pytest.approx(GREY, abs=1)
    # These are the plain colours of a model, and of the roof that QGIS draws by default.
    roof = 231 if add_block is modelled else 188
    assert picture[camera.pixel(X, Y, 200)] == pytest.approx(roof, abs=4)


def test_switching_the_sun_off_and_on_leaves_a_roof_as_qgis_draws_it():
    grey_ground()
    extruded()
    camera = Camera.above(800, size=(32, 32))
    shot, project = Shot(camera.eye, camera.target), QgsProject.instance()
    scene = project_scene(project, crs(UTM), QgsRectangle(X, Y, X, Y).buffered(1000))
    with offscreen_scene(scene, camera.size, shot) as pictures:
        for shown in (False, True, False, True):
            effects3d.set_sun(shown=shown)
            assert pixels(pictures.take(shot))[16, 16] == pytest.approx(188, abs=2)


def test_a_block_of_terrain_casts_as_far(tmp_path):
    heights = np.zeros((400, 400))
    heights[180:220, 100:140] = 200
    use_terrain(write_dem(tmp_path, heights, cell=2.5))
    effects3d.set_sun(azimuth_deg=270, elevation_deg=30)
    camera = Camera.above(800)
    end = shadow_end(camera, camera.picture(), (X - 150, Y), (1, 0))
    assert end == pytest.approx(346.4, abs=6)


@pytest.mark.parametrize("scene_crs", ["EPSG:3857", "EPSG:3413"])
def test_shadows_keep_true_north_and_true_metres(scene_crs):
    """Web Mercator doubles lengths at 60° N, and the polar grid is turned by 60° at 15° E."""
    QgsProject.instance().setCrs(crs(scene_crs))
    x, y = moved(15, 60, "EPSG:4326", scene_crs)
    north = np.subtract(moved(15, 60 + 1 / 111_412, "EPSG:4326", scene_crs), (x, y))
    grey_ground(x, y, scene_crs)
    tower = vector(square(15, x, y), in_crs=scene_crs)
    effects3d.add_effect(tower, "model", extrusion_m=200)
    effects3d.set_sun(azimuth_deg=180, elevation_deg=30)
    camera = Camera.above(1600, *((x, y) + 200 * north))
    half_m = 15 / np.abs(north).max()
    end = shadow_end(camera, camera.picture(), (x, y), north)
    assert end == pytest.approx(346.4 + half_m, abs=7)


def test_3d_tiles_are_lit_and_cast_shadows(tmp_path):
    QgsProject.instance().setCrs(crs(UTM))
    effects3d.register()
    tiles = yard_tiles(tmp_path)
    tiles.setRenderer3D(QgsTiledSceneLayer3DRenderer())
    QgsProject.instance().addMapLayer(tiles)
    camera = Camera((X - 10, Y - 1, GROUND_M + 30), (X + 14, Y, GROUND_M), (160, 120))
    places = ((20, GROUND_M + 3), (14, GROUND_M), (4, GROUND_M))
    wall, near, far = (camera.pixel(X + east, Y, up) for east, up in places)
    effects3d.set_sun(azimuth_deg=270, elevation_deg=30)
    sunny = camera.picture()[..., 1]
    effects3d.set_sun(azimuth_deg=90)
    shaded = camera.picture()[..., 1]
    assert shaded[wall] < 0.7 * sunny[wall]
    assert shaded[near] < 0.7 * sunny[near]
    assert shaded[far] == pytest.approx(sunny[far], abs=3)


def test_a_clouds_shadow_falls_away_from_the_sun(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((100, 100)), 200), shade="red")
    cloud = {"rain_mm_h": 0, "cloud_base_m": 2000, "cloud_m": 400, "cloud_cover_pct": 100}
    effects3d.add_effect(vector(square(1000)), "weather", **cloud)
    effects3d.set_sun(azimuth_deg=270, elevation_deg=30)
    camera = Camera.above(16_000, size=(160, 160))
    picture = camera.picture()
    shadow = np.argwhere((picture[..., 0] < 210) & (picture[..., 1] < 40))
    expected = camera.pixel(X + 2200 / math.tan(math.radians(30)), Y, 0)
    assert shadow.mean(axis=0) == pytest.approx(expected, abs=4)


def test_a_far_mountain_shades_what_is_seen_from_close_by(tmp_path):
    heights = np.zeros((200, 200))
    heights[:, 20:30] = 1500
    use_terrain(write_dem(tmp_path, heights, cell=50), shade="#808080")
    add_building(square(1, X + 30, Y), 3)
    camera = Camera.above(8, size=(16, 16))
    effects3d.set_sun(azimuth_deg=90, elevation_deg=15)
    sunny = camera.picture().mean()
    effects3d.set_sun(azimuth_deg=270)
    assert camera.picture().mean() < 0.7 * sunny


def test_the_maps_time_moves_the_sun_in_a_picture():
    grey_ground()
    extruded()
    effects3d.set_sun(follows_map_time=True)
    camera = Camera.above(900, size=(160, 160))
    for when, side in (("2024-03-20 07:00", -1), ("2024-03-20 15:15", 1)):
        at = utc(read_seconds(when))
        picture = pixels(effects3d.render(camera.eye, camera.target, camera.size, when=at))
        dark, lit = (picture[camera.pixel(X + 200 * s, Y + 80, 0)][1] for s in (side, -side))
        assert dark < 0.75 * lit


@pytest.mark.parametrize("color", ["#ffffff", "#d7191c", "#2b83ba"])
def test_level_ground_keeps_its_legends_colour(color):
    grey_ground(color=color)
    picture = Camera.above(500, size=(32, 32)).picture()
    assert np.abs(picture - QColor(color).getRgb()[:3]).max() <= 1


def test_slopes_are_shaded_in_their_own_hue_until_the_light_is_switched_off(tmp_path):
    use_terrain(write_dem(tmp_path, hills(128), cell=30), shade="#e08030")
    camera = Camera.above(3000, size=(120, 120))
    lit = camera.picture().reshape(-1, 3)
    assert lit[:, 0].std() > 15
    assert lit.max() < 254
    hues = [QColor(*each).hue() for each in lit[::7].astype(int).tolist()]
    assert np.abs(np.subtract(hues, QColor("#e08030").hue())).max() <= 5
    effects3d.set_sun(shown=False)
    assert np.abs(camera.picture() - (0xE0, 0x80, 0x30)).max() <= 1


def test_a_baked_hillshade_keeps_its_relief_and_is_not_crushed(tmp_path):
    layer = use_terrain(write_dem(tmp_path, hills(128), cell=30))
    layer.setRenderer(QgsHillshadeRenderer(layer.dataProvider(), 1, 315, 45))
    camera = Camera.above(3000, size=(120, 120))
    lit = camera.picture()[..., 1].ravel()
    effects3d.set_sun(shown=False)
    baked = camera.picture()[..., 1].ravel()
    assert np.corrcoef(lit, baked)[0, 1] > 0.8
    assert lit.mean() > 0.85 * baked.mean()
    assert np.mean(lit < 20) < np.mean(baked < 20) + 0.02


def test_a_street_gets_less_sky_than_open_ground_in_the_same_shadow():
    grey_ground()
    for y in (Y - 60, Y + 60):
        add_building(square(50, X, y), 60)
    effects3d.set_sun(azimuth_deg=180, elevation_deg=25)
    camera = Camera.above(600, size=(300, 300))
    light = linear(camera.picture())[..., 1]
    assert light[camera.pixel(X, Y, 0)] < 0.75 * light[camera.pixel(X, Y + 200, 0)] < 0.06


def test_a_sunset_and_a_night_need_no_other_call():
    grey_ground()
    effects3d.set_sun(azimuth_deg=0, elevation_deg=1)
    sunset = LEVEL_VIEW.picture()
    red, green, blue = sunset[86, 100]
    assert red > green + 25 > blue + 50
    assert sunset[0, 0, 2] > sunset[0, 0, 0]
    effects3d.set_sun(elevation_deg=-30)
    night = LEVEL_VIEW.picture()
    assert 8 < np.median(night[:90]) < 40
    assert 8 < night[170].mean() < 45
    assert (night[:80, :, 1] > 70).sum() > 5  # stars


def test_the_full_moon_shows_where_it_stands():
    x, y = moved(11.4041, 47.2692, "EPSG:4326", "EPSG:3857")
    grey_ground(x, y, "EPSG:3857")
    effects3d.set_sun("2024-09-18 02:34")
    azimuth, elevation = math.radians(237.57), math.radians(22.187)
    target = (x + 99 * math.sin(azimuth), y + 99 * math.cos(azimuth), 9 + 99 * math.tan(elevation))
    disc = Camera((x, y, 9), target, (301, 301)).picture()[120:181, 120:181].min(axis=2) > 190
    assert np.argwhere(disc).mean(axis=0) == pytest.approx((30, 30), abs=1.5)


def test_the_ground_runs_on_to_the_horizon(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((64, 64)), cell=30), shade="#406030")
    effects3d.set_sky(visibility_m=1e6)
    column = LEVEL_VIEW.picture()[105:, 160]
    assert np.abs(np.diff(column, 2, axis=0)).max() < 5  # It fades with no step.
    assert column[-1] == pytest.approx((0x40, 0x60, 0x30), abs=10)


def test_a_roofs_edge_is_smooth():
    grey_ground(color="#000000")
    add_building(f"Polygon(({X} {Y}, {X + 400} {Y + 50}, {X} {Y + 300}, {X} {Y}))", 100)
    camera = Camera.above(500, X + 150, Y + 100, size=(200, 200))

    def raggedness():
        row = camera.pixel(X + 150, Y + 19, 100)[0]
        strip = camera.picture()[row - 15 : row + 15, 60:140, 1]
        covered = strip.sum(axis=0) / strip[0]
        return np.polyfit(np.arange(80), covered, 1, full=True)[1][0]

    smooth = raggedness()
    effects3d.set_sun(shown=False)
    assert smooth < raggedness() / 4


def test_a_ridge_in_front_of_a_lake_is_smooth():
    """The block has the colour of the lake's bed, so only the depths show its edge."""
    grey_ground(color="#bcbcbc")
    add_building(f"Polygon(({X} {Y}, {X + 400} {Y + 50}, {X} {Y + 300}, {X} {Y}))", 100)
    effects3d.add_effect(vector(square(900)), "water", level_m=20, clarity_m=0.1)
    effects3d.set_sun(elevation_deg=90)
    camera = Camera.above(500, X + 150, Y + 100, size=(200, 200))
    row = camera.pixel(X + 150, Y + 19, 100)[0]
    strip = camera.picture()[row - 15 : row + 15, 60:140, 0]
    assert ((strip > strip[-1] + 25) & (strip < strip[0] - 25)).any(axis=0).mean() > 0.4


def glowing_disc(strength):
    code = f"vec3 effect(Scene s) {{ return vec3(1.0, 0.3, 0.05) * {strength:.1f}; }}"
    layer = effects3d.add_effect(vector(square(40)), "shader", code=code, edge_m=0)
    effects3d.trust_shaders()
    picture = Camera.above(500, size=(200, 200)).picture()
    QgsProject.instance().removeMapLayer(layer)
    return picture


def test_highlights_stay_apart_and_glow_at_night():
    grey_ground()
    effects3d.set_sun(elevation_deg=-30)
    dim, bright = glowing_disc(4), glowing_disc(8)
    assert dim[100, 100, 1] + 5 < bright[100, 100, 1] < 250
    beside, far = dim[100, 128, 0], dim[2, 2, 0]
    assert beside > far + 30
