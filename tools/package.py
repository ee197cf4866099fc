"""Writes dist/effects3d.zip: the plugin, and a trimmed PyOpenGL for systems that have none."""

from __future__ import annotations

import importlib.metadata
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ZIP = ROOT / "dist" / "effects3d.zip"
_SHIPPED = (
    *("__init__.py", "metadata.txt", "LICENSE", "README.md", "CHANGELOG.md"),
    *("plugin", "ui", "shaders", "i18n", "demo", "docs"),
)
_LEFTOVERS = re.compile(r"__pycache__|\.aux\.xml$|-shm$|-wal$")
# The core of desktop OpenGL and its platform glue, without vendors' extensions or other APIs.
_PYOPENGL_KEPT = re.compile(
    r"OpenGL/((arrays|platform)/|(raw/)?(GL|GLU|GLX|WGL|EGL)/((VERSION|ARB|KHR|EXT)/)?|raw/)?\w+\.py"
)


def _plugin_files() -> Iterator[tuple[Path, str]]:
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


def main() -> None:
    ZIP.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(ZIP, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path, inside in (*_plugin_files(), *_pyopengl_files()):
            archive.write(path, f"effects3d/{inside}")
    print(ZIP)


if __name__ == "__main__":
    main()
