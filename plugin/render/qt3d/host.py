"""Finds the parts of QGIS's frame graph that the effects attach to.

The "host" is the Qt3D scene that QGIS has built, to which the plugin adds its own nodes.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from qgis.core import Qgis
from qgis.PyQt.QtCore import QObject

from ...messages import EffectError, tr

_NODE = "Qt3DCore::QNode"
_BLIT = "Qt3DRender::QBlitFramebuffer"
_CAPTURE = "Qt3DRender::QRenderCapture"
_FRAME_GRAPH_NODE = "Qt3DRender::QFrameGraphNode"

# Scenes are (east, up, -north) up to QGIS 3.40, and (east, north, up) after it.
Y_UP = Qgis.versionInt() < 34100

_OCCLUSION_NAMES = ("ambientocclusion", "ambient_occlusion")  # 3.40 blurs it even while it is off
_POST_SWITCHES = ("renderShadows", "edlEnabled", "ssaoEnabled")


@dataclass(frozen=True)
class _Layout:
    """The node names and habits of the frame graph in a range of QGIS releases."""

    camera_selector: str
    post_branch: str = "PostProcessingPass"
    post_sub_branch: str = "Sub pass Postprocessing"
    # This shadow pass draws the whole scene even while shadows are off.
    idle_shadow_branch: str | None = None
    # If so, the scene is drawn in linear HDR, and only post-processing makes it fit for a screen.
    is_hdr: bool = False


_LAYOUTS = (
    _Layout(  # QGIS 3.40 and 3.42
        "Forward render pass CameraSelector", idle_shadow_branch="Shadow render pass CameraSelector"
    ),
    _Layout("forward::CameraSelector"),  # QGIS 3.44 and 4.0
    _Layout(  # QGIS 4.2
        "forward::CameraSelector",
        "post_processing::NoDraw",
        "post_processing::Sub pass::Postprocessing",
        is_hdr=True,
    ),
)


class SceneLeaf(NamedTuple):
    """A leaf of QGIS's frame graph that runs before post-processing."""

    node: QObject
    switch: QObject | None  # The leaf is of no use while this node is disabled,
    setting: QObject | None  # or while this parameter is 0.
    captures_depth: bool
    is_blit: bool  # It only copies one target into another, as MSAA needs.


@dataclass(frozen=True)
class Host:
    """The nodes of QGIS's scene that the renderer reads, or adds children to."""

    root: QObject
    settings: QObject
    camera_selector: QObject
    post_leaf: QObject  # QGIS finishes its picture here.
    post_layer: QObject
    depth_parameter: QObject
    # This is the picture before post-processing, or None if that is never fit for a screen.
    color_parameter: QObject | None
    post_switches: list[QObject | None]  # While all are 0, post-processing only copies.
    capture: QObject
    change_arbiter: QObject  # It signals every change to any node.
    scene_leaves: list[SceneLeaf]


def find_host(scene: QObject) -> Host:
    """Returns the scene's parts, and changes nothing. Raises EffectError for an unknown scene."""
    root = scene.parent()
    while root is not None and root.parent() is not None and root.parent().inherits(_NODE):
        root = root.parent()
    if root is None or root.parent() is None:
        raise _unknown("aspect engine")
    layout = _layout_of(root)
    post_branch = _named(root, layout.post_branch)
    post_entity = _named(root, "PostProcessingPassEntity")
    parameters = {p.property("name"): p for p in _of_class(post_entity, "Qt3DRender::QParameter")}
    if "depthTexture" not in parameters:
        raise _unknown("depthTexture")
    return Host(
        root=root,
        settings=_of_class(root, "Qt3DRender::QRenderSettings")[0],
        camera_selector=_named(root, layout.camera_selector),
        post_leaf=_leaves(_named(post_branch, layout.post_sub_branch))[0],
        post_layer=_of_class(post_entity, "Qt3DRender::QLayer")[0],
        depth_parameter=parameters["depthTexture"],
        color_parameter=None if layout.is_hdr else parameters.get("colorTexture"),
        post_switches=[parameters.get(name) for name in _POST_SWITCHES],
        capture=_of_class(post_branch, _CAPTURE)[0],
        change_arbiter=_change_arbiter(root.parent()),
        scene_leaves=_scene_leaves(post_branch, layout, parameters.get("ssaoEnabled")),
    )


def _layout_of(root: QObject) -> _Layout:
    with_camera = [each for each in _LAYOUTS if root.findChild(QObject, each.camera_selector)]
    if not with_camera:
        raise _unknown("main camera")
    for layout in with_camera:
        if root.findChild(QObject, layout.post_branch):
            return layout
    raise _unknown(with_camera[0].post_branch)


def _scene_leaves(
    post_branch: QObject, layout: _Layout, occlusion_setting: QObject | None
) -> list[SceneLeaf]:
    found = []
    branches = _frame_graph_children(post_branch.parent())
    for branch in branches[: branches.index(post_branch)]:
        name, switch, setting = branch.objectName(), None, None
        if name == layout.idle_shadow_branch:
            switch = _frame_graph_children(branch)[0]
        if any(part in name.lower() for part in _OCCLUSION_NAMES):
            setting = occlusion_setting
        for leaf in _leaves(branch):
            found.append(
                SceneLeaf(leaf, switch, setting, leaf.inherits(_CAPTURE), leaf.inherits(_BLIT))
            )
    return found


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
