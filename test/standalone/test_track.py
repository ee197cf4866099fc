"""The track effect in pictures and films, and what rides on it."""

from datetime import datetime, timezone

import numpy as np
import pytest
from qgis.core import QgsProcessingException, QgsVectorLayer
from qgis.PyQt.QtGui import QImage

import effects3d
from effects3d import add_effect
from support import (
    Camera,
    X,
    Y,
    built,
    differs,
    map_picture,
    pixels,
    point,
    reddened,
    run,
    shared,
    span,
    square,
    vector,
)

T0 = 1_700_000_000
ABOVE = Camera.above(3000, size=(240, 240))
MARKER = {"color": "#ff0000", "trail_s": 0, "labels": False, "marker": "dot"}


def moment(seconds):
    return datetime.fromtimestamp(T0 + seconds, timezone.utc)


def fixes(*rows):
    """A layer from rows of metres east, metres north, a name and seconds."""
    rows = [(point(X + east, Y + north), name, T0 + s) for east, north, name, s in rows]
    return vector(*rows, fields="field=mmsi:string&field=time:double")


def eastward(name="a", north=0):
    """It goes 10 m a second from 1 km west, with a fix every 20 s."""
    return [(10 * s - 1000, north, name, s) for s in range(0, 201, 20)]


def picture_at(seconds, camera=ABOVE):
    return pixels(effects3d.render(camera.eye, camera.target, camera.size, when=moment(seconds)))


def middle(mask):
    return np.argwhere(mask).mean(axis=0)


@pytest.mark.parametrize("seconds", [0, 47, 200])
def test_a_marker_is_where_the_object_was_between_its_fixes(seconds):
    add_effect(fixes(*eastward()), "track", **MARKER)
    expected = ABOVE.pixel(X - 1000 + 10 * seconds, Y, 0)
    assert middle(reddened(picture_at(seconds))) == pytest.approx(expected, abs=1.5)


def test_a_trail_reaches_back_and_fades():
    add_effect(fixes(*eastward()), "track", **{**MARKER, "trail_s": 100, "width_px": 5})
    picture, (row, head) = picture_at(150), ABOVE.pixel(X + 500, Y, 0)
    redness = (picture[..., 0] - picture[..., 2])[row - 1 : row + 1].max(axis=0)
    near, far, beyond = (redness[ABOVE.pixel(X + east, Y, 0)[1]] for east in (350, -300, -600))
    assert near > far > beyond == redness[head + 30]


def test_nothing_flies_across_a_gap_or_out_to_a_wild_fix(told):
    rows = [*eastward()[:6], (0, 90_000, "a", 50), (900, 0, "a", 9000), (1000, 0, "a", 9010)]
    add_effect(fixes(*rows), "track", **{**MARKER, "trail_s": 60})
    top, bottom, _, _ = span(reddened(picture_at(55)))
    assert (top, bottom) == pytest.approx((120, 120), abs=8)
    assert not reddened(picture_at(4000)).any()
    said = " ".join(told)
    assert "lies far off its track" in said
    assert "has a gap after this fix" in said
    told.clear()


def test_a_line_with_no_times_is_travelled_in_a_loop():
    route = vector(f"LineString({X - 1000} {Y}, {X + 1000} {Y})")
    layer = add_effect(route, "track", speed_m_s=100, time_lapse=1, **MARKER)
    first, later, again = (middle(reddened(ABOVE.picture(time_s))) for time_s in (1, 6, 21))
    assert later[1] - first[1] == pytest.approx(ABOVE.pixel(X + 500, Y, 0)[1] - 120, abs=1.5)
    assert again == pytest.approx(first, abs=1)
    assert reddened(map_picture([layer], 1200, size=120)).any()


def test_a_ship_has_its_true_length_and_points_along_its_course():
    rows = [(0, 10 * s - 1000, "a", s) for s in range(0, 201, 20)]
    add_effect(fixes(*rows), "track", **{**MARKER, "marker": "ship", "size_m": 1000})
    top, bottom, left, right = span(differs(picture_at(100), picture_at(9000), by=40))
    assert bottom - top == pytest.approx(2 * (120 - ABOVE.pixel(X, Y + 500, 0)[0]), rel=0.08)
    assert right - left < 0.3 * (bottom - top)


def test_a_curtain_hangs_to_the_ground_and_a_label_shows():
    side = Camera((X, Y - 2500, 300), (X, Y, 300), (240, 160))
    looks = {**MARKER, "trail_s": 100, "height_m": 600}
    layer = add_effect(fixes(*eastward()), "track", **looks)
    plain, (row, column) = picture_at(120, side), side.pixel(X, Y, 300)
    layer.set_parameters(curtain=True)
    assert differs(plain, picture_at(120, side))[row - 5 : row + 5, column - 5 : column + 5].all()
    layer.set_parameters(curtain=False, labels=True, label="<b>%s")
    assert differs(plain, picture_at(120, side), by=40).sum() > 60


def test_a_beacon_on_the_same_points_rides_on_the_track():
    source = fixes(*eastward())
    add_effect(source, "track", **{**MARKER, "marker": "none"})
    add_effect(source, "beacon", style="dome", color="#ff0000", radius_m=80)
    expected = ABOVE.pixel(X - 530, Y, 0)
    assert middle(reddened(picture_at(47))) == pytest.approx(expected, abs=2)


def film(folder, **inputs):
    size = {"WIDTH": 160, "HEIGHT": 120, "DURATION": 1, "FPS": 3}
    times = {"START": moment(20).isoformat()[:19], "END": moment(180).isoformat()[:19]}
    run("rendervideo", CAMERA=4, OUTPUT=str(folder / "f.png"), **size, **times, **inputs)
    return [pixels(QImage(str(path))) for path in sorted(folder.glob("f_*.png"))]


def test_a_film_keeps_the_followed_object_in_its_middle(tmp_path):
    source = fixes(*eastward("a"), *eastward("b", north=4000))
    add_effect(source, "track", follow="b", **MARKER)
    source.renderer().symbol().setOpacity(0)
    add_effect(vector(square(40, X + 760, Y + 4000)), "wall", color="#0000ff")
    frames = film(tmp_path, EYE=f"{X}; {Y - 200}; 200", TARGET=f"{X}; {Y}; 0")
    for frame in frames:
        assert middle(reddened(frame)) == pytest.approx((60, 80), abs=2)
    has_wall = [(frame[..., 2] - frame[..., 1] > 80).sum() > 200 for frame in frames]
    assert has_wall == [False, False, True]


def test_a_film_cannot_follow_without_a_track(tmp_path):
    add_effect(fixes(*eastward()), "track")
    with pytest.raises(QgsProcessingException, match="no effect follows a track"):
        film(tmp_path)


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("adsb_calibration_liege", 1),
        ("gliders_rhineland_2017-07-15", 6),
        ("ais_new_york_2020-06-30", 150),
    ],
)
def test_a_real_table_needs_no_settings(name, count, told):
    layer = add_effect(QgsVectorLayer(shared(f"tracks/{name}.csv"), name, "ogr"), "track")
    effects3d.set_up_scene()
    drawing = built(layer)
    assert len(drawing.motion.tracks.names) >= count
    assert len(drawing.motion.poses().ids) >= count / 3
    assert drawing.passes
    told.clear()
