"""Reads weather radar files: real ones against their known answers, and odd ones."""

import gzip
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyproj import Geod
from radar_files import TILTS, blank, cell_volume, even_volume, write_odim

from effects3d.plugin.messages import EffectError
from effects3d.plugin.physics.sweeps import beam_height_m, gate_position_m
from effects3d.plugin.sources.radar.series import FileProblems, list_files, read_series
from effects3d.plugin.sources.times import utc
from support import hills, shared, write_dem

REAL = (
    "40_20181220_060630.pvol.h5",
    "40_20181220_061230.pvol.h5",
    "Z__C_RJTD_20230801200000_RDR_JMAGPV_RS47937_Gar0p250km0p70deg_PRref_N18_ANAL_cfrad.nc",
    "bewid.pvol.hdf",
    "example_cfradial_ppi.nc",
)


def series_of(path, moment="reflectivity", quantity=""):
    return read_series(list_files(str(path)), moment, quantity)


def lowest_sweep(path):
    return series_of(path).cycles[0][0].read(FileProblems()).sweeps[0]


@pytest.mark.parametrize("name", REAL)
def test_a_real_file_gives_every_expected_answer(name):
    answers = json.loads(Path(shared("radar/expected.json")).read_text())
    assert set(answers) == set(REAL)
    expected = answers[name]
    ((cycle,),) = series_of(shared(f"radar/{name}")).cycles
    site, sweeps = cycle.site, cycle.read(FileProblems()).sweeps
    place = (site.longitude, site.latitude, site.antenna_m)
    assert place == pytest.approx(tuple(expected["site"].values()), abs=1e-4)
    assert [each.tilt_deg for each in sweeps] == pytest.approx(expected["tilts_deg"], abs=0.01)

    sweep, lowest = sweeps[0], expected["lowest_sweep"]
    assert utc(int(sweep.start_s)).toString("yyyy-MM-ddTHH:mm:ss") == lowest["start"]
    assert sweep.values.shape == (lowest["rays"], lowest["gates"])
    assert np.diff(sweep.ranges_m) == pytest.approx(lowest["gate_m"], abs=0.01)
    assert np.count_nonzero(sweep.values >= 40) == lowest["gates_40dbz_or_more"]

    gate = expected["strongest_gate"]
    ties = np.argwhere(sweep.values == np.nanmax(sweep.values))
    row, column = ties[0]
    assert (row, column, len(ties)) == (gate["row"], gate["column"], gate["ties"])
    assert sweep.values[row, column] == pytest.approx(gate["dbz"], abs=0.005)
    assert sweep.azimuths_deg[row] == pytest.approx(gate["azimuth_deg"], abs=0.005)
    ground_m, height_m = (each[column] for each in sweep.positions_m)
    lengths = [gate[key] for key in ("slant_range_m", "ground_range_m", "height_msl_m")]
    assert (sweep.ranges_m[column], ground_m, height_m) == pytest.approx(lengths, abs=0.2)
    found = Geod(ellps="WGS84").fwd(*place[:2], sweep.azimuths_deg[row], ground_m)[:2]
    assert found == pytest.approx((gate["lon"], gate["lat"]), abs=2e-5)
    if "undetect_gates" in gate:
        assert np.count_nonzero(np.isneginf(sweep.values)) == gate["undetect_gates"]
        # Where one number stands for both, the radar looked.
        is_shared = gate["nodata_gates"] == gate["undetect_gates"]
        assert np.count_nonzero(np.isnan(sweep.values)) == (
            0 if is_shared else gate["nodata_gates"]
        )


def test_nothing_found_and_not_measured_stay_apart(tmp_path):
    values = blank()
    values[10, 5], values[20, 5] = np.nan, -31.5
    read = lowest_sweep(write_odim(tmp_path / "a.h5", {0.5: values})).values
    assert np.array_equal(read, values, equal_nan=True)


@pytest.mark.parametrize(("version", "rstart"), [("2.2", 1.5), ("2.4", 1500)])
def test_the_first_gate_starts_in_the_unit_of_the_files_version(tmp_path, version, rstart):
    path = write_odim(tmp_path / "a.h5", {0.5: blank()}, rstart=rstart, version=version)
    assert lowest_sweep(path).ranges_m[0] == 1750


