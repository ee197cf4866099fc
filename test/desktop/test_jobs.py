"""The first three jobs of docs/jobs.md, whole, on real files as they were published."""

import processing
import pytest
from clicking import page_with, right_click, utc, widget
from harness.driving import look, plugin, resize, run_for, settle, window_of
from qgis.core import (
    Qgis,
    QgsDateTimeRange,
    QgsInterval,
    QgsLayoutExporter,
    QgsProject,
    QgsProperty,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QImage
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import QAction, QApplication, QComboBox, QLineEdit, QToolButton
from qgis.utils import iface
from watching import seen

from effects3d.plugin.environment.wind import project_wind
from effects3d.plugin.views.capture import wait_until
from support import (
    TEMPORARY,
    Log,
    bluish,
    built,
    cells_of,
    differs,
    film_frames,
    moved,
    pixels,
    run,
    shared,
    square,
    use_terrain,
    vector,
)

SIZE = (320, 240)
GERMAN_UTM, NORTH_CAROLINA = "EPSG:25832", "EPSG:32119"


@pytest.fixture(autouse=True)
def _paused(watchdog):
    plugin().views.clock.set_playing(False)
    yield
    iface.mapCanvas().temporalController().setNavigationMode(Qgis.TemporalNavigationMode.Disabled)


def loaded(source, provider="ogr"):
    layer = QgsProject.instance().addMapLayer(QgsVectorLayer(source, "features", provider))
    run_for(0.1)  # QGIS gives a new project the CRS of its first layer a moment later.
    return layer


def delimited_text(name, x, y, in_crs):
    return loaded(f"file://{shared(name)}?xField={x}&yField={y}&crs={in_crs}", "delimitedtext")


def run_dialog(name, **inputs):
    """Runs an algorithm with the values that its dialog hands over. Returns results and log."""
    dialog = processing.createAlgorithmDialog(f"effects3d:{name}", inputs)
    parameters, log = dialog.createProcessingParameters(), Log()
    dialog.close()
    outputs = [each.name() for each in dialog.algorithm().destinationParameterDefinitions()]
    temporary = {key: TEMPORARY for key in outputs if parameters.get(key)}
    return run(name, log, **{**parameters, **temporary}), "\n".join(log.warnings)


def take_from_field(parameter, field):
    button = widget(f"{parameter}_override")
    button.setToProperty(QgsProperty.fromField(field))
    button.changed.emit()


def choose(name, text):
    box = widget(name, QComboBox)
    box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchStartsWith))
    box.activated.emit(box.currentIndex())


def enter(name, text):
    editor = widget(name).findChild(QLineEdit)
    editor.selectAll()
    QTest.keyClicks(editor, text)
    QTest.keyClick(editor, Qt.Key.Key_Enter)


def wait_for_the_dock(layer, parameter, value):
    """Waits until Layer Styling has applied the last edit."""
    assert wait_until(lambda: layer.parameters()[parameter] == value, 10)


def new_view():
    actions = iface.mainWindow().findChildren(QAction)
    next(each for each in actions if each.text() == "Show Effects in a New 3D View").trigger()
    canvas = iface.mapCanvases3D()[-1]
    resize(canvas, *SIZE)
    return canvas


def take_all(told):
    """Returns the warnings that the user was shown as one text, and forgets them."""
    text = "\n".join(told)
    told.clear()
    return text


