"""A chart's legend: centred rows of swatches and names."""

from typing import NamedTuple

from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from .. import theme
from ..widgets.text import LEFT, short
from .figure import Figure

_SCALE = 0.9
_ROW_HEIGHT = 1.35


class _Key(NamedTuple):
    number: int
    name: str
    colour: QColor


def _keys(figure: Figure) -> list[_Key]:
    letters = 18 if len(figure.series) < 6 else 13
    pairs = enumerate(zip(figure.series, figure.colours(), strict=True))
    keys = [_Key(number, short(series.name, letters), colour) for number, (series, colour) in pairs]
    return keys if figure.kind == "lines" else keys[::-1]


class Legend(QWidget):
    """The names of a figure's lines, or of the outcomes in its columns."""

    def __init__(self) -> None:
        super().__init__()
        self._keys: list[_Key] = []
        self._of_lines = False

    def put(self, figure: Figure) -> None:
        self._keys = _keys(figure)
        self._of_lines = figure.kind == "lines"
        self._fit()
        self.update()

    def _width_of(self, key: _Key) -> int:
        return theme.metrics(_SCALE).horizontalAdvance(key.name) + theme.em(2.6 if self._of_lines else 1.9)

    def _rows(self) -> list[list[_Key]]:
        rows: list[list[_Key]] = []
        room_left = 0
        for key in self._keys:
            width = self._width_of(key)
            if not rows or width > room_left:
                rows.append([])
                room_left = self.width()
            rows[-1].append(key)
            room_left -= width
        return rows

    def _fit(self) -> None:
        self.setFixedHeight(len(self._rows()) * theme.em(_ROW_HEIGHT))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(theme.font(_SCALE))
            for number, keys in enumerate(self._rows()):
                left = (self.width() - sum(map(self._width_of, keys))) // 2
                for key in keys:
                    self._paint_key(painter, key, left, number * theme.em(_ROW_HEIGHT))
                    left += self._width_of(key)

    def _paint_key(self, painter: QPainter, key: _Key, left: int, top: int) -> None:
        height = theme.em(_ROW_HEIGHT)
        if self._of_lines:
            swatch = theme.em(1.5)
            painter.setPen(QPen(key.colour, 2, theme.line_style(key.number)))
            painter.drawLine(left, top + height // 2, left + swatch, top + height // 2)
        else:
            swatch = theme.em(0.8)
            painter.fillRect(left, top + (height - swatch) // 2, swatch, swatch, key.colour)
        painter.setPen(theme.colour("text"))
        painter.drawText(left + swatch + 4, top, self._width_of(key), height, LEFT, key.name)
