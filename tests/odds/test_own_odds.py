"""Rolls that work out their own odds, against playing every face."""

from collections import Counter
from fractions import Fraction

import pytest

from gmscreen.commands.line import understand
from tests.odds.oracle import every_throw, plan_played_out

ROAD = "journey Far 90mi; weather bad"
ONE_DIE = f"{ROAD}; hours 5; rule travel.one-die on"
STABLE = "pc Ash hp 50; pc Bo hp 5; hurt bo 5; stabilize ash bo 19; journey Far 90mi; hours 8"
UNSEEN = "pc Ash; npc Orc armor 11; condition orc invisible"


def nobody_fails(table, line):
    ways = every_throw(table.campaign, understand(line, table.campaign).meaning)
    return sum(chance for _, event, chance in ways if all(roll.succeeded for roll in event.rollers))


@pytest.mark.parametrize(
    ("rules", "script", "line"),
    [
        ("fifth", f"pc Ash con-save +3; {ROAD}; hours 7; rule travel.one-die on", "march day"),
        ("fifth", f"pc Ash con-save +3; {ROAD}; hours 6; rule travel.one-die on", "march day"),
        ("classic", f"pc Ash fortitude +4; {ROAD}; hours 6; rule travel.one-die on", "march day"),
        ("graded", f"pc Ash endurance +2; supplies 9; {ROAD}; hours 6; rule travel.one-die on", "march day"),
        ("fifth", STABLE, "march x2"),
        ("classic", UNSEEN, "strike ash orc +0"),
        ("classic", "pc Ash; npc Orc armor 11; condition ash blinded", "strike ash orc +3"),
    ],
)
def test_they_are_those_of_playing_it(quick, rules, script, line):
    table = quick(rules)
    table(*script.split(";"))
    odds = table.odds(line)
    assert odds.get("0", odds.get("hit")) == nobody_fails(table, line)


@pytest.mark.parametrize(
    ("rules", "script", "line", "skill", "chance"),
    [
        ("fifth", f"pc Ash con-save +3; {ONE_DIE}", "march day", "athletics", Fraction(14, 20)),  # DC 10
        ("classic", f"pc Ash fortitude +4; {ONE_DIE}", "march day", "climb", Fraction(8, 20)),  # DC 17 at last
        ("graded", f"pc Ash endurance +2; supplies 9; {ONE_DIE}", "march day", "athletics", Fraction(15, 20)),
        ("fifth", STABLE, "march x2", "athletics", Fraction(10, 20) * Fraction(9, 20)),
        ("classic", UNSEEN, "strike ash orc +0", "climb", Fraction(1, 2) * Fraction(1, 2)),
    ],
)
def test_they_can_be_in_the_middle_of_a_plan(quick, rules, script, line, skill, chance):
    table = quick(rules)
    table(*script.split(";"))
    assert table.odds(f"ash {skill} dc11 then {line} then ash {skill} dc11")["done"] == chance / 4


@pytest.mark.parametrize(
    "line",
    ["ash reflex +1d2 vs odo spot =12", "ash reflex +1d2 +30 vs odo spot =5", "ash spot =30 vs odo will"],
)
def test_a_contested_save_keeps_its_naturals_beside_extra_dice(quick, line):
    table = quick("classic")
    table("pc Ash", "npc Odo", "effect odo Bless +1d2 saves")
    assert table.odds(line)["win"] == nobody_fails(table, line)
    assert Counter(table.odds(f"{line} then ash climb dc11")) == plan_played_out(
        table.campaign, [line, "ash climb dc11"]
    )
