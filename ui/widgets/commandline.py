"""The command bar's line: a list of suggestions while typing, and earlier lines by the arrow keys."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, QRect, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QListView

from .. import theme
from .buttons import ENTER, Act
from .fields import Field

_SUGGESTIONS_IN_SIGHT = 8
_LINES_REMEMBERED = 200


class Suggestion(NamedTuple):
    label: str
    line: str  # what the line becomes
    act: Act | None = None  # what Enter or a click does instead, for a menu action


class CommandLine(Field):
    entered = Signal()  # Enter, with no suggestion chosen
    escaped = Signal()
    replaced = Signal(str)  # Asks for this text in the line: an earlier one, or nothing.
    completed = Signal(str)  # Asks for this text in the line, and for what may follow it.

    def __init__(self, hint: str) -> None:
        super().__init__("Command bar", hint)
        self._suggestions: Sequence[Suggestion] = ()
        self._history: list[str] = []
        self._recalled = 0
        self._labels = QStringListModel(self)
        self.list = QListView()
        self.list.setObjectName("overlay")
        self.list.setAccessibleName("Completions")
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # By `setWidget` and not `setCompleter`: the language says what fits, and only the last word is replaced.
        self._completer = QCompleter(self._labels, self)
        self._completer.setWidget(self)
        self._completer.setPopup(self.list)
        self._completer.setMaxVisibleItems(_SUGGESTIONS_IN_SIGHT)
        self.list.clicked.connect(self._take)

    def suggest(self, suggestions: Sequence[Suggestion], chosen: Suggestion | None = None) -> None:
        self._suggestions = suggestions
        self._labels.setStringList([suggestion.label for suggestion in suggestions])
        if not suggestions:
            self.close_list()
            return
        width = max(theme.em(14), self.list.sizeHintForColumn(0) + 30)
        self._completer.complete(QRect(0, 0, width, self.height()))
        if chosen:
            self.list.setCurrentIndex(self.list.model().index(suggestions.index(chosen), 0))
        else:
            self.list.setCurrentIndex(QModelIndex())

    def close_list(self) -> None:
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
            else:
                self.replaced.emit("")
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
