"""Reads one row for each moving object, in place of all the rows that give its fixes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from qgis.core import (
    QgsExpressionContext,
    QgsExpressionContextScope,
    QgsFeature,
    QgsFeatureRequest,
    QgsGeometry,
    QgsPoint,
    QgsVectorLayer,
)

from ..core.context import BuildContext
from ..core.effect import MotionReader, Values
from ..core.motion import Motion
from ..core.parts import Parts
from ..geo.frames import metres_per_height_unit
from ..geo.tracks import Poses
from ..messages import tr
from ..sources.features import FeatureSource, without_geometry
from .inputs import Inputs, project_of
from .reader import FeatureReader, Row
from .style import Style


@dataclass
class RiderReader(FeatureReader):
    """Reads each object where it is, with the values of the fix that it last passed."""

    motion: MotionReader | None = None
    _poses: Poses | None = None

    def read(self, context: BuildContext) -> Parts:
        self._poses = self._chosen_poses(self.motion(context), context) if self.motion else None
        return super().read(context)

    def _chosen_poses(self, motion: Motion, context: BuildContext) -> Poses:
        if motion.loops is not None:
            context.problems.note(
                tr(
                    "It rides on tracks, and stands still while they replay in a loop. Switch the "
                    "Temporal Controller on to move both."
                )
            )
        return motion.poses()

    def _rows(
        self, context: BuildContext, expressions: QgsExpressionContext, request: QgsFeatureRequest
    ) -> Iterator[Row]:
        if self._poses is None or not len(self._poses.ids):
            return
        poses, scope = self._poses, QgsExpressionContextScope()
        expressions.appendScope(scope)
        readers = self._field_readers(expressions)
        features: dict[int, QgsFeature] = {}
        if readers:
            wanted = without_geometry().setFilterFids(poses.ids.tolist())
            features = {each.id(): each for each in self.features.getFeatures(wanted)}
        # read() takes a Z in the layer's own unit.
        heights = np.where(poses.on_ground, np.nan, poses.points[:, 2])
        heights = heights / metres_per_height_unit(self.crs)
        points = np.column_stack([poses.points[:, :2], heights]).tolist()
        for row, feature_id in enumerate(poses.ids.tolist()):
            values = []
            if readers:
                context.check_canceled()
                expressions.setFeature(features.get(feature_id) or QgsFeature(feature_id))
                scope.setVariable("track_heading", float(poses.heading_deg[row]))
                scope.setVariable("track_pitch", float(poses.pitch_deg[row]))
                scope.setVariable("track_roll", float(poses.roll_deg[row]))
                scope.setVariable("track_speed", float(poses.speed_m_s[row]))
                scope.setVariable("track_height", float(poses.points[row, 2]))
                values = [self._value(p, read, expressions, context) for p, read in readers.items()]
            yield Row(feature_id, [QgsGeometry(QgsPoint(*points[row]))], values)


class MoverReader(RiderReader):
    """Reads the effect that draws the tracks. It has a row for each, even while that is nowhere."""

    def _chosen_poses(self, motion: Motion, context: BuildContext) -> Poses:
        context.motion = motion
        for note in motion.tracks.notes:
            context.problems.note(note)
        tracks = motion.tracks
        first = tracks.stretches[:, 0]
        owners = tracks.tracks[first]
        times_s = motion.times_s(owners, 0.0)
        # Each track takes its last stretch that has begun, or else its first.
        is_open = (tracks.seconds[first] <= times_s) | (np.diff(owners, prepend=-1) > 0)
        chosen = np.flatnonzero(is_open)
        chosen = chosen[np.diff(owners[chosen], append=-1) != 0]
        return tracks.poses(chosen, times_s[chosen])


def motion_values(layer: QgsVectorLayer, mover: Style) -> Values:
    """Returns the values that Effect.motion takes."""
    values = {p.name: mover.override(p) or p.checked(mover.value(p)) for p in mover.parameters}
    return {**values, "source": layer, "units": mover.units}


def moving_reader(
    layer: QgsVectorLayer, mover: Style, kind: type[RiderReader] = RiderReader
) -> RiderReader:
    """Returns a reader of a layer that an effect with this style makes tracks of."""
    version = Inputs(project_of(layer)).add_layer(layer).key
    reader = kind(FeatureSource(layer), layer.crs3D(), (), layer.createExpressionContext())
    reader.motion = mover.effect.motion and mover.effect.motion(
        motion_values(layer, mover), version
    )
    return reader
