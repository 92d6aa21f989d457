"""A few fields that make one request. A refusal leaves it open, with all that was typed."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSizePolicy, QWidget

from gmscreen import names
from gmscreen.engine.request import Request

from .. import theme
from ..session import Session
from .arranging import add, row, tab_stops
from .buttons import ENTER, Act, Button, Chip
from .fields import Field, Picker
from .flow import Flow
from .page import Window, main_window
from .text import Text, literal, short

Control = TypeVar("Control", bound=QWidget)


def _check_box(text: str, checked: bool) -> QCheckBox:
    box = QCheckBox(literal(text))
    box.setChecked(checked)
    box.setAccessibleName(text)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    return box


class _Line(Field):
    """The click that comes to it selects its text, so that typing replaces a number that was filled in."""

    _just_clicked_into = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._just_clicked_into = event.reason() == Qt.FocusReason.MouseFocusReason

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if self._just_clicked_into:
            self.selectAll()
        self._just_clicked_into = False


class Several(Flow):
    """A check box for each option. `chosen` holds the values that are ticked, in the order of ticking."""

    changed = Signal()

    def __init__(self, options: Iterable[tuple[str, Any]], chosen: Iterable[Any] = ()) -> None:
        super().__init__(gap=3)
        self.chosen = list(chosen)
        self._boxes: dict[Any, QCheckBox] = {}
        for text, value in options:
            box = _check_box(short(text, 36), value in self.chosen)
            box.toggled.connect(partial(self._toggled, value))
            self._boxes[value] = box
            self.add(box)

    def tick(self, values: Iterable[Any]) -> None:
        for value in values:
            self._boxes[value].setChecked(True)

    def _toggled(self, value: object, checked: bool) -> None:
        self.chosen = [other for other in self.chosen if other != value]
        if checked:
            self.chosen.append(value)
        self.changed.emit()


class Form(Window):
    """Add its rows, and then show it with `plays`, `runs` or `offers`."""

    extent = (38, 0)

    def __init__(self, session: Session, title: str, about: str = "") -> None:
        super().__init__(session, title)
        self._submit = Button(look="main")
        self._rows = QGridLayout()
        self._rows.setColumnStretch(1, 1)
        self._rows.setSpacing(7)
        if about:
            self.lay_out(Text(about, "muted", wrap=True))
        self.lay_out(self._rows, 1)

    def add(self, label: str, widget: Control) -> Control:
        caption = Text(label, "muted")
        caption.setMinimumSize(caption.sizeHint().width(), theme.em(2))
        place = self._rows.rowCount()
        self._rows.addWidget(caption, place, 0, Qt.AlignmentFlag.AlignTop)
        self._rows.addWidget(widget, place, 1)
        if isinstance(widget, QCheckBox):  # Unless it is aligned, it holds its whole column to its own width.
            self._rows.setAlignment(widget, Qt.AlignmentFlag.AlignLeft)
        return widget

    def line(self, label: str, text: str = "", hint: str = "") -> Field:
        field = self.add(label, _Line(label, hint))
        field.setText(text)
        return field

    def name(self, text: str, usual: str, taken: Iterable[str] = (), label: str = "Name") -> Field:
        """A line for a name. A new thing comes with one, which typing replaces, so the mouse alone is enough."""
        return self.line(label, text or names.unused(usual, taken))

    def pick(self, label: str, options: Iterable[tuple[str, Any]], current: object = None) -> Picker:
        picker = self.add(label, Picker(label))
        picker.put(options, current)
        return picker

    def several(self, label: str, options: Iterable[tuple[str, Any]], chosen: Iterable[Any] = ()) -> Several:
        return self.add(label, Several(options, chosen))

    def switch(self, text: str, on: bool = False) -> QCheckBox:
        return self.add("", _check_box(text, on))

    def plays(self, over: QWidget, verb: str, make: Callable[[], Request], then: Act | None = None) -> None:
        """Shows the form, with a button that plays a request and closes it."""

        def finish() -> None:
            self.close()
            if then:
                then()

        self.offers(over, verb, lambda: self.play(make, finish))

    def runs(self, over: QWidget, verb: str, act: Act) -> None:
        """Shows the form, with a button that sets something up outside the campaign and closes it."""

        def run() -> None:
            if self.attempt(act):
                self.close()

        self.offers(over, verb, run)

    def offers(self, over: QWidget, verb: str, act: Act) -> None:
        """Shows the form in place of any other of its title, with a button that leaves it open."""
        for other in main_window(over).findChildren(Form):
            if other.windowTitle() == self.windowTitle():
                other.close()
        self._submit.fill(Chip(verb, act))
        add(self.frame, row(1, Button("Close", self.close), self._submit))
        self.appear(over)
        first = tab_stops(self)[0]
        first.setFocus()
        if isinstance(first, Field):
            first.selectAll()

    def fit(self, width: int, most: int) -> None:
        self.ensurePolished()
        margins = self.frame.contentsMargins()
        if self.body.hasHeightForWidth():
            rows_height = self.body.heightForWidth(width - margins.left() - margins.right())
        else:
            rows_height = self.body.sizeHint().height()
        height = rows_height + self._submit.sizeHint().height() + theme.em(4)
        self.resize(width, min(height, most))
        self.move(main_window(self).geometry().center() - self.rect().center())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._submit.click()
        else:
            super().keyPressEvent(event)
