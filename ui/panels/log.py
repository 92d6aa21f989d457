"""Everything that happened, newest first. It is read from the disk only as far as it is scrolled or searched."""

import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent

from gmscreen.formatting import day_and_time
from gmscreen.model.actions import Area
from gmscreen.model.log import Line, State
from gmscreen.names import fold
from gmscreen.narration import verdicts
from gmscreen.narration.events import consequences
from gmscreen.narration.titles import title
from gmscreen.players.cards import Card

from .. import theme
from ..session import Session
from ..tray.answer import Answer
from ..widgets.arranging import add
from ..widgets.buttons import Button
from ..widgets.cells import Cell, pill
from ..widgets.fields import Field, Picker
from ..widgets.grid import Grid, untitled
from ..widgets.nicknames import nicknames, shortened
from ..widgets.page import Panel
from ..widgets.rolls import verdict
from ..widgets.text import Text
from ..windows.correction import CorrectionWindow
from ..windows.entry import EntryWindow, remark_tone, write_note

KINDS = {
    "All": (),
    "Checks": (Area.CHECK, Area.DICE),
    "Stealth": (Area.STEALTH,),
    "Talk": (Area.TALK,),
    "Travel": (Area.TRAVEL,),
    "Tasks and care": (Area.TASK, Area.CARE),
    "Fights": (Area.FIGHT,),
    "Notes": (Area.NOTE,),
    "Cast": (Area.CAST,),
    "Scenes and prep": (Area.SCENE, Area.PREP, Area.RULES),
    "Corrections": (Area.HISTORY,),
}
_FETCHED_ROWS = 40
_WIDE = 48  # in heights of the text: room for an entry’s number, time and consequences
_SEARCH_SECONDS = 0.012  # between two looks at the keyboard


def _searchable_text(line: Line) -> str:
    event = line.entry.event
    rolls = (f"{roll.who.name} {roll.skill} {verdict(roll).text}" for roll in event.rolls)
    text = " ".join((line.entry.scene, title(event), *consequences(event), line.remark, *rolls, *line.notes))
    if text.isascii() and "'" not in text:
        return text.lower()  # the same as folding it, and much quicker
    return fold.__wrapped__(text)  # past its cache, which is for names


def _details(line: Line) -> str:
    event = line.entry.event
    details = []
    if event.secret:
        details.append("Secret")
    if event.overruled:
        details.append("Overruled")
    details.extend(f"Note: {note}" for note in line.notes)
    details.extend(consequences(event))
    return " · ".join(details)


def _as_it_stands(cell: Cell, line: Line) -> Cell:
    if line.state is State.UNDONE:
        return cell._replace(tone="muted", look="italic")
    if not line.counts:
        return cell._replace(tone="muted" if line.state is State.STANDS else remark_tone(line), look="struck")
    return cell


class _Row(NamedTuple):
    """An entry's cells. One with little to tell lets its title run on over the columns that it leaves empty."""

    line: Line
    is_correctable: bool
    number: Cell
    when: Cell
    what: Cell
    result: Cell
    details: Cell
    remark: Cell | None
    correct: Cell

    def wide(self) -> list[Cell]:
        details = self.remark or self.details
        what = self.what
        result = self.result
        if not result.text:
            what = what._replace(span=2 if details.text else 3)
        elif not details.text:
            result = result._replace(span=2)
        return [self.number, self.when, what, result, details, self.correct]

    def narrow(self) -> list[Cell]:
        outcome = self.remark or self.result
        if outcome.text:
            return [self.what, outcome, self.correct]
        told = " · ".join(filter(None, (self.what.text, self.details.text)))
        return [self.what._replace(text=told, tip="", span=2 if self.is_correctable else 3), Cell(), self.correct]


class LogPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._unread: Iterator[Line] = iter(())
        self._rows: list[_Row] = []
        self._last_rows: dict[int, _Row] = {}  # by entry
        self._rows_wanted = 0
        self._searching = QTimer(self, singleShot=True, interval=0)
        self._searching.timeout.connect(self._read_on)
        self._is_wide = False
        self.search = Field("Search the log", "Search", width=14)
        self.search.textEdited.connect(lambda: self.refresh())
        self.kind = Picker("Show", lambda _: self.refresh())
        self.kind.put(KINDS.items())
        self.grid = Grid("Log", 1, fills=True)
        self.status = Text(tone="muted", wrap=True)
        note = Button("+ Note", partial(write_note, self), look="small")
        add(self.heading, 1, note, self.kind, self.search)
        self.frame.setContentsMargins(6, 2, 6, 4)
        self.answer = Answer(session)
        self.lay_out(self.answer, self.status, (self.grid, 1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() >= theme.em(_WIDE)
        if is_wide != self._is_wide:
            self._is_wide = is_wide
            self.refresh()

    def watches(self) -> object:
        return self.session.game.entries, self.session.game.rehearsing

    def wake(self, awake: bool = True) -> None:
        super().wake(awake)
        if awake and self.status.text() == "Searching…":
            self._searching.start()

    def refresh(self) -> None:
        """Starts again from the newest entry, with enough rows to fill the grid."""
        self.grid.cells.fetch = None
        self.grid.verticalScrollBar().setValue(0)
        self._unread = self.session.game.log()
        self._last_rows = {row.line.entry.number: row for row in self._rows}
        self._rows = []
        self._rows_wanted = self.grid.height() // self.grid.row_height + 4
        self._read_on()

    def _fetch_more(self) -> None:
        self._rows_wanted = len(self._rows) + _FETCHED_ROWS
        self._read_on()

    def _read_on(self) -> None:
        """Reads until it has the rows wanted. A long search stops now and then, to let the window answer."""
        self._searching.stop()
        self.grid.cells.fetch = None
        kinds = self.kind.value
        words = fold(self.search.text()).split()
        rows_before = len(self._rows)
        deadline = time.monotonic() + _SEARCH_SECONDS
        out_of_time = False
        for line in self._unread:
            is_of_kind = not kinds or line.entry.event.area in kinds
            if is_of_kind and all(word in _searchable_text(line) for word in words):
                self._rows.append(self._row(line))
            if len(self._rows) >= self._rows_wanted:
                break
            if time.monotonic() > deadline:
                out_of_time = True
                break
        if rows_before == 0 or len(self._rows) > rows_before:
            self._fill()
        if len(self._rows) >= self._rows_wanted:
            self.grid.cells.fetch = self._fetch_more
        if out_of_time and self.awake:
            self._searching.start()
        self._show_status(out_of_time, filtered=bool(words or kinds))

    def _fill(self) -> None:
        rows = [row.wide() if self._is_wide else row.narrow() for row in self._rows]
        if self._is_wide:
            self.grid.fill(untitled(6), rows, grow=(2, 4), left=range(5), shrink=(3,))
        else:
            self.grid.fill(untitled(3), rows, left=(0, 1), shrink=(1,))

    def _show_status(self, searching: bool, *, filtered: bool) -> None:
        self.status.setVisible(searching or not self._rows)
        if searching:
            self.status.put("Searching…")
        elif self._rows:
            self.status.put("")
        elif filtered:
            self.status.put("Nothing matches.")
        else:
            self.status.put("Nothing has happened yet. Roll something.")

    def _row(self, line: Line) -> _Row:
        """A roll adds one line to the top, so the rows that were made for the rest are used again."""
        is_correctable = self.session.game.can_correct(line)
        known = self._last_rows.get(line.entry.number)
        if known and known.line == line and known.is_correctable == is_correctable:
            return known
        event = line.entry.event
        names = nicknames(who.name for who in self.campaign.present)
        open_entry = partial(self.open, EntryWindow, line)
        what = Cell(shortened(title(event), names), tip=title(event))
        result = Cell()
        if event.rollers:
            answer = verdicts.verdict(self.campaign, event)
            result = Cell(shortened(f"{answer.figure} {answer.headline}".strip(), names), answer.tone)
        details = Cell(shortened(_details(line), names), "muted")
        what, result, details = (_as_it_stands(cell, line)._replace(act=open_entry) for cell in (what, result, details))
        number = Cell(str(line.entry.number), "muted", act=open_entry, tip=f"Entry {line.entry.number}")
        when = Cell(day_and_time(line.entry.clock), "muted", act=open_entry)
        last = Cell(act=open_entry)
        if is_correctable:
            correct = partial(self.open, CorrectionWindow, line.entry.number)
            last = Cell("Correct…", "accent", act=correct, tip="Give it other dice, or retract it")
        remark = pill(line.remark.capitalize(), remark_tone(line), open_entry) if line.remark else None
        return _Row(line, is_correctable, number, when, what, result, details, remark, last)

    def card(self) -> Card:
        """What the answer tells of, as the players may see it."""
        return self.answer.card()
