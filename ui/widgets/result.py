"""The result card: the total, the outcome and what it changed, with the breakdown under them."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.model.log import Event, Roll
from gmscreen.rules.check import WIN, succeeded

from .. import theme
from .arranging import column, row
from .cells import Cell
from .grid import Grid
from .text import Text, nickname

_MOST_TOTALS = 8
_HEADLINES = {"weak": "Weak success", "moderate": "Moderate success", "strong": "Strong success", "": "Total"}


def roll_rows(rolls: Iterable[Roll]) -> Iterator[list[Cell]]:
    for roll in rolls:
        # An opponent's win is the roller's loss, so only the rollers' side is coloured.
        tone = "muted" if roll.role == "opponent" else theme.tone(roll.outcome)
        verdict = Cell(f"{roll.total} {roll.outcome.capitalize()}", tone, "bold")
        yield [Cell(roll.who), verdict, Cell(f"{roll.skill}: {roll.breakdown}", "muted")]


class ResultCard(QWidget):
    """The panel places `others`, the row for each roll, so that it can give way when there is no room."""

    def __init__(self) -> None:
        super().__init__()
        self._tone = "muted"
        self.total, self.outcome = Text(scale=3.2, bold=True), Text(scale=1.25, bold=True)
        self.changes, self.breakdown = Text(wrap=True), Text(tone="muted", scale=0.92, wrap=True)
        self.others = Grid("Each roll", least=0)
        self.setAccessibleName("Result")
        self.total.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        words = column(self.outcome, self.changes, self.breakdown, gap=1)
        self.setLayout(whole := row(self.total, (words, 1), gap=12))
        whole.setContentsMargins(10, 5, 8, 5)

    def put(self, event: Event | None) -> None:
        rollers = [roll for roll in event.rolls if roll.role == "roller"] if event else []
        if not event or not rollers:
            self._show("", "muted", "No roll yet", "Type the face of a real d20 and press Enter, or press Roll.", "")
            self.others.fill(("",) * 3, ())
            return
        changes, secret = " · ".join(event.changes), "Secret · " * event.secret
        if len(rollers) == 1:
            (roll,) = rollers
            headline = _HEADLINES.get(roll.outcome, roll.outcome.capitalize())
            detail = f"{secret}{roll.who}, {roll.skill}: {roll.breakdown}"
            self._show(str(roll.total).replace("-", "−"), theme.tone(roll.outcome), headline, changes, detail)
        else:
            passed = sum(succeeded(roll.outcome) for roll in rollers)
            tone = "strong" if passed == len(rollers) else "weak" if passed else "failure"
            # The rows below may have no room, so a check says here who did how well. Others say it in their changes.
            plain = event.kind == "check"
            each = [f"{nickname(r.who)} {r.total}" + f" {r.outcome.lower()}" * plain for r in rollers[:_MOST_TOTALS]]
            totals = " · ".join(each) + " …" * (len(rollers) > _MOST_TOTALS)
            changes = changes.removeprefix(f"{passed} of {len(rollers)} succeed").removeprefix(" · ")
            self._show(f"{passed}/{len(rollers)}", tone, secret + event.title, changes, totals)
        others = [roll for roll in event.rolls if len(rollers) > 1 or roll.role != "roller"]
        others.sort(key=lambda roll: (roll.role == "opponent", roll.role == "opponent" and roll.outcome != WIN))
        self.others.fill(("",) * 3, roll_rows(others), grow=(2,), left=(0, 1, 2), shrink=(0,))

    def _show(self, total: str, tone: str, headline: str, changes: str, detail: str) -> None:
        self.total.put(total, tone)
        self.outcome.put(headline, tone)
        self.changes.put(changes)
        self.changes.setVisible(bool(changes))
        self.breakdown.put(detail)
        if tone != self._tone:
            self._tone = tone
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.tint(self._tone))
            painter.drawRoundedRect(self.rect(), 7, 7)
