"""Encodes frames as MP4, WebM or GIF, with the best encoder that an installed ffmpeg has."""

from __future__ import annotations

import contextlib
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from qgis.core import QgsFeedback
from qgis.PyQt.QtGui import QImage

from ..messages import EffectError
from .ffmpeg import ffmpeg_programs, run_ffmpeg


@dataclass(frozen=True)
class Encoder:
    """One of ffmpeg's video encoders, with the options that give a good picture."""

    name: str
    options: str = ""
    odd_size_pixels: str = ""  # its pixel format for an odd width or height, if it has one
    plays_in_browsers: bool = True


# The best comes first. OSGeo4W's ffmpeg is built with no outside library, such as x264 or libvpx.
_ENCODERS = {
    ".mp4": (
        Encoder("libx264", "-crf 18", "yuv444p"),
        Encoder("h264_videotoolbox", "-b:v {bit_rate}"),  # macOS's own
        Encoder("h264_mf", "-b:v {bit_rate}"),  # Windows's own
        Encoder("libopenh264", "-b:v {bit_rate}"),
        Encoder("mpeg4", "-q:v 2", "yuv420p", plays_in_browsers=False),
    ),
    ".webm": (
        Encoder("libvpx-vp9", "-crf 28 -b:v 0 -cpu-used 4", "yuv420p"),
        Encoder("libvpx", "-crf 10 -b:v {bit_rate}", "yuv420p"),
    ),
    # A GIF is lossless video at first, as one palette for all its frames takes a second pass.
    ".gif": (Encoder("ffv1", odd_size_pixels="bgr0"),),
}
FFMPEG_SUFFIXES = tuple(_ENCODERS)
_BITS_PER_PIXEL = 0.25
_BYTES_PER_PIXEL = 4
_COLOR_TAGS = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"
_DITHER = "paletteuse=dither=bayer:diff_mode=rectangle"
_LOSSLESS, _PALETTE = "lossless.mkv", "palette.mkv"  # Not every ffmpeg can write a PNG palette.


@dataclass(frozen=True)
class FilmWriter:
    """An ffmpeg program and one of its encoders, for films of one format, size and frame rate."""

    program: str
    encoder: Encoder
    suffix: str
    size: tuple[int, int]
    rate: float

    def pixel_format(self) -> str:
        """Returns ffmpeg's name for it, or "" if the encoder cannot keep this size."""
        return self.encoder.odd_size_pixels if any(side % 2 for side in self.size) else "yuv420p"

    def works(self, feedback: QgsFeedback) -> bool:
        """Tries one frame, as ffmpeg also lists encoders that this machine cannot run."""
        black = bytes(self.size[0] * self.size[1] * _BYTES_PER_PIXEL)
        with (
            tempfile.TemporaryDirectory(prefix="effects3d-") as folder,
            contextlib.suppress(EffectError),
        ):
            self._encode([black], Path(folder), feedback)
            return True
        return False

    def write(self, frames: Iterable[QImage], path: Path, feedback: QgsFeedback) -> None:
        """Writes the film. The path's folder must be empty, as it also takes working files."""
        folder, film = path.parent, f"film{self.suffix}"
        pixels = (frame.constBits().asstring(frame.sizeInBytes()) for frame in frames)
        self._encode(pixels, folder, feedback)
        if self.suffix == ".gif":
            for arguments in (
                f"-i {_LOSSLESS} -vf palettegen -c:v ffv1 {_PALETTE}",
                f"-i {_LOSSLESS} -i {_PALETTE} -lavfi {_DITHER} {film}",
            ):
                run_ffmpeg(self.program, arguments, folder, feedback)
            (folder / _LOSSLESS).unlink()
            (folder / _PALETTE).unlink()
        (folder / film).replace(path)

    def _encode(self, frames: Iterable[bytes], folder: Path, feedback: QgsFeedback) -> None:
        width, height = self.size
        source = f"-f rawvideo -pix_fmt bgr0 -s {width}x{height} -r {self.rate} -i -"
        bit_rate = round(_BITS_PER_PIXEL * width * height * self.rate)
        codec = f"-c:v {self.encoder.name} {self.encoder.options.format(bit_rate=bit_rate)}"
        color = f"-vf scale=out_color_matrix=bt709,format={self.pixel_format()} {_COLOR_TAGS}"
        target = {
            ".mp4": f"{color} -movflags +faststart film.mp4",
            ".webm": f"{color} film.webm",
            ".gif": _LOSSLESS,
        }[self.suffix]
        run_ffmpeg(self.program, f"{source} {codec} {target}", folder, feedback, frames)


def find_film_writer(
    suffix: str, size: tuple[int, int], rate: float, feedback: QgsFeedback
) -> FilmWriter | None:
    """Returns the best way to write this film, or None if no installed ffmpeg can."""
    programs = ffmpeg_programs()
    for encoder in _ENCODERS[suffix]:
        for program in programs:
            writer = FilmWriter(program, encoder, suffix, size, rate)
            if writer.pixel_format() and writer.works(feedback):
                return writer
    return None
