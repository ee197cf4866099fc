import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from qgis.core import QgsPointXY, QgsProject, QgsProperty, QgsVectorLayer
from qgis.gui import QgsPropertyOverrideButton
from qgis.PyQt.QtGui import QColor, QImage
from qgis.PyQt.QtWidgets import QMenu

from effects3d import add_effect
from effects3d.plugin import cache
from effects3d.plugin.effects.camera import mounting
from effects3d.plugin.effects.camera.parameters import POSE
from effects3d.plugin.physics.skyline import skyline
from effects3d.plugin.sources.directions import sectors
from support import (
    FLOODLIGHT,
    TEMPORARY,
    Camera,
    Log,
    X,
    Y,
    add_building,
    box,
    built,
    cells_of,
    crs,
    differs,
    map_picture,
    point,
    quad,
    reddened,
    ring,
    run,
    shared,
    square,
    use_terrain,
    vector,
    wall_dem,
    write_dem,
    write_glb,
    write_video,
)

field = QgsProperty.fromField
PLAIN = {"dead_zone": False, "frustum": False, "fill_pct": 100}
RED = {**PLAIN, "band_colors": "red"}


def value_at(raster, east, north):
    return raster.dataProvider().sample(QgsPointXY(X + east, Y + north), 1)[0]


def coverage(cameras=None, log=None, **parameters):
    return run("cameracoverage", log, INPUT=cameras or vector(point()), **parameters)


@pytest.mark.parametrize(
    ("text", "found"),
    [
        *(
            (text, [(bearing, 0)])
            for text, bearing in (
                ("270", 270),
                (-120, 240),
                ("-120", 240),
                (" se", 135),
                ("360°", 0),
                ("270 deg", 270),
                ("northeast", 45),
                ("north-east", 45),
                ("South West", 225),
                ("south-west", 225),
                ("north_north_west", 337.5),
                ("east-northeast", 67.5),
                ("NEE", 67.5),
                ("SWW", 247.5),
                ("S 30° E", 150),
                ("N45W", 315),
            )
        ),
        ("50;110", [(50, 0), (110, 0)]),
        ("350-30", [(10, 40)]),
        ("N-E", [(45, 90)]),
        ("north-east; south;", [(45, 0), (180, 0)]),
        ("north-south", [(90, 180)]),
        ("northeast - southeast", [(90, 90)]),
        ("50–110", [(80, 60)]),
    ],
)
def test_directions_as_openstreetmap_has_them(text, found):
    assert sectors(text) == found


@pytest.mark.parametrize("text", ["forward", "O", "NS", "NSE", "400", "N100E", "", "nan", True])
def test_what_is_no_direction_is_refused(text):
    with pytest.raises(ValueError, match="is not a direction"):
        sectors(text)


@pytest.mark.parametrize(
    ("tag", "pan_deg"),
    [
        *((tag, 360) for tag in ("panorama", "panorama_with_ptz", "Dome", "PTZ")),
        *(("panning", 120), ("doorbell", 0), ("fixed", 0)),
    ],
)
def test_kinds_as_openstreetmap_has_them(tag, pan_deg):
    source = vector((point(), tag), fields="field=type:string")
    around_it = 25 * np.exp(1j * np.radians(np.arange(0.5, 360)))
    best = coverage(source, KIND=field("type"))["OUTPUT"]
    seen_deg = sum(value_at(best, at.real, at.imag) > 0 for at in around_it)
    assert seen_deg == pytest.approx(min(pan_deg + 60, 360), abs=4)


@pytest.mark.parametrize(
    ("text", "metres"),
    [("12 m", 12), ("2,5m", 2.5), ("10 ft", 3.048), ("10'", 3.048), ("10'6\"", 3.2004)],
)
def test_heights_with_their_units(text, metres):
    assert POSE[3].from_field(text) == pytest.approx(metres)


def test_the_headings_button_offers_fields_of_numbers_and_of_text():
    cameras = vector((point(), 90, "SE"), fields="field=degrees:double&field=word:string")
    button = QgsPropertyOverrideButton()
    button.init(0, field("degrees"), POSE[0].definition(), cameras)
    button.menu().aboutToShow.emit()
    offered = {action.data() for menu in button.findChildren(QMenu) for action in menu.actions()}
    assert {"degrees", "word"} <= offered


