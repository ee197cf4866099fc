"""The choice of sites under constraints."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from qgis.core import QgsGeometry, QgsProcessingException, QgsProperty

from effects3d import add_effect
from effects3d.plugin.physics.siting import CoverageMask, SitingProblem
from support import Log, X, Y, box, column, point, run, square, use_terrain, vector, write_dem


class Case:
    """A small random problem, which exhaustive search can solve."""

    def __init__(self, seed, kept=0, times=1):
        random = np.random.default_rng(seed)
        self.masks = random.random((9, 4, 9)) < 0.35
        self.weights = random.integers(0, 9, (4, 9)).astype(np.float32)
        self.kept, self.times = set(range(kept)), times
        footprints = [CoverageMask(np.s_[0:4, 0:9], np.packbits(m, axis=1)) for m in self.masks]
        self.problem = SitingProblem(footprints, self.weights, range(kept), times)

    def covered(self, sites):
        return self.weights[self.masks[sorted(sites)].sum(axis=0) >= self.times].sum()

    def best(self, count):
        others = itertools.combinations(range(len(self.kept), 9), count)
        return max(self.covered(self.kept | set(each)) for each in others)


@given(st.integers(0, 10**6), st.integers(0, 4), st.integers(0, 2), st.integers(1, 3))
def test_no_single_swap_improves_the_choice(seed, count, kept, times):
    case = Case(seed, kept, times)
    choices = case.problem.best_sites(count)
    chosen, covered = {choice.candidate for choice in choices}, case.covered
    assert len(chosen) == kept + count
    assert {choice.candidate for choice in choices[:kept]} == case.kept
    assert sum(choice.adds for choice in choices) == covered(chosen)
    assert all(c.lost == covered(chosen) - covered(chosen - {c.candidate}) for c in choices)
    assert all(
        covered(chosen - {a} | {b}) <= covered(chosen)
        for a, b in itertools.product(chosen - case.kept, range(9))
    )


@pytest.mark.parametrize(("kept", "times"), [(0, 1), (2, 1), (0, 2), (2, 2)])
def test_the_choice_is_nearly_always_that_of_exhaustive_search(kept, times):
    shares = []
    for seed in range(100):
        case, count = Case(seed, kept, times), 2 + seed % 3
        shares.append(sum(c.adds for c in case.problem.best_sites(count)) / case.best(count))
    assert np.mean(np.array(shares) == 1) >= 0.85
    assert min(shares) > 0.88


@pytest.mark.parametrize("times", [1, 2])
def test_a_share_takes_as_few_sites_as_exhaustive_search_or_one_more(times):
    extra = []
    for seed in range(50):
        case = Case(seed, 1, times)
        enough = 0.8 * case.best(8)
        choices = case.problem.best_sites(1000, enough)
        assert sum(choice.adds for choice in choices) >= enough - 1e-3
        extra.append(len(choices) - 1 - next(n for n in range(9) if case.best(n) >= enough))
    assert set(extra) <= {0, 1}
    assert sum(extra) <= 3


@pytest.fixture
def job(tmp_path):
    """Four candidates on a plain, of which two overlap and a small one is built."""
    sites = vector(
        *((point(X - 3000), "built", 300, "yes"), (point(X - 1500), "lone", 1000, "no")),
        *((point(X + 1500), "left", 900, "no"), (point(X + 1700), "right", 800, "no")),
        fields="field=name:string&field=reach:int&field=exists:string",
    )
    dem = write_dem(tmp_path, np.zeros((100, 200)), 40)
    reach, area = QgsProperty.fromField("reach"), vector(square(9000))
    return {"INPUT": sites, "DEM": dem, "RANGE": reach, "AREA": area}


def test_existing_sites_stay_and_come_first(job):
    chosen = run("bestsites", KEEP=QgsProperty.fromField("exists"), N=1, **job)["OUTPUT"]
    assert column(chosen, "name") == ["built", "lone"]
    assert column(chosen, "role") == ["kept", "candidate"]
    assert len(column(run("bestsites", KEEP=True, N=0, **job)["OUTPUT"], "name")) == 4


def test_double_coverage_counts_only_what_two_sites_see(job):
    result = run("bestsites", TIMES=2, N=2, **job)
    assert column(result["OUTPUT"], "name") == ["left", "right"]
    assert result["COVERED_PCT"] == pytest.approx(100 * 1.915 / 32, abs=0.1)  # the circles' lens
    with pytest.raises(QgsProcessingException, match="2 sites must see a place, but only 1"):
        run("bestsites", TIMES=2, N=1, **job)


def test_a_share_stops_the_choice_or_is_said_to_be_out_of_reach(job):
    assert column(run("bestsites", SHARE=15, **job)["OUTPUT"], "name") == ["lone", "left"]
    log = Log()
    assert len(column(run("bestsites", log, SHARE=50, **job)["OUTPUT"], "name")) == 4
    assert "50% is not reached" in log.warnings[0]


def test_the_summit_of_an_allowed_area_is_proposed_with_no_candidates(tmp_path):
    rows, columns = np.mgrid[:101, :101]
    cones = [h - 12 * np.hypot(rows - r, columns - c) for h, r, c in ((300, 30, 20), (400, 50, 80))]
    dem = write_dem(tmp_path, np.maximum(np.maximum(*cones), 0), 30)
    west = vector(box(X - 1500, Y - 1500, X, Y + 1500))
    chosen = run("bestsites", DEM=dem, ALLOWED=west, N=1, PROPOSALS=12, MAST=10)["OUTPUT"]
    (site,) = chosen.getFeatures()
    assert site["role"] == "proposed"
    assert tuple(site.geometry().asPoint()) == pytest.approx((X - 900, Y + 600), abs=0.1)


def test_proposals_fill_the_gaps_of_an_effect_and_stay_inside_small_plots(job):
    use_terrain(job["DEM"])
    layer = add_effect(job["INPUT"], "radar", range_m=job["RANGE"])
    plots = [box(X + 3, Y + 1003, X + 9, Y + 1009), box(X - 1503, Y - 3, X - 1497, Y + 3)]
    options = {"EFFECT": layer, "ALLOWED": vector(*plots), "AREA": job["AREA"], "N": 1}
    *_, added = run("bestsites", KEEP=True, **options)["OUTPUT"].getFeatures()
    assert QgsGeometry.fromWkt(plots[0]).contains(added.geometry())
    assert added["alone"] == pytest.approx(np.pi * 0.8**2, abs=0.03)  # the median range
    log = Log()
    assert column(run("bestsites", log, **options)["OUTPUT"], "name") == ["lone"]
    assert "outside the allowed area" in log.warnings[0]
