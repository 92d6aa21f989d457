"""Playing from a room's text. In the Classic party below, Pim has Search +8 and Korga has Climb +5."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QContextMenuEvent

from gmscreen.features.scenes.editing import AddScene, EditScene
from gmscreen.features.traps.things import Conceal
from gmscreen.model.scene import Save, Trap


@pytest.fixture
def gm(gm):
    gm.begin("Classic", "pc Korga", "pc Pim", "set korga climb 5", "set pim search 8", "npc Guard x2")
    return gm


def view(gm):
    return gm.window.docks["room"].panel.view


def words(gm):
    return [link.words for link in view(gm).links]


def loaded(gm):
    roll = gm.window.session.roll
    return gm.campaign.called(map(gm.campaign.character, roll.who)), roll.skill


def page(gm):
    """The room's words, with single spaces."""
    return " ".join(view(gm).toPlainText().split())


def place_of(gm, text):
    return gm.place_of(view(gm), text)


def follow(gm, text):
    gm.press(view(gm).viewport(), place_of(gm, text))


def write(gm, notes, read_aloud=""):
    gm.game.apply(EditScene(notes=notes, read_aloud=read_aloud))
    gm.settle()


def test_a_check_loads_the_best_pc_and_keeps_its_result_through_edits(gm):
    write(gm, "A loose stone (**Search** DC 15) hides a key.\n\nThe wall is Climb DC 10.")
    assert words(gm)[:2] == ["Search DC 15 70%", "Climb DC 10 80%"]
    follow(gm, "Search")
    assert [link.loaded for link in view(gm).links[:2]] == [True, False]
    assert loaded(gm) == ("Pim", "Search")
    gm.select("Korga")
    gm.throw("Korga", 14)
    assert words(gm)[0] == "Search DC 15 ✕ Korga 14"
    assert "(Search DC 15 ✕ Korga 14) hides a key. The wall is Climb DC 10 80%." in page(gm)
    write(gm, "Under the bed, Search DC 15.\n\nA big loose stone (Search DC 15) hides a key.")
    assert words(gm)[:2] == ["Search DC 15 70%", "Search DC 15 ✕ Korga 14"]
    follow(gm, "70%")
    gm.window.session.amend(replace(gm.window.session.roll, skill="Spot"))
    gm.type("20\n")
    assert words(gm)[0] == "Search DC 15 70%"


def test_each_passage_goes_to_the_players_alone(gm):
    write(gm, "A secret.\n\n> [!read] The lid **creaks**.\nAnother secret.", "A *cold* [[Hall|hall]].")
    follow(gm, "Show")
    assert gm.game.card.text == "A cold hall."
    assert words(gm)[:2] == ["Screen is off", "Show"]
    gm.window.projector.open_plain()
    gm.window.activateWindow()
    gm.settle()
    assert words(gm)[:2] == ["On show", "Show"]
    follow(gm, "Show")
    assert gm.game.card.text == "The lid creaks."
    assert words(gm)[:2] == ["Show", "On show"]
    long = "The wind blows over the hill and far away. " * 6
    write(gm, f"{long}\n\n" * 30, f"{long}\n\n" * 3)
    assert 0 in view(gm).in_sight()


def test_dice_names_and_rooms_by_mouse_and_keyboard(gm):
    gm.game.apply(AddScene("4. Campaigns"))
    write(gm, "The guards come in 1d4 rounds from area 4. <img src=x> [web](https://example.org)")
    assert "<img src=x> web" in view(gm).toPlainText()
    assert words(gm)[:4] == ["guards", "1d4", "area 4 ›", "Add to this room"]
    follow(gm, "guards")
    assert [who.name for who in gm.window.session.selected] == ["Guard 1", "Guard 2"]
    gm.keys("Ctrl+Shift+M", "Right", "Return")
    gm.type("3\n")
    assert (gm.last.subject, gm.last.rolls[0].total) == ("1d4", 3)
    gm.keys("Ctrl+Shift+M", "Right", "Return")
    assert gm.campaign.scene.name == "4. Campaigns"


