import pytest
from hypothesis import given
from hypothesis import strategies as st

import effects3d
from effects3d.plugin.render.quality import Quality, QualityController
from effects3d.plugin.views.preferences import preferences
from support import VIEW, X, point, square, vector

SOFTWARE, CARD = "llvmpipe (LLVM 15.0.6, 128 bits)", "Mesa Intel(R) Xe Graphics"


def history(device, rates, cap=0, spells=600):
    controller, seen = QualityController(device), []
    for _ in range(spells):
        controller.note(min(rates[controller.quality], cap or 1000), cap)
        seen.append(controller.quality)
    return seen


def test_it_starts_from_the_device():
    assert (QualityController(SOFTWARE).quality, QualityController(CARD).quality) == (
        Quality.LOW,
        Quality.HIGH,
    )


@pytest.mark.parametrize(
    ("device", "rates", "cap", "expected"),
    [
        (CARD, (60, 40, 20), 0, Quality.MEDIUM),
        (CARD, (12, 9, 5), 0, Quality.LOW),
        (CARD, (60, 60, 60), 10, Quality.HIGH),  # a cap is no sign of a slow device
        (SOFTWARE, (60, 60, 45), 60, Quality.HIGH),
        (SOFTWARE, (33, 22, 20), 60, Quality.LOW),
    ],
)
def test_it_settles_on_the_best_that_is_smooth(device, rates, cap, expected):
    assert set(history(device, rates, cap)[10:]) == {expected}


@given(st.lists(st.floats(1, 144), min_size=3, max_size=3), st.sampled_from([0, 10, 30, 60]))
def test_it_never_flickers(rates, cap):
    seen = history(CARD, sorted(rates, reverse=True), cap)
    assert sum(a != b for a, b in zip(seen, seen[1:])) <= 12


def test_pictures_for_export_ignore_the_choice():
    effects3d.add_effect(vector(square(400)), "water")
    effects3d.add_effect(vector(point(X + 100)), "weather", area="scene")
    try:
        effects3d.set_quality("high")
        best = VIEW.picture()
        effects3d.set_quality("Low", frame_cap=5)
        assert preferences.read() == {"quality": "low", "frame_cap": 5}
        assert (VIEW.picture() == best).all()
        with pytest.raises(ValueError, match="quality: 'best' is not one of auto, low"):
            effects3d.set_quality("best", 20)
        assert preferences.read() == {"quality": "low", "frame_cap": 5}
    finally:
        effects3d.set_quality("auto", 60)
