"""Rows, columns and rows that wrap, and the tab order that follows from them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

GAP = 5
# A number is a stretch; a pair is a part with its share of the spare room.
Part = QWidget | QLayout | int | tuple[QWidget | QLayout, int]
B = TypeVar("B", bound=QBoxLayout)


def add(box: B, *parts: Part) -> B:
    for part in parts:
        thing, share = part if isinstance(part, tuple) else (part, 0)
        if isinstance(thing, int):
            box.addStretch(thing)
        elif isinstance(thing, QLayout):
            box.addLayout(thing, share)
        else:
            box.addWidget(thing, share)
    return box


def _tight(box: B, gap: int) -> B:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(gap)
    return box


def row(*parts: Part, gap: int = GAP) -> QHBoxLayout:
    return add(_tight(QHBoxLayout(), gap), *parts)


def column(*parts: Part, gap: int = GAP) -> QVBoxLayout:
    return add(_tight(QVBoxLayout(), gap), *parts)


def boxed(layout: QLayout, name: str = "") -> QWidget:
    box = QWidget()
    box.setObjectName(name)
    box.setLayout(layout)
    return box


class Flow(QWidget):
    """Wraps like text. `grows` takes what is left of its line. With `one_line`, what does not fit is left out."""

    def __init__(self, *parts: QWidget, gap: int = GAP, one_line: bool = False) -> None:
        super().__init__()
        self.parts: list[QWidget] = []
        self.grows: QWidget | None = None
        self._gap, self._one_line, self._size = gap, one_line, QSize(0, 0)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        for part in parts:
            self.add(part)

    def add(self, part: QWidget, at: int | None = None) -> None:
        part.setParent(self)
        self.parts.insert(len(self.parts) if at is None else at, part)
        part.show()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            self.arrange()
        return super().event(event)

    def arrange(self) -> None:
        width, gap = self.width(), self._gap
        shown = [(part, part.sizeHint()) for part in self.parts if not part.isHidden()]
        height, lines, left = max((size.height() for _, size in shown), default=0), [[]], width  # type: ignore[var-annotated]
        for part, size in shown:
            wide = min(size.width(), width)
            if wide > left and lines[-1]:
                lines.append([])
                left = width
            lines[-1].append((part, wide))
            left -= wide + gap
        for number, line in enumerate(lines):
            x, spare = 0, width - sum(wide + gap for _, wide in line) + gap
            for part, wide in line:
                wide += spare if part is self.grows else 0
                part.setGeometry(x, number * (height + gap), wide, height)
                x += wide + gap
        many = 1 if self._one_line else len(lines)
        size = QSize(sum(size.width() + gap for _, size in shown) - gap, many * (height + gap) - gap)
        if size != self._size:
            self._size = size
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return self._size.expandedTo(QSize(0, 0))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())


def _stops(thing: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(thing, QLayout):
        for item in filter(None, map(thing.itemAt, range(thing.count()))):
            yield from _stops(item.widget() or item.layout())
    elif isinstance(thing, QScrollArea):
        yield from _stops(thing.widget())
    elif thing and thing.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield thing
    elif isinstance(thing, Flow):
        for part in thing.parts:
            yield from _stops(part)
    elif thing:
        yield from _stops(thing.layout())


def tab_stops(*roots: QWidget) -> list[QWidget]:
    """Puts the tab order right. Qt's own is the order of creation, and buttons come and go with the cast."""
    stops = [stop for root in roots for stop in _stops(root) if stop.isVisible() and stop.isEnabled() and stop.height()]
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)
    return stops
