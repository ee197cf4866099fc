"""Works out the light of one 3D scene, from the project's sun and what the scene shows."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from qgis._3d import Qgs3DMapSettings
from qgis.core import (
    QgsDateTimeRange,
    QgsFeedback,
    QgsMapLayer,
    QgsProject,
    QgsRectangle,
)

from ..arrays import Array
from ..core.context import BuildContext, Canceled
from ..core.parameters import LinkReader
from ..core.project_settings import is_stored, read_settings
from ..environment import sun
from ..environment.casters import CASTER_FINDERS, Caster
from ..environment.light_maps import Focus, LightMaps, Relief, light_maps
from ..environment.sky import haze_per_metre, sky_share
from ..geo.frames import mean_scale
from ..layers.build import Build, Drawing
from ..layers.storage import effect_layers
from ..messages import EffectError, log_failure, tr
from ..physics.ephemeris import Heavens, angles_deg
from ..render import graph
from ..render.graph import Uniform
from ..render.light import (
    QGIS_TO_SUN,
    Light,
    daylight_under,
    daylight_uniforms,
    plain_light,
    sky_texture,
    sun_alone,
)
from ..render.passes import ZERO_TEXEL
from .heights import height_to_scene, upright_scale
from .host_light import own_sun

_DEFAULT_LIGHT_TOLERANCE = 0.02
_NOON_DEG = 90.0


@dataclass(frozen=True)
class LightDrawing(Drawing):
    """The result of building a scene's light maps."""

    maps: LightMaps | None = None


def is_lit(project: QgsProject) -> bool:
    """Returns whether the sun lights a scene that the plugin draws in."""
    return bool(read_settings(project, [sun.SHOWN])[sun.SHOWN.name])


def uses_light(project: QgsProject) -> bool:
    """Returns whether the project's own 3D views and layouts get the sun, with no effect shown."""
    is_used = is_stored(project, sun.SHOWN) or sun.is_sun_placed(project) or effect_layers(project)
    return bool(is_used) and is_lit(project)


def shows_light(project: QgsProject, settings: Qgs3DMapSettings) -> bool:
    """Returns whether such a view has sunlight or a sky to draw."""
    return uses_light(project) or sky_share(project, settings, _NOON_DEG) > 0


