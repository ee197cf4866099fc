"""Radio paths, signal coverage and the probability of detection."""

import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from qgis.core import NULL, QgsPointXY, QgsProcessingException, QgsProperty
from qgis.PyQt.QtGui import QColor, QImage

from effects3d import add_effect
from effects3d.plugin.coverage.profile import Profile
from effects3d.plugin.coverage.rays import SteepestPoints
from effects3d.plugin.effects.radar.palettes import CLASSES
from effects3d.plugin.physics import diffraction
from effects3d.plugin.physics.detection import Detector
from effects3d.plugin.physics.diffraction import Link, Points
from support import (
    TEMPORARY,
    UTM_SCALE,
    Camera,
    Log,
    X,
    Y,
    add_building,
    box,
    cells_of,
    hills,
    map_picture,
    moved,
    point,
    run,
    shared,
    use_terrain,
    vector,
    write_dem,
)

RIDGE = [100, 105, 110, 130, 170, 220, 170, 130, 110, 105, 100]
NO_ROOFS = Points(np.zeros(0), np.zeros(0))


def line(*vertices):
    return f"LineString({', '.join(f'{x} {y}' for x, y in vertices)})"


def along_profile(folder, heights, step_m, log=None, **parameters):
    """Runs pathprofile from south to north on UTM's central meridian, and returns its feature."""
    cell = step_m * UTM_SCALE
    dem = write_dem(folder, np.tile(np.array(heights)[::-1, None], 3), cell, nodata=-9999)
    half = cell * (len(heights) - 1) / 2
    paths = vector(line((X, Y - half), (X, Y + half)))
    return next(run("pathprofile", log, INPUT=paths, DEM=dem, **parameters)["OUTPUT"].getFeatures())


@pytest.mark.parametrize(("v", "db"), [(-0.78, 0), (0, 6.033), (1, 13.926), (2.4, 20.539)])
def test_the_knife_edge(v, db):
    assert diffraction.knife_edge_db(v) == pytest.approx(db, abs=0.001)


@pytest.mark.parametrize(
    ("mhz", "km", "db", "radius_m"), [(100, 50, 106.427, 167.647), (5800, 20, 133.737, 13.922)]
)
def test_free_space_and_the_fresnel_zone(mhz, km, db, radius_m):
    link = Link(mhz, 1)
    assert diffraction.free_space_db(1000 * km, link) == pytest.approx(db, abs=0.001)
    assert diffraction.fresnel_radius_m(250 * km, 1000 * km, link) == pytest.approx(radius_m, 1e-4)


@pytest.mark.parametrize(
    ("heights", "step_m", "mhz", "mast_m", "db"),
    [
        (RIDGE, 1000, 900, 30, 36.848),
        ([200, 220, 310, 260, 230, 210, 240, 330, 280, 230, 210], 2000, 150, 20, 42.385),
        ([0] * 11, 5000, 600, 30, 33.141),
        ([100, 100, 100, 102, 108, 112, 108, 102, 100, 100, 100], 1000, 900, 30, 7.718),
    ],
)
def test_the_worked_profiles(tmp_path, heights, step_m, mhz, mast_m, db):
    path = along_profile(tmp_path, heights, step_m, FREQUENCY=mhz, MAST=mast_m, TARGET=10)
    assert path["diffraction_db"] == pytest.approx(db, abs=0.01)
    assert path["length_m"] == pytest.approx(10 * step_m, abs=0.5)


def itu_profile(name):
    """The distances in km, the ground and its cover."""
    text = Path(shared(f"itu/{name}.csv")).read_text()
    rows = text.split("{Begin of Profile}")[1].split("{End of Profile}")[0].split("\n")[2:-1]
    return np.array([row.split(",")[:4] for row in rows], float).T[[0, 1, 3]]


