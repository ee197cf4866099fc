"""Beam blockage, horizon profiles, best sites and adding effects."""

import json
import math
import re
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import (
    QgsLayerDefinition,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProject,
    QgsProperty,
    QgsVectorLayer,
)

import effects3d
from effects3d.plugin.core.parameters import NumberList
from effects3d.plugin.layers.storage import effect_layers
from effects3d.plugin.processing import best_sites as best_sites_module
from effects3d.plugin.processing import fire_spread
from effects3d.plugin.processing.algorithm import Run
from effects3d.plugin.processing.radar_coverage import RadarCoverage
from support import (
    TEMPORARY,
    UTM,
    UTM_SCALE,
    Log,
    X,
    Y,
    box,
    cells_of,
    column,
    command_line,
    crs,
    hills,
    moved,
    point,
    run,
    square,
    vector,
    wall_dem,
    write_dem,
)


def test_partial_and_cumulative_blockage(tmp_path):
    radii = np.full(7, -2.0)
    radii[1:] = [-2, 0, -2, 0.5, 3, -2]
    profile = 500 + np.arange(7) * 1000 / UTM_SCALE * np.tan(np.radians(0.5 + 0.5 * radii))
    heights = np.tile(np.concatenate([profile[:0:-1], profile]), (3, 1))
    options = {
        "ANTENNA": 500.001,
        "K_FACTOR": 1e9,
        "TILTS": "0,5; 9",
        "PARTIAL": TEMPORARY,
        "TABLE": TEMPORARY,
    }
    result = run(
        "beamblockage",
        INPUT=vector(point()),
        DEM=write_dem(tmp_path, heights, 1000),
        RANGE=6400,
        **options,
    )
    assert cells_of(result["PARTIAL"])[1, 7:] == pytest.approx([0, 0.5, 0, 0.8045, 1, 0], abs=1e-3)
    assert cells_of(result["OUTPUT"])[1, 7:] == pytest.approx([0, 0.5, 0.5, 0.8045, 1, 1], abs=1e-3)
    assert (cells_of(result["OUTPUT"], band=2)[1, 7:] == 0).all()
    assert result["OUTPUT"].bandName(2).endswith("9°")
    east = result["TABLE"].getFeatures("bearing_deg = 90")
    assert [(row["tilt_deg"], row["blockage"]) for row in east] == [(0.5, 1), (9, 0)]


def test_each_site_has_its_own_tilts_and_the_least_blocked_wins(tmp_path):
    sites = vector(
        (point(), "0", 10), (point(X + 250), "0 30", 1), fields="field=tilts:string&field=mast:int"
    )
    values = {"TILTS": QgsProperty.fromField("tilts"), "MAST": QgsProperty.fromField("mast")}
    result = run("beamblockage", INPUT=sites, DEM=wall_dem(tmp_path), RANGE=280, **values)
    assert cells_of(result["OUTPUT"])[150, 170] == 0  # blocked from the east, clear from the west
    assert np.isnan(cells_of(result["OUTPUT"], band=2)[150, 50])
    assert cells_of(result["OUTPUT"], band=2)[150, 170] == 0


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("0.5,1.5", (0.5, 1.5)),
        ("0,5; 1,5", (0.5, 1.5)),
        (" 1, 2 ,3 ", (1, 2, 3)),
        ("10,30", (10, 30)),
        (2, (2,)),
    ],
)
def test_lists_as_people_type_them(text, numbers):
    assert NumberList("", "", "", "", 0, 90).checked(text) == numbers


def test_a_list_that_may_be_one_number_or_two_is_refused():
    with pytest.raises(ValueError, match="one number or two"):
        NumberList("", "", "", "", 0, 90).checked("0,5")