class SceneLight:
    """The light of a scene at one time. Its maps come from a build, as they take a while."""

    def __init__(
        self,
        settings: Qgs3DMapSettings,
        context: BuildContext,
        span: QgsDateTimeRange | None,
        lights_ground: bool,
    ) -> None:
        self._settings, self._context, self._span = settings, context, span
        self.lights_ground = lights_ground
        centre = np.array([[*settings.extent().center()]])
        to_metres = context.frames.jacobians(centre)[0]
        self._to_metres = to_metres if np.isfinite(to_metres).all() else np.eye(2)
        self._sky = self._heavens()
        sun_deg = angles_deg(self._sky.to_sun)[1] if lights_ground else _NOON_DEG
        self.sky_share = sky_share(QgsProject.instance(), settings, sun_deg)

    def _heavens(self) -> Heavens:
        """Returns the sky on the map's axes. A view's own light stands in for an unplaced sun."""
        project, own = QgsProject.instance(), own_sun(self._settings)
        is_placed = sun.is_sun_placed(project) or sun.sun_seconds(project, self._span) is not None
        is_default = np.allclose(sun_alone(own).to_sun, QGIS_TO_SUN, 0, _DEFAULT_LIGHT_TOLERANCE)
        if not self.lights_ground or not (is_placed or is_default):
            return sun_alone(own)
        place_deg = sun.place_deg(self._settings.extent().center(), self._settings.crs())
        sky = sun.project_heavens(project, self._span, place_deg)
        return Heavens(*(self._on_map_axes(each) for each in sky))

    def _on_map_axes(self, vectors: Array) -> Array:
        """Turns directions from true north to the map's, and keeps their elevations."""
        level = vectors[..., :2] @ np.linalg.inv(self._to_metres).T
        level *= np.linalg.norm(self._to_metres, axis=0)
        lengths = [
            np.linalg.norm(each, axis=-1, keepdims=True) for each in (vectors[..., :2], level)
        ]
        return np.concatenate([level * lengths[0] / (lengths[1] + 1e-300), vectors[..., 2:]], -1)

    def light(self, layers: Sequence[QgsMapLayer], maps: LightMaps | None) -> Light:
        """Returns the light of a scene with these layers. Without maps, it has no shadows."""
        metres_per_unit = float(mean_scale(self._to_metres))
        maps = maps if self.lights_ground else None
        uniforms: dict[str, Uniform] = {
            **plain_light(),
            **daylight_uniforms(self._sky),
            **self._ground_uniforms(),
            **(maps.uniforms if maps else {}),
            "lightsGround": float(self.lights_ground),
            "metresPerMapUnit": metres_per_unit,
            "hazePerUnit": self.sky_share * haze_per_metre(QgsProject.instance()) * metres_per_unit,
            "background": self._settings.backgroundColor().getRgbF()[:3],
            "skyShare": self.sky_share,
        }
        textures = {
            graph.SKY_TEXTURE: sky_texture(self._sky),
            graph.LIGHT_MAP_TEXTURE: maps.texture if maps else ZERO_TEXEL,
        }
        has_objects = any(layer.renderer3D() is not None for layer in layers)
        return Light(uniforms, textures, self.lights_ground, self.sky_share > 0, has_objects)

    def _ground_uniforms(self) -> dict[str, Uniform]:
        """Returns the rectangle in which QGIS draws ground."""
        bounds, terrain = self._settings.extent(), self._context.terrain_extent()
        if terrain is not None and terrain.intersects(bounds):
            bounds = terrain.intersect(bounds)
        corner = np.array([bounds.xMinimum(), bounds.yMinimum()])
        anchor = corner.astype(np.float32)
        return {
            "groundAnchor": tuple(anchor.tolist()),
            "groundBounds": (*(corner - anchor).tolist(), bounds.width(), bounds.height()),
            "plainHeight_m": self._context.terrain.offset_m,
        }

    def build(
        self, layers: Sequence[QgsMapLayer], focus: Focus, last: KeyedBuild | None
    ) -> KeyedBuild:
        """Returns the build of the light maps. It is `last` if nothing has changed since that."""
        per_metre, _ = height_to_scene(self._settings, self._context.terrain)
        upright = upright_scale(self._settings, per_metre)
        found = (find(layer, self._span, upright) for layer in layers for find in CASTER_FINDERS)
        casters, exaggeration = [each for each in found if each is not None], per_metre / upright
        relief = Relief(self._context, QgsRectangle(self._settings.extent()), exaggeration, ())
        toward = self._sky.to_moon if daylight_under(self._sky).is_moonlit else self._sky.to_sun
        key = (relief.key, focus, tuple(toward.tolist()), *(caster.key for caster in casters))
        if last is not None and last.key == key:
            return last
        readers = [reader for reader in map(_reader, casters) if reader is not None]
        return KeyedBuild(key, partial(_build_maps, relief, readers, focus, toward))


class KeyedBuild(Build):
    """A build of light maps, with a key of all that it reads."""

    def __init__(self, key: Hashable, work: partial[Drawing]) -> None:
        super().__init__(work)
        self.key = key

    def maps(self) -> LightMaps | None:
        return self.drawing.maps if isinstance(self.drawing, LightDrawing) else None


def _reader(caster: Caster) -> LinkReader | None:
    try:
        return caster.reader()
    except EffectError:  # Such a layer is not drawn either.
        return None


def _build_maps(
    relief: Relief,
    readers: Sequence[LinkReader],
    focus: Focus,
    toward: Array,
    feedback: QgsFeedback,
) -> Drawing:
    """Returns the maps. What cannot be read casts no shadow, and gives a warning."""
    relief.context.feedback = feedback
    text, obstacles, warnings = tr("Some shadows are missing. {cause}"), [], []
    try:
        for read in readers:
            try:
                obstacles.append(read(relief.context))
            except EffectError as error:
                warnings.append(text.format(cause=error))
        maps = light_maps(replace(relief, obstacles=obstacles), focus, toward)
        return LightDrawing(warnings=warnings, maps=maps)
    except Canceled:
        raise
    except Exception as error:  # The scene is still lit, as if it were level.
        if not isinstance(error, EffectError):
            log_failure()
        return LightDrawing(warnings=[text.format(cause=error)])
