"""Correcting or retracting an old step: going back to before it, and playing everything since again."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile
from random import Random
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.dice import RecordedDice
from gmscreen.engine.request import Context, Request
from gmscreen.errors import Forbidden, Refusal
from gmscreen.features.fight.power_dice import purpose
from gmscreen.history import steps
from gmscreen.history.new_dice import NewDice, corrected
from gmscreen.history.volleys import Volley, may_be_in_a_volley, voided, volleys
from gmscreen.model import soundness
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Replayed, Warned
from gmscreen.model.draws import Draw, Role
from gmscreen.model.events import Event
from gmscreen.model.log import Corrections, Entry, Step
from gmscreen.names import listed
from gmscreen.narration.events import in_brief
from gmscreen.narration.titles import title


class Needed(NamedTuple):
    """A die that a PC did not roll in the original step, but must roll in its replay."""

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
    """A logged step, with the campaign as it was before it."""

    entry: Entry
    step: Step
    before: Campaign


def standing_steps(undoable: Sequence[int], entry: Callable[[int], Entry | None]) -> Iterator[Entry]:
    """Yield the steps that are neither undone nor retracted, newest first, each with its corrections applied."""
    corrections = Corrections()
    for number in reversed(undoable):
        found = entry(number)
        if found is None or found.step is None:
            return
        if found.step.request is None:
            corrections.add(found)
        elif number not in corrections.dropped:
            yield corrections.revised.get(number, found)


def _rewind(campaign: Campaign, newest_first: Iterator[Entry], number: int) -> list[_Played]:
    """Undo back to entry `number`, and return the steps from there on, oldest first."""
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
    """Work out the result of giving a step other `dice` or, if `dice` is None, of retracting it.

    A later step that can no longer be played is refused, or dropped with `force`. Damage that was typed
    straight after a hit goes with the hit, and comes back with it.

    A step that now needs more or fewer real dice is kept, and the event warns of it. `offered` supplies faces for the
    dice that an earlier attempt listed in `Revision.needed`.
    """
    first, *later = _rewind(campaign, newest_first, number)
    lead_up = list(takewhile(may_be_in_a_volley, newest_first))
    damage = volleys([*reversed(lead_up), *(played.entry for played in (first, *later))])
    replay = _Replay(first.before, random, offered, damage)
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


def _draw_name(original: Campaign, now: Campaign, draw: Draw) -> str:
    """Describe a draw for a warning, as in “Ash’s Stealth”."""
    who = now.cast.get(draw.who) or original.cast.get(draw.who)
    if who and draw.role is not Role.LOOSE:
        return f"{who.name}’s {draw.what}"
    dice = f"{draw.count}d{draw.sides}"
    if who:
        return f"the {dice} for {who.name}"
    return f"the {dice} ({use.lower()})" if (use := purpose(draw.who)) else f"the {dice}"


def _unused_name(original: Campaign, now: Campaign, draw: Draw) -> str:
    """Describe real dice that a replay leaves out. A check may lose one die and keep another."""
    name = _draw_name(original, now, draw)
    return name if draw.role is Role.LOOSE else f"a die of {name}"


def _bars_only_newcomers(was: Event, now: Event) -> bool:
    """Whether every overruled rule concerns a roller who was not in the original step."""
    earlier = {roll.who.id for roll in was.rollers}
    newcomers = tuple(f"{roll.who.name} " for roll in now.rollers if roll.who.id not in earlier)
    return all(reason.startswith(newcomers) for reason in now.overruled)


class _Replay:
    """Plays logged steps again, and collects what came out differently."""

    def __init__(
        self, campaign: Campaign, random: Random, offered: Sequence[Needed], damage: Mapping[int, Volley]
    ) -> None:
        self.campaign = campaign
        self.revised: list[Entry] = []
        self.dropped: list[int] = []
        self.changes: list[Replayed] = []
        self.warnings: list[Warned] = []
        self.needed: list[Needed] = []
        self._offered = offered
        self._random = random
        self._volleys = damage
        self._events: dict[int, Event | None] = {}  # by entry, as each came out; None for one that was dropped

    def drop(self, entry: Entry, why: str = "") -> None:
        self.dropped.append(entry.number)
        self._events[entry.number] = None
        self.changes.append(Replayed(entry.number, in_brief(entry.event), None, why))

    def play(self, played: _Played) -> None:
        """Replay one step, unless it is the damage of a hit that is gone."""
        entry = played.entry
        volley = self._volleys.get(entry.number)
        if volley is None or not volley.has_no_cause(self._events):
            self._play_again(played)
            for hit in volley.lost_hits(self._events) if volley else ():
                self.warnings.append(
                    Warned(f"The damage of entry {entry.number} stays. Retract it if entry {hit} dealt it")
                )
        elif volley.is_retracted(self._events):
            self.drop(entry, "Its attack is retracted.")
        else:
            # It keeps its request and its dice, for a correction that makes the attack a hit again.
            self._keep(entry, voided(entry.event), replace(played.step, back=None))

    def _play_again(self, played: _Played) -> None:
        """Replay one step with its recorded dice, and note any differences and warnings."""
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
            # If the rules bar only a roller who is new to the step, overrule them, so that the others' rolls stay.
            after, event, again, dice = self._attempt(before, request, played, force=True)
            if not _bars_only_newcomers(entry.event, event):
                raise
            for reason in event.overruled:
                self.warnings.append(Warned(f"Entry {entry.number} is kept by overruling: {reason.rstrip('.')}"))
        for draw in dice.newcomers:
            if draw.who in before.cast and before.cast[draw.who].pc:
                self.needed.append(Needed(entry.number, _draw_name(original, before, draw), draw))
        for draw in dice.made_up:
            self.warnings.append(
                Warned(f"In entry {entry.number} the app rolls a die for {_draw_name(original, before, draw)}")
            )
        if unused := [_unused_name(original, before, draw) for draw in dice.set_aside]:
            self.warnings.append(Warned(f"Entry {entry.number} no longer uses {listed(unused)}"))
        self.campaign = after
        self._keep(entry, event, again)

    def _keep(self, entry: Entry, event: Event, step: Step) -> None:
        """Note how a step came out, in the campaign as it now is."""
        self._events[entry.number] = event
        revised = replace(entry, clock=self.campaign.clock, scene=self.campaign.scene.name, event=event, step=step)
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
