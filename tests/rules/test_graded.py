"""G1 to G18 at their boundaries. A new scene is level 1: 8 is weak, 12 moderate and 19 strong."""

import pytest


@pytest.fixture
def play(quick):
    return quick("graded")


@pytest.mark.parametrize(
    ("rank", "bonus"),
    [("untrained", 0), ("adept", 2), ("trained", 4), ("experienced", 6), ("expert", 8), ("master", 10)],
)
def test_g1_ranks(play, rank, bonus):
    assert play.roll(f"pc Ash str 15 quest 1 athletics {rank}", "ash athletics 10")[0] == 13 + bonus


@pytest.mark.parametrize(("target", "dcs"), [("", (8, 12, 19)), ("lv30", (24, 32, 42)), ("dc5/9/11", (5, 9, 11))])
def test_g2_meeting_a_threshold_earns_its_grade(play, target, dcs):
    play("pc Ash")
    grades = [play.roll(f"ash arcana {target} ={dc + step}")[1] for dc in dcs for step in (-1, 0)]
    assert grades == ["failure", "weak", "weak", "moderate", "moderate", "strong"]


def test_g2_a_contest_must_be_beaten_and_bad_targets_are_refused(play):
    play("pc Ash athletics +9", "npc Ox")
    assert play.roll("ash athletics 1 vs ox athletics 10") == (10, "lose")
    assert play.roll("ash athletics 2 vs ox athletics 10") == (11, "win")
    play.refuses("ash athletics lv31", "from 1 to 30")
    play.refuses("ash athletics dc12/10/20", "out of order")


def test_g3_levels_cancel_and_edge_does_not_stack(play):
    play("pc Ash")
    assert play.roll("ash arcana adv adv 3 17 9")[0] == 17
    assert play.roll("ash arcana adv dis dis 3 17")[0] == 3
    assert play.roll("ash arcana edge edge4 10")[0] == 14
    play.refuses("ash arcana adv dis 3 17", "needs 1 die")
    play.refuses("ash arcana edge5", "from 1 to 4")


def test_g4_a_passive_bonus_counts_for_the_passive_alone(play):
    play("pc Ash wis 14 perception adept passive perception 5", "effect ash dazzled -1")
    assert play.campaign.passive(play.who("Ash"), "Perception") == 18
    assert play.roll("ash perception 10")[0] == 13


@pytest.mark.parametrize(("face", "told"), [(7, "major cost"), (8, "hard bargain"), (18, "Across."), (19, "advantage")])
def test_g5_mobility_tells_its_consequence(play, face, told):
    assert told in play("pc Ash", f"ash athletics {face}")["text"]


@pytest.mark.parametrize(("face", "suspected"), [(7, True), (11, True), (12, False)])
def test_g5_a_weak_or_failed_stealth_check_offers_suspected_and_hides_nobody(play, face, suspected):
    assert ("suspected" in play("pc Ash", f"ash stealth {face}")["text"]) == suspected
    assert play.status("ash")["hiding"] == "visible"


@pytest.mark.parametrize(("face", "true"), [(7, 0), (8, 1), (12, 2), (19, 3)])
def test_g6_the_grade_sets_how_many_of_three_facts_are_true(play, face, true):
    play("pc Eli", *(f"fact Salt {truth} {truth} {n}" for truth in ("true", "false") for n in range(3)))
    start, facts = play.campaign.clock, play(f"investigate eli research salt {face}")["facts"]
    assert (len(facts), sum(fact["text"].startswith("true") for fact in facts)) == (3, true)
    assert play.campaign.clock == start + 4 * 3600


def test_g6_none_is_dealt_twice_and_a_shortage_leaves_marked_blanks(play):
    play("pc Eli", "fact Salt true It is cut", "investigate eli research salt 8")
    facts = play("investigate eli research salt 12")["facts"]
    assert sorted((fact["text"], fact["true"]) for fact in facts) == [("", False), ("", True), ("", True)]


@pytest.mark.parametrize(
    ("face", "attitude", "progress"),
    [(3, "uncooperative", 0), (4, "neutral", 0), (8, "neutral", 1), (12, "cooperative", 1), (19, "friendly", 1)],
)
def test_g7_the_ladder(play, face, attitude, progress):
    play("pc Bo", "npc Mara", f"talk bo mara appeal bargain {face}")
    assert (play.status("mara")["attitude"], play.status("mara")["progress"]) == (attitude, progress)


def test_g7_deceit_must_beat_insight_and_the_blunder_counts_from_there(play):
    play("pc Bo", "npc Mara insight +5")
    assert play.roll("talk bo mara appeal deceive 15")[1] == "failure"
    assert play.roll("talk bo mara appeal deceive 12") and play.status("mara")["attitude"] == "neutral"
    assert play.roll("talk bo mara appeal deceive 11") and play.status("mara")["attitude"] == "uncooperative"
    assert play.roll("talk bo mara appeal deceive 16")[1] == "moderate"


