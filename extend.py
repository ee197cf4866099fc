"""All that the author of an effect imports. docs/extending.md shows how to use it."""

from .plugin.api import register_effect, unregister_effect
from .plugin.arrays import Array
from .plugin.cache import cached, depends_on_file
from .plugin.core.context import BuildContext
from .plugin.core.effect import TIME_SECTION, Consent, Effect, Framing
from .plugin.core.footprints import Footprints
from .plugin.core.parameters import (
    Band,
    Choice,
    Color,
    DateTime,
    Field,
    FieldOrExpression,
    FilePath,
    LayerLink,
    Number,
    NumberList,
    Parameter,
    Ramp,
    Slider,
    Switch,
    Text,
    linear_colors,
)
from .plugin.core.parts import Parts
from .plugin.core.survey import Survey, rounded
from .plugin.environment.wind import WIND_PARAMETERS, wind_vectors
from .plugin.lazy import lazy
from .plugin.messages import EffectError
from .plugin.render import graph
from .plugin.render.noise import noise_textures
from .plugin.render.packing import (
    FeatureTable,
    anchored,
    atlas,
    box_vertices,
    for_each_feature,
    grid_triangles,
    half_floats,
)
from .plugin.render.passes import WHOLE_SCREEN, Buffer, Pass, Texture
from .plugin.render.viewpoint import Boxes, Instances, View
from .plugin.widgets.editors import OwnEditor

__all__ = [
    "TIME_SECTION",
    "WHOLE_SCREEN",
    "WIND_PARAMETERS",
    "Array",
    "Band",
    "Boxes",
    "Buffer",
    "BuildContext",
    "Choice",
    "Color",
    "Consent",
    "DateTime",
    "Effect",
    "EffectError",
    "FeatureTable",
    "Field",
    "FieldOrExpression",
    "FilePath",
    "Footprints",
    "Framing",
    "Instances",
    "LayerLink",
    "Number",
    "NumberList",
    "OwnEditor",
    "Parameter",
    "Parts",
    "Pass",
    "Ramp",
    "Slider",
    "Survey",
    "Switch",
    "Text",
    "Texture",
    "View",
    "anchored",
    "atlas",
    "box_vertices",
    "cached",
    "depends_on_file",
    "for_each_feature",
    "graph",
    "grid_triangles",
    "half_floats",
    "lazy",
    "linear_colors",
    "noise_textures",
    "register_effect",
    "rounded",
    "unregister_effect",
    "wind_vectors",
]
