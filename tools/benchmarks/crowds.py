"""Very many features in QGIS, against the faster of CesiumJS and deck.gl.

To add a scene, give it an entry in CROWDS, and forms in cesium_page/crowds.js and deck_runner.js.
"""

from __future__ import annotations

import base64
import math
import time
from collections.abc import Sequence
from typing import Any, Callable, NamedTuple

import numpy as np
from harness import scenes
from harness.driving import live_view, screen_picture, settle
from qgis.core import QgsProject, QgsVectorLayer
from qgis.PyQt.QtCore import QObject

import effects3d
from benchmarks.cesium import (
    CAMERAS,
    EYE,
    LEAST_FRAMES,
    PICTURES,
    SECONDS,
    TARGET,
    match_terrain,
    open_scene,
)
from benchmarks.cesium_peer import Peer, cesium
from benchmarks.cesium_terrain import Dem
from benchmarks.view import Rows, rates, timed_frames
from effects3d.plugin.arrays import Array
from effects3d.plugin.core.context import BuildContext
from effects3d.plugin.geo.terrain import project_terrain
from effects3d.plugin.render.packing import grid_triangles
from effects3d.plugin.views.capture import wait_until

_HALF_SIZE = (3600, 2600)  # The features fill this box about the target, which is all in view.
_WIDTH_PX = 2
_LIFT_M = 8  # The peers' features lie so far above the ground, which would otherwise cut them.
_SPECK = f"LineString({TARGET[0]} {TARGET[1]}, {TARGET[0] + 1} {TARGET[1]})"


class Crowd(NamedTuple):
    """One scene, as each program draws it."""

    source: QgsVectorLayer
    effect: str
    looks: dict[str, Any]
    peer: dict[str, Any]  # the kind, and the values that its forms take
    forms: dict[str, Sequence[str]]  # for "cesium" and for "deck"


def packed(values: Array) -> str:
    """Returns numbers as text, for floats() in cesium_page/floats.js."""
    return base64.b64encode(values.astype("<f4").tobytes()).decode()


def local_points(xy: Array, lift_m: float = _LIFT_M) -> Array:
    """Returns metres east and north of the target, and the ground's height, at map positions."""
    project, flat = QgsProject.instance(), xy.reshape(-1, 2)
    terrain = project_terrain(project, project.crs(), None)
    context = BuildContext(project.crs(), terrain, project.transformContext())
    to_metres = context.frames.jacobians(np.array([TARGET[:2]], float))[0]
    heights_m = np.nan_to_num(context.ground_m(flat), nan=TARGET[2]) + lift_m
    return np.column_stack([(flat - TARGET[:2]) @ to_metres.T, heights_m])


def scattered(count: int) -> Array:
    """Returns seeded map positions in view."""
    return np.asarray(np.random.default_rng(1).uniform(-1, 1, (count, 2)) * _HALF_SIZE + TARGET[:2])


def _winding(count: int, vertices: int, step_m: float) -> tuple[QgsVectorLayer, dict[str, Any]]:
    """Returns seeded lines, as a layer and as the peers take them."""
    random = np.random.default_rng(2)
    headings = random.uniform(0, math.tau, (count, 1)) + random.normal(0, 0.3, (count, vertices))
    steps = step_m * np.stack([np.sin(headings), np.cos(headings)], axis=-1)
    lines = scattered(count)[:, None] + steps.cumsum(axis=1)
    shapes = (f"LineString({', '.join(f'{x} {y}' for x, y in line)})" for line in lines.tolist())
    peer = {"kind": "flows", "points": packed(local_points(lines)), "vertices": vertices}
    layer = scenes.memory_layer("LineString", scenes.KARWENDEL_CRS, shapes)
    return layer, {**peer, "width_px": _WIDTH_PX}


def _flows() -> Crowd:
    """Returns lines of five vertices, about 70 m long, like a city's streets."""
    layer, peer = _winding(100_000, 5, 18)
    forms: dict[str, Sequence[str]] = {"cesium": ("polylines",), "deck": ("segments", "trips")}
    return Crowd(layer, "flow", {"width_px": _WIDTH_PX}, peer, forms)


def _tracks() -> Crowd:
    """Returns routes of 20 vertices. The peers draw only trails, and we draw markers too."""
    layer, peer = _winding(10_000, 20, 40)
    forms: dict[str, Sequence[str]] = {"cesium": ("polylines",), "deck": ("trips",)}
    return Crowd(layer, "track", {"width_px": _WIDTH_PX, "labels": False}, peer, forms)


def _beacons() -> Crowd:
    spots, radius_px = scattered(10_000), 8
    return Crowd(
        scenes.points(spots),
        "beacon",
        {"style": "ripple", "radius_px": radius_px},
        {"kind": "beacons", "points": packed(local_points(spots)), "radius_px": radius_px},
        {"cesium": ("points",), "deck": ("discs",)},
    )