def test_writing_shows_links_at_once_and_is_one_step(gm, qtbot):
    entries = gm.game.entries
    gm.click("Write this room", "room")
    gm.click("Read aloud", "room")
    gm.type("A cliff.\n\nClimb DC 16")
    box = gm.focus()
    qtbot.waitUntil(lambda: [mark.badge for mark in box.highlighter.marks(box.textCursor().block())] == ["50%"])
    gm.keys("Esc")
    assert words(gm)[:2] == ["Show", "Climb DC 16 50%"]
    assert (gm.campaign.scene.read_aloud, gm.campaign.scene.notes) == ("A cliff.", "Climb DC 16")
    assert gm.game.entries == entries + 1
    gm.keys("Ctrl+Z")
    assert "Write this room" in gm.text("room")


def test_a_text_that_is_too_long_goes_on_in_a_note(gm, qtbot):
    gm.click("Edit the room", "room")
    gm.app.clipboard().setText("word " * 5000)
    gm.keys("Ctrl+V")
    qtbot.waitUntil(lambda: "characters in a text" in gm.text("room"))
    assert gm.campaign.scene.notes == ""
    gm.click("Done", "room")
    *_, note = gm.campaign.scenes.values()
    assert (note.name, note.is_note) == (f"{gm.campaign.scene.name}, continued", True)
    assert f"{gm.campaign.scene.notes} {note.notes}".split() == ["word"] * 5000


def test_the_skill_rolled_for_one_that_the_rules_lack_can_be_changed(gm):
    write(gm, "A DC 12 Athletics check. Cross by jumping onto the columns (Athletics DC 15).")
    assert words(gm)[:2] == ["DC 12 Athletics check as Climb 70%", "Athletics DC 15 as Jump 30%"]
    assert "These rules have no Athletics" in view(gm).links[0].tip
    at = place_of(gm, "Athletics")
    click = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, view(gm).viewport().mapToGlobal(at))
    gm.app.sendEvent(view(gm).viewport(), click)
    gm.menu("Balance")
    assert gm.campaign.skill_for("Athletics") == "Balance"
    assert loaded(gm)[1] == "Balance"
    gm.panel_menu("room", "For Athletics, always roll", "Bluff")
    assert words(gm)[0] == "DC 12 Athletics check as Bluff 45%"


def test_a_trap_is_found_and_sprung(gm):
    gm.game.apply(Conceal("Needle", 20, trap=Trap(18, Save("Fortitude", 14), damage="1d4")))
    gm.settle()
    follow(gm, "Search DC 20 45%")
    gm.type("12\n")
    assert "Needle found by Pim" in page(gm)
    assert "Fortitude DC 14, 1d4" in page(gm)
    follow(gm, "Spring it 35% to save")
    gm.type("3\n")
    assert "Needle sprung" in page(gm)
    assert "Spring it" not in page(gm)
    follow(gm, "Needle menu")
    gm.menu("Spring it again on Pim")
    follow(gm, "Needle menu")
    gm.menu("Remove")
    assert gm.campaign.scene.concealed == ()


def test_who_notices_a_hidden_thing_keeps_current(gm):
    gm.given("set pim spot 4")
    follow(gm, "Add to this room")
    gm.menu("hidden thing")
    gm.fill(Name="Key", DC_to_find="14")
    assert "Key noticed by Pim" in page(gm)
    gm.panel_menu("room", "Add an effect")
    gm.fill(Name="Fog", Bonus_or_die="-1")
    assert "Key Spot DC 14 50%" in page(gm)
    follow(gm, "Fog menu")
    gm.menu("End this effect")
    assert "Key noticed by Pim" in page(gm)


def test_a_roll_keeps_the_place_and_a_new_room_starts_at_the_top(gm):
    long_text = "Dust.\n\n" * 200 + "Climb DC 10"
    gm.game.apply(AddScene("Cellar"))
    gm.game.apply(EditScene(list(gm.campaign.scenes)[-1], notes=long_text))
    write(gm, long_text)
    follow(gm, "Climb")
    bar = view(gm).verticalScrollBar()
    place = bar.value()
    gm.type("9\n")
    assert (words(gm)[0], bar.value()) == ("Climb DC 10 ✓ Korga 14", place)
    assert place > 0
    gm.keys("F7")
    assert (gm.campaign.scene.name, bar.value()) == ("Cellar", 0)


