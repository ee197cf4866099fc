"""The echoes effect, in 3D and on the 2D map."""

from datetime import timedelta, timezone

import numpy as np
import pytest
from qgis.core import QgsProject
from radar_files import START, cell_volume, write_odim

import effects3d
from effects3d.plugin.effects.echoes.companions import blockage, rain
from effects3d.plugin.layers.storage import effect_layers
from effects3d.plugin.physics.sweeps import beam_height_m
from support import (
    Camera,
    Log,
    X,
    Y,
    built,
    cells_of,
    differs,
    map_picture,
    pixels,
    reddened,
    run,
    span,
    use_terrain,
    vector,
    write_dem,
)

CELL_X = X + 15_000
SIDE = Camera((CELL_X, Y - 25_000, 1500), (CELL_X, Y, 1500), (300, 200))


@pytest.fixture
def storm(tmp_path):
    return write_odim(tmp_path / "storm.h5", cell_volume())


def echoes_in(camera):
    return differs(camera.picture(), camera.bare_picture(), by=30)


def test_opening_a_file_gives_the_site_and_its_echoes(storm):
    layer = effects3d.open_radar(storm)
    (site,) = layer.source_layer().getFeatures()
    assert (site["name"], site["antenna_m"]) == ("Testing", 100)
    assert tuple(site.geometry().asPoint()) == pytest.approx((X, Y), abs=10)
    assert (layer.name(), layer.parameters()["range_m"]) == ("Testing 2024-06-01 12:00", 30_000)


@pytest.mark.parametrize("display", ["volume", "surfaces"])
def test_a_cell_stands_where_the_beams_met_it(storm, display):
    effects3d.open_radar(storm, display=display)
    top, _, left, right = span(echoes_in(SIDE))
    near_y = Y - 2100
    assert left == pytest.approx(SIDE.pixel(X + 12_900, near_y, 0)[1], abs=5)
    assert right == pytest.approx(SIDE.pixel(X + 16_900, near_y, 0)[1], abs=5)
    assert top == pytest.approx(
        SIDE.pixel(CELL_X, near_y, beam_height_m(17e3, 10.5, 100))[0], abs=5
    )


def test_one_sweep_lies_on_its_cone(storm):
    effects3d.open_radar(storm, display="sweep", tilt_deg=6)
    camera = Camera((CELL_X, Y - 12_000, 9000), (CELL_X, Y, 1400), (300, 200))
    middle = np.argwhere(echoes_in(camera)).mean(axis=0)
    assert middle == pytest.approx(camera.pixel(CELL_X, Y, beam_height_m(15e3, 5, 100)), abs=4)


def test_a_ridge_in_front_hides_the_echoes(storm, tmp_path):
    heights = np.zeros((120, 120))
    heights[80:84] = 1500  # It is as high as the eye, and 11 km before the cell.
    use_terrain(write_dem(tmp_path, heights, 500, centre=(CELL_X, Y)))
    effects3d.open_radar(storm)
    top, bottom, _, _ = span(echoes_in(SIDE))
    assert (top < 90, bottom) == (True, pytest.approx(100, abs=2))


def test_the_map_shows_the_column_maximum_in_either_palette(storm):
    layer = effects3d.open_radar(storm)
    customary = map_picture([layer], 20_000, size=200)
    assert span(reddened(customary))[2:] == pytest.approx((165, 184), abs=2)
    layer.set_parameters(palette="color_blind")
    assert differs(customary, map_picture([layer], 20_000, size=200), by=20)[100, 175]
    layer.set_parameters(threshold=55)
    assert (map_picture([layer], 20_000, size=200) == 128).all()


def test_the_pointer_reads_a_gate_in_the_air_and_on_a_section(storm):
    line = vector(f"LineString({X} {Y}, {X + 30_000} {Y})")
    (probe,) = built(effects3d.open_radar(storm, section=line)).ray_probes
    height_m = float(beam_height_m(15_200, 5, 100))
    ends = np.array([(X + 15_200, Y + north, height_m) for north in (-9000, 9000)])
    said = "50.0 dBZ at 1440 m above sea level, range 15.2 km, tilt 5°"
    assert probe(*ends)[1] == said
    assert probe.on_section(15.2 / 30, height_m) == said
    assert probe(*(ends + np.array([8000, 0, 0]))) is None


def test_a_series_follows_the_map_time_past_a_damaged_file(tmp_path, told):
    for minutes, bearing in ((0, 90), (5, 180), (10, 270)):
        write_odim(tmp_path / f"{minutes}.h5", cell_volume(bearing_deg=bearing), minutes)
    (tmp_path / "7.h5").write_bytes((tmp_path / "5.h5").read_bytes()[:3000])
    effects3d.open_radar(tmp_path)
    camera = Camera.above(60_000, size=(120, 120))
    for minutes, (east, north) in ((1, (1, 0)), (6, (0, -1)), (11, (-1, 0))):
        when = (START + timedelta(minutes=minutes)).replace(tzinfo=timezone.utc)
        picture = pixels(effects3d.render(camera.eye, camera.target, camera.size, when=when))
        expected = camera.pixel(X + 15_000 * east, Y + 15_000 * north, 2000)
        assert np.argwhere(reddened(picture)).mean(axis=0) == pytest.approx(expected, abs=3)
    assert {text.split(": ")[-1] for text in told} == {
        "“7.h5” cannot be read. It is cut off or damaged."
    }
    told.clear()


def test_a_saved_project_finds_its_site_and_file_again(storm, tmp_path):
    project = QgsProject.instance()
    before = map_picture([effects3d.open_radar(storm)], 20_000, size=100)
    assert project.write(str(tmp_path / "storm.qgz"))
    project.clear()
    assert project.read(str(tmp_path / "storm.qgz"))
    assert not differs(before, map_picture(effect_layers(project), 20_000, size=100)).any()


def test_blockage_and_rain_take_all_their_values_from_the_file(storm, tmp_path):
    heights = np.zeros((130, 130))
    heights[:, 55] = 400  # This wall, 5 km to the west, stops the beams at 0.5° and 2°.
    use_terrain(write_dem(tmp_path, heights, 500))
    layer = effects3d.open_radar(storm)
    job = blockage(layer)
    blocked = run(job.algorithm, Log(), **job.inputs)["OUTPUT"]
    west = [cells_of(blocked, band)[blocked.height() // 2, 25] for band in (1, 2, 3, 4)]
    assert np.sign(west).tolist() == [1, 1, 0, 0]
    job = rain(layer)
    rates = run(job.algorithm, **job.inputs)["OUTPUT"]
    assert np.nanmax(cells_of(rates)) == pytest.approx((1e5 / 200) ** 0.625, rel=1e-3)
