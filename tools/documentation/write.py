"""Regenerates the reference pages, the gallery's pictures and the translations."""

from __future__ import annotations

from functools import partial
from typing import Any, Callable

from release.package import ROOT

from documentation import first_pictures, gallery, reference, translations
from documentation.gallery.cities import city_film
from documentation.gallery.fire import animation


def main(arguments: list[str]) -> int:
    """Writes the docs. The arguments name the pictures to draw; without any, all are drawn."""
    for name, text in reference.pages().items():
        (ROOT / name).write_text(text, encoding="utf-8")
    translations.update()
    folder = ROOT / "docs" / "gallery"
    folder.mkdir(exist_ok=True)
    sheets = {f"first_{one}": partial(first_pictures.sheet, one) for one in first_pictures.SHEETS}
    pictures: dict[str, Callable[[], Any]] = {**gallery.PICTURES, **sheets}
    for name, draw in pictures.items():
        if (not arguments or name in arguments) and not draw().save(
            str(folder / f"{name}.jpg"), quality=88
        ):
            return 1
    for name, film in (("animation", animation), ("city_film", city_film)):
        if not arguments or name in arguments:
            film(folder / f"{name}.gif")
    if not arguments or "thumbnails" in arguments:
        first_pictures.write_thumbnails()
    return 0
