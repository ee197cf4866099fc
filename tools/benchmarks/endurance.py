"""Long runs in the QGIS program: random steps, and what is left after many."""

from __future__ import annotations

import ctypes
import gc
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import qgis.utils
from harness import scenes
from harness.driving import live_view, open_view, plugin, resize, run_for, settle
from qgis.core import (
    Qgis,
    QgsApplication,
    QgsCoordinateReferenceSystem,
    QgsFlatTerrainProvider,
    QgsProject,
    QgsRasterDemTerrainProvider,
    QgsRasterLayer,
    QgsVectorFileWriter,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QObject
from qgis.PyQt.QtWidgets import QAction
from qgis.utils import iface

from benchmarks.view import Rows
from effects3d.plugin.views.zooming import window_of

_X, _Y = 690_000, 5_260_000
_EYE, _TARGET, _SIZE = (_X, _Y - 1500, 1200), (_X, _Y, 0), (400, 300)
_LOOKS = {"range_m": 500, "reach_m": 500, "radius_m": 500}
_SPARING_FPS = 10
_SCENE_CRS = (scenes.KARWENDEL_CRS, "EPSG:3857", "EPSG:32633", "EPSG:4326")
_SHAPES = {
    "Point": [f"Point({_X} {_Y})", f"Point({_X + 300} {_Y - 200})"],
    "LineString": [f"LineString({_X - 600} {_Y - 400}, {_X + 500} {_Y + 300})"],
    "Polygon": [scenes.box(_X - 400, _Y - 200, _X + 100, _Y + 300)],
}


def _loaded(name: str = "") -> Any:
    """Looks up a module of the plugin afresh, because a reload replaces it."""
    return sys.modules[f"effects3d{name}"]


def _small_project(folder: Path) -> None:
    scenes.new_project()
    project = QgsProject.instance()
    project.setCrs(QgsCoordinateReferenceSystem(scenes.KARWENDEL_CRS))
    for number in (1, 2):
        heights = 20 * number * np.sin(np.indices((60, 60)) / 7).sum(axis=0)
        dem = scenes.write_dem(str(folder / f"{number}.tif"), heights, 40, (_X - 1200, _Y + 1200))
        _use_terrain(project.addMapLayer(QgsRasterLayer(dem, f"terrain {number}")))
    for kind, shapes in _SHAPES.items():
        path, options = str(folder / f"{kind}.gpkg"), QgsVectorFileWriter.SaveVectorOptions()
        layer = scenes.memory_layer(kind, scenes.KARWENDEL_CRS, shapes)
        QgsVectorFileWriter.writeAsVectorFormatV3(layer, path, project.transformContext(), options)
        project.addMapLayer(QgsVectorLayer(path, kind))
    run_for(0.1)


def _use_terrain(dem: QgsRasterLayer | None) -> None:
    provider = QgsFlatTerrainProvider() if dem is None else QgsRasterDemTerrainProvider()
    if dem is not None:
        provider.setLayer(dem)
    QgsProject.instance().elevationProperties().setTerrainProvider(provider)


def _layers(kind: type) -> list[Any]:
    nodes = QgsProject.instance().layerTreeRoot().findLayers()
    return [node.layer() for node in nodes if isinstance(node.layer(), kind)]


def _effects() -> list[Any]:
    return _layers(_loaded(".plugin.layers.layer").EffectLayer)


def _add(effect: Any, source: QgsVectorLayer, **looks: Any) -> Any:
    looks.update({p.name: _LOOKS[p.name] for p in effect.parameters if p.name in _LOOKS})
    return _loaded().add_effect(source, effect.name, **looks)


class Walker:
    """Each public method is one thing that a user does."""

    def __init__(self, seed: int, folder: Path) -> None:
        self._random, self._folder = random.Random(seed), folder

    def _some(self, choices: list[Any]) -> list[Any]:
        return self._random.sample(choices, min(len(choices), 1))

    def add(self) -> None:
        for source in self._some(_layers(QgsVectorLayer)) * (len(_effects()) < 5):
            effects = _loaded(".plugin.effects").EFFECTS.values()
            _add(self._random.choice([each for each in effects if each.suits(source)]), source)

    def restyle(self) -> None:
        for layer in self._some(_effects()):
            iface.showLayerProperties(layer)
            effect = layer.effect_style().effect
            looks = {p.name: _LOOKS[p.name] for p in effect.parameters if p.name in _LOOKS}
            layer.set_parameters(self._random.choice([None, *effect.presets]), **looks)
            layer.setOpacity(self._random.choice((0, 0.5, 1, 1)))

    def edit(self) -> None:
        for source in self._some(_layers(QgsVectorLayer)):
            source.startEditing()
            source.translateFeature(1, *(self._random.uniform(-30, 30) for _ in range(2)))
            run_for(self._random.choice((0, 0.05)))
            self._random.choice((source.commitChanges, source.rollBack))()

    def hide(self) -> None:
        for node in self._some(QgsProject.instance().layerTreeRoot().findLayers()):
            node.setItemVisibilityChecked(not node.itemVisibilityChecked())

    def remove(self) -> None:
        for layer in self._some(_effects()):
            QgsProject.instance().removeMapLayer(layer)

    def replace_source(self) -> None:
        for source in self._some(_layers(QgsVectorLayer)):
            twin = QgsVectorLayer(source.source(), source.name())
            QgsProject.instance().removeMapLayer(source)
            QgsProject.instance().addMapLayer(twin)

    def change_crs(self) -> None:
        QgsProject.instance().setCrs(QgsCoordinateReferenceSystem(self._random.choice(_SCENE_CRS)))

    def change_terrain(self) -> None:
        _use_terrain(self._random.choice([None, *_layers(QgsRasterLayer)]))

    def open_view(self) -> None:
        if len(iface.mapCanvases3D()) < 2:
            resize(plugin().views.open_view(_layers(QgsRasterLayer)), *_SIZE)

    def close_view(self) -> None:
        for canvas in self._some(iface.mapCanvases3D()):
            if window_of(canvas) is not iface.mainWindow():
                window_of(canvas).close()

    def move_camera(self) -> None:
        for canvas in self._some(iface.mapCanvases3D()):
            canvas.cameraController().setCameraHeadingAngle(self._random.uniform(0, 360))

    def pause(self) -> None:
        iface.mainWindow().findChild(QAction, "effects3d_pause").trigger()

    def change_quality(self) -> None:
        _loaded().set_quality(self._random.choice(("auto", "low", "medium", "high")))

    def save(self) -> None:
        if not QgsProject.instance().write(str(self._folder / "project.qgz")):
            raise RuntimeError(QgsProject.instance().error())

    def reopen(self) -> None:
        before = _settings()
        self.save()
        iface.addProject(str(self._folder / "project.qgz"))
        if _settings() != before:
            raise RuntimeError("the project came back changed")

    def reload_plugin(self) -> None:
        before = _settings()
        qgis.utils.reloadPlugin("effects3d")
        if _settings() != before:
            raise RuntimeError("the effects came back changed")


_STEPS = (
    *("add", "add", "add", "restyle", "restyle", "edit", "hide", "remove", "replace_source"),
    *("change_crs", "change_terrain", "open_view", "open_view", "close_view", "move_camera"),
    *("pause", "change_quality", "save", "reopen", "reload_plugin"),
)


def _settings() -> dict[str, str]:
    return {layer.id(): layer.effect_style().key() for layer in _effects()}


@contextmanager
def _noting_errors() -> Iterator[list[str]]:
    errors: list[str] = []

    def on_log(text: str, tag: str, level: Qgis.MessageLevel) -> None:
        if level == Qgis.MessageLevel.Critical and "non-preferred coordinate" not in text:
            errors.append(text)

    hook = sys.excepthook
    sys.excepthook = lambda *details: (errors.append(repr(details[1])), hook(*details))  # type: ignore[func-returns-value]
    connection = QgsApplication.messageLog().messageReceived.connect(on_log)
    try:
        yield errors
    finally:
        QObject.disconnect(connection)
        sys.excepthook = hook


def walk(steps: str = "500", seed: str = "1") -> Rows:
    """Takes random steps. Like a hasty user, it does not wait for the last step's work."""
    with tempfile.TemporaryDirectory() as name, _noting_errors() as errors:
        _small_project(Path(name))
        walker, chance = Walker(int(seed), Path(name)), random.Random(int(seed))
        slowest_s = 0.0
        for number in range(int(steps)):
            step, start = chance.choice(_STEPS), time.perf_counter()
            print(f"\r{number} {step:20}", end="", file=sys.stderr)  # the last words of a crash
            getattr(walker, step)()
            run_for(chance.choice((0, 0.02, 0.1, 0.3)))
            slowest_s = max(slowest_s, time.perf_counter() - start)
        for canvas in iface.mapCanvases3D():
            settle(canvas)
        scenes.new_project()
    print("", *dict.fromkeys(errors), sep="\n", file=sys.stderr)
    yield {"name": f"{steps} random steps", "errors": len(errors), "slowest_step_s": slowest_s}


def memory_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def _held(canvas: Any) -> dict[str, float]:
    settle(canvas)
    # Qt3D frees unused shaders every 600 frames, and textures' files stay for 3 s.
    _loaded().set_quality(frame_cap=0)
    overlay = live_view(canvas).renderer.overlay
    purged = overlay.property("frames") + 1250
    while overlay.property("frames") < purged:
        run_for(3.2)
    _loaded().set_quality(frame_cap=_SPARING_FPS)
    files = (path for path in Path(tempfile.gettempdir()).rglob("*") if path.is_file())
    gc.collect()
    ctypes.CDLL("libc.so.6").malloc_trim(0)  # free memory that the allocator keeps is no leak
    root = _loaded(".plugin.render.qt3d.host").find_host(canvas.scene()).root
    return {
        "memory_mb": memory_mb(),
        "nodes": len(root.findChildren(QObject)),
        "files": sum("profiles" not in path.parts for path in files),
        "open_files": len(list(Path("/proc/self/fd").iterdir())),
    }


def cycles(count: str = "200", minutes: str = "30") -> Rows:
    """Measures growth over many cycles, from when each effect has loaded its libraries."""
    with tempfile.TemporaryDirectory() as name:
        _small_project(Path(name))
        canvas = open_view(_layers(QgsRasterLayer), _EYE, _TARGET, _SIZE)
        pairs = [
            (effect, next(filter(effect.suits, _layers(QgsVectorLayer))))
            for effect in _loaded(".plugin.effects").EFFECTS.values()
        ]
        _add(*pairs[0])
        _loaded().set_quality("high", frame_cap=_SPARING_FPS)

        def add_and_remove(number: int) -> None:
            layer = _add(*pairs[number % len(pairs)])
            run_for(0.05)
            overlay = live_view(canvas).renderer.overlay
            while live_view(canvas).busy() or overlay.property("framesToRedraw") > 2:
                run_for(0.02)
            QgsProject.instance().removeMapLayer(layer)

        def animate(seconds: float) -> int:
            layers = [_add(*pair) for pair in pairs]
            run_for(seconds)
            settle(canvas)
            QgsProject.instance().removeMapLayers([layer.id() for layer in layers])
            return int(live_view(canvas).renderer.overlay.property("frames"))

        animate(1)
        for number in range(2 * len(pairs)):
            add_and_remove(number)
        start = _held(canvas)
        yield {"name": "at the start", **start}
        for number in range(int(count)):
            add_and_remove(number)
        yield {"name": f"after {count} cycles", **_held(canvas)}
        frames = animate(60 * float(minutes))
        end = _held(canvas)
        growth = {f"{key}_growth_pct": 100 * (end[key] / start[key] - 1) for key in start}
        yield {"name": f"after {minutes} minutes more", **end, **growth, "frames": frames}
        _loaded().set_quality("auto", frame_cap=60)
        scenes.new_project()


GROUPS = {"walk": walk, "cycles": cycles}