def test_what_cannot_be_read_is_named_and_not_drawn(told):
    rows = [(point(X + 100 * i), text) for i, text in enumerate(("ahead", None, "90;270"))]
    cameras = add_effect(
        vector(*rows, fields="field=d:string"), "camera", heading_deg=field("d"), **RED
    )
    seen = reddened(map_picture([cameras], 200, (X + 100, Y)))
    assert not seen[:, :230].any()
    assert seen[200, [270, 330]].all()
    assert "Feature ids: 1 ('ahead' is not a direction" in told.pop(0)
    assert "no heading, so what it sees is not known. Feature ids: 1, 2." in told.pop()


@pytest.mark.parametrize("lens", [{"FOV": 60}, {"FOCAL": 4, "SENSOR": 4.619}])
def test_the_distances_of_the_four_bands(lens):
    best = coverage(TILT=0, HEIGHT=1.6, CELL=0.05, **lens)["OUTPUT"]
    densities = [value_at(best, 0.01, 0.9996 * north) for north in (66.4, 26.6, 13.3, 6.65)]
    assert densities == pytest.approx([25, 62.5, 125, 250], rel=0.005)
    assert value_at(best, 0.01, 66.7) == 0


def test_the_footprint_and_the_dead_zone_in_3d_on_the_map_and_in_the_raster(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((60, 60)), 5))
    cameras = add_effect(
        vector(point()), "camera", height_m=4, tilt_deg=30, face_m=0, band_colors="lime", **PLAIN
    )
    view = Camera.above(30, y=Y + 10)
    per_metre = view.pixel(X, Y, 0)[0] - view.pixel(X, Y + 1, 0)[0]
    for picture, row_of in (
        (view.picture(), lambda north: view.pixel(X, Y + north, 0)[0]),
        (map_picture([cameras], 12.5, (X, Y + 10)), lambda north: 200 - 16 * (north - 10)),
    ):
        rows = np.flatnonzero(picture[:, 200, 1] - picture[:, 200, 0] > 40)
        assert (rows[-1], rows[0]) == pytest.approx((row_of(3.60), row_of(18.81)), abs=1.5)
    best = cells_of(coverage(HEIGHT=4, TILT=30, FACE=0, CELL=0.05)["OUTPUT"])
    rows = np.flatnonzero((best > 0).any(axis=1))
    assert (rows[-1] - rows[0]) * 0.05 == pytest.approx(18.81 - 3.60, abs=0.1)
    cameras.set_parameters(dead_zone=True)
    dead = np.flatnonzero(reddened(view.picture())[:, 200])
    assert dead[0] == pytest.approx(view.pixel(X, Y + 3.6, 0)[0], abs=2)
    assert len(dead) > 3 * per_metre


def test_each_band_has_its_colour_on_the_ground_and_on_a_wall():
    wall = add_building(box(X + 1, Y + 20, X + 30, Y + 22), height_m=8)
    colors = "blue; lime; yellow; red"
    add_effect(
        vector(point()),
        "camera",
        height_m=2,
        tilt_deg=5,
        face_m=0,
        buildings=wall,
        band_colors=colors,
        **PLAIN,
    )
    view = Camera((X - 10, Y - 25, 35), (X, Y + 18, 0), (600, 600))
    picture = view.picture()

    def hue(*spot):
        color = picture[view.pixel(X + spot[0], Y + spot[1], spot[2])]
        return "".join(name for name, value in zip("rgb", color) if value > 0.7 * color.max())

    assert [hue(-0.5, north, 0) for north in (5.8, 10, 20, 45)] == ["r", "rg", "g", "b"]
    assert hue(5, 20, 3) == "g"
    assert not differs(picture, view.bare_picture())[view.pixel(X + 10, Y + 45, 0)]


