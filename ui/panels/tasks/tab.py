"""What the tabs of the tasks panel have in common."""

from typing import ClassVar

from PySide6.QtWidgets import QWidget

from gmscreen.engine.rolling import Rolling
from gmscreen.model.campaign import Campaign
from gmscreen.model.events import Event
from gmscreen.rules.ruleset import RuleSet

from ...widgets.arranging import column
from ...widgets.buttons import Chip, Chips
from ...widgets.cells import Cell, press
from ...widgets.grid import Grid
from ...widgets.page import Page
from ...widgets.text import Text


class Tab(QWidget):
    title: ClassVar[str]
    subject: ClassVar[str]  # the article that the reference shows

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page
        self.note = Text(tone="muted", wrap=True)
        self.grid = Grid(self.title)
        self.buttons = Chips(look="small")
        self.parts = column(self.note, (self.grid, 9), self.buttons, 0)
        self.setLayout(self.parts)

    @classmethod
    def applies(cls, rules: RuleSet) -> bool:
        """Whether this rule set has the tab."""
        return True

    def label(self) -> str:
        return self.title

    def concerns(self, event: Event) -> bool:
        """Whether the tab should open when this has been played."""
        return False

    @property
    def campaign(self) -> Campaign:
        return self.page.campaign

    def say(self, note: str) -> None:
        self.note.put(note)
        self.note.setVisible(bool(note))

    def offer(self, text: str, roll: Rolling | None) -> Cell:
        """A button that puts a roll in the tray. With nobody to roll it there is none."""
        if roll is None:
            return Cell()
        load = self.page.loads(roll, self.subject)
        return press(text, load, self.page.session.holds(roll))

    def chip(self, text: str, roll: Rolling) -> Chip:
        """The same, for a row of buttons. Whoever is picked rolls."""
        cell = self.offer(text, roll)
        return Chip(text, cell.act, cell.on)

    def fill(self) -> None:
        """Fills the tab from the campaign."""
        raise NotImplementedError
