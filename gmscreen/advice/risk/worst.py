"""If they all go for one PC: the exact chance of being at 0 hit points after each of the enemies' first turns.

Damage only adds up, so the order of the turns does not matter, and each enemy's total is independent of the others'.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial, reduce
from typing import NamedTuple

from gmscreen import limits
from gmscreen.advice.risk.damage import best_first, blow_damage
from gmscreen.advice.risk.sides import Limit, Sides, sides_of, with_only_these_over
from gmscreen.advice.risk.survival import Survived, either, of_one_blow
from gmscreen.features.fight.power_dice import parsed
from gmscreen.features.fight.recharging import RECHARGE_DIE
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.library import Library
from gmscreen.model.timers import over_by
from gmscreen.odds import dice
from gmscreen.odds.spread import chances, mapped

TURNS = 3
_WORD_BITS = 30
_OVERHEAD_WORDS = 30  # what the interpreter adds to each product


class WorstCase(NamedTuple):
    """`drops` is the chance after one, two and three turns. It is empty where that is too much to count."""

    who: Character
    drops: tuple[Fraction, ...]


def worst_case(campaign: Campaign, scene: int, library: Library | None = None) -> tuple[WorstCase, ...]:
    return worst_of(sides_of(campaign, scene, library))


def worst_of(sides: Sides) -> tuple[WorstCase, ...]:
    at_each_turn = cache(partial(with_only_these_over, sides))
    firsts = [int(not _is_about_to_act(sides, enemy.who)) for enemy in sides.enemies]
    futures = [
        [at_each_turn(over_by(sides.at_present, enemy.who.id, first + turn)) for turn in range(TURNS)]
        for enemy, first in zip(sides.enemies, firsts, strict=True)
    ]
    found = []
    for seat, pc in enumerate(sides.pcs):
        onslaughts = [
            _Onslaught([_choices(then, place, seat) for then in future], has_begun=not firsts[place])
            for place, future in enumerate(futures)
        ]
        is_in_reach = _steps(pc.hit_points, onslaughts) * len(sides.pcs) <= limits.EXACT_RISK_STEPS
        is_counted = is_in_reach and pc.hit_points <= limits.EXACT_HIT_POINTS
        found.append(WorstCase(pc.who, _drops(pc.hit_points, onslaughts) if is_counted else ()))
    return tuple(found)


def _is_about_to_act(sides: Sides, enemy: Character) -> bool:
    """Whether the present turn is an enemy's and untouched, and so is the first of those counted."""
    fight = sides.campaign.scene.fight
    return fight is not None and fight.turn == enemy.id and not fight.used_by(enemy.id)


class _Choice(NamedTuple):
    """An option of an enemy's, as the damage of each of its blows to the PC."""

    blows: list[dict[int, int]]
    limit: Limit | None


class _Onslaught(NamedTuple):
    """What one enemy can do to the PC."""

    turns: Sequence[Sequence[_Choice]]  # its choices in each, best first
    has_begun: bool  # The first turn has started, and its recharges have been rolled.


_Counters = tuple[Limit, ...]


def _choices(sides: Sides, place: int, seat: int) -> list[_Choice]:
    enemy = sides.enemies[place]
    pc = sides.pcs[seat]
    ranked = best_first(sides, enemy, pc)
    return [_Choice([blow_damage(sides, enemy, blow, pc) for blow in each.blows], each.limit) for each in ranked]


def _counters(onslaught: _Onslaught) -> _Counters:
    return tuple({each.limit.key: each.limit for ranked in onslaught.turns for each in ranked if each.limit}.values())


def _steps(hit_points: int, onslaughts: Sequence[_Onslaught]) -> float:
    """An estimate of the work of `_drops`, in products of machine words. The weights grow with every blow."""
    products = 0.0
    all_words = 0.0
    for onslaught in onslaughts:
        blows = [spread for ranked in onslaught.turns for choice in ranked[:2] for spread in choice.blows]
        words = sum(sum(spread.values()).bit_length() for spread in blows) / _WORD_BITS
        all_words += words
        products += hit_points * words if _counters(onslaught) else sum(map(len, blows))
    return hit_points * products * (all_words + _OVERHEAD_WORDS)


