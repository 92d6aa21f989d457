"""The whole rest of a challenge, in closed form."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.engine.measure import Ending
from gmscreen.engine.plan import Plan
from gmscreen.engine.request import planning
from gmscreen.features.tasks.challenges import LOST, WON, TryChallenge
from gmscreen.model.campaign import Campaign
from gmscreen.odds import rolls
from gmscreen.odds.trials import Trial, TrialRuns, same_odds
from gmscreen.rules.outcome import Outcome


class _Member(NamedTuple):
    """One of the team, with the chance on the first check and on each later one."""

    who: int
    first: Fraction
    later: Fraction


def won(campaign: Campaign, request: TryChallenge, first: Plan, later: Plan) -> Fraction:
    """The chance of winning, if the team take turns until it is won or nobody may go on."""
    challenge = request.faced(campaign)
    most_failures = campaign.rules.numbers.most_failures
    needed = challenge.needs - challenge.successes
    firsts = rolls.success_chances(campaign.rules, first)
    laters = firsts if later is first else rolls.success_chances(campaign.rules, later)
    team = [_Member(*each) for each in zip(request.rollers(campaign), firsts, laters, strict=True)]
    if challenge.shared:
        return _pooled(team, needed, most_failures - challenge.failures_of(0))
    lives = [most_failures - challenge.failures_of(member.who) for member in team]
    return 1 - _all_stopped(team, lives, needed)


def _all_stopped(team: Sequence[_Member], lives: Sequence[int], needed: int) -> Fraction:
    """The chance that each has used up their own lives before the team has the successes that it needs.

    Each goes on until stopped, so the order makes no difference. `short[2]` is the weight of having 2 successes
    so far. Every check is weighed out of `sides`, so after 3 failures that weight is out of sides ** (2 + 3).
    """
    sides = lcm(*(likely.denominator for member in team for likely in (member.first, member.later)))
    short = [int(successes == 0) for successes in range(needed)]
    failures = 0
    for member, own_lives in zip(team, lives, strict=True):
        if own_lives <= 0:
            continue
        failures += own_lives
        hit = int(member.later * sides)
        first_hit = int(member.first * sides)
        # If the first check fails there is one life fewer for the later ones. If not, there is one success more.
        after_miss = short
        for _ in range(own_lives - 1):
            after_miss = _until_a_failure(after_miss, hit, sides)
        after_hit = [0, *_until_a_failure(after_miss, hit, sides)]
        short = [(sides - first_hit) * after_miss[many] + first_hit * after_hit[many] for many in range(needed)]
    weight = sum(own * sides ** (needed - successes) for successes, own in enumerate(short))
    return Fraction(weight, sides ** (needed + failures))


def _until_a_failure(before: Sequence[int], hit: int, sides: int) -> list[int]:
    """The weight of each number of successes, once someone has rolled on until a failure."""
    after = []
    still_rolling = 0
    for weight in before:
        still_rolling = still_rolling * hit + weight
        after.append(still_rolling * (sides - hit))
    return after


def _pooled(team: Sequence[_Member], needed: int, lives: int) -> Fraction:
    """Rolling on to the last check that could matter changes no result, and leaves only failures to count.

    With 4 needed and 3 lives, it is won just if the next 6 checks hold at most 2 failures.
    """
    by_failures = [1] + [0] * (lives - 1)
    size = 1
    for turn in range(needed + lives - 1):
        member = team[turn % len(team)]
        likely = member.first if turn < len(team) else member.later
        hit = likely.numerator
        miss = likely.denominator - hit
        by_failures = [same * hit + fewer * miss for same, fewer in zip(by_failures, [0, *by_failures], strict=False)]
        size *= likely.denominator
    return Fraction(sum(by_failures), size)


def endings(campaign: Campaign, request: TryChallenge, measure: Ending, force: bool) -> dict[Outcome, Fraction] | None:
    """The chances of winning and losing, or None if trial runs show that the formula does not apply."""
    plan = request.plan(campaign, planning(force))
    if plan.opponents and len(plan.rollers) > 1:
        return None  # A team that faces the same opponents' dice does not roll independently.

    def is_over(trial: Trial) -> bool:
        """A run goes on past the end while the clock moves, since a longer one could outlast an effect."""
        return request.next_round(trial.after) is None and trial.after.clock == trial.before.clock

    later = None
    for trial in TrialRuns(campaign, request, plan, measure.most_rolls).trials(measure.most_rolls - 1, is_over):
        later = later or trial.next_plan
        if later is None or not same_odds(trial.next_plan, later) or not _counts_as_usual(request, trial, force):
            return None
    likely = won(campaign, request, plan, plan if later is None or same_odds(later, plan) else later)
    return {LOST: 1 - likely, WON: likely}


def _counts_as_usual(request: TryChallenge, trial: Trial, force: bool) -> bool:
    """Whether each check counted as one success or one failure, and only the count stops anyone from going on."""
    team = request.rollers(trial.before)
    expected = request.faced(trial.before)
    most = trial.before.rules.numbers.most_failures
    if any(expected.state(who, most) != "open" for who in team):
        return True
    for result in trial.results:
        if expected.state(result.who.id, most) == "open":
            failures = dict(expected.failures)
            if not result.outcome.success:
                failures[result.who.id] = failures.get(result.who.id, 0) + 1
            expected = replace(expected, successes=expected.successes + result.outcome.success, failures=failures)
    is_open = all(expected.state(who, most) == "open" for who in team)
    after = request.faced(trial.after)
    return after == replace(expected, known=after.known) and (trial.is_allowed or force or not is_open)
