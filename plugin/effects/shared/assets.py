"""Reads buildings, roads and named assets as small items that a flood or a fire can reach."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from qgis.core import Qgis, QgsVectorLayer

from ...arrays import Array, expand_counts
from ...cache import cached
from ...core.context import BuildContext
from ...core.impact import Patch, is_reached
from ...core.parameters import LinkReader
from ...core.parts import Parts
from ...geo.features import ANY_GEOMETRY
from ...geo.paths import paths_of, segments_of
from ...layers.snapshots import data_key, vector_reader
from ...messages import EffectError, tr
from ...sources.columns import is_blank
from ...sources.fields import name_field
from ...sources.tables import Table, table_snapshot

_PIECE_M = 5.0  # Lines and outlines are tested this often.
_MOST_PIECES = 5_000_000


@dataclass(frozen=True)
class Assets:
    """A layer's items. A polygon or a point is one item, and a line is cut into many."""

    ids: Array  # Each item has its feature's id.
    is_area: Array
    lengths_m: Array  # It is 0 for a polygon or a point.
    boxes: Array  # west, south, east and north
    edges: Array  # These segments (n, 2, 2) are in the order of their items.
    edge_counts: Array
    points: Array  # An item is reached if any of its points is.
    point_items: Array
    names: dict[int, str]  # by feature id

    @property
    def nbytes(self) -> int:
        return int(2 * (self.edges.nbytes + self.points.nbytes + self.boxes.nbytes))

    def reached_by(self, patches: Sequence[Patch]) -> Array:
        """Returns whether each item is reached."""
        items = self.point_items[is_reached(patches, self.points)]
        return np.bincount(items, minlength=len(self.ids)) > 0


def assets_reader(layer: QgsVectorLayer, field: str | None) -> LinkReader:
    """Returns a reader of Assets. They have names unless `field` is None."""
    shapes, title, key = vector_reader(layer, ANY_GEOMETRY), layer.name(), data_key(layer)
    table = None if field is None else table_snapshot(layer)

    def read(context: BuildContext) -> Assets:
        names = {} if table is None else _names(table(), field or "")
        return _assets(shapes.read(context), names, title, context)

    return lambda context: cached(("assets", key, field, context.key), lambda: read(context))


def _names(table: Table, field: str) -> dict[int, str]:
    field = field or name_field(table.fields)
    index = table.index(field, tr("Name field")) if field else None
    return {
        row_id: str(row_id if index is None or is_blank(row[index]) else row[index])
        for row_id, row in table.rows.items()
    }


def _assets(parts: Parts, names: dict[int, str], title: str, context: BuildContext) -> Assets:
    parts, to_metres = context.placed(parts, parts.centres())
    outlines = [
        np.concatenate([_segments(path[:, :2]) for path in paths_of(shape)])
        for shape in parts.geometries
    ]
    segments = np.concatenate([np.zeros((0, 2, 2)), *outlines])
    owners = np.repeat(np.arange(len(parts)), np.array([len(each) for each in outlines], int))
    steps = segments[:, 1] - segments[:, 0]
    lengths_m = np.linalg.norm(np.einsum("nij,nj->ni", to_metres[owners], steps), axis=1)
    counts = np.maximum(np.ceil(lengths_m / _PIECE_M), 1).astype(int)
    if counts.sum() > _MOST_PIECES:
        text = tr("“{layer}” has over {most} km of lines and outlines. Filter it to the area.")
        raise EffectError(text.format(layer=title, most=f"{_MOST_PIECES * _PIECE_M / 1000:,.0f}"))
    cut, numbers = expand_counts(counts)
    shares = (numbers[:, None] + (0, 1)) / counts[cut, None]
    pieces = segments[cut, :1] + shares[..., None] * steps[cut, None]

    # The polygons and points come first, and then the pieces of lines.
    is_line = parts.has_type(Qgis.GeometryType.Line)
    whole, on_line = np.flatnonzero(~is_line), is_line[owners[cut]]
    line_pieces, piece_owners = pieces[on_line], owners[cut][on_line]
    items = np.searchsorted(whole, owners[cut])
    items[on_line] = len(whole) + np.arange(len(line_pieces))
    inner = [tuple(parts.geometries[each].pointOnSurface().asPoint()) for each in whole.tolist()]
    piece_boxes = np.hstack([line_pieces.min(axis=1), line_pieces.max(axis=1)])
    edge_counts = np.bincount(owners, minlength=len(parts))[whole]
    return Assets(
        ids=parts.ids[np.append(whole, piece_owners)],
        is_area=parts.has_type(Qgis.GeometryType.Polygon)[np.append(whole, piece_owners)],
        lengths_m=np.append(np.zeros(len(whole)), (lengths_m / counts)[cut][on_line]),
        boxes=np.vstack([parts.geometries.boxes().reshape(-1, 4)[whole], piece_boxes]),
        edges=np.concatenate([segments[~is_line[owners]], line_pieces]),
        edge_counts=np.append(edge_counts, np.ones(len(line_pieces), int)),
        points=np.vstack([np.reshape(inner, (-1, 2)), pieces.mean(axis=1)]),
        point_items=np.append(np.arange(len(whole)), items),
        names=names,
    )


def _segments(path: Array) -> Array:
    """Returns a path's segments. A point is one segment of no length."""
    return segments_of(path.repeat(2, axis=0) if len(path) == 1 else path)
