"""Decodes a local video file into one texture of frames, which a shader plays in a loop."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from qgis.PyQt.QtCore import QProcess

from ...cache import cached, file_stamp
from ...core.context import BuildContext
from ...export.ffmpeg import ffmpeg_programs
from ...messages import EffectError, tr
from ...render.passes import Texture

LONGEST_S = 120
_SUFFIXES = (".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mpg", ".mpeg", ".ts", ".wmv")
# A playlist could make ffmpeg open other files or web addresses.
_LOCAL_ONLY = "-protocol_whitelist file -format_whitelist mov,matroska,avi,mpeg,mpegts,asf"
_TEXELS = 32 * 2**20  # A layer's videos share so many.
_FRAME_RATES = (15, 12, 10, 8, 6, 5)  # It takes the first that leaves frames wide enough.
_WIDEST_PX, _WANTED_PX = 960, 400
_ASPECT = 16 / 9
_POLL_MS = 50
_DURATION = re.compile(r"Duration: (\d+):(\d+):([\d.]+)")


class Video(NamedTuple):
    frames: Texture  # They lie in rows, from the top left.
    layout: tuple[float, float, float, float]  # columns, rows, frames, and frames a second
    is_cut_short: bool


def is_video(path: str) -> bool:
    return Path(path).suffix.lower() in _SUFFIXES


def read_video(path: str, videos: int, context: BuildContext) -> Video:
    """Returns one of a layer's videos. A longer one has smaller frames, and fewer a second."""
    key = ("video", path, file_stamp(path), videos)
    return cached(key, lambda: _decoded(path, _TEXELS / videos, context))


def _decoded(path: str, texels: float, context: BuildContext) -> Video:
    opening = [*_LOCAL_ONLY.split(), "-i", f"file:{Path(path).absolute()}"]
    found = _DURATION.search(_ffmpeg(opening, context)[1].decode(errors="replace"))
    if found is None:
        raise _unreadable(path)
    whole_s = 3600 * int(found[1]) + 60 * int(found[2]) + float(found[3])
    length_s = min(max(whole_s, 1), LONGEST_S)
    widths = {rate: math.sqrt(texels / (rate * length_s) * _ASPECT) for rate in _FRAME_RATES}
    rate = next((each for each in widths if widths[each] >= _WANTED_PX), _FRAME_RATES[-1])
    width = max(int(min(widths[rate], _WIDEST_PX)), 16)
    height = round(width / _ASPECT)
    raw = f"-an -t {LONGEST_S} -vf fps={rate},scale={width}:{height} -f rawvideo -pix_fmt rgba -"
    data = _ffmpeg([*opening, *raw.split()], context)[0]
    count = len(data) // (4 * width * height)
    if not count:
        raise _unreadable(path)
    columns = math.ceil(math.sqrt(count / _ASPECT))
    rows = math.ceil(count / columns)
    frames = np.zeros((rows * columns, height, width, 4), np.uint8)
    frames[:count] = np.frombuffer(data, np.uint8, frames[:count].size).reshape(
        -1, height, width, 4
    )
    sheet = frames.reshape(rows, columns, height, width, 4).swapaxes(1, 2)
    texture = Texture(sheet.reshape(rows * height, columns * width, 4))
    return Video(
        texture, (float(columns), float(rows), float(count), float(rate)), whole_s > LONGEST_S
    )


def _ffmpeg(arguments: Sequence[str], context: BuildContext) -> tuple[bytes, bytes]:
    """Returns what ffmpeg wrote, and what it said."""
    programs, process = ffmpeg_programs(), QProcess()
    if not programs:
        raise EffectError(tr("Picture: a video needs the program ffmpeg, which was not found."))
    process.start(programs[0], ["-nostdin", "-hide_banner", "-nostats", *arguments])
    try:
        while process.state() != QProcess.ProcessState.NotRunning:
            process.waitForFinished(_POLL_MS)
            context.check_canceled()
        return bytes(process.readAllStandardOutput()), bytes(process.readAllStandardError())
    finally:
        process.kill()
        process.waitForFinished()


def _unreadable(path: str) -> EffectError:
    return EffectError(tr("Picture: “{path}” is not a video that can be read.").format(path=path))
