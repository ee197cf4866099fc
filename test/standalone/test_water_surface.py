"""Waves, reflections, rivers, the simple surface and the project's wind."""

import numpy as np
import pytest
from qgis._3d import QgsPolygon3DSymbol, QgsVectorLayer3DRenderer
from qgis.core import Qgis, QgsProject, QgsVectorLayer
from qgis.PyQt.QtGui import QColor, QImage

from effects3d import add_effect, set_wind
from effects3d.plugin.physics import waves
from support import (
    Camera,
    X,
    Y,
    bluish,
    box,
    crs,
    differs,
    map_picture,
    shared,
    span,
    square,
    use_terrain,
    vector,
    write_dem,
)

GREY = np.full(3, 128.0)
MIRROR = {"color": "black", "shallow_color": "black", "clarity_m": 0.01, "wind_speed_m_s": 0}


def drift(camera, time_s, step_s):
    """How many pixels (right, down) the middle of the picture moves."""
    first, second = (camera.picture(t)[150:250, 150:250, 2] for t in (time_s, time_s + step_s))
    spectra = [np.fft.fft2(picture - picture.mean()) for picture in (first, second)]
    match = np.fft.fftshift(np.fft.ifft2(spectra[1] * spectra[0].conj()).real)
    down, right = np.unravel_index(match.argmax(), match.shape)
    return right - 50, down - 50


def test_wave_height_and_shallow_water_dispersion():
    assert waves.significant_height_m(np.array(10.0), np.array(1e4)) == pytest.approx(
        0.511, abs=1e-3
    )
    assert waves.significant_height_m(np.array(10.0), np.array(1e7)) == pytest.approx(24.3 / 9.81)
    depths = np.array([0.1, 2, 10, 50])
    number = 2 * np.pi / waves.wavelength_m(np.array(5.0), depths)
    assert 9.81 * number * np.tanh(number * depths) == pytest.approx((2 * np.pi / 5) ** 2)


def test_swell_has_the_length_and_speed_of_its_period():
    add_effect(
        vector(square(9000)),
        "water",
        level_m=500,
        wave_period_s=5,
        wave_height_m=2,
        wind_speed_m_s=0,
    )
    camera = Camera.above(483, X - 300, z=500)  # a metre to a pixel
    green = camera.picture()[..., 1]
    power = np.square(np.abs(np.fft.rfft(green - green.mean(axis=1, keepdims=True)))).mean(axis=0)
    assert 400 / (4 + power[4:40].argmax()) == pytest.approx(39, abs=6)
    assert drift(camera, 0, 1)[0] == pytest.approx(7.8, abs=2)


def test_waves_are_displaced_so_a_low_view_sees_more_of_their_faces():
    """Faces turned toward the eye mirror less sky."""
    looks = {
        "color": "black",
        "shallow_color": "black",
        "foam_pct": 0,
        "wave_period_s": 5,
        "wind_speed_m_s": 0,
    }
    sea = add_effect(vector(square(9000)), "water", level_m=500, wave_height_m=3, **looks)
    camera = Camera((X + 60, Y, 506), (X, Y, 500))
    rough = np.mean([camera.picture(t)[135:165, :, 2] for t in range(5)])
    sea.set_parameters(wave_height_m=0)
    assert rough < camera.picture()[135:165, :, 2].mean() - 20


def test_terrain_buildings_and_other_effects_are_reflected(tmp_path):
    heights = np.zeros((200, 200))
    heights[40:50, 40:70] = 150
    use_terrain(write_dem(tmp_path, heights, 10), shade="red")
    towers, symbol = vector(square(60, X, Y + 560)), QgsPolygon3DSymbol()
    symbol.setExtrusionHeight(150)
    symbol.setAltitudeClamping(Qgis.AltitudeClamping.Absolute)
    symbol.materialSettings().setAmbient(QColor("lime"))
    towers.setRenderer3D(QgsVectorLayer3DRenderer(symbol))
    QgsProject.instance().addMapLayer(towers)
    fog = {"rain_mm_h": 0, "visibility_m": 20, "top_m": 300, "edge_m": 1, "color": "yellow"}
    add_effect(vector(square(100, X + 400, Y + 600)), "weather", **fog)
    add_effect(vector(box(X - 990, Y - 990, X + 990, Y + 480)), "water", level_m=1, **MIRROR)
    camera = Camera((X, Y - 900, 60), (X, Y + 500, 0), (600, 400))
    picture = camera.picture()
    hill, tower, cloud, sky = (
        picture[camera.pixel(X + east, Y + 500, -80)] for east in (-450, 0, 400, 180)
    )
    assert hill[0] > 3 * hill[1:].max()
    assert tower[1] > 1.3 * tower[[0, 2]].max()
    assert cloud[:2].min() > 1.5 * cloud[2]
    assert sky[2] > sky[0] > 100
    above_the_image = picture[camera.pixel(X - 450, Y + 500, -185)]
    assert above_the_image[2] > above_the_image[0]


