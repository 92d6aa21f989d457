"""What each condition does to rolls, defences, damage and speed. The values are worked out by hand."""

from fractions import Fraction

import pytest

from gmscreen.engine.approach import Approach, Given
from gmscreen.features.campaign.house_rules import SetRules
from gmscreen.features.fight.attacks import Attack
from gmscreen.rules.book import HouseRule
from gmscreen.rules.check import add_up


def given(table, who, conditions):
    for condition in conditions.split():
        table(f"condition {who} {condition}")


def damage_after(table, damage, face, ranged=False):
    """The damage roll that is loaded after Al's attack on Orc."""
    faces = tuple(map(Given, face))
    attack = Attack(
        table.who("Al").id, "axe", 9, table.who("Orc").id, damage=damage, ranged=ranged, approach=Approach(given=faces)
    )
    entry = table.game.apply(attack)
    return attack.next_roll(table.campaign, entry.event)


@pytest.mark.parametrize("condition", ["paralyzed", "petrified", "stunned", "unconscious"])
def test_fifth_conditions_that_fail_saves_and_slow_initiative(quick, condition):
    table = quick("fifth")
    table("pc Al dex 20", f"condition al {condition}")
    assert table.odds("al dex-save dc2") == table.odds("al str-save dc2") == {"failure": 1}
    assert table.roll("al dex-save dc2 20") == (25, "failure")
    assert table.odds("al wis-save dc11")["success"] == Fraction(1, 2)
    assert table.campaign.advantage_sources(table.who("Al"), "Initiative") == [-1]


def test_a_group_save_needs_no_die_from_one_who_fails_anyway(quick):
    table = quick("fifth")
    answer = table("pc Al", "pc Bo", "condition al stunned", "al,bo dex-save dc10 15")
    assert [roll["outcome"] for roll in answer["rolls"]] == ["failure", "success"]


@pytest.mark.parametrize(
    ("condition", "melee", "ranged"),
    [("prone", "3/4", "1/4"), ("unconscious", "3/4", "1/2"), ("restrained", "3/4", "3/4"), ("invisible", "1/4", "1/4")],
)
def test_fifth_attacks_and_traps_on_a_condition(quick, condition, melee, ranged):
    table = quick("fifth")
    table("npc Orc", "pc Al armor 11", f"condition al {condition}")
    table("trap Blade dc20 dc20 attack +0 1d4", "trap Dart dc20 dc20 attack +0 ranged 1d4")
    assert table.odds("strike orc al +0")["hit"] == table.odds("spring blade al")["hit"] == Fraction(melee)
    assert table.odds("strike orc al +0 ranged")["hit"] == table.odds("spring dart al")["hit"] == Fraction(ranged)


def test_a_blade_trap_on_the_dying_is_a_critical(quick):
    table = quick("fifth")
    table("pc Al armor 11 hp 30", "hurt al 30", "trap Blade dc20 dc20 attack +0 1d4", "spring blade al 2 15")
    assert table.who("Al").health.count("death-failures") == 2


def test_a_melee_hit_on_the_paralysed_loads_a_critical(quick):
    table = quick("fifth")
    table("pc Al", "npc Orc armor 10", "condition orc paralyzed")
    melee = damage_after(table, "1d8+2", (10, 10))
    assert (melee.amount, melee.critical) == ("2d8+2", True)
    assert damage_after(table, "1d8+2", (10, 10), ranged=True).amount == "1d8+2"


def test_conditions_that_depend_on_their_source(quick):
    table = quick("fifth")
    table("pc Al", "npc Orc armor 11", "npc Elf armor 11", "condition al grappled by orc")
    assert table.odds("strike al orc +0")["hit"] == Fraction(1, 2)
    assert table.odds("strike al elf +0")["hit"] == Fraction(1, 4)
    table("condition al charmed by elf")
    table.forbids("strike al elf +0", "charmed by Elf")
    table = quick("graded")
    table("pc Al", "npc Orc", "npc Elf", "condition al marked by orc")
    assert (table.roll("strike al orc +0 10")[0], table.roll("strike al elf +0 10")[0]) == (10, 8)


@pytest.mark.parametrize(("rules", "left"), [("fifth", 38), ("graded", 45), ("classic", 25)])
def test_stone_is_hard_to_damage(quick, rules, left):
    table = quick(rules)
    table("pc Al hp 50", "condition al petrified", "hurt al 25 fire")
    assert table.status("al")["hp"] == left


@pytest.mark.parametrize("rules", ["fifth", "graded", "classic"])
def test_the_unconscious_notice_nothing(quick, rules):
    table = quick(rules)
    table("pc Al", "conceal Door dc2")
    assert table.status("al")["notices"] == ["Door"]
    table("condition al unconscious")
    assert table.status("al")["notices"] == []
    assert table.campaign.senses(table.who("Al")) == ()


@pytest.mark.parametrize(
    ("conditions", "melee", "ranged"),
    [
        ("flat-footed", 15, 15),
        ("blinded", 13, 13),
        ("cowering stunned", 11, 11),
        ("entangled", 16, 16),
        ("entangled flat-footed", 15, 15),
        ("grappling", 15, 15),
        ("prone", 14, 22),
        ("pinned", 6, 10),
        ("petrified", 6, 10),
        ("paralyzed unconscious prone", 6, 14),
    ],
)
def test_classic_ac_of_18_with_agility_16(quick, conditions, melee, ranged):
    table = quick("classic")
    table("npc Orc agy 16 armor 18")
    given(table, "orc", conditions)
    assert [table.campaign.defence(table.who("Orc"), ranged=way) for way in (False, True)] == [melee, ranged]