def test_siting_radars(told):
    dem = use_terrain(shared("radar/bonn_gtopo.tif"))
    sites = delimited_text("radar/opera_sites.csv", "longitude", "latitude", "EPSG:4326")
    sites.setSubsetString("status")
    inputs = {
        "INPUT": sites,
        "DEM": dem,
        "RANGE": QgsProperty.fromExpression("maxrange * 1000"),
        "ANTENNA": QgsProperty.fromField("heightantenna"),
    }

    results, log = run_dialog("horizonprofile", **inputs, STEP=10)
    assert "taken to be in EPSG:4326" in log
    rows = [row for row in results["OUTPUT"].getFeatures() if row["site"] == "Offenthal"]
    highest = max(rows, key=lambda row: row["angle_deg"])
    assert len(rows) == 36
    # The Taunus lies 33 km to the north-west.
    assert 300 <= highest["bearing_deg"] <= 340
    assert highest["distance_m"] == pytest.approx(33_000, abs=4000)
    assert highest["angle_deg"] == pytest.approx(0.75, abs=0.2)

    beams = {"BEAM_WIDTH": QgsProperty.fromField("beam"), "TABLE": TEMPORARY}
    results, _ = run_dialog("beamblockage", **inputs, **beams)
    where = f"site_id = {highest['site_id']} AND bearing_deg = {highest['bearing_deg']}"
    blocked = {row["tilt_deg"]: row["blockage"] for row in results["TABLE"].getFeatures(where)}
    # That ridge rises past the middle of the lower beam, and stays under the higher one.
    assert 0.5 < blocked[0.5] <= 1
    assert blocked[1.5] == 0

    results, _ = run_dialog("radarcoverage", **inputs)
    lowest_m = cells_of(results["OUTPUT"])
    frankfurt, rhine_at_neuwied = (226, 441), (186, 294)
    assert lowest_m[frankfurt] < 10
    assert lowest_m[rhine_at_neuwied] > 500

    results, _ = run_dialog("bestsites", **inputs)
    best = results["OUTPUT"]
    chosen = list(best.getFeatures())
    assert [site["location"] for site in chosen] == ["Helchteren", "Offenthal", "Essen"]
    # Offenthal shares no ground with the others, so all of it is lost if it fails.
    assert chosen[1]["lost_if_fails"] == pytest.approx(chosen[1]["alone"])

    QgsProject.instance().layerTreeRoot().insertLayer(0, best)
    radar = right_click(best, "Add Radar")
    take_from_field("antenna_m", "heightantenna")
    take_from_field("range_m", "maxrange")
    choose("range_m_unit", "km")
    choose("preset", "Dome")
    assert wait_until(radar.units, 10)
    assert list(built(radar).parts["range_m"]) == [200_000, 180_000, 180_000]
    canvas = new_view()
    domes = seen(canvas)
    radar.setOpacity(0)
    assert differs(domes, seen(canvas)).mean() > 0.2
    assert "taken to be in EPSG:4326" in told.pop()


def test_planning_cameras(told):
    buildings = loaded(shared("city/aachen_buildings.gpkg"))
    buildings.setName("buildings")
    cameras = loaded(shared("city/aachen_cameras.geojson"))
    right_click(buildings, "Add Model")
    effect = right_click(cameras, "Add Camera")
    fields = {"heading_deg": "camera:direction", "height_m": "height", "kind": "camera:type"}
    for parameter, field in fields.items():
        take_from_field(parameter, field)
    choose("buildings", "buildings")
    wait_for_the_dock(effect, "buildings", buildings.id())
    assert effect.parameters()["tilt_deg"].asExpression() == '"camera:angle"'
    effect.set_parameters(tilt_deg=15)  # The camera below is mapped as looking 70° down.

    # This camera stands on a pole and looks west along a wide street.
    cameras.selectByExpression("osm_id = '6037085611'")
    (camera,) = cameras.selectedFeatures()
    x, y = moved(*camera.geometry().asPoint(), "EPSG:4326", GERMAN_UTM)
    canvas = new_view()
    widget("effects3d_camera_look").click()
    assert bluish(seen(canvas)).mean() > 0.05  # the band in which a face is detected
    look(canvas, (x, y, 6), (x + 30, y, 0))
    widget("effects3d_camera_take").click()
    window_of(canvas).close()
    (camera,) = cameras.selectedFeatures()
    assert float(camera["camera:direction"]) == pytest.approx(87.7, abs=0.2)  # grid east
    assert (float(camera["height"]), camera["tilt"]) == pytest.approx((6, 11.3), abs=0.1)

    fields = {"HEADING": "camera:direction", "HEIGHT": "height", "KIND": "camera:type"}
    values = {key: QgsProperty.fromField(name) for key, name in {**fields, "TILT": "tilt"}.items()}
    zones = vector(square(3, x + 20, y), square(3, x, y + 12), in_crs=GERMAN_UTM)
    QgsProject.instance().addMapLayer(zones)
    inputs = {"INPUT": cameras, "BUILDINGS": buildings, "ZONES": zones, "BLIND": TEMPORARY}
    results, log = run_dialog("cameracoverage", **inputs, **values, CELL=1)
    ahead, beside = results["COVERED"].getFeatures()
    # A lens of 60° and 1,920 pixels gives 83 pixels a metre at 20 m.
    assert (ahead["pct_62_5"], ahead["pct_125"], beside["pct_25"]) == (100, 0, 0)
    blind_m2 = sum(area.geometry().area() for area in results["BLIND"].getFeatures())
    assert blind_m2 == pytest.approx(36, rel=0.2)
    cameras.rollBack()
    assert "no heading" in log
    assert "no heading" in take_all(told)


