"""Drawing the card of choices: each plan's chance, and where it goes wrong."""

from PySide6.QtCore import QRectF

from gmscreen import exact
from gmscreen.formatting import percent
from gmscreen.players import cards
from gmscreen.players.percentages import percentages

from ..widgets.text import RIGHT
from .bars import draw_bar
from .canvas import MARGIN, WIDTH, Canvas

_TOP = 165
_HEIGHT = 710
_LEAST_SCALE = 0.75
_BAR_LEFT = 350
_BAR_WIDTH = WIDTH - MARGIN - _BAR_LEFT


def draw_choices(canvas: Canvas, card: cards.ChoicesCard) -> None:
    canvas.title(card.title)
    step = min(235, _HEIGHT / max(1, len(card.options)))
    height = min(135, step * 0.88)
    first = _TOP + (_HEIGHT - step * len(card.options)) / 2 + (step - height) / 2
    for place, option in enumerate(card.options):
        _draw_option(canvas, option, first + place * step, height)


def _draw_option(canvas: Canvas, option: cards.ChoiceOption, top: float, height: float) -> None:
    figure = percent(exact.read(option.chance)) if option.chance else "?"
    size = height * 0.7
    if option.sampled:
        figure = option.sampled.text
        size *= min(1, 4.4 / len(figure))
    figure_box = QRectF(MARGIN - 30, top, _BAR_LEFT - MARGIN, height)
    canvas.line(figure_box, figure, size, "text" if option.chance or option.sampled else "muted", RIGHT, bold=True)
    half = height / 2
    heading = QRectF(_BAR_LEFT, top + half / 2, _BAR_WIDTH, half)
    notes = [option.about]
    if option.chance and option.shares:
        heading.moveTop(top)
        notes += _draw_shares(canvas, option, QRectF(_BAR_LEFT, top + half, _BAR_WIDTH, half))
    elif option.sampled:
        heading.moveTop(top)
        _draw_band(canvas, option.sampled, QRectF(_BAR_LEFT, top + half, _BAR_WIDTH, half))
    note = " · ".join(filter(None, notes))
    size = min(48, half * 0.78)
    wanted = canvas.use_font(size, bold=True).horizontalAdvance(option.name) + 20
    name_width = min(wanted, _BAR_WIDTH * 0.6 if note else _BAR_WIDTH)
    canvas.line(QRectF(_BAR_LEFT, heading.top(), name_width, half), option.name, size, bold=True)
    _draw_note(canvas, heading.adjusted(name_width, 4, 0, 0), note, size * 0.76)


def _draw_note(canvas: Canvas, box: QRectF, note: str, size: float) -> None:
    """One that is too long for a line at a size that can be read across a room is wrapped."""
    if canvas.use_font(size * _LEAST_SCALE).horizontalAdvance(note) < box.width() - 8:
        canvas.line(box, note, size, "muted")
    else:
        canvas.prose(box.adjusted(0, -box.height() * 0.2, 0, 0), note, int(size * _LEAST_SCALE), tone="muted")


def _draw_band(canvas: Canvas, band: cards.SampledBand, box: QRectF) -> None:
    """The bar of a sampled chance has no edge between winning and losing, but a stretch in which that may lie."""
    parts = {
        "strong": (band.low, "You win"),
        "neutral": (band.high - band.low, "Maybe"),
        "failure": (100 - band.high, "You lose"),
    }
    shares = [cards.Share(tone, f"{width}/100", label, tone) for tone, (width, label) in parts.items()]
    draw_bar(canvas, box, shares, [[share.label] for share in shares], min(34, box.height() * 0.6))


def _draw_shares(canvas: Canvas, option: cards.ChoiceOption, box: QRectF) -> list[str]:
    """Returns the ways of going wrong that are too narrow to be named on the bar."""
    figures = percentages([exact.read(share.chance) for share in option.shares], headline=[0])
    labels = [[f"{share.label}: {figure}", figure] for share, figure in zip(option.shares, figures, strict=True)]
    labels[0] = [option.shares[0].label]  # Its figure stands beside the bar.
    cramped = draw_bar(canvas, box, option.shares, labels, min(34, box.height() * 0.6))
    return [labels[place][0] for place in cramped if place > 0]