@pytest.mark.parametrize(
    ("name", "mhz", "masts_m", "db"),
    [
        ("b2iseac_rural_land_10km", 95.3, (60, 7), 28.496),
        ("rburg_rural_noclutter", 98.2, (12, 19), 60.539),
        ("b2iseac", 95.3, (60, 7), 41.280),
    ],
)
def test_the_official_profiles(name, mhz, masts_m, db):
    km, ground_m, cover_m = itu_profile(name)
    cover = Points(1000 * km[1:-1], (ground_m + cover_m)[1:-1])
    antennas_m = tuple(ground_m[[0, -1]] + masts_m)
    profile = Profile(1000 * km, ground_m, cover, antennas_m, Link(mhz, 8930.777 / 6371))
    assert profile.diffraction_db() == pytest.approx(db, abs=0.01)


def test_an_official_profile_as_a_dem(tmp_path):
    _, ground_m, _ = itu_profile("rburg_rural_noclutter")
    values = {"FREQUENCY": 98.2, "MAST": 12, "TARGET": 19, "K_FACTOR": 8930.777 / 6371}
    path = along_profile(tmp_path, ground_m, 100, **values)
    assert path["diffraction_db"] == pytest.approx(60.539, abs=0.02)


def test_clearance_and_the_masts_that_would_do(tmp_path):
    path = along_profile(tmp_path, RIDGE, 1000, MAST=30, TARGET=10)
    lacking_m, radius_m = 220 + 5000**2 / (2 * 8_494_667) - 120, 28.858
    assert path["clearance_m"] == pytest.approx(-lacking_m, abs=0.01)
    assert path["fresnel_share"] == pytest.approx(-lacking_m / radius_m, abs=0.001)
    assert path["free_space_db"] == pytest.approx(111.533, abs=0.001)
    assert path["worst_at_m"] == pytest.approx(5000, abs=1)
    for field, share in (("mast_needed_m", 0.6), ("mast_sight_m", 0)):
        raised = along_profile(tmp_path, RIDGE, 1000, MAST=path[field], TARGET=10)
        assert raised["fresnel_share"] == pytest.approx(share, abs=0.001)


@given(
    st.lists(st.floats(0, 900), min_size=3, max_size=40),
    st.tuples(st.floats(1, 300), st.floats(1, 300)),
    st.floats(30, 50_000),
    st.floats(10, 5000),
)
def test_a_path_loses_as_much_in_both_directions(heights, masts_m, mhz, step_m):
    ground_m, losses = np.array(heights), []
    for way in (1, -1):
        antennas_m = tuple((ground_m[[0, -1]] + masts_m)[::way])
        distance_m = step_m * np.arange(len(heights))
        profile = Profile(distance_m, ground_m[::way], NO_ROOFS, antennas_m, Link(mhz, 4 / 3))
        losses.append(profile.diffraction_db())
    assert losses[0] >= 0
    assert losses[0] == pytest.approx(losses[1], abs=0.01)


def test_a_void_is_bridged_and_marked(tmp_path):
    path = along_profile(tmp_path, [*RIDGE[:2], -9999, *RIDGE[3:]], 1000, MAST=30, TARGET=10)
    assert path["uncertain"] == 1
    assert path["diffraction_db"] == pytest.approx(36.848, abs=0.05)


def test_numbers_outside_the_model_name_its_range(tmp_path):
    with pytest.raises(QgsProcessingException, match=r"FREQUENCY.*between 30 and 50000"):
        along_profile(tmp_path, RIDGE, 1000, FREQUENCY=2.4)
    log = Log()
    along_profile(tmp_path, RIDGE, 1000, log, TARGET=0)
    assert "between 1 and 3,000 m" in log.warnings[0]


