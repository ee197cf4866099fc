"""Reads raster layers, through a snapshot that is taken on the main thread and read on any."""

from __future__ import annotations

import math
import threading
import weakref
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsDateTimeRange,
    QgsMapLayer,
    QgsProject,
    QgsProviderRegistry,
    QgsRasterBlockFeedback,
    QgsRasterDataProvider,
    QgsRasterLayer,
    QgsRectangle,
)
from qgis.PyQt import sip

from ..arrays import Array
from ..messages import EffectError, tr
from .bands import BandInfo, FileInfo, file_info
from .raster_files import data_version, metadata_version, with_member
from .times import read_seconds

_COMMON_NODATA = (-9999.0, -32767.0, -32768.0)  # which files often hold and do not declare
_CELLS_OF_A_SERVICE = 2**14  # on a side; a web service has no grid of its own
_READ_BETWEEN_RELEASES = 32_000_000
_OWN_PROVIDER, _VERSION = "effects3d_provider", "effects3d_version"


def _close(clone: QgsRasterDataProvider, project: QgsProject) -> None:
    """Frees a provider's clone, which nothing owns, unless QGIS has exited and closed it."""
    if not sip.isdeleted(project):
        sip.transferback(clone)


class _BlockReader:
    """Reads blocks through a provider of its own, which is closed when this is let go."""

    def __init__(self, provider: QgsRasterDataProvider, name: str) -> None:
        self._name = name
        self._provider = provider.clone()
        weakref.finalize(self, _close, self._provider, QgsProject.instance()).atexit = False
        self._cells_read = 0
        self._lock = threading.Lock()

    def read(
        self, number: int, bounds: QgsRectangle, shape: tuple[int, int], with_nodata: bool
    ) -> tuple[Array, float]:
        """Returns the values, with GDAL's scale and offset applied, and their nodata."""
        feedback = QgsRasterBlockFeedback()
        with self._lock:
            self._provider.setUseSourceNoDataValue(number, with_nodata)
            block = self._provider.block(number, bounds, shape[1], shape[0], feedback)
            # A block that could not be read is valid, and holds whatever was in memory.
            is_read = block.isValid() and self._provider.isValid() and not feedback.errors()
            self._cells_read += shape[0] * shape[1]
            if self._cells_read > _READ_BETWEEN_RELEASES:
                self._cells_read = 0
                self._provider.reloadData()  # or GDAL would cache a twentieth of all memory
        number_type = block.dataType().name.lower().replace("byte", "uint8")
        if not is_read or not number_type.startswith(("int", "uint", "float")):
            problem = tr("“{layer}” cannot be read as numbers.").format(layer=self._name)
            raise EffectError(" ".join([problem, *feedback.errors()[:1]]))
        values = np.frombuffer(block.data(), number_type).reshape(shape)
        return values, block.noDataValue() if block.hasNoDataValue() else math.nan


@dataclass(frozen=True)
class _Decoding:
    """What the layer and its provider say about one band's stored numbers."""

    scale: float
    offset: float
    nodata: str  # as text, since NaN does not equal itself
    uses_nodata: bool
    user_nodata: tuple[tuple[float, float], ...]


