"""A few fields that make one request. A refusal leaves it open, with all that was typed."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from gmscreen import names
from gmscreen.operations.request import Request

from .. import theme
from ..session import Session
from .arranging import add, row, tab_stops
from .buttons import ENTER, Act, Button, Chip, Chips
from .fields import Field, Picker
from .page import Window, main_window
from .text import Text, short

F = TypeVar("F", bound=QWidget)


class Several(Chips):
    """Any number of some options."""

    def __init__(self, options: Iterable[tuple[str, Any]], chosen: Iterable[Any] = ()) -> None:
        super().__init__(look="small", gap=3)
        self._options, self.chosen = list(options), list(chosen)
        self._show()

    def _flip(self, value: object) -> None:
        self.chosen = [v for v in self.chosen if v != value] if value in self.chosen else [*self.chosen, value]
        self._show()

    def _show(self) -> None:
        # Alone, it would look like a button that does something.
        box = ("☑ " if self.chosen else "☐ ") * (len(self._options) == 1)
        self.fill(Chip(box + short(text, 36), partial(self._flip, v), v in self.chosen) for text, v in self._options)


class Form(Window):
    extent = (38, 0)

    def __init__(self, session: Session, title: str, about: str = "") -> None:
        super().__init__(session, title)
        self._rows, self._submit = QGridLayout(), Button(look="main")
        self._rows.setColumnStretch(1, 1)
        self._rows.setSpacing(7)
        self.lay_out(*[Text(about, "muted", wrap=True)] * bool(about), self._rows, 1)

    def add(self, label: str, widget: F) -> F:
        line, text = self._rows.rowCount(), Text(label, "muted")
        text.setMinimumSize(text.sizeHint().width(), theme.em(2))
        self._rows.addWidget(text, line, 0, Qt.AlignmentFlag.AlignTop)
        self._rows.addWidget(widget, line, 1)
        return widget

    def line(self, label: str, text: str = "", hint: str = "") -> Field:
        field = self.add(label, Field(label, hint))
        field.setText(text)
        return field

    def name(self, text: str, usual: str, taken: Iterable[str] = (), label: str = "Name") -> Field:
        """A new thing comes with a name, which typing replaces, so that the mouse alone is enough."""
        return self.line(label, text or names.unused(usual, taken))

    def pick(self, label: str, options: Iterable[tuple[str, Any]], current: object = None) -> Picker:
        picker = self.add(label, Picker(label))
        picker.put(options, current)
        return picker

    def several(self, label: str, options: Iterable[tuple[str, Any]], chosen: Iterable[Any] = ()) -> Several:
        return self.add(label, Several(options, chosen))

    def switch(self, text: str, on: bool = False) -> Several:
        """It is on if its `chosen` is not empty."""
        return self.several("", [(text, True)], [True] * on)

    def plays(self, over: QWidget, verb: str, make: Callable[[], Request], then: Act | None = None) -> None:
        def finish() -> None:
            self.close()
            if then:
                then()

        self.offers(over, verb, lambda: self.play(make, finish))

    def runs(self, over: QWidget, verb: str, act: Act) -> None:
        """For a form that sets something up, and changes nothing in the campaign."""
        self.offers(over, verb, lambda: self.attempt(act) and self.close())

    def offers(self, over: QWidget, verb: str, act: Act) -> None:
        for other in main_window(over).findChildren(Form):
            if other.windowTitle() == self.windowTitle():
                other.close()
        self._submit.fill(Chip(verb, act))
        add(self.frame, row(1, Button("Close", self.close), self._submit))
        self.appear(over)
        (first := tab_stops(self)[0]).setFocus()
        if isinstance(first, Field):
            first.selectAll()

    def fit(self, width: int, most: int) -> None:
        # Wrapping rows know their height only once they have been laid out at their width.
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.resize(width, most)
        self.show()
        QApplication.sendPostedEvents(None, 0)
        height = self.body.sizeHint().height() + self._submit.sizeHint().height() + theme.em(4)
        self.hide()
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen, False)
        self.resize(width, min(height, most))
        self.move(main_window(self).geometry().center() - self.rect().center())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._submit.click()
        else:
            super().keyPressEvent(event)
