"""Raises the areas themselves as buildings, where nothing else draws those."""

from __future__ import annotations

from qgis.core import Qgis, QgsProject

from ...core.context import BuildContext
from ...core.effect import Values
from ...core.parts import Parts
from ...core.survey import Survey
from ...geo.obstacles import Obstacles
from ...layers.storage import effect_layers
from ..model import MODEL
from ..model.placing import model_obstacles

_LARGEST_FOOTPRINT_M = 100.0  # A layer whose median polygon is larger holds districts.


def as_models(parts: Parts) -> Parts:
    """Returns the parts that are to be raised, with the model effect's default values.

    They take the street level's colour, as the paint misses low parts of buildings on a slope.
    """
    raised = parts.where(parts["extrude"])
    defaults = {p.name: p.column([p.default]).repeat(len(raised), axis=0) for p in MODEL.parameters}
    color = raised["color"]
    over_white = defaults["color"] * (1 - color[:, 3:]) + color * color[:, 3:]
    over_white[:, 3] = 1
    return raised.with_values(**{**defaults, "color": over_white})


def footprint_obstacles(parts: Parts, context: BuildContext) -> Obstacles:
    """Returns the shapes of the raised areas, which cast shadows and block sight."""
    return model_obstacles(as_models(parts), context)


def starting_values(survey: Survey) -> Values:
    """Raises a layer of footprints, unless the project may already show them in 3D."""
    project, source = QgsProject.instance(), survey.source
    has_models = any(
        layer.effect_style().effect_name == MODEL.name and layer.source_layer() is source
        for layer in effect_layers(project)
    )
    has_tiles = any(
        each.type() == Qgis.LayerType.TiledScene for each in project.mapLayers().values()
    )
    is_drawn = has_models or has_tiles or source.renderer3D() is not None
    return {"extrude": not is_drawn and survey.feature_m < _LARGEST_FOOTPRINT_M}