def test_g7_sways_cancel_and_the_ladder_stops_at_its_end(play):
    play("pc Bo", "npc Mara attitude friendly", "sway mara appeal adv", "sway mara intimidate dis")
    assert play.roll("talk bo mara appeal intimidate 9")[0] == 9
    assert play.roll("talk bo mara appeal bargain 2 20")[0] == 20
    assert play.status("mara")["attitude"] == "helpful"


@pytest.fixture
def yard(play):
    play("pc Dara", "npc Guard perception +3", "npc Dog perception +5", "npc Pal ally perception +20")
    return play


def test_g8_she_must_beat_every_enemy_from_superior_cover(yard):
    assert yard.roll("hide dara 15")[1] == "lose"
    assert yard.roll("hide dara 16")[1] == "win"
    assert (yard.status("dara")["hiding"], yard.status("dara")["stealth"]) == ("hidden", 16)
    yard("cover dara basic")
    assert yard.status("dara")["hiding"] == "hidden"
    yard.forbids("hide dara", "needs superior cover")


def test_g8_per_enemy_never_rehides_from_one_who_noticed(yard):
    yard("rule stealth.per-enemy on", "hide dara 14", "move dara 15ft 20 20")
    assert yard.campaign.position(yard.who("Dara")).hiding.noticed == (yard.who("Dog").id,)


@pytest.mark.parametrize(
    ("line", "state"),
    [
        ("move dara 10ft", "hidden"),
        ("move dara 11ft 20 16", "hidden"),
        ("move dara 11ft 20 15", "exposed"),
        ("noise dara", "exposed"),
        ("cover dara none", "exposed"),
        ("cover dara none now", "visible"),
        ("attack dara", "visible"),
        ("attack dara keyword", "hidden"),
        ("search guard dara 15", "hidden"),
        ("search guard dara 16", "visible"),
    ],
)
def test_g9_every_way_to_lose_hiding(yard, line, state):
    yard("hide dara 18", line)
    assert yard.status("dara")["hiding"] == state


def test_g9_exposed_keeps_its_edge_to_the_end_of_the_action(yard):
    yard("hide dara 18", "noise dara")
    yard.forbids("hide dara", "cannot hide again")
    assert yard("attack dara")["edge"]
    assert not yard("attack dara")["edge"]
    yard("set guard,dog deaf", "hide dara 18", "noise dara")
    assert yard.status("dara")["hiding"] == "hidden"


def test_g10_a_passive_must_be_over_the_dc_and_keeps_current(play):
    play("pc Ash perception +4", "conceal Low dc13", "conceal Level dc14")
    assert play.status("ash")["notices"] == ["Low"]
    play("effect scene dark -1 perception")
    assert play.status("ash")["notices"] == []


def test_g10_g11_a_failure_spends_the_question_until_the_scene_or_conversation_ends(play):
    play("pc Ash", "ask ash perception q3 1", "ask ash insight q5 1", "conversation", "ask ash insight q1 20")
    play.forbids("ask ash perception q1", "this scene")
    play.forbids("ask ash insight q2", "this conversation")
    assert play.roll("scene Next", "ask ash perception q1 8")[1] == "weak"
    play.refuses("ask ash insight q6", "from 1 to 5")


def test_g12_three_failures_stop_one_character_or_a_shared_challenge(play):
    play("pc Ash", "pc Bo", "challenge Lock 2", "challenge Mill 2 shared", *["attempt ash lock sleight 7"] * 3)
    play.forbids("attempt ash lock sleight", "failed too often")
    assert play("attempt bo lock sleight 8")["challenge"] == {"successes": 1, "failures": 0, "state": "open"}
    assert play("attempt bo lock sleight 20")["challenge"]["state"] == "won"
    play("attempt ash mill repair 7", "attempt ash mill repair 7")
    assert play("attempt bo mill repair 7")["challenge"] == {"successes": 0, "failures": 3, "state": "lost"}


def test_g12_an_unaware_mark_uses_its_passive(play):
    play("pc Dara", "npc Mark perception +2")
    assert [play.roll(f"dara sleight {face} vs mark perception passive")[1] for face in (12, 13)] == ["lose", "win"]


def test_g13_detecting_and_rituals(play):
    play("pc Eli arcana adept")
    assert "sources" not in play("detect eli 9")["text"]
    assert "details" not in play("detect eli 16")["text"]
    assert "details" in play("detect eli 17")["text"]
    play.forbids("ritual eli", "trained in Arcana")


def test_g14_costs_ailments_and_pace(play):
    play("pc Ash", "pc Bo speed 20", "supplies 2", "terrain rough")
    assert play("march x8")["rolls"] == []
    assert play.status()["miles"] == 12
    play("march 12 11", "march 7 19", "march 7 19")
    assert (play.status()["supplies"], list(play.status("ash")["ailments"].values())) == (0.75, [1])
    assert "ran short" in play("rest")["text"]
    assert (play.status()["supplies"], play.status()["hours"]) == (0, 0)