def _drops(hit_points: int, onslaughts: Sequence[_Onslaught]) -> tuple[Fraction, ...]:
    unhurt = Survived(hit_points, [1])
    steady = [each for each in onslaughts if not _counters(each)]
    varying = [each for each in onslaughts if _counters(each)]
    firsts_alike = tuple(sorted(map(varying.index, varying)))
    totals = {first: _totals_by_turn(varying[first], unhurt) for first in set(firsts_alike)}

    @cache
    def together(enemies: tuple[int, ...], turn: int) -> Survived:
        """Halving keeps the weights short, and lets copies share their sums."""
        if len(enemies) <= 1:
            return totals[enemies[0]][turn] if enemies else unhurt
        half = len(enemies) // 2
        return together(enemies[:half], turn).plus(together(enemies[half:], turn))

    from_steady = unhurt
    found = []
    half = len(firsts_alike) // 2
    for turn in range(TURNS):
        for each in steady:
            from_steady = _after(next(iter(each.turns[turn]), None), from_steady)
        some = together(firsts_alike[:half], turn).plus(from_steady)
        found.append(1 - some.chance_with(together(firsts_alike[half:], turn)))
    return tuple(found)


def _after(choice: _Choice | None, taken: Survived) -> Survived:
    blows = (of_one_blow(taken.hit_points, spread) for spread in (choice.blows if choice else ()))
    return reduce(Survived.plus, blows, taken)


def _totals_by_turn(onslaught: _Onslaught, unhurt: Survived) -> list[Survived]:
    """The damage of one enemy after each turn, in which it takes the first choice that is ready."""
    states = {_counters(onslaught): unhurt}
    totals = []
    for turn, ranked in enumerate(onslaught.turns):
        has_begun = onslaught.has_begun and not turn
        before: dict[tuple[int | None, _Counters], list[Survived]] = {}
        for counters, taken in states.items():
            for choice, after, chance in _turns(counters, ranked, has_begun):
                before.setdefault((choice, after), []).append(taken.times(chance))
        reached: dict[_Counters, list[Survived]] = {}
        for (choice, after), cases in before.items():
            reached.setdefault(after, []).append(_after(None if choice is None else ranked[choice], either(cases)))
        states = {counters: either(cases) for counters, cases in reached.items()}
        totals.append(either(list(states.values())))
    return totals


def _turns(
    counters: _Counters, ranked: Sequence[_Choice], has_begun: bool
) -> Iterator[tuple[int | None, _Counters, Fraction]]:
    """Each way for a turn to go: the place of the choice, the counters afterwards, and the chance."""
    starts: list[tuple[_Counters, Fraction]] = [(counters if has_begun else (), Fraction(1))]
    for counter in () if has_begun else counters:
        starts = [((*held, now), chance * part) for held, chance in starts for now, part in _at_turn_start(counter)]
    for held, chance in starts:
        ready = {counter.key: counter for counter in held if counter.left}
        usable = (place for place, each in enumerate(ranked) if each.limit is None or each.limit.key in ready)
        choice = next(usable, None)
        limit = None if choice is None else ranked[choice].limit
        if limit is None:
            yield choice, held, chance
            continue
        for spent, part in _after_a_use(ready[limit.key]):
            yield choice, tuple(spent if each.key == spent.key else each for each in held), chance * part


def _at_turn_start(counter: Limit) -> list[tuple[Limit, Fraction]]:
    if counter.waiting:
        return [(counter._replace(waiting=counter.waiting - 1, left=int(counter.waiting == 1)), Fraction(1))]
    if not counter.recharge or counter.left == counter.most:
        return [(counter, Fraction(1))]
    stays_spent = Fraction(min(RECHARGE_DIE, max(0, counter.recharge - 1)), RECHARGE_DIE)
    return [(counter, stays_spent), (counter._replace(left=counter.most), 1 - stays_spent)]


def _after_a_use(counter: Limit) -> list[tuple[Limit, Fraction]]:
    if not counter.wait:
        return [(counter._replace(left=counter.left - 1), Fraction(1))]
    waits = mapped(dice.totals(parsed(counter.wait)), lambda rounds: min(TURNS, max(1, rounds)))
    return [(counter._replace(left=0, waiting=rounds), chance) for rounds, chance in chances(waits).items()]
