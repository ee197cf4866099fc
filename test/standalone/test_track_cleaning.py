"""Reading and cleaning tracks: times, units, gaps, wild fixes, curves and attitudes."""

import math

import numpy as np
import pytest
from qgis.core import QgsFeedback, QgsProject, QgsVectorLayer

from effects3d.plugin.geo.fixes import FixReader
from effects3d.plugin.geo.track_cleaning import clean_tracks
from effects3d.plugin.messages import EffectError
from effects3d.plugin.sources.positions import table_points
from effects3d.plugin.sources.track_fields import TrackSettings
from support import UTM, UTM_SCALE, X, Y, crs, shared, vector

T0 = 1_700_000_000


def tracks_of(layer, in_crs=UTM, **settings):
    fixes = FixReader(layer, TrackSettings(**settings)).read(QgsFeedback())
    return clean_tracks(fixes, crs(in_crs), QgsProject.instance().transformContext())


def fixes(rows, fields="field=mmsi:string&field=time:double"):
    """A layer from rows of metres east, metres north and attributes."""
    return vector(*[(f"Point({X + x} {Y + y})", *rest) for x, y, *rest in rows], fields=fields)


def eastward(count=20, name="a", speed=10, every_s=10):
    return [(speed * every_s * i, 0, name, T0 + every_s * i) for i in range(count)]


def real(name):
    return table_points(QgsVectorLayer(shared(f"tracks/{name}.csv"), name, "ogr"))


def noted(tracks, words):
    return [note for note in tracks.notes if words in note]


def test_order_and_repeats_do_not_matter():
    rows = eastward() + eastward(name="b", speed=-4)
    dirty = [(rows + rows[3:6])[i] for i in np.random.default_rng(1).permutation(43)]
    clean, tracks = tracks_of(fixes(rows)), tracks_of(fixes(dirty))
    assert not clean.notes
    assert len(tracks.notes) == len(noted(tracks, "same time")) == 1
    for each in (clean, tracks):
        poses = each.at(T0 + 25)
        order = np.argsort(each.names[poses.tracks])
        assert poses.points[order, 0] - X == pytest.approx([250, -100], abs=0.01)
        assert poses.heading_deg[order] == pytest.approx([90, 270], abs=0.05)
        assert poses.speed_m_s[order] * UTM_SCALE == pytest.approx([10, 4], rel=1e-4)


@pytest.mark.parametrize(
    ("kind", "written"),
    [
        ("long", lambda s: 1000 * s),
        ("long", lambda s: 10**9 * s),
        ("string", lambda s: str(1000 * s)),
        ("string", lambda s: f"{np.datetime64(s, 's')}Z"),
        ("datetime", lambda s: f"{np.datetime64(s, 's')}Z"),
    ],
)
def test_times_are_read_in_any_usual_form(kind, written):
    rows = [(x, y, name, written(s)) for x, y, name, s in eastward()]
    tracks = tracks_of(fixes(rows, f"field=mmsi:string&field=time:{kind}"))
    assert tracks.is_timed
    assert tracks.span == (T0, T0 + 190)


def test_a_date_and_a_clock_are_joined_and_a_bad_time_is_reported():
    rows = [(i, 0, "2024-05-03", f"10:00:0{i}") for i in range(9)] + [(9, 0, "2024-05-03", "x")]
    tracks = tracks_of(fixes(rows, "field=date:string&field=time:string"))
    assert tracks.span == (1714730400, 1714730408)
    assert "Feature ids: 10" in noted(tracks, "time cannot be read")[0]


def test_points_with_no_times_or_a_missing_field_are_refused():
    with pytest.raises(EffectError, match="no times"):
        tracks_of(fixes([(0, 0, "a"), (1, 1, "a")], "field=mmsi:string"))
    with pytest.raises(EffectError, match="no field “nope”"):
        tracks_of(fixes(eastward()), height="nope * 2")


@pytest.mark.parametrize("seed", range(8))
def test_wild_fixes_are_left_out_and_no_others(seed):
    random = np.random.default_rng(seed)
    speed, every_s = random.choice([1.5, 12, 240]), random.choice([1, 10, 60])
    course = random.normal(0, 0.2, 200).cumsum()
    xy = (speed * every_s * np.column_stack([np.sin(course), np.cos(course)])).cumsum(axis=0)
    xy += random.normal(0, 3, xy.shape)
    wild = [0, 20, 50, 51, 90, 91, 92, 140, 199]
    xy[wild] += (3000 + 40 * speed * every_s) * random.choice([-1, 1], 2)
    tracks = tracks_of(fixes([(*p, "a", T0 + int(every_s) * i) for i, p in enumerate(xy)]))
    assert sorted(set(range(200)) - set(tracks.ids - 1)) == wild
    assert len(tracks.stretches) == 1
    assert "and 4 more" in noted(tracks, "far off")[0]


