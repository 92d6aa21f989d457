"""A fight played to its end through the real requests, as the forecast says that it plays.

It has none of the forecast's code. It takes a power with counted uses to be the best one whenever it is ready.
"""

from typing import NamedTuple

from gmscreen.features.fight import aiming, uses
from gmscreen.features.fight.initiative import StartFight
from gmscreen.features.fight.powers import UsePower
from gmscreen.features.fight.turns import EndTurn
from gmscreen.model.powers import Multiattack


class PlayedFight(NamedTuple):
    is_won: bool
    rounds: int
    dropped: frozenset[int]


class Referee:
    """`game` is a `Game`, or anything with its `campaign` and `apply`."""

    def __init__(self, game, random, *, gang_up):
        self._game = game
        self._random = random
        self._gang_up = gang_up

    def play(self):
        game = self._game
        if not game.campaign.scene.fight:
            game.apply(StartFight())
        first_round = game.campaign.scene.fight.round
        while True:
            who = game.campaign.cast[game.campaign.scene.fight.turn]
            if who.body.hit_points > 0:
                self._take_turn(who)
                self._take_legendary_actions(who)
            if not (self._standing(True) and self._standing(False)):
                break
            game.apply(EndTurn())
        dropped = frozenset(who.id for who in game.campaign.pcs if who.body.hit_points <= 0)
        return PlayedFight(bool(self._standing(True)), game.campaign.scene.fight.round - first_round + 1, dropped)

    def _standing(self, with_party):
        return [who for who in self._game.campaign.present if who.with_party == with_party and who.body.hit_points > 0]

    def _victims(self, who):
        foes = sorted(self._standing(not who.with_party), key=lambda foe: foe.body.hit_points)
        if not (who.with_party or self._gang_up):
            self._random.shuffle(foes)
        return tuple(foe.id for foe in foes)

    def _ready(self, who, section):
        campaign = self._game.campaign
        powers = (power for power in campaign.repertoire(who).powers if power.section == section)
        return [power for power in powers if not uses.why_not(campaign, who, power)]

    def _take_turn(self, who):
        campaign = self._game.campaign
        ready = self._ready(who, "action")
        if counted := [power for power in ready if power.uses]:
            self._strike(who, counted[:1])
            return
        multiattacks = campaign.repertoire(who).multiattacks or [Multiattack((ready[0].name,))]
        self._strike(who, aiming.multiattack_powers(campaign, who, multiattacks[0]))

    def _take_legendary_actions(self, actor):
        for who in self._standing(False):
            if who.id != actor.id and (ready := self._ready(who, "legendary")):
                self._strike(who, ready[:1])

    def _strike(self, who, powers):
        victims = self._victims(who)
        for power in powers:
            if victims and self._game.campaign.cast[victims[0]].body.hit_points <= 0:
                victims = self._victims(who)
            if victims:
                self._game.apply(UsePower(who.id, power, victims[: 2 if power.is_area else 1]))
