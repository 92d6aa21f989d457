"""Who should roll, and how. Every figure is an ordinary question of odds, asked of each choice in turn."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.approach import Helper
from gmscreen.engine.plan import Plan
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Forbidden, Refusal
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.talk.attitude import Talk
from gmscreen.features.tasks.challenges import TryChallenge
from gmscreen.features.tasks.odds import hit_chances
from gmscreen.formatting import percent
from gmscreen.model.campaign import Campaign
from gmscreen.names import listed
from gmscreen.odds import curves
from gmscreen.odds.question import Question, ask
from gmscreen.rules.check import Target
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.ruleset import RuleSet


class Choice(NamedTuple):
    text: str
    chance: Fraction
    request: Rolling


def advise(campaign: Campaign, question: Question) -> list[Choice]:
    """Best first. A choice that the rules forbid is left out."""
    request = question.request
    if not isinstance(request, Rolling) or not request.has_choice_of_roller:
        raise Refusal("There is no choice of who rolls here.")
    limits.at_most("PCs in a question of odds", len(campaign.party), limits.ODDS_ROLLERS)
    request = replace(request, approach=request.approach.for_anyone())
    match request:
        case Talk():
            found = _talkers(campaign, request, question.times)
        case TryChallenge():
            found = _teams(campaign, request)
        case RollCheck():
            found = _leaders(campaign, request)
        case _:
            found = _asked(campaign, ((pc.name, request.rolled_by(pc.id) or request) for pc in campaign.party))
    if not found:
        raise Refusal("Nobody in the party may try this.")
    return _best_first(found)


def _best_first(choices: list[Choice]) -> list[Choice]:
    return sorted(choices, key=lambda choice: -choice.chance)


def _asked(campaign: Campaign, choices: Iterable[tuple[str, Rolling]], times: int = 1) -> list[Choice]:
    """If none can be answered, and not because the rules forbid it, the reason is raised."""
    found = []
    unanswered = None
    for text, request in choices:
        try:
            found.append(Choice(text, ask(campaign, request, times).headline, request))
        except Forbidden:
            continue
        except Refusal as refusal:
            unanswered = refusal
    if unanswered and not found:
        raise unanswered
    return found


def _talkers(campaign: Campaign, talk: Talk, times: int) -> list[Choice]:
    rules = campaign.rules.talk
    choices = []
    for pc in campaign.party:
        for skill in rules.skills:
            for objective in rules.objectives or ("",):
                text = f"{pc.name}, {skill} to {objective}" if objective else f"{pc.name}, {skill}"
                choices.append((text, replace(talk, who=pc.id, skill=skill, objective=objective)))
    return _asked(campaign, choices, times)


def _leaders(campaign: Campaign, check: RollCheck) -> list[Choice]:
    prepared = check.preparation(campaign)
    found = []
    for skill in prepared.skills if prepared else (check.skill,):
        with_skill = replace(check, skill=skill)
        alone = _asked(campaign, ((f"{pc.name}, {skill}", with_skill.rolled_by(pc.id)) for pc in campaign.party))
        found += alone
        if len(alone) > 1:
            able = tuple(who for choice in _best_first(alone) for who in choice.request.rollers(campaign))
            found += _joint_efforts(campaign, replace(with_skill, who=able))
    return found


def _joint_efforts(campaign: Campaign, everyone: RollCheck) -> list[Choice]:
    """All rolling, or all helping the first, who is the best."""
    found = []
    with suppress(Refusal):
        anyone = 1 - ask(campaign, everyone).chances["0"]
        found.append(Choice(f"All roll {everyone.skill}, if one success is enough", anyone, everyone))
    if "aid" in campaign.rules.options:
        leader, *others = everyone.who
        helpers = tuple(others[: campaign.rules.numbers.most_helpers or limits.ODDS_HELPERS])
        aided = replace(everyone, who=(leader,), approach=replace(everyone.approach, helpers=(Helper(helpers),)))
        helped_by = listed(campaign.cast[who].name for who in helpers)
        with suppress(Refusal):
            found += _asked(
                campaign, [(f"{campaign.cast[leader].name}, {everyone.skill}, aided by {helped_by}", aided)]
            )
    return found


def best_order(campaign: Campaign, attempt: TryChallenge) -> tuple[int, ...]:
    """The surest go first: taking turns, they then make the most of the checks. Whoever may not try is left out."""
    sureness = {}
    for who in attempt.who:
        with suppress(Refusal):
            (sureness[who],) = hit_chances(campaign, attempt.rolled_by(who).plan(campaign, planning()))
    return tuple(sorted(sureness, key=lambda who: -sureness[who]))


def _teams(campaign: Campaign, attempt: TryChallenge) -> list[Choice]:
    choices = []
    for skill in dict.fromkeys((attempt.skill, *attempt.faced(campaign).skills)):
        order = best_order(campaign, replace(attempt, who=tuple(pc.id for pc in campaign.party), skill=skill))
        for size in range(1, len(order) + 1):
            team = ", then ".join(campaign.cast[who].name for who in order[:size])
            text = f"{team} alone, {skill}" if size == 1 else f"{team}, {skill}"
            choices.append((text, replace(attempt, who=order[:size], skill=skill)))
    return _asked(campaign, choices)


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
