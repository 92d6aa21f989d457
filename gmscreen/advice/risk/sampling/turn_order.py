"""The order of a fight's turns: the present one, or the initiative that play would roll."""

from msgspec.structs import replace

from gmscreen.advice.risk.sampling.lineup import InitiativeRoll, OrderOfPlay
from gmscreen.advice.risk.sides import Sides
from gmscreen.features.fight.initiative import StartFight, rank
from gmscreen.model.campaign import Campaign
from gmscreen.model.fight import Fight, Fighter
from gmscreen.odds.rolls import naturals_and_totals
from gmscreen.odds.spread import mapped
from gmscreen.rules.check import add_up


def turn_order(campaign: Campaign, sides: Sides) -> OrderOfPlay:
    """`campaign` is the one that the sides come from. It still knows who is hidden, which may help on initiative."""
    places = {each.who.id: place for place, each in enumerate((*sides.party, *sides.enemies))}
    scene = sides.campaign.scene
    if scene.fight:
        return _present(scene.fight, places)
    positions = campaign.scene_or_live(scene.id).positions
    surprised = tuple(each.who.id for each in (*sides.party, *sides.enemies) if each.is_surprised)
    return _rolled(sides.campaign.with_scene(replace(scene, positions=positions)), places, surprised)


def _present(fight: Fight, places: dict[int, int]) -> OrderOfPlay:
    order = [each for each in fight.order if each.who in places and not each.left]
    had_turn = fight.had_turn
    done = (each for each in order if each.who in had_turn or (each.surprised and not fight.round))
    return OrderOfPlay(
        ranking=tuple(places[each.who] for each in order),
        first_round=fight.round,
        sitting_out=frozenset(places[each.who] for each in done),
        acting=places.get(fight.turn),
        resuming=frozenset(places[each.who] for each in order if each.resumes),
        took_legendary=frozenset(places[who] for who in fight.took_legendary if who in places),
    )


def _rolled(campaign: Campaign, places: dict[int, int], surprised: tuple[int, ...]) -> OrderOfPlay:
    groups = StartFight(who=tuple(places), surprised=surprised).groups(campaign)
    rolls = tuple(
        InitiativeRoll(
            mapped(naturals_and_totals(group[0]), lambda thrown: thrown[1]),
            {places[each.who.id]: each.check.modifier - group[0].check.modifier for each in group},
        )
        for group in groups
    )
    seats = {who.id: seat for seat, who in enumerate(campaign.present)}
    tied = [Fighter(each.who.id, 0, add_up(each.check.sheet)) for group in groups for each in group]
    tied.sort(key=lambda each: (rank(campaign, each), seats[each.who]))
    order = OrderOfPlay(tuple(places[each.who] for each in tied), rolls)
    if campaign.rules.has_surprise_round and 0 < len(surprised) < len(places):
        return order._replace(first_round=0, sitting_out=frozenset(places[who] for who in surprised))
    return order
