"""effects3d:renderimage and effects3d:rendervideo"""

from __future__ import annotations

from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from qgis._3d import Qgs3D
from qgis.core import (
    Qgis,
    QgsCoordinateTransform,
    QgsDateTimeRange,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterDateTime,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterNumber,
    QgsProcessingParameterString,
    QgsProject,
)
from qgis.PyQt.QtCore import QCoreApplication, QDateTime, QSize, Qt
from qgis.PyQt.QtGui import QImage

from ..effects.parameters import NumberList
from ..effects.tables import read_seconds
from ..export import moves
from ..export.films import FILM_SUFFIXES, has_ffmpeg, save_picture, write_film, write_pictures
from ..export.staging import Staging, staged
from ..export.titles import add_titles
from ..geo.features import feature_parts
from ..images import converted
from ..layers import registration
from ..layers.legend import legend_rows
from ..messages import EffectError, FeatureProblems, tr
from ..views.offscreen import LARGEST_SIDE, Shot, studio
from ..views.scene import shown_effects
from .algorithm import Algorithm, Run

_SUPERSAMPLING = (1, 2, 4)
_STILL, _KEYFRAMES, _ORBIT, _LINE = range(4)
_MOST_FRAMES = 99_999
_WHOLE, _REAL = (
    Qgis.ProcessingNumberParameterType.Integer,
    Qgis.ProcessingNumberParameterType.Double,
)


