"""The command bar's line: a list of suggestions while typing, and earlier lines by the arrow keys."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent

from .. import icons, theme
from .buttons import ENTER, Act
from .fields import Field

if TYPE_CHECKING:
    from .suggestions import SuggestionList

_LINES_REMEMBERED = 200


class CommandSuggestion(NamedTuple):
    label: str
    line: str  # what the line becomes
    act: Act | None = None  # what Enter or a click does instead, for a menu action


class CommandLine(Field):
    entered = Signal()  # Enter, with no suggestion chosen
    escaped = Signal()
    entered_or_left = Signal(bool)  # It has got the keyboard, or lost it.
    replaced = Signal(str)  # Asks for this text in the line: an earlier one, or nothing.
    completed = Signal(str)  # Asks for this text in the line, and for what may follow it.

    def __init__(self, keys: str) -> None:
        super().__init__("Search, or type a line")
        self._hints = (f"Search, or type a line   {keys}", f"Search or type   {keys}", "Search")
        self.addAction(icons.icon("search", "muted"), Field.ActionPosition.LeadingPosition)
        self._suggestions: Sequence[CommandSuggestion] = ()
        self._history: list[str] = []
        self._recalled = 0

    @cached_property
    def list(self) -> "SuggestionList":
        """Made when it is first wanted, to keep it out of the first paint."""
        from .suggestions import SuggestionList

        suggestions = SuggestionList(self)
        suggestions.clicked.connect(self._take)
        return suggestions

    def suggest(self, suggestions: Sequence[CommandSuggestion], chosen: CommandSuggestion | None = None) -> None:
        self._suggestions = suggestions
        labels = [suggestion.label for suggestion in suggestions]
        self.list.offer(labels, suggestions.index(chosen) if chosen else None)

    def close_list(self) -> None:
        if "list" in vars(self):
            self.list.hide()

    def remember(self, text: str) -> None:
        """Keeps a line that was played, for the Up key."""
        others = [earlier for earlier in self._history if earlier != text]
        self._history = [*others, text][-_LINES_REMEMBERED:]
        self._recalled = len(self._history)

    def event(self, event: QEvent) -> bool:
        # Here, because Qt moves the focus on Tab before `keyPressEvent` is reached.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._use_key(event.key()):
            event.accept()
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Show the longest hint that fits beside the icon."""
        super().resizeEvent(event)
        room = self.width() - theme.em(3.4)
        fitting = (hint for hint in self._hints if self.fontMetrics().horizontalAdvance(hint) <= room)
        self.setPlaceholderText(next(fitting, ""))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered_or_left.emit(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.entered_or_left.emit(False)

    def _use_key(self, key: int) -> bool:
        """Acts on a key, and says whether it did. While the list is open, the completer takes Up and Down."""
        listing = self.list.isVisible()
        chosen = self.list.currentIndex()
        if key in ENTER and listing and chosen.isValid():
            self._take(chosen)
        elif key in ENTER:
            self.entered.emit()
        elif key == Qt.Key.Key_Tab and listing:
            self.completed.emit(self._suggestions[max(0, chosen.row())].line)
        elif key == Qt.Key.Key_Escape:
            self.escaped.emit()
            if listing:
                self.close_list()
            elif self.text():
                self.replaced.emit("")
            else:
                return False
        elif key == Qt.Key.Key_Up:
            self._recall(max(0, self._recalled - 1))
        elif key == Qt.Key.Key_Down:
            self._recall(min(len(self._history), self._recalled + 1))
        else:
            return False
        return True

    def _recall(self, place: int) -> None:
        self._recalled = place
        self.replaced.emit(self._history[place] if place < len(self._history) else "")

    def _take(self, index: QModelIndex) -> None:
        suggestion = self._suggestions[index.row()]
        if suggestion.act:
            self.replaced.emit("")
            suggestion.act()
        else:
            self.completed.emit(suggestion.line)

    def select_span(self, start: int, end: int) -> None:
        """Selects the letters that a refusal is about, or goes to the end if it is about none."""
        if end <= start:
            self.end(False)
            return
        first = _length_in_qt(self.text()[:start])
        self.setSelection(first, _length_in_qt(self.text()[:end]) - first)


def _length_in_qt(text: str) -> int:
    """Qt counts in UTF-16, where a character beyond the basic plane is two."""
    return len(text.encode("utf-16-le")) // 2