CROWDS: dict[str, Callable[[], Crowd]] = {"flows": _flows, "tracks": _tracks, "beacons": _beacons}


def _terrain_mesh(dem: Dem, triangles: int) -> dict[str, Any]:
    """Returns a grid over the DEM for deck.gl, with about so many triangles."""
    side = round(math.sqrt(triangles / 2))
    uv, indices = np.unique(grid_triangles(side, side), axis=0, return_inverse=True)
    box = dem.extent
    xy = uv * (box.width(), box.height()) + (box.xMinimum(), box.yMinimum())
    arrays = {"points": local_points(xy, 0), "uv": uv * (1, -1) + (0, 1), "indices": indices}
    return {"kind": "terrain", "form": "mesh", **{name: packed(a) for name, a in arrays.items()}}


def _peer_rates(
    peer: Peer, program: str, name: str, crowd: Crowd, ground: list[dict[str, Any]]
) -> dict[str, dict[str, Any]]:
    """Returns a program's rates for each camera, in the form that is the fastest for it."""
    found: dict[str, list[dict[str, Any]]] = {camera: [] for camera in CAMERAS}
    for form in crowd.forms[program]:
        peer.show([*ground, {**crowd.peer, "form": form}])
        (PICTURES / f"{name}-{program}-{form}.png").write_bytes(peer.picture())
        for camera, turn_deg_s in CAMERAS.items():
            frames = peer.timed_frames(SECONDS, LEAST_FRAMES, turn_deg_s)
            found[camera].append({**rates(frames, f"{program}_"), f"{program}_form": form})
    return {key: max(each, key=lambda one: one[f"{program}_fps"]) for key, each in found.items()}


def _wait_for_frames(canvas: Any, count: int) -> None:
    action = next(c for c in canvas.scene().children() if c.inherits("Qt3DLogic::QFrameAction"))
    ticks: list[float] = []
    connection = action.triggered.connect(ticks.append)
    wait_until(lambda: len(ticks) >= count)
    QObject.disconnect(connection)


def _own_rates(canvas: Any, name: str, crowd: Crowd) -> dict[str, dict[str, Any]]:
    view = live_view(canvas)
    before = len(view.renderer.draws())
    start_s, start_processor_s = time.perf_counter(), time.process_time()
    layer = effects3d.add_effect(crowd.source, crowd.effect, **crowd.looks)
    wait_until(lambda: len(view.renderer.draws()) > before and not view.busy())
    _wait_for_frames(canvas, 2)  # The first may have begun before the layer was there.
    shown = {
        "seconds_to_show": time.perf_counter() - start_s,
        "processor_s_to_show": time.process_time() - start_processor_s,
    }
    found = {
        camera: {**rates(timed_frames(canvas, SECONDS, turn_deg_s)), **shown}
        for camera, turn_deg_s in CAMERAS.items()
    }
    settle(canvas)
    screen_picture(canvas).save(str(PICTURES / f"{name}.png"))
    QgsProject.instance().removeMapLayer(layer)
    settle(canvas)
    return found


def against_peers(*wanted: str) -> Rows:
    """Cesium has our terrain's error and sunlight, but no shadows. deck.gl has a plain mesh."""
    canvas, dem = open_scene()
    crowds = {name: make() for name, make in CROWDS.items() if not wanted or name in wanted}
    with cesium(canvas.mapSettings(), dem, EYE, TARGET) as peer:
        peer.show([])
        mesh = _terrain_mesh(dem, match_terrain(canvas, peer, dem)["triangles"])
        peer.set_light(sun=True, shadows=False)
        cesiums = {name: _peer_rates(peer, "cesium", name, crowds[name], []) for name in crowds}
    with cesium(canvas.mapSettings(), dem, EYE, TARGET, start_page="deck.html") as peer:
        decks = {name: _peer_rates(peer, "deck", name, crowds[name], [mesh]) for name in crowds}
    # A view's first effect also prepares its light and its terrain, which is not what is timed.
    effects3d.add_effect(scenes.memory_layer("LineString", scenes.KARWENDEL_CRS, [_SPECK]), "wall")
    settle(canvas)
    for name, crowd in crowds.items():
        for camera, ours in _own_rates(canvas, name, crowd).items():
            theirs = {**cesiums[name][camera], **decks[name][camera]}
            least_ms = min(theirs["cesium_processor_ms"], theirs["deck_processor_ms"])
            yield {
                "name": f"{crowd.source.featureCount():,} {name}, {camera}",
                "ratio": ours["fps"] / max(theirs["cesium_fps"], theirs["deck_fps"]),
                "processor_ratio": least_ms / ours["processor_ms"],
                **ours,
                **theirs,
            }


GROUPS = {"peer-crowds": against_peers}
