"""Messages that float under a control, so that showing one moves nothing."""

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtWidgets import QWidget

from .. import theme
from .arranging import column

_WIDTH = 34  # in heights of the text


class Overlay(QWidget):
    """It lies over a window, under an anchor, and is as tall as those of its parts that are not hidden."""

    def __init__(self, window: QWidget, anchor: QWidget, *parts: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._anchor = anchor
        self._parts = parts
        self.setLayout(column(*parts, gap=3))
        for watched in (anchor, *parts):
            watched.installEventFilter(self)
        for part in parts:
            part.hide()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent, QEvent.Type.Resize):
            self._place()
        return False

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._place()
        return super().event(event)

    def _place(self) -> None:
        """It hangs to the left of the anchor, which keeps it off the roller and off the anchor's own list."""
        is_wanted = not all(part.isHidden() for part in self._parts)
        if is_wanted and self._window.isAncestorOf(self._anchor):
            corner = self._anchor.mapTo(self._window, QPoint(-4, self._anchor.height() + 2))
            width = min(theme.em(_WIDTH), corner.x())
            self.setGeometry(corner.x() - width, corner.y(), width, max(0, self.heightForWidth(width)))
            self.raise_()
        self.setVisible(is_wanted)
