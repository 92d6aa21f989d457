"""The sampled forecast beside fights that are small enough to work out by Icepool, recursion or hand."""

from functools import cache

import pytest
from icepool import d, d6, d20
from msgspec.structs import replace

from gmscreen.advice.risk.forecast import LAST_ROUND, ForecastStoppedError, forecast, forecast_one_way
from gmscreen.errors import Refusal
from gmscreen.model.character import Effect, EndingSave
from gmscreen.model.powers import Inflicted, Uses
from gmscreen.rules.damage import DamagePart

HERO = "pc Ash hp 20 armor 15 initiative +1 deals weapons"


def played(quick, *lines, rules="fifth"):
    table = quick(rules)
    table(*lines)
    return table


def sampled(table, **options):
    return forecast(table.campaign, table.campaign.live, **options)


def near(value):
    """Four standard errors of an even chance in 10,000 fights."""
    return pytest.approx(float(value), abs=0.02)


def attack(bonus, armor, plain, critical):
    return d20.map(lambda face: critical if face == 20 else plain if face > 1 and face + bonus >= armor else 0)


def duel(ours, theirs, our_hit_points, their_hit_points, we_start):
    """The chance to win, by recursion over both totals. A round in which both miss is solved for."""
    our_blows, their_blows = ([(n, float(die.probability(n))) for n in die if n] for die in (ours, theirs))
    we_miss, they_miss = (float(die.probability(0)) for die in (ours, theirs))

    @cache
    def chances(mine, other):
        if mine <= 0 or other <= 0:
            return (float(other <= 0),) * 2
        we_hit = sum(chance * chances(mine, other - amount)[1] for amount, chance in our_blows)
        they_hit = sum(chance * chances(mine - amount, other)[0] for amount, chance in their_blows)
        on_our_turn = (we_hit + we_miss * they_hit) / (1 - we_miss * they_miss)
        return on_our_turn, they_hit + they_miss * on_our_turn

    first, second = chances(our_hit_points, their_hit_points)
    return float(we_start) * first + (1 - float(we_start)) * second


