"""Puts a study of cameras into words and maps."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from qgis.core import QgsFeature, QgsGeometry, QgsMapLayer, QgsProcessingUtils

from ...coverage.camera import Camera
from ...effects.camera.bands import BAND_COLORS, band_colors
from ...effects.camera.parameters import LENS, POSE, CameraKind
from ...geo.terrain import GriddedTerrain
from ...messages import EffectError, tr
from .. import styles
from ..algorithm import Run
from ..camera_tables import band_name
from .camera_study import CameraStudy
from .camera_views import CameraView, draw_limits
from .findings import (
    ALONE_COLOR,
    SHARED_COLOR,
    Findings,
    Legend,
    Rows,
    Sensor,
    Share,
    ShareMap,
    Zone,
)
from .layout.files import ReportFiles
from .layout.map_styles import OPACITY, as_printed, paint_areas
from .numbers import length_text
from .zones import Zones

_LABELS = {each.name: each.label for each in (*POSE, *LENS)}
_KINDS = dict(next(each for each in POSE if isinstance(each, CameraKind)).options)
_MOST_BANDS = 10
_GAP_COLOR = "#8f0f14"  # It must differ from the pink of the highest band.
_CLEAR = "#00000000"


def camera_outputs(files: ReportFiles) -> dict[str, str]:
    """Returns where a study's results go."""
    names = {
        "OUTPUT": "density.tif",
        "OVERLAP": "overlap.tif",
        "BLIND": "gaps.gpkg",
        "COVERED": "covered.gpkg",
        "SCHEDULE": "schedule.gpkg",
    }
    return {key: str(files.folder / name) for key, name in names.items()}


def camera_findings(
    run: Run, study: CameraStudy, files: ReportFiles, zones: Zones, ramp: str
) -> Findings:
    """Returns what a finished study has found. `ramp` has the colours of the bands."""
    paths, bands = camera_outputs(files), list(study.labels)
    legend = list(zip(band_colors(ramp or BAND_COLORS, len(bands)), study.labels.values()))
    whole, *parts = (_zone(row, bands) for row in _rows(run, paths["COVERED"]))
    if not whole.area_m2:
        raise EffectError(tr("There is nothing to cover: the area has no open ground."))
    density = files.raster(Path(paths["OUTPUT"]), tr("Best pixel density"))
    limits = [*np.nextafter(np.array(bands[1:], np.float32), 0).tolist(), math.inf]
    _paint(density, [(limit, *each) for limit, each in zip(limits, legend)])
    sensors = _sensors(study, _rows(run, paths["SCHEDULE"]), density, legend)

    covered_m2, lost_m2 = whole.covered_m2[0], sum(each.lost_m2 for each in sensors)
    gap = Share(_GAP_COLOR, tr("Gap"), whole.area_m2 - covered_m2)
    in_bands_m2 = -np.diff([*whole.covered_m2, 0])
    spare = [
        Share(ALONE_COLOR, tr("Depends on one"), min(lost_m2, covered_m2)),
        Share(SHARED_COLOR, tr("Outlasts any one failure"), max(covered_m2 - lost_m2, 0)),
    ]
    overlap = files.raster(Path(paths["OVERLAP"]), tr("Overlap count"))
    _paint(overlap, [(limit, *each[:2]) for limit, each in zip((1, math.inf), spare)])
    gap_layer = files.vector(Path(paths["BLIND"]), tr("Gaps"))
    paint_areas(gap_layer, as_printed(_GAP_COLOR).name(), "")
    covered_means = tr(
        "Ground counts as covered where a camera sees a face {height} above it with at least "
        "{density} pixels a metre."
    ).format(height=length_text(study.plan.face_m), density=f"{bands[0]:g}")
    return Findings(
        crs=study.crs,
        area=study.area,
        total_m2=whole.area_m2,
        covered_m2=covered_m2,
        sensors=sensors,
        noun=tr("Camera"),
        covered_means=covered_means,
        area_means=zones.meaning(tr("The study area is the ground that the cameras are aimed at."))
        + f" {tr('Buildings are left out of it.')}",
        maps=[
            ShareMap(
                tr("Coverage"),
                f"{covered_means} {tr('The map shows the best density at each place.')}",
                density,
                [gap, *(Share(*each, area) for each, area in zip(legend, in_bands_m2.tolist()))],
            )
        ],
        gap_layer=gap_layer,
        gaps=[(row["area_m2"], QgsGeometry(row.geometry())) for row in gap_layer.getFeatures()],
        spare_map=ShareMap(
            tr("If one camera fails"),
            tr("Ground that only one camera covers becomes a gap if that camera fails."),
            overlap,
            [gap, *spare],
        ),
        method=_method(),
        ground=_ground(study),
        zone_columns=[f"≥ {band:g} px/m" for band in bands],
        zones=parts,
        backdrop=[gap_layer],
    )


