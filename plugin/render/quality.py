"""How much detail is drawn, and how that follows the speed of the device."""

from __future__ import annotations

from enum import IntEnum

_SOFTWARE_DEVICES = ("llvmpipe", "softpipe", "swiftshader", "basic render", "gdi generic")
_SLOW_FPS, _FAST_FPS = 30.0, 52.0
_MOST_PATIENCE = 256


class Quality(IntEnum):
    """Only shaders and the choice of instances read it, so it cannot change a result."""

    LOW = 0
    MEDIUM = 1
    HIGH = 2


class QualityController:
    """Steps down while frames are slow. It tries a step up ever more rarely, once that failed."""

    def __init__(self, device: str) -> None:
        in_software = any(name in device.lower() for name in _SOFTWARE_DEVICES)
        self.quality = Quality.LOW if in_software else Quality.HIGH
        self._patience = 2  # the fast spells in a row that earn a step up
        self._fast_spells = 0

    def note(self, fps: float, cap: float) -> None:
        """The rate over a spell of about a second, and the most that it was allowed, or 0."""
        allowed = 0.85 * cap or _FAST_FPS
        self._fast_spells = self._fast_spells + 1 if fps >= min(_FAST_FPS, allowed) else 0
        if fps < min(_SLOW_FPS, 0.9 * allowed) and self.quality > Quality.LOW:
            self.quality = Quality(self.quality - 1)
            self._patience = min(4 * self._patience, _MOST_PATIENCE)
        elif self._fast_spells >= self._patience and self.quality < Quality.HIGH:
            self.quality = Quality(self.quality + 1)
            self._fast_spells = 0
