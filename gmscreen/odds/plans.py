"""The odds of a plan: steps in order, each seeing what the others did, until one goes against the party.

Only the campaigns in which all has gone well so far are followed. If a hider stays hidden on totals of 16 to 27, the
search that comes next is worked out against each of those twelve, and weighted by its chance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from gmscreen import limits
from gmscreen.engine.measure import Anyone, Ending, Failing, Known, Measure, Settled, Successes, Total, is_of_failing
from gmscreen.engine.plan import Attempt
from gmscreen.engine.request import Context, planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.odds.budget import TooManyCases
from gmscreen.odds.cases import Counted
from gmscreen.odds.other_dice import ScriptedDice
from gmscreen.odds.playing_out import ToItsEnd
from gmscreen.odds.question import Question, ask
from gmscreen.odds.spread import summed
from gmscreen.odds.steps import RollsInARow
from gmscreen.odds.walker import MergedState, Walker
from gmscreen.rules.outcome import Outcome


class PlanOdds(NamedTuple):
    done: Fraction
    wrong: tuple[Fraction, ...]  # the chance that it goes wrong at each step


def plan_odds(campaign: Campaign, steps: Sequence[Question]) -> PlanOdds:
    limits.within("The steps of a plan", len(steps), 1, limits.PLAN_STEPS)
    walker = Walker(campaign)

    def walk() -> PlanOdds:
        states = [walker.start]
        alive = Fraction(1)
        wrong = []
        for number, question in enumerate(steps, 1):
            states = _after(walker, question, states, is_last=number == len(steps))
            left = summed(state.chance for state in states)
            wrong.append(alive - left)
            alive = left
        return PlanOdds(alive, tuple(wrong))

    return walker.solve(walk)


def is_rolled_by_enemies(campaign: Campaign, roll: Rolling) -> bool:
    """Whether enemies make the roll, so that it goes the party's way by failing."""
    rollers = roll.rollers(campaign)
    return bool(rollers) and not any(campaign.character(who).with_party for who in rollers)


def wanted_successes(campaign: Campaign, roll: Rolling, measure: Measure, checks: int) -> range:
    """How many of one roll's checks must succeed for it to go the party's way."""
    return _GoodResult.of(campaign, roll, measure).successes(checks)


class _GoodResult(NamedTuple):
    """What the party wants of a roll: no success, some number of them, or else all."""

    none: bool = False
    enough: int | None = None

    @staticmethod
    def of(campaign: Campaign, roll: Rolling, measure: Measure) -> "_GoodResult":
        if is_rolled_by_enemies(campaign, roll):
            return _GoodResult(none=True)
        if isinstance(measure, Anyone):
            return _GoodResult(enough=1)
        return _GoodResult(enough=measure.enough if isinstance(measure, Successes) else None)

    def successes(self, checks: int) -> range:
        if self.none:
            return range(1)
        return range(checks if self.enough is None else self.enough, checks + 1)


@dataclass
class _WhileItGoesWell(RollsInARow):
    wanted: _GoodResult

    def score(self, attempt: Attempt, outcome: Outcome) -> Counted | None:
        if self.wanted.enough is None and outcome.success == self.wanted.none:
            return None
        return Counted(int(outcome.success))

    def follows(self, score: Counted, checks: int) -> bool:
        return score.successes in self.wanted.successes(checks)


@dataclass
class _ToAGoodEnd(ToItsEnd):
    wants_success: bool

    def goes_on(self, ending: Outcome | None) -> bool:
        return ending is not None and ending.success == self.wants_success


def _after(walker: Walker, question: Question, states: Sequence[MergedState], *, is_last: bool) -> list[MergedState]:
    """The states after a step went well. One that cannot be played goes wrong, or is refused if it never can."""
    following: list[MergedState] = []
    refusals = []
    for state in states:
        walker.watch(partial(_first_look, question), state.first)
        try:
            following += _after_one(walker, question, state, is_last=is_last)
        except TooManyCases:
            raise
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals and len(refusals) == len(states):
        raise refusals[0]
    return following if is_last else walker.merged(following)


