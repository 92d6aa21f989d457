"""The odds of any request that rolls."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from random import Random

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.formatting import count, percent
from gmscreen.model.campaign import Campaign
from gmscreen.model.status import hiding_state
from gmscreen.names import listed
from gmscreen.odds import challenge, dice, march, plans, talk
from gmscreen.odds.spread import added, chances, mapped
from gmscreen.operations.attitude import Talk
from gmscreen.operations.challenges import TryChallenge, most_failures
from gmscreen.operations.checks import RollDice
from gmscreen.operations.plan import Plan
from gmscreen.operations.request import Context, Request
from gmscreen.operations.rolling import Rolling, spend
from gmscreen.operations.stealth import Hide, Move, Search
from gmscreen.operations.travel import March
from gmscreen.rules.check import LOSE, WIN, succeeded
from gmscreen.rules.dice import expression
from gmscreen.rules.record import Record

_UNTHROWN = Random(0)  # planning takes a context, but never draws from it


class Question(Record, frozen=True):
    request: Request
    times: int = 1
    force: bool = False


class Odds(Record, frozen=True):
    """`chances` runs from the worst outcome to the best. `headline` is the chance that `event` happens."""

    subject: str
    chances: Mapping[str, Fraction]
    headline: Fraction
    event: str

    @property
    def text(self) -> str:
        each = ", ".join(f"{outcome} {percent(likely, 2)}" for outcome, likely in self.chances.items() if likely)
        return f"{self.subject}: {percent(self.headline, 2)} {self.event} ({each})"


def asking(force: bool = False) -> Context:
    return Context(_UNTHROWN, force)


def ask(campaign: Campaign, request: Request, times: int = 1, force: bool = False) -> Odds:
    """`times` asks about so many in a row."""
    limits.within("The number in a row", times, 1, limits.REPEATS)
    context = asking(force)
    match request:
        case RollDice():
            return _dice(request, times)
        case March():
            return _march(campaign, context, replace(request, hours=request.hours * times))
        case Talk():
            return _talk(campaign, context, request, times)
        case TryChallenge():
            return _challenge(campaign, context, request)
        case Rolling():
            return _checks(campaign, context, request, times)
    raise Refusal("That rolls no dice, so it has no odds.")


def _odds(subject: str, spread: Mapping[str, int], order: Iterable[str], good: Iterable[str], event: str) -> Odds:
    found = chances(spread)
    ordered = {outcome: found.get(outcome, Fraction(0)) for outcome in order}
    return Odds(subject, ordered, sum((ordered[outcome] for outcome in good), Fraction(0)), event)


def _subject(campaign: Campaign, plan: Plan) -> str:
    check = plan.rollers[0].check
    against = listed(dict.fromkeys(attempt.who.name for attempt in plan.opponents))
    rollers = campaign.called(attempt.who for attempt in plan.rollers)
    skills = listed(dict.fromkeys(attempt.check.skill for attempt in plan.rollers))
    return f"{rollers}, {skills}" + (f" against {against}" if against else f" at {check.target}" * bool(check.target))


def _checks(campaign: Campaign, context: Context, request: Rolling, times: int) -> Odds:
    rules, plan = campaign.rules, request.plan(campaign, context)
    if isinstance(request, Move) and not plan.rollers:
        who = campaign.cast[request.who]
        if who.hiding is None:
            raise Refusal(f"{who.name} is not hidden.")
        state = "exposed" if hiding_state(campaign, who) == "exposed" else "hidden"
        return _odds(f"{who.name} needs no roll", {state: 1}, ("exposed", "hidden"), ["hidden"], "stays hidden")
    subject = _subject(campaign, plan) + (f", {times} times" if times > 1 else "")
    if isinstance(request, Search):
        missed = chances(plans.successes(rules, plan)).get(0, Fraction(0)) ** times
        return Odds(subject, {"missed": missed, "found": 1 - missed}, 1 - missed, "finds")
    if len(plan.rollers) > 1 or times > 1:
        most = len(plan.rollers) * times
        limits.at_most("checks in a question of odds", most, limits.ODDS_CHECKS)
        spread = plans.successes(rules, plan)
        later = plans.successes(rules, request.plan(spend(campaign, plan), context)) if times > 1 else {}
        for _ in range(times - 1):
            spread = added(spread, later)
        return _odds(subject, mapped(spread, str), map(str, range(most + 1)), [str(most)], "all succeed")
    (outcomes,) = plans.outcomes(rules, plan)
    if not plan.contest:
        return _odds(subject, outcomes, rules.outcomes, filter(succeeded, rules.outcomes), "succeeds")
    lose, win, event = {Hide: ("visible", "hidden", "hides"), Move: ("exposed", "hidden", "stays hidden")}.get(
        type(request), (LOSE, WIN, "wins")
    )
    return _odds(subject, mapped(outcomes, lambda outcome: win if outcome == WIN else lose), (lose, win), [win], event)


def _talk(campaign: Campaign, context: Context, request: Talk, times: int) -> Odds:
    after = talk.ladder(campaign, context, request, times)[-1]
    npc, steps = campaign.cast[request.npc], [step.lower() for step in campaign.rules.attitude.ladder]
    better = steps[steps.index(campaign.attitude(npc).lower()) + 1 :]
    subject = f"{npc.name} after {count(times, 'check')} of {campaign.cast[request.who].name}’s {request.skill}"
    return _odds(subject, mapped(after, str.lower), steps, better or steps[-1:], "improves" if better else "holds")


def _march(campaign: Campaign, context: Context, request: March) -> Odds:
    last = march.outlook(campaign, context, request)[-1]
    counts = [str(many) for many in range(len(last.risks) + 1)]
    subject = f"Marching {count(request.hours, 'hour')}"
    return _odds(subject, mapped(last.failing, str), counts, counts[1:], "someone fails")


def _challenge(campaign: Campaign, context: Context, request: TryChallenge) -> Odds:
    faced, most = request.faced(campaign), most_failures(campaign)
    able = tuple(who for who in request.who if faced.state(who, most) == "open")
    # Dice on the table are for one check, and this question is about all that are left.
    blind = replace(request, who=able, approach=replace(request.approach, given=(), named={}, edge_face=None))
    won = challenge.won(faced, most, challenge.turns(campaign, context, blind) if able else [])
    team = campaign.called(map(campaign.character, request.who))
    return Odds(f"{team}, the rest of {faced.name}", {"lost": 1 - won, "won": won}, won, "wins through")


def _dice(request: RollDice, times: int) -> Odds:
    spread = dice.totals(expression(request.text), times)
    likeliest = str(max(spread, key=spread.__getitem__))
    subject = request.text.strip() + (f", {times} times" if times > 1 else "")
    return _odds(subject, mapped(spread, str), map(str, spread), [likeliest], f"for {likeliest}, the likeliest total")
