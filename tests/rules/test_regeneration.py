"""Regeneration and fast healing, from a 3.5 block to the table."""

from fractions import Fraction

import pytest

from gmscreen.features.care.damage import Damage, exceptions_of
from gmscreen.features.care.damage_odds import forecast
from gmscreen.features.care.wounds import Hurt
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.importers.older_powers.reading import read_older_powers
from gmscreen.model.kinds import Kind
from gmscreen.table import next_steps

TROLL = "Special Qualities: Regeneration 5\nRegeneration (Ex): It takes normal damage from fire and acid."
FIEND = "Special Qualities: Regeneration 2\nRegeneration (Ex): Silvered weapons deal it normal damage."


def fight(quick, block=TROLL, rules="classic"):
    """A fight against a troll with 60 hit points and Stamina 10, whose turn is next."""
    table = quick(rules)
    table.game.apply(AddCreatures(Kind("Troll", repertoire=read_older_powers(block).repertoire)))
    table("set troll hp 60", "set troll con 10", "pc Ash", "fight ash=20 troll=1")
    return table


def wounds(table):
    troll = table.who("Troll")
    return troll.body.hit_points, troll.health.count("nonlethal"), table.campaign.hindrance(troll)


def test_ordinary_damage_only_knocks_a_troll_out(quick):
    table = fight(quick)
    table("hurt troll 68 slashing")
    assert wounds(table) == (60, 68, "unconscious")
    labels = [offer.text for offer in next_steps.after(table.campaign, table.game.last_step())]
    assert "Save against massive damage" not in labels
    assert "End the fight" not in labels
    table("turn")
    assert wounds(table) == (60, 63, "unconscious")
    table("turn", "turn")
    assert wounds(table) == (60, 58, "")


def test_fire_is_never_regenerated_and_does_not_stop_the_rest(quick):
    table = fight(quick)
    table("hurt troll 20 fire", "hurt troll 7", "turn")
    assert wounds(table) == (40, 2, "")
    table("turn", "turn", "turn", "turn")
    assert wounds(table) == (40, 0, "")
    table("hurt troll 51 acid")
    assert wounds(table) == (-11, 0, "dead")


def test_a_weapon_that_gets_past_regeneration_is_a_switch(quick):
    table = fight(quick, FIEND)
    troll = table.who("Troll")
    assert exceptions_of(table.campaign, [troll], [Damage(5)]) == ["silver"]
    table("hurt troll 4")
    table.game.apply(Hurt((troll.id,), "9", exceptions=("silver",)))
    assert wounds(table) == (51, 4, "")


def test_fast_healing_takes_nonlethal_damage_first_and_works_on_the_dying(quick):
    table = fight(quick, "Special Qualities: Fast healing 5")
    table("hurt troll 30", "hurt troll 3 nonlethal", "turn")
    assert wounds(table) == (32, 0, "")
    table("turn", "hurt troll 35", "turn")
    assert wounds(table) == (2, 0, "")


@pytest.mark.parametrize(("kind", "chance"), [("slashing", Fraction(1, 3)), ("fire", Fraction(2, 3))])
def test_the_odds_count_a_knockout_as_a_drop(quick, kind, chance):
    table = fight(quick)
    assert forecast(table.campaign, table.who("Troll"), {59: 1, 60: 1, 61: 1}, [kind]).drops == chance


@pytest.mark.parametrize("rules", ["fifth", "graded"])
def test_without_nonlethal_damage_the_troll_rises_unless_it_was_burnt(quick, rules):
    table = fight(quick, rules=rules)
    table("hurt troll 200", "turn")
    assert table.who("Troll").body.hit_points == 5
    table("turn", "hurt troll 9 fire", "turn")
    assert table.who("Troll").health.life == "dead"


def test_regeneration_runs_with_the_clock_outside_a_fight(quick):
    table = fight(quick)
    table("hurt troll 10 fire", "hurt troll 68", "fight end", "wait 1m")
    assert wounds(table) == (50, 18, "")  # ten rounds of 5
    table("wait 1h")
    assert wounds(table) == (50, 0, "")


@pytest.mark.parametrize("rules", ["classic", "fifth", "graded"])
def test_fast_healing_runs_with_the_clock(quick, rules):
    table = fight(quick, "Special Qualities: Fast healing 2", rules)
    table("hurt troll 30", "fight end", "wait 1m")
    assert table.who("Troll").body.hit_points == 50


@pytest.mark.parametrize("rules", ["fifth", "graded"])
@pytest.mark.parametrize(
    ("lines", "left"),
    [
        (("hurt troll 200", "fight end"), 50),
        (("hurt troll 200 fire", "fight end"), 0),
        (("fight end", "hurt troll 200 fire"), 0),
        (("fight end", "hurt troll 55 fire"), 50),  # nine rounds of the ten
    ],
)
def test_a_troll_that_is_left_lying_rises_unless_it_was_burnt(quick, rules, lines, left):
    table = fight(quick, rules=rules)
    table(*lines, "wait 1m")
    assert table.who("Troll").body.hit_points == left
    assert (table.who("Troll").health.life == "dead") == (left == 0)
