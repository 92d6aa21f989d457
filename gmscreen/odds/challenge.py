"""The whole rest of a challenge."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, lcm

from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Challenge
from gmscreen.odds.plans import count, outcomes
from gmscreen.odds.spread import chance
from gmscreen.operations.challenges import TryChallenge
from gmscreen.operations.request import Context
from gmscreen.rules.check import succeeded

Turn = tuple[int, Fraction]  # who, and her chance on one check


def turns(campaign: Campaign, context: Context, request: TryChallenge) -> list[Turn]:
    plan = request.plan(campaign, context)
    spreads = outcomes(campaign.rules, plan)
    return [(attempt.who.id, chance(spread, succeeded)) for attempt, spread in zip(plan.rollers, spreads, strict=True)]


def won(challenge: Challenge, most_failures: int, order: Sequence[Turn]) -> Fraction:
    """They take turns in this order until it is won, or nobody may go on."""
    needed = challenge.needs - challenge.successes
    if needed <= 0:
        return Fraction(1)
    if challenge.shared:
        return _pooled(needed, most_failures - challenge.failures_of(0), [likely for _, likely in order])
    # With failures of her own, each goes on until she is stopped, so the order makes no difference.
    runs = (_run(likely, most_failures - challenge.failures_of(who), needed) for who, likely in order)
    return chance(count(runs), lambda successes: successes >= needed)


def _run(likely: Fraction, lives: int, needed: int) -> dict[int, int]:
    """One character's successes before her last failure, counted up to all that are needed."""
    if lives <= 0:
        return {0: 1}
    hit, sides = likely.numerator, likely.denominator
    short = {n: comb(n + lives - 1, n) * hit**n * (sides - hit) ** lives * sides ** (needed - n) for n in range(needed)}
    return {**short, needed: sides ** (needed + lives) - sum(short.values())}


def _pooled(needed: int, lives: int, order: Sequence[Fraction]) -> Fraction:
    if lives <= 0 or not order:
        return Fraction(0)
    # Rolling on to the last check that could matter changes no result, and leaves only failures to count.
    sides, checks = lcm(*(likely.denominator for likely in order)), needed + lives - 1
    hits = [likely.numerator * (sides // likely.denominator) for likely in order]
    alive = [1] + [0] * (lives - 1)
    for turn in range(checks):
        hit = hits[turn % len(hits)]
        alive = [same * hit + fewer * (sides - hit) for same, fewer in zip(alive, [0, *alive], strict=False)]
    return Fraction(sum(alive), sides**checks)
