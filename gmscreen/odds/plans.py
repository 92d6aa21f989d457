"""The odds of a plan: steps in order, each seeing what the others did, until one goes against the party.

Only the campaigns in which all has gone well so far are followed. If a hider stays hidden on totals of 16 to 27, the
search that comes next is worked out against each of those twelve, and weighted by its chance.
"""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.measure import Anyone, Ending, Failing, Known, Measure, Settled, Successes
from gmscreen.engine.plan import Attempt, Plan
from gmscreen.engine.request import Context, Request, planning
from gmscreen.engine.rolling import Rolling, spend
from gmscreen.engine.throwing import Result
from gmscreen.errors import Refusal
from gmscreen.features.care.wounds import RollDamage
from gmscreen.features.checks.check import RollCheck
from gmscreen.features.checks.free_dice import RollDice
from gmscreen.features.fight.attacks import Attack
from gmscreen.features.stealth.sneaking import Hide, Move, Search
from gmscreen.features.traps.finding import Look
from gmscreen.features.travel.march import March
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Standing
from gmscreen.model.patch import Ignored, difference
from gmscreen.model.road import Road
from gmscreen.model.scene import Scene
from gmscreen.odds import rolls
from gmscreen.odds.question import Question, ask
from gmscreen.odds.spread import chances
from gmscreen.odds.transitions import Budget, Case, Results, every_throw, throws

_UNREAD: Ignored = {Standing: ("history",), Road: ("ledger",), Scene: ("topics", "tried")}
# Once every roller has succeeded at one of these, or every one has failed, no later roll can tell by how much.
_ALIKE_IF_ALL_SUCCEED = (RollCheck, Hide, Move, Look, Attack, March)
_ALIKE_IF_ALL_FAIL = (RollCheck, Search, Attack)


class PlanOdds(NamedTuple):
    done: Fraction
    wrong: tuple[Fraction, ...]  # the chance that it goes wrong at each step


class _Way(NamedTuple):
    campaign: Campaign
    chance: Fraction


def plan_odds(campaign: Campaign, steps: Sequence[Question]) -> PlanOdds:
    limits.within("The steps of a plan", len(steps), 1, limits.PLAN_STEPS)
    budget = Budget()
    ways = [_Way(campaign, Fraction(1))]
    alive = Fraction(1)
    wrong = []
    for place, step in enumerate(steps):
        later = [each.request for each in steps[place + 1 :]]
        watched = {who for request in later if isinstance(request, Rolling) for who in request.aimed_at()}
        follower = _Follower(step, watched, budget, is_last=not later)
        ways = _merged(campaign, _after_step(follower, ways, budget))
        left = sum((way.chance for way in ways), Fraction(0))
        wrong.append(alive - left)
        alive = left
    return PlanOdds(alive, tuple(wrong))


def _after_step(follower: "_Follower", ways: Sequence[_Way], budget: Budget) -> list[_Way]:
    """A step that cannot be played goes wrong. If it never can be, the plan is refused."""
    following = []
    refusals = []
    for way in ways:
        try:
            following += [_Way(after, way.chance * chance) for after, chance in follower.ways(way.campaign)]
        except Refusal as refusal:
            budget.spend(0)  # One that has run out is no fault of the step's.
            refusals.append(refusal)
    if refusals and len(refusals) == len(ways):
        raise refusals[0]
    return following


def _merged(start: Campaign, ways: Iterable[_Way]) -> list[_Way]:
    merged: dict[bytes, _Way] = {}
    for way in ways:
        if way.chance:
            key = msgspec.json.encode(difference(start, way.campaign, _UNREAD))
            held = merged.get(key)
            merged[key] = _Way(held.campaign, held.chance + way.chance) if held else way
    return list(merged.values())


def is_enemys(campaign: Campaign, roll: Rolling) -> bool:
    rollers = roll.rollers(campaign)
    return bool(rollers) and not any(campaign.character(who).with_party for who in rollers)


