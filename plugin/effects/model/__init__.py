"""The model effect: glTF models at points, and city models from 3D polygons."""

from __future__ import annotations

from pathlib import Path

from qgis.core import Qgis

from ...core.effect import Effect, Framing, Values
from ...core.parameters import Choice, Color, FilePath, Number
from ...environment.casters import CASTER_FINDERS
from ...environment.wind import WIND_PARAMETERS
from ...lazy import lazy
from ...messages import tr
from ..shared.buildings import EXTRUSION, own_height_properties
from .parameters import ANIMATION

_USUAL_SIZE_M = 8.0  # A file's size is not known until it is read.


def _framing(values: Values) -> Framing:
    if values["geometry"] != Qgis.GeometryType.Point:
        return Framing(_USUAL_SIZE_M / 2, values["extrusion_m"] or _USUAL_SIZE_M, 28)
    size_m = values["size_m"] or _USUAL_SIZE_M * values["scale"]
    return Framing(size_m, size_m + max(values["height_m"], 0), 16)


# fmt: off
MODEL = Effect(
    name="model",
    title=tr("Model"),
    icon=Path(__file__).with_name("icon.svg"),
    manual_page="models.md",
    geometries=(Qgis.GeometryType.Point, Qgis.GeometryType.Polygon),
    sections={
        tr("Model"): (
            FilePath("file", tr("File"),
                     tr("A .glb or .gltf file, for points. Without one, a box stands in."), ""),
            Number("scale", tr("Scale"), tr("Metres to the file's unit."), 1.0, 0.0001, 100_000),
            Number("size_m", tr("Size"), tr("Its longest side. It replaces the scale."),
                   None, 0.001, 100_000, "m", automatic=tr("Not set")),
            Number("heading_deg", tr("Heading"),
                   tr("Of its front, glTF's +Z, clockwise from true north."), 0.0, -360, 360, "°",
                   circular=True),
            Number("pitch_deg", tr("Pitch"), tr("Front up."), 0.0, -180, 180, "°"),
            Number("roll_deg", tr("Roll"), tr("Right side down."), 0.0, -180, 180, "°",
                   circular=True),
            Number("height_m", tr("Height"), tr("Above the ground, or above the geometry's Z."),
                   0.0, -10_000, 100_000, "m"),
            EXTRUSION,
        ),
        tr("Animation"): ANIMATION,
        tr("Look"): (
            Choice("look", tr("Look"), tr("Only the first two hide what is behind them."),
                   "textured",
                   (("textured", tr("Textured")), ("wired", tr("Wireframe over the surface")),
                    ("wireframe", tr("Wireframe alone")), ("hologram", tr("Hologram")),
                    ("textured_water", tr("Water, with its own textures")),
                    ("water", tr("Water")))),
            Color("color", tr("Colour"), tr("It tints the surface."), "#ffffff"),
            Color("line_color", tr("Line colour"), tr("Of a wireframe or a hologram."), "#1ec8ff"),
            Number("line_px", tr("Line width"), tr("The same at every distance."),
                   1.2, 0.1, 20, "px"),
            Number("scan_s", tr("Scan period"),
                   tr("The time that a hologram's line takes to rise."),
                   4.0, 0.5, 3600, "s"),
            Color("water_color", tr("Water colour"), tr("Of deep water."), "#0f4a6b"),
            *WIND_PARAMETERS,
        ),
    },
    passes=lazy(f"{__name__}.passes", "model_passes"),
    legend=lambda values: [
        ("color" if values["look"] == "textured" else "line_color", tr("Model"))
    ],
    presets={
        "drawing": (tr("Line drawing"), {"look": "wired", "line_color": "#22303c"}),
        "blueprint": (tr("Blueprint"), {"look": "wired", "color": "#17406e"}),
        "hologram": (tr("Hologram"), {"look": "hologram"}),
    },
    reach_m=lambda values: float(values["size_m"] or 5 * values["scale"]),
    layer_wide=("look",),
    measured=("file", "scale", "size_m", "heading_deg", "pitch_deg", "roll_deg", "height_m",
              "extrusion_m", *(each.name for each in ANIMATION)),
    main_parameters=("file", "size_m", "heading_deg", "extrusion_m", "look", "color"),
    starting_values=lazy(f"{__name__}.start", "starting_values"),
    framing=_framing,
    keeps_faces=True,
    source_values=own_height_properties,
    height_parameter="height_m",
    color_parameter="color",
    obstacles=lazy(f"{__name__}.placing", "model_obstacles"),
)
# fmt: on
CASTER_FINDERS.append(lazy(f"{__name__}.casters", "find_caster"))
