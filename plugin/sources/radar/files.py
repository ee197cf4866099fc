"""Opens a radar file in either format, and names the cause if it cannot be used."""

from __future__ import annotations

import functools
import math
import threading
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from osgeo import gdal

from ...cache import file_stamp
from ...messages import tr
from ...physics.sweeps import STEEPEST_DEG, Sweep
from .cfradial import CfRadialFile, is_cfradial
from .groups import damaged, lacking, shape_of
from .headers import Header, SweepHeader, Unreadable
from .odim import OdimFile

MOST_FILES = 20_000
_HDF5, _NETCDF = b"\x89HDF", b"CDF"
_ARCHIVES = (b"\x1f\x8b", b"BZh", b"PK\x03\x04")
_LONGEST_RANGE_M = 1_000_000
_LAST_SECOND = 2**32
_lock = threading.Lock()  # Not every build of the HDF5 library is safe on several threads.


def read_header(path: str) -> Header:
    """Returns a file's site and its list of sweeps. Raises Unreadable."""
    found = _header_or_cause(path, file_stamp(path))
    if isinstance(found, str):
        raise Unreadable(found)
    return found


def read_sweeps(headers: Sequence[SweepHeader], quantity: str, antenna_m: float) -> list[Sweep]:
    """Returns one quantity of some sweeps of one file. Raises Unreadable."""
    with _opened(headers[0].path) as file:
        return [file.sweep(header, quantity, antenna_m) for header in headers]


def is_radar_file(path: str) -> bool:
    """Returns whether a file holds a radar's rays, or is too damaged to tell."""
    try:
        with _opened(path) as file:
            return not isinstance(file, OdimFile) or file.is_polar()
    except Unreadable as error:  # QGIS could not open it either, and would not say why.
        return str(error) == str(damaged())


@functools.lru_cache(maxsize=MOST_FILES)
def _header_or_cause(path: str, stamp: Hashable) -> Header | str:
    try:
        with _opened(path) as file:
            return _checked(file.header(path))
    except Unreadable as error:
        return str(error)


def _checked(header: Header) -> Header:
    site = header.site
    if abs(site.latitude) > 90 or abs(site.longitude) > 360 or site.latitude == site.longitude == 0:
        raise Unreadable(tr("It does not say where its radar stands."))
    sweeps = sorted(
        (each for each in header.sweeps if abs(each.tilt_deg) <= STEEPEST_DEG),
        key=lambda each: each.tilt_deg,
    )
    if not sweeps:
        raise Unreadable(tr("It has no sweep around the radar. Vertical scans are not read."))
    if not all(0 < each.range_m < _LONGEST_RANGE_M for each in sweeps):
        raise lacking("range")
    if not all(abs(each.start_s) + abs(each.end_s) < 2 * _LAST_SECOND for each in sweeps):
        raise lacking("time")
    # A long series then holds each list of quantities once.
    shared = (each._replace(quantities=_shared(each.quantities)) for each in sweeps)
    longitude = site.longitude - 360 * (site.longitude > 180)
    return Header(site._replace(longitude=longitude), tuple(shared))


@functools.lru_cache(maxsize=64)
def _shared(value: Any) -> Any:
    return value


@contextmanager
def _opened(path: str) -> Iterator[OdimFile | CfRadialFile]:
    with _lock:
        gdal.PushErrorHandler("CPLQuietErrorHandler")
        try:
            yield _reader(path)
        except (RuntimeError, AttributeError, IndexError, KeyError, TypeError):
            # For a part that it cannot read, GDAL raises or gives None, as plugins have set it to.
            raise damaged() from None
        except OSError as error:
            raise Unreadable(f"{error.strerror}.") from None
        finally:
            gdal.PopErrorHandler()


def _reader(path: str) -> OdimFile | CfRadialFile:
    with Path(path).open("rb") as file:
        signature = file.read(4)
    if not signature:
        raise Unreadable(tr("It is empty."))
    if signature.startswith(_ARCHIVES):
        raise Unreadable(tr("It is compressed. Unpack it first."))
    if signature == _HDF5:
        root = _root("HDF5", path)
        if {"what", "dataset1"} <= set(root.GetGroupNames() or ()):
            return OdimFile(root)
        del root  # The netCDF library cannot open a file that is open with other settings.
    if signature.startswith((_HDF5, _NETCDF)):
        root = _root("netCDF", path, must_open=signature != _HDF5)
        if root is not None and is_cfradial(root):
            # The netCDF library reads zeros beyond the end of a classic file.
            if signature != _HDF5 and Path(path).stat().st_size < _stored_bytes(root):
                raise damaged()
            return CfRadialFile(root)
    raise Unreadable(tr("It is neither ODIM HDF5 nor CfRadial."))


def _root(driver: str, path: str, must_open: bool = True) -> Any:
    """Returns a file's root group. The prefix makes GDAL ignore the file's extension."""
    if gdal.GetDriverByName(driver) is None:
        raise Unreadable(tr("This QGIS lacks GDAL's {driver} driver.").format(driver=driver))
    try:
        name = f"{driver.upper()}:{path}"
        return gdal.OpenEx(name, gdal.OF_MULTIDIM_RASTER, [driver]).GetRootGroup()
    except (RuntimeError, AttributeError):
        if must_open:
            raise
        return None


def _stored_bytes(root: Any) -> int:
    arrays = (root.OpenMDArray(name) for name in root.GetMDArrayNames())
    numeric = (a for a in arrays if a.GetDataType().GetClass() == gdal.GEDTC_NUMERIC)
    return sum(math.prod(shape_of(each)) * each.GetDataType().GetSize() for each in numeric)
