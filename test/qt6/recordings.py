"""Scenes that QGIS drew on Qt 5, as plain data that a process on Qt 6 can load."""

import os
import pickle
from dataclasses import dataclass
from pathlib import Path

import numpy as np

FOLDER = Path(os.environ["EFFECTS3D_RECORDINGS"])
QUICK_SCENES = ("radar", "rain", "water", "model")


@dataclass
class Recording:
    layers: list  # each is a list of passes
    uniforms: dict
    time_s: float
    view_matrix: list  # row by row
    projection_matrix: list
    # The pictures are rows of red, green and blue bytes, from the top.
    host_color: np.ndarray  # QGIS's picture without effects
    host_depth: np.ndarray  # its depths, as 24-bit numbers with the high byte first
    picture: np.ndarray  # the picture with effects

    def save(self, name):
        (FOLDER / f"{name}.pickle").write_bytes(pickle.dumps(self))


@dataclass
class FixedInstances:
    """Takes the place of a pass's `instances` function, which may need QGIS."""

    instances: object

    def __call__(self, view):
        return self.instances


def recorded_names():
    return sorted(path.stem for path in FOLDER.glob("*.pickle"))


def load(name):
    return pickle.loads((FOLDER / f"{name}.pickle").read_bytes())
