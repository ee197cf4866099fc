"""Works out a frame's place labels, north arrow, gauge plot and totals."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from qgis._3d import Qgs3DMapSettings
from qgis.core import (
    QgsBearingUtils,
    QgsExpression,
    QgsFeatureRequest,
    QgsPointXY,
    QgsProject,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QFont

from ..arrays import Array
from ..core.impact import Impact
from ..geo.terrain import terrain_layer
from ..layers.layer import EffectLayer
from ..messages import EffectError, tr
from ..sources.columns import is_blank
from ..sources.fields import name_field
from ..sources.times import read_seconds
from ..views.heights import drawn_heights
from ..views.offscreen import Shot
from ..views.scene import layer_builds, shown_layers
from .credits import credits_of
from .series_plot import gauge_lines, series_svg
from .titles import Label
from .totals import totals_of

_MOST_PLACES = 5000
_PLOT_LETTERS = 34


class Places(NamedTuple):
    """Names, and their points as the scene draws them."""

    names: list[str]
    points: Array


def read_places(layer: QgsVectorLayer, settings: Qgs3DMapSettings) -> Places:
    """Returns a layer's places within the scene, under its own labels or else its names."""
    text = layer.displayExpression()
    if layer.labelsEnabled() and layer.labeling().type() == "simple":
        labels = layer.labeling().settings()
        text = (
            labels.fieldName
            if labels.isExpression
            else QgsExpression.quotedColumnRef(labels.fieldName)
        )
    elif field := name_field(layer.fields().names()):
        text = QgsExpression.quotedColumnRef(field)
    project, expression, context = (
        QgsProject.instance(),
        QgsExpression(text),
        layer.createExpressionContext(),
    )
    request = QgsFeatureRequest().setDestinationCrs(settings.crs(), project.transformContext())
    names, points = [], []
    for feature in layer.getFeatures(request.setFilterRect(settings.extent())):
        context.setFeature(feature)
        name, spot = expression.evaluate(context), feature.geometry().pointOnSurface()
        if not is_blank(name) and not spot.isEmpty():
            names.append(" ".join(str(name).split()))
            points.append(tuple(spot.asPoint()))
        if len(names) > _MOST_PLACES:
            problem = tr("LABELS: “{layer}” has over {most} places here. Filter it.")
            raise EffectError(problem.format(layer=layer.name(), most=f"{_MOST_PLACES:,}"))
    if not names:
        raise EffectError(
            tr("LABELS: “{layer}” has no named place in the scene.").format(layer=layer.name())
        )
    return Places(names, np.c_[points, drawn_heights(project, settings.crs(), np.array(points))])


def labels_in(places: Places, shot: Shot, settings: Qgs3DMapSettings, aspect: float) -> list[Label]:
    """Returns the places that are in the picture, in the layer's order."""
    forward = np.subtract(shot.target, shot.eye)
    right = np.cross(forward, (0, 1e-9, 1))
    axes = np.array([right, np.cross(right, forward), forward])
    local = (places.points - shot.eye) @ (axes / np.linalg.norm(axes, axis=1, keepdims=True)).T
    half_height = np.maximum(local[:, 2:], 1e-9) * math.tan(
        math.radians(settings.fieldOfView() / 2)
    )
    shares = 0.5 + local[:, :2] / half_height / (2 * aspect, -2)
    shown = np.flatnonzero(((shares > 0) & (shares < 1)).all(axis=1) & (local[:, 2] > 0))
    return [Label(places.names[index], *shares[index].tolist()) for index in shown]


def north_deg(shot: Shot, settings: Qgs3DMapSettings) -> float:
    """Returns how far true north lies clockwise of straight ahead."""
    context, spot = QgsProject.instance().transformContext(), QgsPointXY(*shot.target[:2])
    true_deg = QgsBearingUtils.bearingTrueNorth(settings.crs(), context, spot)
    east, north, _ = np.subtract(shot.target, shot.eye)
    return float(true_deg - math.degrees(math.atan2(east, north)))


def impacts_in(settings: Qgs3DMapSettings, shot: Shot) -> list[tuple[str, Impact]]:
    """Returns each shown layer that reaches ground. The shot must have been drawn."""
    drawings = [
        (layer.name(), build.drawing) for layer, build, _ in layer_builds(settings, shot.span)
    ]
    return [(name, each.impact) for name, each in drawings if each and each.impact is not None]


def total_lines(impacts: Sequence[tuple[str, Impact]]) -> list[str]:
    lines = []
    for name, impact in impacts:
        lines += [name] if len(impacts) > 1 else []
        lines += [f"{meaning}: {number}" for number, meaning in totals_of(impact)]
    return lines


def gauge_plot(impacts: Sequence[tuple[str, Impact]], shots: Sequence[Shot], shot: Shot) -> str:
    """Returns a plot over the film's times, or over all readings for a still picture."""
    lines = gauge_lines([each for _, impact in impacts for each in impact.readings])
    if not lines:
        return ""
    times_s = [read_seconds(each.span.begin()) for each in shots if each.span is not None]
    if len(set(times_s)) < 2:
        times_s = [time_s for line in lines for time_s in line.times_s[[0, -1]]]
    cursor_s = None if shot.span is None else read_seconds(shot.span.begin())
    span_s = (min(times_s), max(times_s))
    return series_svg(tr("Gauge (m)"), lines, span_s, cursor_s, QFont().family(), _PLOT_LETTERS)


def scene_credits(settings: Qgs3DMapSettings) -> str:
    """Returns the credits of the terrain, of the shown layers and of all that effects read."""
    layers = [terrain_layer(QgsProject.instance())]
    for layer in shown_layers(settings):
        layers += layer.inputs().layers.values() if isinstance(layer, EffectLayer) else [layer]
    return " · ".join(credits_of(layers))
