"""Timed effects fill the project's temporal range, but leave the user's own."""

import numpy as np
from qgis.core import QgsDateTimeRange, QgsProject, QgsProperty, QgsRasterLayer
from qgis.PyQt.QtCore import QDateTime, Qt

from effects3d import add_effect
from effects3d.plugin.layers import time_range
from support import point, vector, write_dem


def fire(*times, **parameters):
    source = vector(*((point(), time) for time in times), fields="field=seen:string")
    return add_effect(source, "fire", time=QgsProperty.fromField("seen"), **parameters)


def project_range():
    span = QgsProject.instance().timeSettings().temporalRange()
    return [end.toUTC().toString("MM-dd HH:mm") for end in (span.begin(), span.end())]


def test_the_range_spans_all_timed_effects_and_follows_them():
    add_effect(vector(point()), "fire")
    assert project_range() == ["", ""]
    first = fire("03/05/2024 10:00", "13/05/2024 06:00", None)
    assert project_range() == ["05-03 10:00", "05-13 18:00"]
    first.set_parameters(burns_h=1)
    second = fire("2024-04-01 00:00")
    assert project_range() == ["04-01 00:00", "05-13 07:00"]
    QgsProject.instance().removeMapLayer(second)
    assert project_range() == ["05-03 10:00", "05-13 07:00"]


def test_a_gauge_series_and_recorded_strikes_fill_the_range():
    rows = [(point(), "2024-05-03 06:00", 1.0), (point(), "2024-05-04 18:00", 2.0)]
    timed = vector(*rows, fields="field=time:string&field=level:double")
    for effect, link in (("flood", "series"), ("weather", "strikes")):
        layer = add_effect(vector(point()), effect)
        assert project_range() == ["", ""]
        layer.set_parameters(**{link: timed})
        assert project_range() == ["05-03 06:00", "05-04 18:00"]
        QgsProject.instance().removeMapLayer(layer)


def test_a_raster_of_arrival_times_fills_the_range(tmp_path):
    arrivals = QgsRasterLayer(write_dem(tmp_path, np.array([[0, 30], [60, 90]]), 10))
    add_effect(arrivals, "fire", time="2024-05-03 10:00")
    assert project_range() == ["05-03 10:00", "05-03 11:30"]


def test_a_filled_range_still_grows_after_reopening(tmp_path):
    add_effect(vector(point()), "fire", time="2024-05-03 10:00")
    QgsProject.instance().write(str(tmp_path / "saved.qgz"))
    QgsProject.instance().read(str(tmp_path / "saved.qgz"))
    fire("2024-05-04 10:00")
    assert project_range() == ["05-03 10:00", "05-04 22:00"]


def test_a_range_that_the_user_set_stays():
    fire("2024-05-03 10:00")
    ends = (QDateTime.fromString(f"2024-01-0{day}T00:00Z", Qt.DateFormat.ISODate) for day in (1, 2))
    QgsProject.instance().timeSettings().setTemporalRange(QgsDateTimeRange(*ends))
    fire("2024-06-03 10:00")
    assert project_range() == ["01-01 00:00", "01-02 00:00"]


def test_a_change_of_looks_reads_no_times(monkeypatch):
    layer, reads = fire("2024-05-03 10:00"), []
    monkeypatch.setattr(time_range, "effect_span", reads.append)
    layer.set_parameters(smoke_pct=50)
    assert not reads
    layer.set_parameters(burns_h=2)
    assert reads == [layer]
