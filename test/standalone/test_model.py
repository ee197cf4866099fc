import numpy as np
import pytest
from qgis.core import QgsProject, QgsProperty

from effects3d import add_effect, set_sun
from support import (
    Camera,
    X,
    Y,
    add_building,
    bluish,
    built,
    crs,
    differs,
    linear,
    map_picture,
    moved,
    point,
    quad,
    reddened,
    shared,
    span,
    square,
    use_terrain,
    vector,
    write_dem,
    write_glb,
)

FRONT = Camera((X, Y - 20, 2), (X, Y, 2))
PANEL = quad((-2, 0, 0), (2, 0, 0), (2, 0, 4))


def box_of(camera, low, high):
    (bottom, left), (top, right) = camera.pixel(*low), camera.pixel(*high)
    return pytest.approx((top, bottom, left, right), abs=1.5)


def test_a_textured_model_stands_on_the_terrain_at_its_size(tmp_path):
    use_terrain(write_dem(tmp_path, np.full((50, 50), 300), 10))
    fox = add_effect(
        vector(point()),
        "model",
        file=shared("models/Fox.glb"),
        size_m=10,
        heading_deg=90,
        plays=False,
    )
    set_sun(shown=False)  # Its shadow would count as a part of it.
    camera = Camera((X, Y - 30, 302), (X, Y, 302))
    picture = camera.picture()
    shown = differs(picture, camera.bare_picture())
    _, bottom, left, right = span(shown)
    assert right - left == pytest.approx(camera.pixel(X + 10, Y, 302)[1] - 200, abs=2)
    assert bottom == pytest.approx(camera.pixel(X, Y, 300)[0], abs=2)
    assert 0.4 < reddened(picture)[shown].mean() < 1  # orange fur, and white
    assert np.argwhere(shown[span(shown)[0]]).mean() > 220  # its ears lead
    assert span(reddened(map_picture([fox], 10)))[3] == pytest.approx(200 + 20 * 4.3, abs=6)


def test_every_node_and_material_of_the_truck_is_drawn():
    truck = add_effect(vector(point()), "model", file=shared("models/CesiumMilkTruck.glb"))
    assert sum(len(each.vertices.values) for each in built(truck).passes) == 3 * 3624


@pytest.mark.parametrize(
    ("turn", "tip"),
    [
        ({}, (0, 6, 0)),
        ({"heading_deg": 90}, (6, 0, 0)),
        ({"pitch_deg": 90}, (0, 0, 6)),
        ({"heading_deg": 180, "pitch_deg": 30, "scale": 0.5}, (0, -2.6, 1.5)),
    ],
)
def test_heading_pitch_and_scale(tmp_path, turn, tip):
    arrow = np.concatenate(
        [
            quad((-0.3, 5.7, 0), (0.3, 5.7, 0), (0.3, 6.3, 0)),
            quad((-0.3, 6, -0.3), (0.3, 6, -0.3), (0.3, 6, 0.3)),
        ]
    )
    add_effect(
        vector(point()),
        "model",
        file=write_glb(tmp_path / "m.glb", arrow),
        color="red",
        height_m=2,
        **turn,
    )
    camera = Camera((X + 9, Y - 20, 16), (X, Y, 3))
    assert np.argwhere(reddened(camera.picture())).mean(axis=0) == pytest.approx(
        camera.pixel(X + tip[0], Y + tip[1], 2 + tip[2]), abs=2
    )


def test_a_positive_roll_dips_the_right_side(tmp_path):
    wing = quad((0, 0, 0), (5, 0, 0), (5, 0, 0.3))
    add_effect(
        vector(point()),
        "model",
        file=write_glb(tmp_path / "m.glb", wing),
        color="red",
        height_m=6,
        roll_deg=90,
    )
    assert span(reddened(FRONT.picture())) == box_of(FRONT, (X, Y, 1), (X + 0.3, Y, 6))


@pytest.mark.parametrize(
    ("own", "scene"),
    [("EPSG:25832", "EPSG:25832"), ("EPSG:4549", "EPSG:4549"), ("EPSG:4549", "EPSG:32651")],
)
def test_faces_a_millimetre_apart_do_not_fight_from_a_metre_at_a_northing_of_6_million(own, scene):
    x, y = 500_000.123, 6_000_000.456

    def panel(half, gap):
        corners = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
        listed = ", ".join(f"{x + half * e} {y - gap} {5 + half * up}" for e, up in corners)
        return f"MultiPolygonZ((({listed})))"

    rows = [(panel(0.1, 0.001), "red"), (panel(0.3, 0), "blue")]
    source = vector(*rows, in_crs=own, fields="field=c:string")
    QgsProject.instance().setCrs(crs(scene))
    add_effect(source, "model", color=QgsProperty.fromField("c"))
    for step in (0, 0.01):
        eye, target = ((*moved(x + step, y + north, own, scene), 5) for north in (-1, 0))
        camera = Camera(eye, target)
        red = reddened(camera.picture())
        top, bottom, left, right = span(red)
        assert red[top:bottom, left:right].all()
        assert span(red) == box_of(
            camera, (*moved(x - 0.1, y, own, scene), 4.9), (*moved(x + 0.1, y, own, scene), 5.1)
        )


