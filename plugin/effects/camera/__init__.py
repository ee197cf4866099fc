"""The camera effect: what cameras see, by pixel density."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from qgis.core import Qgis

from ...core.effect import Effect, Framing
from ...core.parameters import Color, FilePath, Number, Ramp, Switch
from ...core.parts import Parts
from ...lazy import lazy
from ...messages import tr
from ..shared.buildings import OBSTACLES
from .bands import BAND_COLORS, band_colors, named_bands
from .optics import reach_m
from .parameters import BANDS, FACE, LENS, LEVELS, POSE
from .stages import PIXEL_DENSITY

_COVERAGE = (FACE, LEVELS, BANDS)


def _bands(values: Mapping[str, Any]) -> dict[float, str]:
    return named_bands(values["levels"], BANDS.checked(values["bands_px_m"]))


def _reach_m(values: Mapping[str, Any]) -> float:
    return float(reach_m(values, min(_bands(values))))


def lowest_band_px_m(parts: Parts) -> float:
    return min(named_bands(parts["levels"][0], parts["bands_px_m"][0]))


def coverage_reach_m(parts: Parts) -> Any:
    """Returns how far each of a layer's cameras covers."""
    return reach_m(parts.values, lowest_band_px_m(parts))


def _legend(values: Mapping[str, Any]) -> list[tuple[str, str]]:
    rows = []
    with suppress(ValueError):  # It is reported when the layer is drawn.
        bands = _bands(values)
        rows = list(zip(band_colors(str(values["band_colors"]), len(bands)), bands.values()))
    return [*rows[::-1], ("#e5323c", tr("Dead zone"))]


# fmt: off
CAMERA = Effect(
    name="camera",
    title=tr("Camera"),
    icon=Path(__file__).with_name("icon.svg"),
    manual_page="cameras.md",
    geometries=(Qgis.GeometryType.Point,),
    sections={
        tr("Pose"): POSE,
        tr("Lens"): LENS,
        tr("Obstacles"): OBSTACLES,
        tr("Coverage"): _COVERAGE,
        tr("Look"): (
            Ramp("band_colors", tr("Band colours"), tr("From the lowest band up."), BAND_COLORS),
            Number("fill_pct", tr("Fill"), tr("The opacity of the bands."), 60.0, 0, 100, "%"),
            Switch("dead_zone", tr("Dead zone"), tr("Hatches where it looks over a face."),
                   True),
            Switch("frustum", tr("Frustum"), tr("Drawn as far as the highest band."), True),
            Color("color", tr("Colour"), tr("Of the frustum."), "#ffffff"),
            Number("period_s", tr("Period"), tr("Of one sweep and back, or one turn."),
                   12.0, 0.5, 86_400, "s"),
            FilePath("picture", tr("Picture"),
                     tr("A picture or a video file, projected onto what the camera sees."), ""),
        ),
    },
    passes=lazy(f"{__name__}.passes", "camera_passes"),
    stages=(PIXEL_DENSITY,),
    legend=_legend,
    presets={
        "wide": (tr("Wide, 2.8 mm"), {"focal_mm": 2.8}),
        "gate": (tr("Gate, 12 mm"), {"focal_mm": 12}),
        "uhd": (tr("4K, 4 mm"), {"focal_mm": 4, "width_px": 3840, "height_px": 2160}),
        "dome": (tr("Dome camera"), {"kind": "dome"}),
    },
    reach_m=_reach_m,
    layer_wide=("band_colors", "fill_pct", *(each.name for each in (*_COVERAGE, *OBSTACLES))),
    measured=tuple(each.name for each in (*POSE, *LENS, *OBSTACLES, *_COVERAGE)),
    height_parameter="height_m",
    color_parameter="color",
    main_parameters=("heading_deg", "tilt_deg", "height_m", "fov_deg", "buildings"),
    starting_values=lazy(f"{__name__}.start", "starting_values"),
    framing=lambda values: Framing(0.55 * _reach_m(values), look_down_deg=44),
    panel_tools=lazy(f"{__name__}.panel_tools", "CameraTools"),
)
# fmt: on
