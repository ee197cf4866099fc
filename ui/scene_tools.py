"""Offers to set up the scene, opens its view, and undoes the set-up."""

from __future__ import annotations

import html
from collections.abc import Mapping
from functools import partial
from typing import Any, Callable

from qgis.core import Qgis, QgsApplication, QgsMapLayer, QgsProject
from qgis.gui import QgsMessageBarItem
from qgis.PyQt import sip
from qgis.PyQt.QtWidgets import QAction, QInputDialog, QMenu, QPushButton
from qgis.utils import iface

from ..plugin.connections import Connections
from ..plugin.core.project_settings import write_settings
from ..plugin.layers.layer import EffectLayer
from ..plugin.layers.storage import effect_layers
from ..plugin.messages import FLAT_GROUND_CURE, TITLE, EffectError, tr, warn, warnings
from ..plugin.views.manager import ViewManager, open_canvases
from ..plugin.views.scene_setup import (
    SceneSetup,
    SeveralTerrains,
    set_up,
    setup_signals,
)
from ..plugin.views.setup import NATURAL_GROUND, has_natural_ground
from .sight_indicators import SightIndicators
from .view_tools import view_name, view_widgets

_OFFER_S = 30


class SceneTools:
    """Owns the actions and the messages that lead from a new effect to a good view of it."""

    def __init__(self, views: ViewManager, menu: QMenu, set_up_action: QAction) -> None:
        self._views = views
        self._offer: QgsMessageBarItem | None = None
        self._notices: list[QgsMessageBarItem] = []  # These say that the ground is flat.
        self._noted: set[str] = set()
        self._setups: list[SceneSetup] = []
        self._undo_action = menu.addAction(tr("Undo Scene Set-up"), self.undo)
        self._undo_action.setObjectName("effects3d_undo_setup")
        self._natural_action = menu.addAction(NATURAL_GROUND.label)
        self._natural_action.setObjectName("effects3d_natural_ground")
        self._natural_action.setStatusTip(NATURAL_GROUND.help)
        self._natural_action.setCheckable(True)
        self._indicators = SightIndicators(self.zoom_to)
        self._links = Connections()
        for signal, slot in (
            (set_up_action.triggered, lambda: self.set_up()),
            (self._natural_action.triggered, _show_natural_ground),
            (menu.aboutToShow, self._update_actions),
            (views.opened, self._withdraw_offer),
            (views.opened, self._indicators.follow_views),
            (warnings.noted, self._show_note),
            (setup_signals.done, self._show_setup),
            (QgsProject.instance().cleared, self._forget_project),
        ):
            self._links.add(signal, slot)

    def close(self) -> None:
        self._links.clear()
        self._indicators.close()
        self._withdraw_offer()

    def offer_next_step(self, layer: EffectLayer) -> None:
        """Offers what a new layer lacks to be seen well: a scene, a view or a nearer camera."""
        from ..plugin.views.zooming import is_shown_well

        self._withdraw_offer()
        canvases, is_first = open_canvases(), len(effect_layers(QgsProject.instance())) == 1
        zoom = partial(self._zoom_by_id, layer.id())
        view = {} if canvases else {"open_view": (tr("Open 3D View"), zoom)}
        if not _is_set_up() and (is_first or not canvases):
            text = tr("Set up terrain, sky and sun, and show the effect in 3D?")
            self._show_offer(text, {"offer": (tr("Set Up Scene"), self.set_up), **view})
        elif not canvases:
            self._show_offer(tr("Effects move in a 3D view."), view)
        elif not is_shown_well(layer, canvases[-1]):
            text = tr("“{layer}” is too small or too far away to see.").format(layer=layer.name())
            self._show_offer(text, {"offer_zoom": (tr("Zoom to Effect"), zoom)})

    def offer_cure(self, item: QgsMessageBarItem, text: str) -> None:
        """Gives a message that the ground is flat a button that sets up the scene."""
        if text.endswith(FLAT_GROUND_CURE):
            self._notices = [*(o for o in self._notices if not sip.isdeleted(o)), item]
            self._add_button(item, "offer", tr("Set Up Scene"), self.set_up)

    def _show_note(self, text: str) -> None:
        if text not in self._noted:
            self._noted.add(text)
            item = iface.messageBar().createMessage(TITLE, html.escape(text))
            if not _is_set_up():  # It may cover the offer.
                self.offer_cure(item, text)
            iface.messageBar().pushWidget(item, Qgis.MessageLevel.Info, _OFFER_S)

    def extend_layer_menu(self, menu: QMenu) -> None:
        """Adds Zoom to Effect to the context menu of effect layers."""
        layers = [o for o in iface.layerTreeView().selectedLayers() if isinstance(o, EffectLayer)]
        if layers and menu.actions():
            icon = QgsApplication.getThemeIcon("/mActionZoomToLayer.svg")
            action = QAction(icon, tr("Zoom to Effect"), menu)
            action.triggered.connect(lambda: self.zoom_to(layers))
            menu.insertAction(menu.actions()[0], action)

    def set_up(self) -> None:
        """Sets up the scene, and asks which layer is the terrain if that is not clear."""
        try:
            self._show_setup(set_up(QgsProject.instance()))
        except SeveralTerrains as several:
            chosen = _ask_for_terrain(several.layers)
            if chosen is not None:
                self._show_setup(set_up(QgsProject.instance(), chosen))

    def undo(self) -> None:
        self._withdraw_offer()
        while self._setups:
            self._setups.pop().undo()

    def open_view(self) -> None:
        """Opens one more 3D view."""
        self._open(_layers_to_frame())

    def zoom_to(self, layers: list[QgsMapLayer]) -> None:
        """Frames the layers in the newest 3D view that can show them, or else in a new one."""
        from ..plugin.views.zooming import zoom_to

        self._withdraw_offer()
        if not any(zoom_to(layers, canvas) for canvas in reversed(open_canvases())):
            self._open(layers)

    def _zoom_by_id(self, layer_id: str) -> None:
        layer = QgsProject.instance().mapLayer(layer_id)
        self.zoom_to(_layers_to_frame() if layer is None else [layer])

    def _open(self, layers: list[QgsMapLayer]) -> None:
        from ..plugin.views.zooming import enlarge, zoom_to

        self._withdraw_offer()
        try:
            canvas = self._views.open_view(_with_extent(layers))
        except EffectError as error:
            warn(str(error))
            return
        enlarge(canvas)
        zoom_to(layers, canvas)

    def _show_setup(self, setup: SceneSetup) -> None:
        self._setups.append(setup)
        for item in iface.messageBar().items():
            if item in self._notices and setup.terrain is not None:
                iface.messageBar().popWidget(item)
        layers, earlier = _layers_to_frame(), _view_names()
        if layers:
            self.zoom_to(layers)
            for name in _view_names() - earlier:
                setup.on_undo(partial(iface.closeMapCanvas3D, name))
        text = " ".join([tr("The scene is set up."), *setup.notes])
        if setup.terrain is None:
            text = " ".join([text, tr("The terrain is flat."), FLAT_GROUND_CURE])
        self._show_offer(text, {"undo": (tr("Undo"), self.undo)})

    def _forget_project(self) -> None:
        self._setups.clear()
        self._noted.clear()
        self._withdraw_offer()

    def _update_actions(self) -> None:
        self._undo_action.setEnabled(bool(self._setups))
        self._natural_action.setChecked(_is_set_up())

    def _show_offer(self, text: str, buttons: Mapping[str, tuple[str, Callable[[], Any]]]) -> None:
        self._withdraw_offer()
        item = iface.messageBar().createMessage(TITLE, html.escape(text))
        for name, (label, act) in buttons.items():
            self._add_button(item, name, label, act)
        self._offer = iface.messageBar().pushWidget(item, Qgis.MessageLevel.Info, _OFFER_S)

    def _add_button(
        self, item: QgsMessageBarItem, name: str, label: str, act: Callable[[], Any]
    ) -> None:
        button = QPushButton(label, item)
        button.setObjectName(f"effects3d_{name}")
        self._links.add(button.clicked, lambda: act())
        item.layout().addWidget(button)

    def _withdraw_offer(self) -> None:
        if self._offer in iface.messageBar().items():
            iface.messageBar().popWidget(self._offer)


