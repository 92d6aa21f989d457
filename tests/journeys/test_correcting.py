"""Correcting, retracting and striking out, extra dice, and secret dice in the bar.

The sample's first scene is level 5: 10, 15 and 22. Ash has Athletics +8 and Perception +4.
"""

import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QLabel, QToolButton

from gmscreen.model.log import State
from gmscreen.players import cards
from ui.widgets.buttons import Button
from ui.widgets.fields import Picker
from ui.windows.correction import CorrectionWindow

OLD_CAMPAIGN = Path(__file__).parents[1] / "formats" / "1-graded-evenings"


def totals(gm, number):
    return [roll.total for roll in gm.game.line(number).entry.event.rolls]


def buttons(gm):
    return [button.text() for button in gm.visible(Button) if button.isEnabled()]


def log_rows(gm):
    return {row.line.entry.number: row for row in gm.named("Log entries", "log").rows}


def test_an_old_die_is_corrected_from_the_log_after_a_preview(gm):
    gm.command("ash athletics 1", "bree perception 10")
    gm.open_entry("Ash rolls")
    gm.click("Correct…")
    assert "was 1" in gm.text()
    gm.type("19")
    assert "Was | Ash rolls Athletics · 9 failure" in gm.text()
    assert "Now | Ash rolls Athletics · 27 strong" in gm.text()
    assert totals(gm, 1) == [9]
    gm.keys("Return")
    assert (gm.side, totals(gm, 1), totals(gm, 2)) == (None, [27], [13])
    gm.restart()
    gm.click("Undo")
    assert totals(gm, 1) == [9]
    gm.restart()
    gm.click("Redo")
    assert totals(gm, 1) == [27]
    assert "Redo" not in buttons(gm)


def test_the_result_is_corrected_by_mouse_alone(gm):
    gm.command("ash athletics 1")
    gm.click("Correct", "log")
    gm.press(gm.named("Dice of Ash, Athletics").findChild(QToolButton))
    gm.click("12")
    gm.click("Correct")
    assert "20 | Moderate success" in gm.text("log")


def test_bad_dice_say_why_and_a_called_total_is_taken(gm):
    gm.command("ash athletics 1")
    gm.keys("Ctrl+Shift+K")
    for typed, reason in (("21", "no face 21"), ("3 4", "had 1 die"), ("ten", "is not a die")):
        gm.enter("Dice of Ash, Athletics", f"{typed}\n")
        assert reason in gm.text()
        assert gm.game.entries == 1
    gm.enter("Dice of Ash, Athletics", "=16\n")
    assert totals(gm, 1) == [16]


def test_edge_and_free_dice_are_corrected(gm):
    gm.command("ash athletics edge2 10", "roll 2d6+1")
    gm.keys("Ctrl+Shift+K")
    gm.type("6 5\n")
    gm.open_entry("Ash rolls")
    gm.click("Correct…")
    gm.enter("Dice of Ash, Edge", "4\n")
    assert (totals(gm, 1), totals(gm, 2)) == ([22], [12])


def test_one_of_an_opponents_two_dice_is_corrected(gm):
    gm.begin("Classic", "pc Pim", "npc Odo spot +1 listen +1")
    gm.keys("F3")
    gm.throw("Pim", "10 2 3")
    gm.click("Correct", "log")
    gm.enter("Dice of Odo, Listen", "18\n")
    assert (totals(gm, 3), gm.hiding("Pim")) == ([10, 3, 19], None)


def test_one_hour_of_a_march_is_corrected_as_previewed(gm):
    gm.begin("Classic", "pc Pim fortitude +40", "weather bad", "march x3")
    before = totals(gm, 3)
    gm.keys("Ctrl+Shift+K")
    gm.pick("Hour", "Hour 2")
    gm.enter("Dice of Pim, Fortitude", "=1")
    shown = gm.text()
    gm.keys("Return")
    assert totals(gm, 3) == [before[0], 1]  # Fatigue calls a halt.
    assert gm.who("Pim").health.count("fatigue") == 1
    assert gm.last.changes[0].now in shown
    assert gm.window.bar.open(CorrectionWindow, 3, hour=2).findChild(Picker).value == 2


def test_a_step_that_can_no_longer_be_played_is_named_and_dropped_only_when_overruled(gm):
    gm.command("pc Zed", "zed athletics 10", "ash athletics 10")
    gm.open_entry("Zed joins")
    gm.click("Retract…")
    assert "Entry 2 (Zed rolls Athletics) could no longer be played" in gm.text()
    gm.keys("Return")
    assert gm.game.entries == 3
    gm.click("drop such steps")
    assert gm.text().count("Taken out.") == 2
    gm.click("Retract, and drop 1 later step")
    assert [gm.game.line(number).state for number in (1, 2, 3)] == [State.RETRACTED, State.RETRACTED, State.STANDS]
    assert "Zed" not in [pc.name for pc in gm.campaign.pcs]


