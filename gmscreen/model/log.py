"""What happened, kept as it was: a later house rule or a new name does not rewrite it."""

from collections.abc import Iterable, Iterator

from gmscreen.formatting import signed
from gmscreen.model.scene import Fact
from gmscreen.rules.check import Modifier
from gmscreen.rules.record import Record


class Roll(Record, frozen=True):
    who: str
    skill: str
    total: int
    outcome: str
    role: str = "roller"  # or helper, or opponent
    faces: tuple[int, ...] = ()
    kept: int | None = None  # the die that counted, or the number taken; None for a called total
    called: int | None = None
    edge: int = 0
    real: bool = False  # the faces came from the table
    pc: bool = False
    secret: bool = False
    modifiers: tuple[Modifier, ...] = ()
    target: str = ""
    remark: str = ""  # what broke a tie, or the grade before help

    @property
    def breakdown(self) -> str:
        thrown = ", ".join(map(str, self.faces))
        if self.called is not None:
            parts = [f"called {self.called}"]
        elif self.kept is None:
            parts = [f"dice {thrown}"] if thrown else []
        elif not self.faces:
            parts = [f"takes {self.kept}"]
        else:
            parts = [f"d20 {self.kept}" + (f" (of {thrown})" if len(self.faces) > 1 else "")]
        shown = (*([Modifier("Edge", self.edge)] if self.edge else []), *self.modifiers)
        parts += (f"{signed(part.value)[0]} {part.label} {abs(part.value)}" for part in shown)
        return " · ".join(filter(None, (" ".join(parts), self.target, self.remark)))


class Tally(Record, frozen=True):
    successes: int
    failures: int
    state: str


class Event(Record, frozen=True):
    """`kind` is the log's filter. `about` is the number of the entry that an undo, a note or a strike-out refers to."""

    kind: str
    title: str
    changes: tuple[str, ...] = ()
    rolls: tuple[Roll, ...] = ()
    secret: bool = False
    overruled: tuple[str, ...] = ()
    about: int | None = None
    topic: str = ""
    facts: tuple[Fact, ...] | None = None
    told: bool = False  # the players hear the facts, though not the roll
    edge: bool | None = None
    tally: Tally | None = None

    @property
    def text(self) -> str:
        rolls = (
            f"{roll.who}, {roll.skill}: {roll.total} {roll.outcome.lower()}".replace(", :", ":").rstrip()
            + (f" ({roll.breakdown})" if roll.breakdown else "")
            for roll in self.rolls
        )
        title = self.title + (" (secret)" if self.secret else "")
        return "\n".join((title, *rolls, *self.changes, *(f"Overruled: {reason}" for reason in self.overruled)))


class Entry(Record, frozen=True):
    number: int  # from 1
    clock: int
    at: int  # real time, in seconds since 1970
    scene: str
    event: Event


class Line(Record, frozen=True):
    """An entry, with what later ones made of it."""

    entry: Entry
    struck: bool = False
    notes: tuple[str, ...] = ()


UNDO, REDO, STRIKE, UNSTRIKE, REMARK = "undo", "redo", "strike", "unstrike", "remark"
EVENING_GAP = 6 * 3600


def lines(newest_first: Iterable[Entry]) -> Iterator[Line]:
    """Entries only refer backwards, so reading from the newest needs no more of the log than is shown."""
    struck: dict[int, bool] = {}
    notes: dict[int, tuple[str, ...]] = {}
    for entry in newest_first:
        event, void = entry.event, struck.pop(entry.number, False)
        if event.about is None:
            yield Line(entry, void, notes.pop(entry.number, ()))
        elif event.kind == REMARK and not void:
            notes[event.about] = (*event.changes, *notes.get(event.about, ()))
        elif not void:
            struck.setdefault(event.about, event.kind in (UNDO, STRIKE))


def evening(newest_first: Iterable[Line]) -> list[Line]:
    """The latest sitting, oldest first: everything since the last long gap in real time."""
    found: list[Line] = []
    for line in newest_first:
        if found and found[-1].entry.at - line.entry.at > EVENING_GAP:
            break
        found.append(line)
    return found[::-1]
