from benchmarks import endurance


def test_random_steps_end_with_no_error(told):
    """./dev bench walk takes 500. It runs last, as it reloads the plugin."""
    (row,) = endurance.walk("60", seed="2")
    assert row["errors"] == 0
    told.clear()
