"""The order of a fight's turns: the present one, or the initiative that play would roll."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.advice.risk.rest_of_turn import rest_of_action
from gmscreen.advice.risk.sampling.lineup import InitiativeRoll, OpeningTurn, OrderOfPlay
from gmscreen.advice.risk.sides import Sides, with_only_these_over
from gmscreen.features.fight.initiative import StartFight, rank
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Effect
from gmscreen.model.fight import Fight, Fighter
from gmscreen.model.timers import brief_effects_at, effects_here, is_brief
from gmscreen.odds.rolls import naturals_and_totals
from gmscreen.odds.spread import mapped
from gmscreen.rules.check import add_up


class FightPhase(NamedTuple):
    """A stretch of a fight in which the same effects hold."""

    sides: Sides
    is_this_round: bool = False  # What has been used of each action is gone.


def turn_order(campaign: Campaign, sides: Sides) -> tuple[OrderOfPlay, list[FightPhase]]:
    """`campaign` is the one that the sides come from. It still knows who is hidden, which may help on initiative."""
    places = {each.who.id: place for place, each in enumerate(sides.fighters)}
    scene = sides.campaign.scene
    if scene.fight:
        present = _PresentFight(sides, scene.fight, places)
        return present.order(), present.phases
    positions = campaign.scene_or_live(scene.id).positions
    surprised = tuple(each.who.id for each in sides.fighters if each.is_surprised)
    with_hiders = sides.campaign.with_scene(replace(scene, positions=positions))
    return _rolled(with_hiders, places, surprised), [FightPhase(sides)]


class _PresentFight:
    """Lays out the rest of this round, and each later round that starts with a brief effect on."""

    def __init__(self, sides: Sides, fight: Fight, places: dict[int, int]) -> None:
        self._sides = sides
        self._fight = fight
        self._places = places
        self._order = [each for each in fight.order if each.who in places and not each.left]
        self._numbers: dict[tuple[frozenset[Effect], bool], int] = {(frozenset(), False): 0}
        self.phases = [FightPhase(sides)]

    def order(self) -> OrderOfPlay:
        """A turn whose action is spent is as good as ended."""
        acting = self._places.get(self._fight.turn)
        is_spent = acting is not None and rest_of_action(self._sides, self._sides.fighters[acting]) == ()
        opening = [*(() if is_spent else self._this_turn()), *self._rest_of_round()]
        rounds = 1
        while (turns := self._later_round(rounds + 1))[0].phase:
            opening += turns
            rounds += 1
        return OrderOfPlay(
            ranking=tuple(self._places[each.who] for each in self._order),
            first_round=self._fight.round,
            opening=tuple(opening),
            opening_rounds=rounds,
            just_ended=frozenset([acting] if is_spent and acting is not None else []),
        )

    def _this_turn(self) -> Iterator[OpeningTurn]:
        legends = frozenset(self._places[who] for who in self._fight.took_legendary if who in self._places)
        for place, each in enumerate(self._order):
            if each.who == self._fight.turn:
                yield OpeningTurn(1, place, self._phase(each.who, 1), has_begun=True, took_legendary=legends)

    def _rest_of_round(self) -> Iterator[OpeningTurn]:
        fight = self._fight
        for place, each in enumerate(self._order):
            if each.who not in fight.had_turn and (fight.round or not each.surprised):
                yield OpeningTurn(1, place, self._phase(each.who, 1), has_begun=each.resumes)

    def _later_round(self, number: int) -> list[OpeningTurn]:
        return [OpeningTurn(number, place, self._phase(each.who, number)) for place, each in enumerate(self._order)]

    def _phase(self, who: int, round_number: int) -> int:
        """The number of the phase of a fighter's turn in a round, which is counted from 1."""
        fight = self._fight
        campaign = self._sides.at_present
        held = brief_effects_at(campaign, fight, who, round_number - (who in fight.had_turn))
        is_part_used = round_number == 1 and bool(fight.used_by(who))
        if (held, is_part_used) not in self._numbers:
            over = {effect for effect in effects_here(campaign) if is_brief(effect)} - held
            self._numbers[held, is_part_used] = len(self.phases)
            sides = with_only_these_over(self._sides, over) if held else self._sides
            self.phases.append(FightPhase(sides, is_part_used))
        return self._numbers[held, is_part_used]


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
        opening = tuple(OpeningTurn(1, place) for place in range(len(places)))
        sitting_out = frozenset(places[who] for who in surprised)
        return order._replace(first_round=0, opening=opening, opening_rounds=1, surprised=sitting_out)
    return order
