from fractions import Fraction
from itertools import permutations

import icepool
import pytest

from gmscreen.advice.luck import Luck, luck
from gmscreen.advice.who_rolls import advise, aim
from gmscreen.commands.line import understand
from gmscreen.engine.request import planning
from gmscreen.features.travel.odds import outlook
from gmscreen.formatting import percent


def advised(table, line):
    return [
        (choice.text, choice.chance) for choice in advise(table.campaign, understand(line, table.campaign).question)
    ]


def test_helping_is_weighed_against_rolling_alone(quick):
    table = quick("classic")
    table("pc Ash climb +4", "pc Bo")
    assert advised(table, "bo climb dc20") == [
        ("Ash, Climb, aided by Bo", Fraction(1, 4) + Fraction(11, 20) * Fraction(2, 20)),
        ("All roll Climb, if one success is enough", 1 - Fraction(15, 20) * Fraction(19, 20)),
        ("Ash, Climb", Fraction(5, 20)),
        ("Bo, Climb", Fraction(1, 20)),
    ]


def test_the_best_speaker_skill_and_objective(quick):
    table = quick("graded")
    table("pc Ash", "pc Bo debate +2", "npc Mara", "sway mara intimidate adv")
    assert advised(table, "talk ash mara appeal")[0] == ("Bo, Debate to intimidate", 1 - Fraction(9, 20) ** 2)


def test_no_order_of_rollers_beats_the_one_advised(quick):
    table = quick("graded")
    table("pc Ash repair +1", "pc Bo repair +5", "pc Cy repair -2", "challenge Mill 5 shared lv5")
    chances = {o: table.odds(f"attempt {','.join(o)} mill repair")["won"] for o in permutations(("Ash", "Bo", "Cy"))}
    assert dict(advised(table, "attempt ash mill repair"))["Bo, then Ash, then Cy, Repair"] == max(chances.values())


def test_the_reverse_question(quick):
    table = quick("classic")
    table("pc Ash climb +5", "pc Bo climb +5", "pc Giant climb +50 away")

    def aimed(line, wanted):
        plan = understand(line, table.campaign).meaning.plan(table.campaign, planning())
        return [(each.target.dcs[0], each.chance) for each in aim(table.campaign, plan, Fraction(wanted, 100))]

    assert aimed("ash climb", 61) == [(14, Fraction(3, 5))]
    assert aimed("giant climb", 50) == [(61, Fraction(1, 2))]
    assert aimed("party climb", 25) == [(21, Fraction(1, 4)), (23, 1 - Fraction(17, 20) ** 2), (16, Fraction(1, 4))]


def test_expected_supplies_hour_by_hour(quick):
    table = quick("graded")
    table("pc Ash", "hours 7")
    hours = outlook(table.campaign, planning(), understand("march x3", table.campaign).meaning)
    one = Fraction(7, 20) / 2 + Fraction(4, 20) / 4
    assert [(hour.cost, hour.anyone) for hour in hours] == [
        (0, 0),
        (one, Fraction(7, 20)),
        (2 * one, Fraction(231, 400)),
    ]


def test_luck_counts_real_dice_that_stand(quick):
    table = quick("graded")
    table(
        "pc Ash", "npc Ox", "ash arcana adv 20 4", "ash arcana", "ash arcana =9", "ox arcana 3", "ash arcana 1", "undo"
    )
    assert luck(table.game.log()) == [Luck("Ash", (20, 4))]


@pytest.mark.parametrize("faces", [(1,), (20,), (20, 4), (3, 9, 2, 17, 11, 1)])
def test_how_often_fair_dice_do_as_well(faces):
    assert Luck("Ash", faces).as_good == (len(faces) @ icepool.d20).probability(">=", sum(faces))


@pytest.mark.parametrize(("chance", "shown"), [(0, "0%"), ("1/1000", "<1%"), ("999/1000", ">99%"), (1, "100%")])
def test_only_the_certain_reads_100(chance, shown):
    assert percent(Fraction(chance)) == shown


@pytest.mark.parametrize("line", ["roll 100d1000", "crowd stealth", "ash stealth x101", "roll 100d100kh50"])
def test_too_big_a_question_is_refused(quick, line):
    table = quick("graded")
    table("pc Ash", "npc Crowd x31")
    table.refuses(f"? {line}", "limit|too big|from 1 to 100")
