"""What the algorithms that export pictures share."""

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
    QgsProject,
)
from qgis.PyQt.QtCore import QCoreApplication, QDateTime, QSize, Qt
from qgis.PyQt.QtGui import QImage

from ..core.parameters import NumberList
from ..layers import registration
from ..layers.legend import legend_rows
from ..messages import EffectError, tr
from ..sources.times import read_seconds
from ..views.setup import LARGEST_SIDE
from .algorithm import Algorithm, Run

if TYPE_CHECKING:
    from ..export.scenes import ExportScene
    from ..views.offscreen import Shot

_SUPERSAMPLING = (1, 2, 4)
WHOLE, REAL = (
    Qgis.ProcessingNumberParameterType.Integer,
    Qgis.ProcessingNumberParameterType.Double,
)


class Rendering(Algorithm):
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
        self.add_number("WIDTH", tr("Width"), tr("Pixels."), WHOLE, 1920, 16, LARGEST_SIDE)
        self.add_number("HEIGHT", tr("Height"), tr("Pixels."), WHOLE, 1080, 16, LARGEST_SIDE)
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
            "TIME", tr("Effect time (s)"), tr("At the start."), REAL, 0, 0, 1e7, advanced=True
        )

    def stage(self, run: Run) -> ExportScene:
        from qgis._3d import Qgs3D

        from ..export.scenes import export_scene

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
        return export_scene(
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
        self, run: Run, staging: ExportScene, shots: Sequence[Shot], speed: float = 1.0
    ) -> Generator[QImage, None, None]:
        from ..export.titles import add_titles
        from ..images import converted
        from ..views.offscreen import offscreen_scene
        from ..views.scene import shown_effects

        (width, height), samples = self.size(run), _SUPERSAMPLING[run.get("Enum", "SUPERSAMPLING")]
        if samples * max(width, height) > LARGEST_SIDE:
            raise EffectError(
                tr("SUPERSAMPLING: a side would exceed {most} pixels.").format(most=LARGEST_SIDE)
            )
        progress = run.stage(0, 100)
        with offscreen_scene(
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
