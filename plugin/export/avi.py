"""Writes a Motion-JPEG AVI file, which needs no program but Qt.

The layout follows Microsoft's "AVI RIFF File Reference".
"""

from __future__ import annotations

import itertools
import struct
from collections.abc import Iterable
from pathlib import Path

from qgis.PyQt.QtCore import QBuffer
from qgis.PyQt.QtGui import QImage

from ..messages import EffectError, tr

_MOST_BYTES = 2_000_000_000  # Many players read an AVI's sizes as signed 32-bit numbers.
_JPEG_QUALITY = 90  # Above this, Qt writes 4:4:4 colour, which fewer players show.
_RATE_SCALE = 1000  # The frame rate is stored as a fraction with this denominator.
_HAS_INDEX = _IS_KEYFRAME = 0x10
_FRAME_ID = b"00dc"  # compressed video of stream 0
_ID_BYTES, _CHUNK_HEADER_BYTES = 4, 8


def part_path(path: Path, number: int) -> Path:
    """Returns the file that holds this part of a film, counted from 1."""
    return path if number == 1 else path.with_name(f"{path.stem}.part{number}{path.suffix}")


def write_avi(frames: Iterable[QImage], path: Path, size: tuple[int, int], rate: float) -> int:
    """Writes a film, which goes on in a further file after each 2 GB. Returns how many files."""
    jpegs, count = map(_jpeg, frames), 0
    for first in jpegs:  # Each part takes its further frames from the same iterator.
        count += 1
        _write_part(itertools.chain([first], jpegs), part_path(path, count), size, rate)
    return count


def _write_part(jpegs: Iterable[bytes], path: Path, size: tuple[int, int], rate: float) -> None:
    index, offset, largest = [], _ID_BYTES, 0  # Offsets count from the start of "movi".
    with path.open("wb") as file:
        file.write(_start(0, _header_list(size, rate, 0, 0), 0))  # The counts come later.
        for jpeg in jpegs:
            index.append(struct.pack("<4s3I", _FRAME_ID, _IS_KEYFRAME, offset, len(jpeg)))
            offset += file.write(_chunk(_FRAME_ID, jpeg))
            largest = max(largest, len(jpeg))
            if offset > _MOST_BYTES:
                break
        file.write(_chunk(b"idx1", b"".join(index)))
        riff_bytes = file.tell() - _CHUNK_HEADER_BYTES
        file.seek(0)
        file.write(_start(riff_bytes, _header_list(size, rate, len(index), largest), offset))


def _start(riff_bytes: int, header_list: bytes, movi_bytes: int) -> bytes:
    """Returns all that comes before the first frame."""
    riff = struct.pack("<4sI4s", b"RIFF", riff_bytes, b"AVI ")
    return riff + header_list + struct.pack("<4sI4s", b"LIST", movi_bytes, b"movi")


def _header_list(size: tuple[int, int], rate: float, count: int, largest: int) -> bytes:
    """Returns the main header, the stream's header and its picture format."""
    width, height = size
    frame_us, bytes_per_s = round(1e6 / rate), min(round(largest * rate), _MOST_BYTES)
    main = struct.pack(
        "<2I4x2I4x4I16x", frame_us, bytes_per_s, _HAS_INDEX, count, 1, largest, *size
    )
    timing = struct.pack("<2I4x2I", _RATE_SCALE, round(rate * _RATE_SCALE), count, largest)
    default_quality = -1
    stream = b"vidsMJPG" + bytes(12) + timing + struct.pack("<i8x2H", default_quality, *size)
    bitmap = struct.pack("<3I2H4sI16x", 40, width, height, 1, 24, b"MJPG", 3 * width * height)
    streams = _chunk(b"LIST", b"strl" + _chunk(b"strh", stream) + _chunk(b"strf", bitmap))
    return _chunk(b"LIST", b"hdrl" + _chunk(b"avih", main) + streams)


def _chunk(name: bytes, content: bytes) -> bytes:
    """Returns a RIFF chunk, which is padded to an even length."""
    return name + struct.pack("<I", len(content)) + content + bytes(len(content) % 2)


def _jpeg(frame: QImage) -> bytes:
    buffer = QBuffer()
    if not frame.save(buffer, "JPEG", _JPEG_QUALITY):
        raise EffectError(tr("A frame could not be stored as JPEG."))
    return bytes(buffer.data())
