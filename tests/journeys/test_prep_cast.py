"""Prep's cast column: counting creatures, the library, and tuning a fight."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QWidget

from gmscreen.advice.risk.grades import graded_fight
from gmscreen.features.scenes.editing import AddScene
from ui.forms.cast import open_sheet
from ui.panels.prep.cast import CastColumn
from ui.panels.prep.cast.found import add_box
from ui.panels.prep.cast.here import parts_of
from ui.widgets.risk_work import fight_question
from ui.widgets.text import Text
from ui.windows.sheet import SheetWindow

PARTY = [line for name in ("Ash", "Bree") for line in (f"pc {name}", f"set {name} level 3 hp 28 armor 15")]


def prepare(gm, rules, *lines):
    """Opens Prep on an empty scene that is not the live one."""
    gm.begin(rules, *PARTY, *lines)
    gm.window.session.play(AddScene("Cellar"))
    gm.keys("F6")
    gm.window.session.prepare(max(gm.campaign.scenes))
    gm.settle()
    return gm.window.findChild(CastColumn)


def cast(gm):
    return [gm.campaign.cast[who].name for who in gm.campaign.scenes[gm.window.session.prepared].cast]


def click_here(gm, name, part):
    here = gm.window.findChild(CastColumn).here
    place = [row.group.name for row in here.rows].index(name)
    here.go_to(place)
    gm.press(here.viewport(), getattr(parts_of(here.box_of(place)), part).center())


def click_add(gm, place=0):
    found = gm.window.findChild(CastColumn).library.found
    gm.press(found.viewport(), add_box(found.box_of(place)).center())


def first_chance(gm, found):
    for _ in range(200):
        if id(found.rows[0]) in found.chances:
            return found.chances[id(found.rows[0])]
        QTest.qWait(20)
    raise AssertionError("the row never got its chance")


@pytest.mark.parametrize("rules", ["Classic", "Graded", "Fifth"])
def test_a_cast_is_counted_up_and_down_a_step_at_a_time(gm, rules):
    column = prepare(gm, rules)
    assert column.library.found.rows[0].name == "Level 3 Foe"
    gm.enter("Search the library", "ghoul\n", column)
    click_add(gm)
    click_here(gm, "Ghoul", "more")
    assert (cast(gm), gm.campaign.scene.cast) == (["Ghoul", "Ghoul 2", "Ghoul 3"], ())
    ghoul = gm.who("Ghoul").sheet
    assert f"3 × Ghoul, AC {ghoul.number('armor')} · {ghoul.number('hp')} hp" in gm.text(column)
    gm.given("hurt ghoul-3 1")
    click_here(gm, "Ghoul", "fewer")
    assert cast(gm) == ["Ghoul", "Ghoul 3"]
    gm.keys("Ctrl+Z")
    assert cast(gm) == ["Ghoul", "Ghoul 2", "Ghoul 3"]
    click_here(gm, "Ghoul", "menu")
    gm.menu("Ally")
    assert all(gm.who(name).ally for name in cast(gm))
    click_here(gm, "Ghoul", "menu")
    gm.menu("Remove all 3")
    assert "Nobody yet" in gm.text(column)
    gm.enter("Search the library", "2 ghouls\n", column)
    assert cast(gm) == ["Ghoul 1", "Ghoul 2"]
    (drops,) = (label for label in gm.visible(Text) if label.text().startswith("Who drops"))
    drops.put("Who drops: " + "Ash 50% · " * 12)
    assert drops.height() >= 2 * drops.fontMetrics().height()


def test_an_npc_needs_only_a_name_and_takes_numbers_later(gm):
    column = prepare(gm, "Classic")
    gm.enter("Search the library", "Old Tam\n", column)
    assert "1 × Old Tam, No numbers" in gm.text(column)
    click_here(gm, "Old Tam", "text")
    gm.type("bandit\n")
    assert (cast(gm), gm.campaign.kind_of(gm.who("Old Tam")).name) == (["Old Tam"], "Bandit")
    click_here(gm, "Old Tam", "text")
    assert "Hit points" in gm.side.page.toPlainText()


def test_a_creature_is_read_without_being_added_and_the_filter_narrows_the_list(gm):
    column = prepare(gm, "Classic")
    gm.click("Any challenge", column)
    gm.menu("Challenge 5 to 8")
    found = column.library.found
    assert {kind.particulars.challenge for kind in found.rows} <= set("5678")
    gm.press(found.viewport(), found.box_of(0).center())
    assert found.rows[0].name in gm.side.page.toPlainText()
    assert not cast(gm)
    gm.click("Add to the scene")
    assert cast(gm) == [found.rows[0].name]


def test_a_rows_chance_is_never_that_of_another_fight(gm):
    column = prepare(gm, "Fifth")
    found = column.library.found
    gm.enter("Search the library", "tarrasque", column)
    assert first_chance(gm, found).word == "Deadly"
    gm.enter("Search the library", "giant rat", column)
    chance = first_chance(gm, found)
    assert chance.word == "Walkover"
    assert "sampled" in chance.tip
    gm.click("2 PCs", column)
    gm.menu("Bree")
    assert gm.who("Bree").away
    assert found.chances.get(id(found.rows[0])) is not chance


@pytest.mark.parametrize("rules", ["Classic", "Graded", "Fifth"])
def test_an_encounter_is_built_and_tuned_by_mouse_in_under_thirty_gestures(gm, rules, monkeypatch):
    column = prepare(gm, rules)
    clicks = []
    press = gm.press
    monkeypatch.setattr(gm, "press", lambda *where, **held: (clicks.append(where), press(*where, **held)))
    gm.click("Add a scene", "scenes")
    gm.type("Crypt")
    gm.click("Add the scene")
    gm.type("Giant rats nest here. A DC 12 Athletics check lifts the slab.")
    gm.click("Add a check", "scenes")
    gm.menu("Add a trap")
    gm.enter("Damage", "2d6")
    gm.click("Set the trap")
    assert column.library.found.rows[0].name == "Giant Rat"
    for _ in range(4):
        click_add(gm)
    assert len(cast(gm)) == 4
    gm.click("Hard", column)
    changes = column.tuning.changes
    gm.press(changes.viewport(), changes.box_of(0).center())
    scene = gm.campaign.scenes[gm.window.session.prepared]
    assert (scene.name, scene.concealed[0].trap.damage) == ("Crypt", "2d6")
    assert "DC 12" in gm.text("scenes")
    assert graded_fight(gm.campaign, scene.id).word == "hard"
    assert len(clicks) < 30
    assert not changes.isVisible()
    assert "As it stands, the fight is hard." in gm.text(column)
    headline = next(label for label in gm.visible(QLabel, "scenes") if label.property("scale") == "2.1")
    assert headline.property("tone") == column.tuning.status.property("tone") == "weak"
    gm.click("Undo")
    assert cast(gm) == ["Giant Rat", "Giant Rat 2", "Giant Rat 3", "Giant Rat 4"]


def test_a_sheet_gives_an_attack_and_a_hard_check_is_named_beside_an_easy_fight(gm):
    gm.begin("Classic", *PARTY, "npc Rat hp 1 armor 5", "scene-notes A cliff (Climb DC 18).")
    gm.keys("F6")
    column = gm.window.findChild(CastColumn)
    open_sheet(column.tuning._page, gm.who("Rat").id, "Health")
    gm.settle()
    sheet = gm.window.findChild(SheetWindow)
    boxes = [box.accessibleName() for box in sheet.findChildren(QWidget)]
    assert "Second Wind used" not in boxes and "Seconds mending" not in boxes
    gm.click("Add an attack or a power…", sheet)
    gm.fill(Name="Bite", Attack_bonus="+0", Damage="1")
    assert "Bite" in gm.text(sheet)
    gm.click("Done", sheet)
    assert "the fight is a walkover. A check makes the scene" in gm.text(column)


def test_the_risk_is_asked_again_for_a_distance_or_another_live_scene_and_not_for_notes(classic):
    classic("pc Ash", "npc Orc")
    scene = classic.campaign.live
    for line, is_same in (("scene-notes Damp.", True), ("apart orc ash 90ft", False), ("scene Cellar", False)):
        before = fight_question(classic.campaign, scene)
        classic(line)
        assert (fight_question(classic.campaign, scene) == before) is is_same
