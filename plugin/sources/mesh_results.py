"""Reads the depths and velocities that a hydraulic model left in a mesh layer.

Only the main thread may call these functions.
"""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np
from qgis.core import QgsMeshDatasetGroupMetadata, QgsMeshDatasetIndex, QgsMeshLayer

from ..arrays import Array
from ..messages import EffectError, tr
from .times import read_seconds

# These are the names in HEC-RAS, TUFLOW, TELEMAC, Delft3D, ANUGA, FLO-2D and BASEMENT.
_DEPTH = r"depth|hauteur d.eau|tiefe"
_LEVEL = r"water ?(surface|level)|free surface|surface libre|^stage|^wse|wasserspiegel"
_VELOCITY = r"velocit|vitesse|geschwindigkeit"
_OTHER_THINGS = r"minimum|time (of|to)|critical|friction|shear|wind|sediment|erosion|bed"
_BED = r"^(bed|bottom|fond)\b"
_ON_FACES, _ON_VERTICES = (
    QgsMeshDatasetGroupMetadata.DataType.DataOnFaces,
    QgsMeshDatasetGroupMetadata.DataType.DataOnVertices,
)


class Group(NamedTuple):
    """One quantity of a mesh, with a dataset for each time."""

    number: int
    name: str
    unit: str
    steps: int
    is_vector: bool
    on_faces: bool


class Results(NamedTuple):
    """The groups that describe a flood."""

    water: Group  # It holds depths or, if there is a bed, the water's levels.
    bed: Group | None
    velocity: Group | None


def find_results(layer: QgsMeshLayer) -> Results:
    """Returns the mesh's groups. Raises EffectError if none gives the water's depth."""
    groups = [each for number in layer.datasetGroupsIndexes() if (each := _group(layer, number))]
    scalars = [each for each in groups if not each.is_vector]
    beds = [each for each in scalars if re.search(_BED, each.name, re.IGNORECASE)]
    depth, level = _best(scalars, _DEPTH), _best(scalars, _LEVEL)
    if depth is not None and (level is None or depth.steps >= level.steps or not beds):
        return Results(depth, None, _velocity(groups, depth))
    if level is not None and beds:
        return Results(level, beds[0], _velocity(groups, level))
    text = tr("“{layer}” has no group of depths or water levels. Its groups are: {names}.")
    names = ", ".join(each.name for each in groups) or tr("none")
    raise EffectError(text.format(layer=layer.name(), names=names))


def step_times_s(layer: QgsMeshLayer, group: Group) -> Array:
    """Returns the time of each dataset, in seconds since 1970."""
    start = layer.temporalProperties().referenceTime()
    indices = (QgsMeshDatasetIndex(group.number, step) for step in range(group.steps))
    offsets_ms = [layer.datasetRelativeTimeInMilliseconds(each) for each in indices]
    return np.array(offsets_ms) / 1000 + (read_seconds(start) if start.isValid() else 0)


def highest_step(layer: QgsMeshLayer, group: Group) -> int:
    """Returns the number of the dataset whose least and greatest values add up to the most."""
    indices = (QgsMeshDatasetIndex(group.number, step) for step in range(group.steps))
    sums = [each.minimum() + each.maximum() for each in map(layer.datasetMetadata, indices)]
    return int(np.argmax(np.nan_to_num(sums, nan=-np.inf)))


def step_values(layer: QgsMeshLayer, group: Group, step: int) -> tuple[Array, Array]:
    """Returns a dataset's values, with vectors as complex numbers, and which faces are in use."""
    provider, index = layer.dataProvider(), QgsMeshDatasetIndex(group.number, step)
    count = provider.faceCount() if group.on_faces else provider.vertexCount()
    block = layer.datasetValues(index, 0, count)
    if not block.isValid():
        raise EffectError(tr("“{layer}” cannot be read as numbers.").format(layer=layer.name()))
    values = np.array(block.values(), np.float32)
    active = np.array(layer.areFacesActive(index, 0, provider.faceCount()).active(), bool)
    return values.view(np.complex64) if group.is_vector else values, active


def _group(layer: QgsMeshLayer, number: int) -> Group | None:
    index = QgsMeshDatasetIndex(number, 0)
    about, count = layer.datasetGroupMetadata(index), layer.datasetCount(index)
    if about.dataType() not in (_ON_FACES, _ON_VERTICES) or not count:
        return None
    unit = about.extraOptions().get("units", "")
    return Group(number, about.name(), unit, count, about.isVector(), about.dataType() == _ON_FACES)


def _best(groups: list[Group], pattern: str) -> Group | None:
    """Returns the group of such a name that has the most times."""
    named = [
        each
        for each in groups
        if re.search(pattern, each.name, re.IGNORECASE)
        and not re.search(_OTHER_THINGS, each.name, re.IGNORECASE)
    ]
    return max(named, key=lambda each: (each.steps, each.is_vector, -len(each.name)), default=None)


def _velocity(groups: list[Group], water: Group) -> Group | None:
    return _best([each for each in groups if each.steps == water.steps], _VELOCITY)
