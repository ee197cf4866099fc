"""Gives a 3D scene natural ground in place of QGIS's default styles. The 2D map never changes."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from qgis.core import (
    Qgis,
    QgsFeedback,
    QgsMapLayer,
    QgsMultiBandColorRenderer,
    QgsProject,
    QgsRasterLayer,
    QgsRectangle,
    QgsSingleBandGrayRenderer,
    QgsSingleSymbolRenderer,
    QgsVectorLayer,
)
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, pyqtSignal
from qgis.PyQt.QtGui import QPainter

from ..arrays import Array
from ..connections import Connections
from ..core.context import BuildContext
from ..core.project_settings import read_settings
from ..geo.dems import is_dem
from ..geo.natural_colors import PAVING_COLOR, PLAIN_COLOR
from ..geo.terrain import FlatTerrain
from ..layers.build import Build, Drawing
from ..layers.layer import EffectLayer
from ..layers.surveys import solid_polygons
from ..layers.tasks import BackgroundBuilds
from ..messages import EffectError, tr
from .ground_layers import colors_key, colors_layer, grain_layer, ground_colors, is_ground_layer
from .scene import build_context
from .scene_setup import NATURAL_GROUND

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapSettings

_PLAIN_SYMBOLS = ("SimpleMarker", "SimpleLine", "SimpleFill")
_MAP_TYPES = (Qgis.LayerType.Raster, Qgis.LayerType.VectorTile)


class NaturalGround(QObject):
    """Changes the layers that one scene drapes on its terrain, if the project asks for it.

    A DEM in default grey gets natural colours, and so does ground that no map covers. The source of
    an effect is left out if it has a default style, which would only hide the effect.
    """

    changed = pyqtSignal()  # update() should be called again.

    def __init__(self, settings: Qgs3DMapSettings) -> None:
        super().__init__()
        self._settings = settings
        self._given: list[QgsMapLayer] = []  # These are the layers that QGIS last asked for.
        self._draped: list[QgsMapLayer] = []
        self._key: Hashable = None  # The next three fields are for this terrain and extent.
        self._build: Build | None = None
        self._colors: list[Array] = []  # The build puts its result here.
        self._own: list[QgsMapLayer] = []
        self._links = Connections()
        self._builds = BackgroundBuilds()
        self._builds.built.connect(self.changed)

    def busy(self) -> bool:
        return self._builds.busy()

    def close(self) -> None:
        """Stops its work, and gives the scene back the layers that QGIS asked for."""
        self._links.clear()
        self._builds.cancel()
        if not sip.isdeleted(self._settings):
            self._show(self._given_layers())

    def update(self, waits: bool = False) -> None:
        """Sets the scene's layers. Unless it waits, the colours follow from a background task."""
        layers = self._given_layers()
        self._links.clear()
        if read_settings(QgsProject.instance(), (NATURAL_GROUND,))[NATURAL_GROUND.name]:
            for layer in layers:
                self._links.add(layer.styleChanged, self.changed)
            layers = self._natural(layers, waits)
        self._show(layers)

    def _given_layers(self) -> list[QgsMapLayer]:
        current = [one for one in self._settings.layers() if not isinstance(one, EffectLayer)]
        if current != self._draped:
            self._given, self._draped = [o for o in current if not is_ground_layer(o)], current
        return [layer for layer in self._given if not sip.isdeleted(layer)]

    def _effects(self) -> list[EffectLayer]:
        return [layer for layer in self._settings.layers() if isinstance(layer, EffectLayer)]

    def _show(self, layers: list[QgsMapLayer]) -> None:
        if layers != self._draped:
            self._draped = layers
            self._settings.setLayers([*self._effects(), *layers])

    def _natural(self, layers: list[QgsMapLayer], waits: bool) -> list[QgsMapLayer]:
        sources = [effect.source_layer() for effect in self._effects()]
        grey = [layer for layer in layers if _is_default_grey(layer) and is_dem(layer)]
        kept = [o for o in layers if o in grey or o not in sources or not _has_default_style(o)]
        context = build_context(self._settings)
        if grey and not isinstance(context.terrain, FlatTerrain):
            # The DEM stays beneath, so that a layout that copies this scene never loses it.
            place = kept.index(grey[0])
        elif any(layer.type() in _MAP_TYPES for layer in kept):
            return kept
        else:
            place = len(kept)
        return [*kept[:place], *self._own_layers(context, waits), *kept[place:]]

    def _own_layers(self, context: BuildContext, waits: bool) -> list[QgsMapLayer]:
        """Returns the layers that colour the terrain, or none until they are ready."""
        bounds, crs = self._settings.extent(), context.crs
        extent = context.terrain_extent()
        if extent is not None and extent.intersects(bounds):
            bounds = bounds.intersect(extent)
        if colors_key(context, bounds) != self._key:
            self._key, self._own, self._colors = colors_key(context, bounds), [], []
            self._build = _colors_build(context, bounds, self._colors)
        if self._build is not None and not self._own and not bounds.isEmpty():
            if waits or extent is None:
                self._build.run(QgsFeedback())
            if self._build.drawing is None:
                self._builds.want({self._build: tr("Ground colours")})
                return []
            plain = PAVING_COLOR if solid_polygons(QgsProject.instance()) else PLAIN_COLOR
            self._own = [grain_layer(crs, bounds, None if self._colors else plain)]
            self._own += [colors_layer(colors, crs, bounds) for colors in self._colors]
            for layer in self._own:  # The terrain crashes on a layer that goes before it does.
                layer.setParent(self._settings)
        return self._own


def _colors_build(context: BuildContext, bounds: QgsRectangle, results: list[Array]) -> Build:
    """Returns a build that adds the terrain's colours to a list, unless the ground is flat."""

    def work(feedback: QgsFeedback) -> Drawing:
        context.feedback = feedback
        try:
            if not isinstance(context.terrain, FlatTerrain):
                results.append(ground_colors(context, bounds))
        except EffectError as error:  # Each effect on the terrain reports the cause.
            return Drawing(error=str(error))
        return Drawing()

    return Build(work)


def _is_default_grey(layer: QgsMapLayer) -> bool:
    return bool(
        isinstance(layer, QgsRasterLayer)
        and isinstance(layer.renderer(), QgsSingleBandGrayRenderer)
        and layer.renderer().gradient() == QgsSingleBandGrayRenderer.Gradient.BlackToWhite
        and layer.opacity() == 1
        and layer.blendMode() == QPainter.CompositionMode.CompositionMode_SourceOver
    )


def _has_default_style(layer: QgsMapLayer) -> bool:
    """Returns whether a layer has the kind of style that QGIS gives a new one."""
    if isinstance(layer, QgsRasterLayer):
        return _is_default_grey(layer) or isinstance(layer.renderer(), QgsMultiBandColorRenderer)
    if not isinstance(layer, QgsVectorLayer) or layer.renderer3D() or layer.labelsEnabled():
        return False
    if not isinstance(layer.renderer(), QgsSingleSymbolRenderer):
        return False
    parts = layer.renderer().symbol().symbolLayers()
    return len(parts) == 1 and parts[0].layerType() in _PLAIN_SYMBOLS
