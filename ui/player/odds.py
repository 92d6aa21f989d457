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
from .canvas import INNER_WIDTH, MARGIN, UNDER_TITLE, Canvas, Key

_BARS_HEIGHT = 580
_MOST_LABELS = 16


def draw_odds(canvas: Canvas, card: cards.OddsCard) -> None:
    if card.by_roller:
        canvas.title(card.title, card.subtitle)
        _draw_rollers(canvas, card.bars)
    else:
        canvas.title(f"{card.title} · {card.bars[0].who}", card.subtitle)
        _draw_histogram(canvas, card.bars[0])


def figures_of(bar: cards.Bar) -> list[str]:
    return agreeing([exact.read(share.chance) for share in bar.shares], exact.read(bar.headline))


def _draw_rollers(canvas: Canvas, bars: Sequence[cards.Bar]) -> None:
    step = min(150, _BARS_HEIGHT / len(bars))
    height = step * 0.84
    size = min(56, step * 0.6)
    top = UNDER_TITLE + (_BARS_HEIGHT - step * len(bars)) / 3
    for bar in bars:
        canvas.line(QRectF(MARGIN, top, 370, height), bar.who, size, bold=True)
        canvas.line(QRectF(MARGIN + 370, top, 90, height), bar.modifier, size * 0.8, "muted", RIGHT)
        labels = [[figure] for figure in figures_of(bar)]
        draw_bar(canvas, QRectF(560, top, 770, height), bar.shares, labels, min(40, size * 0.78))
        headline = percent(exact.read(bar.headline))
        canvas.line(QRectF(1340, top, 180, height), headline, size * 1.15, align=RIGHT, bold=True)
        top += step
    possible = {share.outcome for bar in bars for share in bar.shares if share.chance != "0"}
    fills = zip(bars[0].shares, fills_of(bars[0].shares), strict=True)
    canvas.legend([Key(share.label, fill) for share, fill in fills if share.outcome in possible], top + 10)


def _draw_histogram(canvas: Canvas, bar: cards.Bar) -> None:
    chances = [exact.read(share.chance) for share in bar.shares]
    figures = figures_of(bar)
    highest = max(chances)
    width = INNER_WIDTH / len(chances)
    columns_per_label = (len(chances) - 1) // _MOST_LABELS + 1
    label_width = width * columns_per_label
    for place, (share, chance) in enumerate(zip(bar.shares, chances, strict=True)):
        left = MARGIN + place * width
        height = float(chance / highest) * 450
        fill = QColor(theme.FILLS[share.tone])
        canvas.painter.fillRect(QRectF(left + width * 0.08, 760 - height, width * 0.84, height), fill)
        if place % columns_per_label == 0:
            label = QRectF(left + (width - label_width) / 2, 770, label_width, 70)
            canvas.line(label, share.label, 40 if len(chances) > 4 else 52, align=CENTRE)
            canvas.line(label.translated(0, -80 - height), figures[place], 48, align=CENTRE, bold=True)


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
