"""Gives each 3D view an export button, and puts effects into QGIS's own animation export."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from qgis import processing
from qgis.core import QgsSettings
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QEvent, QObject, QPoint, QTimer
from qgis.PyQt.QtGui import QIcon
from qgis.PyQt.QtWidgets import QApplication, QMenu, QToolBar, QToolButton, QWidget
from qgis.utils import iface

from ..plugin.connections import Connections
from ..plugin.messages import tr, warn
from ..plugin.paths import ICONS
from ..plugin.processing.render_video import FOLLOW, STORYBOARD
from ..plugin.views.clock import EffectClock
from ..plugin.views.manager import ViewManager
from ..plugin.views.scene_finder import SceneFinder
from ..plugin.views.setup import camera_of
from ..plugin.widgets.docks import add_dock

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapCanvas, Qgs3DMapScene

    from ..plugin.views.attachment import SceneAttachment

_BUTTON = "effects3d_export"


class _AnimationExport(QObject):
    """Joins the scene of QGIS's animation export, and moves effect time on with each frame."""

    def __init__(self, clock: EffectClock) -> None:
        super().__init__()
        self.finder = SceneFinder(self._found)
        self._clock = clock
        self._attachment: SceneAttachment | None = None
        self._frames, self._start_s = 0, 0.0
        self._reported: set[str] = set()

    def expect(self) -> None:
        QTimer.singleShot(0, self._await_answer)  # By then, QGIS's dialog is open.

    def _await_answer(self) -> None:
        dialog = QApplication.activeModalWidget()
        if dialog is not None and dialog.inherits("Qgs3DAnimationExportDialog"):
            dialog.accepted.connect(self.finder.start)

    def _found(self, scene: Qgs3DMapScene) -> None:
        from ..plugin.views.attachment import SceneAttachment

        self._attachment = SceneAttachment(scene)
        self._frames, self._start_s = 0, self._clock.now_s()
        self._reported.clear()
        self._show()
        if self._attachment.capture is not None:
            self._attachment.capture.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ChildAdded:  # Each request for a picture adds a reply.
            self._show()
            self._frames += 1
        return False

    def _show(self) -> None:
        if self._attachment is not None:
            rate = QgsSettings().value("Export3DAnimation/fps", 30, int) or 30
            self._attachment.show(self._clock.span, self._start_s + self._frames / rate)
            for omission in self._attachment.omissions:
                if omission not in self._reported:
                    self._reported.add(omission)
                    warn(omission)


class ViewTools:
    """Adds the plugin's tools to the toolbars of 3D views."""

    def __init__(self, views: ViewManager) -> None:
        self._views, self._clock = views, views.clock
        self._animation_export = _AnimationExport(views.clock)
        self._connections = Connections()
        self._actions: list[Any] = []
        self._dialogs: list[Any] = []

    def close(self) -> None:
        self._connections.clear()
        self._animation_export.finder.stop()
        for action in self._actions:
            if not sip.isdeleted(action):
                sip.delete(action)

    def equip_new_views(self) -> None:
        self._actions = [action for action in self._actions if not sip.isdeleted(action)]
        for widget in view_widgets():
            if not widget.findChild(QToolButton, _BUTTON):
                self._equip(widget)

    def _equip(self, widget: QWidget) -> None:
        toolbar, animate = (
            widget.findChild(QToolBar),
            widget.findChild(QToolButton, "btnExportAnimation"),
        )
        if toolbar is not None:
            button = QToolButton()
            button.setObjectName(_BUTTON)
            button.setIcon(QIcon(str(ICONS / "export.svg")))
            button.setToolTip(tr("Export with Effects"))
            button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
            button.setMenu(QMenu(button))
            for name, text in (("renderimage", tr("Picture…")), ("rendervideo", tr("Video…"))):
                self._connections.add(
                    button.menu().addAction(text).triggered, partial(self._export, widget, name)
                )
            story = button.menu().addAction(tr("Storyboard…"))
            self._connections.add(story.triggered, partial(self._show_storyboard, widget))
            self._actions.append(toolbar.addWidget(button))
        if animate is not None:
            self._connections.add(animate.released, self._animation_export.expect)

    def _show_storyboard(self, widget: QWidget, *_: object) -> None:
        from .storyboard_panel import StoryboardPanel

        titles = dict.fromkeys(("CLOCK", "LEGEND", "TOTALS", "GAUGE", "NORTH", "CREDITS"), True)
        export = partial(self._export, widget, "rendervideo", CAMERA=STORYBOARD, **titles)
        add_dock("effects3d_storyboard", StoryboardPanel(_canvas_of(widget), export))

    def _export(self, widget: QWidget, algorithm: str, *_: object, **chosen: Any) -> None:
        if not hasattr(processing, "createAlgorithmDialog"):
            warn(tr("Switch on the Processing plugin to export."))
            return
        inputs = {**self._inputs(_canvas_of(widget), view_name(widget), algorithm), **chosen}
        self._dialogs = [dialog for dialog in self._dialogs if not sip.isdeleted(dialog)]
        # The dialog is kept, as its Python half would be collected while it shows.
        self._dialogs.append(processing.createAlgorithmDialog(f"effects3d:{algorithm}", inputs))
        self._dialogs[-1].show()

    def _inputs(self, canvas: Qgs3DMapCanvas, name: str, algorithm: str) -> dict[str, Any]:
        """Returns the values with which an export algorithm shows what this view does."""
        eye, target = camera_of(canvas.mapSettings(), canvas.cameraController().cameraPose())
        inputs: dict[str, Any] = {
            "VIEW": name,
            **{
                key: "; ".join(f"{v:.2f}" for v in point)
                for key, point in (("EYE", eye), ("TARGET", target))
            },
            "TIME": round(self._clock.now_s(), 2),
        }
        if algorithm == "rendervideo" and self._follows_track(canvas):
            inputs["CAMERA"] = FOLLOW
        if self._clock.span is not None:
            whole = iface.mapCanvas().temporalController().temporalExtents()
            span = whole if algorithm == "rendervideo" else self._clock.span
            inputs.update(START=span.begin(), END=span.end())
        return inputs

    def _follows_track(self, canvas: Qgs3DMapCanvas) -> bool:
        views = (view for view in self._views.views.values() if view.canvas is canvas)
        motions = (drawing.motion for view in views for drawing in view.drawings.values())
        return any(motion is not None and motion.followed is not None for motion in motions)


def view_widgets() -> list[QWidget]:
    """Returns the widget that holds each 3D view and its toolbar."""
    return [each for each in QApplication.allWidgets() if each.inherits("Qgs3DMapCanvasWidget")]


def view_name(widget: QWidget) -> str:
    """Returns the title of a view's dock or window."""
    return str(widget.windowTitle() or view_name(widget.parentWidget())) if widget else ""


def _canvas_of(widget: QWidget) -> Qgs3DMapCanvas:
    return min(iface.mapCanvases3D(), key=partial(_distance_from, widget))


def _distance_from(widget: QWidget, canvas: Qgs3DMapCanvas) -> tuple[bool, int]:
    """Ranks a view by its distance on screen from a widget, as nothing else links the two."""
    apart = canvas.mapToGlobal(QPoint(0, 0)) - widget.mapToGlobal(QPoint(0, 0))
    return not canvas.isExposed(), apart.manhattanLength()
