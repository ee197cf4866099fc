from datetime import datetime, timezone

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from qgis.core import (
    QgsProcessingException,
    QgsProject,
    QgsProperty,
    QgsRasterLayer,
    QgsVectorLayer,
)

from effects3d import add_effect, render
from effects3d.plugin.physics import fire
from effects3d.plugin.physics.fire_spread import arrival_min, length_to_breadth, slowness
from effects3d.plugin.render.viewpoint import View
from support import (
    Camera,
    Log,
    X,
    Y,
    box,
    built,
    cells_of,
    crs,
    differs,
    map_picture,
    pixels,
    point,
    ring,
    run,
    shared,
    span,
    square,
    use_terrain,
    vector,
    write_dem,
)

FLAMES_ALONE = {
    "smoke_pct": 0,
    "glow_pct": 0,
    "embers": False,
    "wind_speed_m_s": 0,
    "unburnt_pct": 0,
}
field = QgsProperty.fromField


def flaming(picture):
    return (picture[..., 0] > 200) & (picture[..., 0] - picture[..., 2] > 90)


def charred(picture):
    return picture.max(axis=-1) < 100


def test_worked_values():
    buoyancy, wind_m_s = np.array(100.0), np.array(5.0)
    assert fire.rise_coefficient(buoyancy, wind_m_s) * 100 ** (2 / 3) == pytest.approx(
        32.0, abs=0.05
    )
    assert fire.final_rise_m(buoyancy, wind_m_s) == pytest.approx(122.7, abs=0.05)
    assert fire.final_rise_m(np.array(16.0), np.array(0.0)) == pytest.approx(171.4, abs=0.05)
    assert fire.flame_length_m(np.array(1800)) == pytest.approx(2.44, abs=0.005)


@pytest.mark.parametrize(
    ("given", "flame_m"),
    [({"flame_m": 6}, 6), ({"intensity_kw_m": 1800}, 2.44), ({"radiative_power_mw": 10.8}, 2.44)],
)
def test_flames_stand_as_tall_as_their_length(given, flame_m):
    add_effect(vector(f"LineString({X - 20} {Y}, {X + 20} {Y})"), "fire", **given, **FLAMES_ALONE)
    camera = Camera((X, Y - 25, 1.5), (X, Y, 1.5), (600, 400))
    burning = np.mean([flaming(camera.picture(time_s)).mean(axis=1) for time_s in (1, 2.3)], axis=0)
    # A flame's length is where it is present half as often as at its foot.
    top = np.flatnonzero(burning > burning.max() / 2)[0]
    assert burning.max() > 0.45
    assert 1.5 + (200 - top) / 200 * 25 * np.tan(np.radians(22.5)) == pytest.approx(
        flame_m, rel=0.25
    )


def test_the_plume_rises_by_briggs_goes_east_widens_thins_and_shades_the_ground():
    smoke = {"heat_mw": 100 / 8.8, "smoke_m": 2000, "smoke_color": "black", "smoke_pct": 200}
    add_effect(vector(point()), "fire", flame_m=2, wind_speed_m_s=5, wind_from_deg=270, **smoke)
    camera = Camera((X + 600, Y - 1500, 0.5), (X + 600, Y, 0.5), (1000, 700))
    bare = camera.bare_picture()[:350, :, 2]
    hidden = np.mean([1 - camera.picture(t)[:350, :, 2] / bare for t in range(0, 300, 50)], axis=0)
    heights_m = (349.5 - np.arange(350)) / 350 * 1500 * np.tan(np.radians(22.5))

    def section(east):
        column = camera.pixel(X + east, Y, 0)[1]
        return hidden[:, column - 8 : column + 8].mean(axis=1)

    near, far = section(100), section(1100)
    assert np.average(heights_m, weights=near) == pytest.approx(32.0 + 1.1, abs=4)
    assert np.average(heights_m, weights=far) == pytest.approx(122.7 + 1.1, abs=14)
    assert (far > 0.02).sum() > 3 * (near > 0.02).sum()
    assert far.max() < 0.6 * near.max()
    assert not section(-60).any()
    # From under the plume, looking down. The sun stands in the south-east.
    shadow, beside = (Camera.above(15, X + 280, Y + north) for north in (20, -80))
    assert shadow.picture().mean() < shadow.bare_picture().mean() - 10
    assert not differs(beside.picture(), beside.bare_picture()).any()