def test_a_rays_own_bearings_count_across_north(tmp_path):
    starts = (np.arange(360) - 0.7) % 360
    how = {"startazA": starts, "stopazA": (starts + 1) % 360}
    bearings = lowest_sweep(write_odim(tmp_path / "a.h5", {0.5: blank()}, how=how)).azimuths_deg
    assert bearings[[0, 1, 359]] == pytest.approx([359.8, 0.8, 358.8])


def test_sweeps_are_sorted_by_tilt_and_not_by_name(tmp_path):
    tilts = [float(tilt) for tilt in range(12, 0, -1)]
    ((cycle,),) = series_of(write_odim(tmp_path / "a.h5", dict.fromkeys(tilts, blank()))).cycles
    assert [sweep.tilt_deg for sweep in cycle.sweeps] == sorted(tilts)


def test_sweeps_in_separate_files_join_into_volumes_and_radars_into_steps(tmp_path):
    for minutes in (0, 5, 10):
        for delay, tilt in enumerate(TILTS):
            write_odim(tmp_path / f"{tilt}_{minutes}.h5", {tilt: blank()}, minutes + delay / 2)
        write_odim(tmp_path / f"other_{minutes}.h5", even_volume(20), minutes + 1, lon=15.5)
    series = series_of(tmp_path)
    assert [[len(cycle.sweeps) for cycle in own] for own in series.cycles] == [[4] * 3] * 2
    assert [len(step.cycles) for step in series.steps] == [2, 2, 2]
    first_s = series.steps[0].start_s
    assert [series.step_at(first_s + s, first_s + s) for s in (-60, 0, 400, 9000)] == [
        *(None, 0, 1, None)
    ]


def test_a_moment_is_chosen_by_name(tmp_path):
    path = write_odim(tmp_path / "a.h5", {0.5: blank()}, quantity="VRADH")
    assert series_of(path, "velocity").cycles[0][0].quantity == "VRADH"
    assert series_of(path, quantity=" vradh ").cycles[0][0].quantity == "VRADH"
    with pytest.raises(EffectError, match=r"“Reflectivity” is not among .* which are VRADH"):
        series_of(path)


def test_each_bad_file_is_named_with_its_cause_and_the_rest_are_read(tmp_path):
    whole = Path(write_odim(tmp_path / "whole.h5", cell_volume())).read_bytes()
    (tmp_path / "cut.h5").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "empty.h5").touch()
    (tmp_path / "packed.h5.gz").write_bytes(gzip.compress(whole))
    shutil.move(write_dem(tmp_path, hills(8), 30), tmp_path / "terrain.h5")
    series = series_of(tmp_path)
    assert len(series.steps) == 1
    assert sorted(series.problems) == [
        "“cut.h5” cannot be read. It is cut off or damaged.",
        "“empty.h5” cannot be read. It is empty.",
        "“packed.h5.gz” cannot be read. It is compressed. Unpack it first.",
        "“terrain.h5” cannot be read. It is neither ODIM HDF5 nor CfRadial.",
    ]
    with pytest.raises(EffectError, match="cut off"):
        series_of(tmp_path / "cut.h5")


@pytest.mark.parametrize("name", [REAL[0], REAL[2], REAL[4]])
@pytest.mark.parametrize("share", [0.01, 0.5, 0.95])
def test_a_real_file_that_is_cut_off_says_so(tmp_path, name, share):
    whole = Path(shared(f"radar/{name}")).read_bytes()
    (tmp_path / name).write_bytes(whole[: int(share * len(whole))])
    with pytest.raises(EffectError, match="cut off or damaged"):
        series_of(tmp_path / name)


@settings(derandomize=True)
@given(st.floats(100, 400_000), st.floats(-1, 60), st.floats(0, 3000))
def test_a_beam_passes_through_its_gates(slant_m, tilt_deg, antenna_m):
    ground_m, height_m = gate_position_m(slant_m, tilt_deg, antenna_m)
    assert beam_height_m(ground_m, tilt_deg, antenna_m) == pytest.approx(height_m, abs=0.01)
