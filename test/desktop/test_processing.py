"""The algorithms in the toolbox, the batch dialog and the modeller."""

import shutil

import processing
import pytest
from harness.driving import run_for
from processing.core.ProcessingConfig import ProcessingConfig
from processing.gui.BatchAlgorithmDialog import BatchAlgorithmDialog
from qgis.core import (
    QgsApplication,
    QgsProcessingException,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProcessingModelOutput,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsRasterLayer,
)
from qgis.PyQt.QtGui import QPainter
from qgis.PyQt.QtWidgets import QApplication, QComboBox, QDockWidget
from qgis.utils import iface

from effects3d.plugin.export.ffmpeg import FFMPEG_SETTING, ffmpeg_programs
from effects3d.plugin.processing.provider import ALGORITHMS
from effects3d.plugin.views.capture import wait_until
from support import TEMPORARY, Log, cells_of, point, run, use_terrain, vector, wall_dem

MULTIPLY = QPainter.CompositionMode.CompositionMode_Multiply


@pytest.mark.parametrize("name", [algorithm.NAME for algorithm in ALGORITHMS])
def test_each_has_help_and_opens_in_both_dialogs(name):
    algorithm = QgsApplication.processingRegistry().createAlgorithmById(f"effects3d:{name}")
    assert len(algorithm.shortHelpString()) > 100
    for dialog in (
        processing.createAlgorithmDialog(algorithm),
        BatchAlgorithmDialog(algorithm.create()),
    ):
        dialog.show()
        run_for(0.05)
        assert dialog.windowTitle().endswith(algorithm.displayName())
        dialog.close()


def test_the_dialog_runs_in_the_background_and_loads_styled_results(tmp_path):
    project = QgsProject.instance()
    inputs = {"INPUT": project.addMapLayer(vector(point())), "DEM": use_terrain(wall_dem(tmp_path))}
    options = {
        "RANGE": 280,
        "MAST": 10,
        "OUTPUT": QgsProcessingOutputLayerDefinition(TEMPORARY, project),
    }
    dialog = processing.createAlgorithmDialog("effects3d:radarcoverage", {**inputs, **options})
    dialog.show()
    dialog.runAlgorithm()
    assert wait_until(lambda: project.mapLayersByName("Lowest visible height"), 20)
    dialog.close()
    QApplication.processEvents()
    (seen,) = project.mapLayersByName("Lowest visible height")
    assert cells_of(seen)[150, 225] == pytest.approx(2.5, abs=0.01)
    assert seen.renderer().legendSymbologyItems()[0][0] == "Ground seen"
    assert "MAST=10.0" in seen.metadata().history()


def test_processings_options_can_point_to_an_ffmpeg(tmp_path):
    program = tmp_path / "my ffmpeg"
    program.symlink_to(shutil.which("ffmpeg"))
    assert FFMPEG_SETTING in [each.name for each in ProcessingConfig.getSettings()["Effects 3D"]]
    ProcessingConfig.setSettingValue(FFMPEG_SETTING, str(program))
    try:
        assert ffmpeg_programs() == [str(program)]
    finally:
        ProcessingConfig.setSettingValue(FFMPEG_SETTING, "")


def test_a_dialog_starts_with_the_projects_terrain(tmp_path):
    terrain = use_terrain(wall_dem(tmp_path))
    QgsProject.instance().addMapLayers([QgsRasterLayer(wall_dem(tmp_path), "a"), vector(point())])
    iface.setActiveLayer(QgsProject.instance().mapLayersByName("a")[0])
    dialog = processing.createAlgorithmDialog("effects3d:radarcoverage")
    assert dialog.mainWidget().wrappers["DEM"].parameterValue() == terrain.id()
    dialog.close()


def test_a_canceled_run_raises_in_a_script(tmp_path):
    job, log = {"INPUT": vector(point()), "DEM": wall_dem(tmp_path), "OUTPUT": TEMPORARY}, Log()
    log.progressChanged.connect(log.cancel)
    with pytest.raises(QgsProcessingException, match="canceled"):
        processing.run("effects3d:radarcoverage", job, feedback=log)


