"""The gallery's scenes of models and shaders."""

from __future__ import annotations

from typing import Callable

from harness import scenes
from qgis.core import (
    QgsGeometry,
    QgsPointXY,
)
from qgis.PyQt.QtGui import QImage

from documentation.gallery.stages import open_plain
from effects3d import add_effect, render, set_sky


def model_delft() -> QImage:
    scenes.new_project()
    delft = scenes.city_json(scenes.DATA / "city" / "delft.city.json", "EPSG:7415")
    scenes.plain(delft.extent().buffered(2000), "EPSG:28992", "#0b1522")
    add_effect(delft, "model", preset="blueprint", height_m=1)
    x, y = delft.extent().center()
    return render((x + 55, y - 150, 70), (x + 52, y - 35, 0))


def model_looks() -> QImage:
    x, y = open_plain("#46525a")
    fox = str(scenes.DATA / "models" / "Fox.glb")
    for east, look in ((-4.8, "textured"), (-1.6, "wired"), (1.6, "wireframe"), (4.8, "hologram")):
        add_effect(
            scenes.points([(x + east, y)]),
            "model",
            file=fox,
            size_m=3.6,
            heading_deg=215 + 5 * east,
            look=look,
        )
    return render((x, y - 9.5, 4.2), (x, y, 1), time_s=2)


def shader_sweep() -> QImage:
    scenes.open_karwendel()
    set_sky()
    x, y = 692_000, 5_252_000
    area = QgsGeometry.fromPointXY(QgsPointXY(x, y)).buffer(6000, 24)
    source = scenes.memory_layer("Polygon", scenes.KARWENDEL_CRS, [area.asWkt()])
    add_effect(source, "shader", values={"contour_m": 150, "beam_color": "#ffb02e"}, edge_m=300)
    return render((x, y - 12_000, 8000), (x, y - 800, 1500), time_s=2.4)


PICTURES: dict[str, Callable[[], QImage]] = {
    "model_delft": model_delft,
    "model_looks": model_looks,
    "shader_sweep": shader_sweep,
}
