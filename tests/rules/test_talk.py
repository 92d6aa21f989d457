"""Bluff, Intimidate and the second try (C16), and failed lies (G7)."""

from fractions import Fraction

import pytest

from gmscreen.narration.verdicts import verdict


@pytest.fixture
def study(classic):
    classic("pc Ash bluff +5 intimidate +5 diplomacy +0", "npc Odo spt 14 level 4 sense-motive +3")
    return classic


def attitude(table):
    return table.status("odo")["attitude"]


def answer(table):
    return verdict(table.campaign, table.game.last_step().event)


def test_a_bluff_is_a_contest_that_leaves_the_attitude(study):
    # At +5 to +3 she wins ties, and loses only to a die 3 or more higher: 17 + 16 + … + 1 = 153 of 400.
    assert study.odds("talk ash odo bluff") == {"lose": Fraction(153, 400), "win": Fraction(247, 400)}
    assert study.roll("talk ash odo bluff 10 odo:12") == (15, "win")
    assert answer(study).headline == "Odo believes it"
    assert study.roll("talk ash odo bluff 10 vs odo sense-motive 13") == (15, "lose")
    assert answer(study).headline == "Odo sees through it"
    assert attitude(study) == "indifferent"


def test_intimidate_meets_level_and_spirit(study):
    # At +5 to +6 she loses ties, and wins only with a die 2 or more higher: 18 + 17 + … + 1 = 171 of 400.
    assert study.odds("talk ash odo intimidate")["win"] == Fraction(171, 400)
    assert study.odds("talk ash odo intimidate x2")["2"] == Fraction(171, 400) ** 2
    assert [roll["total"] for roll in study("talk ash odo intimidate 11 odo:10")["rolls"]] == [16, 16]
    assert attitude(study) == "indifferent"


@pytest.mark.parametrize("parting", ["scene Road", "leave odo", "set ash away", "remove ash"])
@pytest.mark.parametrize(
    ("before", "afterwards"),
    [("hostile", "hostile"), ("unfriendly", "hostile"), ("indifferent", "unfriendly"), ("helpful", "unfriendly")],
)
def test_fear_lasts_while_she_is_there(study, parting, before, afterwards):
    study(f"set odo attitude {before}", "talk ash odo intimidate 20 odo:1", "talk ash odo intimidate 20 odo:1")
    study("conversation")
    study.restart()
    assert attitude(study) == "friendly"
    study(parting)
    assert attitude(study) == afterwards
    study("undo")
    assert attitude(study) == "friendly"


def test_an_attitude_set_by_hand_outlasts_fear(study):
    study("talk ash odo intimidate 20 odo:1", "set odo attitude helpful", "leave odo")
    assert attitude(study) == "helpful"


def test_a_second_try_is_warned_of(study):
    assert "Warning" not in study("talk ash odo bluff", "talk ash odo diplomacy 5")["text"]
    assert "From Indifferent: Indifferent 1 · Friendly 15 · Helpful 30" in answer(study).told
    assert "Warning: a second try on Odo" in study("talk ash odo diplomacy 5")["text"]
    assert "Warning" not in study("conversation", "talk ash odo diplomacy 5")["text"]


def test_a_house_rule_forbids_a_second_try(study):
    study("rule talk.second-try off")
    assert study.odds("talk ash odo diplomacy x3")["friendly"] == Fraction(6, 20)
    assert study.odds("talk ash odo diplomacy x2 force")["indifferent"] == Fraction(14, 20) ** 2
    study("talk ash odo diplomacy 5")
    study.forbids("talk ash odo diplomacy 5", "second try")
    assert study.roll("conversation", "talk ash odo diplomacy 15") == (15, "friendly")


def test_level_takes_no_word_from_a_skill_or_a_name(classic):
    classic("npc Level li +4 level 3", "set lev l +6")
    assert classic.roll("level listen 10")[0] == 16
    assert classic.who("Level").sheet.number("level") == 3


@pytest.mark.parametrize(("switch", "falls", "after"), [("on", 16, "uncooperative"), ("off", 7, "neutral")])
def test_where_a_failed_lie_is_measured_from(graded, switch, falls, after):
    graded("pc Ash appeal +0", "npc Odo insight +10", f"rule talk.lie-from-insight {switch}")
    # It needs 21 to be believed, and 12 for the scene. Failing by 5 is 16 or less, or else 7 or less.
    assert graded.odds("talk ash odo appeal deceive dc12/17/22")["uncooperative"] == Fraction(falls, 20)
    assert "The lie needed 21" in graded("talk ash odo appeal deceive dc12/17/22 10")["text"]
    assert attitude(graded) == after


def test_progress_never_reads_4_of_3(graded):
    graded("pc Ash", "npc Odo progress 3")
    assert "progress 4, past the 3 needed" in graded("talk ash odo appeal 20")["text"]


def test_the_dead_are_not_talked_to(classic):
    classic("pc Al", "npc Orc hp 5", "hurt orc 50")
    classic.forbids("talk al orc diplomacy 20", "Orc is dead")
    classic.forbids("talk al orc bluff 20", "Orc is dead")


@pytest.mark.parametrize("skill", ["diplomacy", "bluff"])
@pytest.mark.parametrize(
    ("line", "reason"), [("hurt odo 40", "is dead"), ("condition odo unconscious", "is unconscious")]
)
def test_the_fallen_cannot_be_talked_to(classic, skill, line, reason):
    classic("pc Ash", "npc Odo hp 10", line)
    classic.forbids(f"talk ash odo {skill}", reason)
