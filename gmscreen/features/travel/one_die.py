"""The house rule that gives each traveller one die for a whole march: throwing that die, and its odds."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import cycle, islice, product
from math import prod

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.dice import NO_CHANCE, Dice
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.model.draws import Draw, Role
from gmscreen.odds import rolls
from gmscreen.odds.spread import chance, chances
from gmscreen.rules.outcome import Outcome

_MOST_DICE = 3  # for one traveller, in a question of odds


def _again(faces: Sequence[int], dice: int) -> tuple[int, ...]:
    """The same faces for a later check, which may throw more dice or fewer."""
    return tuple(islice(cycle(faces), dice))


class OneDieEach(Dice):
    """The dice of one hour. Where the app would roll a traveller's d20, it repeats that traveller's first."""

    def __init__(self, dice: Dice, first_faces: dict[int, tuple[int, ...]]) -> None:
        super().__init__(NO_CHANCE)
        self.round = dice.round
        self._dice = dice
        self._first_faces = first_faces  # by traveller; shared by all the hours

    def draw(self, wanted: Draw) -> Draw:
        drawn = self._dice.draw(wanted)
        if drawn.role is not Role.ROLLER or not drawn.faces:
            return drawn
        first = self._first_faces.setdefault(drawn.who, drawn.faces)
        if not drawn.real:
            drawn = replace(drawn, faces=_again(first, drawn.count))
            self._dice.draws[-1] = drawn
        return drawn


def how_many_fail(hours: Iterable[Plan], shared: Plan | None = None) -> dict[Outcome, Fraction]:
    """The chance that so many travellers fail at least once. `shared` has the dice that serve for every hour."""
    checks: dict[int, list[Attempt]] = {}
    for plan in hours:
        for attempt in plan.rollers:
            checks.setdefault(attempt.who.id, []).append(attempt)
    firsts = {attempt.who.id: attempt for attempt in shared.rollers} if shared else {}
    safe = [
        _passes_all_on_one_die(firsts.get(who, own[0]), own) if shared else prod(map(_passes, own), start=Fraction(1))
        for who, own in checks.items()
    ]
    failing = chances(rolls.count({0: each.numerator, 1: each.denominator - each.numerator} for each in safe))
    return {_failures(many): failing.get(many, Fraction(0)) for many in reversed(range(len(safe) + 1))}


def _failures(many: int) -> Outcome:
    return Outcome(str(many), f"{many} fail", success=not many, tone="failure" if many else "strong")


def _passes(attempt: Attempt) -> Fraction:
    return chance(rolls.unopposed(Plan(), attempt), lambda graded: graded[1].success)


def _passes_all_on_one_die(first: Attempt, attempts: Sequence[Attempt]) -> Fraction:
    if first.called is not None:
        return prod((_passes(attempt.calling(first.called)) for attempt in attempts), start=Fraction(1))
    limits.at_most("d20s for one traveller in a question of odds", first.check.dice, _MOST_DICE)
    faces = range(1, first.check.die + 1)
    throws = [first.faces] if first.faces else list(product(faces, repeat=first.check.dice))
    passing = [Fraction(1)] * len(throws)
    for attempt in attempts:
        attempt = replace(attempt, edge_face=first.edge_face)
        by_face = {face: _passes(replace(attempt, faces=(face,))) for face in faces}
        for place, thrown in enumerate(throws):
            passing[place] *= by_face[attempt.check.kept(_again(thrown, attempt.check.dice))]
    return sum(passing, Fraction(0)) / len(throws)
