"""The effect layer: a style, and a link to the layer whose features or cells it draws."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransformContext,
    QgsDateTimeRange,
    QgsFeedback,
    QgsMapLayer,
    QgsMapLayerRenderer,
    QgsPathResolver,
    QgsPluginLayer,
    QgsProject,
    QgsProperty,
    QgsRasterLayer,
    QgsReadWriteContext,
    QgsRectangle,
    QgsRenderContext,
    QgsTemporalRangeObject,
)
from qgis.PyQt.QtCore import QTimer, pyqtSignal
from qgis.PyQt.QtGui import QIcon
from qgis.PyQt.QtXml import QDomDocument, QDomNode

from ..cache import FileStamps, recording_files
from ..connections import Connections
from ..core.context import BuildContext
from ..core.parameters import LayerLink
from ..core.places import placed_layer
from ..core.registry import EFFECTS
from ..geo.terrain import project_terrain, terrain_layer
from ..messages import EffectError, tr, warn
from ..paths import ICONS
from .build_cache import BuildCache
from .consent import accept_own_code
from .definitions import NeededLayer, add_needed, is_definition, read_needed, with_ids, write_needed
from .extent import effect_extent
from .file_paths import store_paths, with_resolved_paths
from .inputs import Inputs, project_of
from .legend import EffectLegend
from .movers import makes_motion, ridden_styles
from .style import STYLE_TAG, ParameterError, Style, stored_opacity
from .timeline import follows_time, span_key
from .versions import changes, expire, layer_version, notice_change
from .whole_scene import WHOLE_SCENE_ID, is_stand_in, stand_in_layer

if TYPE_CHECKING:
    from .build import Build, Drawing
    from .map_renderer import Finish

LAYER_TYPE = "effects3d"
_ALL_CATEGORIES = QgsMapLayer.StyleCategory.AllStyleCategories
_SOURCE_TAG = "effect-source"


def effect_icon(effect_name: str) -> QIcon:
    """Returns an effect's icon, or else the plugin's."""
    own = EFFECTS[effect_name].icon if effect_name in EFFECTS else None
    return QIcon(str(own or ICONS / "effects3d.svg"))


def span_of(timed: QgsTemporalRangeObject) -> QgsDateTimeRange | None:
    """Returns a map's or a render's time range, or None if it has none with a start."""
    span = timed.temporalRange()
    return QgsDateTimeRange(span) if timed.isTemporal() and span.begin().isValid() else None


def keep_in_project(project: QgsProject, values: Iterable[Any]) -> None:
    """Adds any layers among the values, unlisted, or a saved project would lose them."""
    for value in values:
        if isinstance(value, QgsMapLayer) and project.mapLayer(value.id()) is None:
            project.addMapLayer(value, addToLegend=False)


class EffectLayer(QgsPluginLayer):
    """A map layer that draws an effect for the features or cells of its source layer."""

    changed = pyqtSignal()  # It comes soon after any of the layer's inputs has changed.

    def __init__(self, name: str = "", style: Style | None = None) -> None:
        from .map_renderer import MapBuilds

        super().__init__(LAYER_TYPE, name)
        self._style = style or Style.new(next(iter(EFFECTS)))
        self._source_id = ""
        self._source: QgsMapLayer | None = None  # It is a stand-in while it needs no source.
        self._needed: list[NeededLayer] = []  # A layer definition has brought these, to be added.
        self._style_file = ""  # This is set while a style file is being saved or loaded.
        self._source_connections = Connections()
        self._builds = BuildCache()
        self._announced: Hashable = None  # This was the inputs' key at the last `changed`.
        self._checker = QTimer(self)
        self._checker.setSingleShot(True)
        self._checker.timeout.connect(self._check)
        changes.noticed.connect(self._checker.start)
        # PyQt calls none of this layer's own methods once it is being deleted.
        self.willBeDeleted.connect(self._source_connections.clear)
        self._map_builds = MapBuilds(self.triggerRepaint)
        self.willBeDeleted.connect(self._map_builds.cancel)
        self._memory: dict[str, Any] = {}
        self._reported: set[str] = set()
        # The extent is kept with the key of its inputs.
        self._extent: tuple[Hashable, QgsRectangle] = (None, QgsRectangle())
        self.setValid(True)
        self.setLegend(EffectLegend(self))

    def parameters(self) -> dict[str, Any]:
        """Returns each parameter's fixed value, or its QgsProperty where it is data-defined."""
        style = self._style
        return {
            p.name: style.value(p) if (found := style.override(p)) is None else QgsProperty(found)
            for p in style.effect.parameters
        }

    def units(self) -> dict[str, str]:
        """Returns the unit of each data-defined parameter that is not in its own."""
        return dict(self._style.units)

    def set_parameters(
        self,
        preset: str | None = None,
        *,
        units: Mapping[str, str] | None = None,
        **parameters: Any,
    ) -> None:
        """Applies a preset, then the keywords. Nothing changes if any of them is refused."""
        from .snapshots import check_source

        style = self._style if preset is None else self._style.with_preset(preset)
        style = style.with_parameters(parameters).with_units(units or {})
        if self._source is not None and self._source.isValid():
            check_source(self._source, style)
        accept_own_code(style.effect, parameters)
        keep_in_project(project_of(self), parameters.values())
        self.set_effect_style(style)
        self.emitStyleChanged()

    def effect_style(self) -> Style:
        return self._style

    def set_effect_style(self, style: Style) -> None:
        if style.key() != self._style.key():
            self._style = style
            self._take_crs()
            self.announce_soon()

    def source_layer(self) -> QgsMapLayer | None:
        """Returns its source, or None if that is missing or it needs none."""
        return self._source if self.needs_source() else None

    def needs_source(self) -> bool:
        """Returns False if it covers the whole scene with no source layer."""
        return self._source_id != WHOLE_SCENE_ID

    def drop_source(self) -> None:
        """Lets it cover the whole scene with no source layer."""
        self._unlink()
        self._source, self._source_id = stand_in_layer(), WHOLE_SCENE_ID
        self._take_crs()

    def set_source_layer(self, source: QgsMapLayer) -> None:
        if source is self._source:
            return
        self._unlink()
        self._source, self._source_id = source, source.id()
        for signal in (source.crsChanged, source.dataSourceChanged, source.isValidChanged):
            self._source_connections.add(signal, self._take_crs)
        self._source_connections.add(source.willBeDeleted, self._unlink)
        self._take_crs()

    def linked_layers(self, style: Style | None = None) -> dict[LayerLink, QgsMapLayer | None]:
        """Returns the layer that each link names, or None where that layer is gone."""
        project, links = project_of(self), (style or self._style).links()
        return {link: project.mapLayer(layer_id) for link, layer_id in links.items()}

    def inputs(self, style: Style | None = None) -> Inputs:
        """Returns all that it reads from the project, except the terrain."""
        return Inputs(project_of(self)).add_effect(self._source, style or self._style)

    def announce_soon(self) -> None:
        """Has the views ask for its build again, even if its inputs are unchanged."""
        self._announced = None
        notice_change()

    def follows_time(self, style: Style | None = None) -> bool:
        """Returns whether its picture changes with the temporal controller."""
        links = self.linked_layers(style).items()
        layers = (self._source, *(other for link, other in links if link.suits(other)))
        style = style or self._style
        moves = makes_motion(style) or ridden_styles(self._source, style, links)
        return bool(moves) or style.follows_time() or any(map(follows_time, layers))

    def build(
        self,
        crs: QgsCoordinateReferenceSystem,
        style: Style | None = None,
        view_dem: QgsMapLayer | None = None,
        span: QgsDateTimeRange | None = None,
    ) -> Build:
        """Returns the work of drawing it in a scene. All who ask for the same share one Build."""
        project, style = project_of(self), style or self._style
        terrain = project_terrain(project, crs, view_dem)
        context = BuildContext(crs, terrain, project.transformContext())
        context.span = span if self.follows_time(style) else None
        context.memory = self._memory
        dem_id = "" if view_dem is None else view_dem.id()
        return self._builds.get(
            self._inputs_key(style, dem_id),
            (context.key, span_key(context.span)),
            style,
            dem_id,
            partial(self._new_build, style, context),
        )

    def _new_build(self, style: Style, context: BuildContext, files: FileStamps) -> Build:
        from ..render.opengl.context import prepare_surface
        from .build import Build, Drawing, make_drawing
        from .main_thread import may_need_main_thread
        from .snapshots import layer_reader

        prepare_surface()  # A build may compile a shader.
        name, reported = self.name(), self._reported
        refusal = ""
        try:
            if self._source is None or not self._source.isValid():
                raise EffectError(
                    tr("Its source layer is missing. Repair it, or pick another in Layer Styling.")
                )
            effect = style.effect  # It may leave the registry before the build runs.
            reader = layer_reader(self._source, style, self.linked_layers(style), context.span)
        except ParameterError as error:
            refusal = error.labelled
        except (EffectError, ValueError) as error:
            refusal = str(error)

        def work(feedback: QgsFeedback) -> Drawing:
            drawing = Drawing(error=refusal)
            if not refusal:
                with recording_files(files):
                    drawing = make_drawing(effect, reader, context, feedback)
            problems = [drawing.error] if drawing.error else drawing.warnings
            for problem in problems:
                if problem not in reported:
                    warn(f"{name}: {problem}")
            reported.clear()
            reported.update(problems)
            return drawing

        return Build(work, may_need_main_thread(self._source, style))

    def _inputs_key(self, style: Style, view_dem_id: str = "") -> Hashable:
        project = project_of(self)
        ground = project.mapLayer(view_dem_id) or terrain_layer(project)
        return self.inputs(style).key, None if ground is None else layer_version(ground)

    def _take_crs(self) -> None:
        placed = self._placed_layer()
        if placed is not None and not is_stand_in(placed) and placed.crs() != self.crs():
            self.setCrs(placed.crs())

    def _placed_layer(self) -> QgsMapLayer | None:
        """Returns the layer that gives it a place on the map."""
        return placed_layer(self._source, self.linked_layers())

    def _unlink(self) -> None:
        self._source_connections.clear()
        self._source = None
        self._builds.clear()
        self.announce_soon()

    def _check(self) -> None:
        """Tells the legend, the views and the map if any of its inputs has changed."""
        key = self._inputs_key(self._style)
        if self._builds.drop_stale(self._inputs_key) or key != self._announced:
            self._announced = key
            self.legend().itemsChanged.emit()
            self.changed.emit()
            self.triggerRepaint()

    # What follows implements QgsMapLayer.

    def reload(self) -> None:
        for layer in self.inputs().layers.values():
            expire(layer)
        self._builds.clear()
        self.announce_soon()

    def extent(self) -> QgsRectangle:
        if isinstance(self._source, QgsRasterLayer):  # Its key costs more than its extent.
            return effect_extent(self._source, self._style)
        key = self.inputs().key
        if key != self._extent[0]:
            self._extent = (key, effect_extent(self._placed_layer(), self._style))
        return QgsRectangle(self._extent[1])

    def icon(self) -> QIcon:
        return effect_icon(self._style.effect_name)

    def createMapRenderer(self, context: QgsRenderContext) -> QgsMapLayerRenderer:
        from .map_renderer import MapRenderer

        destination = context.coordinateTransform().destinationCrs()
        crs = destination if destination.isValid() else self.crs()

        def start() -> Finish:
            return self._map_builds.start(
                self.build(crs, span=span_of(context)), self.name(), context
            )

        return MapRenderer(self.id(), context, crs, start)

    def setTransformContext(self, context: QgsCoordinateTransformContext) -> None:
        self.announce_soon()

    def clone(self) -> EffectLayer:
        twin = EffectLayer(self.name(), self._style)
        document = QDomDocument()
        element = document.createElement("maplayer")
        twin_id = twin.id()
        self.writeLayerXml(element, document, QgsReadWriteContext())
        twin.readLayerXml(element, QgsReadWriteContext())
        twin.setId(twin_id)
        if self._source is not None and self.needs_source():
            twin.set_source_layer(self._source)
        return twin

    def resolveReferences(self, project: QgsProject) -> None:
        super().resolveReferences(project)
        needed, self._needed = self._needed, []
        stand_ins = add_needed(project, needed, {self._source_id, *self._style.links().values()})
        if stand_ins:
            document = QDomDocument()
            document.appendChild(self._style.to_xml(document))
            document.setContent(with_ids(document.toString(-1), stand_ins))
            self.set_effect_style(Style.from_xml(document.documentElement()))
            self._source_id = stand_ins.get(self._source_id, self._source_id)
        source = project.mapLayer(self._source_id)
        if source is not None:
            self.set_source_layer(source)

    def writeXml(
        self, node: QDomNode, document: QDomDocument, context: QgsReadWriteContext
    ) -> bool:
        element = node.toElement()
        element.setAttribute("type", "plugin")
        element.setAttribute("name", LAYER_TYPE)
        # The id is in an <id>, which QGIS updates when a layer definition gives out new ids.
        link = element.appendChild(document.createElement(_SOURCE_TAG))
        link = link.appendChild(document.createElement("id"))
        link.appendChild(document.createTextNode(self._source_id))
        self.writeStyleManager(node, document)
        self.writeSymbology(node, document, "", context)
        if is_definition(document):
            store_paths(node, context.pathResolver(), project_of(self).absolutePath())
            write_needed(node, document, context, self._needed_layers())
        else:
            store_paths(node, context.pathResolver())
        return True

    def _needed_layers(self) -> list[QgsMapLayer]:
        """Returns all the layers that it reads, each after those that it reads in turn."""
        inputs = Inputs(project_of(self), named_only=True).add_effect(self._source, self._style)
        linked = [other for other in self.linked_layers().values() if other is not None]
        read = [each for each in inputs.layers.values() if not is_stand_in(each)]
        return [*reversed(read), *linked]

    def readXml(self, node: QDomNode, context: QgsReadWriteContext) -> bool:
        node = with_resolved_paths(node, context.pathResolver())
        self._needed = read_needed(node, context)
        self._source_id = node.firstChildElement(_SOURCE_TAG).text()
        if not self.needs_source():
            self.drop_source()
        self.readStyleManager(node)
        self._read_style(node, context, _ALL_CATEGORIES)
        return True

    # QGIS gives a style file no path resolver, so these two note where the file is.

    def saveNamedStyle(self, uri: str, *options: Any, **named: Any) -> Any:
        with self._using_style_file(uri):
            return super().saveNamedStyle(uri, *options, **named)

    def loadNamedStyle(self, uri: str, *options: Any, **named: Any) -> Any:
        with self._using_style_file(uri):
            return super().loadNamedStyle(uri, *options, **named)

    @contextmanager
    def _using_style_file(self, path: str) -> Iterator[None]:
        outer, self._style_file = self._style_file, path
        try:
            yield
        finally:
            self._style_file = outer

    def writeSymbology(
        self,
        node: QDomNode,
        document: QDomDocument,
        error: str,
        context: QgsReadWriteContext,
        categories: QgsMapLayer.StyleCategories = _ALL_CATEGORIES,
    ) -> bool:
        self.writeCommonStyle(node.toElement(), document, context, categories)
        if categories & QgsMapLayer.StyleCategory.Symbology:
            style = node.appendChild(self._style.to_xml(document)).toElement()
            style.setAttribute("opacity", repr(self.opacity()))
            if self._style_file:
                resolver, folder = (
                    QgsPathResolver(self._style_file),
                    project_of(self).absolutePath(),
                )
                store_paths(node, resolver, folder, keeps_values=True)
        return True

    def readSymbology(
        self,
        node: QDomNode,
        error: str,
        context: QgsReadWriteContext,
        categories: QgsMapLayer.StyleCategories = _ALL_CATEGORIES,
    ) -> bool:
        if categories & QgsMapLayer.StyleCategory.Symbology:
            theirs = node.firstChildElement(STYLE_TAG).attribute("effect")
            ours = self._style.effect_name
            both_known = theirs in EFFECTS and ours in EFFECTS
            if theirs != ours and not (
                both_known and EFFECTS[theirs].geometries[0] == EFFECTS[ours].geometries[0]
            ):
                warn(
                    tr("{layer}: that style is not for an effect on this kind of geometry.").format(
                        layer=self.name()
                    )
                )
                return False
        node = with_resolved_paths(node, QgsPathResolver(self._style_file))
        self._read_style(node, context, categories)
        self.emitStyleChanged()
        return True

    def _read_style(
        self, node: QDomNode, context: QgsReadWriteContext, categories: QgsMapLayer.StyleCategories
    ) -> None:
        self.readCommonStyle(node.toElement(), context, categories)
        element = node.firstChildElement(STYLE_TAG)
        if categories & QgsMapLayer.StyleCategory.Symbology and not element.isNull():
            self.set_effect_style(Style.from_xml(element))
            self.setOpacity(stored_opacity(element))

    # The Layer Styling dock's undo history goes through these two.
    writeStyle = writeSymbology

    def readStyle(
        self,
        node: QDomNode,
        error: str,
        context: QgsReadWriteContext,
        categories: QgsMapLayer.StyleCategories = _ALL_CATEGORIES,
    ) -> bool:
        self._read_style(node, context, categories)
        return True
