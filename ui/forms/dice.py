"""Free dice, such as 4d6kh3+2."""

from functools import partial

from PySide6.QtGui import QCloseEvent

from gmscreen.features.checks.free_dice import RollDice
from gmscreen.odds.question import Question

from ..widgets.buttons import Chip, Chips
from ..widgets.form import Form
from ..widgets.page import Page
from ..widgets.text import Text


class DiceForm(Form):
    """A form that stays open after a roll, and the odds panel follows what is typed."""

    def __init__(self, over: Page) -> None:
        super().__init__(over.session, "Free dice")
        self._text = self.line("Dice", hint="2d6+1, d%, 4d6kh3")
        self._text.textChanged.connect(lambda: self.session.follow_line(self._question()))
        dice = (Chip(f"d{sides}", partial(self._add, f"d{sides}")) for sides in (4, 6, 8, 10, 12, 20, "%"))
        self.add("Add", Chips(*dice, Chip("+1", partial(self._add, "1")), Chip("Clear", self._text.clear)))
        self._secret = self.switch("Secret")
        self._total = self.add("Total", Text("–", scale=2.4, bold=True))
        self.offers(over, "Roll", lambda: self.play(self._request(), self._rolled))

    def _add(self, term: str) -> None:
        self._text.setText(f"{self._text.text()}+{term}".lstrip("+"))

    def _request(self) -> RollDice:
        return RollDice(self._text.text(), self._secret.isChecked())

    def _rolled(self) -> None:
        if entry := self.session.game.last_step():
            self._total.put(str(entry.event.rolls[0].total))

    def _question(self) -> Question | None:
        return Question(self._request()) if self._text.text().strip() else None

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.follow_line(None)
        super().closeEvent(event)
