"""Draws the reference scenes in real QGIS on Qt 5, and records what went in and what came out."""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import qgis._3d  # noqa: F401
from qgis.core import QgsApplication, QgsProject
from qgis.PyQt.QtCore import QByteArray, QObject
from recordings import QUICK_SCENES, FixedInstances, Recording, map_image

from effects3d.plugin.check.scenes import SCENES, add_scene, draw_view
from effects3d.plugin.images import rgba
from effects3d.plugin.render.light import Light
from effects3d.plugin.render.qt3d.renderer import Qt3DRenderer
from effects3d.plugin.views import offscreen
from effects3d.plugin.views.capture import capture, wait_until

DEPTH_AS_COLOR = b"""#version 330 core
uniform sampler2D hostDepthTexture;
out vec4 color;
void main() {
    float depth = texelFetch(hostDepthTexture, ivec2(gl_FragCoord.xy), 0).r;
    uint number = uint(round(depth * 16777215.0));
    color = vec4(vec3(uvec3(number >> 16, number >> 8, number) & 255u) / 255.0, 1.0);
}
"""


class RecordingRenderer(Qt3DRenderer):
    """A renderer that records its scene just before it closes."""

    recording = None

    def __init__(self, host, on_failure):
        super().__init__(host, on_failure)
        self.host_capture = host.capture

    def set_scene(self, uniforms, stretched=False):
        self.uniforms = dict(uniforms)
        super().set_scene(uniforms, stretched)

    def show(self, layers, gradually=False):
        self.layers = layers
        return super().show(layers, gradually)

    def close(self):
        view = self.view()
        layers = [
            [
                replace(each, instances=FixedInstances(each.visible_instances(view)))
                for each in layer.passes
            ]
            for layer in self.layers
        ]
        self.overlay.setProperty("sleepsAfterFrame", False)
        picture = self.settled_picture()
        light, self.light = self.light, Light()
        self.show([])
        host_color = self.settled_picture()
        (last_draw,) = self.draws()
        program = last_draw.entity.findChild(QObject, "program")
        program.setProperty("fragmentShaderCode", QByteArray(DEPTH_AS_COLOR))
        RecordingRenderer.recording = Recording(
            layers,
            self.uniforms,
            light,
            self.overlay.property("timeS"),
            self.branch.property("viewMatrix").copyDataTo(),
            self.branch.property("projectionMatrix").copyDataTo(),
            host_color,
            self.settled_picture(),
            picture,
        )
        super().close()

    def settled_picture(self):
        assert wait_until(lambda: self.overlay.property("framesToRedraw") == 0)
        return rgba(capture(self.host_capture))[..., :3]


def main():
    for name in QUICK_SCENES if "--quick" in sys.argv else SCENES:
        with tempfile.TemporaryDirectory() as folder:
            add_scene(SCENES[name], Path(folder))
            with patch.object(offscreen, "Qt3DRenderer", RecordingRenderer):
                draw_view(SCENES[name])
            recording = RecordingRenderer.recording
            recording.map_picture = rgba(map_image(recording), see_through=True)
            recording.save(name)
            QgsProject.instance().clear()


if __name__ == "__main__":
    application = QgsApplication([], True)
    application.initQgis()
    main()
    application.exitQgis()
