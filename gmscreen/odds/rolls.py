"""The odds of one plan: each roller's totals and outcomes, and how many of them succeed."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, reduce
from itertools import product
from math import prod
from operator import itemgetter

from gmscreen import limits
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.odds.fronts import NO_HURDLE, Cases, Front, Hurdle, Throw, with_both
from gmscreen.odds.spread import added, chance, chances, gather, mapped, mixed, reduced
from gmscreen.rules.check import D20, Check
from gmscreen.rules.outcome import Outcome
from gmscreen.rules.ruleset import RuleSet

Graded = tuple[int, Outcome]  # a total and its outcome; a plain pair, since thousands are made for one question


@cache
def kept_faces(advantage: int, sides: int = D20) -> dict[int, int]:
    """The die that counts. Of 2 dice the higher is at most 5 in 5² throws, and so exactly 5 in 5² − 4² = 9."""
    dice = 1 + abs(advantage)
    highest = {face: face**dice - (face - 1) ** dice for face in range(1, sides + 1)}
    if advantage >= 0:
        return highest
    return {face: highest[sides + 1 - face] for face in highest}


def _naturals(attempt: Attempt) -> dict[int, int]:
    """What the d20s give. A die that is on the table is not thrown again, and a called total has none."""
    check = attempt.check
    if attempt.called is not None:
        return {0: 1}
    if attempt.faces or not check.dice:
        return {check.kept(attempt.faces): 1}
    faces = kept_faces(check.advantage, check.die)
    return faces if check.least_die == 1 else mapped(faces, lambda face: max(face, check.least_die))


def _rest_of_total(attempt: Attempt) -> dict[int, int]:
    """All but the d20s: the modifiers, Edge and any extra dice."""
    check = attempt.check
    spread = {attempt.base: 1}
    if check.edge and attempt.called is None:
        faces = [attempt.edge_face] if attempt.edge_face else range(1, check.edge + 1)
        spread = added(spread, dict.fromkeys(faces, 1))
    on_the_table = iter(attempt.extra_faces)
    for extra in check.extras:
        for _ in range(extra.count):
            face = next(on_the_table, None)
            faces = [face] if face else range(1, extra.sides + 1)
            spread = added(spread, {extra.sign * face: 1 for face in faces})
    return spread


def totals(attempt: Attempt) -> dict[int, int]:
    if attempt.check.edge or attempt.check.extras:
        return added(_rest_of_total(attempt), _naturals(attempt))
    base = attempt.base
    return {base + natural: weight for natural, weight in _naturals(attempt).items()}


def naturals_and_totals(attempt: Attempt) -> dict[tuple[int | None, int], int]:
    """The face that counts, which is None without a die, and the total."""
    has_face = attempt.called is None and attempt.check.dice > 0
    pairs = product(_naturals(attempt).items(), _rest_of_total(attempt).items())
    return gather(((face if has_face else None, face + rest), ways * more) for (face, ways), (rest, more) in pairs)


def _faces_matter(check: Check) -> bool:
    return check.naturals_decide or bool(check.natural_outcomes)


def throws(plan: Plan, attempt: Attempt) -> dict[tuple[Throw, Outcome], int]:
    """Each throw, with its outcome if no opponent beats it."""
    check = attempt.check
    if not _faces_matter(check) or not check.dice:
        decided = check.decides(None)
        return {((decided, total), outcome): weight for (total, outcome), weight in unopposed(plan, attempt).items()}
    found = []
    for (face, weight), (rest, rest_weight) in product(_naturals(attempt).items(), _rest_of_total(attempt).items()):
        natural = face if attempt.called is None else attempt.called
        outcome = plan.outcome(check, face + rest, natural, beaten=False)
        found.append((((check.decides(natural), face + rest), outcome), weight * rest_weight))
    return gather(found)


def opposing_throws(attempt: Attempt) -> dict[Throw, int]:
    if attempt.check.naturals_decide:
        return mapped(throws(Plan(), attempt), itemgetter(0))
    decided = attempt.check.decides(None)
    return {(decided, total): weight for total, weight in totals(attempt).items()}


def unopposed(plan: Plan, attempt: Attempt) -> dict[Graded, int]:
    """A roller's total, and the outcome if no opponent beats it."""
    check = attempt.check
    if _faces_matter(check) and check.dice:
        return gather(((total, outcome), weight) for ((_, total), outcome), weight in throws(plan, attempt).items())
    spread = totals(attempt).items()
    return {(total, plan.outcome(check, total, None, beaten=False)): weight for total, weight in spread}


