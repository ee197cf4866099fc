import os

import numpy as np
import pytest
from clicking import widget
from harness.driving import open_view, resize, run_for, screen_picture, settle, still_picture
from qgis.core import Qgis, QgsDateTimeRange, QgsInterval, QgsProject, QgsProperty, QgsRasterLayer
from qgis.gui import (
    QgsFieldComboBox,
    QgsFieldExpressionWidget,
    QgsMapLayerComboBox,
    QgsRasterBandComboBox,
)
from qgis.PyQt.QtCore import QDateTime, QObject, QPoint, Qt, QUrl
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import QAction, QComboBox, QLabel, QPushButton, QTextBrowser
from qgis.utils import iface

import effects3d
from effects3d.plugin.core.parameters import Band
from effects3d.plugin.effects import EFFECTS
from effects3d.plugin.environment.wind import project_wind
from effects3d.plugin.views.capture import wait_until
from support import (
    FLOODLIGHT,
    VIEW,
    X,
    Y,
    bluish,
    built,
    differs,
    map_picture,
    pixels,
    plain_shape,
    point,
    reddened,
    span,
    square,
    use_terrain,
    vector,
    write_dem,
)


def context_menu(layer):
    iface.setActiveLayer(layer)
    menu = iface.layerTreeView().menuProvider().createContextMenu()
    iface.layerTreeView().contextMenuAboutToShow.emit(menu)
    return menu


def entry(menu, *texts):
    action = next(a for a in menu.actions() if a.text().replace("&", "").startswith(texts[0]))
    return entry(action.menu(), *texts[1:]) if texts[1:] else action


def legend(layer):
    node = QgsProject.instance().layerTreeRoot().findLayer(layer.id())
    rows = iface.layerTreeView().layerTreeModel().layerLegendNodes(node)
    return [row.data(Qt.ItemDataRole.DisplayRole) for row in rows]


@pytest.fixture
def sites():
    return QgsProject.instance().addMapLayer(vector((point(), 700), fields="field=reach:double"))


@pytest.fixture
def radar(sites):
    layer = effects3d.add_effect(sites, "radar", range_m=200, **FLOODLIGHT)
    iface.showLayerProperties(layer)
    return layer


def test_right_click_adds_an_effect_and_one_click_frames_it(sites):
    menu = context_menu(sites)
    assert [a.text() for a in entry(menu, "Effects 3D").menu().actions()][:9] == [
        "Add Radar Effect",
        "Add Weather Effect",
        "Add Radar Echoes Effect",
        "Add Wind Effect",
        "Add Flood Effect",
        "Add Fire Effect",
        "Add Particles Effect",
        "Add Camera Effect",
        "Add Model Effect",
    ]
    entry(menu, "Effects 3D", "Add Radar").trigger()
    radar = iface.activeLayer()
    assert radar.source_layer() is sites
    assert not radar.icon().pixmap(16).isNull()
    assert legend(radar)[0].endswith("km")

    radar.set_parameters(**FLOODLIGHT)
    QTest.mouseClick(widget("effects3d_open_view", QPushButton), Qt.MouseButton.LeftButton)
    (canvas,) = iface.mapCanvases3D()
    resize(canvas, 640, 480)
    with_radar = pixels(still_picture(canvas, 0))
    radar.setOpacity(0)
    top, bottom, left, right = span(differs(with_radar, pixels(still_picture(canvas, 0))))
    assert min(top, left, 479 - bottom, 639 - right) > 0
    assert right - left > 320


def test_the_toolbar_offers_what_suits_the_active_layer(sites):
    lakes = QgsProject.instance().addMapLayer(vector(square(50)))
    actions = [widget(f"effects3d_add_{name}", QAction) for name in ("radar", "weather", "water")]
    iface.setActiveLayer(sites)
    assert [action.isEnabled() for action in actions] == [True, True, False]
    iface.setActiveLayer(lakes)
    assert [action.isEnabled() for action in actions] == [False, True, True]
    actions[2].trigger()
    assert legend(iface.activeLayer()) == ["Shallow water", "Deep water"]
    assert widget("level_m").text() == "From Z or the terrain"


def test_the_dock_previews_live_and_can_undo(canvas, radar):
    def reaches_500_m():
        run_for(0.3)
        settle(canvas)
        return reddened(pixels(screen_picture(canvas)))[VIEW.pixel(X + 500, Y, 0)]

    assert not reaches_500_m()
    editor = widget("range_m")
    editor.selectAll()
    QTest.keyClicks(editor, "800")
    QTest.keyClick(editor, Qt.Key.Key_Enter)
    assert reaches_500_m()
    assert legend(radar) == ["Ground seen within 800 m"]
    radar.undoStackStyles().undo()
    assert not reaches_500_m()


