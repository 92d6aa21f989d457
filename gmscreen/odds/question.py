"""The odds of any request that rolls. The request names its measure, and each measure is worked out here."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.measure import Anyone, Ending, Failing, Grade, Known, Settled, Successes, Total
from gmscreen.engine.plan import Plan
from gmscreen.engine.request import Request, planning
from gmscreen.engine.rolling import Rolling
from gmscreen.formatting import percent
from gmscreen.model.campaign import Campaign
from gmscreen.names import listed
from gmscreen.odds import dice, playing_out, rolls, shortcuts
from gmscreen.odds.cases import Counted
from gmscreen.odds.spread import chances, summed
from gmscreen.odds.steps import SOMEONE
from gmscreen.rules.outcome import LOSE, WIN, Outcome
from gmscreen.rules.record import Record

_NEVER = Fraction(0)


class Question(Record, frozen=True):
    request: Request
    times: int = 1
    force: bool = False


class Odds(Record, frozen=True):
    """The answer to a question. `headline` is the chance that `event` happens."""

    subject: str
    outcomes: tuple[Outcome, ...]  # worst first
    chances: Mapping[str, Fraction]  # by each outcome's key
    headline: Fraction
    event: str
    meaning: str = ""  # what the outcomes are of, where their names do not say
    damage: Fraction | None = None  # the mean damage of a power to its one victim
    drops: Fraction | None = None  # the chance that it brings that victim down
    dies: Fraction | None = None  # the chance that it kills a victim who is down already

    @property
    def shares(self) -> dict[Outcome, Fraction]:
        return {outcome: self.chances[outcome.key] for outcome in self.outcomes}

    @property
    def text(self) -> str:
        each = ", ".join(f"{key} {percent(likely, 2)}" for key, likely in self.chances.items() if likely)
        text = f"{self.subject}: {percent(self.headline, 2)} {self.event} ({each})"
        if not self.damage or self.drops is None:
            return text
        worst = f"{percent(self.drops, 2)} to drop" if self.dies is None else f"{percent(self.dies, 2)} to kill"
        return f"{text}; {float(self.damage):.2f} damage on average, {worst}"


def ask(campaign: Campaign, request: Request, times: int = 1, force: bool = False) -> Odds:
    """The odds of a request, or of so many `times` in a row."""
    limits.within("The number in a row", times, 1, limits.REPEATS)
    measure = request.measure(campaign, times)
    match measure:
        case Total():
            return _total(measure)
        case Ending():
            found = shortcuts.ending(campaign, measure, force) or playing_out.ending(campaign, measure, force)
            return _odds(measure.subject, measure.outcomes, found, measure.event, meaning=measure.meaning)
        case Known():
            failures = [each for each in measure.chances if not each.success] if measure.counts_failures else None
            odds = _odds(measure.subject, list(measure.chances), measure.chances, measure.event, failures)
            return replace(odds, damage=measure.damage, drops=measure.drops, dies=measure.dies)
        case Failing():
            return _failing(campaign, measure, force)
    assert isinstance(request, Rolling)
    plan = request.plan(campaign, planning(force))
    match measure:
        case Settled():
            return _odds(measure.subject, measure.outcomes, {measure.outcome: Fraction(1)}, measure.event)
        case Grade():
            return _grade(campaign, plan, measure)
        case Anyone():
            return _anyone(campaign, request, plan, measure, force)
        case Successes():
            return _successes(campaign, request, plan, measure, force)


def _odds(
    subject: str,
    outcomes: Sequence[Outcome],
    found: Mapping[Outcome, Fraction],
    event: str,
    headline: Collection[Outcome] | None = None,
    meaning: str = "",
) -> Odds:
    """Builds an answer. The `headline` is the chance of those outcomes, or by default of the successes."""
    if headline is None:
        headline = [outcome for outcome in outcomes if outcome.success]
    by_key = {outcome.key: found.get(outcome, _NEVER) for outcome in outcomes}
    likely = summed(by_key[outcome.key] for outcome in headline)
    return Odds(subject, tuple(outcomes), by_key, likely, event, meaning)


def _subject(campaign: Campaign, plan: Plan, times: int = 1) -> str:
    skills = listed(dict.fromkeys(attempt.check.skill for attempt in plan.rollers))
    subject = f"{campaign.called(attempt.who for attempt in plan.rollers)}, {skills}"
    if plan.opponents:
        subject += f" against {listed(dict.fromkeys(attempt.who.name for attempt in plan.opponents))}"
    elif target := plan.rollers[0].check.target:
        subject += f" at {target}"
    return f"{subject}, {times} times" if times > 1 else subject


def _grade(campaign: Campaign, plan: Plan, measure: Grade) -> Odds:
    (spread,) = rolls.outcomes(campaign.rules, plan)
    found = chances(spread)
    if measure.won in found or measure.lost in found:
        return _odds(_subject(campaign, plan), (measure.lost, measure.won), found, measure.event)
    if not plan.contest:
        return _odds(_subject(campaign, plan), campaign.rules.outcomes, found, "succeeds")
    renamed = {measure.lost: found.get(LOSE, _NEVER), measure.won: found.get(WIN, _NEVER)}
    return _odds(_subject(campaign, plan), list(renamed), renamed, measure.event)


def _anyone(campaign: Campaign, request: Rolling, plan: Plan, measure: Anyone, force: bool) -> Odds:
    likely = shortcuts.anyone(campaign, request, plan, measure, force)
    if likely is None:
        likely = playing_out.anyone(campaign, request, measure, force)
    found = {measure.nobody: 1 - likely, measure.somebody: likely}
    return _odds(_subject(campaign, plan, measure.times), list(found), found, measure.event)


def _counts(most: int) -> list[Outcome]:
    return [Outcome(str(many), f"{many} of {most}") for many in range(most + 1)]


def _successes(campaign: Campaign, request: Rolling, plan: Plan, measure: Successes, force: bool) -> Odds:
    most = len(plan.rollers) * measure.times
    limits.at_most("checks in a question of odds", most, limits.ODDS_CHECKS)
    by_count = shortcuts.successes(campaign, request, plan, measure, force)
    if by_count is None:
        endings = playing_out.successes(campaign, request, measure, force)
    else:
        endings = {Counted(many, SOMEONE if many < most else frozenset()): likely for many, likely in by_count.items()}
    counts = _counts(most)
    found = dict.fromkeys(counts, _NEVER)
    for counted, likely in endings.items():
        found[counts[counted.successes]] += likely
    odds = _odds(_subject(campaign, plan, measure.times), counts, found, "all succeed", meaning="how many succeed")
    if measure.enough is not None:
        return _odds(odds.subject, counts, found, "the group succeeds", counts[measure.enough :], odds.meaning)
    # A row that ends early, as with a cure, has still all succeeded.
    return replace(odds, headline=summed(likely for counted, likely in endings.items() if not counted.failed))


def _failures(many: int) -> Outcome:
    if not many:
        return Outcome("0", "Nobody fails", tone="strong")
    return Outcome(str(many), "1 fails" if many == 1 else f"{many} fail", tone="failure")


def _failing(campaign: Campaign, measure: Failing, force: bool) -> Odds:
    by_count = measure.roll.failing_in_closed_form(campaign, force) or playing_out.failing(campaign, measure, force)
    counts = [_failures(many) for many in range(len(measure.roll.rollers(campaign)) + 1)]
    found = {counts[many]: likely for many, likely in by_count.items()}
    return _odds(measure.subject, counts, found, "someone fails", counts[1:], "how many fail")


def _total(measure: Total) -> Odds:
    spread = dice.totals(measure.dice, measure.times)
    found = {Outcome(str(total), str(total)): likely for total, likely in chances(spread).items()}
    commonest = max(spread, key=spread.__getitem__)
    likeliest = Outcome(str(commonest), str(commonest))
    subject = measure.dice.text + (f", {measure.times} times" if measure.times > 1 else "")
    return _odds(subject, list(found), found, f"for {likeliest.key}, the likeliest total", [likeliest])
