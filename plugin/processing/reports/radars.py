"""Puts a study of radars into words, maps and plots."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from qgis.core import QgsRasterLayer

from ...core.parameters import Number
from ...coverage.horizon import Horizon
from ...coverage.horizon_plot import horizon_svg
from ...effects.radar.palettes import HEIGHT_CLASSES, OVERLAP_CLASSES
from ...effects.radar.parameters import ELEVATIONS, EQUATION, SITE
from ...geo.height_units import unit_name
from ...messages import tr
from .findings import (
    ALONE_COLOR,
    GAP_COLOR,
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
from .layout.map_styles import paint_classes, paint_relief
from .layout.text import font_family
from .numbers import length_text, percent_text, value_text
from .radar_study import RadarStudy
from .zones import Zones

_RANGE, _MAST, _ANTENNA, _K_FACTOR = SITE
_NOTED_SHARE = 0.001


def radar_findings(study: RadarStudy, files: ReportFiles, zones: Zones) -> Findings:
    """Returns what a finished study has found."""

    def share_map(name: str, title: str, text: str, legend: Legend) -> ShareMap:
        shares = [Share(*each, area) for each, area in zip(legend, study.areas_m2[name].tolist())]
        return ShareMap(title, text, _layer(study, files, name, title, legend), shares)

    gap, overlap_m2 = (GAP_COLOR, tr("Gap")), study.areas_m2["overlap"]
    text = (
        tr("Ground counts as covered where a radar sees a target {height} above sea level.")
        if study.goal.above_sea
        else tr("Ground counts as covered where a radar sees a target {height} above it.")
        if study.goal.height_m
        else tr("Ground counts as covered where a radar sees the ground itself.")
    )
    covered_means = text.format(height=length_text(study.goal.height_m))
    area_means = zones.meaning(tr("The study area is the ground within any range and sector."))
    if study.share_off_terrain > _NOTED_SHARE:
        text = tr("The {share} of it that lies beyond the elevation data is left out.")
        area_means += " " + text.format(share=percent_text(study.share_off_terrain, 1))
    return Findings(
        crs=study.terrain.crs,
        area=study.area,
        total_m2=float(overlap_m2.sum()),
        covered_m2=float(overlap_m2[1:].sum()),
        sensors=[_sensor(study, files, index) for index in range(len(study.sites))],
        noun=tr("Radar"),
        covered_means=covered_means,
        area_means=area_means,
        maps=[
            share_map(
                "overlap",
                tr("Coverage"),
                f"{covered_means} {tr('The map shows how many radars see each place.')}",
                [gap, *(each[1:] for each in OVERLAP_CLASSES)],
            ),
            share_map(
                "heights",
                tr("Lowest visible height"),
                tr("The map shows how high above the ground a target must be to be seen."),
                [*(each[1:] for each in HEIGHT_CLASSES), ("#8a949f", tr("Outside every beam"))],
            ),
        ],
        gap_layer=_layer(study, files, "gaps", tr("Gaps"), [gap]),
        gaps=study.gaps,
        spare_map=share_map(
            "spare",
            tr("If one radar fails"),
            tr("Ground that only one radar covers becomes a gap if that radar fails."),
            [
                gap,
                (ALONE_COLOR, tr("Depends on one")),
                (SHARED_COLOR, tr("Outlasts any one failure")),
            ],
        ),
        method=_method(),
        ground=_ground(study),
        zone_columns=(tr("Covered"), tr("Covered twice")),
        zones=[
            Zone(name, gap + one + more, (one + more, more))
            for name, (gap, one, more) in study.zones
        ],
        relief=paint_relief(files.raster(study.rasters["relief"], tr("Relief"))),
    )


def _layer(
    study: RadarStudy, files: ReportFiles, name: str, title: str, legend: Legend
) -> QgsRasterLayer:
    return paint_classes(files.raster(study.rasters[name], title), legend)


def _sensor(study: RadarStudy, files: ReportFiles, index: int) -> Sensor:
    site, horizon, key = study.sites[index], study.horizons[index], f"site_{index + 1}"
    name, (_, alone_m2, shared_m2) = study.names[site.feature_id], study.areas_m2[key].tolist()
    position = study.parts.geometries[index].asPoint()
    values = _values(study, index) + _horizon_values(horizon)
    sensor = Sensor(
        site.feature_id,
        name,
        position,
        study.outlines[index],
        alone_m2 + shared_m2,
        alone_m2,
        values,
    )
    if key in study.rasters:
        sensor.legend = [
            ("#6b7480", tr("Hidden from it")),
            (ALONE_COLOR, tr("Covered by it alone")),
            (SHARED_COLOR, tr("Covered by others too")),
        ]
        sensor.layer = _layer(study, files, key, f"{index + 1} {name}", sensor.legend)
    if len(horizon.bearing_deg):
        sensor.pictures = [files.folder / f"{key}.svg"]
        sensor.pictures[0].write_text(horizon_svg(site, horizon, font_family()), encoding="utf-8")
        sensor.caption = tr("The horizon within range, by true bearing.")
        if horizon.doubtful.any():
            sensor.caption += " " + tr("Grey dots mark lines that meet a void or leave the data.")
    return sensor


def _values(study: RadarStudy, index: int) -> Rows:
    def given(parameters: Sequence[Number]) -> Rows:
        values = ((each, study.parts[each.name][index]) for each in parameters)
        return [(each.label, value_text(each, it)) for each, it in values if not math.isnan(it)]

    site, ground_m = study.sites[index], float(study.ground_m[index])
    rows = [(_ANTENNA.label, length_text(site.antenna_m))]
    if not math.isnan(ground_m):
        rows.append((_MAST.label, length_text(site.antenna_m - ground_m)))
    rows.append((_RANGE.label, length_text(site.range_m)))
    ends = (f"{round(site.sector_from_deg + turn, 1) % 360:g}°" for turn in (0, site.sector_deg))
    rows.append((tr("Sector"), " … ".join(ends) if site.sector_deg < 360 else tr("All round")))
    has_power = not math.isnan(study.parts["power_kw"][index])
    rows += given([*ELEVATIONS, *(EQUATION if has_power else ())])
    return [*rows, (_K_FACTOR.label, f"{site.k_factor:.3g}")]


def _horizon_values(horizon: Horizon) -> Rows:
    if not len(horizon.bearing_deg):
        return []
    top = int(np.argmax(horizon.angle_deg))
    text = tr("{angle}° toward {bearing}°").format(
        angle=f"{horizon.angle_deg[top]:.2f}", bearing=f"{horizon.bearing_deg[top]:.0f}"
    )
    return [(tr("Highest screening"), text)]


def _method() -> list[str]:
    return [
        tr(
            "A target is seen where the line from an antenna to it clears the terrain and any "
            "obstacles, and lies within that radar's range, sector and elevations. Lines follow "
            "geodesics over every cell of the elevation. Refraction is modelled by an earth that "
            "is larger by each site's earth factor; 1.33 is the standard atmosphere."
        ),
        tr(
            "This is geometry alone. It leaves out diffraction, ducting, reflections, clutter, "
            "jamming and the shape of the beam, so a target in sight is not certain to be "
            "detected. Trees and buildings count only if the elevation or the obstacles hold "
            "them. A void in the elevation hides nothing, and is no part of the study area."
        ),
    ]


def _ground(study: RadarStudy) -> Rows:
    steps_m = np.abs(study.sites[0].frame.steps_m())[::-1]

    def size(stride: int) -> str:
        return (
            " × ".join(
                dict.fromkeys(
                    f"{each:,.3g}" if each < 100 else f"{each:,.0f}" for each in stride * steps_m
                )
            )
            + " m"
        )

    rows = [
        (tr("Elevation"), study.dem_name),
        (tr("Its CRS"), study.terrain.crs.userFriendlyIdentifier()),
        (tr("Its cells"), size(1)),
        (tr("Unit of elevation"), unit_name(study.terrain.unit_m)),
    ]
    return (
        rows if study.stride == 1 else [*rows, (tr("Areas are counted every"), size(study.stride))]
    )
