"""Which panel the GM is using, for Help. The keyboard does not tell, since it keeps going back to the dice."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from .docks import Dock


def _dock_of(widget: QWidget | None) -> Dock | None:
    if widget is None or isinstance(widget, Dock):
        return widget
    return _dock_of(widget.parentWidget())


class PanelInUse(QObject):
    """Remembers the dock that was last clicked, tabbed into or turned to."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._dock: Dock | None = None
        self._focused: Dock | None = None

    def watch_clicks(self) -> None:
        if handle := self._window.windowHandle():
            handle.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            self.note(_dock_of(self._window.childAt(event.position().toPoint())) or self._dock)
        return False

    def note(self, dock: Dock | None) -> None:
        self._dock = dock
        self._focused = _dock_of(self._window.focusWidget())

    @property
    def name(self) -> str:
        """The panel's name, or nothing if none that is in sight has been used."""
        focused = _dock_of(self._window.focusWidget())
        has_moved = focused and focused is not self._focused and focused.name != "roller"
        dock = focused if has_moved else self._dock
        return dock.name if dock and dock.is_open else ""
