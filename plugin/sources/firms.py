"""Finds the fields of NASA FIRMS tables: fires that MODIS and VIIRS detected."""

from __future__ import annotations

from qgis.core import QgsExpression, QgsProperty, QgsVectorLayer

from .fields import FoundValue, field_named


def fire_fields(layer: QgsVectorLayer) -> list[FoundValue]:
    """Returns the values that a FIRMS table gives the fire effect. Other tables give none."""
    fields = layer.fields().names()
    power, date, time = (field_named(fields, name) for name in ("frp", "acq_date", "acq_time"))
    found = []
    if power:
        found.append(FoundValue("radiative_power_mw", QgsProperty.fromField(power)))
    if date and time:
        date, time = map(QgsExpression.quotedColumnRef, (date, time))
        # The time is HHMM in UTC. As a number it loses its zeros, so 130 is 01:30.
        clock = f"if(length(trim({time})) IN (1, 2, 3), lpad(trim({time}), 4, '0'), trim({time}))"
        day = f"regexp_replace(trim({date}), '[T ]0+:00.*', '')"  # some formats add a midnight
        moment = f"nullif({day}, '') || ' ' || nullif({clock}, '')"
        found.append(FoundValue("time", QgsProperty.fromExpression(moment)))
    return found
