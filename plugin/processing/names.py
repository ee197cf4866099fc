"""Finds what a source's features are called."""

from __future__ import annotations

from qgis.core import NULL, QgsFeatureRequest, QgsFeatureSource

from ..sources.fields import name_field
from ..sources.tables import missing_field_message


def feature_names(
    source: QgsFeatureSource, field: str, ids: list[int] | None = None
) -> dict[int, str]:
    """Returns these features' names, or all, by id. The id stands in for a missing name.

    Without a field, it takes one that is usual for names.
    """
    fields = source.fields()
    if field and fields.lookupField(field) < 0:
        raise ValueError(missing_field_message("NAME", source.sourceName(), field))
    field = field or name_field(fields.names())
    names = {key: str(key) for key in sorted(source.allFeatureIds() if ids is None else ids)}
    if field:
        for feature in source.getFeatures(QgsFeatureRequest().setFilterFids(list(names))):
            name = feature[fields.lookupField(field)]
            if name not in (NULL, ""):
                names[feature.id()] = str(name)
    return names
