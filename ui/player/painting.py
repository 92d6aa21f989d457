"""Drawing a card of any kind."""

from math import ceil
from typing import assert_never

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from gmscreen.formatting import amount, count
from gmscreen.players import cards

from .. import theme
from ..widgets.drawn import pips
from ..widgets.text import CENTRE, RIGHT
from .canvas import HEIGHT, INNER_WIDTH, MARGIN, WIDTH, Canvas, across
from .odds import draw_curves, draw_odds

_MOST_ROWS = 10


def paint(painter: QPainter, area: QRectF, card: cards.Card) -> None:
    painter.save()
    painter.fillRect(area, theme.dark("window"))
    scale = min(area.width() / WIDTH, area.height() / HEIGHT)
    painter.translate(area.center())
    painter.scale(scale, scale)
    painter.translate(-WIDTH / 2, -HEIGHT / 2)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _draw(Canvas(painter), card)
    painter.restore()


def _draw(canvas: Canvas, card: cards.Card) -> None:
    match card:
        case cards.Blank():
            canvas.painter.setOpacity(0.35)
            theme.icon("die").paint(canvas.painter, WIDTH // 2 - 110, HEIGHT // 2 - 110, 220, 220)
        case cards.Odds():
            draw_odds(canvas, card)
        case cards.Curves():
            draw_curves(canvas, card)
        case cards.Result():
            if len(card.rolls) == 1:
                _draw_one_roll(canvas, card.rolls[0])
            else:
                _draw_rolls(canvas, card)
        case cards.Order():
            _draw_order(canvas, card)
        case cards.Ladder():
            _draw_ladder(canvas, card)
        case cards.Journey():
            _draw_journey(canvas, card)
        case cards.Facts():
            canvas.title("What you learn")
            canvas.prose(across(180, 660), "\n\n".join(card.texts) or "Nothing.", 58)
        case cards.Reading():
            canvas.prose(QRectF(MARGIN + 30, 60, INNER_WIDTH - 60, HEIGHT - 120), card.text, 64)
        case _:
            assert_never(card)


def _draw_one_roll(canvas: Canvas, roll: cards.Shown) -> None:
    tone = roll.tone
    canvas.line(across(70, 110), f"{roll.who} · {roll.skill}", 72, align=CENTRE, bold=True)
    canvas.line(across(190, 460), str(roll.total), 400, tone, CENTRE, bold=True)
    canvas.line(across(660, 150), roll.label, 110, tone, CENTRE, bold=True)


def _draw_rolls(canvas: Canvas, card: cards.Result) -> None:
    rolls = card.rolls[-_MOST_ROWS:]  # of a long march, the last hours
    canvas.title(" and ".join(dict.fromkeys(roll.skill for roll in rolls)))
    step = min(150, 660 / len(rolls))
    size = min(76, step * 0.62)
    for place, roll in enumerate(rolls):
        top = 180 + place * step
        tone = roll.tone
        canvas.line(QRectF(MARGIN, top, 620, step), roll.who, size, bold=True)
        canvas.line(QRectF(720, top, 190, step), str(roll.total), size * 1.2, tone, RIGHT, bold=True)
        canvas.line(QRectF(970, top, 550, step), roll.label, size, tone)


def _draw_order(canvas: Canvas, card: cards.Order) -> None:
    title = f"Round {card.round}" if card.round else "Surprise round"
    canvas.title(title, f"{card.acts} acts, then {card.next}" if card.next else "")
    columns = max(1, ceil(len(card.combatants) / _MOST_ROWS))
    rows = max(1, ceil(len(card.combatants) / columns))
    step = min(110, 640 / rows)
    width = INNER_WIDTH / columns
    for place, each in enumerate(card.combatants):
        column, row = divmod(place, rows)
        box = QRectF(MARGIN + column * width, 225 + row * step, width - 20, step - 8)
        canvas.block(box, theme.dark("chosen" if each.who == card.acts else "panel"))
        name_box = box.adjusted(24, 0, -box.width() * 0.3, 0)
        canvas.line(name_box, each.who, step * 0.6, "text" if each.with_party else "failure", bold=True)
        state = " · ".join(filter(None, ("next" if each.who == card.next else "", each.state)))
        canvas.line(box.adjusted(box.width() * 0.7, 0, -24, 0), state, step * 0.5, "weak", RIGHT)


def _draw_ladder(canvas: Canvas, card: cards.Ladder) -> None:
    step = (HEIGHT - 120) / len(card.steps)
    for place, name in enumerate(reversed(card.steps)):
        box = QRectF(MARGIN, 60 + place * step, 520, step - 12)
        if name == card.attitude:
            canvas.block(box, QColor(theme.FILLS[card.tone]))
            canvas.line(box, name, 50, QColor(theme.INK), CENTRE, bold=True)
        else:
            canvas.block(box, theme.dark("panel"))
            canvas.line(box, name, 50, "muted", CENTRE)
    canvas.line(QRectF(680, 170, 840, 130), card.who, 88, bold=True)
    canvas.prose(QRectF(680, 320, 840, 260), card.cost, 56)
    if card.resolves_at:
        canvas.line(QRectF(680, 610, 840, 100), f"Progress {pips(card.progress, card.resolves_at)}", 64, "accent")


def _draw_journey(canvas: Canvas, card: cards.Journey) -> None:
    canvas.title(card.name or "On the road", f"Day {card.day} · {card.weather}")
    if card.goal:
        distance = f"{amount(card.miles)} of {count(card.goal, 'mile')}"
        canvas.block(across(390, 70), theme.dark("control"))
        canvas.block(QRectF(MARGIN, 390, INNER_WIDTH * card.miles / card.goal, 70), theme.dark("accent"))
    else:
        distance = count(card.miles, "mile")
    canvas.line(across(270, 100), distance, 72, bold=True)
    _draw_number(canvas, MARGIN, str(card.hours), "hours marched today")
    _draw_number(canvas, MARGIN + 720, amount(card.supplies), "days of food for one")


def _draw_number(canvas: Canvas, left: float, number: str, meaning: str) -> None:
    canvas.line(QRectF(left, 540, 680, 180), number, 150, bold=True)
    canvas.line(QRectF(left, 720, 680, 70), meaning, 46, "muted")
