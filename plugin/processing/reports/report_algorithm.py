"""Holds what all reports share: a title, a folder of files, the layout and its PDF."""

from __future__ import annotations

import itertools
from pathlib import Path
from typing import TYPE_CHECKING, Callable

from qgis.core import (
    Qgis,
    QgsLayoutExporter,
    QgsPrintLayout,
    QgsProcessingOutputString,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterString,
    QgsProject,
)
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QDate, QLocale

from ...messages import EffectError, tr
from ..algorithm import Algorithm, Run
from ..drafts import free_path
from .steps import Notes, responsive

if TYPE_CHECKING:
    from .layout.files import ReportFiles
    from .layout.pages import Pages

_DPI, _LONG_DPI, _LONG_FROM_PAGES = 200, 130, 40  # A long report should still fit into a mail.
EXPORT_FROM_PCT = 80  # The rest of the progress bar is for the PDF.


class ReportAlgorithm(Algorithm):
    """An algorithm that adds a layout to the open project, and saves it as a PDF."""

    GROUP, GROUP_ID = tr("Export"), "export"

    def flags(self) -> Qgis.ProcessingAlgorithmFlags:
        flags = Qgis.ProcessingAlgorithmFlag
        return super().flags() | flags.NoThreading | flags.RequiresProject

    def usual_title(self, run: Run) -> str:
        raise NotImplementedError

    def write(self, run: Run, pages: Pages, files: ReportFiles, notes: Notes) -> None:
        """Fills the pages. The first one already has its title."""
        raise NotImplementedError

    def add_titles(self) -> None:
        self.add(
            QgsProcessingParameterString("TITLE", tr("Title"), optional=True),
            tr("It also names the layout."),
        )
        self.add(
            QgsProcessingParameterString("SUBTITLE", tr("Subtitle"), optional=True),
            tr("Such as the client and the author."),
        )

    def add_pictures(self, help: str) -> None:
        pictures = QgsProcessingParameterBoolean("PICTURES", tr("3D pictures"), True)
        self.add(pictures, help, advanced=True)
        self.add(
            QgsProcessingParameterString("VIEW", tr("3D view"), optional=True),
            tr("The name of one in the project, for the first page's picture."),
            advanced=True,
        )

    def add_outputs(self) -> None:
        paper = QgsProcessingParameterEnum("PAPER", tr("Paper"), ["A4", "Letter"], defaultValue=0)
        self.add(paper, tr("The size of the pages."), advanced=True)
        self.add(
            QgsProcessingParameterFileDestination("OUTPUT", tr("Report"), "PDF (*.pdf)"),
            tr("The layout's maps and pictures are kept in a new folder beside it."),
        )
        self.addOutput(QgsProcessingOutputString("LAYOUT", tr("Layout")))

    def compute(self, run: Run) -> None:
        from .layout.files import ReportFiles
        from .layout.pages import A4_MM, LETTER_MM, Pages

        project, path = QgsProject.instance(), self.destinations["OUTPUT"].path
        if run.context.project() is not project:
            raise EffectError(tr("It draws the open project. Give qgis_process a --project_path."))
        if path is None or path.suffix.lower() != ".pdf":
            raise EffectError(tr("OUTPUT: the report's name must end in .pdf."))
        title = " ".join(run.get("String", "TITLE").split()) or self.usual_title(run)
        pages = Pages(project, title, (A4_MM, LETTER_MM)[run.get("Enum", "PAPER")])
        pages.layout.setName(_free_name(project, title))
        files, notes = ReportFiles(project, _free_folder(path)), Notes()
        publication = _Publication(pages.layout, files)
        run.outputs.append(publication)
        try:
            _add_title(pages, title, run.get("String", "SUBTITLE"))
            self.write(run, pages, files, notes)
        finally:
            for warning in notes.warnings:
                run.feedback.pushWarning(warning)
        files.add_to_project(pages.layout.name())
        _export(pages.layout, run.file("OUTPUT"), responsive(run, EXPORT_FROM_PCT, 100))
        run.database_writes.append(publication.keep)
        run.results["LAYOUT"] = pages.layout.name()
        text = tr("The layout “{name}” is under Project › Layouts.")
        run.feedback.pushInfo(text.format(name=pages.layout.name()))


class _Publication:
    """A layout and its files, which stay only if the PDF has been put in place."""

    def __init__(self, layout: QgsPrintLayout, files: ReportFiles) -> None:
        self._layout, self._files, self._is_kept = layout, files, False

    def finish(self) -> None:
        pass

    def keep(self) -> None:
        self._layout.undoStack().blockCommands(False)
        self._is_kept = self._files.project.layoutManager().addLayout(self._layout)

    def discard(self) -> None:
        if not self._is_kept:
            sip.delete(self._layout)
            self._files.discard()


def _free_name(project: QgsProject, title: str) -> str:
    """Returns a name that no layout has, as an older report may have been edited."""
    names = itertools.chain([title], (f"{title} ({number})" for number in itertools.count(2)))
    return next(name for name in names if project.layoutManager().layoutByName(name) is None)


def _free_folder(pdf: Path) -> Path:
    folder = pdf.with_name(f"{pdf.stem}_files")
    return free_path(pdf.parent, folder.name, "") if folder.exists() else folder


def _add_title(pages: Pages, title: str, subtitle: str) -> None:
    from .layout import text as faces

    pages.new_page()
    pages.rectangle(faces.ACCENT, pages.take(1.5))
    pages.paragraph(title, faces.TITLE, most_lines=2)
    if subtitle.strip():
        pages.paragraph(subtitle, faces.Face(12), most_lines=2)
    today = QLocale().toString(QDate.currentDate(), "d MMMM yyyy")
    pages.paragraph(today, faces.Face(10, faces.FAINT))
    pages.y += 2


def _export(layout: QgsPrintLayout, path: Path, progress: Callable[[float], None]) -> None:
    from .layout.page_turns import following_pages

    is_long = layout.pageCollection().pageCount() >= _LONG_FROM_PAGES
    layout.renderContext().setDpi(_LONG_DPI if is_long else _DPI)
    settings = QgsLayoutExporter.PdfExportSettings()
    settings.appendGeoreference = settings.exportMetadata = False
    settings.textRenderFormat = Qgis.TextRenderFormat.AlwaysText
    exporter = QgsLayoutExporter(layout)
    with following_pages(layout, progress):
        result = exporter.exportToPdf(str(path), settings)
    if result != QgsLayoutExporter.ExportResult.Success:
        raise EffectError(tr("A file could not be written: {error}").format(error=path.parent))
