"""What a PC has really dealt in the logged fights, as a figure to offer in place of the typical one."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from gmscreen import limits
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.care import Wounds
from gmscreen.model.changes.fight import TurnBegins
from gmscreen.model.events import Event
from gmscreen.model.log import Line
from gmscreen.rules.conditions import ATTACK
from gmscreen.rules.life import DEATH_SAVE

LEAST_TURNS = 12
_MOST_TURNS = 36  # the latest, since a PC grows
_MOST_LINES = 5_000
_USUAL_SHARE_OF_HITS = Fraction(65, 100)


class RealAverage(NamedTuple):
    turns: int
    dealt: Fraction  # in a turn, after misses
    deals: int  # the same before misses, which is what the `deals` field holds


def real_average(campaign: Campaign, log: Iterable[Line], pc: int) -> RealAverage | None:
    """The average of a PC's latest turns, from a log that is newest first. None until there are a dozen with damage.

    A turn counts whatever damage the other side took in it, since the GM often types only that. Misses are taken from
    the PC's logged attack rolls if there are a dozen, and are otherwise the usual share.
    """
    turns = list(islice(_turns_of(log, pc), _MOST_TURNS))
    events = [event for turn in turns for event in turn]
    wounds = (each for event in events for each in event.all_of(Wounds))
    total = sum(-each.change for each in wounds if each.change < 0 and _is_an_enemy(campaign, each.who.id))
    if len(turns) < LEAST_TURNS or not total:
        return None
    rolls = (roll for event in events for roll in event.rollers if roll.who.id == pc)
    hits = [roll.succeeded for roll in rolls if roll.skill == ATTACK and roll.target]
    share = Fraction(sum(hits), len(hits)) if len(hits) >= LEAST_TURNS and any(hits) else _USUAL_SHARE_OF_HITS
    dealt = Fraction(total, len(turns))
    return RealAverage(len(turns), dealt, min(limits.NUMBER, max(1, round(dealt / share))))


def _is_an_enemy(campaign: Campaign, who: int) -> bool:
    character = campaign.cast.get(who) or campaign.removed.get(who)
    return character is None or not character.with_party


def _turns_of(log: Iterable[Line], pc: int) -> Iterator[list[Event]]:
    """The events of each finished turn of a PC, newest first.

    Turns spent dying are passed over, as is one that the fight's end cut off before anything happened.
    """
    since: list[Event] | None = None  # None until the end of a turn has been met
    ends_the_fight = False
    for line in islice(log, _MOST_LINES):
        if not line.counts:
            continue
        event = line.entry.event
        begins = event.first_of(TurnBegins)
        if begins and begins.who.id == pc and since is not None:
            is_cut_off = ends_the_fight and not since
            if not is_cut_off and not _was_dying(since, pc):
                yield since
        if event.action is Action.START_FIGHT:
            since = None
        elif begins or event.action is Action.END_FIGHT:
            since = []
            ends_the_fight = begins is None
        elif since is not None:
            since.append(event)


def _was_dying(turn: Iterable[Event], pc: int) -> bool:
    return any(roll.who.id == pc and roll.skill == DEATH_SAVE for event in turn for roll in event.rolls)
