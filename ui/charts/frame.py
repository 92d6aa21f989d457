"""A chart with its legend, which can be copied or saved. The plot itself arrives after the window's first paint."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from gmscreen.storage import atomic

from .. import theme
from ..widgets import files
from ..widgets.arranging import column
from ..widgets.buttons import Chip, pop_menu
from ..widgets.page import Page
from ..widgets.text import LEFT, short
from .figure import Figure, heat_colour

if TYPE_CHECKING:
    from .plot import Plot


class _Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._entries: list[tuple[str, QColor]] = []
        self._lines = False

    def put(self, figure: Figure) -> None:
        names = (
            []
            if figure.kind == "bars"
            else [short(each.name, 18 if len(figure.series) < 6 else 13) for each in figure.series]
        )
        self._entries, self._lines = list(zip(names, figure.colours(), strict=False)), figure.kind == "lines"
        if figure.kind == "heat":
            self._entries = [(f"{chance}%", heat_colour(chance / 100)) for chance in (0, 25, 50, 75, 100)]
        self.resizeEvent(None)
        self.update()

    def _rows(self) -> list[list[tuple[int, int]]]:
        metrics, rows = QFontMetrics(theme.font(0.9)), list[list[tuple[int, int]]]()
        for number, (name, _) in enumerate(self._entries):
            wide = metrics.horizontalAdvance(name) + theme.em(2.6 if self._lines else 1.9)
            if not rows or sum(each for _, each in rows[-1]) + wide > self.width():
                rows.append([])
            rows[-1].append((number, wide))
        return rows

    def resizeEvent(self, event: object) -> None:
        self.setFixedHeight(len(self._rows()) * theme.em(1.35))

    def paintEvent(self, event: QPaintEvent) -> None:
        tall, side = theme.em(1.35), theme.em(0.8)
        with QPainter(self) as painter:
            painter.setFont(theme.font(0.9))
            for line, entries in enumerate(self._rows()):
                x, y = (self.width() - sum(wide for _, wide in entries)) // 2, line * tall
                for number, wide in entries:
                    name, colour = self._entries[number]
                    swatch = theme.em(1.5) if self._lines else side
                    if self._lines:
                        painter.setPen(QPen(colour, 2, theme.line_style(number)))
                        painter.drawLine(x, y + tall // 2, x + swatch, y + tall // 2)
                    else:
                        painter.fillRect(x, y + (tall - side) // 2, side, side, colour)
                    painter.setPen(theme.colour("text"))
                    painter.drawText(x + swatch + 4, y, wide, tall, LEFT, name)
                    x += wide


class ChartFrame(QWidget):
    def __init__(self, page: Page, name: str, moved: Callable[[int], object] = id) -> None:
        super().__init__()
        self.plot: Plot | None = None
        self.figure: Figure | None = None
        self._page, self._moved, self._legend = page, moved, _Legend()
        self._marker: tuple[int | None, bool] = (None, False)
        self._drawn: object = None
        self._parts = column(self._legend, gap=0)
        self._parts.setAlignment(self._legend, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(self._parts)
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda at: self.menu(self.mapToGlobal(at)))

    def draw(self, figure: Figure, marker: int | None = None, movable: bool = False) -> None:
        self.figure, self._marker = figure, (marker, movable)
        if self.plot:
            if self._drawn != (drawn := (figure, theme.look())):
                self._drawn = drawn
                self.plot.draw(figure)
                self._legend.put(figure)
            self.plot.mark(marker, movable)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.plot:
            QTimer.singleShot(0, self, self._load)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("panel"))

    def _load(self) -> None:
        if not self.plot:
            from .plot import Plot

            self.plot = Plot(self._moved)
            self.plot.setAccessibleName(self.accessibleName())
            self._parts.insertWidget(0, self.plot, 1)
            if self.figure:
                self.draw(self.figure, *self._marker)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(14), theme.em(14))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(12), theme.em(10))

    def menu(self, at: QPoint | None = None, under: QWidget | None = None) -> None:
        def save() -> None:
            picture = self.grab()
            files.save_as(self, "Save the chart", self.accessibleName(), ".png", lambda to: self._save(picture, to))

        copy = Chip("Copy the chart", lambda: QApplication.clipboard().setPixmap(self.grab()))
        pop_menu(under or self, (copy, Chip("Save as PNG…", save)), at)

    def _save(self, picture: QPixmap, path: Path) -> None:
        buffer = QBuffer()
        picture.save(buffer, "PNG")
        self._page.attempt(lambda: atomic.export(path, bytes(buffer.data().data())))
