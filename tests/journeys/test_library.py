"""The library's window, and the form for a kind."""

import json

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QUrl

from gmscreen.model.powers import Casting, KnownSpell
from gmscreen.rules.damage import DamagePart, DamageTrait
from tests.importers.made_pdfs import Page, write_pdf
from ui.windows.reader import ImportReader

BESTIARY = {
    "monster": [
        {
            "name": "Marsh <b>Stalker",
            "size": ["M"],
            "type": "monstrosity",
            "ac": [13],
            "hp": {"average": 22, "formula": "4d8 + 4"},
            "speed": {"walk": 30},
            **{"str": 14, "dex": 12, "con": 12, "int": 4, "wis": 10, "cha": 5},
            "cr": "1",
            "action": [
                {"name": "Claw", "entries": ["{@atk mw} {@hit 4} to hit. {@h}5 ({@damage 1d6 + 2}) slashing damage."]}
            ],
        }
    ]
}


def loaded(gm):
    gm.settle()
    for reader in gm.window.findChildren(ImportReader):
        reader.wait()
    gm.settle()


def open_library(gm):
    gm.click("Add to the cast", "cast")
    gm.menu("Add from the library")
    loaded(gm)


def add_file(gm, path):
    gm.click("Add your own")
    gm.when_asked(path)
    gm.menu("From files")
    loaded(gm)


def test_a_creature_is_read_and_then_added_and_a_spell_is_read(gm):
    gm.begin("Fifth", "pc Ash")
    open_library(gm)
    gm.type("goblin")
    assert "Scimitar +4" in gm.side.page.toPlainText()
    assert not gm.campaign.npcs_here
    gm.pick("How many", "3")
    gm.click("Add to the scene")
    assert [(who.name, who.body.hit_points) for who in gm.campaign.npcs_here] == [
        (f"Goblin Warrior {number}", 10) for number in (1, 2, 3)
    ]
    gm.click("Spells")
    gm.enter("Search the library", "fireball")
    assert "8d6" in gm.side.page.toPlainText()


def test_a_file_joins_the_library_of_every_campaign_and_a_damaged_one_changes_nothing(gm, tmp_path):
    path = tmp_path / "bestiary.json"
    gm.begin("Fifth")
    open_library(gm)
    path.write_text(json.dumps(BESTIARY)[:-9], encoding="utf-8")
    add_file(gm, path)
    assert "Nothing was added" in gm.text()
    path.write_text(json.dumps(BESTIARY), encoding="utf-8")
    add_file(gm, path)
    assert "Added 1 creature" in gm.text()
    gm.keys("Esc")
    gm.begin("Fifth")
    open_library(gm)
    gm.type("marsh")
    assert "Marsh <b>Stalker" in gm.side.page.toPlainText()
    gm.click("Remove")
    assert not gm.game.library.is_own("Marsh <b>Stalker")
    gm.click("Put it back")
    assert gm.game.library.kind("Marsh <b>Stalker").sheet.number("hp") == 22


@pytest.mark.parametrize("rules", ["Classic", "Graded"])
def test_a_plain_foe_is_copied_and_edited_in_the_form(gm, rules):
    gm.begin(rules)
    open_library(gm)
    gm.click("Add your own")
    gm.menu("A plain foe")
    gm.menu("Level 3")
    assert "stand-in" in gm.side.page.toPlainText()
    gm.click("Copy and edit")
    gm.enter("Name", "Bog knight")
    gm.side.text.setPlainText("Armor Class 19\nHit Points 44\nStr 13, Dex 12, Con 12, Int 10, Wis 11, Cha 10")
    gm.click("Fill the form from this text")  # which names nobody, so the name stays
    gm.enter("Hit points", "many")
    gm.click("Done")
    assert gm.side.notice.isVisible()
    gm.enter("Hit points", "41")
    gm.click("A power")
    gm.fill(Name="Lance", Attack_bonus="+7", Damage="1d10+3 piercing")
    gm.click("A resistance")
    gm.fill(Damage_type="Cold", By="5")
    gm.click("Done")
    gm.click("Add to the scene")
    knight = gm.who("Bog knight")
    repertoire = gm.campaign.repertoire(knight)
    assert knight.sheet.score("str") == 13
    assert (knight.body.hit_points, repertoire.damage_traits) == (41, (DamageTrait("resist", "cold", 5),))
    assert (repertoire.powers[-1].attack, repertoire.powers[-1].damage) == (7, (DamagePart("1d10+3", "piercing"),))


@pytest.mark.parametrize(("rules", "save"), [("Fifth", "Wisdom save"), ("Classic", "Will"), ("Graded", "Save")])
def test_saves_skills_regeneration_and_spells_are_set_in_the_form(gm, rules, save):
    gm.begin(rules, "pc Ash hp 90", "add wolf")
    gm.select("Wolf")
    gm.click("Stat block")
    before = gm.campaign.kind_of(gm.who("Wolf"))
    gm.click("Edit")
    gm.click("Done")
    assert gm.campaign.kind_of(gm.who("Wolf")) == before

    gm.click("Edit")
    gm.click("Regeneration")
    if rules == "Classic":
        gm.click("nonlethal")
    gm.fill(Hit_points_a_turn="3", Stopped_by="Fire or acid")
    gm.click("Saves and skills")
    gm.enter(save, "+7")
    gm.click("A skill")
    gm.pick("Skill", "Stealth" if rules != "Classic" else "Hide")
    gm.fill(Total="+11")
    gm.cell("+11", 0)
    gm.fill(Total="+12")
    gm.click("Spells")
    gm.enter("Spell DC", "14")
    gm.enter("Slots by level", "4, some")
    gm.click("Done")
    assert gm.side.notice.isVisible()
    gm.enter("Slots by level", "4, 2")
    for name in ("Howl", "Growl"):
        gm.click("A spell")
        gm.fill(Spell=name, At_level="2")
    gm.cell("Growl", 2)
    gm.click("Done")
    wolf = gm.who("Wolf")
    repertoire = gm.campaign.repertoire(wolf)
    assert gm.campaign.modifier(wolf, save) == 7
    assert gm.campaign.modifier(wolf, "Stealth" if rules != "Classic" else "Hide") == 12
    assert (repertoire.regeneration, repertoire.regeneration_stopped_by) == (3, ("fire", "acid"))
    assert repertoire.regenerates_nonlethal == (rules == "Classic")
    assert repertoire.casting == Casting(14, slots=(4, 2), spells=(KnownSpell("Howl", level=2, takes_slot=True),))


