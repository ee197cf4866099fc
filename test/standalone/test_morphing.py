"""Polygons that change shape between two times."""

import pytest
from qgis.core import Qgis, QgsGeometry

from effects3d.plugin.geo import morphing


@pytest.mark.parametrize("method", [Qgis.MakeValidMethod.Structure, Qgis.MakeValidMethod.Linework])
def test_a_ring_that_crosses_itself_is_mended_with_new_and_old_geos(monkeypatch, method):
    monkeypatch.setattr(morphing, "_MENDING", method)
    # Linework makes a collection of this: two triangles and a spike.
    bow_tie = QgsGeometry.fromWkt("Polygon((0 0, 2 2, 2 0, 0 2, 0 5, 0 2, 0 0))")
    later = QgsGeometry(bow_tie)
    later.translate(10, 0)
    parts = morphing.morphed([bow_tie], [later], 0.5)
    assert [(part.isMultipart(), part.area()) for part in parts] == [(False, 1), (False, 1)]
    assert sorted(part.boundingBox().xMinimum() for part in parts) == [5, 6]
