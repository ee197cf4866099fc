"""Chooses a track effect's starting values from its data."""

from __future__ import annotations

from typing import Any

from qgis.core import Qgis, QgsFeedback

from ...core.survey import Survey
from ...geo.fixes import FixReader
from ...geo.track_cleaning import clean_tracks
from ...messages import EffectError
from ...sources.track_fields import TrackSettings
from .labels import MOST_LABELS
from .measures import measures_of

_MOST_FEATURES = 30_000  # The main thread reads so many within about half a second.
_MOST_CURTAINS = 40


def starting_values(survey: Survey) -> dict[str, Any]:
    """Colours what flies by height, over a curtain, and other timed points by speed."""
    source, context = survey.source, survey.context
    if survey.geometry != Qgis.GeometryType.Point or source.featureCount() > _MOST_FEATURES:
        return {}
    try:
        fixes = FixReader(source, TrackSettings(curves=False)).read(QgsFeedback())
        tracks = clean_tracks(fixes, context.crs, context.transform_context)
    except EffectError:  # The build reports it.
        return {}
    if not tracks.speeds_m_s.any():
        return {}
    measures, flies = measures_of(tracks), not tracks.on_ground.all() and tracks.kind != "vehicle"
    return {
        "color_by": "height" if flies else "speed",
        "curtain": bool(flies and measures.most_at_once <= _MOST_CURTAINS),
        "labels": measures.most_at_once <= MOST_LABELS,
        "ramp_height_m": measures.top_height_m,
        "ramp_speed_m_s": measures.top_speed_m_s,
    }
