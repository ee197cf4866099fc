"""Makes small layers that a project keeps in itself, as it does not keep a scratch layer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsGeometry,
    QgsVectorLayer,
    QgsVirtualLayerDefinition,
)

PROVIDER = "virtual"
Row = tuple[QgsGeometry, Mapping[str, "str | float"]]


def stored_source(rows: Sequence[Row], crs: QgsCoordinateReferenceSystem) -> str:
    """Returns the source of a virtual layer whose query spells out its features."""
    selects = []
    for number, (shape, values) in enumerate(rows, 1):
        columns = [
            f"{_literal(value)} AS {name}" for name, value in {"id": number, **values}.items()
        ]
        selects.append(f"SELECT {', '.join(columns)}, GeomFromText('{shape.asWkt(6)}') AS geometry")
    definition = QgsVirtualLayerDefinition()
    definition.setQuery(" UNION ALL ".join(selects))
    definition.setUid("id")
    definition.setGeometryField("geometry")
    definition.setGeometryWkbType(rows[0][0].wkbType())
    definition.setGeometrySrid(crs.postgisSrid())
    return str(definition.toString())


def stored_layer(
    rows: Sequence[Row], crs: QgsCoordinateReferenceSystem, name: str
) -> QgsVectorLayer:
    """Returns a layer of these rows. The CRS must have an EPSG code."""
    return QgsVectorLayer(stored_source(rows, crs), name, PROVIDER)


def _literal(value: str | float) -> str:
    """Text is spelt in hexadecimal, so that none of it can be taken for SQL."""
    return f"CAST(X'{value.encode().hex()}' AS TEXT)" if isinstance(value, str) else repr(value)
