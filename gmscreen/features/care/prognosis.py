"""The exact chance that one who is down dies, from her death saves and any ongoing damage."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from math import ceil
from typing import NamedTuple

from gmscreen.engine.approach import Approach
from gmscreen.engine.request import planning
from gmscreen.features.care.damage import Damage, Resistances
from gmscreen.features.care.ongoing import plan_ending_save, worst_of_each_type
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character, Effect, EndingSave
from gmscreen.model.fight import ROUND_SECONDS
from gmscreen.model.timers import turns_begun_under
from gmscreen.odds import dice, rolls
from gmscreen.odds.spread import chance, chances, mapped
from gmscreen.rules.damage import DamagePart
from gmscreen.rules.dice import expression
from gmscreen.rules.life import Body, LifeRules
from gmscreen.rules.outcome import Outcome

Outcomes = Mapping[Outcome, Fraction]

_MOST_TURNS = 50  # of ongoing damage, which may be resisted for ever


class _State(NamedTuple):
    body: Body
    effects: tuple[Effect, ...]  # those that still deal ongoing damage


_Ways = Iterable[tuple[_State, Fraction]]


class Prognosis:
    """What becomes of a character if nobody helps. She lives once she is up, or stable and taking no damage.

    Ongoing damage counts in a fight only, since nothing deals it outside one.
    """

    def __init__(self, campaign: Campaign, who: Character, saves: Outcomes) -> None:
        """`saves` has the chances of each of her usual death saves."""
        self._campaign = campaign
        self._life = campaign.rules.life
        self._who = who
        self._saves = saves
        fight = campaign.scene.fight
        is_fighting = fight is not None and fight.fighter(who.id) is not None
        self._effects = tuple(each for each in who.effects if each.ongoing and is_fighting)
        self._is_acting = fight is not None and fight.turn == who.id
        self._owes_a_save = fight is not None and who.id in fight.owe_death_saves
        self._taken = {each.ongoing: self._amounts(each.ongoing) for each in self._effects if each.ongoing}
        self._to_end = {each.save: self._chance_to_end(each.save) for each in self._effects if each.save}

    def chance_of_dying(self, body: Body, first: Outcomes | None = None) -> Fraction:
        """`first` has the chances of her next death save, if they are not the usual ones."""
        saves = self._saves if first is None else first
        ways: _Ways = [(_State(body, self._effects), Fraction(1))]
        if self._owes_a_save or not self._effects:
            ways = _then(ways, partial(self._death_save, saves))
            saves = self._saves
        for turn in range(1, _MOST_TURNS + 1):
            for save in self._to_end:
                if turn > 1 or self._is_acting or save.is_due:
                    ways = _then(ways, partial(self._ending_save, save))
            ways = _then(ways, partial(self._start_of_turn, turn))
            ways = _then(ways, partial(self._death_save, saves))
            saves = self._saves
            if not any(state.effects and _is_down(state.body) for state, _ in ways):
                break
        return sum((likely * _by_saves_alone(self._life, state.body, saves) for state, likely in ways), Fraction(0))

    def _death_save(self, outcomes: Outcomes, state: _State) -> _Ways:
        if not state.body.health.dying:
            return [(state, Fraction(1))]
        after = self._life.after_death_save
        return [(_State(after(state.body, each), state.effects), likely) for each, likely in outcomes.items()]

    def _ending_save(self, save: EndingSave, state: _State) -> _Ways:
        freed = _State(state.body, tuple(each for each in state.effects if each.save != save))
        return [(freed, self._to_end[save]), (state, 1 - self._to_end[save])]

    def _start_of_turn(self, turn: int, state: _State) -> _Ways:
        effects = tuple(each for each in state.effects if turn <= self._turns_left(each))
        ways: _Ways = [(_State(state.body, effects), Fraction(1))]
        for part in worst_of_each_type(effects):
            ways = _then(ways, partial(self._hurt, part))
        return ways

    def _hurt(self, part: DamagePart, state: _State) -> Iterator[tuple[_State, Fraction]]:
        for amount, likely in self._taken[part].items():
            yield _State(self._life.hurt(state.body, amount), state.effects), likely

    def _turns_left(self, effect: Effect) -> int:
        if effect.countdown and (fight := self._campaign.scene.fight):
            return turns_begun_under(fight, effect.countdown, self._who.id)
        return _MOST_TURNS if effect.ends is None else ceil((effect.ends - self._campaign.clock) / ROUND_SECONDS)

    def _amounts(self, part: DamagePart) -> dict[int, Fraction]:
        traits = Resistances(self._campaign, self._who)
        totals = dice.totals(expression(part.dice))
        return chances(mapped(totals, lambda each: traits.taken(traits.adjust(Damage(max(0, each), part.type)).amount)))

    def _chance_to_end(self, save: EndingSave) -> Fraction:
        plan = plan_ending_save(self._campaign, self._who, save, Approach(), planning(force=True))
        (ways,) = rolls.outcomes(self._campaign.rules, plan)
        return chance(ways, lambda outcome: outcome.success)


def _is_down(body: Body) -> bool:
    return body.health.life in ("dying", "stable")


def _then(ways: _Ways, step: Callable[[_State], _Ways]) -> _Ways:
    """The states after one more step, with equal ones merged. It leaves alone whoever is up or dead."""
    merged: dict[tuple[str, tuple[Effect, ...]], tuple[_State, Fraction]] = {}
    for before, so_far in ways:
        for after, likely in step(before) if _is_down(before.body) else [(before, Fraction(1))]:
            if likely:
                key = (repr(after.body.health), after.effects)
                _, earlier = merged.get(key, (after, 0))
                merged[key] = (after, earlier + so_far * likely)
    return list(merged.values())


def _by_saves_alone(life: LifeRules, body: Body, outcomes: Outcomes) -> Fraction:
    """A roll that changes nothing is as if it was never made, so the others share its chance.

    If 9 faces fail, 10 hold and 1 rallies, the next roll that matters fails 9 times in 10.
    """
    dead = Fraction(0)
    going = [(body, Fraction(1))]
    while going:
        following: dict[str, tuple[Body, Fraction]] = {}
        for before, so_far in going:
            if before.health.life == "dead":
                dead += so_far
            if not before.health.dying:
                continue
            ways = [(life.after_death_save(before, outcome), likely) for outcome, likely in outcomes.items()]
            ways = [(after, likely) for after, likely in ways if after != before]
            whole = sum(likely for _, likely in ways)
            for after, likely in ways:
                _, earlier = following.get(repr(after.health), (after, 0))
                following[repr(after.health)] = (after, earlier + so_far * likely / whole)
        going = list(following.values())
    return dead
