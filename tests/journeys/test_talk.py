"""A negotiation, with no command bar."""

from ui.widgets import board


def begin(gm, rules, *lines):
    gm.begin(rules, *lines)
    gm.keys("F4")


def landings(gm):
    rungs = [rung.face for (rung,) in gm.named("Attitude ladder", "attitude").rows]
    return {rung.attitude: rung.chance for rung in rungs if rung.chance}


def said(gm):
    return gm.named("Said before", "attitude").accessibleDescription()


def test_classic_shows_and_rolls_every_approach(gm):
    begin(gm, "Classic", "pc Ash", "pc Bo diplomacy +6 intimidate +5", "npc Odo level 4 notes Keeps every draft.")
    assert gm.tiles("Approaches")[:2] == [["Diplomacy +6", "DC 15", "60%"], ["Rushed −4", "DC 15", "10%"]]
    assert landings(gm) == {"Friendly": "60%", "Indifferent": "40%"}
    assert "Keeps every draft." in gm.text("attitude")
    gm.tile("Approaches", "Diplomacy", 2)
    gm.type("8\n")
    assert said(gm) == "Bo, Diplomacy: 14 (indifferent)"
    assert "a second try" in gm.text("attitude")
    gm.tile("Approaches", "Intimidate", 2)
    assert gm.tiles("Approaches")[3][1] == "vs +4, at level 4"
    assert landings(gm) == {"Friendly": "57%", "Indifferent": "43%"}  # 229 of 400, with ties to the higher modifier
    gm.type("12 9\n")
    assert [roll.total for roll in gm.last.rolls] == [17, 13]
    assert "Unfriendly afterwards" in gm.text("attitude")
    gm.click("End the fear", "attitude")
    assert gm.who("Odo").standing.attitude == "Unfriendly"


def test_graded_sways_and_questions(gm):
    begin(gm, "Graded", "pc Ash appeal +5", "pc Bo insight +4", "npc Odo")
    gm.tile("Speaker and sways", "Ash", 1)
    gm.menu("Deceive")
    gm.menu("Sways")
    assert gm.tiles("Approaches")[0][2] == "Deceive ▲"
    gm.tile("Approaches", "Appeal +5", 2)
    gm.type("3 9\n")
    assert "Ash, Appeal to deceive: 14" in said(gm)
    question = gm.campaign.rules.questions["Insight"].texts[1]
    gm.click("Ask an Insight question", "attitude")
    gm.menu(question)
    gm.type("11\n")
    assert gm.last.subject == question
    assert [(roll.who.name, roll.total) for roll in gm.last.rolls] == [("Bo", 15)]
    gm.click("Ask an Insight question", "attitude")
    gm.menu("Sense a lie or a magical influence")
    gm.menu("Bo +4")
    gm.type("5\n")
    assert [(roll.who.name, roll.skill, roll.total, roll.secret) for roll in gm.last.rolls] == [
        ("Bo", "Insight", 9, True)
    ]


def test_the_ladder_follows_the_speaker_and_is_set_by_mouse_or_keys(gm):
    begin(gm, "Graded", "pc Ash appeal +5", "pc Bo", "npc Odo")
    # At level 1 the totals are 8, 12 and 19, and a total of 3 or less loses a step.
    assert landings(gm) == {"Friendly": "35%", "Cooperative": "35%", "Neutral": "30%"}
    gm.tile("Speaker and sways", "Ash")
    gm.menu("Bo")
    assert landings(gm) == {"Friendly": "10%", "Cooperative": "35%", "Neutral": "40%", "Uncooperative": "15%"}
    gm.tile("Attitude ladder", "Hostile")
    assert gm.who("Odo").standing.attitude == "Hostile"
    gm.named("Attitude ladder", "attitude").setFocus()
    gm.keys("Up", "Return")
    assert gm.who("Odo").standing.attitude == "Unfriendly"
    gm.panel_menu("attitude", "Reword what help costs")
    gm.fill(Unfriendly="Wants gold")
    assert "Unfriendly (now), Wants gold" in gm.text("attitude")
    gm.panel_menu("attitude", "What was said before")
    assert "Set by hand → Hostile" in gm.text()


def test_fifth_shows_a_rebuff_until_it_ends_and_offers_a_pocket(gm):
    begin(gm, "Fifth", "pc Ash persuasion +4", "npc Odo")
    gm.tile("Approaches", "Persuasion")
    gm.type("2\n")
    assert "Persuasion +4 | not until Day 2" in gm.text("attitude")
    gm.given("wait 25h")
    gm.unfold("attitude")
    assert "Persuasion +4 | DC 15 | 50%" in gm.text("attitude")
    gm.panel_menu("attitude", "Pick a pocket", "who is unaware")
    gm.type("15\n")
    assert [(roll.who.name, roll.skill) for roll in gm.last.rollers] == [("Ash", "Sleight of Hand")]


def test_larger_text_elides_no_attitude_and_no_cost(gm, monkeypatch):
    gm.window.showNormal()
    gm.window.resize(1366, 740)
    gm.keys("Ctrl+=", "Ctrl+=")
    fits = {}

    def measure(painter, box, text, align):
        fits[text] = painter.fontMetrics().horizontalAdvance(text) <= box.width()

    monkeypatch.setattr(board, "draw_line", measure)
    gm.named("Attitude ladder", "attitude").grab()
    rules = gm.campaign.rules.talk
    assert all(fits[step] and fits[rules.cost(step)] for step in rules.ladder)


def test_a_roll_that_does_not_concern_it_does_not_refresh_it(gm, monkeypatch):
    refreshes = []
    monkeypatch.setattr(gm.window.docks["attitude"].panel, "refresh", lambda: refreshes.append(gm.last))
    gm.given("bree perception 12")
    assert not refreshes
    gm.given("set bree appeal +1")
    assert refreshes
