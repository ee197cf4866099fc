"""Every file in the data folder, with each effect and algorithm that suits it."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from qgis.core import (
    QgsCoordinateTransform,
    QgsFeatureRequest,
    QgsProcessingException,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)

from effects3d import add_effect
from effects3d.plugin.effects import EFFECTS
from support import (
    SHARED_DATA,
    Log,
    built,
    cells_of,
    crs,
    differs,
    map_picture,
    point,
    run,
    shape_kinds,
    shared,
    square,
    use_terrain,
    vector,
)

ELEVATIONS = [
    *("city/alexandria_dsm.tif", "city/alexandria_dtm.tif", "dem/N38W029.SRTMGL3.hgt.zip"),
    *("dem/autzen_dsm_feet.tif", "dem/craterlake-elev-16bit-30m.tif", "dem/some_nodata.tif"),
    *("dem/nrw_dom1_32_356_5699.tif", "demo_karwendel/karwendel_dsm_30m.tif"),
    *("demo_ozarks/ozarks_srtm_30m.tif", "radar/bonn_gtopo.tif"),
    *("rivers/raleigh_ned_30m.tif", "rivers/appling_bend_hand.tif"),
]
VECTORS = [
    *("city/aachen_buildings.gpkg", "city/aachen_cameras.geojson", "radar/opera_sites.csv"),
    *("city/alexandria_buildings.geojson", "demo_karwendel/karwendel_lakes.gpkg"),
    *("demo_ozarks/ozarks_lake.gpkg", "fire/firms_modis_americas.csv"),
    *("radar/nexrad_sites_towers.csv", "water/bering_sea_joined_3832.gpkg"),
    *("water/bering_sea_split_4326.geojson", "water/lakes_with_islands_a.geojson"),
    *("water/rivers_rhine_inn.geojson", "weather/metar_2022-10-23.csv"),
    *("rivers/raleigh_streams.gpkg", "tracks/aachen_roads.gpkg"),
]
# With what each effect says of them, if it draws nothing.
RASTERS = {
    "radar/dwd_rx_2014-08-10T2050_dbz.tif": {"weather": "", "wind": "wind takes two"},
    "weather/gfs_wind10m_2014-01-31T03.tif": {"wind": ""},
    "dem/craterlake-imagery-30m.tif": {"weather": "may hold dBZ or a rain rate"},
}
MODELS = ["models/CesiumMilkTruck.glb", "models/Fox.glb"]
UNKNOWN_TO_QGIS = ["city/delft.city.json", "radar/raa01-rx_10000-1408102050-dwd---bin.gz"]
JMA = "Z__C_RJTD_20230801200000_RDR_JMAGPV_RS47937_Gar0p250km0p70deg_PRref_N18_ANAL_cfrad.nc"
# With the address of one sweep in each.
POLAR_VOLUMES = {
    "radar/40_20181220_060630.pvol.h5": 'HDF5:"{}"://dataset1/data1/data',
    "radar/40_20181220_061230.pvol.h5": 'HDF5:"{}"://dataset1/data1/data',
    "radar/bewid.pvol.hdf": 'HDF5:"{}"://dataset1/data1/data',
    "radar/example_cfradial_ppi.nc": 'NETCDF:"{}":reflectivity_horizontal',
    f"radar/{JMA}": 'NETCDF:"{}":DBZH',
}
# Gauge tables have tests of their own. No effect reads the rest as they are.
NOT_TRIED_HERE = [
    "rivers/*.rdb",
    "rivers/*.csv",
    "tracks/*.csv",
    "tracks/*.igc",
    "tiles/*",
    "itu/*",
]
NOT_TRIED_HERE += ["radar/expected.json"]


@pytest.fixture
def path(name):
    return shared(name)


def test_no_file_is_forgotten():
    shared("SOURCES.md")
    found = {path.relative_to(SHARED_DATA).as_posix() for path in SHARED_DATA.glob("*/*")}
    files = {
        name for name in found if not name.endswith((".aux.xml", ".properties", "-shm", "-wal"))
    }
    files = {name for name in files if not any(map(Path(name).match, NOT_TRIED_HERE))}
    assert files == {*ELEVATIONS, *VECTORS, *RASTERS, *POLAR_VOLUMES, *MODELS, *UNKNOWN_TO_QGIS}


@pytest.mark.parametrize("name", ELEVATIONS)
def test_an_elevation_carries_every_effect_and_algorithm(name, path, told):
    dem = use_terrain(path)
    lacks_crs = not dem.crs().isValid()
    in_crs = dem.crs().authid() or "EPSG:4326"
    QgsProject.instance().setCrs(crs(in_crs))
    heights = dem.dataProvider().block(1, dem.extent(), dem.width(), dem.height())
    heights = np.frombuffer(heights.data(), heights.dataType().name.lower()).reshape(
        dem.height(), -1
    )
    valid = np.argwhere(heights > 0)
    row, column = valid[np.linalg.norm(valid - valid.mean(axis=0), axis=1).argmin()]
    cell = dem.rasterUnitsPerPixelY()
    x = dem.extent().xMinimum() + (column + 0.5) * dem.rasterUnitsPerPixelX()
    y = dem.extent().yMaximum() - (row + 0.5) * cell
    cell_m = cell * (111_000 if crs(in_crs).isGeographic() else 1)
    site, area = (vector(wkt, in_crs=in_crs) for wkt in (point(x, y), square(9 * cell, x, y)))
    looks = {"radar": {"range_m": 30 * cell_m}, "flood": {"reach_m": 30 * cell_m}}
    route = vector(f"LineString({x} {y}, {x + 9 * cell} {y})", in_crs=in_crs)
    for effect in EFFECTS.values():
        source = route if effect.name == "track" else site if effect.suits(site) else area
        layer = add_effect(source, effect.name)
        layer.set_parameters(**looks.get(effect.name, {}))
        assert built(layer).passes, effect.name
    if lacks_crs:
        assert "has no CRS, so it is taken to be in EPSG:4326" in told.pop()
    for algorithm, inputs in {
        **{
            name: {"RANGE": 30 * cell_m}
            for name in ("radarcoverage", "beamblockage", "horizonprofile", "bestsites")
        },
        "cameracoverage": {"CELL": 2},
        "flood": {"LEVEL": heights[row, column] + 1},
        "firespread": {"RATE": cell_m / 10, "DURATION": 100},
    }.items():
        output = run(algorithm, Log(), INPUT=site, DEM=dem, **inputs)["OUTPUT"]
        is_vector = isinstance(output, QgsVectorLayer)
        assert output.featureCount() if is_vector else np.isfinite(cells_of(output)).any()


def opened(name, path):
    if not name.endswith(".csv"):
        return QgsVectorLayer(path, name)
    address = f"{Path(path).as_uri()}?xField=longitude&yField=latitude&crs=EPSG:4326"
    return QgsVectorLayer(address, name, "delimitedtext")


@pytest.mark.parametrize("name", VECTORS)
def test_a_vector_file_takes_every_effect_for_its_geometry(name, path, told):
    """The first features stand for the file; the effects' own tests read the large ones whole."""
    source = opened(name, path).materialize(QgsFeatureRequest().setLimit(3))
    QgsProject.instance().setCrs(crs("EPSG:3857") if source.crs().isGeographic() else source.crs())
    for effect in (each for each in EFFECTS if source.geometryType().name in shape_kinds(each)):
        drawing = built(add_effect(source, effect))
        assert drawing.passes or "A flood needs terrain" in drawing.error, effect
    assert all("Feature ids" in text or "needs terrain" in text for text in told)
    told.clear()


