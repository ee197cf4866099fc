"""A stand-in for QGIS 4's 3D view, on real Qt3D 6.

Its frame graph has the names, order, texture formats and parameters of src/3d/framegraph in QGIS's
source. In place of terrain, it draws the colours and depths of a recording. The branches for
shadows, highlights, rubber bands, ambient occlusion and bloom are there, but have nothing to draw.
"""

import numpy as np
from PyQt6 import Qt3DCore as Core
from PyQt6 import Qt3DLogic as Logic
from PyQt6 import Qt3DRender as Render
from PyQt6 import sip
from PyQt6.QtCore import QByteArray, QRectF, QSize, QUrl
from PyQt6.QtGui import QMatrix4x4, QSurface, QWindow

from effects3d.plugin.render.qt3d.dds import write_dds

Format = Render.QAbstractTexture.TextureFormat
Point = Render.QRenderTargetOutput.AttachmentPoint
MSAA_SAMPLES = 4
all_views = []  # See StandInView.close().

WHOLE_SCREEN = """
in vec3 vertexPosition;
out vec2 uv;
void main() {
    uv = 0.5 * vertexPosition.xy + 0.5;
    gl_Position = vec4(vertexPosition, 1.0);
}
"""
RECORDED_SCENE = """
uniform sampler2D recordedColor, recordedDepth;
uniform float sceneGamma;
in vec2 uv;
out vec4 color;
void main() {
    color = vec4(pow(texture(recordedColor, uv).rgb, vec3(sceneGamma)), 1.0);
    vec3 bytes = round(255.0 * texture(recordedDepth, uv).rgb);
    gl_FragDepth = dot(bytes, vec3(65536.0, 256.0, 1.0)) / 16777215.0;
}
"""
POST_PROCESSING = """
uniform sampler2D colorTexture;
uniform float sceneGamma, exposureAdjustment;
in vec2 uv;
out vec4 color;
void main() {
    vec3 exposed = texture(colorTexture, uv).rgb * exp2(exposureAdjustment);
    color = vec4(pow(min(exposed, 1.0), vec3(1.0 / sceneGamma)), 1.0);
}
"""


def node(kind, parent=None, object_name="", **properties):
    made = kind(parent)
    sip.transferto(made, None)
    made.setObjectName(object_name)
    for name, value in properties.items():
        getattr(made, f"set{name[0].upper()}{name[1:]}")(value)
    return made


def render_view(parent, name, enabled=True):
    """Returns the node under which one of QGIS's render views builds its passes."""
    top = node(Render.QNoDraw, parent, f"{name}::NoDraw", enabled=not enabled)
    return node(Render.QSubtreeEnabler, top, f"{name}::SubtreeEnabler", enabled=enabled)


def layer_filter(parent, layer, name=""):
    made = node(Render.QLayerFilter, parent, name)
    made.addLayer(layer)
    return made


def whole_screen_entity(parent, name, layer, fragment_shader, uniforms):
    """Returns the entity's parameters by name."""
    entity = node(Core.QEntity, parent, name)
    corners = np.array([[-1, -1, 0], [3, -1, 0], [-1, 3, 0]], np.float32)
    geometry = node(Core.QGeometry, entity)
    buffer = node(Core.QBuffer, geometry, data=QByteArray(corners.tobytes()))
    geometry.addAttribute(
        node(Core.QAttribute, geometry, name="vertexPosition", buffer=buffer, vertexSize=3, count=3)
    )
    material = node(Render.QMaterial, entity)
    material.setEffect(node(Render.QEffect, material))
    technique = node(Render.QTechnique, material)
    material.effect().addTechnique(technique)
    api = technique.graphicsApiFilter()
    api.setApi(api.Api.OpenGL)
    api.setProfile(api.OpenGLProfile.CoreProfile)
    api.setMajorVersion(3)
    api.setMinorVersion(3)
    program = node(
        Render.QShaderProgram,
        vertexShaderCode=f"#version 330 core\n{WHOLE_SCREEN}".encode(),
        fragmentShaderCode=f"#version 330 core\n{fragment_shader}".encode(),
    )
    render_pass = node(Render.QRenderPass, technique, shaderProgram=program)
    always = Render.QDepthTest.DepthFunction.Always
    render_pass.addRenderState(node(Render.QDepthTest, depthFunction=always))
    technique.addRenderPass(render_pass)
    parameters = {
        key: node(Render.QParameter, name=key, value=value) for key, value in uniforms.items()
    }
    for parameter in parameters.values():
        material.addParameter(parameter)
    if layer.parent() is None:
        layer.setParent(entity)
    for component in (node(Render.QGeometryRenderer, entity, geometry=geometry), material, layer):
        entity.addComponent(component)
    return parameters