@dataclass(frozen=True, eq=False)
class Raster:
    """A snapshot of a raster layer, which applies all that its file and its settings say."""

    name: str
    crs: QgsCoordinateReferenceSystem
    vertical_crs: QgsCoordinateReferenceSystem
    edges: tuple[float, float, float, float]  # west, south, east and north
    shape: tuple[int, int]
    turn_deg: float  # of the file's rows, anticlockwise from the CRS's x axis
    is_placed: bool
    bands: tuple[BandInfo, ...]
    bands_now: tuple[BandInfo, ...]  # those for the map's time; none if it is hidden then
    shown_band: int  # the one that the layer is drawn or timed by, or else 1
    elevation: tuple[int, float, float]  # the band, scale and offset of its elevation properties
    _source: Hashable
    _decodings: tuple[_Decoding, ...]
    _alpha_band: int | None
    _timing: Hashable
    _blocks: _BlockReader

    @classmethod
    def of(cls, layer: QgsRasterLayer, span: QgsDateTimeRange | None = None) -> Raster:
        """Takes a snapshot on the main thread. `span` is the map's time, which picks the bands."""
        version, info = _file_state(layer)
        layers_own, provider = layer.dataProvider(), _current_provider(layer, version)
        numbers = range(1, provider.bandCount() + 1)
        # QGIS adds an alpha band for a file's mask, and for the corners of a rotated grid.
        alpha_band, alpha = None, Qgis.RasterColorInterpretation.AlphaBand
        if len(numbers) > 1 and provider.colorInterpretation(numbers[-1]) == alpha:
            alpha_band, numbers = numbers[-1], numbers[:-1]
        bands = (*info.bands, *map(BandInfo, numbers[len(info.bands) :]))[: len(numbers)]
        bands, shown_band = _with_layer_times(layer, bands)
        box, heights = provider.extent(), layer.elevationProperties()
        rows, columns = provider.ySize(), provider.xSize()
        is_in_pixels = (box.xMinimum(), box.width(), box.height()) == (0, columns, rows)
        is_lonlat = info.in_degrees and not layer.crs().isValid()
        return cls(
            layer.name(),
            QgsCoordinateReferenceSystem("EPSG:4326") if is_lonlat else layer.crs(),
            layer.crs3D().verticalCrs(),
            (box.xMinimum(), box.yMinimum(), box.xMaximum(), box.yMaximum()),
            (rows or _CELLS_OF_A_SERVICE, columns or _CELLS_OF_A_SERVICE),
            info.turn_deg,
            info.has_geotransform or not is_in_pixels,
            bands,
            _bands_at(layer, bands, span),
            shown_band,
            (heights.bandNumber(), heights.zScale(), heights.zOffset()),
            (layer.providerType(), layer.source(), version[0]),
            tuple(_decoding(provider, layers_own, number) for number in numbers),
            alpha_band,
            _timing(layer),
            _BlockReader(provider, layer.name()),
        )

    @property
    def key(self) -> Hashable:
        """Returns a key that is equal for layers with the same values and settings, at any time."""
        settings = (self.vertical_crs.toWkt(), self.shown_band, self.elevation, self._timing)
        return (self._grid_key(), self.bands, self._decodings, settings)

    def band_key(self, band: BandInfo) -> Hashable:
        """Returns a key that is equal for bands that read the same."""
        return (self._grid_key(), band, self._decodings[band.number - 1])

    def _grid_key(self) -> Hashable:
        return (self._source, self.crs.toWkt(), self.edges, self.shape, self._alpha_band)

    @property
    def hidden(self) -> bool:
        """Returns whether its temporal properties leave nothing of it at the map's time."""
        return bool(self.bands) and not self.bands_now

    def with_crs(self, crs: QgsCoordinateReferenceSystem) -> Raster:
        return replace(self, crs=crs)

    def check_placed(self) -> None:
        """Raises EffectError if the raster is not georeferenced."""
        if not self.is_placed:
            raise EffectError(
                tr(
                    "“{layer}” has no position on the map, as is usual for a radar's polar sweep "
                    "or a plain picture. Use a gridded product, or georeference it."
                ).format(layer=self.name)
            )

    def band(self, number: int) -> BandInfo:
        """Returns the band with this number, counted from 1, or raises EffectError."""
        if not 1 <= number <= len(self.bands):
            raise EffectError(
                tr("“{layer}” has no band {number}.").format(layer=self.name, number=number)
            )
        return self.bands[number - 1]

    def band_now(self, number: int) -> BandInfo:
        """Returns that band, or the one that holds the same thing at the map's time."""
        band = self.band(number)
        if band in self.bands_now or self.hidden:
            return band
        alike = [b for b in self.bands if (b.quantity, b.level) == (band.quantity, band.level)]
        then = [each for each in alike if each.time_s == band.time_s]
        now = [each for each in alike if each in self.bands_now] or self.bands_now
        return now[min(then.index(band), len(now) - 1)]

    def best_band(self, chosen: float, suitable: Sequence[BandInfo]) -> BandInfo:
        """Returns the chosen band. If that is NaN, it prefers the shown one among the suitable."""
        if not math.isnan(chosen):
            return self.band_now(round(chosen))
        shown = self.band_now(self.shown_band)
        return shown if shown in suitable or not suitable else suitable[0]

    def describe(self, band: BandInfo) -> str:
        """Returns a band's name for a message, such as: band 2 (VGRD 10-HTGL) of “gfs”."""
        name = f"{band.name} {band.level}".strip()
        return tr("band {number} of “{layer}”").format(
            number=f"{band.number} ({name})" if name else band.number, layer=self.name
        )

    def read(
        self,
        band: BandInfo,
        bounds: QgsRectangle,
        shape: tuple[int, int],
        scale: float = 1.0,
        offset: float = 0.0,
    ) -> Array:
        """Returns a band's values times scale plus offset, as float32 with NaN in voids.

        The first row is the northern one. Longitudes wrap, so bounds may lie a turn away.
        """
        self.check_placed()
        west, south, east, _ = self.edges
        step = bounds.width() / shape[1]
        values = None
        for turn in (0, -360, 360) if self.crs.isGeographic() else (0,):
            left = bounds.xMinimum() + turn
            start = max(round((west - left) / step), 0)
            stop = min(round((east - left) / step), shape[1])
            if start >= stop:
                continue
            part = QgsRectangle(
                left + start * step, bounds.yMinimum(), left + stop * step, bounds.yMaximum()
            )
            piece = self._decoded(band, part, (shape[0], stop - start), scale, offset)
            if values is None and piece.shape == shape:
                values = piece
                break
            values = np.full(shape, np.nan, np.float32) if values is None else values
            np.copyto(values[:, start:stop], piece, where=np.isnan(values[:, start:stop]))
        if values is None:
            return np.full(shape, np.nan, np.float32)
        values[max(round((bounds.yMaximum() - south) / bounds.height() * shape[0]), 0) :] = np.nan
        return values

    def _decoded(
        self,
        band: BandInfo,
        bounds: QgsRectangle,
        shape: tuple[int, int],
        scale: float,
        offset: float,
    ) -> Array:
        decoding = self._decodings[band.number - 1]
        raw, nodata = self._blocks.read(band.number, bounds, shape, decoding.uses_nodata)
        void = raw == nodata
        for stored in (*_COMMON_NODATA, *band.voids):
            void |= raw == stored * decoding.scale + decoding.offset
        # QGIS marks the user's nodata in a bitmap that Python cannot read.
        for low, high in decoding.user_nodata:
            void |= (raw >= low) & (raw <= high)
        if self._alpha_band is not None:
            void |= self._blocks.read(self._alpha_band, bounds, shape, False)[0] == 0
        with np.errstate(over="ignore", invalid="ignore"):
            values = np.multiply(raw, band.gain * scale, dtype=np.result_type(raw, np.float32))
            values += band.offset * scale + offset
            values = values.astype(np.float32, copy=False)
        values[void] = np.nan
        return values


