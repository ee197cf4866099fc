"""The same scenes in QGIS and in CesiumJS, in turn."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from harness import scenes
from harness.driving import live_view, open_view, plugin, screen_picture, settle
from qgis.core import Qgis, QgsFeatureRequest, QgsProject, QgsVectorLayer
from release.package import ROOT

import effects3d
from benchmarks.cesium_peer import Peer, cesium, in_degrees
from benchmarks.cesium_terrain import Dem, Spots, drawn_heights
from benchmarks.view import TURN_DEG_S, Rows, quality_in_use, rates, timed_frames

_X, _Y, _LEVEL_M = 676_700, 5_274_000, 805
EYE, TARGET = (_X, _Y - 6000, 4300), (_X, _Y, _LEVEL_M)
SECONDS, LEAST_FRAMES = 3, 3
CAMERAS = {"still": 0.0, "orbiting": TURN_DEG_S}
_SCREEN_ERRORS = (2.0, 16.0)  # Cesium's setting is sought between these, in pixels.
_HALVINGS = 5
_MOST_STAGES = 10  # each stage more is one more pass over the screen, so the merged shader wins
PICTURES = ROOT / "build" / "bench" / Qgis.version()[:4]


class Part(NamedTuple):
    """One effect, as each side draws it."""

    source: QgsVectorLayer
    effect: str
    looks: dict[str, Any]
    peer: dict[str, Any]
    forms: Sequence[str]


def _sweeps(count: int) -> Part:
    """Returns radars that cover the same share of the view, however many they are."""
    spots = np.random.default_rng(1).uniform(-1, 1, (count, 2)) * (3600, 2600) * (count > 1)
    spots, range_m = spots + np.array([_X, _Y]), 3000 / count**0.5
    peer = {"kind": "sweeps", "sites": [in_degrees(*spot) for spot in spots], "range_m": range_m}
    forms = ("merged", "stages") if 1 < count <= _MOST_STAGES else ("merged",)
    looks = {"range_m": range_m, "target_m": 300}
    return Part(scenes.points(spots), "radar", looks, peer, forms)


def _lake() -> Part:
    lakes = QgsVectorLayer(str(scenes.KARWENDEL.with_name("karwendel_lakes.gpkg")))
    lakes = lakes.materialize(QgsFeatureRequest().setFilterExpression("name = 'Walchensee'"))
    lake = next(lakes.getFeatures()).geometry()
    shore = next(lake.parts()).exteriorRing().points()
    peer = {"kind": "lake", "shore": [in_degrees(p.x(), p.y()) for p in shore], "level_m": _LEVEL_M}
    return Part(lakes, "water", {"level_m": _LEVEL_M}, peer, ("material",))


def _fall(preset: str, visibility_m: int) -> Part:
    looks = {"preset": preset, "area": "scene", "visibility_m": visibility_m, "top_m": 5000}
    peer = {
        "kind": "fall",
        "snow": preset == "blizzard",
        "visibility_m": visibility_m,
        "count": 3000,
    }
    return Part(scenes.points([(_X, _Y)]), "weather", looks, peer, ("stage", "particles"))


def _fire(count: int) -> Part:
    life_s, speeds_m_s, size_px = 2.5, (600, 900), 6
    looks = {
        **{"rate_per_s": count / life_s, "min_life_s": life_s, "max_life_s": life_s},
        **{"min_speed_m_s": speeds_m_s[0], "max_speed_m_s": speeds_m_s[1], "drag_per_s": 0},
        **{"sprite": "soft", "size_px": size_px, "height_m": 20},
    }
    peer = {"kind": "fire", "place": (*in_degrees(_X, _Y), _LEVEL_M + 15), "count": count}
    peer.update(life_s=life_s, speeds_m_s=speeds_m_s, size_px=size_px)
    return Part(scenes.points([(_X, _Y)]), "particles", looks, peer, ("particles",))


def shared_scenes() -> dict[str, list[Part]]:
    return {
        **{f"sweeps-{count}": [_sweeps(count)] for count in (1, 10, 100, 1000)},
        "lake": [_lake()],
        "rain": [_fall("downpour", 40_000)],
        "blizzard": [_fall("blizzard", 15_000)],
        **{f"particles-{count}": [_fire(count)] for count in (2000, 20_000)},
        "together": [_lake(), _sweeps(10), _fall("downpour", 40_000), _fire(2000)],
    }


def _add(parts: list[Part]) -> list[str]:
    return [effects3d.add_effect(one.source, one.effect, **one.looks).id() for one in parts]


def open_scene() -> tuple[Any, Dem]:
    """Returns a playing view of the Karwendel at automatic quality, and its DEM."""
    PICTURES.mkdir(parents=True, exist_ok=True)
    terrain = scenes.open_dem(scenes.KARWENDEL)
    canvas, dem = open_view([terrain], EYE, TARGET), Dem(terrain)
    effects3d.set_quality("auto")
    plugin().views.clock.set_playing(True)
    return canvas, dem


def match_terrain(canvas: Any, peer: Peer, dem: Dem) -> dict[str, Any]:
    """Gives Cesium the finest terrain whose measured error is no less than that of ours."""
    layer_ids = _add([_fire(100)])
    settle(canvas)
    timed_frames(canvas, SECONDS, TURN_DEG_S)  # This loads the tiles along the orbit.
    settle(canvas)
    spots = Spots.in_view(canvas, dem)
    error_px = spots.error_px(drawn_heights(canvas, spots))
    triangles = sum(len(tile.drawn.triangles) for tile in live_view(canvas).thinner.shown_tiles())
    QgsProject.instance().removeMapLayers(layer_ids)
    places = np.array([in_degrees(x, y) for x, y, _ in spots.points])
    peer.set_light(sun=False, shadows=False)
    finer, coarser = _SCREEN_ERRORS
    for _ in range(_HALVINGS):
        middle = (finer * coarser) ** 0.5
        is_worse = spots.error_px(peer.terrain(middle, places)[0]) >= error_px
        finer, coarser = (finer, middle) if is_worse else (middle, coarser)
    heights, peer_triangles = peer.terrain(coarser, places)
    return {
        "name": "terrain",
        **{"error_px": error_px, "cesium_error_px": spots.error_px(heights)},
        **{"triangles": triangles, "cesium_triangles": peer_triangles},
        "cesium_screen_error": coarser,
    }


def _show_fastest_form(peer: Peer, parts: list[Part]) -> str:
    choices = {
        "+".join(forms): [{**part.peer, "form": form} for part, form in zip(parts, forms)]
        for forms in itertools.product(*(part.forms for part in parts))
    }

    def trial(choice: str) -> float:
        peer.show(choices[choice])
        return rates(peer.timed_frames(1, LEAST_FRAMES, 0))["fps"]

    best = max(choices, key=trial) if len(choices) > 1 else next(iter(choices))
    peer.show(choices[best])
    return best


def _own_rates(canvas: Any, name: str, parts: list[Part]) -> list[dict[str, Any]]:
    layer_ids = _add(parts)
    figures = [
        {
            **rates(timed_frames(canvas, SECONDS, turn_deg_s)),
            "quality": quality_in_use(canvas, bool(turn_deg_s)),
        }
        for turn_deg_s in CAMERAS.values()
    ]
    settle(canvas)
    screen_picture(canvas).save(str(PICTURES / f"{name}.png"))
    QgsProject.instance().removeMapLayers(layer_ids)
    settle(canvas)
    return figures


def _compare(canvas: Any, peer: Peer, name: str, parts: list[Part]) -> Rows:
    peer.set_light(sun=True, shadows=False)
    form = _show_fastest_form(peer, parts)
    shadowless = rates(peer.timed_frames(SECONDS, LEAST_FRAMES, TURN_DEG_S))
    peer.set_light(sun=True, shadows=True)
    peer_frames = [peer.timed_frames(SECONDS, LEAST_FRAMES, turn) for turn in CAMERAS.values()]
    (PICTURES / f"{name}-cesium.png").write_bytes(peer.picture())
    peer.show([])
    for camera, ours, frames in zip(CAMERAS, _own_rates(canvas, name, parts), peer_frames):
        theirs = rates(frames, "cesium_")
        yield {
            "name": f"{name}, {camera}",
            "ratio": ours["fps"] / theirs["cesium_fps"],
            "processor_ratio": theirs["cesium_processor_ms"] / ours["processor_ms"],
            **{**ours, **theirs, "cesium_form": form},
            # Cesium draws everything in every frame, so one run serves both cameras.
            "ratio_without_cesiums_shadows": ours["fps"] / shadowless["fps"],
            "cesium_processor_ms_without_shadows": shadowless["processor_ms"],
        }


def against_cesium(*wanted: str) -> Rows:
    canvas, dem = open_scene()
    with cesium(canvas.mapSettings(), dem, EYE, TARGET) as peer:
        peer.show([])
        yield {**match_terrain(canvas, peer, dem), "device": peer.device}
        peer.set_light(sun=True, shadows=True)
        peer.timed_frames(2 * SECONDS, LEAST_FRAMES, TURN_DEG_S / 2)  # It loads its tiles too.
        for name, parts in shared_scenes().items():
            if not wanted or name in wanted:
                yield from _compare(canvas, peer, name, parts)


GROUPS = {"cesium": against_cesium}
