"""What the players' screen says, and how its window opens."""

from fractions import Fraction

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from gmscreen.players import cards, sharing
from gmscreen.players.order import order
from gmscreen.players.percentages import percentages
from ui.player.canvas import Canvas
from ui.player.painting import picture


@pytest.fixture
def written(qapp, monkeypatch):
    """The lines of text on a card."""

    def lines_of(card):
        lines = []
        with monkeypatch.context() as patch:
            patch.setattr(Canvas, "line", lambda self, box, text, *more, **named: lines.append(text))
            picture(card)
        return lines

    return lines_of


@pytest.mark.parametrize(
    ("chances", "headline", "figures"),
    [
        ("17/40 23/40", [1], "42% 58%"),
        ("1/3 1/3 1/3", [], "34% 33% 33%"),
        ("1/8 1/8 3/8 3/8", [2, 3], "13% 12% 38% 37%"),
        ("1/400 0 399/400", [2], "<1% 0% >99%"),
    ],
)
def test_shares_add_up_to_100_and_to_their_headline(chances, headline, figures):
    assert percentages([Fraction(each) for each in chances.split()], headline) == figures.split()


def test_a_sneak_is_named_and_its_figures_agree(written):
    shares = (cards.Share("visible", "17/40", "Seen", "failure"), cards.Share("hidden", "23/40", "Hidden", "strong"))
    card = cards.OddsCard("Stealth", "58% hides", (cards.Bar("Vex", "", shares, "23/40"),))
    assert written(card) == ["Stealth · Vex", "", "58%", "hides", "58%", "Hidden", "42%", "Seen"]


def test_a_result_counts_the_rolls_that_it_has_no_room_for(written):
    rolls = tuple(cards.Shown(f"PC {number}", "Climb", 9, "", "", "neutral") for number in range(23))
    assert {roll.who for roll in rolls[:20]} <= set(written(cards.ResultCard(rolls[:20])))
    assert "And 3 more rolls before these" in written(cards.ResultCard(rolls))


def test_a_choice_names_a_narrow_risk_and_a_secret_one_has_no_figure(written):
    shares = (cards.Share("", "49/50", "It opens", "strong"), cards.Share("", "1/50", "The needle", "failure"))
    card = cards.ChoicesCard(
        "How?", (cards.ChoiceOption("Pick", "Pim", "49/50", shares), cards.ChoiceOption("Ask", "Bo", "", ()))
    )
    assert written(card)[2:] == ["98%", "Pick", "Pim · The needle: 2%", "?", "Ask", "Bo"]


def test_each_option_gets_a_bar_or_a_curve_if_the_target_is_secret(gm):
    gm.panel_menu("odds", "What if", "Options")
    gm.click("Show these odds", "odds")
    chances = {bar.who: Fraction(bar.headline) for bar in gm.game.card.bars}
    assert chances["Advantage"] == 1 - (1 - chances["As set"]) ** 2
    assert chances["Disadvantage"] == chances["As set"] ** 2
    gm.window.session.choose_options(secret=True)
    gm.settle()
    gm.click("Show these odds", "odds")
    assert [curve.who for curve in gm.game.card.curves][:3] == ["As set", "Advantage", "Disadvantage"]


def test_the_risk_of_the_road_does_not_tell_that_they_are_lost(gm):
    shown = []
    gm.begin("Graded", "pc Ash", "journey Far 6mi", "map off")
    for face in (1, 20):
        gm.given(f"navigate ash {face}", "march")
        shown.append((bool(gm.campaign.road.lost), sharing.road_ahead(gm.campaign)))
        gm.given("undo", "undo")
    card = shown[0][1]
    assert shown == [(True, card), (False, card)]
    (risk,) = card.risks
    assert risk.when == "by hour 9" and Fraction(risk.chance) > 0


def test_with_one_screen_it_is_a_plain_window_and_its_card_can_be_copied(gm, monkeypatch):
    monkeypatch.setattr(gm.window.projector, "others", list)
    players = gm.window.projector.players
    gm.keys("F8")
    assert gm.window.top.sees.text() == "Players’ screen is off"
    assert "The players cannot see this" in gm.text()
    gm.click("Open it")
    assert "The players cannot see this" not in gm.text()
    assert (players.isVisible(), players.isFullScreen()) == (True, False)
    assert players.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    assert gm.window.top.sees.text() == "Players see the odds"
    picture(gm.game.card)  # Qt smooths large letters a little differently the first time that it draws them.
    gm.keys("Shift+F9")
    assert gm.app.clipboard().image() == picture(gm.game.card)
    gm.keys("F12")
    assert (players.isVisible(), gm.window.top.sees.text()) == (False, "Players’ screen is off")


def test_a_line_that_can_shrink_to_fit_is_not_cut_short(qapp, monkeypatch):
    text = "to Lady Wilhelmina of the Manor · Isaude, Persuasion with advantage"
    room = []

    def measure(painter, box, *_):
        room.append(box.width() - painter.fontMetrics().horizontalAdvance(text))

    monkeypatch.setattr("ui.player.canvas.draw_line", measure)
    image = QImage(8, 8, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        canvas = Canvas(painter)
        whole = canvas.use_font(36).horizontalAdvance(text)
        for width in range(whole * 2 // 3, whole, 7):
            canvas.line(QRectF(0, 0, width, 50), text, 36)
    assert min(room) >= 0


def test_wound_words_are_whole_and_of_one_size(qapp, quick, monkeypatch):
    table = quick("fifth")
    table("pc Ash", *(f"npc Orc{letter} hp 20" for letter in "abcdefghijklm"), "fight ash:=40 orca:=39")
    table("hurt orca 1", "hurt orcb 5", "hurt orcc 16")
    sizes = {}

    def measure(painter, box, text, *_):
        assert painter.fontMetrics().horizontalAdvance(text) <= box.width()
        sizes[text] = painter.font().pixelSize()

    monkeypatch.setattr("ui.player.canvas.draw_line", measure)
    picture(order(table.campaign))
    assert sizes["scratched"] == sizes["hurt"] == sizes["badly hurt"]
