"""Regenerates the reference pages, the gallery's pictures and the translation template."""

from __future__ import annotations

import ast
from xml.sax.saxutils import escape

import gallery
import reference
from package import ROOT


def _template() -> str:
    sources = {
        node.args[0].value: None
        for folder in ("plugin", "ui")
        for path in sorted((ROOT / folder).rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") == "tr"
        and isinstance(node.args[0], ast.Constant)
    }
    messages = "".join(
        f'<message><source>{escape(str(text))}</source><translation type="unfinished"/></message>\n'
        for text in sources
    )
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n<TS version="2.1">\n'
        f"<context>\n<name>effects3d</name>\n{messages}</context>\n</TS>\n"
    )


def main(arguments: list[str]) -> int:
    """Arguments name the pictures to draw; without any, all are."""
    for name, text in {**reference.pages(), "i18n/effects3d.ts": _template()}.items():
        (ROOT / name).parent.mkdir(exist_ok=True)
        (ROOT / name).write_text(text, encoding="utf-8")
    folder = ROOT / "docs" / "gallery"
    folder.mkdir(exist_ok=True)
    for name, draw in gallery.PICTURES.items():
        if (not arguments or name in arguments) and not draw().save(
            str(folder / f"{name}.jpg"), quality=88
        ):
            return 1
    if not arguments or "animation" in arguments:
        gallery.animation(folder / "animation.gif")
    return 0