def test_a_fifth_duel_with_two_attacks_and_a_resistance(quick):
    table = played(
        quick,
        HERO,
        "power ash Sword +6 1d8+3 slashing x2",
        "npc Ghost hp 14 armor 13 initiative +4 resist slashing",
        "power ghost Touch +5 2d6+1 cold",
    )
    ours = 2 @ attack(6, 13, (d(8) + 3) // 2, (2 @ d(8) + 3) // 2)
    theirs = attack(5, 15, 2 @ d6 + 1, 4 @ d6 + 1)
    result = sampled(table)
    expected = duel(ours, theirs, 20, 14, (d20 + 1 > d20 + 4).probability(True))
    assert (result.spread.won, result.ganged.won) == (near(expected), near(expected))
    assert result.spread.drops == {table.who("Ash").id: result.spread.lost}


def test_a_classic_duel_confirms_its_criticals(quick):
    lines = ("power ash Axe +3 1d8+2 crit20x3", "npc Orc hp 18 armor 14 initiative +1", "power orc Club +4 1d6+3")
    ours = attack(3, 14, d(8) + 2, (d20 + 3 >= 14).if_else(3 @ d(8) + 6, d(8) + 2))
    theirs = attack(4, 15, d6 + 3, (d20 + 4 >= 15).if_else(2 @ d6 + 6, d6 + 3))
    expected = duel(ours, theirs, 20, 18, (d20 >= d20).probability(True))
    assert sampled(played(quick, HERO, *lines, rules="classic")).spread.won == near(expected)


def sure(who, name, damage, more=""):
    """A power that always deals so much, since no save reaches its DC. It catches two."""
    return f"power {who} {name} con-save dc99 {damage} {more}"


QUICK_DRAW = (HERO, sure("ash", "Zap", 50), "npc Orc x2 hp 5 armor 10 initiative +1", sure("orc", "Zap", 50))


def test_copies_share_their_initiative_and_a_pc_wins_a_tie(quick):
    result = sampled(played(quick, *QUICK_DRAW)).spread
    assert result.won == near(21 / 40)
    assert (result.rounds, result.won_by_round, result.lost_by_round) == (1, (result.won,), (result.lost,))


def test_an_ambush_in_fifth_gives_advantage_against_disadvantage(quick):
    table = played(quick, *QUICK_DRAW, "hide ash =40")
    assert sampled(table).spread.won == near((d20.highest(2) >= d20.lowest(2)).probability(True))


def test_an_ambush_in_classic_gives_a_round_of_its_own(quick):
    lines = (line.replace("con-save", "fortitude") for line in QUICK_DRAW)
    result = sampled(played(quick, *lines, "hide ash =40", rules="classic")).spread
    assert result.first_round == 0
    assert result.won_by_round[0] == near(0.95**2)  # A natural 20 saves.


def test_a_fight_in_progress_keeps_its_order_wounds_and_spent_uses(quick):
    orc = ("npc Orc hp 30 armor 10", sure("orc", "Jab", 5), sure("orc", "Blast", 16, "1/day"))
    table = played(quick, HERO, sure("ash", "Zap", 10), *orc, "fight ash:1 orc:20")
    assert sampled(table).spread.lost_by_round == (0, 1)
    table("uses orc blast 0")
    assert sampled(table).spread.won_by_round == (0, 0, 1)
    table("set ash damage 5")
    assert sampled(table).spread.lost_by_round == (0, 0, 1)
    table("turn")
    assert sampled(table).spread.won_by_round == (0, 0, 1)


def test_a_recharge_is_rolled_as_each_turn_starts(quick):
    drake = ("npc Drake hp 30 armor 10", sure("drake", "Breath", 10, "recharge5"))
    result = sampled(played(quick, HERO, sure("ash", "Zap", 10), *drake, "fight ash:1 drake:20")).spread
    assert result.lost_by_round == (0, near(1 / 3), near(5 / 9))


def test_legendary_actions_follow_the_turns_of_others_until_they_run_out(quick):
    party = ("pc Ash hp 8 armor 10 deals 0", "pc Bree hp 8 armor 10 deals 0", "pc Cor hp 3 armor 10 deals 0")
    lich = ("npc Lich hp 9 armor 10 legendary 2", sure("lich", "Glare", 1), sure("lich", "Pulse", 1, "legendary"))
    table = played(quick, *party, *lich, "fight lich:20 ash:3 bree:2 cor:1")
    # Each round deals 3 to the two weakest: Cor and Ash, then Ash and Bree twice.
    assert sampled(table).ganged.lost_by_round == (0, 0, 0, 1)


def test_an_area_throws_its_damage_once_for_both(quick):
    party = ("pc Ash hp 11 armor 10 deals weapons", "pc Bree hp 11 armor 10 deals weapons", sure("ash,bree", "Zap", 9))
    table = played(quick, *party, "npc Imp hp 1 armor 10", sure("imp", "Burst", "1d20"), "fight imp:20 ash:2 bree:1")
    result = sampled(table).spread
    assert result.lost == result.anyone_drops == near(1 / 2)


def test_enemies_spread_their_blows_or_go_for_the_weakest(quick):
    party = ("pc Ash hp 5 armor 1 deals weapons", "pc Bree hp 4 armor 1 deals weapons", sure("ash,bree", "Zap", 9))
    table = played(quick, *party, "npc Imp hp 1 armor 10", "power imp Sting +9 5", "fight imp:20 ash:2 bree:1")
    ash, bree = table.who("Ash").id, table.who("Bree").id
    result = sampled(table)
    assert result.spread.drops == {ash: near(0.475), bree: near(0.475)}
    assert result.ganged.drops == {ash: 0, bree: near(0.95)}
    table("power imp Sting +9 5 x2")
    assert sampled(table).ganged.lost == near(0.95**2)  # The second attack moves on.


def with_own(table, name, **fields):
    who = table.who(name)
    return table.campaign.with_characters(replace(who, own=replace(who.own, **fields)))


def test_a_wait_is_rolled_when_the_power_is_used(quick):
    drake = ("npc Drake hp 40 armor 10", sure("drake", "Breath", 10))
    table = played(quick, HERO, sure("ash", "Zap", 10), *drake, "fight ash:1 drake:20")
    (breath,) = table.who("Drake").own.powers
    campaign = with_own(table, "Drake", powers=(replace(breath, uses=Uses("recharge", wait="1d4")),))
    assert forecast_one_way(campaign, campaign.live).lost_by_round == (0, near(1 / 4), near(2 / 4), near(3 / 4))


def test_a_classic_troll_heals_only_its_nonlethal_damage(quick):
    troll = ("npc Troll hp 30 armor 10", "power troll Claw +0 1")
    table = played(
        quick, HERO, "power ash Zap reflex dc99 half 2 cold", *troll, "fight ash:20 troll:1", rules="classic"
    )
    traits = {"regeneration": 5, "regeneration_stopped_by": ("fire",), "regenerates_nonlethal": True}
    assert forecast_one_way(with_own(table, "Troll", **traits), table.campaign.live, 100).won == 0
    table("power ash Zap reflex dc99 half 20 fire")
    assert forecast_one_way(with_own(table, "Troll", **traits), table.campaign.live).won_by_round[1] == near(1)


def test_a_scene_that_is_not_live_is_fought_by_the_party_that_would_come(quick):
    table = played(quick, *QUICK_DRAW)
    den = table.campaign.live
    table("scene Inn")
    assert table.campaign.live != den
    assert forecast_one_way(table.campaign, den).won == near(21 / 40)


@pytest.mark.parametrize(("damage", "rounds"), [("10 cold", 5), ("10 fire", 3)])
def test_regeneration_heals_unless_it_is_stopped(quick, damage, rounds):
    table = played(quick, HERO, sure("ash", "Zap", damage), "npc Troll hp 30 armor 10", sure("troll", "Claw", 1))
    table("fight ash:20 troll:1")
    campaign = with_own(table, "Troll", regeneration=5, regeneration_stopped_by=("fire",))
    result = forecast_one_way(campaign, campaign.live)
    assert (result.won, result.rounds) == (1, rounds)


def test_a_stalemate_is_neither_won_nor_lost(quick):
    lines = (f"{HERO} immune fire", "npc Imp hp 5 armor 10 immune fire", sure("ash,imp", "Burn", "5 fire"))
    result = sampled(played(quick, *lines), fights=100).spread
    assert (result.won, result.lost, result.stalemate, len(result.won_by_round)) == (0, 0, 1, LAST_ROUND)


def test_the_same_question_gets_the_same_answer(quick):
    table = played(quick, *QUICK_DRAW)
    assert sampled(table) == sampled(table)
    assert forecast_one_way(table.campaign, table.campaign.live, gang_up=True) == sampled(table).ganged


def test_shares_are_shown_no_more_finely_than_their_error(quick):
    table = played(quick, *QUICK_DRAW)
    fine, rough = (sampled(table, fights=fights).spread for fights in (10_000, 1_000))
    assert [fine.percent(share) for share in (0, 0.7649, 1)] == ["under 1%", "76%", "over 99%"]
    assert [rough.percent(share) for share in (0.03, 0.7649, 0.97)] == ["under 5%", "75%", "over 95%"]


def test_a_forecast_can_be_stopped_and_is_refused_when_too_large(quick):
    table = played(quick, *QUICK_DRAW)
    with pytest.raises(ForecastStoppedError):
        sampled(table, stop=iter([False] * 4 + [True]).__next__)
    with pytest.raises(Refusal, match="number of fights"):
        sampled(table, fights=0)
    table("npc Rat x58 hp 1 armor 10")
    with pytest.raises(Refusal, match="60"):
        sampled(table)


def one_blow(quick, rules, ash, blow):
    """The chance that an enemy who acts first fells Ash in the first round."""
    foe = ("npc Foe hp 9 armor 10", f"power foe Blow {blow}", "fight foe:20 ash:1")
    table = played(quick, f"pc Ash armor 15 deals 0 {ash}", *foe, rules=rules)
    return forecast_one_way(table.campaign, table.campaign.live).lost_by_round[0]


@pytest.mark.parametrize(
    ("rules", "ash", "blow", "expected"),
    [
        ("fifth", "hp 5 temp-hp 4", "+4 1d8", 0.05 * (2 @ d(8)).probability(">=", 9)),
        ("fifth", "hp 8 vulnerable fire", "dex-save dc11 half 1d8 fire", (5 / 8 + 1 / 8) / 2),
        ("fifth", "hp 4 immune fire", "+4 9 fire 1d4 cold", 0.45 / 4 + 0.05 * 13 / 16),
        ("classic", "hp 4 resist weapons 5", "+4 1d8 crit19", 0.1 * 0.5 * (2 @ d(8)).probability(">=", 9)),
        ("classic", "hp 9 vulnerable fire", "reflex dc11 half 1d8 fire", 0.5 * 3 / 8),
        ("classic", "hp 90", "+4 50", 0.05 * 0.5 + 0.475 * 0.7),  # a critical, or a failed save at DC 15
        ("graded", "hp 8", "+4 1d8", 0.05 + 0.45 / 8),
        ("graded", "hp 4 resist fire 1", "+4 half 1d12 fire", 0.05 + 0.45 * 8 / 12 + 0.5 * 3 / 12),
    ],
)
def test_one_blow_meets_the_victims_traits(quick, rules, ash, blow, expected):
    assert one_blow(quick, rules, ash, blow) == pytest.approx(float(expected), abs=0.01)


def test_the_dying_are_out_of_the_fight(quick):
    party = ("pc Ash hp 5 armor 1 deals 0", "pc Bree hp 4 armor 1", "npc Imp hp 9 armor 10", "power imp Sting +9 5")
    result = sampled(played(quick, *party, "fight imp:20 ash:2 bree:1", "set bree damage 4")).spread
    assert (result.lost_by_round[0], len(result.drops)) == (near(0.95), 1)


@pytest.mark.parametrize("rounds", [1, 2, 3])
def test_a_stun_costs_as_many_turns_as_it_lasts(quick, rounds):
    table = played(quick, "pc Ash hp 5 armor 10 deals 0", "npc Orc hp 9 armor 10", sure("orc", "Zap", 5))
    table("fight ash:20 orc:1", f"condition orc stunned until:{rounds}rounds")
    assert sampled(table).spread.lost_by_round == (*[0] * rounds, 1)


def test_a_lone_pc_meets_the_strongest_legendary_action(quick):
    lich = ("npc Lich hp 9 armor 10 legendary 3", sure("lich", "Glare", 0), sure("lich", "Jab", 4, "legendary"))
    table = played(quick, "pc Ash hp 6 armor 10 deals 0", *lich, sure("lich", "Wave", 6, "legendary"), "fight")
    glare, jab, wave = table.who("Lich").own.powers
    campaign = with_own(table, "Lich", powers=(glare, jab, replace(wave, cost=2)))
    assert forecast_one_way(campaign, campaign.live).lost_by_round == (1,)


def test_regeneration_heals_beneath_temporary_hit_points(quick):
    troll = ("npc Troll hp 10 damage 5 temp-hp 10 armor 10", sure("troll", "Claw", 0), "fight ash:20 troll:1")
    table = played(quick, HERO, sure("ash", "Zap", 9), *troll)
    campaign = with_own(table, "Troll", regeneration=5)
    assert forecast_one_way(campaign, campaign.live).rounds == 3  # 15, then 6 + 5, then 2 + 5


def test_only_the_worst_ongoing_damage_of_a_type_is_taken_and_only_while_it_lasts(quick):
    table = played(quick, "pc Ash hp 14 armor 10 deals 0", "npc Imp hp 9 armor 10", sure("imp", "Burn", 0, "1/day"))
    table("fight imp:20 ash:1")
    parts = ((DamagePart("5", "fire"), 2), (DamagePart("1", "fire"), 0), (DamagePart("2", "acid"), 1))
    inflicts = tuple(Inflicted(ongoing=part, rounds=rounds) for part, rounds in parts)
    campaign = with_own(table, "Imp", powers=(replace(table.who("Imp").own.powers[0], inflicts=inflicts),))
    assert forecast_one_way(campaign, campaign.live).lost_by_round == (0, 0, 0, 1)  # 5 + 2, 5, 1 and 1


def test_ongoing_damage_that_is_already_on_counts_until_it_is_saved_against(quick):
    table = played(quick, HERO.replace("weapons", "0"), "npc Imp hp 9 armor 10", "power imp Sting +0 0", rules="graded")
    table("fight imp:20 ash:1")
    burning = Effect("Burning", 0, ongoing=DamagePart("10", "fire"), save=EndingSave())
    campaign = table.campaign.with_characters(replace(table.who("Ash"), effects=(burning,)))
    assert forecast_one_way(campaign, campaign.live).lost_by_round[:2] == (0, near(0.45))
