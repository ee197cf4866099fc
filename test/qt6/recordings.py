"""Scenes that QGIS drew on Qt 5, as plain data that a process on Qt 6 can load."""

from __future__ import annotations

import os
import pickle
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from effects3d.plugin.render.opengl.map_picture import draw_map

FOLDER = Path(os.environ["EFFECTS3D_RECORDINGS"])
QUICK_SCENES = ("radar", "rain", "water", "model")


@dataclass
class Recording:
    layers: list  # each is a list of passes
    uniforms: dict
    light: object
    time_s: float
    view_matrix: list  # row by row
    projection_matrix: list
    # The pictures are rows of red, green and blue bytes, from the top.
    host_color: np.ndarray  # QGIS's picture without effects
    host_depth: np.ndarray  # its depths, as 24-bit numbers with the high byte first
    picture: np.ndarray  # the picture with effects
    map_picture: np.ndarray | None = None  # map_image(), as rows of premultiplied RGBA

    def save(self, name):
        (FOLDER / f"{name}.pickle").write_bytes(pickle.dumps(self))


@dataclass
class FixedInstances:
    """Takes the place of a pass's `instances` function, which may need QGIS."""

    instances: object

    def __call__(self, view):
        return self.instances


def map_image(recording):
    """Draws the recording's passes on a 2D map, as wide as the 3D camera is far away."""
    east, north, *_ = recording.uniforms["sceneOrigin"]
    eye = np.linalg.inv(np.reshape(recording.view_matrix, (4, 4)))[:2, 3]
    passes = [each for layer in recording.layers for each in layer]
    side = 96
    return draw_map(passes, (east, north), (side, side), np.hypot(*eye) / side, 0)


def recorded_names():
    return sorted(path.stem for path in FOLDER.glob("*.pickle"))


def load(name):
    return pickle.loads((FOLDER / f"{name}.pickle").read_bytes())
