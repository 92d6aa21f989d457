"""C1 to C17 at their boundaries. Every expected number is worked by hand from the rules."""

import re

import pytest


@pytest.fixture
def play(quick):
    return quick("classic")


def test_c1_meeting_the_dc_succeeds_and_half_ranks_add_nothing(play):
    play("pc Ash str 15 climb 4.5 acp 1")
    assert play.roll("ash climb dc15 10") == (15, "success")
    assert play.roll("ash climb dc15 9") == (14, "failure")
    assert play.roll("ash swim dc15 10") == (10, "failure")


def test_c1_a_natural_1_or_20_is_only_a_number(play):
    play("pc Ash climb +14 jump -6")
    assert play.roll("ash climb dc15 1") == (15, "success")
    assert play.roll("ash jump dc15 20") == (14, "failure")


@pytest.mark.parametrize(("score", "modifier"), [(1, -5), (9, -1), (10, 0), (11, 0), (12, 1), ("none", 0)])
def test_c1_ability_modifiers_round_down(play, score, modifier):
    assert play.roll(f"pc Ash sta {score}", "ash concentration 10")[0] == 10 + modifier


def test_c1_a_printed_total_stands_alone_but_takes_circumstances(play):
    play("npc Ogre str 20 acp 4 climb +5", "effect ogre slick -1 climb")
    assert play.roll("ogre climb 10 +2")[0] == 16


def test_c1_a_called_total_takes_only_what_the_gm_holds(play):
    play("pc Ash climb 8 str 18", "effect scene dark -2")
    assert play.roll("ash climb =19 +1")[0] == 18


def test_c1_races(play):
    play("pc Fizz race goblin", "pc Mort race forsaken cha 16")
    assert play.roll("fizz craft-technological-device 10")[0] == 13
    assert play.roll("mort concentration 10")[0] == 13


def test_c2_a_tie_goes_to_the_modifier_then_the_score_then_a_coin(play):
    play(
        "pc Ash bluff 3 cha 11", "npc High sense-motive 4", "npc Dull sense-motive 3", "npc Twin sense-motive 3 spt 11"
    )
    assert play.roll("ash bluff 12 vs high sense-motive 10") == (15, "win")
    assert play.roll("ash bluff 11 vs high sense-motive 10") == (14, "lose")
    assert play.roll("ash bluff 9 +2 vs high sense-motive 10") == (14, "win")
    assert "key ability decided" in play("ash bluff 10 vs dull sense-motive 10")["text"]
    assert play.roll("ash bluff 10 vs dull sense-motive 10")[1] == "win"
    assert {play.roll("ash bluff 10 vs twin sense-motive 10")[1] for _ in range(30)} == {"win", "lose"}


def test_c3_a_failed_named_task_bars_only_that_character_and_skill(play):
    play("pc Ash", "pc Bo", "ash appraise task:gem 14", "ash climb task:wall 1")
    play.forbids("ash appraise task:GEM", "allows no retry")
    assert play.roll("bo appraise task:gem 15") == (15, "success")
    assert play.roll("bo appraise task:gem 15") == play.roll("ash climb task:wall 15") == (15, "success")
    assert "Overruled" in play("ash appraise task:gem force")["text"]


def test_c4_trained_only_needs_a_whole_rank(play):
    play("pc Half open-lock 0.5", "pc One open-lock 1", "npc Imp open-lock +0")
    play.forbids("half open-lock", "not trained")
    assert (play.roll("one open-lock 10")[0], play.roll("imp open-lock 10")[0]) == (11, 10)
    assert play.roll("one knowledge-arcana dc10 10") == (10, "success")
    play.forbids("one knowledge-arcana dc11", "above DC 10")


def test_c5_conditions_stack_and_are_kept_apart(play):
    assert play.roll("pc Ash", "ash climb dc15+2 13 +2:rope +2:light") == (17, "success")
    (roll,) = play.game.last_step().event.rolls
    assert [(m.label, m.value) for m in roll.modifiers[-2:]] == [("rope", 2), ("light", 2)]
    assert roll.target == "DC 17 (15, +2 condition)"


