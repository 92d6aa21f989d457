"""Throwing the dice of a plan, and the shape of every operation that rolls."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.log import Roll
from gmscreen.operations.approach import Approach
from gmscreen.operations.plan import Attempt, Plan
from gmscreen.operations.request import Context, Done, Request
from gmscreen.rules.care import ENDURANCE
from gmscreen.rules.check import D20, LOSE, WIN, Check, Side, succeeded
from gmscreen.rules.record import Record
from gmscreen.rules.ruleset import RuleSet


class Result(Record, frozen=True):
    """How it went for one roller."""

    who: Character
    check: Check
    total: int
    outcome: str
    lost_to: tuple[int, ...] = ()

    @property
    def margin(self) -> int:
        return self.total - self.check.bands[0].lowest


class Rolling(Request, frozen=True, kw_only=True):
    approach: Approach = Approach()

    def plan(self, campaign: Campaign, context: Context) -> Plan:
        raise NotImplementedError

    def settle(self, campaign: Campaign, results: tuple[Result, ...], context: Context) -> Done:
        """Applies the consequences."""
        raise NotImplementedError

    def play(self, campaign: Campaign, context: Context) -> Done:
        plan = self.plan(campaign, context)
        results, rolls = throw(campaign.rules, plan, context.dice, self.approach.secret is False)
        campaign, event = self.settle(spend(campaign, plan), results, context)
        return Done(campaign, replace(event, rolls=rolls, secret=plan.secret and bool(rolls)))


def spend(campaign: Campaign, plan: Plan) -> Campaign:
    """Uses up the advantage that was waiting for an Endurance check."""
    for attempt in (*plan.rollers, *plan.helpers, *(a for a in plan.opponents if a.check.dice)):
        if attempt.check.skill == ENDURANCE and attempt.who.health.next_endurance:
            campaign = campaign.with_health(attempt.who.id, next_endurance=0)
    return campaign


def throw(rules: RuleSet, plan: Plan, dice: Random, in_the_open: bool) -> tuple[tuple[Result, ...], tuple[Roll, ...]]:
    def thrown(attempt: Attempt, check: Check, role: str) -> Roll:
        hidden = plan.secret or not (attempt.who.pc or in_the_open) or attempt.who.unseen
        return replace(_roll(attempt, check, dice), role=role, secret=hidden)

    helpers = [thrown(attempt, attempt.check, "helper") for attempt in plan.helpers]
    helping = sum(succeeded(roll.outcome) for roll in helpers)
    opponents = [thrown(attempt, attempt.check, "opponent") for attempt in plan.opponents]
    results, rolls, winners = [], [], set()
    for attempt in plan.rollers:
        check = plan.aided(attempt.check, helping)
        roll, lost_to, remarks = thrown(attempt, check, "roller"), [], []
        for place, (other, theirs) in enumerate(zip(plan.opponents, opponents, strict=True)):
            if attempt.meets(other):
                mine = check.side(roll.total, other.check.skill)
                won, tie = _contest(rules, mine, other.check.side(theirs.total, check.skill), dice)
                if mine.total != roll.total:
                    remarks.append(f"{mine.total} against {other.check.skill}")
                if tie:
                    remarks.append(f"tied with {other.who.name}: {tie}")
                if not won:
                    lost_to.append(other.who.id)
                    winners.add(place)
        outcome = plan.outcome(check, roll.total, not lost_to)
        if check.lift and outcome != (own := check.outcome(roll.total, helped=False)):
            remarks.append(f"{own} before help")
        results.append(Result(attempt.who, check, roll.total, outcome, tuple(dict.fromkeys(lost_to))))
        rolls.append(replace(roll, outcome=outcome, remark="; ".join(dict.fromkeys(remarks))))
    return tuple(results), (*rolls, *helpers, *_listed(plan, opponents, winners))


def _listed(plan: Plan, opponents: list[Roll], winners: set[int]) -> Iterator[Roll]:
    for place, (attempt, roll) in enumerate(zip(plan.opponents, opponents, strict=True)):
        if attempt.listed:
            yield replace(roll, outcome=WIN if place in winners else LOSE)


def _roll(attempt: Attempt, check: Check, dice: Random) -> Roll:
    faces: tuple[int, ...] = ()
    kept, edge, modifiers = None, 0, check.moment
    if attempt.called is None:
        faces = attempt.faces or tuple(dice.randint(1, D20) for _ in range(check.dice))
        kept, modifiers = check.kept(faces), check.sheet + check.moment
        edge = (attempt.edge_face or dice.randint(1, check.edge)) if check.edge else 0
    total = attempt.total(check, kept or 0, edge)
    return Roll(
        attempt.who.name,
        check.skill,
        total,
        check.outcome(total),
        faces=faces,
        kept=kept,
        called=attempt.called,
        edge=edge,
        real=bool(attempt.faces),
        pc=attempt.who.pc,
        modifiers=modifiers,
        target=check.target,
    )


def _contest(rules: RuleSet, mine: Side, theirs: Side, dice: Random) -> tuple[bool, str]:
    """Whether the roller wins, and what broke a tie."""
    for place, (own, other) in enumerate(zip(rules.rank(mine), rules.rank(theirs), strict=True)):
        if own != other:
            return own > other, f"{rules.tie_steps[place]} decided" if place else ""
    if rules.coin_on_tie:
        return dice.random() < 0.5, "a coin decided"
    return False, "a tie is not enough"
