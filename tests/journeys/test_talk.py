"""A negotiation, with no command bar."""


def begin(gm, rules, *lines):
    gm.begin(rules, *lines)
    gm.click("Talk", gm.window)


def test_classic_shows_and_rolls_every_approach(gm):
    begin(gm, "Classic", "pc Ash", "pc Bo diplomacy +6 intimidate +5", "npc Odo level 4 notes Keeps every draft.")
    shown = gm.text("attitude")
    assert "Diplomacy +6 | DC 15 | 60%" in shown
    assert "against nerve +4" in shown
    assert "Keeps every draft." in shown
    gm.cell("Diplomacy +6", 2, "attitude")
    gm.type("8\n")
    assert "Bo, Diplomacy: 14 indifferent" in gm.text("attitude")
    assert "a second try" in gm.text("attitude")
    gm.cell("Intimidate +5", 2, "attitude")
    gm.type("12 9\n")
    assert [roll.total for roll in gm.last.rolls] == [17, 13]
    assert "Unfriendly afterwards" in gm.text("attitude")
    gm.click("End the fear", "attitude")
    assert gm.who("Odo").standing.attitude == "Unfriendly"


def test_graded_sways_and_questions(gm):
    begin(gm, "Graded", "pc Ash appeal +5", "pc Bo insight +4", "npc Odo")
    gm.click("Deceive", "attitude")
    gm.menu("Works well")
    gm.cell("Appeal +5", 2, "attitude")
    gm.type("3 9\n")
    assert "Ash, Appeal to deceive: 14" in gm.text("attitude")
    question = gm.campaign.rules.questions["Insight"].texts[1]
    gm.click("Insight question…", "attitude")
    gm.menu(question)
    gm.type("11\n")
    assert gm.last.subject == question
    assert [(roll.who.name, roll.total) for roll in gm.last.rolls] == [("Bo", 15)]


def test_more_opens_at_its_button(gm):
    begin(gm, "Graded", "pc Ash", "npc Odo")
    button = gm.named("More…", "attitude")
    gm.press(button)
    corner = button.mapToGlobal(button.rect().bottomLeft())
    assert gm.app.activePopupWidget().geometry().adjusted(-9, -9, 9, 9).contains(corner)
    gm.keys("Escape")