def test_c6_f3_rounds_minutes_and_hours_move_the_clock(play):
    start = play("pc Ash") and play.campaign.clock
    assert "full round" in play("ash search")["text"]
    assert play.campaign.clock == start + 6
    play("ash appraise")
    assert play.campaign.clock == start + 66
    play("ash gather-information")
    assert play.campaign.clock - start - 66 in (7200, 10_800, 14_400, 18_000)


def test_c7_the_practically_impossible(play):
    play("pc Nine climb 9", "pc Ten climb 10 bluff 10", "npc Guard")
    play.forbids("nine climb impossible", "needs 10 ranks")
    assert play.roll("ten climb dc10 impossible 20") == (30, "success")
    assert play.roll("ten climb dc10 impossible 19") == (29, "failure")
    assert play.roll("ten bluff impossible 20 vs guard sense-motive 11") == (10, "lose")


def test_c8_extraordinary_needs_ten_ranks_and_twenty_over(play):
    play("pc Nine climb 9 str 12", "pc Ten climb 10")
    assert play.roll("ten climb dc10 20") == (30, "extraordinary")
    assert play.roll("ten climb dc10 19") == (29, "success")
    assert play.roll("nine climb dc10 20") == (30, "success")


def test_c9_take_10(play):
    assert play.roll("pc Ash climb 5 use-magic-device 5", "ash climb t10") == (15, "success")
    play.forbids("ash use-magic-device t10", "take 10")
    play("threat on")
    play.forbids("ash climb t10", "threatening")


def test_an_effect_counts_on_taking_20_only_if_it_lasts_the_two_minutes(play):
    play("pc Ash search 4", "effect ash Luck +2 until:1m")
    assert play.roll("ash search t20 dc25") == (24, "failure")
    play("effect ash Luck +2 until:2m")
    assert play.roll("ash search t20 dc25") == (26, "success")


def test_c10_take_20_is_slow_and_can_still_miss(play):
    start = play("pc Ash search 4") and play.campaign.clock
    assert play.roll("ash search t20 dc25") == (24, "failure")
    assert play.campaign.clock == start + 20 * 6
    play.forbids("ash climb t20", "has a cost")
    play.forbids("ash climb take 20 dc 10", "has a cost")
    play.forbids("ash open lock dc 20", "not trained in Open Lock")
    play.forbids("ash use magic device", "not trained in Use Magic Device")


def test_c11_each_succeeds_alone_and_whoever_is_away_is_left_out(play):
    rolls = play("pc Ash", "pc Bo", "pc Cy away", "party climb 15 14")["rolls"]
    assert [(r["who"], r["outcome"]) for r in rolls] == [("Ash", "success"), ("Bo", "failure")]


def test_c12_aid(play):
    play("pc Ash open-lock 1", "pc Bo", "pc Cy")
    assert play.roll("ash climb 13 aid bo 10 aid cy 9") == (15, "success")
    assert play.roll("ash climb t10 aid bo 10 aid cy 10")[0] == 14
    play.forbids("ash open-lock aid bo", "Bo is not trained")
    play("rule check.most-helpers 1")
    play.forbids("ash climb aid bo aid cy", "At most 1")


def test_c13_synergies_begin_at_five_ranks_and_stack(play):
    play("pc Four bluff 4.5", "pc Five bluff 5 sense-motive 5 use-rope 5")
    assert (play.roll("four diplomacy 10")[0], play.roll("five diplomacy 10")[0]) == (10, 14)
    assert (play.roll("five climb 10")[0], play.roll("five climb 10 when:ropes")[0]) == (10, 12)


def test_c14_ability_checks_and_contests_without_luck(play):
    play("pc Ash str 15", "npc Ox str 14")
    assert play.roll("ash strength 10")[0] == 12
    answer = play("compare ash,ox strength")
    assert "Ash wins" in answer["text"]
    assert answer["rolls"] == []


def test_c15_either_sense_notices_and_size_counts_against_spot_alone(play):
    play("pc Pim size small stealth 2", "npc Guard spot +0 listen +0")
    assert play.roll("hide pim 10 vs guard spot 15 vs guard listen 11")[1] == "win"
    assert play.roll("hide pim 10 vs guard spot 17 vs guard listen 11")[1] == "lose"
    assert play.roll("hide pim 10 vs guard spot 15 vs guard listen 13")[1] == "lose"


