"""Assembles shader source from the files in shaders/."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..messages import tr
from ..paths import SHADERS

_INCLUDE = re.compile(r'^#include "([\w/.]+)"$', re.MULTILINE)


def program_source(shader: str, defines: Mapping[str, object], code: str = "") -> tuple[str, str]:
    """The vertex and the fragment source of a shader such as "radar/sweep"."""
    header = "#version 330 core\n" + "".join(f"#define {k} {v}\n" for k, v in defines.items())
    return (
        f"{header}#define VERTEX_STAGE\n{_expanded(f'{shader}.vert', set())}",
        # Only now, so that the user's code can include no files.
        header + _expanded(f"{shader}.frag", set()).replace("#pragma user_code", code),
    )


def compile_failure(shader: str, log: str) -> str:
    return tr(
        "The graphics driver rejected the shader {shader}, so that part is not drawn. "
        "Update the driver; it must support OpenGL 3.3. It said: {log}"
    ).format(shader=shader, log=" ".join(log.split())[:300])


def _expanded(name: str, included: set[str]) -> str:
    if name in included:
        return ""
    included.add(name)
    text = (SHADERS / name).read_text(encoding="utf-8")
    return _INCLUDE.sub(lambda match: _expanded(match[1], included), text)
