"""The roll of the dying, and her chance of living through it (F6, F7)."""

from collections.abc import Hashable, Sequence
from fractions import Fraction

from gmscreen.engine.measure import Known, Measure
from gmscreen.engine.plan import Attempt, Plan, deal
from gmscreen.engine.request import Context, Done, done, planning
from gmscreen.engine.rolling import Solo
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.care.wounds import with_body
from gmscreen.model.actions import Action
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.rules.check import Check, add_up
from gmscreen.rules.life import DEATH_SAVE, Body, LifeRules
from gmscreen.rules.outcome import Outcome

DIES = Outcome("dies", "Dies", success=False, tone="failure")
LIVES = Outcome("lives", "Lives", success=True, tone="strong")


def _check(campaign: Campaign, who: Character) -> Check:
    modifier = add_up(campaign.rules.health.modifiers(who.health, None))
    return campaign.rules.life.death_save(who.body, modifier)


def _outcomes(check: Check, faces: Sequence[int]) -> dict[Outcome, Fraction]:
    found: dict[Outcome, Fraction] = {}
    for face in faces:
        outcome = check.grade(face + check.modifier, face)
        found[outcome] = found.get(outcome, 0) + Fraction(1, len(faces))
    return found


def _chance_of_dying(life: LifeRules, body: Body, outcomes: dict[Outcome, Fraction]) -> Fraction:
    """A roll that changes nothing is as if it was never made, so the others share its chance.

    If 9 faces fail, 10 hold and 1 rallies, the next roll that matters fails 9 times in 10.
    """
    dead = Fraction(0)
    going = [(body, Fraction(1))]
    while going:
        following: dict[str, tuple[Body, Fraction]] = {}
        for before, chance in going:
            if before.health.life == "dead":
                dead += chance
            if not before.health.dying:
                continue
            ways = [(life.after_death_save(before, outcome), likely) for outcome, likely in outcomes.items()]
            ways = [(after, likely) for after, likely in ways if after != before]
            whole = sum(likely for _, likely in ways)
            for after, likely in ways:
                _, earlier = following.get(repr(after.health), (after, 0))
                following[repr(after.health)] = (after, earlier + chance * likely / whole)
        going = list(following.values())
    return dead


class DeathSave(Solo, frozen=True):
    def plan(self, campaign: Campaign, context: Context) -> Plan:
        who = campaign.character(self.who)
        if not who.health.dying:
            raise Refusal(f"{who.name} is not dying.")
        rollers = deal([Attempt(who, _check(campaign, who))], self.approach.given, self.approach.named)
        return Plan(rollers, secret=not who.pc if self.approach.secret is None else self.approach.secret)

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        who = campaign.cast[self.who]
        body = campaign.rules.life.after_death_save(who.body, results[0].outcome)
        campaign, changes = with_body(campaign, who, body)
        return done(campaign, Action.DEATH_SAVE, [who], changes=changes)

    def this_roll(self, campaign: Campaign) -> dict[Outcome, Fraction]:
        """The chances of the one die, the worst outcome first."""
        who = campaign.character(self.who)
        check = _check(campaign, who)
        found: dict[Outcome, Fraction] = {}
        for outcome, chance in _outcomes(check, range(1, check.die + 1)).items():
            if campaign.rules.life.after_death_save(who.body, outcome).health.life == "dead":
                outcome = DIES
            found[outcome] = found.get(outcome, 0) + chance
        return {outcome: found[outcome] for outcome in sorted(found, key=lambda outcome: outcome.success)}

    def title(self, campaign: Campaign, times: int) -> str:
        return DEATH_SAVE

    def measure(self, campaign: Campaign, times: int) -> Measure:
        """If she is left alone to the end. A die that is on the table counts for the first roll."""
        life = campaign.rules.life
        (attempt,) = self.plan(campaign, planning()).rollers
        check = attempt.check
        body = attempt.who.body
        if attempt.faces or attempt.called is not None:
            body = life.after_death_save(body, check.grade(attempt.base + sum(attempt.faces)))
        dies = _chance_of_dying(life, body, _outcomes(check, range(1, check.die + 1)))
        return Known(f"{attempt.who.name}, left alone", {DIES: dies, LIVES: 1 - dies}, "lives")

    def digest(self, results: Sequence[Result]) -> Hashable:
        return results[0].outcome if results else None
