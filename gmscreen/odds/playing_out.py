"""Each measure of several rolls, by the general way."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import NamedTuple, TypeVar

from gmscreen.engine.measure import Anyone, Ending, Failing, Successes
from gmscreen.engine.rolling import Rolling
from gmscreen.model.campaign import Campaign
from gmscreen.odds.transitions import Results, Row
from gmscreen.rules.outcome import Outcome

Key = TypeVar("Key", bound=Hashable)


class Count(NamedTuple):
    successes: int = 0
    failed: bool = False  # any check did


def _summed(endings: list[tuple[Key, Fraction]]) -> dict[Key, Fraction]:
    found: dict[Key, Fraction] = {}
    for key, chance in endings:
        found[key] = found.get(key, 0) + chance
    return found


def _always(request: Rolling) -> Callable[[Campaign], Rolling]:
    return lambda _: request


def successes(campaign: Campaign, request: Rolling, measure: Successes, force: bool) -> dict[Count, Fraction]:
    def count(so_far: Count, results: Results) -> Count:
        new = sum(result.outcome.success for result in results)
        return Count(so_far.successes + new, so_far.failed or new < len(results))

    def over(so_far: Count) -> bool:
        return measure.until_failure and so_far.failed

    endings = Row(campaign, _always(request), force).play(measure.times, Count(), count, over)
    return _summed([(counted, chance) for _, counted, chance in endings])


def anyone(campaign: Campaign, request: Rolling, measure: Anyone, force: bool) -> Fraction:
    def count(_: bool, results: Results) -> bool:
        return any(result.outcome.success for result in results)

    endings = Row(campaign, _always(request), force).play(measure.times, False, count, bool)
    return sum((chance for _, succeeded, chance in endings if succeeded), Fraction(0))


def ending(campaign: Campaign, measure: Ending, force: bool) -> dict[Outcome, Fraction]:
    endings = Row(campaign, measure.roll, force).play(measure.most_rolls, None)
    return _summed([(measure.read(after), chance) for after, _, chance in endings])


def failing(campaign: Campaign, measure: Failing, force: bool) -> dict[int, Fraction]:
    def count(failed: frozenset[int], results: Results) -> frozenset[int]:
        return failed.union(result.who.id for result in results if not result.outcome.success)

    row = Row(campaign, _always(measure.roll), force)
    endings = row.play(measure.times, frozenset[int](), count)
    return _summed([(len(failed), chance) for _, failed, chance in endings])
