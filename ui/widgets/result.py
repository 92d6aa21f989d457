"""The result card: the total, the outcome and what it changed, with the breakdown under them."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.model.actions import Area
from gmscreen.model.changes.common import Succeeded
from gmscreen.model.draws import Role
from gmscreen.model.events import Event
from gmscreen.model.rolls import Roll
from gmscreen.wording.changes import sentences
from gmscreen.wording.events import consequences
from gmscreen.wording.rolls import breakdown
from gmscreen.wording.titles import title

from .. import theme
from .arranging import column, row
from .buttons import Button
from .cells import Cell
from .grid import Grid, untitled
from .text import Text, nickname

_MOST_TOTALS = 8


def verdict(roll: Roll) -> Cell:
    """A roll's total and outcome. An opponent's win is the roller's loss, so only the rollers' side is coloured."""
    if roll.outcome is None:
        return Cell(str(roll.total), "neutral")
    tone = "muted" if roll.role is Role.OPPONENT else roll.outcome.tone
    return Cell(f"{roll.total} {roll.outcome.label}", tone)


def roll_rows(rolls: Iterable[Roll]) -> Iterator[list[Cell]]:
    for roll in rolls:
        how = Cell(f"{roll.skill}: {breakdown(roll)}", "muted")
        yield [Cell(roll.who.name), verdict(roll)._replace(look="bold"), how]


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
        self.correct = Button(look="tab")
        words = column(row((self.outcome, 1), self.correct), self.changes, self.breakdown, gap=1)
        self.setLayout(whole := row(self.total, (words, 1), gap=12))
        whole.setContentsMargins(10, 5, 8, 5)

    def put(self, event: Event | None) -> None:
        if not event or not event.rollers:
            self._show("", "muted", "No roll yet", "Type the face of a real d20 and press Enter, or press Roll.", "")
            self.others.fill(untitled(3), ())
            return
        secret = "Secret · " if event.secret else ""
        if len(event.rollers) == 1:
            (roll,) = event.rollers
            total = str(roll.total).replace("-", "−")
            detail = f"{secret}{roll.who.name}, {roll.skill}: {breakdown(roll)}"
            changes = " · ".join(consequences(event))
            self._show(total, verdict(roll).tone, roll.outcome.label if roll.outcome else "Total", changes, detail)
        else:
            self._show_group(event, secret + title(event))
        others = [roll for roll in event.rolls if len(event.rollers) > 1 or roll.role is not Role.ROLLER]
        opponents = [roll for roll in others if roll.role is Role.OPPONENT]
        opponents.sort(key=lambda roll: not roll.succeeded)
        own_side = [roll for roll in others if roll.role is not Role.OPPONENT]
        self.others.fill(untitled(3), roll_rows([*own_side, *opponents]), grow=(2,), left=(0, 1, 2), shrink=(0,))

    def _show_group(self, event: Event, headline: str) -> None:
        rollers = event.rollers
        passed = sum(roll.succeeded for roll in rollers)
        tone = "weak" if passed else "failure"
        if passed == len(rollers):
            tone = "strong"
        totals = []
        for roll in rollers[:_MOST_TOTALS]:
            text = f"{nickname(roll.who.name)} {roll.total}"
            # The rows below may have no room, so a check says here who did how well. Others say it in their changes.
            if event.area is Area.CHECK and roll.outcome:
                text += f" {roll.outcome.key}"
            totals.append(text)
        if len(rollers) > _MOST_TOTALS:
            totals.append("…")
        changes = [text for change in event.changes if not isinstance(change, Succeeded) for text in sentences(change)]
        self._show(f"{passed}/{len(rollers)}", tone, headline, " · ".join(changes), " · ".join(totals))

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
