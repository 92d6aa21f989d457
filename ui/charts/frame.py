"""A chart with its title and legend. The plot itself arrives after the window's first paint."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from .. import theme
from ..widgets.arranging import boxed, column
from ..widgets.text import Text
from .figure import Figure
from .legend import Legend
from .lettering import LEAST_ROW

if TYPE_CHECKING:
    from .plot import Plot

_PICTURE_SIZE = (64, 36)  # in heights of the text


class ChartFrame(QWidget):
    """`moved` is given the tick to which the marker is dragged. `ground` names the colour behind the chart."""

    def __init__(self, name: str, moved: Callable[[int], object] = lambda _: None, ground: str = "side") -> None:
        super().__init__()
        self.plot: Plot | None = None  # the one in sight
        # Rows have a plot of their own, so that a fight's turns do not take down and put up the other's axes.
        self._plots: dict[bool, Plot] = {}
        self._plot_column = column()
        self.figure: Figure | None = None
        self._moved = moved
        self._ground = ground
        self._drawn: object = None
        self._title = Text(tone="muted", scale=0.92)
        self._legend = Legend()
        self._scroller = QScrollArea()  # for more rows than there is room for
        self._scroller.setWidgetResizable(True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._scroller.setWidget(boxed(self._plot_column, "body"))
        self._column = column(self._title, (self._scroller, 1), self._legend, gap=2)
        self.setLayout(self._column)
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def draw(self, figure: Figure, *, is_explained: bool = False) -> None:
        """Show a figure. If it `is_explained` by what stands over it, it has no title or legend of its own."""
        wanted = (figure, is_explained, theme.look())
        if wanted == self._drawn:
            return
        self._drawn = wanted
        self.figure = figure
        if self.plot and self.plot is not self._plot_for(figure):
            self.plot.hide()  # before the title comes or goes, so that it keeps its size
            self.plot = self._plot_for(figure)
        has_legend = figure.kind in ("lines", "stack") and not is_explained
        self._title.put("" if is_explained else figure.title)
        self._title.setVisible(not is_explained)
        self._legend.setVisible(has_legend)
        if has_legend:
            self._legend.put(figure)
        self._draw_plot()

    def _draw_plot(self) -> None:
        if self.plot and self.figure:
            rows = {"rows": len(self.figure.ticks), "heat": len(self.figure.series) + 1}.get(self.figure.kind, 1)
            self.plot.figure = None  # It takes its new size first, so that it is arranged only once.
            self.plot.setMinimumHeight(rows * theme.em(LEAST_ROW))
            self._column.activate()
            self.plot.show()
            self._plot_column.activate()
            self.plot.setAccessibleDescription(self.figure.title)
            self.plot.draw(self.figure)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.plot:
            QTimer.singleShot(0, self, self.load)
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.colour(self._ground))

    def load(self) -> None:
        if not self.plot:
            self.plot = self._plot_for(self.figure)
            self._draw_plot()

    def _plot_for(self, figure: Figure | None) -> "Plot":
        is_rows = figure is not None and figure.kind == "rows"
        if is_rows not in self._plots:
            from .plot import Plot

            self._plots[is_rows] = Plot(self._moved, self._ground)
            self._plots[is_rows].setAccessibleName(self.accessibleName())
            self._plot_column.addWidget(self._plots[is_rows])
        return self._plots[is_rows]


def picture_of(figure: Figure, subject: str) -> QPixmap:
    """A figure as a large picture. It is made of pixels, since pyqtgraph's SVG exporter fails on Qt 6.11 and later."""
    frame = ChartFrame("Picture")
    frame.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    frame.setContentsMargins(16, 12, 16, 12)
    frame.resize(QSize(*map(theme.em, _PICTURE_SIZE)))
    frame.draw(figure._replace(title=f"{subject} · {figure.title}", is_movable=False))
    frame.load()
    frame.show()
    picture = frame.grab()
    frame.hide()
    frame.deleteLater()
    return picture
