"""One log entry, with its breakdown, its notes, what became of it, and the ways to change it."""

from collections.abc import Iterator
from functools import partial

from gmscreen.features.campaign.notes import LeaveOutOfRecap, Note
from gmscreen.formatting import day_and_time
from gmscreen.history.new_dice import correctable
from gmscreen.model.changes.common import Replayed
from gmscreen.model.log import Line, State
from gmscreen.narration.events import consequences, labelled_rolls, overrulings
from gmscreen.narration.titles import title
from gmscreen.players import sharing

from .. import theme
from ..session import Session
from ..widgets.arranging import add, row
from ..widgets.buttons import Button, Chip, Chips
from ..widgets.differences import Differences
from ..widgets.fields import Field
from ..widgets.form import Form
from ..widgets.grid import Grid, untitled
from ..widgets.page import Page, Window
from ..widgets.rolls import roll_rows
from ..widgets.text import Text
from .correction import CorrectionWindow

_MOST_ROLLS_IN_SIGHT = 12  # Any more scroll.
_STRIKE_TIP = "A struck entry is left out of recaps. What it did stays done."


def _fate(line: Line) -> str:
    """What became of an entry, and what that means."""
    if line.state is not State.STANDS:
        return f"{line.remark.capitalize()}: what it did has been taken back, and it is in no recap."
    if line.struck:
        return "Struck out: it is left out of recaps, but what it did stays done."
    if line.corrected:
        return "Corrected: this is how it now stands."
    return ""


class EntryWindow(Window):
    extent = (58, 26)

    def __init__(self, session: Session, line: Line) -> None:
        super().__init__(session, f"Entry {line.entry.number}")
        self._line = line
        self._entries = session.game.entries  # when the line was read
        self._title = Text(scale=1.25, bold=True, wrap=True)
        self._when = Text(tone="muted")
        self._fate = Text(wrap=True)
        self._rolls = Grid("Rolls", least=_MOST_ROLLS_IN_SIGHT)
        self._details = Text(wrap=True)
        self._differences = Differences()
        self._buttons = Chips()
        note = Field("Note", "A note on this entry")
        keep = Button("Add note", lambda: self.play(Note(note.text(), line.entry.number), self.close))
        note.returnPressed.connect(keep.click)
        self.lay_out(self._title, self._when, self._fate, (self._rolls, 9), self._details, self._differences, 1)
        add(self.frame, row((note, 1), keep), self._buttons)

    def fit(self, width: int, most: int) -> None:
        """It is taller by each roll after the first few."""
        _, height = self.extent
        further = max(0, min(len(self._line.entry.event.rolls), _MOST_ROLLS_IN_SIGHT) - 2)
        self.resize(width, min(theme.em(height) + further * self._rolls.row_height, most))

    def watches(self) -> object:
        return self.session.game.entries

    def refresh(self) -> None:
        game = self.session.game
        if game.entries != self._entries:
            line = game.line(self._line.entry.number)
            if line is None:  # It was part of a rehearsal.
                self.close()
                return
            self._line = line
            self._entries = game.entries
        self._show(self._line)
        self._buttons.fill(self._offers(self._line))

    def _show(self, line: Line) -> None:
        entry = line.entry
        event = entry.event
        when = f"{day_and_time(entry.clock)} · {entry.scene}"
        if len(event.rolls) > _MOST_ROLLS_IN_SIGHT:
            when += f" · {len(event.rolls)} rolls"
        if event.secret:
            when += " · secret"
        fate = _fate(line)
        if line.struck and self.session.game.can_retract(line):
            fate += " Retract takes that back too."
        replayed = event.all_of(Replayed)
        details = [] if replayed else consequences(event)
        details += overrulings(event)
        details += [f"Note: {text}" for text in line.notes]
        self._title.put(title(event))
        self._when.put(when)
        self._fate.put(fate, remark_tone(line))
        self._fate.setVisible(bool(fate))
        self._rolls.fill(untitled(3), roll_rows(labelled_rolls(event)), grow=(2,), left=range(3))
        self._details.put("\n".join(details))
        self._details.setVisible(bool(details))
        self._differences.put(replayed)

    def _offers(self, line: Line) -> Iterator[Chip]:
        """Correct and Retract are offered even for an entry that is too old, and their window then says so."""
        number = line.entry.number
        event = line.entry.event
        if line.state is not State.STANDS:
            return
        step = line.entry.step
        if event.rolls and (step is None or correctable(step)):
            yield Chip("Correct…", partial(self._change, retract=False), tip="Give it other dice")
        if event.about is None:
            yield Chip("Retract…", partial(self._change, retract=True), tip="Take it out, with all that it did")
        if line.struck:
            yield Chip(
                "Restore", self.play_on_click(LeaveOutOfRecap(number, struck=False)), tip="Put it back in the recaps"
            )
        else:
            yield Chip("Strike out", self.play_on_click(LeaveOutOfRecap(number)), tip=_STRIKE_TIP)
        if event.rolls:
            yield Chip("Show players", self.show_on_click(lambda: sharing.result(self.campaign, event)))

    def _change(self, *, retract: bool) -> None:
        self.close()
        self.open(CorrectionWindow, self._line.entry.number, retract=retract)


def remark_tone(line: Line) -> str:
    """The colour of what became of an entry."""
    if line.state is State.UNDONE:
        return "muted"
    if line.state is State.RETRACTED:
        return "failure"
    return "weak" if line.struck else "accent"


def write_note(page: Page) -> None:
    form = Form(page.session, "A note in the log")
    text = form.line("Note")
    form.plays(page, "Add", lambda: Note(text.text()))
