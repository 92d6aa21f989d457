"""A chart with its legend, which can be copied or saved. The plot itself arrives after the window's first paint."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from gmscreen.storage import atomic

from .. import theme
from ..widgets import files
from ..widgets.arranging import column
from ..widgets.buttons import Chip, pop_menu
from ..widgets.page import Page
from .figure import Figure
from .legend import Legend

if TYPE_CHECKING:
    from .plot import Plot


class ChartFrame(QWidget):
    def __init__(self, page: Page, name: str, moved: Callable[[int], object] = lambda _: None) -> None:
        super().__init__()
        self.plot: Plot | None = None
        self.figure: Figure | None = None
        self._page = page
        self._moved = moved
        self._legend = Legend()
        self._marker: int | None = None
        self._movable = False
        self._drawn: object = None
        self._parts = column(self._legend, gap=0)
        self._parts.setAlignment(self._legend, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(self._parts)
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda at: self.menu(self.mapToGlobal(at)))

    def draw(self, figure: Figure, marker: int | None = None, movable: bool = False) -> None:
        self.figure = figure
        self._marker = marker
        self._movable = movable
        if not self.plot:
            return
        wanted = (figure, theme.look())
        if wanted != self._drawn:
            self._drawn = wanted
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
                self.draw(self.figure, self._marker, self._movable)

    def sizeHint(self) -> QSize:
        return QSize(theme.em(14), theme.em(14))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.em(12), theme.em(8.5))

    def menu(self, at: QPoint | None = None, under: QWidget | None = None) -> None:
        """Offers to copy or save the chart, as pixels: pyqtgraph's SVG exporter fails on Qt 6.11 and later."""

        def save() -> None:
            picture = self.grab()
            files.save_as(self, "Save the chart", self.accessibleName(), ".png", lambda to: self._save(picture, to))

        copy = Chip("Copy the chart", lambda: QApplication.clipboard().setPixmap(self.grab()))
        pop_menu(under or self, (copy, Chip("Save as PNG…", save)), at)

    def _save(self, picture: QPixmap, path: Path) -> None:
        buffer = QBuffer()
        picture.save(buffer, "PNG")
        self._page.attempt(lambda: atomic.export(path, bytes(buffer.data().data())))
