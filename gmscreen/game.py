"""The one gate for every change, which gives each feature its log entry, its undo and its save."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.errors import NotSaved, Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.history import History
from gmscreen.model.log import REDO, UNDO, Entry, Event, Line, lines
from gmscreen.odds.question import Odds, Question, ask
from gmscreen.operations.loading import Restore
from gmscreen.operations.request import Context, Request
from gmscreen.players import cards, sharing
from gmscreen.storage.backups import Backup
from gmscreen.storage.store import Store


class Step(NamedTuple):
    before: Campaign
    after: Campaign
    entry: Entry
    line: str  # as it was typed, if it was


class Game:
    """With `plays_on`, a failed save keeps the action and sets `unsaved`. Without, the action is refused."""

    def __init__(self, store: Store, dice: Random | None = None, *, plays_on: bool = False) -> None:
        self.store, self.campaign = store, store.campaign
        self.unsaved: NotSaved | None = None
        self.card: cards.Card = cards.Blank()  # outside undo, so that an undo never un-blanks the screen
        self.undoable: deque[Step] = deque(maxlen=limits.UNDO_STEPS)
        self.redoable: list[Step] = []
        self._dice, self._plays_on = dice or Random(), plays_on
        self._pending: list[Entry] = []
        self._question: tuple[Campaign, Question] | None = None
        self._set_aside: tuple[deque[Step], list[Step]] | None = None
        self._listeners: list[Callable[[], None]] = []

    def subscribe(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def _tell(self) -> None:
        for listener in self._listeners:
            listener()

    def apply(self, request: Request, *, force: bool = False, line: str = "") -> Entry:
        before, context = self.campaign, Context(self._dice, force)
        after, event = request.play(before, context)
        entry = self._commit(after, replace(event, overruled=tuple(context.overruled)))
        self.undoable.append(Step(before, after, entry, line))
        self.redoable.clear()
        if event.rolls:
            self._question = None
        self._tell()
        return entry

    def undo(self) -> Step:
        if not self.undoable:
            raise Refusal("There is nothing to undo.")
        step = self.undoable[-1]
        self._commit(step.before, Event(UNDO, f"Undone: {step.entry.event.title}", about=step.entry.number))
        self.redoable.append(self.undoable.pop())
        self._tell()
        return step

    def redo(self) -> Step:
        if not self.redoable:
            raise Refusal("There is nothing to redo.")
        step = self.redoable[-1]
        self._commit(step.after, Event(REDO, f"Redone: {step.entry.event.title}", about=step.entry.number))
        self.undoable.append(self.redoable.pop())
        self._tell()
        return step

    def _commit(self, campaign: Campaign, event: Event) -> Entry:
        entry = Entry(self.entries + 1, campaign.clock, int(time.time()), campaign.scene.name, event)
        self._save(campaign, [*self._pending, entry])
        return entry

    def _save(self, campaign: Campaign, pending: list[Entry]) -> None:
        if not self.rehearsing:
            try:
                self.store.save(campaign, pending, History())
                pending, self.unsaved = [], None
            except NotSaved as failure:
                if not self._plays_on:
                    raise
                self.unsaved = failure
        self.campaign, self._pending = campaign, pending

    def save_again(self) -> None:
        if self.unsaved:
            self._save(self.campaign, self._pending)
            self._tell()

    def move_to(self, folder: Path, *, allow_gaps: bool = False) -> None:
        """Goes on in another folder, with all that is not saved yet. The old one is left as it is."""
        old, self.store = self.store, self.store.copy_to(folder, allow_gaps=allow_gaps)
        old.close()
        self._save(self.campaign, self._pending)
        self._tell()

    def restore(self, backup: Backup) -> None:
        earlier = backup.read().campaign
        if self.unsaved or self.rehearsing:
            raise Refusal("The present is backed up first, so it must be saved, and not a rehearsal.")
        self.store.back_up()
        self.apply(Restore(earlier, backup.when))

    @property
    def entries(self) -> int:
        return self.store.entries + len(self._pending)

    def newest_first(self) -> Iterator[Entry]:
        return chain(reversed(self._pending), self.store.newest_first())

    def log(self) -> Iterator[Line]:
        """Newest first, read from the disk only as far as it is followed."""
        return lines(self.newest_first())

    def ask(self, question: Question) -> Odds:
        """As `odds.question.ask`, and remembered for `share`."""
        odds = ask(self.campaign, question.request, question.times, question.force)
        self._question = self.campaign, question
        return odds

    def latest_card(self) -> cards.Card:
        """The last roll or odds, as the players may see it."""
        if self._question:
            return sharing.odds(*self._question)
        return self.latest_result()

    def latest_result(self) -> cards.Card:
        for line in self.log():
            if not line.struck and (line.entry.event.rolls or line.entry.event.facts):
                return sharing.result(line.entry.event)
        raise Refusal("Nothing has been rolled or asked yet, so there is nothing to show.")

    def show(self, card: cards.Card) -> None:
        self.card = card
        self._tell()

    @property
    def rehearsing(self) -> bool:
        return self._set_aside is not None

    def rehearse(self) -> None:
        """From here nothing is saved, until `end_rehearsal` throws it all away."""
        if self.rehearsing:
            raise Refusal("This is already a rehearsal.")
        if self.unsaved:
            raise Refusal("There is play that is not saved yet. Save it before rehearsing.")
        self._set_aside = self.undoable, self.redoable
        self.undoable, self.redoable = deque(maxlen=limits.UNDO_STEPS), []
        self._tell()

    def end_rehearsal(self) -> None:
        if self._set_aside is None:
            raise Refusal("This is not a rehearsal.")
        self.undoable, self.redoable = self._set_aside
        self.campaign, self._pending, self._question, self._set_aside = self.store.campaign, [], None, None
        self._tell()
