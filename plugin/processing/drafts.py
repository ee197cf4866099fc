"""Keeps a run's outputs as drafts, and puts them all in place once the run has succeeded."""

from __future__ import annotations

import contextlib
import os
import shutil
import uuid
from pathlib import Path
from typing import Callable

from . import geopackage
from .destinations import Destination
from .gdal_errors import not_whole

_PROBE_BYTES = 8192  # more than the rest of a file's last block


class Drafts:
    """Drafts lie beside their destinations, so that putting one in place is only a renaming."""

    def __init__(self) -> None:
        self._drafts: dict[Destination, Path] = {}
        self._loose: set[Destination] = set()
        self._cleanup = contextlib.ExitStack()

    def in_folder(self, destination: Destination) -> Path:
        """A path with the destination's name, in a hidden folder that takes its sidecars too."""
        path = _path_of(destination)
        self._drafts[destination] = self._new_folder(path) / path.name
        return self._drafts[destination]

    def beside(self, destination: Destination) -> Path:
        """A hidden path in the destination's own folder, so that relative links in it hold."""
        path = _path_of(destination)
        draft = self._drafts[destination] = _hidden_beside(path).with_suffix(path.suffix)
        self._loose.add(destination)
        self._cleanup.callback(draft.unlink, missing_ok=True)
        return draft

    def commit(self, go_on: Callable[..., bool], last: Callable[[], None]) -> None:
        """Puts all in place or none. `last` writes to databases, which cannot be undone."""
        for destination in self._drafts:
            for draft in self._moves(destination):
                _check_room(draft, destination)
        updates, moved = self._prepare_geopackages(go_on)
        with contextlib.ExitStack() as undo:
            for destination in moved:
                self._move_in(destination, undo)
            last()
            for update in updates:
                update.commit()
            undo.pop_all()

    def discard(self) -> None:
        """Deletes the drafts that are left, and the old files that were replaced."""
        self._cleanup.close()

    def _prepare_geopackages(
        self, go_on: Callable[..., bool]
    ) -> tuple[list[geopackage.Update], list[Destination]]:
        """The updates of GeoPackages that exist, and the drafts that are moved whole."""
        updates, moved = [], [each for each in self._drafts if not each.layer]
        for path in {_path_of(each) for each in self._drafts if each.layer}:
            group = [each for each in self._drafts if each.path == path]
            exists = geopackage.is_one(path)
            if not exists:  # The first draft becomes the file, and takes in the others.
                moved.append(group.pop(0))
            if group:
                update = geopackage.Update(path if exists else self._drafts[moved[-1]], go_on)
                self._cleanup.callback(update.discard)
                update.prepare({each.layer: self._drafts[each] for each in group})
                if exists:
                    updates.append(update)
                else:
                    update.commit()
        return updates, moved

    def _moves(self, destination: Destination) -> dict[Path, Path]:
        """Each file of a draft, and where it belongs."""
        draft, path = self._drafts[destination], _path_of(destination)
        if destination in self._loose:
            return {draft: path}
        return {file: path.with_name(file.name) for file in draft.parent.iterdir()}

    def _move_in(self, destination: Destination, undo: contextlib.ExitStack) -> None:
        """Old sidecars go too, as an old index or CRS would spoil the new file."""
        moves, attic = self._moves(destination), self._new_folder(_path_of(destination))
        for old in {*destination.files(), *moves.values()}:
            if old.is_file():
                undo.callback(old.replace(attic / old.name).replace, old)
        for draft, path in moves.items():
            undo.callback(draft.replace(path).unlink)

    def _new_folder(self, path: Path) -> Path:
        folder = _hidden_beside(path)
        folder.mkdir()  # On Windows, files from tempfile's folders would stay private.
        self._cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
        return folder


def _hidden_beside(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".effects3d-{uuid.uuid4().hex[:12]}")


def _path_of(destination: Destination) -> Path:
    if destination.path is None:
        raise ValueError(f"{destination.name} is not a file.")
    return destination.path


def _check_room(draft: Path, destination: Destination) -> None:
    """Several of GDAL's drivers say nothing when the disk is full. Such a file cannot grow."""
    size = draft.stat().st_size
    try:
        with draft.open("ab") as file:
            file.write(bytes(_PROBE_BYTES))
    except OSError:
        raise not_whole(destination.text) from None
    os.truncate(draft, size)