def walled(kind, folder):
    """A 5 m wall 100 m east. Returns the effect's and the algorithm's parameters."""
    if kind == "dem":
        return {}, {"DEM": use_terrain(wall_dem(folder))}
    if kind == "polygon":
        wall = vector((box(X + 98, Y - 300, X + 100, Y + 300), "5 m"), fields="field=Height:string")
        return {"buildings": wall}, {"BUILDINGS": wall}
    path = write_glb(folder / "wall.glb", quad((0, -300, 0), (0, 300, 0), (0, 300, 5)))
    wall = add_effect(vector(point(X + 100)), "model", file=path)
    return {"models": wall}, {"MODELS": wall}


@pytest.mark.parametrize("kind", ["dem", "polygon", "model"])
def test_a_5_m_wall_at_100_m_hides_the_ground_to_200_m_from_a_camera(kind, tmp_path):
    links, inputs = walled(kind, tmp_path)
    lens = {"height_m": 10, "heading_deg": 90, "tilt_deg": 5, "fov_deg": 20, "bands_px_m": 19}
    add_effect(vector(point()), "camera", face_m=0, **lens, **links, **RED)
    z = 100 * (kind == "dem")
    # The second view has neither the wall nor the camera in it.
    for view, easts in (
        (Camera.above(350, X + 170, z=z), (90, 106, 194, 206)),
        (Camera.above(30, X + 200, z=z), (194, 206)),
    ):
        seen = reddened(view.picture())
        assert [seen[view.pixel(X + east, Y, z)] for east in easts] == [
            not 100 < east < 200 for east in easts
        ]
    best = coverage(HEIGHT=10, HEADING=90, TILT=5, FOV=20, BANDS=19, FACE=0, **inputs)["OUTPUT"]
    assert [value_at(best, east, 0.1) > 0 for east in (96, 104, 196, 204)] == [
        True,
        False,
        False,
        True,
    ]


@pytest.mark.parametrize("kind", ["polygon", "model"])
def test_the_same_wall_hides_it_from_a_radar(kind, tmp_path):
    dem = use_terrain(write_dem(tmp_path, np.zeros((301, 301)), 2))
    links, inputs = walled(kind, tmp_path)
    add_effect(vector(point()), "radar", mast_m=10, range_m=280, **FLOODLIGHT, **links)
    view = Camera.above(350, X + 170)
    seen = reddened(view.picture())
    assert [seen[view.pixel(X + east, Y, 0)] for east in (90, 106, 194, 206)] == [
        True,
        False,
        False,
        True,
    ]
    lowest = run("radarcoverage", INPUT=vector(point()), DEM=dem, MAST=10, RANGE=280, **inputs)[
        "OUTPUT"
    ]
    assert [value_at(lowest, east, 0) for east in (90, 150, 210)] == pytest.approx(
        [0, 2.5, 0], abs=0.02
    )


@given(st.integers(0, 1000))
def test_a_skyline_never_shows_what_an_edge_hides(seed):
    random = np.random.default_rng(seed)
    starts = random.uniform((-60, -60, -3), (60, 60, 12), (25, 3))
    edges = np.stack([starts, starts + random.uniform(-15, 15, (25, 3)) * (1, 1, 0)], axis=1)
    table = skyline(edges, np.zeros(25), (0.3, 1.0, 80.0), (360, 40))
    offsets = (
        random.uniform(1, 79, 300)
        * 1j
        * np.exp(-2j * np.pi * (0.3 + (random.integers(0, 360, 300) + 0.5) / 360))
    )
    ends = (edges[..., 0] + 1j * edges[..., 1])[None] / offsets[:, None, None]
    share = ends[..., 0].imag / (ends[..., 0].imag - ends[..., 1].imag)
    along = ends[..., 0].real + share * (ends[..., 1].real - ends[..., 0].real)
    crosses = (share > 0) & (share < 1) & (along > 0) & (along < 1)
    exact = np.where(crosses, edges[:, 0, 2] / (along * np.abs(offsets)[:, None]), -1000).max(
        axis=1
    )
    assert (table.slope(offsets) >= exact - 1e-3).all()
    assert np.isclose(table.slope(offsets), exact, atol=1e-3).mean() > 0.97


