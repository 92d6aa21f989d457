"""The forecast beside the exact course of the same fights, walked through the real requests."""

import pytest
from msgspec.structs import replace

from gmscreen.advice.risk.forecast import forecast
from gmscreen.model.powers import Inflicted
from gmscreen.rules.damage import DamagePart
from gmscreen.rules.sets import RULE_SETS
from tests.odds.walked_fights import Walk

BREATHS = {"classic": "reflex dc11 half", "graded": "+4 reflex area half", "fifth": "dex-save dc11 half"}


def assert_as_played(campaign, needs, ways=("spread",)):
    """Every share of the forecast is within its stated error of the exact chance. `needs` are the faces that hit."""
    walk = Walk(campaign, needs)
    both = forecast(campaign, campaign.live)
    for way in ways:
        sampled = getattr(both, way)
        course = walk.course(gang_up=way == "ganged")
        assert 0.15 < sampled.won < 0.85
        assert shares_of(sampled) == pytest.approx(chances_of(course, campaign), abs=sampled.error)
        mean = sum(ending.rounds * chance for ending, chance in course.endings.items())
        assert sampled.rounds == pytest.approx(mean, rel=0.02)


def shares_of(sampled):
    shares = {"won": sampled.won, "anyone drops": sampled.anyone_drops, **sampled.drops}
    shares |= {f"won by {at}": share for at, share in enumerate(sampled.won_by_round[:3], 1)}
    return shares | {f"lost by {at}": share for at, share in enumerate(sampled.lost_by_round[:3], 1)}


def chances_of(course, campaign):
    pcs = {who.id for who in campaign.pcs}
    chances = {
        "won": course.chance(lambda end: end.is_won),
        "anyone drops": course.chance(lambda end: end.dropped & pcs),
    }
    for who in (each.id for each in campaign.present if each.with_party):
        chances[who] = course.chance(lambda end, who=who: who in end.dropped)
    for at in (1, 2, 3):
        chances[f"won by {at}"] = course.chance(lambda end, at=at: end.is_won and end.rounds <= at)
        chances[f"lost by {at}"] = course.chance(lambda end, at=at: not end.is_won and end.rounds <= at)
    return chances


def with_own(campaign, who, **fields):
    who = campaign.cast[who.id]
    return campaign.with_characters(replace(who, own=replace(who.own, **fields)))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_two_on_a_side_with_resistances_a_recharge_and_a_legendary_action(quick, rules):
    table = quick(rules)
    some = "" if rules == "fifth" else " 2"
    defences = "armor 15 reflex 15" if rules == "graded" else "armor 15"
    table(
        f"pc Ash hp 8 {defences} deals weapons resist fire{some}",
        "power ash Sword +4 4 slashing x2",
        f"npc Bree hp 5 {defences} ally",
        "power bree Bolt +4 1d2+1 cold ranged",
        "npc Imp hp 3 armor 15",
        "power imp Sting +4 2 piercing",
        f"npc Drake hp 8 armor 15 legendary 1 resist slashing{some} vulnerable cold{some}",
        "power drake Bite +4 2 piercing",
        f"power drake Breath {BREATHS[rules]} 2d2+2 fire recharge5",
        "power drake Tail +4 1 bludgeoning legendary",
        "fight bree:20 drake:15 ash:10 imp:5",
    )
    assert_as_played(table.campaign, (11,), ("spread", "ganged"))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_initiative_with_ties_copies_and_a_counted_power(quick, rules):
    table = quick(rules)
    table("pc Ash hp 7 armor 15 initiative +2 deals weapons", "power ash Sword +9 3 x2")
    table("npc Imp x2 hp 4 armor 15 initiative +2", "power imp Sting +4 2", "power imp Spit +4 4 1/day")
    assert_as_played(table.campaign, (6, 11))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_ongoing_damage_regeneration_and_a_stun_that_runs_out(quick, rules):
    table = quick(rules)
    some = "" if rules == "fifth" else " 1"
    table(f"pc Ash hp 8 armor 15 deals weapons resist fire{some}", "power ash Sword +4 4")
    table("npc Flame hp 9 armor 15", "power flame Burn +9", "fight flame:20 ash:1")
    table("condition flame stunned until:1rounds", "set flame damage 1")
    flame = table.who("Flame")
    burn = replace(flame.own.powers[0], inflicts=(Inflicted(ongoing=DamagePart("1d2+3", "fire"), save_ends=True),))
    campaign = with_own(table.campaign, flame, powers=(burn,), regeneration=1)
    assert_as_played(campaign, (6, 9, 10, 11))