def test_a_power_is_changed_by_a_click_and_the_library_then_adds_the_campaigns_copy(gm):
    gm.begin("Fifth", "pc Ash", "add goblin")
    gm.select("Goblin Warrior")
    gm.click("Stat block")
    before = gm.campaign.repertoire(gm.who("Goblin Warrior")).powers[0]
    gm.click("Edit")
    gm.enter("Hit points", "19")
    gm.cell("Scimitar", 0)
    assert gm.named("Damage").text() == "1d6+2 slashing"
    gm.fill(Attack_bonus="+9", Damage="2d6 fire")
    gm.click("Done")
    open_library(gm)
    gm.type("goblin warrior")
    assert "own copy" in gm.side.page.toPlainText()
    gm.click("Add to the scene")
    gm.click("See the library’s")
    gm.click("Add to the scene")
    assert [who.body.hit_points for who in gm.campaign.npcs_here] == [19, 19, 10]
    (with_advantage,) = before.damage[1:]
    edited = replace(before, attack=9, damage=(DamagePart("2d6", "fire"), with_advantage))
    assert gm.campaign.repertoire(gm.who("Goblin Warrior 2")).powers[0] == edited


def test_one_attackers_d20s_are_named_for_their_victims_in_the_answer_and_the_correction(gm):
    gm.begin("Graded", "pc Ash hp 30 armor 15", "pc Bree hp 30 armor 15", "npc Imp", "power imp Sparks +5 1d6 fire")
    gm.command("use imp sparks on ash,bree 15 2 damage 4")
    assert "Bree 7 Is missed" in gm.text("log")
    gm.click("Correct", "log")
    gm.enter("Dice of Imp, at Bree", "16")
    gm.click("Correct")
    assert gm.who("Bree").body.hit_points == 26


def test_the_play_menu_has_the_short_rest(gm):
    gm.begin("Fifth", "pc Ash hp 20", "hurt ash 9")
    gm.keys("Ctrl+Alt+J")
    gm.enter("Ash’s faces", "5")
    gm.click("Rest")
    assert gm.who("Ash").body.hit_points == 16


def test_a_correction_says_which_dice_confirm_a_threat_and_which_are_the_criticals(gm):
    gm.begin("Classic", "pc Ash hp 40 armor 12", "add troll", "fight troll=20 ash=1")
    gm.named("Dice of Troll", "roller").setFocus()
    gm.type("20 15 1 1\n")  # A threat's second roll comes before its damage.
    assert gm.who("Ash").body.hit_points == 40 - (1 + 5) - (1 + 5)
    gm.keys("Ctrl+Z")
    for dice in ("20", "15"):
        gm.type(dice)
        gm.keys("Tab")
    gm.type("1 1\n")
    assert gm.who("Ash").body.hit_points == 40 - (1 + 5) - (1 + 5)
    gm.click("Correct", "log")
    gm.enter("Dice of 1d6+5", "2")
    gm.enter("Dice of The critical’s extra, 1d6", "6")
    gm.enter("Dice of To confirm, 1d20+8", "19")
    gm.click("Correct")
    assert gm.who("Ash").body.hit_points == 40 - (2 + 5) - (6 + 5)


def test_a_bestiary_in_a_pdf_that_is_dropped_on_the_library_joins_it(gm, tmp_path):
    page = Page()
    lines = ["Weir Newt", "Small beast, unaligned", "Armor Class 13", "Hit Points 9 (2d6 + 2)", "Speed 20 ft."]
    for place, line in enumerate([*lines, "STR 8 (-1) DEX 16 (+3) CON 12 (+1) INT 2 (-4) WIS 10 (+0) CHA 4 (-3)"]):
        page.text(72, 200 + 20 * place, line, 16 if place == 0 else 10)
    given = QMimeData()
    given.setUrls([QUrl.fromLocalFile(write_pdf(tmp_path / "book.pdf", [page]))])
    gm.begin("Fifth")
    open_library(gm)
    gm.drop(gm.side, gm.side.rect().center(), given)
    loaded(gm)
    assert "Added 1 creature" in gm.text()
    assert gm.game.library.is_own("Weir Newt")


def test_a_spell_added_to_a_long_list_is_in_sight(gm):
    gm.begin("Fifth", "pc Ash", "add archmage")
    gm.select("Archmage")
    gm.click("Stat block")
    gm.click("Edit")
    gm.click("Spells")
    gm.click("A spell")
    gm.fill(Spell="Web")
    spells = gm.named("Known spells")
    last = spells.cells.index(len(spells.cells.rows) - 1, 0)
    assert spells.cells.cell(last).text == "Web"
    assert spells.viewport().rect().contains(spells.visualRect(last).center())
