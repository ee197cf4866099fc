"""The track effect's own buttons in the styling panel."""

from __future__ import annotations

import numpy as np
from qgis.PyQt.QtWidgets import QHBoxLayout, QPushButton, QWidget

from ...geo.tracks import Tracks
from ...layers.layer import EffectLayer
from ...messages import tr, warn
from .source import last_tracks


class TrackTools(QWidget):
    """A row of buttons that set the track which the camera follows."""

    def __init__(self, layer: EffectLayer) -> None:
        super().__init__()
        self._layer = layer
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        # fmt: off
        buttons = (
            ("follow", self._follow, tr("Follow"),
             tr("The camera follows the track that you have clicked, or else the longest.")),
            ("next", self._next, tr("Next"), tr("The camera follows the next track.")),
            ("stop", self._stop, tr("Stop Following"), tr("Frees the camera.")),
        )
        # fmt: on
        for name, act, text, tip in buttons:
            button = QPushButton(text)
            button.setObjectName(f"effects3d_track_{name}")
            button.setToolTip(tip)
            button.clicked.connect(act)
            row.addWidget(button)

    def _follow(self) -> None:
        tracks, source = self._tracks(), self._layer.source_layer()
        if tracks is not None and source is not None:
            selected = tracks.tracks[np.isin(tracks.ids, source.selectedFeatureIds())]
            name = tracks.names[selected[0]] if len(selected) else _longest_first(tracks)[0]
            self._layer.set_parameters(follow=name)

    def _next(self) -> None:
        tracks, name = self._tracks(), self._layer.parameters()["follow"]
        if tracks is not None:
            names = _longest_first(tracks)
            place = names.index(name) + 1 if name in names else 0
            self._layer.set_parameters(follow=names[place % len(names)])

    def _stop(self) -> None:
        self._layer.set_parameters(follow="")

    def _tracks(self) -> Tracks | None:
        tracks = last_tracks(self._layer.source_layer())
        if tracks is None or not len(tracks):
            warn(tr("No track is drawn yet. Open a 3D view, with Show Effects in a New 3D View."))
            return None
        return tracks


def _longest_first(tracks: Tracks) -> list[str]:
    return list(dict.fromkeys(tracks.names[tracks.by_length()]))
