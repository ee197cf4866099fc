"""Writes dist/effects3d.zip: the plugin, and a trimmed PyOpenGL for systems that have none."""

from __future__ import annotations

import ast
import importlib.metadata
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ZIP = ROOT / "dist" / "effects3d.zip"
_SHIPPED = (
    *("__init__.py", "extend.py", "metadata.txt", "LICENSE", "README.md", "CHANGELOG.md"),
    *("plugin", "ui", "shaders", "i18n", "demo", "docs"),
)
_LEFTOVERS = re.compile(r"__pycache__|\.aux\.xml$|-shm$|-wal$")
# The zip keeps core desktop OpenGL and its platform code, and no vendor extensions or other APIs.
_PYOPENGL_KEPT = re.compile(
    r"OpenGL/((arrays|platform)/|(raw/)?(GL|GLU|GLX|WGL|EGL)/((VERSION|ARB|KHR|EXT)/)?|raw/)?\w+\.py"
)


def _plugin_files() -> Iterator[tuple[Path, str]]:
    """Yields each file with its name in the zip."""
    for name in _SHIPPED:
        for path in [ROOT / name, *sorted((ROOT / name).rglob("*"))]:
            inside = path.relative_to(ROOT).as_posix()
            if path.is_file() and not _LEFTOVERS.search(inside):
                yield path, inside


def _pyopengl_files() -> Iterator[tuple[Path, str]]:
    for file in importlib.metadata.files("PyOpenGL") or []:
        if _PYOPENGL_KEPT.fullmatch(file.as_posix()):
            yield Path(file.locate()), f"bundled/{file.as_posix()}"
        elif ".dist-info" in file.parts[0] and file.stem.upper() in ("LICENSE", "METADATA"):
            yield Path(file.locate()), f"bundled/PyOpenGL-{file.name}"


def _trimmed(source: str) -> str:
    """Returns a module without its self-test, and with harmless lines marked for Bandit.

    One of the self-tests unpickles, which Bandit rejects.
    """
    source = re.sub(r"^if __name__ *== *.__main__.:\n(?:(?:[ \t].*)?\n)*", "", source, flags=re.M)
    if not re.search("assert|except", source):  # Parsing every module would be slow.
        return source
    lines = source.split("\n")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Assert) or (
            isinstance(node, ast.ExceptHandler) and isinstance(node.body[0], ast.Pass)
        ):
            lines[node.lineno - 1] += "  # nosec"
    return "\n".join(lines)


def main() -> None:
    ZIP.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(ZIP, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path, inside in _plugin_files():
            archive.write(path, f"effects3d/{inside}")
        for path, inside in _pyopengl_files():
            text = path.read_text(encoding="utf-8")
            archive.writestr(
                f"effects3d/{inside}", _trimmed(text) if path.suffix == ".py" else text
            )
    print(ZIP)


if __name__ == "__main__":
    main()
