"""Declares the frame graph as plain data: render targets, stages, blending and standard uniforms.

A pass belongs to a stage, and a stage draws into a target. The stages here serve all effects, and
an effect may declare more of its own. The back ends build only what the shown passes use.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import NamedTuple, Union

from .quality import Quality

Uniform = Union[float, tuple[float, ...]]


class Mode(NamedTuple):
    """The state of a view, which decides how much work a frame may take."""

    camera_moves: bool
    quality: Quality
    is_export: bool = False


BEST_MODE = Mode(False, Quality.HIGH)  # The 2D map uses it too.
QUICKEST_MODE = Mode(True, Quality.LOW)  # In this mode, passes are fused wherever they can be.
MODES = (
    *(Mode(moves, quality) for moves in (False, True) for quality in Quality),
    BEST_MODE._replace(is_export=True),
)


# Formats, blends and depth tests have OpenGL's numbers, which Qt3D shares.
class Format(IntEnum):
    RGBA8 = 0x8058
    RGBA16F = 0x881A
    RGBA32F = 0x8814
    R32F = 0x822E
    DEPTH16 = 0x81A5
    DEPTH32F = 0x8CAC


class DepthTest(IntEnum):
    ALWAYS = 0x0207
    LESS_OR_EQUAL = 0x0203


class Blend(NamedTuple):
    equation: int
    source_factor: int
    destination_factor: int


_ADD, _MAX, _ONE, _ONE_MINUS_SOURCE_ALPHA = 0x8006, 0x8008, 1, 0x0303
OVER = Blend(_ADD, _ONE, _ONE_MINUS_SOURCE_ALPHA)  # for premultiplied colour; alpha 0 adds
MAXIMUM = Blend(_MAX, _ONE, _ONE)


class Redraw(Enum):
    """When a 3D view draws a target again. At other times it reuses the target's picture."""

    ON_CHANGE = auto()  # when the camera, the scene or an effect changes
    ON_DRIFT = auto()  # also a strip of rows in each frame, while any pass has a `drift`
    EVERY_FRAME = auto()


@dataclass(frozen=True)
class Resolution:
    """How many of the screen's pixels, along each axis, one texel of a target covers."""

    still: tuple[int, int, int]  # at low, medium and high quality
    moving: tuple[int, int, int]  # the same, while the camera moves
    uniform: str = ""  # shaders read the current value by this name
    exported: int = 0  # in exports, if that differs from high quality

    def step(self, mode: Mode) -> int:
        """Returns the pixels to a texel in this mode."""
        if mode.is_export and self.exported:
            return self.exported
        return (self.moving if mode.camera_moves else self.still)[mode.quality]

    @classmethod
    def fixed(cls, step: int) -> Resolution:
        """Returns a resolution that is the same in every mode."""
        return cls((step, step, step), (step, step, step))


FULL_SIZE = Resolution.fixed(1)
ONE_TEXEL = Resolution.fixed(2**20)
VOLUME_SIZE = Resolution((2, 2, 2), (4, 2, 2), "volumeStep", exported=1)
GROUND_ALBEDO_SIZE = Resolution((1, 1, 1), (3, 2, 1), "groundAlbedoStep")
SOFT_PARTICLE_SIZE = Resolution((2, 2, 1), (2, 2, 1), "softParticleStep")


@dataclass(frozen=True)
class Attachment:
    """A texture that passes draw into. Later passes read it as the sampler with this name.

    While no shown pass draws into it, it is not made, and the sampler holds one texel of zeros.
    """

    name: str
    format: Format
    smooth: bool = False  # whether it is filtered linearly


@dataclass(frozen=True)
class RenderTarget:
    """The textures that a stage draws into. The first stage to use a texture clears it."""

    colors: tuple[Attachment, ...]  # by the locations of the fragment shader's outputs
    redraw: Redraw
    resolution: Resolution = FULL_SIZE
    depth: Attachment | None = None
    clear_depth: float = 1.0
    clears_color: bool = True  # False if its passes write every texel
    is_picture: bool = False  # if so, the 2D map draws its passes straight onto the map


class Resolve(NamedTuple):
    """A pass over the whole screen that merges a target into another."""

    shader: str
    stage: Stage


@dataclass(frozen=True)
class Stage:
    """A place in the frame's order, with its target and state. Lower layers are drawn first."""

    name: str
    order: float
    target: RenderTarget
    blend: Blend | None = OVER  # None overwrites
    depth_test: DepthTest = DepthTest.ALWAYS
    writes_depth: bool = False
    far_to_near: bool = False  # orders its layers by their distance instead
    modes: tuple[Mode, ...] = MODES  # in which it runs
    resolve: Resolve | None = None  # is added to any frame that uses this stage


# The standard textures.
HOST_COLOR, HOST_DEPTH = "hostColorTexture", "hostDepthTexture"  # what QGIS drew
SCENE_COLOR = Attachment("sceneColorTexture", Format.RGBA8)  # QGIS's scene with the opaque passes
SCENE_DEPTH = Attachment("sceneDepthTexture", Format.R32F)
ALBEDO_COLOR = Attachment("groundAlbedoTexture", Format.RGBA16F, smooth=True)
STATIC_COLOR = Attachment("staticTexture", Format.RGBA16F, smooth=True)  # what stands still
BACKDROP_COLOR = Attachment("backdropTexture", Format.RGBA8)  # the scene under those passes
ANIMATED_COLOR = Attachment("animatedTexture", Format.RGBA16F, smooth=True)  # what moves
# Without opaque passes, the scene is QGIS's own.
HOST_FALLBACKS = {SCENE_COLOR.name: HOST_COLOR, SCENE_DEPTH.name: HOST_DEPTH}

