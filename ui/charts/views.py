"""Each view of the odds panel, as a figure."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from gmscreen.advice.variations import variations
from gmscreen.engine.approach import Approach
from gmscreen.engine.measure import Ending, Failing, Known, Settled, Successes, Total
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.planner import Planner
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.fight.attacks import HIT, MISS, Attack
from gmscreen.features.fight.odds import across_defences
from gmscreen.features.stealth.sneaking import Search
from gmscreen.features.talk.attitude import Talk
from gmscreen.features.travel.march import March
from gmscreen.features.travel.odds import outlook
from gmscreen.model.campaign import Campaign
from gmscreen.model.named import named
from gmscreen.odds import curves, rolls
from gmscreen.odds.question import Question, ask
from gmscreen.odds.spread import chances
from gmscreen.rules.check import Target
from gmscreen.rules.outcome import LOSE, WIN, Outcome
from gmscreen.wording.verdicts import tone_for_party

from . import road
from .figure import Figure, Label, Series, bars, stacked

_MOST_PLACES = 80
_MOST_LINES = 12
_HIGH_DEFENCE = 30


class Views:
    """The figures that can be drawn of one question."""

    def __init__(self, campaign: Campaign, question: Question) -> None:
        self.campaign = campaign
        self.rules = campaign.rules
        self.question = question
        self.request = question.request
        self.measure = self.request.measure(campaign, question.times)
        rolling = self.request if isinstance(self.request, Rolling) else None
        self.plan = rolling.plan(campaign, planning(force=True)) if rolling else Plan()
        self.attack = self.request if isinstance(self.request, Attack) else None
        self._contest_outcomes = rolling.contest_outcomes(campaign) if rolling else {}
        self.approach = rolling.approach if rolling else Approach()
        self.shifts = Planner(campaign, planning(force=True), replace(self.approach, target=None)).target().shifts

    @property
    def first(self) -> Attempt:
        """The first roller's check."""
        if not self.plan.rollers:
            raise Refusal("This view is of a skill check, and none is being rolled.")
        return self.plan.rollers[0]

    @property
    def plain(self) -> bool:
        """Whether its odds are just those of a check against a target."""
        has_many_rolls = isinstance(self.measure, Ending | Failing | Known | Settled) or self.question.times > 1
        is_opposed = self.plan.opponents or self.plan.contest
        return bool(self.plan.rollers) and not has_many_rolls and not is_opposed

    @property
    def has_no_target(self) -> bool:
        """As for initiative, which nobody passes or fails."""
        return isinstance(self.measure, Settled) and bool(self.plan.rollers)

    @cached_property
    def places(self) -> range:
        """The scale of targets that the charts run along."""
        highest = max(curves.own_totals(self.plan, self.first))
        reach = range(max(highest + 1, _HIGH_DEFENCE) + 1) if self.attack else self.rules.reach(0, highest)
        return reach[-_MOST_PLACES:]

    @property
    def _scale_name(self) -> str:
        if self.attack is None:
            return self.rules.target_word
        return "AC" if self.attack.touch else self.attack.defence

    def target_at(self, number: int) -> Target:
        """The target for which that tick of the scale stands."""
        place = self.places[number]
        return self.rules.flat_target(place) if self.attack else self.rules.target_at(place)

    @property
    def marker(self) -> int | None:
        """Where on the scale the roll's own target is, if it is on it."""
        if self.attack:
            needed = self.attack.against(self.campaign).value
            return self.places.index(needed) if needed is not None and needed in self.places else None
        who = self.first.who
        check = self.first.check
        for number, place in enumerate(self.places):
            target = replace(self.rules.target_at(place), shifts=self.shifts)
            if self.rules.bands(who.sheet, check.skill, target) == check.bands:
                return number
        return None

    def _across(self, plan: Plan, attempt: Attempt) -> dict[int, dict[Outcome, Fraction]]:
        if self.attack:
            return across_defences(self.rules, plan, attempt, self.places)
        return curves.across(self.rules, plan, attempt, self.places, self.shifts)

    def _curve(self, name: str, plan: Plan, attempt: Attempt) -> Series:
        return Series(name, [curves.success(outcomes) for outcomes in self._across(plan, attempt).values()])

    def _lines(self, series: list[Series]) -> Figure:
        return Figure("lines", self._scale_name, "Success", self.places, series[:_MOST_LINES])

    def for_the_party(self, figure: Figure) -> Figure:
        """Coloured by how glad the party is, so that an enemy's success looks like bad news."""
        if not self.plan.rollers:
            return figure
        roller = named(self.first.who)
        return figure._replace(tones=[tone_for_party(self.campaign, roller, tone) for tone in figure.tones])

    def odds(self) -> Figure:
        if not self.plain:
            return self.scene()
        if len(self.plan.rollers) > 1:
            attempts = self.plan.rollers[:_MOST_LINES]
            return self._lines([self._curve(attempt.who.name, self.plan, attempt) for attempt in attempts])
        columns = self._across(self.plan, self.first)
        return stacked(self._scale_name, columns, (MISS, HIT) if self.attack else self.rules.outcomes)

    def _as_check(self, who: int, approach: Approach, *, force: bool = True) -> Plan:
        bare = replace(approach, target=None, opponents=())
        if self.attack:
            return replace(self.attack, approach=bare).plan(self.campaign, planning(force))
        return RollCheck((who,), self.first.check.skill, approach=bare).plan(self.campaign, planning(force))

    def party(self) -> Figure:
        if self.attack:
            raise Refusal("This view is of a skill check. An attack’s bonus is the attacker’s own.")
        series = []
        skill = self.first.check.skill
        for pc in self.campaign.party:
            with suppress(Refusal):
                plan = self._as_check(pc.id, self.approach.for_anyone(), force=False)
                series.append(self._curve(pc.name, plan, plan.rollers[0]))
        if not series:
            raise Refusal(f"Nobody in the party may roll {skill} like this.")
        return self._lines(series)

    def heat(self) -> Figure:
        return self.party()._replace(kind="heat", y_title="")

    def options(self) -> Figure:
        series: list[Series] = []
        who = self.first.who.id
        for name, approach in variations(self.campaign, self.first, self.approach):
            with suppress(Refusal):
                # The roll as it is set is drawn even if it is forbidden. The others must be allowed.
                plan = self._as_check(who, approach, force=not series)
                series.append(self._curve(name, plan, plan.rollers[0]))
        return self._lines(series)

    def totals(self) -> Figure:
        if not isinstance(self.request, Rolling):
            return self.scene()
        x_title = f"{self.first.who.name}’s total"
        if self.has_no_target:
            spread = dict(sorted(chances(rolls.totals(self.first)).items()))
            shares = {Outcome(str(total), str(total)): chance for total, chance in spread.items()}
            return bars(x_title, shares, list(spread))
        plan = replace(self.plan, rollers=(self.first,))
        found = chances(rolls.results(self.rules, plan)[0])
        columns: dict[int, dict[Outcome, Fraction]] = {}
        for (total, outcome), chance in found.items():
            columns.setdefault(total, {})[outcome] = chance
        check = self.first.check
        order = (LOSE, WIN) if plan.contest else (check.floor, *(band.outcome for band in check.bands))
        return self._stacked(x_title, dict(sorted(columns.items())), order)

    def _stacked(
        self, x_title: str, columns: Mapping[Label, Mapping[Outcome, Fraction]], order: Sequence[Outcome]
    ) -> Figure:
        """With a contest's outcomes in the roll's own words."""
        worded = {outcome: self._contest_outcomes.get(outcome, outcome) for outcome in order}
        renamed = {
            tick: {worded[outcome]: column[outcome] for outcome in order if outcome in column}
            for tick, column in columns.items()
        }
        return stacked(x_title, renamed, list(worded.values()))

    def scene(self) -> Figure:
        if self.has_no_target:
            return self.totals()
        campaign = self.campaign
        request = self.request
        times = self.question.times
        context = planning(force=True)
        if isinstance(request, March):
            hours = max(request.hours * times, self.rules.travel.free_hours + 4 - campaign.road.hours, 6)
            return road.risk(campaign, outlook(campaign, context, replace(request, hours=hours)))
        if isinstance(request, Talk):
            after = {made: ask(campaign, request, made, force=True) for made in range(1, max(times, 5) + 1)}
            return stacked("Checks made", {made: odds.shares for made, odds in after.items()}, after[1].outcomes)
        if self.plan.opponents and len(self.plan.rollers) == 1 and times == 1 and not isinstance(request, Search):
            return self._against_each()
        odds = ask(campaign, request, times, force=True)
        if isinstance(self.measure, Total):
            return bars("Total", odds.shares, [int(outcome.key) for outcome in odds.outcomes])
        if isinstance(self.measure, Successes):
            return bars("Successes", odds.shares, range(len(odds.outcomes)))
        return bars("Outcome", odds.shares, [outcome.label for outcome in odds.outcomes])

    def _against_each(self) -> Figure:
        sides: dict[str, tuple[Attempt, ...]] = {}
        for attempt in self.plan.opponents:
            sides[attempt.who.name] = (*sides.get(attempt.who.name, ()), attempt)
        if len(sides) > 1:
            sides["All of them"] = self.plan.opponents
        columns = {
            name: chances(rolls.outcomes(self.rules, replace(self.plan, opponents=opponents))[0])
            for name, opponents in sides.items()
        }
        return self._stacked("Against", columns, (LOSE, WIN) if self.plan.contest else self.rules.outcomes)
