"""Writes a picture, or a film's frames as numbered pictures."""

from __future__ import annotations

from pathlib import Path

from qgis.PyQt.QtGui import QImage

from ..messages import EffectError, tr

_LOSSY_QUALITY, _DEFAULT_QUALITY = 92, -1


def save_picture(image: QImage, path: Path, shown: str) -> None:
    """Saves in the format of the path's extension, or raises EffectError that names `shown`."""
    quality = _DEFAULT_QUALITY if path.suffix.lower() == ".png" else _LOSSY_QUALITY
    if not image.save(str(path), quality=quality):
        raise EffectError(tr("“{path}” could not be written as a picture.").format(path=shown))


def frame_path(path: Path, number: int) -> Path:
    """Returns name_00001.png for frame 1 of name.png, and so on."""
    return path.with_name(f"{path.stem}_{number:05d}.png")
