"""The Odds panel's charts: one or, once the panel is expanded, several in two columns."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from ...charts.figure import Figure
from ...charts.frame import ChartFrame


class ChartGrid(QWidget):
    """`moved` is given the tick to which any chart's marker is dragged."""

    def __init__(self, moved: Callable[[int], object]) -> None:
        super().__init__()
        self.first = ChartFrame("Odds chart", moved)
        self._moved = moved
        self._frames = [self.first]
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.addWidget(self.first, 0, 0)

    def draw(self, first: Figure, others: Sequence[Figure], *, is_first_explained: bool) -> None:
        self.arrange(1 + len(others))
        self.first.draw(first, is_explained=is_first_explained)
        for frame, figure in zip(self._frames[1:], others, strict=False):
            frame.draw(figure)

    def arrange(self, count: int) -> None:
        """Show so many charts."""
        if count == sum(not frame.isHidden() for frame in self._frames):
            return
        while len(self._frames) < count:
            frame = ChartFrame(f"Odds chart {len(self._frames) + 1}", self._moved)
            self._grid.addWidget(frame, *divmod(len(self._frames), 2))
            self._frames.append(frame)
        for number, frame in enumerate(self._frames):
            frame.setVisible(number < count)
        self._grid.setHorizontalSpacing(32)
        self._grid.setVerticalSpacing(20)
        self._grid.setColumnStretch(0, 3)
        self._grid.setColumnStretch(1, 2 if count > 1 else 0)
        self._grid.setRowStretch(0, 1)
        self._grid.setRowStretch(1, 1 if count > 2 else 0)
