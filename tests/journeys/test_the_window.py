"""Themes, the keyboard, and trouble."""

import json
import re

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QWidget

from ui import theme
from ui.screens import screen_of
from ui.windows.help import HelpWindow


def in_front(gm):
    return {name for name, dock in gm.window.docks.items() if dock.in_front}


def test_her_layout_theme_and_text_size_come_back(gm):
    gm.panel_menu("attitude", "Close this panel")
    gm.keys("Ctrl+L")
    gm.type("Mine\n")
    gm.keys("Esc", "Ctrl+Shift+T", "Ctrl+=")
    hers = in_front(gm)
    gm.restart()
    assert (in_front(gm), theme.colour("panel").name(), theme.em(1)) == (hers, "#ffffff", 14)
    gm.keys("Ctrl+Shift+L")
    assert in_front(gm) == hers | {"attitude"}
    gm.keys("Ctrl+L")
    gm.cell("Mine", "Use")
    assert in_front(gm) == hers


@pytest.mark.parametrize(
    "change", [None, {"docks": "AAAA", "geometry": "////", "layout": "X", "text_size": 900, "theme": 1}]
)
def test_damaged_settings_fall_back(gm, change):
    gm.given("pc Zed")
    gm.quit()
    path = gm.home / "settings.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change) if change else '{"the')
    gm.launch()
    assert (gm.who("Zed").pc, len(in_front(gm)), theme.em(1), screen_of(gm.window).name()) == (True, 9, 13, "Laptop")


def test_a_stranded_panel_is_pulled_onto_a_screen(gm):
    gm.window.docks["log"].setFloating(True)
    gm.window.docks["log"].move(9000, 9000)
    gm.restart()
    log = gm.window.docks["log"]
    assert log.isFloating()
    assert gm.app.screenAt(log.geometry().center())


def test_tab_goes_round_every_panel_and_each_action_has_its_own_keys(gm):
    start = gm.focus()
    seen = set()
    for _ in range(150):
        gm.keys("Tab")
        seen |= {name for name, dock in gm.window.docks.items() if dock.isAncestorOf(gm.focus())}
        if gm.focus() is start:
            break
    assert (gm.focus(), seen) == (start, in_front(gm))
    keys = [keys.toString() for action in gm.window.bar.finder.menu_actions for keys in action.sequences]
    assert all(keys) and len(set(keys)) == len(keys)
    gm.keys("Shift+F1")
    assert all(word in gm.side.text.toPlainText() for word in ("Ctrl+K", "march [x6|day|goal]"))


def test_help_opens_at_the_panel_in_use_and_follows_links_within_the_manual(gm):
    for keys, page in (("F5", "travel.md"), ("Ctrl+Shift+V", "maps.md"), ("F6", "preparing.md")):
        gm.keys(keys, "F1")
        assert gm.side.address == page
        gm.keys("Esc")
    gm.keys("Ctrl+I", "F1")
    (manual,) = (each for each in gm.window.findChildren(HelpWindow) if each.isVisible())
    assert manual.address == "importing.md"
    for link in ("https://example.invalid/maps.md", "../README.md", "reference/commands.md#verbs", "../risk.md"):
        manual.text.anchorClicked.emit(QUrl(link))
    assert manual.address == "risk.md#"
    manual.back.click()
    assert (manual.pages.currentItem().text(), manual.text.verticalScrollBar().value() > 0) == ("Commands", True)
    QTest.keyClicks(manual.search, "conflicted")
    assert "Conflicted copies" in manual.text.toPlainText()


def test_the_wheel_changes_no_value(gm):
    picker = gm.named("Skill", "roller")
    none = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    wheel = QWheelEvent(
        QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, -120), *none, Qt.ScrollPhase.NoScrollPhase, False
    )
    gm.app.sendEvent(picker, wheel)
    assert (picker.currentText(), gm.game.entries) == ("Perception +4", 0)


def test_the_arrow_to_the_next_scene_stays_under_the_mouse(gm):
    place = gm.named("Next scene").pos()
    gm.click("Next scene")
    assert (gm.campaign.scene.name, gm.named("Next scene").pos()) == ("The Brine and Barrel", place)


def test_nothing_runs_while_idle(gm):
    gm.command("party perception")
    assert [timer for timer in gm.window.findChildren(QTimer) if timer.isActive() and not timer.isSingleShot()] == []