def test_presets_and_the_data_defined_button(radar):
    button = widget("range_m_override")
    button.setToProperty(QgsProperty.fromField("reach"))
    button.changed.emit()
    presets = widget("preset", QComboBox)
    presets.setCurrentIndex(presets.findData("harbour"))
    presets.activated.emit(presets.currentIndex())
    run_for(0.4)
    assert radar.parameters()["range_m"] == QgsProperty.fromField("reach")
    assert radar.parameters()["period_s"] == widget("period_s").value() == 2.5


def test_the_preset_reads_custom_only_after_an_edit(sites):
    iface.showLayerProperties(effects3d.add_effect(sites, "radar"))
    assert widget("preset", QComboBox).currentText() != "Custom"
    widget("period_s").setValue(17)
    assert widget("preset", QComboBox).currentText() == "Custom"


def test_a_missing_source_is_relinked_in_the_dock(radar, sites, told):
    other = QgsProject.instance().addMapLayer(vector(point(X + 300), name="other"))
    QgsProject.instance().removeMapLayer(sites)
    run_for(0.5)
    assert radar.source_layer() is None
    assert legend(radar) == ["Source layer missing"]
    iface.showLayerProperties(radar)
    sources = widget("source", QgsMapLayerComboBox)
    assert sources.currentLayer() is None
    sources.setLayer(other)
    sources.activated.emit(sources.currentIndex())
    run_for(0.4)
    assert reddened(map_picture([radar], 500))[210, 320]
    assert "source layer is missing" in told.pop()


@pytest.mark.parametrize("through", ["context menu", "layer menu"])
def test_duplicate_makes_an_independent_copy(radar, through):
    menu = context_menu(radar)
    action = entry(menu, "Duplicate") if through == "context menu" else iface.actionDuplicateLayer()
    assert action.isEnabled()
    action.trigger()
    (twin,) = QgsProject.instance().mapLayersByName(f"{radar.name()} copy")
    assert (twin.parameters(), twin.source_layer()) == (radar.parameters(), radar.source_layer())
    twin.set_parameters(range_m=5)
    assert radar.parameters()["range_m"] == 200
    assert not [item for item in iface.messageBar().items() if "unsupported" in item.text()]


def test_copy_and_paste_style(radar, sites):
    other = effects3d.add_effect(sites, "radar")
    menu = context_menu(radar)
    assert entry(menu, "Styles", "Save Style").isEnabled()
    entry(menu, "Styles", "Copy Style").trigger()
    menu = context_menu(other)
    entry(menu, "Styles", "Paste Style").trigger()
    assert other.parameters() == radar.parameters()


def test_a_layer_name_stays_text_in_the_message_bar(told):
    source = vector((point(), "<b>x</b>"), fields="field=h:string", name="<i>masts</i>")
    effects3d.add_effect(source, "radar", mast_m=QgsProperty.fromField("h"))
    run_for(1)
    assert "<i>masts</i>" in told.pop()
    assert "&lt;i&gt;masts&lt;/i&gt;" in iface.messageBar().currentItem().text()


def test_the_compass_and_its_units_set_the_projects_wind():
    widget("effects3d_wind", QAction).trigger()
    compass = widget("effects3d_compass")
    QTest.mouseClick(
        compass, Qt.MouseButton.LeftButton, pos=compass.rect().center() + QPoint(50, 0)
    )
    widget("effects3d_wind_unit", QComboBox).setCurrentText("kt")
    widget("effects3d_wind_speed_m_s").setValue(20)
    widget("effects3d_wind_unit", QComboBox).setCurrentText("km/h")
    assert widget("effects3d_wind_speed_m_s").text() == "37.0 km/h"
    wind = project_wind(QgsProject.instance())
    assert (wind["wind_from_deg"], wind["wind_speed_m_s"]) == pytest.approx((90, 10.289), abs=1e-3)
    compass.window().close()


@pytest.fixture
def flood(tmp_path):
    """Its shore lies 100 m east for each metre above 0."""
    terrain = use_terrain(write_dem(tmp_path, np.tile(np.linspace(-19.8, 19.8, 100), (100, 1)), 40))
    layer = effects3d.add_effect(
        vector(point(X - 1900)), "flood", preset="clear_flood", level_m=0, clarity_m=0.01
    )
    return layer, open_view([terrain], VIEW.eye, VIEW.target, VIEW.size)


def wet_at(canvas, *offsets):
    settle(canvas)
    wet = bluish(pixels(screen_picture(canvas)))
    return [wet[VIEW.pixel(X + east, Y, east / 100)] for east in offsets]


