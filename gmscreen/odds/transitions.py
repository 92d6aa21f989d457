"""The general way to odds: every way that a roll can fall, each played through the request's own `settle`.

It is right for any request and any rule, and slow. `shortcuts` answers faster where it provably may.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.dice import NO_CHANCE, Dice
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.request import Context, planning
from gmscreen.engine.rolling import Rolling, spend
from gmscreen.engine.throwing import Result, compare
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Standing
from gmscreen.model.draws import Draw, Role
from gmscreen.model.patch import Ignored, difference
from gmscreen.model.road import Day, Road
from gmscreen.model.scene import Scene
from gmscreen.odds import rolls
from gmscreen.odds.spread import chances
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.stealth import Hiding

Results = tuple[Result, ...]
Memory = TypeVar("Memory", bound=Hashable)

_SETTLING = 25  # what one `settle` costs, in cases
# What a roll writes down and no repeat of it reads. Campaigns that differ only in these are one state.
_UNREAD: Ignored = {
    Standing: ("history", "progress"),
    Road: ("ledger", "supplies", "shortfall"),
    Scene: ("topics", "tried"),
    Hiding: ("total", "sides", "sensed"),
}
_UNREAD_WITH_NO_TIMED_EFFECT: Ignored = {**_UNREAD, Campaign: ("clock", "downtime"), Day: ("number", "began")}


class Budget:
    def __init__(self) -> None:
        self._left = limits.ODDS_CASES

    def spend(self, cases: int) -> None:
        self._left -= cases
        if self._left < 0:
            raise Refusal("That has too many ways to go to work out at once. Ask about fewer rollers or fewer checks.")


class Case(NamedTuple):
    results: Results
    chance: Fraction


class Transition(NamedTuple):
    campaign: Campaign
    results: Results
    chance: Fraction


def _merged(cases: Iterable[Case], key: Callable[[Results], Hashable]) -> list[Case]:
    """One case for each key. The first stands for the rest."""
    merged: dict[Hashable, Case] = {}
    for case in cases:
        held = merged.get(found := key(case.results))
        merged[found] = Case(held.results, held.chance + case.chance) if held else case
    return list(merged.values())


def throws(rules: RuleSet, plan: Plan, digest: Callable[[Results], Hashable], budget: Budget) -> list[Case]:
    """Every way that the d20s can fall, but those with the same digest as one."""

    def with_totals(results: Results) -> Hashable:
        return digest(results), tuple((result.total, result.outcome) for result in results)

    rolls.check_size(plan)
    key = with_totals if plan.opponents else digest
    found = []
    for helpers, aid_chance in chances(rolls.helping(plan)).items():
        rollers = [plan.aided(attempt, helpers) for attempt in plan.rollers]
        cases = [Case((), aid_chance)]
        for attempt in rollers:
            own = chances(rolls.unopposed(plan, attempt))
            budget.spend(len(cases) * len(own))
            extended = (
                Case((*case.results, Result(attempt.who, attempt.check, total, outcome)), case.chance * chance)
                for case in cases
                for (total, outcome), chance in own.items()
            )
            cases = _merged(extended, key)
        for opponent in plan.opponents:
            theirs = chances(rolls.totals(opponent))
            budget.spend(len(cases) * len(theirs) * len(rollers))
            opposed = (
                Case(after.results, case.chance * chance * after.chance)
                for case in cases
                for total, chance in theirs.items()
                for after in _against(rules, plan, case.results, opponent, total)
            )
            cases = _merged(opposed, key)
        found += cases
    return _merged(found, digest)


def _against(rules: RuleSet, plan: Plan, results: Results, opponent: Attempt, total: int) -> Iterator[Case]:
    """The results once an opponent has rolled that total. There are several only where coins are tossed."""
    fates = []
    for attempt, result in zip(plan.rollers, results, strict=True):
        won: bool | None = True
        if attempt.meets(opponent):
            mine = result.check.side(result.total, opponent.check.skill, opponent.who.id)
            won = compare(rules, mine, opponent.check.side(total, result.check.skill)).won
        if won:
            fates.append([result])
            continue
        outcome = plan.outcome(result.check, result.total, None, beaten=True)
        beaten = replace(result, outcome=outcome, lost_to=tuple(dict.fromkeys((*result.lost_to, opponent.who.id))))
        fates.append([result, beaten] if won is None else [beaten])
    combinations = list(product(*fates))
    for combination in combinations:
        yield Case(combination, Fraction(1, len(combinations)))


class _ScriptedDice(Dice):
    """One throw of the dice that `settle` asks for, such as a check's 1d4 hours. Any past the script show 1.

    One order of facts stands for all, and so does one throw of damage unless it is asked for `with_damage`.
    Without `with_loose`, so does one throw of the loose dice.
    """

    def __init__(self, script: list[int], with_damage: bool, with_loose: bool) -> None:
        super().__init__(NO_CHANCE)
        self._with_damage = with_damage
        self._with_loose = with_loose
        self.faces = script
        self.sides: list[int] = []

    def _faces(self, wanted: Draw) -> tuple[int, ...]:
        if wanted.role is Role.ORDER:
            return tuple(range(wanted.count))
        if wanted.role is Role.DAMAGE and not self._with_damage:
            return (1,) * wanted.count
        if wanted.role is Role.LOOSE and not self._with_loose:
            return (1,) * wanted.count
        first = len(self.sides)
        self.sides += [wanted.sides] * wanted.count
        self.faces += [1] * (len(self.sides) - len(self.faces))
        return tuple(self.faces[first : len(self.sides)])

    def next_script(self) -> list[int] | None:
        """The script of the next throw, or None after the last. For 2d4 they run 1 1, 1 2, … 1 4, 2 1, … 4 4."""
        script = list(self.faces)
        while script and script[-1] == self.sides[len(script) - 1]:
            script.pop()
        if not script:
            return None
        script[-1] += 1
        return script

    @property
    def chance(self) -> Fraction:
        chance = Fraction(1)
        for sides in self.sides:
            chance /= sides
        return chance


def every_throw(budget: Budget, *, with_damage: bool, with_loose: bool = True) -> Iterator[_ScriptedDice]:
    """Dice for each way that a step's other dice can fall. Each must be used before the next is asked for."""
    script: list[int] | None = []
    while script is not None:
        budget.spend(_SETTLING)
        dice = _ScriptedDice(script, with_damage, with_loose)
        yield dice
        script = dice.next_script()


