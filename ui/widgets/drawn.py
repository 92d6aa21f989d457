"""Small pictures: outcome bands and the attitude ladder."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gmscreen.formatting import exactly, percent

from .. import theme
from .text import CENTRE, draw_line, tip


def pips(done: int, of: int, mark: str = "●") -> str:
    return mark * min(done, of) + "○" * (of - done) if of <= 12 else f"{done} of {of}"


def draw_bands(painter: QPainter, box: QRectF, chances: Mapping[str, Fraction], *, words: bool = True) -> None:
    outline = QPainterPath()
    outline.addRoundedRect(box, box.height() / 7, box.height() / 7)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(theme.INK))
    left, metrics = box.left(), painter.fontMetrics()
    for (word, chance), fill in zip(chances.items(), theme.spread_fills(list(chances)), strict=True):
        band, shape = QRectF(left, box.top(), float(chance) * box.width(), box.height()), QPainterPath()
        if chance:
            shape.addRect(band.adjusted(0, 0, -1, 0))
            painter.fillPath(outline.intersected(shape), fill)
            labels = (f"{word.capitalize()}{':' * word[-1].isdigit()} {percent(chance)}", percent(chance))[not words :]
            painter.drawText(
                band, CENTRE, next((t for t in labels if metrics.horizontalAdvance(t) < band.width() - 4), "")
            )
        left = band.right()
    painter.restore()


class _Strip(QWidget):
    def __init__(self, name: str, height: float) -> None:
        super().__init__()
        self._height = height
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(10), theme.em(self._height))


class Bands(_Strip):
    def __init__(self) -> None:
        super().__init__("Chances", 1.7)
        self.chances: Mapping[str, Fraction] = {}

    def put(self, chances: Mapping[str, Fraction]) -> None:
        if chances != self.chances:
            self.chances = chances
            told = "\n".join(f"{word.capitalize()}: {exactly(chance)}" for word, chance in chances.items())
            self.setToolTip(tip(told))
            self.setAccessibleDescription(told)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(theme.font(0.9, bold=True))
            draw_bands(painter, self.rect().toRectF(), self.chances)


class Ladder(_Strip):
    """A click or an arrow key sets the step by hand."""

    def __init__(self, choose: Callable[[str], object]) -> None:
        super().__init__("Attitude ladder", 2.2)
        self._choose = choose
        self.steps: Sequence[str] = ()
        self.step = ""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip(tip("Click a step to set the attitude by hand."))

    def put(self, steps: Sequence[str], step: str) -> None:
        self.steps, self.step = steps, step
        self.setAccessibleDescription(step)
        self.update()

    def _scale(self) -> float:
        return next((s for s in (1, 0.92, 0.84) if sum(self._widths(s)) <= self.width()), 0.76)

    def _widths(self, scale: float) -> list[int]:
        return [QFontMetrics(theme.font(scale, bold=s == self.step)).horizontalAdvance(s) + 7 for s in self.steps]

    def boxes(self) -> dict[str, QRect]:
        widths, left, boxes = self._widths(self._scale()), 0, {}
        for step, wide in zip(self.steps, widths, strict=True):
            wide += (self.width() + 2 - sum(widths)) // len(widths)
            boxes[step], left = QRect(left, 0, wide - 2, self.height()), left + wide
        return boxes

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            scale = self._scale()
            for step, box in self.boxes().items():
                here = step == self.step
                painter.setPen(theme.colour("text") if here and self.hasFocus() else Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.FILLS[theme.tone(step)]) if here else theme.colour("control"))
                painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
                painter.setFont(theme.font(scale, bold=here))
                painter.setPen(QColor(theme.INK) if here else theme.colour("muted"))
                draw_line(painter, box, step, CENTRE)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for step, box in self.boxes().items():
            if box.contains(event.position().toPoint()) and step != self.step:
                self._choose(step)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        move = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key(), 0)
        if move and 0 <= (place := self.steps.index(self.step) + move) < len(self.steps):
            self._choose(self.steps[place])
        else:
            super().keyPressEvent(event)
