"""An attack roll (F8)."""

from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits, names
from gmscreen.engine.measure import Grade, Measure, Settled
from gmscreen.engine.plan import Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import Context, Done, done
from gmscreen.engine.rolling import Solo
from gmscreen.engine.throwing import Result
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.prose.armor import touch_ac
from gmscreen.rules.check import Band, Check, Modifier
from gmscreen.rules.conditions import ATTACK, DEFENCE
from gmscreen.rules.outcome import Outcome

MISS = Outcome("miss", "Misses", success=False, tone="failure")
HIT = Outcome("hit", "Hits", success=True, tone="strong")
UNJUDGED = Outcome("rolled", "Ask if it hits", success=True)


class Defence(NamedTuple):
    """What an attack must meet. The `value` is None if nothing gives it."""

    name: str
    value: int | None


def judged(check: Check, needed: int) -> Check:
    """An attack's check, set against a defence of that number."""
    return replace(check, bands=(Band(HIT, needed),), floor=MISS, naturals_decide=True)


class Attack(Solo, frozen=True):
    """`damage` is what the answer offers to deal, if it hits."""

    name: str
    bonus: int
    at: int | None = None
    defence: str = "AC"
    damage: str = ""
    touch: bool = False

    def against(self, campaign: Campaign) -> Defence:
        """The roll's own target, or else the victim's defence. A touch meets the full AC if her block has no other."""
        name = "touch AC" if self.touch else self.defence
        if self.approach.target:
            return Defence(name, campaign.rules.thresholds(self.approach.target)[0])
        if self.at is None or self.defence not in campaign.rules.defences:
            return Defence(name, None)
        victim = campaign.character(self.at)
        if not self.touch:
            return Defence(name, campaign.defence(victim, self.defence))
        printed = touch_ac(victim.block)
        if printed is None:
            return Defence("full AC", campaign.defence(victim))
        return Defence(name, printed + campaign.defence_shift(victim))

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        limits.within("An attack bonus", self.bonus, -limits.NUMBER, limits.NUMBER)
        if self.approach.take:
            context.forbid(f"Nobody can take {self.approach.take} on an attack.")
        planner = Planner(campaign, context, self.approach)
        exposed = [-level for who in self.aimed_at() for level in campaign.leanings(campaign.character(who), DEFENCE)]
        attempt = planner.attempt(campaign.character(self.who), ATTACK, None, leanings=exposed)
        bonus = (Modifier(names.tidy(self.name, "An attack"), self.bonus),)
        check = replace(attempt.check, sheet=bonus, floor=UNJUDGED)
        defence, needed = self.against(campaign)
        if needed is not None:
            check = replace(judged(check, needed), target=f"{defence} {needed}")
        plan = planner.plan([replace(attempt, check=check)])
        return replace(plan, secret_target=self.at is not None and not campaign.character(self.at).pc)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        targets = [campaign.character(who) for who in self.aimed_at()]
        return done(campaign, Action.STRIKE_AT, [results[0].who], targets, subject=self.name)

    def aimed_at(self) -> tuple[int, ...]:
        return () if self.at is None else (self.at,)

    def measure(self, campaign: Campaign, times: int) -> Measure:
        if self.against(campaign).value is None:
            return Settled(f"{self.name}, with no {self.defence} known", (UNJUDGED,), UNJUDGED, "")
        return Grade(HIT, MISS, "hits") if times == 1 else super().measure(campaign, times)