def test_the_preview_keeps_up_with_play_and_is_never_clipped(gm):
    gm.command("party perception 1 2 3 4")
    gm.keys("Ctrl+Shift+K")
    gm.type("20")
    gm.given("ash athletics 5")
    for label in gm.visible(QLabel):
        if label.wordWrap():
            assert label.height() >= label.heightForWidth(label.width())
    gm.keys("Return")
    assert totals(gm, 1)[0] == 24
    gm.keys("Ctrl+Shift+K")
    gm.given("undo", "undo")
    assert "Entry 2 has been undone" in gm.text()


def test_the_only_entry_says_that_it_was_undone(gm):
    gm.command("ash athletics 1")
    gm.keys("Ctrl+Shift+K", "Ctrl+Z")
    assert "Entry 1 has been undone" in gm.text()
    gm.keys("Ctrl+Y")
    assert gm.game.line(1).state is State.STANDS
    assert "was 1" in gm.text()


def test_an_entry_of_the_first_format_is_read_and_is_too_old_to_change(idle_gm, tmp_path):
    gm = idle_gm.launch()
    gm.window.campaigns.open(shutil.copytree(OLD_CAMPAIGN, tmp_path / "old"))
    gm.settle()
    assert "Correct" not in gm.text("log").split(" | ")
    gm.panel_menu("log", "Filter the log", "Checks")
    gm.open_entry("rolls")
    gm.click("Correct…")
    assert "is too old to change" in gm.text()
    assert buttons(gm) == ["Close"]


def test_typed_corrections_and_overruling(gm):
    gm.command("pc Zed", "zed athletics 10", "correct 2 15")
    assert totals(gm, 2) == [15 + gm.campaign.modifier(gm.who("Zed"), "Athletics")]
    gm.command("retract 1")
    assert "Entry 2 (Zed rolls Athletics)" in gm.text(gm.window.bar.notice)
    gm.click("Overrule", gm.window.bar.notice)
    assert gm.game.line(2).state is State.RETRACTED


def test_each_fate_of_a_line_is_said(gm):
    gm.command(*(f"{who} perception 10" for who in ("ash", "bree", "dara")), "correct 1 11", "retract 2")
    gm.open_entry("Dara rolls")
    gm.click("Strike out")
    gm.keys("Esc")
    gm.command("eli perception 10", "undo")
    for number, fate in ((1, "Corrected"), (2, "Retracted"), (3, "Struck out"), (7, "Undone")):
        assert fate in log_rows(gm)[number].text
    gm.open_entry("Undone")
    assert "Undone: what it did has been taken back" in gm.text()
    assert buttons(gm) == ["Add note"]


def test_striking_out_says_that_the_effect_stays_and_offers_to_retract(gm):
    before = gm.campaign.attitude(gm.who("Mara Voss"))
    gm.command("talk ash mara debate deceive =0")
    lowered = gm.campaign.attitude(gm.who("Mara Voss"))
    assert lowered != before
    gm.press(gm.window.docks["log"].panel.answer.headline)
    assert "Restore" not in buttons(gm)
    gm.click("Strike out")
    assert "what it did stays done. Retract takes that back too." in gm.text()
    assert "Restore" in buttons(gm)
    assert gm.campaign.attitude(gm.who("Mara Voss")) == lowered
    gm.click("Retract…")
    gm.keys("Return")
    assert gm.campaign.attitude(gm.who("Mara Voss")) == before
    gm.open_entry("Retracted")
    assert "Restore" not in buttons(gm)


def test_extra_dice_are_added_removed_and_take_real_faces(gm):
    gm.panel_menu("roller", "Extra dice", "−1d4")
    gm.click("−1d4", "roller")
    gm.panel_menu("roller", "Extra dice", "Other dice")
    gm.fill(Dice="lots")
    assert "Write the dice as" in gm.text()
    gm.fill(Dice="2d6", Label="song")
    assert "+2d6 song" in gm.text("roller")
    gm.throw("Ash", "10 1 2")
    assert "17 | Moderate success" in gm.text("log")
    assert "+ song 3" in gm.text("log")


@pytest.mark.parametrize(
    ("line", "by_key"),
    [("ash insight secret", True), ("? ash insight secret", False), ("ash stealth vs mara perception", True)],
)
def test_a_secret_die_in_the_bar_changes_nothing_that_the_players_see(gm, line, by_key):
    shown = []
    for die in ("", " 1", " 17"):
        gm.keys("F9", "Ctrl+K")
        gm.type(line + die)
        if by_key:
            gm.keys("F8")
        else:
            gm.click(
                next(name for name in map(Button.accessibleName, gm.visible(Button, "odds")) if "Show" in name), "odds"
            )
        shown.append(gm.window.projector.players.card)
    assert shown[0] != cards.BlankCard()
    assert shown[0] == shown[1] == shown[2]
    assert gm.game.entries == 0