def test_paths_keep_their_fields_and_plots_keep_names_as_text(tmp_path):
    ends = [[(X - 900, Y), (X + 900, Y + 300)], [(X, Y), (X + 90_000, Y)], [(X, Y), (X, Y)]]
    rows = [
        (line(*(moved(*end, "EPSG:32633", "EPSG:4326") for end in pair)), name, 1)
        for pair, name in zip(ends, ("<b>A & B</b>", "off", "point"))
    ]
    paths = vector(*rows, in_crs="EPSG:4326", fields="field=name:string&field=loss_db:double")
    dem, log = write_dem(tmp_path, hills(100), 30), Log()
    for name in ("plot.html", "plot.png"):
        results = run("pathprofile", log, INPUT=paths, DEM=dem, PLOT=str(tmp_path / name))
    tested, *others = results["OUTPUT"].getFeatures()
    assert tested["name"] == "<b>A & B</b>"
    assert tested["loss_db"] == pytest.approx(tested["free_space_db"] + tested["diffraction_db"])
    assert [each["loss_db"] for each in others] == [NULL, NULL]
    assert "far end" in "".join(log.warnings)
    assert "between 1 m and 1,000 km" in "".join(log.warnings)
    assert "&lt;b&gt;A &amp; B" in (tmp_path / "plot.html").read_text(encoding="utf-8")
    assert QImage(str(tmp_path / "plot.png")).size().width() == 900


@given(st.integers(1, 700), st.integers(0, 2**31))
def test_a_ray_keeps_its_steepest_point_before_every_step(count, seed):
    heights = np.random.default_rng(seed).random((count, 1), np.float32)
    points = SteepestPoints(Points(np.arange(count)[:, None], heights), heights)
    kept = points.before(np.arange(1, count + 1), np.zeros(count, int))
    assert (kept.height_m.max(axis=0) == np.maximum.accumulate(heights[:, 0])).all()
    assert len(kept.height_m) <= 10 * count.bit_length()


def differences_from_paths(dem, site, in_crs, count=120, **parameters):
    """Compares signalcoverage with pathprofile at random cells."""
    reach = {"RANGE": parameters.pop("RANGE")}
    source = vector(point(*site), in_crs=in_crs)
    result = run("signalcoverage", INPUT=source, DEM=dem, **reach, **parameters)["OUTPUT"]
    loss_db, extent = cells_of(result), result.extent()
    cells = np.random.default_rng(3).permutation(np.argwhere(np.isfinite(loss_db)))[:count]
    x = extent.xMinimum() + (cells[:, 1] + 0.5) * result.rasterUnitsPerPixelX()
    y = extent.yMaximum() - (cells[:, 0] + 0.5) * result.rasterUnitsPerPixelY()
    paths = vector(*(line(site, end) for end in zip(x, y)), in_crs=in_crs)
    found = run("pathprofile", INPUT=paths, DEM=dem, **parameters)["OUTPUT"].getFeatures()
    return np.abs(loss_db[tuple(cells.T)] - [path["loss_db"] for path in found])


@pytest.mark.parametrize("mhz", [100, 2400])
@pytest.mark.parametrize(
    ("cell", "centre", "in_crs"), [(30, (X, Y), "EPSG:32633"), (0.0004, (-70, -52), "EPSG:4326")]
)
def test_coverage_agrees_with_single_paths(tmp_path, mhz, cell, centre, in_crs):
    dem = write_dem(tmp_path, hills(300), cell, centre, in_crs)
    site = (centre[0] + 20.3 * cell, centre[1] - 7.6 * cell)
    errors = differences_from_paths(dem, site, in_crs, RANGE=5000, TARGET=2, FREQUENCY=mhz)
    assert np.median(errors) < 0.1
    assert np.percentile(errors, 95) < 0.5


def test_coverage_agrees_with_single_paths_beyond_the_horizon(tmp_path):
    dem = write_dem(tmp_path, np.zeros((200, 200)), 600)
    errors = differences_from_paths(dem, (X, Y), "EPSG:32633", RANGE=55_000, TARGET=10)
    assert errors.max() < 0.3


def test_a_building_shades_a_path_and_its_cell_alike(tmp_path):
    dem = write_dem(tmp_path, np.zeros((101, 101)), 10)
    houses = add_building(box(X + 200, Y - 50, X + 230, Y + 50), 40)
    shared_values = {"DEM": dem, "BUILDINGS": houses, "TARGET": 5}
    paths = vector(line((X, Y), (X + 400, Y)), line((X, Y), (X - 400, Y)))
    behind, clear = run("pathprofile", INPUT=paths, **shared_values)["OUTPUT"].getFeatures()
    assert behind["clearance_m"] == pytest.approx(30 - 25 * 230 / 400 - 40, abs=0.05)
    assert clear["diffraction_db"] == 0
    result = run("signalcoverage", INPUT=vector(point()), RANGE=500, **shared_values)
    losses = cells_of(result["OUTPUT"])[50, [90, 10]]
    assert losses == pytest.approx([behind["loss_db"], clear["loss_db"]], abs=0.1)


