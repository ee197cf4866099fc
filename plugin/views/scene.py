"""Reads what effects need from a 3D scene's settings, on any supported QGIS."""

from __future__ import annotations

from typing import Callable, NamedTuple

from qgis._3d import Qgs3DMapSettings
from qgis.core import (
    QgsDateTimeRange,
    QgsFeedback,
    QgsMapLayer,
    QgsProject,
    QgsReadWriteContext,
)
from qgis.PyQt.QtXml import QDomDocument

from ..core.context import BuildContext, Canceled
from ..geo.terrain import project_terrain
from ..layers.build import Build, Drawing
from ..layers.layer import EffectLayer
from ..layers.style import STYLE_TAG, Style, stored_opacity
from ..render.graph import Uniform
from ..render.qt3d.renderer import LayerPasses
from ..render.viewpoint import scene_uniforms
from .heights import height_to_scene, upright_scale
from .host_light import directional_light
from .setup import terrain_layer_id


def shown_layers(settings: Qgs3DMapSettings) -> list[QgsMapLayer]:
    """Returns the scene's layers, top first. A view that follows a map theme gets that theme's."""
    themes, theme = QgsProject.instance().mapThemeCollection(), settings.terrainMapTheme()
    return list(
        themes.mapThemeVisibleLayers(theme) if themes.hasMapTheme(theme) else settings.layers()
    )


def shown_effects(settings: Qgs3DMapSettings) -> list[tuple[EffectLayer, Style, float]]:
    """Returns each visible effect layer with its style and opacity, bottom first.

    A view that follows a map theme gets that theme's layers and styles.
    """
    themes, theme = QgsProject.instance().mapThemeCollection(), settings.terrainMapTheme()
    themed_styles = themes.mapThemeStyleOverrides(theme) if themes.hasMapTheme(theme) else {}
    shown = []
    for layer in reversed(shown_layers(settings)):
        if isinstance(layer, EffectLayer):
            style, opacity = layer.effect_style(), layer.opacity()
            if layer.id() in themed_styles:
                document = QDomDocument()
                document.setContent(themed_styles[layer.id()])
                element = document.documentElement().firstChildElement(STYLE_TAG)
                style, opacity = Style.from_xml(element), stored_opacity(element)
            shown.append((layer, style, opacity))
    return shown


def layer_builds(
    settings: Qgs3DMapSettings, span: QgsDateTimeRange | None
) -> list[tuple[EffectLayer, Build, float]]:
    """Returns each visible effect layer with its build for this span of time, and its opacity."""
    dem = view_dem(settings)
    return [
        (layer, layer.build(settings.crs(), style, dem, span), opacity)
        for layer, style, opacity in shown_effects(settings)
    ]


class BuiltScene(NamedTuple):
    """The passes of a scene, with messages about what is missing from them or doubtful."""

    layers: list[LayerPasses]  # The bottom layer comes first.
    omissions: list[str]
    warnings: list[str]


def build_now(build: Build, layer_name: str) -> Drawing | None:
    """Runs a build on this thread, to its end."""
    return build.run(QgsFeedback())


def built_scene(
    settings: Qgs3DMapSettings,
    span: QgsDateTimeRange | None,
    finish: Callable[[Build, str], Drawing | None] = build_now,
) -> BuiltScene:
    """Returns all that the scene shows. `finish` completes one build, or gives None if canceled."""
    scene = BuiltScene([], [], [])
    wanted = [
        (layer.name(), build, opacity) for layer, build, opacity in layer_builds(settings, span)
    ]
    for name, build, opacity in wanted:
        if opacity > 0:
            drawing = build.drawing or finish(build, name)
            if drawing is None:
                raise Canceled
            scene.layers.append(LayerPasses(drawing.passes, opacity))
            scene.omissions.extend(drawing.omissions(name))
            scene.warnings.extend(f"{name}: {warning}" for warning in drawing.warnings)
    return scene


def view_dem(settings: Qgs3DMapSettings) -> QgsMapLayer | None:
    """Returns the layer that the view draws as terrain. Python can find it only through XML."""
    document = QDomDocument()
    layer_id = terrain_layer_id(settings.writeXml(document, QgsReadWriteContext()))
    return QgsProject.instance().mapLayer(layer_id)


def build_context(settings: Qgs3DMapSettings) -> BuildContext:
    """Returns a context with the scene's CRS and terrain."""
    project = QgsProject.instance()
    terrain = project_terrain(project, settings.crs(), view_dem(settings))
    return BuildContext(settings.crs(), terrain, project.transformContext())


def scene_placement_uniforms(
    settings: Qgs3DMapSettings, pixel_ratio: float = 1.0
) -> dict[str, Uniform]:
    """Returns the uniforms that align effects with the scene's origin and exaggeration."""
    per_metre, zero = height_to_scene(settings, build_context(settings).terrain)
    origin = settings.origin()
    uniforms = scene_uniforms((origin.x(), origin.y()), per_metre, zero - origin.z())
    uniforms["uprightScale"] = upright_scale(settings, per_metre)
    return {**uniforms, "pixelRatio": pixel_ratio}


def set_sun(settings: Qgs3DMapSettings, to_sun: tuple[float, float, float]) -> None:
    """Replaces the scene's lights by one that shines from this (east, north, up) direction."""
    settings.setLightSources([directional_light(to_sun)])
