"""The plain attack that each character last rolled from the Stat block's boxes, as the log has it."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

import msgspec

from gmscreen.features.fight.powers import UsePower
from gmscreen.model.log import Entry
from gmscreen.model.powers import Power

PLAIN_ATTACK = "attack"  # the name of its power
_ENTRIES_READ = 300


def last_plain_attacks(newest_first: Iterable[Entry]) -> dict[int, Power]:
    """Each one's power, by attacker."""
    found: dict[int, Power] = {}
    for entry in islice(newest_first, _ENTRIES_READ):
        request = entry.step.request if entry.step and entry.event.subject == PLAIN_ATTACK else None
        if request and request.get("do") == UsePower.__name__:
            with suppress(msgspec.ValidationError):
                use = msgspec.convert(request, UsePower, str_keys=True)
                if use.power.attack is not None:
                    found.setdefault(use.who, use.power)
    return found


def as_typed(power: Power) -> tuple[str, str]:
    """A plain attack's bonus and damage, as its boxes have them."""
    return f"{power.attack:+}", power.damage[0].dice if power.damage else ""
