"""An effect layer's page in the Layer Styling dock."""

from __future__ import annotations

import functools
import operator
from contextlib import suppress
from functools import partial
from typing import Any

from qgis.core import (
    Qgis,
    QgsExpressionContext,
    QgsExpressionContextGenerator,
    QgsProperty,
    QgsVectorLayer,
)
from qgis.gui import (
    QgsCollapsibleGroupBox,
    QgsMapCanvas,
    QgsMapLayerComboBox,
    QgsMapLayerConfigWidget,
    QgsOpacityWidget,
    QgsPropertyOverrideButton,
    QgsScrollArea,
)
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QSignalBlocker
from qgis.PyQt.QtGui import QIcon
from qgis.PyQt.QtWidgets import (
    QComboBox,
    QFrame,
    QGridLayout,
    QLabel,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from ..plugin.core.parameters import LAYER_FILTERS, Parameter, Slider
from ..plugin.layers.layer import EffectLayer, effect_icon
from ..plugin.layers.style import ParameterError
from ..plugin.messages import tr, warn
from ..plugin.widgets.editors import LayerBox, OwnEditor, editor_for
from ..plugin.widgets.help_buttons import help_button
from ..plugin.widgets.thumbnails import Thumbnails
from .algorithm_buttons import AlgorithmButtons, algorithms_for
from .field_lists import FieldLists


def _vector(sources: QgsMapLayerComboBox) -> QgsVectorLayer | None:
    source = sources.currentLayer()
    return source if isinstance(source, QgsVectorLayer) else None


class _SourceContext(QgsExpressionContextGenerator):
    def __init__(self, sources: QgsMapLayerComboBox) -> None:
        super().__init__()
        self._sources = sources

    def createExpressionContext(self) -> QgsExpressionContext:
        source = _vector(self._sources)
        return QgsExpressionContext() if source is None else source.createExpressionContext()


class StylePanel(QgsMapLayerConfigWidget):
    """Edits a copy of the style, which apply() hands to the layer."""

    def __init__(self, layer: EffectLayer, canvas: QgsMapCanvas, parent: QWidget | None) -> None:
        super().__init__(layer, canvas, parent)
        self._layer = layer
        self._style = layer.effect_style()
        self._editors: dict[Parameter, Any] = {}
        self._buttons: dict[Parameter, QgsPropertyOverrideButton] = {}
        self._units: dict[Parameter, QComboBox] = {}
        self._lists = FieldLists()
        self._sources = self._source_box()
        self._context = _SourceContext(self._sources)
        self._presets = self._preset_box()
        self._thumbnails = self._preset_thumbnails()
        self._opacity = QgsOpacityWidget()
        self._opacity.setOpacity(layer.opacity())
        self._opacity.opacityChanged.connect(self.widgetChanged)

        effect, form = self._style.effect, QWidget()
        sections = QVBoxLayout(form)
        self._grid = _new_grid(QWidget(), sections)
        self._add_row(tr("Source"), self._sources, help_button(effect.manual_address))
        if effect.panel_tools is not None:
            self._add_wide(effect.panel_tools(layer))
        for name in effect.main_parameters:
            self._add_parameter(self._style.declared(name))
        self._add_row(tr("Opacity"), self._opacity)
        self._add_row(tr("Preset"), self._presets)
        if effect.presets:
            self._add_wide(self._thumbnails)
        if algorithms_for(layer):
            self._add_wide(AlgorithmButtons(layer))
        for heading, parameters in effect.sections.items():
            self._add_section(heading, parameters, sections)
        sections.addStretch()
        self._show_values()
        self._show_overrides()

        scroller = QgsScrollArea()
        scroller.setWidgetResizable(True)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setWidget(form)
        self.needed_width = form.minimumSizeHint().width()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(scroller)

    def apply(self) -> None:
        if sip.isdeleted(self._layer):  # The dock applies a moment after the edit.
            return
        if self._sources.currentLayer() is not None:
            self._layer.set_source_layer(self._sources.currentLayer())
        self._layer.set_effect_style(self._style)
        self._layer.setOpacity(self._opacity.opacity())

    def _source_box(self) -> QgsMapLayerComboBox:
        box = LayerBox()
        box.setObjectName("source")
        effect = self._style.effect
        filters = [LAYER_FILTERS[kind] for kind in effect.geometries]
        if effect.takes_rasters:
            filters.append(Qgis.LayerFilter.RasterLayer)
        box.setFilters(Qgis.LayerFilters(functools.reduce(operator.or_, filters)))
        empty = tr("Missing: pick a layer") if self._layer.needs_source() else tr("The whole scene")
        box.setAllowEmptyLayer(self._layer.source_layer() is None, empty)
        box.setLayer(self._layer.source_layer())
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.activated.connect(self._change_source)
        return box

    def _preset_box(self) -> QComboBox:
        box = QComboBox()
        box.setObjectName("preset")
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box.addItem(tr("Custom"))
        for name, (title, _) in self._style.effect.presets.items():
            box.addItem(title, name)
        box.activated.connect(self._change_preset)
        return box

    def _preset_thumbnails(self) -> Thumbnails:
        effect, entries = self._style.effect, []
        for name, (title, _) in effect.presets.items():
            path = effect.thumbnail(name)
            icon = QIcon(str(path)) if path and path.is_file() else effect_icon(effect.name)
            entries.append((name, title, icon))
        thumbnails = Thumbnails(entries)
        thumbnails.setObjectName("preset_thumbnails")
        thumbnails.picked.connect(self._pick_preset)
        return thumbnails

    def _add_section(
        self, heading: str, parameters: tuple[Parameter, ...], sections: QVBoxLayout
    ) -> None:
        """Adds a section for the parameters that are not yet shown. It folds under main ones."""
        others = [parameter for parameter in parameters if parameter not in self._editors]
        if not others:
            return
        box = QgsCollapsibleGroupBox(heading)
        # QGIS remembers by this name whether the user has unfolded the section.
        box.setObjectName(f"effects3d_{self._style.effect_name}_{parameters[0].name}_section")
        sections.addWidget(box)
        # Unfolding would show every child of the box, even a note that should stay hidden.
        self._grid = _new_grid(QWidget(), QVBoxLayout(box))
        for parameter in others:
            self._add_parameter(parameter)
        box.setCollapsed(bool(self._style.effect.main_parameters))

    def _add_parameter(self, parameter: Parameter) -> None:
        editor = self._editors[parameter] = editor_for(parameter)
        editor.edited.connect(partial(self._change_value, parameter))
        if isinstance(editor, OwnEditor):
            editor.reload_needed.connect(self._layer.reload)
            self._add_wide(editor)
            return
        if parameter.name in self._style.effect.layer_wide:
            self._add_row(parameter.label, editor)
        else:
            self._add_data_defined(parameter, editor)
        note = self._lists.add(parameter, editor)
        if note is not None:
            self._grid.addWidget(note, self._grid.rowCount(), 1, 1, 2)

    def _add_data_defined(self, parameter: Parameter, editor: QWidget) -> None:
        button = self._buttons[parameter] = QgsPropertyOverrideButton()
        button.setObjectName(f"{parameter.name}_override")
        button.registerExpressionContextGenerator(self._context)
        button.changed.connect(partial(self._change_override, parameter))
        self._add_row(parameter.label, editor, button)
        if parameter.units():
            box = self._units[parameter] = QComboBox()
            box.setObjectName(f"{parameter.name}_unit")
            box.setToolTip(tr("The unit of the field or expression."))
            box.addItems(parameter.units())
            box.activated.connect(partial(self._change_unit, parameter))
            self._grid.addWidget(box, self._grid.rowCount(), 1)

    def _add_wide(self, widget: QWidget) -> None:
        self._grid.addWidget(widget, self._grid.rowCount(), 0, 1, 3)

    def _add_row(self, label: str, editor: QWidget, button: QWidget | None = None) -> None:
        row = self._grid.rowCount()
        self._grid.addWidget(QLabel(label), row, 0)
        self._grid.addWidget(editor, row, 1, 1, 2 if button is None else 1)
        if button is not None:
            self._grid.addWidget(button, row, 2)

    def _show_values(self) -> None:
        for parameter, editor in self._editors.items():
            # A stored value that is not allowed has been reported, and stays until it is edited.
            with QSignalBlocker(editor), suppress(ValueError):
                editor.show_value(parameter.checked(self._style.value(parameter)))
        self._show_derived()

    def _show_derived(self) -> None:
        """Updates what depends on other values: own editors, lists of fields, and the preset."""
        style = self._style
        for editor in self._editors.values():
            if hasattr(editor, "follow_values"):
                editor.follow_values(style.all_values())
        self._lists.show(style, self._sources.currentLayer())
        self._show_preset()

    def _show_preset(self) -> None:
        style, presets = self._style, self._style.effect.presets
        named = {name for _, values in presets.values() for name in values}
        is_default = all(
            style.value(each) == each.default
            for each in style.effect.parameters
            if each.name in named
        )
        self._presets.setItemText(0, tr("Default") if is_default else tr("Custom"))
        # Several presets can match at once, and the one that is showing then stays.
        matches = [name for name in presets if style.with_preset(name) == style]
        if self._presets.currentData() not in matches:
            self._presets.setCurrentIndex(self._presets.findData(matches[0]) if matches else 0)
        self._thumbnails.mark(self._presets.currentData())

    def _show_overrides(self) -> None:
        for parameter, button in self._buttons.items():
            override = self._style.overrides.get(parameter.name, QgsProperty())
            with QSignalBlocker(button):
                button.init(0, override, parameter.definition(), _vector(self._sources))
        self._show_units()

    def _show_units(self) -> None:
        for parameter, box in self._units.items():
            box.setCurrentText(self._style.units.get(parameter.name, box.itemText(0)))
            box.setVisible(self._style.override(parameter) is not None)

    def _change_source(self) -> None:
        self._show_derived()
        self._show_overrides()
        self.widgetChanged.emit()

    def _pick_preset(self, name: str) -> None:
        self._presets.setCurrentIndex(self._presets.findData(name))
        self._change_preset()

    def _change_preset(self) -> None:
        if self._presets.currentData() is not None:
            self._style = self._style.with_preset(self._presets.currentData())
            self._show_values()
            self.widgetChanged.emit()

    def _change_value(self, parameter: Parameter) -> None:
        value = self._editors[parameter].parameter_value()
        try:
            self._style = self._style.with_fixed({parameter.name: value})
        except ParameterError as error:
            warn(error.labelled)
            return
        self._show_derived()
        if isinstance(parameter, Slider):  # The dock itself waits until the dragging stops.
            self.apply()
        self.widgetChanged.emit()

    def _change_override(self, parameter: Parameter) -> None:
        override = self._buttons[parameter].toProperty()
        self._style = self._style.with_parameters({parameter.name: override})
        self._show_units()
        self.widgetChanged.emit()

    def _change_unit(self, parameter: Parameter) -> None:
        self._style = self._style.with_units({parameter.name: self._units[parameter].currentText()})
        self.widgetChanged.emit()


def _new_grid(holder: QWidget, sections: QVBoxLayout) -> QGridLayout:
    sections.addWidget(holder)
    grid = QGridLayout(holder)
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setColumnStretch(1, 1)
    grid.setColumnMinimumWidth(0, 14 * holder.fontMetrics().averageCharWidth())
    grid.setColumnMinimumWidth(1, 22 * holder.fontMetrics().averageCharWidth())
    return grid
