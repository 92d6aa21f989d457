"""The order, the time and the wounds of a fight (F1 to F9)."""

from fractions import Fraction

import pytest

from gmscreen.players.order import order


def fight(table):
    return table.status()["fight"]


def life(table, who):
    status = table.status(who)
    return status["hp"], status["life"]


def test_ties_go_to_the_modifier_then_to_pcs_and_copies_share_a_roll(graded):
    graded("npc Hound initiative +1", "npc Rat x2 dex 18", "pc Ash dex 12", "pc Dara dex 14 quest 1")
    assert len(graded("fight ash:10 dara=11 rat:1 hound:10")["rolls"]) == 4
    assert fight(graded) == {"round": 1, "turn": "Dara", "order": ["Dara", "Ash", "Hound", "Rat 1", "Rat 2"]}


def test_the_surprised_and_the_dead_get_no_turn_and_a_round_is_six_seconds(classic):
    classic("pc Pim", "npc Orc", "npc Rat hp 1", "fight pim:5 orc:20 rat:10 surprised orc", "hurt rat 50")
    start = classic.campaign.clock
    turns = []
    for _ in range(4):
        classic("turn")
        turns.append((fight(classic)["round"], fight(classic)["turn"]))
    assert turns == [(0, "Pim"), (1, "Orc"), (1, "Pim"), (2, "Orc")]
    assert classic.campaign.clock == start + 12
    classic.forbids("pim search t10", "threatening")
    classic("fight end", "pim search t10")


def test_an_effect_ends_as_its_turn_comes_round_or_at_the_end_of_a_next_turn(classic):
    classic("pc Al", "pc Bo", "fight al:20 bo:1", "condition bo shaken until:2rounds", "condition bo prone until:next")
    held = [classic("turn") and classic.status("bo")["conditions"] for _ in range(4)]
    assert held == [["shaken", "prone"], ["shaken"], ["shaken"], []]


def test_rounds_that_are_left_go_on_by_the_clock(classic):
    classic("pc Al", "fight", "effect al Bless +1 until:2rounds", "turn", "fight end")
    assert [classic.roll("al search 10")[0] for _ in range(2)] == [11, 10]


def test_delaying_joining_and_leaving(classic):
    classic("pc Al", "pc Bo", "pc Cy", "fight al:20 bo:10 cy:5", "delay", "turn", "order al before cy")
    assert fight(classic) == {"round": 1, "turn": "Al", "order": ["Bo", "Al", "Cy"]}
    classic("npc Orc", "fight join orc orc:7", "fight leave al", "remove bo", "turn")
    assert fight(classic) == {"round": 2, "turn": "Orc", "order": ["Orc", "Cy"]}


@pytest.mark.parametrize(
    ("sheet", "damage", "state"),
    [
        ("sta 14", 9, "up"),
        ("sta 14", 12, "disabled"),
        ("sta 14", 13, "dying"),
        ("sta 14", 24, "dying"),
        ("sta 14", 25, "dead"),
        ("sta 8", 10, "disabled"),
        ("sta 8", 11, "dying"),
        ("sta none", 10, "dead"),
        ("race forsaken", 19, "stable"),
        ("race forsaken", 20, "dead"),
    ],
)
def test_classic_states(classic, sheet, damage, state):
    classic(f"pc Al hp 10 {sheet}", f"hurt al {damage}")
    assert life(classic, "al") == (10 - damage, state)


def test_classic_bleeding_tending_and_healing(classic):
    classic("pc Al sta 12 hp 5", "pc Bo heal +4", "hurt al 15")
    assert classic.odds("death-save al")["dies"] == Fraction(88, 100) ** 3
    assert classic.odds("stabilize bo al")["success"] == Fraction(5, 20)
    classic("death-save al 13")
    assert life(classic, "al") == (-11, "dying")
    classic.forbids("al climb", "dying")
    assert len(classic("party climb")["rolls"]) == 1
    classic("death-save al 12")
    assert life(classic, "al") == (-11, "stable")
    classic("undo", "heal party 1")
    assert life(classic, "al") == (-10, "stable")


def test_nonlethal_damage_above_her_hit_points_knocks_her_out(classic):
    classic("pc Al hp 5 nonlethal 5", "al climb", "hurt al 1")
    classic.forbids("al climb", "unconscious")


@pytest.mark.parametrize(
    ("who", "damage", "state"), [("pc", 21, "dying"), ("pc", 30, "dying"), ("pc", 31, "dead"), ("npc", 21, "dead")]
)
def test_graded_states(graded, who, damage, state):
    graded(f"{who} Eli hp 21", f"hurt eli {damage}")
    assert graded.status("eli")["life"] == state