def count(spreads: Iterable[dict[int, int]]) -> dict[int, int]:
    """The sum of independent numbers."""
    return reduce(added, spreads, {0: 1})


def _one_if_success(outcomes: dict[Outcome, int]) -> dict[int, int]:
    return reduced(mapped(outcomes, lambda outcome: int(outcome.success)))


def helping(plan: Plan) -> dict[int, int]:
    """How many helpers succeed."""
    alone = Plan()
    return count(_one_if_success(mapped(unopposed(alone, helper), itemgetter(1))) for helper in plan.helpers)


def check_size(plan: Plan) -> None:
    limits.at_most("rollers in a question of odds", len(plan.rollers), limits.ODDS_ROLLERS)
    limits.at_most("helpers in a question of odds", len(plan.helpers), limits.ODDS_HELPERS)
    limits.at_most("opposing rolls in a question of odds", len(plan.opponents), limits.ODDS_OPPONENTS)


def _fronts(rules: RuleSet, plan: Plan) -> list[Front]:
    check_size(plan)
    alike: dict[tuple[str, tuple[int, ...]], list[tuple[Attempt, dict[Throw, int]]]] = {}
    for attempt in plan.opponents:
        gains = tuple(roller.check.gain_over(attempt.who.id) for roller in plan.rollers)
        alike.setdefault((attempt.front, gains), []).append((attempt, opposing_throws(attempt)))
    return [Front(rules, opponents, plan.rollers[0].check.skill) for opponents in alike.values()]


def _opposed(plan: Plan, attempt: Attempt, fronts: list[Front]) -> dict[Graded, int]:
    met = [front for front in fronts if attempt.meets(front.first)]
    if not met:
        return unopposed(plan, attempt)
    own = throws(plan, attempt)
    rising = sorted({throw for throw, _ in own})
    wins_by_front = [front.wins(attempt.check, rising) for front in met]
    wins = dict(zip(rising, map(prod, zip(*wins_by_front, strict=True)), strict=True))
    whole = prod(front.coins * front.size for front in met)
    beaten = plan.outcome(attempt.check, 0, None, beaten=True)
    spread: dict[Graded, int] = {}
    for (throw, outcome), weight in own.items():
        _, total = throw
        graded = (total, outcome)
        winning = wins[throw]
        if winning:
            spread[graded] = spread.get(graded, 0) + weight * winning
        if winning < whole:
            losing = (total, beaten)
            spread[losing] = spread.get(losing, 0) + weight * (whole - winning)
    return spread


def results(rules: RuleSet, plan: Plan) -> list[dict[Graded, int]]:
    """For each roller, taken alone: the total and the outcome."""
    fronts = _fronts(rules, plan)
    if not plan.helpers:
        return [_opposed(plan, attempt, fronts) for attempt in plan.rollers]
    aid = helping(plan).items()
    return [
        mixed((weight, _opposed(plan, plan.aided(attempt, helpers), fronts)) for helpers, weight in aid)
        for attempt in plan.rollers
    ]


def outcomes(rules: RuleSet, plan: Plan) -> list[dict[Outcome, int]]:
    """For each roller, taken alone: the outcome."""
    return [mapped(spread, itemgetter(1)) for spread in results(rules, plan)]


def success_chances(rules: RuleSet, plan: Plan) -> list[Fraction]:
    """Each roller's chance of success, taken alone."""
    return [chance(spread, lambda outcome: outcome.success) for spread in outcomes(rules, plan)]


