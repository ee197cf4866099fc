"""The steps and the report of Check This Installation."""

from pathlib import Path

import pytest
from qgis.PyQt.QtGui import QImage

from effects3d.plugin.check import steps
from effects3d.plugin.check.comparison import LARGEST_MISMATCH, mismatch
from effects3d.plugin.check.report import Result, report_text
from effects3d.plugin.check.scenes import REFERENCES, SCENES, add_scene, draw_view
from effects3d.plugin.render import glsl
from support import muted_qt


def test_a_fainter_effect_passes_and_a_missing_one_fails(tmp_path):
    scene, reference = SCENES["model"], QImage(str(REFERENCES / "model.png"))
    layer = add_scene(scene, tmp_path)
    layer.setOpacity(0)
    bare = draw_view(scene)
    layer.setOpacity(0.95)
    assert mismatch(draw_view(scene), reference, bare) < LARGEST_MISMATCH
    assert mismatch(bare, reference, bare) == 1


def test_an_effect_that_looks_wrong_is_reported(tmp_path, monkeypatch):
    wrong = SCENES["camera"]._replace(settings={"heading_deg": 120, "range_m": 35})
    monkeypatch.setitem(SCENES, "camera", wrong)
    assert "FAILED  camera: 3D view" in report_text([steps.run_step("camera", tmp_path)])


def test_a_shader_that_does_not_compile_is_reported(tmp_path, monkeypatch):
    from effects3d.plugin.render.qt3d import draws

    monkeypatch.setattr(
        draws, "program_source", lambda *given: [f"{c}oops" for c in glsl.program_source(*given)]
    )
    with muted_qt():
        result = steps.run_step("model", tmp_path)
    assert not result.passed
    assert "rejected the shader" in result.detail


@pytest.mark.parametrize(
    ("detail", "shown"),
    [
        ("No file '/home/jane doe/secret/a.png'", "No file '…/a.png'"),
        (r"Denied: 'C:\\Users\\Jane Doe\\a.png'", "Denied: '…/a.png'"),
        (r"\\secret\jane\a.png is locked", "…/a.png is locked"),
        ("file:///C:/Users/Jane Doe/A.qml:3: bad", "file:…/A.qml:3: bad"),
        ("cannot write to /home/jane doe", "cannot write to …"),
        ("the shader water/surface, 3/4/5", "the shader water/surface, 3/4/5"),
    ],
)
def test_the_report_holds_no_private_paths(monkeypatch, detail, shown):
    monkeypatch.setattr(Path, "home", lambda: Path("/home/jane doe"))
    report = report_text([Result("Device", False, detail)])
    assert f"FAILED  Device: {shown}\nnot run Route" in report
    assert "jane" not in report.lower()
