"""Refuses a job that is too large, and says which cell size would do."""

from __future__ import annotations

import math

from ..messages import EffectError, tr

_CELL_BYTES = 4


def too_many_cells(
    cells: float, most: int, cell_m: float, dem_name: str, advice: str, spare: float = 1.05
) -> EffectError:
    """Returns the error for a job that spans `cells` of a DEM with cells about cell_m wide.

    `advice` is a sentence that names the other way to shrink the job. The cell size that is
    proposed is `spare` times the smallest that would do.
    """
    needed_m = spare * cell_m * math.sqrt(cells / most)
    step_m = 10.0 ** (math.floor(math.log10(needed_m)) - 1)
    text = tr(
        "This job spans about {cells} million cells of “{dem}” ({size} GB), and the limit is "
        "{most} million. Resample the elevation to cells of {cell} m or more."
    ).format(
        cells=f"{cells / 1e6:,.0f}",
        dem=dem_name,
        size=f"{cells * _CELL_BYTES / 1e9:,.1f}",
        most=f"{most / 1e6:,g}",
        cell=f"{math.ceil(needed_m / step_m) * step_m:g}",
    )
    return EffectError(f"{text} {advice}")
