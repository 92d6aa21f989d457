"""The ways that the d20s of one plan can fall, grouped into cases that have the same consequences."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.throwing import Result, compare
from gmscreen.odds import rolls
from gmscreen.odds.budget import Budget
from gmscreen.odds.fronts import Throw, sides
from gmscreen.odds.rolls import Graded
from gmscreen.odds.spread import chances
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.stealth import Sensed

Results = tuple[Result, ...]
Consequence = Callable[[Results], Hashable]
Labels = Mapping[Graded, Hashable]  # for one roller; results with the same label have the same consequences
Key = TypeVar("Key", bound=Hashable)


class Counted(NamedTuple):
    """What a question counts of the results."""

    successes: int = 0
    failed: frozenset[int] = frozenset()

    def plus(self, other: "Counted") -> "Counted":
        return Counted(self.successes + other.successes, self.failed | other.failed)


Scoring = Callable[[Attempt, Outcome], Counted | None]  # None leaves the result out


class Case(NamedTuple):
    """Falls of the dice that are taken as one. The lowest and the highest of them stand for the rest."""

    score: Counted
    chance: Fraction
    lowest: Results
    highest: Results


def result_of(plan: Plan, attempt: Attempt, graded: Graded) -> Result:
    """A result with that total and outcome. A roller who fails has lost to every opponent."""
    result = Result(attempt.who, attempt.check, *graded)
    if result.outcome.success or not plan.opponents:
        return result
    return _beaten_by(result, filter(attempt.meets, plan.opponents))


def _beaten_by(result: Result, opponents: Iterable[Attempt]) -> Result:
    sensed = tuple(Sensed(opponent.who.id, opponent.front) for opponent in opponents)
    return replace(result, lost_to=tuple(dict.fromkeys(each.watcher for each in sensed)), sensed=sensed)


def by_outcome(possible: Iterable[Graded]) -> list[list[Graded]]:
    """One roller's results, grouped by outcome. The failures come first, and totals rise."""
    groups: dict[Outcome, list[Graded]] = {}
    for graded in sorted(possible, key=lambda graded: (graded[1].success, graded[0])):
        groups.setdefault(graded[1], []).append(graded)
    return list(groups.values())


def sample_falls(plan: Plan, samples: Sequence[Sequence[Graded]]) -> list[Results]:
    """A few falls that use every roller's samples. The first is the worst for all, and the last the best."""
    most = max(map(len, samples), default=1)
    picks = [[min(place, len(own) - 1) for own in samples] for place in range(most)]
    if len(samples) > 1 and most > 1:
        picks[1:1] = [[-((roller + odd) % 2) for roller in range(len(samples))] for odd in (0, 1)]
    return [
        tuple(result_of(plan, attempt, own[at]) for attempt, own, at in zip(plan.rollers, samples, pick, strict=True))
        for pick in picks
    ]


class Grouping:
    """Finds what the consequences of a roll depend on, by settling it with different results and comparing."""

    def __init__(self, plan: Plan, possible: Sequence[Iterable[Graded]], consequence: Consequence) -> None:
        self._plan = plan
        self._consequence = consequence
        self._outcomes = [by_outcome(own) for own in possible]
        ends = [list(dict.fromkeys(end for same in own for end in (same[0], same[-1]))) for own in self._outcomes]
        self._falls = sample_falls(plan, ends)

    def labels(self) -> list[Labels]:
        """They are empty if the results make no difference at all."""
        if len(self._falls) == 1 or len(set(map(self._consequence, self._falls))) == 1:
            return [{} for _ in self._outcomes]
        return [self._labels_of(place) for place in range(len(self._outcomes))]

    def _labels_of(self, place: int) -> Labels:
        """If the lowest and highest totals of an outcome do the same, those between are taken to do so too."""

        def label(graded: Graded) -> Hashable:
            result = result_of(self._plan, self._plan.rollers[place], graded)
            others = (self._falls[0], self._falls[-1])
            return tuple(self._consequence((*fall[:place], result, *fall[place + 1 :])) for fall in others)

        labels: dict[Graded, Hashable] = {}
        for same in self._outcomes[place]:
            lowest = label(same[0])
            if lowest == label(same[-1]):
                labels |= dict.fromkeys(same, lowest)
            else:
                labels |= {graded: label(graded) for graded in same}
        numbers = {found: number for number, found in enumerate(labels.values())}
        return {graded: numbers[found] for graded, found in labels.items()}

    def winners_matter(self) -> bool:
        """Whether it makes a difference which of the opponents beat a roller."""
        worst = self._falls[0]
        if not any(result.lost_to for result in worst):
            return False
        for some in (slice(1), slice(-1, None), slice(0)):
            fall = []
            for attempt, result in zip(self._plan.rollers, worst, strict=True):
                winners = list(filter(attempt.meets, self._plan.opponents))[some]
                can_fail_alone = not self._plan.outcome(attempt.check, result.total, None, beaten=False).success
                fall.append(_beaten_by(result, winners) if result.lost_to and (winners or can_fail_alone) else result)
            if self._consequence(tuple(fall)) != self._consequence(worst):
                return True
        return False


