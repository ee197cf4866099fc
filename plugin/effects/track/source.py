"""Reads a track effect's source, and keeps the result with that layer until it changes."""

from __future__ import annotations

import threading
import time
from collections.abc import Hashable
from dataclasses import replace
from typing import Any, Callable, TypeVar

import numpy as np
from qgis.core import Qgis, QgsCoordinateTransform, QgsMapLayer, QgsProperty, QgsVectorLayer

from ...core.context import BuildContext
from ...core.effect import OBJECT_FIELD, MotionReader, Values
from ...core.motion import Motion
from ...geo.fixes import Fixes, FixReader
from ...geo.frames import transform_points
from ...geo.track_cleaning import clean_tracks
from ...geo.tracks import Tracks
from ...layers.timeline import is_temporal, start_expression
from ...sources.track_fields import TrackSettings
from .feeds import in_first_wording, is_recent, with_history
from .playback import motion_of

_PROPERTY = "effects3d_tracks"
_MOST_SLOTS = 8  # The 2D map and a few views may differ in CRS and terrain.
_TERRAIN_SAMPLES = 2000
Value = TypeVar("Value")


class _Store:
    """Holds the latest value in each of a few slots. A feed would flood the shared cache."""

    def __init__(self) -> None:
        self._slots: dict[Hashable, tuple[Hashable, Any]] = {}
        self._lock = threading.Lock()

    def get(self, slot: Hashable, key: Hashable, make: Callable[[Value | None], Value]) -> Value:
        """Returns the slot's value for this key. `make` is given its value for the last key."""
        with self._lock:
            kept_key, kept = self._slots.get(slot, (None, None))
        value: Value = kept if kept is not None and kept_key == key else make(kept)
        with self._lock:
            self._slots.pop(slot, None)
            self._slots[slot] = (key, value)
            if len(self._slots) > _MOST_SLOTS:
                del self._slots[next(iter(self._slots))]
        return value

    def values(self) -> list[Any]:
        """Returns what it holds, with the most recently used last."""
        with self._lock:
            return [value for _, value in self._slots.values()]


def last_tracks(source: QgsMapLayer | None) -> Tracks | None:
    """Returns the tracks that were last made of this layer, in whatever CRS that was."""
    store = None if source is None else source.property(_PROPERTY)
    held = store.values() if isinstance(store, _Store) else []
    return next((each for each in reversed(held) if isinstance(each, Tracks)), None)


def track_settings(values: Values) -> TrackSettings:
    """Returns how a track effect reads its source. The values include "source" and "units"."""
    source, speed = values["source"], values["speed_m_s"]
    is_field = isinstance(speed, QgsProperty)
    return TrackSettings(
        name_field=values[OBJECT_FIELD.name],
        time=values["time_field"] or (start_expression(source) if is_temporal(source) else ""),
        height=values["height_field"],
        height_unit="" if values["height_unit"] == "auto" else values["height_unit"],
        heights_above=values["heights_above"],
        lift_m=values["height_m"],
        heading=values["heading_field"],
        speed=speed.asExpression() if is_field else "",
        speed_unit=values.get("units", {}).get("speed_m_s", "m/s"),
        speed_m_s=None if is_field else speed,
        gap_s=values["gap_s"],
        top_speed_m_s=values["top_speed_m_s"],
        curves=values["curves"],
    )


def is_feed(values: Values) -> bool:
    """Returns whether the source is known to be live, before any of it is read."""
    refreshes = values["source"].autoRefreshMode() != Qgis.AutoRefreshMode.Disabled
    return bool(values["playback"] == "live" or (values["playback"] == "auto" and refreshes))


def motion_reader(values: Values, version: Hashable) -> MotionReader:
    """Takes a snapshot of the source; see Effect.motion."""
    source: QgsVectorLayer = values["source"]
    settings, is_known_feed, now_s = track_settings(values), is_feed(values), time.time()
    reader, store = FixReader(source, settings), source.property(_PROPERTY)
    if not isinstance(store, _Store):
        store = _Store()
        source.setProperty(_PROPERTY, store)
    values = {name: value for name, value in values.items() if name != "source"}

    def is_live(fixes: Fixes) -> bool:
        return is_known_feed or (values["playback"] == "auto" and is_recent(fixes, now_s))

    def read(context: BuildContext) -> Motion:
        def new_fixes(before: Fixes | None) -> Fixes:
            fixes = reader.read(context.feedback)
            return with_history(fixes, before, now_s) if is_live(fixes) else fixes

        def new_tracks(before: Tracks | None) -> Tracks:
            context.check_canceled()
            tracks = clean_tracks(fixes, context.crs, context.transform_context, context.terrain)
            if before is None or not is_live(fixes):
                return tracks
            return replace(tracks, notes=in_first_wording(tracks.notes, before.notes))

        fixes = store.get((settings, is_known_feed), version, new_fixes)
        _fit_terrain(fixes, context)
        slot = (settings, context.crs.toWkt(), type(context.terrain))
        tracks = store.get(slot, (version, is_known_feed, context.key), new_tracks)
        return motion_of(tracks, {**values, "is_live": is_live(fixes)}, context)

    return read


def _fit_terrain(fixes: Fixes, context: BuildContext) -> None:
    """Has a terrain of tiles cover the whole tracks, and not just where the objects are now."""
    if context.terrain.has_zooms and len(fixes):
        to_scene = QgsCoordinateTransform(fixes.crs, context.crs, context.transform_context)
        xy = transform_points(to_scene, fixes.points[:: len(fixes) // _TERRAIN_SAMPLES + 1, :2])
        low, high = np.nanquantile(xy, (0.002, 0.998), axis=0)  # A wild fix may be anywhere.
        context.fit_terrain(np.append(low, high)[None])
