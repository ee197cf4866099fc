"""Chooses the few sites that together cover the most."""

from __future__ import annotations

import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Callable, NamedTuple

import numpy as np

from ..arrays import Array

_STARTS = 6  # For double coverage, the search starts from this many different first sites.
_ROUNDING = 1e-6


@dataclass(frozen=True)
class CoverageMask:
    """The cells that one candidate covers, as bits over a window of the weights."""

    window: tuple[slice, slice]
    bits: Array

    def mask(self) -> Array:
        width = self.window[1].stop - self.window[1].start
        return np.unpackbits(self.bits, axis=1, count=width).view(bool)


@dataclass(frozen=True)
class ChosenSite:
    """A chosen candidate, and the weight that it covers."""

    candidate: int
    alone: float  # the weight that it covers by itself
    adds: float  # the weight that it adds to the sites before it
    lost: float  # the weight that is lost if it alone fails


class _Plan(NamedTuple):
    covered: float
    added: list[int]


class _Cover:
    """Keeps count of how many chosen sites see each cell.

    A cell that n sites see already gives one more site `steps[n]` of its weight.
    """

    def __init__(self, problem: SitingProblem, steps: Sequence[float]) -> None:
        self._problem, self._steps = problem, np.array([*steps, 0], np.float32)
        self._counts = np.zeros(problem.weights.shape, np.int16)
        self._open = problem.weights * self._steps[0]

    def gain(self, candidate: int) -> float:
        self._problem.check_canceled()
        footprint = self._problem.footprints[candidate]
        by_row = np.einsum("ij,ij->i", self._open[footprint.window], footprint.mask())
        return float(by_row.sum(dtype=float))

    def change(self, candidate: int, step: int) -> None:
        footprint = self._problem.footprints[candidate]
        counts = self._counts[footprint.window]
        counts += footprint.mask() * np.int16(step)
        shares = counts == 0 if len(self._steps) == 2 else self._steps.take(counts, mode="clip")
        self._open[footprint.window] = self._problem.weights[footprint.window] * shares

    def with_sites(self, sites: Sequence[int]) -> _Cover:
        for site in sites:
            self.change(site, 1)
        return self

    def covered(self) -> float:
        is_covered = self._counts >= self._problem.times
        return float(self._problem.weights.sum(where=is_covered, dtype=float))

    def take_greedily(self, ceilings: dict[int, float], count: int) -> dict[int, float]:
        """Takes the `count` best candidates in turn, and returns what each adds.

        No gain exceeds its ceiling, so a candidate is measured only when it leads.
        """
        queue = sorted((-ceiling, candidate) for candidate, ceiling in ceilings.items())
        taken: dict[int, float] = {}
        while queue and len(taken) < count:
            candidate = heapq.heappop(queue)[1]
            gain = self.gain(candidate)
            if queue and (-gain, candidate) > queue[0]:
                heapq.heappush(queue, (-gain, candidate))
                continue
            taken[candidate] = gain
            self.change(candidate, 1)
            if self._problem.times > 1:  # Only then can a new site raise the others' gains.
                queue = sorted((-ceilings[waiting], waiting) for _, waiting in queue)
        return taken


@dataclass(frozen=True)
class SitingProblem:
    """The candidates, what each cell is worth, and the constraints on the choice."""

    footprints: Sequence[CoverageMask]
    weights: Array
    kept: Sequence[int] = ()  # These candidates are always among the chosen.
    times: int = 1  # A cell is covered when this many chosen sites see it.
    check_canceled: Callable[[], None] = lambda: None

    def best_sites(self, count: int, enough: float = math.inf) -> list[ChosenSite]:
        """Returns the kept sites, and then `count` more, or the fewest that cover `enough`."""
        single = _Cover(replace(self, times=1), [1])
        alone = {candidate: single.gain(candidate) for candidate in range(len(self.footprints))}
        plan = self._plan(alone, count)
        if math.isfinite(enough):
            enough, too_few = min(enough, plan.covered) * (1 - _ROUNDING), -1
            while too_few + 1 < len(plan.added):
                middle = (too_few + len(plan.added)) // 2
                smaller = self._plan(alone, middle)
                if smaller.covered >= enough:
                    plan = smaller
                else:
                    too_few = middle
        return self._ranked(alone, plan.added)

    def _cover(self, sites: Sequence[int]) -> _Cover:
        return _Cover(self, [0] * (self.times - 1) + [1]).with_sites(sites)

    def _plan(self, alone: dict[int, float], count: int) -> _Plan:
        """Takes the best addition in turn, then swaps single sites while that covers more.

        A first site covers nothing twice, so the additions get part credit for a first sight.
        """
        free = {site: weight for site, weight in alone.items() if site not in self.kept}
        starts: list[list[int]] = [[]]
        if self.times > 1 and 0 < count < len(free):
            starts += [[site] for site in heapq.nlargest(_STARTS, free, key=free.__getitem__)[1:]]
        steps = [(2 * seen + 1) / self.times**2 for seen in range(self.times)]
        plans = []
        for start in starts:
            others = {site: weight for site, weight in free.items() if site not in start}
            cover = _Cover(self, steps).with_sites([*self.kept, *start])
            added = [*start, *cover.take_greedily(others, count - len(start))]
            plans.append(self._swapped(free, added))
        return max(plans, key=lambda plan: plan.covered)

    def _swapped(self, free: dict[int, float], added: list[int]) -> _Plan:
        cover, settled = self._cover([*self.kept, *added]), 0
        while settled < len(added):
            leaving = added.pop(0)
            cover.change(leaving, -1)
            worth = cover.gain(leaving)
            rivals = {c: alone for c, alone in free.items() if c not in added and alone >= worth}
            ((best, gain),) = cover.take_greedily(rivals, 1).items()
            settled = 1 if gain > worth else settled + 1
            if gain <= worth and best != leaving:
                cover.change(best, -1)
                best = leaving
                cover.change(best, 1)
            added.append(best)
        return _Plan(cover.covered(), added)

    def _ranked(self, alone: dict[int, float], added: list[int]) -> list[ChosenSite]:
        cover, adds, chosen = self._cover([]), {}, []
        for group in (self.kept, added):
            adds.update(cover.take_greedily({site: alone[site] for site in group}, len(group)))
        for site, gain in adds.items():
            cover.change(site, -1)
            chosen.append(ChosenSite(site, alone[site], gain, cover.gain(site)))
            cover.change(site, 1)
        return chosen
