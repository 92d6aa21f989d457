"""Each procedure, through its controls. The sample's first scene is level 5: 10, 15 and 22."""

import re

import pytest

from gmscreen.narration.events import consequences
from gmscreen.narration.titles import title


@pytest.fixture
def gm(gm):
    gm.keys("F4")
    gm.click("Tasks", "room")
    return gm


def roll(gm, who, dice):
    """Picks her in Cast, which makes her the roller of what is in the tray, and throws."""
    gm.select(who)
    gm.throw(who, dice)


def test_an_investigation_with_a_blank_to_fill(gm):
    gm.click("Facts", "tasks")
    gm.click("+ Topic", "tasks")
    gm.fill(Topic="Chalk")
    for text, truth in (("It is white", "Add as true"), ("It is blue", "Add as false")):
        gm.enter("A new fact", text)
        gm.click(truth)
    gm.keys("Esc")
    gm.select("Eli")
    gm.cell("Chalk", "Investigate…", "tasks")
    gm.menu("Eli: ")
    gm.enter("Source", "the archive", "tasks")
    roll(gm, "Eli", 2)
    assert "True: It is white (Eli, the archive)" in gm.text("tasks")
    gm.enter("Fill the blank", "It is green\n", "tasks")
    gm.cell("Chalk", "Show", "tasks")
    assert sorted(gm.game.card.texts) == ["It is blue", "It is green", "It is white"]


def test_a_lock_and_a_pocket(gm):
    gm.click("Challenges", "tasks")
    gm.click("+ Challenge", "tasks")
    gm.fill(Name="Gate", Successes="2")
    gm.cell("Gate", "Try", "tasks")
    roll(gm, "Dara", 1)
    roll(gm, "Dara", 2)
    assert "Gate, Level 5 | ●○ | ✕○○" in gm.text("tasks")
    roll(gm, "Dara", 2)
    assert "Overcome" in gm.text("tasks")
    gm.click("pocket, unaware", "tasks")
    roll(gm, "Dara", 4)
    assert gm.last.rolls[0].outcome.key == "lose"
    gm.click("pocket, aware", "tasks")
    roll(gm, "Dara", "4 9")
    assert gm.last.rolls[0].outcome.key == "win"


def test_questions_are_spent(gm):
    gm.given("effect scene Fog -1")
    gm.click("Questions", "tasks")
    gm.cell("What drives them?", "Ask", "tasks")
    roll(gm, "Bree", 1)
    gm.cell("What drives them?", "Ask", "tasks")
    gm.type("20\n")
    assert "Bree has used the Insight question" in gm.text("tray")
    gm.click("New conversation", "tasks")
    gm.click("Roll", "tray")
    assert gm.last.rolls[0].total == 26


def test_care(gm):
    gm.select("Ash")
    gm.click("Care", "tasks")
    gm.click("+ Ailment", "tasks")
    gm.fill(Name="Fever")
    gm.click("Healer…", "tasks")
    gm.menu("Eli")
    gm.cell("Fever", "Treat", "tasks")
    gm.throw("Eli", "9")
    gm.keys("Ctrl+Shift+J")
    assert "Care (1 due)" in gm.text("tasks")
    gm.cell("Fever", "Check due", "tasks")
    gm.type("1 8\n")
    assert consequences(gm.last) == ["Fever is cured"]
    gm.click("Dying…", "tasks")
    gm.menu("Bree")
    gm.cell("Dying", "Stabilise", "tasks")
    gm.throw("Eli", "9")
    assert "Bree may use Second Wind" in consequences(gm.last)
    gm.given("npc Cart vehicle", "afflict cart damage Axle")
    gm.cell("Axle", "Mend", "tasks")
    gm.type("16\n")
    assert consequences(gm.last) == ["Axle is cured"]


def test_magic(gm):
    gm.click("Magic", "tasks")
    gm.click("Detect magic", "tasks")
    roll(gm, "Eli", 7)
    assert "and its sources" in gm.text("answer")
    gm.click("Cast a ritual", "tasks")
    roll(gm, "Ash", 7)
    assert "must be trained in Arcana" in gm.text("tray")


