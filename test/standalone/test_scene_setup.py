"""One call gives a project a terrain, a CRS, natural ground and a view, and can be undone."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from osgeo import gdal
from qgis.core import QgsMapLayerStyle, QgsProject, QgsProperty, QgsRasterLayer
from tile_server import TileServer

import effects3d
from effects3d.plugin.core.survey import rounded
from effects3d.plugin.effects import EFFECTS
from effects3d.plugin.geo.dems import is_dem
from effects3d.plugin.geo.natural_colors import natural_colors
from effects3d.plugin.geo.terrain import terrain_layer
from effects3d.plugin.layers.creation import add_suited_effect
from effects3d.plugin.views.framing import project_framing
from support import (
    UTM,
    Camera,
    X,
    Y,
    built,
    crs,
    differs,
    hills,
    moved,
    pixels,
    point,
    run,
    shape_kinds,
    shared,
    span,
    square,
    use_terrain,
    vector,
    write_dem,
)

PROJECT = QgsProject.instance()
SIZE = (240, 160)


def loaded(path, name="raster"):
    return PROJECT.addMapLayer(QgsRasterLayer(str(path), name))


def picture():
    return pixels(effects3d.render(size=SIZE))


def style_of(layer):
    style = QgsMapLayerStyle()
    style.readFromLayer(layer)
    return sorted(style.xmlData().split())


def state():
    layers = {name: (style_of(each), each.crs()) for name, each in PROJECT.mapLayers().items()}
    shown = PROJECT.layerTreeRoot().checkedLayers()
    return terrain_layer(PROJECT), PROJECT.crs(), PROJECT.customVariables(), shown, layers


def is_green(rgb):
    return (rgb[..., 1] > rgb[..., 2] + 6) & (rgb[..., 1] >= rgb[..., 0] - 12)


def test_a_grey_dem_becomes_natural_terrain_in_3d_alone_and_undo_restores_all(tmp_path):
    dem, area = loaded(write_dem(tmp_path, hills(96), 30)), vector(square(400))
    area.renderer().symbol().setColor(area.renderer().symbol().color().fromRgb(255, 0, 255))
    PROJECT.addMapLayer(area)
    effects3d.add_effect(area, "shader", code="vec3 effect(Scene scene) { return scene.color; }")
    before, above = state(), Camera.above(2000, z=300, size=SIZE)
    setup = effects3d.set_up_scene()
    assert setup.terrain is terrain_layer(PROJECT) is dem
    assert state()[3:] == before[3:]
    assert is_green(above.picture()).mean() > 0.97
    setup.undo()
    assert state() == before
    assert is_green(above.picture()).mean() < 0.01


def test_a_chosen_terrain_and_its_own_style_stay(tmp_path):
    chosen = use_terrain(write_dem(tmp_path, hills(64), 30), scale=2, shade="#2040c0")
    other = loaded(write_dem(tmp_path, hills(64) + 5, 30), "dem")
    PROJECT.layerTreeRoot().findLayer(other).setItemVisibilityChecked(False)
    assert effects3d.set_up_scene().terrain is chosen
    assert PROJECT.elevationProperties().terrainProvider().scale() == 2
    assert is_green(Camera.above(1200, z=600, size=SIZE).picture()).mean() < 0.01
    with pytest.raises(ValueError, match="already has “terrain”"):
        effects3d.set_up_scene(other)


def test_flat_ground_at_a_chosen_height_stays(tmp_path):
    loaded(write_dem(tmp_path, hills(64), 30), "dem")
    PROJECT.elevationProperties().terrainProvider().setOffset(120)
    assert effects3d.set_up_scene().terrain is None


def test_several_dems_are_named_and_nothing_changes_until_one_is_passed(tmp_path):
    first, _ = (loaded(write_dem(tmp_path, hills(64), 30), name) for name in ("one", "two"))
    before = state()
    with pytest.raises(ValueError, match="“two”, “one”"):
        effects3d.set_up_scene()
    with pytest.raises(ValueError, match="cannot be a terrain"):
        effects3d.set_up_scene("one.tif")
    assert state() == before
    assert effects3d.set_up_scene(first).terrain is first


def test_a_copy_a_far_dem_and_an_effects_own_raster_are_no_rivals(tmp_path):
    path = write_dem(tmp_path, hills(64), 30)
    loaded(path), loaded(path)
    loaded(write_dem(tmp_path, hills(64), 30, (X + 90_000, Y)))
    effects3d.add_effect(loaded(write_dem(tmp_path, hills(64), 30)), "fire")
    effects3d.add_effect(vector(point()), "radar")
    assert effects3d.set_up_scene().terrain.source() == path


@pytest.mark.parametrize(
    "name",
    [
        "demo_karwendel/karwendel_dsm_30m.tif",
        "demo_ozarks/ozarks_srtm_30m.tif",
        "city/alexandria_dsm.tif",
        "dem/craterlake-elev-16bit-30m.tif",
        "dem/autzen_dsm_feet.tif",
        "radar/bonn_gtopo.tif",
        "rivers/raleigh_ned_30m.tif",
    ],
)
def test_a_dem_is_told_from_its_hillshade_and_aspect_whatever_their_names(name, tmp_path):
    assert is_dem(QgsRasterLayer(shared(name), "layer"))
    scale = 111_000 if "crater" in name or "bonn" in name else 1
    for kind in ("hillshade", "aspect"):
        path, floats = str(tmp_path / f"{kind}.tif"), str(tmp_path / f"{kind}32.tif")
        gdal.DEMProcessing(path, shared(name), kind, scale=scale)
        gdal.Translate(floats, path, outputType=gdal.GDT_Float32)
        for file, title in ((path, "layer"), (floats, "layer"), (floats, f"dem_{kind}")):
            assert not is_dem(QgsRasterLayer(file, title)), (file, title)


@pytest.mark.parametrize(
    "name",
    [
        "dem/craterlake-imagery-30m.tif",
        "radar/dwd_rx_2014-08-10T2050_dbz.tif",
        "weather/gfs_wind10m_2014-01-31T03.tif",
    ],
)
def test_imagery_and_weather_are_no_terrain(name):
    loaded(shared(name))
    assert effects3d.set_up_scene().terrain is None


@pytest.mark.parametrize(
    ("in_project", "lonlat", "expected"),
    [
        ("EPSG:4326", (11.4, 47.3), "EPSG:32632"),
        ("EPSG:4326", (-70.6, -33.4), "EPSG:32719"),
        ("EPSG:3857", (18.9, 69.6), "EPSG:32634"),
        ("EPSG:3857", (36.8, -1.3), "EPSG:3857"),
        ("EPSG:2994", (-123.0, 44.0), "EPSG:2994"),
        ("EPSG:4326", (0.0, -88.0), "EPSG:32761"),
    ],
)
def test_the_crs_changes_only_where_it_distorts(in_project, lonlat, expected):
    PROJECT.setCrs(crs(in_project))
    effects3d.add_effect(vector(point(*lonlat), in_crs="EPSG:4326"), "particles")
    setup = effects3d.set_up_scene()
    assert PROJECT.crs().authid() == expected
    setup.undo()
    assert PROJECT.crs().authid() == in_project


def test_terrain_tiles_are_the_terrain_and_a_base_map_is_not(tmp_path):
    with TileServer(write_dem(tmp_path, hills(64), 60), deepest=12) as server:
        PROJECT.addMapLayer(server.base_map())
        assert effects3d.set_up_scene().terrain is None
        tiles = PROJECT.addMapLayer(server.terrarium())
        add_suited_effect(vector(point()), "model")
        assert effects3d.set_up_scene().terrain is tiles
        assert project_framing(PROJECT)[1][2] == pytest.approx(
            hills(64)[31:33, 31:33].mean(), abs=25
        )
        # The pale map shows, and not the grey tiles above it.
        assert np.median(picture()[SIZE[1] // 2 :, :, 0]) > 170
        PROJECT.clear()


def test_a_dem_with_no_crs_is_placed_under_the_effects():
    dem = loaded(shared("radar/bonn_gtopo.tif"))
    site = moved(7.07, 50.73, "EPSG:4326", "EPSG:25832")
    effects3d.add_effect(vector(point(*site), in_crs="EPSG:25832"), "particles")
    setup = effects3d.set_up_scene()
    assert (dem.crs().authid(), PROJECT.crs().authid()) == ("EPSG:4326", "EPSG:25832")
    assert 40 < project_framing(PROJECT)[1][2] < 250
    setup.undo()
    assert not dem.crs().isValid()


def test_render_frames_a_legible_group_of_scattered_small_things():
    spots = [point(X + 20 * step, Y) for step in range(3)] + [point(X + 40_000, Y + 9000)]
    layer = effects3d.add_effect(vector(*spots), "model", size_m=12, color="#ff0000")
    effects3d.set_up_scene()
    shown = picture()
    top, bottom, left, right = span(shown[..., 0] > 1.6 * shown[..., 1])
    assert right - left > 0.4 * SIZE[0]
    assert min(top, left, SIZE[1] - 1 - bottom, SIZE[0] - 1 - right) > 0
    layer.setOpacity(0)
    assert differs(shown, picture()).mean() > 0.03
    with pytest.raises(ValueError, match="target"):
        effects3d.render(eye=(X, Y, 100))


def test_a_view_of_tracks_frames_all_rows_and_not_the_first():
    rows = [(point(X + 10 * step, Y), "a", 1_600_000_000 + step) for step in range(4000)]
    effects3d.add_effect(vector(*rows, fields="field=id:string&field=time:double"), "track")
    assert X + 10_000 < project_framing(PROJECT)[1][0] < X + 30_000


def test_a_close_view_toward_a_dems_void_finishes_loading(tmp_path):
    heights = np.full((600, 600), 200.0)
    heights[:270] = -9999
    loaded(write_dem(tmp_path, heights, 100, nodata=-9999), "dem")
    effects3d.set_up_scene()
    shown = pixels(effects3d.render((X, Y - 30, 225), (X, Y, 222), (1280, 720)))
    assert shown[-20:, :, 1].mean() > shown[-20:, :, 2].mean() + 10  # The ground is green.


def test_the_camera_goes_round_a_hill_that_would_hide_the_effect(tmp_path):
    heights = np.zeros((101, 101))
    heights[54:] = 400  # The southern half is a cliff's top.
    use_terrain(write_dem(tmp_path, heights, 10))
    effects3d.add_effect(vector(point()), "model", size_m=30)
    eye, target = project_framing(PROJECT)
    assert eye[1] > Y - 35
    assert math.dist(target[:2], (X, Y)) < 40


def test_the_menu_starts_from_fields_and_add_effect_from_the_defaults():
    houses = vector((square(5), "17 m"), fields="field=HEIGHT:string", in_crs=UTM)
    assert effects3d.add_effect(houses, "model").parameters()["extrusion_m"] is None
    model = add_suited_effect(houses, "model")
    assert model.parameters()["extrusion_m"] == QgsProperty.fromField("HEIGHT")
    assert list(built(model).parts["extrusion_m"]) == [17]
    poles = vector((point(X - 20), 90, None), fields="field=direction:int&field=tilt:int")
    values = add_suited_effect(poles, "camera", height_m=6).parameters()
    assert values["heading_deg"] == QgsProperty.fromField("direction")
    assert (values["tilt_deg"], values["height_m"], values["buildings"]) == (15, 6, houses.id())


@pytest.mark.parametrize("name", EFFECTS)
@pytest.mark.parametrize("size", [0, 0.01, 30, 2e6])
def test_every_effect_starts_and_is_framed_on_any_size_of_feature(name, size, tmp_path):
    loaded(write_dem(tmp_path, hills(32), 30), "dem")
    shapes = {
        "Point": [point(), point(X + size)],
        "Line": [f"LineString({X} {Y}, {X + size} {Y + size})"],
        "Polygon": [square(size / 2)],
    }
    for kind in shape_kinds(name):
        layer = add_suited_effect(vector(*shapes[kind]), name)
        effects3d.set_up_scene()
        eye, target = project_framing(PROJECT)
        assert np.isfinite([eye, target]).all()
        assert eye[2] > target[2]
        PROJECT.removeMapLayer(layer)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.floats(1e-3, 1e7))
def test_a_rounded_value_is_near_and_has_two_digits(value):
    result = rounded(value)
    assert 0.86 < result / value < 1.16
    assert float(f"{result:.2g}") == result


def test_colours_follow_height_slope_and_latitude():
    def color(height_m, slope=0.0, latitude=47):
        heights = height_m + slope * 30 * np.tile(np.arange(-4.0, 4), (8, 1))
        return natural_colors(heights.astype(np.float32), 30, 30, latitude)[:3].mean(axis=(1, 2))

    assert is_green(color(600))
    assert np.ptp(color(600, slope=2)) < 15
    assert color(4000).min() > 215
    assert is_green(color(3000, latitude=5))
    assert not natural_colors(np.full((4, 4), np.nan, np.float32), 30, 30, 47).any()


def test_a_result_in_metres_is_never_taken_for_the_terrain(tmp_path):
    dem = write_dem(tmp_path, hills(64), 30)
    result = run("radarcoverage", INPUT=vector(point()), DEM=dem, RANGE=900)["OUTPUT"]
    result.setName("heights")
    PROJECT.layerTreeRoot().addLayer(result)
    assert effects3d.set_up_scene().terrain is None
