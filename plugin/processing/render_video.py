"""Implements effects3d:rendervideo, which films the 3D scene."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import closing
from typing import TYPE_CHECKING, Any

from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsDateTimeRange,
    QgsGeometry,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterFileDestination,
    QgsProject,
)
from qgis.PyQt.QtCore import QDateTime

from ..geo.features import feature_parts
from ..messages import EffectError, FeatureProblems, tr
from ..sources.times import instant
from ..views.setup import scene_crs
from .algorithm import Run
from .rendering import DOUBLE, RenderAlgorithm

if TYPE_CHECKING:
    from ..export import camera_paths
    from ..export.scenes import ExportScene
    from ..export.storyboard import Storyboard
    from ..views.offscreen import Shot

_STILL, _KEYFRAMES, _ORBIT, _LINE, FOLLOW, STORYBOARD = range(6)
_MOST_FRAMES = 99_999
_DEFAULT_DURATION_S = 10.0


class RenderVideo(RenderAlgorithm):
    NAME = "rendervideo"
    TITLE = tr("Render 3D video")
    HELP = tr(
        "Films the project's terrain, visible layers and effects. Time advances by fixed steps and "
        "each frame waits for its tiles, so a slow machine makes the same film. It needs a "
        "display, or xvfb-run.\n"
        "MP4, WebM and GIF need ffmpeg. Without it, the film is saved as AVI. For a name that ends "
        "in .png, the frames are written as name_00001.png and so on."
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        kinds = [tr("Still"), tr("The view's keyframes"), tr("Orbit"), tr("Along a line")]
        kinds += [tr("Following a track"), tr("The storyboard")]
        self.add(
            QgsProcessingParameterEnum("CAMERA", tr("Camera"), kinds, defaultValue=_STILL),
            tr("How it moves."),
        )
        self.add_number(
            "DURATION",
            tr("Duration (s)"),
            tr("Without one: the keyframes', or 10 s."),
            DOUBLE,
            None,
            0.01,
            86_400,
        )
        self.add_number("FPS", tr("Frames a second"), "", DOUBLE, 30, 1, 120)
        self.add_picture_parameters()
        lines = [Qgis.ProcessingSourceType.VectorLine]
        self.add(
            QgsProcessingParameterFeatureSource("LINE", tr("Line"), lines, optional=True),
            tr("The first is flown along."),
        )
        self.add_number(
            "LINE_HEIGHT",
            tr("Flying height"),
            tr("Above the ground, for a line with no Z."),
            DOUBLE,
            300,
            0,
            1e6,
            advanced=True,
        )
        self.add_number(
            "LINE_TILT",
            tr("Flying tilt (°)"),
            tr("Down from the horizon."),
            DOUBLE,
            20,
            -89,
            89,
            advanced=True,
        )
        self.add_number(
            "ORBIT",
            tr("Orbit (°)"),
            tr("Clockwise about the target."),
            DOUBLE,
            360,
            -3600,
            3600,
            advanced=True,
        )
        self.add_number(
            "SPEED",
            tr("Effect speed"),
            tr("Above 1, there is no lightning."),
            DOUBLE,
            1,
            0,
            1000,
            advanced=True,
        )
        formats = "MP4 (*.mp4);;WebM (*.webm);;GIF (*.gif);;AVI (*.avi);;PNG (*.png)"
        self.add(QgsProcessingParameterFileDestination("OUTPUT", tr("Video"), formats))

    def compute(self, run: Run) -> None:
        from ..export.following import followed
        from ..export.storyboard import Storyboard
        from ..views.offscreen import Shot
        from .film_outputs import FilmOutput

        rate, speed = run.get("Double", "FPS"), run.get("Double", "SPEED")
        output = FilmOutput(run, "OUTPUT", self.size(run), rate)
        is_story = run.get("Enum", "CAMERA") == STORYBOARD
        export = self.read_scene(run, _first_view() if is_story else None)
        story = Storyboard(QgsProject.instance(), export.settings.crs()) if is_story else None
        camera_at, duration_s = self._camera_path(run, export)
        times, duration_s = self.map_times(run), story.length_s if story else duration_s
        if run.has("DURATION"):
            duration_s = run.get("Double", "DURATION")
        count = max(round(rate * duration_s), 1)
        if count > _MOST_FRAMES:
            raise EffectError(
                tr("DURATION: a film may have {most} frames.").format(most=f"{_MOST_FRAMES:,}")
            )
        # An orbit stops a frame short, so that a full one loops.
        steps = count if run.get("Enum", "CAMERA") == _ORBIT else max(count - 1, 1)
        shots = [
            Shot(
                *camera_at(frame / steps),
                run.get("Double", "TIME") + speed * frame / rate,
                times and _span(*times, frame, count),
            )
            for frame in range(count)
        ]
        if run.get("Enum", "CAMERA") == FOLLOW:
            shots = followed(shots, export.settings)
        captions: list[str] = []
        if story is not None:
            shots, captions = _told(story, shots)
        with closing(self.frames(run, export, shots, speed, captions)) as frames:
            output.write(frames)

    def _camera_path(self, run: Run, export: ExportScene) -> tuple[camera_paths.CameraPath, float]:
        """Returns the camera's path, and the seconds that it takes if DURATION is not given."""
        from ..export import camera_paths

        kind = run.get("Enum", "CAMERA")
        if kind == _KEYFRAMES:
            if export.view.isNull():
                raise EffectError(tr("VIEW: name the 3D view that has the keyframes."))
            return camera_paths.keyframes(export.view, export.settings)
        if kind == _LINE:
            height, tilt_deg = run.get("Double", "LINE_HEIGHT"), run.get("Double", "LINE_TILT")
            path = camera_paths.along(_first_line(run, export), height, tilt_deg, export.settings)
        elif kind == _ORBIT:
            path = camera_paths.orbit(export.camera, run.get("Double", "ORBIT"))
        else:
            path = camera_paths.still(export.camera)
        return path, _DEFAULT_DURATION_S


def _first_view() -> camera_paths.EyeAndTarget:
    from ..export.storyboard import Storyboard

    project = QgsProject.instance()
    return Storyboard(project, scene_crs(project)).keyframes[0][:2]


def _told(story: Storyboard, shots: list[Shot]) -> tuple[list[Shot], list[str]]:
    """Returns the shots with the storyboard's cameras and times, and their captions."""
    states = [story.at(story.length_s * frame / len(shots)) for frame in range(len(shots))]
    told = []
    for shot, state in zip(shots, states):
        span = shot.span if state.time_s is None else instant(state.time_s)
        told.append(shot._replace(eye=state.eye, target=state.target, span=span))
    return told, [state.caption for state in states]


def _first_line(run: Run, export: ExportScene) -> QgsGeometry:
    """Returns the first line of LINE that has a length, in the scene's CRS."""
    source = run.source("LINE")
    to_scene = QgsCoordinateTransform(
        source.sourceCrs(), export.settings.crs(), run.context.transformContext()
    )
    for feature in source.getFeatures():
        for line in feature_parts(feature, (Qgis.GeometryType.Line,), to_scene, FeatureProblems()):
            if line.length():
                return line
    raise EffectError(tr("LINE: “{layer}” has no line.").format(layer=source.sourceName()))


def _span(start: QDateTime, end: QDateTime, frame: int, count: int) -> QgsDateTimeRange:
    """Returns a frame's map time. The first begins at `start`, and the last at `end`."""
    step_ms = start.msecsTo(end) / max(count - 1, 1)
    first, last = (start.addMSecs(round(step_ms * number)) for number in (frame, frame + 1))
    return QgsDateTimeRange(first, last, True, not step_ms)
