"""Writes frames as a film, or as numbered pictures. Nothing is replaced until all are written."""

from __future__ import annotations

import itertools
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from qgis.core import QgsFeedback
from qgis.PyQt.QtCore import QProcess
from qgis.PyQt.QtGui import QImage

from ..messages import EffectError, tr

_TO_YUV = "scale=out_color_matrix=bt709,format={pixels}"
_TAGS = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"
_CODECS = {
    ".mp4": f"-vf {_TO_YUV} {_TAGS} -crf 18 -movflags +faststart",
    ".webm": f"-vf {_TO_YUV} {_TAGS} -crf 28 -b:v 0 -cpu-used 4",
    ".gif": "-c:v ffv1",  # lossless at first, as one palette for all frames takes a second pass
}
_DITHER = "paletteuse=dither=bayer:diff_mode=rectangle"
FILM_SUFFIXES = (*_CODECS, ".png")
_PATIENCE_S = 3600


def has_ffmpeg() -> bool:
    return shutil.which("ffmpeg") is not None


@contextmanager
def drafts_beside(path: Path) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".effects3d-", dir=path.parent) as folder:
        yield Path(folder).resolve()


def save_picture(image: QImage, path: Path) -> None:
    with drafts_beside(path) as drafts:
        if not image.save(
            str(drafts / path.name), quality=92 if path.suffix.lower() != ".png" else -1
        ):
            raise EffectError(tr("“{path}” could not be written as a picture.").format(path=path))
        (drafts / path.name).replace(path)


def write_pictures(frames: Iterable[QImage], path: Path) -> Path:
    """Writes name_00001.png and so on, in place of any older sequence. Returns the first."""

    def numbered(number: int) -> Path:
        return path.with_name(f"{path.stem}_{number:05d}.png")

    with drafts_beside(path) as drafts:
        for number, frame in enumerate(frames, 1):
            save_picture(frame, drafts / numbered(number).name)
        written = [draft.replace(path.parent / draft.name) for draft in list(drafts.iterdir())]
    later = map(numbered, itertools.count(len(written) + 1))
    for older_frame in itertools.takewhile(Path.is_file, later):
        older_frame.unlink()
    return numbered(1)


def needs_full_chroma(path: Path, size: tuple[int, int]) -> bool:
    """H.264 can hold an odd width or height only in 4:4:4, which some players cannot show."""
    return path.suffix.lower() == ".mp4" and any(side % 2 for side in size)


def write_film(
    frames: Iterable[QImage], path: Path, size: tuple[int, int], rate: float, feedback: QgsFeedback
) -> Path:
    from ..views.capture import wait_until

    suffix = path.suffix.lower()
    with drafts_beside(path) as drafts:
        draft = f"film{'.mkv' if suffix == '.gif' else suffix}"
        raw = f"-f rawvideo -pix_fmt bgr0 -s {size[0]}x{size[1]} -r {rate} -i -"
        pixels = "yuv444p" if needs_full_chroma(path, size) else "yuv420p"
        codec = _CODECS[suffix].format(pixels=pixels)
        with _ffmpeg(drafts, f"{raw} {codec} {draft}", feedback) as process:
            for frame in frames:
                process.write(frame.constBits().asstring(frame.sizeInBytes()))
                wait_until(
                    lambda: not process.bytesToWrite() or _has_ended(process), _PATIENCE_S, feedback
                )
                if _has_ended(process):
                    break
        if suffix == ".gif":
            for step in (
                f"-i {draft} -vf palettegen palette.png",
                f"-i {draft} -i palette.png -lavfi {_DITHER} film.gif",
            ):
                with _ffmpeg(drafts, step, feedback):
                    pass
        return (drafts / f"film{suffix}").replace(path)


def _has_ended(process: QProcess) -> bool:
    return bool(process.state() == QProcess.ProcessState.NotRunning)


@contextmanager
def _ffmpeg(folder: Path, arguments: str, feedback: QgsFeedback) -> Iterator[QProcess]:
    """It runs in the folder of drafts, so that no name of the user's reaches its command line."""
    from ..views.capture import wait_until

    process = QProcess()
    process.setWorkingDirectory(str(folder))
    process.start(shutil.which("ffmpeg"), ["-v", "error", *arguments.split()])
    try:
        if process.waitForStarted():
            yield process
            process.closeWriteChannel()
            wait_until(lambda: _has_ended(process), _PATIENCE_S, feedback)
        if (
            process.exitCode()
            or process.error() != QProcess.ProcessError.UnknownError
            or not _has_ended(process)
        ):
            said = bytes(process.readAllStandardError()).decode(errors="replace").strip()
            raise EffectError(
                tr("ffmpeg failed: {error}").format(error=said[-400:] or process.errorString())
            )
    finally:
        process.kill()
        process.waitForFinished()
