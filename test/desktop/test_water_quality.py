"""Low quality draws the same water with less work."""

import numpy as np
from harness.driving import live_view, look, open_view, screen_picture, still_picture, wait_until

import effects3d
from effects3d.plugin.effects.water.stages import FAR_SURFACE, SMALL_SURFACE
from support import X, Y, differs, pixels, square, use_terrain, vector, write_dem

FAR, NEAR, TARGET = (X, Y - 5000, 3000), (X, Y - 60, 130), (X, Y, 110)


def open_lake(folder):
    terrain = use_terrain(write_dem(folder, np.full((40, 40), 100.0), 200), shade="red")
    effects3d.add_effect(vector(square(1500)), "water", level_m=110, specular_color="black")
    return open_view([terrain], FAR, TARGET, (320, 200))


def is_water(picture):
    return picture[..., 2] > picture[..., 0]


def test_far_water_is_not_shaded_in_every_frame_and_looks_the_same(tmp_path):
    canvas = open_lake(tmp_path)
    best = pixels(still_picture(canvas, 1))
    effects3d.set_quality("low")
    for eye, stage in ((NEAR, SMALL_SURFACE), (FAR, FAR_SURFACE)):
        look(canvas, eye, TARGET)
        picture = pixels(still_picture(canvas, 1))
        drawn = {d.render_pass.stage for d in live_view(canvas).renderer.draws() if d.is_drawn}
        assert drawn & {SMALL_SURFACE, FAR_SURFACE} == {stage}
        assert is_water(picture)[90:110, 140:180].all()
    assert differs(best, picture, by=25)[60:140, 80:240].mean() < 0.02


def test_water_keeps_its_place_while_the_camera_moves(tmp_path):
    canvas = open_lake(tmp_path)
    effects3d.set_quality("low")
    resting = is_water(pixels(still_picture(canvas, 1)))
    overlay, camera = live_view(canvas).renderer.overlay, canvas.cameraController()
    for step in range(15):
        camera.setCameraHeadingAngle(1e-3 * (step % 2))
        frames = overlay.property("frames")
        assert wait_until(lambda: overlay.property("frames") > frames)  # noqa: B023
        if step > 5 and overlay.property("moving"):
            break
    assert overlay.property("moving")
    moving = is_water(pixels(screen_picture(canvas)))
    assert (moving != resting)[60:140, 80:240].mean() < 0.04
