"""An output appears whole or not at all, and harms neither the inputs nor other layers."""

import contextlib
import os
import re
import resource
import sqlite3
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import (
    QgsApplication,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsProperty,
    QgsRasterLayer,
    QgsRemappingSinkDefinition,
    QgsVectorFileWriter,
    QgsVectorLayer,
)

import effects3d
from effects3d.plugin.processing import geopackage
from effects3d.plugin.processing.formats import RASTER_FORMATS, VECTOR_FORMATS
from support import (
    TEMPORARY,
    UTM,
    Log,
    X,
    Y,
    cells_of,
    crs,
    hills,
    moved,
    point,
    run,
    vector,
    write_dem,
)

CUSTOM = "PROJ:+proj=tmerc +lon_0=15.1 +x_0=500000 +ellps=WGS84 +units=m"


@pytest.fixture
def job(tmp_path):
    sites = vector((point(), "Köln"), (point(X + 400, Y), "北"), fields="field=name:string")
    return {"INPUT": sites, "DEM": write_dem(tmp_path, hills(64), 30), "RANGE": 700}


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def attempt(name, log=None, context=None, **parameters):
    """Runs an algorithm, and returns its plain results with no layer left open."""
    effects3d.register()
    algorithm = QgsApplication.processingRegistry().createAlgorithmById(f"effects3d:{name}")
    context = context or QgsProcessingContext()
    context.setProject(QgsProject.instance())
    parameters = {key: str(v) if isinstance(v, Path) else v for key, v in parameters.items()}
    return algorithm.run({"OUTPUT": TEMPORARY, **parameters}, context, log or Log(), {}, False)[0]


def contents(folder):
    return {file.name: file.is_file() and file.read_bytes() for file in folder.iterdir()}


def save(layer, path, name):
    options = QgsVectorFileWriter.SaveVectorOptions()
    options.layerName = name
    options.driverName = QgsVectorFileWriter.driverForExtension(path.suffix)
    if path.exists():
        options.actionOnExistingFile = options.actionOnExistingFile.CreateOrOverwriteLayer
    context = QgsProject.instance().transformContext()
    assert not QgsVectorFileWriter.writeAsVectorFormatV3(layer, str(path), context, options)[0]
    return f"{path}|layername={name}"


def table(path, name):
    return f"ogr:dbname='{path}' table=\"{name}\" (geom)"


def rows(address):
    layer = QgsVectorLayer(str(address))
    assert layer.isValid()
    return len(list(layer.getFeatures()))


def cancel_at(percent):
    log = Log()
    log.progressChanged.connect(lambda done: done >= percent and log.cancel())
    return log


