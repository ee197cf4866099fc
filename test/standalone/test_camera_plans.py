"""The 2025 pixel densities, privacy zones and the schedule of cameras."""

import numpy as np
import pytest
from qgis.core import QgsProperty

from effects3d import add_effect
from effects3d.plugin.effects.camera import CAMERA
from support import TEMPORARY, Log, X, Y, box, cells_of, column, point, run, square, vector

NAMED = "field=name:string"


def coverage(log=None, **inputs):
    return run("cameracoverage", log, SCHEDULE=TEMPORARY, **inputs)


@pytest.mark.parametrize(
    ("width", "fov", "reaches_m"),
    [
        (1920, 90, [48, 24, 12, 7.68, 3.84, 1.92, 0.64]),
        (3840, 30, [358.28, 179.14, 89.57, 57.32, 28.66, 14.33, 4.78]),
    ],
)
def test_the_2025_levels_reach_as_far_as_worked_by_hand(width, fov, reaches_m):
    lens = {"width_px": width, "fov_deg": fov, "tilt_deg": 0, "height_m": 1.6}
    layer = add_effect(vector(point()), "camera", levels="iec_2025", **lens)
    result = coverage(EFFECT=layer, ZONES=vector(square(20)), COVERED=TEMPORARY, CELL=1)
    (row,) = result["SCHEDULE"].getFeatures()
    bands = (20, 40, 80, 125, 250, 500, 1500)
    assert [row[f"reach_{band}"] for band in bands] == pytest.approx(reaches_m, abs=0.01)
    assert result["COVERED"].fields().names()[-7:] == [f"pct_{band}" for band in bands]
    densities = cells_of(result["OUTPUT"])
    assert 20 <= np.nanmin(densities[densities > 0]) < 21


def test_the_2025_legend_has_its_own_names_and_seven_colours():
    values = {each.name: each.default for each in CAMERA.parameters}
    *rows, _ = CAMERA.legend({**values, "levels": "iec_2025"})
    assert len({color for color, _ in rows}) == 7
    assert "Characterise ≥ 250 px/m" in [label for _, label in rows]
    assert CAMERA.legend(values)[0] == ("#f0609e", "Identify ≥ 250 px/m")


def test_the_schedule_tells_what_each_camera_alone_covers():
    cameras = vector((point(), "=A"), (point(X + 10), "B"), fields=NAMED)
    result = coverage(INPUT=cameras, FOCAL=4, OVERLAP=TEMPORARY)
    schedule, count = result["SCHEDULE"], cells_of(result["OVERLAP"])
    assert column(schedule, "name") == ["=A", "B"]
    assert column(schedule, "fov_deg") == pytest.approx([68.04] * 2, abs=0.01)
    assert sum(column(schedule, "lost_m2")) == pytest.approx(0.25 * (count == 1).sum(), rel=2e-3)
    assert sum(column(schedule, "covered_m2")) == pytest.approx(0.25 * np.nansum(count), rel=2e-3)


def test_a_camera_with_two_directions_fails_as_one():
    schedule = coverage(INPUT=vector(point()), HEADING="0;20")["SCHEDULE"]
    assert column(schedule, "heading_deg") == [0, 20]
    assert column(schedule, "lost_m2") == column(schedule, "covered_m2")


def test_privacy_zones_are_flagged_unless_they_are_hidden():
    house = box(X - 18, Y + 35, X - 10, Y + 42)
    buildings = vector(
        (box(X - 30, Y + 15, X + 3, Y + 15.3), 3.5),  # a fence, which hides the ground behind it
        (house, 9),
        (box(X - 8, Y + 25, X - 5, Y + 28), 2),
        fields="field=height:double",
    )
    zones = {
        "open": box(X + 8, Y + 20, X + 12, Y + 24),
        "tiny": box(X + 5, Y + 12, X + 5.1, Y + 12.1),
        "behind the fence": box(X - 10, Y + 15.3, X + 1, Y + 30),
        "upper floors": house,
        "behind the camera": box(X - 5, Y - 20, X + 5, Y - 10),
        "out of reach": box(X - 5, Y + 500, X + 5, Y + 510),
    }
    log = Log()
    result = coverage(
        log,
        INPUT=vector((point(), "gate", 0), (point(X + 300), "yard", 0), fields=f"{NAMED}&field=h"),
        HEADING=QgsProperty.fromField("h"),
        TILT=8,
        BUILDINGS=buildings,
        PRIVACY=vector(*((shape, name) for name, shape in zones.items()), fields=NAMED),
        INTRUDED=TEMPORARY,
    )
    checked = result["INTRUDED"]
    assert column(checked, "cameras") == ["gate", "gate", "", "gate", "", ""]
    assert column(checked, "best_px_m")[0] == pytest.approx(1663 / 20.4, rel=0.02)
    assert column(result["SCHEDULE"], "privacy") == [3, 0]
    assert log.warnings == ["PRIVACY: cameras see into 3 of the 6 privacy zones."]
