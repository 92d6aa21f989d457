"""Where one feature reaches into another: a correction into the facts, a watcher into later odds, a cure into a row."""

from fractions import Fraction


def test_an_unseen_watcher_who_hears_her_changes_no_later_card(quick):
    def card(*lurker):
        play = quick("graded")
        play("pc Ash", "npc Guard deaf", *lurker, "hide ash 18", "noise ash", "? move ash 5ft")
        return play("share")["players"]

    assert card("npc Lurker unseen") == card()


def test_a_secret_checks_name_stays_off_the_card_when_it_is_rolled_openly(quick):
    shown = quick("graded")("pc Ash", "prepare Liar insight lv3 secret", "? try ash liar open", "share")["players"]
    assert shown["title"] == "Insight"


def test_a_correction_never_turns_a_lie_into_a_truth(quick):
    play = quick("graded")
    play("pc Ash", "investigate ash research cult 2", "fill cult They are bakers.")
    play.forbids("correct 2 20", "Entry 3 .* no false blank")


def test_a_cure_does_not_count_against_a_row_of_recoveries(quick):
    # +5 against 8/12/19: 1 and 2 fail, 3 to 6 hold, and 7 or more cures. No failure is 0.7 + 0.2 × (0.7 + 0.2 × 0.9).
    answer = quick("graded")("pc Ash endurance +5", "afflict ash disease Fever", "? recover ash fever x3")
    assert "87.6% all succeed" in answer["text"]


def test_an_effect_that_outlasts_a_challenge_leaves_its_odds_as_a_lasting_one_does(quick):
    def odds(until):
        play = quick("classic")
        play("pc A", "pc B", "pc C", "pc D", "challenge Lock 6", f"effect a Bless +2 {until}")
        return play.odds("attempt party lock appraise")

    assert odds("until:8h") == odds("") != {"lost": Fraction(1)}


def test_a_correction_tells_of_an_opponents_die_and_knows_the_removed(quick):
    play = quick("classic")
    play("pc Ash", "npc Guard", "ash stealth 10 vs guard spot 5", "remove guard")
    assert "Guard 3 lose" in play("correct 3 guard:3")["text"]


def test_a_called_total_takes_the_place_of_the_edge_die_too(quick):
    assert quick("graded").roll("pc Ash", "ash athletics 10 edge3", "correct 2 =12") == (12, "moderate")
