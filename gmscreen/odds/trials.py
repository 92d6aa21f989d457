"""Trial runs, which check a formula against the real rules before it is used.

A formula assumes something, such as that every roll in a row has the same odds. So the row is played through `settle`
and planned again with the worst results, with the best and with some in between, and the formula is used only if it
foresaw each step. Otherwise the walker answers.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.odds import rolls
from gmscreen.odds.cases import Results, by_outcome, sample_falls
from gmscreen.odds.other_dice import ScriptedDice
from gmscreen.odds.steps import NextRoll
from gmscreen.rules.ruleset import RuleSet

Falls = Callable[[Plan], Sequence[Results]]


class Trial(NamedTuple):
    """One roll of a trial run."""

    made: int  # how many rolls have been made, with this one
    before: Campaign
    results: Results
    after: Campaign
    next_plan: Plan | None  # None if there can be no other roll, or none is needed
    is_allowed: bool  # whether the rules allow the next roll


def attempt_terms(attempt: Attempt) -> object:
    """All that an attempt's odds depend on. Of the character it has only the id."""
    return attempt.who.id, {**asdict(attempt), "who": None}


def same_odds(plan: Plan | None, other: Plan) -> bool:
    if plan is None or (plan.aid, plan.contest) != (other.aid, other.contest):
        return False
    pairs = ((plan.rollers, other.rollers), (plan.helpers, other.helpers), (plan.opponents, other.opponents))
    return all(list(map(attempt_terms, own)) == list(map(attempt_terms, theirs)) for own, theirs in pairs)


def usual_falls(rules: RuleSet, *, only_failures: bool = False) -> Falls:
    """Gives a plan's falls to try: the lowest totals, the highest, and one of each outcome between them."""
    known: list[tuple[Plan, Sequence[Results]]] = []

    def falls(plan: Plan) -> Sequence[Results]:
        for other, found in known:
            if same_odds(plan, other):
                return found
        samples = []
        for spread in rolls.results(rules, plan):
            groups = by_outcome(graded for graded in spread if not (only_failures and graded[1].success))
            if not groups:
                return []
            between = (same[0] for same in groups[1:-1])
            samples.append(list(dict.fromkeys((groups[0][0], *between, groups[-1][-1]))))
        known.append((plan, sample_falls(plan, samples)))
        return known[-1][1]

    return falls


class TrialRuns:
    """Trial runs of a row of up to `times` rolls, of which the first has that plan."""

    def __init__(self, campaign: Campaign, roll: Rolling, first: Plan, times: int, falls: Falls | None = None) -> None:
        self._campaign = campaign
        self._roll = roll
        self._first = first
        self._times = times
        self._falls = falls or usual_falls(campaign.rules)
        self._threw_other_dice = False

    def trials(
        self, length: int, is_over: Callable[[Trial], bool] = lambda _: False, *, low_dice_too: bool = True
    ) -> Iterator[Trial]:
        """The worst and the best runs go on for `length` rolls. The others are short.

        Any dice that `settle` throws are at their highest, and the run is then repeated with them at their lowest.
        """
        falls = len(self._falls(self._first))
        has_dice = self._roll.approach.has_dice
        if has_dice and falls:
            falls = max(falls, len(self._campaign.rules.outcomes))  # The second roll can fall in more ways.
        long_runs = [0, -1][:falls]
        for pick in (*long_runs, *range(1, falls - 1)):
            own_length = length if pick in long_runs else min(length, 1 + has_dice)
            self._threw_other_dice = False
            yield from self._run(pick, own_length, is_over, high=True)
            if self._threw_other_dice and low_dice_too:
                yield from self._run(pick, own_length, is_over, high=False)

    def _run(self, pick: int, length: int, is_over: Callable[[Trial], bool], *, high: bool) -> Iterator[Trial]:
        campaign = self._campaign
        roll = NextRoll(self._roll, self._first, force=True)
        later = self._roll.unthrown()
        for made in range(1, length + 1):
            falls = self._falls(roll.plan)
            if not falls:
                return
            results = falls[min(pick, len(falls) - 1)]
            dice = ScriptedDice(high=high)
            after = roll.settled(campaign, results, dice)
            self._threw_other_dice |= dice.ways > 1
            trial = Trial(made, campaign, results, after, *self._plan_again(later, after, made))
            yield trial
            is_stuck = after is campaign and roll.request == later
            if trial.next_plan is None or is_stuck or is_over(trial):
                return
            campaign = after
            roll = NextRoll(later, trial.next_plan, force=True)

    def _plan_again(self, roll: Rolling, campaign: Campaign, made: int) -> tuple[Plan | None, bool]:
        if made == self._times:
            return None, False
        context = planning(force=True)
        try:
            return roll.plan(campaign, context), not context.overruled
        except Refusal:
            return None, False
