"""Adds the layers that go with a radar's echoes: its beam blockage, and its rain as weather."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any, Callable, NamedTuple

from qgis.core import (
    QgsFeature,
    QgsGeometry,
    QgsMapLayer,
    QgsPointXY,
    QgsProject,
    QgsProperty,
    QgsRasterLayer,
    QgsVectorLayer,
)

from ...core.time_spans import distinct_values
from ...layers.creation import add_suited_effect
from ...layers.layer import EffectLayer
from ...messages import EffectError, note_once, tr
from ...sources.radar.headers import USUAL_BEAM_WIDTH_DEG
from ...sources.radar.series import list_files, read_series

_HIGHEST_TILT_DEG = 10.0  # Terrain hardly ever blocks a steeper beam.
_RAIN_RATE = 4  # This is the PRODUCT of effects3d:radargrid.
_FIELDS = {"ANTENNA": "double", "RANGE": "double", "BEAM_WIDTH": "double", "TILTS": "string"}


class Companion(NamedTuple):
    """An algorithm to run, and what to do with its raster."""

    algorithm: str
    inputs: dict[str, Any]
    add: Callable[[QgsRasterLayer], Any]


def blockage(layer: EffectLayer) -> Companion:
    """The site, the tilts and the beam width are those of each radar's first volume."""
    values = layer.effect_style().all_values()
    files = list_files(files_of(layer), values["file_names"])
    series = read_series(files, values["moment"], values["quantity"])
    fields = "&".join(f"field={name}:{kind}" for name, kind in _FIELDS.items())
    sites = QgsVectorLayer(f"Point?crs=EPSG:4326&{fields}", layer.name(), "memory")
    for cycles, range_m in zip(series.cycles, series.ranges_m):
        site, tilts = cycles[0].site, [round(sweep.tilt_deg, 2) for sweep in cycles[0].sweeps]
        if site.beam_width_deg is None:
            text = tr("The files of {name} give no beam width, so {width}° is taken.")
            note_once(text.format(name=site.name, width=f"{USUAL_BEAM_WIDTH_DEG:g}"))
        low = [tilt for tilt in tilts if tilt <= max(_HIGHEST_TILT_DEG, tilts[0])]
        feature = QgsFeature(sites.fields())
        feature.setGeometry(QgsGeometry.fromPointXY(QgsPointXY(site.longitude, site.latitude)))
        reach_m = min(range_m, values["range_m"] or range_m)
        width_deg = site.beam_width_deg or USUAL_BEAM_WIDTH_DEG
        feature.setAttributes([site.antenna_m, reach_m, width_deg, "; ".join(map(str, low[:32]))])
        sites.dataProvider().addFeature(feature)
    inputs = {"INPUT": sites, **{name: QgsProperty.fromField(name) for name in _FIELDS}}
    return Companion("beamblockage", inputs, partial(_add_below, layer.id(), tr("Beam blockage")))


def rain(layer: EffectLayer) -> Companion:
    names = layer.effect_style().all_values()["file_names"]
    inputs = {"INPUT": files_of(layer), "NAMES": names, "PRODUCT": _RAIN_RATE}
    return Companion("radargrid", inputs, partial(_add_weather, layer.id()))


def files_of(layer: EffectLayer) -> str:
    """Returns the layer's file or folder. Raises EffectError unless it has exactly one."""
    given = [
        each for each in distinct_values(layer.source_layer(), layer.parameters()["file"]) if each
    ]
    if len(given) != 1:
        raise EffectError(
            tr("“{layer}” needs one radar file or folder for this.").format(layer=layer.name())
        )
    return str(Path(QgsProject.instance().absolutePath(), str(given[0])))


def _add_below(layer_id: str, title: str, raster: QgsMapLayer) -> Any:
    """Puts a result under the echoes and their sites, and returns its node."""
    project = QgsProject.instance()
    raster.setName(title)
    project.addMapLayer(raster, addToLegend=False)
    root = project.layerTreeRoot()
    node = root.findLayer(layer_id)
    if node is None:
        return root.insertLayer(0, raster)
    return node.parent().insertLayer(node.parent().children().index(node) + 1, raster)


def _add_weather(layer_id: str, rates: QgsRasterLayer) -> None:
    _add_below(layer_id, tr("Rain rate"), rates).setItemVisibilityChecked(False)
    add_suited_effect(rates, "weather")
