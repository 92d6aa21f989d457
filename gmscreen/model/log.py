"""The log. Entries are only ever added; an undo, a note or a correction is a later entry that refers to an earlier."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Annotated, Any

import msgspec

from gmscreen import limits
from gmscreen.model.actions import Action
from gmscreen.model.draws import Draw
from gmscreen.model.events import Event
from gmscreen.model.patch import Patch
from gmscreen.rules.record import Clock, Count, Record

EVENING_GAP = 6 * 3600


class Step(Record, frozen=True):
    """The data needed to undo a log entry, and to replay it."""

    back: Patch | None = None  # from the campaign after it to the one before; None if it changed nothing
    request: dict[str, Any] | None = None  # without its dice; None for an undo or a correction
    draws: tuple[Draw, ...] = ()
    rounds: Count = 1  # the hours that a march got through
    force: bool = False
    line: str = ""  # as it was typed, if it was


class Entry(Record, frozen=True):
    """One entry of the log, as it is saved."""

    number: int  # from 1
    clock: Clock
    at: Annotated[int, msgspec.Meta(ge=0, le=limits.REAL_TIME)]  # real time, in seconds since 1970
    scene: str
    event: Event
    step: Step | None = None  # None in a log of format 1
    revised: tuple["Entry", ...] = ()  # a correction's new versions of earlier entries
    dropped: tuple[int, ...] = ()  # and the entries that it took out


class State(StrEnum):
    """Whether a log entry is still in effect."""

    STANDS = "stands"
    UNDONE = "undone"
    RETRACTED = "retracted"


class Line(Record, frozen=True):
    """A log entry as it is shown, with later undos, corrections and notes applied."""

    entry: Entry
    state: State = State.STANDS
    struck: bool = False  # left out of recaps, though what it did stays done
    corrected: bool = False
    notes: tuple[str, ...] = ()

    @property
    def counts(self) -> bool:
        """Whether the entry belongs in a recap: it is in effect, and has not been left out."""
        return self.state is State.STANDS and not self.struck

    @property
    def remark(self) -> str:
        """A short label such as “undone” or “corrected”, or "" for an untouched entry."""
        if self.state is not State.STANDS:
            return self.state.value
        if self.struck:
            return "struck out"
        return "corrected" if self.corrected else ""


class Corrections:
    """The combined effect of corrections on earlier entries. Add them newest first, since the newest wins."""

    def __init__(self) -> None:
        self.revised: dict[int, Entry] = {}
        self.dropped: set[int] = set()

    def add(self, correction: Entry) -> None:
        for entry in correction.revised:
            self.revised.setdefault(entry.number, entry)
        self.dropped.update(correction.dropped)


def lines(newest_first: Iterable[Entry]) -> Iterator[Line]:
    """Turn log entries into lines, newest first.

    Entries only refer to earlier ones, so no more of the log is read than is shown.
    """
    undone: dict[int, bool] = {}
    struck: dict[int, bool] = {}
    notes: dict[int, tuple[str, ...]] = {}
    corrections = Corrections()
    for entry in newest_first:
        number = entry.number
        event = entry.event
        state = State.STANDS
        if number in corrections.dropped:
            state = State.RETRACTED
        if undone.pop(number, False):
            state = State.UNDONE
        if event.about is None or event.action in (Action.CORRECT, Action.RETRACT):
            if state is State.STANDS:
                corrections.add(entry)
            revised = corrections.revised.pop(number, None)
            corrected = revised is not None and revised.event != event
            yield Line(revised or entry, state, struck.pop(number, False), corrected, notes.pop(number, ()))
        elif state is not State.STANDS:
            continue
        elif event.action is Action.REMARK:
            notes[event.about] = (event.subject, *notes.get(event.about, ()))
        elif event.action in (Action.UNDO, Action.REDO):
            undone.setdefault(event.about, event.action is Action.UNDO)
        else:
            struck.setdefault(event.about, event.action is Action.STRIKE)