@pytest.mark.parametrize(
    ("conditions", "melee", "ranged"),
    [("dazed stunned blinded", 18, 18), ("prone", 18, 22), ("prone dazed", 18, 20), ("unconscious", 13, 15)],
)
def test_graded_combat_advantage_counts_once(quick, conditions, melee, ranged):
    table = quick("graded")
    table("npc Orc armor 20")
    given(table, "orc", conditions)
    assert [table.campaign.defence(table.who("Orc"), ranged=way) for way in (False, True)] == [melee, ranged]


def test_classic_changes_to_an_ability_reach_all_its_rolls(quick):
    table = quick("classic")
    table("pc Al agy 14 armor 12 fatigue 2", "npc Orc")
    assert table.roll("strike al orc +0 10")[0] == table.roll("strike al orc +0 ranged 10")[0] == 7
    assert add_up(table.campaign.in_force(table.who("Al"), "Initiative")) == -3
    assert table.campaign.defence(table.who("Al")) == 9
    table("set al fatigue 0", "condition al entangled")
    assert (table.roll("strike al orc +0 10")[0], table.roll("strike al orc +0 ranged 10")[0]) == (8, 6)
    table("condition al helpless")
    assert table.roll("al reflex 10")[0] == 5


def test_classic_fear_does_not_stack_but_sickness_does(quick):
    table = quick("classic")
    table("pc Al")
    given(table, "al", "shaken frightened panicked sickened")
    assert table.roll("al will 10")[0] == 6


def test_classic_blindness_and_invisibility(quick):
    table = quick("classic")
    table("pc Al", "npc Orc agy 14 armor 13", "condition al invisible")
    assert table.odds("strike al orc +0")["hit"] == Fraction(12, 20)  # +2 against AC 11
    table("condition al invisible off", "condition al blinded")
    assert table.odds("strike al orc +2")["hit"] == Fraction(1, 4)
    assert table.odds("strike al orc +2 x2")["2"] == Fraction(1, 16)
    assert {table.roll("strike al orc +2 15")[1] for _ in range(20)} == {"hit", "miss"}
    assert [table.roll(f"al {roll} 10")[0] for roll in ("climb", "reflex", "search")] == [6, 10, 6]


def test_the_sickened_and_the_weakened_deal_less(quick):
    table = quick("classic")
    table("pc Al", "npc Orc armor 10", "condition al sickened")
    assert damage_after(table, "1d8", (15,)).amount == "1d8-2"
    table = quick("graded")
    table("pc Al", "npc Orc armor 10 hp 20", "condition al weakened")
    table.game.apply(damage_after(table, "9", (15,)))
    assert table.status("orc")["hp"] == 16


def test_speeds(quick):
    table = quick("graded")
    table("pc Al speed 40", "condition al slowed")
    assert table.campaign.speed(table.who("Al")) == 10
    table = quick("classic")
    table("pc Al hp 5", "hurt al 5")
    assert table.campaign.speed(table.who("Al")) == 15


def test_a_house_rule_without_the_last_columns_means_just_what_it_says(classic):
    paralyzed = HouseRule("condition", "paralyzed", (0, 0, 0, "Defence -6", 0, False, True, True, ""))
    cursed = HouseRule("condition", "Cursed", (-1, 0, 0, "Agility -2", 1, True, True, True, ""))
    classic.game.apply(SetRules((paralyzed, cursed)))
    classic("pc Al armor 20", "condition al cursed")
    assert classic.roll("al balance 10")[0] == 7
    classic("condition al paralyzed")
    assert classic.campaign.defence(classic.who("Al"), ranged=True) == 14
    classic.refuses("rule condition.cursed includes doomed", "doomed")


@pytest.mark.parametrize("order", [("2h", "1h"), ("1h", "2h")])
def test_a_shorter_one_never_cuts_a_longer(quick, order):
    table = quick("fifth")
    table("pc Al")
    for span in order:
        table(f"condition al poisoned until:{span}", f"effect al Luck +2 until:{span}")
    table("effect al Luck +5 until:10min")
    assert table.roll("al dex-save 10")[0] == 15
    table("wait 90min")
    assert (table.status("al")["conditions"], table.roll("al dex-save 10")[0]) == (["poisoned"], 12)
    table("wait 30min")
    assert (table.status("al")["conditions"], table.roll("al dex-save 10")[0]) == ([], 10)


def test_a_lasting_die_counts_on_what_it_names(quick):
    table = quick("fifth")
    table("pc Al", "npc Orc armor 15", "effect al Bless +1d4 saves attacks")
    # 15 needs 14 to 11 on the d20, so 7 to 10 faces.
    assert table.odds("al dex-save dc15")["success"] == table.odds("strike al orc +0")["hit"] == Fraction(34, 80)
    assert table.odds("al athletics dc15")["success"] == Fraction(6, 20)
    assert 11 <= table.roll("al dex-save 10")[0] <= 14


@pytest.mark.parametrize("line", ["condition ogre stunned", "hurt ogre 9", "set ogre exhaustion 6", "remove ogre"])
def test_a_fifth_grapple_ends_when_the_grappler_cannot_act(quick, line):
    table = quick("fifth")
    table("pc Ash", "npc Ogre hp 9", "npc Imp armor 11", "condition ash grappled by ogre", "condition ogre prone")
    assert table.odds("strike ash imp +0")["hit"] == Fraction(1, 4)
    assert table.odds(f"{line} then strike ash imp +0")["done"] == Fraction(1, 2)
    assert "Grappled ends for Ash" in table(line)["text"]
    assert table.odds("strike ash imp +0")["hit"] == Fraction(1, 2)
    table("undo")
    assert table.odds("strike ash imp +0")["hit"] == Fraction(1, 4)