def successes(rules: RuleSet, plan: Plan) -> dict[int, int]:
    """How many of the rolls succeed."""
    if len(plan.rollers) == 1 or not (plan.opponents or plan.helpers):
        return count(map(_one_if_success, outcomes(rules, plan)))
    fronts = _fronts(rules, plan)
    return mixed(
        (weight, _together(plan, [plan.aided(attempt, helpers) for attempt in plan.rollers], fronts))
        for helpers, weight in helping(plan).items()
    )


class _Roller:
    """One of several who face the same opponents' dice."""

    def __init__(self, plan: Plan, attempt: Attempt) -> None:
        own = throws(plan, attempt)
        passing = gather((throw, weight) for (throw, outcome), weight in own.items() if outcome.success)
        self.attempt = attempt
        self.throws = sorted({throw for throw, _ in own})
        self._passing = [*(passing.get(throw, 0) for throw in self.throws), 0]
        self._size = sum(own.values())
        self._own = own
        self._beaten = plan.outcome(attempt.check, 0, None, beaten=True)

    def results(self, hurdle: Hurdle, coins: int) -> dict[Graded, int]:
        """The roller's total and outcome against that hurdle."""
        weighted = []
        for (throw, outcome), weight in self._own.items():
            _, total = throw
            place = self.throws.index(throw)
            winning = coins >> hurdle.tosses if place == hurdle.place else coins * (place > hurdle.place)
            weighted += [((total, outcome), weight * winning), ((total, self._beaten), weight * (coins - winning))]
        return gather(weighted)

    def clears(self, hurdle: Hurdle, coins: int) -> dict[int, int]:
        """1 for a success, and 0 for a failure. Each toss that must be won halves the weight of the total that ties."""
        tying = self._passing[hurdle.place] * (coins >> hurdle.tosses)
        higher = sum(self._passing[hurdle.place + 1 :]) * coins
        return {0: self._size * coins - tying - higher, 1: tying + higher}


def _together(plan: Plan, attempts: list[Attempt], fronts: list[Front]) -> dict[int, int]:
    """How many succeed, of rollers who face the same dice. They are independent only once those dice are known.

    So the opponents' throws are sorted into cases, by the hurdle that each roller must then clear. If the best Spot
    is 14 and the best Listen 11, a hider at +5 needs a 10 and one at +2 a 13, and within that case their successes
    simply add up.
    """
    rollers = [_Roller(plan, attempt) for attempt in attempts]
    cases = _hurdles(rollers, fronts)
    coins = prod(front.coins for front in fronts)
    ways = []
    for case, weight in cases.items():
        # Each roller's weights are reduced, since with a crowd's coins they have dozens of digits.
        clearing = (reduced(roller.clears(hurdle, coins)) for roller, hurdle in zip(rollers, case, strict=True))
        ways.append((weight, count(clearing)))
    return mixed(ways)


def independent_parts(rules: RuleSet, plan: Plan) -> Iterator[tuple[Fraction, list[tuple[Attempt, dict[Graded, int]]]]]:
    """Splits a plan by its helpers' and opponents' dice, into parts within which the rollers are independent.

    Each part has its chance, and every roller's attempt and results.
    """
    fronts = _fronts(rules, plan)
    coins = prod(front.coins for front in fronts)
    for helpers, aid_chance in chances(helping(plan)).items():
        attempts = [plan.aided(attempt, helpers) for attempt in plan.rollers]
        if len(attempts) == 1 or not fronts:
            yield aid_chance, [(attempt, _opposed(plan, attempt, fronts)) for attempt in attempts]
            continue
        rollers = [_Roller(plan, attempt) for attempt in attempts]
        for case, likely in chances(_hurdles(rollers, fronts)).items():
            own = [
                (roller.attempt, roller.results(hurdle, coins)) for roller, hurdle in zip(rollers, case, strict=True)
            ]
            yield aid_chance * likely, own


def _hurdles(rollers: list[_Roller], fronts: list[Front]) -> Cases:
    cases: Cases = {tuple(NO_HURDLE for _ in rollers): 1}
    for front in fronts:
        cases = with_both(cases, front.hurdles([(roller.attempt, roller.throws) for roller in rollers]))
    return cases
