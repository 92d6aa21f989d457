"""Each measure of several rolls in a row, worked out by the walker."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from gmscreen.engine.measure import Anyone, Ending, Failing, Successes
from gmscreen.engine.plan import Attempt
from gmscreen.engine.rolling import Rolling
from gmscreen.model.campaign import Campaign
from gmscreen.odds.cases import Counted
from gmscreen.odds.steps import RollsInARow, count_successes
from gmscreen.odds.walker import Walker
from gmscreen.rules.outcome import Outcome

Key = TypeVar("Key", bound=Hashable)


@dataclass
class _CountingSuccesses(RollsInARow):
    until_failure: bool

    def score(self, attempt: Attempt, outcome: Outcome) -> Counted:
        return count_successes(outcome)

    def is_decided(self, score: Counted, made: int) -> bool:
        return made == self.times or (self.until_failure and bool(score.failed))


class _UntilASuccess(RollsInARow):
    def score(self, attempt: Attempt, outcome: Outcome) -> Counted:
        return Counted(int(outcome.success))

    def is_decided(self, score: Counted, made: int) -> bool:
        return made == self.times or score.successes > 0


class _NotingWhoFails(RollsInARow):
    def score(self, attempt: Attempt, outcome: Outcome) -> Counted:
        return Counted() if outcome.success else Counted(0, frozenset([attempt.who.id]))

    def is_decided(self, score: Counted, made: int) -> bool:
        return made == self.times


@dataclass
class ToItsEnd(RollsInARow):
    """Rolls until it is over, and then reads from the campaign how it ended."""

    read: Callable[[Campaign], Outcome]

    def ending(self, campaign: Campaign) -> Outcome:
        return self.read(campaign)


def _chances(
    campaign: Campaign, step: RollsInARow, answer: Callable[[Counted, Outcome | None], Key]
) -> dict[Key, Fraction]:
    walker = Walker(campaign)
    found: dict[Key, Fraction] = {}
    for key, state in walker.solve(lambda: walker.play(step, walker.start, is_last=True)).items():
        for score, chance in state.chances.items():
            answered = answer(score, key.ending)
            found[answered] = found.get(answered, 0) + chance
    return found


def successes(campaign: Campaign, request: Rolling, measure: Successes, force: bool) -> dict[Counted, Fraction]:
    step = _CountingSuccesses(lambda _: request, measure.times, force, measure.until_failure)
    return _chances(campaign, step, lambda score, _: score)


def anyone(campaign: Campaign, request: Rolling, measure: Anyone, force: bool) -> Fraction:
    step = _UntilASuccess(lambda _: request, measure.times, force)
    return _chances(campaign, step, lambda score, _: score.successes > 0).get(True, Fraction(0))


def ending(campaign: Campaign, measure: Ending, force: bool) -> dict[Outcome, Fraction]:
    step = ToItsEnd(measure.roll, measure.most_rolls, force, measure.read)
    return {ended: chance for ended, chance in _chances(campaign, step, lambda _, ended: ended).items() if ended}


def who_fails(campaign: Campaign, roll: Rolling, times: int, force: bool) -> dict[frozenset[int], Fraction]:
    """The chance of each set of rollers who fail at least once."""
    return _chances(campaign, _NotingWhoFails(lambda _: roll, times, force), lambda score, _: score.failed)


def failing(campaign: Campaign, measure: Failing, force: bool) -> dict[int, Fraction]:
    step = _NotingWhoFails(lambda _: measure.roll, measure.times, force)
    return _chances(campaign, step, lambda score, _: len(score.failed))
