"""Draws what a new user gets from each registered effect, and the thumbnails of its presets.

Every picture takes the menu's route: starting values, the set-up, and the view that frames it.
"""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from qgis.core import QgsProject
from qgis.PyQt.QtCore import QRectF, Qt
from qgis.PyQt.QtGui import QImage, QPainter
from release.package import ROOT

from documentation.looks import tiled
from documentation.places import PLACES, SCENERY, Opener
from effects3d import render
from effects3d.plugin import paths
from effects3d.plugin.core.effect import Effect
from effects3d.plugin.core.registry import EFFECTS
from effects3d.plugin.layers.creation import add_suited_effect
from effects3d.plugin.layers.notices import draw_notices
from effects3d.plugin.messages import EffectError
from effects3d.plugin.views.framing import framing
from effects3d.plugin.views.scene_setup import set_up

SHEETS = ("karwendel_dem", "ozarks_tiles", "alexandria_city", "pico_dem")  # The manual shows these.
FULL_SIZE_FOLDER = ROOT / "build" / "first_pictures"
_FULL_SIZE, _CELL_WIDTH, _COLUMNS = (1280, 720), 480, 4
_THUMBNAIL_WIDTH, _THUMBNAIL_DRAWN = 192, (384, 216)
_TIME_S = 2.3


def first_picture(
    open_place: Opener, effect: Effect, size: tuple[int, int], preset: str | None = None
) -> QImage:
    """Returns the picture that adding the effect and setting up the scene gives."""
    project, source = QgsProject.instance(), open_place().for_effect(effect)
    for scenery in project.mapLayersByName(SCENERY):
        if scenery.source_layer() is source:
            project.removeMapLayer(scenery)
    layer = add_suited_effect(source, effect.name, preset)
    set_up(project)
    eye, target = framing(project, project.crs(), [layer], size[0] / size[1]) or (None, None)
    return render(eye, target, size, _TIME_S)


def sheet(place: str, names: Collection[str] = (), size: tuple[int, int] = _FULL_SIZE) -> QImage:
    """Returns a sheet of the effects, or only of those named, and keeps each at full size."""
    cells = []
    FULL_SIZE_FOLDER.mkdir(parents=True, exist_ok=True)
    with PLACES[place]() as open_place:
        for name in names or EFFECTS:
            try:
                picture = first_picture(open_place, EFFECTS[name], size)
            except EffectError as error:  # A flood has no flat town, for one. The sheet says so.
                picture = _message(str(error), size)
            picture.save(str(FULL_SIZE_FOLDER / f"{place}_{name}.png"))
            cells.append((EFFECTS[name].title, _narrowed(picture, _CELL_WIDTH)))
    return tiled(cells, _COLUMNS)


def write_thumbnails(names: Collection[str] = ()) -> None:
    """Draws every preset over the demo's terrain, and removes pictures of presets that are gone."""
    with PLACES["ozarks_dem"]() as open_place:
        for effect in (EFFECTS[name] for name in names or EFFECTS):
            # The plugin that runs is a copy, so the pictures go to their place in the source.
            pattern = ROOT / (effect.thumbnail("*") or Path()).relative_to(paths.ROOT)
            pattern.parent.mkdir(exist_ok=True)
            for old in pattern.parent.glob(pattern.name):
                old.unlink()
            for preset in effect.presets:
                picture = first_picture(open_place, effect, _THUMBNAIL_DRAWN, preset)
                _narrowed(picture, _THUMBNAIL_WIDTH).save(
                    str(pattern).replace("*", preset), quality=80
                )


def _message(text: str, size: tuple[int, int]) -> QImage:
    picture = QImage(*size, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.darkGray)
    painter = QPainter(picture)
    draw_notices(
        painter, QRectF(picture.rect()).adjusted(0, size[1] / 3, 0, 0), size[0] / 100, [text]
    )
    painter.end()
    return picture


def _narrowed(picture: QImage, width: int) -> QImage:
    return picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
