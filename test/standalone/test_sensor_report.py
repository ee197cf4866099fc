"""The coverage report: its numbers, its pages, and what it leaves in the project."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from qgis.core import (
    QgsLayoutFrame,
    QgsLayoutItem,
    QgsLayoutItemLabel,
    QgsLayoutItemMap,
    QgsLayoutItemPicture,
    QgsPrintLayout,
    QgsProcessingException,
    QgsProject,
    QgsProperty,
)
from qgis.PyQt.QtGui import QImage
from reading import rows_of, text_of

from effects3d import add_effect
from effects3d.plugin.processing.reports.layout.text import BODY, literal
from effects3d.plugin.processing.reports.numbers import percent_text
from support import (
    TEMPORARY,
    Log,
    X,
    Y,
    add_building,
    box,
    cells_of,
    hills,
    pixels,
    point,
    run,
    square,
    use_terrain,
    vector,
    write_dem,
)

NAMES = ("Ridge [% 1 + 1 %]", "<b>Tower</b> $CURRENT_DATE", "Quay & 港")
NAME_FIELD = "field=name:string"


def report(folder, layer, log=None, **inputs):
    """Returns the algorithm's results and its layout."""
    inputs = {"PICTURES": False, "OUTPUT": str(folder / "report.pdf"), **inputs}
    results = run("sensorreport", log, EFFECT=layer, **inputs)
    return results, QgsProject.instance().layoutManager().layoutByName(results["LAYOUT"])


def number(text):
    return float(text.split()[0].strip("%").replace(",", ""))


@pytest.fixture
def radars(tmp_path):
    use_terrain(write_dem(tmp_path, hills(160), 30))
    places = (point(X - 600, Y), point(X + 500, Y + 300), point(X, Y - 700))
    sites = vector(*zip(places, NAMES), fields=NAME_FIELD)
    return add_effect(sites, "radar", range_m=1400, target_m=40, max_elevation_deg=20)


def test_a_radar_report_has_the_algorithms_numbers(tmp_path, radars):
    zones = vector(
        (box(X - 1500, Y - 1500, X, Y + 1500), "West"),
        (square(600, X + 600), "East"),
        fields=NAME_FIELD,
    )
    results, layout = report(tmp_path, radars, AREA=zones)
    best = run("bestsites", EFFECT=radars, AREA=zones, KEEP=True, N=0)
    assert results["COVERED_PCT"] == pytest.approx(best["COVERED_PCT"], abs=1e-3)
    assert 20 < results["COVERED_PCT"] < 90
    rows = rows_of(layout)
    for site in best["OUTPUT"].getFeatures():
        _, covers, lost, _ = rows[f"{NAMES.index(site['name']) + 1} · {site['name']}"][0]
        assert number(covers) == pytest.approx(site["alone"], abs=0.0051)
        assert number(lost) == pytest.approx(site["lost_if_fails"], abs=0.0051)

    coverage = run("radarcoverage", EFFECT=radars, COUNT=TEMPORARY)
    east = np.nan_to_num(cells_of(coverage["COUNT"]))[60:100, 80:120]
    _, once, twice = rows["East"][0]
    assert number(once) == pytest.approx(100 * (east >= 1).mean(), abs=0.051)
    assert number(twice) == pytest.approx(100 * (east >= 2).mean(), abs=0.051)
    lowest_m = cells_of(coverage["OUTPUT"])
    ground_cells = (lowest_m[60:100, 80:120] == 0).sum() + (lowest_m[30:130, 30:80] == 0).sum()
    assert number(rows["Ground seen"][0][0]) == pytest.approx(ground_cells * 9e-4, abs=0.01)

    horizon = run("horizonprofile", EFFECT=radars)["OUTPUT"]
    top = max(horizon.getFeatures("site_id = 1"), key=lambda row: row["angle_deg"])
    assert rows["Highest screening"][0] == [
        f"{top['angle_deg']:.2f}° toward {top['bearing_deg']:.0f}°"
    ]


def test_users_text_stays_text_and_the_layout_outlasts_the_project(tmp_path, radars):
    title, project = "Plan [% @project_path %] <i>B</i>", QgsProject.instance()
    results, layout = report(tmp_path, radars, TITLE=title)
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    text = text_of(layout)
    assert title in text
    assert all(f"Radar {index} · {name}" in text for index, name in enumerate(NAMES, 1))
    assert report(tmp_path, radars, TITLE=title)[0]["LAYOUT"] == f"{title} (2)"

    project.write(str(tmp_path / "plan.qgz"))
    project.read(str(tmp_path / "plan.qgz"))
    layout = project.layoutManager().layoutByName(results["LAYOUT"])
    assert text_of(layout) == text
    maps = [item for item in layout.items() if isinstance(item, QgsLayoutItemMap)]
    assert len(maps) == 4 + len(NAMES)
    assert all(
        len(each.layers()) > 2 and all(it.isValid() for it in each.layers()) for each in maps
    )
    pictures = [item for item in layout.items() if isinstance(item, QgsLayoutItemPicture)]
    assert not any(each.isMissingImage() for each in pictures)


@given(st.lists(st.sampled_from(["[%", "%]", "[", "%", "'", "$CURRENT_DATE", "1+1", "<b>", " "])))
def test_a_label_shows_any_text_as_it_is(pieces):
    layout = QgsPrintLayout(QgsProject.instance())
    label = QgsLayoutItemLabel(layout)
    label.setText(literal("".join(pieces)))
    assert label.currentText() == "".join(pieces)


