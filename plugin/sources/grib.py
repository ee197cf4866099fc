"""Reads the one fact about a GRIB file's winds that GDAL does not report."""

from __future__ import annotations

from osgeo import gdal

_HEAD_BYTES = 2**16
_ALONG_GRID = 0x08  # bit 5 of the resolution and component flags (WMO flag table 3.3)
# The octet of those flags in the grid section of edition 2, by the grid's template.
_FLAG_OCTETS = {0: 55, 1: 55, 40: 55, 10: 47, 20: 47, 30: 47, 31: 47, 140: 47}
_FLAG_OCTET_IN_EDITION_1 = 17
_HAS_GRID_SECTION = 0x80


def winds_follow_grid(path: str) -> bool:
    """Returns whether u and v run along the grid's axes.

    It reads the file's first message, from which GDAL also takes the grid.
    """
    file = gdal.VSIFOpenL(path, "rb")
    if file is None:
        return False
    head = bytes(gdal.VSIFReadL(1, _HEAD_BYTES, file))
    gdal.VSIFCloseL(file)
    message = head[head.find(b"GRIB") :]

    def number(start: int, length: int = 1) -> int:
        return int.from_bytes(message[start : start + length], "big")

    if number(7) == 1:
        flags = number(8 + number(8, 3) + _FLAG_OCTET_IN_EDITION_1 - 1)
        return bool(number(15) & _HAS_GRID_SECTION and flags & _ALONG_GRID)
    start = 16
    while number(start + 4) in (1, 2) and number(start, 4):  # the sections before the grid's
        start += number(start, 4)
    octet = _FLAG_OCTETS.get(number(start + 12, 2))
    return octet is not None and bool(number(start + octet - 1) & _ALONG_GRID)
