"""Writes textures as DDS files, the one format through which Qt3D loads exact floats."""

from __future__ import annotations

import struct
from pathlib import Path

from ...arrays import Array

_DXGI_FORMATS = {("float32", 4): 2, ("float16", 4): 10, ("float16", 2): 34, ("uint8", 4): 28}
_DXGI_SRGB_BYTES = 29
_HAS_SIZE_AND_FORMAT = 0x1007
_HAS_FOURCC = 0x4
_IS_TEXTURE = 0x1000
_TWO_DIMENSIONS = 3
_HEADER_BYTES, _PIXEL_FORMAT_BYTES = 124, 32


def write_dds(path: Path, texels: Array, srgb: bool) -> None:
    """Writes (rows, columns, channels) texels, after a DDS header with the DX10 extension."""
    rows, columns, channels = texels.shape
    with path.open("wb") as file:
        file.write(b"DDS ")
        file.write(struct.pack("<4I56x", _HEADER_BYTES, _HAS_SIZE_AND_FORMAT, rows, columns))
        file.write(
            struct.pack("<2I4s20xI16x", _PIXEL_FORMAT_BYTES, _HAS_FOURCC, b"DX10", _IS_TEXTURE)
        )
        dxgi_format = _DXGI_SRGB_BYTES if srgb else _DXGI_FORMATS[texels.dtype.name, channels]
        file.write(struct.pack("<5I", dxgi_format, _TWO_DIMENSIONS, 0, 1, 0))
        texels.tofile(file)
