"""Who should roll, and how. Every figure is an ordinary question of odds, asked of each choice in turn."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.formatting import percent
from gmscreen.model.campaign import Campaign
from gmscreen.names import listed
from gmscreen.odds import challenge, curves
from gmscreen.odds.question import Question, ask, asking
from gmscreen.operations.approach import Approach, Helper
from gmscreen.operations.attitude import Talk
from gmscreen.operations.challenges import TryChallenge
from gmscreen.operations.checks import RollCheck
from gmscreen.operations.plan import Plan
from gmscreen.operations.rolling import Rolling
from gmscreen.rules.check import Target


class Choice(NamedTuple):
    text: str
    chance: Fraction
    request: Rolling


def advise(campaign: Campaign, question: Question) -> list[Choice]:
    """Best first. A choice that the rules forbid is left out."""
    request = question.request
    if not isinstance(request, Rolling) or not hasattr(request, "who"):
        raise Refusal("There is no choice of who rolls here.")
    limits.at_most("PCs in a question of odds", len(campaign.party), limits.ODDS_ROLLERS)
    request = replace(request, approach=unthrown(request.approach))
    match request:
        case Talk():
            found = _talkers(campaign, request, question.times)
        case TryChallenge():
            found = _teams(campaign, request)
        case RollCheck():
            found = _leaders(campaign, request)
        case _:
            one = isinstance(request.who, int)
            found = _asked(campaign, ((p.name, replace(request, who=p.id if one else (p.id,))) for p in campaign.party))
    if not found:
        raise Refusal("Nobody in the party may try this.")
    return sorted(found, key=lambda choice: -choice.chance)


def unthrown(approach: Approach) -> Approach:
    """Without the dice that are on the table, and what only one roller's sheet could offer."""
    return replace(approach, given=(), named={}, edge_face=None, helpers=(), when=())


def _asked(campaign: Campaign, choices: Iterable[tuple[str, Rolling]], times: int = 1) -> list[Choice]:
    found = []
    for text, request in choices:
        with suppress(Refusal):
            found.append(Choice(text, ask(campaign, request, times).headline, request))
    return found


def _talkers(campaign: Campaign, talk: Talk, times: int) -> list[Choice]:
    ladder = campaign.rules.attitude
    choices = (
        (f"{pc.name}, {skill}{aim and f' to {aim}'}", replace(talk, who=pc.id, skill=skill, objective=aim))
        for pc in campaign.party
        for skill in ladder.skills
        for aim in ladder.objectives or ("",)
    )
    return _asked(campaign, choices, times)


def _leaders(campaign: Campaign, check: RollCheck) -> list[Choice]:
    found = []
    for skill in check.prepared.skills if check.prepared else (check.skill,):
        alone = _asked(
            campaign, ((f"{pc.name}, {skill}", replace(check, who=(pc.id,), skill=skill)) for pc in campaign.party)
        )
        found += alone
        if len(alone) < 2:
            continue
        able = [choice.request.who[0] for choice in sorted(alone, key=lambda c: -c.chance)]  # type: ignore[attr-defined]
        everyone = replace(check, who=tuple(able), skill=skill)
        with suppress(Refusal):
            anyone = 1 - ask(campaign, everyone).chances["0"]
            found.append(Choice(f"All roll {skill}, if one success is enough", anyone, everyone))
        if "aid" in campaign.rules.options:
            helpers = able[1:][: campaign.rules.book.number("check", "most-helpers") or limits.ODDS_HELPERS]
            aided = replace(check.approach, helpers=(Helper(tuple(helpers)),))
            text = f"{campaign.cast[able[0]].name}, {skill}, aided by {listed(campaign.cast[h].name for h in helpers)}"
            found += _asked(campaign, [(text, replace(everyone, who=(able[0],), approach=aided))])
    return found


def best_order(campaign: Campaign, attempt: TryChallenge) -> tuple[int, ...]:
    """The surest go first: taking turns, they then make the most of the checks. Whoever may not try is left out."""
    turns = []
    for who in attempt.who:
        with suppress(Refusal):
            turns += challenge.turns(campaign, asking(), replace(attempt, who=(who,)))
    return tuple(who for who, _ in sorted(turns, key=lambda turn: -turn[1]))


def _teams(campaign: Campaign, attempt: TryChallenge) -> list[Choice]:
    choices = []
    for skill in dict.fromkeys((attempt.skill, *attempt.faced(campaign).skills)):
        order = best_order(campaign, replace(attempt, who=tuple(pc.id for pc in campaign.party), skill=skill))
        for team in (order[:size] for size in range(1, len(order) + 1)):
            text = f"{', then '.join(campaign.cast[who].name for who in team)}{' alone' * (len(team) == 1)}, {skill}"
            choices.append((text, replace(attempt, who=team, skill=skill)))
    return _asked(campaign, choices)


class Aim(NamedTuple):
    meaning: str
    target: Target
    chance: Fraction


def aim(campaign: Campaign, plan: Plan, wanted: Fraction) -> list[Aim]:
    """The reverse question. For a party, “their chance” has three meanings, and each gets its answer."""
    if not 0 <= wanted <= 1:
        raise Refusal(f"A chance is from 0% to 100%, not {percent(wanted)}.")
    if not plan.rollers:
        raise Refusal("Nobody rolls here, so no target changes anything.")
    rules = campaign.rules
    totals = [total for attempt in plan.rollers for total in curves.own_totals(plan, attempt)]
    places = rules.reach(min(totals), max(totals))
    along = [curves.across(rules, plan, attempt, places) for attempt in plan.rollers]
    each = {place: [curves.success(curve[place]) for curve in along] for place in places}
    meanings = {"to succeed": _average}
    if len(along) > 1:
        meanings = {"each, on average": _average, "that someone succeeds": _anyone, "that all succeed": _everyone}
    found = []
    for meaning, measure in meanings.items():
        # Of two that are as near, the harder.
        place = min(places, key=lambda place: (abs(measure(each[place]) - wanted), -place))
        found.append(Aim(meaning, rules.target_at(place), measure(each[place])))
    return found


def _average(each: Sequence[Fraction]) -> Fraction:
    return sum(each, Fraction(0)) / len(each)


def _everyone(each: Sequence[Fraction]) -> Fraction:
    return prod(each, start=Fraction(1))


def _anyone(each: Sequence[Fraction]) -> Fraction:
    return 1 - _everyone([1 - likely for likely in each])
