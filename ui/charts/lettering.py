"""The names, numbers and marker that are painted over a chart's bars, in pixels."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from gmscreen.players.percentages import percentages

from .. import theme
from ..widgets.nicknames import nicknames
from ..widgets.text import CENTRE, LEFT, RIGHT, draw_line
from .figure import UNDECIDED, Figure

SMALL = 0.85  # the size of numbers, as a multiple of the text's
LEAST_ROW = 1.25  # The heights of a row are in heights of the text.
_ROOMY_ROW = 2.9
_USUAL_ROW = 3.8
_TALLEST_ROW = 7.5
_FILLING_ROWS = 3  # In a tall chart, so many rows grow to fill it.


def metrics(scale: float = SMALL, *, bold: bool = False) -> QFontMetrics:
    return theme.metrics(scale, bold=bold)


class BarRowLayout(NamedTuple):
    """The sizes in a chart of rows. With room the words stand over each bar, and otherwise at its ends."""

    step: float
    bar_top: float
    bar_height: float
    left: int = 0
    right: int = 0


def row_layout(figure: Figure, width: int, height: int) -> BarRowLayout:
    grown = min(height / _FILLING_ROWS, theme.em(_TALLEST_ROW))
    step = min(height / len(figure.ticks), max(theme.em(_USUAL_ROW), grown))
    if step >= theme.em(_ROOMY_ROW):
        words = theme.em(1.4)
        return BarRowLayout(step, words, min(max(theme.em(1.7), step - theme.em(2.6)), step - words - 3))
    notes = max(metrics(0.92, bold=True).horizontalAdvance(note) for note in figure.notes)
    bar_height = min(theme.em(1.7), step - 2)
    left = names_width([str(name) for name in figure.ticks], width)
    return BarRowLayout(step, (step - bar_height) / 2, bar_height, left, min(notes + 12, width * 2 // 5))


def names_width(names: list[str], width: int) -> int:
    """The room for names at the left of a chart of that width."""
    most = width // 3
    return min(max(map(metrics(0.92).horizontalAdvance, _fitting_names(names, most - 8))) + 10, most)


def _fitting_names(names: list[str], width: float) -> list[str]:
    """The names, with any that is too long shortened so that it is still told from the others."""
    short_names = nicknames(names)
    return [name if metrics(0.92).horizontalAdvance(name) <= width else short_names[name] for name in names]


@lru_cache(maxsize=256)
def _kept_percentages(ratios: tuple[tuple[int, int], ...], tones: tuple[str, ...]) -> list[str]:
    """Kept between paints, of which they would take a third. The chances are ratios, since a Fraction hashes slowly."""
    successes = [number for number, tone in enumerate(tones) if tone != "failure"]
    return percentages([Fraction(*ratio) for ratio in ratios], successes)


class Lettering:
    """Paints over one figure, whose bars fill `area`. `ground` is the colour behind the chart."""

    def __init__(self, painter: QPainter, figure: Figure, area: QRectF, ground: QColor) -> None:
        self._painter = painter
        self._figure = figure
        self._area = area
        self._ground = ground
        self._column_width = area.width() / len(figure.ticks)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _use(self, tone: str | QColor, scale: float = SMALL, *, bold: bool = False) -> None:
        self._painter.setFont(theme.font(scale, bold=bold))
        self._painter.setPen(theme.colour(tone) if isinstance(tone, str) else tone)

    def _write(self, box: QRectF, *choices: str) -> None:
        """Write the first of the texts that fits, if any does."""
        sizes = self._painter.fontMetrics()
        if box.height() >= sizes.ascent():
            fitting = (text for text in choices if sizes.horizontalAdvance(text) <= box.width() - 3)
            self._painter.drawText(box, CENTRE | Qt.TextFlag.TextDontClip, next(fitting, ""))

    def _column(self, place: int) -> QRectF:
        left = self._area.left() + place * self._column_width
        return QRectF(left, self._area.top(), self._column_width, self._area.height())

    def _figures_at(self, place: int) -> list[str]:
        """The outcomes' percentages at one tick. They add up to 100, and those of the successes to their own sum."""
        values = [series.values[place] or Fraction(0) for series in self._figure.series]
        if self._figure.values_are == "samples":
            parts = zip(values, self._figure.tones, strict=True)
            return ["" if tone == UNDECIDED else self._figure.written(value) for value, tone in parts]
        if sum(values) != 1 or self._figure.values_are == "amounts":
            return [self._figure.written(value) for value in values]
        return _kept_percentages(tuple(value.as_integer_ratio() for value in values), tuple(self._figure.tones))

    def rows(self, layout: BarRowLayout) -> None:
        figure = self._figure
        area = self._area
        names = [str(name) for name in figure.ticks]
        for place, name in enumerate(_fitting_names(names, layout.left - 8) if layout.left else names):
            top = area.top() + place * layout.step
            bar = QRectF(area.left(), top + layout.bar_top, area.width(), layout.bar_height)
            self._name_parts(place, bar)
            note = figure.notes[place]
            if layout.left:
                name_box = QRectF(0, top, layout.left - 6, layout.step)
                note_box = QRectF(area.right(), top, layout.right - 3, layout.step)
            else:
                name_box = QRectF(area.left(), top, area.width(), layout.bar_top)
                note_box = QRectF(name_box)
                note_box.setLeft(area.right() - min(metrics(0.92).horizontalAdvance(note) + 12, area.width() * 0.7))
                name_box.setRight(note_box.left())
            self._use("text", 0.92, bold=not layout.left)
            draw_line(self._painter, name_box.toRect(), name, LEFT)
            has_words = any(letter.isalpha() for letter in note)
            self._use("muted" if has_words else "text", 0.92, bold=not has_words)
            draw_line(self._painter, note_box.toRect(), note, RIGHT)

    def _name_parts(self, place: int, bar: QRectF) -> None:
        """Round a row's bar off, and name its parts. The best is at the left."""
        figure = self._figure
        self._painter.setPen(QPen(self._ground, 3))
        self._painter.drawRoundedRect(bar.adjusted(-1, -1, 1, 1), 5, 5)
        if figure.values_are == "amounts":
            return
        self._use(QColor(theme.INK), bold=True)
        left = bar.left()
        for series, text in reversed(list(zip(figure.series, self._figures_at(place), strict=True))):
            if chance := series.values[place]:
                part = QRectF(left, bar.top(), float(chance) * bar.width(), bar.height())
                left = part.right()
                self._painter.fillRect(QRectF(round(left) - 1, bar.top(), 1, bar.height()), self._ground)
                if series.name != figure.ticks[place]:
                    self._write(part, f"{series.name} {text}", text)

    def stack(self, highest: float) -> None:
        """Dim all but the marked column, and number the columns if they are wide enough."""
        marked = marked_place(self._figure)
        if marked is not None:
            veil = QColor(self._ground)
            veil.setAlphaF(0.45)
            column = self._column(marked)
            self._painter.fillRect(QRectF(self._area.topLeft(), column.bottomLeft()), veil)
            self._painter.fillRect(QRectF(column.topRight(), self._area.bottomRight()), veil)
        if self._column_width < theme.em(1.75):
            return
        for place in range(len(self._figure.ticks)):
            self._use(QColor(theme.INK) if marked in (None, place) else "text", bold=place == marked)
            box = self._column(place)
            for series, text in reversed(list(zip(self._figure.series, self._figures_at(place), strict=True))):
                box.setTop(box.bottom() - float(series.values[place] or 0) / highest * self._area.height())
                self._write(box, text, text.rstrip("%"))
                box.setBottom(box.top())

    def bars(self, highest: float) -> None:
        """Write each bar's value over it. Where they are crowded, the per cent signs go, and then some values."""
        values = [value or Fraction(0) for value in self._figure.series[0].values]
        texts = [self._figure.written(value) for value in values]
        if max(map(metrics().horizontalAdvance, texts)) + 3 > self._column_width:
            texts = [text.rstrip("%") for text in texts]
        width = max(map(metrics().horizontalAdvance, texts)) + 4
        every = int(width // self._column_width) + 1
        self._use("text")
        for place in range(values.index(max(values)) % every, len(values), every):
            top = self._area.bottom() - max(0, float(values[place])) / highest * self._area.height()
            box = QRectF(self._column(place).center().x() - width / 2, top - theme.em(1.2), width, theme.em(1.2))
            self._write(box, texts[place])

    def heat(self) -> None:
        figure = self._figure
        step = self._area.height() / len(figure.series)
        names = _fitting_names([series.name for series in figure.series], self._area.left() - 8)
        has_room = metrics().horizontalAdvance("100%") + 3 <= self._column_width
        for number, (name, series) in enumerate(zip(names, figure.series, strict=True)):
            top = self._area.top() + number * step
            self._use("text", 0.92)
            draw_line(self._painter, QRectF(0, top, self._area.left() - 6, step).toRect(), name, LEFT)
            self._use("text")
            for place, chance in enumerate(series.values):
                text = figure.written(chance or Fraction(0))
                cell = QRectF(self._column(place).left() - 2, top, self._column_width + 4, step)
                self._write(cell, text if has_room else text.rstrip("%"))

    def marker(self, *, has_keyboard: bool) -> None:
        """Frame the marked column, and name it on the axis. With no marker, the first tick names the axis."""
        marked = marked_place(self._figure)
        text, left, right = axis_label(self._figure, self._area.width())
        self._use("muted" if marked is None else "text", bold=marked is not None)
        under = QRectF(self._area.left() + left, self._area.bottom() + 2, right - left, metrics().height() + 2)
        self._painter.drawText(under, CENTRE, text)
        if marked is not None:
            self._painter.setPen(QPen(theme.colour("accent" if has_keyboard else "text"), 3 if has_keyboard else 2))
            self._painter.drawRoundedRect(self._column(marked), 3, 3)


def marked_place(figure: Figure) -> int | None:
    return figure.ticks.index(figure.marker) if figure.marker is not None and figure.marker in figure.ticks else None


def axis_label(figure: Figure, width: float) -> tuple[str, float, float]:
    """The one tick that is written out, such as “DC 15”, and how far from the left it starts and ends."""
    place = marked_place(figure) or 0
    text = f"{figure.axis} {figure.ticks[place]}".strip()
    length = metrics(bold=True).horizontalAdvance(text) + 4
    middle = (place + 0.5) * width / len(figure.ticks)
    left = max(-theme.em(2), min(middle - length / 2, width - length))
    return text, left, left + length
