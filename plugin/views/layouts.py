"""Draws effects in the 3D maps of print layouts."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, Callable

from qgis.core import (
    QgsDateTimeRange,
    QgsLayout,
    QgsLayoutItemRegistry,
    QgsLayoutMeasurement,
    QgsProject,
)
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, QRectF, Qt, QTimer
from qgis.PyQt.QtGui import QPainter
from qgis.PyQt.QtWidgets import QGraphicsItem, QGraphicsObject

from ..connections import Connections
from ..layers.layer import span_of
from ..layers.notices import draw_notices
from ..messages import log_failure, warn
from .scene_finder import SceneFinder
from .tile_loaders import end_loaders_with_terrain

if TYPE_CHECKING:
    from qgis._3d import Qgs3DMapScene, QgsLayoutItem3DMap

    from .attachment import SceneAttachment

_SCREEN_DPI = 96


class _Notices(QGraphicsObject):
    """An item over a 3D map that names the effects that are missing from it."""

    def __init__(self, item: QgsLayoutItem3DMap, omissions: Callable[[], list[str]]) -> None:
        super().__init__(item)
        self._item, self._omissions = item, omissions
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def boundingRect(self) -> QRectF:
        return self.parentItem().boundingRect() if self.parentItem() else QRectF()

    def paint(self, painter: QPainter, *_: Any) -> None:
        layout, omissions = self._item.layout(), self._omissions()
        if omissions:
            units_per_mm = layout.convertToLayoutUnits(QgsLayoutMeasurement(1))
            draw_notices(painter, self._item.rect(), units_per_mm, omissions)
            if not layout.renderContext().isPreviewRender():
                for omission in omissions:
                    warn(omission)


class _MapItemHook(QGraphicsObject):
    """An invisible item that attaches the effects to a 3D map.

    It is a child behind the map, so Qt paints it just before the map.
    """

    def __init__(self, item: QgsLayoutItem3DMap) -> None:
        from ..layers.tasks import BackgroundBuilds

        super().__init__(item)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemStacksBehindParent)
        self._item = item
        self._attachment: SceneAttachment | None = None
        self._finder = SceneFinder(self._attach_to)
        self._builds = BackgroundBuilds()
        self._builds.built.connect(self._redraw)
        self._links = Connections()
        self._shown: object = None
        self._scene: Qgs3DMapScene | None = None
        self._was_preview = False
        self._terrain_links = Connections()
        self.notices = _Notices(
            item, lambda: self._attachment.omissions if self._attachment else []
        )

    def close(self) -> None:
        self._finder.stop()
        self._links.clear()
        self._terrain_links.clear()
        self._builds.cancel()
        if self._attachment is not None:
            self._attachment.close()

    def boundingRect(self) -> QRectF:
        return self.parentItem().boundingRect() if self.parentItem() else QRectF()

    def paint(self, *_: Any) -> None:
        if self._item.mapSettings() is not None:
            # The map makes a new scene as it goes from preview to export, and back.
            is_preview = self._item.layout().renderContext().isPreviewRender()
            if self._attachment is None or self._attachment.is_closed:
                self._finder.start()
            elif is_preview != self._was_preview:
                self._finder.start()
                end_loaders_with_terrain(self._scene, self._terrain_links)
            self._was_preview = is_preview
            self._show()

    def _attach_to(self, scene: Qgs3DMapScene) -> None:
        from .attachment import SceneAttachment

        self._scene = scene
        self._terrain_links.clear()
        self._attachment, self._shown = SceneAttachment(scene, self._drop_picture), None
        QTimer.singleShot(0, self._show)  # The scene is still being constructed.

    def _span(self) -> QgsDateTimeRange | None:
        """Returns the map's time range, or else that of the view whose settings it copied."""
        settings = self._item.mapSettings()
        copied = settings.temporalRange()
        return span_of(settings) or (QgsDateTimeRange(copied) if copied.begin().isValid() else None)

    def _show(self) -> None:
        from .scene import layer_builds

        if sip.isdeleted(self) or self._item.mapSettings() is None:
            return
        try:
            context, span = self._item.layout().renderContext(), self._span()
            wanted = layer_builds(self._item.mapSettings(), span)
            self._links.clear()
            for layer, _, _ in wanted:
                self._links.add(layer.changed, self._redraw)
            pending = {build: layer.name() for layer, build, _ in wanted if build.drawing is None}
            if pending and context.isPreviewRender():
                self._builds.want(pending)
            elif self._attachment is not None and (wanted, context.dpi()) != self._shown:
                self._shown = wanted, context.dpi()
                self._attachment.show(span, 0.0, max(context.dpi() / _SCREEN_DPI, 1))
                self._drop_picture()
        except Exception:  # The map must still print.
            log_failure()

    def _drop_picture(self) -> None:
        """Makes the map take a new picture.

        This also runs once the effects have loaded, as an older picture may have been on its way.
        """
        if not sip.isdeleted(self):
            self._item.refresh()

    def _redraw(self) -> None:
        if not sip.isdeleted(self):
            self._show()
            self._item.update()


class _LayoutWatcher(QObject):
    """Gives a hook to each 3D map in a project's layouts, as they are added."""

    def __init__(self, project: QgsProject) -> None:
        super().__init__(project)
        self._hooks: list[_MapItemHook] = []
        self._links = Connections()
        self._manager = project.layoutManager()
        self._links.add(
            self._manager.layoutAdded, lambda name: self.watch(self._manager.layoutByName(name))
        )
        for layout in self._manager.printLayouts():
            self.watch(layout)

    def watch(self, layout: Any) -> None:
        if isinstance(layout, QgsLayout):
            self._links.add(layout.itemAdded, self._add_hook)
            for item in layout.items():
                self._add_hook(item)

    def _add_hook(self, item: Any) -> None:
        from qgis._3d import QgsLayoutItem3DMap

        if item.type() == QgsLayoutItemRegistry.ItemType.Layout3DMap:
            item = sip.cast(item, QgsLayoutItem3DMap)
            if not any(isinstance(child, _MapItemHook) for child in item.childItems()):
                hook = _MapItemHook(item)
                self._hooks.append(hook)
                self._links.add(hook.destroyed, partial(self._forget, hook))

    def _forget(self, hook: _MapItemHook, *_: object) -> None:
        self._hooks.remove(hook)
        hook.close()

    def close(self) -> None:
        self._links.clear()
        for hook in self._hooks:
            hook.close()
            sip.delete(hook.notices)
            sip.delete(hook)
        self.setParent(None)


_watcher: _LayoutWatcher | None = None


def watch_layouts() -> None:
    """Draws effects in the current project's layouts from now on."""
    global _watcher
    if _watcher is None or sip.isdeleted(_watcher):
        _watcher = _LayoutWatcher(QgsProject.instance())


def forget_layouts() -> None:
    """Undoes watch_layouts()."""
    global _watcher
    if _watcher is not None and not sip.isdeleted(_watcher):
        _watcher.close()
    _watcher = None
