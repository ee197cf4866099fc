"""Declares the fields of an output table."""

from __future__ import annotations

from qgis.core import QgsField, QgsFields
from qgis.PyQt.QtCore import QDateTime, QMetaType

_FIELD_TYPES = {
    float: QMetaType.Type.Double,
    int: QMetaType.Type.LongLong,
    str: QMetaType.Type.QString,
    QDateTime: QMetaType.Type.QDateTime,
}


def fields_of(**types: type) -> QgsFields:
    """Returns fields with these names and Python types, as in fields_of(area_m2=float)."""
    fields = QgsFields()
    for name, kind in types.items():
        fields.append(QgsField(name, _FIELD_TYPES[kind]))
    return fields
