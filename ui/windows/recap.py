"""The recap of the last evening, to read or to save."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QTextBrowser

from gmscreen.players import record
from gmscreen.reports import markup, recap
from gmscreen.reports.evenings import last_evening
from gmscreen.storage import atomic

from ..session import Session
from ..widgets import files
from ..widgets.arranging import row
from ..widgets.buttons import Button
from ..widgets.fields import Picker, same
from ..widgets.page import Window

_FOR_GM = "GM’s recap"


class RecapWindow(Window):
    extent = (56, 48)

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Recap")
        self.which = Picker("Recap", self._chosen)
        self.which.put(same((_FOR_GM, "Players’ recap")))
        self.rolls = QCheckBox("With the rolls")
        self.rolls.toggled.connect(self._chosen)
        self.page = QTextBrowser()
        self.page.setAccessibleName("The recap’s text")
        self.page.document().setDefaultStyleSheet("td, th { padding: 1px 8px; }")
        save = Button("Save as Markdown…", self._ask_for_file, look="main")
        self.lay_out(row(self.which, self.rolls, 1, save), (self.page, 1))

    def watches(self) -> object:
        return self.session.version, self.session.game.entries

    def _chosen(self, _: object) -> None:
        self.refresh()

    def refresh(self) -> None:
        self.page.setHtml(markup.html(self._markdown(), heading="h3"))

    def _markdown(self) -> str:
        lines = last_evening(self.session.game.log())
        if self.which.value == _FOR_GM:
            return recap.for_gm(self.campaign, lines, rolls=self.rolls.isChecked())
        return recap.for_players(record.evening(self.campaign, lines), rolls=self.rolls.isChecked())

    def _ask_for_file(self) -> None:
        files.save_as(self, "Save the recap", f"{self.campaign.name} {self.which.value}", ".md", self._save)

    def _save(self, path: Path) -> None:
        self.attempt(lambda: atomic.export(path, self._markdown().encode()))
