"""Assembles shader source from the files in shaders/."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path

from ..messages import tr
from ..paths import SHADERS

_INCLUDE = re.compile(r'^#include "([\w/.]+)"$', re.MULTILINE)


def program_source(shader: str, defines: Mapping[str, object], code: str = "") -> tuple[str, str]:
    """Returns the vertex and the fragment source of a shader.

    It is named without a suffix: by its place in shaders/, or else by its absolute path.
    """
    header = "#version 330 core\n" + "".join(f"#define {k} {v}\n" for k, v in defines.items())
    return (
        f"{header}#define VERTEX_STAGE\n{_expanded(SHADERS / f'{shader}.vert', set())}",
        # The user's code goes in last, so that it can include no files.
        header + _expanded(SHADERS / f"{shader}.frag", set()).replace("#pragma user_code", code),
    )


def shader_folder(shader: str) -> Path:
    return (SHADERS / shader).parent


def compile_failure(shader: str, log: str) -> str:
    """Returns the message for a shader that the driver has rejected with this log."""
    return tr(
        "The graphics driver rejected the shader {shader}, so that part is not drawn. "
        "Update the driver; it must support OpenGL 3.3. It said: {log}"
    ).format(shader=shader, log=" ".join(log.split())[:300])


def _expanded(path: Path, included: set[Path]) -> str:
    """Returns the text with each file included once. A name with no folder lies beside it."""
    if path in included:
        return ""
    included.add(path)

    def include(match: re.Match[str]) -> str:
        folder = SHADERS if "/" in match[1] else path.parent
        return _expanded(folder / match[1], included)

    return _INCLUDE.sub(include, path.read_text(encoding="utf-8"))
