"""Drawing a card of any kind."""

from math import ceil
from typing import assert_never

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from gmscreen import exact
from gmscreen.formatting import amount, count, day_on_the_road, percent
from gmscreen.players import cards

from .. import theme
from ..widgets.drawn import pips
from ..widgets.text import CENTRE, RIGHT
from .canvas import HEIGHT, INNER_WIDTH, MARGIN, UNDER_TITLE, WIDTH, Canvas, across
from .choices import draw_choices
from .maps import Mosaic
from .odds import draw_curves, draw_odds
from .pictures import draw_picture, whole_picture
from .reading import draw_reading

_MOST_ROWS = 10
_MOST_ROLLS = 2 * _MOST_ROWS


def picture(card: cards.Card) -> QImage:
    if isinstance(card, cards.PictureCard):
        return whole_picture(card)
    image = QImage(WIDTH, HEIGHT, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint(painter, image.rect().toRectF(), card)
    return image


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
    if isinstance(card, cards.PictureCard):
        draw_picture(painter, area, card)


def _draw(canvas: Canvas, card: cards.Card) -> None:
    match card:
        case cards.BlankCard():
            canvas.painter.setOpacity(0.35)
            theme.icon("die").paint(canvas.painter, WIDTH // 2 - 110, HEIGHT // 2 - 110, 220, 220)
        case cards.OddsCard():
            draw_odds(canvas, card)
        case cards.ChoicesCard():
            draw_choices(canvas, card)
        case cards.CurvesCard():
            draw_curves(canvas, card)
        case cards.ResultCard():
            if len(card.rolls) == 1:
                _draw_one_roll(canvas, card.rolls[0])
            else:
                _draw_rolls(canvas, card)
        case cards.OrderCard():
            _draw_order(canvas, card)
        case cards.LadderCard():
            _draw_ladder(canvas, card)
        case cards.JourneyCard():
            _draw_journey(canvas, card)
        case cards.FactsCard():
            canvas.title("What you learn")
            canvas.prose(across(180, 660), "\n\n".join(card.texts) or "Nothing.", 58)
        case cards.ReadingCard():
            draw_reading(canvas, card)
        case cards.PictureCard():
            pass  # It fills the screen, whatever shape that has, so it is not drawn on the canvas.
        case cards.MapCard():
            Mosaic().draw(canvas.painter, QRectF(0, 0, WIDTH, HEIGHT), card)
        case _:
            assert_never(card)


def _draw_one_roll(canvas: Canvas, roll: cards.Shown) -> None:
    tone = roll.tone
    canvas.line(across(70, 110), f"{roll.who} · {roll.skill}", 72, align=CENTRE, bold=True)
    canvas.line(across(190, 460), str(roll.total), 400, tone, CENTRE, bold=True)
    canvas.line(across(660, 150), theme.starred(roll.label, roll.tone), 110, tone, CENTRE, bold=True)


def _draw_rolls(canvas: Canvas, card: cards.ResultCard) -> None:
    rolls = card.rolls[-_MOST_ROLLS:]  # of a long march, the last hours
    earlier = len(card.rolls) - len(rolls)
    skills = dict.fromkeys(roll.skill for roll in rolls)
    canvas.title(" and ".join(skills), f"And {count(earlier, 'more roll')} before these" if earlier else "")
    columns = ceil(len(rolls) / _MOST_ROWS)
    rows = ceil(len(rolls) / columns)
    top = UNDER_TITLE if earlier else 180
    step = min(150, (HEIGHT - 40 - top) / rows)
    width = INNER_WIDTH / columns
    size = min(76 if columns == 1 else 42, step * 0.62)
    for place, roll in enumerate(rolls):
        column, row = divmod(place, rows)
        box = QRectF(MARGIN + column * width, top + row * step, width, step)
        who = f"{roll.who} · {roll.skill}" if len(skills) > 1 else roll.who
        canvas.line(box.adjusted(0, 0, -width * 0.56, 0), who, size, bold=True)
        total_box = box.adjusted(width * 0.44, 0, -width * 0.43, 0)
        canvas.line(total_box, str(roll.total), size * 1.2, roll.tone, RIGHT, bold=True)
        canvas.line(box.adjusted(width * 0.6, 0, -20, 0), theme.starred(roll.label, roll.tone), size, roll.tone)


def _draw_order(canvas: Canvas, card: cards.OrderCard) -> None:
    title = f"Round {card.round}" if card.round else "Surprise round"
    does = f"is {card.hindrance}" if card.hindrance else "acts"
    canvas.title(title, f"{card.acts} {does}, then {card.next}" if card.next else "")
    columns = max(1, ceil(len(card.combatants) / _MOST_ROWS))
    rows = max(1, ceil(len(card.combatants) / columns))
    step = min(110, 640 / rows)
    width = INNER_WIDTH / columns
    states = [" · ".join(filter(None, (each.state, *each.conditions))) for each in card.combatants]
    # Every wound word has the one size, whoever is next. Only a row with conditions may have to shrink further.
    wounds = ["badly hurt", *(each.state for each in card.combatants)]
    size = canvas.size_to_fit(wounds, (width - 20) * 0.4 - 24, step * 0.5)
    for place, (each, state) in enumerate(zip(card.combatants, states, strict=True)):
        column, row = divmod(place, rows)
        box = QRectF(MARGIN + column * width, 225 + row * step, width - 20, step - 8)
        canvas.block(box, theme.dark("chosen" if each.who == card.acts else "panel"))
        name_share = 0.4 if each.conditions else 0.6
        name_box = box.adjusted(24, 0, -box.width() * (1 - name_share), 0)
        if each.who == card.next:
            tag = QRectF(name_box)
            tag.setLeft(tag.right() - canvas.use_font(size * 0.8).horizontalAdvance("next") - 20)
            canvas.line(tag, "next", size * 0.8, "muted")
            name_box.setRight(tag.left() - 8)
        canvas.line(name_box, each.who, step * 0.6, "accent" if each.with_party else "text", bold=True)
        canvas.line(box.adjusted(box.width() * name_share, 0, -24, 0), state, size, "weak", RIGHT)


def _draw_ladder(canvas: Canvas, card: cards.LadderCard) -> None:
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


def _draw_journey(canvas: Canvas, card: cards.JourneyCard) -> None:
    canvas.title(card.name or "On the road", f"{day_on_the_road(card.days_out)} · {card.weather}")
    if card.goal:
        distance = f"{amount(card.miles)} of {count(card.goal, 'mile')}"
        canvas.block(across(390, 70), theme.dark("control"))
        canvas.block(QRectF(MARGIN, 390, INNER_WIDTH * card.miles / card.goal, 70), theme.dark("accent"))
    else:
        distance = count(card.miles, "mile")
    canvas.line(across(270, 100), distance, 72, bold=True)
    hours = "hour" if card.hours == 1 else "hours"
    numbers = {f"{hours} marched today": str(card.hours), "supplies, each a day’s food for one": amount(card.supplies)}
    for risk in card.risks:
        numbers[f"that someone fails {risk.when}"] = percent(exact.read(risk.chance))
    width = INNER_WIDTH / len(numbers)
    for place, (meaning, number) in enumerate(numbers.items()):
        left = MARGIN + place * width
        canvas.line(QRectF(left, 510, width - 30, 160), number, 108, bold=True)
        canvas.prose(QRectF(left, 670, width - 30, 170), meaning, 42, Qt.AlignmentFlag.AlignTop)
