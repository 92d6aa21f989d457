"""Fifth's rules at their boundaries (E1 to E10)."""

from fractions import Fraction

import pytest


@pytest.fixture
def play(quick):
    return quick("fifth")


@pytest.mark.parametrize(("level", "bonus"), [(1, 2), (4, 2), (5, 3), (8, 3), (9, 4), (17, 6), (20, 6)])
def test_e1_proficiency(play, level, bonus):
    play(f"pc Vex level {level} stealth proficient arcana expertise history half con-save proficient")
    totals = [play.roll(f"vex {skill} 10")[0] for skill in ("stealth", "arcana", "history", "con-save", "wis-save")]
    assert totals == [10 + bonus, 10 + 2 * bonus, 10 + bonus // 2, 10 + bonus, 10]


def test_e1_meeting_the_dc_succeeds_and_naturals_are_numbers(play):
    play("pc Vex str 18 cha 8 intimidation +4")
    assert [play.roll(f"vex athletics {face}")[1] for face in (10, 11)] == ["failure", "success"]
    assert play.roll("vex dex-save 20 dc21")[1] == "failure"
    assert play.roll("vex intimidation 10 with:str")[0] == 19


@pytest.mark.parametrize(
    ("words", "chance"), [("adv adv", 51), ("dis dis", 9), ("adv adv dis", 30), ("aid ash dis dis", 30)]
)
def test_e2_advantage_never_stacks_and_any_cancels_all(play, words, chance):
    play("pc Ash athletics proficient", "pc Bo")
    assert play.odds(f"bo athletics {words}")["success"] == Fraction(chance, 100)


def test_e3_passives(play):
    play("pc Ash wis 14", "conceal Seam dc12", "conceal Pin dc13")
    assert play.status("ash")["notices"] == ["Seam"]
    play("condition ash poisoned")
    assert play.status("ash")["passives"]["Perception"] == 7


def test_e4_help_and_reliable_talent(play):
    play("pc Ash history half", "pc Cy reliable stealth proficient dex-save proficient")
    play.forbids("cy history aid ash", "not proficient")
    assert [play.roll(f"cy {words}")[0] for words in ("stealth 9", "stealth 11", "history 9", "dex-save 9")] == [
        12,
        13,
        9,
        11,
    ]
    assert play.odds("cy stealth dc12") == {"success": 1}
    assert play.odds("cy stealth dc13")["success"] == Fraction(1, 2)


def test_e5_ties_and_groups(play):
    play("pc Ash dex 20", "pc Bo", "pc Cy", "npc Orc")
    assert play.roll("ash stealth 5 vs orc perception 10")[1] == "lose"
    assert [play(f"party athletics {faces}")["group"] for faces in ("15 1 1", "15 15 1")] == ["failure", "success"]


def test_e6_hiding(play):
    play("pc Vex stealth +5")
    assert play.odds("hide vex")["hidden"] == Fraction(11, 20)
    play("npc Owl perception +6", "npc Guard", "hide vex 11")
    assert play.status("vex")["hiding"] == "visible"
    play("hide vex 12")
    assert play("move vex 60ft")["rolls"] == []
    play("search guard vex 16")
    assert play.status("vex")["hiding"] == "hidden"
    play("search guard vex 17")
    assert play.status("vex")["hiding"] == "visible"
    play("cover vex basic")
    play.forbids("hide vex", "superior cover")


def test_e6_the_2014_way(play):
    play("rule stealth.as-in-2014 on", "pc Vex", "npc Owl perception +6", "npc Guard", "hide vex 11")
    assert "hidden only from Guard" in play("cover vex superior")["text"]


@pytest.mark.parametrize(
    ("sheet", "chance"), [("int 14", 30), ("int 16", 25), ("attitude friendly", 51), ("attitude hostile", 9)]
)
def test_e7_the_dc_and_the_attitude(play, sheet, chance):
    play("pc Bard", f"npc Sage {sheet}")
    assert play.odds("talk bard sage persuasion")["success"] == Fraction(chance, 100)


def test_e7_a_failure_bars_that_speaker_and_skill_for_a_day(play):
    play("pc Bard", "pc Bo", "npc Sage", "talk bard sage persuasion 14", "talk bo sage persuasion 15", "wait 23h")
    play.forbids("talk bard sage persuasion", "will not heed")
    play("talk bard sage deception 15", "wait 1h", "talk bard sage persuasion 15")
    assert play.status("sage")["attitude"] == "indifferent"


@pytest.mark.parametrize(
    ("pace", "terrain", "miles"),
    [("fast", "open", 4), ("fast", "forest", 3), ("normal", "swamp", 2), ("slow", "open", 2)],
)
def test_e8_the_terrain_caps_the_pace(play, pace, terrain, miles):
    play("pc Ash speed 25", f"pace {pace}", f"terrain {terrain}", "march")
    assert play.status()["miles"] == miles


@pytest.mark.parametrize(
    ("set_up", "dcs"), [("hours 8", (11, 12)), ("weather cold", (10, 10)), ("weather heat", (5, 6))]
)
def test_e8_each_hour_is_a_save(play, set_up, dcs):
    play("pc Ash", set_up)
    assert [play.roll(f"march {dcs[0]}")[1], play.roll(f"march {dcs[1] - 1}")[1]] == ["success", "failure"]
    assert play.status("ash")["exhaustion"] == 1


def test_e8_foraging(play):
    play("pc Ash wis 16", "pc Bo", "terrain desert", "supplies 0", "forage bo 19")
    assert play.status()["supplies"] == 0
    play("forage ash 17")
    assert 4 <= play.status()["supplies"] <= 9


def test_e9_exhaustion(play):
    play("pc Ash hp 9 exhaustion 5", "pc Bo exhaustion 6", "hurt ash 3")
    assert (play.roll("ash str-save 10")[0], play.campaign.speed(play.who("Ash"))) == (0, 5)
    play("rest")
    assert [play.status("ash")[key] for key in ("exhaustion", "hp")] == [4, 9]
    assert play.status("bo")["life"] == "dead"


@pytest.mark.parametrize(
    ("lines", "hit_points", "life"),
    [
        ("hurt ash 23", 0, "dying"),
        ("hurt ash 24", 0, "dead"),
        ("hurt ash 12|death-save ash 9|death-save ash 1", 0, "dead"),
        ("hurt ash 12|death-save ash 1|death-save ash 20|hurt ash 1|death-save ash 9", 0, "dying"),
        ("hurt ash 12|death-save ash 10|death-save ash 10|death-save ash 10", 0, "stable"),
        ("hurt ash 12|stabilize bo ash 9", 0, "dying"),
        ("hurt ash 12|stabilize bo ash 10|hurt ash 1|hurt ash 1|hurt ash 1", 0, "dead"),
        ("hurt ash 20|heal ash 3", 3, "up"),
        ("set ash npc|hurt ash 12", 0, "dead"),
    ],
)
def test_e10_dying(play, lines, hit_points, life):
    play("pc Ash hp 12", "pc Bo", *lines.split("|"))
    assert [play.status("ash")[key] for key in ("hp", "life")] == [hit_points, life]


def test_e10_the_odds_of_living(play):
    assert play("pc Ash hp 1") and play("hurt ash 1") and play.odds("death-save ash")["lives"] == Fraction(4761, 8000)


def test_the_surprised_roll_with_disadvantage_and_the_restrained_are_easy_to_hit(play):
    play("pc Ash armor 11", "npc Orc", "fight ash:18,2 orc:5 surprised ash", "condition ash restrained")
    assert play.status()["fight"] == {"round": 1, "turn": "Orc", "order": ["Orc", "Ash"]}
    assert play.odds("strike orc ash +0")["hit"] == Fraction(3, 4)
