"""Each procedure, through its controls. The sample's first scene is level 5: 10, 15 and 22."""

import re

import pytest
from PySide6.QtCore import Qt

from gmscreen.narration.titles import title


def follow(gm, text):
    gm.follow(gm.window.docks["room"].panel.view, text)


def page(gm):
    """The room's words, with single spaces."""
    return " ".join(gm.window.docks["room"].panel.view.toPlainText().split())


def roll(gm, who, dice):
    """Selects a character in Cast, who then makes the loaded roll, and throws."""
    gm.select(who)
    gm.throw(who, dice)


def test_an_investigation_with_a_blank_to_fill(gm):
    gm.panel_menu("room", "Add a topic")
    gm.fill(Topic="Chalk")
    for text, truth in (("It is white", "Add as true"), ("It is blue", "Add as false")):
        gm.enter("A new fact", text)
        gm.click(truth)
    gm.keys("Esc")
    gm.select("Eli")
    follow(gm, "Chalk menu")
    gm.menu("from a named source")
    gm.pick("Skill", "Research")
    gm.fill(Source="the archive")
    gm.throw("Eli", 2)
    assert "True: It is white (Eli, the archive)" in page(gm)
    follow(gm, "Fill the blank")
    gm.type("It is green\n")
    follow(gm, "Show the players")
    assert sorted(gm.game.card.texts) == ["It is blue", "It is green", "It is white"]


def test_a_topic_of_another_scene_is_listed_once_it_comes_up(gm):
    assert "TO INVESTIGATE" not in page(gm)
    gm.panel_menu("room", "Topics of other scenes", "The Factor", "Investigate: Ash", "Research")
    gm.type("20\n")
    assert "True: He buys chalk by the cartload, and owns no kiln. (Ash)" in page(gm)


def test_a_lock_counts_successes_and_whose_failures(gm):
    gm.panel_menu("room", "Strongbox", "Remove")
    gm.panel_menu("room", "Add a lock")
    gm.fill(Name="Gate", Successes_needed="2")
    follow(gm, "Sleight of Hand")
    gm.throw("Dara", 1)
    gm.throw("Dara", 2)
    assert "Gate ●○" in page(gm)
    assert "Failures: Dara 1 of 3" in page(gm)
    gm.panel_menu("room", "Gate", "Set the failures", "Eli", "2 of 3")
    assert "Failures: Dara 1 of 3, Eli 2 of 3" in page(gm)
    gm.select("Ash")
    follow(gm, "Gate menu")
    gm.menu("Try another skill: Ash")
    gm.menu("Athletics")
    gm.throw("Ash", 10)
    assert "Gate ●● overcome" in page(gm)
    gm.panel_menu("room", "Gate", "Set the successes", "0 of 2")
    assert "Gate ○○ Sleight of Hand" in page(gm)


def test_a_perception_question_is_spent(gm):
    gm.select("Bree")
    follow(gm, "Ask a Perception question")
    gm.menu("What is coming?")
    gm.throw("Bree", 1)
    assert "Bree asked: What is coming?" in page(gm)
    follow(gm, "Ask a Perception question")
    said = [action.text() for action in gm.app.activePopupWidget().actions()]
    assert [text.partition(" · ")[0] for text in said if " asks" in text] == ["Dara asks", "Ash asks", "Eli asks"]
    gm.menu("Eli asks")
    gm.menu("What is coming?")
    gm.throw("Eli", 1)
    assert "Eli asked: What is coming?" in page(gm)


def test_sways_and_a_setback(gm):
    gm.keys("F4")
    gm.panel_menu("attitude", "What sways or galls", "Appeal", "As usual")
    gm.panel_menu("attitude", "Who speaks", "Ash")
    gm.tile("Approaches", "Appeal +", 1)
    gm.throw("Ash", "10")
    assert gm.last.rollers[0].outcome.key == "weak"
    gm.throw("Ash", "5")
    gm.panel_menu("attitude", "Lose a step")
    assert (gm.who("Mara Voss").standing.attitude, gm.who("Mara Voss").standing.progress) == ("Unfriendly", 0)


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
    gm.select("Ash")
    gm.panel_menu("roller", "Options", "Take 10")  # In a wide font it does not fit in the row.
    gm.click("Roll", "roller")
    assert gm.last.rolls[0].total == 14
    gm.click("Rules", "room")
    assert gm.named("The rule").toPlainText().startswith("Perception")
    gm.enter("Search the rules", "borrow", "reference")
    assert "house rule" in gm.named("The rule").toPlainText()


def test_classics_remainder(gm):
    gm.begin("Classic", "pc Ash use-rope 5 str 14", "pc Bo")
    gm.keys("F2")
    gm.pick("Skill", "Climb", "roller")
    gm.click("+2 ropes", "roller")
    gm.throw("Ash", "11")
    assert (gm.last.rolls[0].total, gm.last.rolls[0].succeeded) == (15, True)
    gm.pick("Skill", "Appraise", "roller")
    gm.panel_menu("roller", "The task", "Name the task")
    gm.fill(Task="gem")
    for _ in range(2):
        gm.throw("Ash", "2")
    assert "allows no retry" in gm.text("roller")
    gm.select("Bo", Qt.KeyboardModifier.ControlModifier)
    gm.pick("Skill", "Strength", "roller")
    gm.panel_menu("roller", "without luck")
    assert title(gm.last) == "Strength compared: Ash wins"
    gm.keys("Ctrl+E")
    gm.click("Add a skill")
    gm.fill(Name="Pottery", Ranks="3")
    assert gm.campaign.modifier(gm.who("Ash"), "Craft (pottery)") == 3


def test_what_the_rules_forbid_is_said_before_the_roll(gm):
    gm.begin("Classic", "pc Ash disable-device 5")
    gm.keys("F2")
    gm.pick("Skill", "Disable Device", "roller")
    entries = gm.game.entries
    assert "Overrule" not in gm.text("roller")
    gm.click("Take 20", "roller")
    assert "20" in gm.text("roller")
    assert "Overrule" in gm.text("roller")
    gm.click("Roll", "roller")
    assert gm.game.entries == entries
    gm.click("Overrule", "roller")
    gm.click("Roll", "roller")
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


def test_the_reference_follows_the_roll_and_marks_stand_ins(gm):
    follow(gm, "Sleight of Hand")
    gm.click("Rules", "room")
    assert gm.named("The rule", "reference").toPlainText().startswith("Locks, traps")
    gm.enter("Search the rules", "rank", "reference")
    assert "A stand-in is the app’s own figure" in gm.named("The rule", "reference").toPlainText()