def test_sways_and_a_setback(gm):
    gm.click("Appeal", "attitude")
    gm.menu("As usual")
    gm.pick("Speaker", "Ash", "attitude")
    gm.cell("Appeal +", 1, "attitude")
    gm.throw("Ash", "10")
    gm.throw("Ash", "5")
    gm.click("Lose a step", "attitude")
    assert (gm.who("Mara Voss").standing.attitude, gm.who("Mara Voss").standing.progress) == ("Unfriendly", 0)
    assert "Ash, Appeal to bargain: 10 weak" in gm.text("attitude")


def test_house_rules_reach_the_roller_and_the_reference(gm, tmp_path):
    gm.keys("Ctrl+U")
    gm.cell("take-10", "off")
    assert "take-10 | on | house rule" in gm.text()
    gm.cell("Challenge levels", 0)
    gm.cell("22", 1)
    gm.type("16\n")
    assert "out of order" in gm.text()
    gm.when_asked(tmp_path / "rules.json")
    gm.click("Export…")
    gm.click("Reset all")
    gm.when_asked(tmp_path / "rules.json")
    gm.click("Load…")
    gm.click("Done")
    gm.keys("F2")
    gm.click("Ash", "roller")
    gm.click("Take 10", "tray")
    gm.click("Roll", "tray")
    assert gm.last.rolls[0].total == 14
    gm.click("Reference", "log")
    assert gm.named("The rule").toPlainText().startswith("Perception")
    gm.enter("Search the rules", "borrow", "reference")
    assert "house rule" in gm.named("The rule").toPlainText()


def test_classics_remainder(gm):
    gm.begin("Classic", "pc Ash use-rope 5 str 14", "pc Bo")
    gm.keys("F2")
    gm.pick("Skill", "Climb", "roller")
    gm.click("+2 ropes", "tray")
    gm.throw("Ash", "11")
    assert "15 | Success" in gm.text("answer")
    gm.pick("Skill", "Appraise", "roller")
    gm.click("More…", "tray")
    gm.menu("Name the task")
    gm.fill(Task="gem")
    for _ in range(2):
        gm.throw("Ash", "2")
    assert "allows no retry" in gm.text("tray")
    gm.click("Party", "roller")
    gm.pick("Skill", "Strength", "roller")
    gm.click("No luck", "roller")
    assert title(gm.last) == "Strength compared: Ash wins"
    gm.keys("Ctrl+E")
    gm.click("+ Skill")
    gm.fill(Name="Pottery", Ranks="3")
    assert gm.campaign.modifier(gm.who("Ash"), "Craft (pottery)") == 3


def test_what_the_rules_forbid_is_said_before_the_roll(gm):
    gm.begin("Classic", "pc Ash disable-device 5")
    gm.keys("F2")
    gm.pick("Skill", "Disable Device", "roller")
    entries = gm.game.entries
    assert "Overrule" not in gm.text("tray")
    gm.click("Take 20", "tray")
    assert "Disable Device" in gm.window.tray.objection.text()
    assert "Overrule" in gm.text("tray")
    gm.click("Roll", "tray")
    assert gm.game.entries == entries
    gm.click("Overrule", "tray")
    gm.click("Roll", "tray")
    assert gm.last.rolls[0].total == 25
    assert len(gm.last.overruled) == 1


@pytest.mark.parametrize("rules", ["Graded", "Classic"])
def test_the_reference_shows_no_rule_id(gm, rules):
    gm.begin(rules)
    gm.keys("Ctrl+0")
    articles = gm.named("Article", "reference")
    read = {gm.named("The rule", "reference").toPlainText()}
    for place in range(articles.count()):
        gm.pick("Article", articles.itemText(place), "reference")
        read.add(gm.named("The rule", "reference").toPlainText())
    assert len(read) == articles.count()
    assert re.findall(r"\b[CG]\d+\b", " ".join(read)) == []
