"""The pass that runs the user's code, or the last that compiled."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...memo import remembered
from ...messages import EffectError, tr
from ...render.noise import noise_textures
from ...render.opengl.context import NoOpenGLError
from ...render.packing import FeatureTable, atlas, box_vertices, half_floats
from ...render.passes import Pass
from ...render.viewpoint import Boxes
from ..effect import Parts, Surroundings
from ..footprints import Footprints
from ..wind import wind_vectors
from .program import custom_pass, first_error, uniforms
from .trust import NOTICE, is_trusted

_HEIGHTS_M = (-12_000.0, 12_000.0)


def shader_passes(parts: Parts, around: Surroundings) -> list[Pass]:
    code = _runnable(parts["code"][0], around)
    try:
        described = replace(custom_pass(code), uniforms=uniforms(code, parts["values"][0]))
    except ValueError as error:
        raise EffectError(f"values: {error}") from None
    everywhere = parts["area"][0] == "scene"
    footprints = Footprints(parts.where(np.arange(1)) if everywhere else parts, around, 1.0, 512)
    parts = footprints.parts
    if not len(parts):
        return []
    insides = [remembered(("inside", each.key), each.inside_m) for each in footprints.each]
    tiles, places = atlas([half_floats(each, each) for each in insides])
    table = FeatureTable(
        **footprints.columns(),
        tile=places,
        heights_m=np.tile(_HEIGHTS_M, (len(parts), 1)),
        edge_m=parts["edge_m"] + 1e-3,
        wind_m_s=wind_vectors(parts),
    )
    textures = {"featureTable": table.texture, "atlas": tiles, **noise_textures()}
    described = replace(described, textures=textures, defines=table.defines)
    if everywhere:
        return [replace(described, defines={**table.defines, "EVERYWHERE": 1})]
    low, high = (
        np.insert(footprints.bounds[:, 2 * i : 2 * i + 2], 2, _HEIGHTS_M[i], axis=1)
        for i in range(2)
    )
    return [replace(described, vertices=box_vertices(), instances=Boxes(low, high))]


def _runnable(code: str, around: Surroundings) -> str:
    """This code or, while it does not compile, the last that did."""
    if not is_trusted(code):
        raise EffectError(NOTICE)
    try:
        error = remembered(("compiles", code), lambda: first_error(code))
    except NoOpenGLError:  # nothing will run it, but the map can still show its outlines
        return code
    if error is None:
        around.memory["code"] = code
        return code
    problem = tr("The shader has an error in line {line}: {error}").format(
        line=error[0], error=error[1]
    )
    if "code" not in around.memory:
        raise EffectError(problem)
    around.problems.note(problem)
    return str(around.memory["code"])
