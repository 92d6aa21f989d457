"""Which of the trackers are open. Those that share a column take turns, and the others fold to a line each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow

from . import theme
from .catalog import TRACKERS
from .docks import Dock
from .settings import Settings

_ROOM_FOR_ONE = 31  # the height that an open tracker wants, in heights of the text


class Folding:
    """It keeps the pinned trackers open and, as far as the column's height allows, those that were last in use."""

    def __init__(self, window: QMainWindow, docks: Mapping[str, Dock], settings: Settings) -> None:
        self._window = window
        self._docks = docks
        self._settings = settings

    def turn_to(self, name: str) -> None:
        """Open a tracker."""
        if name in TRACKERS and self._latest_first()[0] != name:
            self.put_first(name)
            self.apply()

    def put_first(self, name: str) -> None:
        """Make a tracker the latest in use, and fold nothing yet."""
        self._settings.trackers = list(dict.fromkeys((name, *self._latest_first())))

    def flip_pin(self, name: str) -> None:
        self._settings.pinned = sorted({*self._settings.pinned} ^ {name})
        self.apply()

    def _latest_first(self) -> list[str]:
        known = (name for name in self._settings.trackers if name in TRACKERS)
        return list(dict.fromkeys((*known, "attitude", *TRACKERS)))

    def fold_all_but_latest(self) -> None:
        """Fold before the docks have their places, so that the window is never asked to hold four open trackers."""
        for place, name in enumerate(self._latest_first()):
            self._docks[name].fold(place > 0)

    def apply(self) -> None:
        """Fold and open the trackers, wherever they now are."""
        for column in self._columns():
            height = sum(dock.height() for dock in column)
            opened = self._to_open(column, height)
            if all(dock.is_folded != (dock in opened) for dock in column):
                continue
            for dock in sorted(column, key=lambda dock: dock in opened):
                dock.fold(dock not in opened)
            line = column[0].title_bar.sizeHint().height()
            share = (height - line * (len(column) - len(opened))) // len(opened)
            sizes = [share if dock in opened else line for dock in column]
            self._window.resizeDocks(column, sizes, Qt.Orientation.Vertical)

    def _to_open(self, latest_first: list[Dock], height: int) -> list[Dock]:
        lines = len(latest_first) * latest_first[0].title_bar.sizeHint().height()
        room_for = (height - lines) // theme.em(_ROOM_FOR_ONE)
        opened = [dock for dock in latest_first if dock is latest_first[0] or dock.is_pinned]
        others = [dock for dock in latest_first if dock not in opened]
        return opened + others[: max(0, room_for - len(opened))]

    def _columns(self) -> Iterator[list[Dock]]:
        """The trackers by column, the latest in use first. One that floats or is a tab is a column by itself."""
        by_place: dict[object, list[Dock]] = defaultdict(list)
        for name in self._latest_first():
            dock = self._docks[name]
            dock.is_pinned = name in self._settings.pinned
            is_tab = any(not other.isHidden() for other in self._window.tabifiedDockWidgets(dock))
            if not dock.isHidden():
                by_place[name if dock.isFloating() or is_tab else (dock.x(), dock.width())].append(dock)
        yield from by_place.values()
