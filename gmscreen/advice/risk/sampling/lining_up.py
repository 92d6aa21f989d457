"""Turning the two sides of a fight into bare numbers, with the code that play uses."""

from collections.abc import Callable

from gmscreen.advice.risk.rest_of_turn import rest_of_action
from gmscreen.advice.risk.sampling.harms import harm_of
from gmscreen.advice.risk.sampling.lineup import Entrant, Lineup, Moves, Regeneration, Stroke, Supply, Tactic
from gmscreen.advice.risk.sampling.ongoing_kinds import OngoingKinds
from gmscreen.advice.risk.sampling.turn_order import turn_order
from gmscreen.advice.risk.sides import Combatant, Limit, Option, Sides
from gmscreen.features.fight.power_dice import parsed
from gmscreen.features.fight.powers import UsePower
from gmscreen.features.fight.recharging import RECHARGE_DIE
from gmscreen.features.fight.uses import LEGENDARY_ACTIONS
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.spent import NO_REGENERATION
from gmscreen.odds import dice
from gmscreen.rules.health import NONLETHAL, TEMPORARY


def lineup_of(campaign: Campaign, sides: Sides, check: Callable[[], None]) -> Lineup:
    """`campaign` is the one that the sides come from. `check` is called often, and may raise to end the work."""
    order, phases = turn_order(campaign, sides)
    supplies: list[Supply] = []
    kinds = OngoingKinds(sides)
    entrants = []
    for place, fighter in enumerate(sides.fighters):
        entering = _Entering(place, supplies, kinds)
        moves = []
        for phase in phases:
            check()
            moves.append(entering.moves(phase.sides, is_this_round=phase.is_this_round))
        entrants.append(Entrant(_hit_points(fighter.who), tuple(moves), _regeneration(sides.campaign, fighter.who)))
    suffering = tuple(kinds.at_present(order.just_ended))
    return Lineup(tuple(entrants), len(sides.party), tuple(supplies), order, tuple(kinds.found), suffering)


class _Entering:
    """Makes one fighter's moves, and adds its counters to `supplies` and its ongoing damage to `kinds`."""

    def __init__(self, place: int, supplies: list[Supply], kinds: OngoingKinds) -> None:
        self._place = place
        self._supplies = supplies
        self._kinds = kinds
        self._counters: dict[str, int] = {}
        self._whole: dict[int, Moves] = {}  # by the id of the sides

    def moves(self, sides: Sides, *, is_this_round: bool) -> Moves:
        fighter = sides.fighters[self._place]
        if id(sides) not in self._whole:
            self._whole[id(sides)] = Moves(self._moves(sides, fighter.actions), self._moves(sides, fighter.legendary))
        whole = self._whole[id(sides)]
        rest = rest_of_action(sides, fighter) if is_this_round else None
        return whole if rest is None else whole._replace(actions=self._moves(sides, rest))

    def _moves(self, sides: Sides, options: tuple[Option, ...]) -> tuple[Tactic, ...]:
        return tuple(self._move(sides, option) for option in options)

    def _move(self, sides: Sides, option: Option) -> Tactic:
        fighter = sides.fighters[self._place]
        costs = []
        price = 1.0
        if option.limit:
            costs.append((self._counter(option.limit.key, _supply(self._place, option.limit)), 1))
        if option.cost:
            actions = Supply(self._place, fighter.legendary_left, fighter.legendary_actions, recharge=1)
            costs.append((self._counter(LEGENDARY_ACTIONS, actions), option.cost))
            # With few turns to follow, a cheap action saves nothing that could be spent.
            price = max(option.cost, fighter.legendary_actions / (len(sides.fighters) - 1))
        return Tactic(tuple(self._stroke(sides, fighter, blow) for blow in option.blows), tuple(costs), price)

    def _counter(self, key: str, supply: Supply) -> int:
        if key not in self._counters:
            self._counters[key] = len(self._supplies)
            self._supplies.append(supply)
        return self._counters[key]

    def _stroke(self, sides: Sides, fighter: Combatant, blow: UsePower) -> Stroke:
        is_ours = self._place < len(sides.party)
        foes = enumerate(sides.enemies, len(sides.party)) if is_ours else enumerate(sides.party)
        harms = {place: harm_of(sides, fighter, blow, foe) for place, foe in foes}
        return Stroke(harms, blow.power.is_area, tuple(self._kinds.left_by(fighter.who, blow.power)))


def _hit_points(who: Character) -> int:
    return max(1, (who.body.hit_points or 0) + who.health.count(TEMPORARY) - who.health.count(NONLETHAL))


def _supply(owner: int, limit: Limit) -> Supply:
    if limit.wait:
        return Supply(owner, 1 - limit.waiting, 1, wait=dice.totals(parsed(limit.wait)))
    faces = max(0, RECHARGE_DIE + 1 - limit.recharge) if limit.recharge else 0
    return Supply(owner, limit.left, limit.most, faces / RECHARGE_DIE)


def _regeneration(campaign: Campaign, who: Character) -> Regeneration:
    repertoire = campaign.repertoire(who)
    temporary = who.health.count(TEMPORARY)
    if campaign.rules.life.has_nonlethal and repertoire.regenerates_nonlethal:
        return Regeneration(repertoire.regeneration, who.body.hit_points or 0, temporary, scars=True)
    return Regeneration(repertoire.regeneration, who.body.max_hit_points or 0, temporary, NO_REGENERATION in who.spent)
