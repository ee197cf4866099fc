"""Runs Camera coverage over a report's study area."""

from __future__ import annotations

import numpy as np
from qgis.core import Qgis, QgsGeometry, QgsPointXY

from ...core.context import BuildContext
from ...coverage.camera import Camera
from ...effects.camera.optics import frustum_corners
from ..algorithm import Run
from ..camera_coverage import CameraCoverage
from ..camera_tables import CameraPlan
from ..fields import fields_of
from .camera_views import camera_view
from .layout.files import ReportFiles
from .zones import Zones, check_site_count

_RIM = np.linspace(0, 1, 17)[:, None]
_PAN_STEP = np.radians(5)
_INSET_CELLS = 0.7  # A cell that an outline only touches would count as a gap.


class CameraStudy(CameraCoverage):
    """A step of the report. Its first zone is the whole study area, and the user's follow."""

    def __init__(self, files: ReportFiles, zones: Zones) -> None:
        super().__init__()
        self._files, self._zones = files, zones

    def _plan(self, run: Run, context: BuildContext) -> CameraPlan:
        plan = self.plan = super()._plan(run, context)
        check_site_count(len(plan.names))
        self.crs, self.labels, self.cell_m = context.crs, self._labels, run.get("Double", "CELL")
        self.outlines = [
            aimed_ground(camera, plan.bands_px_m[0], height_m - plan.face_m)
            for camera, height_m in zip(plan.cameras, plan.parts["height_m"])
        ]
        self.views = [camera_view(it, plan.bands_px_m, plan.face_m, context) for it in plan.cameras]
        zones = self._zones.shapes(context)
        outdoors = [it for it, camera in zip(self.outlines, plan.cameras) if not camera.is_indoors]
        shapes = [shape for _, shape in zones] or outdoors or self.outlines
        self.area = QgsGeometry.unaryUnion(shapes)
        counted = self.area
        if not zones:
            per_metre = context.units_per_metre(self.area.boundingBox().center()).mean()
            counted = self.area.buffer(-_INSET_CELLS * self.cell_m * per_metre, 2)
        rows = [(shape, [name]) for name, shape in [("", counted), *zones]]
        kind = (Qgis.WkbType.MultiPolygon, context.crs, fields_of(name=str))
        run.parameters["ZONES"] = str(self._files.write_vector("zones", kind, rows))
        return plan


def aimed_ground(camera: Camera, least_px_m: float, above_faces_m: float) -> QgsGeometry:
    """Returns the level ground from a camera's foot to the end of its view, over all its sweep."""
    corners = frustum_corners(camera.half_size, camera.axes)[[0, 1, 3, 2]]
    rays = np.concatenate([a + _RIM * (b - a) for a, b in zip(corners, np.roll(corners, 1, 0))])
    depths_m = np.minimum(
        camera.focal_px / least_px_m, camera.range_m / np.linalg.norm(rays, axis=1)
    )
    if above_faces_m > 0:
        depths_m = np.minimum(depths_m, above_faces_m / np.maximum(-rays[:, 2], 1e-9))
    view_m = np.append(rays[:, :2] @ (1, 1j) * depths_m, 0)
    turns = np.linspace(-camera.pan / 2, camera.pan / 2, int(camera.pan / _PAN_STEP) + 2)
    to_map, pieces = np.linalg.inv(camera.to_metres), []
    for pair in zip(turns, turns[1:]):
        turned = np.outer(np.exp(1j * np.array(pair)), view_m).ravel()
        points = camera.eye[:2] + np.column_stack([turned.real, turned.imag]) @ to_map.T
        cloud = QgsGeometry.fromMultiPointXY([QgsPointXY(x, y) for x, y in points.tolist()])
        pieces.append(cloud.convexHull())
    return QgsGeometry.unaryUnion(pieces)
