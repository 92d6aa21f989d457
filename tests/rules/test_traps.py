"""Hidden things, traps, saves and targets for each skill (P4, P5, F8, G2)."""

from fractions import Fraction

import pytest

from gmscreen import limits
from gmscreen.advice.best_roller import Prospects
from gmscreen.features.checks.prepared import SubstituteSkill
from gmscreen.features.traps.disarming import Disarm
from gmscreen.model.changes.traps import Harmed
from gmscreen.table.next_steps import after


def harm(table):
    return [(each.who.name, each.damage) for each in table.game.last_step().event.all_of(Harmed)]


def test_each_skill_of_a_prepared_check_has_its_own_target(classic):
    classic("pc Pim open-lock +9 str 30", "prepare Door open-lock dc22 str dc25")
    assert classic.odds("try pim door open-lock")["success"] == Fraction(8, 20)
    assert classic.odds("try pim door str")["success"] == Fraction(6, 20)
    assert classic("try pim door 1")["rolls"][0]["skill"] == "Open Lock"
    classic("outcome door success It opens")
    assert classic.odds("try pim door str")["success"] == Fraction(6, 20)


def test_only_a_sense_notices_without_a_roll_and_what_is_found_stays_found(classic):
    classic("pc Shyla spot +9 search +8", "conceal Trove dc15 search", "conceal Stain dc19", "conceal Drip dc20")
    assert classic.status("shyla")["notices"] == ["Stain"]
    classic("look shyla trove 6")
    assert classic.status("shyla")["notices"] == ["Stain"]
    classic("look shyla trove 7", "look shyla trove 1", "scene Road", "scene Opening scene")
    classic.restart()
    assert classic.status("shyla")["notices"] == ["Trove", "Stain"]


@pytest.mark.parametrize(("face", "state"), [(6, "sprung"), (7, "found"), (10, "found"), (11, "disarmed")])
def test_classic_springs_a_trap_on_a_failure_by_five(classic, face, state):
    classic("pc Pim search +8 disable-device +7", "trap Needle dc20 dc18 fortitude dc14 1d4")
    classic.forbids("disarm pim needle 20", "Nobody has found")
    assert classic("look pim needle 11")["trap"] == "hidden"
    assert classic("look pim needle 12")["trap"] == "found"
    assert classic(f"disarm pim needle {face}")["trap"] == state


def test_a_trap_with_no_save_strikes_whoever_springs_it(classic):
    classic("pc Pim search +8 disable-device +7", "trap Blade dc10 dc18 6", "look pim blade 12", "disarm pim blade 1")
    assert harm(classic) == [("Pim", 6)]


@pytest.mark.parametrize(("words", "saved"), [("", 0), ("half", 3)])
def test_a_save_avoids_the_damage_or_halves_it(classic, words, saved):
    classic("pc Al reflex +2", "pc Bo", f"trap Fire dc20 dc20 reflex dc12 {words} 7")
    assert classic("spring fire party 10 11")["trap"] == "sprung"
    assert harm(classic) == [("Al", saved), ("Bo", 7)]


def test_graded_disarms_by_a_challenge_of_four(graded):
    graded("pc Dara", "trap Darts dc9 dc11 2")
    # Four successes before three failures, at even chances: (1 + 4/2 + 10/4) / 16.
    assert graded.odds("disarm dara darts")["won"] == Fraction(11, 32)
    states = [graded(f"disarm dara darts {face}")["trap"] for face in (11, 1, 11, 10, 11, 11)]
    assert states == ["found"] * 5 + ["disarmed"]
    graded("undo")
    assert graded("disarm dara darts 10")["trap"] == "sprung"


def test_a_lone_dc_is_the_weak_threshold(graded):
    graded("pc Ash", "difficulty lv5")  # 10/15/22
    grades = [graded.roll(f"ash athletics dc7 {face}")[1] for face in (6, 7, 11, 12, 18, 19)]
    assert grades == ["failure", "weak", "weak", "moderate", "moderate", "strong"]


def test_classic_saves_are_printed_or_the_ability_and_naturals_decide(classic):
    classic("pc Al agy 14 spt 8", "pc Bo will +30")
    assert [classic.roll(f"al {save} 10")[0] for save in ("fortitude", "reflex", "will")] == [10, 12, 9]
    assert classic.roll("al reflex 20 dc40")[1] == "success"
    assert "a natural 20 always succeeds" in classic("al reflex 20 dc40")["text"]
    assert "a natural 1 always fails" in classic("bo will 1 dc6")["text"]
    assert "natural" not in classic("al will 1 dc6")["text"]
    assert classic.odds("bo will dc10")["failure"] == Fraction(1, 20)


def test_a_graded_save_is_a_bare_die_against_ten(graded):
    graded("pc Ash quest 5 con 20", "difficulty lv20")
    assert graded.odds("ash save")["failure"] == Fraction(9, 20)


def test_a_skill_that_the_rules_lack_is_its_nearest_or_the_gms_choice(graded):
    assert [graded.campaign.skill_for(name) for name in ("Open Lock", "Knowledge (local)", "str", "Juggling")] == [
        "Sleight of Hand",
        "Research",
        "Strength",
        None,
    ]
    graded.game.apply(SubstituteSkill("Juggling", "Acrobatics"))
    assert graded.campaign.skill_for("juggling") == "Acrobatics"


def test_the_players_learn_nothing_from_a_look(classic):
    def shown(dc):
        classic(f"conceal Trove dc{dc} search", "? look al trove")
        return classic("share")["players"]

    classic("pc Al")
    assert shown(10) == shown(30)
    classic("look al trove 1")
    classic.refuses("share", "secret")


def test_a_trap_attacks_with_a_real_die_at_exact_odds(classic):
    classic("pc Al hp 20 armor 15", "pc Bo armor 30", "trap Dart dc20 dc20 attack +5 3")
    assert classic.odds("spring dart al")["hit"] == Fraction(11, 20)  # 10 or more
    assert classic.odds("spring dart party")["miss"] == Fraction(9, 20) * Fraction(19, 20)
    answer = classic("spring dart al 9")
    assert "misses Al with 14 (d20 9) against AC 15" in answer["text"]
    classic(f"correct {answer['entry']} 10")
    assert classic.status("al")["hp"] == 17


def test_an_attack_on_an_unknown_ac_offers_its_damage(classic):
    classic("pc Al hp 20", "trap Dart dc20 dc20 attack +5 3", "spring dart al 9")
    assert classic.status("al")["hp"] == 20
    (offer,) = after(classic.campaign, classic.game.last_step())
    classic.game.apply(offer.request)
    assert classic.status("al")["hp"] == 17


def darts(quick):
    table = quick("graded")
    table("pc Al", "trap Darts dc1 dc15 attack +6 2d6 x2")
    return table


def test_the_dice_of_the_springing_do_not_count_against_the_odds_of_a_disarm(quick):
    table = darts(quick)
    # She needs two successes, of 3 in 10 each, among her first four rolls.
    miss = Fraction(7, 10)
    won = 1 - miss**4 - 4 * (1 - miss) * miss**3
    assert Prospects(table.campaign).of(Disarm(table.who("Al").id, "Darts")).chance == won


def test_a_roll_whose_odds_are_refused_is_still_allowed(quick, monkeypatch):
    table = darts(quick)
    monkeypatch.setattr(limits, "ODDS_CASES", 1)
    prospect = Prospects(table.campaign).of(Disarm(table.who("Al").id, "Darts"))
    assert (prospect.chance, prospect.is_allowed) == (None, True)