def _after_one(walker: Walker, question: Question, state: MergedState, *, is_last: bool) -> list[MergedState]:
    request = question.request
    if is_last and isinstance(request, Rolling) and not isinstance(request.measure(state.first, question.times), Total):
        walker.budget.spend(len(request.rollers(state.first)))
        chance = walker.agreed(partial(_chance_of_going_well, request, question), state)
        return [MergedState(state.first, state.last, {Counted(): state.chance * chance})]
    if isinstance(request, Rolling) and _has_its_own_odds(request, question, state.first):
        return _after_its_own_odds(walker, request, question, state)
    step = _step(question, state.first)
    return list(walker.play(step, state, is_last=is_last).values()) if step else []


def _has_its_own_odds(roll: Rolling, question: Question, campaign: Campaign) -> bool:
    """Whether `play` adds to `plan` and `settle`, as with an attack's miss chance, and the measure allows for it."""
    return type(roll).play is not Rolling.play and isinstance(roll.measure(campaign, question.times), Known)


def _after_its_own_odds(walker: Walker, roll: Rolling, question: Question, state: MergedState) -> list[MergedState]:
    """The best dice stand for all that go well, provided that no later step can tell those apart."""
    by_enemies = is_rolled_by_enemies(state.first, roll)
    one_roll = _WhileItGoesWell(lambda _: roll, 1, question.force, _GoodResult(none=by_enemies))
    if len(walker.play(one_roll, state, is_last=False)) > 1:
        raise Refusal("That roll can go well in several ways, and so can only be the last step of a plan.")

    def played(campaign: Campaign) -> Campaign:
        for _ in range(question.times):
            campaign = roll.unthrown().play(campaign, Context(ScriptedDice(high=not by_enemies), force=True)).campaign
        return campaign

    chance = walker.agreed(partial(_chance_of_going_well, roll, question), state)
    return [MergedState(played(state.first), played(state.last), {Counted(): state.chance * chance})] if chance else []


def _first_look(question: Question, campaign: Campaign) -> None:
    """Reads all that a step reads before its first die."""
    request = question.request
    if not isinstance(request, Rolling):
        return
    is_rolled_by_enemies(campaign, request)
    measure = request.measure(campaign, question.times)
    if isinstance(measure, Ending):
        measure.read(campaign)
        measure.roll(campaign)
    request.plan(campaign, planning(question.force))


def _step(question: Question, campaign: Campaign) -> RollsInARow | None:
    """What to play, or None if the step has gone wrong with no roll."""
    request = question.request
    force = question.force
    if not isinstance(request, Rolling):
        return RollsInARow(lambda _: request, 1, force)
    measure = request.measure(campaign, question.times)
    wanted = _GoodResult.of(campaign, request, measure)
    match measure:
        case Total():
            return RollsInARow(lambda _: request, 1, force)
        case Ending():
            return _ToAGoodEnd(measure.roll, measure.most_rolls, force, measure.read, not wanted.none)
        case Failing(roll=whole):
            return _WhileItGoesWell(lambda _: whole, measure.times, force, wanted)
        case Settled() if not request.plan(campaign, planning(force)).rollers:
            return RollsInARow(lambda _: request, 1, force) if measure.outcome.success else None
        case Settled() | Known():
            raise Refusal("Initiative, a death save and a trap’s attack can only be the last step of a plan.")
        case Anyone() if measure.times > 1 and not wanted.none:
            raise Refusal("Several searches in a row can only be the last step of a plan.")
    return _WhileItGoesWell(lambda _: request, question.times, force, wanted)


def _chance_of_going_well(roll: Rolling, question: Question, campaign: Campaign) -> Fraction:
    odds = ask(campaign, roll, question.times, question.force)
    measure = roll.measure(campaign, question.times)
    if is_of_failing(measure) or (is_rolled_by_enemies(campaign, roll) and "0" in odds.chances):
        return odds.chances["0"]
    return 1 - odds.headline if is_rolled_by_enemies(campaign, roll) else odds.headline
