"""The attacks, dice and bonuses of stat blocks in each edition's wording."""

import pytest

from gmscreen.prose.armor import touch_ac
from gmscreen.prose.attacks import find_attacks, find_block_dice, find_bonuses
from gmscreen.prose.traps import find_traps


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        (
            "Full Attack:\t2 hooks +8 melee (1d6+2) and beak –1 melee (1d4)",
            [("hooks", 8, "AC", "1d6+2"), ("beak", -1, "AC", "1d4")],
        ),
        ("Melee +1 flail +9/+4 (1d8+3/19-20)", [("+1 flail", 9, "AC", "1d8+3"), ("+1 flail", 4, "AC", "1d8+3")]),
        ("Melee feelers +3 (grab)", [("feelers", 3, "AC", "")]),
        ("AC 12 (touch 11), Cleaver (Thrown) +6 10'/S (1d4+2 20/x2)", [("Cleaver (Thrown)", 6, "AC", "1d4+2")]),
        ("Atk +5 melee (1d8+2, boat hook)", [("boat hook", 5, "AC", "1d8+2")]),
        ("Ember Spit (standard; at-will)\n+7 vs. Reflex; 1d8+3 fire damage", [("Ember Spit", 7, "Reflex", "1d8+3")]),
        ("Oar\nAttack: Melee 1; +6 vs. AC\nHit: 4 damage.", [("Oar", 6, "AC", "4")]),
        ("Gaff. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2)", [("Gaff", 4, "AC", "1d6+2")]),
        (
            "Gaff. Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Piercing damage.\n"
            "**_Net._** _Melee or Ranged Attack Roll:_ −1 (with Advantage in water), range 20 ft. _Hit:_ 2 (1d4)",
            [("Gaff", 5, "AC", "1d8+3"), ("Net", -1, "AC", "1d4")],
        ),
        ("AC 13 Initiative +3 (13)\n**Initiative** +3 (13)", []),
        ("Spellcasting. Save DC 12, +4 to hit with spell attacks.", [("spell attack", 4, "AC", "")]),
        ("Base Attack/Grapple: +6/+17\nInit +4 (+4 Dex); Will +3 (+5 vs. fear)\nHD (4d10)+8", []),
    ],
)
def test_attacks(text, attacks):
    assert [(each.name, each.bonus, each.defence, each.damage) for each in find_attacks(text)] == attacks


def test_each_iterative_has_its_own_words():
    text = "Melee flail +9/+4 (1d8)"
    assert [text[each.start : each.end] for each in find_attacks(text)] == ["flail +9", "+4"]


def test_hit_dice_durations_and_ability_loss_are_not_damage():
    found = find_block_dice("hp 11 (2d8+2)\nsting +2 (1d4 plus 1d3 Con), dazed for 2d4 rounds")
    assert [(each.dice.expression, each.is_damage) for each in found] == [("1d4", True), ("1d3", False), ("2d4", False)]


def test_saves_and_skills():
    found = find_bonuses("Fort +3, Ref –1; Move Silently +9")
    assert [(each.skill, each.bonus) for each in found] == [("Fortitude", 3), ("Reflex", -1), ("Move Silently", 9)]


def test_touch_attacks():
    found = find_attacks("Ray +5 ranged touch (1d6) or incorporeal touch +3 melee (1d4) or bite +2 melee (1d8)")
    assert [each.touch for each in found] == [True, True, False]


@pytest.mark.parametrize(
    ("block", "armor"),
    [
        ("Armor Class:\t15 (+1 Dex, +4 natural), touch 11, flat-footed 14", 11),
        ("AC 12 (touch 9)", 9),
        ("AC 3, touch\n–1, flat-footed 3", -1),
        ("Touch AC: 13", 13),
        ("AC 15\nMelee touch +5 (1d6), chill touch 1d6, corrupting touch 3/day", None),
    ],
)
def test_the_touch_ac(block, armor):
    assert touch_ac(block) == armor


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("The troll regains 2d8+3 hit points", [False]),
        ("Healing Touch (3/Day). The target magically regains 11 (2d8 + 2) hit points.", [False]),
        ("Its touch heals 1d8, or deals 1d6 to the undead", [False, True]),
        ("cures\n1d8+5 points of damage", [False]),
        ("potion of cure light wounds (1d8+1)", [False]),
        ("regains hit points equal to 1d10 + 4", [False]),
        ("An ally gains 1d10 temporary hit points, or 2d4 points of healing", [False, False]),
        ("The target can't regain hit points and takes 7 (2d6)", [True]),
        ("It loses 1d4 hit points until it is healed. Bite (1d6)", [True, True]),
        ("Healing Strike +7 vs. AC; 1d8+3 damage, and an ally regains 1d6 hit points", [True, False]),
        ("It cannot heal after 2d6 fire damage", [True]),
    ],
)
def test_healing_is_not_damage(text, damage):
    assert [each.is_damage for each in find_block_dice(text)] == damage


