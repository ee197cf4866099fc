"""The parameters that set a flood's height, which the effect and the algorithm share."""

from __future__ import annotations

from qgis.core import Qgis

from ...core.parameters import (
    Choice,
    Field,
    LayerLink,
    Name,
    Number,
    SeriesFile,
    SeriesFolder,
    Slider,
)
from ...lazy import lazy
from ...messages import tr
from ..shared.asset_parameters import ASSET_PARAMETERS, ASSET_SECTION
from .flood_colors import COLOR_PARAMETERS
from .model_link import MODEL_PARAMETERS
from .surface_link import DrainageLink, GaugeLink, SurfaceLink

AUTOMATIC_DEPTH_M = 2.0
_SERIES_FINDER = lazy(f"{__package__}.series", "series_findings")
_GAUGE_FINDER = lazy(f"{__package__}.gauges", "gauge_findings")
_FOUND = tr("It is found by itself, unless the series has several.")

# fmt: off
LEVEL = Number("level_m", tr("Level"),
               tr("The water's height in the terrain's datum or, with a series, that of the "
                  "gauge's zero."), None, -11_000, 9000, "m", automatic=tr("2 m above the source"))
STAGE = Slider("stage_m", tr("Stage"),
               tr("For river lines: the water's height above the river. It replaces the level."),
               None, 0, 30, "m", automatic=tr("Not set"))
RISE = Slider("rise_m", tr("Raise by"), tr("Added to the level, wherever that comes from."),
              0.0, -10, 30, "m")
REACH = Number("reach_m", tr("Reach"), tr("How far from its sources the water may spread."),
               10_000.0, 1, 1_000_000, "m")
SURFACE = SurfaceLink("surface_raster", tr("Water surface"),
                      tr("A raster of water heights, such as a model's. It replaces the level."),
                      None, None)
DRAINAGE = DrainageLink("hand", tr("Height above drainage"),
                        tr("A raster of your own. A cell is wet where it is less than the stage."),
                        None, None)
SERIES = LayerLink("series", tr("Series"),
                   tr("A table of levels over time, which follows the temporal controller."),
                   None, Qgis.GeometryType.Null, timed=True)
SERIES_FILE = SeriesFile("series_file", tr("Series file"),
                         tr("A text file in place of a table, such as a USGS .rdb file."), "")
SERIES_FIELDS = (
    Field("series_time", tr("Time field"), _FOUND, "", "series", _SERIES_FINDER),
    Field("series_level", tr("Level field"), _FOUND, "", "series", _SERIES_FINDER),
    Choice("series_unit", tr("Level unit"),
           tr("Automatic takes the unit that the table states, or else metres."), "auto",
           (("auto", tr("Automatic")), *((unit, unit) for unit in ("m", "cm", "mm", "ft", "in"))),
           _SERIES_FINDER),
    Field("series_gauge_field", tr("Gauge field"),
          tr("The field that tells the series' gauges apart."), "", "series", _SERIES_FINDER),
)
SERIES_GAUGE = Name("series_gauge", tr("Gauge"),
                    tr("The name or number of the gauge to follow, if the series has several."), "")
GAUGES = GaugeLink("gauges", tr("Gauges"),
                   tr("Points, or a table with coordinates. Their series set the stage between "
                      "them."), None, Qgis.GeometryType.Null)
GAUGE_SETTINGS = (
    SeriesFolder("series_folder", tr("Series folder"),
                 tr("It holds a file for each gauge, with the gauge's number in its name."), ""),
    Choice("gauge_readings", tr("Readings"),
           tr("Automatic counts from the gauges' zeros, unless those lie below the terrain's "
              "river."), "auto",
           (("auto", tr("Automatic")), ("rise", tr("Rise above normal flow")),
            ("zero", tr("Height above the gauge's zero")))),
    Field("gauge_zero", tr("Zero field"), tr("The height of each gauge's zero."), "", "gauges",
          _GAUGE_FINDER),
    Choice("gauge_zero_unit", tr("Zero unit"),
           tr("Automatic takes the unit that the field's name states, or else metres."), "auto",
           (("auto", tr("Automatic")), ("m", "m"), ("ft", "ft")), _GAUGE_FINDER),
)
# fmt: on

SECTIONS = {
    tr("Flood"): (LEVEL, STAGE, RISE, REACH, SURFACE, DRAINAGE),
    tr("Gauge series"): (SERIES, SERIES_FILE, *SERIES_FIELDS, SERIES_GAUGE),
    tr("Gauges along a river"): (GAUGES, *GAUGE_SETTINGS),
    tr("Hydraulic model"): MODEL_PARAMETERS,
    tr("Colours"): COLOR_PARAMETERS,
    **ASSET_SECTION,
}
LAYER_WIDE = tuple(
    each.name
    for each in (SURFACE, DRAINAGE, SERIES, SERIES_FILE, *SERIES_FIELDS, GAUGES, *GAUGE_SETTINGS)
) + tuple(each.name for each in (*MODEL_PARAMETERS, *COLOR_PARAMETERS, *ASSET_PARAMETERS))
