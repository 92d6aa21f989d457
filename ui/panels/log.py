"""Everything that happened, newest first. It is read from the disk only as far as it is scrolled or searched."""

import time
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QTimer

from gmscreen.formatting import day_and_time
from gmscreen.model.log import Line
from gmscreen.names import fold

from .. import theme
from ..session import Session
from ..widgets.arranging import add
from ..widgets.buttons import Button
from ..widgets.cells import Cell
from ..widgets.fields import Field, Picker
from ..widgets.grid import Grid
from ..widgets.page import Panel
from ..widgets.text import RIGHT, Text
from ..windows.entry import EntryWindow, write_note

KINDS = {
    "Everything": (),
    "Checks": ("check", "dice"),
    "Stealth": ("stealth",),
    "Talk": ("talk",),
    "Travel": ("travel",),
    "Tasks and care": ("task", "care"),
    "Notes": ("note",),
    "Cast": ("cast",),
    "Scenes and prep": ("scene", "prep", "rules"),
}
_SLICE = 0.012  # seconds of searching between two looks at the keyboard


def _words(line: Line) -> str:
    entry, event = line.entry, line.entry.event
    rolls = (f"{roll.who} {roll.skill} {roll.outcome} {roll.total}" for roll in event.rolls)
    text = " ".join((entry.scene, event.title, *event.changes, *rolls, *line.notes))
    return text.lower() if text.isascii() and "'" not in text else fold.__wrapped__(text)


class LogPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._unread: Iterator[Line] | None = None
        self._rows: list[list[Cell]] = []
        self._wanted = 0
        self.search, self.kind = Field("Search the log", "Search", width=14), Picker("Show", lambda _: self.refresh())
        self.kind.put(KINDS.items())
        self.search.textEdited.connect(lambda: self.refresh())
        self.grid, self.status = Grid("Log", 1, fills=True), Text(tone="muted", align=RIGHT)
        self.grid.verticalScrollBar().valueChanged.connect(self._scrolled)
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._read_on)
        add(
            self.heading,
            (self.status, 1),
            Button("+ Note", partial(write_note, self), look="small"),
            self.kind,
            self.search,
        )
        self.frame.setContentsMargins(6, 2, 6, 4)
        self.lay_out((self.grid, 1))

    def watches(self) -> object:
        return self.session.game.entries, self.session.game.rehearsing, self.height()

    def resizeEvent(self, event: object) -> None:
        self.catch_up()

    @property
    def _page(self) -> int:
        return self.height() // theme.em(1.9) + 4

    def refresh(self) -> None:
        self._unread, self._rows, self._wanted = self.session.game.log(), [], self._page
        self.grid.verticalScrollBar().setValue(0)
        self._read_on()

    def _scrolled(self, to: int) -> None:
        if to and to == self.grid.verticalScrollBar().maximum() and self._unread:
            self._wanted = len(self._rows) + 4 * self._page
            self._timer.start()

    def _read_on(self) -> None:
        kinds, words, until = self.kind.value, fold(self.search.text()).split(), time.monotonic() + _SLICE
        found, busy = len(self._rows), False
        for line in self._unread or ():
            if (not kinds or line.entry.event.kind in kinds) and all(word in _words(line) for word in words):
                self._rows.append(self._row(line))
            if len(self._rows) >= self._wanted or (busy := time.monotonic() > until):
                break
        else:
            self._unread = None
        if busy and self.awake:
            self._timer.start()
        if len(self._rows) > found or not found:
            self.grid.fill(("",) * 4, self._rows, grow=(3,), left=range(4), shrink=(1,))
        empty = "Nothing matches." if words or kinds else "Nothing has happened yet. Roll something."
        self.status.put("Searching…" if busy else "" if self._rows else empty)

    def _row(self, line: Line) -> list[Cell]:
        event, cell = line.entry.event, partial(Cell, act=partial(self.open, EntryWindow, line))
        rollers = [roll for roll in event.rolls if roll.role == "roller"]
        total = f"{rollers[0].total} {rollers[0].outcome.title()}" if len(rollers) == 1 else ""
        marks = ["Secret"] * event.secret + ["Overruled"] * bool(event.overruled) + [f"Note: {n}" for n in line.notes]
        detail = " · ".join((*marks, *event.changes))
        if line.struck:
            return [cell(t, "muted", "struck") for t in (day_and_time(line.entry.clock), event.title, total, detail)]
        verdict = cell(total, theme.tone(rollers[0].outcome) if total else "text")
        return [cell(day_and_time(line.entry.clock), "muted"), cell(event.title), verdict, cell(detail, "muted")]