def _view_names() -> set[str]:
    return {view_name(widget) for widget in view_widgets()}


def _is_set_up() -> bool:
    return has_natural_ground(QgsProject.instance())


def _show_natural_ground(shown: bool) -> None:
    write_settings(QgsProject.instance(), (NATURAL_GROUND,), {NATURAL_GROUND.name: shown})


def _layers_to_frame() -> list[QgsMapLayer]:
    from ..plugin.views.subjects import layers_to_frame

    active = iface.activeLayer()
    return [active] if isinstance(active, EffectLayer) else layers_to_frame(QgsProject.instance())


def _with_extent(layers: list[QgsMapLayer]) -> list[QgsMapLayer]:
    """Adds the map's layers to effects that cover the whole scene, as those have no extent."""
    is_anywhere = all(isinstance(one, EffectLayer) and not one.needs_source() for one in layers)
    return [*layers, *iface.mapCanvas().layers()] if is_anywhere else layers


def _ask_for_terrain(layers: list[QgsMapLayer]) -> QgsMapLayer | None:
    # The numbers tell layers of one name apart.
    names = [f"{number}. {layer.name()}" for number, layer in enumerate(layers, 1)]
    question = tr("Which layer is the terrain?")
    name, accepted = QInputDialog.getItem(
        iface.mainWindow(), tr("Set Up Scene"), question, names, editable=False
    )
    return layers[names.index(name)] if accepted else None
