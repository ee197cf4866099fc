"""Lists the credits and the software that a report rests on."""

from __future__ import annotations

from collections.abc import Iterable

from qgis.core import Qgis, QgsMapLayer

from ...export.credits import credits_of
from ...messages import TITLE, tr
from ...paths import plugin_version


def source_rows(layers: Iterable[QgsMapLayer | None]) -> list[tuple[str, str]]:
    software = f"{TITLE} {plugin_version()}, QGIS {Qgis.version().partition('-')[0]}"
    return [*((tr("Credit"), each) for each in credits_of(layers)), (tr("Software"), software)]
