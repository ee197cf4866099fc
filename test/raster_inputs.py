"""Writes the rasters that people bring: GeoTIFF with metadata, GRIB, netCDF and ODIM HDF5."""

import itertools

import numpy as np
from osgeo import gdal, gdal_array, osr
from qgis.core import Qgis, QgsDateTimeRange, QgsProject, QgsRasterLayer
from qgis.PyQt.QtCore import QDateTime, Qt

from support import UTM, X, Y, crs

NOON = QDateTime.fromString("2024-05-03T12:00:00Z", Qt.DateFormat.ISODate)
LAMBERT = "+proj=lcc +lat_1=38.5 +lat_2=38.5 +lat_0=38.5 +lon_0=-97.5 +R=6371229"
# A GRIB 2 parameter's category and number.
UGRD, VGRD, WDIR, WIND, TMP, PRATE, APCP = (2, 2), (2, 3), (2, 0), (2, 1), (0, 0), (1, 7), (1, 8)
# A level's type and value.
AT_10_M, AT_850_HPA, AT_250_HPA, SURFACE = (103, 10), (100, 85_000), (100, 25_000), (1, 0)
_numbers = itertools.count()


def hours(count):
    return NOON.addSecs(round(3600 * count))


def layer_of(source, name="data"):
    layer = QgsRasterLayer(str(source), name)
    assert layer.isValid()
    if not QgsProject.instance().crs().isValid():
        QgsProject.instance().setCrs(layer.crs() if layer.crs().isValid() else crs(UTM))
    return layer


def timed(layer, hours_of_bands):
    """Gives each band the hour that starts so many hours after noon."""
    times = layer.temporalProperties()
    times.setMode(Qgis.RasterTemporalMode.FixedRangePerBand)
    spans = (QgsDateTimeRange(hours(start), hours(start + 1)) for start in hours_of_bands)
    times.setFixedRangePerBand(dict(enumerate(spans, 1)))
    times.setIsActive(True)
    return layer


def in_memory(bands, cell=1000, centre=(X, Y), in_crs=UTM, size=20):
    """A band is an array, or one value for all its cells."""
    values = np.array([b if np.ndim(b) else np.full((size, size), float(b)) for b in bands])
    values = values.astype(np.float32) if values.dtype == float else values
    count, rows, columns = values.shape
    kind = gdal_array.NumericTypeCodeToGDALTypeCode(values.dtype)
    dataset = gdal.GetDriverByName("MEM").Create("", columns, rows, count, kind)
    dataset.WriteRaster(0, 0, columns, rows, values.tobytes())
    if in_crs:
        west, north = centre[0] - columns * cell / 2, centre[1] + rows * cell / 2
        dataset.SetGeoTransform((west, cell, 0, north, 0, -cell))
        reference = osr.SpatialReference()
        reference.SetFromUserInput(in_crs)
        dataset.SetProjection(reference.ExportToWkt())
    return dataset


def geotiff(folder, *bands, unit="", names=(), change=None, path=None, **place):
    """`change` is called with the dataset before it is saved."""
    dataset = in_memory(bands, **place)
    for number, name in itertools.zip_longest(range(1, len(bands) + 1), names, fillvalue=""):
        dataset.GetRasterBand(number).SetUnitType(unit)
        dataset.GetRasterBand(number).SetDescription(name)
    if change:
        change(dataset)
    path = str(path or folder / f"raster{next(_numbers)}.tif")
    gdal.GetDriverByName("GTiff").CreateCopy(path, dataset)
    return path


def mosaic(folder, *tiles, **options):
    path = str(folder / f"mosaic{next(_numbers)}.vrt")
    gdal.BuildVRT(path, list(tiles), **options).FlushCache()
    return path


