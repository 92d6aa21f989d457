"""A sneak in the window, without the command bar."""

from ui.widgets.buttons import Button


def begin(gm, rules, *lines):
    gm.begin(rules, *lines)
    gm.unfold("stealth")


def test_a_graded_sneak(gm):
    begin(gm, "Graded", "pc Vex stealth +5", "npc Guard perception +2")
    assert gm.tiles("Watchers") == [["Guard, Perception 12", "35%"]]  # faces up to 7 do not beat 12
    gm.click("Hide", "stealth")
    gm.type("10\n")
    assert gm.tiles("Watchers") == [["Guard, Perception 12", "35%"]]  # 14 or more beats 15
    assert "rerolls to keep it | 42%" in gm.text("stealth")  # both dice show 8 or more: 0.65 squared
    gm.tile("Hiders", "Vex", 1)
    gm.menu("Set the last known place")
    gm.fill(Last_seen="by the <b>well")
    assert gm.tiles("Hiders")[0][0] == "Vex, last seen by the <b>well, Hidden 15"
    gm.panel_menu("stealth", "Moves up to 10 ft")
    assert gm.hiding("Vex").total == 15
    gm.tile("Watchers", "Guard", 1)
    gm.type("13\n")
    assert [(roll.who.name, roll.total, roll.succeeded) for roll in gm.last.rollers] == [("Guard", 15, False)]
    gm.click("Makes a noise", "stealth")
    assert gm.tiles("Watchers")[0][1] == "Soon"
    gm.click("Ends the action", "stealth")
    assert gm.hiding("Vex") is None


def test_a_classic_sneak_tells_sight_from_hearing(gm):
    begin(gm, "Classic", "pc Vex stealth +5", "npc Bat spot -40 listen +40", "npc Mole spot -40 listen -40")
    gm.click("Hide", "stealth")
    gm.type("10\n")
    assert [finding for _, finding in gm.tiles("Watchers")] == ["Hears", "0%"]
    gm.tile("Watchers", "Mole")
    gm.menu("Set the distance")
    gm.fill(Feet="30")
    gm.tile("Watchers", "Mole")
    gm.menu("Distracted")
    assert gm.tiles("Watchers")[1][0] == "Mole, 30 ft · distracted, Spot −38, Listen −38"  # 10 - 40 - 3 - 5
    gm.click("Is searched for", "stealth")
    gm.type("\n")
    assert [(roll.who.name, roll.skill) for roll in gm.last.rollers] == [("Mole", "Spot"), ("Mole", "Listen")]
    assert not any(button.isChecked() for button in gm.visible(Button, "stealth"))
    gm.click("Loses cover", "stealth")
    gm.menu("No cover or concealment")
    assert gm.hiding("Vex") is None
    assert "needs better cover" in gm.text("stealth")


def test_fifth_hides_at_a_dc_and_moves_with_no_roll(gm):
    begin(gm, "Fifth", "pc Vex stealth +5", "npc Guard perception +2")
    assert "at DC 15 | 55%" in gm.text("stealth")  # a 10 or more
    gm.click("Hide", "stealth")
    gm.type("10\n")
    assert gm.tiles("Watchers") == [["Guard, Perception 12", "40%"]]  # 13 or more meets 15
    gm.click("Moves", "stealth")
    assert (gm.last.rolls, gm.hiding("Vex").total) == ((), 15)
    gm.panel_menu("stealth", "Read the rule")
    assert gm.window.docks["reference"].is_open
    assert gm.window.session.subject == "hiding"


def test_a_party_hides_and_one_of_them_attacks(gm):
    begin(gm, "Graded", "pc Vex stealth +5", "pc Bo stealth +0", "npc Guard perception +2")
    gm.click("Someone hides", "stealth")
    gm.menu("The whole party")
    gm.type("10 18\n")
    assert [hider for hider, _ in gm.tiles("Hiders")] == ["Vex, Hidden 15", "Bo, Hidden 18"]
    assert gm.tiles("Watchers")[0][1] == "35%"  # 14 or more beats the lower total
    gm.click("Attacks", "stealth")
    gm.menu("Bo")
    assert (gm.hiding("Bo"), gm.hiding("Vex").total) == (None, 15)
    gm.tile("Hiders", "Vex")
    assert gm.window.session.ids == (gm.who("Vex").id,)


def test_twelve_watchers_scroll_and_leave_the_five_actions_in_sight(gm):
    begin(gm, "Classic", "pc Vex stealth +40", "npc Guard x12")
    gm.window.showNormal()
    gm.window.resize(1366, 740)
    gm.given("hide vex 10")
    assert gm.named("Watchers", "stealth").verticalScrollBar().maximum() > 0
    assert gm.window.docks["stealth"].panel.scroller.verticalScrollBar().maximum() == 0
    last = next(button for button in gm.visible(Button, "stealth") if button.text() == "Is searched for")
    assert last.visibleRegion().boundingRect() == last.rect()


def test_an_empty_campaign_is_guided_to_a_hider_and_a_watcher(gm):
    begin(gm, "Graded")
    assert "Add a PC" in gm.text("stealth")
    gm.given("pc Vex")
    gm.click("Add an NPC", "stealth")
    gm.fill(Name="Guard")
    gm.select("Vex")
    assert gm.tiles("Watchers") == [["Guard, Perception 10", "50%"]]
