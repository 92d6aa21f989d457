"""The whole rest of a challenge, in closed form."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

from gmscreen.engine.plan import Plan
from gmscreen.model.campaign import Campaign
from gmscreen.odds import rolls
from gmscreen.odds.spread import chance, mixed
from gmscreen.operations.challenges import TryChallenge


class _Member(NamedTuple):
    """One of the team, with her chance on her first check and on each later one."""

    who: int
    first: Fraction
    later: Fraction


def hit_chances(campaign: Campaign, plan: Plan) -> list[Fraction]:
    """Each roller's chance on one check."""
    return [chance(spread, lambda outcome: outcome.success) for spread in rolls.outcomes(campaign.rules, plan)]


def won(campaign: Campaign, request: TryChallenge, first: Plan, later: Plan) -> Fraction:
    """The team take turns until it is won, or nobody may go on."""
    challenge = request.faced(campaign)
    most_failures = campaign.rules.numbers.most_failures
    needed = challenge.needs - challenge.successes
    firsts = hit_chances(campaign, first)
    laters = firsts if later is first else hit_chances(campaign, later)
    team = [_Member(*each) for each in zip(request.rollers(campaign), firsts, laters, strict=True)]
    if challenge.shared:
        return _pooled(team, needed, most_failures - challenge.failures_of(0))
    # With failures of her own, each goes on until she is stopped, so the order makes no difference.
    runs = (_own_run(member, most_failures - challenge.failures_of(member.who), needed) for member in team)
    return chance(rolls.count(runs), lambda successes: successes >= needed)


def _own_run(member: _Member, lives: int, needed: int) -> dict[int, int]:
    if member.first == member.later:
        return _run(member.later, lives, needed)
    after_hit = {successes + 1: weight for successes, weight in _run(member.later, lives, needed - 1).items()}
    after_miss = _run(member.later, lives - 1, needed)
    hits = member.first.numerator
    return mixed([(hits, after_hit), (member.first.denominator - hits, after_miss)])


def _run(likely: Fraction, lives: int, needed: int) -> dict[int, int]:
    """Her successes before her last failure, counted up to all that are needed.

    To end on 2 successes with 3 lives, the last check is a failure and the 2 come anywhere among the 4 before it:
    comb(4, 2) orders, each with the weight hit² × miss³. Every weight is scaled to the longest run that can matter.
    """
    if lives <= 0:
        return {0: 1}
    sides = likely.denominator
    hit = likely.numerator
    miss = sides - hit
    short = {
        successes: comb(successes + lives - 1, successes) * hit**successes * miss**lives * sides ** (needed - successes)
        for successes in range(needed)
    }
    return {**short, needed: sides ** (needed + lives) - sum(short.values())}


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
