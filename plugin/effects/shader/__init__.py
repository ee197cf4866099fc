"""The shader effect: the user's own GLSL, over the whole scene or inside polygons."""

from __future__ import annotations

from pathlib import Path

from qgis.core import Qgis

from ...core.effect import Effect, Framing
from ...core.parameters import Number
from ...environment.wind import WIND_PARAMETERS
from ...lazy import lazy
from ...messages import tr
from ..shared.area import AREA, covers_scene
from .parameters import Code, Values
from .trust import CONSENT, EXAMPLES

# fmt: off
SHADER = Effect(
    name="shader",
    title=tr("Shader"),
    icon=Path(__file__).with_name("icon.svg"),
    manual_page="models.md",
    geometries=(Qgis.GeometryType.Polygon,),
    sections={
        tr("Code"): (
            Code("code", tr("Code"), tr("It defines vec3 effect(Scene scene)."), EXAMPLES["sweep"]),
            Values("values", tr("Uniforms"), tr("A dict, by the names that the code declares."),
                   {}),
        ),
        tr("Extent"): (
            AREA,
            Number("edge_m", tr("Soft edge"), tr("The width over which it fades, inside."),
                   0.0, 0, 50_000, "m"),
            *WIND_PARAMETERS[:2],
        ),
    },
    passes=lazy(f"{__name__}.passes", "shader_passes"),
    legend=lambda values: [("#8a63d2", tr("Shader"))],
    presets={
        name: (title, {"code": EXAMPLES[name], "values": {}})
        for name, title in (("sweep", tr("Sweep")), ("snow", tr("Snow")), ("rain", tr("Rain")))
    },
    layer_wide=("code", "values", "area"),
    covers_scene=covers_scene,
    main_parameters=("code", "values", "area"),
    starting_values=lazy(f"{__name__}.start", "starting_values"),
    framing=lambda values: Framing(look_down_deg=32),
    consent=CONSENT,
)
# fmt: on
