"""The splitter that shares Prep's width among its four columns."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter

from ... import theme

# For the scenes, the cast and the odds: the share of the width, and the least that is wanted in heights of the text.
# The room's text wraps, so it takes the rest.
_WANTED = ((0.175, 16), (0.24, 23), (0.29, 26))
_LEAST_TEXT = 19


class Columns(QSplitter):
    """Until the GM drags a line, the widths follow the window and the size of the text."""

    def __init__(self) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._is_dragged = False
        self._shared_for: object = None
        self.splitterMoved.connect(self._dragged)

    def _dragged(self) -> None:
        self._is_dragged = True

    def share_out(self) -> None:
        shared_for = (self.width(), theme.look())
        if self._is_dragged or shared_for == self._shared_for:
            return
        self._shared_for = shared_for
        scenes, cast, odds = (max(round(self.width() * share), theme.em(least)) for share, least in _WANTED)
        text = max(self.width() - scenes - cast - odds, theme.em(_LEAST_TEXT))
        self.setSizes([scenes, text, cast, odds])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.share_out()