def _rows(run: Run, path: str) -> list[QgsFeature]:
    return list(QgsProcessingUtils.mapLayerFromString(path, run.context).getFeatures())


def _zone(row: QgsFeature, bands: Sequence[float]) -> Zone:
    shares_pct = (row[f"pct_{band_name(band)}"] or 0 for band in bands)
    return Zone(row["name"] or "", row["open_m2"], [row["open_m2"] * it / 100 for it in shares_pct])


def _paint(layer: QgsMapLayer, classes: Sequence[tuple[float, str, str]]) -> None:
    styles.classed(((0, _CLEAR, ""), *classes))(layer)
    layer.setOpacity(OPACITY)


def _sensors(
    study: CameraStudy, schedule: Sequence[QgsFeature], density: QgsMapLayer, legend: Legend
) -> list[Sensor]:
    """Returns a sensor for each feature, with a view for each of its directions."""
    indices: dict[int, list[int]] = {}
    for index, camera in enumerate(study.plan.cameras):
        indices.setdefault(camera.feature_id, []).append(index)
    sensors = []
    for feature_id, own in indices.items():
        row, cameras = schedule[own[0]], [study.plan.cameras[index] for index in own]
        outline = QgsGeometry.unaryUnion([study.outlines[index] for index in own])
        values = _values([schedule[index] for index in own], study.labels)
        areas_m2 = row["covered_m2"], row["lost_m2"]
        sensor = Sensor(
            feature_id, row["name"], row.geometry().asPoint(), outline, *areas_m2, values
        )
        views = [study.views[index] for index, it in zip(own, cameras) if not it.is_indoors]
        sensor.views = [
            (it.viewpoint, partial(draw_limits, view=it, legend=legend)) for it in views
        ]
        sensor.caption = _caption(cameras[0], views, study.plan.parts["roll_deg"][own[0]])
        sensor.layer, sensor.legend = density, legend
        sensors.append(sensor)
    return sensors


def _caption(camera: Camera, views: Sequence[CameraView], roll_deg: float) -> str:
    if not views:
        return tr("It lies inside a building, and covers nothing.")
    text = tr("Its view toward {bearings}. A person nearer than a line is seen at that density.")
    bearings = ", ".join(f"{round(view.bearing_deg) % 360}°" for view in views)
    sentences = [text.format(bearings=bearings)]
    if camera.pan:
        sentences.append(tr("This is the most open part of its sweep."))
    if roll_deg:
        sentences.append(tr("Its roll is not shown."))
    return " ".join(sentences)


def _values(rows: Sequence[Any], labels: Mapping[float, str]) -> Rows:
    def angles(name: str) -> tuple[str, str]:
        texts = dict.fromkeys(f"{round(row[name], 1):g}°" for row in rows)
        return _LABELS[name], ", ".join(texts)

    row = rows[0]
    return [
        (_LABELS["kind"], _KINDS[row["kind"]]),
        (_LABELS["height_m"], length_text(row["height_m"])),
        *map(angles, ("heading_deg", "tilt_deg", *(["pan_deg"] if row["pan_deg"] else []))),
        angles("fov_deg"),
        (tr("Resolution"), f"{row['width_px']} × {row['height_px']} px"),
        *(
            (
                label,
                tr("to {distance}").format(distance=length_text(row[f"reach_{band_name(band)}"])),
            )
            for band, label in list(labels.items())[:_MOST_BANDS]
        ),
    ]


def _method() -> list[str]:
    return [
        tr(
            "A face is seen where the line from a lens to it clears the terrain and any obstacles, "
            "and lies within that camera's picture and range. Its density is the focal length in "
            "pixels divided by its distance along the camera's axis. The named densities are "
            "those of IEC 62676-4."
        ),
        tr(
            "This is geometry alone, for a lens without distortion. It leaves out light, weather, "
            "focus, compression and the angle at which a face is turned. Trees, signs and vehicles "
            "count only if the elevation or the obstacles hold them. A sweeping camera counts "
            "wherever it can turn to, though it sees only part of that at a time."
        ),
    ]


def _ground(study: CameraStudy) -> Rows:
    ground = study.ground
    name = ground.name if isinstance(ground, GriddedTerrain) else tr("None: the ground is flat")
    return [
        (tr("Elevation"), name),
        (tr("Areas are counted every"), f"{study.cell_m:g} m"),
    ]
