"""The splitter that shares Prep's width among its four columns."""

from typing import Protocol, cast

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter

from ... import theme
from ...settings import Settings
from ...widgets.page import main_window

_KEPT_AS = "Prep's columns"
# For the scenes, the cast and the odds: the share of the width, and the least that is wanted in heights of the text.
# The room's text wraps, so it takes the rest.
_WANTED = ((0.175, 16), (0.24, 23), (0.29, 26))
_LEAST_TEXT = 19


class _HasSettings(Protocol):
    settings: Settings


class _MainWindow(Protocol):
    campaigns: _HasSettings


class Columns(QSplitter):
    """Until the GM drags a line, the widths follow the window and the size of the text. Then they are kept."""

    def __init__(self) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._shared_for: object = None
        self.splitterMoved.connect(self._dragged)

    def _dragged(self) -> None:
        self._arrangements[_KEPT_AS] = bytes(self.saveState().data())

    @property
    def _arrangements(self) -> dict[str, bytes]:
        """What the GM has rearranged, which is saved with the window's settings."""
        return cast("_MainWindow", main_window(self)).campaigns.settings.changed_layouts

    @property
    def is_dragged(self) -> bool:
        return _KEPT_AS in self._arrangements

    def reset(self) -> None:
        self._arrangements.pop(_KEPT_AS, None)
        self._shared_for = None
        self.share_out()

    def share_out(self) -> None:
        shared_for = (self.width(), theme.look())
        if shared_for == self._shared_for:
            return
        self._shared_for = shared_for
        if self.is_dragged and self.restoreState(self._arrangements[_KEPT_AS]):
            return
        scenes, who, odds = (max(round(self.width() * share), theme.em(least)) for share, least in _WANTED)
        text = max(self.width() - scenes - who - odds, theme.em(_LEAST_TEXT))
        self.setSizes([scenes, text, who, odds])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.share_out()