def test_the_slider_raises_a_flood_while_it_is_dragged(flood):
    layer, canvas = flood
    iface.showLayerProperties(layer)
    assert wet_at(canvas, -200, 200, 700) == [True, False, False]
    widget("rise_m").slider.setValue(100)
    assert layer.parameters()["rise_m"] == 5
    assert wet_at(canvas, -200, 200, 700) == [True, True, False]


def test_a_series_follows_the_temporal_controller(flood):
    layer, canvas = flood
    start = QDateTime.fromString("2024-05-01T00:00:00Z", Qt.DateFormat.ISODate)
    rows = [("", start, 0), ("", start.addSecs(7200), 10)]
    layer.set_parameters(
        series=vector(*rows, kind="None", fields="field=at:datetime&field=stage:double")
    )
    assert wet_at(canvas, 200, 700) == [True, True]
    controller = iface.mapCanvas().temporalController()
    controller.setTemporalExtents(QgsDateTimeRange(start, start.addSecs(3 * 3600)))
    controller.setFrameDuration(QgsInterval(3600))
    controller.setNavigationMode(Qgis.TemporalNavigationMode.Animated)
    for frame, expected in enumerate(([False, False], [True, False], [True, True])):
        controller.setCurrentFrameNumber(frame)
        assert wet_at(canvas, 200, 700) == expected
    controller.setNavigationMode(Qgis.TemporalNavigationMode.Disabled)


def test_the_map_canvas_catches_up_with_a_slow_build(terrain):
    spots = [point(X + 200 * i, Y + 200 * j) for i in range(-5, 6) for j in range(-5, 6)]
    effects3d.add_effect(vector(*spots), "radar", range_m=900, **FLOODLIGHT)
    iface.mapCanvas().setExtent(terrain.extent())
    assert wait_until(lambda: reddened(pixels(iface.mapCanvas().grab().toImage())).mean() > 0.2, 30)


def test_removing_a_layer_under_an_open_view_is_safe(canvas):
    layer = effects3d.add_effect(vector(point()), "radar")
    settle(canvas)
    shown = canvas.mapSettings().layers()
    QgsProject.instance().removeMapLayer(layer)
    assert len(canvas.mapSettings().layers()) == len(shown) - 1
    settle(canvas)


def test_the_unit_is_picked_beside_the_field(radar):
    unit = widget("range_m_unit", QComboBox)
    assert unit.isHidden()
    button = widget("range_m_override")
    button.setToProperty(QgsProperty.fromField("reach"))
    button.changed.emit()
    assert not unit.isHidden()
    unit.setCurrentText("ft")
    unit.activated.emit(unit.currentIndex())
    run_for(0.4)
    assert built(radar).parts["range_m"][0] == pytest.approx(213.36)
    assert legend(radar) == ['Ground seen within "reach" (ft)']


def choose(box, text):
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())
    run_for(0.4)


def items(box):
    return [box.itemText(index) for index in range(box.count())]


def test_a_fields_name_proposes_its_unit():
    sites = vector((point(), 2, 700), fields="field=range_km:double&field=reach:double")
    layer = effects3d.add_effect(sites, "radar")
    iface.showLayerProperties(layer)
    for field, unit, metres in (("range_km", "km", 2000), ("reach", "m", 700)):
        button = widget("range_m_override")
        button.setToProperty(QgsProperty.fromField(field))
        button.changed.emit()
        run_for(0.4)
        assert widget("range_m_unit", QComboBox).currentText() == unit
        assert built(layer).parts["range_m"][0] == metres


def test_a_series_fields_are_listed_and_those_taken_are_shown(terrain, tmp_path):
    row = ("", "2024-05-01 06:00", 30, 40)
    fields = "field=at:string&field=stage_ft:double&field=other:double"
    QgsProject.instance().addMapLayer(vector(row, kind="None", fields=fields, name="gauge"))
    layer = effects3d.add_effect(vector(point()), "flood", level_m=2000, reach_m=100)
    iface.showLayerProperties(layer)

    def notes():
        return [widget(f"series_{each}_note", QLabel).text() for each in ("time", "level", "unit")]

    choose(widget("series", QComboBox), "gauge")
    assert items(widget("series_level", QgsFieldComboBox)) == ["", "at", "stage_ft", "other"]
    assert notes() == ["Using at", "Using stage_ft", "Using ft"]
    choose(widget("series_level", QgsFieldComboBox), "other")
    assert layer.parameters()["series_level"] == "other"
    assert notes() == ["Using at", "", "Using m"]

    choose(widget("series_level", QgsFieldComboBox), "")
    choose(widget("series", QComboBox), "None")
    (tmp_path / "g.rdb").write_text("datetime\t07_00065\n20d\t14n\n2024-05-01 06:00\t3\n")
    widget("series_file").setFilePath(str(tmp_path / "g.rdb"))
    assert items(widget("series_level", QgsFieldComboBox)) == ["", "datetime", "07_00065"]
    assert notes() == ["Using datetime", "Using 07_00065", "Using ft"]


