"""Turning the two sides of a fight into bare numbers, with the code that play uses."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from gmscreen.advice.risk.damage import blow_damage
from gmscreen.advice.risk.rest_of_turn import rest_of_action
from gmscreen.advice.risk.sampling.lineup import Entrant, Harm, Lineup, Regeneration, Stroke, Supply, Tactic, Weights
from gmscreen.advice.risk.sampling.turn_order import turn_order
from gmscreen.advice.risk.sides import Combatant, Limit, Option, Sides
from gmscreen.engine.request import planning
from gmscreen.features.fight import power_odds
from gmscreen.features.fight.power_dice import parsed
from gmscreen.features.fight.powers import UsePower
from gmscreen.features.fight.recharging import RECHARGE_DIE
from gmscreen.features.fight.uses import LEGENDARY_ACTIONS
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.powers import Power
from gmscreen.model.spent import NO_REGENERATION
from gmscreen.odds import dice
from gmscreen.rules.health import NONLETHAL, TEMPORARY

_MOST_KEPT = 5_000
_kept: dict[tuple[bytes, Power, bool, bytes], Harm] = {}


def lineup_of(campaign: Campaign, sides: Sides, check: Callable[[], None]) -> Lineup:
    """`campaign` is the one that the sides come from. `check` is called often, and may raise to end the work."""
    everyone = list(enumerate((*sides.party, *sides.enemies)))
    party = everyone[: len(sides.party)]
    enemies = everyone[len(sides.party) :]
    supplies: list[Supply] = []
    entrants = []
    for side, foes in ((party, enemies), (enemies, party)):
        for place, fighter in side:
            check()
            entrants.append(_Entering(sides, place, fighter, foes, supplies).entrant())
    order = turn_order(campaign, sides)
    if order.acting is not None and entrants[order.acting].first_moves == ():
        order = order._replace(acting=None)  # A turn whose action is spent is as good as ended.
    return Lineup(tuple(entrants), len(party), tuple(supplies), order)


class _Entering:
    """Makes one fighter's entrant, and adds its counters to `supplies`."""

    def __init__(
        self,
        sides: Sides,
        place: int,
        fighter: Combatant,
        foes: Sequence[tuple[int, Combatant]],
        supplies: list[Supply],
    ) -> None:
        self._sides = sides
        self._place = place
        self._fighter = fighter
        self._foes = foes
        self._supplies = supplies
        self._counters: dict[str, int] = {}

    def entrant(self) -> Entrant:
        fighter = self._fighter
        health = fighter.who.health
        hit_points = (fighter.who.body.hit_points or 0) + health.count(TEMPORARY) - health.count(NONLETHAL)
        rest = rest_of_action(self._sides, fighter)
        return Entrant(
            max(1, hit_points),
            tuple(map(self._move, fighter.actions)),
            tuple(map(self._move, fighter.legendary)),
            _regeneration(self._sides.campaign, fighter.who),
            None if rest is None else tuple(map(self._move, rest)),
        )

    def _move(self, option: Option) -> Tactic:
        fighter = self._fighter
        costs = []
        if option.limit:
            costs.append((self._counter(option.limit.key, _supply(self._place, option.limit)), 1))
        if option.cost:
            actions = Supply(self._place, fighter.legendary_left, fighter.legendary_actions, recharge=1)
            costs.append((self._counter(LEGENDARY_ACTIONS, actions), option.cost))
        return Tactic(tuple(map(self._stroke, option.blows)), tuple(costs), max(1, option.cost))

    def _counter(self, key: str, supply: Supply) -> int:
        if key not in self._counters:
            self._counters[key] = len(self._supplies)
            self._supplies.append(supply)
        return self._counters[key]

    def _stroke(self, blow: UsePower) -> Stroke:
        harms = {place: _harm(self._sides, self._fighter, blow, foe) for place, foe in self._foes}
        return Stroke(harms, blow.power.is_area)


def _supply(owner: int, limit: Limit) -> Supply:
    if limit.wait:
        return Supply(owner, 1 - limit.waiting, 1, wait=dice.totals(parsed(limit.wait)))
    faces = max(0, RECHARGE_DIE + 1 - limit.recharge) if limit.recharge else 0
    return Supply(owner, limit.left, limit.most, faces / RECHARGE_DIE)


def _regeneration(campaign: Campaign, who: Character) -> Regeneration:
    repertoire = campaign.repertoire(who)
    if campaign.rules.life.has_nonlethal and repertoire.regenerates_nonlethal:
        return Regeneration(repertoire.regeneration, who.body.hit_points or 0, scars=True)
    return Regeneration(repertoire.regeneration, who.body.max_hit_points or 0, NO_REGENERATION in who.spent)


def _harm(sides: Sides, attacker: Combatant, blow: UsePower, target: Combatant) -> Harm:
    """It is worked out once for all who are alike, in any scene."""
    key = (attacker.likeness, blow.power, blow.is_spell, target.likeness)
    harm = _kept.get(key)
    if harm is None:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        stoppers = sides.campaign.repertoire(target.who).regeneration_stopped_by
        types = (part.type for part in (*blow.power.damage, *blow.power.save_damage) if not part.when)
        stops = not set(stoppers).isdisjoint((*types, *blow.exceptions_met))
        harm = _kept[key] = Harm(_by_fate(sides, attacker, blow, target), stops)
    return harm


def _by_fate(sides: Sides, attacker: Combatant, blow: UsePower, target: Combatant) -> tuple[tuple[int, Weights], ...]:
    """Only an area needs its fates kept apart."""
    damage = blow_damage(sides, attacker, blow, target)
    if not blow.power.is_area or not any(damage):
        return ((1, damage),)
    campaign = sides.campaign
    roll = replace(blow, who=attacker.who.id, victims=(target.who.id,))
    (odds,) = power_odds.of_blows(campaign, roll, roll.plan(campaign, planning(force=True)))
    return tuple(
        (ways, power_odds.damage_of(campaign, roll, odds._replace(fates={fate: 1})))
        for fate, ways in odds.fates.items()
    )
