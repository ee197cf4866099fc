"""Writes the pages of a report on radars or cameras."""

from __future__ import annotations

import math
import string
from collections.abc import Sequence
from pathlib import Path

from qgis.core import QgsCoordinateReferenceSystem, QgsCoordinateTransform, QgsGeometry, QgsPointXY
from qgis.PyQt.QtCore import QRectF

from ...messages import tr
from .findings import Findings, Rows, ShareMap
from .layout import text as faces
from .layout.map_styles import as_printed
from .layout.maps import add_map
from .layout.pages import GAP_MM, Column, Pages
from .numbers import area_text, percent_text
from .sensor_maps import SensorMaps

_LISTED_GAPS = 10
_LEAST_LISTED_SHARE = 0.0005
_MAP_MM, _SMALL_MAP_MM = 170, 120
_VALUES_MM, _SITE_MAP_MM, _SITE_PICTURES_MM = 84, 112, 100
_MOST_VIEWS, _CLOSE_UP_ROWS = 4, 3
_SWATCH = Column("", 6)


class SensorPages:
    """Writes one part of the report after another."""

    def __init__(self, pages: Pages, findings: Findings, maps: SensorMaps) -> None:
        self._pages, self._found, self._maps = pages, findings, maps
        wgs84, project = QgsCoordinateReferenceSystem("EPSG:4326"), pages.layout.project()
        self._to_degrees = QgsCoordinateTransform(findings.crs, wgs84, project)
        self._gaps = sorted(findings.gaps, key=lambda gap: -gap[0])
        self._ranked = sorted(
            enumerate(findings.sensors, 1), key=lambda each: (-each[1].lost_m2, -each[1].covers_m2)
        )
        self._contents: list[tuple[str, str]] = []
        self._contents_box = QRectF()

    def _area(self, area_m2: float) -> str:
        return area_text(area_m2, self._found.total_m2)

    def _share(self, area_m2: float) -> str:
        return percent_text(area_m2, self._found.total_m2)

    def _place(self, point: QgsPointXY) -> str:
        if not self._to_degrees.isValid():
            return point.toString(1)
        longitude, latitude = self._to_degrees.transform(point)
        longitude = (longitude + 180) % 360 - 180
        sides = "NS"[latitude < 0], "EW"[longitude < 0]
        return f"{abs(latitude):.5f}° {sides[0]}, {abs(longitude):.5f}° {sides[1]}"

    def _chapter(self, heading: str) -> None:
        self._pages.new_page(heading)
        self._contents.append((heading, str(self._pages.number)))

    def summary(self, picture: Path | None, left_out: int) -> None:
        pages, found = self._pages, self._found
        shared_m2 = found.spare_map.shares[-1].area_m2
        pages.figures(
            [
                (f"{len(found.sensors):,}", tr("Sites")),
                (self._area(found.total_m2), tr("Study area")),
                (self._share(found.covered_m2), tr("Covered")),
                (self._share(shared_m2), tr("Covered twice")),
            ]
        )
        if picture is not None:
            pages.picture(picture, pages.take(pages.width * 9 / 16))
        pages.paragraph(" ".join([self._gap_sentence(), self._failure_sentence()]))
        pages.paragraph(f"{found.covered_means} {found.area_means}")
        if left_out > 0:
            text = tr("Sites that are left out: {count}. The last page says why.")
            pages.paragraph(text.format(count=f"{left_out:,}"))
        self._contents_box = QRectF(pages.left, pages.y + GAP_MM, pages.width, 0)

    def _gap_sentence(self) -> str:
        gap_m2 = self._found.total_m2 - self._found.covered_m2
        if not self._gaps:
            return tr("The study area has no gaps.")
        text = tr("Gaps take up {area}, or {share} of the study area. The largest is {largest}.")
        largest = self._area(min(self._gaps[0][0], gap_m2))
        return text.format(area=self._area(gap_m2), share=self._share(gap_m2), largest=largest)

    def _failure_sentence(self) -> str:
        number, worst = self._ranked[0]
        if len(self._ranked) == 1:
            return tr("With a single site, a failure leaves nothing covered.")
        if not worst.lost_m2:
            return tr("No single failure leaves a new gap.")
        text = tr(
            "The worst single failure is that of site {site}, which would leave {share} covered."
        )
        left = self._share(max(self._found.covered_m2 - worst.lost_m2, 0))
        return text.format(site=faces.BODY.cut(worst.title(number), 80), share=left)

    def share_map(self, shown: ShareMap, most_mm: float = _MAP_MM) -> None:
        pages, shares = self._pages, [each for each in shown.shares if each.area_m2 > 0]
        self._chapter(shown.title)
        pages.paragraph(shown.text)
        height_mm = min(pages.room_mm - pages.table_mm(min(len(shares), 12)) - 4 * GAP_MM, most_mm)
        add_map(pages, pages.take(height_mm), self._maps.overview(shown.layer))
        pages.share_bar([(as_printed(each.color).name(), each.area_m2) for each in shares])
        columns = [_SWATCH, Column(""), Column(tr("Area"), 32, True), Column(tr("Share"), 24, True)]
        rows = [
            [as_printed(color), label, self._area(area_m2), self._share(area_m2)]
            for color, label, area_m2 in shares
        ]
        pages.table(columns, rows)

    def zones(self) -> None:
        found = self._found
        if len(found.zones) < 2:
            return
        self._pages.subheading(tr("Share covered in each zone"))
        shown = found.zone_columns[:7]
        width_mm = min(120 / len(shown), 26)
        columns = [Column(tr("Zone")), Column(tr("Area"), 24, True)]
        columns += [Column(heading, width_mm, True) for heading in shown]
        rows = [
            [
                name,
                self._area(area_m2),
                *(percent_text(it, area_m2) if area_m2 else "–" for it in covered),
            ]
            for name, area_m2, covered in found.zones
        ]
        self._pages.table(columns, rows)

    def close_ups(self) -> None:
        """Adds maps of the largest groups, if the sensors are specks on the overview."""
        pages, groups = self._pages, self._maps.close_ups(2 * _CLOSE_UP_ROWS)
        if not groups:
            return
        self._chapter(tr("Coverage close up"))
        pages.paragraph(tr("These are the largest groups of sites, in the same colours."))
        height_mm = pages.room_mm / _CLOSE_UP_ROWS - GAP_MM
        for start in range(0, len(groups), 2):
            box = pages.take(height_mm)
            box.setWidth((pages.width - GAP_MM) / 2)
            for view in groups[start : start + 2]:
                add_map(pages, box, view)
                box.translate(box.width() + GAP_MM, 0)

    def gaps(self) -> None:
        pages, found = self._pages, self._found
        if not self._gaps:
            return
        least_m2 = _LEAST_LISTED_SHARE * (found.total_m2 - found.covered_m2)
        listed = [gap for gap in self._gaps[:_LISTED_GAPS] if gap[0] >= least_m2] or self._gaps[:1]
        spots = [(mark, _middle(gap[1])) for mark, gap in zip(string.ascii_uppercase, listed)]
        self._chapter(tr("Gaps"))
        text = tr("The gaps are red, and the largest have letters. Separate gaps: {count}.")
        pages.paragraph(f"{self._gap_sentence()} {text.format(count=f'{len(self._gaps):,}')}")
        height_mm = min(pages.room_mm - pages.table_mm(len(listed)) - 2 * GAP_MM, _MAP_MM)
        add_map(pages, pages.take(height_mm), self._maps.gaps(spots))
        columns = [
            Column(tr("Gap"), 14),
            Column(tr("Position"), 50),
            Column(tr("Nearest site")),
            Column(tr("Area"), 28, True),
            Column(tr("Share"), 20, True),
        ]
        rows = []
        for (mark, spot), (area_m2, _) in zip(spots, listed):
            point, area_m2 = spot.asPoint(), min(area_m2, found.total_m2 - found.covered_m2)
            rows.append(
                [
                    mark,
                    self._place(point),
                    self._nearest(point),
                    self._area(area_m2),
                    self._share(area_m2),
                ]
            )
        pages.table(columns, rows)

    def _nearest(self, point: QgsPointXY) -> str:
        shrink = math.cos(math.radians(point.y())) if self._found.crs.isGeographic() else 1
        offsets = [each.position - point for each in self._found.sensors]
        distances = [math.hypot(shrink * offset.x(), offset.y()) for offset in offsets]
        index = distances.index(min(distances))
        return self._found.sensors[index].title(index + 1)

    def failures(self) -> None:
        if len(self._ranked) == 1:
            return
        found = self._found
        self.share_map(found.spare_map, _SMALL_MAP_MM)
        self._pages.subheading(tr("What each site covers, and what is lost if it fails"))
        columns = [
            Column(found.noun),
            Column(tr("Feature id"), 20, True),
            Column(tr("Covers"), 28, True),
            Column(tr("Lost if it fails"), 28, True),
            Column(tr("Still covered"), 26, True),
        ]
        rows = [
            [
                *(each.title(number), str(each.feature_id)),
                *(self._area(each.covers_m2), self._area(each.lost_m2)),
                self._share(max(found.covered_m2 - each.lost_m2, 0)),
            ]
            for number, each in self._ranked
        ]
        self._pages.table(columns, rows)

    def site(self, number: int) -> None:
        pages, sensor = self._pages, self._found.sensors[number - 1]
        pages.new_page(f"{self._found.noun} {sensor.title(number)}")
        if number == 1:
            self._contents.append((tr("Sites"), str(pages.number)))
        rows = [
            (tr("Feature id"), str(sensor.feature_id)),
            (tr("Position"), self._place(sensor.position)),
            *sensor.values,
            (tr("Covers"), f"{self._area(sensor.covers_m2)} ({self._share(sensor.covers_m2)})"),
            (
                tr("Lost if it fails"),
                f"{self._area(sensor.lost_m2)} ({self._share(sensor.lost_m2)})",
            ),
        ]
        legend = [(as_printed(color), label) for color, label in sensor.legend[:11]]
        if self._found.backdrop:
            gap = self._found.spare_map.shares[0]
            legend.append((as_printed(gap.color), gap.label))
        strip = pages.take(max(pages.table_mm(len(rows) - 1), _SITE_MAP_MM))
        columns = [Column("", 38), Column("")]
        pages.table_in(columns, rows, strip.adjusted(0, 0, _VALUES_MM - pages.width, 0))
        beside = strip.adjusted(_VALUES_MM + GAP_MM, 0, 0, 0)
        legend_mm = pages.legend(legend, beside)
        add_map(pages, beside.adjusted(0, 0, 0, -legend_mm), self._maps.site(number))
        self._pictures(sensor.pictures[:_MOST_VIEWS])
        if sensor.caption and (sensor.pictures or not sensor.views):
            pages.caption(sensor.caption)

    def _pictures(self, paths: Sequence[Path]) -> None:
        pages, across = self._pages, min(len(paths), 2)
        if not paths:
            return
        down = math.ceil(len(paths) / across)
        pages.y += GAP_MM / 2
        strip = pages.take(min(_SITE_PICTURES_MM * down / across, pages.room_mm - 12))
        width, height = (strip.width() + 2) / across, (strip.height() + 2) / down
        for index, path in enumerate(paths):
            left, top = (
                strip.left() + index % across * width,
                strip.top() + index // across * height,
            )
            pages.picture(path, QRectF(left, top, width - 2, height - 2))

    def method(self, inputs: Rows, warnings: Sequence[str]) -> None:
        pages, found = self._pages, self._found
        self._chapter(tr("Method and assumptions"))
        for text in (f"{found.covered_means} {found.area_means}", *found.method):
            pages.paragraph(text)
        pages.paragraph(tr("Every area and share is counted within the study area."))
        pages.subheading(tr("Terrain and data"))
        pages.table([Column("", 48), Column("")], [*found.ground, *inputs])
        pages.warnings(warnings, tr("Warnings"))

    def contents(self) -> None:
        """Fills in the first page's list of the parts."""
        box = QRectF(self._contents_box)
        box.setHeight(self._pages.table_mm(len(self._contents)))
        columns = [Column(tr("Contents")), Column(tr("Page"), 20, True)]
        self._pages.table_in(columns, self._contents, box, page=1)


def _middle(gap: QgsGeometry) -> QgsGeometry:
    """Returns a point well inside a polygon, or just any if it is too ragged to search quickly."""
    if gap.constGet().nCoordinates() > 20_000:
        return gap.pointOnSurface()
    return gap.poleOfInaccessibility(gap.boundingBox().width() / 50)[0]
