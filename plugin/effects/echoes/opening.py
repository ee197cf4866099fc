"""Turns radar files into a layer of their sites, with the echoes on it."""

from __future__ import annotations

import itertools
import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Callable

from qgis.core import QgsGeometry, QgsPointXY, QgsProject, QgsVectorLayer
from qgis.PyQt.QtGui import QColor

from ...geo.radar_maps import site_points
from ...layers.creation import add_effect_layer
from ...layers.layer import EffectLayer
from ...layers.surveys import zone_crs
from ...messages import EffectError, tr
from ...sources.radar.files import is_radar_file
from ...sources.radar.moments import MOMENTS, REFLECTIVITY
from ...sources.radar.series import FileProblems, Series, list_files, read_headers, read_series
from ...sources.times import time_text
from .stored_layers import Row, stored_layer

_FILES_TRIED = 12  # A dropped folder is taken if one of its first files is a radar's.
_LONGEST_RANGE_M = 600_000


def takes(path: str) -> bool:
    """Returns whether a dropped file or folder is a radar's."""
    if not Path(path).is_dir():
        return is_radar_file(path)
    folders = itertools.islice(os.walk(path), _FILES_TRIED)
    files = (str(Path(folder, name)) for folder, _, names in folders for name in sorted(names))
    return any(map(is_radar_file, itertools.islice(files, _FILES_TRIED)))


def prepare(
    paths: Sequence[str], progress: Callable[[float], None], given: Mapping[str, Any] | None = None
) -> Callable[[], EffectLayer]:
    """Reads the headers, on any thread. Returns a function that adds the layers to the project."""
    values = {**_as_parameters(paths), **(given or {})}
    files = list_files(values["file"], values["file_names"])
    headers = read_headers(files, FileProblems(), progress)
    found = {q.moment() for header in headers for s in header.sweeps for q in s.quantities}
    values.setdefault("moment", next((name for name in MOMENTS if name in found), REFLECTIVITY))
    if values["moment"] not in MOMENTS:
        raise ValueError(
            "moment: "
            + tr("{value} is not one of {options}").format(
                value=repr(values["moment"]), options=", ".join(MOMENTS)
            )
        )
    series = read_series(files, values["moment"], values.get("quantity", ""))
    values.setdefault("range_m", min(round(max(series.ranges_m), -2), _LONGEST_RANGE_M))
    if all(len(cycle.sweeps) == 1 for own in series.cycles for cycle in own):
        values.setdefault("display", "sweep")
    return partial(_add_layers, series, values)


def _as_parameters(paths: Sequence[str]) -> dict[str, str]:
    """Returns a file or a folder, and the names within it that give just these files."""
    paths = sorted({os.path.abspath(path) for path in paths})  # noqa: PTH100  # It keeps links.
    if len(paths) == 1:
        return {"file": paths[0], "file_names": ""}
    files = [file for path in paths for file in list_files(path)]
    try:
        folder = os.path.commonpath([str(Path(file).parent) for file in files])
    except ValueError:
        raise EffectError(tr("The files must be on one drive.")) from None
    if set(files) == {str(each) for each in Path(folder).iterdir()}:
        return {"file": folder, "file_names": ""}
    names = (Path(file).relative_to(folder).as_posix() for file in files)
    return {"file": folder, "file_names": "; ".join(names)}


def _add_layers(series: Series, values: dict[str, Any]) -> EffectLayer:
    names = ", ".join(site.name or tr("Radar") for site in series.sites)
    title = f"{names} {time_text(series.steps[0].start_s)}"
    sites = _sites_layer(series, names)
    return add_effect_layer(
        sites, "echoes", values.pop("preset", None), values.pop("name", title), values
    )


def _sites_layer(series: Series, name: str) -> QgsVectorLayer:
    """It is in UTM, because an empty project takes the CRS of its first layer."""
    project, sites = QgsProject.instance(), series.sites
    crs = zone_crs(sites[0].longitude, sites[0].latitude)
    rows: list[Row] = [
        (
            QgsGeometry.fromPointXY(QgsPointXY(*point)),
            {
                "name": site.name,
                "longitude": site.longitude,
                "latitude": site.latitude,
                "antenna_m": site.antenna_m,
            },
        )
        for site, point in zip(sites, site_points(sites, crs, project.transformContext()).tolist())
    ]
    layer = stored_layer(rows, crs, name)
    layer.renderer().symbol().setColor(QColor("white"))
    if not project.crs().isValid():
        project.setCrs(crs)
    project.addMapLayer(layer, addToLegend=False)
    project.layerTreeRoot().insertLayer(0, layer)
    return layer