def test_the_bed_shows_through_and_wavers(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((100, 100)), 1), shade="white")
    stripe = QgsProject.instance().addMapLayer(vector(box(X - 1, Y - 50, X + 1, Y + 50)))
    stripe.renderer().symbol().setColor(QColor("black"))
    add_effect(vector(square(45)), "water", level_m=3, clarity_m=50, wind_speed_m_s=6)
    dark = Camera((X, Y - 12, 25), (X, Y, 0)).picture()[100:200, 150:250, 1] < 130
    assert dark[:, 45:55].mean() > 0.9
    assert not dark[:, :20].any()
    assert np.ptp(dark.argmax(axis=1)) >= 3


def test_foam_lines_the_shore_and_tops_waves_only_in_a_strong_wind():
    looks = {
        "color": "black",
        "shallow_color": "black",
        "clarity_m": 0.01,
        "fetch_m": 20_000,
        "foam_pct": 100,
    }
    lake = add_effect(vector(square(200)), "water", level_m=50, wind_speed_m_s=4, **looks)

    def white():
        return map_picture([lake], 200, size=800)[..., 0] > 120

    assert white()[:, :4].any(axis=1).mean() > 0.2
    assert white()[50:-50, 50:-50].mean() < 0.002
    lake.set_parameters(wind_speed_m_s=16)
    assert white()[100:-100, 100:-100].mean() == pytest.approx(0.049, abs=0.035)


def test_under_water_the_distance_is_murk_and_the_sky_a_window(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((100, 100)), 10), shade="red")
    add_effect(vector(square(450)), "water", level_m=10, clarity_m=8, wind_speed_m_s=0)
    ahead = Camera((X, Y, 8), (X, Y + 50, 8)).picture()
    assert ahead[150, 200, 2] > 3 * ahead[150, 200, 0]
    assert Camera((X, Y, 1), (X, Y + 1, 0)).picture()[150, 200, 0] > 200
    upward = Camera((X, Y, 8), (X, Y + 10, 8 + 10 / np.tan(np.radians(48.6)))).picture()[:, 200, 0]
    assert upward[130] > 2 * upward[170]  # Snell's window ends 48.6° from the zenith


@pytest.fixture
def valley(tmp_path):
    """Falls 1 in 20 to the east."""
    east, north = np.meshgrid(*[np.linspace(-495, 495, 100)] * 2)
    use_terrain(write_dem(tmp_path, 100 - east / 20 + np.maximum(np.abs(north) - 40, 0) / 5, 10))


@pytest.mark.parametrize("drawn", ["downhill", "uphill", "direction", "centreline"])
@pytest.mark.parametrize("surface", ["realistic", "simple"])
def test_a_river_slopes_with_its_valley_and_flows_down_it(valley, drawn, surface):
    ends = [f"{X - 480} {Y}", f"{X + 480} {Y}"][:: 1 if drawn == "downhill" else -1]
    line, banks = (
        vector(f"LineString({', '.join(ends)})"),
        vector(box(X - 480, Y - 30, X + 480, Y + 30)),
    )
    source, options = {
        "direction": (banks, {"flow_to_deg": 90}),
        "centreline": (banks, {"centrelines": line}),
    }.get(drawn, (line, {"width_m": 60}))
    looks = {"surface": surface, "ripple_speed_m_s": 0, "ripple_m": 1, "wind_from_deg": 0}
    add_effect(source, "water", flow_m_s=3, **looks, **options)
    for east in (-400, 400):
        level = 100 - east / 20
        camera = Camera((X + east, Y - 150, level + 60), (X + east, Y, level))
        top, bottom, _, _ = span(differs(camera.picture(), camera.bare_picture())[:, 199:201])
        expected = [camera.pixel(X + east, Y + side, level)[0] for side in (30, -30)]
        assert [top, bottom] == pytest.approx(expected, abs=2)
    # A tenth of a metre to a pixel, for 0.3 s.
    assert drift(Camera.above(48.3, X - 100, z=105), 0.85, 0.3) == pytest.approx((9, 0), abs=1)


