"""An evening under each rule set, and a restart."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

from gmscreen.model.changes.stealth import AttackEdge
from gmscreen.narration.titles import title
from ui.widgets.roster import Roster


def resumed(gm):
    before = gm.campaign, list(gm.game.newest_first())
    gm.restart()
    return (gm.campaign, list(gm.game.newest_first())) == before


def test_a_graded_evening(gm):
    gm.begin("Graded")
    gm.click("Add a PC", "cast")
    gm.fill(Name="Dara")
    gm.keys("Esc", "Ctrl+E")
    gm.enter("Dexterity", "16\n")
    gm.cell("Stealth", 2)
    gm.menu("Trained")
    assert "Dex +3, Trained +4" in gm.text()
    gm.click("Done")
    gm.command("pc Ash survival trained", "supplies 6")
    gm.click("Add to the cast", "cast")
    gm.menu("Add an NPC")
    gm.fill(Name="Guard x3", Perception="+3")

    gm.check("Dara", "Stealth")
    gm.click("Advantage", "roller")
    gm.type("3 12\n")
    assert "19 | Strong success" in gm.text("log")

    gm.unfold("stealth")
    gm.click("Hide", "stealth")
    gm.throw("Dara", "7")
    assert "Hidden 14" in gm.text("stealth")
    gm.tile("Watchers", "Guard 2", 1)
    gm.type("11\n")
    gm.click("Moves", "stealth")
    gm.throw("Dara", "20 6")
    assert "Exposed 13" in gm.text("stealth")
    assert "Soon" in [finding for _, finding in gm.tiles("Watchers")]
    gm.click("Attacks", "stealth")
    assert (gm.last.first_of(AttackEdge).edge, gm.hiding("Dara")) == (True, None)

    gm.unfold("attitude")
    gm.tile("Approaches", "Debate", 3)
    gm.type("19\n")
    assert gm.campaign.attitude(gm.who(gm.last.whom[0].name)) == "Friendly"

    gm.keys("F5")
    gm.click("Fair", "travel")
    gm.menu("Inclement")
    gm.panel_menu("travel", "Shelter", "Dara")
    gm.throw("Ash", "8")
    gm.panel_menu("travel", "March an hour")
    gm.throw("Dara", "7 7")
    assert [(roll.total, roll.outcome.key) for roll in gm.last.rollers] == [(7, "weak"), (7, "failure")]
    gm.click("Undo")
    assert (gm.campaign.road.supplies, gm.who("Ash").health.ailments) == (6, ())
    gm.click("Redo")
    gm.panel_menu("travel", "Long rest")
    assert gm.campaign.road.supplies == 3.25
    assert resumed(gm)
    assert "Long rest" in gm.text("log")


def test_a_classic_evening(gm):
    gm.begin("Classic")
    gm.command("pc Pim race gnome stealth 4 open-lock 5", "pc Korga str 16 climb 4", "npc Odo spot +1 listen +1")
    gm.check("Korga", "Climb")
    gm.panel_menu("roller", "Aid another")
    gm.click("Pim")
    gm.click("Set")
    gm.throw("Korga", "6 10")
    assert "15 | Success" in gm.text("log")

    gm.pick("Skill", "Open Lock", "roller")
    assert "Korga is not trained in Open Lock" in gm.text("roller")
    gm.click("Overrule", "roller")
    gm.click("Take 20", "roller")
    gm.click("Roll", "roller")
    assert (gm.last.rolls[0].total, len(gm.last.overruled)) == (20, 1)

    gm.select("Pim")
    gm.unfold("stealth")
    gm.tile("Watchers", "Odo")
    gm.menu("Set the distance")
    gm.fill(Feet="20")
    gm.click("Hide", "stealth")
    gm.throw("Pim", "10 18 14")
    assert [roll.total for roll in gm.last.rolls] == [14, 17, 13]
    assert "Hidden 14" in gm.text("stealth")
    gm.click("Makes a noise", "stealth")
    assert gm.hiding("Pim") is None

    gm.unfold("attitude")
    gm.tile("Approaches", "Diplomacy", 2)
    gm.type("=25\n")
    assert gm.campaign.attitude(gm.who("Odo")) == "Friendly"

    gm.keys("F5")
    gm.panel_menu("travel", "March the day")
    gm.panel_menu("travel", "March an hour")
    gm.throw("Pim", "11 12")
    assert (gm.who("Pim").health.count("fatigue"), gm.who("Korga").health.count("fatigue"), gm.campaign.road.miles) == (
        1,
        0,
        18,
    )
    assert resumed(gm)


def test_the_first_roll_is_three_clicks_from_the_first_launch(gm):
    gm.select("Ash")
    gm.click("Athletics", "roller")
    gm.click("Roll", "roller")
    assert (title(gm.last), gm.last.rolls[0].total - gm.last.rolls[0].kept) == ("Ash rolls Athletics", 8)


def test_each_common_roll_is_one_gesture_from_its_panels_key(gm):
    gm.given("hide ash 20", "weather bad", "rule travel.one-die on")
    gm.keys("Ctrl+4")
    gm.type("20 19\n")
    assert gm.hiding("Ash").total == 21
    gm.keys("Ctrl+6")
    gm.type("20 20 20 20\n")
    assert gm.campaign.road.hours == 8


def test_a_new_npc_has_a_name_that_typing_replaces(gm):
    gm.click("Add to the cast", "cast")
    gm.menu("Add an NPC")
    gm.click("Add")
    gm.click("Add to the cast", "cast")
    gm.menu("Add an NPC")
    gm.type("Clerk\n")
    assert [npc.name for npc in gm.campaign.npcs_here[-2:]] == ["Stranger", "Clerk"]


def drag(gm, view, from_row, to_row):
    """The offscreen platform drops nothing, so after the press the system's part is played by hand."""
    model = view.model()
    gm.press(view.viewport(), view.visualRect(model.index(from_row)).center())
    dragged = model.mimeData(view.selectedIndexes())
    target = view.visualRect(model.index(to_row)).center()
    gm.drop(view.viewport(), target, dragged, Qt.DropAction.MoveAction)


