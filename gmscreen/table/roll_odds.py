"""The odds of one roll from every side, for its charts and its headline."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property

from gmscreen.advice.scales import Scale
from gmscreen.engine.measure import Grade, Settled, is_of_failing
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.request import planning
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.care import damage_odds
from gmscreen.features.care.wounds import RollDamage, SaveForHalf
from gmscreen.features.fight import power_odds
from gmscreen.features.fight.attacks import Attack
from gmscreen.features.talk.attitude import Talk
from gmscreen.model.campaign import Campaign
from gmscreen.odds import rolls
from gmscreen.odds.question import Odds, Question, ask
from gmscreen.odds.spread import chances
from gmscreen.rules.outcome import LOSE, WIN, Outcome
from gmscreen.table.targeting import power_use, wants_targets

_NO_CHECK = "That chart is of a check, and none is being rolled."


class RollOdds:
    """One question of odds with its plan. What is slow is worked out when it is first asked for."""

    def __init__(self, campaign: Campaign, question: Question) -> None:
        self.campaign = campaign
        self.rules = campaign.rules
        self.question = question
        self.request = question.request
        self.power = power_use(campaign, self.request) if question.times == 1 else None
        if self.power and wants_targets(self.power):
            raise Refusal("Once it has targets, this shows who is likely to be hit and to drop.")
        self.measure = self.request.measure(campaign, question.times)
        self.odds = ask(campaign, self.request, question.times, force=True)
        self._roll = self.request if isinstance(self.request, Rolling) else None
        self.plan = self._roll.plan(campaign, planning(force=True)) if self._roll else Plan()

    @property
    def roll(self) -> Rolling:
        if self._roll is None or not self.plan.rollers:
            raise Refusal(_NO_CHECK)
        return self._roll

    @property
    def first(self) -> Attempt:
        """The first roller's check."""
        if not self.plan.rollers:
            raise Refusal(_NO_CHECK)
        return self.plan.rollers[0]

    @cached_property
    def scale(self) -> Scale:
        return Scale(self.campaign, self.roll, self.plan)

    @cached_property
    def has_a_scale(self) -> bool:
        """Whether it is rolled against a target that the GM can set."""
        is_opposed = self.plan.opponents or self.plan.contest
        return bool(self.plan.rollers) and not is_opposed and self.scale.can_be_set

    @property
    def is_one_check(self) -> bool:
        """Whether its odds are those of one die against a target."""
        is_one_roll = len(self.plan.rollers) == 1 and self.question.times == 1
        is_the_whole = isinstance(self.measure, Grade) or isinstance(self.request, Attack | Talk)
        return is_one_roll and is_the_whole and not isinstance(self.request, SaveForHalf) and self.has_a_scale

    @property
    def has_no_target(self) -> bool:
        """As for initiative, which nobody passes or fails."""
        return isinstance(self.measure, Settled) and bool(self.plan.rollers)

    @cached_property
    def blows(self) -> list[power_odds.BlowOdds]:
        """How each blow of a power may come out. There are none while a target or its defence is not known."""
        if self.power and self.power.victims and all(attempt.check.bands for attempt in self.plan.rollers):
            return power_odds.of_blows(self.campaign, self.power, self.plan)
        return []

    @cached_property
    def forecasts(self) -> list[damage_odds.Forecast]:
        """What it will do to each victim, if it is damage."""
        if self.blows and self.power:
            return power_odds.of_power(self.campaign, self.power, self.plan)
        if self.question.times == 1 and isinstance(self.request, RollDamage):
            return damage_odds.of_damage(self.campaign, self.request)
        if self.question.times == 1 and isinstance(self.request, SaveForHalf):
            return damage_odds.of_save_for_half(self.campaign, self.request, self.plan)
        return []

    @property
    def by_number(self) -> dict[int, Fraction]:
        """The odds, where the outcomes are totals or counts."""
        return {int(outcome.key): chance for outcome, chance in self.odds.shares.items()}

    def outcomes_of(self, plan: Plan) -> list[Mapping[Outcome, Fraction]]:
        """How each roller's own die comes out. A contest's outcomes are in the roll's own words."""
        worded = self.roll.contest_outcomes(self.campaign)
        found: list[Mapping[Outcome, Fraction]] = []
        for attempt, spread in zip(plan.rollers, rolls.outcomes(self.rules, plan), strict=True):
            likely = chances(spread)
            order = (LOSE, attempt.check.floor, *(band.outcome for band in attempt.check.bands), WIN)
            ranked = sorted(dict.fromkeys((*order, *likely)), key=lambda outcome: outcome.success)
            found.append({worded.get(outcome, outcome): likely[outcome] for outcome in ranked if outcome in likely})
        return found

    def shares_of(self, roll: Rolling, *, force: bool) -> Mapping[Outcome, Fraction]:
        """A roll like this one as one bar: its grades if it has them, or else whether it goes well."""
        if self.is_one_check and isinstance(roll, Talk):
            return self.outcomes_of(roll.plan(self.campaign, planning(force)))[0]
        odds = self.odds if roll is self.request and force else ask(self.campaign, roll, self.question.times, force)
        return odds.shares if self.is_one_check or isinstance(self.measure, Grade) else self.well_or_not(odds)

    def well_or_not(self, odds: Odds) -> Mapping[Outcome, Fraction]:
        if len(odds.outcomes) == 2 and odds.outcomes[1].success:
            return odds.shares
        well = 1 - odds.headline if is_of_failing(self.measure) else odds.headline
        event = "nobody fails" if is_of_failing(self.measure) else odds.event
        otherwise = Outcome("no", "Otherwise", success=False, tone="failure")
        return {otherwise: 1 - well, Outcome("yes", event.capitalize(), success=True, tone="strong"): well}