def test_nothing_crosses_a_gap_or_a_jump():
    later = [(x + 9000, y, name, s + 3600) for x, y, name, s in eastward()]
    elsewhere = [(x + 90_000, y, name, s + 3800) for x, y, name, s in eastward()]
    tracks = tracks_of(fixes(eastward() + later + elsewhere))
    assert len(tracks.stretches) == 3
    assert [len(tracks.at(T0 + s).tracks) for s in (190, 1000, 3600, 3795)] == [1, 0, 1, 0]
    assert "20 (a 2023-11-14 22:16:30)" in noted(tracks, "gap")[0]
    assert noted(tracks, "jumps")
    assert len(tracks_of(fixes(eastward() + later), gap_s=4000).stretches) == 1


def test_a_bus_that_stops_and_a_moored_ship_are_not_faults():
    steps = [0, 0, 0, 0, 0, 400, 0, 0, 0, 0, 350, 0, 0, 0]
    bus = [(x, 0, "bus", T0 + 30 * i) for i, x in enumerate(np.cumsum(steps).tolist())]
    ship = [*eastward(name="ship"), (1905, 0, "ship", T0 + 3000)]
    tracks = tracks_of(fixes(bus + ship))
    assert not tracks.notes
    assert (np.diff(tracks.points[tracks.tracks == 0, 0]) > -1e-3).all()


def test_a_circling_glider_keeps_to_its_circle_and_banks_into_it():
    radius_m, speed_m_s = 100, 25
    angles = speed_m_s / radius_m * np.arange(0, 120, 6)
    rows = [
        (radius_m * math.sin(a), radius_m * math.cos(a), T0 + 6 * i, 1000 + 12 * i)
        for i, a in enumerate(angles)
    ]
    tracks = tracks_of(fixes(rows, "field=time:double&field=altitude:double"))
    for time_s in np.arange(30, 80, 1.7):
        pose = tracks.at(T0 + time_s)
        assert math.dist(pose.points[0, :2], (X, Y)) == pytest.approx(radius_m, abs=1)
        wanted_deg = 90 + math.degrees(speed_m_s / radius_m * time_s)
        assert (pose.heading_deg[0] - wanted_deg + 180) % 360 == pytest.approx(180, abs=2)
        assert pose.roll_deg[0] == pytest.approx(math.degrees(math.atan(6.25 / 9.81)), abs=2)
        assert pose.pitch_deg[0] == pytest.approx(math.degrees(math.atan(2 / 25)), abs=0.3)


def test_lines_are_timed_by_m_by_a_speed_or_not_at_all():
    measured = vector(f"LineStringM({X} {Y} {1000 * T0}, {X} {Y + 900} {1000 * (T0 + 90)})")
    assert tracks_of(measured).at(T0 + 30).points[0, 1] == pytest.approx(Y + 300)
    line = f"LineString({X} {Y}, {X + 999.6} {Y}, {X + 999.6} {Y + 999.6})"
    route = vector((line, 36, T0), fields="field=v_kmh:double&field=leaves:double")
    looped, timed = tracks_of(route, speed="v_kmh"), tracks_of(route, speed_m_s=20, time="leaves")
    assert (looped.is_timed, timed.is_timed) == (False, True)
    assert looped.span == pytest.approx((0, 200), abs=0.01)
    assert timed.span == pytest.approx((T0, T0 + 100), abs=0.01)
    headings = [looped.at(s).heading_deg[0] for s in (5, 95, 100, 105)]
    assert headings == pytest.approx([90, 90, 45, 0], abs=0.5)


def test_a_flight_follows_the_great_circle_and_breaks_at_the_maps_edge():
    flight = vector("LineString(140 35, -122 38)", in_crs="EPSG:4326")
    tracks = tracks_of(flight, "EPSG:3857", speed_m_s=250)
    assert len(tracks.stretches) == 2
    assert tracks.points[:, 1].max() > 6.1e6  # 48° north
    assert tracks.span[1] * 250 == pytest.approx(8_305_000, rel=0.005)


def test_a_transponders_feet_and_its_wild_height():
    tracks = tracks_of(real("adsb_calibration_liege"), "EPSG:32631")
    assert tracks.span[0] == 1556352555
    assert noted(tracks, "in feet")
    assert "1054" in noted(tracks, "height lies far off")[0]
    assert tracks.at(1556357820).points[0, 2] == pytest.approx(4050 * 0.3048, abs=1)
    assert tracks.on_ground[0]


def test_ships_head_as_they_report_or_else_along_their_course():
    tracks = tracks_of(real("ais_new_york_2020-06-30"), "EPSG:32618")
    assert len(tracks.names) == 158
    assert tracks.attitudes_deg[tracks.ids == 1][0, 0] == 246
    assert np.isfinite(tracks.attitudes_deg).all()
    assert tracks.speeds_m_s.max() < 25
    assert len(set(tracks.ids)) > 5590
