"""The quantities that a weather radar measures, and the names that files give them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ...messages import tr


class Moment(NamedTuple):
    label: str
    unit: str
    names: str  # These are files' names for it in lower case, the best first.
    standard_name: str  # CfRadial's standard name holds these words.


REFLECTIVITY = "reflectivity"
# fmt: off
MOMENTS = {
    REFLECTIVITY: Moment(
        tr("Reflectivity"), "dBZ",
        "dbzh dbz corrected_reflectivity reflectivity reflectivity_horizontal dbzhc ref dz zh dbzv "
        "th dbth dbt total_power tv",
        "equivalent_reflectivity_factor"),
    "velocity": Moment(
        tr("Radial velocity"), "m/s",
        "vraddh corrected_velocity vradh vrad vel velocity mean_doppler_velocity vr ve vradv",
        "radial_velocity"),
    "spectrum_width": Moment(
        tr("Spectrum width"), "m/s", "wradh wrad width spectrum_width spectral_width sw wradv",
        "spectrum_width"),
    "zdr": Moment(
        tr("Differential reflectivity"), "dB",
        "zdr corrected_differential_reflectivity differential_reflectivity uzdr",
        "differential_reflectivity"),
    "rhohv": Moment(
        tr("Correlation coefficient"), "",
        "rhohv cross_correlation_ratio uncorrected_cross_correlation_ratio urhohv",
        "cross_correlation_ratio"),
    "phidp": Moment(
        tr("Differential phase"), "°",
        "phidp differential_phase psidp uphidp uncorrected_differential_phase",
        "differential_phase_hv"),
    "kdp": Moment(
        tr("Specific differential phase"), "°/km", "kdp specific_differential_phase",
        "specific_differential_phase"),
}
# fmt: on


class Quantity(NamedTuple):
    """A field of a file."""

    name: str
    standard_name: str = ""

    def moment(self) -> str | None:
        """Returns the keyword of the moment that it holds, if that is known."""
        named = (key for key, each in MOMENTS.items() if self.name.lower() in each.names.split())
        # From the end, so that a specific differential phase is not taken for the phase.
        described = (k for k in reversed(MOMENTS) if MOMENTS[k].standard_name in self.standard_name)
        return next(named, None) or next(described, None)


def best_quantity(quantities: Iterable[Quantity], moment: str, name: str = "") -> str | None:
    """Returns the name of the field to read: the one called `name`, or else the moment's best."""
    if name:
        return next((q.name for q in quantities if q.name.lower() == name.strip().lower()), None)
    ranks = {each: rank for rank, each in enumerate(MOMENTS[moment].names.split())}
    found = [each.name for each in quantities if each.moment() == moment]
    return min(found, key=lambda each: (ranks.get(each.lower(), len(ranks)), each), default=None)