def test_real_rivers_that_stray_from_the_valley_are_named(told):
    use_terrain(shared("demo_karwendel/karwendel_dsm_30m.tif"))
    rivers = QgsVectorLayer(shared("water/rivers_rhine_inn.geojson"), "rivers")
    rivers.setSubsetString("name = 'Inn'")
    water = add_effect(rivers, "water", preset="river", width_m=300)
    assert differs(map_picture([water], 30_000, (690_000, 5_260_000)), GREY).sum() > 400
    assert any("strays from the valley floor" in text for text in told)
    told.clear()


@pytest.mark.parametrize("name", ["bering_sea_split_4326.geojson", "bering_sea_joined_3832.gpkg"])
def test_a_sea_across_the_antimeridian_is_whole(name):
    QgsProject.instance().setCrs(crs("EPSG:3832"))
    joined = QgsVectorLayer(shared("water/bering_sea_joined_3832.gpkg"))
    shape = next(joined.getFeatures()).geometry()
    centre, half = shape.boundingBox().center(), shape.boundingBox().width() / 1.8
    sea = add_effect(QgsVectorLayer(shared(f"water/{name}"), "sea"), "water", preset="ocean")
    wet = bluish(map_picture([sea], half, (centre.x(), centre.y())))
    assert wet.mean() * 4 * half**2 == pytest.approx(shape.area(), rel=0.02)


def test_a_simple_surface_takes_colour_opacity_and_the_users_normal_map(tmp_path, told):
    stripes = QImage(64, 64, QImage.Format.Format_RGB32)
    for x in range(64):
        for y in range(64):
            stripes.setPixelColor(
                x, y, QColor(128 + round(40 * np.sin(x / 64 * 2 * np.pi)), 128, 245)
            )
    stripes.save(str(tmp_path / "normals.png"))
    looks = {
        "surface": "simple",
        "color": "#0000ff",
        "specular_pct": 0,
        "ripple_m": 50,
        "ripple_speed_m_s": 10,
    }
    water = add_effect(
        vector(square(500)), "water", level_m=5, normal_map=tmp_path / "normals.png", **looks
    )
    blue = map_picture([water], 50, size=800)[200, :, 2]
    assert np.abs(np.fft.rfft(blue - blue.mean())).argmax() == 2
    water.set_parameters(ripple_amplitude=0, color="#80ff0000")
    assert np.ptp(map_picture([water], 200), axis=(0, 1)).max() == 0
    assert map_picture([water], 200)[0, 0] == pytest.approx((192, 75, 75), abs=12)
    water.set_parameters(normal_map="gone.png")
    map_picture([water], 200)
    assert "gone.png” is not a picture" in told.pop()


def test_layers_follow_the_projects_wind_unless_they_set_their_own(tmp_path):
    sea = add_effect(vector(square(9000)), "water", level_m=500, wave_period_s=5, wave_height_m=2)
    camera = Camera.above(483, X - 300, z=500)
    set_wind(speed_m_s=1, from_deg=0)
    assert drift(camera, 0, 1) == pytest.approx((0, 8), abs=2)
    sea.set_parameters(wind_from_deg=90)
    assert drift(camera, 0, 1) == pytest.approx((-8, 0), abs=2)
    with pytest.raises(ValueError, match="speed_m_s: -1"):
        set_wind(from_deg=5, speed_m_s=-1)
    project = QgsProject.instance()
    project.write(str(tmp_path / "windy.qgz"))
    project.clear()
    project.read(str(tmp_path / "windy.qgz"))
    assert float(project.customVariables()["effects3d_wind_from_deg"]) == 0


def test_rain_follows_the_projects_wind_and_gusts():
    rain = add_effect(vector(square(4000)), "weather", rain_mm_h=40)
    camera = Camera((X, Y, 50), (X, Y + 100, 40))
    set_wind(9, 90, 0)
    steady = camera.picture(2.5)
    set_wind(gust_m_s=9)
    assert differs(camera.picture(2.5), steady).sum() > 500
    rain.set_parameters(wind_speed_m_s=9, wind_from_deg=90, wind_gust_m_s=0)
    set_wind(1, 200)
    assert (camera.picture(2.5) == steady).all()