def transitions(campaign: Campaign, request: Rolling, plan: Plan, budget: Budget) -> Iterator[Transition]:
    """Every campaign that one roll can lead to, with its chance. `plan` is the request's in this campaign."""
    spent = spend(campaign, plan)
    for results, chance in throws(campaign.rules, plan, request.digest, budget):
        for dice in every_throw(budget, with_damage=False, with_loose=not request.harms_last):
            after = request.settle(spent, results, Context(dice, force=True)).campaign
            yield Transition(after, results, chance * dice.chance)


def _state_key(start: Campaign, campaign: Campaign) -> bytes:
    """How a campaign differs from the one that the question began with, in whatever can still matter."""
    timed = campaign.next_ending(campaign.cast.values()) is not None
    return msgspec.json.encode(difference(start, campaign, _UNREAD if timed else _UNREAD_WITH_NO_TIMED_EFFECT))


class _Way(NamedTuple):
    state: bytes
    results: Results
    chance: Fraction


class Row:
    """Rolls in a row. The dice on the table count for the first, and the row ends if the rules forbid a later one."""

    def __init__(self, campaign: Campaign, roll: Callable[[Campaign], Rolling | None], force: bool) -> None:
        self._start = campaign
        self._roll = roll
        self._force = force
        self._budget = Budget()
        self._campaigns = {b"": campaign}  # by state; the start has a key that no later state has
        self._ways: dict[bytes, list[_Way]] = {}

    def play(
        self,
        most: int,
        start: Memory,
        count: Callable[[Memory, Results], Memory] = lambda memory, results: memory,
        over: Callable[[Memory], bool] = lambda memory: False,
    ) -> Iterator[tuple[Campaign, Memory, Fraction]]:
        """Each way that it ends, after at `most` so many rolls or once it is `over`.

        The memory is what the question keeps of the results so far, such as a count of successes.
        """
        going: dict[tuple[bytes, Memory], Fraction] = {(b"", start): Fraction(1)}
        for _ in range(most):
            following: dict[tuple[bytes, Memory], Fraction] = {}
            for (state, memory), chance in going.items():
                steps = [] if over(memory) else self._ways_from(state)
                if not steps:
                    yield self._campaigns[state], memory, chance
                self._budget.spend(len(steps))
                for step in steps:
                    key = step.state, count(memory, step.results)
                    following[key] = following.get(key, 0) + chance * step.chance
            going = following
        for (state, memory), chance in going.items():
            yield self._campaigns[state], memory, chance

    def _ways_from(self, state: bytes) -> list[_Way]:
        if state not in self._ways:
            self._ways[state] = list(self._worked_out(self._campaigns[state], first=not state))
        return self._ways[state]

    def _worked_out(self, campaign: Campaign, *, first: bool) -> Iterator[_Way]:
        request = self._roll(campaign)
        if request is None:
            return
        if not first:
            request = request.unthrown()
        try:
            plan = request.plan(campaign, planning(self._force))
        except Refusal:
            if first:
                raise
            return
        for after, results, chance in transitions(campaign, request, plan, self._budget):
            state = _state_key(self._start, after)
            self._campaigns.setdefault(state, after)
            yield _Way(state, results, chance)
