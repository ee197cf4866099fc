"""Holds what the algorithms that export pictures and films share."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import TYPE_CHECKING, Any

from qgis.core import (
    Qgis,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterDateTime,
    QgsProcessingParameterEnum,
    QgsProcessingParameterNumber,
    QgsProcessingParameterString,
    QgsProcessingParameterVectorLayer,
    QgsProject,
)
from qgis.PyQt.QtCore import QCoreApplication, QDateTime, QSize, Qt
from qgis.PyQt.QtGui import QImage

from ..core.parameters import NumberList
from ..layers import registration
from ..messages import EffectError, tr
from ..sources.times import read_seconds
from ..views.setup import LARGEST_SIDE
from .algorithm import Algorithm, Run

if TYPE_CHECKING:
    from ..export.camera_paths import EyeAndTarget
    from ..export.scenes import ExportScene
    from ..views.offscreen import Shot

_SUPERSAMPLING = (1, 2, 4)
INTEGER, DOUBLE = (
    Qgis.ProcessingNumberParameterType.Integer,
    Qgis.ProcessingNumberParameterType.Double,
)


class RenderAlgorithm(Algorithm):
    """An algorithm that draws the open project in 3D. It runs on the main thread."""

    GROUP, GROUP_ID = tr("Export"), "export"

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
        """Adds a number from `low` to `high`. It is optional if it has no default."""
        number = QgsProcessingParameterNumber(
            name, label, kind, default, default is None, low, high
        )
        number.setMetadata({"widget_wrapper": {"decimals": 2}})
        self.add(number, help, advanced)

    def add_text(self, name: str, label: str, help: str) -> None:
        self.add(QgsProcessingParameterString(name, label, optional=True), help)

    def add_picture_parameters(self) -> None:
        """Adds the parameters for the camera, the size, the times and the titles."""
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
        self.add_number("WIDTH", tr("Width"), tr("Pixels."), INTEGER, 1920, 16, LARGEST_SIDE)
        self.add_number("HEIGHT", tr("Height"), tr("Pixels."), INTEGER, 1080, 16, LARGEST_SIDE)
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
        for name, label, help in (
            ("TOTALS", tr("Running totals"), tr("What a flood or a fire has reached.")),
            ("GAUGE", tr("Gauge plot"), tr("A flood's readings, with a cursor at the map time.")),
            ("NORTH", tr("North arrow"), tr("It points to true north.")),
            ("CREDITS", tr("Data credits"), tr("The rights and attributions of the layers.")),
        ):
            self.add(QgsProcessingParameterBoolean(name, label, False), help)
        places = [Qgis.ProcessingSourceType.VectorAnyGeometry]
        self.add(
            QgsProcessingParameterVectorLayer("LABELS", tr("Place labels"), places, optional=True),
            tr("Its own labels, or else its names. Where two would overlap, the first shows."),
        )
        self.add_number(
            "TIME", tr("Effect time (s)"), tr("At the start."), DOUBLE, 0, 0, 1e7, advanced=True
        )

    def read_scene(self, run: Run, camera: EyeAndTarget | None = None) -> ExportScene:
        """Returns the scene and the camera that VIEW, EYE and TARGET describe.

        `camera` stands in for an eye and a target.
        """
        from qgis._3d import Qgs3D

        from ..export.scenes import export_scene

        project = QgsProject.instance()
        if run.context.project() is not project:
            raise EffectError(tr("It draws the open project. Give qgis_process a --project_path."))
        Qgs3D.initialize()
        registration.register()
        if run.has("EYE") or run.has("TARGET"):
            camera = _point(run, "EYE"), _point(run, "TARGET")
            if camera[0] == camera[1]:
                raise EffectError(tr("EYE and TARGET must differ."))
        return export_scene(project, run.get("String", "VIEW"), camera)

    def map_times(self, run: Run) -> tuple[QDateTime, QDateTime] | None:
        """Returns START and END in UTC, or None without a START."""
        if not run.has("START") or not run.get("DateTime", "START").isValid():
            return None
        start, end = run.get("DateTime", "START"), run.get("DateTime", "END")
        start, end = _in_utc(start), _in_utc(end if end.isValid() else start)
        if end < start:
            raise EffectError(tr("END lies before START."))
        return start, end

    def size(self, run: Run) -> tuple[int, int]:
        return run.get("Int", "WIDTH"), run.get("Int", "HEIGHT")

    def frames(
        self,
        run: Run,
        export: ExportScene,
        shots: Sequence[Shot],
        speed: float = 1.0,
        captions: Sequence[str] = (),
    ) -> Generator[QImage, None, None]:
        """Yields a picture for each shot, at its final size and with its titles.

        A shot's entry in `captions` replaces CAPTION, unless it is empty.
        """
        from ..export.titles import add_titles
        from ..images import converted
        from ..views.offscreen import offscreen_scene
        from .picture_titles import PictureTitles

        (width, height), samples = self.size(run), _SUPERSAMPLING[run.get("Enum", "SUPERSAMPLING")]
        if samples * max(width, height) > LARGEST_SIDE:
            raise EffectError(
                tr("SUPERSAMPLING: a side would exceed {most} pixels.").format(most=LARGEST_SIDE)
            )
        progress = run.progress_between(0, 100)
        with offscreen_scene(
            export.scene,
            (samples * width, samples * height),
            shots[0],
            samples,
            speed,
            run.feedback,
        ) as pictures:
            titles = PictureTitles(run, pictures.settings, shots)
            for done, shot in enumerate(shots, 1):
                image = pictures.take(shot)
                while image.width() > width:  # Each halving averages four pixels.
                    image = converted(
                        image, image.format(), QSize(image.width() // 2, image.height() // 2)
                    )
                add_titles(image, titles.of(shot, captions[done - 1] if captions else ""))
                yield image
                QCoreApplication.processEvents()  # This lets Cancel be pressed.
                progress(done / len(shots))


def _point(run: Run, name: str) -> tuple[float, float, float]:
    numbers = NumberList(name, "", "", None, -1e9, 1e9)
    try:
        x, y, z = numbers.checked(run.parameters.get(name) or "")
    except ValueError:
        raise EffectError(tr("{name}: give three numbers, as x; y; z.").format(name=name)) from None
    return x, y, z


def _in_utc(time: QDateTime) -> QDateTime:
    return QDateTime.fromMSecsSinceEpoch(round(1000 * read_seconds(time)), Qt.TimeSpec.UTC)