def has_times(layer: QgsMapLayer | None) -> bool:
    """Returns whether it is a raster whose file gives several times, or values that are dates."""
    if not isinstance(layer, QgsRasterLayer) or not layer.isValid():
        return False
    bands = _file_state(layer)[1].bands
    return len({band.time_s for band in bands}) > 1 or any(b.epoch_s is not None for b in bands)


def _file_state(layer: QgsRasterLayer) -> tuple[tuple[Hashable, Hashable], FileInfo]:
    """Returns the versions of a layer's values and of its metadata, and what its file says."""
    if layer.providerType() != "gdal":
        return (layer.dataProvider().dataTimestamp().toMSecsSinceEpoch(), None), FileInfo()
    version = data_version(layer.source()), metadata_version(layer.source())
    return version, file_info(layer.source(), version)


def _current_provider(layer: QgsRasterLayer, version: Hashable) -> QgsRasterDataProvider:
    """Returns a provider that has cached no block of an earlier state of the files.

    The layer's own may have. This one is its child, and so is closed with it.
    """
    layers_own = layer.dataProvider()
    if layer.providerType() != "gdal":
        return layers_own
    own = layers_own.findChild(QgsRasterDataProvider, _OWN_PROVIDER)
    if own is not None and own.property(_VERSION) == repr(version):
        return own
    if own is not None:
        sip.delete(own)
    own = QgsProviderRegistry.instance().createProvider("gdal", with_member(layer.source()))
    if own is None or not own.isValid():  # the file has gone, which reading it reports
        return layers_own
    own.setObjectName(_OWN_PROVIDER)
    own.setProperty(_VERSION, repr(version))
    own.moveToThread(layers_own.thread())
    own.setParent(layers_own)
    return own


