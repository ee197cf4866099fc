"""Keeps the files in i18n/ in step with the texts in the source."""

from __future__ import annotations

import ast
import subprocess
from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

from release.package import ROOT

FOLDER = ROOT / "i18n"
_NOTE = "<!-- Model-translated, and not reviewed by a native speaker. -->\n"


def source_texts() -> list[str]:
    calls = (
        node
        for folder in ("plugin", "ui")
        for path in sorted((ROOT / folder).rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr"
    )
    return sorted({ast.literal_eval(call.args[0]) for call in calls})


def translated(path: Path) -> dict[str, str]:
    messages = ElementTree.parse(path).iter("message")
    return {each.findtext("source", ""): each.findtext("translation", "") for each in messages}


def write(path: Path, known: Mapping[str, str]) -> None:
    """Writes a .ts file with the source's texts, of which new ones are left unfinished."""
    messages = "".join(
        f"<message><source>{escape(text)}</source>"
        + (
            f"<translation>{escape(known[text])}</translation>"
            if known.get(text)
            else '<translation type="unfinished"/>'
        )
        + "</message>\n"
        for text in source_texts()
    )
    path.write_text(
        f'<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n{_NOTE}'
        f'<TS version="2.1" language="{path.stem.partition("_")[2]}">\n'
        f"<context>\n<name>effects3d</name>\n{messages}</context>\n</TS>\n",
        encoding="utf-8",
    )
    subprocess.run(["/usr/lib/qt5/bin/lrelease", "-silent", str(path)], check=True)


def update() -> None:
    for path in FOLDER.glob("effects3d_*.ts"):
        write(path, translated(path))
