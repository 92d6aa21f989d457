"""The party's loot."""

import re

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, done
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.spoils import LootChanged
from gmscreen.model.spoils import Loot

_MOST_THINGS = 1_000
# “50 gp”, “1,200gp” or “-2 torches”. The number of “+1 longsword” or “10-foot pole” is part of the name.
_COUNTED = re.compile(r"(?P<count>-?(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9}))(?:\s+|(?=[csegp]p$))(?P<name>\S.*)", re.I)


def _same(name: str, other: str) -> bool:
    return names.fold(name) == names.fold(other)


class AddLoot(Request, frozen=True):
    """Add to the party's loot, or with a count below 0, take from it."""

    name: str
    count: int = 1

    def play(self, campaign: Campaign, context: Context) -> Done:
        name = names.tidy(self.name, "A piece of loot")
        if not self.count:
            raise Refusal("A count of 0 changes nothing.")
        held = campaign.spoils.loot
        old = next((each for each in held if _same(each.name, name)), Loot(name, 0))
        new = Loot(old.name, old.count + self.count)
        if new.count < 0:
            raise Refusal(f"The party has only {old.count:,} {old.name}." if old.count else f"The party has no {name}.")
        limits.within("A count of loot", new.count, 0, limits.SUM)
        changed = (new if each is old else each for each in held) if old.count else (*held, new)
        loot = tuple(each for each in changed if each.count)
        limits.at_most("kinds of loot", len(loot), _MOST_THINGS)
        campaign = replace(campaign, spoils=replace(campaign.spoils, loot=loot))
        return done(campaign, Action.LOOT, changes=[LootChanged(new.name, self.count, new.count)])


def read_loot(text: str) -> AddLoot:
    """A name, perhaps after a count."""
    if found := _COUNTED.fullmatch(names.plain_minus(text.strip()[:1]) + text.strip()[1:]):
        return AddLoot(found["name"], int(found["count"].replace(",", "")))
    if not any(map(str.isalpha, text)):
        raise Refusal("Say what the loot is, such as 50 gp or silver key.")
    return AddLoot(text)
