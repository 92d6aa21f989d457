"""Getting uses back, by a recharge roll or by hand."""

from fractions import Fraction
from typing import ClassVar

from gmscreen import limits, names
from gmscreen.engine.clock import Changed
from gmscreen.engine.loose import throw_loose
from gmscreen.engine.measure import Known, Measure
from gmscreen.engine.plan import Loose, Plan
from gmscreen.engine.request import Context, Done, Request, done, planning
from gmscreen.engine.rolling import Rolling
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.fight import uses
from gmscreen.model.actions import Action, Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.changes.common import Said
from gmscreen.model.character import Character
from gmscreen.model.powers import Power
from gmscreen.model.spent import with_spent
from gmscreen.rules.dice import expression
from gmscreen.rules.outcome import FAILURE, SUCCESS

RECHARGE_DIE = 6


def rechargeable(campaign: Campaign, who: Character) -> list[Power]:
    """The powers that a d6 brings back."""
    return [power for power in campaign.repertoire(who).powers if _lowest_face(power)]


def spent_recharges(campaign: Campaign, who: Character) -> list[Power]:
    """The spent powers that a d6 brings back. Of those that share their uses, it is the first."""
    found: dict[str, Power] = {}
    for power in rechargeable(campaign, who) if who.spent else ():
        if power.uses and (key := uses.tally_of(who, power.name, power.uses).key) in who.spent:
            found.setdefault(key, power)
    return list(found.values())


def _lowest_face(power: Power) -> int:
    return power.uses.recharge if power.uses and not power.uses.wait else 0


def recharged(campaign: Campaign, who: Character, power: Power, face: int) -> Changed:
    """Applies the d6 of a recharge."""
    if power.uses is None or face < _lowest_face(power):
        return Changed(campaign, [Said(f"{who.name}’s {power.name} does not recharge (d6: {face})")])
    campaign = with_spent(campaign, who.id, uses.tally_of(who, power.name, power.uses).key, 0)
    return Changed(campaign, [Said(f"{who.name}’s {power.name} recharges (d6: {face})")])


class Recharge(Rolling, frozen=True):
    """Rolls the d6 for a spent power, which is given by name."""

    who: int
    power: str

    area: ClassVar[Area] = Area.FIGHT
    once: ClassVar[bool] = True

    def _power(self, campaign: Campaign) -> Power:
        who = campaign.character(self.who)
        for power in rechargeable(campaign, who):
            if names.fold(power.name) == names.fold(self.power):
                return power
        raise Refusal(f"{who.name} has no power called {self.power} that recharges on a d6.")

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        who = campaign.character(self.who)
        power = self._power(campaign)
        if power.uses and uses.left(campaign, who, power) == power.uses.count:
            raise Refusal(f"{who.name}’s {power.name} is not spent.")
        die = Loose("Recharge", expression(f"1d{RECHARGE_DIE}"), note=f"{_lowest_face(power)} or more")
        return Plan(secret=not who.pc, secret_target=True, loose=(die,))

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        who = campaign.character(self.who)
        power = self._power(campaign)
        face = throw_loose(context.dice, expression(f"1d{RECHARGE_DIE}"), self.approach.loose.get(0, ())).total
        limits.within(f"The face of a d{RECHARGE_DIE}", face, 1, RECHARGE_DIE)
        campaign, changes = recharged(campaign, who, power, face)
        return done(campaign, Action.RECHARGE, [who], subject=power.name, changes=changes)

    def rollers(self, campaign: Campaign) -> tuple[int, ...]:
        return ()

    def title(self, campaign: Campaign, times: int) -> str:
        return f"Recharge {self.power}"

    def is_known_to_players(self, campaign: Campaign) -> bool:
        return campaign.character(self.who).pc

    def measure(self, campaign: Campaign, times: int) -> Measure:
        self.plan(campaign, planning(force=True))
        misses = Fraction(min(RECHARGE_DIE, _lowest_face(self._power(campaign)) - 1), RECHARGE_DIE) ** times
        return Known(self.title(campaign, times), {FAILURE: misses, SUCCESS: 1 - misses}, "recharges")


class SetUses(Request, frozen=True):
    """Sets what is left of one of the counters that `uses.tallies` lists."""

    who: int
    counter: str
    left: int

    def play(self, campaign: Campaign, context: Context) -> Done:
        who = campaign.character(self.who)
        tally = names.pick(self.counter, ((each.name, each) for each in uses.tallies(campaign, who)), "counter")
        limits.within(f"What is left of {tally.name}", self.left, 0, tally.most)
        campaign = with_spent(campaign, who.id, tally.key, tally.most - self.left)
        return done(campaign, Action.SET_USES, [who], subject=tally.name, detail=f"{self.left} of {tally.most}")


class SpendUse(Request, frozen=True):
    """Counts one use of a power, and leaves what it does to the GM."""

    who: int
    power: Power

    def play(self, campaign: Campaign, context: Context) -> Done:
        who = campaign.character(self.who)
        campaign = uses.spend(campaign, who, self.power, context)
        note = uses.yours_to_apply(self.power.text)
        return done(campaign, Action.SPEND_USE, [who], subject=self.power.name, changes=[note])
