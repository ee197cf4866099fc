"""Decides which shader code may run. Like a macro, code from a file waits for consent."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable

from qgis.core import QgsSettings

from ...core.effect import Consent
from ...messages import tr
from ...paths import SHADERS

NOTICE = tr("Its shader code came with a file, and does not run until you agree.")
EXAMPLES = {
    path.stem: path.read_text(encoding="utf-8")
    for path in sorted((SHADERS / "custom" / "examples").glob("*.glsl"))
}
_SETTING = "effects3d/trusted_shaders"
_MOST_KEPT = 2000
_this_session: set[str] = set()


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()


def _kept() -> list[str]:
    return str(QgsSettings().value(_SETTING, "")).split()


def is_trusted(code: str) -> bool:
    """Returns whether the code is an example, or the user has written it or agreed to it."""
    return code in EXAMPLES.values() or _digest(code) in _this_session or _digest(code) in _kept()


def trust(code: str) -> None:
    """Lets the code run until QGIS closes."""
    _this_session.add(_digest(code))


def keep_trusting(codes: Iterable[str]) -> None:
    """Stores in the QGIS profile which of these codes are trusted, so that they stay so."""
    kept = _kept()
    new = [d for d in map(_digest, codes) if d in _this_session and d not in kept]
    if new:
        QgsSettings().setValue(_SETTING, " ".join([*kept, *new][-_MOST_KEPT:]))


CONSENT = Consent(
    parameter="code",
    is_given=is_trusted,
    give=trust,
    remember=keep_trusting,
    request=NOTICE,
    button_text=tr("Run the Project's Shaders"),
)
