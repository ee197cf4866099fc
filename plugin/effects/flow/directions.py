"""Reads which way a line flows, in the words of OpenStreetMap and other road data."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsExpression, QgsProperty, QgsPropertyDefinition

from ...core.parameters import Choice
from ...messages import tr
from ...sources.fields import field_named

# Geofabrik's shapefiles write F, T and B, and Esri's networks write FT and TF.
_SPELLINGS = {
    "forward": "yes true 1 1.0 f ft",
    "backward": "-1 -1.0 reverse t tf",
    "both": "no false 0 0.0 b reversible alternating yes;no no;yes yes;-1 -1;yes",
}
_KEYWORDS = {word: keyword for keyword, words in _SPELLINGS.items() for word in words.split()}


class Direction(Choice):
    """A direction along a line. A field may also hold the values of OpenStreetMap's `oneway`."""

    def checked(self, value: Any) -> str:
        word = str(value).strip().lower()
        return _KEYWORDS.get(word) or super().checked(value)

    def definition(self) -> QgsPropertyDefinition:
        kind = QgsPropertyDefinition.DataType.DataTypeBoolean  # It offers every type of field.
        return QgsPropertyDefinition(self.name, kind, self.label, " | ".join(self.keywords()))


DIRECTION = Direction(
    "direction",
    tr("Direction"),
    tr(
        "A field may hold OpenStreetMap's oneway values. Automatic is forward, or both ways where "
        "a field is blank."
    ),
    "auto",
    (
        ("auto", tr("Automatic")),
        ("forward", tr("Forward")),
        ("backward", tr("Backward")),
        ("both", tr("Both ways")),
    ),
)


def oneway_property(fields: list[str]) -> QgsProperty | None:
    """Returns the direction of roads with these fields, or None if they are no such roads.

    In OpenStreetMap, motorways and roundabouts are one-way unless they say otherwise.
    """
    others = field_named(fields, "other_tags")  # GDAL's driver keeps most tags in this field.

    def tag(*names: str) -> str:
        own = field_named(fields, *names)
        if own or not others:
            return str(QgsExpression.quotedColumnRef(own)) if own else "NULL"
        return f"map_get(hstore_to_map({QgsExpression.quotedColumnRef(others)}), '{names[0]}')"

    if not field_named(fields, "oneway") and not field_named(fields, "highway"):
        return None
    implied = (
        f"{tag('highway', 'fclass')} = 'motorway' OR "
        f"{tag('junction')} IN ('roundabout', 'circular')"
    )
    stated = f"nullif(trim(to_string({tag('oneway')})), '')"
    return QgsProperty.fromExpression(f"coalesce({stated}, if({implied}, 'yes', 'no'))")
