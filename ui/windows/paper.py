"""The GM sheet and the handout: a preview, a PDF, or the printer."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF
from PySide6.QtGui import QFont, QPagedPaintDevice, QPageLayout, QPageSize, QPdfWriter, QTextDocument

from gmscreen.advice.obstacles import as_live
from gmscreen.players import record
from gmscreen.reports import paper
from gmscreen.storage import atomic

from ..session import Session
from ..widgets import files
from ..widgets.arranging import row
from ..widgets.buttons import Button
from ..widgets.fields import Picker, same
from ..widgets.page import Window
from ..widgets.working import WORKING, Worker

_GM_SHEET = "GM sheet"
_LIVE_SCENE = "The live scene"
_PREPARED_SCENE = "The scene in Prep"
_EVERY_SCENE = "Every scene"
_FEW_SCENES = 20  # the odds of more would keep the first preview waiting
_SIZES = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}


class PaperWindow(Window):
    extent = (66, 56)

    def __init__(self, session: Session) -> None:
        from PySide6.QtPrintSupport import QPrinter, QPrintPreviewWidget  # on use: it looks for printers

        super().__init__(session, "Print")
        self.which = Picker("Document", self._chosen)
        self.sheet = Picker("Paper", self._chosen)
        self.which.put(same((_GM_SHEET, "Player handout")))
        self.scenes = Picker("Scenes", self._chosen)
        has_few = len(self.campaign.scenes) <= _FEW_SCENES
        single = _PREPARED_SCENE if session.is_preparing else _LIVE_SCENE
        self.scenes.put(same((single, _EVERY_SCENE)), _EVERY_SCENE if has_few else single)
        uses_letter = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        self.sheet.put(same(_SIZES), "Letter" if uses_letter else "A4")
        self._worker = Worker(self)
        self._previewed = ""
        self._printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        self.preview = QPrintPreviewWidget(self._printer)
        self.preview.paintRequested.connect(lambda device: self._lay_on(device, self._previewed))
        self.preview.fitToWidth()
        buttons = Button("Print…", self._print), Button("Save as PDF…", self._ask_for_file, look="main")
        self.lay_out(row(self.which, self.scenes, self.sheet, 1, *buttons), (self.preview, 1))

    def watches(self) -> object:
        return self.session.version, self.session.prepared

    def _chosen(self, _: object) -> None:
        self.refresh()

    def refresh(self) -> None:
        self.scenes.setEnabled(self.which.value == _GM_SHEET)
        self._printer.setPageSize(QPageSize(_SIZES[self.sheet.value]))
        if not self._worker.run(self._writing(), self._preview, lambda refusal: self.notice.tell(str(refusal))):
            self._preview(WORKING)

    def _preview(self, html: str) -> None:
        self._previewed = html
        self.preview.updatePreview()

    def _writing(self) -> Callable[[], str]:
        """The work that gives the chosen document's HTML. It is slow where fights have still to be sampled."""
        campaign = self.campaign
        if self.which.value != _GM_SHEET:
            return lambda: paper.handout(record.handout(campaign))
        if self.scenes.value == _PREPARED_SCENE:
            campaign = as_live(campaign, self.session.prepared)
        live_only = self.scenes.value != _EVERY_SCENE
        return partial(paper.gm_sheet, campaign, live_only=live_only, library=self.session.game.library)

    def _print_on(self, device: QPagedPaintDevice) -> None:
        self._lay_on(device, self._writing()())

    def _lay_on(self, device: QPagedPaintDevice, html: str) -> None:
        document = QTextDocument()
        document.setDefaultFont(QFont(self.font().family(), 9))
        document.setDefaultStyleSheet(paper.STYLE)
        document.setHtml(html)
        document.print_(device)

    def _ask_for_file(self) -> None:
        files.save_as(self, "Save as PDF", f"{self.campaign.name} {self.which.value}", ".pdf", self._save)

    def _save(self, path: Path) -> None:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(f"{self.campaign.name}: {self.which.value}")
        writer.setPageLayout(
            QPageLayout(QPageSize(_SIZES[self.sheet.value]), QPageLayout.Orientation.Portrait, QMarginsF())
        )
        self._print_on(writer)
        self.attempt(lambda: atomic.export(path, bytes(buffer.data().data())))

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo

        if not QPrinterInfo.availablePrinterNames():
            self.notice.tell("This computer has no printer. Save it as a PDF instead.")
            return
        if QPrintDialog(self._printer, self).exec():
            self._print_on(self._printer)
