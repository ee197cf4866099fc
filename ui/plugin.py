"""The plugin as QGIS loads it: its menus, its toolbar and its messages."""

from __future__ import annotations

import html
from functools import partial

from qgis.core import Qgis, QgsApplication, QgsMapLayer, QgsProject, QgsRasterLayer
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, Qt, QUrl, pyqtSlot
from qgis.PyQt.QtGui import QDesktopServices, QIcon
from qgis.PyQt.QtWidgets import QAction, QComboBox, QMenu, QPushButton, QWidget
from qgis.utils import iface

from ..plugin.api import add_effect, register
from ..plugin.connections import Connections
from ..plugin.core.effect import Consent
from ..plugin.core.registry import EFFECTS, registry_signals
from ..plugin.layers import registration
from ..plugin.layers.consent import consents, give_consent
from ..plugin.layers.creation import add_suited_effect, can_take
from ..plugin.layers.displays import canvas_probes
from ..plugin.layers.layer import EffectLayer, effect_icon
from ..plugin.layers.storage import effect_layers
from ..plugin.layers.time_range import forget_time_range, time_range_filler
from ..plugin.messages import TITLE, tr, warn, warnings
from ..plugin.paths import ICONS, MANUAL_SCHEME
from ..plugin.processing.provider import add_provider, remove_provider
from ..plugin.views.layouts import forget_layouts, watch_layouts
from ..plugin.views.manager import ViewManager
from ..plugin.views.setup import camera_pose
from ..plugin.views.teardown import stop_drawing
from ..plugin.widgets.docks import delete_docks
from ..plugin.widgets.help_buttons import open_manual
from .file_openers import FileOpeners
from .layer_menu import duplicate_selected, extend_menu
from .scene_tools import SceneTools
from .style_page import StylePanelFactory, relist_pages, styling_dock
from .translation import remove_translation
from .view_tools import ViewTools

_SPEEDS = (0.1, 0.25, 0.5, 1, 2, 5, 10, 60)
_WARNING_S = 15  # A warning stays in the bar this long.