def _decoding(
    provider: QgsRasterDataProvider, layers_own: QgsRasterDataProvider, number: int
) -> _Decoding:
    # An open end of a user's range is NaN.
    ranges = ((span.min(), span.max()) for span in layers_own.userNoDataValues(number))
    declares = layers_own.sourceHasNoDataValue(number)
    return _Decoding(
        provider.bandScale(number),
        provider.bandOffset(number),
        repr(provider.sourceNoDataValue(number)),
        layers_own.useSourceNoDataValue(number) or not declares,
        tuple(
            (-math.inf if math.isnan(low) else low, math.inf if math.isnan(high) else high)
            for low, high in ranges
        ),
    )


def _with_layer_times(
    layer: QgsRasterLayer, bands: tuple[BandInfo, ...]
) -> tuple[tuple[BandInfo, ...], int]:
    """Returns the bands with the times that the layer gives them, and the number shown."""
    times = layer.temporalProperties()
    if times.isActive() and times.mode() == Qgis.RasterTemporalMode.RepresentsTemporalValues:
        start, unit_s = times.temporalRepresentationOffset(), times.temporalRepresentationScale()
        unit, epoch_s = (
            f"{unit_s.seconds():.10g} s",
            read_seconds(start) if start.isValid() else None,
        )
        number = times.bandNumber()
        dated = (replace(b, unit=unit, epoch_s=epoch_s) if b.number == number else b for b in bands)
        return tuple(dated), number
    if times.isActive() and times.mode() == Qgis.RasterTemporalMode.FixedRangePerBand:
        ranges = times.fixedRangePerBand().items()
        starts = {n: read_seconds(span.begin()) for n, span in ranges if span.begin().isValid()}
        bands = tuple(replace(band, time_s=starts.get(band.number)) for band in bands)
    drawn = layer.renderer().usesBands() if layer.renderer() else []
    return bands, drawn[0] if len(drawn) == 1 and 1 <= drawn[0] <= len(bands) else 1


def _timing(layer: QgsRasterLayer) -> Hashable:
    """Returns a key of the layer's temporal properties."""
    times = layer.temporalProperties()
    if not times.isActive():
        return None
    spans = {0: times.fixedTemporalRange(), **times.fixedRangePerBand()}
    return int(times.mode()), tuple(
        (number, span.begin(), span.end(), span.includeBeginning(), span.includeEnd())
        for number, span in spans.items()
    )


def _bands_at(
    layer: QgsRasterLayer, bands: tuple[BandInfo, ...], span: QgsDateTimeRange | None
) -> tuple[BandInfo, ...]:
    """Returns the bands that hold at the map's time."""
    if span is None:
        return bands
    times = layer.temporalProperties()
    if times.isActive() and not times.isVisibleInTemporalRange(span):
        return ()
    if times.isActive() and times.mode() == Qgis.RasterTemporalMode.FixedRangePerBand:
        ranges = times.fixedRangePerBand()
        in_frame = [b for b in bands if b.number in ranges and ranges[b.number].overlaps(span)]
        begun = [band for band in in_frame if ranges[band.number].contains(span.begin())]
        # Of the frame's bands, the last to begin by its first instant counts, or else the earliest.
        starts = [band.time_s or 0 for band in begun or in_frame] or [0]
        start_s = max(starts) if begun else min(starts)
        return tuple(band for band in begun or in_frame if (band.time_s or 0) == start_s)
    now_s = read_seconds(span.begin())
    nearest: dict[Hashable, BandInfo] = {}
    for band in sorted(bands, key=lambda band: _lateness(band, now_s), reverse=True):
        nearest[band.number if band.time_s is None else band.series()] = band
    return tuple(sorted(nearest.values(), key=lambda band: band.number))


def _lateness(band: BandInfo, now_s: float) -> tuple[float, ...]:
    """Returns a sort key that is least for the last band to have begun, or else for the first."""
    end_s, period_s = band.time_s or 0, band.period_s or 0
    away_s = 0 if end_s - period_s <= now_s < end_s else abs(now_s - end_s) + 1
    return now_s < end_s - period_s, away_s, period_s, band.number
