"""Groups that are judged as a whole, skills with their own targets, and the face that is needed."""

from fractions import Fraction

import pytest

from gmscreen.engine.approach import Approach
from gmscreen.engine.request import planning
from gmscreen.features.checks.check import RollCheck, Way
from gmscreen.odds.needs import faces_needed

THREE = ("pc Ash", "pc Bree", "pc Cole")


@pytest.mark.parametrize(
    ("rule", "faces", "verdict"),
    [
        ("any", "10 10 10", "failure"),
        ("any", "10 11 10", "success"),
        ("half", "10 11 10", "failure"),
        ("half", "11 11 10", "success"),
        ("all", "11 11 10", "failure"),
        ("all", "11 11 11", "success"),
    ],
)
def test_a_group_is_judged_by_its_rule(classic, rule, faces, verdict):
    assert classic(*THREE, f"party climb dc11 {faces} {rule}")["group"] == verdict


def test_two_of_four_are_half(classic):
    assert classic(*THREE, "pc Dara", "party climb dc11 11 11 1 1 half")["group"] == "success"


@pytest.mark.parametrize(("rule", "told"), [("any", ": 87.5%"), ("half", ": 50%"), ("all", ": 12.5%")])
def test_the_odds_are_of_the_whole_group(classic, rule, told):
    assert told in classic(*THREE, f"? party climb dc11 {rule}")["text"]


def test_a_group_is_judged_in_one_way(classic):
    classic(*THREE)
    classic.refuses("party climb any all", "one way")


def _plan(table, roll):
    return roll.plan(table.campaign, planning())


def test_each_roller_takes_the_skill_that_leaves_her_most_over_its_own_target(classic):
    classic("pc Ash climb +9 jump +5", "pc Bree climb +9 jump +3")
    rules = classic.campaign.rules
    party = tuple(who.id for who in classic.campaign.party)
    roll = RollCheck(party, "Climb", others=(Way("Jump", rules.target_at(15)),), approach=Approach(rules.target_at(20)))
    plan = _plan(classic, roll)
    assert [attempt.check.skill for attempt in plan.rollers] == ["Jump", "Climb"]
    assert [min(needs.values()) for needs in faces_needed(rules, plan)] == [10, 11]


def test_each_grade_has_its_own_lowest_face(graded):
    graded("pc Ash athletics +4", "difficulty lv5")
    plan = _plan(graded, RollCheck((graded.who("Ash").id,), "Athletics"))
    (needs,) = faces_needed(graded.campaign.rules, plan)
    assert {outcome.key: face for outcome, face in needs.items()} == {"weak": 6, "moderate": 11, "strong": 18}
    assert graded.odds("ash athletics")["strong"] == Fraction(3, 20)
