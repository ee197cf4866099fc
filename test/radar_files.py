"""Writes small ODIM files. A netCDF-4 file is HDF5, so GDAL can write their groups."""

from datetime import datetime, timedelta

import numpy as np
from osgeo import gdal

LON, LAT, ANTENNA_M = 15.0, 45.1535, 100.0
START = datetime(2024, 6, 1, 12)
GAIN, OFFSET, UNDETECT, NODATA = 0.5, -32.0, 0, 255
RAYS, GATES, GATE_M = 360, 60, 500.0
TILTS = (0.5, 2.0, 5.0, 10.0)


def _describe(parent, name, **attributes):
    group = parent.CreateGroup(name)
    for key, value in attributes.items():
        if isinstance(value, str):
            group.CreateAttribute(key, [], gdal.ExtendedDataType.CreateString()).Write(value)
        else:
            kind, sizes = gdal.ExtendedDataType.Create(gdal.GDT_Float64), list(np.shape(value))
            group.CreateAttribute(key, sizes, kind).Write(np.asarray(value, float).tolist())


def blank():
    """A sweep in which nothing was found. NaN marks a gate that was not measured."""
    return np.full((RAYS, GATES), -np.inf)


def write_odim(
    path, sweeps, minutes=0, lon=LON, quantity="DBZH", rstart=0.0, version="2.2", how=None
):
    """Writes a dict of sweeps by their tilts, and returns the path as text."""
    file = gdal.GetDriverByName("netCDF").CreateMultiDimensional(str(path))
    root, moment = file.GetRootGroup(), START + timedelta(minutes=minutes)
    date, time = moment.strftime("%Y%m%d"), moment.strftime("%H%M%S")
    what = {"object": "PVOL", "version": f"H5rad {version}", "source": "PLC:Testing"}
    _describe(root, "what", date=date, time=time, **what)
    _describe(root, "where", lon=lon, lat=LAT, height=ANTENNA_M)
    _describe(root, "how", beamwidth=1.0)
    for number, (tilt, values) in enumerate(sweeps.items(), 1):
        dataset = root.CreateGroup(f"dataset{number}")
        _describe(dataset, "what", product="SCAN", startdate=date, starttime=time)
        sizes = {"nrays": len(values), "nbins": values.shape[1], "rscale": GATE_M}
        _describe(dataset, "where", elangle=tilt, rstart=rstart, a1gate=77, **sizes)
        _describe(dataset, "how", **(how or {}))
        data = dataset.CreateGroup("data1")
        coding = {"gain": GAIN, "offset": OFFSET, "undetect": UNDETECT, "nodata": NODATA}
        _describe(data, "what", quantity=quantity, **coding)
        axes = [data.CreateDimension(name, None, None, n) for name, n in zip("ab", values.shape)]
        stored = np.nan_to_num((values - OFFSET) / GAIN, nan=NODATA, neginf=UNDETECT)
        array = data.CreateMDArray("data", axes, gdal.ExtendedDataType.Create(gdal.GDT_Byte))
        array.Write(stored.astype(np.uint8).tobytes())
    return str(path)


def even_volume(dbz):
    return {tilt: np.full((RAYS, GATES), float(dbz)) for tilt in TILTS}


def cell_volume(dbz=50.0, bearing_deg=90, gates=slice(26, 34)):
    """One storm cell 16° wide, 13 to 17 km from the radar, in every sweep."""
    sweep = blank()
    sweep[bearing_deg - 8 : bearing_deg + 8, gates] = dbz
    return dict.fromkeys(TILTS, sweep)
