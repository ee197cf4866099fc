"""Describes what each 3D view draws and how fast."""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from qgis.core import QgsProject

from ..layers.build import Drawing
from ..messages import tr
from ..render.qt3d.draws import Draw
from ..render.qt3d.renderer import Qt3DRenderer
from ..render.viewpoint import View
from .live import LiveView

_REACHES_TRIED = 16


class DiagnosticRow(NamedTuple):
    """One row of the diagnostics panel, with the rows under it."""

    label: str
    value: str = ""
    details: Sequence[DiagnosticRow] = ()


class ViewInspector:
    """Describes the live views. It measures each frame rate from one call to the next."""

    def __init__(self) -> None:
        self._counted: dict[int, tuple[float, int]] = {}

    def findings(self, views: Iterable[LiveView]) -> list[DiagnosticRow]:
        before, self._counted, found = self._counted, {}, []
        for number, view in enumerate(views, 1):
            label = tr("3D view {number}").format(number=number)
            if view.renderer is None:
                found.append(DiagnosticRow(label, tr("No effects are running")))
                continue
            now = time.perf_counter(), view.renderer.overlay.property("frames")
            self._counted[id(view.renderer)] = now
            seconds, frames = np.subtract(now, before.get(id(view.renderer), now))
            rate = tr("{rate} frames a second").format(
                rate=f"{max(frames, 0) / (seconds or 1):.1f}"
            )
            found.append(
                DiagnosticRow(label, rate if seconds else "", _details(view, view.renderer))
            )
        return found or [DiagnosticRow(tr("No 3D view is open"))]


def _details(view: LiveView, renderer: Qt3DRenderer) -> list[DiagnosticRow]:
    overlay, camera = renderer.overlay, renderer.view()
    layers = {QgsProject.instance().mapLayer(key): each for key, each in view.drawings.items()}
    features = [_features(layer.name(), each, camera) for layer, each in layers.items() if layer]
    draws = [draw for draw in renderer.draws() if draw.is_drawn]
    return [
        DiagnosticRow(tr("Quality"), (tr("Low"), tr("Medium"), tr("High"))[camera.quality]),
        DiagnosticRow(tr("Device"), overlay.property("device")),
        DiagnosticRow("OpenGL", overlay.property("driver")),
        DiagnosticRow(
            tr("QGIS's scene"), tr("Redrawn") if overlay.property("hostRedrawing") else tr("Reused")
        ),
        DiagnosticRow(tr("Features"), "", features),
        DiagnosticRow(tr("Passes"), str(len(draws)), [_pass(draw) for draw in draws]),
    ]


def _features(name: str, drawing: Drawing, camera: View) -> DiagnosticRow:
    parts, places = drawing.parts, drawing.places
    if not parts or places is None:
        return DiagnosticRow(name, drawing.error or tr("None"))
    tried = np.unique(np.linspace(0, len(parts) - 1, _REACHES_TRIED).astype(int))
    radii = places.radii() + max(map(drawing.reach, tried))
    seen = camera.sees(camera.offsets(places.centres()), radii)
    seen |= drawing.covers_scene
    drawn = len(np.unique(parts.ids[seen]))
    text = tr("{drawn} drawn, {culled} culled")
    return DiagnosticRow(name, text.format(drawn=drawn, culled=len(np.unique(parts.ids)) - drawn))


def _pass(draw: Draw) -> DiagnosticRow:
    return DiagnosticRow(
        draw.render_pass.shader, tr("Triangles: {count}").format(count=draw.triangles)
    )
