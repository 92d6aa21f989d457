"""The general way to odds: playing every fall of the dice through each request's own `plan` and `settle`.

Campaigns that no later roll can tell apart are merged into one state, or ten checks would have 20¹⁰ endings.
Nothing declares what tells them apart. The walker begins by ignoring every field, and restarts when it learns better:

- It watches which of the changed fields `plan` reads. Those matter.
- It carries the first and the last campaign that were merged into each state, which come from the lowest and the
  highest dice, and settles both. If they part ways, it finds the field or the result that made them.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import NamedTuple, NoReturn, TypeVar

import msgspec

from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.odds import rolls
from gmscreen.odds.budget import SETTLING, Budget, TooManyCases
from gmscreen.odds.cases import Case, Counted, Grouping, Labels, Results, every_case, fall_key, grouped_cases
from gmscreen.odds.fields import FieldPath, changed_fields, fields_read, with_field_of
from gmscreen.odds.other_dice import ScriptedDice, later_throws
from gmscreen.odds.spread import summed
from gmscreen.odds.steps import NextRoll, RollsInARow
from gmscreen.rules.outcome import Outcome

Answer = TypeVar("Answer")
Key = TypeVar("Key", bound=Hashable)

_CERTAIN = Fraction(1)
_FEW_PLACES = 2
_FEW_THROWS = 24  # other dice with no more throws than this are always played out in full


class StateKey(NamedTuple):
    fields: bytes = b""  # those that matter, as far as they have changed
    is_over: bool = False
    ending: Outcome | None = None


_START = StateKey(b"start")
_DECIDED = StateKey(is_over=True)


@dataclass
class MergedState:
    """Campaigns that are taken as one, and the chance of being in one of them with each score."""

    first: Campaign
    last: Campaign
    chances: dict[Counted, Fraction] = field(default_factory=dict)

    @property
    def chance(self) -> Fraction:
        return summed(self.chances.values())


States = dict[StateKey, MergedState]
_Successors = dict[StateKey | None, MergedState]  # None holds the ways that are not followed


class _Transition(NamedTuple):
    """One way that a roll can go from a state."""

    key: StateKey
    first: Campaign
    last: Campaign
    score: Counted
    chance: Fraction

    def taken_from(self, state: MergedState) -> MergedState:
        chances: dict[Counted, Fraction] = {}
        for score, so_far in state.chances.items():
            total = score.plus(self.score)
            chances[total] = chances.get(total, 0) + so_far * self.chance
        return MergedState(self.first, self.last, chances)


class _LearnedSomething(Exception):
    """Something that was ignored has turned out to matter, so the walk must start again."""


def _add(states: dict[Key, MergedState], key: Key, new: MergedState) -> None:
    held = states.setdefault(key, new)
    if held is not new:
        held.last = new.last
        for score, chance in new.chances.items():
            held.chances[score] = held.chances.get(score, 0) + chance


def _encoded(changed: Mapping[FieldPath, object], wanted: set[FieldPath]) -> bytes:
    return msgspec.json.encode([(path, value) for path, value in changed.items() if path in wanted])


def _odds_of(successors: _Successors) -> dict[StateKey | None, Fraction]:
    return {key: state.chance for key, state in successors.items()}


class Walker:
    """Walks the steps of one question. Use `solve`, which repeats the walk until nothing more is learned."""

    def __init__(self, campaign: Campaign) -> None:
        self.start = MergedState(campaign, campaign, {Counted(): _CERTAIN})
        self.groups_results = True
        self.budget = Budget()
        self._campaign = campaign
        self._changed: set[FieldPath] = set()
        self._read: set[FieldPath] = set()
        # The fields that only `settle` reads, each with the values of the read fields at which it made a difference.
        self._blamed: dict[FieldPath, set[bytes]] = {}

    def solve(self, walk: Callable[[], Answer]) -> Answer:
        while True:
            try:
                return walk()
            except _LearnedSomething:
                self.budget = Budget()

    def play(self, step: RollsInARow, start: MergedState, *, is_last: bool) -> States:
        """The states in which a step ends."""
        going = {_START: MergedState(start.first, start.last, {Counted(): start.chance})}
        ended: States = {}
        known: dict[StateKey, tuple[Campaign, Campaign, list[_Transition]]] = {}
        made = 0
        while going:
            turn = _Turn(self, step, made, is_last)
            following: States = {}
            for key, state in going.items():
                # The first roll has the dice on the table and the last ends the row. Those between are alike.
                is_between = 0 < made < step.times - 1
                if not is_between or key not in known or known[key][:2] != (state.first, state.last):
                    known[key] = (state.first, state.last, list(turn.transitions(state)))
                for transition in known[key][2]:
                    self.budget.spend(len(state.chances))
                    _add(ended if transition.key.is_over else following, transition.key, transition.taken_from(state))
            if turn.refusal and not ended and not following:
                raise turn.refusal
            going = following
            made += 1
        return ended

    def merged(self, states: Iterable[MergedState]) -> list[MergedState]:
        merged: dict[bytes, MergedState] = {}
        for state in states:
            _add(merged, self.fields(state.first), state)
        return list(merged.values())

    def fields(self, campaign: Campaign) -> bytes:
        """The fields that matter, in a form that can be compared."""
        changed = dict(changed_fields(self._campaign, campaign))
        self._changed.update(changed)
        read = _encoded(changed, self._read)
        return read + _encoded(changed, self._blamed_at(read)) if self._blamed else read

    def _blamed_at(self, read: bytes) -> set[FieldPath]:
        """The clock, say, matters only until an effect has run out. A field that is blamed often always matters."""
        return {path for path, places in self._blamed.items() if read in places or len(places) > _FEW_PLACES}

    @property
    def fields_changed(self) -> int:
        return len(self._changed)

    def watch(self, code: Callable[[Campaign], object], campaign: Campaign) -> None:
        """Learns that whatever this code reads matters."""
        ignored = self._changed - self._read
        if ignored and (read := fields_read(code, campaign, ignored)):
            self._read |= read
            self._blamed.clear()
            raise _LearnedSomething

    def agreed(self, work: Callable[[Campaign], Answer], state: MergedState) -> Answer:
        """What the work gives in a state, having checked that it gives the same for both of its campaigns."""
        answer = work(state.first)
        if state.last != state.first and work(state.last) != answer:
            self.blame_fields(work, state)
        return answer

    def blame_fields(self, work: Callable[[Campaign], object], state: MergedState) -> NoReturn:
        """Learns which fields make the work differ in a state's two campaigns, by swapping one at a time."""
        differing = {path for path, _ in changed_fields(state.first, state.last)}
        differing |= {path for path, _ in changed_fields(state.last, state.first)}
        read = _encoded(dict(changed_fields(self._campaign, state.first)), self._read)
        suspects = differing - self._read - self._blamed_at(read)
        if not suspects:
            raise Refusal("The odds of that cannot be worked out exactly.")
        answer = work(state.first)
        guilty = {path for path in suspects if work(with_field_of(state.first, state.last, path)) != answer}
        for path in guilty or suspects:
            self._blamed.setdefault(path, set()).add(read)
        raise _LearnedSomething

    def blame_results(self) -> NoReturn:
        """Learns that results which seemed to have the same consequences do not."""
        self.groups_results = False
        raise _LearnedSomething


