"""Finds the time that a layer's radar files span."""

from __future__ import annotations

import itertools
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from qgis.core import QgsProject

from ...core.time_spans import Span, distinct_values, joined_spans
from ...sources.radar.files import read_header
from ...sources.radar.headers import Unreadable
from ...sources.radar.series import list_files

_PATIENCE_S = 0.4  # QGIS asks on the main thread.


def time_span(values: Mapping[str, Any]) -> Span:
    """Reads files from both ends of the list by name, where the first and last times tend to be.

    Headers that were read before cost nothing, so it is exact for files that the menu opened.
    """
    folder, spans = QgsProject.instance().absolutePath(), []
    given = (path for path in distinct_values(values["source"], values["file"]) if path)
    paths = [
        f for path in given for f in list_files(str(Path(folder, str(path))), values["file_names"])
    ]
    inward = itertools.chain.from_iterable(zip(paths, reversed(paths)))
    deadline = time.monotonic() + _PATIENCE_S
    for count, path in enumerate(itertools.islice(inward, len(paths))):
        if count > 1 and time.monotonic() > deadline:
            break
        with suppress(Unreadable):
            spans += [(sweep.start_s, sweep.end_s) for sweep in read_header(path).sweeps]
    return joined_spans(spans)