class StandInView:
    """A window with the frame graph of QGIS "4.0" or "4.2"."""

    def __init__(self, version, recording, folder):
        all_views.append(self)
        self.is_4_2 = version == "4.2"
        self.gamma = 2.2 if self.is_4_2 else 1.0  # 4.2 draws its scene in linear light
        self.textures, self.blits = [], []
        self.window = QWindow()
        self.window.setSurfaceType(QSurface.SurfaceType.OpenGLSurface)
        self.window.create()
        self.engine = Core.QAspectEngine()
        self.engine.registerAspect(Render.QRenderAspect(self.engine))
        self.engine.registerAspect(Logic.QLogicAspect(self.engine))
        self.root = node(Core.QEntity)
        self.scene = node(Core.QEntity, self.root)
        self.camera = node(Render.QCamera, self.root)
        self.set_camera(recording)

        self.surface = node(Render.QRenderSurfaceSelector, surface=self.window)
        branches = node(Render.QViewport, self.surface)
        if self.is_4_2:
            branches = node(Render.QRenderPassFilter, branches, "GlobalParametersStore")
            branches.addParameter(node(Render.QParameter, name="renderShadows", value=0))
        self.add_scene_branches(branches, recording, folder)
        self.add_post_processing(branches)
        on_demand = Render.QRenderSettings.RenderPolicy.OnDemand
        self.root.addComponent(
            node(Render.QRenderSettings, activeFrameGraph=self.surface, renderPolicy=on_demand)
        )
        rows, columns, _ = recording.picture.shape
        self.resize(columns, rows)
        self.engine.setRootEntity(self.root)
        self.window.show()

    def set_camera(self, recording):
        self.camera.lens().setProjectionMatrix(QMatrix4x4(recording.projection_matrix))
        to_world, _ = QMatrix4x4(recording.view_matrix).inverted()
        _, up, back, eye = (to_world.column(index).toVector3D() for index in range(4))
        self.camera.setPosition(eye)
        self.camera.setViewCenter(eye - back * 1000)
        self.camera.setUpVector(up)

    def resize(self, width, height):
        self.window.resize(width, height)
        self.surface.setExternalRenderTargetSize(QSize(width, height))
        for texture in self.textures:
            texture.setSize(width, height)
        for blit in self.blits:
            blit.setSourceRect(QRectF(0, 0, width, height))
            blit.setDestinationRect(QRectF(0, 0, width, height))

    def enable_msaa(self):
        """Switches on 4.2's MSAA. Qt3D's blits stay black if they run in the very first frame."""
        multisampled, textures = self.render_target(
            self.scene_formats, Render.QTexture2DMultisample, samples=MSAA_SAMPLES
        )
        for texture in textures:
            texture.setSize(self.color.width(), self.color.height())
        for selector in self.surface.findChildren(Render.QRenderTargetSelector):
            if selector.target() is self.scene_target:
                selector.setTarget(multisampled)
        for blit, point in zip(self.blits, self.scene_formats):
            blit.setSourceAttachmentPoint(point)
            blit.setDestinationAttachmentPoint(point)
            blit.setSource(multisampled)
            blit.setDestination(self.scene_target)
            blit.setInterpolationMethod(blit.InterpolationMethod.Nearest)
            blit.setEnabled(True)

    def screen_picture(self):
        return self.window.screen().grabWindow(self.window.winId()).toImage()

    def close(self):
        """Stops and hides the view. Deleting an engine through PyQt6-3D crashes, so it stays."""
        self.engine.setRunMode(Core.QAspectEngine.RunMode.Manual)
        self.window.hide()

    def render_target(self, formats, kind=Render.QTexture2D, **properties):
        """Returns a target that follows the window's size, and its textures."""
        target, textures = node(Render.QRenderTarget, self.root), []
        for point, texture_format in formats.items():
            textures.append(node(kind, target, format=texture_format, **properties))
            target.addOutput(
                node(Render.QRenderTargetOutput, attachmentPoint=point, texture=textures[-1])
            )
        self.textures += textures
        return target, textures

    def add_scene_branches(self, parent, recording, folder):
        color_format = Format.RGBA16F if self.is_4_2 else Format.RGB8_UNorm
        formats = {Point.Color0: color_format, Point.DepthStencil: Format.D24S8}
        self.scene_formats = formats
        self.scene_target, (self.color, self.depth) = self.render_target(formats)

        def add_view(name, layer, into=self.scene_target, enabled=True):
            view = render_view(parent, name, enabled)
            camera = node(
                Render.QCameraSelector, view, f"{name}::CameraSelector", camera=self.camera
            )
            return node(Render.QRenderTargetSelector, layer_filter(camera, layer), target=into)

        scene_layer, empty_layer = node(Render.QLayer, self.root), node(Render.QLayer, self.root)
        if self.is_4_2:
            add_view("shadow", empty_layer, enabled=False)
        everything = Render.QClearBuffers.BufferType.ColorDepthStencilBuffer
        node(Render.QClearBuffers, add_view("forward", scene_layer), buffers=everything)
        add_view("highlights", empty_layer)
        add_view("rubber_band", empty_layer)
        if self.is_4_2:
            # As in QGIS, nothing filters the entities that these two leaves draw.
            for name in ("MsaaBlitFramebuffer", "MsaaDepthBlitFramebuffer"):
                self.blits.append(node(Render.QBlitFramebuffer, parent, name, enabled=False))
        else:
            add_view("shadow", empty_layer, enabled=False)
        depth_copy, _ = self.render_target({Point.Color0: Format.RGB8_UNorm})
        node(Render.QRenderCapture, add_view("depth", empty_layer, depth_copy))
        add_view("ambient_occlusion", empty_layer, enabled=False)
        if self.is_4_2:
            add_view("bloom", empty_layer, enabled=False)

        uniforms = {
            "recordedColor": self.loaded_texture(recording.host_color, folder / "color.dds"),
            "recordedDepth": self.loaded_texture(recording.host_depth, folder / "depth.dds"),
            "sceneGamma": self.gamma,
        }
        whole_screen_entity(self.scene, "terrain", scene_layer, RECORDED_SCENE, uniforms)

    def loaded_texture(self, picture, path):
        write_dds(path, np.pad(picture[::-1], ((0, 0), (0, 0), (0, 1))), srgb=False)
        nearest = Render.QAbstractTexture.Filter.Nearest
        return node(
            Render.QTextureLoader,
            self.root,
            mirrored=False,
            generateMipMaps=False,
            maximumAnisotropy=1,
            minificationFilter=nearest,
            magnificationFilter=nearest,
            source=QUrl.fromLocalFile(str(path)),
        )

    def add_post_processing(self, parent):
        layer = node(Render.QLayer, recursive=True)
        uniforms = {
            "colorTexture": self.color,
            "depthTexture": self.depth,
            "edlEnabled": 0,
            "ssaoEnabled": 0,
            "sceneGamma": self.gamma,
            **({"exposureAdjustment": 0.0} if self.is_4_2 else {"renderShadows": 0}),
        }
        self.post_parameters = whole_screen_entity(
            self.root, "PostProcessingPassEntity", layer, POST_PROCESSING, uniforms
        )
        target, _ = self.render_target(
            {Point.Color0: Format.RGB8_UNorm, Point.Depth: Format.DepthFormat}
        )
        if self.is_4_2:
            view = render_view(parent, "post_processing")
            selector = node(
                Render.QRenderTargetSelector, view, "post_processing::RenderTargetSelector"
            )
            last = layer_filter(selector, layer, "post_processing::Sub pass::Postprocessing")
        else:
            selector = node(Render.QRenderTargetSelector, parent, "PostProcessingPass")
            light = node(Render.QCamera, self.root)
            last = layer_filter(
                node(Render.QCameraSelector, selector, "Sub pass Postprocessing", camera=light),
                layer,
            )
        selector.setTarget(target)
        selector.setEnabled(False)  # QGIS enables it only to take a picture
        node(Render.QClearBuffers, last)
        node(Render.QRenderCapture, node(Render.QNoDraw, selector))
