"""Keeps the effects in one open 3D view up to date."""

from __future__ import annotations

from functools import partial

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
from .following import Follower
from .light import shows_light, uses_light
from .light_keepers import LiveLight
from .motion import LiveMotions
from .natural_ground import NaturalGround
from .pacing import FramePacer
from .pointer import Pointer
from .scene import scene_placement_uniforms, shown_effects, view_dem
from .setup import visible_layers
from .thinning import TileThinner

# The view waits this long for a build, which is quicker than drawing frames in the meantime.
_QUICK_BUILD_S = 0.03
_WINDOW_EVENTS = (QEvent.Type.Expose, QEvent.Type.Hide, QEvent.Type.Resize)


class LiveView(QObject):
    """Builds and draws the effects of one open 3D view, as its layers and settings change.

    It has nodes in the view only while there is an effect, sunlight or a sky to show.
    """

    def __init__(self, canvas: Qgs3DMapCanvas, clock: EffectClock) -> None:
        super().__init__()
        self.canvas = canvas
        self.renderer: Qt3DRenderer | None = None
        self.thinner: TileThinner | None = None
        self.debug_view: DebugView | None = None
        self._clock = clock
        self._settings = canvas.mapSettings()
        self._crs = self._settings.crs()
        self._draped = False
        # While this is true, QGIS redraws the terrain's textures whenever an effect changes.
        self._terrain_follows_effects = True
        self.drawings: dict[str, Drawing] = {}  # Each stays on show until its successor is ready.
        self._outgoing: dict[str, Drawing] = {}  # These earlier drawings are fading out.
        self._builds = BackgroundBuilds()
        self._natural_ground = NaturalGround(self._settings, canvas.scene())
        self._light = LiveLight(canvas.scene())
        self._refresher = QTimer(self)
        self._refresher.setSingleShot(True)
        self._motions = LiveMotions(clock)
        self._follower = Follower(canvas, self._motions)
        self._pointer = Pointer(
            canvas,
            lambda: self.renderer.view() if self.renderer else None,
            self._motions.for_pointer,
        )
        self._layer_links = Connections()
        self._links = Connections()
        for signal, slot in (
            (self._refresher.timeout, self._refresh),
            (self._light.changed, self._refresh_soon),
            (QgsProject.instance().layersRemoved, self._refresh_soon),
            (self._builds.built, self._refresh_soon),
            (self._natural_ground.changed, self._refresh_soon),
            (self._settings.settingsChanged, self._refresh_soon),
            (QgsProject.instance().mapThemeCollection().mapThemeChanged, self._refresh_soon),
            (QgsProject.instance().layersWillBeRemoved["QStringList"], self._release_layers),
            (QgsProject.instance().layerTreeRoot().layerOrderChanged, self._tree_changed),
            (QgsProject.instance().layerTreeRoot().visibilityChanged, self._tree_changed),
            (QgsProject.instance().customVariablesChanged, self._refresh_soon),
            (self._settings.layersChanged, self._on_terrain_reset),
            (canvas.scene().terrainEntityChanged, self._on_terrain_reset),
            (canvas.cameraController().requestDepthBufferCapture, self._allow_depth_capture),
            (clock.span_changed, self._refresh_soon),
            (self._pointer.highlight_changed, self._refresh_soon),
            (clock.changed, self._follow_clock),
            (clock.changed, self._stop_gliding),
        ):
            self._links.add(signal, slot)
        if hasattr(self._settings, "originChanged"):
            # This runs at once, so that no frame has the camera and the effects at two origins.
            self._links.add(self._settings.originChanged, self._update_scene_uniforms)
        canvas.installEventFilter(self)
        self._refresh_soon()

    def busy(self) -> bool:
        """Returns whether a build, an upload or a cross-fade is still under way."""
        if self._natural_ground.busy() or self._light.busy():
            return True
        renderer = self.renderer
        is_loading = renderer is not None and (renderer.is_behind or renderer.culler.busy())
        is_loading |= self.thinner is not None and self.thinner.job.busy()
        return bool(
            is_loading or self._refresher.isActive() or self._builds.busy() or self._outgoing
        )

    def show_debug_view(self, name: str) -> None:
        """Shows the debug view of this name instead of the effects, or none for ""."""
        self.debug_view = DebugView(name, self.canvas) if name else None
        self._refresh_soon()

    def close(self) -> None:
        self._links.clear()
        self._layer_links.clear()
        self._pointer.close()
        self._refresher.stop()
        self._builds.cancel()
        self._natural_ground.close()
        self._light.close()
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
        if not self._terrain_follows_effects and not sip.isdeleted(self.canvas):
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
        """Starts the builds that are due, and shows the newest drawing of each layer."""
        if self._draped or sip.isdeleted(self.canvas):
            return
        self._natural_ground.update()
        if self._terrain_follows_effects and self.renderer is not None:
            ignore_effects(self._settings)
            self._terrain_follows_effects = False
        self._layer_links.clear()
        shown = shown_effects(self._settings)
        dem = view_dem(self._settings)
        if self._crs.type() == Qgis.CrsType.Geocentric:
            if shown:
                warn_once(tr("On a globe, effects are still pictures. They move in a 3D map view."))
            return
        builds = [
            self._motions.build(
                layer.id(), style, partial(layer.build, self._crs, style, dem, self._clock.span)
            )
            for layer, style, _ in shown
        ]
        if self._motions.is_behind:
            self._motions.is_behind = False
            self._refresh_soon()
        self._builds.want(
            {
                build: layer.name()
                for build, (layer, _, _) in zip(builds, shown)
                if not build.drawing
            },
            _QUICK_BUILD_S,
        )
        drawings, passes = {}, list[LayerPasses]()
        for build, (layer, style, opacity) in zip(builds, shown):
            for signal in (layer.changed, layer.opacityChanged, layer.destroyed):
                self._layer_links.add(signal, self._refresh_soon)
            drawing = drawings[layer.id()] = (
                build.drawing or self.drawings.get(layer.id()) or Drawing()
            )
            if opacity > 0:
                passes += self._layer_passes(layer.id(), style, drawing, opacity)
        self.drawings = drawings
        self._motions.keep_only(drawings)
        self._pointer.follow(
            [(layer, drawings[layer.id()]) for layer, _, seen in shown[::-1] if seen > 0]
        )
        self._outgoing = {key: each for key, each in self._outgoing.items() if key in drawings}
        if self.debug_view is not None:
            passes = self.debug_view.instead_of(passes)
        if not passes and not shows_light(QgsProject.instance(), self._settings):
            self._detach()
            return
        if self.renderer is None:
            self._attach()
            return
        self._update_scene_uniforms()
        self._follow_clock()
        self.renderer.light = self._light.light(self._clock.span, uses_light(QgsProject.instance()))
        self.renderer.show([*passes, LayerPasses(self._pointer.highlight)], gradually=True)
        self._follower.follow(drawings, self.renderer)
        if self.renderer.is_behind:
            self._layer_links.add(self.renderer.overlay.framesChanged, self._refresh_soon)

    def _stop_gliding(self) -> None:
        if any(drawing.motion for drawing in self.drawings.values()):
            self._motions.stop_gliding()
            self._refresh_soon()

    def _on_terrain_reset(self) -> None:
        self._terrain_follows_effects = True
        self._refresh_soon()

    def _allow_depth_capture(self) -> None:
        """Lets QGIS's depth capture run, which its navigation is waiting for."""
        if self.renderer is not None:
            overlay = self.renderer.overlay
            overlay.setProperty("depthFramesWanted", overlay.property("settlingFrames"))
            call(overlay, "redrawHost")

    def _layer_passes(
        self, layer_id: str, style: Style, drawing: Drawing, opacity: float
    ) -> list[LayerPasses]:
        """Returns the passes of a layer's drawing, and of its last one while that fades out."""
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
        passes = self._motions.passes(layer_id, drawing)
        return [LayerPasses(passes, opacity)] if passes else []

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
            self._update_scene_uniforms()
            self.thinner = TileThinner(self.canvas.scene(), self.renderer)
        except EffectError as error:
            self._drape(str(error))
        self._refresh_soon()  # The passes come in a later turn, which keeps each turn short.

    def _update_scene_uniforms(self) -> None:
        if self.renderer is not None:
            ratio = self._pixel_ratio(self.renderer.branch.property("width"))
            stretched = ratio != self.canvas.devicePixelRatio()
            self.renderer.set_scene(scene_placement_uniforms(self._settings, ratio), stretched)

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
        self._light.rest()
        self._follower.close()
        self._outgoing.clear()
        if self.thinner is not None:
            self.thinner.close()
            self.thinner = None
        if self.renderer is not None:
            self.renderer.close()
            self.renderer = None

    def _drape(self, cause: str) -> None:
        """Gives up live effects in this view, and drapes their 2D pictures on the terrain."""
        warn_once(cause + " " + tr("Here they are draped on the terrain as still pictures."))
        self._draped = True
        draped_crs.append(self._crs)
        self._settings.layersChanged.emit()  # The terrain must follow the effect layers again.
        for layer, _, _ in shown_effects(self._settings):
            layer.triggerRepaint()
