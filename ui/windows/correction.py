"""Giving an old log entry other dice, or taking it out, with a preview of all that would change."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from gmscreen.errors import Forbidden, Refusal
from gmscreen.formatting import count
from gmscreen.history.new_dice import correctable
from gmscreen.history.replay import Revision
from gmscreen.model.changes.common import Replayed, Warned
from gmscreen.narration.titles import title

from ..session import Session
from ..widgets.arranging import row
from ..widgets.buttons import ENTER, Button, Chip, Chips
from ..widgets.differences import Differences
from ..widgets.fields import Picker
from ..widgets.needed_dice import NeededDice
from ..widgets.new_dice import NewDiceBoxes
from ..widgets.page import Window
from ..widgets.text import Text

_HOW = "Type the face that it should have been, or a called total such as =19. An empty box keeps its dice."


class CorrectionWindow(Window):
    """Previews a correction or a retraction, and commits exactly what it shows. `hour` picks an hour of a march."""

    extent = (56, 38)

    def __init__(self, session: Session, number: int, hour: int | None = None, *, retract: bool = False) -> None:
        super().__init__(session, f"Change entry {number}")
        self._number = number
        self._hour = hour
        self._wants_to_retract = retract
        self._retracting = retract
        self._revision: Revision | None = None
        self._title = Text(scale=1.25, bold=True, wrap=True)
        self._ways = Chips()
        self._hours = Picker("Hour", self._choose_hour)
        self._boxes = NewDiceBoxes(self._start_afresh)
        self._dropping = False
        self._needed = NeededDice(lambda: self._preview(dropping=self._dropping))
        self._needed.hide()
        self._message = Text(wrap=True)
        self._losses = Text(tone="weak", wrap=True)
        self._drop = Chips()
        self._differences = Differences()
        self._commit = Button(look="main")
        ways = row((self._ways, 1), self._hours)
        self.lay_out(
            self._title, ways, self._boxes, self._losses, self._needed, self._message, self._drop, self._differences, 1
        )
        self.frame.addLayout(
            row((Text("Undo takes the whole change back.", "muted"), 1), Button("Close", self.close), self._commit)
        )

    def appear(self, over: QWidget) -> None:
        super().appear(over)
        self._take_keyboard()

    def go_to_check(self, who: int, skill: str) -> None:
        self._boxes.go_to_check(who, skill)

    def go_to_loose_dice(self) -> None:
        self._boxes.go_to_loose_dice()

    def watches(self) -> object:
        return self.session.version, self.session.game.entries

    def refresh(self) -> None:
        game = self.session.game
        line = game.line(self._number)
        self._title.put(f"Entry {self._number}: {title(line.entry.event)}" if line else f"Entry {self._number}")
        has_dice = line is not None and game.can_correct(line)
        self._ways.setVisible(has_dice)
        # With no dice to change it previews a retraction, or gives the reason why there can be none.
        self._retracting = self._wants_to_retract or not has_dice
        self._ways.fill(
            (
                Chip("Other dice", partial(self._choose_way, retract=False), not self._retracting),
                Chip("Take it out", partial(self._choose_way, retract=True), self._retracting),
            )
        )
        self._boxes.setVisible(not self._retracting)
        self._hours.hide()
        if line and line.entry.step and not self._retracting:
            hours = sorted({draw.round for draw in correctable(line.entry.step)})
            self._hours.put(((f"Hour {hour} of this march", hour) for hour in hours), self._hour)
            self._hours.setVisible(len(hours) > 1)
            self._boxes.ask(line.entry, self._hours.value)
        self._start_afresh()

    def _choose_way(self, *, retract: bool) -> None:
        self._wants_to_retract = retract
        self.refresh()
        self._take_keyboard()

    def _choose_hour(self, hour: int) -> None:
        self._hour = hour
        self.refresh()

    def _take_keyboard(self) -> None:
        if self._retracting:
            self.setFocus()
        else:
            self._boxes.take_keyboard()

    def _start_afresh(self) -> None:
        """Overruling holds for one preview only, so that other dice never drop a step unasked."""
        self._preview(dropping=False)
        if self._revision is None:
            self._needed.ask(())

    def _preview(self, *, dropping: bool) -> None:
        self._revision = None
        self._dropping = dropping
        offer = None
        try:
            dice = None if self._retracting else self._boxes.new_dice()
            if dice is None and not self._retracting:
                self._message.put(_HOW, "muted")
            else:
                self._revision = self.session.game.work_out(
                    self._number, dice, force=dropping, offered=self._needed.offered()
                )
                self._needed.ask(self._revision.needed)
        except Refusal as refusal:
            self._message.put(str(refusal), "failure")
            if isinstance(refusal, Forbidden) and not dropping:
                offer = Chip("Overrule: drop such steps", self._overrule, tip="You see what changes first")
        self._drop.fill([offer])
        self._drop.setVisible(offer is not None)
        self._show_revision()

    def _overrule(self) -> None:
        self._preview(dropping=True)
        self._commit.setFocus()

    def _show_revision(self) -> None:
        revision = self._revision
        changes = revision.event.all_of(Replayed) if revision else []
        self._differences.put(changes)
        losses = list(self._losses_of(revision)) if revision else []
        self._losses.put("\n".join(losses))
        self._losses.setVisible(bool(losses))
        verb = "Retract" if self._retracting else "Correct"
        if revision:
            self._message.put("This will change:" if changes else "Everything comes out as it did.", "muted")
            if later := [number for number in revision.dropped if number != self._number]:
                verb += f", and drop {count(len(later), 'later step')}"
        self._commit.fill(Chip(verb, self._revise if revision else None))

    def _losses_of(self, revision: Revision) -> Iterator[str]:
        """What the GM must not miss. It goes above the list of all that changes."""
        for change in revision.event.all_of(Replayed):
            if change.why and (line := self.session.game.line(change.number)):
                yield f"Entry {change.number} ({title(line.entry.event)}) is dropped: {change.why}"
        yield from (f"{warning.text}." for warning in revision.event.all_of(Warned))

    def _revise(self) -> None:
        if self._revision is None:
            return
        self.awake = False  # or the change would be previewed again
        if self.attempt(partial(self.session.game.revise, self._revision)):
            self.close()
        else:
            self.awake = True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._commit.click()
        else:
            super().keyPressEvent(event)
