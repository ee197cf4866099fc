"""Implements effects3d:trackaccess, which finds when routes and tracks are seen."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from qgis.core import (
    Qgis,
    QgsMapLayer,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterField,
    QgsProcessingParameterVectorLayer,
)

from ..core.context import BuildContext
from ..core.parameters import Choice, Number
from ..core.parts import Parts
from ..messages import EffectError, tr
from .access_tables import AccessTables
from .algorithm import Run
from .camera_grid import working_crs
from .effect_inputs import EffectInputs, EffectLayerParameter, effect_inputs, effect_reader
from .radar_algorithm import RadarAlgorithm

if TYPE_CHECKING:
    from ..coverage.access import Sightings, Steps
    from ..geo.tracks import Tracks

_CAMERA_STEP_M = 0.5
_FIELDS = (
    ("name_field", "TRACK_NAME", tr("Track name"), tr("Points that share it are one track.")),
    ("time", "TRACK_TIME", tr("Track time"), tr("A point's time, or that at which a line starts.")),
    ("height", "TRACK_HEIGHT", tr("Track height"), tr("Without one, the geometry's Z counts.")),
)
_ABOVE = Choice(
    "track_above", tr("Track heights above"),
    tr("A track with no heights runs on the ground, at the target height."), "sea",
    (("sea", tr("Sea level")), ("ground", tr("Ground")), ("none", tr("Ignore the heights"))),
)  # fmt: skip
_SPEED = Number(
    "speed", tr("Speed"), tr("Along a line that has no times."), None, 0.01, 10_000, "m/s",
    automatic="15",
)  # fmt: skip


class _Found(NamedTuple):
    context: BuildContext
    steps: Steps
    sightings: list[Sightings]


class TrackAccess(RadarAlgorithm):
    NAME = "trackaccess"
    TITLE = tr("Track access")
    EFFECTS = ("radar", "camera")
    HELP = tr(
        "Finds when each route or track is seen, and by which sensors. The lines are cut wherever "
        "that changes, and a table gives each track's first detection and longest gap.\n"
        "The sensors are radars, or the cameras of a camera effect. A target counts as seen "
        "wherever a sensor can turn to it: the time between sweeps and the strength of the echo "
        "are left out. Nothing is tested across a gap in a track's fixes."
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add_sites(tr("Radar sites"), with_elevations=True)
        self.add_site_name()
        self.add_target()
        kinds = [Qgis.ProcessingSourceType.VectorPoint, Qgis.ProcessingSourceType.VectorLine]
        self.add(
            QgsProcessingParameterVectorLayer("TRACKS", tr("Tracks"), kinds, optional=True),
            tr("Timed points, or lines. Their fields are found by their names."),
        )
        self.add(
            EffectLayerParameter("TRACK_EFFECT", tr("Track effect")),
            tr("It replaces the tracks, and is read as it is drawn."),
        )
        for _, name, label, help in _FIELDS:
            field = QgsProcessingParameterField(name, label, None, "TRACKS", optional=True)
            self.add(field, help, advanced=True)
        self.add_choice(_ABOVE)
        self.add_value(_SPEED, per_feature=False)
        sink = QgsProcessingParameterFeatureSink
        self.add(
            sink("OUTPUT", tr("Seen and hidden parts"), Qgis.ProcessingSourceType.VectorLine),
            tr("A line for each spell in which the same sensors see a track."),
        )
        self.add(
            sink("SUMMARY", tr("Access summary"), Qgis.ProcessingSourceType.Vector, optional=True),
            tr("A row for each track."),
        )

    def inputs_of(self, layer: QgsMapLayer) -> EffectInputs:
        source_alone = effect_inputs(layer, self.EFFECTS, {})
        return source_alone if _is_camera(layer) else super().inputs_of(layer)

    def prepare_run(self, run: Run) -> None:
        from ..geo.fixes import FixReader
        from ..sources.track_fields import TrackSettings

        super().prepare_run(run)
        effect = run.required("Layer", "EFFECT") if run.has("EFFECT") else None
        self._cameras = effect_reader(effect) if effect and _is_camera(effect) else None
        if run.has("TRACK_EFFECT"):
            from ..effects.track.source import track_settings
            from ..layers.moving_reader import motion_values

            drawn = run.required("Layer", "TRACK_EFFECT")
            layer = effect_inputs(drawn, ("track",), {}, keyword="TRACK_EFFECT").values["INPUT"]
            settings = track_settings(motion_values(layer, drawn.effect_style()))
        elif run.has("TRACKS"):
            layer = run.required("VectorLayer", "TRACKS")
            settings = replace(
                TrackSettings(
                    heights_above=self.value(run, _ABOVE), speed_m_s=self.value(run, _SPEED)
                ),
                **{setting: run.get("String", name) for setting, name, *_ in _FIELDS},
            )
        else:
            raise EffectError(tr("Give the routes as TRACKS, or a track effect as TRACK_EFFECT."))
        self._fixes, self._tracks_name = FixReader(layer, settings), layer.name()

    def reach_m(self, run: Run, parts: Parts) -> Any:
        from ..effects.camera import coverage_reach_m

        return super().reach_m(run, parts) if self._cameras is None else coverage_reach_m(parts)

    def compute(self, run: Run) -> None:
        from ..coverage.access import spells
        from ..geo.fixes import EARLIEST_DATE_S

        context, steps, sightings = (self._by_cameras if self._cameras else self._by_radars)(run)
        found, tracks = spells(steps, sightings), steps.tracks
        if any(spell.is_unknown for spell in found):
            run.feedback.pushWarning(
                tr("Parts of the tracks lie in range where the terrain has no heights.")
            )
        names = self.feature_names(run, [each.sensor_id for each in sightings])
        tables = AccessTables(tracks, found, names, tracks.span[0] >= EARLIEST_DATE_S)
        tables.write_spells(run, context.crs)
        if run.has("SUMMARY"):
            tables.write_summary(run)

    def _tracks(self, run: Run, context: BuildContext) -> Tracks:
        from ..geo.track_cleaning import USUAL_SPEED_M_S, clean_tracks

        fixes = self._fixes.read(run.feedback)
        tracks = clean_tracks(fixes, context.crs, context.transform_context, context.terrain)
        for note in tracks.notes:
            run.feedback.pushWarning(f"{self._tracks_name}: {note}")
        if not (~tracks.is_first).any():
            text = tr("“{layer}” has no track with two usable positions.")
            raise EffectError(text.format(layer=self._tracks_name))
        if not tracks.is_timed and not fixes.settings.speed:
            text = tr("The routes have no times, and are travelled at {speed} m/s.")
            run.feedback.pushInfo(text.format(speed=fixes.settings.speed_m_s or USUAL_SPEED_M_S))
        if self._cameras is None:
            tracks.points[:, 0] += self.terrain.wrap_offset_deg(tracks.points[:, 0])
        return tracks

    def _by_radars(self, run: Run) -> _Found:
        from ..coverage.access import Steps, radar_sightings

        _, sites, context, cells = self.read_sites(run)
        boxes = [self.terrain.bounds(*site.window) for site in sites]
        half_cell_m = min(map(abs, sites[0].frame.steps_m())) / 2
        steps = Steps.along(self._tracks(run, context), boxes, half_cell_m)
        grid = self.terrain.grid(np.zeros((1, 1)), range(1), range(1))
        target, progress, sightings = self.target(run), run.progress_between(5, 90), []
        for site, box in zip(sites, boxes):
            near = steps.within(box)
            x, y, heights_m = steps.middles[near].T
            places = replace(grid, in_degrees=False).cells_at(x, y)
            ground_m = context.ground_m(np.column_stack(self.terrain.centres(*places)))
            target_m = target.height_m + (0 if target.above_sea else ground_m)
            above_m = np.maximum(np.where(steps.on_ground[near], target_m, heights_m) - ground_m, 0)
            sightings.append(radar_sightings(site, cells, near, places, above_m))
            progress(len(sightings) / len(sites))
        return _Found(context, steps, sightings)

    def _by_cameras(self, run: Run) -> _Found:
        from ..coverage.access import Steps, camera_sightings
        from ..effects.camera import lowest_band_px_m
        from ..effects.camera.mounting import aim_cameras, mount_cameras

        crs = working_crs(run.source("INPUT"))
        context = BuildContext(crs, self.ground, run.context.transformContext())
        context.feedback = run.feedback
        parts = self._cameras.read(context) if self._cameras else None
        if not parts:
            raise EffectError(tr("No camera has a usable position and heading."))
        self.fit_ground(run, parts, context)
        least_px_m, face_m = lowest_band_px_m(parts), parts["face_m"][0]
        parts = aim_cameras(parts, context)
        cameras = mount_cameras(parts.where(parts["known"]), context, least_px_m)
        self.report_problems(run, context)
        boxes = [camera.box_in_reach() for camera in cameras]
        steps, sightings = Steps.along(self._tracks(run, context), boxes, _CAMERA_STEP_M), []
        for camera, box in zip(cameras, boxes):
            run.check_canceled()
            near = steps.within(box)
            points, is_low = steps.middles[near], steps.on_ground[near]
            points[is_low, 2] = context.ground_m(points[is_low, :2]) + face_m
            sightings.append(camera_sightings(camera, near, points, least_px_m))
        return _Found(context, steps, sightings)


def _is_camera(layer: Any) -> bool:
    return bool(hasattr(layer, "effect_style") and layer.effect_style().effect_name == "camera")
