"""Throwing the dice of a plan."""

from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.engine.dice import Dice
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.model.character import Character
from gmscreen.model.draws import Draw, Role
from gmscreen.model.named import all_named, named
from gmscreen.model.rolls import BeforeHelp, FailsOutright, Remark, Resisted, Roll, Tie, TotalAgainst
from gmscreen.rules.check import Check, Modifier, Side
from gmscreen.rules.outcome import LOSE, SUCCESS, WIN, Outcome
from gmscreen.rules.record import Record
from gmscreen.rules.ruleset import RuleSet
from gmscreen.rules.stealth import Sensed


class Result(Record, frozen=True):
    """How it went for one roller. This is all that `settle` is told of the d20s."""

    who: Character
    check: Check
    total: int
    outcome: Outcome
    lost_to: tuple[int, ...] = ()
    # With which skill each of those won. It is only told, and no later roll depends on it, so the odds leave it out.
    sensed: tuple[Sensed, ...] = ()
    natural: int | None = None  # the face that counted. The odds leave it out, since the total mostly tells it.

    @property
    def margin(self) -> int:
        return self.total - self.check.bands[0].lowest


class Thrown(NamedTuple):
    results: tuple[Result, ...]
    rolls: tuple[Roll, ...]  # the rollers', then the helpers', then the opponents'


class Comparison(NamedTuple):
    """One side against another. `won` is None if it takes a coin."""

    won: bool | None
    tied: bool = False
    decided_by: str = ""


def compare(rules: RuleSet, mine: Side, theirs: Side) -> Comparison:
    for place, (own, other) in enumerate(zip(rules.rank(mine), rules.rank(theirs), strict=True)):
        if own != other:
            return Comparison(own > other, tied=place > 0, decided_by=rules.tie_steps[place])
    if rules.coin_on_tie:
        return Comparison(None, tied=True, decided_by="a coin")
    return Comparison(False, tied=True)


class _Rolled(NamedTuple):
    attempt: Attempt
    roll: Roll
    resisted: bool = False


