"""An output appears whole or not at all, and harms neither the inputs nor other layers."""

import contextlib
import os
import re
import resource
import sqlite3
from pathlib import Path, PureWindowsPath

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import (
    QgsApplication,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsProperty,
    QgsRasterFileWriter,
    QgsRasterLayer,
    QgsRemappingSinkDefinition,
    QgsVectorFileWriter,
    QgsVectorLayer,
)

import effects3d
from effects3d.plugin.processing import destinations, formats, geopackage, rasters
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
RASTER_FORMATS = [*formats.RASTER_FORMATS, "sdat", "rst", "xyz"]
VECTOR_FORMATS = [
    *(each for each in formats.VECTOR_FORMATS if each != "sql"),
    *("fgb", "tab", "ods", "sqlite", "geojsonl", "gdb"),
]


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
    return {
        file.name: file.read_bytes() if file.is_file() else contents(file)
        for file in folder.iterdir()
    }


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


def test_the_dialog_offers_every_format_that_qgis_does():
    effects3d.register()
    algorithm = QgsApplication.processingRegistry().algorithmById("effects3d:radarcoverage")
    raster, sink = map(algorithm.parameterDefinition, ("OUTPUT", "GAPS"))
    for offered, writer, tested in (
        (raster.supportedOutputRasterLayerExtensions(), QgsRasterFileWriter, RASTER_FORMATS),
        (sink.supportedOutputVectorLayerExtensions(), QgsVectorFileWriter, VECTOR_FORMATS),
    ):
        assert offered[0] == tested[0]
        assert set(offered) >= {*writer.supportedFormatExtensions(), *tested}
    blockage = QgsApplication.processingRegistry().algorithmById("effects3d:beamblockage")
    offered = re.findall(r"\*\.(\w+)", blockage.parameterDefinition("OUTPUT").createFileFilter())
    assert offered[:5] == ["tif", "tiff", "vrt", "img", "bil"]
    assert "gpkg" not in offered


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
    if extension not in ("csv", "xlsx", "ods"):
        place = moved(*row.geometry().asPoint(), f"WKT:{best.crs().toWkt()}", in_crs)
        assert place == pytest.approx((X, Y), abs=0.01)
    if extension == "fgb":  # GDAL drops its rows that have no shape.
        with pytest.raises(QgsProcessingException, match=r"TABLE: a \.fgb file cannot"):
            attempt("beamblockage", TABLE=out / "t.fgb", **job)
    else:
        assert rows(attempt("beamblockage", TABLE=out / f"t.{extension}", **job)["TABLE"]) == 720
    empty = attempt(
        "radarcoverage", GAPS=out / f"g.{extension}", **{**job, "RANGE": 5000}, HEIGHTS="9000"
    )
    if extension in ("geojsonl", "ods"):  # QGIS cannot open these when they have no rows.
        assert Path(empty["GAPS"]).is_file()
    else:
        assert rows(empty["GAPS"]) == 0


def test_a_postgresql_dump_and_a_json_name_are_written_as_qgis_does(job, out):
    dump = Path(attempt("bestsites", OUTPUT=out / "a.sql", **job)["OUTPUT"]).read_text()
    assert dump.count("INSERT INTO") == 2
    assert "32633" in dump
    assert rows(attempt("bestsites", OUTPUT=out / "a.json", **job)["OUTPUT"]) == 2


def test_a_result_is_read_back_even_if_its_formats_sample_was_kept(job, out, monkeypatch):
    """A PNG holds no fractions. Here its trial is made to pass."""
    png = formats.FileFormat("PNG", is_from_trial=True)
    monkeypatch.setattr(destinations, "raster_format", lambda extension: png)
    monkeypatch.setattr(rasters, "try_raster_format", lambda extension, like: png)
    with pytest.raises(QgsProcessingException, match="could not be written whole"):
        attempt("radarcoverage", OUTPUT=out / "a.png", **job)
    assert contents(out) == {}


def test_a_table_that_loses_its_crs_is_not_kept(job, out, monkeypatch):
    """A Geoconcept file holds no UTM zone. Here its trial is made to pass."""
    geoconcept = formats.FileFormat("Geoconcept", is_from_trial=True)
    monkeypatch.setattr(destinations, "vector_format", lambda extension: geoconcept)
    with pytest.raises(QgsProcessingException, match="values and its CRS"):
        attempt("bestsites", OUTPUT=out / "a.gxt", **job)
    assert contents(out) == {}


@pytest.mark.parametrize("extension", ["sqlite", "ods", "gdb"])
def test_a_file_is_replaced_only_if_it_has_no_other_layer(job, out, extension):
    for count in (2, 1):
        result = attempt("bestsites", OUTPUT=out / f"My-sites.{extension}", N=count, **job)
        assert rows(result["OUTPUT"]) == count
    save(job["INPUT"], out / f"plan.{extension}", "roads")
    before = contents(out)
    with pytest.raises(QgsProcessingException, match="with its layer “roads”"):
        attempt("bestsites", OUTPUT=out / f"plan.{extension}", **job)
    assert contents(out) == before


def test_a_folder_that_is_no_geodatabase_is_never_replaced(job, out):
    (out / "a.gdb").mkdir()
    (out / "a.gdb" / "notes.txt").write_text("mine")
    with pytest.raises(QgsProcessingException, match=r"a\.gdb"):
        attempt("bestsites", OUTPUT=out / "a.gdb", **job)
    assert contents(out) == {"a.gdb": {"notes.txt": b"mine"}}


