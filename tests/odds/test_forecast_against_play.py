"""The forecast beside the same fights played through the real requests."""

import math
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from gmscreen.advice.risk.forecast import forecast_one_way
from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context
from tests.odds.played_fights import Referee

PLAYED = 120
STANDARD_ERRORS = 3  # of the played fights, which are far fewer than the forecast's
BREATHS = {"classic": "reflex dc14 half", "graded": "+5 reflex area half", "fifth": "dex-save dc13 half"}


class BareGame:
    """Plays requests with no log and no history, which would take most of the time."""

    def __init__(self, campaign, random):
        self.campaign = campaign
        self._context = Context(Dice(random))

    def apply(self, request):
        self.campaign = request.play(self.campaign, self._context).campaign


def skirmish(rules):
    some = "" if rules == "fifth" else " 3"
    reflex = " reflex 13" if rules == "graded" else ""
    return (
        f"pc Ash hp 17 armor 15{reflex} initiative +1 deals weapons resist fire{some}",
        "power ash Sword +7 1d8+4 slashing crit19 x2",
        f"pc Bree hp 13 armor 13{reflex} initiative +3 deals weapons",
        "power bree Bolt +6 2d6+2 cold ranged",
        "npc Imp x2 hp 6 armor 12 initiative +2",
        "power imp Sting +4 1d6+1 piercing",
        f"npc Drake hp 14 armor 13 initiative +0 legendary 1 resist slashing{some} vulnerable cold{some}",
        "power drake Bite +5 1d4+1 piercing",
        f"power drake Breath {BREATHS[rules]} 3d6 fire recharge5",
        "power drake Tail +4 1d4 bludgeoning legendary",
    )


@pytest.mark.parametrize("gang_up", [False, True])
@pytest.mark.parametrize("rules", BREATHS)
def test_played_fights_come_out_as_forecast(quick, rules, gang_up):
    table = quick(rules)
    table(*skirmish(rules))
    campaign = table.campaign
    sampled = forecast_one_way(campaign, campaign.live, gang_up=gang_up)
    random = Random(1)
    played = [Referee(BareGame(campaign, random), random, gang_up=gang_up).play() for _ in range(PLAYED)]

    def agrees(share, happened):
        error = STANDARD_ERRORS * math.sqrt(share * (1 - share) / PLAYED) + sampled.error
        return fmean(map(happened, played)) == pytest.approx(share, abs=error)

    assert 0.2 < sampled.won < 0.8
    assert agrees(sampled.won, lambda fight: fight.is_won)
    assert agrees(sampled.anyone_drops, lambda fight: bool(fight.dropped))
    assert agrees(sampled.won_by_round[1], lambda fight: fight.is_won and fight.rounds <= 2)
    assert agrees(sampled.lost_by_round[1], lambda fight: not fight.is_won and fight.rounds <= 2)
    for pc in campaign.pcs:
        assert agrees(sampled.drops[pc.id], lambda fight, pc=pc: pc.id in fight.dropped)
    ended = [0, *map(sum, zip(sampled.won_by_round, sampled.lost_by_round, strict=True))]
    squares = ((now - before) * (at - sampled.rounds) ** 2 for at, (before, now) in enumerate(pairwise(ended), 1))
    error = STANDARD_ERRORS * math.sqrt(sum(squares) / PLAYED)
    assert fmean(fight.rounds for fight in played) == pytest.approx(sampled.rounds, abs=error)
