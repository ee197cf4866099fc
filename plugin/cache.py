"""A cache of costly arrays, so that an edit recomputes only what it touched."""

from __future__ import annotations

import os
import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Callable, NamedTuple, TypeVar
from weakref import WeakValueDictionary

Value = TypeVar("Value")
FileStamps = dict[str, Hashable]  # by path

CAPACITY_BYTES = 512 * 2**20
_ENTRY_BYTES = 1024  # the key and the Python objects around the arrays


class _Entry(NamedTuple):
    value: Any
    size: int
    files: FileStamps


_entries: OrderedDict[Hashable, _Entry] = OrderedDict()
_in_use: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
_recorders: ContextVar[tuple[FileStamps, ...]] = ContextVar("recorders", default=())
_lock = threading.Lock()
_held_bytes = 0


def file_stamp(path: str) -> Hashable:
    """Returns a value that changes when the file is written, replaced, created or deleted."""
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def depends_on_file(path: str | os.PathLike[str]) -> None:
    """Makes the value being computed expire when the file changes.

    Call it before reading the file.
    """
    name = os.fspath(path)
    _record({name: file_stamp(name)})


@contextmanager
def recording_files(files: FileStamps) -> Iterator[None]:
    """Adds to `files` each file that this thread comes to depend on."""
    token = _recorders.set((*_recorders.get(), files))
    try:
        yield
    finally:
        _recorders.reset(token)


def are_unchanged(files: FileStamps) -> bool:
    """Returns whether each file still has the stamp that was recorded for it."""
    # The copy is safe to loop over while another thread records.
    return all(file_stamp(path) == stamp for path, stamp in files.copy().items())


def _record(files: FileStamps) -> None:
    for recorder in _recorders.get():
        recorder.update(files)


def cached(key: Hashable, compute: Callable[[], Value]) -> Value:
    """Returns the value cached under the key, and computes it if there is none.

    The key must be immutable and cover every input except files; see depends_on_file().
    Values have `nbytes`, or are tuples of such. An instance of one of our classes that depends on
    no file is also found beyond the capacity, for as long as a drawing holds it.
    """
    with _lock:
        entry = _entries.get(key)
        if entry is not None:
            _entries.move_to_end(key)
        in_use: Value | None = _in_use.get(key)
    if in_use is not None:
        return in_use
    if entry is not None and (not entry.files or are_unchanged(entry.files)):
        _record(entry.files)
        kept: Value = entry.value
        return kept
    files: FileStamps = {}
    with recording_files(files):
        value = compute()
    _keep(key, value, files)
    return value


def _keep(key: Hashable, value: Any, files: FileStamps) -> None:
    global _held_bytes
    parts = value if isinstance(value, tuple) else (value,)
    size = _ENTRY_BYTES + sum(getattr(part, "nbytes", 0) for part in parts)
    with _lock:
        if hasattr(value, "__weakref__") and not files:
            _in_use[key] = value
        if key in _entries:
            _held_bytes -= _entries.pop(key).size
        _entries[key] = _Entry(value, size, files)
        _held_bytes += size
        while _held_bytes > CAPACITY_BYTES:
            _held_bytes -= _entries.popitem(last=False)[1].size


def clear_cache() -> None:
    global _held_bytes
    with _lock:
        _entries.clear()
        _in_use.clear()
        _held_bytes = 0