@pytest.mark.parametrize(
    ("hit", "damage"),
    [
        ("7 (1d8 + 3) Piercing damage plus 9 (2d8) Necrotic damage.", "1d8+3+2d8"),
        ("5 (1d6 + 2) Slashing damage, plus 2 (1d4) Slashing damage if the attack roll had Advantage.", "1d6+2"),
        ("1 piercing damage plus 7 (2d6) poison damage, and the target is grappled.", "1+2d6"),
        ("4 (1d8) slashing damage, or 5 (1d10) slashing damage if used with two hands, plus 1 fire damage.", "1d8+1"),
        ("4 (1d8) piercing damage, and it must save or take 3 (1d6) fire damage plus 3 (1d6) cold damage.", "1d8"),
        ("4 (1d8) piercing damage plus 3 (1d6) fire damage at the start of each of its turns.", "1d8"),
    ],
)
def test_a_hit_deals_all_the_damage_that_depends_on_nothing(hit, damage):
    assert find_attacks(f"Bite. Melee Attack Roll: +5, reach 5 ft. Hit: {hit}")[0].damage == damage


@pytest.mark.parametrize(
    ("bracket", "damage"),
    [
        ("1d6+4 plus 1d6 fire", "1d6+4+1d6"),
        ("1d6+4/19-20 plus poison and 1 acid", "1d6+4+1"),
        ("1d6+4 plus 1d4 Con", "1d6+4"),
        ("1d6+4 plus 2d6 vs. good", "1d6+4"),
        ("1d6+4 plus 2d6 sneak attack", "1d6+4"),
        ("1d6+4) and 2 claws +1 melee (1d4 plus 1d6 cold", "1d6+4"),
    ],
)
def test_so_does_a_listed_attack(bracket, damage):
    assert find_attacks(f"Attack: Bite +6 melee ({bracket})")[0].damage == damage


@pytest.mark.parametrize(
    ("text", "ranged"),
    [
        ("Attack: Club +2 melee (1d6) or sling +3/-2 ranged (1d4)", [False, True, True]),
        ("Melee club +2 (1d6), bite +1 (1d4)\nRanged sling +3 (1d4) or\ndart +3 (1d3)", [False, False, True, True]),
        (
            "Bow. Ranged Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2).\nClub. +2 to hit, reach 5 ft. Hit: 2.",
            [True, False],
        ),
        ("Spear. Melee or Ranged Attack Roll: +3, reach 5 ft. or range 20/60 ft. Hit: 4 (1d6 + 1)", [False]),
        ("Sling. +4 to hit, range 30/120 ft. Hit: 4 (1d4 + 2)", [True]),
        (
            "r Sling (standard)\nRanged 10/20; +6 vs. AC; 1d6 damage.\nm Club (standard)\n+5 vs. AC; 1d8 damage.",
            [True, False],
        ),
    ],
)
def test_a_ranged_attack_is_told_from_one_in_melee(text, ranged):
    assert [attack.ranged for attack in find_attacks(text)] == ranged


@pytest.mark.parametrize(
    ("attack", "ranged"),
    [
        ("Atk +10 ranged (1d6)", True),
        ("Atk +10 melee (1d6, a dart on a spring)", False),
        ("it shoots a dart, +8 to hit, 1d4", True),
        ("a blade swings, +8 to hit, 1d8", False),
    ],
)
def test_a_trap_that_shoots_is_ranged(attack, ranged):
    (thing,) = find_traps(f"Wall Trap: CR 1; {attack}; Search DC 20; Disable Device DC 20.")
    assert thing.trap.ranged == ranged
