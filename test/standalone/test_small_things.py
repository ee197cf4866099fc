"""What the panel, its messages and the reference page call each parameter and its default."""

import numpy as np
import pytest
from documentation import reference
from qgis.core import Qgis, QgsProperty

from effects3d import add_effect
from effects3d.plugin.effects import EFFECTS
from effects3d.plugin.effects.weather import passes
from support import built, point, square, use_terrain, vector, write_dem


@pytest.mark.parametrize("name", EFFECTS)
def test_a_message_names_a_parameter_by_its_label(name, told):
    effect = EFFECTS[name]
    shape = point() if Qgis.GeometryType.Point in effect.geometries else square(50)
    source = vector((shape, 1), fields="field=lost:double")
    layers = {
        parameter: add_effect(source, name, **{parameter.name: QgsProperty.fromField("lost")})
        for parameter in effect.parameters
        if parameter.name not in effect.layer_wide
    }
    source.dataProvider().deleteAttributes([0])
    source.updateFields()
    assert layers
    for parameter, layer in layers.items():
        built(layer)
        assert told.pop() == f"{layer.name()}: {parameter.label}: “source” has no field “lost”."


@pytest.mark.parametrize(
    ("given", "fog_top_m", "cloud_base_m"),
    [
        ({}, 900, 900),
        ({"top_m": 200}, 200, 200),
        ({"cloud_base_m": 400}, 400, 400),
        ({"top_m": 200, "cloud_base_m": 400}, 200, 400),
    ],
)
def test_fog_top_and_cloud_base_default_as_the_panel_says(
    given, fog_top_m, cloud_base_m, tmp_path, monkeypatch
):
    found, state_columns = {}, passes.state_columns

    def record(*arguments):
        found.update(state_columns(*arguments))
        return dict(found)

    monkeypatch.setattr(passes, "state_columns", record)
    use_terrain(write_dem(tmp_path, np.full((20, 20), 300.0), 100))
    layer = add_effect(vector(square(500)), "weather", **given)
    built(layer)
    assert (found["top_m"][0], found["base_m"][0]) == pytest.approx((fog_top_m, cloud_base_m))
    # One of the two texts must give the height, or each would only point to the other.
    assert "900 m" in layer.effect_style().declared("cloud_base_m").automatic


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("time", "a date and time"),
        ("series_file", "a file's path"),
        ("normal_map", "a file's path"),
        ("values", "a dict of values by name"),
        ("series_level", "a field's name"),
    ],
)
def test_the_reference_gives_dates_files_and_dicts_their_own_types(name, kind):
    rows = reference.pages()["docs/parameters.md"].splitlines()
    kinds = {row.split(" | ")[3] for row in rows if row.startswith(f"| `{name}` |")}
    assert kinds == {kind}
