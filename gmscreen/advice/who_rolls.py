"""Who should roll, and how. Every figure is an ordinary question of odds, asked of each choice in turn."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.plan import Plan
from gmscreen.engine.rolling import Alternative, Rolling
from gmscreen.errors import Forbidden, Refusal
from gmscreen.formatting import percent
from gmscreen.model.campaign import Campaign
from gmscreen.odds import curves
from gmscreen.odds.question import Question, ask
from gmscreen.rules.check import Target
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.ruleset import RuleSet


class RankedRoll(NamedTuple):
    text: str
    chance: Fraction
    request: Rolling


def advise(campaign: Campaign, question: Question) -> list[RankedRoll]:
    """The ways to make a roll, best first. Any that the rules forbid is left out."""
    request = question.request
    if not isinstance(request, Rolling) or not request.has_choice_of_roller:
        raise Refusal("There is no choice of who rolls here.")
    limits.at_most("PCs in a question of odds", len(campaign.party), limits.ODDS_ROLLERS)
    request = replace(request, approach=request.approach.for_anyone())
    found = []
    unanswered = None
    for alternative in request.alternatives(campaign, question.times):
        try:
            found.append(RankedRoll(alternative.text, _chance(campaign, alternative), alternative.request))
        except Forbidden:
            continue
        except Refusal as refusal:
            unanswered = refusal
    if not found:
        raise unanswered or Refusal("Nobody in the party may try this.")
    return sorted(found, key=lambda choice: -choice.chance)


def _chance(campaign: Campaign, alternative: Alternative) -> Fraction:
    odds = ask(campaign, alternative.request, alternative.times)
    return 1 - odds.chances["0"] if alternative.one_is_enough else odds.headline


def par(rules: RuleSet) -> Outcome:
    """The middle grade of success. A target is set by it, since the lowest grade is meant to be all but sure."""
    successes = [outcome for outcome in rules.outcomes if outcome.success]
    return successes[(len(successes) - 1) // 2]


def at_par(rules: RuleSet, shares: Mapping[Outcome, Fraction]) -> Fraction:
    """The chance of that grade or a better one."""
    good = rules.outcomes[rules.outcomes.index(par(rules)) :]
    return sum((shares.get(outcome, Fraction(0)) for outcome in good), Fraction(0))


def par_note(rules: RuleSet) -> str:
    """Words to follow a chance at par. There are none where par is any success."""
    lowest = next(outcome for outcome in rules.outcomes if outcome.success)
    return "" if par(rules) == lowest else f" ({par(rules).key} or better)"


class Aim(NamedTuple):
    meaning: str
    target: Target
    chance: Fraction


def aim(campaign: Campaign, plan: Plan, wanted: Fraction) -> list[Aim]:
    """The target that gives a wanted chance. For a party “their chance” has three meanings, each with its answer."""
    if not 0 <= wanted <= 1:
        raise Refusal(f"A chance is from 0% to 100%, not {percent(wanted)}.")
    if not plan.rollers:
        raise Refusal("Nobody rolls here, so no target changes anything.")
    rules = campaign.rules
    totals = [total for attempt in plan.rollers for total in curves.own_totals(plan, attempt)]
    places = rules.reach(min(totals), max(totals))
    along = [curves.across(rules, plan, attempt, places) for attempt in plan.rollers]
    each = {place: [at_par(rules, curve[place]) for curve in along] for place in places}
    meanings = {"to succeed": _average}
    if len(along) > 1:
        meanings = {"each, on average": _average, "that someone succeeds": _anyone, "that all succeed": _everyone}
    found = []
    for meaning, measure in meanings.items():
        # Of two that are as near, the harder is taken.
        place = min(places, key=lambda place: (abs(measure(each[place]) - wanted), -place))
        found.append(Aim(meaning + par_note(rules), rules.target_at(place), measure(each[place])))
    return found


def _average(each: Sequence[Fraction]) -> Fraction:
    return sum(each, Fraction(0)) / len(each)


def _everyone(each: Sequence[Fraction]) -> Fraction:
    return prod(each, start=Fraction(1))


def _anyone(each: Sequence[Fraction]) -> Fraction:
    return 1 - _everyone([1 - likely for likely in each])
