"""Reads a glTF file's animations, and interpolates their keyframes by the standard's appendix C."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...arrays import Array
from ...messages import tr
from .document import Document, Json, Unsupported

ALL_CLIPS = "*"
_WIDTHS = {"translation": 3, "rotation": 4, "scale": 3, "weights": None}
_MOST_NAMES_LISTED = 12


class Keyframes(NamedTuple):
    """The values that one property of a node takes over time."""

    times_s: Array
    values: Array  # (keys, numbers), or (keys, 3, numbers) with a spline's tangents around each
    interpolation: str
    is_rotation: bool

    def at(self, times_s: Array) -> Array:
        """Returns a row for each time. Before the first key and after the last, it stands still."""
        last = len(self.times_s) - 1
        before = np.clip(np.searchsorted(self.times_s, times_s, side="right") - 1, 0, last)
        after = np.minimum(before + 1, last)
        spans_s = (self.times_s[after] - self.times_s[before])[:, None]
        shares = np.clip((times_s - self.times_s[before])[:, None], 0, spans_s)
        shares = shares / np.maximum(spans_s, 1e-30)
        first, second = self.values[before].astype(float), self.values[after].astype(float)
        if self.interpolation == "STEP":
            return first
        if self.interpolation == "CUBICSPLINE":
            leaving, arriving = spans_s * first[:, 2], spans_s * second[:, 0]
            return _hermite(first[:, 1], leaving, second[:, 1], arriving, shares)
        if self.is_rotation:
            return _slerp(first, second, shares)
        return np.asarray(first + shares * (second - first))


Channels = dict[int, dict[str, Keyframes]]  # by node, and by the name of its property


def _hermite(first: Array, leaving: Array, second: Array, arriving: Array, t: Array) -> Array:
    eased = t * t * (3 - 2 * t)
    bent = t * (1 - t) * ((1 - t) * leaving - t * arriving)
    return np.asarray(first + eased * (second - first) + bent)


def _slerp(first: Array, second: Array, shares: Array) -> Array:
    """Turns evenly from one quaternion to the other, by the shorter way."""
    first, second = (each / np.linalg.norm(each, axis=1, keepdims=True) for each in (first, second))
    cosines = (first * second).sum(axis=1, keepdims=True)
    angles = np.maximum(np.arccos(np.minimum(np.abs(cosines), 1)), 1e-6)
    second = np.where(cosines < 0, -second, second)
    turned = np.sin(angles * (1 - shares)) * first + np.sin(angles * shares) * second
    return np.asarray(turned / np.sin(angles))


def clip_names(root: Json) -> list[str]:
    """Returns a distinct name for each of a file's animations: its own, or else its number."""
    names: dict[str, None] = {}
    for number, animation in enumerate(root.get("animations", ()), 1):
        name = str(animation.get("name", "")).strip()
        names[name if name and name not in (*names, ALL_CLIPS) else f"#{number}"] = None
    return list(names)


def read_channels(document: Document, clip: str) -> tuple[Channels, list[str]]:
    """Returns what a clip moves, and the kinds of its channels that cannot be played.

    `clip` is a name, a number from 1, "" for the first, or ALL_CLIPS for all at once.
    """
    channels: Channels = {}
    skipped: set[str] = set()
    for index in _chosen(clip_names(document.root), clip):
        animation = document.item("animations", index)
        for channel in animation["channels"]:
            target = channel["target"]
            if "node" not in target or target["path"] not in _WIDTHS:
                skipped.update(target.get("extensions", ()))
                continue
            document.item("nodes", target["node"])
            keyframes = _keyframes(document, animation["samplers"][channel["sampler"]], target)
            channels.setdefault(target["node"], {}).setdefault(target["path"], keyframes)
    return channels, sorted(skipped)


def _chosen(names: list[str], clip: str) -> range:
    if clip in ("", ALL_CLIPS) or not names:
        return range(len(names) if clip else min(len(names), 1))
    for known in (names, [each.casefold() for each in names], map(str, range(1, len(names) + 1))):
        for index, name in enumerate(known):
            if name in (clip, clip.casefold()):
                return range(index, index + 1)
    listed = ", ".join(names[:_MOST_NAMES_LISTED]) + ", …" * (len(names) > _MOST_NAMES_LISTED)
    raise Unsupported(tr("it has no clip “{clip}”, only {names}").format(clip=clip, names=listed))


def _keyframes(document: Document, sampler: Json, target: Json) -> Keyframes:
    times_s = document.floats(sampler["input"])[:, 0].astype(float)
    interpolation = sampler.get("interpolation", "LINEAR")
    tangents = {"LINEAR": (), "STEP": (), "CUBICSPLINE": (3,)}[interpolation]
    values = document.floats(sampler["output"])
    values = values.reshape(len(times_s), *tangents, _WIDTHS[target["path"]] or -1)
    if not (np.isfinite(times_s).all() and (np.diff(times_s) >= 0).all()):
        raise ValueError(tr("its keyframes are out of order"))
    return Keyframes(times_s, values, interpolation, target["path"] == "rotation")
