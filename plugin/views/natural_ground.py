"""Gives a 3D scene natural ground in place of QGIS's default styles. The 2D map never changes."""

from __future__ import annotations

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
from qgis.PyQt.QtCore import QObject, QTimer, pyqtSignal
from qgis.PyQt.QtGui import QPainter

from ..arrays import Array
from ..connections import Connections
from ..core.context import BuildContext
from ..core.project_settings import as_no_edit
from ..geo.dems import is_dem
from ..geo.height_units import HeightSettings
from ..geo.natural_colors import PAVING_COLOR, PLAIN_COLOR
from ..geo.terrain import is_world_wide, layer_terrain, terrain_layer, terrain_scaling
from ..geo.terrain_base import FlatTerrain, Terrain
from ..layers.build import Build, Drawing
from ..layers.layer import EffectLayer
from ..layers.surveys import solid_polygons
from ..layers.tasks import BackgroundBuilds
from ..messages import EffectError, tr
from .capture import is_loaded
from .ground_layers import colored_areas, colors_layer, grain_layer, ground_colors, is_ground_layer
from .scene import view_dem
from .setup import extent_in, has_natural_ground

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapScene, Qgs3DMapSettings

_STALE_CHECK_MS = 50
_PLAIN_SYMBOLS = ("SimpleMarker", "SimpleLine", "SimpleFill")
_MAP_TYPES = (Qgis.LayerType.Raster, Qgis.LayerType.VectorTile)


class NaturalGround(QObject):
    """Changes the layers that one scene drapes on its terrain, if the project asks for it.

    A DEM in default grey gets natural colours, and so does ground that no map covers. The source of
    an effect is left out if it has a default style, which would only hide the effect.
    """

    changed = pyqtSignal()  # update() should be called again.

    def __init__(self, settings: Qgs3DMapSettings, live_scene: Qgs3DMapScene | None = None) -> None:
        super().__init__()
        self._settings, self._live_scene = settings, live_scene
        self._given: list[QgsMapLayer] = []  # These are the layers that QGIS last asked for.
        self._draped: list[QgsMapLayer] = []
        self._key: object = None  # The next three fields are for this terrain and extent.
        self._build: Build | None = None
        self._colors: list[Array] = []  # The build puts its result here.
        self._own: list[QgsMapLayer] = []
        self._links = Connections()
        self._builds = BackgroundBuilds()
        self._builds.built.connect(self.changed)
        self._stale_check = QTimer(self)
        self._stale_check.setInterval(_STALE_CHECK_MS)
        self._stale_check.timeout.connect(self._redrape_once_loaded)

    def busy(self) -> bool:
        return self._builds.busy() or self._stale_check.isActive()

    def close(self) -> None:
        """Stops its work, and gives the scene back the layers that QGIS asked for."""
        self._links.clear()
        self._builds.cancel()
        self._stale_check.stop()
        if not sip.isdeleted(self._settings):
            self._live_scene = None
            self._show(self._given_layers())

    def update(self, waits: bool = False, always: bool = False) -> None:
        """Sets the scene's layers. Unless it waits, the colours follow from a background task.

        With `always`, the project need not ask for natural ground.
        """
        layers = self._given_layers()
        self._links.clear()
        if always or has_natural_ground(QgsProject.instance()):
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
            if self._live_scene is not None and not is_loaded(self._live_scene):
                self._stale_check.start()
            with as_no_edit(QgsProject.instance()):
                self._settings.setLayers([*self._effects(), *layers])

    def _redrape_once_loaded(self) -> None:
        """Drapes all tiles again. QGIS leaves the old layers on a tile that was still loading."""
        if is_loaded(self._live_scene):
            self._stale_check.stop()
            with as_no_edit(QgsProject.instance()):
                self._settings.layersChanged.emit()

    def _natural(self, layers: list[QgsMapLayer], waits: bool) -> list[QgsMapLayer]:
        sources = [effect.source_layer() for effect in self._effects()]
        grey = [layer for layer in layers if _is_default_grey(layer) and is_dem(layer)]
        kept = [o for o in layers if o in grey or o not in sources or not _has_default_style(o)]
        maps = [layer for layer in kept if layer.type() in _MAP_TYPES and layer not in grey]
        if any(map(is_world_wide, maps)):  # Grey terrain tiles would hide all of the base map.
            kept = [layer for layer in kept if layer not in grey or not is_world_wide(layer)]
        ground = view_dem(self._settings) or terrain_layer(QgsProject.instance())
        greys = [index for index, layer in enumerate(kept) if layer in grey and ground is not None]
        # The DEM stays beneath, so that a layout that copies this scene never loses it.
        place = min(greys, default=len(kept))
        if any(is_world_wide(layer) or not greys for layer in kept[:place] if layer in maps):
            return kept
        return [*kept[:place], *self._own_layers(ground, waits), *kept[place:]]

    def _own_layers(self, ground: QgsMapLayer | None, waits: bool) -> list[QgsMapLayer]:
        """Returns the layers that colour the terrain, or none until they are ready."""
        project, crs, extent = QgsProject.instance(), self._settings.crs(), self._settings.extent()
        terrain: Terrain = FlatTerrain(crs, 0)
        if ground is not None:
            terrain = layer_terrain(ground, crs, HeightSettings(*terrain_scaling(project, ground)))
        context = BuildContext(crs, terrain, project.transformContext())
        areas = colored_areas(context, extent, extent_in(crs, list(self._effects())))
        key = (context.key, [area.toRectF() for area in (extent, *areas)])
        if key != self._key or self._build is None:
            self._key, self._own, self._colors = key, [], []
            self._build = _colors_build(context, areas, self._colors)
        if not self._own and not extent.isEmpty():
            if waits or not areas:
                self._build.run(QgsFeedback())
            if self._build.drawing is None:
                self._builds.want({self._build: tr("Ground colours")})
                return []
            plain = PAVING_COLOR if solid_polygons(project) else PLAIN_COLOR
            covered = areas[-1] if areas else extent
            self._own = [grain_layer(crs, covered, None if self._colors else plain)]
            self._own += [colors_layer(each, crs, area) for each, area in zip(self._colors, areas)]
            for layer in self._own:  # The terrain crashes on a layer that goes before it does.
                layer.setParent(self._settings)
        return self._own


def _colors_build(context: BuildContext, areas: list[QgsRectangle], results: list[Array]) -> Build:
    """Returns a build that puts the terrain's colours over each area into a list."""

    def work(feedback: QgsFeedback) -> Drawing:
        context.feedback = feedback
        try:
            results[:] = [ground_colors(context, area, area is not areas[-1]) for area in areas]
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