class _Thrower:
    """Throws one plan. The order of the draws is part of what a seed means, so it never changes."""

    def __init__(self, rules: RuleSet, plan: Plan, dice: Dice, in_the_open: bool) -> None:
        self._rules = rules
        self._plan = plan
        self._dice = dice
        self._in_the_open = in_the_open
        self._winners: set[int] = set()  # the places of the opponents who beat anyone

    def throw(self) -> Thrown:
        plan = self._plan
        helpers = [self._roll(attempt, Role.HELPER).roll for attempt in plan.helpers]
        helping = sum(roll.succeeded for roll in helpers)
        opponents = [self._roll(attempt, Role.OPPONENT) for attempt in plan.opponents]
        results = []
        rolls = []
        for attempt in plan.rollers:
            result, roll = self._against(self._roll(plan.aided(attempt, helping), Role.ROLLER), opponents)
            results.append(result)
            rolls.append(roll)
        rolls += helpers
        for place, opponent in enumerate(opponents):
            if opponent.attempt.listed:
                rolls.append(replace(opponent.roll, outcome=WIN if place in self._winners else LOSE))
        return Thrown(tuple(results), tuple(rolls))

    def _roll(self, attempt: Attempt, role: Role) -> _Rolled:
        who = attempt.who
        draw = self._d20s(attempt, role)
        if draw.called is not None:
            attempt = attempt.calling(draw.called)
        check = attempt.check
        kept = None
        edge = 0
        modifiers = check.situation
        if draw.called is None:
            kept = check.kept(draw.faces)
            edge = self._edge(attempt)
            modifiers = check.sheet + check.situation
        extras = self._extras(attempt)
        total = attempt.base + (kept or 0) + edge + sum(extra.value for extra in extras)
        roll = Roll(
            named(who),
            check.skill,
            total,
            check.grade(total, kept if draw.faces else None),
            role,
            faces=draw.faces,
            kept=kept,
            called=draw.called,
            edge=edge,
            real=draw.real and bool(draw.faces),
            pc=who.pc,
            secret=self._plan.is_all_secret or who.unseen or not (who.pc or self._in_the_open),
            modifiers=modifiers + extras,
            target=check.target,
            round=self._dice.round,
            die=check.die,
        )
        return _Rolled(attempt, roll, draw.resisted)

    def _d20s(self, attempt: Attempt, role: Role) -> Draw:
        check = attempt.check
        real = bool(attempt.faces) or attempt.called is not None
        wanted = Draw(role, attempt.who.id, check.skill, attempt.faces, check.dice, check.die, attempt.called, real)
        return self._dice.draw(wanted) if check.dice else wanted

    def _edge(self, attempt: Attempt) -> int:
        if not attempt.check.edge:
            return 0
        real = [attempt.edge_face] if attempt.edge_face else []
        (face,) = self._dice.roll(Role.EDGE, attempt.who.id, attempt.check.skill, attempt.check.edge, real=real)
        return face

    def _extras(self, attempt: Attempt) -> tuple[Modifier, ...]:
        thrown = []
        given = iter(attempt.extra_faces)
        for place, extra in enumerate(attempt.check.extras):
            what = f"{attempt.check.skill} {place}"
            real = list(islice(given, extra.count))
            faces = self._dice.roll(Role.EXTRA, attempt.who.id, what, extra.sides, extra.count, real)
            thrown.append(Modifier(extra.name, extra.sign * sum(faces)))
        return tuple(thrown)

    def _against(self, roller: _Rolled, opponents: list[_Rolled]) -> tuple[Result, Roll]:
        attempt, roll, resisted = roller
        check = attempt.check
        lost_to = []
        sensed = []
        remarks: list[Remark] = []
        for place, opponent in enumerate(opponents):
            if attempt.meets(opponent.attempt) and not self._beats(roller, opponent, remarks):
                lost_to.append(opponent.attempt.who)
                sensed.append(Sensed(opponent.attempt.who.id, opponent.attempt.front))
                self._winners.add(place)
        natural = roll.natural
        if check.natural_outcomes and roll.called is not None:
            natural = roll.called  # the sheet adds nothing to a death save, so what is called is the face
        if check.fails_because:
            remarks.append(FailsOutright(check.fails_because))
        outcome = self._plan.outcome(check, roll.total, natural, beaten=bool(lost_to))
        if check.lift and outcome != (unhelped := replace(check, lift=0).grade(roll.total, natural)):
            remarks.append(BeforeHelp(unhelped))
        if resisted and not outcome.success:
            outcome = next((band.outcome for band in check.bands if band.outcome.success), SUCCESS)
            remarks.append(Resisted())
        roll = replace(roll, outcome=outcome, remarks=tuple(dict.fromkeys(remarks)))
        if lost_to:
            unopposed = self._plan.outcome(check, roll.total, natural, beaten=False)
            roll = replace(roll, lost_to=all_named(lost_to), unopposed=unopposed)
        winners = tuple(who.id for who in roll.lost_to)
        return Result(attempt.who, check, roll.total, outcome, winners, tuple(sensed), roll.natural), roll

    def _beats(self, roller: _Rolled, opponent: _Rolled, remarks: list[Remark]) -> bool:
        check = roller.attempt.check
        other = opponent.attempt
        mine = check.side(roller.roll.total, other.check.skill, other.who.id)
        theirs = other.check.side(opponent.roll.total, check.skill)
        # With extra dice in a total, only the roll itself tells which face the d20 showed.
        mine = replace(mine, decided=check.decides(roller.roll.natural))
        theirs = replace(theirs, decided=other.check.decides(opponent.roll.natural))
        comparison = compare(self._rules, mine, theirs)
        if mine.total != roller.roll.total:
            remarks.append(TotalAgainst(mine.total, other.check.skill))
        if comparison.tied:
            remarks.append(Tie(named(other.who), comparison.decided_by))
        if comparison.won is None:
            return self._dice.wins_toss(roller.attempt.who.id, f"{check.skill} {other.who.id} {other.check.skill}")
        return comparison.won


def throw(rules: RuleSet, plan: Plan, dice: Dice, *, in_the_open: bool) -> Thrown:
    """`in_the_open` lets the players see NPCs' rolls too."""
    return _Thrower(rules, plan, dice, in_the_open).throw()
