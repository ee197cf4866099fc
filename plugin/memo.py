"""Remembers costly per-feature arrays, so that an edit recomputes only what it touched."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any, Callable, TypeVar
from weakref import WeakValueDictionary

Value = TypeVar("Value")

CAPACITY_BYTES = 512 * 2**20
_ENTRY_BYTES = 1024  # the key and the Python objects around the arrays

_entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
_in_use: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
_lock = threading.Lock()
_held_bytes = 0


def remembered(key: Hashable, compute: Callable[[], Value]) -> Value:
    """The value kept under key, computed if absent.

    Values have `nbytes`, or are tuples of such. An instance of a class of ours is also found
    beyond the capacity, for as long as a drawing holds it.
    """
    global _held_bytes
    with _lock:
        if key in _entries:
            _entries.move_to_end(key)
            kept: Value = _entries[key][0]
            return kept
        in_use: Value | None = _in_use.get(key)
        if in_use is not None:
            return in_use
    value = compute()
    parts = value if isinstance(value, tuple) else (value,)
    size = _ENTRY_BYTES + sum(getattr(part, "nbytes", 0) for part in parts)
    with _lock:
        if hasattr(value, "__weakref__"):
            _in_use[key] = value
        if key not in _entries:
            _entries[key] = (value, size)
            _held_bytes += size
        while _held_bytes > CAPACITY_BYTES:
            _held_bytes -= _entries.popitem(last=False)[1][1]
    return value


def forget_all() -> None:
    global _held_bytes
    with _lock:
        _entries.clear()
        _in_use.clear()
        _held_bytes = 0
