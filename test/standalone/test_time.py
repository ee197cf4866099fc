"""Effects follow the temporal settings of their source."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from qgis.core import Qgis, QgsDateTimeRange, QgsProject, QgsProperty
from qgis.PyQt.QtCore import QDateTime, Qt

import effects3d
from support import X, Y, built, point, square, vector

MIDNIGHT = QDateTime.fromString("2026-06-01T00:00:00Z", Qt.DateFormat.ISODate)
FIELD = QgsProperty.fromField


def at(hours):
    return MIDNIGHT.addSecs(round(3600 * hours))


def timed(*rows, name_field="name"):
    """From (WKT, hours, value, name) rows."""
    fields = f"field=at:datetime&field=value:double&field={name_field}:string&field=until:datetime"
    layer = vector(*((wkt, at(h), *rest, at(h + 1)) for wkt, h, *rest in rows), fields=fields)
    properties = layer.temporalProperties()
    properties.setMode(Qgis.VectorTemporalMode.FeatureDateTimeInstantFromField)
    properties.setStartField("at")
    properties.setIsActive(True)
    return layer


def test_a_level_rises_between_two_rows():
    source = timed((square(100), 0, 10, "a"), (square(100), 2, 12, "a"))
    water = effects3d.add_effect(source, "water", level_m=FIELD("value"))
    levels = [built(water, at(hours)).parts["level_m"].tolist() for hours in range(3)]
    assert levels == [[10], [11], [12]]
    assert not len(built(water, at(-1)).parts)
    assert not len(built(water, at(3)).parts)
    assert len(built(water).parts) == 2


@given(st.permutations(range(4)), st.floats(0, 2))
def test_ships_move_whatever_the_order_of_their_rows(order, hours):
    rows = [
        (point(), 0, 350, "east"),
        (point(X + 2000), 2, 30, "east"),
        (point(), 0, 90, "north"),
        (point(X, Y + 400), 2, 90, "north"),
    ]
    source = timed(*(rows[i] for i in order))
    ships = effects3d.add_effect(source, "camera", object_field="name", heading_deg=FIELD("value"))
    parts, hours = built(ships, at(hours)).parts, round(3600 * hours) / 3600
    found = sorted(
        zip([each[0][0] % 360 for each in parts["heading_deg"]], *(parts.centres() - (X, Y)).T)
    )
    expected = sorted([((350 + 20 * hours) % 360, 1000 * hours, 0), (90, 0, 200 * hours)])
    assert np.array(found) == pytest.approx(np.array(expected), abs=1e-3)
    QgsProject.instance().clear()


def test_a_storm_travels_and_grows():
    source = timed((square(1000), 0, 10, "a"), (square(2000, X + 10_000), 2, 50, "a"))
    storm = effects3d.add_effect(source, "weather", object_field="name", rain_mm_h=FIELD("value"))
    parts = built(storm, at(1)).parts
    (outline,) = parts.geometries
    assert tuple(outline.centroid().asPoint()) == pytest.approx((X + 5000, Y), abs=5)
    assert outline.area() == pytest.approx(3000**2, rel=0.02)
    assert parts["rain_mm_h"].tolist() == [30]


def test_rows_with_an_end_are_over_then():
    source = timed((point(), 0, 1, "a"), (point(X + 900), 3, 1, "a"))
    properties = source.temporalProperties()
    properties.setMode(Qgis.VectorTemporalMode.FeatureDateTimeStartAndEndFromFields)
    properties.setEndField("until")
    smoke = effects3d.add_effect(source, "particles", object_field="name")
    assert [len(built(smoke, at(hours)).parts) for hours in (0.5, 2, 3.5)] == [1, 0, 1]


def test_an_expression_reads_the_map_time():
    hours = QgsProperty.fromExpression("1000 + 100 * hour(@map_start_time)")
    radar = effects3d.add_effect(vector(point()), "radar", range_m=hours)
    assert [built(radar, at(h)).parts["range_m"][0] for h in (1, 4)] == [1100, 1400]


def test_a_step_in_time_leaves_untimed_layers_alone():
    radar = effects3d.add_effect(vector(point()), "radar")
    crs = QgsProject.instance().crs()
    first, second = (radar.build(crs, span=QgsDateTimeRange(at(h), at(h + 1))) for h in (0, 1))
    assert first is second


def test_a_missing_object_field_is_named(told):
    radar = effects3d.add_effect(timed((point(), 0, 1, "a")), "radar", object_field="vessel")
    assert built(radar, at(0)).error
    assert "vessel" in told.pop()


TWO_SHIPS = (
    (point(X + 100), 0, 1, "east"),
    (point(X, Y + 100), 0.5, 1, "north"),
    (point(X + 500), 2, 1, "east"),
    (point(X, Y + 700), 2, 1, "north"),
)


@pytest.mark.parametrize(
    ("field", "settings"),
    [("name", {"targets_object_field": "name"}), ("name", {"object_field": "name"}), ("MMSI", {})],
)
def test_a_radars_targets_move_between_their_fixes(field, settings):
    ships = timed(*TWO_SHIPS, name_field=field)
    radar = effects3d.add_effect(vector(point()), "radar", targets=ships, **settings)
    drawing = built(radar, at(1))
    found = drawing.parts.linked["targets"].centres() - (X, Y)
    assert found == pytest.approx(np.array([(300, 0), (0, 300)]))
    assert len(drawing.passes) > len(built(radar, at(3)).passes)


def test_targets_with_no_object_field_are_not_joined_and_one_is_asked_for(told):
    radar = effects3d.add_effect(vector(point()), "radar", targets=timed(*TWO_SHIPS))
    assert [len(built(radar, at(h)).parts.linked["targets"]) for h in (0, 1, 2)] == [1, 0, 2]
    assert radar.effect_style().declared("targets_object_field").label in told.pop()


def test_a_moving_model_blocks_sight_where_it_is_at_that_time():
    source = timed((point(X + 100), 0, 1, "a"), (point(X + 500), 2, 1, "a"))
    ship = effects3d.add_effect(source, "model", object_field="name")
    radar = effects3d.add_effect(vector(point()), "radar", range_m=900, models=ship)
    edges = [built(radar, at(hours)).parts.linked["models"].edges for hours in (0, 1)]
    assert [each[..., 0].mean() - X for each in edges] == pytest.approx([100, 300], abs=1)


def test_times_written_as_text_are_followed_to_the_last_row(told):
    rows = [("31.05.2026 23:00", 10), ("01.06.2026 01:00", 12), ("soon", 99)]
    source = vector(*((square(9), *row) for row in rows), fields="field=at:string&field=m:double")
    source.temporalProperties().setMode(Qgis.VectorTemporalMode.FeatureDateTimeInstantFromField)
    source.temporalProperties().setStartField("at")
    source.temporalProperties().setIsActive(True)
    water = effects3d.add_effect(source, "water", level_m=FIELD("m"))
    assert [built(water, at(h)).parts["level_m"].tolist() for h in (0, 1)] == [[11], [12]]
    assert "Its time cannot be read. Feature ids: 3 ('soon'" in told.pop()
