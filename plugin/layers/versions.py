"""Gives each data layer a version number, which changes whenever its data may have."""

from __future__ import annotations

import hashlib
import itertools
from collections.abc import Hashable
from weakref import WeakSet

from qgis.core import QgsFileUtils, QgsMapLayer, QgsProviderRegistry, QgsVectorLayer
from qgis.PyQt.QtCore import QObject, pyqtSignal

from ..cache import file_stamp
from ..connections import Connections

_PROPERTY = "effects3d_watcher"
_MOST_FEATURES_HASHED = 1000  # This is low because it runs on the main thread.
_DATA_SIGNALS = (
    *("featureAdded", "featureDeleted", "geometryChanged", "attributeValueChanged"),
    *("updatedFields", "subsetStringChanged", "crsChanged", "crs3DChanged"),
    *("dataChanged", "dataSourceChanged", "isValidChanged"),
)
_END_OF_EDIT_SIGNALS = ("afterRollBack", "afterCommitChanges")
_LOOK_SIGNALS = ("selectionChanged", "styleChanged", "opacityChanged", "blendModeChanged")
_SETTING_SIGNALS = ("customPropertyChanged", "nameChanged", "renderer3DChanged")
_numbers = itertools.count(1)


class _Changes(QObject):
    noticed = pyqtSignal()  # Something that an effect reads may have changed.


changes = _Changes()


def notice_change() -> None:
    """Asks every effect layer to check soon whether its inputs have changed."""
    changes.noticed.emit()


class _Watcher:
    """Listens to one layer. It keeps no reference to the layer, which owns it."""

    def __init__(self) -> None:
        self.connections = Connections()
        self._version = 0
        self._fingerprint: Hashable = None
        self._edited, self._repainted, self._restyled = True, False, False

    def version(self, layer: QgsMapLayer) -> int:
        if self._edited or self._repainted:
            # A script that writes to a provider signals nothing but a repaint. So do a selection
            # and a new style, which are told apart by the fingerprint where there is one.
            before, self._fingerprint = self._fingerprint, _fingerprint(layer)
            rewritten = not self._restyled if before is None else self._fingerprint != before
            if self._edited or rewritten:
                self._version = next(_numbers)
        if self._edited:
            self._listen(layer)
        self._edited = self._repainted = self._restyled = False
        return self._version

    def on_edit(self) -> None:
        self._edited = True
        self.connections.clear()  # The rest of a large edit then costs nothing.
        notice_change()

    def _on_repaint(self) -> None:
        self._repainted = True
        notice_change()

    def _on_restyle(self) -> None:
        self._restyled = True
        notice_change()

    def _listen(self, layer: QgsMapLayer) -> None:
        is_modified = isinstance(layer, QgsVectorLayer) and layer.isModified()
        for names, slot in (
            (_DATA_SIGNALS, self.on_edit),
            (_END_OF_EDIT_SIGNALS if is_modified else (), self.on_edit),
            (("repaintRequested",), self._on_repaint),
            (_LOOK_SIGNALS, self._on_restyle),
            (_SETTING_SIGNALS, notice_change),
        ):
            for name in names:
                if hasattr(layer, name):
                    self.connections.add(getattr(layer, name), slot)
        if layer.dataProvider() is not None:  # A reloaded raster signals only here.
            self.connections.add(layer.dataProvider().dataChanged, self.on_edit)
        if layer.temporalProperties() is not None:
            self.connections.add(layer.temporalProperties().changed, notice_change)


_watchers: WeakSet[_Watcher] = WeakSet()


def layer_version(layer: QgsMapLayer) -> int:
    """Returns a layer's version, which no other layer shares, and starts to watch the layer."""
    return _watcher_of(layer).version(layer)


def expire(layer: QgsMapLayer) -> None:
    """Gives the layer a new version, so that it is read again."""
    _watcher_of(layer).on_edit()


def stop_watching() -> None:
    for watcher in _watchers:
        watcher.connections.clear()
    _watchers.clear()


def _watcher_of(layer: QgsMapLayer) -> _Watcher:
    watcher = layer.property(_PROPERTY)
    if not isinstance(watcher, _Watcher) or watcher not in _watchers:
        watcher = _Watcher()
        layer.setProperty(_PROPERTY, watcher)
        _watchers.add(watcher)
    return watcher


def _fingerprint(layer: QgsMapLayer) -> Hashable:
    """Returns a value that changes with the provider's data, or None if that is costly."""
    provider = layer.dataProvider()
    if layer.providerType() == "memory" and layer.isValid():
        if not 0 <= provider.featureCount() <= _MOST_FEATURES_HASHED:
            return None
        digest = hashlib.sha256()
        for feature in provider.getFeatures():
            digest.update(repr((feature.id(), feature.attributes())).encode())
            digest.update(bytes(feature.geometry().asWkb()))
        return digest.digest()
    parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
    path = str(parts.get("path") or "")
    if file_stamp(path) is None:
        return None
    # SQLite keeps recent writes in a log beside the file.
    paths = (path, f"{path}-wal", *sorted(QgsFileUtils.sidecarFilesForPath(path)))
    return tuple(map(file_stamp, paths))