def test_a_trap_is_added_from_the_menu_and_comes_into_view(gm):
    gm.given("difficulty dc17")
    write(gm, "Dust.\n\n" * 200)
    gm.panel_menu("room", "Add a trap")
    gm.fill(Name="Pit")
    pit = gm.campaign.scene.concealed[-1]
    assert (pit.dc, pit.trap.disarm) == (17, 17)
    for number in (words(gm).index("Pit"), words(gm).index("Spring it")):
        assert view(gm).viewport().rect().contains(next(view(gm).boxes(number)).center().toPoint())


def test_the_check_in_the_text_finds_the_trap_that_it_is_about(gm):
    gm.given("trap Pit dc20 dc18")
    write(gm, "There is a pit (Search DC 20).")
    follow(gm, "Search DC 20")
    gm.type("12\n")
    assert "Pit found by Pim" in page(gm)


def test_after_a_cut_the_others_can_be_brought(gm):
    gm.given("split pim Cellar")
    gm.keys("F7")
    gm.click("Bring the others here")
    assert [pc.name for pc in gm.campaign.party] == ["Korga", "Pim"]


def test_the_first_paragraph_becomes_the_read_aloud_text(gm):
    write(gm, "A cold hall.\n\nA secret.")
    gm.panel_menu("room", "Make the first paragraph the read-aloud text")
    assert (gm.campaign.scene.read_aloud, gm.campaign.scene.notes) == ("A cold hall.", "A secret.")


def test_checks_without_a_dc_are_links_and_a_passive_one_is_no_roll(gm):
    gm.given("difficulty dc12", "set pim spot 4")
    write(gm, "It takes a Climb check. DC 14 passive Spot sees a wire, and passive Spot DC 15 a hook.")
    assert words(gm)[:3] == ["Climb check 70%", "DC 14 passive Spot ✓ Pim", "Spot DC 15 nobody"]
    follow(gm, "passive")
    assert not gm.window.session.roll.written
    follow(gm, "Climb check")
    gm.type("7\n")
    assert words(gm)[0] == "Climb check ✓ Korga 12"


def test_a_roll_edits_its_link_and_new_odds_reach_every_link(gm, qtbot):
    write(gm, "\n\n".join(f"🚪 {number}: Climb DC 16." for number in range(40)))
    last_paragraph = view(gm).document().findBlockByNumber(39)
    last_paragraph.setUserState(7)  # It would be lost if the page were set again.
    follow(gm, "Climb")
    gm.type("11\n")
    gm.given("set korga climb 7")
    qtbot.waitUntil(lambda: page(gm).count("Climb DC 16 60%.") == 39)
    assert page(gm).startswith("🚪 0: Climb DC 16 ✓ Korga 16. 🚪 1:")
    assert view(gm).document().findBlockByNumber(39).userState() == 7
    gm.keys("Ctrl+Z", "Ctrl+Z")
    qtbot.waitUntil(lambda: page(gm).count("Climb DC 16 50%.") == 40)


def test_an_empty_campaign_leads_through_party_scene_and_roll(gm):
    gm.begin("Fifth")
    gm.click("Add the party", "room")
    gm.type("Wren\n")
    gm.keys("Esc")
    gm.click("Write this room", "room")
    gm.type("A wall.")
    gm.click("Done", "room")
    gm.click("Set up a roll", "room")
    gm.type("12\n")
    assert (gm.last.rolls[0].who.name, gm.last.rolls[0].total) == ("Wren", 12)
    assert "Step" not in gm.text("room")
    gm.given("scene Cellar")
    gm.click("Import an adventure…", "room")
    assert gm.side.windowTitle() == "Import an adventure"


def test_a_wound_changes_the_odds_only_when_it_takes_a_pc_out(gm):
    gm.given("set korga hp 10")
    write(gm, "Climb DC 16")
    gm.given("hurt korga 4")
    assert words(gm)[0] == "Climb DC 16 50%"
    gm.given("hurt korga 8")
    assert words(gm)[0] == "Climb DC 16 25%"