class Effects3DPlugin(QObject):
    def __init__(self) -> None:
        super().__init__()
        self._connections = Connections()
        self._add_actions: dict[str, QAction] = {}
        self._scene_actions: dict[str, QAction] = {}  # These add an effect with no source.
        self._panels: dict[str, QWidget] = {}  # Each is made when it is first opened.

    def initProcessing(self) -> None:
        """Registers the algorithms. qgis_process calls this, and not initGui()."""
        register()

    def initGui(self) -> None:
        add_provider()
        canvas_probes.append(lambda: any(canvas.isDrawing() for canvas in iface.mapCanvases()))
        self.views = ViewManager()
        self._view_tools = ViewTools(self.views)
        self._connections.add(self.views.opened, self._view_tools.equip_new_views)
        self._panel_factory = StylePanelFactory()
        iface.registerMapLayerConfigWidgetFactory(self._panel_factory)
        registration.register(self._show_style)
        self._connections.add(time_range_filler().filled, _show_time_range)
        watch_layouts()

        self._toolbar = iface.addToolBar(TITLE)
        self._toolbar.setObjectName("effects3dToolBar")
        self._menu = iface.pluginMenu().addMenu(effect_icon(""), TITLE)
        self._after_effects = self._menu.addSeparator()
        self._toolbar.addAction(self._after_effects)
        set_up = self._action("set_up", QIcon(str(ICONS / "set_up.svg")), tr("Set Up Scene"))
        self.scene_tools = SceneTools(self.views, self._menu, set_up)
        self.file_openers = FileOpeners(self._menu, self._present)
        self._connections.add(warnings.raised, self._show_warning)
        view = self._action(
            "view", _theme_icon("mActionNew3DMap"), tr("Show Effects in a New 3D View")
        )
        view.triggered.connect(lambda: self.scene_tools.open_view())
        wind = self._action(
            "wind", QIcon(str(ICONS / "wind_and_sky.svg")), tr("Sun, Sky and Wind…")
        )
        wind.triggered.connect(self._show_wind)
        pause = self._action("pause", _theme_icon("temporal_navigation/pause"), tr("Pause Effects"))
        pause.setCheckable(True)
        pause.toggled.connect(lambda paused: self.views.clock.set_playing(not paused))
        restart = self._action(
            "restart", _theme_icon("temporal_navigation/rewindToStart"), tr("Restart Effects")
        )
        restart.triggered.connect(lambda: self.views.clock.seek(0))
        speed = QComboBox()
        speed.setObjectName("effects3d_speed")
        speed.setToolTip(tr("The speed of effects. Above 1, there is no lightning."))
        speed.addItems([f"× {each:g}" for each in _SPEEDS])
        speed.setCurrentIndex(_SPEEDS.index(1))
        speed.currentIndexChanged.connect(lambda index: self.views.clock.set_speed(_SPEEDS[index]))
        self._toolbar.addWidget(speed)
        self._menu.addSeparator()
        diagnose = self._menu.addAction(tr("Quality and Diagnostics"), self._show_diagnostics)
        diagnose.setObjectName("effects3d_diagnostics")
        check = self._menu.addAction(tr("Check This Installation…"), self._check_installation)
        check.setObjectName("effects3d_check")
        self._menu.addAction(tr("Open the Demo"), self.open_demo).setObjectName("effects3d_demo")
        manual = self._menu.addAction(_theme_icon("mActionHelpContents"), tr("Help"))
        manual.setObjectName("effects3d_manual")
        manual.triggered.connect(lambda: open_manual("start.md"))
        QDesktopServices.setUrlHandler(MANUAL_SCHEME, self, "show_manual")

        self._connections.add(iface.currentLayerChanged, self._enable_actions)
        self._connections.add(iface.layerTreeView().contextMenuAboutToShow, self._extend_layer_menu)
        self._connections.add(iface.actionDuplicateLayer().triggered, lambda: duplicate_selected())
        self._connections.add(registry_signals.changed, self._follow_registry)
        self._list_effects()

    def unload(self) -> None:
        remove_provider()
        if not self._add_actions:  # There is no interface in qgis_process.
            return
        self._connections.clear()
        self.scene_tools.close()
        self.file_openers.close()
        delete_docks()
        QDesktopServices.unsetUrlHandler(MANUAL_SCHEME)
        canvas_probes.clear()
        self._view_tools.close()
        forget_layouts()
        forget_time_range()
        stop_drawing()
        registration.unregister()  # The views must still be there, to make QGIS release the layers.
        self.views.close()
        iface.unregisterMapLayerConfigWidgetFactory(self._panel_factory)
        for panel in self._panels.values():
            sip.delete(panel)
        sip.delete(self._toolbar)
        sip.delete(self._menu)
        remove_translation()
        iface.mapCanvas().refresh()

    def open_demo(self) -> None:
        from ..plugin.demo import DEMO_EYE, DEMO_TARGET, load_demo

        if not iface.newProject(promptToSaveFlag=True):
            return
        project = QgsProject.instance()
        layers = load_demo(project)
        iface.mapCanvas().zoomToFullExtent()
        canvas = self.views.open_view(layers)
        pose = camera_pose(canvas.mapSettings(), DEMO_EYE, DEMO_TARGET)
        canvas.cameraController().setCameraPose(pose)
        project.setDirty(False)

    @pyqtSlot(QUrl)
    def show_manual(self, address: QUrl) -> None:
        from .manual import Manual

        if "manual" not in self._panels:
            self._panels["manual"] = Manual(iface.mainWindow())
        self._panels["manual"].open_address(address)

    def _show_wind(self) -> None:
        from ..plugin.environment.panel import WindPanel

        if "wind" not in self._panels:
            self._panels["wind"] = WindPanel(iface.mainWindow())
        self._panels["wind"].show()

    def _show_diagnostics(self) -> None:
        from .diagnostics_panel import DiagnosticsPanel

        if "diagnostics" not in self._panels:
            self._panels["diagnostics"] = DiagnosticsPanel(self.views, iface.mainWindow())
            area = Qt.DockWidgetArea.RightDockWidgetArea
            iface.addDockWidget(area, self._panels["diagnostics"])
        self._panels["diagnostics"].setUserVisible(True)

    def _check_installation(self) -> None:
        from .check_dialog import CheckDialog

        if "check" not in self._panels:
            self._panels["check"] = CheckDialog(iface.mainWindow())
        self._panels["check"].start()

    def _action(self, name: str, icon: QIcon, text: str) -> QAction:
        action = self._menu.addAction(icon, text)
        action.setObjectName(f"effects3d_{name}")
        self._toolbar.addAction(action)
        return action

    def _list_effects(self) -> None:
        """Gives each registered effect its entry in the menu and the toolbar."""
        for name in self._add_actions.keys() - EFFECTS.keys():
            sip.delete(self._add_actions.pop(name))
        for name, effect in EFFECTS.items():
            if name not in self._add_actions:
                text = tr("Add {effect} Effect").format(effect=effect.title)
                action = self._add_actions[name] = QAction(effect_icon(name), text, self._menu)
                action.setObjectName(f"effects3d_add_{name}")
                action.triggered.connect(partial(self._add_to_active_layer, name))
                self._menu.insertAction(self._after_effects, action)
                self._toolbar.insertAction(self._after_effects, action)
        self._list_sourceless_effects()
        self.file_openers.list_in_menu(self._after_effects)
        self._enable_actions()

    def _list_sourceless_effects(self) -> None:
        """Gives each effect that needs no source layer a second entry in the menu."""
        for name in self._scene_actions.keys() - EFFECTS.keys():
            sip.delete(self._scene_actions.pop(name))
        for name, effect in EFFECTS.items():
            if effect.sourceless_values and name not in self._scene_actions:
                text = tr("Add {effect} to the Whole Scene").format(effect=effect.title)
                action = self._scene_actions[name] = QAction(effect_icon(name), text, self._menu)
                action.setObjectName(f"effects3d_scene_{name}")
                action.triggered.connect(partial(self._add_to_scene, name))
                self._menu.insertAction(self._after_effects, action)

    def _add_to_scene(self, effect_name: str) -> None:
        self._present(add_effect(None, effect_name, preset=EFFECTS[effect_name].sourceless_preset))

    def _follow_registry(self, effect_name: str) -> None:
        self._list_effects()
        relist_pages(effect_name)

    def _suited_actions(self) -> list[QAction]:
        source = _active_source()
        return [self._add_actions[name] for name, one in EFFECTS.items() if can_take(source, one)]

    def _enable_actions(self) -> None:
        suited = self._suited_actions()
        for action in self._add_actions.values():
            action.setEnabled(action in suited)

    def _extend_layer_menu(self, menu: QMenu) -> None:
        extend_menu(menu)
        self.scene_tools.extend_layer_menu(menu)
        suited = self._suited_actions()
        if suited and menu.actions():
            submenu = QMenu(TITLE, menu)
            submenu.setIcon(effect_icon(""))
            submenu.addActions(suited)
            menu.insertMenu(menu.actions()[-1], submenu)

    def _add_to_active_layer(self, effect_name: str) -> None:
        source = _active_source()
        if EFFECTS[effect_name].sourceless_values and _is_ground(source):
            self._add_to_scene(effect_name)
            return
        try:
            layer = add_suited_effect(source, effect_name)
        except (TypeError, ValueError) as error:
            warn(str(error))
            return
        self._present(layer)

    def _present(self, layer: EffectLayer) -> None:
        self._show_style(layer)
        self.scene_tools.offer_next_step(layer)

    def _show_style(self, layer: QgsMapLayer) -> None:
        iface.setActiveLayer(layer)
        styling_dock().show()
        styling_dock().raise_()

    def _show_warning(self, text: str) -> None:
        # The bar reads HTML, and the text may hold users' layer names and values.
        bar = iface.messageBar()
        item = bar.createMessage(TITLE, html.escape(text))
        consent = next((each for each in consents() if text.endswith(each.request)), None)
        if consent is not None:
            button = QPushButton(consent.button_text, item)
            button.setObjectName("effects3d_trust")
            self._connections.add(button.clicked, lambda: _give_consent(consent))
            self._connections.add(button.clicked, lambda: bar.popWidget(item))
            item.layout().addWidget(button)
        self.scene_tools.offer_cure(item, text)
        bar.pushWidget(item, Qgis.MessageLevel.Warning, 0 if consent else _WARNING_S)


def _give_consent(consent: Consent) -> None:
    give_consent(effect_layers(QgsProject.instance()), consent)


def _is_ground(layer: QgsMapLayer | None) -> bool:
    from ..plugin.geo.dems import is_dem

    return isinstance(layer, QgsRasterLayer) and is_dem(layer)


def _active_source() -> QgsMapLayer | None:
    """Returns the active layer or, if that is an effect layer, its source."""
    layer = iface.activeLayer()
    return layer.source_layer() if isinstance(layer, EffectLayer) else layer


def _show_time_range() -> None:
    """Gives the Temporal Controller the project's range, unless the user typed one into it."""
    project = QgsProject.instance()
    span = project.timeSettings().temporalRange()
    typed, _ = project.readEntry("TemporalControllerWidget", "/StartDateTime")
    if span.begin().isValid() and not typed:
        iface.mapCanvas().temporalController().setTemporalExtents(span)


def _theme_icon(name: str) -> QIcon:
    return QgsApplication.getThemeIcon(f"/{name}.svg")
