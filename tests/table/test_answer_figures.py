"""The answer card's figures and words agree with its title and with how things stand."""

import pytest

from gmscreen.narration.verdicts import verdict


def card(table, *lines):
    table(*lines)
    return verdict(table.campaign, table.game.last_step().event)


@pytest.mark.parametrize("healing", ["heal ash 11", "surge ash"])
def test_graded_healing_is_counted_from_zero(quick, healing):
    assert card(quick("graded"), "pc Ash hp 44", "hurt ash 52", healing).figure == "+11"


def test_a_title_says_what_became_of_its_amount(quick):
    table = quick("fifth")
    assert card(table, "add dretch", "hurt dretch 20 fire").headline == "Dretch takes 20 fire, reduced to 10"
    assert card(table, "heal dretch 50").headline == "Dretch heals 50 and regains 10"
    assert card(table, "hurt dretch 2").headline == "Dretch takes 2"
    both = card(table, "pc Ash hp 40", "hurt ash,dretch 20 fire")
    assert both.told == ("Dretch takes 10: 20 fire, resisted to 10",)


def test_a_weary_traveller_who_passes_is_not_fine(quick):
    table = quick("fifth")
    table("pc Ash", "pc Bo", "set ash exhaustion 2")
    assert [(tile.word, tile.tone) for tile in card(table, "march").tiles] == [
        ("No worse", "strong"),
        ("Fine", "strong"),
    ]


@pytest.mark.parametrize("one_die", ["on", "off"])
def test_a_march_is_headed_by_the_chance_that_someone_fails(quick, one_die):
    table = quick("fifth")
    table("pc Ash con-save +0", "hours 8", f"rule travel.one-die {one_die}")
    # The ninth hour is DC 11.
    assert "50% someone fails" in table("? march day")["text"].replace(".00", "")