def test_a_new_order_shows_at_once(gm):
    (roster,) = gm.visible(Roster, "cast")
    drag(gm, roster, from_row=1, to_row=3)
    assert [member.name for member in roster.members.rows[1:5]] == ["Bree", "Dara", "Ash", "Eli"]
    gm.keys("F6")
    gm.click("Scene menu", "scenes")
    gm.menu("Move later")
    listed = [row.label for row in gm.named("Scenes", "scenes").rows]
    assert listed[:2] == ["1 · The Brine and Barrel", "2 · Harbour warehouse"]


def test_a_party_roll_names_each_result_and_a_journey_ends_at_its_goal(gm):
    gm.command("party perception 1 7 10 20")
    tiles = [view.tile for view in gm.window.docks["log"].panel.answer.tiles.views if view.isVisible()]
    assert [(tile.who, tile.figure, tile.tone) for tile in tiles] == [
        ("Ash", "5", "failure"),
        ("Bree", "10", "weak"),
        ("Dara", "15", "moderate"),
        ("Eli", "22", "strong"),
    ]
    gm.command("journey Far 3mi")
    gm.keys("F5")
    assert "To Far | 0 of 3 miles" in gm.text("travel")
    gm.keys("Ctrl+J")
    assert "At Far | 3 of 3 miles" in gm.text("travel")
    gm.command("hide party force")
    assert "The party tries to hide" in gm.text("log")


def test_several_rollers_a_contest_and_the_dice_pad(gm):
    gm.select("Bree", Qt.KeyboardModifier.ShiftModifier)
    gm.panel_menu("roller", "Against an opponent")
    gm.click("Mastiff")
    gm.click("Passive")
    gm.click("Set")
    for who, face in (("Ash", "13"), ("Bree", "15")):
        gm.press(gm.named(f"Dice of {who}", "roller").findChild(QToolButton))
        gm.click(face)
    assert [(r.who.name, r.total, r.outcome.key) for r in gm.last.rolls[:2]] == [
        ("Ash", 17, "lose"),
        ("Bree", 18, "win"),
    ]
    gm.select("Ash")
    box = gm.named("Dice of Ash", "roller")
    gm.press(box.findChild(QToolButton))
    pad = QApplication.activePopupWidget()
    QTest.keyClick(pad, "7")
    assert box.text() == "7"
    assert QApplication.activePopupWidget() is not pad


def test_bad_dice_get_a_reason_in_place_and_stay_typed(gm):
    for typed, reason in (("21", "no face 21"), ("3 4", "needs 1 die"), ("ten", "is not a die")):
        gm.throw("Ash", f"{typed}")
        assert reason in gm.text("roller")
        assert (gm.game.entries, gm.named("Dice of Ash", "roller").text()) == (0, typed)


def test_the_search_box_completes_previews_marks_recalls_and_finds_actions(gm):
    bar = gm.window.bar
    gm.keys("Ctrl+K")
    gm.type("dar")
    gm.keys("Tab")
    gm.type("steal lv12")
    assert (bar.line.text(), bar.reply.text()[:12]) == ("dara steal lv12", "75% succeeds")
    assert "75%" in gm.text("odds")
    gm.type(" 22\n")
    assert (bar.line.selectedText(), "no face 22" in gm.text(bar.notice)) == ("22", True)
    gm.type("2\n")
    gm.keys("Ctrl+Z")
    assert (bar.line.text(), len(gm.game.history.undoable)) == ("dara steal lv12 2", 0)
    gm.keys("Esc", "Up")
    assert bar.line.text() == "dara steal lv12 2"
    gm.command("sneak")
    assert gm.window.docks["stealth"].is_open


def test_free_dice_and_the_log(gm):
    gm.panel_menu("roller", "Free dice")
    gm.type("3d1+2\n")
    assert "| 5 |" in gm.text()
    gm.keys("Esc")
    gm.command("note The dog is bribable", "ash athletics 10")
    gm.click("Search and filter", "log")
    gm.enter("Search the log", "BRIB", "log")
    assert ("bribable" in gm.text("log"), "Athletics" in gm.text("log")) == (True, False)
    gm.enter("Search the log", "athl", "log")
    gm.open_entry("Ash")
    assert "d20 10 + Str 3 + Trained 4 + quest 1" in gm.text()
    gm.enter("Note", "Close one\n")
    gm.open_entry("Ash")
    gm.click("Strike out")
    newest = next(gm.game.log())
    assert (newest.struck, newest.notes) == (True, ("Close one",))


def test_the_cast_by_mouse(gm):
    for path in (["Duplicate"], ["Seating", "Move down"], ["Away"], ["Rename"]):
        gm.row_menu("Ash", *path)
    gm.fill(Name="<b>A&sh")
    assert [pc.name for pc in gm.campaign.pcs] == ["Bree", "<b>A&sh", "Dara", "Eli", "Ash 2"]
    assert gm.who("<b>A&sh").away
    gm.row_menu("<b>A&sh", "Remove")
    gm.panel_menu("cast", "Party by skill")
    assert "Stealth | +1 | +8 ★ | +1 | +2" in gm.text()
    gm.keys("Esc", "Ctrl+B")
    gm.cell("<b>A&sh", "Bring back")
    assert gm.who("<b>A&sh").sheet == gm.who("Ash 2").sheet
