"""Regenerates the reference pages, the gallery's pictures and the translations."""

from __future__ import annotations

from release.package import ROOT

from documentation import gallery, reference, translations
from documentation.gallery.fire import animation


def main(arguments: list[str]) -> int:
    """Writes the docs. The arguments name the pictures to draw; without any, all are drawn."""
    for name, text in reference.pages().items():
        (ROOT / name).write_text(text, encoding="utf-8")
    translations.update()
    folder = ROOT / "docs" / "gallery"
    folder.mkdir(exist_ok=True)
    for name, draw in gallery.PICTURES.items():
        if (not arguments or name in arguments) and not draw().save(
            str(folder / f"{name}.jpg"), quality=88
        ):
            return 1
    if not arguments or "animation" in arguments:
        animation(folder / "animation.gif")
    return 0
