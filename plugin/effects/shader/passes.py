"""Builds the pass that runs the user's code."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

import numpy as np

from ...arrays import Array
from ...cache import cached
from ...core.context import BuildContext
from ...core.footprints import Footprints
from ...core.parts import Parts
from ...environment.wind import wind_vectors
from ...images import rgba
from ...messages import EffectError, MissingPart, tr
from ...render.noise import noise_textures
from ...render.opengl.context import NoOpenGLError
from ...render.opengl.map_picture import draw_map
from ...render.packing import FeatureTable, atlas, box_vertices, half_floats
from ...render.passes import Pass
from ...render.viewpoint import Boxes
from ..shared.area import covers_scene
from .program import MOST_LOOP_STEPS, custom_pass, first_error, has_loops, uniforms
from .trust import NOTICE, is_trusted

_HEIGHTS_M = (-12_000.0, 12_000.0)
_TEST_PIXELS = 32  # The picture that tests loops has this many along each side.


def shader_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    """Returns the pass for the user's code or, if that is broken, for the last that worked."""
    code = parts["code"][0]
    if not is_trusted(code):
        raise EffectError(NOTICE)
    try:
        passes = _passes(code, parts, context)
    except _BrokenCode as error:
        if context.memory.get("code", code) == code:
            raise
        context.problems.note(MissingPart(error))
        return _passes(context.memory["code"], parts, context)
    context.memory["code"] = code
    return passes


class _BrokenCode(EffectError):
    """The code does not compile, or loops for too long."""


def _passes(code: str, parts: Parts, context: BuildContext) -> list[Pass]:
    # Without OpenGL nothing will run the code, but the map can still show the outlines.
    with suppress(NoOpenGLError):
        error = cached(("compiles", code), lambda: first_error(code))
        if error:
            problem = tr("The shader has an error in line {line}: {error}")
            raise _BrokenCode(problem.format(line=error[0], error=error[1]))
    try:
        render_pass = replace(custom_pass(code), uniforms=uniforms(code, parts["values"][0]))
    except ValueError as error:
        raise EffectError(f"{tr('Uniforms')}: {error}") from None
    everywhere = covers_scene(parts)
    footprints = Footprints(parts.where(np.arange(1)) if everywhere else parts, context, 1.0, 512)
    parts = footprints.parts
    if not len(parts):
        return []
    insides = [cached(("inside", each.key), each.inside_m) for each in footprints.each]
    tiles, places = atlas([half_floats(each, each) for each in insides])
    table = FeatureTable(
        **footprints.columns(),
        tile=places,
        heights_m=np.tile(_HEIGHTS_M, (len(parts), 1)),
        edge_m=parts["edge_m"] + 1e-3,
        wind_m_s=wind_vectors(parts),
    )
    textures = {"featureTable": table.texture, "atlas": tiles, **noise_textures()}
    defines = {**render_pass.defines, **table.defines}
    render_pass = replace(render_pass, textures=textures, defines=defines)
    if everywhere:
        render_pass = replace(render_pass, defines={**defines, "EVERYWHERE": 1})
    else:
        low, high = (
            np.insert(footprints.bounds[:, 2 * i : 2 * i + 2], 2, _HEIGHTS_M[i], axis=1)
            for i in range(2)
        )
        render_pass = replace(render_pass, vertices=box_vertices(), instances=Boxes(low, high))
    if has_loops(code):
        areas = (footprints.bounds[:, 2:] - footprints.bounds[:, :2]).prod(axis=1)
        _check_loops(render_pass, footprints.bounds[areas.argmax()])
    return [render_pass]


def _check_loops(render_pass: Pass, bounds: Array) -> None:
    """Runs the pass on a few pixels of a rectangle. Raises _BrokenCode if a loop is cut short."""
    west, south, east, north = bounds.tolist()
    test = replace(render_pass, defines={**render_pass.defines, "TESTS_LOOPS": 1})

    def is_cut_short() -> bool:
        centre, side = ((west + east) / 2, (south + north) / 2), max(east - west, north - south)
        picture = draw_map([test], centre, (_TEST_PIXELS, _TEST_PIXELS), side / _TEST_PIXELS, 0)
        return bool(rgba(picture, see_through=True).any())

    textures = tuple(each.digest for each in test.textures.values())
    key = ("loops", test.code, repr(test.defines), repr(test.uniforms), textures)
    with suppress(NoOpenGLError):
        if cached(key, is_cut_short):
            raise _BrokenCode(
                tr("The shader's loops take more than {limit} steps a pixel. Shorten them.").format(
                    limit=f"{MOST_LOOP_STEPS:,}"
                )
            )
