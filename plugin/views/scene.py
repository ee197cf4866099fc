"""Reads what effects need from a 3D scene's settings, on any supported QGIS."""

from __future__ import annotations

from typing import Callable, NamedTuple

from qgis._3d import Qgs3DMapSettings, QgsDirectionalLightSettings
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsDateTimeRange,
    QgsFeedback,
    QgsProject,
    QgsRasterLayer,
    QgsReadWriteContext,
    QgsVector3D,
)
from qgis.PyQt.QtXml import QDomDocument

from ..core.context import BuildContext, Canceled
from ..environment.sky import SKY, shows_sky, sky_uniforms
from ..environment.sun import is_sun_placed, project_heavens
from ..geo.terrain import project_terrain
from ..layers.build import Build, Drawing
from ..layers.layer import EffectLayer
from ..layers.style import STYLE_TAG, Style, stored_opacity
from ..render.graph import Uniform
from ..render.qt3d.host import Y_UP
from ..render.qt3d.renderer import LayerPasses
from ..render.viewpoint import DEFAULT_TO_SUN, scene_uniforms
from .heights import height_to_scene, upright_scale

_SKY_PASSES = [SKY]


def shown_effects(settings: Qgs3DMapSettings) -> list[tuple[EffectLayer, Style, float]]:
    """Returns each visible effect layer with its style and opacity, bottom first.

    A view that follows a map theme gets that theme's layers and styles.
    """
    themes, theme = QgsProject.instance().mapThemeCollection(), settings.terrainMapTheme()
    layers, themed_styles = settings.layers(), {}
    if themes.hasMapTheme(theme):
        layers = themes.mapThemeVisibleLayers(theme)
        themed_styles = themes.mapThemeStyleOverrides(theme)
    shown = []
    for layer in reversed(layers):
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
    scene = BuiltScene(sky_layers(settings), [], [])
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


def view_dem(settings: Qgs3DMapSettings) -> QgsRasterLayer | None:
    """Returns the raster that the view draws as terrain. Python can find it only through XML."""
    document = QDomDocument()
    terrain = settings.writeXml(document, QgsReadWriteContext()).firstChildElement("terrain")
    generator = terrain.firstChildElement("generator")
    layer_id = terrain.attribute("layer") or generator.attribute("layer")
    layer = QgsProject.instance().mapLayer(layer_id)
    return layer if isinstance(layer, QgsRasterLayer) else None


def build_context(settings: Qgs3DMapSettings) -> BuildContext:
    """Returns a context with the scene's CRS and terrain."""
    project = QgsProject.instance()
    terrain = project_terrain(project, settings.crs(), view_dem(settings))
    return BuildContext(settings.crs(), terrain, project.transformContext())


def scene_placement_uniforms(
    settings: Qgs3DMapSettings, pixel_ratio: float = 1.0
) -> dict[str, Uniform]:
    """Returns the uniforms that align effects with the scene's origin, exaggeration and light."""
    per_metre, zero = height_to_scene(settings, build_context(settings).terrain)
    origin = settings.origin()
    uniforms = scene_uniforms(
        (origin.x(), origin.y()),
        per_metre,
        zero - origin.z(),
        _to_sun(settings),
    )
    uniforms["uprightScale"] = upright_scale(settings, per_metre)
    return {**uniforms, "pixelRatio": pixel_ratio, **sky_uniforms(QgsProject.instance(), settings)}


def sky_layers(settings: Qgs3DMapSettings) -> list[LayerPasses]:
    """Returns the project's sky as a layer to put under all others, if this view shows it."""
    return [LayerPasses(_SKY_PASSES)] if shows_sky(QgsProject.instance(), settings) else []


def set_sun(settings: Qgs3DMapSettings, to_sun: tuple[float, float, float]) -> None:
    """Replaces the scene's lights by one that shines from this (east, north, up) direction."""
    east, north, up = to_sun
    light = QgsDirectionalLightSettings()
    light.setDirection(QgsVector3D(-east, -up, north) if Y_UP else QgsVector3D(-east, -north, -up))
    settings.setLightSources([light])


def _to_sun(settings: Qgs3DMapSettings) -> tuple[float, float, float]:
    """Returns the direction to the first sun or directional light, as east, north and up."""
    project = QgsProject.instance()
    if is_sun_placed(project):
        to_lonlat = QgsCoordinateTransform(
            settings.crs(), QgsCoordinateReferenceSystem("EPSG:4326"), project
        )
        place = to_lonlat.transform(settings.extent().center())
        east, north, up = project_heavens(project, None, (place.x(), place.y())).to_sun
        return east, north, up
    for light in settings.lightSources():
        if isinstance(light, QgsDirectionalLightSettings):
            direction = light.direction()
        elif hasattr(light, "sunTime"):  # QGIS 4.2's sun follows the date and the scene's place.
            direction = light.direction(settings)
        else:
            continue
        if direction.length() > 0:
            x, y, z = direction.x(), direction.y(), direction.z()
            return (-x, z, -y) if Y_UP else (-x, -y, -z)
    return DEFAULT_TO_SUN