@pytest.mark.parametrize("inside_m", [0, 0.6])
def test_a_camera_on_a_wall_sees_out_and_not_through_its_house(inside_m):
    rows = [(box(X + west, Y - 10, X + west + 10, Y), "3") for west in (-0.3, -10.3)]
    terrace = vector(*rows, fields="field=levels:string")
    best = coverage(vector(point(y=Y - inside_m)), BUILDINGS=terrace, KIND="dome")["OUTPUT"]
    assert value_at(best, 0, 20) > 60
    assert value_at(best, 0, -20) == 0
    assert np.isnan(value_at(best, 5, -5))


def test_a_camera_with_no_heading_is_not_also_named_as_indoors(told):
    cameras = vector((point(), None), (point(X + 1), "90"), fields="field=d:string")
    house = vector(box(X - 20, Y - 20, X + 20, Y + 20))
    built(add_effect(cameras, "camera", heading_deg=field("d"), buildings=house))
    (indoors,) = (text for text in told if "inside a building" in text)
    assert indoors.endswith(": 2.")
    told.clear()


def test_a_panning_camera_covers_its_sector_and_its_beam_moves():
    looks = {
        **RED,
        "kind": "panning",
        "pan_deg": 120,
        "period_s": 8,
        "fill_pct": 20,
        "color": "lime",
    }
    add_effect(vector(point()), "camera", **looks)
    view = Camera.above(170)
    spots = [
        view.pixel(X + 30 * np.sin(b), Y + 30 * np.cos(b), 0) for b in np.radians((-85, 0, 85, 100))
    ]
    bare = view.bare_picture()
    for time_s, lit in ((2, 2), (6, 0)):
        picture = view.picture(time_s)
        assert [differs(picture, bare)[spot] for spot in spots] == [True, True, True, False]
        assert np.argmax([picture[spot][1] for spot in spots[:3]]) == lit


def test_a_picture_falls_on_the_first_wall_and_not_through_it(tmp_path):
    image = QImage(16, 9, QImage.Format.Format_RGB32)
    image.fill(QColor("lime"))
    for x, y in np.ndindex(8, 9):
        image.setPixelColor(x, y, QColor("blue"))
    image.save(str(tmp_path / "frame.png"))
    rings = (ring(X - 20, Y + north, X + 20, Y + north + 0.3) for north in (15, 25))
    walls = add_building("MultiPolygon(({}), ({}))".format(*rings), 12)
    add_effect(
        vector(point()),
        "camera",
        tilt_deg=0,
        buildings=walls,
        picture=tmp_path / "frame.png",
        **PLAIN,
    )
    view = Camera((X, Y - 5, 60), (X, Y + 20, 0), (600, 600))
    picture = view.picture()
    assert [picture[view.pixel(X + east, Y + 15, 5)].tolist() for east in (-4, 4)] == [
        [0, 0, 255],
        [0, 255, 0],
    ]
    assert not differs(picture, view.bare_picture())[: view.pixel(X, Y + 15, 12)[0] - 2].any()


def test_overlap_blind_areas_and_the_share_of_each_zone():
    pair = vector((point(), 0), (point(y=Y + 40), 180), fields="field=h:double")
    zones = vector(
        (square(2, y=Y + 20), "yard"),
        (box(X - 2, Y + 61.5, X + 2, Y + 71.5), "lane"),
        (square(5, X + 300), "far"),
        fields="field=name:string",
    )
    outputs = dict.fromkeys(("OVERLAP", "BLIND", "COVERED"), TEMPORARY)
    results = coverage(pair, HEADING=field("h"), TILT=0, HEIGHT=1.6, ZONES=zones, **outputs)
    assert [value_at(results["OVERLAP"], 0, north) for north in (20, 50, 70)] == [2, 1, 0]
    rows = [
        [f[name] for name in ("name", "open_m2", "pct_25", "pct_62_5", "pct_125")]
        for f in results["COVERED"].getFeatures()
    ]
    assert rows == [
        ["yard", 16, 100, 100, 0],
        ["lane", 40, 50, 0, 0],
        ["far", pytest.approx(100, abs=1), 0, 0, 0],
    ]
    assert sorted(f["area_m2"] for f in results["BLIND"].getFeatures()) == pytest.approx(
        [20, 100], rel=0.01
    )