def wanted_successes(campaign: Campaign, roll: Rolling, measure: Measure, checks: int) -> range:
    """How many of one roll's checks must succeed for it to go the party's way."""
    if is_enemys(campaign, roll):
        return range(1)
    if isinstance(measure, Anyone):
        return range(1, checks + 1)
    if isinstance(measure, Successes) and measure.enough is not None:
        return range(measure.enough, checks + 1)
    return range(checks, checks + 1)


class _Follower:
    """Finds the ways in which one step goes well. `watched` are those whose totals a later step may meet."""

    def __init__(self, step: Question, watched: Collection[int], budget: Budget, *, is_last: bool) -> None:
        self._step = step
        self._watched = watched
        self._budget = budget
        self._is_last = is_last

    def ways(self, campaign: Campaign) -> Iterable[_Way]:
        request = self._step.request
        if isinstance(request, RollDice):
            return [_Way(campaign, Fraction(1))]
        if not isinstance(request, Rolling) or isinstance(request, RollDamage):
            return self._unrolled(campaign, request)
        if self._is_last:
            self._budget.spend(len(request.rollers(campaign)))
            return [_Way(campaign, self._headline(campaign, request))]
        measure = request.measure(campaign, self._step.times)
        match measure:
            case Ending():
                return self._to_its_end(campaign, request, measure)
            case Failing():
                return self._in_a_row(campaign, measure.roll, measure, measure.times)
            case Settled() if not request.plan(campaign, planning(self._step.force)).rollers:
                return self._in_a_row(campaign, request, measure, 1) if measure.outcome.success else []
            case Settled() | Known():
                raise Refusal("Initiative, a death save and a trap’s attack can only be the last step of a plan.")
        if isinstance(measure, Anyone) and measure.times > 1 and not is_enemys(campaign, request):
            raise Refusal("Several searches in a row can only be the last step of a plan.")
        return self._in_a_row(campaign, request, measure, self._step.times)

    def _headline(self, campaign: Campaign, roll: Rolling) -> Fraction:
        odds = ask(campaign, roll, self._step.times, self._step.force)
        measure = roll.measure(campaign, self._step.times)
        if isinstance(measure, Failing) or (is_enemys(campaign, roll) and isinstance(measure, Successes)):
            return odds.chances["0"]
        return 1 - odds.headline if is_enemys(campaign, roll) else odds.headline

    def _unrolled(self, campaign: Campaign, request: Request) -> Iterator[_Way]:
        for dice in every_throw(self._budget, with_damage=True):
            after = request.play(campaign, Context(dice, self._step.force)).campaign
            yield _Way(after, dice.chance)

    def _in_a_row(self, campaign: Campaign, roll: Rolling, measure: Measure, times: int) -> list[_Way]:
        ways = [_Way(campaign, Fraction(1))]
        for made in range(times):
            following = []
            for way in ways:
                try:
                    plan = roll.plan(way.campaign, planning(self._step.force))
                except Refusal:
                    if not made:
                        raise
                    following.append(way)  # The row ends where the rules forbid another try.
                    continue
                wanted = wanted_successes(way.campaign, roll, measure, len(plan.rollers))
                following += self._settled(way, roll, plan, self._cases(way.campaign, roll, plan, wanted))
            ways = _merged(campaign, following)
            roll = roll.unthrown()
        return ways

    def _to_its_end(self, campaign: Campaign, first: Rolling, measure: Ending) -> list[_Way]:
        ways = [_Way(campaign, Fraction(1))]
        ended = []
        for made in range(measure.most_rolls):
            following: list[_Way] = []
            for way in ways:
                roll = measure.roll(way.campaign)
                plan = self._plan_if_allowed(way.campaign, roll, made)
                if roll is None or plan is None:
                    ended.append(way)
                    continue
                cases = throws(campaign.rules, plan, partial(self._digest, roll), self._budget)
                following += self._settled(way, roll, plan, cases)
            ways = _merged(campaign, following)
        wants_success = not is_enemys(campaign, first)
        return [way for way in (*ended, *ways) if measure.read(way.campaign).success == wants_success]

    def _plan_if_allowed(self, campaign: Campaign, roll: Rolling | None, made: int) -> Plan | None:
        if roll is None:
            return None
        try:
            return (roll.unthrown() if made else roll).plan(campaign, planning(self._step.force))
        except Refusal:
            if not made:
                raise
            return None

    def _settled(self, way: _Way, roll: Rolling, plan: Plan, cases: Iterable[Case]) -> Iterator[_Way]:
        spent = spend(way.campaign, plan)
        damage_matters = any(who.body.most for who in spent.present)
        # A plan goes on after an enemy's failure, and never after the party's.
        loose_matters = not roll.harms_last or is_enemys(spent, roll)
        for results, chance in cases:
            for dice in every_throw(self._budget, with_damage=damage_matters, with_loose=loose_matters):
                after = roll.settle(spent, results, Context(dice, force=True)).campaign
                yield _Way(after, way.chance * chance * dice.chance)

    def _digest(self, roll: Rolling, results: Sequence[Result]) -> Hashable:
        if not isinstance(roll, Hide | Move | Search):
            return roll.digest(results), tuple(result.outcome for result in results)
        totals = tuple(result.total for result in results if result.who.id in self._watched)
        return totals, tuple((result.outcome, result.lost_to) for result in results)

    def _cases(self, campaign: Campaign, roll: Rolling, plan: Plan, wanted: range) -> list[Case]:
        """The ways that the d20s can fall with a wanted number of successes."""
        everyone = len(plan.rollers)
        kept = [each for each in plan.rollers if each.who.id in self._watched and isinstance(roll, Hide | Move)]
        face_tells_total = not kept or not (plan.helpers or any(each.check.edge or each.check.extras for each in kept))
        is_alike = wanted == range(everyone, everyone + 1) and isinstance(roll, _ALIKE_IF_ALL_SUCCEED)
        is_alike |= wanted == range(1) and isinstance(roll, _ALIKE_IF_ALL_FAIL)
        if is_alike and face_tells_total:
            return list(self._alike(campaign, plan, kept, wanted[0]))
        cases = throws(campaign.rules, plan, partial(self._digest, roll), self._budget)
        return [case for case in cases if sum(result.outcome.success for result in case.results) in wanted]

    def _alike(self, campaign: Campaign, plan: Plan, kept: list[Attempt], successes: int) -> Iterator[Case]:
        """One case for each face of those whose totals are kept, with any fitting result standing for the others'."""
        unthrown = [each for each in kept if each.check.dice and not each.faces and each.called is None]
        spreads = [chances(rolls.kept_faces(each.check.advantage)).items() for each in unthrown]
        self._budget.spend(prod(map(len, spreads)) * len(plan.rollers) * (1 + len(plan.opponents)))
        for faces in product(*spreads):
            face_of = {each.who.id: face for each, (face, _) in zip(unthrown, faces, strict=True)}
            rollers = (
                replace(each, faces=(face_of[each.who.id],) * each.check.dice) if each.who.id in face_of else each
                for each in plan.rollers
            )
            thrown = replace(plan, rollers=tuple(rollers))
            if chance := chances(rolls.successes(campaign.rules, thrown)).get(successes):
                yield Case(_fitting(campaign, thrown, bool(successes)), chance * prod(each for _, each in faces))


def _fitting(campaign: Campaign, plan: Plan, success: bool) -> Results:
    results = []
    for attempt, spread in zip(plan.rollers, rolls.results(campaign.rules, plan), strict=True):
        total, outcome = next(graded for graded in spread if graded[1].success == success)
        results.append(Result(attempt.who, attempt.check, total, outcome))
    return tuple(results)
