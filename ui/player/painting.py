"""Each card, drawn on a canvas of 1600 by 900 that is scaled to the screen. It is always dark: a TV is a lamp."""

from fractions import Fraction

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from gmscreen.formatting import amount, count, percent
from gmscreen.players import cards

from .. import theme
from ..widgets.drawn import draw_bands, pips
from ..widgets.text import CENTRE, LEFT, RIGHT, draw_line

WIDTH, HEIGHT = 1600, 900
_MARGIN, _TOP, _BOTTOM = 80, 230, 840
_INNER = WIDTH - 2 * _MARGIN
_MOST_ROWS = 10


class _Canvas:
    def __init__(self, painter: QPainter) -> None:
        self.painter = painter

    def use(self, size: float, tone: str | QColor = "text", *, bold: bool = False) -> QFontMetrics:
        font = self.painter.font()
        font.setPixelSize(max(12, round(size)))
        font.setBold(bold)
        self.painter.setFont(font)
        self.painter.setPen(theme.dark(tone) if isinstance(tone, str) else tone)
        return QFontMetrics(font)

    def line(
        self,
        box: QRectF,
        text: str,
        size: float,
        tone: str | QColor = "text",
        align: Qt.AlignmentFlag = LEFT,
        *,
        bold: bool = False,
    ) -> None:
        """It shrinks by up to half before it is cut short."""
        wide = self.use(size, tone, bold=bold).horizontalAdvance(text)
        self.use(size * max(0.5, min(1, (box.width() - 8) / max(1, wide))), tone, bold=bold)
        draw_line(self.painter, box.toRect(), text, align)

    def prose(self, box: QRectF, text: str, most: int) -> None:
        flags = LEFT.value | Qt.TextFlag.TextWordWrap.value
        for size in range(most, 10, -2):
            if self.use(size).boundingRect(box.toRect(), flags, text).height() <= box.height():
                break
        self.painter.drawText(box, flags, text)

    def title(self, title: str, subtitle: str = "") -> None:
        self.line(QRectF(_MARGIN, 50, _INNER, 100), title, 72, bold=True)
        self.line(QRectF(_MARGIN, 148, _INNER, 56), subtitle, 38, "muted")

    def block(self, box: QRectF, fill: QColor) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(fill)
        self.painter.drawRoundedRect(box, 12, 12)

    def legend(self, entries: list[tuple[str, QColor]], top: float) -> None:
        size = 34.0
        while (
            sum(widths := [self.use(size).horizontalAdvance(n) + size * 2.4 for n, _ in entries]) > _INNER and size > 12
        ):
            size -= 2
        x = (WIDTH - sum(widths)) / 2
        for (name, colour), wide in zip(entries, widths, strict=True):
            self.painter.fillRect(QRectF(x, top + 25 - size * 0.4, size * 0.8, size * 0.8), colour)
            self.line(QRectF(x + size * 1.1, top, wide, 50), name, size)
            x += wide

    def blank(self, card: cards.Blank) -> None:
        self.painter.setOpacity(0.35)
        theme.icon("die").paint(self.painter, WIDTH // 2 - 110, HEIGHT // 2 - 110, 220, 220)

    def odds(self, card: cards.Odds) -> None:
        self.title(card.title, card.subtitle)
        if not card.bars[0].modifier:
            self._histogram(card.bars[0])
            return
        step = min(150, 540 / len(card.bars))
        top = _TOP + 10 + (540 - step * len(card.bars)) / 3
        for bar in card.bars:
            tall, size = step * 0.78, min(52, step * 0.5)
            self.line(QRectF(_MARGIN, top, 240, tall), bar.who, size, bold=True)
            self.line(QRectF(_MARGIN + 240, top, 90, tall), bar.modifier, size * 0.7, "muted", RIGHT)
            self.use(size * 0.72, bold=True)
            shares = {share.outcome: Fraction(share.chance) for share in bar.shares}
            draw_bands(self.painter, QRectF(430, top, 900, tall), shares, words=False)
            self.line(QRectF(1340, top, 180, tall), percent(Fraction(bar.headline)), size * 1.1, align=RIGHT, bold=True)
            top += step
        words = [share.outcome for share in card.bars[0].shares]
        seen = {share.outcome for bar in card.bars for share in bar.shares if share.chance != "0"}
        fills = zip(words, theme.spread_fills(words), strict=True)
        self.legend([(w.capitalize(), fill) for w, fill in fills if w in seen], top + 10)

    def _histogram(self, bar: cards.Bar) -> None:
        chances = [Fraction(share.chance) for share in bar.shares]
        wide, every, highest = _INNER / len(chances), (len(chances) - 1) // 16 + 1, max(chances)
        for place, (share, chance) in enumerate(zip(bar.shares, chances, strict=True)):
            x, tall = _MARGIN + place * wide, float(chance / highest) * 450
            fill = QColor(theme.FILLS[theme.tone(share.outcome)])
            self.painter.fillRect(QRectF(x + wide * 0.08, 760 - tall, wide * 0.84, tall), fill)
            if place % every == 0:
                label = QRectF(x + wide * (1 - every) / 2, 770, wide * every, 70)
                self.line(label, share.outcome.capitalize(), 34 if len(chances) > 4 else 52, align=CENTRE)
                self.line(label.translated(0, -80 - tall), percent(chance), 48, align=CENTRE, bold=True)

    def curves(self, card: cards.Curves) -> None:
        self.title(card.title, card.subtitle)
        area = QRectF(200, _TOP + 20, 1320, 450)
        across = area.width() / max(1, len(card.places) - 1)
        for share in (0, 25, 50, 75, 100):
            y = area.bottom() - area.height() * share / 100
            self.line(QRectF(_MARGIN - 20, y - 25, 125, 50), f"{share}%", 32, "muted", RIGHT)
            self.painter.fillRect(QRectF(area.left(), y - 1, area.width(), 2), theme.dark("control"))
        for number, place in enumerate(card.places):
            if place % 5 == 0 or not number:
                self.line(
                    QRectF(area.left() + number * across - 50, area.bottom() + 6, 100, 50),
                    str(place),
                    32,
                    "muted",
                    CENTRE,
                )
        self.line(QRectF(area.left(), area.bottom() + 50, area.width(), 50), card.axis, 32, "muted", CENTRE)
        for number, curve in enumerate(card.curves):
            self.painter.setPen(QPen(theme.line_colour(number, 0), 7, theme.line_style(number)))
            heights = (area.bottom() - area.height() * float(Fraction(chance)) for chance in curve.chances)
            self.painter.drawPolyline([QPointF(area.left() + n * across, y) for n, y in enumerate(heights)])
        self.legend([(curve.who, theme.line_colour(n, 0)) for n, curve in enumerate(card.curves)], 815)

    def result(self, card: cards.Result) -> None:
        if len(card.rolls) == 1:
            (roll,) = card.rolls
            tone = theme.tone(roll.outcome)
            self.line(QRectF(_MARGIN, 70, _INNER, 110), f"{roll.who} · {roll.skill}", 72, align=CENTRE, bold=True)
            self.line(QRectF(_MARGIN, 190, _INNER, 460), str(roll.total), 400, tone, CENTRE, bold=True)
            self.line(QRectF(_MARGIN, 660, _INNER, 150), roll.outcome.capitalize(), 110, tone, CENTRE, bold=True)
            return
        rolls = card.rolls[-_MOST_ROWS:]  # of a long march, the last hours
        self.title(" and ".join(dict.fromkeys(roll.skill for roll in rolls)))
        step = min(150, (_BOTTOM - 180) / len(rolls))
        for place, roll in enumerate(rolls):
            top, size, tone = 180 + place * step, min(76, step * 0.62), theme.tone(roll.outcome)
            self.line(QRectF(_MARGIN, top, 620, step), roll.who, size, bold=True)
            self.line(QRectF(720, top, 190, step), str(roll.total), size * 1.2, tone, RIGHT, bold=True)
            self.line(QRectF(970, top, 550, step), roll.outcome.capitalize(), size, tone)

    def ladder(self, card: cards.Ladder) -> None:
        step = (HEIGHT - 120) / len(card.steps)
        for place, name in enumerate(reversed(card.steps)):
            box, here = QRectF(_MARGIN, 60 + place * step, 520, step - 12), name == card.attitude
            self.block(box, QColor(theme.FILLS[theme.tone(name)]) if here else theme.dark("panel"))
            self.line(box, name, 50, QColor(theme.INK) if here else "muted", CENTRE, bold=here)
        self.line(QRectF(680, 170, 840, 130), card.who, 88, bold=True)
        self.prose(QRectF(680, 320, 840, 260), card.cost, 56)
        if card.resolves_at:
            self.line(QRectF(680, 610, 840, 100), f"Progress {pips(card.progress, card.resolves_at)}", 64, "accent")

    def journey(self, card: cards.Journey) -> None:
        self.title(card.name or "On the road", f"Day {card.day} · {card.weather}")
        far = f"{amount(card.miles)} of {count(card.goal, 'mile')}" if card.goal else count(card.miles, "mile")
        self.line(QRectF(_MARGIN, 270, _INNER, 100), far, 72, bold=True)
        if card.goal:
            self.block(QRectF(_MARGIN, 390, _INNER, 70), theme.dark("control"))
            self.block(QRectF(_MARGIN, 390, _INNER * card.miles / card.goal, 70), theme.dark("accent"))
        figures = ((str(card.hours), "hours marched today"), (amount(card.supplies), "days of food for one"))
        for place, (figure, meaning) in enumerate(figures):
            self.line(QRectF(_MARGIN + place * 720, 540, 680, 180), figure, 150, bold=True)
            self.line(QRectF(_MARGIN + place * 720, 720, 680, 70), meaning, 46, "muted")

    def facts(self, card: cards.Facts) -> None:
        self.title("What you learn")
        self.prose(QRectF(_MARGIN, 180, _INNER, 660), "\n\n".join(card.texts) or "Nothing.", 58)

    def reading(self, card: cards.Reading) -> None:
        self.prose(QRectF(_MARGIN + 30, 60, _INNER - 60, HEIGHT - 120), card.text, 64)


def paint(painter: QPainter, area: QRectF, card: cards.Card) -> None:
    painter.save()
    painter.fillRect(area, theme.dark("window"))
    scale = min(area.width() / WIDTH, area.height() / HEIGHT)
    painter.translate(area.center())
    painter.scale(scale, scale)
    painter.translate(-WIDTH / 2, -HEIGHT / 2)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    getattr(_Canvas(painter), type(card).__name__.lower())(card)
    painter.restore()