def test_every_cell_in_range_gets_a_loss(tmp_path):
    dem = write_dem(tmp_path, hills(141), 30)
    result = run("signalcoverage", INPUT=vector(point()), DEM=dem, RANGE=2000)
    range_m = np.hypot(*(np.mgrid[-70:71, -70:71] * 30 / UTM_SCALE))
    assert (np.isfinite(cells_of(result["OUTPUT"])) == (range_m <= 2000)).all()


def test_the_level_follows_gain_pattern_and_tilt(tmp_path):
    dem = write_dem(tmp_path, np.zeros((101, 101)), 20)
    inputs = {"INPUT": vector(point()), "DEM": dem, "RANGE": 1000, "MAST": 101.5, "POWER": 40}
    antenna = {"GAIN": 17, "AZIMUTH": 90, "HORIZONTAL_WIDTH": 90, "TILT": 10, "VERTICAL_WIDTH": 10}
    result = run("signalcoverage", LEVEL=TEMPORARY, RECEIVER_GAIN=2, **inputs, **antenna)
    gain_db = cells_of(result["LEVEL"]) + cells_of(result["OUTPUT"]) - 42

    def off_axis_db(distance_m):
        return 12 * ((math.degrees(math.atan(100 / distance_m)) - 10) / 10) ** 2

    assert gain_db[50, 78] == pytest.approx(17 - off_axis_db(560), abs=0.02)
    assert gain_db[50, 95] == pytest.approx(17 - off_axis_db(900), abs=0.02)
    assert gain_db[30, 70] == pytest.approx(17 - 3 - off_axis_db(566), abs=0.02)
    assert gain_db[50, 22] == pytest.approx(17 - 25, abs=0.02)


def test_the_stronger_site_serves(tmp_path):
    dem = write_dem(tmp_path, np.zeros((21, 101)), 20)
    sites = vector((point(X - 900), 46), (point(X + 900), 40), fields="field=dbm:double")
    inputs = {"INPUT": sites, "DEM": dem, "MAST": 100, "TARGET": 100, "RANGE": 3000}
    result = run(
        "signalcoverage", POWER=QgsProperty.fromField("dbm"), BEST_SERVER=TEMPORARY, **inputs
    )
    # With 6 dB more, the first reaches twice as far: to 300 m east of the middle.
    assert cells_of(result["BEST_SERVER"])[10, [5, 64, 66, 95]].tolist() == [1, 1, 2, 2]


def test_the_probability_of_detection_is_exact():
    snr_db = [8, 10, 12, 13, 15, 20]
    steady = [0.0561, 0.2480, 0.6794, 0.8744, 0.9972, 1]
    assert Detector(0, 1e-6, 1).probability(snr_db) == pytest.approx(steady, abs=2e-4)
    fluctuating = 1e-6 ** (1 / (1 + 10 ** (np.array(snr_db) / 10)))
    assert Detector(1, 1e-6, 1).probability(snr_db) == pytest.approx(fluctuating, abs=1e-5)
    assert Detector(0, 1e-6, 10).snr_db(0.9) == pytest.approx(5.267, abs=0.005)
    assert Detector(0, 1e-4, 1).snr_db(0.9) == pytest.approx(11.749, abs=0.005)


@pytest.mark.parametrize("swerling", [1, 2, 3, 4])
def test_fluctuating_targets_agree_with_simulated_echoes(swerling):
    generator, detector = np.random.default_rng(swerling), Detector(swerling, 0.01, 4)
    shape, looks = (swerling + 1) // 2, (60_000, 1 if swerling % 2 else 4)
    noise = generator.normal(size=(2, 60_000, 4)) / math.sqrt(2)
    threshold = np.quantile((noise**2).sum(axis=(0, 2)), 0.99)
    echo = np.sqrt(generator.gamma(shape, 10**0.4 / shape, looks))
    detected = ((noise[0] + echo) ** 2 + noise[1] ** 2).sum(axis=1) > threshold
    assert detector.probability(4) == pytest.approx(detected.mean(), abs=0.01)


