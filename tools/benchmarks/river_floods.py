"""A stage flood beside GRASS and pysheds, and how soon the stage slider shows."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import processing
from harness import scenes
from harness.driving import open_view
from osgeo import gdal
from qgis.core import QgsVectorLayer

import effects3d
from benchmarks.coverage import Rows, timed
from benchmarks.export import answer_ms

_DEM = scenes.DATA / "rivers" / "raleigh_ned_30m.tif"
_STREAMS = _DEM.with_name("raleigh_streams.gpkg")
_STAGE_M = 2
# Each cell takes the height of the nearest river cell. r.lake then keeps what is connected.
_GRASS = f"""
r.external input=dem.tif output=dem
g.region raster=dem
v.in.ogr -o input=streams.gpkg output=streams
v.to.rast input=streams output=streams use=val
r.mapcalc "river = if(streams, dem)"
r.grow.distance input=river value=nearest
r.mapcalc "above = dem - nearest"
r.lake elevation=above water_level={_STAGE_M} seed=streams lake=depth
r.out.gdal -c -m input=depth output=grass.tif
"""


def _write_inputs(folder: Path, side: int) -> None:
    """Resamples Raleigh's terrain to a square of so many cells, and puts its streams in its CRS."""
    options = {"width": side, "height": side, "resampleAlg": "cubicspline"}
    dem = gdal.Translate(str(folder / "dem.tif"), str(_DEM), **options)
    gdal.VectorTranslate(str(folder / "streams.gpkg"), str(_STREAMS), dstSRS=dem.GetProjection())


def _ours(folder: Path) -> None:
    inputs = {"INPUT": str(folder / "streams.gpkg"), "DEM": str(folder / "dem.tif")}
    processing.run("effects3d:flood", {**inputs, "STAGE": _STAGE_M, "OUTPUT": f"{folder}/ours.tif"})


def _grass(folder: Path) -> None:
    command = ["grass", "--tmp-location", "dem.tif", "--exec", "sh", "-ec", _GRASS]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)


def _pysheds_s(folder: Path) -> float:
    streams = json.dumps([json.loads(each) for each in _shapes(folder)])
    script = str(Path(__file__).with_name("pysheds_peer.py"))
    command = [os.environ["EFFECTS3D_PEER_PYTHON"], "-I", script, str(_STAGE_M)]
    done = subprocess.run(
        command, cwd=folder, input=streams, capture_output=True, text=True, check=True
    )
    return float(done.stdout.splitlines()[-1])


def _shapes(folder: Path) -> list[str]:
    layer = QgsVectorLayer(str(folder / "streams.gpkg"))
    return [each.geometry().asJson() for each in layer.getFeatures()]


def against_peers() -> Rows:
    """Times each from the files to a raster of depths. Overlap is intersection over union."""
    for side in (1265, 4000):  # The second has ten times the cells.
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            _write_inputs(folder, side)
            seconds = timed(partial(_ours, folder))
            theirs = {"grass": timed(partial(_grass, folder)), "pysheds": _pysheds_s(folder)}
            row = {"seconds": seconds, "ratio": min(theirs.values()) / seconds}
            wet = scenes.read_dem(folder / "ours.tif")[0] > 0
            for peer, peer_s in theirs.items():
                other = scenes.read_dem(folder / f"{peer}.tif")[0] > 0
                row[f"{peer}_seconds"] = peer_s
                row[f"{peer}_overlap"] = (wet & other).sum() / (wet | other).sum()
                row[f"area_over_{peer}s"] = wet.sum() / other.sum()
        yield {"name": f"stage flood of {side} by {side} cells", **row}


def slider() -> Rows:
    terrain = scenes.open_dem(_DEM)
    x, y = terrain.extent().center()
    layer: Any = effects3d.add_effect(QgsVectorLayer(str(_STREAMS), "streams"), "flood", stage_m=2)
    canvas = open_view([terrain], (x, y - 5000, 3000), (x, y, 80))
    milliseconds = answer_ms(canvas, lambda step: layer.set_parameters(stage_m=2 + step / 2))
    yield {"name": "a move of the stage slider", "ms": milliseconds}


GROUPS = {"stage-flood": against_peers, "stage-slider": slider}