def test_the_horizon_is_by_true_bearing_with_refraction(tmp_path):
    x, y = moved(18, 60, "EPSG:4326", "EPSG:32633")
    heights = np.zeros((401, 401))
    heights[100, 200] = 230  # 10 km to grid north
    dem = write_dem(tmp_path, heights, 100, (x, y))
    table = run("horizonprofile", INPUT=vector(point(x, y)), DEM=dem, RANGE=15_000, STEP=0.1)[
        "OUTPUT"
    ]
    peak = max(table.getFeatures(), key=lambda row: row["angle_deg"])
    assert peak["bearing_deg"] == pytest.approx(2.6, abs=0.05)
    assert peak["distance_m"] == pytest.approx(10_000, abs=15)
    rise_m = peak["height_m"] - 30 - 10_000**2 / (2 * 4 / 3 * 6_371_000)
    assert peak["angle_deg"] == pytest.approx(math.degrees(math.atan(rise_m / 10_000)), abs=0.003)
    assert peak["height_m"] == pytest.approx(230, abs=10)
    assert peak.geometry().asPoint().distance(x, y + 10_000) < 15
    assert table.featureCount() == 3600
    assert set(column(table, "uncertain")) == {0}


def test_a_sites_name_stays_text_in_the_plot_and_the_spreadsheet(tmp_path):
    name = "=1+1<script>alert(1)</script>"
    sites = vector((point(), name), fields="field=name:string")
    files = {"OUTPUT": str(tmp_path / "horizon.csv"), "PLOT": str(tmp_path / "horizon.html")}
    run(
        "horizonprofile",
        INPUT=sites,
        DEM=wall_dem(tmp_path),
        NAME="name",
        SECTOR_FROM=350,
        SECTOR_TO=10,
        **files,
    )
    page, rows = Path(files["PLOT"]).read_text(), Path(files["OUTPUT"]).read_text().splitlines()
    assert "&lt;script&gt;" in page
    assert "<script>" not in page
    assert page.count("<polygon") == 2
    assert len(rows) == 22
    assert f"'{name}" in rows[1]


@pytest.fixture
def plain(tmp_path):
    return write_dem(tmp_path, np.zeros((200, 400)), 20)


@pytest.mark.parametrize("most_cells", [2**23, 5000])
def test_best_sites_tell_what_each_adds_and_what_is_lost(plain, monkeypatch, most_cells):
    monkeypatch.setattr(best_sites_module, "_MOST_CELLS", most_cells)
    rows = [
        (point(X - 2500), "small", 300),
        (point(X + 1000), "big", 1000),
        (point(X + 2000), "twin", 999),
        (point(X + 900), "inside", 500),
    ]
    sites = vector(*rows, fields="field=name:string&field=reach:int")
    result = run(
        "bestsites",
        INPUT=sites,
        DEM=plain,
        RANGE=QgsProperty.fromField("reach"),
        N=3,
        AREA=vector(square(9000)),
    )
    chosen, lens = result["OUTPUT"], 2 * math.pi / 3 - math.sqrt(3) / 2
    assert column(chosen, "name") == ["big", "twin", "small"]
    assert column(chosen, "alone") == pytest.approx([math.pi, math.pi, 0.283], abs=0.03)
    assert column(chosen, "adds") == pytest.approx([math.pi, math.pi - lens, 0.283], abs=0.03)
    assert column(chosen, "lost_if_fails") == pytest.approx(
        [math.pi - lens] * 2 + [0.283], abs=0.03
    )
    assert result["COVERED_PCT"] == pytest.approx(100 * (2 * math.pi - lens + 0.283) / 32, abs=0.3)


def test_an_area_or_a_weight_raster_steers_the_choice(plain, tmp_path):
    sites = vector(
        (point(X - 2000, Y + 900), "west"),
        (point(X + 2000, Y - 900), "east"),
        fields="field=name:string",
    )
    options = {"INPUT": sites, "DEM": plain, "RANGE": 900, "N": 1}
    area = vector(
        box(X - 2100, Y + 800, X - 1900, Y + 1000), box(X + 1950, Y - 950, X + 2050, Y - 850)
    )
    assert column(run("bestsites", AREA=area, **options)["OUTPUT"], "name") == ["west"]
    people = np.zeros((20, 40))
    people[14, 30], people[5, 10] = 700, 300
    result = run("bestsites", WEIGHT=write_dem(tmp_path, people, 200), **options)
    assert column(result["OUTPUT"], "name") == ["east"]
    assert column(result["OUTPUT"], "adds") == pytest.approx([700], rel=1e-3)
    with pytest.raises(QgsProcessingException, match="nothing to cover"):
        run("bestsites", AREA=vector(square(50, X + 90_000)), **options)


