"""The same scenes in QGIS and in CesiumJS, in turn."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from harness import scenes
from harness.driving import open_view, plugin, screen_picture, settle
from qgis.core import Qgis, QgsFeatureRequest, QgsProject, QgsVectorLayer
from release.package import ROOT

import effects3d
from benchmarks.cesium_peer import Peer, cesium, in_degrees
from benchmarks.view import TURN_DEG, Rows, frame_ticks, quality_in_use, rates

_X, _Y, _LEVEL_M = 676_700, 5_274_000, 805
EYE, TARGET = (_X, _Y - 6000, 4300), (_X, _Y, _LEVEL_M)
_SECONDS, _LEAST_FRAMES = 3, 3
_MOST_STAGES = 10  # each stage more is one more pass over the screen, so the merged shader wins
_PICTURES = ROOT / "build" / "bench" / Qgis.version()[:4]


class Part(NamedTuple):
    """One effect, as each side draws it."""

    source: QgsVectorLayer
    effect: str
    looks: dict[str, Any]
    plainer: dict[str, Any]  # leaves out what the peer does not draw
    peer: dict[str, Any]
    forms: Sequence[str]


def _sweeps(count: int) -> Part:
    """Returns radars that cover the same share of the view, however many they are."""
    spots = np.random.default_rng(1).uniform(-1, 1, (count, 2)) * (3600, 2600) * (count > 1)
    spots, range_m = spots + np.array([_X, _Y]), 3000 / count**0.5
    peer = {"kind": "sweeps", "sites": [in_degrees(*spot) for spot in spots], "range_m": range_m}
    forms = ("merged", "stages") if 1 < count <= _MOST_STAGES else ("merged",)
    looks = {"range_m": range_m, "target_m": 300}
    return Part(scenes.points(spots), "radar", looks, {}, peer, forms)


def _lake() -> Part:
    lakes = QgsVectorLayer(str(scenes.KARWENDEL.with_name("karwendel_lakes.gpkg")))
    lakes = lakes.materialize(QgsFeatureRequest().setFilterExpression("name = 'Walchensee'"))
    lake = next(lakes.getFeatures()).geometry()
    shore = next(lake.parts()).exteriorRing().points()
    peer = {"kind": "lake", "shore": [in_degrees(p.x(), p.y()) for p in shore], "level_m": _LEVEL_M}
    return Part(lakes, "water", {"level_m": _LEVEL_M}, {"surface": "simple"}, peer, ("material",))


def _fall(preset: str, visibility_m: int) -> Part:
    looks = {"preset": preset, "area": "scene", "visibility_m": visibility_m, "top_m": 5000}
    plainer = {"cloud_m": 0, "snowed_h": 0, "snow_time_lapse": 0}
    peer = {
        "kind": "fall",
        "snow": preset == "blizzard",
        "visibility_m": visibility_m,
        "count": 3000,
    }
    return Part(scenes.points([(_X, _Y)]), "weather", looks, plainer, peer, ("stage", "particles"))


def _fire(count: int) -> Part:
    life_s, speeds_m_s, size_px = 2.5, (600, 900), 6
    looks = {
        **{"rate_per_s": count / life_s, "min_life_s": life_s, "max_life_s": life_s},
        **{"min_speed_m_s": speeds_m_s[0], "max_speed_m_s": speeds_m_s[1], "drag_per_s": 0},
        **{"sprite": "soft", "size_px": size_px, "height_m": 20},
    }
    peer = {"kind": "fire", "place": (*in_degrees(_X, _Y), _LEVEL_M + 15), "count": count}
    peer.update(life_s=life_s, speeds_m_s=speeds_m_s, size_px=size_px)
    return Part(scenes.points([(_X, _Y)]), "particles", looks, {}, peer, ("particles",))


def shared_scenes() -> dict[str, list[Part]]:
    return {
        **{f"sweeps-{count}": [_sweeps(count)] for count in (1, 10, 100, 1000)},
        "lake": [_lake()],
        "rain": [_fall("downpour", 40_000)],
        "blizzard": [_fall("blizzard", 15_000)],
        **{f"particles-{count}": [_fire(count)] for count in (2000, 20_000)},
        "together": [_lake(), _sweeps(10), _fall("downpour", 40_000), _fire(2000)],
    }


def _peer_ticks(peer: Peer, name: str, parts: list[Part]) -> tuple[str, list[list[float]]]:
    """Times Cesium's frames in its fastest form, still and orbiting."""
    choices = {
        "+".join(forms): [{**part.peer, "form": form} for part, form in zip(parts, forms)]
        for forms in itertools.product(*(part.forms for part in parts))
    }

    def trial(choice: str) -> float:
        peer.show(choices[choice])
        return rates(peer.frame_ticks(1, _LEAST_FRAMES, 0))["fps"]

    best = max(choices, key=trial) if len(choices) > 1 else next(iter(choices))
    (_PICTURES / f"{name}-cesium.png").write_bytes(peer.show(choices[best]))
    return best, [peer.frame_ticks(_SECONDS, _LEAST_FRAMES, turn) for turn in (0, TURN_DEG)]


def _own_rates(canvas: Any, name: str, parts: list[Part], matched: bool) -> list[dict[str, Any]]:
    effects3d.set_quality("low" if matched else "auto")
    layers = [
        effects3d.add_effect(
            one.source, one.effect, **one.looks, **(one.plainer if matched else {})
        )
        for one in parts
    ]
    figures = []
    for turn_deg in (0, TURN_DEG):
        ticks = frame_ticks(canvas, _SECONDS, turn_deg)
        figures.append({**rates(ticks), "quality": quality_in_use(canvas, bool(turn_deg))})
    settle(canvas)
    kind = "matched" if matched else "default"
    screen_picture(canvas).save(str(_PICTURES / f"{name}-{kind}.png"))
    QgsProject.instance().removeMapLayers([layer.id() for layer in layers])
    settle(canvas)
    return figures


def against_cesium(*wanted: str) -> Rows:
    _PICTURES.mkdir(parents=True, exist_ok=True)
    terrain = scenes.open_karwendel()
    canvas = open_view([terrain], EYE, TARGET)
    plugin().views.clock.set_playing(True)
    with cesium(terrain, EYE, TARGET) as peer:
        peer.show([])
        ours = rates(frame_ticks(canvas, _SECONDS, TURN_DEG))
        theirs = rates(peer.frame_ticks(_SECONDS, _LEAST_FRAMES, TURN_DEG), "cesium_")
        yield {"name": "no effects, orbiting", **ours, **theirs, "device": peer.device}
        for name, parts in shared_scenes().items():
            if wanted and name not in wanted:
                continue
            form, peer_ticks = _peer_ticks(peer, name, parts)
            plain, default = (_own_rates(canvas, name, parts, each) for each in (True, False))
            for camera, ours, plainest, ticks in zip(
                ("still", "orbiting"), default, plain, peer_ticks
            ):
                theirs = rates(ticks, "cesium_")
                yield {
                    "name": f"{name}, {camera}",
                    "ratio": ours["fps"] / theirs["cesium_fps"],
                    **{**ours, **theirs, "cesium_form": form},
                    # This is for low quality, without what Cesium does not draw.
                    "matched_fps": plainest["fps"],
                    "matched_ratio": plainest["fps"] / theirs["cesium_fps"],
                }


GROUPS = {"cesium": against_cesium}