# The standard targets.
_SCENE = RenderTarget(
    (SCENE_COLOR, SCENE_DEPTH),
    Redraw.ON_CHANGE,
    depth=Attachment("opaqueDepthBuffer", Format.DEPTH32F),
    clears_color=False,
    is_picture=True,
)
_VOLUMES = RenderTarget(
    (
        Attachment("volumeTexture", Format.RGBA16F, smooth=True),
        Attachment("hazeDepthTexture", Format.RGBA32F),
        Attachment("cloudDepthTexture", Format.RGBA32F),
    ),
    Redraw.ON_DRIFT,
    VOLUME_SIZE,
    is_picture=True,
)
STATIC_TARGET = RenderTarget((STATIC_COLOR,), Redraw.ON_DRIFT, is_picture=True)
_BACKDROP = RenderTarget((BACKDROP_COLOR,), Redraw.ON_DRIFT, clears_color=False)
_SOFT_PARTICLES = RenderTarget(
    (Attachment("softParticleTexture", Format.RGBA16F, smooth=True),),
    Redraw.EVERY_FRAME,
    SOFT_PARTICLE_SIZE,
    is_picture=True,
)
ANIMATED_TARGET = RenderTarget((ANIMATED_COLOR,), Redraw.EVERY_FRAME, is_picture=True)
SCREEN_TARGET = RenderTarget((), Redraw.EVERY_FRAME)

# The passes that merge targets.
_COPY_HOST = Resolve(
    "composite/copy_host", Stage("host scene", 11, _SCENE, None, DepthTest.LESS_OR_EQUAL, True)
)
UPSAMPLE_VOLUMES = Resolve(
    "composite/upsample_volumes", Stage("upsampled volumes", 59, STATIC_TARGET)
)
UPSAMPLE_PARTICLES = Resolve(
    "composite/upsample_particles", Stage("upsampled particles", 94, ANIMATED_TARGET)
)

# The standard stages. Orders 20 to 39 are free for data that later stages read, and orders 61 to
# 79 for passes that read the backdrop.
# Solid things join QGIS's picture and depth so that all later stages see them.
OPAQUE = Stage("opaque", 10, _SCENE, None, DepthTest.LESS_OR_EQUAL, True, resolve=_COPY_HOST)
# This stage recolours the ground before it is lit, as snow does.
GROUND_ALBEDO = Stage(
    "ground albedo",
    30,
    RenderTarget((ALBEDO_COLOR,), Redraw.ON_DRIFT, GROUND_ALBEDO_SIZE, is_picture=True),
)
# Soft shadows on the ground are drawn at reduced size.
GROUND_SHADOWS = Stage("ground shadows", 40, _VOLUMES, resolve=UPSAMPLE_VOLUMES)
# Fog and cloud are drawn at reduced size. They lie over everything but particles.
VOLUMES = Stage("volumes", 42, _VOLUMES, far_to_near=True, resolve=UPSAMPLE_VOLUMES)
# This stage covers the ground, as with snow or ash.
GROUND_COVER = Stage("ground cover", 50, STATIC_TARGET)
# These marks stand still on the ground or in the air.
STATIC_MARKS = Stage("static marks", 54, STATIC_TARGET)
# The scene is kept with all that stands still, so that a frame need only add what moves.
BACKDROP = Stage("backdrop", 60, _BACKDROP, None)
# Large particles are drawn at reduced size while they play.
SOFT_PARTICLES = Stage(
    "soft particles", 80, _SOFT_PARTICLES, far_to_near=True, resolve=UPSAMPLE_PARTICLES
)
# These marks and lights move over the ground.
ANIMATED_MARKS = Stage("animated marks", 92, ANIMATED_TARGET)
# This stage draws small things in the air. Their shaders dim them by the fog in front.
PARTICLES = Stage("particles", 96, ANIMATED_TARGET, far_to_near=True)
SCREEN = Stage("screen", 100, SCREEN_TARGET, None)

STANDARD_STAGES = (
    *(OPAQUE, GROUND_ALBEDO, GROUND_SHADOWS, VOLUMES, GROUND_COVER, STATIC_MARKS, BACKDROP),
    *(SOFT_PARTICLES, ANIMATED_MARKS, PARTICLES, SCREEN),
)

# The standard uniforms, which any shader may declare. shaders/lib declares and explains them.
# The back end takes these from its camera.
CAMERA_UNIFORMS = ("viewMatrix", "projectionMatrix", "eyePosition", "screenSize")
# These may change with each frame. The values are those of a still picture at time 0.
FRAME_UNIFORMS: dict[str, Uniform] = {
    "clock": (0.0, 0.0),
    "clockSpeed": 1.0,
    "quality": (0.0, 0.0, 1.0),
    "refinement": 1.0,  # It rises from 0 to 1 after the camera stops, at low quality.
    "hasObjects": 1.0,  # It is 0 while nothing but terrain is in the scene's depth.
}
VOLUMES_APART = "volumesApart"  # step_uniforms() gives it a value for each mode.
# These differ from layer to layer.
LAYER_UNIFORMS: dict[str, Uniform] = {"opacity": 1.0, "fade": 1.0, "layerNumber": 1.0}
# scene_uniforms() gives these their values.
SCENE_UNIFORMS = ("sceneOrigin", "heightToScene", "uprightScale", "pixelRatio")
# The scene's Light gives these textures, and the uniforms of plain_light(); see light.py.
SKY_TEXTURE, LIGHT_MAP_TEXTURE = LIGHT_TEXTURES = ("skyTexture", "lightMapTexture")
