"""METAR and FIRMS files, dragged into QGIS untouched, work from the layer tree's menu."""

import shutil

import pytest
from clicking import right_click, utc
from harness.driving import plugin
from qgis.core import QgsProject
from qgis.gui import QgsPropertyOverrideButton
from qgis.PyQt.QtWidgets import QAction, QDateTimeEdit, QDialog
from qgis.utils import iface

import effects3d
from support import built, point, shared, vector


def dragged(name, folder):
    return iface.addVectorLayer(shutil.copy(shared(name), folder), "table", "ogr")


def test_firms_burns_from_one_right_click_and_can_be_scrubbed(tmp_path):
    fire = right_click(dragged("fire/firms_modis_americas.csv", tmp_path), "Add Fire")
    assert QgsProject.instance().crs().authid() == "EPSG:4326"
    parts = built(fire).parts
    assert (len(parts), parts["radiative_power_mw"][0]) == (7335, 27.87)
    span = iface.mapCanvas().temporalController().temporalExtents()
    assert span.begin() == utc("2023-08-01T00:33")
    assert span.end().toSecsSinceEpoch() == parts["time"].max() + 12 * 3600
    boxes = iface.mainWindow().findChildren(QDateTimeEdit, "mStartDateTime")
    assert span.begin() in [box.dateTime() for box in boxes]


def test_metar_gives_weather_and_wind_from_a_right_click_each(tmp_path, told):
    table = dragged("weather/metar_2022-10-23.csv", tmp_path)
    table.setSubsetString("station_id IN ('CYWE', 'CWKP')")
    weather = right_click(table, "Add Weather")
    assert list(built(weather).parts["present_weather"]) == ["", "-SN"]
    buttons = iface.mainWindow().findChildren(QgsPropertyOverrideButton)
    assert "visibility_statute_mi" in [button.toProperty().field() for button in buttons]

    # The new effect is selected, so the button acts on its source.
    iface.mainWindow().findChild(QAction, "effects3d_add_wind").trigger()
    wind = iface.activeLayer()
    assert wind is not weather
    assert wind.source_layer() is weather.source_layer()
    assert list(built(wind).parts["wind_speed_m_s"]) == pytest.approx([8.75, 2.57], abs=0.01)


def test_the_controller_follows_each_new_effect_until_a_range_is_typed():
    controller = iface.mapCanvas().temporalController()
    for day in (3, 2):
        effects3d.add_effect(vector(point()), "fire", time=f"2024-05-0{day} 10:00")
        assert controller.temporalExtents().begin() == utc(f"2024-05-0{day}T10:00")
    dock = iface.mainWindow().findChild(QDateTimeEdit, "mFixedRangeStartDateTime")
    dock.setDateTime(utc("2024-05-03T08:00"))
    effects3d.add_effect(vector(point()), "fire", time="2024-05-01 10:00")
    assert controller.temporalExtents().begin() == utc("2024-05-03T08:00")


def test_the_wind_dialog_has_room_for_its_title():
    plugin()._show_wind()
    dialog = iface.mainWindow().findChild(QDialog, "effects3dWind")
    assert dialog.width() > dialog.fontMetrics().horizontalAdvance(dialog.windowTitle()) + 200
    dialog.close()
