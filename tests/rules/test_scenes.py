"""P2: a scene is found as it was left."""

import pytest

from gmscreen.advice.choices import course, kept
from gmscreen.features.scenes.contents import next_scene_name
from gmscreen.features.scenes.editing import AddScene
from gmscreen.features.stealth.sneaking import Hide
from gmscreen.rules.sets import RULE_SETS

pytestmark = pytest.mark.parametrize("rules", RULE_SETS)


def test_a_scene_begins_without_ending_the_effects_prepared_for_it(quick, rules):
    play = quick(rules)
    play("pc Ash", "scene Crypt", "npc Ghoul", "effect ghoul Rage +2 until:scene", "scene Opening-scene")
    play("effect ash Luck +1 until:scene", "effect scene Fog -2 until:scene")
    said = play("scene Crypt")["text"]
    assert ([effect.name for effect in play.who("Ghoul").effects], play.who("Ash").effects) == (["Rage"], ())
    assert [word in said for word in ("Luck ends for Ash", "Fog ends", "Rage")] == [True, True, False]


def test_starting_the_live_scene_tells_of_no_end(quick, rules):
    play = quick(rules)
    assert "ends" not in play("scene Crypt", "effect scene Fog -2 until:scene", "scene Crypt")["text"]
    assert [effect.name for effect in play.campaign.scene.effects] == ["Fog"]


def test_hiding_stays_with_its_scene_until_a_long_rest(quick, rules):
    play = quick(rules)
    play("pc Ash", "scene Crypt", "set ash hidden 18", "scene Yard")
    assert play.status("ash")["hiding"] == "visible"
    play("scene Crypt")
    assert play.status("ash")["stealth"] == 18
    play("scene Yard", "rest", "scene Crypt")
    assert play.status("ash")["hiding"] == "visible"


def test_a_new_scene_is_offered_its_own_number(quick, rules):
    table = quick(rules)
    for name in ("Hall", "Scene 4"):
        table.game.apply(AddScene(name))
    assert next_scene_name(table.campaign) == "Scene 5"
    for name in ("Well", "Crypt"):
        table.game.apply(AddScene(name))
    assert next_scene_name(table.campaign) == "Scene 6"


def test_a_groups_choice_goes_on_without_the_dead(quick, rules):
    table = quick(rules)
    table("pc Ash hp 5", "pc Bo hp 5", "npc Orc")
    ash = table.who("Ash").id
    bo = table.who("Bo").id
    all_go = kept("All go", [Hide((ash, bo))])
    table("hurt ash 50")
    assert course(table.campaign, all_go).steps[0].request == Hide((bo,))
    table("hurt bo 50")
    assert course(table.campaign, all_go).steps[0].request == Hide((ash, bo))
