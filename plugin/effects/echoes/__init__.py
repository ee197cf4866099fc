"""The echoes effect: what a weather radar measured, as a volume, as surfaces or as one sweep."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from qgis.core import Qgis

from ...core.effect import Effect, FileOpener, Framing
from ...lazy import lazy
from ...messages import tr
from .looks import legend
from .parameters import COLORS, LOOK, RADAR, SAMPLE_RANGE_M, SECTION
from .stages import STAGES

_USUAL_RANGE_M = 150_000.0
_FRAMED_M = 80_000.0  # A storm is too small to read in a view of more than this radius.


def _reach_m(values: Mapping[str, Any]) -> float:
    return float(values["range_m"] or (_USUAL_RANGE_M if values["file"] else SAMPLE_RANGE_M))


def _framing(values: Mapping[str, Any]) -> Framing:
    radius_m = min(0.7 * _reach_m(values), _FRAMED_M)
    return Framing(radius_m, min(radius_m, 14_000), look_down_deg=21)


ECHOES = Effect(
    name="echoes",
    title=tr("Radar Echoes"),
    icon=Path(__file__).with_name("icon.svg"),
    manual_page="echoes.md",
    geometries=(Qgis.GeometryType.Point,),
    sections={tr("Radar"): RADAR, tr("Look"): LOOK, tr("Colours"): COLORS, tr("Section"): SECTION},
    passes=lazy(f"{__name__}.passes", "echo_passes"),
    legend=legend,
    presets={
        "volume": (tr("Translucent volume"), {"display": "volume"}),
        "surfaces": (tr("Nested surfaces"), {"display": "surfaces"}),
        "sweep": (tr("One sweep"), {"display": "sweep"}),
    },
    layer_wide=tuple(
        each.name
        for each in (*RADAR, *LOOK, *COLORS, *SECTION)
        if each.name not in ("file", "range_m")
    ),
    stages=STAGES,
    reach_m=_reach_m,
    framing=_framing,
    time_span=lazy(f"{__name__}.timing", "time_span"),
    main_parameters=("file", "moment", "threshold", "density_pct", "tilt_deg", "palette"),
    panel_tools=lazy(f"{__name__}.panel_tools", "EchoTools"),
    opener=FileOpener(
        tr("Open Weather Radar…"),
        tr("Radar files") + " (*.h5 *.hdf *.hdf5 *.hd5 *.nc *.nc4 *.cfrad)",
        lazy(f"{__name__}.opening", "takes"),
        lazy(f"{__name__}.opening", "prepare"),
    ),
)
