"""The plain attack that each character last rolled from the Stat block's boxes, as the log has it."""

from collections.abc import Iterable
from itertools import islice

from gmscreen.features.fight.powers import UsePower
from gmscreen.history.logged_requests import request_in
from gmscreen.model.log import Entry
from gmscreen.model.powers import Power

PLAIN_ATTACK = "attack"  # the name of its power
_ENTRIES_READ = 300


def last_plain_attacks(newest_first: Iterable[Entry]) -> dict[int, Power]:
    """Each one's power, by attacker."""
    found: dict[int, Power] = {}
    for entry in islice(newest_first, _ENTRIES_READ):
        use = request_in(entry, UsePower) if entry.event.subject == PLAIN_ATTACK else None
        if use and use.power.attack is not None:
            found.setdefault(use.who, use.power)
    return found


def as_typed(power: Power) -> tuple[str, str]:
    """A plain attack's bonus and damage, as its boxes have them."""
    return f"{power.attack:+}", power.damage[0].dice if power.damage else ""