def test_best_sites_agree_with_the_coverage_raster(tmp_path):
    options = {
        "INPUT": vector(point(), point(X + 900, Y + 500)),
        "DEM": write_dem(tmp_path, hills(150), 30),
        "TARGET": 40,
    }
    count = cells_of(run("radarcoverage", COUNT=TEMPORARY, **options)["COUNT"])
    assert run("bestsites", **options)["COVERED_PCT"] == pytest.approx(
        100 * (count > 0).mean(), abs=0.01
    )


def test_add_effect_uses_the_preset_and_names_the_wrong_geometry():
    result = run("addeffect", INPUT=vector(point()), PRESET="radar:harbour", NAME="Port")
    (layer,) = effect_layers(QgsProject.instance())
    assert result["OUTPUT"] == layer.id()
    assert (layer.name(), layer.parameters()["period_s"]) == ("Port", 2.5)
    assert layer.source_layer().featureCount() == 1
    with pytest.raises(QgsProcessingException, match="needs polygon or line geometry"):
        run("addeffect", INPUT=vector(point()), PRESET="water")


def test_qgis_process_runs_them_with_no_display(tmp_path, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    monkeypatch.delenv("DISPLAY")
    qgis_process = command_line(tmp_path)
    sites, seen, definition = (
        str(tmp_path / name) for name in ("sites.geojson", "seen.tif", "radar.qlr")
    )
    geometry = {"type": "Point", "coordinates": moved(X, Y, "EPSG:32633", "EPSG:4326")}
    Path(sites).write_text(
        json.dumps({"type": "Feature", "properties": {"tower": 10}, "geometry": geometry})
    )
    inputs = ["--", f"INPUT={sites}"]
    qgis_process(
        "run",
        "effects3d:radarcoverage",
        *inputs,
        f"DEM={wall_dem(tmp_path)}",
        "RANGE=280",
        "MAST=field:tower",
        f"OUTPUT={seen}",
    )
    assert cells_of(seen)[150, 225] == pytest.approx(2.5, abs=0.01)
    qgis_process(
        "run", "effects3d:addeffect", *inputs, "PRESET=radar:drone", f"DEFINITION={definition}"
    )
    effects3d.register()
    project = QgsProject.instance()
    assert QgsLayerDefinition.loadLayerDefinition(definition, project, project.layerTreeRoot())[0]
    (layer,) = effect_layers(project)
    assert isinstance(layer.source_layer(), QgsVectorLayer)
    assert layer.parameters()["range_m"] == 5000


def test_legends_name_the_sites_and_the_target_height(tmp_path):
    sites = vector(
        (point(), "Bonn", "EDB"),
        (point(X + 200), None, "{0}"),
        fields="field=Name:string&field=code:string",
    )
    job = {"INPUT": sites, "DEM": wall_dem(tmp_path), "RANGE": 100}
    for options, names in (({}, ["Bonn", "2"]), ({"NAME": "code"}, ["EDB", "{0}"])):
        horizon = run("horizonprofile", STEP=90, **job, **options)["OUTPUT"]
        assert [each.label() for each in horizon.renderer().categories()] == names
        best = run("radarcoverage", BEST_SITE=TEMPORARY, **job, **options)["BEST_SITE"]
        assert [label for label, _ in best.renderer().legendSymbologyItems()] == names
    count = run("radarcoverage", COUNT=TEMPORARY, TARGET=1500, TARGET_ABOVE=1, **job)["COUNT"]
    assert count.renderer().legendSymbologyItems()[1][0] == "1 site, 1,500 m above sea level"


def vast_dem(folder, cell_m, side_m=420_000):
    """A VRT of level ground with no file under it."""
    count, path = round(side_m / cell_m), str(folder / f"vast{cell_m}.vrt")
    dataset = gdal.GetDriverByName("VRT").Create(path, count, count, 1, gdal.GDT_Float32)
    dataset.SetGeoTransform((X - side_m / 2, cell_m, 0, Y + side_m / 2, 0, -cell_m))
    dataset.SetProjection(crs(UTM).toWkt())
    dataset.GetRasterBand(1).SetStatistics(0, 1, 0, 1)  # or QGIS would sample it
    return path


def starts(name, **parameters):
    """Whether a job gets as far as its first progress, where it is canceled."""
    log = Log()
    log.progressChanged.connect(log.cancel)
    with pytest.raises(QgsProcessingException) as error:
        run(name, log, **parameters)
    return "canceled" in str(error.value)


def proposed_cell_m(name, **parameters):
    with pytest.raises(QgsProcessingException, match=r"million cells.* GB") as refusal:
        run(name, **parameters)
    return float(re.search(r"cells of ([\d.]+) m or more", str(refusal.value))[1])


def read_sites(**parameters):
    """The first step of every radar algorithm, which refuses a job that is too large."""
    algorithm, context = RadarCoverage().create(), QgsProcessingContext()
    assert algorithm.prepareAlgorithm(parameters, context, Log())
    return algorithm.read_sites(Run(algorithm, parameters, context, Log()))[1]


@pytest.mark.parametrize("name", ["radarcoverage", "beamblockage", "horizonprofile", "bestsites"])
def test_a_range_with_too_many_cells_is_refused_with_the_cell_size_that_would_do(tmp_path, name):
    job = {"INPUT": vector(point()), "RANGE": 120_000}
    cell_m = proposed_cell_m(name, DEM=vast_dem(tmp_path, 1), **job)
    assert cell_m == pytest.approx(4, abs=0.2)
    assert len(read_sites(DEM=vast_dem(tmp_path, cell_m), **job)) == 1


def test_the_limits_leave_room_for_a_national_network(tmp_path):
    sites = vector(*(point(X + 1000 * step) for step in range(200)))
    assert len(read_sites(INPUT=sites, DEM=vast_dem(tmp_path, 30, 900_000), RANGE=250_000)) == 200
    assert (
        proposed_cell_m("beamblockage", INPUT=sites, DEM=vast_dem(tmp_path, 5), RANGE=100_000) < 7
    )


def test_polygons_between_sites_far_apart_are_limited_too(tmp_path):
    sites = vector(point(X - 90_000, Y - 90_000), point(X + 90_000, Y + 90_000))
    job = {"INPUT": sites, "DEM": vast_dem(tmp_path, 1), "RANGE": 100, "GAPS": TEMPORARY}
    assert proposed_cell_m("radarcoverage", **job) == 3


def test_an_oversized_fire_is_refused_before_it_is_followed(tmp_path):
    job, log = {"INPUT": vector(point()), "RATE": 50, "DURATION": 1440}, Log()
    with pytest.raises(QgsProcessingException, match="limit is 25 million"):
        run("firespread", log, DEM=vast_dem(tmp_path, 1), **job)
    assert log.progress() == 0
    cell_m = proposed_cell_m("firespread", DEM=vast_dem(tmp_path, 1), **job)
    assert starts("firespread", DEM=vast_dem(tmp_path, cell_m), **job)


def test_a_fire_that_a_slope_carries_past_the_limit_is_refused_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(fire_spread, "_MOST_CELLS", 12_000)
    job = {"INPUT": vector(point()), "RATE": 5, "DURATION": 100, "WIND_SPEED": 0}
    assert starts("firespread", DEM=write_dem(tmp_path, np.zeros((301, 301)), 10), **job)
    bowl, log = 4 * np.hypot(*np.mgrid[-150:151, -150:151]), Log()
    with pytest.raises(QgsProcessingException, match="the limit is"):
        run("firespread", log, DEM=write_dem(tmp_path, bowl, 10), **job)
    assert log.progress() == 0
