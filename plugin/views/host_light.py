"""Reads a 3D scene's own lights, and sets them aside while the project's sun shines."""

from __future__ import annotations

from qgis._3d import Qgs3DMapScene, Qgs3DMapSettings, QgsDirectionalLightSettings
from qgis.core import QgsVector3D
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, QSignalBlocker

from ..connections import Connections
from ..physics.ephemeris import direction
from ..render.light import QGIS_TO_SUN
from ..render.qt3d.host import Y_UP, find_host

# A ring of lights at this elevation gives walls, slopes and roofs the same light, within about 7 %.
# Its strength leaves a level roof as bright as QGIS's default light does.
_RING_LIGHTS, _RING_ELEVATION_DEG, _RING_INTENSITY = 5, 17.7, 0.6


def directional_light(to_sun: tuple[float, float, float]) -> QgsDirectionalLightSettings:
    """Returns a light that shines from this (east, north, up) direction."""
    east, north, up = to_sun
    light = QgsDirectionalLightSettings()
    light.setDirection(QgsVector3D(-east, -up, north) if Y_UP else QgsVector3D(-east, -north, -up))
    return light


def own_sun(settings: Qgs3DMapSettings) -> tuple[float, float, float]:
    """Returns the direction to the first sun or directional light, as east, north and up."""
    for light in settings.lightSources():
        if isinstance(light, QgsDirectionalLightSettings):
            shining = light.direction()
        elif hasattr(light, "sunTime"):  # QGIS 4.2's sun follows the date and the scene's place.
            shining = light.direction(settings)
        else:
            continue
        if shining.length() > 0:
            x, y, z = shining.x(), shining.y(), shining.z()
            return (-x, z, -y) if Y_UP else (-x, -y, -z)
    return QGIS_TO_SUN


class EvenLight:
    """Makes QGIS draw buildings in their plain colours and without shadows, for the sun to light.

    Only the scene's nodes change. Its settings, which the project saves, stay the user's.
    """

    def __init__(self, scene: Qgs3DMapScene) -> None:
        self._scene, self._settings = scene, scene.mapSettings()
        self._shadows = find_host(scene).post_switches[0]
        self._is_on = self._is_changing = False
        self._links = Connections()
        self._links.add(self._settings.lightSourcesChanged, self._apply)
        self._links.add(self._settings.shadowSettingsChanged, self._apply)

    def set_on(self, is_on: bool) -> None:
        if is_on == self._is_on or sip.isdeleted(self._scene) or sip.isdeleted(self._settings):
            return
        self._is_on = is_on
        if is_on:
            self._apply()
        else:
            self._renew_lights()
            self._settings.shadowSettingsChanged.emit()

    def close(self) -> None:
        self._links.clear()
        self.set_on(False)

    def _apply(self) -> None:
        if not self._is_on or self._is_changing:
            return
        settings, self._is_changing = self._settings, True
        own = [light.clone() for light in settings.lightSources()]
        ring = [_ring_light(index) for index in range(_RING_LIGHTS)]
        with QSignalBlocker(settings):
            settings.setLightSources(ring)
        self._renew_lights()
        with QSignalBlocker(settings):
            settings.setLightSources(own)
        if self._shadows is not None:
            self._shadows.setProperty("value", 0)
        self._is_changing = False

    def _renew_lights(self) -> None:
        """Has QGIS make the lights of its settings. It deletes the old ones only much later."""
        for node in self._scene.findChildren(QObject):
            if node.inherits("Qt3DRender::QAbstractLight"):
                node.setProperty("intensity", 0.0)  # Qt3D still uses a light that is disabled.
        self._settings.lightSourcesChanged.emit()


def _ring_light(index: int) -> QgsDirectionalLightSettings:
    east, north, up = direction(360 * index / _RING_LIGHTS, _RING_ELEVATION_DEG).tolist()
    light = directional_light((east, north, up))
    light.setIntensity(_RING_INTENSITY)
    return light
