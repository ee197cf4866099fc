"""Sets how much detail is drawn, by the speed of the device."""

from __future__ import annotations

from enum import IntEnum

_SOFTWARE_DEVICES = ("llvmpipe", "softpipe", "swiftshader", "basic render", "gdi generic")
_SLOW_FPS, _FAST_FPS = 30.0, 52.0
_MOST_PATIENCE = 256
_REACHED_CAP_SHARE = 0.85  # A view that reaches this share of its frame cap counts as fast.


class Quality(IntEnum):
    """A level of detail. Only drawing reads it, so it cannot change a computed result."""

    LOW = 0
    MEDIUM = 1
    HIGH = 2


def is_software(device: str) -> bool:
    """Returns whether the renderer of this name draws on the processor."""
    return any(name in device.lower() for name in _SOFTWARE_DEVICES)


class QualityController:
    """Lowers the quality while frames are slow. After each drop, it waits longer to raise it."""

    def __init__(self, device: str) -> None:
        self.quality = Quality.LOW if is_software(device) else Quality.HIGH
        self._patience = 2  # So many fast intervals in a row earn a step up.
        self._fast_intervals = 0

    def note(self, fps: float, cap: float) -> None:
        """Takes the frame rate over about a second, and the cap on it, or 0 if there is none."""
        allowed = _REACHED_CAP_SHARE * cap if cap else _FAST_FPS
        self._fast_intervals = self._fast_intervals + 1 if fps >= min(_FAST_FPS, allowed) else 0
        if fps < min(_SLOW_FPS, 0.9 * allowed) and self.quality > Quality.LOW:
            self.quality = Quality(self.quality - 1)
            self._patience = min(4 * self._patience, _MOST_PATIENCE)
        elif self._fast_intervals >= self._patience and self.quality < Quality.HIGH:
            self.quality = Quality(self.quality + 1)
            self._fast_intervals = 0
