"""Saves a film's frames in the format that its output asks for, or else in one that plays."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Callable

from qgis.PyQt.QtGui import QImage

from ..export.avi import part_path, write_avi
from ..export.films import FFMPEG_SUFFIXES, FilmWriter, find_film_writer
from ..export.pictures import frame_path, save_picture
from ..messages import EffectError, tr
from .algorithm import Run
from .drafts import free_path

_SUFFIXES = (*FFMPEG_SUFFIXES, ".avi", ".png")


class FilmOutput:
    """An algorithm's film. Making one checks its name, before any frame is drawn."""

    def __init__(self, run: Run, name: str, size: tuple[int, int], rate: float) -> None:
        self._run, self._destination = run, run.algorithm.destinations[name]
        self._size, self._rate = size, rate
        self._path = Path(self._destination.text)
        if self._path.suffix.lower() not in _SUFFIXES:
            text = tr("{output}: the name must end in one of {kinds}.")
            raise EffectError(text.format(output=name, kinds=", ".join(_SUFFIXES)))

    def write(self, frames: Iterable[QImage]) -> None:
        suffix, feedback = self._path.suffix.lower(), self._run.feedback
        if suffix == ".png":
            self._write_pictures(frames)
        elif suffix == ".avi":
            self._write_avi(frames, self._path)
        elif writer := find_film_writer(suffix, self._size, self._rate, feedback):
            self._warn_of_players(writer)
            writer.write(frames, self._draft(self._path), feedback)
        else:
            self._write_avi(frames, self._substitute_path())

    def _draft(self, path: Path, outdated: Iterable[Path] = ()) -> Path:
        """Makes `path` the output's destination, and returns the path of its draft."""
        destination = replace(self._destination, text=str(path), path=path.resolve())
        self._run.results[destination.name] = destination.text
        return self._run.drafts.in_folder(destination, outdated)

    def _write_pictures(self, frames: Iterable[QImage]) -> None:
        draft = self._draft(frame_path(self._path, 1), _series(frame_path, self._path))
        for number, frame in enumerate(frames, 1):
            path = frame_path(self._path, number)
            save_picture(frame, draft.with_name(path.name), str(path))

    def _write_avi(self, frames: Iterable[QImage], path: Path) -> None:
        draft = self._draft(path, _series(part_path, path.resolve()))
        count = write_avi(frames, draft, self._size, self._rate)
        if count > 1:
            text = tr("An AVI file holds 2 GB, so the film is in {count} files, up to “{path}”.")
            self._run.feedback.pushWarning(text.format(count=count, path=part_path(path, count)))

    def _substitute_path(self) -> Path:
        """Returns an AVI's path that replaces no file, as the user did not choose it."""
        path = self._path.with_suffix(".avi")
        if path.exists():
            path = free_path(path.parent, path.stem, path.suffix)
        text = tr(
            "No ffmpeg that can write {kind} was found, so the film is saved as “{path}”. To get "
            "{kind}, install ffmpeg (Windows: winget install Gyan.FFmpeg; macOS: brew install "
            "ffmpeg), or choose its file under Settings > Options > Processing > Providers > "
            "Effects 3D."
        )
        self._run.feedback.pushWarning(text.format(kind=self._path.suffix, path=path))
        return path

    def _warn_of_players(self, writer: FilmWriter) -> None:
        feedback = self._run.feedback
        feedback.pushInfo(f"{writer.program}: {writer.encoder.name}")
        if writer.pixel_format() == "yuv444p":
            feedback.pushWarning(
                tr(
                    "An MP4 with an odd width or height does not play in some programs. For "
                    "those, make both even."
                )
            )
        if not writer.encoder.plays_in_browsers:
            feedback.pushWarning(
                tr(
                    "This ffmpeg cannot write this film as H.264, so it is MPEG-4, which web "
                    "browsers do not play. For those, install an ffmpeg that has x264."
                )
            )


def _series(numbered: Callable[[Path, int], Path], path: Path) -> list[Path]:
    """Returns the numbered files of an older film of this name, up to the first that is missing."""
    paths = (numbered(path, number) for number in itertools.count(1))
    return list(itertools.takewhile(Path.is_file, paths))