def test_g15_lost_hours_bring_the_goal_no_nearer(play):
    play("pc Ash", "journey Far 60mi", "map off")
    play.forbids("march", "must navigate")
    play("navigate ash 7", "march")
    play.forbids("navigate ash", "one check a day")
    play("rest", "navigate ash 8", "march")
    assert (play.status()["miles"], play.status()["lost"]) == (3, False)


@pytest.mark.parametrize(("help_", "grade"), [(8, "failure"), (12, "weak"), (19, "moderate")])
def test_g15_survival_help_lifts_one_ally(play, help_, grade):
    play("pc Ash survival +0", "pc Bo", "weather bad", f"shelter ash bo {help_}")
    assert play("march 20 7")["rolls"][1]["outcome"] == grade
    assert play("march 20 7")["rolls"][1]["outcome"] == "failure"


def test_g15_a_failed_helper_suffers_and_foraging_is_once_a_fair_day(play):
    play("pc Ash survival +0", "pc Bo survival adept", "forage ash 8")
    assert play.status()["supplies"] == 0.5
    play.forbids("forage ash", "already foraged")
    play.forbids("forage bo", "must be trained")
    play("weather bad", "shelter ash bo 7")
    assert play.roll("march 20 3 10")[0] == 3


@pytest.mark.parametrize(("face", "stage"), [(7, 3), (8, 2), (11, 2), (12, 1), (19, 1)])
def test_g16_recovery(play, face, stage):
    play("pc Ash", "afflict ash disease Fever", "set ash stage fever 2", f"recover ash fever {face}")
    assert play.status("ash")["ailments"] == {"Fever": stage}


def test_g16_checks_fall_due_after_a_rest_but_not_at_stage_3(play):
    play("pc Ash", "afflict ash disease Fever", "afflict ash injury Gash", "set ash stage gash 3")
    assert play("rest")["text"].endswith("due: Ash (Fever)")
    play.forbids("recover ash gash", "only Medicine")


@pytest.mark.parametrize(("face", "stage", "pending"), [(7, 1, -1), (8, 1, 0), (12, 1, 1), (19, None, 0)])
def test_g17_medicine(play, face, stage, pending):
    play("pc Eli medicine +0", "pc Ash", "afflict ash disease Fever", f"treat eli ash fever {face}")
    assert (play.status("ash")["ailments"].get("Fever"), play.status("ash")["next_endurance"]) == (stage, pending)


def test_g17_limits_and_advantage_carried_into_the_march(play):
    play("pc Eli medicine +0", "pc Ash", "afflict ash disease Fever", "afflict ash poison Venom", "weather bad")
    play("treat eli ash fever 8", "treat eli ash venom 8")
    play.forbids("treat eli ash fever", "today")
    play.forbids("treat eli ash venom", "since the last Endurance")
    play("recover ash venom 8", "treat eli ash venom 12")
    assert play("march 20 2 15")["rolls"][1]["total"] == 15
    assert play.status("ash")["next_endurance"] == 0


def test_g17_g18_stabilising_and_vehicles(play):
    play("pc Ash repair +5", "pc Bo dying", "pc Cog construct dying", "npc Cart vehicle", "afflict cart damage Axle")
    assert "Still dying" in play("stabilize ash bo 7")["text"]
    assert "Second Wind" not in play("stabilize ash bo 11")["text"]
    assert "may use Second Wind" in play("stabilize ash bo 12")["text"]
    assert "surges" in play("stabilize ash cog 14")["text"]
    play("mend ash cart 13")
    assert play.status("cart")["next_endurance"] == 1
    play("mend ash cart 14")
    assert play.status("cart")["ailments"] == {}


def test_effects_end_with_the_scene_a_rest_or_the_clock(play):
    play(
        "pc Ash", "effect ash a +1 until:scene", "effect ash b +2 until:rest", "effect ash c +4 until:2h", "wait 119min"
    )
    totals = [play.roll(line, "ash arcana 10")[0] for line in ("status", "wait 1min", "scene Next", "rest")]
    assert totals == [17, 13, 12, 10]


def test_the_dying_still_fight_a_poison_and_the_dead_do_not(play):
    play("pc Bo", "afflict bo poison Venom", "set bo dying", "recover bo venom 19")
    assert play.status("bo")["ailments"] == {}
    play("afflict bo poison Venom", "set bo dead")
    play.forbids("recover bo venom 19", "dead")


def test_a_strong_repair_of_a_sound_vehicle_says_why_nothing_changes(play):
    assert "Cart has no damage to mend" in play("pc Ash", "npc Cart vehicle", "mend ash cart 19")["text"]


def test_a_save_has_one_dc_and_a_field_is_told_in_words(play):
    play("pc Ash hp 20")
    assert "DC 10)" in play("ash save 12")["text"]
    assert play("set ash temp-hp 5")["text"] == "Ash: Temporary hit points 5"
