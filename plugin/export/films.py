"""Writes frames as a film, or as numbered pictures. Nothing is replaced until all are written."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from qgis.PyQt.QtCore import QProcess
from qgis.PyQt.QtGui import QImage

from ..messages import EffectError, tr

_EVEN_420 = "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p"
_TAGS = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1"
_CODECS = {
    ".mp4": f"-vf {_EVEN_420} {_TAGS} -crf 18 -movflags +faststart",
    ".webm": f"-vf {_EVEN_420} {_TAGS} -crf 28 -b:v 0 -cpu-used 4",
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
    """name_00001.png and so on. Returns the first."""
    with drafts_beside(path) as drafts:
        for number, frame in enumerate(frames, 1):
            save_picture(frame, drafts / f"{path.stem}_{number:05d}.png")
        return min(draft.replace(path.parent / draft.name) for draft in list(drafts.iterdir()))


def write_film(frames: Iterable[QImage], path: Path, size: tuple[int, int], rate: float) -> Path:
    from ..views.capture import wait_until

    suffix = path.suffix.lower()
    with drafts_beside(path) as drafts:
        draft = f"film{'.mkv' if suffix == '.gif' else suffix}"
        raw = f"-f rawvideo -pix_fmt bgr0 -s {size[0]}x{size[1]} -r {rate} -i -"
        with _ffmpeg(drafts, f"{raw} {_CODECS[suffix]} {draft}") as process:
            for frame in frames:
                process.write(frame.constBits().asstring(frame.sizeInBytes()))
                wait_until(lambda: not process.bytesToWrite() or _has_ended(process), _PATIENCE_S)
                if _has_ended(process):
                    break
        if suffix == ".gif":
            for step in (
                f"-i {draft} -vf palettegen palette.png",
                f"-i {draft} -i palette.png -lavfi {_DITHER} film.gif",
            ):
                with _ffmpeg(drafts, step):
                    pass
        return (drafts / f"film{suffix}").replace(path)


def _has_ended(process: QProcess) -> bool:
    return bool(process.state() == QProcess.ProcessState.NotRunning)


@contextmanager
def _ffmpeg(folder: Path, arguments: str) -> Iterator[QProcess]:
    """It runs in the folder of drafts, so that no name of the user's reaches its command line."""
    from ..views.capture import wait_until

    process = QProcess()
    process.setWorkingDirectory(str(folder))
    process.start(shutil.which("ffmpeg"), ["-v", "error", *arguments.split()])
    try:
        if process.waitForStarted():
            yield process
            process.closeWriteChannel()
            wait_until(lambda: _has_ended(process), _PATIENCE_S)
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
