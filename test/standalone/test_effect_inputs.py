"""Algorithms that take their inputs from an effect layer."""

import numpy as np
import pytest
from qgis.core import QgsApplication, QgsProcessingException, QgsProject, QgsProperty

from effects3d import add_effect
from support import (
    Log,
    X,
    Y,
    add_building,
    box,
    cells_of,
    hills,
    point,
    run,
    use_terrain,
    vector,
    write_dem,
)

FIELDS = "field=reach:double&field=mast:double"


@pytest.fixture
def radar(tmp_path):
    """A radar effect with a field in km, a blank, a sector and a building, and those typed."""
    dem = use_terrain(write_dem(tmp_path, hills(100), 30))
    sites = vector((point(), 1.2, 60), (point(X + 700), 0.8, None), fields=FIELDS)
    houses = add_building(box(X - 200, Y - 80, X - 150, Y + 80), 150)
    layer = add_effect(sites, "radar", mast_m=12, target_m=20, sector_to_deg=300, buildings=houses)
    fields = {"range_m": QgsProperty.fromField("reach"), "mast_m": QgsProperty.fromField("mast")}
    layer.set_effect_style(
        layer.effect_style().with_parameters(fields).with_units({"range_m": "km"})
    )
    typed = {
        "INPUT": sites,
        "DEM": dem,
        "RANGE": QgsProperty.fromExpression("reach * 1000"),
        "MAST": QgsProperty.fromExpression("coalesce(mast, 12)"),
        **{"TARGET": 20, "SECTOR_TO": 300, "BUILDINGS": houses},
    }
    return layer, typed


def result_of(name, **inputs):
    output = run(name, Log(), **inputs)["OUTPUT"]
    if hasattr(output, "getFeatures"):
        return [feature.attributes() for feature in output.getFeatures()]
    return np.nan_to_num(cells_of(output), nan=-1).tolist()


@pytest.mark.parametrize(
    "name",
    [
        *("radarcoverage", "beamblockage", "horizonprofile", "bestsites"),
        *("detectionprobability", "signalcoverage"),
    ],
)
def test_a_radar_effect_gives_what_typed_values_do(radar, name):
    layer, typed = radar
    assert result_of(name, EFFECT=layer) == result_of(name, **typed)


def test_a_typed_value_comes_first_but_a_dialogs_defaults_do_not(radar):
    layer, typed = radar
    algorithm = QgsApplication.processingRegistry().algorithmById("effects3d:radarcoverage")
    untouched = {each.name(): each.defaultValue() for each in algorithm.parameterDefinitions()}
    untouched.update(EFFECT=layer.id(), K_FACTOR=1.33, OUTPUT="TEMPORARY_OUTPUT")
    own = result_of("radarcoverage", **typed)
    assert result_of("radarcoverage", **untouched) == own
    assert result_of("radarcoverage", **{**untouched, "MAST": 90}) != own
    at_default = result_of("radarcoverage", **{**typed, "MAST": 30})
    assert result_of("radarcoverage", EFFECT=layer, MAST=30) == at_default != own


def test_a_camera_effect_gives_what_typed_values_do():
    cameras = vector((point(), "SE"), fields="field=direction:string")
    houses, heading = (
        add_building(box(X + 8, Y - 12, X + 12, Y - 8), 9),
        QgsProperty.fromField("direction"),
    )
    layer = add_effect(cameras, "camera", heading_deg=heading, focal_mm=4, buildings=houses)
    typed = result_of("cameracoverage", INPUT=cameras, HEADING=heading, FOCAL=4, BUILDINGS=houses)
    assert result_of("cameracoverage", EFFECT=layer) == typed
    assert np.max(typed) > 100


def test_an_effect_that_cannot_serve_is_named(radar):
    layer, typed = radar
    with pytest.raises(QgsProcessingException, match="is not a Camera effect"):
        run("cameracoverage", EFFECT=layer)
    with pytest.raises(QgsProcessingException, match="INPUT, or an effect layer as EFFECT"):
        run("radarcoverage")
    QgsProject.instance().removeMapLayer(typed["BUILDINGS"])
    with pytest.raises(QgsProcessingException, match="Buildings is missing"):
        run("radarcoverage", EFFECT=layer)