class _Rendering(Algorithm):
    def group(self) -> str:
        return tr("Export")

    def groupId(self) -> str:
        return "export"

    def flags(self) -> Qgis.ProcessingAlgorithmFlags:
        flags = Qgis.ProcessingAlgorithmFlag
        return super().flags() | flags.NoThreading | flags.RequiresProject

    def add_number(
        self,
        name: str,
        label: str,
        help: str,
        kind: Any,
        default: Any,
        low: float,
        high: float,
        advanced: bool = False,
    ) -> None:
        number = QgsProcessingParameterNumber(
            name, label, kind, default, default is None, low, high
        )
        number.setMetadata({"widget_wrapper": {"decimals": 2}})
        self.add(number, help, advanced)

    def add_text(self, name: str, label: str, help: str) -> None:
        self.add(QgsProcessingParameterString(name, label, optional=True), help)

    def add_picture(self) -> None:
        self.add_text(
            "VIEW",
            tr("3D view"),
            tr("The name of one in the project, for its settings and its camera."),
        )
        self.add_text(
            "EYE",
            tr("Eye"),
            tr("x; y; z in the scene's CRS. With a target, it replaces the view's camera."),
        )
        self.add_text(
            "TARGET",
            tr("Target"),
            tr("x; y; z. With neither a view nor an eye, the effects are framed."),
        )
        self.add_number("WIDTH", tr("Width"), tr("Pixels."), _WHOLE, 1920, 16, LARGEST_SIDE)
        self.add_number("HEIGHT", tr("Height"), tr("Pixels."), _WHOLE, 1080, 16, LARGEST_SIDE)
        labels = [tr("None"), "2 × 2", "4 × 4"]
        self.add(
            QgsProcessingParameterEnum(
                "SUPERSAMPLING", tr("Supersampling"), labels, defaultValue=0
            ),
            tr("Smooths edges."),
        )
        self.add(
            QgsProcessingParameterDateTime("START", tr("Map time from"), optional=True),
            tr("Without one, time picks no features."),
        )
        self.add(
            QgsProcessingParameterDateTime("END", tr("Map time to"), optional=True),
            tr("A film runs to here; a picture shows this span."),
        )
        self.add(
            QgsProcessingParameterBoolean("CLOCK", tr("Clock"), False),
            tr("The map time, or else the effect time."),
        )
        self.add(
            QgsProcessingParameterBoolean("LEGEND", tr("Legend"), False), tr("Of the effects.")
        )
        self.add_text("CAPTION", tr("Caption"), tr("Plain text, at the foot."))
        self.add_number(
            "TIME", tr("Effect time (s)"), tr("At the start."), _REAL, 0, 0, 1e7, advanced=True
        )

    def stage(self, run: Run) -> Staging:
        project = QgsProject.instance()
        if run.context.project() is not project:
            raise EffectError(tr("It draws the open project. Give qgis_process a --project_path."))
        Qgs3D.initialize()
        registration.register()
        points = []
        for name in ("EYE", "TARGET") if run.has("EYE") or run.has("TARGET") else ():
            try:
                x, y, z = NumberList(name, "", "", None, -1e9, 1e9).checked(
                    run.parameters.get(name) or ""
                )
            except ValueError:
                raise EffectError(
                    tr("{name}: give three numbers, as x; y; z.").format(name=name)
                ) from None
            points.append((x, y, z))
        if points and points[0] == points[1]:
            raise EffectError(tr("EYE and TARGET must differ."))
        return staged(
            project, run.get("String", "VIEW"), (points[0], points[1]) if points else None
        )

    def map_times(self, run: Run) -> tuple[QDateTime, QDateTime] | None:
        if not run.has("START") or not run.get("DateTime", "START").isValid():
            return None
        times = (run.get("DateTime", "START"), run.get("DateTime", "END"))
        start, end = (
            QDateTime.fromMSecsSinceEpoch(
                round(1000 * read_seconds(t if t.isValid() else times[0])), Qt.TimeSpec.UTC
            )
            for t in times
        )
        if end < start:
            raise EffectError(tr("END lies before START."))
        return start, end

    def size(self, run: Run) -> tuple[int, int]:
        return run.get("Int", "WIDTH"), run.get("Int", "HEIGHT")

    def frames(
        self, run: Run, staging: Staging, shots: Sequence[Shot], speed: float = 1.0
    ) -> Generator[QImage, None, None]:
        (width, height), samples = self.size(run), _SUPERSAMPLING[run.get("Enum", "SUPERSAMPLING")]
        if samples * max(width, height) > LARGEST_SIDE:
            raise EffectError(
                tr("SUPERSAMPLING: a side would exceed {most} pixels.").format(most=LARGEST_SIDE)
            )
        progress = run.stage(0, 100)
        with studio(
            staging.scene,
            (samples * width, samples * height),
            shots[0],
            samples,
            speed,
            run.feedback,
        ) as pictures:
            layers = (
                [layer for layer, _, _ in shown_effects(pictures.settings)][::-1]
                if run.get("Bool", "LEGEND")
                else []
            )
            legend = [
                row for layer in layers for row in ((None, layer.name()), *legend_rows(layer))
            ]
            for done, shot in enumerate(shots, 1):
                image = pictures.take(shot)
                while image.width() > width:  # by halves, each of which averages four pixels
                    image = converted(
                        image, image.format(), QSize(image.width() // 2, image.height() // 2)
                    )
                clock = (
                    f"{shot.time_s:.1f} s"
                    if shot.span is None
                    else shot.span.begin().toString("yyyy-MM-dd HH:mm")
                )
                add_titles(
                    image, clock * run.get("Bool", "CLOCK"), legend, run.get("String", "CAPTION")
                )
                yield image
                QCoreApplication.processEvents()  # lets Cancel be pressed
                progress(done / len(shots))


class RenderImage(_Rendering):
    NAME = "renderimage"
    TITLE = tr("Render 3D picture")
    HELP = tr(
        "Draws the project's terrain, visible layers and effects, once all have loaded. It needs "
        "a display, or xvfb-run."
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        self.add_picture()
        kinds = "PNG (*.png);;JPEG (*.jpg);;TIFF (*.tif)"
        self.add(QgsProcessingParameterFileDestination("OUTPUT", tr("Picture"), kinds))

    def compute(self, run: Run) -> None:
        staging, times = self.stage(run), self.map_times(run)
        shot = Shot(*staging.look, run.get("Double", "TIME"), times and QgsDateTimeRange(*times))
        (image,) = self.frames(run, staging, [shot])
        run.results["OUTPUT"] = run.get("FileOutput", "OUTPUT")
        save_picture(image, Path(run.results["OUTPUT"]))


class RenderVideo(_Rendering):
    NAME = "rendervideo"
    TITLE = tr("Render 3D video")
    HELP = tr(
        "Films the project's terrain, visible layers and effects. Time advances by fixed steps and "
        "each frame waits for its tiles, so a slow machine makes the same film. It needs a "
        "display, or xvfb-run.\n"
        "MP4, WebM and GIF need ffmpeg on the path. Without it, or for a name that ends in .png, "
        "the frames are written as name_00001.png and so on."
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
            _REAL,
            None,
            0.01,
            86_400,
        )
        self.add_number("FPS", tr("Frames a second"), "", _REAL, 30, 1, 120)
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
            _REAL,
            300,
            0,
            1e6,
            True,
        )
        self.add_number(
            "LINE_TILT",
            tr("Flying tilt (°)"),
            tr("Down from the horizon."),
            _REAL,
            20,
            -89,
            89,
            True,
        )
        self.add_number(
            "ORBIT",
            tr("Orbit (°)"),
            tr("Clockwise about the target."),
            _REAL,
            360,
            -3600,
            3600,
            True,
        )
        self.add_number(
            "SPEED",
            tr("Effect speed"),
            tr("Above 1, there is no lightning."),
            _REAL,
            1,
            0,
            1000,
            True,
        )
        formats = "MP4 (*.mp4);;WebM (*.webm);;GIF (*.gif);;PNG (*.png)"
        self.add(QgsProcessingParameterFileDestination("OUTPUT", tr("Video"), formats))

    def compute(self, run: Run) -> None:
        path, rate, speed = (
            Path(run.get("FileOutput", "OUTPUT")),
            run.get("Double", "FPS"),
            run.get("Double", "SPEED"),
        )
        if path.suffix.lower() not in FILM_SUFFIXES:
            raise EffectError(
                tr("OUTPUT: the name must end in one of {kinds}.").format(
                    kinds=", ".join(FILM_SUFFIXES)
                )
            )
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
        as_pictures = path.suffix.lower() == ".png"
        if not as_pictures and not has_ffmpeg():
            run.feedback.pushWarning(
                tr("ffmpeg is not on the path, so the frames are written as PNG files.")
            )
            as_pictures = True
        with closing(self.frames(run, staging, shots, speed)) as frames:
            written = (
                write_pictures(frames, path)
                if as_pictures
                else write_film(frames, path, self.size(run), rate)
            )
        run.results["OUTPUT"] = str(written)

    def _move(self, run: Run, staging: Staging) -> tuple[moves.Move, float]:
        kind = run.get("Enum", "CAMERA")
        if kind == _KEYFRAMES:
            if staging.view.isNull():
                raise EffectError(tr("VIEW: name the 3D view that has the keyframes."))
            return moves.keyframes(staging.view, staging.settings)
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
            return moves.along(
                line,
                run.get("Double", "LINE_HEIGHT"),
                run.get("Double", "LINE_TILT"),
                staging.settings,
            ), 10.0
        return (
            moves.orbit(staging.look, run.get("Double", "ORBIT"))
            if kind == _ORBIT
            else moves.still(staging.look)
        ), 10.0


def _span(start: QDateTime, end: QDateTime, frame: int, count: int) -> QgsDateTimeRange:
    """The first frame begins at the start, and the last at the end."""
    step_ms = start.msecsTo(end) / max(count - 1, 1)
    first, last = (start.addMSecs(round(step_ms * number)) for number in (frame, frame + 1))
    return QgsDateTimeRange(first, last, True, not step_ms)