def test_a_mesh_of_more_than_65535_vertices(tmp_path):
    strips = np.concatenate(
        [
            quad((e, 0, 0), (e + 0.001, 0, 0), (e + 0.001, 0, 4))
            for e in np.arange(-7500, 7500) / 1000
        ]
    )
    colors = np.where(strips[:, :1, 0] < 5, (0, 0, 1), (1, 0, 0))
    add_effect(vector(point()), "model", file=write_glb(tmp_path / "m.glb", strips, colors))
    assert 3 * np.flatnonzero(colors[:, 0])[0] > 65_535
    assert span(reddened(FRONT.picture())) == box_of(FRONT, (X + 5, Y, 0), (X + 7.5, Y, 4))


def test_models_and_buildings_hide_each_other_and_fog_lies_in_front(tmp_path):
    add_building(square(1, X - 2, Y - 5), height_m=9)
    add_building(square(1, X + 2, Y + 5), height_m=9)
    add_effect(vector(point()), "model", file=write_glb(tmp_path / "m.glb", PANEL), color="red")
    set_sun(shown=False)  # The fog would also dim the sun.
    clear = FRONT.picture()
    assert span(reddened(clear))[2:] == pytest.approx(
        (FRONT.pixel(X - 1, Y - 4, 2)[1], FRONT.pixel(X + 2, Y, 2)[1]), abs=1.5
    )
    add_effect(vector(square(4000)), "weather", rain_mm_h=0, visibility_m=40, color="black")
    assert linear(FRONT.picture()[150, 200, 0]) / linear(clear[150, 200, 0]) == pytest.approx(
        0.224, abs=0.01
    )


@pytest.mark.parametrize("look", ["wired", "wireframe"])
def test_lines_are_as_wide_near_and_far_and_skip_a_faces_diagonal(look):
    add_effect(
        vector(square(2)),
        "model",
        extrusion_m=4,
        look=look,
        color="black",
        line_color="red",
        line_px=4,
    )
    for distance in (9, 25):
        camera = Camera((X, Y - distance, 2), (X, Y, 2))
        across = camera.picture()[140]
        left = camera.pixel(X - 2, Y - 2, 2)[1]
        redness = linear(across[:, 0]) - linear(across[:, 2])
        assert redness[left - 1 : left + 5].clip(0).sum() == pytest.approx(2, abs=0.8)
        assert not reddened(across)[185:215].any()
        assert (across[200].max() < 10) == (look == "wired")


def test_a_holograms_scan_line_rises(tmp_path):
    add_effect(
        vector(point()),
        "model",
        file=write_glb(tmp_path / "m.glb", PANEL),
        look="hologram",
        line_color="red",
        scan_s=4,
    )
    for time_s in (1, 3):
        assert FRONT.picture(time_s)[:, 185, 0].argmax() == pytest.approx(
            FRONT.pixel(X, Y, time_s)[0], abs=3
        )


@pytest.mark.parametrize("look", ["water", "textured_water"])
def test_a_model_can_be_moving_water(tmp_path, look):
    path = write_glb(
        tmp_path / "pond.glb",
        quad((-20, -10, 3), (20, -10, 3), (20, 10, 3)),
        np.tile((0.02, 0.1, 0.5), (2, 1)),
    )
    add_effect(vector(point()), "model", file=path, look=look, heading_deg=90)
    camera = Camera.above(70)
    picture = camera.picture(1)
    assert span(differs(picture, camera.bare_picture())) == box_of(
        camera, (X - 10, Y - 20, 3), (X + 10, Y + 20, 3)
    )
    assert bluish(picture)[150:250, 170:230].mean() > 0.3
    assert differs(picture, camera.picture(2), by=1).sum() > 500


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "No such file"),
        (lambda path: path.write_bytes(path.read_bytes()[:-40]), "it is damaged"),
        (lambda path: path.write_text("solid cube"), "is not glTF"),
        (
            lambda path: write_glb(path, PANEL, extensionsRequired=["KHR_draco_mesh_compression"]),
            "it needs KHR_draco",
        ),
        (lambda path: write_glb(path, PANEL, asset={"version": "1.0"}), "it is glTF 1.0"),
        (lambda path: write_glb(path, PANEL, nodes=[{"children": [0]}]), "its nodes form a loop"),
        (
            lambda path: write_glb(path, PANEL, buffers=[{"uri": "gone.bin"}]),
            "No such file or directory: gone.bin",
        ),
        (lambda path: write_glb(path, PANEL * np.nan), "a position is not a number"),
    ],
)
def test_a_broken_model_is_named_with_its_cause_and_the_others_still_show(
    tmp_path, told, spoil, cause
):
    rows = [
        (point(X + 9 * i), write_glb(tmp_path / name, PANEL))
        for i, name in enumerate(("good.glb", "bad.glb"))
    ]
    spoil(tmp_path / "bad.glb")
    models = add_effect(
        vector(*rows, fields="field=f:string"), "model", file=QgsProperty.fromField("f")
    )
    assert len(built(models).passes) == 1
    message = told.pop()
    assert "bad.glb” cannot be shown" in message
    assert cause in message