def test_flames_light_their_surroundings_and_throw_embers(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((50, 50)), 10))
    blaze = add_effect(vector(point()), "fire", flame_m=4, **FLAMES_ALONE)
    camera = Camera((X, Y - 30, 12), (X, Y, 4))
    plain = camera.picture(1)
    blaze.set_parameters(glow_pct=100, embers=True)
    added = camera.picture(1) - plain
    near, far = (added[camera.pixel(X + east, Y, 0)] for east in (4, 16))
    assert near[0] > 10 > near[2]
    assert far[0] < 2
    assert (added[: camera.pixel(X, Y, 6)[0], :, 0] > 40).any()


def test_a_polygon_burns_along_its_edges_and_is_charred_but_for_its_island():
    outer, island = (ring(X - half, Y - half, X + half, Y + half) for half in (100, 30))
    blaze = add_effect(vector(f"Polygon({outer}, {island})"), "fire", **FLAMES_ALONE)
    camera = Camera.above(300)
    for picture, column_of in (
        (camera.picture(), lambda east: camera.pixel(X + east, Y, 0)[1]),
        (map_picture([blaze], 125), lambda east: int(200 + 1.6 * east)),
    ):
        flames, char = (test(picture)[160:240].mean(axis=0) for test in (flaming, charred))
        assert [
            flames[column_of(east) - 2 : column_of(east) + 3].max() > 0.1
            for east in (0, 30, 65, 100)
        ] == [False, True, False, True]
        assert [round(char[column_of(east)]) for east in (0, 65, 115)] == [0, 1, 0]


def at(hour, minute=0):
    return datetime(2024, 8, 1, hour, minute, tzinfo=timezone.utc)


ABOVE = Camera.above(1500)


def seen_at(when):
    return pixels(render(ABOVE.eye, ABOVE.target, ABOVE.size, 1, when))


def test_the_front_moves_between_timed_perimeters_and_burns_only_where_it_moves():
    rows = [
        (box(X - 400, Y - 300, X + east, Y + 300), f"2024-08-01 {hour}:00")
        for east, hour in ((-100, 12), (300, 16))
    ]
    add_effect(
        vector(*rows, fields="field=t:string"), "fire", time=field("t"), flame_m=10, **FLAMES_ALONE
    )
    assert not charred(seen_at(at(11))).any()
    for when, east in ((at(12), -100), (at(14), 100), (at(20), 300), (None, 300)):
        picture = seen_at(when)
        columns = np.flatnonzero(flaming(picture)[195:205].any(axis=0))
        assert columns == pytest.approx(ABOVE.pixel(X + east, Y, 0)[1], abs=5)
        assert charred(picture)[200, ABOVE.pixel(X - 300, Y, 0)[1]]


def test_timed_detections_burn_for_a_while():
    rows = [(point(X - 300), "2024-08-01T02:00Z"), (point(X + 300), "2024-08-01T10:00Z")]
    add_effect(
        vector(*rows, fields="field=t:string"), "fire", time=field("t"), flame_m=20, **FLAMES_ALONE
    )
    burning = [
        [half.any() for half in np.hsplit(flaming(seen_at(at(hour))), 2)] for hour in (1, 3, 11, 15)
    ]
    assert burning == [[False, False], [True, False], [True, True], [False, True]]


def test_an_arrival_raster_moves_the_front(tmp_path):
    distances_m = np.hypot(*(np.indices((101, 101)) - 50)) * 10
    arrivals = QgsRasterLayer(
        write_dem(tmp_path, np.where(distances_m < 480, distances_m / 4, -9999), 10)
    )
    QgsProject.instance().setCrs(arrivals.crs())
    add_effect(arrivals, "fire", time=at(12), elapsed_min=100, flame_m=10, **FLAMES_ALONE)
    for when, radius_m in ((at(12, 50), 200), (None, 400)):
        picture = seen_at(when)
        radii = np.hypot(*(np.argwhere(flaming(picture)) - 199.5).T)
        front = ABOVE.pixel(X + radius_m, Y, 0)[1] - 200
        assert np.percentile(radii, [5, 95]) == pytest.approx(front, abs=4)
        assert radii == pytest.approx(front, abs=8)  # A few small flames burn beside the front.
        assert charred(picture)[200, 200]
    assert not flaming(seen_at(at(18))).any()


