"""Implements effects3d:sensorreport, which reports on the radars or cameras of an effect layer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qgis.core import (
    Qgis,
    QgsMapLayer,
    QgsProcessingOutputNumber,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterString,
)

from ...messages import EffectError, tr
from ..algorithm import Run
from ..effect_inputs import EffectInputs, EffectLayerParameter, effect_inputs
from .report_algorithm import EXPORT_FROM_PCT, ReportAlgorithm
from .steps import Notes, responsive, run_step

if TYPE_CHECKING:
    from .findings import Findings, Rows
    from .layout.files import ReportFiles
    from .layout.pages import Pages

_PICTURES_FROM_PCT, _PAGES_FROM_PCT = 35, 65


class SensorReport(ReportAlgorithm):
    NAME = "sensorreport"
    TITLE = tr("Coverage report")
    EFFECTS = ("radar", "camera")
    HELP = tr(
        "Makes a PDF about the radars or the cameras of an effect layer, and a print layout that "
        "you can edit. It has maps, a 3D picture, the shares covered, the gaps, what is lost if "
        "one site fails, a page for each site, and the method.\n"
        "Every value comes from the effect layer, and the terrain from the project. The model is "
        "line of sight alone, as in Radar coverage and Camera coverage."
    )

    def initAlgorithm(self, configuration: Mapping[str, Any] | None = None) -> None:
        effect = EffectLayerParameter("EFFECT", tr("Effect layer"))
        effect.setFlags(effect.flags() & ~Qgis.ProcessingParameterFlag.Optional)
        self.add(effect, tr("A radar or camera effect."))
        self.add_titles()
        polygons = [Qgis.ProcessingSourceType.VectorPolygon]
        self.add(
            QgsProcessingParameterFeatureSource(
                "AREA", tr("Area to cover"), polygons, optional=True
            ),
            tr("Each polygon is a zone. Without any, the ground that the sensors are aimed at."),
        )
        self.add(
            QgsProcessingParameterString("NAME", tr("Site name"), optional=True),
            tr("The field that names each site. Without one, a field such as “name” is taken."),
            advanced=True,
        )
        self.add_pictures(
            tr("The scene, and each camera's view. They need a display, or xvfb-run.")
        )
        self.add_outputs()
        self.addOutput(QgsProcessingOutputNumber("COVERED_PCT", tr("Share covered (%)")))

    def inputs_of(self, layer: QgsMapLayer) -> EffectInputs:
        """Checks the layer. A dialog needs nothing of it filled in."""
        return effect_inputs(layer, self.EFFECTS, {})._replace(values={})

    def prepare_run(self, run: Run) -> None:
        self._layer = run.required("Layer", "EFFECT")
        self.inputs_of(self._layer)
        self._is_radar = self._layer.effect_style().effect_name == "radar"

    def usual_title(self, run: Run) -> str:
        return tr("Radar coverage") if self._is_radar else tr("Camera coverage")

    def write(self, run: Run, pages: Pages, files: ReportFiles, notes: Notes) -> None:
        from .sensor_maps import SensorMaps
        from .sensor_pages import SensorPages

        links = {link.name: other for link, other in self._layer.linked_layers().items()}
        found = self._study(run, files, notes)
        picture = self._photograph(run, found, files) if run.get("Bool", "PICTURES") else None
        maps = SensorMaps(found, files, links.get("buildings"))
        report, progress = (
            SensorPages(pages, found, maps),
            responsive(run, _PAGES_FROM_PCT, EXPORT_FROM_PCT),
        )
        reported = {sensor.feature_id for sensor in found.sensors}
        report.summary(picture, self._layer.source_layer().featureCount() - len(reported))
        report.share_map(found.maps[0])
        report.zones()
        report.close_ups()
        for shown in found.maps[1:]:
            report.share_map(shown)
        report.gaps()
        report.failures()
        for index in range(len(found.sensors)):
            progress(index / len(found.sensors))
            report.site(index + 1)
        report.method(self._data(links, maps.base_maps), notes.warnings)
        report.contents()
        run.results["COVERED_PCT"] = 100 * found.covered_m2 / found.total_m2

    def _study(self, run: Run, files: ReportFiles, notes: Notes) -> Findings:
        from .camera_study import CameraStudy
        from .cameras import camera_findings, camera_outputs
        from .radar_study import RadarStudy
        from .radars import radar_findings
        from .zones import Zones

        inputs, zones = {"EFFECT": self._layer, "NAME": run.get("String", "NAME")}, Zones(run)
        progress = responsive(run, 0, _PICTURES_FROM_PCT)
        if self._is_radar:
            radars = RadarStudy(files, zones)
            run_step(run, radars, inputs, notes, progress)
            return radar_findings(radars, files, zones)
        cameras = CameraStudy(files, zones)
        run_step(run, cameras, {**inputs, **camera_outputs(files)}, notes, progress)
        return camera_findings(run, cameras, files, zones, self._layer.parameters()["band_colors"])

    def _photograph(self, run: Run, found: Findings, files: ReportFiles) -> Path:
        """Takes the picture of the scene, whose file it returns, and each sensor's views."""
        from ...export.pictures import save_picture
        from .pictures import scene_picture, views_without

        views = [(sensor, *view) for sensor in found.sensors for view in sensor.views]
        progress = responsive(run, _PICTURES_FROM_PCT, _PAGES_FROM_PCT)
        scene = files.folder / "scene.jpg"
        try:
            picture = scene_picture(self._layer, run.get("String", "VIEW"), run.feedback)
            save_picture(picture, scene, str(scene))
            lenses = [view for _, view, _ in views]
            with closing(views_without(self._layer, lenses, run.feedback)) as pictures:
                for number, ((sensor, _, draw), picture) in enumerate(zip(views, pictures), 1):
                    draw(picture)
                    sensor.pictures.append(files.folder / f"view_{number}.jpg")
                    save_picture(picture, sensor.pictures[-1], str(files.folder))
                    progress(number / len(views))
        except EffectError as error:
            run.check_canceled()
            raise EffectError(
                f"{error} {tr('Switch off 3D pictures to do without them.')}"
            ) from None
        return scene

    def _data(self, links: Mapping[str, Any], base_maps: Sequence[QgsMapLayer]) -> Rows:
        """Returns the layers that the report rests on, and their credits."""
        from ...geo.terrain import terrain_layer
        from .sources import source_rows

        source = self._layer.source_layer()
        obstacles = [links[name] for name in ("buildings", "models") if links.get(name)]
        rows = [
            (tr("Sites"), source.name()),
            (tr("Obstacles"), ", ".join(each.name() for each in obstacles) or tr("None")),
            *((tr("Base map"), each.name()) for each in base_maps),
        ]
        layers = [terrain_layer(source.project()), source, *obstacles, *base_maps]
        return [*rows, *source_rows(layers)]