@pytest.mark.parametrize("name", RASTERS)
def test_a_raster_is_drawn_or_the_cause_is_named(name, path, told):
    raster = QgsRasterLayer(path, "raster")
    QgsProject.instance().setCrs(crs("EPSG:3857"))
    to_map = QgsCoordinateTransform(raster.crs(), crs("EPSG:3857"), QgsProject.instance())
    centre = tuple(to_map.transform(raster.extent().center()))
    for effect, cause in RASTERS[name].items():
        picture = map_picture([add_effect(raster, effect)], 600_000, centre, 200)
        assert cause in told.pop() if cause else differs(picture, np.full(3, 128)).mean() > 0.01


@pytest.mark.parametrize("name", POLAR_VOLUMES)
def test_a_polar_sweep_gets_a_message(name, path, tmp_path, told):
    sweep = QgsRasterLayer(POLAR_VOLUMES[name].format(shutil.copy(path, tmp_path)), "sweep")
    QgsProject.instance().setCrs(crs("EPSG:3857"))
    assert not built(add_effect(sweep, "weather")).passes
    assert "“sweep” has no position on the map" in told.pop()


@pytest.mark.parametrize("name", MODELS)
def test_a_model_is_drawn(name):
    layer = add_effect(vector(point()), "model", file=shared(name), size_m=100)
    assert differs(map_picture([layer], 100, size=100), np.full(3, 128)).mean() > 0.02


@pytest.mark.parametrize("name", UNKNOWN_TO_QGIS)
def test_a_file_that_qgis_cannot_open_is_named(name, path, told):
    for layer in (QgsRasterLayer(path, name), QgsVectorLayer(path, name)):
        with pytest.raises(ValueError, match=f"“{name}” (could not be loaded|has table)"):
            add_effect(layer, "weather")
    built(add_effect(vector(point()), "model", file=shared(name)))
    assert f"{name}” cannot be shown" in told.pop()
    with pytest.raises(QgsProcessingException, match="DEM"):
        run("radarcoverage", INPUT=vector(point()), DEM=path)
