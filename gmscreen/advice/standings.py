"""How each PC would do at one obstacle, and who is the best and the typical one."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from math import prod
from typing import NamedTuple

from gmscreen.advice.who_rolls import at_par, par
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Forbidden
from gmscreen.model.campaign import Campaign
from gmscreen.odds.question import ask
from gmscreen.rules.outcome import Outcome


class PcOdds(NamedTuple):
    """One PC's odds with their best skill."""

    who: str
    way: str
    chance: Fraction  # of any success
    clean: Fraction  # of a success at par or better, where success has grades
    shares: dict[Outcome, Fraction]  # worst first

    @property
    def text(self) -> str:
        return f"{self.who}, {self.way}"


def standing(campaign: Campaign, who: str, ways: Iterable[tuple[str, Rolling]], times: int = 1) -> PcOdds:
    """One PC's odds by the best of these ways.

    A way that the rules forbid counts as no chance. Any other refusal is raised, since the chance is then unknown.
    """
    found = []
    for way, request in ways:
        with suppress(Forbidden):
            odds = ask(campaign, request, times)
            is_graded = par(campaign.rules) in odds.outcomes
            clean = at_par(campaign.rules, odds.shares) if is_graded else odds.headline
            found.append(PcOdds(who, way, odds.headline, clean, odds.shares))
    return max(found, key=_merit, default=PcOdds(who, "may not try", Fraction(0), Fraction(0), {}))


def best(standings: list[PcOdds]) -> PcOdds:
    return max(standings, key=_merit)


def typical(standings: list[PcOdds]) -> PcOdds:
    """The median PC. Of the two in the middle it is the weaker."""
    return sorted(standings, key=_merit)[(len(standings) - 1) // 2]


def anyone(standings: list[PcOdds]) -> Fraction:
    """The chance of at least one success when each tries once."""
    return 1 - prod((1 - each.chance for each in standings), start=Fraction(1))


def _merit(each: PcOdds) -> tuple[Fraction, Fraction, bool]:
    return each.chance, each.clean, bool(each.shares)
