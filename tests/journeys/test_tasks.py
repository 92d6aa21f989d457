"""Each procedure, through its controls. The sample's first scene is level 5: 10, 15 and 22."""

import pytest

from gmscreen.wording.events import consequences
from gmscreen.wording.titles import title


@pytest.fixture
def gm(gm):
    gm.keys("F4")
    return gm


def roll(gm, who, dice):
    gm.pick("Who", who, "tasks")
    gm.enter(f"Dice of {who}", f"{dice}\n", "tasks")


def test_an_investigation_with_a_blank_to_fill(gm):
    gm.click("Facts", "tasks")
    gm.click("+ Topic", "tasks")
    gm.fill(Topic="Chalk")
    for text, truth in (("It is white", "Add as true"), ("It is blue", "Add as false")):
        gm.enter("A new fact", text)
        gm.click(truth)
    gm.keys("Esc")
    gm.cell("Chalk", "Choose", "tasks")
    gm.enter("Source", "the archive", "tasks")
    roll(gm, "Eli", 2)
    assert "It is white | True | Eli, the archive" in gm.text("tasks")
    gm.cell("False: fill the blank", 0, "tasks")
    gm.type("It is green\n")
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
    gm.click("Their dice", "tasks")
    roll(gm, "Dara", "4 9")
    assert gm.last.rolls[0].outcome.key == "win"


def test_hidden_things_keep_current_and_questions_are_spent(gm):
    assert "DC 13 | Noticed by Ash and Dara" in gm.text("tasks")
    gm.click("+ Effect", "tasks")
    gm.fill(Name="Fog", Worth="-1")
    assert "DC 13 | Noticed by Dara" in gm.text("tasks")
    gm.click("Questions", "tasks")
    gm.cell("What drives them?", "Ask", "tasks")
    roll(gm, "Bree", 1)
    roll(gm, "Bree", 20)
    assert "Bree has used the Insight question" in gm.text("tasks")
    gm.click("New conversation", "tasks")
    gm.click("Roll Insight", "tasks")
    assert gm.last.rolls[0].total == 26


def test_care(gm):
    gm.click("Care", "tasks")
    gm.click("+ Ailment", "tasks")
    gm.fill(Name="Fever")
    gm.cell("Fever", "Treat", "tasks")
    roll(gm, "Eli", 9)
    gm.keys("Ctrl+Shift+J")
    assert "Care (1 due)" in gm.text("tasks")
    gm.cell("Fever", "Recover", "tasks")
    gm.type("1 8\n")
    assert consequences(gm.last) == ["Fever is cured"]
    gm.click("Dying…", "tasks")
    gm.menu("Bree")
    roll(gm, "Eli", 9)
    assert "Bree may use Second Wind" in consequences(gm.last)
    gm.given("npc Cart vehicle", "afflict cart damage Axle")
    gm.cell("Axle", "Mend", "tasks")
    gm.type("16\n")
    assert consequences(gm.last) == ["Axle is cured"]


def test_magic(gm):
    gm.click("Magic", "tasks")
    roll(gm, "Eli", 7)
    assert "and its sources" in gm.text("roller")
    gm.click("Cast a ritual", "tasks")
    roll(gm, "Ash", 7)
    assert "must be trained in Arcana" in gm.text("tasks")


def test_sways_and_a_setback(gm):
    gm.click("More…", "attitude")
    gm.menu("What sways")
    gm.pick("Appeal", "As usual")
    gm.click("Set")
    gm.enter("Dice of Ash", "10\n", "attitude")
    gm.enter("Dice of Ash", "5\n", "attitude")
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
    gm.click("Take 10", "roller")
    gm.click("Roll", "roller")
    assert gm.last.rolls[0].total == 14
    gm.click("Reference", "log")
    assert gm.named("The rule").toPlainText().startswith("Perception")
    gm.enter("Search the rules", "borrow", "reference")
    assert "house rule" in gm.named("The rule").toPlainText()


def test_classics_remainder(gm):
    gm.begin("Classic", "pc Ash use-rope 5 str 14", "pc Bo")
    gm.pick("Skill", "Climb", "roller")
    gm.click("+2 ropes", "roller")
    gm.enter("Dice of Ash", "11\n", "roller")
    assert "15 | Success" in gm.text("roller")
    gm.pick("Skill", "Appraise", "roller")
    gm.click("More…", "roller")
    gm.menu("Name the task")
    gm.fill(Task="gem")
    for _ in range(2):
        gm.enter("Dice of Ash", "2\n", "roller")
    assert "allows no retry" in gm.text("roller")
    gm.click("Party", "roller")
    gm.pick("Skill", "Strength", "roller")
    gm.click("No luck", "roller")
    assert title(gm.last) == "Strength compared: Ash wins"
    gm.keys("Ctrl+E")
    gm.click("+ Skill")
    gm.fill(Name="Pottery", Ranks="3")
    assert gm.campaign.modifier(gm.who("Ash"), "Craft (pottery)") == 3
