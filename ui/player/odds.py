"""Drawing the cards of odds: a bar for each roller, a histogram, or curves."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPen

from gmscreen import exact
from gmscreen.formatting import percent
from gmscreen.players import cards
from gmscreen.players.percentages import agreeing

from .. import theme
from ..widgets.text import CENTRE, RIGHT
from .bars import draw_bar, fills_of
from .canvas import INNER_WIDTH, MARGIN, UNDER_TITLE, WIDTH, Canvas, Key, across

_BARS_HEIGHT = 580
_MOST_LABELS = 16
_MOST_ADDED_UP = 9
_WIDEST_COLUMN = 360


def draw_odds(canvas: Canvas, card: cards.OddsCard) -> None:
    bar = card.bars[0]
    if card.by_roller and len(card.bars) > 1:
        canvas.title(card.title, card.subtitle)
        _draw_rollers(canvas, card.bars)
    elif card.by_roller:
        canvas.title(f"{card.title} · {bar.who} {bar.modifier}".strip())
        _draw_one_bar(canvas, bar, card.subtitle)
    elif [share.tone for share in bar.shares] == ["failure", "strong"]:
        canvas.title(f"{card.title} · {bar.who}")
        _draw_one_bar(canvas, bar, card.subtitle.partition(" ")[2])  # The subtitle starts with the headline.
    else:
        canvas.title(f"{card.title} · {bar.who}", card.subtitle)
        _draw_histogram(canvas, bar)


def _best_first(bar: cards.Bar) -> tuple[list[cards.Share], list[str]]:
    """The outcomes in the order in which they are drawn, and their percentages."""
    figures = agreeing([exact.read(share.chance) for share in bar.shares], exact.read(bar.headline))
    return list(reversed(bar.shares)), figures[::-1]


def _draw_one_bar(canvas: Canvas, bar: cards.Bar, meaning: str) -> None:
    """The headline, large, over one bar. Each outcome is named under it with its chance."""
    canvas.line(across(165, 280), percent(exact.read(bar.headline)), 240, align=CENTRE, bold=True)
    canvas.line(across(430, 70), meaning, 52, "muted", CENTRE)
    shares, figures = _best_first(bar)
    draw_bar(canvas, across(545, 120), shares, [[figure] for figure in figures], 52)
    possible = [(share, figure) for share, figure in zip(shares, figures, strict=True) if share.chance != "0"]
    width = INNER_WIDTH / len(possible)
    for place, (share, figure) in enumerate(possible):
        box = QRectF(MARGIN + place * width, 700, width, 75)
        canvas.line(box, figure, 64, share.tone, CENTRE, bold=True)
        canvas.line(box.translated(0, 68), theme.starred(share.label, share.tone), 40, align=CENTRE)


def _draw_rollers(canvas: Canvas, bars: Sequence[cards.Bar]) -> None:
    step = min(150, _BARS_HEIGHT / len(bars))
    height = step * 0.76
    size = min(56, step * 0.6)
    top = UNDER_TITLE + (_BARS_HEIGHT - step * len(bars)) / 3
    for bar in bars:
        canvas.line(QRectF(MARGIN, top, 370, height), bar.who, size, bold=True)
        canvas.line(QRectF(MARGIN + 370, top, 90, height), bar.modifier, size * 0.8, "muted", RIGHT)
        shares, figures = _best_first(bar)
        draw_bar(canvas, QRectF(560, top, 770, height), shares, [[each] for each in figures], min(40, size * 0.78))
        headline = percent(exact.read(bar.headline))
        canvas.line(QRectF(1340, top, 180, height), headline, size * 1.15, align=RIGHT, bold=True)
        top += step
    possible = {share.outcome for bar in bars for share in bar.shares if share.chance != "0"}
    shares, _ = _best_first(bars[0])
    fills = zip(shares, fills_of(shares), strict=True)
    keys = [Key(theme.starred(share.label, share.tone), fill) for share, fill in fills if share.outcome in possible]
    canvas.legend(keys, top + 10)


def _draw_histogram(canvas: Canvas, bar: cards.Bar) -> None:
    """A column for each outcome, without those at either end that cannot happen."""
    chances = [exact.read(share.chance) for share in bar.shares]
    # Many equal chances must read alike, even if they then do not add up to 100.
    figures = _best_first(bar)[1][::-1] if len(chances) <= _MOST_ADDED_UP else [percent(each) for each in chances]
    possible = [place for place, chance in enumerate(chances) if chance]
    places = range(possible[0], possible[-1] + 1)
    width = min(_WIDEST_COLUMN, INNER_WIDTH / len(places))
    columns_per_label = (len(places) - 1) // _MOST_LABELS + 1
    label_width = width * columns_per_label
    label_size = canvas.size_to_fit([bar.shares[place].label for place in places], label_width, 48)
    figure_size = canvas.size_to_fit(figures, label_width, 56, bold=True)
    highest = max(chances)
    for number, place in enumerate(places):
        share = bar.shares[place]
        left = (WIDTH - width * len(places)) / 2 + number * width
        height = float(chances[place] / highest) * 450
        column = QRectF(left + width * 0.08, 760 - height, width * 0.84, height)
        canvas.block(column, QColor(theme.FILLS[share.tone]), radius=6)
        if number % columns_per_label == 0:
            label = QRectF(left + (width - label_width) / 2, 770, label_width, 70)
            canvas.line(label, share.label, label_size, align=CENTRE)
            canvas.line(label.translated(0, -80 - height), figures[place], figure_size, align=CENTRE, bold=True)


def draw_curves(canvas: Canvas, card: cards.CurvesCard) -> None:
    canvas.title(card.title, card.subtitle)
    area = QRectF(200, UNDER_TITLE + 20, 1320, 450)
    step = area.width() / max(1, len(card.places) - 1)
    for percentage in (0, 25, 50, 75, 100):
        y = area.bottom() - area.height() * percentage / 100
        canvas.line(QRectF(MARGIN - 20, y - 25, 125, 50), f"{percentage}%", 32, "muted", RIGHT)
        canvas.painter.fillRect(QRectF(area.left(), y - 1, area.width(), 2), theme.dark("control"))
    for number, place in enumerate(card.places):
        if number == 0 or place % 5 == 0:
            label = QRectF(area.left() + number * step - 50, area.bottom() + 6, 100, 50)
            canvas.line(label, str(place), 32, "muted", CENTRE)
    canvas.line(QRectF(area.left(), area.bottom() + 50, area.width(), 50), card.axis, 32, "muted", CENTRE)
    keys = []
    for number, curve in enumerate(card.curves):
        colour = theme.line_colour(number, "dark")
        points = [
            QPointF(area.left() + place * step, area.bottom() - area.height() * float(exact.read(chance)))
            for place, chance in enumerate(curve.chances)
        ]
        canvas.painter.setPen(QPen(colour, 7, theme.line_style(number)))
        canvas.painter.drawPolyline(points)
        keys.append(Key(curve.who, colour))
    canvas.legend(keys, 815)