def test_a_format_that_would_lose_something_is_refused_before_any_work(job, out):
    for name, outputs, words in (
        ("radarcoverage", {"OUTPUT": out / "a.bmp"}, "OUTPUT: a .bmp file cannot"),
        ("radarcoverage", {"OUTPUT": out / "a.png"}, "OUTPUT: a .png file cannot"),
        ("radarcoverage", {"OUTPUT": out / "a.nonsense"}, "Save it as .tif"),
        ("beamblockage", {"OUTPUT": out / "a.sdat"}, "OUTPUT: a .sdat file cannot"),
        ("radarcoverage", {"GAPS": out / "a.gxt"}, "GAPS: a .gxt file cannot"),
        ("radarcoverage", {"GAPS": out / "a.dxf"}, "GAPS: a .dxf file cannot"),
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
    with pytest.raises(QgsProcessingException, match="canceled"):
        attempt("radarcoverage", cancel_at(80), context, MAST=5, **job, **paths)
    assert contents(out) == before
    assert not context.layersToLoadOnCompletion()


@pytest.mark.parametrize(
    "extension", [each for each in VECTOR_FORMATS if each not in ("gpkg", "gdb")]
)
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
    with pytest.raises(QgsProcessingException, match="canceled"):
        attempt("horizonprofile", cancel_at(100), OUTPUT=sink, **job)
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


def test_a_model_whose_step_is_canceled_fails(job):
    effects3d.register()
    step = QgsProcessingModelChildAlgorithm("effects3d:radarcoverage")
    job["INPUT"] = QgsProject.instance().addMapLayer(job["INPUT"]).id()
    for key, value in job.items():
        step.addParameterSources(
            key, [QgsProcessingModelChildParameterSource.fromStaticValue(value)]
        )
    model, context = QgsProcessingModelAlgorithm("plan", ""), QgsProcessingContext()
    model.addChildAlgorithm(step)
    context.setProject(QgsProject.instance())
    with pytest.raises(QgsProcessingException):
        model.run({}, context, cancel_at(50), {}, False)


def hold_open(monkeypatch, *paths):
    """Stands in for Windows, which refuses to rename or replace a file that is open."""
    rename = Path.replace

    def guarded(source, target):
        if {source, target} & set(paths):
            raise PermissionError(13, "The file is being used by another process", str(source))
        return rename(source, target)

    monkeypatch.setattr(Path, "replace", guarded)


def test_a_result_whose_older_file_is_open_gets_another_name(job, out, monkeypatch):
    paths = {"OUTPUT": out / "a.tif", "COUNT": out / "b.vrt", "GAPS": out / "c.shp"}
    expected = run("radarcoverage", MAST=2, **job, **dict.fromkeys(paths, TEMPORARY))
    attempt("radarcoverage", **job, **paths)
    (out / "a_2.tif").write_text("mine")
    before, log, context = contents(out), Log(), QgsProcessingContext()
    hold_open(monkeypatch, out / "a.tif", out / "b.vrt.tif", out / "c.shp")
    paths["OUTPUT"] = QgsProcessingOutputLayerDefinition(str(out / "a.tif"), QgsProject.instance())
    results = attempt("radarcoverage", log, context, MAST=2, **job, **paths)
    saved = {"OUTPUT": "a_3.tif", "COUNT": "b_2/b.vrt", "GAPS": "c_2/c.shp"}
    assert results == {name: str(out / file) for name, file in saved.items()}
    assert list(context.layersToLoadOnCompletion()) == [results["OUTPUT"]]
    assert all(path in "".join(log.warnings) for path in results.values())
    for name in ("OUTPUT", "COUNT"):
        assert np.array_equal(cells_of(results[name]), cells_of(expected[name]), equal_nan=True)
    assert rows(results["GAPS"]) == expected["GAPS"].featureCount()
    after = contents(out)
    assert {name: after[name] for name in before} == before


def test_paths_may_hold_spaces_and_other_scripts(job, out):
    folder = out / "Köln 北 данные"
    paths = {"OUTPUT": folder / "高 a.gpkg", "COUNT": folder / "é b.vrt"}
    paths.update(GAPS=table(paths["OUTPUT"], "间 隙"), COVERAGE=folder / "я c.shp")
    for _ in range(2):
        results = attempt("radarcoverage", **job, **paths)
    assert all(QgsRasterLayer(results[name]).isValid() for name in ("OUTPUT", "COUNT"))
    assert rows(results["GAPS"]) > 0 < rows(results["COVERAGE"])


@pytest.mark.parametrize("text", [r"Z:\My maps\北.shp", "Z:/a.gpkg", r"\\server\share\a.gpkg"])
def test_a_missing_windows_drive_is_named_as_no_place_for_a_file(job, text, monkeypatch):
    class OnMissingDrive(PureWindowsPath):
        """Stands in for a path on Windows. Its drive must not be taken for a data provider."""

        def resolve(self):
            return self

        def exists(self):
            return False

        is_file = is_dir = exists

    monkeypatch.setattr(destinations, "Path", OnMissingDrive)
    with pytest.raises(QgsProcessingException, match=f"{re.escape(text)}.*no place for a file"):
        attempt("bestsites", OUTPUT=text, **job)


def test_names_in_capitals_or_with_no_extension_open(job, out):
    for name in ("A.SHP", "B.GPKG", "c"):
        assert rows(attempt("bestsites", OUTPUT=out / name, **job)["OUTPUT"]) == 2