def _merged(keyed: Iterable[tuple[Key, Case]]) -> dict[Key, Case]:
    merged: dict[Key, Case] = {}
    for key, case in keyed:
        held = merged.get(key)
        merged[key] = Case(held.score, held.chance + case.chance, held.lowest, case.highest) if held else case
    return merged


def grouped_cases(
    rules: RuleSet,
    plan: Plan,
    scoring: Scoring,
    labels: Sequence[Labels],
    is_final: Callable[[Counted], bool],
    budget: Budget,
) -> list[Case]:
    """One case for each score and set of labels. Once a score `is_final`, the labels no longer matter."""
    found: list[tuple[Hashable, Case]] = []
    for chance, spreads in rolls.independent_parts(rules, plan):
        cases: dict[tuple[Counted, tuple[Hashable, ...]], Case] = {(Counted(), ()): Case(Counted(), chance, (), ())}
        for (attempt, spread), own_labels in zip(spreads, labels, strict=True):
            own = _own_cases(plan, attempt, spread, scoring, own_labels)
            budget.spend(len(cases) * len(own) - 1)
            extended = []
            for ((_, earlier), case), (label, new) in product(cases.items(), own):
                score = case.score.plus(new.score)
                both = Case(score, case.chance * new.chance, case.lowest + new.lowest, case.highest + new.highest)
                extended.append(((score, () if is_final(score) else (*earlier, label)), both))
            cases = _merged(extended)
        found += cases.items()
    return list(_merged(found).values())


def _own_cases(
    plan: Plan, attempt: Attempt, spread: Mapping[Graded, int], scoring: Scoring, labels: Labels
) -> list[tuple[Hashable, Case]]:
    """The cases of one roller, each with its label."""
    groups: dict[tuple[Counted, Hashable], list[Graded]] = {}
    for same in by_outcome(spread):
        score = scoring(attempt, same[0][1])
        if score is not None:
            for graded in same:
                groups.setdefault((score, labels.get(graded) if labels else None), []).append(graded)
    size = sum(spread.values())
    cases = []
    for (score, label), group in groups.items():
        chance = Fraction(sum(spread[graded] for graded in group), size)
        lowest = result_of(plan, attempt, group[0])
        highest = result_of(plan, attempt, group[-1])
        cases.append((label, Case(score, chance, (lowest,), (highest,))))
    return cases


def every_case(rules: RuleSet, plan: Plan, scoring: Scoring, budget: Budget) -> Iterator[Case]:
    """One case for each set of totals and of opponents who won. It is slow, and assumes nothing."""
    rolls.check_size(plan)
    for helpers, aid_chance in chances(rolls.helping(plan)).items():
        rollers = [plan.aided(roller, helpers) for roller in plan.rollers]
        spreads = [chances(rolls.throws(plan, attempt)).items() for attempt in rollers]
        budget.spend(prod(map(len, spreads)))
        for fall in product(*spreads):
            throws = [throw for (throw, _), _ in fall]
            results = tuple(
                Result(attempt.who, attempt.check, total, outcome)
                for attempt, (((_, total), outcome), _) in zip(rollers, fall, strict=True)
            )
            cases = [_single(results, aid_chance * prod(chance for _, chance in fall))]
            for opponent in plan.opponents:
                theirs = chances(rolls.opposing_throws(opponent))
                budget.spend(len(cases) * len(theirs) * len(rollers))
                opposed = (
                    (fall_key(after), _single(after, case.chance * chance * share))
                    for case, (their_throw, chance) in product(cases, theirs.items())
                    for after, share in _against(rules, plan, case.lowest, throws, opponent, their_throw)
                )
                cases = list(_merged(opposed).values())
            yield from _scored(plan, cases, scoring)


def fall_key(results: Results) -> Hashable:
    return tuple((result.total, result.outcome, result.sensed) for result in results)


def _single(results: Results, chance: Fraction) -> Case:
    return Case(Counted(), chance, results, results)


def _scored(plan: Plan, cases: Iterable[Case], scoring: Scoring) -> Iterator[Case]:
    for case in cases:
        score = Counted()
        for attempt, result in zip(plan.rollers, case.lowest, strict=True):
            own = scoring(attempt, result.outcome)
            if own is None:
                break
            score = score.plus(own)
        else:
            yield case._replace(score=score)


def _against(
    rules: RuleSet, plan: Plan, results: Results, throws: Sequence[Throw], opponent: Attempt, their_throw: Throw
) -> list[tuple[Results, Fraction]]:
    """The results once an opponent has made that throw. There are several only where coins are tossed."""
    fates = []
    for attempt, result, throw in zip(plan.rollers, results, throws, strict=True):
        won: bool | None = True
        if attempt.meets(opponent):
            (mine,) = sides(result.check, [throw], opponent.check.skill, opponent.who.id)
            (theirs,) = sides(opponent.check, [their_throw], result.check.skill)
            won = compare(rules, mine, theirs).won
        if won:
            fates.append([result])
            continue
        beaten = replace(
            result,
            outcome=plan.outcome(result.check, result.total, None, beaten=True),
            lost_to=tuple(dict.fromkeys((*result.lost_to, opponent.who.id))),
            sensed=(*result.sensed, Sensed(opponent.who.id, opponent.front)),
        )
        fates.append([result, beaten] if won is None else [beaten])
    combinations = list(product(*fates))
    return [(combination, Fraction(1, len(combinations))) for combination in combinations]
