"""A row of widgets that wraps like text. Qt has no such layout, so this is a QLayout with `heightForWidth`."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QSizePolicy, QWidget

from .arranging import GAP


class FlowLayout(QLayout):
    """Every line is as tall as the tallest item. With `one_line`, what does not fit the first is out of sight."""

    def __init__(self, parent: QWidget, gap: int, one_line: bool) -> None:
        self._items: list[QLayoutItem] = []
        self._heights: dict[int, int] = {}  # by width: Qt asks for the same one many times in each roll
        self._gap = gap
        self._one_line = one_line
        super().__init__(parent)
        self.setContentsMargins(0, 0, 0, 0)

    def insert(self, place: int, widget: QWidget) -> None:
        self.addWidget(widget)
        self._items.insert(place, self._items.pop())

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return not self._one_line

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            line_count = len(self._lines(width))
            self._heights[width] = max(0, line_count * (self._line_height() + self._gap) - self._gap)
        return self._heights[width]

    def invalidate(self) -> None:
        self._heights.clear()
        super().invalidate()

    def sizeHint(self) -> QSize:
        width = sum(item.sizeHint().width() + self._gap for item in self._shown()) - self._gap
        return QSize(max(0, width), self._line_height())

    def minimumSize(self) -> QSize:
        return QSize(0, self._line_height())

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        height = self._line_height()
        top = area.top()
        for line in self._lines(area.width()):
            widths = [min(item.sizeHint().width(), area.width()) for item in line]
            left = area.left()
            for item, width in zip(line, widths, strict=True):
                item.setGeometry(QRect(left, top, width, height))
                left += width + self._gap
            top += height + self._gap

    def _shown(self) -> list[QLayoutItem]:
        return [item for item in self._items if not item.isEmpty()]

    def _line_height(self) -> int:
        return max((item.sizeHint().height() for item in self._shown()), default=0)

    def _lines(self, width: int) -> list[list[QLayoutItem]]:
        lines: list[list[QLayoutItem]] = []
        room_left = 0
        for item in self._shown():
            needed = item.sizeHint().width()
            if not lines or needed > room_left:
                lines.append([])
                room_left = width
            lines[-1].append(item)
            room_left -= needed + self._gap
        return lines


class Flow(QWidget):
    """A widget that holds its parts in a `FlowLayout`."""

    def __init__(self, *parts: QWidget, gap: int = GAP, one_line: bool = False) -> None:
        super().__init__()
        self.parts: list[QWidget] = []
        self.flow = FlowLayout(self, gap, one_line)
        if one_line:
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        for part in parts:
            self.add(part)

    def add(self, part: QWidget, at: int | None = None) -> None:
        place = len(self.parts) if at is None else at
        self.parts.insert(place, part)
        self.flow.insert(place, part)
        part.show()