@contextlib.contextmanager
def files_of_at_most(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    gdal.PushErrorHandler("CPLQuietErrorHandler")  # pytest's capture is a file too
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        gdal.PopErrorHandler()


def test_the_dialog_offers_the_formats_that_are_tested():
    effects3d.register()
    algorithm = QgsApplication.processingRegistry().algorithmById("effects3d:radarcoverage")
    raster, sink = map(algorithm.parameterDefinition, ("OUTPUT", "GAPS"))
    assert raster.supportedOutputRasterLayerExtensions() == list(RASTER_FORMATS)
    assert sink.supportedOutputVectorLayerExtensions() == list(VECTOR_FORMATS)
    blockage = QgsApplication.processingRegistry().algorithmById("effects3d:beamblockage")
    offered = re.findall(r"\*\.(\w+)", blockage.parameterDefinition("OUTPUT").createFileFilter())
    assert offered == ["tif", "tiff", "vrt", "img", "bil"]


@pytest.mark.parametrize("extension", RASTER_FORMATS)
def test_every_raster_format_keeps_values_nodata_and_crs(job, out, extension):
    expected = run("radarcoverage", COUNT=TEMPORARY, **job)
    paths = {name: out / f"{name}.{extension}" for name in ("OUTPUT", "COUNT")}
    for mast_m in (5, 30):  # The second run replaces the first.
        results = attempt("radarcoverage", MAST=mast_m, **job, **paths)
    moved_folder = out.rename(out.with_name("moved"))
    for name, path in paths.items():
        assert results[name] == str(path)
        layer = QgsRasterLayer(str(moved_folder / path.name))
        assert layer.crs() == crs(UTM)
        assert layer.extent() == expected[name].extent()
        assert np.array_equal(cells_of(layer), cells_of(expected[name]), equal_nan=True)
    assert not list(moved_folder.glob(".*"))


@pytest.mark.parametrize("extension", VECTOR_FORMATS)
@pytest.mark.parametrize("in_crs", [UTM, CUSTOM])
def test_every_vector_format_keeps_values_and_places(tmp_path, out, extension, in_crs):
    sites = vector((point(), "Köln 北"), in_crs=in_crs, fields="field=name:string")
    job = {"INPUT": sites, "DEM": write_dem(tmp_path, hills(64), 30, in_crs=in_crs), "RANGE": 700}
    best = run("bestsites", OUTPUT=str(out / f"best.{extension}"), **job)["OUTPUT"]
    (row,) = best.getFeatures()
    assert (row["name"], int(row["rank"])) == ("Köln 北", 1)
    if extension not in ("csv", "xlsx"):
        place = moved(*row.geometry().asPoint(), f"WKT:{best.crs().toWkt()}", in_crs)
        assert place == pytest.approx((X, Y), abs=0.01)
    assert rows(attempt("beamblockage", TABLE=out / f"t.{extension}", **job)["TABLE"]) == 720
    empty = attempt(
        "radarcoverage", GAPS=out / f"g.{extension}", **{**job, "RANGE": 5000}, HEIGHTS="9000"
    )
    assert rows(empty["GAPS"]) == 0


def test_a_format_that_would_lose_something_is_refused_before_any_work(job, out):
    for name, outputs, words in (
        ("radarcoverage", {"OUTPUT": out / "a.bmp"}, "OUTPUT: the name must end in one of .tif"),
        ("radarcoverage", {"GAPS": out / "a.dxf"}, "GAPS: the name must end in one of .gpkg"),
        ("beamblockage", {"OUTPUT": out / "a.gpkg"}, "OUTPUT has 2 bands"),
        ("radarcoverage", {"GAPS": Path(job["DEM"]) / "a.shp"}, "no place for a file"),
    ):
        log = Log()
        with pytest.raises(QgsProcessingException, match=words):
            attempt(name, log, **job, **outputs)
        assert log.progress() == 0
    assert contents(out) == {}


@pytest.mark.parametrize("extension", ["gpkg", "geojson", "shp", "csv"])
def test_a_cancel_leaves_every_older_output(job, out, extension):
    paths = {"OUTPUT": out / "a.vrt", "COUNT": out / "b.tif", "GAPS": out / f"c.{extension}"}
    attempt("radarcoverage", **job, **paths)
    before, context = contents(out), QgsProcessingContext()
    paths["COUNT"] = QgsProcessingOutputLayerDefinition(str(paths["COUNT"]), QgsProject.instance())
    assert attempt("radarcoverage", cancel_at(80), context, MAST=5, **job, **paths) == {}
    assert contents(out) == before
    assert not context.layersToLoadOnCompletion()


@pytest.mark.parametrize("extension", [each for each in VECTOR_FORMATS if each != "gpkg"])
def test_a_full_disk_leaves_the_older_table(job, out, extension):
    paths = {"OUTPUT": out / f"a.{extension}"}
    attempt("horizonprofile", STEP=2, **job, **paths)
    largest = max(map(len, contents(out).values()))
    attempt("horizonprofile", STEP=45, **job, **paths)
    before = contents(out)
    for size in (largest // 2, largest - 3):
        with pytest.raises(QgsProcessingException), files_of_at_most(size):
            attempt("horizonprofile", STEP=2, **job, **paths)
        assert contents(out) == before


def test_a_plot_that_does_not_fit_keeps_the_older_one(job, out):
    (out / "a.html").write_text("older")
    with pytest.raises(QgsProcessingException, match="written"), files_of_at_most(5000):
        attempt("horizonprofile", PLOT=out / "a.html", **job)
    assert contents(out) == {"a.html": b"older"}


@pytest.mark.parametrize("extension", RASTER_FORMATS)
def test_a_full_disk_leaves_the_older_raster(job, out, extension):
    attempt("radarcoverage", OUTPUT=out / f"a.{extension}", **job)
    before = contents(out)
    with pytest.raises(QgsProcessingException), files_of_at_most(200_000):
        attempt("radarcoverage", OUTPUT=out / f"a.{extension}", MAST=5, **job)
    assert contents(out) == before


def test_a_file_that_cannot_be_moved_takes_the_others_back(job, out):
    attempt("radarcoverage", OUTPUT=out / "a.tif", **job)
    (out / "b.dbf").mkdir()
    before = contents(out)
    with pytest.raises(QgsProcessingException, match="could not be written"):
        attempt("radarcoverage", OUTPUT=out / "a.tif", GAPS=out / "b.shp", MAST=5, **job)
    assert contents(out) == before


def test_the_sidecars_of_an_older_result_go_with_it(job, out):
    stale = [out / name for name in ("a.tif.ovr", "b.qix", "c.csvt")]
    for file in stale:
        file.write_text("older")
    outputs = {"OUTPUT": out / "a.tif", "GAPS": out / "b.shp", "COVERAGE": out / "c.csv"}
    attempt("radarcoverage", **job, **outputs)
    assert not any(file.exists() for file in stale)


def test_an_output_that_is_an_input_is_refused(job, out):
    sites, shapes = out / "sites.gpkg", out / "shapes.shp"
    layer = save(job["INPUT"], sites, "candidates")
    save(job["INPUT"], shapes, "shapes")
    (out / "link.gpkg").symlink_to(sites)
    os.link(job["DEM"], out / "twin.tif")
    inner, outer = str(out / "inner.vrt"), str(out / "outer.vrt")
    gdal.BuildVRT(inner, [job["DEM"]]).FlushCache()
    gdal.BuildVRT(outer, [inner]).FlushCache()
    weight = write_dem(out, np.ones((64, 64)), 30)
    before = contents(out)
    for name, options in (
        ("bestsites", {"INPUT": sites, "OUTPUT": sites}),
        ("bestsites", {"INPUT": sites, "OUTPUT": out / "link.gpkg"}),
        ("bestsites", {"INPUT": sites, "OUTPUT": table(sites, "candidates")}),
        ("bestsites", {"INPUT": layer, "OUTPUT": table(out / "link.gpkg", "Candidates")}),
        ("bestsites", {"INPUT": shapes, "OUTPUT": f"{out}/../out/./shapes.shp"}),
        (
            "bestsites",
            {"INPUT": QgsProcessingFeatureSourceDefinition(str(shapes)), "OUTPUT": shapes},
        ),
        ("radarcoverage", {"INPUT": shapes, "OUTPUT": out / "shapes.asc"}),  # by its .prj
        ("radarcoverage", {"COUNT": out / "twin.tif"}),
        ("radarcoverage", {"DEM": outer, "OUTPUT": job["DEM"]}),
        ("horizonprofile", {"INPUT": shapes, "PLOT": shapes}),
        ("flood", {"SURFACE": weight, "OUTPUT": weight}),
    ):
        log = Log()
        with pytest.raises(QgsProcessingException, match="would overwrite the"):
            attempt(name, log, **{**job, **options})
        assert log.progress() == 0
    assert contents(out) == before


def test_two_outputs_with_one_name_are_refused(job, out):
    for outputs in (
        {"OUTPUT": out / "a.tif", "COUNT": f"{out}/./a.tif"},
        {"OUTPUT": out / "a.gpkg", "GAPS": out / "a.gpkg"},
        {"COVERAGE": table(out / "a.gpkg", "b"), "GAPS": table(out / "a.gpkg", "B")},
    ):
        with pytest.raises(QgsProcessingException, match="would overwrite each other"):
            attempt("radarcoverage", **job, **outputs)
    assert contents(out) == {}


@pytest.mark.parametrize("exists", [True, False])
def test_results_join_the_other_layers_of_a_geopackage(job, out, exists):
    path, expected = out / "plan.gpkg", run("radarcoverage", GAPS=TEMPORARY, **job)
    kept = {}
    if exists:
        job["INPUT"] = QgsVectorLayer(save(job["INPUT"], path, "plan"))
        options = ["APPEND_SUBDATASET=YES", "RASTER_TABLE=ground"]
        gdal.Translate(str(path), job["DEM"], creationOptions=options)
        job["DEM"], kept = f"GPKG:{path}:ground", {"plan": False, "ground": True}
    outputs = {"OUTPUT": path, "GAPS": table(path, "gaps"), "COVERAGE": table(path, "its seen")}
    for mast_m in (5, 30):
        results = attempt("radarcoverage", MAST=mast_m, **job, **outputs)
    raster = "plan_output" if exists else "plan"
    assert geopackage.layers_in(path) == {**kept, raster: True, "gaps": False, "its seen": False}
    seen = QgsRasterLayer(results["OUTPUT"])
    assert np.array_equal(cells_of(seen), cells_of(expected["OUTPUT"]), equal_nan=True)
    assert seen.crs() == QgsVectorLayer(results["GAPS"]).crs() == crs(UTM)
    assert rows(results["GAPS"]) == expected["GAPS"].featureCount()
    assert len(list(job["INPUT"].getFeatures())) == 2
    with contextlib.closing(sqlite3.connect(path)) as database:
        assert not database.execute("PRAGMA foreign_key_check").fetchall()
        assert "effects3d_" not in "".join(database.iterdump())


def test_a_table_saved_to_a_geopackage_by_its_file_name_keeps_the_other_layers(job, out):
    job["INPUT"] = save(job["INPUT"], out / "plan.gpkg", "candidates")
    result = attempt("bestsites", OUTPUT=out / "plan.gpkg", N=1, **job)
    assert (rows(result["OUTPUT"]), rows(job["INPUT"])) == (1, 2)


@pytest.mark.parametrize("name", ["OUTPUT", "GAPS"])
def test_a_geopackage_that_cannot_grow_keeps_its_layers(job, tmp_path, out, name):
    path = out / "plan.gpkg"
    save(vector(*[point(X + step) for step in range(20_000)]), path, "many")
    first = attempt("radarcoverage", **job, **{name: path})[name]
    read = cells_of if name == "OUTPUT" else rows
    before, layers = read(first), geopackage.layers_in(path)
    job.update(DEM=write_dem(tmp_path, hills(250), 30), RANGE=5000, HEIGHTS="1; 2; 5", MAST=2)
    for size in (50_000, path.stat().st_size + 20_000):  # too small for the draft, then the file
        with pytest.raises(QgsProcessingException), files_of_at_most(size):
            attempt("radarcoverage", **job, **{name: path})
        assert np.array_equal(read(first), before, equal_nan=True)
        assert geopackage.layers_in(path) == layers
    assert rows(f"{path}|layername=many") == 20_000


def test_a_database_gets_its_rows_only_from_a_run_that_succeeds(job, out):
    path = out / "plan.sqlite"
    gdal.GetDriverByName("SQLite").Create(str(path), 0, 0, 0, 0, ["SPATIALITE=YES"])
    sink = f"spatialite://dbname='{path}' table=\"horizon\" (geom)"
    attempt("horizonprofile", OUTPUT=sink, STEP=45, **job)
    assert attempt("horizonprofile", cancel_at(100), OUTPUT=sink, **job) == {}
    assert rows(f"{path}|layername=horizon") == 16


def test_rows_can_be_appended_to_a_layer(job, out):
    address = save(job["INPUT"], out / "all.gpkg", "all")
    sink, remapping = (
        QgsProcessingOutputLayerDefinition(f"ogr://{address}"),
        QgsRemappingSinkDefinition(),
    )
    remapping.setFieldMap({"name": QgsProperty.fromField("name")})
    sink.setRemappingDefinition(remapping)
    attempt("bestsites", OUTPUT=sink, N=1, **job)
    assert rows(address) == 3


def test_a_result_with_an_inputs_stem_leaves_that_inputs_metadata(job, out):
    job["INPUT"] = save(job["INPUT"], out / "sites.shp", "sites")
    (out / "sites.qmd").write_text("<qgis/>")
    attempt("bestsites", OUTPUT=out / "sites.csv", **job)
    assert (out / "sites.qmd").read_text() == "<qgis/>"


@pytest.mark.parametrize("name", ["a.tif", "a.gpkg"])
def test_an_older_result_that_is_loaded_shows_the_new_values(job, out, name):
    layer = run("radarcoverage", OUTPUT=str(out / name), MAST=1, **job)["OUTPUT"]

    def highest_m():
        block = layer.dataProvider().block(1, layer.extent(), 64, 64)
        return np.frombuffer(bytes(block.data()), "f4").max()

    assert highest_m() > 10
    attempt("radarcoverage", OUTPUT=out / name, MAST=5000, **job)
    assert highest_m() == 0


def test_names_in_capitals_or_with_no_extension_open(job, out):
    for name in ("A.SHP", "B.GPKG", "c"):
        assert rows(attempt("bestsites", OUTPUT=out / name, **job)["OUTPUT"]) == 2