def grib(folder, *messages, along_grid=False, **place):
    """Each message is a parameter, a level, hours after noon (or a span of them) and values."""
    place = {"cell": 0.5, "centre": (15, 45), "in_crs": "EPSG:4326", **place}
    options = ["DISCIPLINE=0", "IDS=CENTER=7 REF_TIME=2024-05-03T12:00:00Z"]
    for number, ((category, code), (kind, level), when, _) in enumerate(messages, 1):
        start, end = when if isinstance(when, tuple) else (when, None)
        values = f"{category} {code} 2 0 96 0 0 1 {start} {kind} 0 {level} 255 0 0"
        if end is not None:
            values += f" 2024 5 3 {12 + end} 0 0 1 0 1 2 1 {end - start} 255 0"
        options.append(f"BAND_{number}_PDS_PDTN={0 if end is None else 8}")
        options.append(f"BAND_{number}_PDS_TEMPLATE_ASSEMBLED_VALUES={values}")
    path = folder / f"forecast{next(_numbers)}.grb2"
    dataset = in_memory([message[-1] for message in messages], **place)
    gdal.GetDriverByName("GRIB").CreateCopy(str(path), dataset, options=options)
    if along_grid:  # GDAL cannot write this flag of a Lambert grid
        data = bytearray(path.read_bytes())
        start = 16
        while data[start + 4] != 3:
            start += int.from_bytes(data[start : start + 4], "big")
        data[start + 46] |= 0x08
        path.write_bytes(data)
    return str(path)


def _set(holder, **attributes):
    for name, value in attributes.items():
        is_text = isinstance(value, str)
        types = gdal.ExtendedDataType
        kind = types.CreateString() if is_text else types.Create(gdal.GDT_Float64)
        holder.CreateAttribute(name, [], kind).Write(value if is_text else float(value))


def _array(group, name, dimensions, values, **attributes):
    kind = gdal.ExtendedDataType.Create(gdal_array.NumericTypeCodeToGDALTypeCode(values.dtype))
    array = group.CreateMDArray(name, dimensions, kind)
    _set(array, **attributes)
    array.Write(np.ascontiguousarray(values))


def netcdf(folder, steps, west_deg=10, **attributes):
    """One variable with a value for each hour from noon, on degrees that name no CRS."""
    path = str(folder / f"model{next(_numbers)}.nc")
    dataset = gdal.GetDriverByName("netCDF").CreateMultiDimensional(path)
    root = dataset.GetRootGroup()
    axes = {
        "time": (np.arange(len(steps)) + 12.0, "hours since 2024-05-03 00:00:00"),
        "lat": (np.arange(40.25, 50, 0.5), "degrees_north"),
        "lon": (west_deg + np.arange(0.25, 10, 0.5), "degrees_east"),
    }
    dimensions = [root.CreateDimension(name, "", "", len(at)) for name, (at, _) in axes.items()]
    for dimension, (name, (at, units)) in zip(dimensions, axes.items()):
        _array(root, name, [dimension], at, units=units)
    _array(root, "field", dimensions, np.array([np.full((20, 20), s) for s in steps]), **attributes)
    return path


def odim(folder, stored, **what):
    """A composite around 15°E 45°N. A netCDF-4 file is an HDF5 file, and GDAL can write one.

    GDAL finds the position only of a composite with 100 rows or more.
    """
    path = str(folder / f"composite{next(_numbers)}.h5")
    dataset = gdal.GetDriverByName("netCDF").CreateMultiDimensional(path, [], ["CONVENTIONS="])
    root = dataset.GetRootGroup()
    _set(root.CreateGroup("what"), object="COMP")
    corners = {"LL": (14, 44), "UL": (14, 46), "UR": (16, 46), "LR": (16, 44)}
    _set(
        root.CreateGroup("where"),
        projdef="+proj=laea +lat_0=45 +lon_0=15 +ellps=WGS84",
        **{
            f"{c}_{axis}": at[i]
            for c, at in corners.items()
            for i, axis in enumerate(("lon", "lat"))
        },
    )
    product = root.CreateGroup("dataset1")
    period = {"startdate": "20240503", "enddate": "20240503"}
    _set(product.CreateGroup("what"), starttime="120000", endtime="121500", **period)
    for name, attributes in (("data1", {**what, "quantity": "QIND", "gain": 9}), ("data2", what)):
        data = product.CreateGroup(name)
        _set(data.CreateGroup("what"), **attributes)
        axes = [data.CreateDimension(a, "", "", n) for a, n in zip("yx", stored.shape)]
        _array(data, "data", axes, stored)
    return f'HDF5:"{path}"://dataset1/data2/data'