def film(canvas, path):
    """Exports the controller's range as two frames, through the 3D view's export button."""
    window_of(canvas).findChild(QToolButton, "effects3d_export").menu().actions()[1].trigger()
    run_for(0.3)
    windows = QApplication.topLevelWidgets()
    (dialog,) = (each for each in windows if hasattr(each, "runButton") and each.isVisible())
    size = {"WIDTH": SIZE[0], "HEIGHT": SIZE[1], "DURATION": 1, "FPS": 2}
    titles = {"CLOCK": True, "LEGEND": True, "CAPTION": "Briefing"}
    dialog.setParameters(
        {**dialog.createProcessingParameters(), **size, **titles, "OUTPUT": str(path)}
    )
    dialog.runButton().click()
    dialog.close()
    return film_frames(path, SIZE)


def animate(start, end):
    controller = iface.mapCanvas().temporalController()
    controller.setTemporalExtents(QgsDateTimeRange(utc(start), utc(end)))
    controller.setFrameDuration(QgsInterval(utc(start).secsTo(utc(end))))
    controller.setNavigationMode(Qgis.TemporalNavigationMode.Animated)


def muddy(picture):
    return picture[..., 0] - picture[..., 2] > 25


def test_a_briefing_on_a_flood(tmp_path, told):
    use_terrain(shared("rivers/raleigh_ned_30m.tif"))
    run_for(0.1)
    gauges = delimited_text("rivers/raleigh_gauges.csv", "dec_long_va", "dec_lat_va", "EPSG:4269")
    flood = right_click(gauges, "Add Flood")
    QgsProject.instance().layerTreeRoot().findLayer(gauges).setItemVisibilityChecked(False)
    take_from_field("level_m", "alt_va_m")
    take_from_field("series_gauge", "site_no")
    enter("series_file", shared("rivers/usgs_0208734210_measurements.rdb"))
    enter("reach_m", "500")
    wait_for_the_dock(flood, "reach_m", 500)
    built(flood)
    warnings = take_all(told)
    assert "only of 0208734210" in warnings
    assert "zero (83.85 m)" in warnings
    enter("rise_m", "2")
    wait_for_the_dock(flood, "rise_m", 2)
    filled = iface.mapCanvas().temporalController().temporalExtents()
    assert (filled.begin(), filled.end()) == (utc("2018-08-20T12:07"), utc("2023-06-20T18:17:30"))

    x, y = moved(-78.691, 35.76838889, "EPSG:4269", NORTH_CAROLINA)
    # The stage rises from 3.78 ft to 7.40 ft between these two readings.
    animate("2023-06-06T13:33", "2023-06-20T18:17")
    canvas = new_view()
    look(canvas, (x + 200, y - 500, 1000), (x + 200, y, 87))
    settle(canvas)
    before, after = film(canvas, tmp_path / "flood.mp4")
    assert muddy(after).sum() > 1.1 * muddy(before).sum() > 1000

    shown = muddy(seen(canvas)).mean()
    settings = QgsLayoutExporter.ImageExportSettings()
    QgsLayoutExporter(page_with(canvas)).exportToImage(str(tmp_path / "page.png"), settings)
    page = pixels(QImage(str(tmp_path / "page.png")))
    assert muddy(page[:480, :640]).mean() == pytest.approx(shown, rel=0.1)
    assert all("only of 0208734210" in each for each in take_all(told).splitlines())


def test_a_briefing_on_a_fire(tmp_path):
    right_click(loaded(shared("fire/firms_modis_americas.csv")), "Add Fire")
    widget("effects3d_wind", QAction).trigger()
    enter("effects3d_wind_from_deg", "90")
    widget("effects3dWind").close()
    assert project_wind(QgsProject.instance())["wind_from_deg"] == 90

    # The satellite saw this fire at 16:05.
    animate("2023-08-01T16:00", "2023-08-01T16:10")
    canvas = new_view()
    x, y = moved(-79.50249, 35.75081, "EPSG:4326", canvas.mapSettings().crs().authid())
    look(canvas, (x, y - 1200, 900), (x, y, 0))
    settle(canvas)
    before, after = film(canvas, tmp_path / "fire.mp4")
    below_the_legend = differs(before, after, by=20)[100:200]
    assert below_the_legend.sum() > 300
    assert below_the_legend[:, :120].sum() > 3 * below_the_legend[:, 200:].sum()  # smoke goes west
