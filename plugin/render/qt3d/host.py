"""Finds the parts of QGIS's frame graph that the effects attach to."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from qgis.core import Qgis
from qgis.PyQt.QtCore import QObject

from ...messages import EffectError, tr

_NODE = "Qt3DCore::QNode"
_CAPTURE = "Qt3DRender::QRenderCapture"
_FRAME_GRAPH_NODE = "Qt3DRender::QFrameGraphNode"


@dataclass(frozen=True)
class Generation:
    """How one run of QGIS releases names the parts that differ."""

    camera_selector: str
    # A shadow pass that draws the whole scene even while shadows are off.
    wasted_shadow_pass: str | None = None


_GENERATIONS = (
    Generation("Forward render pass CameraSelector", "Shadow render pass CameraSelector"),
    Generation("forward::CameraSelector"),
)

# Scenes are (east, up, -north) up to QGIS 3.40, and (east, north, up) after it.
Y_UP = Qgis.versionInt() < 34100


_OCCLUSION_NAMES = ("ambientocclusion", "ambient_occlusion")  # 3.40 blurs it even while it is off
_FINISH_SWITCHES = ("renderShadows", "edlEnabled", "ssaoEnabled")


class Leaf(NamedTuple):
    node: QObject
    switch: QObject | None  # a node that it should be off with
    setting: QObject | None  # a parameter that it is of no use without
    captures_depth: bool


@dataclass(frozen=True)
class Host:
    root: QObject
    settings: QObject
    camera_selector: QObject
    post_leaf: QObject  # where QGIS finishes its picture
    post_layer: QObject
    depth_parameter: QObject
    color_parameter: QObject | None
    finish_switches: list[QObject | None]  # of all that QGIS's last pass does besides copying
    capture: QObject
    change_arbiter: QObject  # signals every change to any node
    scene_leaves: list[Leaf]


def find_host(scene: QObject) -> Host:
    """Looks only, and raises EffectError if the scene is not one that it knows."""
    root = scene.parent()
    while root is not None and root.parent() is not None and root.parent().inherits(_NODE):
        root = root.parent()
    if root is None or root.parent() is None:
        raise _unknown("aspect engine")
    generation = next((g for g in _GENERATIONS if root.findChild(QObject, g.camera_selector)), None)
    if generation is None:
        raise _unknown("main camera")

    post_pass = _named(root, "PostProcessingPass")
    post_entity = _named(root, "PostProcessingPassEntity")
    parameters = {p.property("name"): p for p in _of_class(post_entity, "Qt3DRender::QParameter")}
    if "depthTexture" not in parameters:
        raise _unknown("depthTexture")

    scene_leaves = []
    for branch in _frame_graph_children(post_pass.parent()):
        if branch is post_pass:
            break
        wasted = branch.objectName() == generation.wasted_shadow_pass
        switch = _frame_graph_children(branch)[0] if wasted else None
        occludes = any(name in branch.objectName().lower() for name in _OCCLUSION_NAMES)
        setting = parameters.get("ssaoEnabled") if occludes else None
        scene_leaves += [
            Leaf(leaf, switch, setting, leaf.inherits(_CAPTURE)) for leaf in _leaves(branch)
        ]

    return Host(
        root=root,
        settings=_of_class(root, "Qt3DRender::QRenderSettings")[0],
        camera_selector=_named(root, generation.camera_selector),
        post_leaf=_leaves(_named(post_pass, "Sub pass Postprocessing"))[0],
        post_layer=_of_class(post_entity, "Qt3DRender::QLayer")[0],
        depth_parameter=parameters["depthTexture"],
        color_parameter=parameters.get("colorTexture"),
        finish_switches=[parameters.get(name) for name in _FINISH_SWITCHES],
        capture=_of_class(post_pass, _CAPTURE)[0],
        change_arbiter=_change_arbiter(root.parent()),
        scene_leaves=scene_leaves,
    )


def _change_arbiter(engine: QObject) -> QObject:
    for manager in engine.children():
        for child in manager.children():
            if child.inherits("Qt3DCore::QChangeArbiter"):
                return child
    raise _unknown("change arbiter")


def _named(parent: QObject, name: str) -> QObject:
    child = parent.findChild(QObject, name)
    if child is None:
        raise _unknown(name)
    return child


def _of_class(parent: QObject, class_name: str) -> list[QObject]:
    found = [child for child in parent.findChildren(QObject) if child.inherits(class_name)]
    if not found:
        raise _unknown(class_name)
    return found


def _frame_graph_children(node: QObject) -> list[QObject]:
    return [child for child in node.children() if child.inherits(_FRAME_GRAPH_NODE)]


def _leaves(node: QObject) -> list[QObject]:
    return [leaf for child in _frame_graph_children(node) for leaf in _leaves(child)] or [node]


def _unknown(part: str) -> EffectError:
    return EffectError(
        tr(
            "The 3D view of QGIS {version} is built in a way that this release does not know "
            "(no {part} found). Update the plugin, or use QGIS 3.40 or 3.44."
        ).format(version=Qgis.version(), part=part)
    )
