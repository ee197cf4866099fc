"""A look keeps the values that a result depends on, and equipment changes only what it names."""

import numpy as np
import pytest

from effects3d import add_effect
from support import Camera, X, Y, cells_of, point, reddened, run, use_terrain, vector, write_dem

TYPED = {
    "radar": {
        **{"range_m": 8000, "mast_m": 15, "target_m": 50, "antenna_m": 700, "k_factor": 1},
        **{"min_elevation_deg": -1, "max_elevation_deg": 30, "target_above": "sea"},
        **{"sector_from_deg": 10, "sector_to_deg": 200, "period_s": 3, "building_m": 7},
    },
    "camera": {
        **{"heading_deg": 40, "tilt_deg": 5, "height_m": 7, "kind": "panning", "focal_mm": 6},
        **{"width_px": 2560, "height_px": 1440, "face_m": 1.2, "range_m": 50},
    },
    "model": {"scale": 2, "heading_deg": 30, "height_m": 5, "extrusion_m": 17, "size_m": 9},
    "particles": {"height_m": 80, "heading_deg": 30, "pitch_deg": 45, "east_m": 4, "north_m": 2},
}
EQUIPMENT = {
    "radar": {"surveillance", "weather", "harbour", "drone", "sector"},
    "camera": {"wide", "gate", "uhd", "dome"},
}


@pytest.mark.parametrize("name", TYPED)
def test_every_preset_keeps_what_it_should(name):
    layer = add_effect(vector(point()), name, **TYPED[name])
    effect = layer.effect_style().effect
    looks = [preset for preset in effect.presets if preset not in EQUIPMENT.get(name, ())]
    for earlier in (None, *looks):
        layer.set_parameters(earlier)
        before = layer.effect_style()
        for preset, (_, named) in effect.presets.items():
            after = before.with_preset(preset).values
            if preset in looks:
                assert {key: after[key] for key in TYPED[name]} == TYPED[name], preset
            else:
                assert after == {**before.values, **named}, preset


def test_a_look_undoes_another():
    radar = add_effect(vector(point()), "radar", preset="dome")
    radar.set_parameters("beacon")
    assert radar.parameters()["volume"] == "none"


def test_a_harbour_radar_does_not_inherit_the_weather_radars_tilt():
    radar = add_effect(vector(point()), "radar", preset="weather")
    radar.set_parameters("harbour")
    assert radar.parameters()["min_elevation_deg"] is None


def test_the_weather_radar_sees_nothing_under_its_lowest_beam(tmp_path):
    dem = use_terrain(write_dem(tmp_path, np.zeros((251, 251)), 1000))
    looks = {"color": "red", "fill_pct": 100, "rings": 0, "edge_pct": 0, "scan": "none"}
    values = add_effect(vector(point()), "radar", preset="weather", **looks).parameters()
    # A beam at 0.5° from a 30 m mast passes the target's 1,000 m at a range of 74 km.
    view = Camera.above(330_000)
    seen = reddened(view.picture())
    assert [seen[view.pixel(X + east, Y, 0)] for east in (70_000, 78_000)] == [True, False]
    inputs = {"RANGE": values["range_m"], "MIN_ELEVATION": values["min_elevation_deg"]}
    lowest_m = cells_of(run("radarcoverage", INPUT=vector(point()), DEM=dem, **inputs)["OUTPUT"])
    assert lowest_m[125, 125 + 70] < values["target_m"] < lowest_m[125, 125 + 78]
