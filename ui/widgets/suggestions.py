"""The list that drops from a line while it is typed in."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QRect, QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QListView, QWidget

from .. import theme

_IN_SIGHT = 12


class SuggestionList(QListView):
    def __init__(self, line: QWidget) -> None:
        super().__init__()
        self._line = line
        self._labels = QStringListModel(line)
        self.setObjectName("overlay")
        self.setAccessibleName("Completions")
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # By `setWidget` and not `setCompleter`: the language says what fits, and only the last word is replaced.
        self._completer = QCompleter(self._labels, line)
        self._completer.setWidget(line)
        self._completer.setPopup(self)
        self._completer.setMaxVisibleItems(_IN_SIGHT)

    def offer(self, labels: Sequence[str], chosen: int | None) -> None:
        self._labels.setStringList(labels)
        if not labels:
            self.hide()
            return
        width = max(theme.em(14), self.sizeHintForColumn(0) + 30)
        self._completer.complete(QRect(0, 0, width, self._line.height()))
        self.setCurrentIndex(QModelIndex() if chosen is None else self.model().index(chosen, 0))