@pytest.mark.parametrize("name", theme.THEMES)
def test_text_has_a_contrast_of_4_5_to_1(qapp, name):
    def light(colour):
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()[:3])
        return sum(share * c for share, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True)) + 0.05

    def washed(tone):
        under = theme.colour("panel").getRgbF()
        over = theme.tint(tone).getRgbF()
        return QColor.fromRgbF(*(u + (o - u) * over[3] for u, o in zip(under[:3], over[:3], strict=True)))

    theme.apply(qapp, name, 12)
    grounds = [theme.colour(each) for each in ("window", "panel", "field", "control", "chosen")]
    pairs = [(theme.colour(ink), ground) for ink in ("text", "muted") for ground in grounds]
    pairs += [(theme.colour(ink), g) for ink in theme.FILLS for g in (washed(ink), *grounds[:3])]
    pairs += [
        (QColor(theme.INK), fill)
        for fill in theme.spread_fills(
            ["failure", "failure", "weak", "strong", "strong", "moderate", "neutral", "neutral"]
        )
    ]
    ratios = [max(light(a), light(b)) / min(light(a), light(b)) for a, b in pairs]
    assert min(ratios) >= 4.5


def test_an_unexpected_error_is_written_down_and_play_goes_on(gm, monkeypatch):
    monkeypatch.setattr("sys.excepthook", gm.launcher.report)
    gm.keys("Shift+F5")
    with monkeypatch.context() as broken:
        broken.setattr("gmscreen.features.travel.march.pace", lambda campaign: 1 / 0)
        gm.click("Roll", "roller")
    assert "errors.log" in gm.text(gm.window.bar.notice)
    assert "ZeroDivisionError" in (gm.home / "errors.log").read_text(encoding="utf-8")
    gm.click("Roll", "roller")
    assert (gm.campaign.road.hours, gm.game.entries) == (1, 1)


def choose(text):
    return lambda box: QTest.mouseClick(
        next(b for b in box.findChildren(QAbstractButton) if text in b.text()), Qt.MouseButton.LeftButton
    )


def test_not_saved_plays_on_asks_before_closing_and_moves(gm, tmp_path):
    (gm.game.store.folder / "campaign.json").write_bytes(b"somebody's work")
    gm.command("pc Zed", "zed arcana 5")
    assert "Not saved" in gm.text(gm.window.top)
    gm.when_asked(choose("Keep playing"))
    gm.keys("Ctrl+Q")
    assert gm.window.isVisible()
    gm.when_asked(tmp_path)
    gm.click("Save to another folder")
    assert "Not saved" not in gm.text(gm.window.top)
    gm.restart()
    assert (gm.game.store.folder.parent, gm.game.entries, gm.who("Zed").pc) == (tmp_path, 2, True)


def test_it_keeps_trying(idle_gm, qtbot, monkeypatch):
    monkeypatch.setattr("ui.topbar.RETRY_SECONDS", 0)
    gm = idle_gm.launch()
    path = gm.game.store.folder / "campaign.json"
    path.write_bytes(b"somebody's work")
    gm.command("pc Zed")
    path.write_bytes(gm.game.store.saved)
    qtbot.waitUntil(lambda: "Not saved" not in gm.text(gm.window.top))
    assert b"Zed" in (gm.game.store.folder / "campaign.json").read_bytes()


def test_a_damaged_campaign_is_explained_and_restored_at_launch(gm):
    gm.given("pc Zed", "pc Yan")
    path = gm.game.store.folder / "campaign.json"
    said = []
    gm.quit()
    path.write_bytes(path.read_bytes()[:99])

    def read_and_restore(dialog):
        said.append(gm.text(dialog))
        gm.cell("Harbour", "Restore", dialog)

    gm.when_asked(read_and_restore)
    gm.launch()
    assert "cut short" in said[0]
    assert gm.campaign.pcs[-1].name == "Zed"


def test_the_log_reads_on_as_it_is_scrolled(gm):
    gm.given(*(f"note Entry {number}" for number in range(1, 101)))
    entries = gm.named("Log entries", "log")
    assert len(entries.rows) < 50
    entries.setFocus()
    for _ in range(6):
        gm.keys("End")
    numbers = [re.search(r"Entry (\d+)", row.text)[1] for row in entries.rows]
    assert numbers == [str(number) for number in range(99, 0, -1)]  # The newest is the top card.


def test_a_form_opens_tall_enough_for_its_wrapped_rows(gm):
    gm.keys("Ctrl+Shift+E")
    form = gm.side
    boxes = gm.visible(QCheckBox)
    assert len({box.mapTo(form, QPoint()).y() for box in boxes}) > 1
    assert form.scroller.verticalScrollBar().maximum() == 0
    assert all(box.visibleRegion().boundingRect() == box.rect() for box in boxes)
    parts = gm.visible(QWidget, form.scroller.widget())
    lowest = max(part.mapTo(form.scroller, part.rect().bottomLeft()).y() for part in parts)
    assert form.scroller.height() - lowest < theme.em(3)


@pytest.mark.parametrize("typed", ["1417", "DC 1417", "level 1417"])
def test_a_target_out_of_range_is_refused_and_the_roll_stays(gm, typed):
    gm.begin("Classic", "pc Ann")
    gm.enter("Target", f"{typed}\n", "roller")
    assert "not 1,417" in gm.text("roller")
    gm.throw("Ann", "15")
    assert [(roll.target, roll.succeeded) for roll in gm.last.rolls] == [("DC 15", True)]