@pytest.mark.parametrize("capacity", [cache.CAPACITY_BYTES, 2**20])
def test_moving_one_camera_works_out_only_that_one(monkeypatch, capacity):
    monkeypatch.setattr(cache, "CAPACITY_BYTES", capacity)
    source = vector(*(point(X + 10 * i) for i in range(130)))
    buildings = vector(square(5, y=Y + 30))
    cameras = add_effect(source, "camera", buildings=buildings)
    before = built(cameras)
    calls = []
    monkeypatch.setattr(mounting, "skyline", lambda *given: calls.append(1) or skyline(*given))
    source.startEditing()
    source.translateFeature(3, 1, 1)
    after = built(cameras)
    assert len(calls) == 1
    assert after.parts.linked["buildings"] is before.parts.linked["buildings"]
    old, new = (
        {t.digest for p in each.passes for t in p.textures.values()} for each in (before, after)
    )
    assert (len(new), len(new - old)) == (6, 2)
    buildings.startEditing()
    buildings.translateFeature(1, 0, 5)
    assert built(cameras).parts.linked["buildings"].edges[..., 1].min() == Y + 30
    source.rollBack()
    buildings.rollBack()


def test_aachen_from_openstreetmap():
    QgsProject.instance().setCrs(crs("EPSG:25832"))
    cameras, buildings = (
        QgsVectorLayer(shared(f"city/aachen_{n}")) for n in ("cameras.geojson", "buildings.gpkg")
    )
    tags = {
        "HEADING": field("camera:direction"),
        "KIND": field("camera:type"),
        "HEIGHT": field("height"),
    }
    log = Log()
    best = coverage(cameras, log, BUILDINGS=buildings, CELL=2, **tags)["OUTPUT"]
    assert best.crs().authid() == "EPSG:32632"
    assert (cells_of(best) >= 25).sum() > 5000
    assert not any("is not a direction" in text for text in log.warnings)


@pytest.mark.parametrize("first", [0, 1])
def test_the_effect_and_its_buildings_can_be_removed_in_either_order(first):
    buildings = vector(square(10, X + 50))
    cameras = add_effect(vector(point()), "camera", buildings=buildings)
    assert built(cameras).passes
    project, ids = QgsProject.instance(), [cameras.id(), buildings.id()]
    project.removeMapLayer(ids.pop(first))
    project.mapLayer(ids[0]).dataChanged.emit()  # an error in a slot would fail the test
    project.removeMapLayer(ids[0])


def test_a_video_plays_in_a_loop_on_the_first_wall(tmp_path):
    colors = [(255, 0, 0), (0, 255, 0), (0, 0, 255)]
    rings = (ring(X - 20, Y + north, X + 20, Y + north + 0.3) for north in (15, 25))
    walls = add_building("MultiPolygon(({}), ({}))".format(*rings), 12)
    video = write_video(tmp_path / "-gate 1.MP4", *colors)
    add_effect(vector(point()), "camera", tilt_deg=0, buildings=walls, picture=video, **PLAIN)
    view = Camera((X, Y - 5, 60), (X, Y + 20, 0), (300, 300))
    pictures = [view.picture(time_s) for time_s in (0.5, 1.5, 2.5, 3.5)]
    shown = [picture[view.pixel(X, Y + 15, 5)] for picture in pictures]
    assert np.abs(np.subtract(shown, [*colors, colors[0]])).max() < 12
    assert not differs(pictures[0], pictures[1])[: view.pixel(X, Y + 15, 12)[0] - 2].any()


@pytest.mark.parametrize("text", ["", "ffconcat version 1.0\nfile other.mp4\n"])
def test_a_file_that_is_no_video_is_named_and_opens_no_other(tmp_path, text, told):
    write_video(tmp_path / "other.mp4", (255, 0, 0))
    (tmp_path / "gate.mp4").write_text(text)
    drawing = built(add_effect(vector(point()), "camera", picture=tmp_path / "gate.mp4"))
    assert "gate.mp4” is not a video that can be read" in drawing.error
    told.clear()
