"""Turns radar files into passes."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...core.context import BuildContext
from ...core.parts import Parts
from ...messages import tr
from ...render.graph import Uniform
from ...render.passes import Pass
from .looks import Look
from .probe import EchoProbe
from .sections import Section, section_along
from .sheets import section_passes
from .stages import MARCH
from .storms import Storm, current_storm

_MOST_SECTIONS = 8
_USUAL_DENSITY_PCT = 50
_DOUBLING_PCT = 15  # The echoes hide twice as much for each such step of the density.


def echo_passes(parts: Parts, context: BuildContext) -> list[Pass]:
    first = {name: column[0] for name, column in parts.values.items()}
    look = Look.of(
        {k: None if isinstance(v, float) and np.isnan(v) else v for k, v in first.items()}
    )
    storm = current_storm(parts, look, context)
    if storm is None or not storm.radars:
        return []
    sections = _sections(parts, storm, look, context)
    context.ray_probes.append(EchoProbe(storm, sections, look))
    cut = np.zeros((2, 2))
    if sections and first["cut_away"]:
        cut = (sections[-1].corners[[0, -1]] - storm.layout.centre) / storm.layout.half_size
    uniforms: dict[str, Uniform] = {
        "density": float(2 ** ((first["density_pct"] - _USUAL_DENSITY_PCT) / _DOUBLING_PCT)),
        "cutLine": tuple(cut.ravel().tolist()),
    }
    return [
        *(
            replace(each, uniforms={**each.uniforms, **uniforms}) if each.stage == MARCH else each
            for each in storm.passes
        ),
        *(each for section in sections for each in section_passes(section, look)),
    ]


def _sections(parts: Parts, storm: Storm, look: Look, context: BuildContext) -> list[Section]:
    lines = list(parts.linked["section"].geometries) if "section" in parts.linked else []
    if len(lines) > _MOST_SECTIONS:
        text = tr("Only the last {count} section lines are drawn.")
        context.problems.note(text.format(count=_MOST_SECTIONS))
    found = (
        section_along(line, storm.layout, storm.radars, look, context)
        for line in lines[-_MOST_SECTIONS:]
    )
    return [section for section in found if section is not None]