def test_graded_surges_and_death_saves(graded):
    graded("pc Eli hp 22 temp-hp 3 surges 2", "hurt eli 13", "second-wind eli")
    assert life(graded, "eli") == (17, "up")
    graded.forbids("second-wind eli", "short rest")
    graded("hurt eli 20")
    assert graded.odds("death-save eli")["dies"] == Fraction(9, 10) ** 3
    graded("death-save eli 9", "death-save eli 10", "death-save eli 20")
    assert life(graded, "eli") == (5, "up")
    graded.forbids("surge eli", "no healing surge")
    graded("rest")
    assert life(graded, "eli") == (22, "up")


def test_a_save_for_half_is_one_step(classic):
    classic("pc Al hp 20 reflex +2", "pc Bo hp 20", "hurt party 7 save reflex dc12 10 10")
    assert [classic.status(who)["hp"] for who in ("al", "bo")] == [17, 13]


def test_an_attack_meets_the_ac_and_naturals_decide(classic):
    classic("pc Al armor 14", "pc Bo armor 40", "npc Orc", "condition orc shaken")
    assert classic.odds("strike orc al +7")["hit"] == Fraction(12, 20)
    assert classic.odds("strike orc bo +7")["hit"] == Fraction(1, 20)
    assert classic.roll("strike orc al +30 1")[1] == "miss"


def test_a_trap_wounds_the_same_sheet(classic):
    classic("pc Al hp 9", "trap Blade dc20 dc20 4", "spring blade al")
    assert classic.status("al")["hp"] == 5


def test_conditions_change_checks_saves_and_senses(classic):
    classic("pc Al", "npc Orc deaf", "condition al sickened", "condition al shaken")
    assert [classic.roll(f"al {skill} 10")[0] for skill in ("climb", "will")] == [6, 6]
    classic("condition orc blinded")
    assert classic.odds("hide al") == {"hidden": 1}


@pytest.mark.parametrize("rules", ["classic", "graded"])
def test_the_players_order_holds_no_secret(quick, rules):
    def cards(*secrets, dice="", turns=(1, 1, 1)):
        table = quick(rules)
        table("pc Al", "npc Orc hp 20 armor 12", *secrets, f"fight al:15 orc:5 {dice}", "hurt orc 3", "share order")
        shown = []
        for many in turns:
            table(*["turn"] * many)
            shown.append(table("players")["players"])
        return shown

    plain = cards()
    assert [(card["round"], card["acts"]) for card in plain] == [(1, "Orc"), (2, "Al"), (2, "Orc")]
    assert cards("set orc hp 90 armor 30") == plain  # Of 20 or of 90, 3 damage is a scratch.
    assert cards("npc Imp unseen", dice="imp:10", turns=(1, 2, 2)) == plain
    assert cards("npc Imp hidden 30", dice="imp:1", turns=(1, 1, 2)) == plain


def test_a_touch_meets_the_touch_ac_and_conditions_count(classic):
    classic("pc Pim", "npc Orc armor 16")
    assert classic.odds("strike pim orc +5 touch")["hit"] == Fraction(16, 20)
    classic("set orc touch 11")
    assert classic.odds("strike pim orc +5 touch")["hit"] == Fraction(15, 20)
    assert classic.odds("strike pim orc +5")["hit"] == Fraction(10, 20)
    classic("condition orc cowering")
    assert classic.odds("strike pim orc +5 touch")["hit"] == Fraction(17, 20)


def test_nobody_takes_10_on_an_attack_on_initiative_or_for_her_life(classic):
    classic("pc Pim hp 5", "npc Orc armor 12")
    classic.forbids("strike pim orc +1 t10", "take 10 on an attack")
    classic.refuses("fight t10", "t10")
    classic("hurt pim 7")
    classic.refuses("death-save pim t10", "no modifiers")


def test_a_copy_shares_the_initiative_of_an_original_that_has_no_number(graded):
    graded("pc Ash", "npc Rat", 'npc "Rat 2"')
    assert len(graded("fight ash:10")["rolls"]) == 2


def test_an_attack_from_hiding_has_edge_once(graded):
    graded("pc Vex stealth +5", "npc Guard perception +2 ac 17", "hide vex 10")
    assert 17 <= graded("strike vex guard +8 8")["rolls"][0]["total"] <= 20
    assert graded("strike vex guard +8 8")["rolls"][0]["total"] == 16


def test_the_players_card_says_why_a_turn_brings_no_action(quick):
    table = quick("fifth")
    table("pc Al", "npc Orc", "condition al paralyzed", "fight al=20 orc=1")
    assert order(table.campaign).hindrance == "paralyzed"
    table("turn")
    assert not order(table.campaign).hindrance