def test_the_map_of_detection_follows_the_radar_equation(tmp_path):
    heights = np.zeros((101, 101))
    heights[:, 45] = 900
    inputs = {"INPUT": vector(point()), "DEM": write_dem(tmp_path, heights, 200 * UTM_SCALE)}
    inputs.update(MAST=100, TARGET=100)
    chance = cells_of(run("detectionprobability", RANGE=8001, **inputs)["OUTPUT"])[50]
    assert chance[90] == pytest.approx(0.5, abs=0.005)
    assert chance[[55, 30]].tolist() == [1, 0]
    assert np.isnan(chance[95])

    radar = {"POWER": 1, "GAIN": 20, "WAVELENGTH": 0.1, "SENSITIVITY": -130, "NOISE": -115}
    chance = cells_of(run("detectionprobability", SWERLING=1, **radar, **inputs)["OUTPUT"])[50]
    echo_mw = 1e6 * 100**2 * 0.1**2 / ((4 * math.pi) ** 3 * 6000**4)
    assert chance[80] == pytest.approx(1e-6 ** (1 / (1 + echo_mw / 10**-11.5)), abs=0.002)


def classes_on_the_map(layer, classes, spots, half_m):
    """The index of the class whose colour the 2D map has at each spot."""
    layer.set_parameters(fill_pct=100, rings=0, scan="none", edge_pct=0)
    picture = map_picture([layer], half_m, size=400)
    rows, columns = (200 + (spots - (X, Y)) * (200 / half_m, -200 / half_m)).astype(int).T[::-1]
    colors = np.array([QColor(color).getRgb()[:3] for _, color, _ in classes])
    return np.linalg.norm(picture[rows, columns, None] - colors, axis=2).argmin(axis=1)


@pytest.mark.parametrize(
    ("color_by", "algorithm", "output", "values"),
    [
        ("detection", "detectionprobability", "OUTPUT", {"swerling": "1", "target_m": 400}),
        ("signal", "signalcoverage", "LEVEL", {"power_dbm": 10, "target_m": 5}),
    ],
)
def test_the_radar_effect_shows_the_algorithms_classes(
    tmp_path, color_by, algorithm, output, values
):
    use_terrain(write_dem(tmp_path, hills(160), 30))
    layer = add_effect(vector(point()), "radar", range_m=2000, color_by=color_by, **values)
    raster = run(algorithm, EFFECT=layer, **{output: TEMPORARY})[output]
    centres = (np.random.default_rng(1).integers(-45, 45, (300, 2)) + 0.5) * 30 + (X, Y)
    found = np.array([raster.dataProvider().sample(QgsPointXY(*at), 1)[0] for at in centres])
    wanted = np.searchsorted([limit for limit, _, _ in CLASSES[color_by]], found)
    shown = classes_on_the_map(layer, CLASSES[color_by], centres, 2000)
    assert len(set(wanted)) >= 3
    assert np.mean(shown == wanted) > 0.9


def test_a_volume_is_coloured_by_the_probability_of_detection():
    looks = {"volume": "fan", "start_deg": 90, "grid_deg": 0, "rings": 0, "fill_pct": 0}
    add_effect(vector(point()), "radar", range_m=1000, color_by="detection", swerling="1", **looks)
    camera = Camera((X + 500, Y - 1600, 300), (X + 500, Y, 300))
    picture = camera.picture()
    near_red, near_green, _ = picture[camera.pixel(X + 300, Y, 200)]
    far_red, _, far_blue = picture[camera.pixel(X + 930, Y, 250)]
    assert near_green > near_red + 30  # It is over 90% here,
    assert far_red > far_blue + 20  # and 30 to 50% there.
