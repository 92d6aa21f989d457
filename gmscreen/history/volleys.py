"""Plain attacks and the damage typed straight after them, which a correction treats as belonging together."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gmscreen.model.actions import Action
from gmscreen.model.events import Event
from gmscreen.model.log import Entry

_MISSED = "No damage, since the attack missed"


def voided(damage: Event) -> Event:
    """What stands in the log for damage whose attack has become a miss."""
    return Event(Action.TITLED, damage.who, subject=_MISSED)


def is_voided(event: Event) -> bool:
    return event == voided(event)


def _is_damage(event: Event) -> bool:
    return event.action is Action.HURT or is_voided(event)


def may_be_in_a_volley(entry: Entry) -> bool:
    return entry.event.action is Action.STRIKE_AT or _is_damage(entry.event)


def _hits(event: Event | None) -> bool:
    return event is not None and any(roll.succeeded for roll in event.rollers)


class Volley(NamedTuple):
    """The attacks on a victim that came just before some damage to it.

    `now` gives the event of each entry that has been played again, or None for one that was retracted.
    """

    attacks: tuple[Entry, ...]
    damage: Entry

    def lost_hits(self, now: Mapping[int, Event | None]) -> list[int]:
        """The numbers of the entries that hit before, and no longer do."""
        hits = (each for each in self.attacks if _hits(each.event))
        return [each.number for each in hits if not _hits(now.get(each.number, each.event))]

    def has_no_cause(self, now: Mapping[int, Event | None]) -> bool:
        """Whether the damage followed a hit, and none is left. Damage to several at once has another cause too."""
        if len(self.damage.event.who) > 1 or any(_hits(now.get(each.number, each.event)) for each in self.attacks):
            return False
        return is_voided(self.damage.event) or bool(self.lost_hits(now))

    def is_retracted(self, now: Mapping[int, Event | None]) -> bool:
        return all(now.get(each.number, each.event) is None for each in self.attacks)


def volleys(oldest_first: Iterable[Entry]) -> dict[int, Volley]:
    """The volley of each entry of damage that has one, by the entry's number."""
    found = {}
    attacks: list[Entry] = []
    has_dealt = False
    for entry in oldest_first:
        if entry.event.action is Action.STRIKE_AT:
            attacks = [entry] if has_dealt else [*attacks, entry]
            has_dealt = False
        elif _is_damage(entry.event):
            has_dealt = True
            victims = {who.id for who in entry.event.who}
            if aimed := tuple(each for each in attacks if any(who.id in victims for who in each.event.whom)):
                found[entry.number] = Volley(aimed, entry)
        else:
            attacks = []
    return found