def test_a_model_ends_in_an_effect(tmp_path):
    source = QgsProcessingModelChildParameterSource
    sites = QgsProject.instance().addMapLayer(vector(point()))
    steps = {
        "bestsites": {
            "INPUT": source.fromStaticValue(sites.id()),
            "DEM": source.fromStaticValue(wall_dem(tmp_path)),
        },
        "addeffect": {
            "INPUT": source.fromChildOutput("bestsites", "OUTPUT"),
            "PRESET": source.fromStaticValue("radar:dome"),
            "NAME": source.fromStaticValue("Plan"),
        },
    }
    model = QgsProcessingModelAlgorithm("plan", "")
    for name, inputs in steps.items():
        step = QgsProcessingModelChildAlgorithm(f"effects3d:{name}")
        step.setChildId(name)
        for key, value in inputs.items():
            step.addParameterSources(key, [value])
        model.addChildAlgorithm(step)
    processing.run(model, {})
    run_for(0.1)
    (plan,) = QgsProject.instance().mapLayersByName("Plan")
    assert [feature["rank"] for feature in plan.source_layer().getFeatures()] == [1]


def test_a_model_saves_into_a_geopackage_and_loads_its_styled_result(tmp_path):
    project, step = (
        QgsProject.instance(),
        QgsProcessingModelChildAlgorithm("effects3d:radarcoverage"),
    )
    step.setChildId("radar")
    inputs = {"INPUT": project.addMapLayer(vector(point())).id(), "DEM": wall_dem(tmp_path)}
    for key, value in inputs.items():
        step.addParameterSources(
            key, [QgsProcessingModelChildParameterSource.fromStaticValue(value)]
        )
    outputs = {name: QgsProcessingModelOutput(name, name) for name in ("OUTPUT", "GAPS")}
    for name, output in outputs.items():
        output.setChildOutputName(name)
    step.setModelOutputs(outputs)
    model, path = QgsProcessingModelAlgorithm("plan", ""), tmp_path / "plan.gpkg"
    model.addChildAlgorithm(step)
    model.updateDestinationParameters()
    places = {"OUTPUT": str(path), "GAPS": f"ogr:dbname='{path}' table=\"gaps\" (geom)"}
    parameters = {
        each.name(): places[each.description()] for each in model.destinationParameterDefinitions()
    }
    processing.runAndLoadResults(model, parameters)
    loaded = {layer.source(): layer for layer in project.mapLayers().values()}
    assert legend(loaded[f"GPKG:{path}:plan"])[0][0] == "Ground seen"
    assert legend(loaded[f"{path}|layername=gaps"])[0][0] == "1,000 m above ground"


def legend(layer):
    if isinstance(layer, QgsRasterLayer):
        return [(label, color.rgba()) for label, color in layer.renderer().legendSymbologyItems()]
    return [(i.label(), i.symbol().color().rgba()) for i in layer.renderer().legendSymbolItems()]


def test_layer_styling_keeps_the_classes_and_labels_of_every_result(tmp_path):
    job = {"INPUT": vector(point()), "DEM": wall_dem(tmp_path), "RANGE": 200}
    wanted = dict.fromkeys(["OUTPUT_ASL", "COUNT", "BEST_SITE", "GAPS"], TEMPORARY)
    results = [
        *run("radarcoverage", **job, **wanted).values(),
        run("beamblockage", **job)["OUTPUT"],
        run("horizonprofile", **job)["OUTPUT"],
        run("firespread", **job, DURATION=10)["OUTPUT"],
        run("flood", **job, LEVEL=101)["OUTPUT"],
    ]
    dock = iface.mainWindow().findChild(QDockWidget, "LayerStyling")
    dock.show()
    for layer in results:
        before, opacity = legend(layer), layer.opacity()
        QgsProject.instance().layerTreeRoot().addLayer(layer)
        iface.setActiveLayer(layer)
        run_for(0.2)
        modes = dock.findChildren(QComboBox, "mBlendModeComboBox")
        next(each for each in reversed(modes) if each.isEnabled()).setCurrentText("Multiply")
        assert wait_until(lambda layer=layer: layer.blendMode() == MULTIPLY, 10)
        assert (legend(layer), layer.opacity()) == (before, opacity)
        if isinstance(layer, QgsRasterLayer) and layer.bandCount() > 1:
            dock.findChildren(QComboBox, "mBandComboBox")[-1].setCurrentIndex(1)
            assert wait_until(lambda layer=layer: layer.renderer().usesBands() == [2], 10)
            # QGIS writes labels of its own for another band.
            assert [color for _, color in legend(layer)] == [color for _, color in before]
            limits = [
                item.value
                for item in layer.renderer().shader().rasterShaderFunction().colorRampItemList()
            ]
            assert limits[:-1] == pytest.approx([0, 0.1, 0.3, 0.5, 0.9], abs=1e-6)
    dock.hide()
