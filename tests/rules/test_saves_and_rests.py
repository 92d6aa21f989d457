"""Saves, wounds that mend, rests beside the dying, and what a march does to the party."""

from fractions import Fraction

import pytest

from gmscreen.engine.approach import Approach, Given
from gmscreen.errors import Forbidden, Refusal
from gmscreen.features.checks.check import RollCheck
from gmscreen.rules.check import ExtraDice
from gmscreen.rules.dice import expression
from gmscreen.table.next_steps import after


def test_a_death_save_takes_dice_and_keeps_its_naturals(quick):
    table = quick("fifth")
    table("pc Al hp 9", "hurt al 9", "effect al Bless +1d4 saves", "death-save al 1 +20")
    assert table.who("Al").health.count("death-failures") == 2
    # Three successes are needed before a failure: a 20 wakes, and 6 to 9 hold with 1 to 4 faces of the d4.
    rallies = Fraction(1, 20)
    holds = Fraction(10, 20) + Fraction(10, 80)
    assert table.odds("death-save al")["lives"] == rallies * (1 + holds + holds**2) + holds**3
    table("death-save al 20 -15")
    assert (table.status("al")["hp"], table.status("al")["conditions"]) == (1, ["prone"])


def test_the_classic_roll_of_the_dying_is_a_bare_percentile(quick):
    table = quick("classic")
    table("pc Al hp 9", "hurt al 11", "effect al Luck -50", "death-save al 55")
    assert table.status("al")["hp"] == -3
    table.refuses("death-save al +2", "no modifiers")


def test_naturals_decide_a_classic_save_in_a_contest(quick):
    table = quick("classic")
    table("pc Al", "npc Odo spot +40 listen -40")
    assert table.odds("al reflex vs odo spot")["win"] == Fraction(1, 20)
    assert table.odds("al reflex vs odo listen")["lose"] == Fraction(1, 20)
    assert table.odds("odo spot vs al reflex")["lose"] == Fraction(1, 20)
    assert table.roll("al reflex 20 vs odo spot 10")[1] == "win"
    assert table.roll("al reflex 1 vs odo listen 10")[1] == "lose"
    table.forbids("al reflex t10", "take 10")
    table.forbids("al reflex t20", "take 20")


def test_nonlethal_damage_mends_by_whole_hours(quick):
    table = quick("classic")
    table("pc Al hp 30 level 3 nonlethal 10", "wait 40min")
    assert table.status("al")["nonlethal"] == 10
    table("wait 80min")
    assert table.status("al")["nonlethal"] == 4


def test_massive_damage(quick):
    table = quick("classic")
    table("pc Al hp 200", "hurt al 49")
    assert not after(table.campaign, next(table.game.newest_first()))
    table("hurt al 50")
    assert "massive" in after(table.campaign, next(table.game.newest_first()))[0].text
    table("massive-damage al 15")
    assert table.status("al")["life"] == "up"
    table("massive-damage al 14")
    assert table.status("al")["life"] == "dead"
    assert "assive" not in table("rule dying.massive-damage off", "pc Bo hp 200", "hurt bo 60")["text"]


@pytest.mark.parametrize(
    ("rules", "rest"), [("classic", "rest"), ("classic", "camp"), ("graded", "short-rest"), ("fifth", "camp")]
)
def test_no_rest_beside_the_dying(quick, rules, rest):
    table = quick(rules)
    table("pc Al", "pc Bo hp 20", "hurt bo 22")
    wounded = table.who("Bo").health
    table(f"{rest} force")
    assert table.who("Bo").health == wounded
    with pytest.raises(Forbidden, match="Bo dying") as refusal:
        table(rest)
    table.game.apply(refusal.value.remedy.request)
    assert table.status("bo")["life"] != "dying"
    table(rest)


def test_the_stable_wake_on_a_march_and_are_counted(quick):
    table = quick("fifth")
    table("pc Al con-save +20", "pc Bo hp 9", "hurt bo 9", "stabilize al bo 20", "weather bad")
    assert table.odds("march x5")["1"] == Fraction(9, 20)
    table("march x5")
    assert table.status("bo")["hp"] == 1


@pytest.mark.parametrize("stop", ["rest", "short-rest", "march"])
def test_the_pace_counts_until_the_party_stops_or_arrives(quick, stop):
    table = quick("fifth")
    table("pc Al", "journey Far 4mi", "pace slow", "march")
    assert table.status("al")["passives"]["Perception"] == 15
    table(stop)
    assert table.status("al")["passives"]["Perception"] == 10


def test_one_die_serves_a_whole_march_and_its_odds(quick):
    table = quick("classic")
    table("pc Al fortitude +5", "weather bad", "hours 5", "rule travel.one-die on")
    assert table.odds("march day")["0"] == Fraction(9, 20)  # DC 17 in the third hour needs a 12
    assert (table.odds("march day 12"), table.odds("march day 11")) == ({"0": 1}, {"1": 1})
    table("set al fortitude +30")
    assert len({tuple(roll["faces"]) for roll in table("march day")["rolls"]}) == 1


def test_extra_dice_take_real_faces(quick):
    table = quick("fifth")
    table("pc Al", "effect al Bless +1d4")
    al = table.who("Al").id

    def total(*faces):
        approach = Approach(extras=(ExtraDice(1, 8),), given=(Given(10),), extra_faces={al: faces})
        return table.game.apply(RollCheck((al,), "Athletics", approach=approach)).event.rolls[0].total

    assert total(7, 3) == 20
    with pytest.raises(Refusal, match="d4"):
        total(3, 7)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6ro<3+4", [2, 3, 1, 6], 8),
        ("2d6ro<=3", [2, 3, 1, 6], 7),
        ("1d20r1", [1, 17], 17),
        ("2d4×10", [1, 2], 30),
        ("2d4 x 10", [1, 2], 30),
        ("10*2d4", [1, 2], 30),
        ("(1d4+1)×10", [2], 30),
    ],
)
def test_dice_as_people_write_them(text, faces, total):
    dice = expression(text)
    assert dice.terms[0].value(faces) + dice.constant == total
    assert expression(dice.text) == dice


@pytest.mark.parametrize("line", ["rest", "wait 10m"])
def test_an_enemy_left_dying_has_died_or_is_stable_once_time_has_passed(quick, line):
    table = quick("classic")
    table("pc Ash hp 9", "npc Orc hp 5", "npc Troll hp 5 sta 100", "npc Herald hp 5 dying")
    table("hurt orc 15", "hurt troll 60", line)
    assert table.who("Orc").health.life in ("dead", "stable")
    assert table.who("Troll").health.life == "stable"  # No d% is over 100.
    assert table.who("Herald").health.life == "dying"


@pytest.mark.parametrize(("rules", "line"), [("graded", "short-rest"), ("fifth", "short-rest"), ("classic", "rest")])
def test_the_prone_get_up_in_a_rest(quick, rules, line):
    table = quick(rules)
    table("pc Ash hp 9", "condition ash prone", line)
    assert not table.who("Ash").effects