class _Turn:
    """One roll of a step, after so many have been `made`, played from each state in turn."""

    def __init__(self, walker: Walker, step: RollsInARow, made: int, is_last: bool) -> None:
        self.refusal: Refusal | None = None  # why a request that is not a roll could not be played
        self._walker = walker
        self._step = step
        self._made = made
        self._is_last = is_last
        self._keys: dict[tuple[bytes, int], StateKey | None] = {}

    def transitions(self, state: MergedState) -> Iterable[_Transition]:
        roll = self._step.next_roll(state.first, self._made)
        if roll is None:
            if key := self._key(state.first, self._made):
                yield _Transition(key, state.first, state.last, Counted(), _CERTAIN)
            return
        for case in self._cases(state.first, roll):
            if self._step.follows(case.score, len(roll.plan.rollers)):
                for key, after in self._checked_successors(state, roll, case).items():
                    if key:
                        yield _Transition(key, after.first, after.last, case.score, case.chance * after.chance)

    def _is_decided(self, score: Counted) -> bool:
        return self._step.is_decided(score, self._made + 1)

    def _cases(self, campaign: Campaign, roll: NextRoll) -> Iterable[Case]:
        rules = campaign.rules
        plan = roll.plan
        budget = self._walker.budget
        if not plan.rollers:
            return [Case(Counted(), _CERTAIN, (), ())]
        possible = [
            [graded for graded in spread if self._needs_settling(self._step.score(attempt, graded[1]))]
            for attempt, spread in zip(plan.rollers, rolls.results(rules, plan), strict=True)
        ]
        labels: Sequence[Labels] = [{} for _ in plan.rollers]
        if all(possible):
            grouping = Grouping(plan, possible, partial(self._consequence, campaign, roll, {}))
            if not self._walker.groups_results or grouping.winners_matter():
                return every_case(rules, plan, self._step.score, budget)
            labels = grouping.labels()
        return grouped_cases(rules, plan, self._step.score, labels, self._is_decided, budget)

    def _needs_settling(self, score: Counted | None) -> bool:
        return score is not None and not self._is_decided(score)

    def _consequence(
        self, campaign: Campaign, roll: NextRoll, known: dict[Hashable, Hashable], results: Results
    ) -> Hashable:
        """Where these results lead, with the lowest and with the highest of any other dice."""
        fall = fall_key(results)
        if fall not in known:
            dice = ScriptedDice()
            keys = [self._settled(campaign, roll, results, dice)[0]]
            if dice.ways > 1:
                keys.append(self._settled(campaign, roll, results, ScriptedDice(high=True))[0])
            known[fall] = tuple(keys)
        return known[fall]

    def _checked_successors(
        self, state: MergedState, roll: NextRoll, case: Case
    ) -> Mapping[StateKey | None, MergedState]:
        """Where a case leads. Both ends of the state and of the case must agree on that."""
        if self._is_decided(case.score):
            return {_DECIDED: MergedState(state.first, state.last, {Counted(): _CERTAIN})}
        found = self._successors(state.first, roll, case.lowest)
        if state.last == state.first and case.highest == case.lowest:
            return found
        checked = self._successors(state.last, roll, case.highest)
        if _odds_of(checked) != _odds_of(found):
            if _odds_of(self._successors(state.first, roll, case.highest)) != _odds_of(found):
                self._walker.blame_results()
            self._walker.blame_fields(lambda campaign: _odds_of(self._successors(campaign, roll, case.highest)), state)
        for key, after in found.items():
            after.last = checked[key].last
        return found

    def _successors(self, campaign: Campaign, roll: NextRoll, results: Results) -> _Successors:
        """Where these results lead, with every throw of the dice that `settle` asks for."""
        lowest = ScriptedDice()
        key, after = self._settled(campaign, roll, results, lowest)
        if lowest.ways > 1:
            highest = ScriptedDice(high=True)
            highest_key, highest_after = self._settled(campaign, roll, results, highest)
            if highest_key == key and max(lowest.ways, highest.ways) > _FEW_THROWS:
                return {key: MergedState(after, highest_after, {Counted(): _CERTAIN})}
        found: _Successors = {key: MergedState(after, after, {Counted(): lowest.chance})}
        for dice in later_throws(lowest):
            key, after = self._settled(campaign, roll, results, dice)
            _add(found, key, MergedState(after, after, {Counted(): dice.chance}))
        return found

    def _settled(
        self, campaign: Campaign, roll: NextRoll, results: Results, dice: ScriptedDice
    ) -> tuple[StateKey | None, Campaign]:
        self._walker.budget.spend(SETTLING)
        try:
            after = roll.settled(campaign, results, dice)
        except Refusal as refusal:
            if roll.plan.rollers or isinstance(refusal, TooManyCases):
                raise
            self.refusal = refusal
            return None, campaign
        return self._key(after, self._made + 1), after

    def _key(self, campaign: Campaign, made: int) -> StateKey | None:
        """The state that a campaign belongs to, or None if it is not followed."""
        fields = self._walker.fields(campaign)
        known_as = (fields, self._walker.fields_changed)
        if known_as not in self._keys:
            self._walker.watch(partial(self._standing, made=made), campaign)
            key = self._standing(campaign, made)
            if key and not (key.is_over and self._is_last):
                key = key._replace(fields=fields)
            self._keys[known_as] = key
        return self._keys[known_as]

    def _standing(self, campaign: Campaign, made: int) -> StateKey | None:
        if self._step.next_roll(campaign, made):
            return StateKey()
        ending = self._step.ending(campaign)
        return StateKey(is_over=True, ending=ending) if self._step.goes_on(ending) else None
