"""Giving characters powers of their own, beside those of their kind."""

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.request import Context, Done, Request, characters, done
from gmscreen.errors import Refusal
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.powers import Multiattack, Power, Repertoire
from gmscreen.rules.check import D20
from gmscreen.rules.dice import expression

_MOST_ATTACKS = 20
_MOST_PARTS = 10
_RECHARGE_DIE = 6


def _without(own: Repertoire, name: str) -> Repertoire:
    folded = names.fold(name)
    return replace(
        own,
        powers=tuple(each for each in own.powers if names.fold(each.name) != folded),
        multiattacks=tuple(each for each in own.multiattacks if folded not in map(names.fold, each.powers)),
    )


def _check(power: Power) -> None:
    limits.within("An attack bonus", power.attack or 0, -limits.NUMBER, limits.NUMBER)
    limits.within("The lowest face of a threat", power.threat, 2, D20)
    limits.within("A critical's multiplier", power.multiplier, 0, _MOST_PARTS)
    limits.at_most("parts of damage", len(power.damage), _MOST_PARTS)
    for part in power.damage:
        expression(part.dice)
    if power.save:
        limits.within("A DC", power.save.dc or 0, 0, limits.NUMBER)
    if power.uses:
        limits.within("The number of uses", power.uses.count, 1, limits.NUMBER)
        if power.uses.per == "recharge" and not power.uses.wait:
            limits.within("The face that recharges", power.uses.recharge, 1, _RECHARGE_DIE)


class GivePower(Request, frozen=True):
    """Adds a power, in place of any of its name. `times` above 1 also makes a multiattack of it."""

    who: tuple[int, ...]
    power: Power
    times: int = 1

    def play(self, campaign: Campaign, context: Context) -> Done:
        power = replace(self.power, name=names.tidy(self.power.name, "A power"))
        _check(power)
        limits.within("The number of attacks in a turn", self.times, 1, _MOST_ATTACKS)
        several = (Multiattack((power.name,) * self.times),) if self.times > 1 else ()
        owners = characters(campaign, self.who)
        for who in owners:
            own = _without(who.own, power.name)
            own = replace(own, powers=(*own.powers, power), multiattacks=(*own.multiattacks, *several))
            campaign = campaign.with_characters(replace(who, own=own))
        return done(campaign, Action.EDIT, whom=owners, changes=[Said(f"power {power.name}")])


class RemovePower(Request, frozen=True):
    who: tuple[int, ...]
    name: str

    def play(self, campaign: Campaign, context: Context) -> Done:
        owners = characters(campaign, self.who)
        for who in owners:
            own = _without(who.own, self.name)
            if own == who.own:
                raise Refusal(f"{who.name} was given no power called “{self.name}”.")
            campaign = campaign.with_characters(replace(who, own=own))
        return done(campaign, Action.EDIT, whom=owners, changes=[Said(f"no power {self.name}")])
