"""A valley that falls toward the east, with a river, gauges and a hydraulic model."""

import numpy as np
from ground_inputs import mesh_layer
from qgis.core import QgsProject
from qgis.PyQt.QtCore import QDateTime, Qt

from support import X, Y, point, vector

CELL = 10
EAST, NORTH = np.meshgrid(CELL * np.arange(-200, 201.0), CELL * np.arange(40, -41.0, -1))
VALLEY = 50 - EAST / 40 + np.abs(NORTH) / 20  # It falls 100 m toward the east.
MODELLED = np.s_[30:51, 180:221]  # The model covers these cells, 400 by 200 m.


def line(*offsets):
    return "LineString(" + ", ".join(f"{X + x} {Y + y}" for x, y in offsets) + ")"


RIVER = line((-2005, 0), (2005, 0))


def utc(text):
    return QDateTime.fromString(f"{text}Z", Qt.DateFormat.ISODate)


def gauges(folder, zero_offset_m):
    """Two gauges, 2 km apart, whose normal reading is 1 m. They peak at 2 m and 4 m."""
    rows = [
        (point(X + x, Y + 20), name, 50 - x / 40 + zero_offset_m)
        for name, x in (("007", -1000), ("8", 1000))
    ]
    for name, peak in (("7", 2), ("8", 4)):
        readings = [f"2024-05-0{day} 00:00,{peak if day == 5 else 1}" for day in range(1, 7)]
        (folder / f"gauge_{name}.csv").write_text("\n".join(["time,stage_m", *readings]))
    return {
        "GAUGES": vector(*rows, fields="field=site:string&field=zero:double"),
        "SERIES_FOLDER": str(folder),
    }


def model_mesh(folder, name="Depth", velocity=(2, 0), unit_m=1.0):
    """The water is 1, 3 and 2 m deep in mid-stream, at hours 0, 2 and 4 of 1 May 2024."""
    layer = mesh_layer(folder, VALLEY[MODELLED] / unit_m, CELL)
    banks, bed = np.abs(NORTH[MODELLED]).ravel() / 20, VALLEY[MODELLED].ravel()
    depths = [np.maximum(stage - banks, 0) for stage in (1, 3, 2)]
    groups = {("BEGSCL", name): [(each + (name != "Depth") * bed) / unit_m for each in depths]}
    if velocity:
        rows = ["0 0", *[f"{velocity[0]} {velocity[1]}"] * 2]  # QGIS crashes on one even value.
        groups["BEGVEC", "Vector Velocity"] = [[row] * len(bed) for row in rows]
    for (kind, title), steps in groups.items():
        lines = ["DATASET", 'OBJTYPE "mesh2d"', kind, f"ND {len(bed)}", "NC 800", f'NAME "{title}"']
        for hour, values in zip((0, 2, 4), steps):
            lines += [f"TS 0 {hour}", *map(str, values)]
        (folder / f"{kind}.dat").write_text("\n".join([*lines, "ENDDS", ""]))
        assert layer.addDatasets(str(folder / f"{kind}.dat"))
    layer.setReferenceTime(utc("2024-05-01T00:00:00"))
    return QgsProject.instance().addMapLayer(layer)
