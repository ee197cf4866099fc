"""Writes the plots of radio paths as one HTML page or one picture."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from pathlib import Path

from qgis.PyQt.QtCore import QRectF
from qgis.PyQt.QtGui import QImage, QPainter
from qgis.PyQt.QtSvg import QSvgRenderer

from ..coverage.profile import Profile
from ..coverage.profile_plot import PLOT_SIZE, profile_svg
from ..messages import EffectError, tr
from .algorithm import Run

MOST_PLOTS = 500
_MOST_IN_A_PICTURE = 50


def write_profiles(run: Run, path: Path, named: Sequence[tuple[str, Profile]], total: int) -> None:
    """Writes the first of `total` paths, and warns if that is not all of them."""
    is_picture = path.suffix.lower() == ".png"
    shown = named[:_MOST_IN_A_PICTURE] if is_picture else named
    if len(shown) < total:
        text = tr("PLOT holds the first {shown} of {total} paths. Select the ones that you need.")
        run.feedback.pushWarning(text.format(shown=len(shown), total=f"{total:,}"))
    plots = [profile_svg(profile, name) for name, profile in shown]
    if is_picture:
        _write_picture(path, plots)
        return
    path.write_text(
        f'<!DOCTYPE html><meta charset="utf-8"><title>{escape(run.algorithm.TITLE)}</title>'
        "<style>svg { display: block; max-width: 100%; height: auto; margin-bottom: 16px }"
        "footer { font: 12px sans-serif; color: #66727f }</style>"
        f"{''.join(plots)}<footer>{escape(', '.join(run.algorithm.history()))}</footer>",
        encoding="utf-8",
    )


def _write_picture(path: Path, plots: Sequence[str]) -> None:
    width, height = PLOT_SIZE
    image = QImage(width, height * len(plots), QImage.Format.Format_RGB32)
    painter = QPainter(image)
    for index, plot in enumerate(plots):
        QSvgRenderer(plot.encode()).render(painter, QRectF(0, index * height, width, height))
    painter.end()
    if not image.save(str(path)):
        raise EffectError(tr("A file could not be written: {error}").format(error=path.name))