def test_only_detections_in_view_are_drawn():
    address = f"file://{shared('fire/firms_modis_americas.csv')}?xField=longitude&yField=latitude"
    table = QgsVectorLayer(f"{address}&crs=EPSG:4326", "firms", "delimitedtext")
    QgsProject.instance().setCrs(crs("EPSG:3857"))
    drawing = built(add_effect(table, "fire", radiative_power_mw=field("frp")))
    assert len(drawing.parts) == 7335

    def instances(x, y, height):
        view = View(np.array([x, y, height]), np.diag([1, 1, -1]), np.array([0.7, 0.4]), 720, True)
        return sum(len(each.instances(view).rows) for each in drawing.passes)

    assert instances(0, 0, 1000) == 0
    assert 10 < instances(-4_726_976, -1_004_493, 1000) < 1000
    assert 500 < instances(-8e6, 1e6, 3e7) < 3000


def spread(folder, heights, **parameters):
    dem = write_dem(folder, heights, 10)
    return cells_of(run("firespread", INPUT=vector(point()), DEM=dem, **parameters)["OUTPUT"])


def test_with_no_wind_fire_spreads_in_a_circle(tmp_path):
    times = spread(tmp_path, np.zeros((201, 201)), RATE=5, DURATION=150, WIND_SPEED=0)
    exact = np.hypot(*(np.indices(times.shape) - 100)) * 10 / 0.9996 / 5
    assert np.nanmax(np.abs(times - exact) / np.maximum(exact, 1)) < 0.01
    assert np.isnan(times[exact > 150]).all()
    assert np.isfinite(times[exact < 148]).all()


@given(st.floats(0, 360), st.floats(0.5, 12))
def test_in_a_wind_it_grows_as_an_ellipse_from_its_rear_focus(bearing_deg, speed_m_s):
    heading = np.array([np.sin(np.radians(bearing_deg)), np.cos(np.radians(bearing_deg))])
    started = np.full((101, 101), np.inf)
    started[50, 50] = 0
    to_metres, wind = np.array([[0, 10.0], [-10, 0]]), speed_m_s * heading
    times = arrival_min(
        started, slowness(np.zeros((101, 101, 2)), wind, 5), to_metres, wind, 99, lambda share: None
    )
    offsets = np.moveaxis(np.indices(times.shape) - 50, 0, -1) @ to_metres.T
    eccentricity = np.sqrt(1 - length_to_breadth(3.6 * speed_m_s) ** -2)
    exact = (np.linalg.norm(offsets, axis=-1) - eccentricity * offsets @ heading) / (
        5 * (1 - eccentricity)
    )
    ratios = times[(exact > 20) & (exact < 85)] / exact[(exact > 20) & (exact < 85)]
    assert ratios.min() > 0.999
    assert np.median(ratios) < 1.05


def test_the_projects_west_wind_drives_it_east(tmp_path):
    times = spread(tmp_path, np.zeros((201, 201)), RATE=5, DURATION=150)
    top, bottom, left, right = span(np.isfinite(times))
    assert right - 100 == pytest.approx(75, abs=1)
    assert (right - left) / (bottom - top) == pytest.approx(length_to_breadth(18), rel=0.06)


def test_a_30_percent_slope_speeds_it_uphill_2_3_times(tmp_path):
    north_m = np.arange(201)[::-1, None] * 10.0 + np.zeros(201)
    times = spread(tmp_path, 0.3 * north_m, RATE=2, DURATION=150, WIND_SPEED=0)
    assert 500 / times[50, 100] == pytest.approx(2 * 2.30, rel=0.01)
    assert np.isnan(times[110, 100])


def test_barriers_and_voids_stop_it(tmp_path):
    heights = np.zeros((101, 101))
    heights[:, 30] = -9999
    road = vector(f"LineString({X + 700} {Y - 600}, {X - 500} {Y + 600})")
    times = spread(
        tmp_path, heights, RATE=10, WIND_SPEED=4, WIND_FROM=225, DURATION=5000, BARRIERS=road
    )
    rows, columns = np.nonzero(np.isfinite(times))
    assert columns.min() == 31
    assert (columns - rows).max() in (8, 9)


def test_ignitions_that_cannot_burn_are_named(tmp_path):
    dem = write_dem(tmp_path, np.zeros((50, 50)), 10)
    log = Log()
    run("firespread", log, INPUT=vector(point()), DEM=dem, BARRIERS=vector(square(50)))
    assert "does not burn. Feature ids: 1." in log.warnings[0]
    with pytest.raises(QgsProcessingException, match="No usable source lies on"):
        run("firespread", Log(), INPUT=vector(point(X + 9000)), DEM=dem)