def test_c15_distance_distraction_and_speed(play):
    play("pc Pim stealth 1", "npc Guard blind distance 29 distracted")
    assert play("hide pim 12 vs guard listen 20")["rolls"][1]["total"] == 13
    assert play("move pim 15ft")["rolls"] == []
    assert play.roll("move pim 16ft 10 vs guard listen 1") == (6, "win")
    play("cover pim none")
    play.forbids("hide pim", "needs basic cover")


@pytest.mark.parametrize(
    ("start", "lowest"),
    [
        ("hostile", {20: "unfriendly", 25: "indifferent", 35: "friendly", 50: "helpful"}),
        ("unfriendly", {5: "unfriendly", 15: "indifferent", 25: "friendly", 40: "helpful"}),
        ("indifferent", {1: "indifferent", 15: "friendly", 30: "helpful"}),
        ("friendly", {1: "friendly", 20: "helpful"}),
        ("helpful", {1: "helpful"}),
    ],
)
def test_c16_every_threshold(play, start, lowest):
    ladder = ["hostile", "unfriendly", "indifferent", "friendly", "helpful"]
    play("pc Ash", "npc Odo")
    for total, attitude in lowest.items():
        for called, expected in ((total, attitude), (total - 1, ladder[ladder.index(attitude) - 1])):
            play(f"set odo attitude {start}", f"talk ash odo diplomacy ={called}")
            assert play.status("odo")["attitude"] == expected


def test_c16_rushed(play):
    assert play.roll("pc Ash", "npc Odo", "talk ash odo diplomacy rushed =24") == (14, "indifferent")


def test_c17_a_forced_march_fatigues_then_exhausts_and_a_rest_clears_it(play):
    play("pc Ash", "pc Mort race forsaken")
    assert play("march x8")["rolls"] == []
    assert [(r["who"], r["outcome"]) for r in play("march 12")["rolls"]] == [("Ash", "success")]
    assert play.roll("march 13") == (13, "failure")
    assert play.roll("ash climb 10")[0] == 9
    play("march 15")
    assert (play.roll("ash climb 10")[0], play.status("ash")["fatigue"]) == (7, 2)
    assert 2 <= play.status("ash")["nonlethal"] <= 12
    play("rest")
    assert play.roll("ash climb 10")[0] == 10


def test_a_march_tells_all_the_damage_that_it_did(play):
    play("pc Ash fortitude -30", "weather bad", "march", "march")
    before = play.status("ash")["nonlethal"]
    mended = 8  # 1 an hour
    # Ten more failures on dice of six faces or fewer, so some of them hurt alike.
    told = re.findall(r"Ash takes (\d+) nonlethal", play("march x8")["text"])
    assert sum(map(int, told)) == play.status("ash")["nonlethal"] - before + mended >= 10


def test_c17_weather_shelter_forage_and_getting_lost(play):
    play("pc Ash fortitude +3", "pc Bo", "pc Cy", "weather bad", "shelter ash bo 16")
    assert [r["total"] for r in play("march 10 13 15")["rolls"]] == [15, 15, 15]
    assert [r["outcome"] for r in play("march 11 13 16")["rolls"]] == ["success", "failure", "success"]
    play("forage ash 13", "forage bo 9")
    assert (play.status()["supplies"], play.status()["miles"]) == (2, 3)
    play("map off", "navigate ash 14")
    assert play.status()["lost"]


def test_borrowing_is_off_until_a_house_rule_lends_it(play):
    play("pc Ash")
    play.forbids("ash climb adv", "not in the Classic rules")
    assert play.roll("rule allow.advantage on", "rule allow.edge on", "ash climb adv edge3 4 12") == (15, "success")


def test_hidden_things_and_facts_are_pass_or_fail(play):
    play("pc Ash spot 5", "conceal Met dc15", "conceal Over dc16", "fact Bond true Forged", "fact Bond false Fine")
    assert play.status("ash")["notices"] == ["Met"]
    assert play("investigate ash gather-information bond 14")["facts"] == []
    assert play("investigate ash gather-information bond 15")["facts"] == [{"text": "Forged", "true": True}]
