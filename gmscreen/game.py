"""The running campaign. Every change goes through `Game`, which logs it, saves it and makes it undoable."""

import time
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import chain
from pathlib import Path
from random import Random
from typing import Literal

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.advice.choices import NamedPlan
from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context, Request
from gmscreen.errors import NotSaved, Refusal
from gmscreen.features.campaign.restoring import Restore
from gmscreen.history import replay, steps
from gmscreen.history.new_dice import NewDice, correctable
from gmscreen.history.replay import Needed, Revision
from gmscreen.library.shelf import Shelf
from gmscreen.model import soundness
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.tasks import FactsDealt
from gmscreen.model.events import Event
from gmscreen.model.fog import Point
from gmscreen.model.history import History
from gmscreen.model.log import Entry, Line, State, Step, lines
from gmscreen.model.patch import difference
from gmscreen.narration.titles import title
from gmscreen.odds.plans import PlanOdds, plan_odds
from gmscreen.odds.question import Odds, Question, ask
from gmscreen.players import cards, sharing
from gmscreen.players.choices import choices
from gmscreen.players.following import after_roll
from gmscreen.players.screen import PlayersScreen
from gmscreen.storage.attachments import Attachments
from gmscreen.storage.backups import Backup
from gmscreen.storage.store import Store


class Game:
    """A campaign in play, with its log, its undo history and the card on the players' screen.

    A failed save normally refuses the action. With `plays_on`, the action is kept in memory and `unsaved` is set.
    """

    def __init__(
        self, store: Store, random: Random | None = None, *, plays_on: bool = False, home: Path | None = None
    ) -> None:
        self.store = store
        self.library = Shelf(store.campaign.rule_set, home, lambda: self.campaign.rules)
        self.campaign = store.campaign
        self.history = store.history
        self.unsaved: NotSaved | None = None
        self.rehearsing = False
        self._screen = PlayersScreen(lambda file: self.attachments.path(file))
        self.projection = self._screen.projection
        self._random = random or Random()
        self._plays_on = plays_on
        self._pending: list[Entry] = []  # entries that are not on the disk
        self._question: Question | tuple[NamedPlan, ...] | Literal["fight"] | None = None
        self._listeners: list[Callable[[], None]] = []

    def subscribe(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def _notify_listeners(self) -> None:
        for listener in self._listeners:
            listener()

    # Playing

    def apply(self, request: Request, *, force: bool = False, line: str = "") -> Entry:
        """Play a request as one undo step, save it, and return its log entry. `force` overrules the rules."""
        context = Context(Dice(self._random), force, self.entries + 1)
        after, event, step = steps.play(self.campaign, request, context, line)
        entry = self._new_entry(after, event, step)
        before = self.campaign
        self._commit(after, entry, self._with_step(entry), event)
        self._screen.card = after_roll(self.card, before, after, request, event)
        if event.rolls:
            self._question = None
        self._notify_listeners()
        return entry

    def _new_entry(self, campaign: Campaign, event: Event, step: Step | None) -> Entry:
        return Entry(self.entries + 1, campaign.clock, int(time.time()), campaign.scene.name, event, step)

    def _with_step(self, entry: Entry) -> History:
        """Return the undo history with this entry added, and nothing left to redo."""
        return History((*self.history.undoable, entry.number)[-limits.UNDO_STEPS :])

    def _commit(self, campaign: Campaign, entry: Entry, history: History, cause: Event) -> None:
        before = self.campaign
        self._save(campaign, [*self._pending, entry], history)
        self._screen.follow(before, campaign, cause)

    # Going back

    def undo(self) -> Entry:
        """Undo the last step, and return its entry. The undo's own log entry holds the patch for a redo."""
        if not self.history.undoable:
            raise Refusal(self._why_no_undo())
        *earlier, number = self.history.undoable
        undone = self._entry_with_step(number)
        campaign = self._before(undone)
        event = Event(Action.UNDO, subject=title(undone.event), about=number)
        entry = self._new_entry(campaign, event, Step(difference(campaign, self.campaign)))
        self._commit(campaign, entry, History(tuple(earlier), (*self.history.redoable, entry.number)), undone.event)
        self._notify_listeners()
        return undone

    def _why_no_undo(self) -> str:
        last = next((line.entry for line in self.log() if line.state is State.STANDS), None)
        if last is None or self.rehearsing:
            return "There is nothing to undo."
        if last.step is None:
            return f"Undo ends here: entry {last.number} is from before the campaign was upgraded or recovered."
        return f"Undo ends here: it keeps the last {limits.UNDO_STEPS:,} steps, and none from before a recovery."

    def redo(self) -> Entry:
        if not self.history.redoable:
            raise Refusal("There is nothing to redo.")
        *earlier, number = self.history.redoable
        undo = self._entry_with_step(number)
        redone = self._entry_with_step(undo.event.about or 0)
        campaign = self._before(undo)
        entry = self._new_entry(campaign, Event(Action.REDO, subject=title(redone.event), about=redone.number), None)
        self._commit(campaign, entry, History((*self.history.undoable, redone.number), tuple(earlier)), redone.event)
        self._notify_listeners()
        return redone

    def _entry_with_step(self, number: int) -> Entry:
        """Return a log entry for undo or redo, refusing if it or its step cannot be read."""
        entry = self.entry(number)
        if entry is None or entry.step is None:
            raise Refusal(f"Entry {number} cannot be read from the log, so there is no going back past it.")
        return entry

    def _before(self, entry: Entry) -> Campaign:
        campaign = steps.before(self.campaign, entry)
        soundness.check(campaign)  # The undo patch came from a file, so it may be damaged.
        return campaign

    def standing_steps(self) -> Iterator[Entry]:
        """The steps that can be corrected or retracted, newest first."""
        return replay.standing_steps(self.history.undoable, self.entry)

    def can_retract(self, line: Line) -> bool:
        """Whether a line of the log is a request that still stands, and is recent enough to be taken out."""
        step = line.entry.step
        is_a_request = step is not None and step.request is not None
        return is_a_request and line.state is State.STANDS and line.entry.number in self.history.undoable

    def can_correct(self, line: Line) -> bool:
        """Whether a line of the log can be given other dice."""
        step = line.entry.step
        return step is not None and bool(correctable(step)) and self.can_retract(line)

    def last_correctable(self) -> Entry:
        """The newest entry that threw dice and still stands."""
        for entry in self.standing_steps():
            if entry.step and correctable(entry.step):
                return entry
        raise Refusal("There is no recent roll to correct.")

    def work_out(
        self,
        number: int,
        dice: NewDice | None,
        *,
        force: bool = False,
        offered: Sequence[Needed] = (),
    ) -> Revision:
        """Preview the correction of an entry, or its retraction if `dice` is None. Pass the result to `revise`."""
        self._check_revisable(number)
        return replay.revise(self.campaign, self.standing_steps(), number, dice, self._random, force, offered)

    def resist(self, who: int) -> Entry:
        """Turn the save that a creature has just failed into a success, by its Legendary Resistance."""
        from gmscreen.features.fight.resisting import could_resist

        creature = self.campaign.character(who)
        last = next((entry for entry in self.standing_steps() if not self.is_fog(entry)), None)
        if last is None or creature not in could_resist(self.campaign, last.event):
            raise Refusal(f"{creature.name} has not just failed a save, or has no Legendary Resistance left.")
        return self.revise(self.work_out(last.number, NewDice(resisting=who)))

    def _check_revisable(self, number: int) -> None:
        if not 1 <= number <= self.entries:
            raise Refusal(f"There is no entry {number}. The log has {self.entries:,}.")
        if self.rehearsing and number <= self.store.entries:
            raise Refusal(f"Entry {number} is from before the rehearsal. End that first.")
        oldest = self.history.undoable[0] if self.history.undoable else self.entries
        if number < min(oldest, self.entries - limits.UNDO_STEPS):
            return  # Skip the slow look-up: the replay will refuse it as too old.
        line = self.line(number)
        if line is None or (line.entry.step and line.entry.step.request is None):
            raise Refusal(f"Entry {number} only tells of another entry. Change that one, or undo.")
        if line.state is not State.STANDS:
            raise Refusal(f"Entry {number} has been {line.state.value}.")

    def revise(self, revision: Revision, line: str = "") -> Entry:
        """Apply a correction or a retraction from `work_out`, as one undo step."""
        if revision.base is not self.campaign:
            raise Refusal("Play has gone on since that was worked out.")
        step = Step(difference(revision.campaign, self.campaign), line=line)
        entry = self._new_entry(revision.campaign, revision.event, step)
        entry = replace(entry, revised=revision.revised, dropped=revision.dropped)
        self._commit(revision.campaign, entry, self._with_step(entry), revision.target.event)
        self._question = None
        self._notify_listeners()
        return entry

    # Saving

    @property
    def attachments(self) -> Attachments:
        """The pictures and PDFs. They are written even in a rehearsal, since its preparation may be kept."""
        return self.store.attachments

    def _save(self, campaign: Campaign, pending: list[Entry], history: History) -> None:
        if not self.rehearsing:
            try:
                self.store.save(campaign, pending, history)
            except NotSaved as failure:
                if not self._plays_on:
                    raise
                self.unsaved = failure
            else:
                pending = []
                self.unsaved = None
        self.campaign = campaign
        self.history = history
        self._pending = pending

    def save_again(self) -> None:
        """Retry a failed save, if there was one."""
        if self.unsaved:
            self._save(self.campaign, self._pending, self.history)
            self._notify_listeners()

    def move_to(self, folder: Path, *, allow_gaps: bool = False, copied: Container[str] = ()) -> None:
        """Copy the campaign to another folder, unsaved play included, and continue there. The old folder is kept."""
        old = self.store
        self.store = old.copy_to(folder, allow_gaps=allow_gaps, copied=copied)
        old.close()
        self._save(self.campaign, self._pending, self.history)
        self._notify_listeners()

    def restore(self, backup: Backup) -> None:
        """Back up the present state, and then go back to `backup` as one undo step."""
        earlier = backup.read().campaign
        if self.unsaved or self.rehearsing:
            raise Refusal("The present is backed up first, so it must be saved, and not a rehearsal.")
        self.store.back_up()
        self.apply(Restore(earlier, backup.when))

    # The log

    @property
    def entries(self) -> int:
        return self.store.entries + len(self._pending)

    def entry(self, number: int) -> Entry | None:
        """Return a log entry as first written, without later corrections."""
        if self.store.entries < number <= self.entries:
            return self._pending[number - self.store.entries - 1]
        return self.store.entry(number)

    def last_step(self) -> Entry | None:
        """Return the entry that an undo would take back, if there is one."""
        return self.entry(self.history.undoable[-1]) if self.history.undoable else None

    def last_step_but_fog(self) -> Entry | None:
        """As `last_step`, passing over strokes on a map."""
        entries = map(self.entry, reversed(self.history.undoable))
        return next((entry for entry in entries if entry is None or not self.is_fog(entry)), None)

    def is_fog(self, entry: Entry) -> bool:
        """Whether an entry changed a map's fog, or undid or redid such a change. They are too many to tell of."""
        is_about_another = entry.event.action in (Action.UNDO, Action.REDO)
        subject = self.entry(entry.event.about or 0) if is_about_another else entry
        return subject is not None and subject.event.action is Action.FOG

    def newest_first(self) -> Iterator[Entry]:
        return chain(reversed(self._pending), self.store.newest_first())

    def log(self) -> Iterator[Line]:
        """Iterate over the log's lines, newest first, reading from the disk only as needed."""
        return lines(self.newest_first())

    def line(self, number: int) -> Line | None:
        """Return an entry with its corrections and notes, or None if it only refers to another, as an undo does."""
        found = next((line for line in self.log() if line.entry.number <= number), None)
        return found if found and found.entry.number == number else None

    # The players

    @property
    def card(self) -> cards.Card:
        """What is on the players' screen."""
        return self._screen.card

    def ask(self, question: Question) -> Odds:
        """Work out the odds of a question, and remember it for `share`, which works it out again."""
        odds = ask(self.campaign, question.request, question.times, question.force)
        self._question = question
        return odds

    def compare(self, courses: tuple[NamedPlan, ...]) -> list[PlanOdds]:
        """Work out the odds of each plan, and remember the plans for `share`."""
        found = [plan_odds(self.campaign, course.steps) for course in courses]
        self._question = courses
        return found

    @property
    def compared(self) -> tuple[NamedPlan, ...]:
        """The plans of the last question, if it compared any."""
        return self._question if isinstance(self._question, tuple) else ()

    def asked_about_the_fight(self) -> None:
        """Remember for `share` that the last question was the risk of a fight."""
        self._question = "fight"

    def latest_card(self) -> cards.Card:
        """The last roll or odds, as the players may see it."""
        if isinstance(self._question, str):
            from gmscreen.players.risk import fight_sneak_or_talk

            return fight_sneak_or_talk(self.campaign, self.campaign.live, self.library)
        if isinstance(self._question, tuple):
            return choices(self.campaign, self._question)
        if self._question:
            return sharing.odds(self.campaign, self._question)
        return self.latest_result()

    def latest_result(self) -> cards.Card:
        """Return the players' card for the last roll, or the last facts dealt, that still counts."""
        for line in self.log():
            event = line.entry.event
            if line.counts and (event.rolls or event.all_of(FactsDealt)):
                return sharing.result(self.campaign, event)
        raise Refusal("Nothing has been rolled or asked yet, so there is nothing to show.")

    def show(self, card: cards.Card) -> None:
        """Put a card on the players' screen."""
        self._screen.show(card)
        self._notify_listeners()

    def show_map(self, key: int, spot: Point | None = None) -> None:
        """Put what is uncovered of a map on the players' screen, and point at a spot on it if one is given."""
        self.show(self._screen.map_card(self.campaign.game_map(key), spot))

    @property
    def map_on_show(self) -> int | None:
        return self.projection.map if isinstance(self.card, cards.MapCard) else None

    # Rehearsing

    def rehearse(self) -> None:
        """Start a rehearsal: nothing is saved from here until `end_rehearsal`."""
        if self.rehearsing:
            raise Refusal("This is already a rehearsal.")
        if self.unsaved:
            raise Refusal("There is play that is not saved yet. Save it before rehearsing.")
        self.rehearsing = True
        self.history = History()
        self._notify_listeners()

    def end_rehearsal(self) -> Entry | None:
        """Throw away what was played in the rehearsal. What was prepared is kept as one step, which is returned."""
        from gmscreen.history.rehearsal import preparation

        if not self.rehearsing:
            raise Refusal("This is not a rehearsal.")
        keep = preparation(self.campaign, self.standing_steps())
        self.rehearsing = False
        self._screen.follow(self.campaign, self.store.campaign, None)
        self.campaign = self.store.campaign
        self.history = self.store.history
        self._pending = []
        self._question = None
        if keep:
            return self.apply(keep)
        self._notify_listeners()
        return None
