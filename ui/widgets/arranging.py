"""Rows and columns, and the tab order that follows from them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QScrollArea, QSplitter, QVBoxLayout, QWidget

GAP = 5
# A number is a stretch. A pair is a widget or layout with its share of the spare room.
Part = QWidget | QLayout | int | tuple[QWidget | QLayout, int]
Box = TypeVar("Box", bound=QBoxLayout)


def add(box: Box, *parts: Part) -> Box:
    for part in parts:
        match part:
            case int():
                box.addStretch(part)
            case (content, share):
                _add_with_share(box, content, share)
            case _:
                _add_with_share(box, part, 0)
    return box


def _add_with_share(box: QBoxLayout, content: QWidget | QLayout, share: int) -> None:
    if isinstance(content, QLayout):
        box.addLayout(content, share)
    else:
        box.addWidget(content, share)


def _without_margins(box: Box, gap: int) -> Box:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(gap)
    return box


def row(*parts: Part, gap: int = GAP) -> QHBoxLayout:
    return add(_without_margins(QHBoxLayout(), gap), *parts)


def column(*parts: Part, gap: int = GAP) -> QVBoxLayout:
    return add(_without_margins(QVBoxLayout(), gap), *parts)


def boxed(layout: QLayout, name: str = "") -> QWidget:
    """A widget around a layout, so that it can be hidden, or styled by its name."""
    box = QWidget()
    box.setObjectName(name)
    box.setLayout(layout)
    return box


class Steady(QWidget):
    """A box whose contents can change without the whole window being laid out again, which takes milliseconds.

    It tells its parent only of a change in its least size.
    """

    def __init__(self, layout: QLayout, name: str = "") -> None:
        super().__init__()
        self.setObjectName(name)
        self.inside = boxed(layout)
        self.inside.setParent(self)

    def least_size(self) -> QSize:
        return self.inside.minimumSizeHint()

    def fit(self) -> None:
        self.setMinimumSize(self.least_size())

    def sizeHint(self) -> QSize:
        return self.inside.sizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Polish):
            self.fit()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.inside.resize(event.size())


def _focusable(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if part is None:
        return
    if isinstance(part, QLayout):
        for place in range(part.count()):
            if item := part.itemAt(place):
                yield from _focusable(item.widget() or item.layout())
    elif isinstance(part, Steady):
        yield from _focusable(part.inside)
    elif isinstance(part, QScrollArea):
        yield from _focusable(part.widget())
    elif isinstance(part, QSplitter):
        for place in range(part.count()):
            yield from _focusable(part.widget(place))
    elif part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    else:
        yield from _focusable(part.layout())


def tab_stops(*roots: QWidget) -> list[QWidget]:
    """Sets the tab order to that of the layouts, and returns it.

    Qt's own is the order of creation, and buttons come and go with the cast.
    """
    focusable = (widget for root in roots for widget in _focusable(root))
    stops = [widget for widget in focusable if widget.isVisible() and widget.isEnabled() and widget.height() > 0]
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)
    return stops
