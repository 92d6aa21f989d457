"""The log's card on sitting down again."""

from PySide6.QtWidgets import QTextBrowser


def test_a_played_campaign_opens_on_last_time_until_the_first_action(gm):
    gm.begin("Classic", "pc Ash", "npc Odo", "talk ash odo diplomacy 15", "effect ash bless +1 until:2h")
    gm.given("effect ash marked +0")
    gm.restart()
    assert "Conditions: Ash (bless +1, marked)".lower() in gm.text("log").lower()
    for text in ("Last time: Opening scene", "Odo Indifferent → Friendly", "bless ends"):
        assert text.lower() in gm.text("log").lower()
    gm.click("Recap…", "log")
    (page,) = gm.visible(QTextBrowser)
    assert "Odo, who went from Indifferent to Friendly" in page.toPlainText()
    assert "The rolls" not in page.toPlainText()
    gm.click("With the rolls")
    assert "The rolls" in page.toPlainText()
    gm.given("ash climb 12")
    assert "Last time" not in gm.text("log")
