"""Writes a mesh, a point cloud and 3D Tiles around the tests' usual place."""

import json
import math

import numpy as np
from pyproj import Transformer
from qgis.core import QgsMeshLayer, QgsPointCloudLayer, QgsTiledSceneLayer

from support import UTM, UTM_SCALE, X, Y, crs, quad, write_glb

GROUND_M, WALL_M = 100.0, 106.0
HALF_M = 60  # The yard reaches this far each way. Its wall stands from 20 to 24 m east.


def mesh_layer(folder, heights, cell):
    """A mesh whose vertices are the cells' centres of write_dem()."""
    rows, columns = heights.shape
    lines = ["MESH2D"]
    for (i, j), z in np.ndenumerate(heights):
        x, y = X + (j - (columns - 1) / 2) * cell, Y - (i - (rows - 1) / 2) * cell
        lines.append(f"ND {i * columns + j + 1} {x} {y} {z}")
    for number, (i, j) in enumerate(np.ndindex(rows - 1, columns - 1), 1):
        first = i * columns + j + 1
        lines.append(f"E4Q {number} {first} {first + columns} {first + columns + 1} {first + 1} 1")
    (folder / "ground.2dm").write_text("\n".join(lines) + "\n")
    layer = QgsMeshLayer(str(folder / "ground.2dm"), "mesh", "mdal")
    layer.setCrs(crs(UTM))
    return layer


def yard_cloud(folder, noise=(), pond=0):
    """The yard as Entwine tiles, with a point every 0.5 m. A pond of that radius gives none."""
    east, north = (a.ravel() for a in np.meshgrid(*[np.arange(-HALF_M + 0.25, HALF_M, 0.5)] * 2))
    up = np.where((east > 20) & (east < 24), WALL_M, GROUND_M)
    points = np.column_stack([east, north, up])[np.hypot(east + 25, north) >= pond]
    points = np.vstack([points, np.reshape(noise, (-1, 3))])
    records = np.zeros(len(points), [("xyz", "<i4", 3), ("class", "u1")])
    records["xyz"] = np.round(points * 100)
    records["class"][len(points) - len(noise) :] = 18
    schema = [
        {"name": name, "type": "signed", "size": 4, "scale": 0.01, "offset": offset}
        for name, offset in zip("XYZ", (X, Y, 0))
    ]
    bounds = [X - HALF_M, Y - HALF_M, 90, X + HALF_M, Y + HALF_M, 90 + 2 * HALF_M]
    description = {
        **{"version": "1.0.0", "dataType": "binary", "hierarchyType": "json", "span": 256},
        **{"bounds": bounds, "boundsConforming": bounds, "points": len(points)},
        "schema": [*schema, {"name": "Classification", "type": "unsigned", "size": 1}],
        "srs": {"wkt": crs(UTM).toWkt()},
    }
    for name in ("ept-data", "ept-hierarchy"):
        (folder / name).mkdir(exist_ok=True)
    (folder / "ept.json").write_text(json.dumps(description))
    (folder / "ept-hierarchy/0-0-0-0.json").write_text(json.dumps({"0-0-0-0": len(points)}))
    (folder / "ept-data/0-0-0-0.bin").write_bytes(records.tobytes())
    return QgsPointCloudLayer(str(folder / "ept.json"), "cloud", "ept")


def yard_tiles(folder):
    """The yard as 3D Tiles: one tile for the ground, and one for the wall."""
    h, top = HALF_M, WALL_M - GROUND_M
    wall = [
        quad((20, -h, top), (24, -h, top), (24, h, top)),
        quad((20, h, 0), (20, -h, 0), (20, -h, top)),
        quad((24, -h, 0), (24, h, 0), (24, h, top)),
    ]
    for name, faces in (("ground", [quad((-h, -h, 0), (h, -h, 0), (h, h, 0))]), ("wall", wall)):
        # A tile's axes are those of write_glb() turned half round.
        triangles = np.concatenate(faces) * (-1 / UTM_SCALE, -1 / UTM_SCALE, 1)
        write_glb(folder / f"{name}.glb", triangles)
    lon, lat = map(math.radians, Transformer.from_crs(UTM, 4326, always_xy=True).transform(X, Y))
    middle = Transformer.from_crs(4979, 4978, always_xy=True).transform(
        lon, lat, GROUND_M, radians=True
    )
    east = np.array([-math.sin(lon), math.cos(lon), 0])
    up = np.array([math.cos(lat) * math.cos(lon), math.cos(lat) * math.sin(lon), math.sin(lat)])
    reach = 1.5 * h / 6.37e6
    volume = {"region": [lon - reach, lat - reach, lon + reach, lat + reach, GROUND_M, WALL_M]}
    root = {
        **{"boundingVolume": volume, "geometricError": 5000, "refine": "REPLACE"},
        "transform": [*east, 0, *np.cross(up, east), 0, *up, 0, *middle, 1],
        "children": [
            {"boundingVolume": volume, "geometricError": 0, "content": {"uri": f"{name}.glb"}}
            for name in ("ground", "wall")
        ],
    }
    path = folder / "tileset.json"
    path.write_text(json.dumps({"asset": {"version": "1.1"}, "geometricError": 5000, "root": root}))
    return QgsTiledSceneLayer(f"url={path.as_uri()}", "tiles", "cesiumtiles")
