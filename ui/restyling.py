"""Changing the theme or the text size a few widgets at a time, since restyling them all would hold the window."""

import time
from collections.abc import Callable, Iterator

import shiboken6
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QDockWidget, QWidget

from . import theme

_SLICE_SECONDS = 0.015  # between two looks at the keyboard


class Restyler(QObject):
    """Restyles every widget. A window and those that it owns keep their old picture until all have the new style.

    `refresh` is called once the widgets have their new style, for whatever takes its colours and sizes by itself.
    """

    def __init__(self, window: QWidget, refresh: Callable[[], object]) -> None:
        super().__init__(window)
        self._window = window
        self._refresh = refresh
        self._steps: Iterator[bool] = iter(())
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._go_on)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def start(self, name: str, text_size: int) -> None:
        """Change to a theme and a text size. Any change that is under way is dropped for this one."""
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        for part in self._painted_parts():
            part.setUpdatesEnabled(False)
        theme.apply(app, name, text_size)
        self._steps = self._restyle()
        self._timer.start()

    def _go_on(self) -> None:
        deadline = time.monotonic() + _SLICE_SECONDS
        for wants_events in self._steps:
            if wants_events or time.monotonic() > deadline:
                return
        self._timer.stop()

    def _restyle(self) -> Iterator[bool]:
        """Yields after each step, with whether the events that it has posted are to be handled before the next."""
        parents_first = (self._window, *self._window.findChildren(QWidget))
        for widget in dict.fromkeys((*parents_first, *QApplication.allWidgets())):  # A list of suggestions has none.
            if shiboken6.isValid(widget):
                widget.style().polish(widget)
                QApplication.sendEvent(widget, QEvent(QEvent.Type.StyleChange))
            yield False
        yield True
        self._refresh()
        yield True
        yield True  # The panels refresh in one pass, and are laid out in the next.
        for part in self._painted_parts():
            if shiboken6.isValid(part):
                part.setUpdatesEnabled(True)
                yield not part.visibleRegion().isEmpty()

    def _painted_parts(self) -> list[QWidget]:
        """What is painted apart, the window first. Painting all of it at once would take too long as well."""
        parts = (
            part for part in self._window.findChildren(QWidget) if part.isWindow() or isinstance(part, QDockWidget)
        )
        return [self._window, *parts]
