"""Correcting or retracting an old step: going back to before it, and playing everything since again."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.dice import RecordedDice
from gmscreen.engine.request import Context, Request
from gmscreen.errors import Forbidden, Refusal
from gmscreen.history import steps
from gmscreen.history.new_dice import NewDice, corrected
from gmscreen.model import soundness
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Replayed, Warned
from gmscreen.model.draws import Draw
from gmscreen.model.events import Event
from gmscreen.model.log import Corrections, Entry, Step
from gmscreen.narration.events import in_brief
from gmscreen.narration.titles import title


class Needed(NamedTuple):
    """A PC's die that a step did not have, and now needs."""

    entry: int
    whose: str
    draw: Draw


class Revision(NamedTuple):
    """A correction that has been worked out and not yet made, so that the GM can see it first."""

    base: Campaign  # what it was worked out from
    campaign: Campaign
    event: Event
    revised: tuple[Entry, ...]
    dropped: tuple[int, ...]
    target: Entry  # as it will stand; for a retraction, as it stood
    needed: tuple[Needed, ...]


class _Played(NamedTuple):
    entry: Entry
    step: Step
    before: Campaign


def standing_steps(undoable: Sequence[int], entry: Callable[[int], Entry | None]) -> Iterator[Entry]:
    """The steps that made the present campaign, newest first, each as its last correction left it."""
    corrections = Corrections()
    for number in reversed(undoable):
        found = entry(number)
        if found is None or found.step is None:
            return
        if found.step.request is None:
            corrections.add(found)
        elif number not in corrections.dropped:
            yield corrections.revised.get(number, found)


def _wound_back(campaign: Campaign, newest_first: Iterator[Entry], number: int) -> list[_Played]:
    """The steps from that one on, oldest first, each with the campaign before it."""
    played = []
    for entry in newest_first:
        if entry.number < number:
            break
        assert entry.step
        campaign = steps.before(campaign, entry)
        played.append(_Played(entry, entry.step, campaign))
        if entry.number == number:
            soundness.check(campaign)
            return played[::-1]
    raise Refusal(
        f"Entry {number} is too old to change. That can be done to the last {limits.UNDO_STEPS:,} steps, "
        "but not to one from before the campaign was upgraded or recovered."
    )


def revise(
    campaign: Campaign,
    newest_first: Iterator[Entry],
    number: int,
    dice: NewDice | None,
    random: Random,
    force: bool,
    offered: Sequence[Needed] = (),
) -> Revision:
    """Gives a standing step other `dice` or, with None, leaves it out. `force` drops what then cannot be played.

    A step that now needs more or fewer real dice is kept, and the event warns of it.
    What an earlier revision `needed` may be `offered`, with the faces that it is to have.
    """
    first, *later = _wound_back(campaign, newest_first, number)
    replay = _Replay(first.before, random, offered)
    if dice is None:
        replay.drop(first.entry)
    else:
        replay.play(first._replace(step=replace(first.step, draws=corrected(first.step, dice))))
    for played in later:
        try:
            replay.play(played)
        except Refusal as refusal:
            reason = f"Entry {played.entry.number} ({title(played.entry.event)}) could no longer be played: {refusal}"
            if not force:
                raise Forbidden(f"{reason} Overruling drops it.") from None
            replay.drop(played.entry, str(refusal))
    action = Action.RETRACT if dice is None else Action.CORRECT
    event = Event(action, about=number, changes=(*replay.warnings, *replay.changes))
    target = next((entry for entry in replay.revised if entry.number == number), first.entry)
    after = replace(replay.campaign, next_id=max(replay.campaign.next_id, campaign.next_id))
    return Revision(campaign, after, event, tuple(replay.revised), tuple(replay.dropped), target, tuple(replay.needed))


def _whose(original: Campaign, now: Campaign, draw: Draw) -> str:
    who = now.cast.get(draw.who) or original.cast.get(draw.who)
    return f"{who.name}’s {draw.what}" if who else "the roll"


def _bars_only_newcomers(was: Event, now: Event) -> bool:
    """Whether all that had to be overruled is about rollers who had no part in it before."""
    earlier = {roll.who.id for roll in was.rollers}
    newcomers = tuple(f"{roll.who.name} " for roll in now.rollers if roll.who.id not in earlier)
    return all(reason.startswith(newcomers) for reason in now.overruled)


class _Replay:
    def __init__(self, campaign: Campaign, random: Random, offered: Sequence[Needed]) -> None:
        self.campaign = campaign
        self.revised: list[Entry] = []
        self.dropped: list[int] = []
        self.changes: list[Replayed] = []
        self.warnings: list[Warned] = []
        self.needed: list[Needed] = []
        self._offered = offered
        self._random = random

    def drop(self, entry: Entry, why: str = "") -> None:
        self.dropped.append(entry.number)
        self.changes.append(Replayed(entry.number, in_brief(entry.event), None, why))

    def play(self, played: _Played) -> None:
        from gmscreen import catalogue

        entry, step, original = played
        try:
            request = catalogue.read(step.request or {})
        except msgspec.ValidationError:
            raise Refusal("The log does not say what it asked for.") from None
        # Later steps know characters and scenes by id, so each must get the id that it got the first time.
        before = replace(self.campaign, next_id=max(self.campaign.next_id, original.next_id))
        try:
            after, event, again, dice = self._attempt(before, request, played, force=step.force)
        except Forbidden:
            # Someone who is new to a step, and unfit for it, must not cost the others their dice.
            after, event, again, dice = self._attempt(before, request, played, force=True)
            if not _bars_only_newcomers(entry.event, event):
                raise
            for reason in event.overruled:
                self.warnings.append(Warned(f"Entry {entry.number} is kept by overruling: {reason.rstrip('.')}"))
        for draw in dice.newcomers:
            if draw.who in before.cast and before.cast[draw.who].pc:
                self.needed.append(Needed(entry.number, _whose(original, before, draw), draw))
        for draw in dice.made_up:
            self.warnings.append(
                Warned(f"In entry {entry.number} the app rolls a die for {_whose(original, before, draw)}")
            )
        for draw in dice.set_aside:
            self.warnings.append(
                Warned(f"Entry {entry.number} no longer uses a die of {_whose(original, before, draw)}")
            )
        self.campaign = after
        revised = replace(entry, clock=after.clock, scene=after.scene.name, event=event, step=again)
        if revised != entry:
            self.revised.append(revised)
        if event != entry.event and in_brief(event) != in_brief(entry.event):
            self.changes.append(Replayed(entry.number, in_brief(entry.event), in_brief(event)))

    def _attempt(
        self, before: Campaign, request: Request, played: _Played, *, force: bool
    ) -> tuple[Campaign, Event, Step, RecordedDice]:
        entry, step, _ = played
        offered = [each.draw for each in self._offered if each.entry == entry.number]
        dice = RecordedDice(self._random, step.draws, step.rounds, offered)
        after, event, again = steps.play(before, request, Context(dice, force, entry.number), step.line)
        dice.set_unused_aside()
        return after, event, again, dice
