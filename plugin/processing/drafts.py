"""Keeps a run's outputs as drafts, and puts them all in place once the run has succeeded."""

from __future__ import annotations

import contextlib
import itertools
import os
import shutil
import uuid
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Callable

from . import geopackage
from .destinations import Destination
from .gdal_errors import not_whole

_PROBE_BYTES = 8192  # more than the rest of a file's last block


class Drafts:
    """A run's unfinished files. They lie beside their destinations, so a renaming finishes each."""

    def __init__(self) -> None:
        self._drafts: dict[Destination, Path] = {}
        self._outdated: dict[Destination, list[Path]] = {}
        self._without_folder: set[Destination] = set()
        self._cleanup = contextlib.ExitStack()

    def in_folder(self, destination: Destination, outdated: Iterable[Path] = ()) -> Path:
        """Returns a path with the destination's name, in a hidden folder for it and its sidecars.

        The `outdated` files are deleted when the draft is put in place.
        """
        path = _path_of(destination)
        self._drafts[destination] = self._new_folder(path) / path.name
        self._outdated[destination] = list(outdated)
        return self._drafts[destination]

    def beside(self, destination: Destination) -> Path:
        """Returns a hidden path in the destination's own folder, so that relative links hold."""
        path = _path_of(destination)
        draft = self._drafts[destination] = _hidden_beside(path).with_suffix(path.suffix)
        self._without_folder.add(destination)
        self._cleanup.callback(draft.unlink, missing_ok=True)
        return draft

    def commit(
        self, keep_going: Callable[..., bool], write_databases: Callable[[], None]
    ) -> list[Destination]:
        """Puts all drafts in place, or none. Databases come last, as they cannot be undone.

        Returns the new destinations of the drafts whose older file could not be replaced.
        """
        for destination in self._drafts:
            for draft in self._moves(destination):
                _check_room(draft, destination)
        updates, moved = self._prepare_geopackages(keep_going)
        diverted = []
        with contextlib.ExitStack() as undo:
            for destination in moved:
                try:
                    undo.push(self._replace_older(destination))
                except PermissionError:  # Windows cannot rename a file that is open.
                    diverted.append(self._move_to_free_name(destination, undo))
            write_databases()
            for update in updates:
                update.commit()
            undo.pop_all()
        return diverted

    def discard(self) -> None:
        """Deletes the drafts that are left, and the old files that were replaced."""
        self._cleanup.close()

    def _prepare_geopackages(
        self, keep_going: Callable[..., bool]
    ) -> tuple[list[geopackage.Update], list[Destination]]:
        """Returns the updates of GeoPackages that exist, and the drafts that are moved whole."""
        updates, moved = [], [each for each in self._drafts if not each.layer]
        for path in {_path_of(each) for each in self._drafts if each.layer}:
            group = [each for each in self._drafts if each.path == path]
            exists = geopackage.exists_at(path)
            if not exists:  # The first draft becomes the file, and takes in the others.
                moved.append(group.pop(0))
            if group:
                update = geopackage.Update(path if exists else self._drafts[moved[-1]], keep_going)
                self._cleanup.callback(update.discard)
                update.prepare({each.layer: self._drafts[each] for each in group})
                if exists:
                    updates.append(update)
                else:
                    update.commit()
        return updates, moved

    def _moves(self, destination: Destination) -> dict[Path, Path]:
        """Returns each file of a draft, and where it belongs."""
        draft, path = self._drafts[destination], _path_of(destination)
        if destination in self._without_folder:
            return {draft: path}
        return {file: path.with_name(file.name) for file in draft.parent.iterdir()}

    def _replace_older(self, destination: Destination) -> contextlib.ExitStack:
        """Moves all of a draft's files into place, or none. Returns the steps that undo this.

        Old sidecars go too, as an old index or CRS would spoil the new file.
        """
        moves, backups = self._moves(destination), self._new_folder(_path_of(destination))
        older = {*destination.files(), *moves.values(), *self._outdated.get(destination, ())}
        with contextlib.ExitStack() as undo:
            for old in sorted(older):
                if old.is_file() or (destination.format.is_folder and old.is_dir()):
                    _move(old, backups / old.name, undo)
            for draft, path in moves.items():
                _move(draft, path, undo)
            return undo.pop_all()

    def _move_to_free_name(
        self, destination: Destination, undo: contextlib.ExitStack
    ) -> Destination:
        """Saves one file as name_2.ext. Several go into a folder, as they may name each other."""
        draft, path = self._drafts[destination], _path_of(destination)
        if len(self._moves(destination)) == 1:
            saved = free_path(path.parent, path.stem, path.suffix)
            _move(draft, saved, undo)
        else:
            saved = free_path(path.parent, path.stem, "") / path.name
            _move(draft.parent, saved.parent, undo)
        return replace(destination, text=str(saved), path=saved)

    def _new_folder(self, path: Path) -> Path:
        folder = _hidden_beside(path)
        folder.mkdir()  # On Windows, files from tempfile's folders would stay private.
        self._cleanup.callback(shutil.rmtree, folder, ignore_errors=True)
        return folder


def free_path(folder: Path, stem: str, suffix: str) -> Path:
    """Returns the first of stem_2, stem_3 and so on, with this suffix, that does not exist."""
    paths = (folder / f"{stem}_{number}{suffix}" for number in itertools.count(2))
    return next(path for path in paths if not os.path.lexists(path))


def _move(source: Path, target: Path, undo: contextlib.ExitStack) -> None:
    source.replace(target)
    undo.callback(target.replace, source)


def _hidden_beside(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".effects3d-{uuid.uuid4().hex[:12]}")


def _path_of(destination: Destination) -> Path:
    if destination.path is None:
        raise ValueError(f"{destination.name} is not a file.")
    return destination.path


def _check_room(draft: Path, destination: Destination) -> None:
    """Raises EffectError if a draft cannot grow, as some drivers say nothing of a full disk."""
    if draft.is_dir():
        for part in draft.iterdir():
            _check_room(part, destination)
        return
    size = draft.stat().st_size
    try:
        with draft.open("ab") as file:
            file.write(bytes(_PROBE_BYTES))
    except OSError:
        raise not_whole(destination.text) from None
    os.truncate(draft, size)
