"""Keeps the last few builds of one effect layer, each while its inputs are unchanged."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Callable, NamedTuple

from ..cache import FileStamps, are_unchanged
from .style import Style

if TYPE_CHECKING:
    from .build import Build

_BUILDS_KEPT = 4  # The 2D map and a few 3D views may differ in CRS, terrain or theme.


class _Entry(NamedTuple):
    build: Build
    style: Style
    view_dem_id: str
    files: FileStamps  # The build fills this as it runs.


class BuildCache:
    def __init__(self) -> None:
        self._entries: dict[tuple[Hashable, Hashable], _Entry] = {}

    def get(
        self,
        inputs_key: Hashable,
        scene_key: Hashable,
        style: Style,
        view_dem_id: str,
        new_build: Callable[[FileStamps], Build],
    ) -> Build:
        """Returns the build for these keys. A new one is given a dict to record its files in."""
        entry = self._entries.pop((inputs_key, scene_key), None)
        if entry is None or not are_unchanged(entry.files):
            files: FileStamps = {}
            entry = _Entry(new_build(files), style, view_dem_id, files)
        self._entries[inputs_key, scene_key] = entry
        if len(self._entries) > _BUILDS_KEPT:
            del self._entries[next(iter(self._entries))]
        return entry.build

    def drop_stale(self, inputs_key: Callable[[Style, str], Hashable]) -> bool:
        """Drops the builds whose inputs have changed, and says whether there were any."""
        count = len(self._entries)
        self._entries = {
            key: entry
            for key, entry in self._entries.items()
            if key[0] == inputs_key(entry.style, entry.view_dem_id) and are_unchanged(entry.files)
        }
        return len(self._entries) < count

    def clear(self) -> None:
        self._entries.clear()
