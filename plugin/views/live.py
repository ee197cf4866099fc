"""Keeps the effects in one open 3D view up to date."""

from __future__ import annotations

from qgis._3d import Qgs3DMapCanvas
from qgis.core import Qgis, QgsMapLayer, QgsProject
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QEvent, QObject, QTimer

from ..connections import Connections
from ..layers.build import Drawing
from ..layers.displays import draped_crs
from ..layers.style import Style
from ..layers.tasks import BackgroundBuilds
from ..messages import EffectError, tr, warn_once
from ..render.qt3d.host import find_host
from ..render.qt3d.qml import call
from ..render.qt3d.renderer import LayerPasses, Qt3DRenderer
from .clock import EffectClock
from .debugging import DebugView
from .draping import change_effects_quietly, ignore_effects, release_layers, remaining_layers
from .pacing import FramePacer
from .pointer import Pointer
from .scene import placement, shown_effects, sky, view_dem
from .setup import visible_layers

_QUICK_BUILD_S = 0.03  # a wait for it is shorter than the frames that would come between
_WINDOW_EVENTS = (QEvent.Type.Expose, QEvent.Type.Hide, QEvent.Type.Resize)


class LiveView(QObject):
    """Adds nodes to the view only while it has an effect to show."""

    def __init__(self, canvas: Qgs3DMapCanvas, clock: EffectClock) -> None:
        super().__init__()
        self.canvas = canvas
        self.renderer: Qt3DRenderer | None = None
        self.debug_view: DebugView | None = None
        self._clock = clock
        self._settings = canvas.mapSettings()
        self._crs = self._settings.crs()
        self._draped = False
        self._terrain_listens = True
        self.drawings: dict[str, Drawing] = {}  # kept on show until their successors are ready
        self._outgoing: dict[str, Drawing] = {}  # the states that are being blended away
        self._builds = BackgroundBuilds()
        self._refresher = QTimer(self)
        self._refresher.setSingleShot(True)
        self._pointer = Pointer(canvas, lambda: self.renderer.view() if self.renderer else None)
        self._layer_links = Connections()
        self._links = Connections()
        for signal, slot in (
            (self._refresher.timeout, self._refresh),
            (self._builds.built, self._refresh_soon),
            (self._settings.settingsChanged, self._refresh_soon),
            (QgsProject.instance().mapThemeCollection().mapThemeChanged, self._refresh_soon),
            (QgsProject.instance().layersWillBeRemoved["QStringList"], self._release_layers),
            (QgsProject.instance().layerTreeRoot().layerOrderChanged, self._tree_changed),
            (QgsProject.instance().layerTreeRoot().visibilityChanged, self._tree_changed),
            (QgsProject.instance().customVariablesChanged, self._refresh_soon),
            (self._settings.layersChanged, self._hear_terrain),
            (canvas.scene().terrainEntityChanged, self._hear_terrain),
            (canvas.cameraController().requestDepthBufferCapture, self._want_depth),
            (clock.span_changed, self._refresh_soon),
            (self._pointer.highlight_changed, self._refresh_soon),
            (clock.changed, self._follow_clock),
        ):
            self._links.add(signal, slot)
        if hasattr(self._settings, "originChanged"):
            # At once, so that no frame has the camera and the effects about different origins.
            self._links.add(self._settings.originChanged, self._place)
        canvas.installEventFilter(self)
        self._refresh_soon()

    def busy(self) -> bool:
        renderer = self.renderer
        is_loading = renderer is not None and (renderer.is_behind or renderer.culler.busy())
        return bool(
            is_loading or self._refresher.isActive() or self._builds.busy() or self._outgoing
        )

    def show_debug_view(self, name: str) -> None:
        self.debug_view = DebugView(name, self.canvas) if name else None
        self._refresh_soon()

    def close(self) -> None:
        self._links.clear()
        self._layer_links.clear()
        self._pointer.close()
        self._refresher.stop()
        self._builds.cancel()
        self._detach()
        if self._draped:
            draped_crs.remove(self._crs)
        if not sip.isdeleted(self.canvas):
            self.canvas.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _WINDOW_EVENTS:
            self._refresh_soon()
        return False

    def _release_layers(self, layer_ids: list[str]) -> None:
        if not sip.isdeleted(self.canvas):
            self._follow_tree(remaining_layers(self._settings, layer_ids))
            release_layers(self._settings, layer_ids)

    def _follow_tree(self, layers: list[QgsMapLayer]) -> None:
        if not self._terrain_listens and not sip.isdeleted(self.canvas):
            change_effects_quietly(self._settings, layers)
            self._refresh_soon()

    def _tree_changed(self) -> None:
        project = QgsProject.instance()
        # QGIS 3.44 puts this layer on top, though it is in no tree.
        notes = [one for one in self._settings.layers() if one is project.mainAnnotationLayer()]
        self._follow_tree([*notes, *(one for one in visible_layers(project) if one.isSpatial())])

    def _refresh_soon(self) -> None:
        self._refresher.start()

    def _refresh(self) -> None:
        if self._draped or sip.isdeleted(self.canvas):
            return
        if self._terrain_listens and self.renderer is not None:
            ignore_effects(self._settings)
            self._terrain_listens = False
        self._layer_links.clear()
        shown = shown_effects(self._settings)
        dem = view_dem(self._settings)
        if self._crs.type() == Qgis.CrsType.Geocentric:
            if shown:
                warn_once(tr("On a globe, effects are still pictures. They move in a 3D map view."))
            return
        builds = [layer.build(self._crs, style, dem, self._clock.span) for layer, style, _ in shown]
        self._builds.want(
            {
                build: layer.name()
                for build, (layer, _, _) in zip(builds, shown)
                if not build.drawing
            },
            _QUICK_BUILD_S,
        )
        drawings, passes = {}, sky(self._settings)
        for build, (layer, style, opacity) in zip(builds, shown):
            for signal in (layer.changed, layer.opacityChanged, layer.destroyed):
                self._layer_links.add(signal, self._refresh_soon)
            drawing = drawings[layer.id()] = (
                build.drawing or self.drawings.get(layer.id()) or Drawing()
            )
            if opacity > 0:
                passes += self._blended(layer.id(), style, drawing, opacity)
        self.drawings = drawings
        self._pointer.follow(
            [(layer, drawings[layer.id()]) for layer, _, seen in shown[::-1] if seen > 0]
        )
        self._outgoing = {key: each for key, each in self._outgoing.items() if key in drawings}
        if self.debug_view is not None:
            passes = self.debug_view.instead_of(passes)
        if not passes:
            self._detach()
            return
        if self.renderer is None:
            self._attach()
            return
        self._place()
        self._follow_clock()
        self.renderer.show([*passes, LayerPasses(self._pointer.highlight)], gradually=True)
        if self.renderer.is_behind:
            self._layer_links.add(self.renderer.overlay.framesChanged, self._refresh_soon)

    def _hear_terrain(self) -> None:
        self._terrain_listens = True
        self._refresh_soon()

    def _want_depth(self) -> None:
        if self.renderer is not None:
            overlay = self.renderer.overlay
            overlay.setProperty("depthFramesWanted", overlay.property("settlingFrames"))
            call(overlay, "redrawHost")

    def _blended(
        self, layer_id: str, style: Style, drawing: Drawing, opacity: float
    ) -> list[LayerPasses]:
        """A layer's new state, with the last one while that fades."""
        before = self.drawings.get(layer_id, drawing)
        blends = drawing.passes and before.passes and style.effect.blends and self._clock.playing
        if blends and before is not drawing and self.renderer is not None:
            if not self._outgoing:
                self.renderer.start_blend()
            self._outgoing.setdefault(layer_id, before)
        outgoing = self._outgoing.get(layer_id)
        if outgoing is not None:
            return [
                LayerPasses(outgoing.passes, opacity, -1),
                LayerPasses(drawing.passes, opacity, 1),
            ]
        return [LayerPasses(drawing.passes, opacity)] if drawing.passes else []

    def _end_blend(self) -> None:
        if self.renderer is not None and self.renderer.overlay.property("blend") >= 1:
            self._outgoing.clear()
            self._refresh_soon()

    def _attach(self) -> None:
        try:
            self.renderer = Qt3DRenderer(find_host(self.canvas.scene()), warn_once)
            self.renderer.overlay.blendChanged.connect(self._end_blend)
            self.renderer.branch.widthChanged.connect(self._refresh_soon)
            FramePacer(self.renderer.overlay)
            self._place()
        except EffectError as error:
            self._drape(str(error))
        self._refresh_soon()  # the passes come in another turn, which keeps each turn short

    def _place(self) -> None:
        if self.renderer is not None:
            ratio = self._pixel_ratio(self.renderer.branch.property("width"))
            stretched = ratio != self.canvas.devicePixelRatio()
            self.renderer.set_scene(placement(self._settings, ratio), stretched)

    def _pixel_ratio(self, picture_width: int) -> float:
        """Returns how many pixels of QGIS's picture there are to one logical pixel.

        QGIS 3.40 draws logical pixels and stretches them, and later releases draw device pixels.
        The nearer of the two is taken, because the picture's size lags behind the window's.
        """
        choices = (1.0, float(self.canvas.devicePixelRatio()))
        return min(choices, key=lambda ratio: abs(ratio * self.canvas.width() - picture_width))

    def _follow_clock(self) -> None:
        if self.renderer is not None:
            playing = self._clock.playing and self.canvas.isExposed()
            self.renderer.set_clock(
                self._clock.time_s, self._clock.epoch_s, playing, self._clock.speed
            )

    def _detach(self) -> None:
        self._outgoing.clear()
        if self.renderer is not None:
            self.renderer.close()
            self.renderer = None

    def _drape(self, cause: str) -> None:
        warn_once(cause + " " + tr("Here they are draped on the terrain as still pictures."))
        self._draped = True
        draped_crs.append(self._crs)
        self._settings.layersChanged.emit()  # the terrain must hear of the effects after all
        for layer, _, _ in shown_effects(self._settings):
            layer.triggerRepaint()
