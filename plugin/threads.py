"""Spreads numpy work over the processor's cores."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Callable, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 6  # more would only queue for Python's lock
_FEWEST_CELLS = 100_000  # on smaller arrays, threads lose more in passing that lock than they gain


def in_parallel(
    work: Callable[[Item], Result], items: Sequence[Item], cells_each: float
) -> Iterator[Result]:
    """Yields the result for each item, in order. Small items are done on the calling thread.

    `cells_each` is about how many array cells an item has. After an error, the items that have not
    started are dropped.
    """
    if cells_each < _FEWEST_CELLS:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)
