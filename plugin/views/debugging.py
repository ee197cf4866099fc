"""Debug views replace the picture with an input of the effects, such as depth or normals."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from qgis._3d import Qgs3DMapCanvas

from ..geo.frames import mean_scale
from ..messages import tr
from ..render import graph
from ..render.graph import Stage, Uniform
from ..render.passes import WHOLE_SCREEN, Pass, split_floats
from ..render.qt3d.renderer import LayerPasses
from .scene import build_context

DEBUG_VIEWS = {
    "": tr("None"),
    "depth": tr("Depth"),
    "normals": tr("Normals"),
    "range": tr("Range"),
    "bearing": tr("Bearing"),
    "particles": tr("Particles alone"),
}
_PARTICLE_STAGES = (graph.SOFT_PARTICLES, graph.PARTICLES)


class DebugView:
    """One of DEBUG_VIEWS. Range and bearing count from where the camera looked when it was made."""

    def __init__(self, name: str, canvas: Qgs3DMapCanvas) -> None:
        settings, pose = canvas.mapSettings(), canvas.cameraController().cameraPose()
        target = settings.worldToMapCoordinates(pose.centerPoint())
        centre = np.array([target.x(), target.y()])
        to_metres = np.nan_to_num(build_context(settings).frames.jacobians(centre[None])[0])
        distance_m = pose.distanceFromCenterPoint() * float(mean_scale(to_metres))
        self.name = name
        self.ring_m = 10.0 ** round(math.log10(max(distance_m, 10) / 10))
        uniforms: dict[str, Uniform] = {
            "centre": tuple(np.concatenate(split_floats(centre)).tolist()),
            "toMetres": tuple(to_metres.T.ravel().tolist()),
            "ring_m": self.ring_m,
        }
        defines = {name.upper(): 1}
        self._pass = Pass("debug/debug", graph.STATIC_MARKS, WHOLE_SCREEN, {}, defines, uniforms)

    def instead_of(self, layers: Sequence[LayerPasses]) -> list[LayerPasses]:
        """Returns the layers to draw: the debug pass, and those passes that it needs."""
        kept = (
            layer._replace(passes=[each for each in layer.passes if self._keeps(each.stage)])
            for layer in layers
        )
        return [LayerPasses([self._pass]), *kept]

    def _keeps(self, stage: Stage) -> bool:
        # Particles may read the data of stages that draw no picture.
        serves_particles = stage in _PARTICLE_STAGES or not stage.target.is_picture
        return stage == graph.OPAQUE or (self.name == "particles" and serves_particles)

    def key(self) -> str:
        """Returns a sentence that tells the user how to read the picture."""
        return {
            "depth": tr("White is near, and mid grey is {far} m along the view."),
            "normals": tr("Red faces east on the map, green north, and blue up."),
            "range": tr("A ring every {ring} m from the middle of the view."),
            "bearing": tr("A line every 30° from true north, which is red."),
        }.get(self.name, "").format(ring=f"{self.ring_m:g}", far=f"{10 * self.ring_m:.0f}")
