"""Polygons with very many vertices are triangulated in steps, and on any version of GEOS."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from qgis.core import QgsFeedback, QgsGeometry, QgsLineString, QgsPolygon, QgsProject, QgsRectangle

from effects3d import add_effect
from effects3d.plugin.effects.model import faces
from effects3d.plugin.geo import polygons
from effects3d.plugin.geo.paths import paths_of
from effects3d.plugin.geo.trapezoids import trapezoid_triangles
from support import X, Y, built, differs, map_picture, ring, vector


def wavy(count, x=0.0, y=0.0, rise=None):
    """Returns a ring of about 100 m radius. With `rise`, its Z slopes by that much."""
    angles = np.append(np.linspace(0, 2 * np.pi, count, endpoint=False), 0)
    points = (100 + 10 * np.sin(9 * angles)) * np.exp(1j * angles)
    axes = [x + points.real, y + points.imag]
    if rise is not None:
        axes.append(5 + rise * (1 + np.cos(angles)))
    return QgsGeometry(QgsPolygon(QgsLineString(*(axis.tolist() for axis in axes))))


def areas(corners):
    return np.abs(np.linalg.det(corners[:, 1:] - corners[:, :1])) / 2


@given(st.integers(0, 1000), st.sampled_from([0, 30, 45]))
def test_trapezoids_cover_a_polygon_with_touching_holes_and_leave_no_seam(seed, turn_deg):
    cells = np.argwhere(np.random.default_rng(seed).random((9, 9)) < 0.75).tolist()
    squares = [QgsGeometry.fromRect(QgsRectangle(x, y, x + 1, y + 1)) for x, y in cells]
    polygon = max(QgsGeometry.unaryUnion(squares).asGeometryCollection(), key=QgsGeometry.area)
    polygon.rotate(turn_deg, polygon.boundingBox().center())
    corners = trapezoid_triangles(paths_of(polygon))
    assert areas(corners).sum() == pytest.approx(polygon.area())
    points = (corners @ (1, 1j)).tolist()
    sides = Counter(frozenset((each[i - 1], each[i])) for each in points for i in range(3))
    unshared = [tuple(side) for side, count in sides.items() if count == 1]
    assert sum(abs(first - second) for first, second in unshared) == pytest.approx(polygon.length())


def test_a_lake_looks_the_same_without_the_triangulation_of_geos(monkeypatch):
    def lake_at(x):
        wkt = f"Polygon({ring(x - 80, Y - 80, x + 80, Y + 80)}, {ring(x, Y, x + 40, Y + 40)})"
        picture = map_picture([add_effect(vector(wkt), "water")], 100, (x, Y), size=100)
        return differs(picture, np.full(3, 128))

    expected = lake_at(X)
    monkeypatch.setattr(polygons, "_HAS_GEOS_TRIANGULATION", False)
    monkeypatch.setattr(QgsGeometry, "constrainedDelaunayTriangulation", None)
    found = lake_at(X + 1000)
    assert found.mean() == pytest.approx(0.6, abs=0.02)
    assert (found == expected).mean() > 0.995


@pytest.mark.parametrize(("rise", "extrusion_m"), [(None, 12.0), (0, 0.0)])
def test_a_large_face_has_the_surface_that_qgis_gives_it(monkeypatch, rise, extrusion_m):
    def measured():
        corners = faces.face_triangles(wavy(1500, rise=rise), extrusion_m).astype(float)
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        outward = (normals * corners.mean(axis=1)).sum()
        return np.linalg.norm(normals, axis=1).sum(), outward, *np.unique(corners[..., 2])

    expected = measured()
    monkeypatch.setattr(faces, "MOST_TESSELLATED_VERTICES", 100)
    assert measured() == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("effect", ["model", "particles"])
def test_a_cancel_stops_the_triangulation_of_a_large_polygon(monkeypatch, effect):
    feedback, pieces = QgsFeedback(), []

    def cancel(piece):
        pieces.append(piece)
        feedback.cancel()
        return np.empty((0, 3, 2))

    monkeypatch.setattr(polygons, "_triangulate", cancel)
    layer = add_effect(vector(wavy(21_000, X, Y).asWkt(), kind="Polygon"), effect)
    assert layer.build(QgsProject.instance().crs()).run(feedback) is None
    assert len(pieces) == 1


def test_a_large_sloping_face_is_named_and_the_others_are_drawn(told):
    shapes = (wavy(21_000, X, Y, rise=3), wavy(20, X + 500, Y, rise=3))
    layer = add_effect(vector(*(shape.asWkt() for shape in shapes), kind="PolygonZ"), "model")
    (drawn,) = built(layer).passes
    assert len(drawn.vertices.values) == 18 * 3
    assert "more than 20,000 vertices" in told.pop()
