"""Chooses the few sites that together cover the most."""

from __future__ import annotations

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Callable

import numpy as np

from ..arrays import Array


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


class _Cover:
    """Keeps count of how many chosen sites cover each cell."""

    def __init__(
        self, footprints: Sequence[CoverageMask], weights: Array, check_canceled: Callable[[], None]
    ) -> None:
        self._footprints, self._weights, self._check_canceled = footprints, weights, check_canceled
        self._counts = np.zeros(weights.shape, np.int16)
        self._uncovered = weights.copy()  # zero where covered

    def gain(self, candidate: int) -> float:
        self._check_canceled()
        footprint = self._footprints[candidate]
        by_row = np.einsum("ij,ij->i", self._uncovered[footprint.window], footprint.mask())
        return float(by_row.sum(dtype=float))

    def change(self, candidate: int, step: int) -> None:
        window = self._footprints[candidate].window
        self._counts[window] += self._footprints[candidate].mask() * np.int16(step)
        self._uncovered[window] = self._weights[window] * (self._counts[window] == 0)

    def take_greedily(self, ceilings: dict[int, float], count: int) -> dict[int, float]:
        """Takes the `count` best candidates in turn, and returns what each adds.

        A gain only shrinks as more is covered, so a candidate is measured only when it leads.
        """
        queue = sorted((-ceiling, candidate) for candidate, ceiling in ceilings.items())
        taken: dict[int, float] = {}
        while queue and len(taken) < count:
            candidate = heapq.heappop(queue)[1]
            gain = self.gain(candidate)
            if queue and (-gain, candidate) > queue[0]:
                heapq.heappush(queue, (-gain, candidate))
            else:
                taken[candidate] = gain
                self.change(candidate, 1)
        return taken


def best_sites(
    footprints: Sequence[CoverageMask],
    weights: Array,
    count: int,
    check_canceled: Callable[[], None],
) -> list[ChosenSite]:
    """Takes the best addition in turn, then swaps single sites while that covers more."""
    cover = _Cover(footprints, weights, check_canceled)
    alone = {candidate: cover.gain(candidate) for candidate in range(len(footprints))}
    chosen = list(cover.take_greedily(alone, count))
    lost: dict[int, float] = {}
    while len(lost) < len(chosen):
        leaving = chosen.pop(0)
        cover.change(leaving, -1)
        worth = cover.gain(leaving)
        rivals = {c: gain for c, gain in alone.items() if c not in chosen and gain >= worth}
        ((best, gain),) = cover.take_greedily(rivals, 1).items()
        if gain > worth:
            lost.clear()
        elif best != leaving:
            cover.change(best, -1)
            best = leaving
            cover.change(best, 1)
        lost[best] = gain
        chosen.append(best)
    ranking = _Cover(footprints, weights, check_canceled)
    adds = ranking.take_greedily({c: alone[c] for c in chosen}, len(chosen))
    return [ChosenSite(c, alone[c], gain, lost[c]) for c, gain in adds.items()]
