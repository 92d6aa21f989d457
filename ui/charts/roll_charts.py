"""The charts that can be drawn of one roll. Each answers one question, and is refused if that does not apply."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from msgspec.structs import replace

from gmscreen.advice.variations import variations
from gmscreen.engine.approach import Approach
from gmscreen.engine.measure import Ending, Grade, Successes, Total
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.care.wounds import RollDamage
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.fight.attacks import HIT, MISS, Attack
from gmscreen.features.stealth.sneaking import Hide, Search
from gmscreen.features.talk.attitude import Talk
from gmscreen.features.travel.march import March
from gmscreen.features.travel.odds import Outlook, outlook
from gmscreen.formatting import amount, percent
from gmscreen.model.campaign import Campaign
from gmscreen.odds import curves, rolls
from gmscreen.odds.question import Question, ask
from gmscreen.odds.spread import average, chances
from gmscreen.rules.check import Modifier
from gmscreen.rules.outcome import Outcome
from gmscreen.table.roll_odds import RollOdds

from . import powers, road
from .figure import Figure, Series, histogram, rows, stacked

_MOST_LINES = 12
_NARROW_HEAT_COLUMNS = 9
_WIDE_HEAT_COLUMNS = 17
_LEAST_HOURS = 6
_HOURS_PAST_THE_FREE = 4
_LEAST_TALKS = 5
_Rolled = tuple[Plan, Attempt]


def _raised(attempt: Attempt, by: int) -> Attempt:
    return replace(attempt, check=replace(attempt.check, situation=(*attempt.check.situation, Modifier("", by))))


class RollCharts(RollOdds):
    """The figures of one question of odds.

    `shown` has the figures that are on the screen for the same roll. A scale keeps its stretch while the marker is
    on it, so that nothing shifts under a drag. With `is_wide`, a heat map has more columns.
    """

    def __init__(
        self, campaign: Campaign, question: Question, shown: Iterable[Figure] = (), *, is_wide: bool = False
    ) -> None:
        super().__init__(campaign, question)
        self._shown = [figure for figure in shown if figure.is_movable]
        self._heat_columns = _WIDE_HEAT_COLUMNS if is_wide else _NARROW_HEAT_COLUMNS

    def main(self) -> Figure:
        """The chart that says most about this kind of roll."""
        if isinstance(self.request, March):
            return road.risk(self._hours_ahead)
        if self.blows:
            return powers.by_victim(self.blows, self.forecasts)
        if self.is_one_check:
            return self._by_target()
        if self.has_no_target:
            return self._average_totals()
        if isinstance(self.measure, Total):
            return self.totals()
        if self.question.times > 1 or isinstance(self.request, Talk) or not self.plan.rollers:
            return self.whole()
        if self.plan.opponents and len(self.plan.rollers) == 1 and not isinstance(self.request, Search):
            return self._against_each()
        return self._each_roller()

    # Along the scale of targets

    def _places(self, kind: str, rolled: Iterable[_Rolled]) -> range:
        if not self.has_a_scale:
            raise Refusal("This roll has no DC or level to move, so it has no chart along one.")
        for old in self._shown:
            if (old.kind, old.axis) == (kind, self.scale.name) and self.scale.marker in old.ticks:
                return range(int(old.ticks[0]), int(old.ticks[-1]) + 1)
        totals = [total for plan, attempt in rolled for total in curves.own_totals(plan, attempt)]
        if kind == "heat":
            return self.scale.useful_places(totals, self._heat_columns)
        return self.scale.useful_places(totals)

    def _marked(self, figure: Figure) -> Figure:
        return figure._replace(marker=self.scale.marker, is_movable=True)

    def _by_target(self) -> Figure:
        columns = self.scale.chances(self.plan, self.first, self._places("stack", [(self.plan, self.first)]))
        order = (MISS, HIT) if isinstance(self.request, Attack) else self.rules.outcomes
        title = f"Each outcome’s chance, by {self.scale.name_in_a_sentence}"
        return self._marked(stacked(title, self.scale.name, columns, order))

    def _along(self, kind: str, whose: str, rolled: Mapping[str, _Rolled]) -> Figure:
        places = self._places(kind, rolled.values())
        series = [
            Series(name, [curves.success(shares) for shares in self.scale.chances(*each, places).values()])
            for name, each in rolled.items()
        ]
        title = f"{whose} chance to succeed, by {self.scale.name_in_a_sentence}"
        if kind == "heat":
            return self._marked(Figure("heat", title, self.scale.name, places, series))
        return self._marked(Figure("lines", title, self.scale.name, places, series[:_MOST_LINES]))

    def _as_check(self, who: int, approach: Approach, *, force: bool) -> _Rolled:
        bare = replace(approach, target=None, opponents=())
        if isinstance(self.request, Attack):
            plan = replace(self.request, approach=bare).plan(self.campaign, planning(force))
        else:
            plan = RollCheck((who,), self.first.check.skill, approach=bare).plan(self.campaign, planning(force))
        return plan, plan.rollers[0]

    def _everyone(self) -> dict[str, _Rolled]:
        """The rollers of a group, or else each PC making the same check."""
        if len(self.plan.rollers) > 1:
            return {attempt.who.name: (self.plan, attempt) for attempt in self.plan.rollers}
        self._refuse_an_attack()
        found = {}
        for pc in self.campaign.party:
            with suppress(Refusal):
                found[pc.name] = self._as_check(pc.id, self.roll.approach.for_anyone(), force=False)
        if not found:
            raise Refusal(f"Nobody in the party may roll {self.first.check.skill} like this.")
        return found

    def _refuse_an_attack(self) -> None:
        if isinstance(self.request, Attack) or self.power:
            raise Refusal("An attack’s bonus is the attacker’s own, so there is no party to compare.")

    def party_curves(self) -> Figure:
        return self._along("lines", "Each one’s", self._everyone())

    def heat(self) -> Figure:
        if isinstance(self.request, March):
            return road.risk_of_each(self.campaign, self._hours_ahead)
        if self._is_against_passives:
            return self._by_passive_score()
        return self._along("heat", "Each one’s", self._everyone())

    @property
    def _is_against_passives(self) -> bool:
        """Whether it is hiding, from watchers who throw no die."""
        opponents = self.plan.opponents
        return isinstance(self.request, Hide) and bool(opponents) and not any(each.check.dice for each in opponents)

    def _by_passive_score(self) -> Figure:
        """Each one's chance against a watcher with each passive score. The best that is here is marked."""
        watcher = max(self.plan.opponents, key=lambda each: max(rolls.totals(each)))
        score = max(rolls.totals(watcher))
        first = max(score - self._heat_columns // 2, min(score, 1))
        places = range(first, first + self._heat_columns)
        sides = [(_raised(watcher, place - score),) for place in places]
        series = [
            Series(name, [curves.success(self.outcomes_of(replace(plan, opponents=side))[0]) for side in sides])
            for name, plan in self._hiders().items()
        ]
        title = f"Each one’s chance to hide, by the watcher’s passive {watcher.check.skill}"
        return Figure("heat", title, "Passive", places, series, marker=score)

    def _hiders(self) -> dict[str, Plan]:
        """A plan for each roller alone or, if one PC hides, for each PC in that place."""
        if len(self.plan.rollers) > 1 or not self.first.who.pc:
            return {each.who.name: replace(self.plan, rollers=(each,)) for each in self.plan.rollers}
        found = {}
        for pc in self.campaign.party:
            roll = replace(self.roll, approach=self.roll.approach.for_anyone()).rolled_by(pc.id)
            if roll and pc.id != self.first.who.id:
                with suppress(Refusal):
                    found[pc.name] = roll.plan(self.campaign, planning(force=True))
        return {self.first.who.name: self.plan, **found}

    def option_curves(self) -> Figure:
        found: dict[str, _Rolled] = {}
        for name, approach in variations(self.campaign, self.first, self.roll.approach):
            with suppress(Refusal):
                # The roll as it is set is drawn even if it is forbidden. The others must be allowed.
                found[name] = self._as_check(self.first.who.id, approach, force=not found)
        return self._along("lines", "Each option’s", found)

    # At the roll's own target

    def _compared(self, title: str, named: Iterable[tuple[str, Rolling | None]], forced: str = "") -> Figure:
        if self.has_no_target:
            raise Refusal("This roll has no target to pass or fail, so there are no chances to compare.")
        bars = {}
        for name, roll in named:
            with suppress(Refusal):  # What the rules forbid is left out.
                if roll:
                    bars[name] = self.shares_of(roll, force=name == forced)
        if not bars:
            raise Refusal("Nobody in the party may make this roll.")
        return rows(title, bars)

    def party(self) -> Figure:
        if isinstance(self.request, March):
            return self.heat()
        self._refuse_an_attack()
        roll = replace(self.roll, approach=self.roll.approach.for_anyone())
        if not roll.has_choice_of_roller:
            return self.main()
        charts = self
        if len(self.plan.rollers) > 1:
            alone = roll.rolled_by(self.first.who.id) or roll
            charts = RollCharts(self.campaign, replace(self.question, request=alone))
        return charts._compared(
            "If each PC made this roll", ((pc.name, roll.rolled_by(pc.id)) for pc in self.campaign.party)
        )

    def options(self) -> Figure:
        now = self.roll.approach
        varied = [
            (name, replace(self.roll, approach=replace(option, target=now.target, opponents=now.opponents)))
            for name, option in variations(self.campaign, self.first, now)
        ]
        return self._compared("This roll with each option", varied, forced=varied[0][0])

    def _each_roller(self) -> Figure:
        rollers = self.plan.rollers
        is_one_skill = len({attempt.check.skill for attempt in rollers}) == 1
        names = [each.who.name if is_one_skill else f"{each.who.name}, {each.check.skill}" for each in rollers]
        bars = dict(zip(names, self.outcomes_of(self.plan), strict=True))
        if own := self.roll.chances_of_this_roll(self.campaign, self.plan):
            bars = {names[0]: own}
        if self.forecasts:
            saves = [curves.success(shares) for shares in bars.values()]
            bars = {
                name: {powers.FAILS: 1 - chance, powers.SAVES: chance} for name, chance in zip(bars, saves, strict=True)
            }
            return rows("Each one’s save, and the damage", bars, [powers.harm(each) for each in self.forecasts])
        if isinstance(self.measure, Successes | Grade):
            return rows("Each one’s own chances", bars)
        if len(bars) == 1:
            bars = {"This roll": bars[names[0]]}
            if list(bars["This roll"].values()) == list(self.well_or_not(self.odds).values()):
                return rows("How it may come out", bars)
        return rows("This roll, and how it all ends", {**bars, "In the end": self.well_or_not(self.odds)})

    def _against_each(self) -> Figure:
        sides: dict[str, tuple[Attempt, ...]] = {}
        for attempt in self.plan.opponents:
            sides[attempt.who.name] = (*sides.get(attempt.who.name, ()), attempt)
        if len(sides) > 1:
            sides = {"All of them": self.plan.opponents, **sides}
        bars = {name: self.outcomes_of(replace(self.plan, opponents=side))[0] for name, side in sides.items()}
        return rows(f"{self.first.who.name}’s {self.first.check.skill} against each", bars)

    def _average_totals(self) -> Figure:
        spreads = {attempt.who.name: chances(rolls.totals(attempt)) for attempt in self.plan.rollers}
        means = dict(sorted(((name, average(spread)) for name, spread in spreads.items()), key=lambda each: -each[1]))
        notes = [amount(round(float(mean), 1)) for mean in means.values()]
        series = [Series("On average", list(means.values()))]
        title = f"Each one’s average {self.first.check.skill}"
        return Figure("rows", title, "", list(means), series, ["neutral"], notes, "amounts")

    def totals(self) -> Figure:
        if isinstance(self.request, RollDamage) and self.forecasts:
            likeliest = max(self.forecasts, key=lambda each: each.drops)
            amounts = dict(sorted(chances(likeliest.amounts).items()))
            tones = ["failure" if likeliest.is_dropped_by(each) else "neutral" for each in amounts]
            title = "The chance of each amount of damage"
            if likeliest.drops:
                title = f"Each amount’s chance. Red drops {likeliest.who.name}"
            return histogram(title, "Damage", amounts, tones)
        if isinstance(self.measure, Total):
            return histogram("The chance of each total", "Total", self.by_number)
        title = f"The chance of each total for {self.first.who.name}"
        if self.has_no_target:
            return histogram(title, "Total", dict(sorted(chances(rolls.totals(self.first)).items())))
        alone = replace(self.plan, rollers=(self.first,))
        worded = self.roll.contest_outcomes(self.campaign)
        columns: dict[int, dict[Outcome, Fraction]] = {}
        for (total, outcome), chance in chances(rolls.results(self.rules, alone)[0]).items():
            columns.setdefault(total, {})[worded.get(outcome, outcome)] = chance
        return stacked(title, "Total", dict(sorted(columns.items())), self.outcomes_of(alone)[0])

    # The whole of several rolls

    def whole(self) -> Figure:
        """How it all ends: how many succeed, or the attitude afterwards."""
        odds = self.odds
        if isinstance(self.measure, Total):
            return self.totals()
        if self.has_no_target or isinstance(self.measure, Grade):
            raise Refusal("This is a single roll. The menu has several in a row.")
        title = (odds.meaning or "how it ends").capitalize()
        if all(outcome.key.isdecimal() for outcome in odds.outcomes):
            tones = [outcome.tone for outcome in odds.outcomes]
            return histogram(title, "", self.by_number, tones)
        possible = {outcome: chance for outcome, chance in reversed(odds.shares.items()) if chance}
        bars = {outcome.label: {outcome: chance} for outcome, chance in possible.items()}
        return rows(title, bars, [percent(chance) for chance in possible.values()])

    def more_talk(self) -> Figure:
        if not (isinstance(self.request, Talk) and isinstance(self.measure, Ending)):
            raise Refusal("That chart is of talk that moves an attitude.")
        counts = range(1, max(self.question.times, _LEAST_TALKS) + 1)
        after = {made: ask(self.campaign, self.request, made, force=True).shares for made in counts}
        return stacked("The attitude after each check, if the talk goes on", "Check", after)

    @cached_property
    def _hours_ahead(self) -> list[Outlook]:
        if not isinstance(self.request, March):
            raise Refusal("That chart is of a march. Load one in Travel.")
        well_into_forced = self.rules.travel.free_hours + _HOURS_PAST_THE_FREE - self.campaign.road.hours
        hours = max(self.request.hours * self.question.times, well_into_forced, _LEAST_HOURS)
        ahead = outlook(self.campaign, planning(force=True), replace(self.request, hours=hours))
        if not ahead[0].risks:
            raise Refusal("Nobody is marching.")
        return ahead

    def supplies(self) -> Figure:
        return road.supplies(self.campaign, self._hours_ahead)

    def companions(self) -> "list[Draw]":
        """The charts that are worth seeing beside the main one, the most useful first."""
        if isinstance(self.request, March):
            return [RollCharts.supplies, RollCharts.heat, RollCharts.whole]
        party = RollCharts.heat if self.has_a_scale or self._is_against_passives else RollCharts.party
        several = RollCharts.more_talk if isinstance(self.request, Talk) else RollCharts.whole
        return [RollCharts.options, party, several, RollCharts.totals, RollCharts.option_curves]


Draw = Callable[[RollCharts], Figure]
