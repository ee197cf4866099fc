"""Reads the zones that a report is about, and limits its size."""

from __future__ import annotations

from qgis.core import Qgis, QgsGeometry

from ...core.context import BuildContext
from ...layers.reader import FeatureReader
from ...messages import EffectError, tr
from ..algorithm import Run
from ..names import feature_names

MOST_SITES = 500


class Zones:
    """A snapshot of the parameter AREA, which may be empty."""

    def __init__(self, run: Run) -> None:
        self.name, self._reader = "", None
        if run.has("AREA"):
            source, polygons = run.source("AREA"), (Qgis.GeometryType.Polygon,)
            self.name, self._names = source.sourceName(), feature_names(source, "")
            self._reader = FeatureReader(
                source, source.sourceCrs(), polygons, run.context.expressionContext()
            )

    def shapes(self, context: BuildContext) -> list[tuple[str, QgsGeometry]]:
        """Returns each zone's name and its shape in the context's CRS."""
        if self._reader is None:
            return []
        parts = self._reader.read(context)
        if not len(parts):
            raise EffectError(tr("“{layer}” has no polygons.").format(layer=self.name))
        pieces: dict[int, list[QgsGeometry]] = {}
        for feature_id, shape in zip(parts.ids.tolist(), parts.geometries):
            pieces.setdefault(feature_id, []).append(shape)
        return [(self._names[key], QgsGeometry.unaryUnion(each)) for key, each in pieces.items()]

    def meaning(self, without: str) -> str:
        """Returns a sentence that says what the study area is."""
        text = tr("The study area is “{layer}”.")
        return without if self._reader is None else text.format(layer=self.name)


def check_site_count(count: int) -> None:
    if count > MOST_SITES:
        text = tr("A report holds at most {most} sites, and there are {count}. Filter the layer.")
        raise EffectError(text.format(most=MOST_SITES, count=f"{count:,}"))