def test_a_field_or_expression_follows_its_layer():
    houses = vector((square(9, X + 30), 7), fields="field=eaves:double", name="houses")
    QgsProject.instance().addMapLayer(houses)
    layer = effects3d.add_effect(vector(point()), "camera")
    iface.showLayerProperties(layer)
    choose(widget("buildings", QComboBox), "houses")
    height = widget("building_height", QgsFieldExpressionWidget)
    assert height.layer() is houses
    for text in ("eaves", "eaves * 2"):
        widget("building_height", QgsFieldExpressionWidget).setField(text)
        run_for(0.4)
        assert layer.parameters()["building_height"] == text


@pytest.mark.parametrize(
    ("effect", "name", "field"), [("flood", "series_gauge", "number"), ("fire", "time", "moment")]
)
def test_the_data_defined_button_offers_numbers_and_dates_where_they_suit(
    terrain, effect, name, field
):
    sites = vector(point(), fields="field=number:integer&field=moment:datetime")
    iface.showLayerProperties(effects3d.add_effect(sites, effect))
    menu = widget(f"{name}_override").menu()
    menu.aboutToShow.emit()
    lists = [action.menu() for action in menu.actions() if action.menu()]
    assert field in [action.data() for each in lists for action in each.actions()]


def test_bands_are_listed(tmp_path):
    cells = QgsRasterLayer(write_dem(tmp_path, np.full((20, 20), 5.0), 500), "rain")
    layer = effects3d.add_effect(cells, "weather", raster_unit="mm_h")
    iface.showLayerProperties(layer)
    name = next(each.name for each in EFFECTS["weather"].parameters if isinstance(each, Band))
    bands = widget(name, QgsRasterBandComboBox)
    choose(bands, next(text for text in items(bands) if text.startswith("Band 1")))
    assert layer.parameters()[name] == 1


def test_a_raster_offers_weather_and_wind(tmp_path):
    cells = np.random.default_rng(1).uniform(-30, 50, (20, 20))
    echoes = QgsProject.instance().addMapLayer(
        QgsRasterLayer(write_dem(tmp_path, cells, 500), "rx")
    )
    menu = context_menu(echoes)
    offered = [action.text() for action in entry(menu, "Effects 3D").menu().actions()]
    assert offered[:2] == ["Add Weather Effect", "Add Wind Effect"]
    entry(menu, "Effects 3D", "Add Weather").trigger()
    assert widget("source", QgsMapLayerComboBox).currentLayer() is echoes
    assert legend(iface.activeLayer())[-1] == "> 30 mm/h"


@pytest.mark.parametrize("name", EFFECTS)
def test_every_form_shows_every_preset_unchanged(name, terrain):
    layer = effects3d.add_effect(vector(plain_shape(name, 50)), name)
    iface.showLayerProperties(layer)
    presets = widget("preset", QComboBox)
    assert presets.currentText() != "Custom"
    for index in range(1, presets.count()):
        presets.setCurrentIndex(index)
        presets.activated.emit(index)
        assert presets.currentIndex() == index
    run_for(0.4)
    assert layer.effect_style() == layer.effect_style().with_preset(presets.currentData())


def test_a_form_that_opens_while_a_layer_is_being_removed_forgets_that_layer(radar):
    from effects3d.plugin.widgets.editors import LayerBox

    project, boxes = QgsProject.instance(), []
    doomed = project.addMapLayer(vector(point(), name="doomed"))
    link = project.layersWillBeRemoved["QStringList"].connect(lambda: boxes.append(LayerBox()))
    project.removeMapLayer(doomed)
    QObject.disconnect(link)
    assert boxes[0].count() == len(project.mapLayers())


def test_help_buttons_open_the_manual_at_their_place(radar):
    import processing

    def shown():
        page = widget("effects3dManual").findChild(QTextBrowser)
        return page.cursorForPosition(QPoint(30, 8)).block().text()

    QTest.mouseClick(widget("effects3d_help", QPushButton), Qt.MouseButton.LeftButton)
    assert shown() == "Radar"
    dialog = processing.createAlgorithmDialog("effects3d:flood")
    dialog.buttonBox().helpRequested.emit()
    assert shown() == "effects3d:flood"
    dialog.close()
    widget("effects3dManual").findChild(QTextBrowser).anchorClicked.emit(QUrl("water.md#one-wind"))
    assert shown() == "One wind"
    widget("effects3dManual").close()


def test_the_programs_own_views_keep_their_render_thread(monkeypatch):
    monkeypatch.delenv("QT_XCB_NO_THREADED_OPENGL", raising=False)
    effects3d.register()
    assert "QT_XCB_NO_THREADED_OPENGL" not in os.environ
