"""Builds the steps of a frame as Qt3D frame graph nodes."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

from qgis.PyQt.QtCore import QObject

from .. import graph
from ..graph import MODES, Attachment, Redraw, RenderTarget
from ..passes import Pass
from ..plan import Step, attachments, step_uniforms, steps_for
from ..shader_inputs import target_samplers
from .draws import Draw, UniformNodes
from .qml import NodeFactory, attach, call, delete

_DEPTH_POINT = 16  # This is QRenderTargetOutput::Depth. The colour points count from 0.
# Qt3D sizes a capture's buffer by the format of the last target that it used, and overruns it
# after a target of floats. So every frame uses a target of bytes just before the screen.
_CAPTURE_GUARD = graph.Stage(
    "capture guard",
    graph.SCREEN.order - 0.5,
    RenderTarget(
        (Attachment("captureGuard", graph.Format.RGBA8),), Redraw.EVERY_FRAME, graph.ONE_TEXEL
    ),
)


class FrameGraph:
    """Keeps the nodes under a branch in step with the passes that are shown."""

    def __init__(self, factory: NodeFactory, branch: QObject, uniforms: UniformNodes) -> None:
        self._factory, self._branch, self._uniforms = factory, branch, uniforms
        self.steps: list[Step] = []
        # An attachment has a texture for each texel size, in pixels, that a mode gives it.
        self.textures: dict[tuple[Attachment, int], QObject] = {}
        self.leaves: list[list[QObject]] = []  # There is one list for each step.
        self._roots: list[QObject] = []
        self._leaf_parents: list[QObject] = []
        self._sources: dict[str, str | list[Any]] = {}
        own_names = (*graph.FRAME_UNIFORMS, graph.HOST_COLOR, graph.HOST_DEPTH)
        uniforms.bind({name: name for name in own_names})

    def build(self, passes: Sequence[Pass], zero_texel: QObject) -> None:
        """Makes the targets that these passes use, and deletes the others. Call arrange() next."""
        steps = steps_for([_CAPTURE_GUARD, *(each.stage for each in passes)])
        if steps != self.steps:
            self.close()
            self.steps = steps
            for step in steps:
                self._add_step(step)
            self._branch.setProperty("hasSteps", True)
            call(self._branch.property("overlay"), "redrawHost")
        self._bind_inputs(passes, zero_texel)
        used = {key for step in steps for key in _texture_keys(step.target)}
        for key in self.textures.keys() - used:
            delete(self.textures.pop(key))

    def arrange(self, draws: Sequence[Draw]) -> None:
        """Gives each draw a leaf of its own, because Qt3D keeps no order within a leaf."""
        for step, parent, leaves in zip(self.steps, self._leaf_parents, self.leaves):
            own = [draw for draw in draws if draw.render_pass.stage in step.stages]
            while len(leaves) > len(own):
                delete(leaves.pop())
            for index, draw in enumerate(sorted(own, key=drawing_order)):
                if index < len(leaves):
                    leaves[index].setProperty("entity", draw.entity)
                else:
                    leaves.append(self._factory.create("PassLeaf", parent, entity=draw.entity))

    def close(self) -> None:
        """Deletes the steps. The textures are deleted with the branch."""
        for node in (*(leaf for leaves in self.leaves for leaf in leaves), *self._roots):
            delete(node)
        self.steps, self.leaves, self._roots, self._leaf_parents = [], [], [], []

    def _add_step(self, step: Step) -> None:
        create, target = self._factory.create, step.target
        parent = root = create(
            "Step",
            owner=self._branch,
            runsByMode=[mode in step.modes for mode in MODES],
            redrawsEveryFrame=target.redraw == Redraw.EVERY_FRAME,
            redrawsOnDrift=target.redraw == Redraw.ON_DRIFT,
        )
        if target.redraw == Redraw.ON_DRIFT:
            parent = create("Strip", parent, owner=self._branch, stepsByMode=_texel_sizes(target))
        if target.colors:
            parent = create("TargetSelector", parent)
            call(parent, "setOutputs", self._outputs(target))
        if step.clears_color or step.clears_depth:
            clears = {"color": step.clears_color, "depth": step.clears_depth}
            create("Clear", parent, clearDepthValue=target.clear_depth, **clears)
        attach(root, self._branch.findChild(QObject, "steps"))
        self._roots.append(root)
        self._leaf_parents.append(parent)
        self.leaves.append([])

    def _outputs(self, target: RenderTarget) -> list[QObject]:
        points = [*range(len(target.colors)), _DEPTH_POINT]
        return [
            self._factory.create(
                "TargetOutput",
                owner=self._branch,
                attachmentPoint=point,
                texturesByMode=self._textures_by_mode(attachment, target),
            )
            for point, attachment in zip(points, attachments(target))
        ]

    def _textures_by_mode(self, attachment: Attachment, target: RenderTarget) -> list[QObject]:
        for step in _texel_sizes(target):
            if (attachment, step) not in self.textures:
                self.textures[attachment, step] = self._factory.create(
                    "ScreenTexture",
                    self._branch,
                    owner=self._branch,
                    format=int(attachment.format),
                    smooth=attachment.smooth,
                    step=step,
                )
        return [self.textures[attachment, step] for step in _texel_sizes(target)]

    def _bind_inputs(self, passes: Sequence[Pass], zero_texel: QObject) -> None:
        """Points each sampler at its target's texture or, without that target, at a fallback."""
        # These include textures that are about to be deleted, which no sampler may keep.
        samplers = {attachment.name for attachment, _ in self.textures}
        for each in passes:
            samplers.update(target_samplers(each))
        sources: dict[str, str | list[Any]] = {name: [zero_texel] * len(MODES) for name in samplers}
        sources.update({name: name for name in graph.HOST_FALLBACKS.values()})
        sources.update(graph.HOST_FALLBACKS)
        by_mode = [step_uniforms(self.steps, mode) for mode in MODES]
        sources.update({name: [values[name] for values in by_mode] for name in by_mode[0]})
        # A mode that skips a target must not read what another mode left there.
        drawn = {
            (color.name, mode): self.textures[color, step.target.resolution.step(mode)]
            for step in self.steps
            for color, mode in itertools.product(step.target.colors, step.modes)
        }
        for name in {name for name, _ in drawn}:
            sources[name] = [drawn.get((name, mode), zero_texel) for mode in MODES]
        self._uniforms.bind({n: new for n, new in sources.items() if new != self._sources.get(n)})
        self._sources.update(sources)


def _texel_sizes(target: RenderTarget) -> list[int]:
    """Returns how many pixels one texel of the target covers, in each mode."""
    return [target.resolution.step(mode) for mode in MODES]


def _texture_keys(target: RenderTarget) -> list[tuple[Attachment, int]]:
    return [
        (attachment, step) for attachment in attachments(target) for step in _texel_sizes(target)
    ]


def drawing_order(draw: Draw) -> tuple[float, float]:
    """Returns a key that sorts draws by stage and then, where the stage asks, from far to near."""
    stage = draw.render_pass.stage
    return stage.order, -draw.distance if stage.far_to_near else 0.0
