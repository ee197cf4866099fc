"""Sets up a project for a good 3D scene in one step, and undoes that."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any, Callable

from qgis.core import QgsCoordinateReferenceSystem, QgsMapLayer, QgsProject
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QObject, pyqtSignal

from ..core.project_settings import write_settings
from ..geo.terrain import (
    can_be_terrain,
    covered,
    is_quantized_mesh,
    is_world_wide,
    surface_layers,
    terrain_layer,
    use_as_terrain,
)
from ..layers.storage import effect_layers
from ..messages import EffectError, tr
from .setup import NATURAL_GROUND, drapes_mesh_tiles, extent_in, visible_layers

_LEVEL_ENTRY = ("effects3d", "flat_ground_level")
_LEVEL_CELLS = 256


class SeveralTerrains(ValueError):
    """More than one layer could be the terrain. `layers` holds them."""

    def __init__(self, layers: list[QgsMapLayer]) -> None:
        text = tr("dem: several layers could be the terrain: {names}. Pass one of them as dem.")
        super().__init__(text.format(names=", ".join(f"“{one.name()}”" for one in layers)))
        self.layers = layers


class SceneSetup:
    """What set_up_scene() has done. `notes` tells of each change that shows outside the 3D view."""

    def __init__(self) -> None:
        self.terrain: QgsMapLayer | None = None
        self.notes: list[str] = []
        self._undoing = ExitStack()

    def on_undo(self, step: Callable[[], Any]) -> None:
        self._undoing.callback(step)

    def undo(self) -> None:
        """Puts back what it changed, except for what has been changed again since."""
        self._undoing.close()

    def forget(self) -> None:
        """Makes undo() do nothing, as the project is gone."""
        self._undoing.pop_all()


class _Signals(QObject):
    done = pyqtSignal(SceneSetup)  # On this, the desktop program opens a view.


setup_signals = _Signals()


def set_up(project: QgsProject, dem: QgsMapLayer | None = None) -> SceneSetup:
    """Gives the project a terrain, a fitting CRS, sky, sun and natural ground.

    It raises ValueError before any change if the terrain is not clear.
    """
    from ..layers.surveys import fitting_crs

    sources = [effect.source_layer() for effect in effect_layers(project)]
    sources = [one for one in sources if one is not None and one.isValid() and one.isSpatial()]
    new_terrain = _new_terrain(project, dem, sources)
    setup = SceneSetup()
    project.cleared.connect(setup.forget)
    setup.on_undo(lambda: project.setDirty(True))
    if new_terrain is not None:
        if project.mapLayer(new_terrain.id()) is None:
            project.addMapLayer(new_terrain)
        setup.on_undo(use_as_terrain(project, new_terrain))
        setup.notes.append(tr("“{layer}” is the terrain.").format(layer=new_terrain.name()))
    setup.terrain = terrain_layer(project)
    if setup.terrain is not None and not setup.terrain.crs().isValid():
        _place_terrain(setup, project, setup.terrain, sources)
    ground = [] if setup.terrain is None else [setup.terrain]
    crs = fitting_crs(project, [*ground, *sources, *visible_layers(project)])
    if any(map(is_quantized_mesh, ground)) and not drapes_mesh_tiles(crs):
        crs = QgsCoordinateReferenceSystem("EPSG:3857")
    if crs != project.crs():
        _change_crs(setup, project, crs)
        text = tr("The project's CRS is {crs}.")
        setup.notes.append(text.format(crs=crs.userFriendlyIdentifier()))
    if not ground and not _has_chosen_level(project):
        _raise_flat_ground(setup, project)
    _switch_on(setup, project)
    return setup


def _new_terrain(
    project: QgsProject, dem: QgsMapLayer | None, sources: Sequence[QgsMapLayer]
) -> QgsMapLayer | None:
    """Returns the layer that is to become the terrain, or None to leave the terrain as it is."""
    from ..layers.surveys import terrain_candidates

    chosen = terrain_layer(project)
    if dem is not None:
        if not isinstance(dem, QgsMapLayer) or not can_be_terrain(dem):
            name = dem.name() if isinstance(dem, QgsMapLayer) else dem
            raise ValueError(tr("dem: “{layer}” cannot be a terrain").format(layer=name))
        if chosen not in (None, dem):
            text = tr("dem: the project already has “{layer}” as its terrain")
            raise ValueError(text.format(layer=chosen and chosen.name()))
        return dem if chosen is None else None
    provider = project.elevationProperties().terrainProvider()
    # The user has also chosen a terrain whose file is missing, or flat ground at a height.
    has_layer = hasattr(provider, "layer") and provider.layer() is not None
    if chosen is not None or has_layer or _has_chosen_level(project):
        return None
    found = terrain_candidates(project, sources)
    if len(found) > 1:
        raise SeveralTerrains(found)
    return found[0] if found else None


def _has_chosen_level(project: QgsProject) -> bool:
    """Returns whether the user, and not an earlier set-up, has given flat ground a height."""
    offset = project.elevationProperties().terrainProvider().offset()
    return offset not in (0, project.readDoubleEntry(*_LEVEL_ENTRY)[0])


def _raise_flat_ground(setup: SceneSetup, project: QgsProject) -> None:
    """Lifts flat ground to the foot of 3D Tiles and point clouds, which would float above it."""
    import numpy as np

    surfaces = [layer for layer in surface_layers(project) if not is_world_wide(layer)]
    properties = project.elevationProperties()
    if not surfaces or properties.terrainProvider().type() != "flat":
        return
    tops = covered(None, surfaces, project.crs(), project.transformContext())
    try:
        heights_m = tops.window(extent_in(tops.crs, surfaces), _LEVEL_CELLS).heights_m
    except EffectError:  # Each effect on the surface reports the cause.
        return
    if np.isnan(heights_m).all():
        return
    before, level = (
        properties.terrainProvider().offset(),
        float(np.nanmin(heights_m) // tops.unit_m),
    )

    def move(old: float, new: float) -> None:
        provider = properties.terrainProvider().clone()
        if provider.type() == "flat" and provider.offset() == old:
            provider.setOffset(new)
            properties.setTerrainProvider(provider)
            project.writeEntryDouble(*_LEVEL_ENTRY, new)

    move(before, level)
    setup.on_undo(lambda: move(level, before))
    setup.notes.append(tr("Flat ground lies at a height of {height}.").format(height=f"{level:g}"))


def _place_terrain(
    setup: SceneSetup, project: QgsProject, terrain: QgsMapLayer, sources: Sequence[QgsMapLayer]
) -> None:
    """Gives a terrain with no CRS the first one that puts it under the effects."""
    from ..layers.surveys import LONLAT, lonlat_extent

    place = lonlat_extent(project, sources)
    for crs in (project.crs(), *(source.crs() for source in sources), LONLAT):
        extent = lonlat_extent(project, [terrain], crs)
        if not extent.isNull() and not place.isNull() and extent.intersects(place):
            _change_crs(setup, terrain, crs)
            text = tr("“{layer}” has no CRS, so it is taken to be in {crs}.")
            setup.notes.append(text.format(layer=terrain.name(), crs=crs.userFriendlyIdentifier()))
            return


def _change_crs(setup: SceneSetup, owner: QgsProject | QgsMapLayer, crs: Any) -> None:
    before = owner.crs()
    owner.setCrs(crs)

    def undo() -> None:
        if not sip.isdeleted(owner) and owner.crs() == crs:
            owner.setCrs(before)

    setup.on_undo(undo)


def _switch_on(setup: SceneSetup, project: QgsProject) -> None:
    """Switches on the sky, the sun and natural ground."""
    from ..environment.sky import SKY_PARAMETERS
    from ..environment.sun import SUN_PARAMETERS

    before = project.customVariables()
    write_settings(project, SKY_PARAMETERS, {"sky_shown": True})
    write_settings(project, SUN_PARAMETERS, {"sun_shown": True})
    write_settings(project, (NATURAL_GROUND,), {NATURAL_GROUND.name: True})
    ours = {name: new for name, new in project.customVariables().items() if before.get(name) != new}

    def undo() -> None:
        variables = project.customVariables()
        for name in [name for name in ours if variables.get(name) == ours[name]]:
            del variables[name]
            if name in before:
                variables[name] = before[name]
        project.setCustomVariables(variables)

    setup.on_undo(undo)
