"""Reads a 3D scene's own lights, and sets them aside while the project's sun shines."""

from __future__ import annotations

from qgis._3d import Qgs3DMapScene, Qgs3DMapSettings, QgsDirectionalLightSettings
from qgis.core import QgsProject, QgsVector3D
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject
from qgis.PyQt.QtGui import QVector3D

from ..connections import Connections
from ..core.project_settings import as_no_edit
from ..physics.ephemeris import direction
from ..render.light import QGIS_TO_SUN
from ..render.qt3d.host import Y_UP, find_host
from ..render.qt3d.qml import NodeFactory, delete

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

    Only the scene's nodes change. Its settings, which the project saves, stay the user's. QGIS must
    not make its lights anew, because Qt3D 5 counts each twice that QGIS adds to a running scene.
    """

    def __init__(self, scene: Qgs3DMapScene) -> None:
        self._scene, self._settings, self._host = scene, scene.mapSettings(), find_host(scene)
        self._ring: QObject | None = None
        self._links = Connections()
        self._links.add(self._settings.lightSourcesChanged, self._keep_own_aside)
        self._links.add(self._settings.shadowSettingsChanged, self._keep_own_aside)
        self._links.add(scene.destroyed, self.close)

    def set_on(self, is_on: bool) -> None:
        if is_on and self._ring is None:
            self._ring = NodeFactory().create(
                "LightRing",
                self._scene,
                directions=[_ring_direction(index) for index in range(_RING_LIGHTS)],
                intensity=_RING_INTENSITY,
            )
            self._keep_own_aside()
        elif not is_on and self._ring is not None:
            delete(self._ring)
            self._ring = None
            self._enable_own_lights(True)
            with as_no_edit(QgsProject.instance()):
                self._settings.shadowSettingsChanged.emit()

    def close(self) -> None:
        self._links.clear()
        # While a scene sends `destroyed`, it is only a QObject, and its slots must not run.
        if self._ring is not None and (
            sip.isdeleted(self._scene)
            or sip.isdeleted(self._settings)
            or not self._scene.inherits("Qgs3DMapScene")
        ):
            self._ring = None
        self.set_on(False)

    def _keep_own_aside(self) -> None:
        if self._ring is not None:
            self._enable_own_lights(False)
            if self._host.post_switches[0] is not None:
                self._host.post_switches[0].setProperty("value", 0)

    def _enable_own_lights(self, is_enabled: bool) -> None:
        for entity in self._scene.children():
            for node in entity.children() if entity is not self._ring else ():
                if node.inherits("Qt3DRender::QAbstractLight"):
                    node.setProperty("enabled", is_enabled)


def _ring_direction(index: int) -> QVector3D:
    east, north, up = direction(360 * index / _RING_LIGHTS, _RING_ELEVATION_DEG).tolist()
    return directional_light((east, north, up)).direction().toVector3D()