@given(st.text("ab W港", max_size=300), st.floats(10, 180))
def test_wrapped_lines_fit_and_lose_nothing(text, width_mm):
    lines = BODY.wrapped(text, width_mm)
    assert all(BODY.width_mm(line) <= width_mm for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_rounding_never_claims_all_or_nothing():
    shares = [percent_text(each) for each in (0, 0.01, 50, 99.99, 100)]
    assert shares == ["0.0%", "< 0.1%", "50.0%", "> 99.9%", "100.0%"]


def test_one_radar_on_a_plain_covers_all_of_its_sector(tmp_path):
    use_terrain(write_dem(tmp_path, np.zeros((200, 200)), 30))
    layer = add_effect(
        vector(point()), "radar", range_m=2000, sector_from_deg=270, sector_to_deg=90
    )
    results, layout = report(tmp_path, layer)
    assert results["COVERED_PCT"] == 100
    assert number(rows_of(layout)["1 site"][0][0]) == pytest.approx(2 * np.pi, rel=0.01)
    assert "The study area has no gaps. With a single site," in text_of(layout)
    assert layout.pageCollection().pageCount() == 5


def test_many_sites_each_have_a_row_and_a_page_and_nothing_overlaps(tmp_path):
    use_terrain(write_dem(tmp_path, hills(160), 30))
    places = np.random.default_rng(1).uniform(-2000, 2000, (45, 2)) + np.array([X, Y])
    sites = vector(
        *((point(*at), (f"Mast {i} " * i)[:250]) for i, at in enumerate(places)), fields=NAME_FIELD
    )
    _, layout = report(tmp_path, add_effect(sites, "radar", range_m=120, mast_m=3), PAPER=1)
    ranked = [
        key for key, found in rows_of(layout).items() if len(found[0]) == 4 and key[0].isdigit()
    ]
    assert len(ranked) == 45
    assert "Coverage close up" in text_of(layout)
    pages = layout.pageCollection()
    for index in range(pages.pageCount()):
        kinds = (QgsLayoutFrame, QgsLayoutItemMap, QgsLayoutItemLabel)
        items = [each for each in pages.itemsOnPage(index) if isinstance(each, kinds)]
        boxes = [QgsLayoutItem.mapRectToScene(each, each.rect()) for each in items]
        assert all(map(pages.page(index).sceneBoundingRect().contains, boxes))
        boxes = [each.adjusted(0.1, 0.1, -0.1, -0.1) for each in boxes]
        assert [(a, b) for i, a in enumerate(boxes) for b in boxes[:i] if a.intersects(b)] == []
    assert text_of(layout).count("Lost if it fails") > 45


def test_a_camera_report_has_the_schedules_numbers_and_each_view(tmp_path):
    rows = ((point(X, Y), "Gate", "0"), (point(X + 9, Y), "Yard", "340;90"))
    cameras = vector(*rows, fields=f"{NAME_FIELD}&field=direction:string")
    house = add_building(box(X - 30, Y + 20, X, Y + 30), 9)
    heading = QgsProperty.fromField("direction")
    layer = add_effect(cameras, "camera", heading_deg=heading, buildings=house)
    zone = vector(square(35, X, Y + 20))
    results, layout = report(tmp_path, layer, AREA=zone, PICTURES=True)
    own = run("cameracoverage", EFFECT=layer, ZONES=zone, COVERED=TEMPORARY, SCHEDULE=TEMPORARY)
    assert results["COVERED_PCT"] == pytest.approx(next(own["COVERED"].getFeatures())["pct_25"])
    for row in own["SCHEDULE"].getFeatures():
        _, covers, lost, _ = rows_of(layout)[f"{1 + (row['name'] == 'Yard')} · {row['name']}"][0]
        assert 0 < row["lost_m2"] < row["covered_m2"]
        assert (number(covers), number(lost)) == (round(row["covered_m2"]), round(row["lost_m2"]))
    assert "Its view toward 340°, 90°." in text_of(layout)

    view = pixels(QImage(str(tmp_path / "report_files" / "view_1.jpg"))).astype(int)
    # The house ends straight ahead, so it fills only the left half above the horizon.
    left, right = view[12, 400, :3], view[12, 750, :3]
    assert np.abs(left - right).max() > 25
    # A face has 125 pixels a metre 13.1 m ahead, and feet there lie 1.95° below the axis.
    yellow = np.flatnonzero((view[:, 900, 0] > 220) & (view[:, 900, 2] < 120))
    assert yellow.mean() == pytest.approx(324 + 997.7 * np.tan(np.radians(1.95)), abs=2)


@pytest.mark.parametrize("at_pct", [1, 70, 85])
def test_a_canceled_report_leaves_nothing(tmp_path, radars, at_pct):
    project, log, folder = QgsProject.instance(), Log(), tmp_path / "out"
    folder.mkdir()
    before = set(project.mapLayers())
    log.progressChanged.connect(lambda percent: percent >= at_pct and log.cancel())
    with pytest.raises(QgsProcessingException, match="canceled"):
        report(folder, radars, log)
    assert not list(folder.iterdir())
    assert not project.layoutManager().layouts()
    assert set(project.mapLayers()) == before
    assert not project.layerTreeRoot().findGroups()


def test_what_cannot_be_reported_is_refused(tmp_path, radars):
    def refused(cause, layer=radars, **inputs):
        with pytest.raises(QgsProcessingException, match=cause):
            report(tmp_path, layer, Log(), **inputs)

    refused("is not a Radar or Camera effect", add_effect(vector(point()), "beacon"))
    refused("lies off the elevation", AREA=vector(square(100, X + 90_000)))
    refused("no_such_field", NAME="no_such_field")
    crowd = vector(*(point(X + i) for i in range(501)))
    refused("at most 500 sites", add_effect(crowd, "radar", range_m=100))
    assert not list(tmp_path.glob("report*"))
