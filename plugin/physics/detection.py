"""The probability that a radar detects a target, for a square-law detector that adds its pulses.

The sums are exact. Noise alone adds up to a gamma variable of the order of the number of pulses.
An echo raises that order by a count, which is Poisson for a steady target and negative binomial
for one that fluctuates.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array

SNR_STEPS_DB = np.linspace(-40, 60, 1001)


class Detector(NamedTuple):
    """A receiver's setting, and the kind of target."""

    swerling: int  # Case 0 is a steady target, and cases 1 to 4 fluctuate.
    false_alarm: float  # This is the probability that noise alone crosses the threshold.
    pulses: int

    def probability(self, snr_db: Any) -> Any:
        """Returns the probability of detection at a signal-to-noise ratio for one pulse."""
        return np.interp(snr_db, SNR_STEPS_DB, _curve(self))

    def snr_db(self, probability: float) -> float:
        """Returns the signal-to-noise ratio for one pulse that gives this probability."""
        return float(np.interp(probability, _curve(self), SNR_STEPS_DB))


@lru_cache(maxsize=32)
def _curve(detector: Detector) -> Array:
    """Returns the probability of detection at each of SNR_STEPS_DB."""
    pulses = detector.pulses
    threshold = _threshold(pulses, detector.false_alarm)
    orders = np.arange(int(threshold + 12 * math.sqrt(threshold) + 20))
    # A gamma variable of order n stays under the threshold as often as a Poisson count reaches n.
    misses = (1 - _poisson(threshold, orders).cumsum())[pulses - 1 :]
    counts, energy = np.arange(len(misses)), pulses * 10 ** (SNR_STEPS_DB[:, None] / 10)
    if detector.swerling:
        shape = (1, pulses, 2, 2 * pulses)[detector.swerling - 1]
        ways = _log_gamma(counts + shape) - _log_gamma(counts + 1) - math.lgamma(shape)
        share = energy / (energy + shape)
        weights = np.exp(ways + counts * np.log(share) + shape * np.log1p(-share))
    else:
        weights = _poisson(energy, counts)
    return np.maximum.accumulate(np.clip(1 - (weights * misses).sum(axis=1), 0, 1))


def _threshold(pulses: int, false_alarm: float) -> float:
    """Returns the threshold, in units of one pulse's noise, by bisection."""
    low, high = 0.0, 3.0 * pulses + 100
    for _ in range(50):
        middle = (low + high) / 2
        is_low = _poisson(middle, np.arange(pulses)).sum() > false_alarm
        low, high = (middle, high) if is_low else (low, middle)
    return low


def _poisson(mean: Any, counts: Array) -> Array:
    return np.asarray(np.exp(counts * np.log(mean) - mean - _log_gamma(counts + 1)))


def _log_gamma(values: Array) -> Array:
    return np.array([math.lgamma(value) for value in values.tolist()])
