"""effects3d:rendervideo"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import closing
from typing import TYPE_CHECKING, Any

from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsDateTimeRange,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterFileDestination,
)
from qgis.PyQt.QtCore import QDateTime

from ..geo.features import feature_parts
from ..messages import EffectError, FeatureProblems, tr
from .algorithm import Run
from .rendering import REAL, Rendering

if TYPE_CHECKING:
    from ..export import camera_paths
    from ..export.scenes import ExportScene

_STILL, _KEYFRAMES, _ORBIT, _LINE = range(4)
_MOST_FRAMES = 99_999


class RenderVideo(Rendering):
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
        self.add(
            QgsProcessingParameterEnum("CAMERA", tr("Camera"), kinds, defaultValue=_STILL),
            tr("How it moves."),
        )
        self.add_number(
            "DURATION",
            tr("Duration (s)"),
            tr("Without one: the keyframes', or 10 s."),
            REAL,
            None,
            0.01,
            86_400,
        )
        self.add_number("FPS", tr("Frames a second"), "", REAL, 30, 1, 120)
        self.add_picture()
        lines = [Qgis.ProcessingSourceType.VectorLine]
        self.add(
            QgsProcessingParameterFeatureSource("LINE", tr("Line"), lines, optional=True),
            tr("The first is flown along."),
        )
        self.add_number(
            "LINE_HEIGHT",
            tr("Flying height"),
            tr("Above the ground, for a line with no Z."),
            REAL,
            300,
            0,
            1e6,
            True,
        )
        self.add_number(
            "LINE_TILT",
            tr("Flying tilt (°)"),
            tr("Down from the horizon."),
            REAL,
            20,
            -89,
            89,
            True,
        )
        self.add_number(
            "ORBIT",
            tr("Orbit (°)"),
            tr("Clockwise about the target."),
            REAL,
            360,
            -3600,
            3600,
            True,
        )
        self.add_number(
            "SPEED",
            tr("Effect speed"),
            tr("Above 1, there is no lightning."),
            REAL,
            1,
            0,
            1000,
            True,
        )
        formats = "MP4 (*.mp4);;WebM (*.webm);;GIF (*.gif);;AVI (*.avi);;PNG (*.png)"
        self.add(QgsProcessingParameterFileDestination("OUTPUT", tr("Video"), formats))

    def compute(self, run: Run) -> None:
        from ..views.offscreen import Shot
        from .film_outputs import FilmOutput

        rate, speed = run.get("Double", "FPS"), run.get("Double", "SPEED")
        output = FilmOutput(run, "OUTPUT", self.size(run), rate)
        staging, times = self.stage(run), self.map_times(run)
        move, duration_s = self._move(run, staging)
        count = max(
            round(rate * (run.get("Double", "DURATION") if run.has("DURATION") else duration_s)), 1
        )
        if count > _MOST_FRAMES:
            raise EffectError(
                tr("DURATION: a film may have {most} frames.").format(most=f"{_MOST_FRAMES:,}")
            )
        # An orbit stops a frame short, so that a full one loops.
        steps = count if run.get("Enum", "CAMERA") == _ORBIT else max(count - 1, 1)
        shots = [
            Shot(
                *move(frame / steps),
                run.get("Double", "TIME") + speed * frame / rate,
                times and _span(*times, frame, count),
            )
            for frame in range(count)
        ]
        with closing(self.frames(run, staging, shots, speed)) as frames:
            output.write(frames)

    def _move(self, run: Run, staging: ExportScene) -> tuple[camera_paths.Move, float]:
        from ..export import camera_paths

        kind = run.get("Enum", "CAMERA")
        if kind == _KEYFRAMES:
            if staging.view.isNull():
                raise EffectError(tr("VIEW: name the 3D view that has the keyframes."))
            return camera_paths.keyframes(staging.view, staging.settings)
        if kind == _LINE:
            source = run.source("LINE")
            to_scene = QgsCoordinateTransform(
                source.sourceCrs(), staging.settings.crs(), run.context.transformContext()
            )
            kinds = (Qgis.GeometryType.Line,)
            lines = (
                p
                for f in source.getFeatures()
                for p in feature_parts(f, kinds, to_scene, FeatureProblems())
            )
            line = next((each for each in lines if each.length()), None)
            if line is None:
                raise EffectError(
                    tr("LINE: “{layer}” has no line.").format(layer=source.sourceName())
                )
            return camera_paths.along(
                line,
                run.get("Double", "LINE_HEIGHT"),
                run.get("Double", "LINE_TILT"),
                staging.settings,
            ), 10.0
        return (
            camera_paths.orbit(staging.look, run.get("Double", "ORBIT"))
            if kind == _ORBIT
            else camera_paths.still(staging.look)
        ), 10.0


def _span(start: QDateTime, end: QDateTime, frame: int, count: int) -> QgsDateTimeRange:
    """The first frame begins at the start, and the last at the end."""
    step_ms = start.msecsTo(end) / max(count - 1, 1)
    first, last = (start.addMSecs(round(step_ms * number)) for number in (frame, frame + 1))
    return QgsDateTimeRange(first, last, True, not step_ms)
